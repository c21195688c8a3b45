//! The page in headless Chromium, by keyboard alone. Screenshots go to `target/tmp/`.

mod chromium;

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use chromium::Chromium;
use serde_json::json;
use web_testkit::Daemon;

fn server() -> Daemon {
    Daemon::try_start(Command::new(env!("CARGO_BIN_EXE_bloomlab")).arg("--port=0")).unwrap()
}

/// The text of an element, once the page has had all its answers.
fn text(page: &mut Chromium, id: &str) -> String {
    let script = format!(
        "(async () => {{
            for (let tries = 0; document.body.ariaBusy !== 'false'; tries++) {{
                if (tries > 12000) throw 'the page stays busy';
                await new Promise((resume) => setTimeout(resume, 10));
            }}
            return document.getElementById('{id}').textContent;
        }})()"
    );
    page.evaluate(&script).as_str().unwrap().to_owned()
}

fn tab_to(page: &mut Chromium, selector: &str) {
    let is_reached = (0..30).any(|_| {
        page.tab();
        page.evaluate(&format!("document.activeElement.matches('{selector}')")) == true
    });
    assert!(is_reached, "Tab never reaches {selector}");
}

fn fill_in(page: &mut Chromium, selector: &str, value: &str) {
    tab_to(page, selector);
    page.type_text(value);
    page.enter();
}

#[test]
fn the_lab_works_by_keyboard() {
    let Some(mut browser) = Chromium::start() else {
        // Not `eprintln!`, which the test harness would swallow.
        return writeln!(io::stderr(), "skipped: bloomlab's page, as Chromium is not installed")
            .unwrap();
    };
    let (server, page) = (server(), &mut browser);
    let picture = |name| Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    page.resize(1440, 900);
    page.open(&server.origin().to_string());
    assert!(text(page, "fill").starts_with("100 words set"));
    assert_eq!(text(page, "predicted"), "0.73%");
    assert_eq!(page.evaluate("document.querySelectorAll('svg circle').length"), 13 + 16);

    let markup = "<img src=x onerror=alert(1)>";
    let grid = "document.getElementById('grid').toDataURL()";
    let unmarked = page.evaluate(grid);
    fill_in(page, "#word", markup);
    assert!(text(page, "verdict").starts_with(&format!("“{markup}”: no")));
    assert!(page.evaluate(grid) != unmarked, "the word's bits are not marked");
    tab_to(page, "#add");
    page.enter();
    assert!(text(page, "verdict").ends_with("yes, and it was added."));
    assert_eq!(text(page, "typed"), format!("Yours: {markup}"));
    assert_eq!(page.evaluate("document.images.length"), 0);

    tab_to(page, "#reseed");
    page.enter();
    tab_to(page, "#run");
    page.enter();
    assert!(text(page, "tally").contains("of 10,000 different words"));
    let observed: f64 = text(page, "observed").trim_end_matches('%').parse().unwrap();
    assert!((0.3..1.5).contains(&observed) && text(page, "interval").contains(" to "));
    tab_to(page, "#examples button");
    page.enter();
    assert!(text(page, "verdict").ends_with("A false positive!"));
    page.screenshot(&picture("bloomlab.png"));

    fill_in(page, "#bits", "65536");
    assert!(text(page, "fill").ends_with("of 65,536 bits."));
    assert_eq!(text(page, "observed"), "?", "the last filter's trial is still shown");
    page.resize(420, 1500);
    assert_eq!(page.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
    page.screenshot(&picture("bloomlab-narrow.png"));

    for event in &page.events {
        let is_error = event["method"] == "Runtime.exceptionThrown"
            || event["params"]["entry"]["level"] == "error";
        let url = event["params"]["request"]["url"].as_str().unwrap_or("data:");
        assert!(!is_error, "{event}");
        assert!(url.starts_with("data:") || url.starts_with(&server.origin().to_string()), "{url}");
    }
    server.kill();
    tab_to(page, "#run");
    page.enter();
    assert!(text(page, "problem").contains("does not answer"));
}

#[test]
fn sizes_are_bounded() {
    let server = server();
    for (field, value, status) in [
        ("bits", json!(65_536), 200),
        ("bits", json!(65_537), 400),
        ("hashes", json!(0), 400),
        ("keys", json!(10_001), 400),
        ("keys", json!(-1), 400),
        ("typed", json!(vec!["a"; 201]), 400),
        ("word", json!("é".repeat(41)), 400),
    ] {
        let mut question =
            json!({"bits": 8, "hashes": 1, "keys": 0, "typed": [], "seed": 0, "round": 0});
        question[field] = value;
        assert_eq!(
            server.post("/api/filter", question.to_string().as_bytes()).status,
            status,
            "{field}"
        );
    }
}
