//! The journal, on a disk whose power can be cut.

use std::sync::Arc;

use subject::{Durable, Files, Folder, open, segment};
use testkit::{Rate, check, keys, quoted};

use super::disk::{Disk, State};

/// So roomy that, whatever its random seed, none of these few keys is taken for another.
pub fn start(disk: &Disk, situation: &str) -> Durable<Files<Disk>> {
    match open(disk.clone(), Some(2_000), Some(1e-12)) {
        Ok(opened) => opened.durable,
        Err(error) => panic!("The daemon does not start {situation}:\n{error}"),
    }
}

fn assert_has(durable: &Durable<Files<Disk>>, situation: &str, acknowledged: &[&[u8]]) {
    if let Some(key) = acknowledged.iter().find(|key| !durable.filter().contains(key)) {
        panic!("{} was acknowledged, but is missing {situation}.", quoted(key));
    }
}

pub fn assert_survives_power_cut(state: &State, moment: &str, acknowledged: &[&[u8]]) {
    for (luck, disk) in state.after_power_cut() {
        let situation = format!("after a power cut {moment}, which {luck}");
        assert_has(&start(&disk, &situation), &situation, acknowledged);
    }
}

/// The next daemon adds a key to whatever the power cut has left, and the one after that has all.
fn assert_carries_on(state: &State, moment: &str, acknowledged: &[&[u8]]) {
    for (luck, disk) in state.after_power_cut() {
        let situation = format!("after a power cut {moment}, which {luck}");
        let durable = start(&disk, &situation);
        assert_has(&durable, &situation, acknowledged);
        durable
            .add(&[b"later"])
            .unwrap_or_else(|error| panic!("An add fails {situation}: {error}"));
        let situation = format!("{situation},\nand then an add of \"later\" and another restart");
        assert_has(&start(&disk, &situation), &situation, &[acknowledged, &[b"later"]].concat());
    }
}

pub fn assert_log_is_trimmed(disk: &Disk, moment: &str) {
    let names = disk.names().unwrap();
    let logged = names.iter().filter(|it| segment::number(it).is_some());
    let length: usize = logged.map(|name| disk.read(name).unwrap().len()).sum();
    assert!(
        length <= segment::header(0).len(),
        "After {moment}, the log still has {length} bytes."
    );
}

/// A daemon's life, and for each key the number of disk calls at which it was acknowledged.
fn busy_day() -> (Disk, Vec<(&'static [u8], usize)>) {
    let (disk, mut acknowledged) = (Disk::default(), Vec::new());
    let durable = start(&disk, "in an empty folder");
    let all: [&[u8]; 5] = [b"apple", b"", b"pear", b"fig", b"\xFF\n"];
    for (turn, key) in all.into_iter().enumerate() {
        let missing = durable.add(&all[..=turn]).unwrap();
        assert!(missing == 1, "Of a batch, just {} is new, but add counts {missing}.", quoted(key));
        acknowledged.push((key, disk.inner().history.len()));
        if turn % 2 == 1 {
            durable.checkpoint().unwrap();
        }
    }
    (disk, acknowledged)
}

#[check]
fn a_power_cut_at_any_moment_loses_no_acknowledged_key() {
    let (disk, acknowledged) = busy_day();
    let history = disk.inner().history.clone();
    for (index, (call, state)) in history.iter().enumerate() {
        let so_far = acknowledged.iter().filter(|(_, calls)| *calls <= index + 1).map(|it| it.0);
        assert_carries_on(state, &format!("right after {call}"), &so_far.collect::<Vec<_>>());
    }
}

#[check]
fn an_add_during_a_save_neither_waits_nor_is_lost() {
    let disk = Disk::default();
    let durable = Arc::new(start(&disk, "in an empty folder"));
    durable.add(&[b"before"]).unwrap();
    let adding = Arc::clone(&durable);
    disk.inner().during_save = Some(Box::new(move || {
        eprintln!(
            "An add arrives while the snapshot is being written. It must not wait for the end."
        );
        adding.add(&[b"during"]).expect("an add should succeed beside a save");
    }));
    if let Err(error) = durable.checkpoint() {
        panic!(
            "A key was added while the snapshot was being written, and the save failed: {error}"
        );
    }
    assert_carries_on(&disk.state(), "that follows an add during a save", &[b"before", b"during"]);
}

#[check]
fn what_a_restart_finds_is_safe_before_it_is_shown() {
    let (disk, all) = busy_day();
    let history = disk.inner().history.clone();
    for (call, state) in history {
        let disk = state.after_kill();
        let durable = start(&disk, &format!("after a kill that followed {call}"));
        let shown = all.iter().map(|it| it.0).filter(|key| durable.filter().contains(key));
        let moment = format!("that follows a restart, from a kill right after {call}");
        assert_survives_power_cut(&disk.state(), &moment, &shown.collect::<Vec<_>>());
    }
}

#[check]
fn the_log_stays_short_and_the_filter_honest() {
    let (disk, members) = (Disk::default(), keys("k", 1_000));
    let members: Vec<&[u8]> = members.iter().map(Vec::as_slice).collect();
    let durable = open(disk.clone(), Some(1_000), Some(0.01)).unwrap().durable;
    durable.add(&members).unwrap();
    durable.checkpoint().unwrap();
    assert_log_is_trimmed(&disk, "a checkpoint");

    let calls = disk.inner().history.len();
    assert!(durable.add(&members).unwrap() == 0, "Keys that are present were counted as missing.");
    assert!(disk.inner().history.len() == calls, "Keys that are present were logged again.");
    // Twice the target, since the seed is random and this must hold for every one.
    Rate::at_capacity(1_000, 0.02)
        .assert_not_exceeded(10_000, |key| durable.filter().contains(key));
}
