//! Everything at once, on real threads.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;

use bloom_filter::{Params, mix};
use subject::Service;
use testkit::{assert_all_present, quoted};

use super::table::{Table, snapshot_of};

/// How much of each thing was done.
#[derive(Debug, Default)]
pub struct Tally {
    pub inserts: AtomicUsize,
    pub lookups: AtomicUsize,
    pub reloads: AtomicUsize,
    pub rebuilds: AtomicUsize,
    pub flips: AtomicUsize,
}

/// The table keeps this many of the newest keys, so that every insert is new and scans stay short.
const KEPT: usize = 2_000;

fn key(number: usize) -> Vec<u8> {
    format!("{number:012}").into_bytes()
}

/// Inserts, looks up, reloads, rebuilds and flips the kill switch until `is_enough`, and asserts
/// that no acknowledged key is ever denied.
pub fn soak(is_enough: &(dyn Fn(&Tally) -> bool + Sync)) -> Tally {
    let service = Service::new(Table::default(), Params::new(40_000, 7, 0).unwrap()).unwrap();
    let (tally, is_over) = (Tally::default(), AtomicBool::new(false));
    let insert = |number: usize| {
        service.insert(&key(number), ()).unwrap();
        if let Some(oldest) = number.checked_sub(KEPT) {
            service.store().rows.lock().unwrap().remove(&key(oldest));
        }
    };
    let look_up = |turn: usize| {
        let back = 1 + mix(turn as u64) as usize % 200;
        if let Some(number) = tally.inserts.load(Acquire).checked_sub(back) {
            let is_found = service.may_contain(&key(number));
            let may_be_deleted = tally.inserts.load(Acquire) >= number + KEPT;
            assert!(is_found || may_be_deleted, "{} is stored but denied.", quoted(&key(number)));
        }
    };
    let reload = |turn: usize| {
        let other = Params::new(40_000, 7, turn as u64).unwrap();
        let params = if turn.is_multiple_of(2) { service.status().params } else { other };
        service.reload(&snapshot_of(params, &[])).unwrap();
    };
    let rebuild = |turn: usize| service.rebuild(3_000 + turn as u64 % 1_000, 0.01).unwrap();
    let flip = |turn: usize| service.set_bypassed(turn.is_multiple_of(8));
    let jobs: [(&AtomicUsize, &(dyn Fn(usize) + Sync)); 5] = [
        (&tally.inserts, &insert),
        (&tally.lookups, &look_up),
        (&tally.reloads, &reload),
        (&tally.rebuilds, &rebuild),
        (&tally.flips, &flip),
    ];
    thread::scope(|scope| {
        for (count, job) in jobs {
            let (tally, is_over) = (&tally, &is_over);
            scope.spawn(move || {
                let _stops_the_rest = SetOnDrop(is_over);
                while !is_over.load(Relaxed) && !is_enough(tally) {
                    job(count.load(Relaxed));
                    count.fetch_add(1, Release);
                }
            });
        }
    });
    let last = bloom_snapshot::decode(&service.shutdown()).unwrap();
    let rows: Vec<_> = service.store().rows.lock().unwrap().iter().cloned().collect();
    assert_all_present(&rows, |key| last.contains(key));
    tally
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
