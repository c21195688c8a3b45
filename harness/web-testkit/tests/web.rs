//! The `web` crate, as its clients see it.

use std::io::{Write, read_to_string};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::time::Duration;

use web::{
    Access, AccessError, Bytes, Client, ClientError, Limits, Method, Reply, Request, Running,
    Server, StatusCode, query_value, text,
};
use web_testkit::{Caller, serve};

const TOKEN: &str = "0123456789abcdef";

fn echo(request: Request) -> Reply {
    assert!(!request.headers().contains_key("authorization"), "a handler was shown the token");
    let key = query_value(&request, "e").unwrap_or_default();
    text(StatusCode::OK, [&key[..], request.body()].concat()).into()
}

fn start(access: Access, limits: Limits) -> (Running, Caller) {
    let running = Server::bind(access, limits).unwrap().spawn(Box::new(echo));
    let caller = Caller::new(running.address());
    (running, caller)
}

#[test]
fn only_loopback_goes_without_a_token() {
    // Making an `Access` opens no socket.
    for address in ["0.0.0.0:80", "[::]:80", "192.0.2.1:80"] {
        let address: SocketAddr = address.parse().unwrap();
        assert_eq!(Access::new(address, None).unwrap_err(), AccessError::Exposed(address));
        assert_eq!(Access::new(address, Some("")).unwrap_err(), AccessError::Token);
        assert!(!format!("{:?}", Access::new(address, Some(TOKEN)).unwrap()).contains(TOKEN));
    }
    assert!(Access::new("[::1]:80".parse().unwrap(), None).is_ok());
}

#[test]
fn a_token_is_demanded_of_every_request() {
    let access = Access::new(([127, 0, 0, 1], 0).into(), Some(TOKEN)).unwrap();
    let (_server, caller) = start(access, Limits::default());
    assert_eq!(caller.get("/").status, 401);
    let wrong = [("authorization", "Bearer 0123456789abcdeg")];
    assert_eq!(caller.send("GET", "/", &wrong, b"").status, 401);
    let client =
        Client::new(caller.origin(), Duration::from_secs(60)).with_token(Some(TOKEN)).unwrap();
    assert_eq!(client.call(Method::GET, "/?e=in", Bytes::new(), 2).unwrap(), "in");
}

#[test]
fn other_sites_pages_are_refused_except_by_a_website() {
    let (_api, api) = start(Access::loopback(0), Limits::default());
    let (_site, site) = start(Access::loopback(0).as_website(), Limits::default());
    for header in
        [("sec-fetch-site", "cross-site"), ("origin", "http://a.test"), ("host", "a.test:80")]
    {
        assert_eq!(api.send("GET", "/", &[header], b"").status, 403, "{header:?}");
        assert_eq!(site.send("GET", "/", &[header], b"").status, 200, "{header:?}");
    }
    let own = [("host", "localhost:1"), ("origin", "http://localhost:1")];
    assert_eq!(api.send("POST", "/", &own, b"").status, 200);
}

#[test]
fn query_values_are_bytes() {
    let (_server, caller) = serve(Box::new(echo));
    assert_eq!(caller.get("/?ee=no&e=%FF%00+%2B%zz&e=no").body, b"\xff\0 +%zz"[..]);
}

#[test]
fn oversized_requests_are_told_so() {
    let (_server, caller) = start(Access::loopback(0), Limits { body: 4, ..Limits::default() });
    assert_eq!(caller.post("/", b"four").text(), "four");
    let unsent = b"POST / HTTP/1.1\r\ncontent-length: 99999999999\r\n\r\n";
    assert!(caller.raw(unsent).starts_with("HTTP/1.1 413"));
    let chunked = b"POST / HTTP/1.1\r\ntransfer-encoding: chunked\r\n\r\n5\r\nfives\r\n0\r\n\r\n";
    assert!(caller.raw(chunked).starts_with("HTTP/1.1 413"));
    let long_head = format!("GET / HTTP/1.1\r\nx: {}\r\n\r\n", "x".repeat(70_000));
    assert!(caller.raw(long_head.as_bytes()).starts_with("HTTP/1.1 431"));
}

#[test]
fn a_stalled_client_gets_a_408() {
    let limits = Limits { idle: Duration::from_millis(20), ..Limits::default() };
    let (server, _) = start(Access::loopback(0), limits);
    for start in ["", "GET / HT", "POST / HTTP/1.1\r\ncontent-length: 2\r\n\r\nx"] {
        let mut stream = TcpStream::connect(server.address()).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        assert!(read_to_string(stream).unwrap().starts_with("HTTP/1.1 408"), "{start:?}");
    }
}

#[test]
fn a_client_gives_up_on_long_answers_and_on_silence() {
    let (_server, caller) = serve(Box::new(echo));
    let client = Client::new(caller.origin(), Duration::from_secs(60));
    let long = client.call(Method::POST, "/", "fives".into(), 4);
    assert!(matches!(long, Err(ClientError::TooLarge(4))), "{long:?}");

    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let origin = silent.local_addr().unwrap().to_string().parse().unwrap();
    let answer =
        Client::new(origin, Duration::from_millis(20)).call(Method::GET, "/", "".into(), 0);
    assert!(matches!(answer, Err(ClientError::TimedOut(_))), "{answer:?}");
}
