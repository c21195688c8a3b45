//! What the starter supplies: flags, start-up, limits, monitoring and the log's format.

#[path = "../../../exercises/38-filter-daemon/tests/kills.rs"]
mod kills;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use bloomserve::segment::{self, SegmentError};
use web_testkit::Daemon;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloomserve");
const SNAPSHOT: &str = "5000-keys-at-0.001.bloom";
const GOLDEN: &[u8] = include_bytes!("fruit-v1.bloomlog");

fn start(folder: &Path) -> Daemon {
    Daemon::start(PROGRAM, &["--capacity=5000", folder.to_str().unwrap()])
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
}

/// Gives up after a minute.
#[cfg(unix)]
fn eventually(is_so: impl Fn() -> bool) -> bool {
    (0..6_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        is_so()
    })
}

#[track_caller]
fn assert_refuses(folder: &Path, flags: &[&str], reason: &str) {
    let before = contents(folder);
    let refusal =
        Daemon::try_start(Daemon::command(PROGRAM, flags).arg(folder)).err().expect("it started");
    assert!(refusal.0.contains(reason) && refusal.0.lines().count() == 1, "{refusal:?}");
    assert!(contents(folder) == before, "the folder changed");
}

#[test]
fn a_doubtful_folder_stops_start_up_and_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let daemon = start(folder);
    daemon.get("/add?e=apple");
    daemon.get("/add?e=pear");
    assert_refuses(folder, &[], "another bloomserve");
    drop(daemon);
    assert_refuses(folder, &["--rate=0.01"], "--capacity 5000 --rate 0.001");
    assert_refuses(folder, &["--capacity=5001"], "--capacity 5000 --rate 0.001");

    for (name, reason) in [(SNAPSHOT, "checksum"), (&segment::name(1), "byte 18 is corrupt")] {
        let sound = fs::read(folder.join(name)).unwrap();
        let mut damaged = sound.clone();
        damaged[48] ^= 1;
        fs::write(folder.join(name), damaged).unwrap();
        assert_refuses(folder, &[], reason);
        fs::write(folder.join(name), sound).unwrap();
    }
    let daemon = Daemon::start(PROGRAM, &[folder.to_str().unwrap()]);
    assert_eq!(daemon.get("/check?e=pear").text(), "PRESENT\n");
    drop(daemon);
    fs::remove_file(folder.join(SNAPSHOT)).unwrap();
    assert_refuses(folder, &[], "its snapshot is missing");
}

#[cfg(unix)]
#[test]
fn the_timer_a_signal_and_shutdown_each_trim_the_log() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join(segment::name(1));
    let is_trimmed_in_time = || eventually(|| !log.exists());
    let daemon = start(folder.path());
    daemon.get("/add?e=signal");
    assert!(log.exists());
    daemon.send_user_signal();
    assert!(is_trimmed_in_time());
    daemon.get("/add?e=shutdown");
    daemon.stop();
    assert!(!log.exists());

    let daemon = Daemon::start(PROGRAM, &["--snapshot-every=1", folder.path().to_str().unwrap()]);
    daemon.get("/add?e=timer");
    assert!(is_trimmed_in_time());
    drop(daemon);
    let answers = start(folder.path()).post("/batch/check", b"signal\nshutdown\ntimer");
    assert_eq!(answers.text(), "PRESENT\n".repeat(3));
}

#[test]
fn a_batch_has_the_same_keys_however_its_lines_end() {
    let folder = tempfile::tempdir().unwrap();
    let daemon = start(folder.path());
    assert_eq!(daemon.post("/batch/add", "\u{FEFF}apple\r\n50%25".as_bytes()).text(), "ADDED\n");
    daemon.post("/batch/add?encoding=percent", b"two%0Alines\n");
    for key in ["apple", "50%2525", "two%0Alines"] {
        assert_eq!(daemon.get(&format!("/check?e={key}")).text(), "PRESENT\n", "{key}");
    }
    assert_eq!(
        daemon.post("/batch/check", b"pear\n\napple\n").text(),
        "MISSING\nMISSING\nPRESENT\n"
    );
    assert_eq!(daemon.post("/batch/check", b"").text(), "");
}

#[test]
fn bad_requests_get_a_4xx_and_add_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let daemon = start(folder.path());
    let long = "x".repeat(8_193);
    assert_eq!(daemon.get(&format!("/add?e={}", &long[1..])).status, 200);
    assert_eq!(daemon.get(&format!("/add?e={long}")).status, 414);
    assert_eq!(daemon.get("/add").status, 400);
    assert_eq!(daemon.get("/batch/add").status, 405);
    assert_eq!(daemon.post("/batch/add", b"apple\rpear\r").status, 400);
    assert_eq!(daemon.get("/remove?e=x").status, 404);
    assert_eq!(daemon.post("/batch/add", b"\xFF\xFEa\0").status, 400);
    assert_eq!(daemon.post("/batch/add", &[b'\n'; 1_000_001]).status, 413);
    assert!(
        daemon.post("/batch/add", format!("apple\n{long}").as_bytes()).text().starts_with("line 2")
    );
    assert!(
        daemon
            .raw(b"POST /batch/add HTTP/1.1\r\ncontent-length: 16777217\r\n\r\n")
            .contains(" 413 ")
    );
    assert_eq!(daemon.get("/check?e=apple").text(), "MISSING\n");
}

#[test]
fn monitoring_follows_the_filter_from_full_to_overfull() {
    let folder = tempfile::tempdir().unwrap();
    let daemon = start(folder.path());
    let add = |count| daemon.post("/batch/add", &testkit::keys("k", count).join(&b'\n'));
    add(5_000);
    add(5_000);
    let statistics: serde_json::Value = serde_json::from_slice(&daemon.get("/stats").body).unwrap();
    let figure = |name: &str| statistics[name].as_f64().unwrap();
    assert!((4_700.0..5_400.0).contains(&figure("estimated_keys")), "{statistics}");
    assert!((0.0004..0.002).contains(&figure("current_fp_ratio")), "{statistics}");
    assert!(daemon.get("/metrics").text().contains("\nbloom_added_keys_total 10000"));
    assert_eq!(daemon.get("/health").status, 200);
    add(20_000);
    assert!(daemon.get("/health").text().starts_with("overfull"));
}

#[cfg(unix)]
#[test]
fn health_reports_each_kind_of_failed_write_until_that_kind_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    let daemon = start(folder.path());
    let health = || daemon.get("/health").text().to_owned();
    // A folder in the place of a file makes its write fail.
    let [log, snapshot] = ["log.aside", "snapshot.aside"].map(|name| folder.path().join(name));
    fs::create_dir(&log).unwrap();
    fs::create_dir(&snapshot).unwrap();
    assert_eq!(daemon.get("/add?e=apple").status, 507);
    assert!(health().starts_with("the last add failed"));

    fs::remove_dir(log).unwrap();
    daemon.get("/add?e=apple");
    assert_eq!(health(), "ok\n");
    daemon.send_user_signal();
    assert!(eventually(|| health().starts_with("the last snapshot failed")));
    assert_eq!(daemon.get("/add?e=pear").status, 200);
    assert!(health().starts_with("the last snapshot failed"));

    fs::remove_dir(snapshot).unwrap();
    daemon.send_user_signal();
    assert!(eventually(|| health() == "ok\n"));
}

#[test]
fn the_log_format_is_that_of_the_golden_file() {
    let records = [segment::record(38, &[b"apple", b""]), segment::record(38, &[b"pear"])];
    assert_eq!([segment::header(38), records.concat()].concat(), GOLDEN);
    assert_eq!(segment::keys(38, GOLDEN).unwrap(), [&b"apple"[..], b"", b"pear"]);
    assert_eq!(segment::keys(39, GOLDEN), Err(SegmentError::Foreign));
}

#[test]
fn damage_is_a_torn_tail_only_in_the_last_record() {
    let last = GOLDEN.len() - segment::record(38, &[b"pear"]).len();
    for place in segment::header(38).len()..GOLDEN.len() {
        let mut flipped = GOLDEN.to_vec();
        flipped[place] ^= 0x80;
        let count = |bytes| segment::keys(38, bytes).map(|keys| keys.len());
        assert_eq!(
            count(&flipped),
            if place < last { Err(SegmentError::Corrupt(18)) } else { Ok(2) }
        );
        assert_eq!(count(&GOLDEN[..place]), Ok(if place < last { 0 } else { 2 }));
    }
}

#[test]
#[ignore = "takes a while"]
fn a_hundred_kills_lose_no_acknowledged_key() {
    println!("{} keys acknowledged, none lost", kills::kill_repeatedly(PROGRAM, 100));
}
