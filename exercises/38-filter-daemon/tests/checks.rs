#[path = "disk.rs"]
mod disk;
#[path = "faults.rs"]
mod faults;
#[path = "kills.rs"]
mod kills;
#[path = "power.rs"]
mod power;
#[path = "segments.rs"]
mod segments;

use testkit::check;
use web_testkit::Daemon;

use crate::PROGRAM;

#[check]
fn it_speaks_the_protocol_even_when_pipelined() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["--capacity=1000", "--rate=1e-9", folder.path().to_str().unwrap()];
    let daemon = Daemon::start(PROGRAM, &arguments);
    daemon.get("/add?e=first");
    let dialogue = [
        ("/check?e=a+b%FF", "MISSING"),
        ("/add?e=a+b%FF", "ADDED"),
        ("/check?e=a%20b%ff", "PRESENT"),
        ("/checkthenadd?e=a+b%FE", "MISSING"),
        ("/checkthenadd?e=a+b%FE", "PRESENT"),
    ];
    let requests = dialogue.map(|(target, _)| format!("GET {target} HTTP/1.1\r\n\r\n")).concat();
    let responses = daemon.raw(requests.as_bytes());
    let bodies = responses.split("\r\n\r\n").skip(1).map(|rest| rest.lines().next().unwrap_or(""));
    let answers: Vec<_> = bodies.collect();
    assert!(answers == dialogue.map(|it| it.1), "Expected {dialogue:?},\nbut got {answers:?}.");
}

#[check]
fn kills_under_load_lose_no_acknowledged_key() {
    kills::kill_repeatedly(PROGRAM, 3);
}
