//! A web site to stand in front of.

use std::collections::BTreeMap;
use std::sync::{Arc, Barrier, Mutex};
use std::time::Duration;

use subject::Gate;
use web::{Bytes, Client, Reply, Request, Running, StatusCode};
use web_testkit::{Caller, serve};

/// The status with which the site answers for anything but its files.
pub const FROM_UPSTREAM: u16 = 203;

pub struct Site {
    pub caller: Caller,
    pub requests: Arc<Mutex<Vec<Request>>>,
    files: Arc<Mutex<BTreeMap<String, Bytes>>>,
    pause: Arc<Mutex<Option<Arc<Barrier>>>>,
    _server: Running,
}

impl Site {
    pub fn new() -> Self {
        let files = Arc::<Mutex<BTreeMap<String, Bytes>>>::default();
        let requests = Arc::<Mutex<Vec<Request>>>::default();
        let pause = Arc::<Mutex<Option<Arc<Barrier>>>>::default();
        let (shelf, log, next_pause) = (files.clone(), requests.clone(), pause.clone());
        let (_server, caller) = serve(Box::new(move |request| {
            let file = shelf.lock().unwrap().get(&request.uri().to_string()).cloned();
            let mut page =
                web::text(StatusCode::from_u16(FROM_UPSTREAM).unwrap(), request.body().clone());
            for cookie in ["a=1", "b=2"] {
                page.headers_mut().append("set-cookie", cookie.parse().unwrap());
            }
            log.lock().unwrap().push(request);
            let response = file.map_or(page, |file| web::content("application/xml", file));
            let Some(pause) = next_pause.lock().unwrap().take() else { return response.into() };
            Reply::blocking(move || {
                pause.wait();
                pause.wait();
                response
            })
        }));
        Self { caller, requests, files, pause, _server }
    }

    pub fn publish(&self, target: &str, file: impl Into<Bytes>) {
        self.files.lock().unwrap().insert(target.into(), file.into());
    }

    /// The next request stops at this barrier twice: once it has arrived, and until it may go on.
    pub fn pause_next_request(&self) -> Arc<Barrier> {
        self.pause.lock().unwrap().insert(Arc::new(Barrier::new(2))).clone()
    }

    /// A gate that guards `folder`, served on a port of its own.
    pub fn behind_gate(&self, folder: &str) -> (Arc<Gate>, Running, Caller) {
        let upstream = Client::new(self.caller.origin(), Duration::from_secs(60));
        let gate = Arc::new(Gate::new(upstream, &[folder.into()]));
        let serving = gate.clone();
        let (server, proxy) = serve(Box::new(move |request| serving.answer(request)));
        (gate, server, proxy)
    }
}

pub fn urlset<S: AsRef<str>>(paths: &[S]) -> String {
    let entry =
        |path: &S| format!("<url><loc>\n  https://shop.test{}\n</loc></url>", path.as_ref());
    format!(
        r#"<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{}</urlset>"#,
        paths.iter().map(entry).collect::<String>()
    )
}

pub fn index(urls: &[&str]) -> String {
    let entries = urls.iter().map(|url| format!("<sitemap><loc>{url}</loc></sitemap>"));
    format!("<sitemapindex>{}</sitemapindex>", entries.collect::<String>())
}
