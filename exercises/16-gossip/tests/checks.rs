use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use bloom_filter::{BloomFilter, Params};
use bloom_sizing::params_for;
use subject::{ExchangeError, Replica, round};
use testkit::{Rate, assert_all_present, check, keys};
use web::{Client, ClientError, Origin};
use web_testkit::{Daemon, escaped, serve};

use crate::PROGRAM;

fn params() -> Params {
    params_for(1_000, 0.01, 0).unwrap()
}

/// A process that gossips only when it is told to.
fn node(peers: &[Origin]) -> Daemon {
    let peers: Vec<_> = peers.iter().map(|peer| format!("--peer={peer}")).collect();
    let flags = ["--capacity=1000", "--every=0"].into_iter().chain(peers.iter().map(|it| &**it));
    Daemon::start(PROGRAM, &flags.collect::<Vec<_>>())
}

fn add(node: &Daemon, keys: &[Vec<u8>]) {
    keys.iter().for_each(|key| drop(node.post(&format!("/add?key={}", escaped(key)), b"")));
}

fn knows(node: &Daemon, key: &[u8]) -> bool {
    node.get(&format!("/test?key={}", escaped(key))).body == "maybe\n"
}

fn snapshot_of(params: Params, keys: &[Vec<u8>]) -> Vec<u8> {
    let mut filter = BloomFilter::new(params);
    keys.iter().for_each(|key| filter.insert(key));
    bloom_snapshot::encode(&filter)
}

#[check]
fn two_processes_converge_in_one_round() {
    let east = node(&[]);
    let west = node(&[east.origin()]);
    let mut all = Vec::new();
    // The second round has news of its own to carry.
    for round in ["first", "second"] {
        let [east_keys, west_keys] =
            ["east", "west"].map(|side| keys(&format!("{round}-{side}-"), 10));
        add(&east, &east_keys);
        add(&west, &west_keys);
        assert!(
            !knows(&west, &east_keys[0]),
            "West knows a key of East's before they have spoken."
        );

        let report = west.post("/gossip", b"");
        assert!(report.status == 200, "The {round} round failed: {}", report.text());
        all.extend([east_keys, west_keys].concat());
        assert_all_present(&all, |key| knows(&east, key) && knows(&west, key));
    }
    let answer = east.post("/exchange", &snapshot_of(params(), &[]));
    assert!(
        answer.body == snapshot_of(params(), &all),
        "East's bits are not those of the 40 keys."
    );
}

#[check]
fn a_merged_filter_keeps_its_rate() {
    let (replica, members) = (Replica::new(params()), keys("k", 1_000));
    for share in members.chunks(250).cycle().take(8) {
        replica.absorb(&snapshot_of(params(), share)).unwrap();
    }
    assert_all_present(&members, |key| replica.test(key));
    Rate::at_capacity(1_000, 0.01).assert_not_exceeded(10_000, |key| replica.test(key));
}

#[check]
fn a_bad_snapshot_is_refused_and_changes_nothing() {
    let (node, poison) = (node(&[]), keys("poison-", 100));
    let (bits, hashes) = (params().bits(), params().hashes());
    let shaped =
        |bits, hashes, seed| snapshot_of(Params::new(bits, hashes, seed).unwrap(), &poison);
    let mut corrupt = shaped(bits, hashes, 0);
    corrupt[100] ^= 1;
    for (flaw, snapshot, status) in [
        ("a flipped bit", corrupt, 400),
        ("no bytes at all", Vec::new(), 400),
        ("one bit fewer", shaped(bits - 1, hashes, 0), 409),
        ("another number of hashes", shaped(bits, hashes - 1, 0), 409),
        ("another seed", shaped(bits, hashes, 1), 409),
        ("twice the size", shaped(2 * bits, hashes, 0), 413),
    ] {
        let answer = node.post("/exchange", &snapshot);
        let seen = answer.status;
        assert!(seen == status, "A snapshot with {flaw} got a {seen}, not a {status}.");
        assert!(
            !answer.text().trim().is_empty(),
            "A snapshot with {flaw} got no reason with its {seen}."
        );
    }
    let empty = snapshot_of(params(), &[]);
    assert!(node.post("/exchange", &empty).body == empty, "A refused snapshot left bits behind.");
}

#[check]
fn broken_peers_do_not_stop_a_round() {
    let listen = || {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let origin: Origin = listener.local_addr().unwrap().to_string().parse().unwrap();
        (listener, origin)
    };
    let ((_never_accepts, silent), (hangs_up, dead)) = (listen(), listen());
    thread::spawn(move || hangs_up.incoming().for_each(drop));
    let members = keys("k", 10);
    let [early, late] = [&members[..5], &members[5..]].map(|keys| snapshot_of(params(), keys));
    let oversized = vec![0; early.len() + 1];
    let servers = [early, b"<h1>Welcome</h1>".to_vec(), oversized, late]
        .map(|body| serve(Box::new(move |_| web::content("x/y", body.clone()).into())));

    // The first in the list is the last to fail.
    let mut peers = vec![Client::new(silent, Duration::from_millis(100))];
    let others = [dead].into_iter().chain(servers.iter().map(|(_, caller)| caller.origin()));
    peers.extend(others.map(|origin| Client::new(origin, Duration::from_secs(60))));
    let replica = Replica::new(params());
    let outcomes = round(&replica, &peers);
    assert!(
        matches!(outcomes[..], [Err(_), Err(_), Ok(()), Err(_), Err(_), Ok(())]),
        "In their order, the peers were silent, dead, sound, garbled, oversized and sound.\n\
         The round says {outcomes:?}."
    );
    assert!(
        matches!(outcomes[4], Err(ExchangeError::Call(ClientError::TooLarge(_)))),
        "A peer sent one byte more than a snapshot has, and all of it was read."
    );
    assert_all_present(&members, |key| replica.test(key));
}

#[check]
fn a_new_node_catches_up_unasked_using_the_token() {
    const TOKEN: &str = "correct-horse-battery";
    let start = |flag: &str| {
        let mut command = Daemon::command(PROGRAM, &["--capacity=1000", flag]);
        Daemon::try_start(command.env(web::TOKEN_VARIABLE, TOKEN)).unwrap()
    };
    let bearer = [("authorization", &*format!("Bearer {TOKEN}"))];
    let old = start("--every=0");
    old.send("POST", "/add?key=apple", &bearer, b"");
    let status = old.post("/exchange", &snapshot_of(params(), &[])).status;
    assert!(status == 401, "A peer with no token got a {status}.");
    // So that a wrong exchange fails here. What is left to wait for below is the supplied timer.
    let peer = Client::new(old.origin(), Duration::from_secs(60)).with_token(Some(TOKEN)).unwrap();
    let replica = Replica::new(params());
    let outcomes = round(&replica, &[peer]);
    assert!(
        replica.test(b"apple"),
        "A round with the token brought no key, and says {outcomes:?}."
    );

    let new = start(&format!("--peer={}", old.origin()));
    while new.send("GET", "/test?key=apple", &bearer, b"").body != "maybe\n" {
        thread::yield_now();
    }
}
