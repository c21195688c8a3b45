//! The journal, on a disk that fills up, fails or is damaged.

use subject::{Folder, StartError, open, segment};
use testkit::check;

use super::disk::Disk;
use super::power::{assert_log_is_trimmed, assert_survives_power_cut, start};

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
    let copy = disk.state().after_kill();
    copy.inner().is_full = true;
    let restarted = start(&copy, "on a full disk");
    assert!(restarted.filter().contains(b"after"), "A failed checkpoint lost a key.");

    for (disk, durable, moment) in [
        (disk, durable, "a failed checkpoint and a good one"),
        (copy, restarted, "a restart and a checkpoint"),
    ] {
        disk.inner().is_full = false;
        durable.checkpoint().unwrap();
        assert_log_is_trimmed(&disk, moment);
    }
}

#[check]
fn a_call_that_fails_loses_no_acknowledged_key() {
    // Two adds and a checkpoint make every kind of call. Each fails in turn.
    for offset in 0.. {
        let (disk, mut acknowledged) = (Disk::default(), Vec::new());
        let durable = start(&disk, "in an empty folder");
        let failing = disk.inner().history.len() + offset;
        disk.inner().failing_call = Some(failing);
        let mut stages = Vec::new();
        for key in [&b"apple"[..], b"pear"] {
            acknowledged.extend(durable.add(&[key]).map(|_| key));
            stages.push((disk.state(), acknowledged.clone()));
        }
        _ = durable.checkpoint();
        stages.push((disk.state(), acknowledged.clone()));
        let Some((call, _)) = disk.inner().history.get(failing).cloned() else { return };
        assert!(durable.add(&[b"fig"]).is_ok(), "Adds still fail after one failure of {call}.");
        if let Some(file) =
            call.strip_prefix("sync_file(").and_then(|it| it.strip_suffix(".bloomlog\")"))
        {
            let next = &disk.inner().history[failing + 1].0;
            assert!(
                !next.starts_with(&format!("a write to {file}")),
                "{call} failed, and then came {next}. No record may follow one that is not synced."
            );
        }
        acknowledged.push(b"fig");
        stages.push((disk.state(), acknowledged));
        for (state, acknowledged) in stages {
            assert_survives_power_cut(
                &state,
                &format!("on a day when {call} fails"),
                &acknowledged,
            );
        }
    }
}

#[check]
fn start_up_refuses_a_log_that_it_cannot_vouch_for() {
    let disk = Disk::default();
    let durable = start(&disk, "in an empty folder");
    for key in [b"one", b"two"] {
        durable.add(&[key]).unwrap();
    }
    let name = disk
        .names()
        .unwrap()
        .into_iter()
        .find(|it| segment::number(it).is_some())
        .expect("there should be a log");
    let outcome_with = |fault: &dyn Fn(&Disk)| {
        let copy = disk.state().after_kill();
        fault(&copy);
        open(copy, None, None).map(|_| "a filter")
    };

    let outcome = outcome_with(&|disk| {
        let mut bytes = disk.read(&name).unwrap();
        bytes[segment::header(0).len()] ^= 1;
        disk.create(&name, &bytes).unwrap();
    });
    assert!(
        matches!(outcome, Err(StartError::Damaged(..))),
        "The log's first record is corrupt, so start-up should report damage. It gave {outcome:?}."
    );
    let outcome = outcome_with(&|disk| disk.inner().unreadable = Some(name.clone()));
    assert!(outcome.is_err(), "The log cannot be read, but the daemon starts without it.");

    // Killed between a write and its sync. The restart's first call fails.
    let history = disk.inner().history.clone();
    let (_, unsynced) = history.iter().rfind(|(call, _)| call.starts_with("a write")).unwrap();
    let disk = unsynced.after_kill();
    disk.inner().failing_call = Some(0);
    if open(disk.clone(), None, None).is_ok() {
        assert_survives_power_cut(
            &disk.state(),
            "that follows a restart with a failed sync",
            &[b"two"],
        );
    }
}
