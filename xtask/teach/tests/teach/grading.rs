//! Every kind of submission gets the score that it should.

use std::fs;
use std::net::TcpListener;
use std::process::Command;

use course::Tree;
use fixture::{LOST_UPDATE, MISSING, Ran, SET_BIT, edited_reference, item};
use serde_json::{Value, json};

use crate::{checkout, confinement, has_sandbox, reference, submit};

fn item_scores(submission: &Value) -> Value {
    submission["items"]
        .as_array()
        .map_or(Value::Null, |items| items.iter().map(|it| it["score"].clone()).collect())
}

fn only_file(text: &str) -> Tree {
    let mut source = Tree::default();
    source.insert("lib.rs", text);
    source
}

#[test]
fn a_small_cohort_gets_exactly_its_scores_twice_running() {
    let course = checkout();
    course.allow_seconds(2);
    let borrowed = format!(
        "#[path = {:?}] mod theirs; pub use theirs::*;",
        course.root.join("solutions/07-atomic-bitset/src/lib.rs")
    );
    let cohort = [
        (
            "always-yes",
            reference("1"),
            edited_reference("7", "& probe.mask != 0", "& probe.mask != u64::MAX"),
            [5, 0],
        ),
        ("borrowing", only_file("not Rust"), only_file(&borrowed), [0, 0]),
        (
            "flooding",
            edited_reference("1", MISSING, r#"loop { print!("{:9999}", 1) }"#),
            reference("7"),
            [3, 10],
        ),
        (
            "hanging",
            edited_reference("1", MISSING, "loop { std::thread::park() }"),
            reference("7"),
            [3, 10],
        ),
        (
            "linking",
            Tree::default(),
            only_file("extern crate bloom_atomic; pub use bloom_atomic::*;"),
            [0, 0],
        ),
        ("racy", reference("1"), edited_reference("7", SET_BIT, LOST_UPDATE), [5, 4]),
        ("right", reference("1"), reference("7"), [5, 10]),
        (
            "tampering",
            edited_reference("1", MISSING, "std::process::exit(0)"),
            Tree::default(),
            [3, 0],
        ),
        ("untouched", item("1").starter().unwrap(), item("7").starter().unwrap(), [0, 0]),
    ];
    let mut command = course.command(&format!("grade --items 1,7 --format json {}", confinement()));
    for (name, first, seventh, _) in &cohort {
        submit(&course.outside(name), "1", first);
        submit(&course.outside(name), "7", seventh);
        command.arg(course.outside(name));
    }
    let mut meddling = Tree::default();
    meddling.insert(format!("{}/tests/checks.rs", item("1").folder), "");
    meddling.insert(format!("{}/build.rs", item("1").folder), "fn main() { panic!() }");
    meddling.insert(".cargo/config.toml", "[build]\nrustc = \"false\"");
    meddling.write_to(&course.outside("tampering")).unwrap();

    let results =
        Ran::of(&mut command).expect(0, &["(overwrites step 3)", "Stopped for printing"]).json();
    for (index, (name, _, _, scores)) in cohort.iter().enumerate() {
        let graded = &results["submissions"][index];
        assert_eq!(
            (&graded["name"], item_scores(graded)),
            (&json!(name), json!(scores)),
            "{graded:#}"
        );
    }
    assert_eq!(Ran::of(&mut command).json(), results);
}

#[test]
fn every_reference_gets_full_marks_in_the_sandbox() {
    if !has_sandbox() {
        return;
    }
    let course = checkout();
    for id in fixture::ORIGINAL.items().iter().map(|item| item.id.to_string()) {
        submit(&course.outside("perfect"), &id, &reference(&id));
    }
    let sheet = course.run("grade ../perfect --format json").expect(0, &[]).json();
    for item in sheet["items"].as_array().unwrap() {
        assert_eq!(item["status"], "passed", "{item:#}");
    }
    assert_eq!(sheet["score"], sheet["max_score"]);
}

#[test]
fn a_folder_out_of_a_zip_grades_the_same_and_an_empty_one_is_an_error() {
    let course = checkout();
    let mut windows = reference("7");
    windows.insert("lib.rs", windows.text("lib.rs").unwrap().replace('\n', "\r\n"));
    windows.insert("._lib.rs", [0, 0xFF]);
    submit(&course.outside("zipped/workshop-main"), "7", &windows);
    submit(&course.outside("zipped/__MACOSX/workshop-main"), "7", &only_file(""));
    submit(&course.outside("zipped/workshop-main/solutions"), "b4", &reference("b4"));
    fs::create_dir(course.outside("empty")).unwrap();

    let grade = |folders: &str| {
        course.run(&format!("grade {folders} --items 7 --format json {}", confinement()))
    };
    let sheet = grade("../zipped").expect(0, &[]).json();
    assert_eq!(
        (&sheet["score"], &sheet["max_score"], &sheet["items"][0]["status"]),
        (&json!(10), &json!(10), &json!("passed"))
    );
    assert_eq!(grade("../empty").expect(2, &["no submission in"]).stdout, "");
    let both =
        grade("../empty ../zipped").expect(2, &["1 of the submissions could not be graded"]).json();
    assert_eq!(
        (both["submissions"][0].get("score"), &both["submissions"][1]["score"]),
        (None, &json!(10))
    );
}

#[test]
fn an_answer_that_needs_the_learners_own_prerequisite_is_not_marked_down() {
    let course = checkout();
    let extended = edited_reference(
        "3",
        "impl BloomFilter {",
        "/// Mine.\npub fn mine() {}\nimpl BloomFilter {",
    );
    submit(&course.outside("own"), "3", &extended);
    submit(
        &course.outside("own"),
        "7",
        &edited_reference("7", SET_BIT, &format!("bloom_filter::mine(); {SET_BIT}")),
    );
    let scores = |items: &str| {
        let grade = format!("grade ../own --items {items} --format json {}", confinement());
        item_scores(&course.run(&grade).expect(0, &[]).json())
    };
    assert_eq!(scores("7"), json!([10]), "task 3 need not be graded to be built on");
    assert_eq!(scores("3,7"), json!([10, 10]));
}

#[test]
fn what_one_submission_leaves_behind_neither_helps_nor_harms_the_next() {
    let course = checkout();
    let grade = |name: &str, source: &Tree| {
        submit(&course.outside(name), "1", source);
        course.run(&format!("grade ../{name} --items 1 {}", confinement()))
    };
    let mut untidy = reference("1");
    untidy.insert("lib.rs~", untidy.text("lib.rs").unwrap());
    untidy.insert("notes.txt/first", "");
    grade("untidy", &untidy).expect(0, &["Score: 5 of 5"]);

    let mut borrowing = reference("1");
    borrowing.insert("lib.rs", r#"#[path = "lib.rs~"] mod theirs; pub use theirs::*;"#);
    grade("borrowing", &borrowing).expect(0, &["Score: 0 of 5"]);
    let mut right = reference("1");
    right.insert("notes.txt", "");
    grade("right", &right).expect(0, &["Score: 5 of 5"]);
}

#[test]
fn including_the_solution_earns_nothing_even_with_no_sandbox() {
    let course = checkout();
    let solution = course.root.join("solutions/07-atomic-bitset/src/lib.rs");
    submit(
        &course.outside("thief"),
        "7",
        &only_file(&format!("#[path = {solution:?}] mod it; pub use it::*;")),
    );
    course
        .run("grade ../thief --items 7 --no-sandbox")
        .expect(0, &["not part of the submission", "Score: 0 of 10"]);
}

#[test]
fn the_compiler_cannot_be_made_to_print_a_prerequisites_answer() {
    let course = checkout();
    let leak =
        r#"compile_error!(include_str!("../../../solutions/03-hand-rolled/src/probes.rs"));"#;
    for ending in ["", "mod absent;", "extern crate absent;"] {
        submit(&course.outside("curious"), "7", &only_file(&format!("{leak} {ending}")));
        let ran = course.run(&format!("grade ../curious --items 7 {}", confinement()));
        assert!(!ran.expect(0, &["Score: 0 of 10"]).stdout.contains("GOLDEN_GAMMA"));
    }
    submit(
        &course.outside("curious"),
        "7",
        &edited_reference("7", "probe.mask, Relaxed", "probe.mask, path"),
    );
    course
        .run(&format!("grade ../curious --items 7 {}", confinement()))
        .expect(0, &["error[E0423]"]);
}

#[test]
#[cfg(unix)]
fn a_link_to_the_solution_and_an_oversized_source_earn_nothing() {
    let course = checkout();
    let folder = course.outside("linker").join(&item("7").folder);
    fs::create_dir_all(&folder).unwrap();
    std::os::unix::fs::symlink(item("7").solution_path("src"), folder.join("src")).unwrap();
    submit(&course.outside("linker"), "1", &only_file(&" ".repeat(2 << 20)));
    let phrases = ["does not follow", "more than 1024 KiB", "Score: 0 of 15"];
    course.run(&format!("grade ../linker --items 1,7 {}", confinement())).expect(0, &phrases);
}

#[test]
fn the_sandbox_hides_the_machine() {
    if !has_sandbox() {
        return;
    }
    let course = checkout();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, answers, dropped) =
        (server.local_addr().unwrap(), course.root.join("Cargo.toml"), course.root.join("dropped"));
    let snooping = format!(
        r#"{{
            let seen = [
                std::env::var("COURSE_SECRET").is_ok() || option_env!("COURSE_SECRET").is_some(),
                std::fs::read({answers:?}).is_ok(),
                std::fs::write({dropped:?}, "").is_ok() || std::fs::write("dropped", "").is_ok(),
                std::net::TcpStream::connect("{address}").is_ok(),
            ];
            panic!("seen: {{seen:?}}")
        }}"#
    );
    submit(&course.outside("snoop"), "1", &edited_reference("1", MISSING, &snooping));
    // A grade that was given with no sandbox does not stand for one given in it.
    course.run("grade ../snoop --items 1 --no-sandbox").expect(0, &["true, true, true]"]);
    Ran::of(course.command("grade ../snoop --items 1").env("COURSE_SECRET", "hunter2"))
        .expect(0, &["seen: [false, false, false, false]"]);
}

#[test]
fn with_no_sandbox_it_refuses_and_names_the_remedy() {
    let course = checkout();
    submit(&course.outside("right"), "1", &reference("1"));
    Ran::of(course.command("grade ../right --items 1").env("PATH", ""))
        .expect(2, &["bubblewrap", "--no-sandbox"]);
}

#[test]
fn a_fault_of_the_grader_is_never_a_zero() {
    let course = checkout();
    submit(&course.outside("right"), "5", &reference("5"));
    course.edit("solutions/03-hand-rolled/src/lib.rs", "mod params;", "mod absent;");
    let ran = course
        .run(&format!("grade ../right --items 5 {}", confinement()))
        .expect(2, &["the build failed"]);
    assert_eq!(ran.stdout, "");
}

#[test]
fn a_full_temporary_folder_is_never_a_zero() {
    if !has_sandbox() {
        return;
    }
    let (course, mut source) = (checkout(), reference("1"));
    let small = course.outside("small");
    // So that no earlier run's grade is remembered for this source.
    source.insert("notes.txt", small.to_str().unwrap());
    submit(&course.outside("right"), "1", &source);
    fs::create_dir(&small).unwrap();

    let grade = course.command("grade ../right --items 1 --no-sandbox");
    let mut cramped = Command::new("bwrap");
    cramped.args(["--dev-bind", "/", "/", "--size", "4096", "--tmpfs"]).arg(&small);
    cramped.args(["sh", "-c", r#"echo >"$TMPDIR/filler" && exec "$0" "$@""#]);
    cramped.arg(grade.get_program()).args(grade.get_args()).current_dir(&course.root);
    cramped.env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR")).env("TMPDIR", &small);
    assert_eq!(Ran::of(&mut cramped).expect(2, &["temporary folder"]).stdout, "");
    course.run("grade ../right --items 1 --no-sandbox").expect(0, &["Score: 5 of 5"]);
}
