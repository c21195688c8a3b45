#[path = "site.rs"]
mod site;

use std::io::Write;
use std::thread;

use flate2::{Compression, write::GzEncoder};
use site::{FROM_UPSTREAM, Site, index, urlset};
use subject::normalise;
use testkit::{Rate, check, quoted};
use web_testkit::{Caller, Daemon};

use crate::PROGRAM;

#[track_caller]
fn assert_status(proxy: &Caller, target: &str, expected: u16, because: &str) {
    let name = |status| match status {
        FROM_UPSTREAM | 200 => "was relayed".to_owned(),
        other => format!("got a {other}"),
    };
    let status = proxy.get(target).status;
    assert!(status == expected, "{target} {}, although {because}.", name(status));
}

#[check]
fn all_spellings_of_a_page_are_one_key() {
    for (url, expected) in [
        ("https://shop.test/p/tea", "/p/tea"),
        ("https://shop.test", "/"),
        ("/p/tea/?utm_source=http://x/y#top", "/p/tea"),
        ("//p//./old/../tea", "/p/tea"),
        ("/../p/Tea", "/p/Tea"),
        ("/p/caf%c3%A9", "/p/café"),
        ("/p/why%3Fnot%2520", "/p/why?not%20"),
        ("/p/old/%2e%2E/c++", "/p/c++"),
        ("/.well-known/a..b", "/.well-known/a..b"),
    ] {
        let key = normalise(url);
        assert!(key == expected.as_bytes(), "{url:?} became {}, not {expected:?}.", quoted(&key));
    }
    let key = normalise("/caf%E9");
    assert!(key == b"/caf\xE9", "/caf%E9 is not UTF-8, and its bytes became {}.", quoted(&key));
}

#[check]
fn listed_pages_get_through_and_others_rarely() {
    let site = Site::new();
    let mut pages: Vec<_> = (0..3_000).map(|number| format!("/p/{number}")).collect();
    pages.extend(["/p/café/".into(), "/p/salt&amp;pepper".into()]);
    site.publish("/sitemap.xml", urlset(&pages));
    let (gate, _server, proxy) = site.behind_gate("/p");
    let count = gate.refresh("/sitemap.xml").unwrap();
    assert!(count == 3_002, "The sitemap has 3002 pages, not {count}.");
    for target in ["/p/0", "/p/2999/", "/p/7?colour=red", "/p/caf%C3%A9", "/p/salt%26pepper"] {
        assert_status(&proxy, target, FROM_UPSTREAM, "it is in the sitemap");
        let relayed = site.requests.lock().unwrap().pop().expect("it was relayed");
        assert!(relayed.uri() == target, "{target} was relayed as {}.", relayed.uri());
    }

    site.requests.lock().unwrap().clear();
    let answers: Vec<_> = (0..300).map(|it| proxy.get(&format!("/p/guess-{it}"))).collect();
    Rate::at_capacity(3_000, 0.001).assert_hits_at_most(site.requests.lock().unwrap().len(), 300);
    let refusal = answers.iter().find(|answer| answer.status == 404).expect("No guess got a 404.");
    let caching = refusal.headers.get("cache-control");
    assert!(
        caching.is_some_and(|it| it.to_str().unwrap().split(',').any(|it| it.trim() == "no-store")),
        "The 404's Cache-Control is {caching:?}, which lacks no-store."
    );
}

#[check]
fn what_the_sitemap_cannot_vouch_for_is_relayed() {
    let site = Site::new();
    site.publish("/sitemap.xml", urlset(&["/p/tea"]));
    let (gate, _server, proxy) = site.behind_gate("/p/");
    assert_status(&proxy, "/p/tea", FROM_UPSTREAM, "no sitemap has been read yet");
    gate.refresh("/sitemap.xml").unwrap();
    for target in ["/style.css", "/photos/1.jpg", "/p", "/p/../login"] {
        assert_status(&proxy, target, FROM_UPSTREAM, "it is not inside /p/");
    }
    for method in ["POST", "PUT", "DELETE", "OPTIONS"] {
        let status = proxy.send(method, "/p/new", &[], b"").status;
        assert!(
            status == FROM_UPSTREAM,
            "{method} got a {status}, but a sitemap lists only what to GET."
        );
    }
    let head = |number| proxy.send("HEAD", &format!("/p/guess-{number}"), &[], b"").status;
    assert!((0..5).map(head).any(|status| status == 404), "HEADs of unknown pages are relayed.");
}

#[check]
fn a_refresh_replaces_the_pages_unless_it_fails() {
    let site = Site::new();
    let (gate, _server, proxy) = site.behind_gate("/");
    let pages = |name: &str| urlset(&(0..50).map(|it| format!("/{name}{it}")).collect::<Vec<_>>());
    // Five at a time, since any one of them may be a false positive.
    let is_refused = |name: &str| (0..5).any(|it| proxy.get(&format!("/{name}{it}")).status == 404);
    site.publish("/sitemap.xml", pages("old"));
    gate.refresh("/sitemap.xml").unwrap();
    assert_status(&proxy, "/sitemap.xml", 200, "it is the sitemap itself");

    site.publish("/new.xml", pages("new"));
    for broken in [
        pages("new")[..300].to_owned(),
        "<html>Back soon</html>".to_owned(),
        "<urlset/>".to_owned(),
        index(&["/missing.xml", "/new.xml"]),
    ] {
        site.publish("/sitemap.xml", broken.clone());
        assert!(gate.refresh("/sitemap.xml").is_err(), "This was taken for a sitemap: {broken}");
        assert!(!is_refused("old") && is_refused("new"), "A failed refresh changed the pages.");
    }
    site.publish("/sitemap.xml", pages("new"));
    gate.refresh("/sitemap.xml").unwrap();
    assert!(!is_refused("new"), "After a refresh, new pages still get a 404.");
    assert!(is_refused("old"), "After a refresh, deleted pages still get through.");
}

#[check]
fn requests_go_on_during_a_refresh() {
    let site = Site::new();
    let (gate, _server, proxy) = site.behind_gate("/");
    site.publish("/sitemap.xml", urlset(&["/tea"]));
    gate.refresh("/sitemap.xml").unwrap();
    let statuses = || ["/tea", "/gone", "/lost"].map(|page| proxy.get(page).status);
    let (before, download) = (statuses(), site.pause_next_request());
    let during = thread::scope(|scope| {
        scope.spawn(|| gate.refresh("/sitemap.xml"));
        download.wait();
        eprintln!("Requests arrive while the sitemap downloads. They must not wait for the end.");
        // On a thread of its own, so that the download is let go even if a request panics.
        let during = scope.spawn(statuses).join();
        download.wait();
        during.expect("requests should be answered during a refresh")
    });
    assert!(
        during == before,
        "A listed page and two others got {before:?} before a refresh, but {during:?} during its \
         download. The old pages should stay in force until the new ones are ready."
    );
}

#[check]
fn the_sitemap_is_found_however_its_path_is_written() {
    let site = Site::new();
    site.publish("/maps/all.xml", urlset(&["/tea"]));
    for target in ["maps/all.xml", "/maps/all.xml", "https://shop.test/maps/all.xml"] {
        let (gate, _server, proxy) = site.behind_gate("/");
        let outcome = gate.refresh(target);
        assert!(matches!(outcome, Ok(1)), "{target} lists one page, but gave {outcome:?}.");
        assert_status(&proxy, "/maps/all.xml", 200, "it is the sitemap itself");
    }
}

#[check]
fn neither_an_index_nor_a_request_leads_to_another_server() {
    let (site, other) = (Site::new(), Site::new());
    let elsewhere = other.caller.origin();
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(urlset(&["/p/tea"]).as_bytes()).unwrap();
    site.publish("/pages.xml.gz?part=1", packed.finish().unwrap());
    site.publish(
        "/sitemap.xml",
        index(&[&format!("{elsewhere}/pages.xml.gz?part=1"), "/sitemap.xml"]),
    );
    let (gate, _server, proxy) = site.behind_gate("/p");
    assert!(gate.refresh("/sitemap.xml").unwrap() == 1, "The index leads to one page.");

    let host = elsewhere.to_string().replace("http://", "");
    let request = format!("GET {elsewhere}/p/tea HTTP/1.1\r\nhost: {host}\r\n\r\n");
    assert!(proxy.raw(request.as_bytes()).starts_with("HTTP/1.1 203"), "/p/tea was not relayed.");
    assert!(other.requests.lock().unwrap().is_empty(), "The proxy called another server.");
}

#[check]
fn the_program_relays_requests_and_responses_untouched() {
    let site = Site::new();
    let proxy = Daemon::start(PROGRAM, &[&site.caller.origin().to_string(), "--guard=/p"]);
    let headers =
        [("host", "shop.test"), ("cookie", "id=7"), ("connection", "x-hop"), ("x-hop", "1")];
    let answer = proxy.send("PUT", "/p//a%20b/?x=1", &headers, b"\x00\xFFbody");
    assert!(
        answer.status == FROM_UPSTREAM
            && answer.body == b"\x00\xFFbody"[..]
            && answer.headers.get_all("set-cookie").iter().eq(["a=1", "b=2"]),
        "The response was changed on its way: {answer:?}"
    );
    let requests = site.requests.lock().unwrap();
    let seen = requests.iter().find(|it| it.method() == "PUT").expect("No PUT arrived.");
    let header = |name| seen.headers().get(name).map(|it| it.to_str().unwrap());
    assert!(
        seen.uri() == "/p//a%20b/?x=1"
            && ["host", "cookie", "x-hop"].map(header) == [Some("shop.test"), Some("id=7"), None],
        "The request was changed on its way: {seen:?}"
    );
}
