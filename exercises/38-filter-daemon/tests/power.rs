//! The journal, on a disk whose power can be cut.

use subject::{Durable, Files, Folder, open, segment};
use testkit::{Rate, check, keys, quoted};

use super::disk::{Disk, State};

/// So roomy that, whatever its random seed, none of these few keys is taken for another.
fn start(disk: &Disk, situation: &str) -> Durable<Files<Disk>> {
    match open(disk.clone(), Some(2_000), Some(1e-12)) {
        Ok(opened) => opened.durable,
        Err(error) => panic!("The daemon does not start {situation}:\n{error}"),
    }
}

fn assert_survives_power_cut(state: &State, moment: &str, acknowledged: &[&[u8]]) {
    for (luck, disk) in state.after_power_cut() {
        let situation = format!("after a power cut {moment}, which {luck}");
        let durable = start(&disk, &situation);
        if let Some(key) = acknowledged.iter().find(|key| !durable.filter().contains(key)) {
            panic!("{} was acknowledged, but is missing {situation}.", quoted(key));
        }
    }
}

/// A daemon's life, and for each key the number of disk calls at which it was acknowledged.
fn busy_day() -> (Disk, Vec<(&'static [u8], usize)>) {
    let (disk, mut acknowledged) = (Disk::default(), Vec::new());
    let durable = start(&disk, "in an empty folder");
    for (turn, key) in [&b"apple"[..], b"", b"pear", b"fig", b"\xFF\n"].into_iter().enumerate() {
        assert!(durable.add(&[key]).unwrap() == 1, "{} is new, but add denies it.", quoted(key));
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
        assert_survives_power_cut(
            state,
            &format!("right after {call}"),
            &so_far.collect::<Vec<_>>(),
        );
    }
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
fn a_full_disk_refuses_adds_until_there_is_room() {
    let disk = Disk::default();
    let durable = start(&disk, "in an empty folder");
    durable.add(&[b"before"]).unwrap();
    disk.inner().is_full = true;
    for _ in 0..2 {
        assert!(durable.add(&[b"during"]).is_err(), "The log took half a record, but add is Ok.");
    }
    assert!(!durable.filter().contains(b"during"), "A refused key is reported present.");
    disk.inner().is_full = false;
    durable.add(&[b"after"]).unwrap();
    assert_survives_power_cut(&disk.state(), "once there was room again", &[b"before", b"after"]);

    disk.inner().is_full = true;
    let stored =
        || disk.names().unwrap().iter().map(|it| disk.read(it).unwrap().len()).sum::<usize>();
    let before = stored();
    assert!(durable.checkpoint().is_err(), "The snapshot did not fit, but checkpoint is Ok.");
    assert!(stored() < before + 100, "Half a snapshot was left behind on a full disk.");
    let restarted = start(&disk, "on a full disk");
    assert!(restarted.filter().contains(b"after"), "A failed checkpoint lost a key.");
}

#[check]
fn the_log_stays_short_and_the_filter_honest() {
    let (disk, members) = (Disk::default(), keys("k", 1_000));
    let members: Vec<&[u8]> = members.iter().map(Vec::as_slice).collect();
    let durable = open(disk.clone(), Some(1_000), Some(0.01)).unwrap().durable;
    durable.add(&members).unwrap();
    durable.checkpoint().unwrap();
    let names = disk.names().unwrap();
    let logged = names.iter().filter(|it| segment::number(it).is_some());
    let length: usize = logged.map(|name| disk.read(name).unwrap().len()).sum();
    assert!(length < 100, "After a checkpoint, the log still has {length} bytes.");

    let calls = disk.inner().history.len();
    assert!(durable.add(&members).unwrap() == 0, "Keys that are present were counted as missing.");
    assert!(disk.inner().history.len() == calls, "Keys that are present were logged again.");
    // Twice the target, since the seed is random and this must hold for every one.
    Rate::at_capacity(1_000, 0.02)
        .assert_not_exceeded(10_000, |key| durable.filter().contains(key));
}
