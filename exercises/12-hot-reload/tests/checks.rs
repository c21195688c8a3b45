use std::fs;
use std::sync::Arc;

use bloom_filter::{BloomFilter, Params};
use bloom_snapshot::encode;
use subject::{ReloadError, ReloadableFilter, SwapCell};
use testkit::{Rate, assert_all_present, check, keys, on_threads};

fn filter_of(members: &[Vec<u8>], bits: u64, hashes: u32, seed: u64) -> BloomFilter {
    let mut filter = BloomFilter::new(Params::new(bits, hashes, seed).unwrap());
    members.iter().for_each(|key| filter.insert(key));
    filter
}

fn monday() -> ReloadableFilter {
    ReloadableFilter::new(filter_of(&keys("monday", 1_000), 9_586, 7, 1).into())
}

#[check]
fn a_replaced_value_lives_until_its_last_holder_lets_go() {
    let cell = SwapCell::new("Monday");
    let held = cell.get();
    let watch = Arc::downgrade(&held);
    assert_eq!(*cell.replace(Arc::new("Tuesday")), "Monday", "`replace` returns the old value.");
    assert_eq!(cell.read(|day| *day), "Tuesday", "`read` should see the new value.");
    assert_eq!(*held, "Monday", "An earlier `get` keeps the old value.");
    drop(held);
    assert!(watch.upgrade().is_none(), "Nobody holds the old value, but it has not been freed.");

    let filter = monday();
    let held = filter.current();
    let (watch, bits) = (Arc::downgrade(&held), held.to_plain());
    filter.reload(&encode(&BloomFilter::new(held.params()))).expect("the snapshot is sound");
    assert!(held.to_plain() == bits, "A reload changed the filter that `current` had handed out.");
    drop(held);
    assert!(watch.upgrade().is_none(), "Nobody holds the old filter, but it has not been freed.");
}

#[check]
fn a_reload_adopts_the_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (path, members) = (folder.path().join("tuesday.bloom"), keys("tuesday", 200));
    for (bits, hashes, seed) in [(9_586, 7, 1), (4_000, 3, 2)] {
        let (filter, tuesday) = (monday(), filter_of(&members, bits, hashes, seed));
        fs::write(&path, encode(&tuesday)).unwrap();
        for time in ["first", "second"] {
            filter.insert(b"noon");
            assert!(filter.contains(b"noon"), "\"noon\" was inserted but is reported absent.");
            filter.reload_file(&path).expect("the file is a sound snapshot");
            assert_all_present(&members, |key| filter.contains(key));
            assert!(
                filter.current().to_plain() == tuesday,
                "After the {time} reload of a file the filter should equal it,\n\
                 with none of the old bits."
            );
        }
    }
}

#[check]
fn strangers_are_mostly_turned_away() {
    let filter = monday();
    Rate::of_filter(9_586, 7, 1_000).assert_not_exceeded(10_000, |key| filter.contains(key));
}

#[check]
fn a_bad_file_leaves_the_old_filter_in_service() {
    let (filter, folder) = (monday(), tempfile::tempdir().unwrap());
    let path = folder.path().join("tuesday.bloom");
    let result = filter.reload_file(&path);
    assert!(matches!(result, Err(ReloadError::Read(..))), "A missing file gave {result:?}.");

    let sound = encode(&filter_of(&keys("tuesday", 10), 640, 3, 2));
    let mut flipped = sound.clone();
    flipped[50] ^= 1;
    for (fault, bytes) in
        [("An empty", &[][..]), ("A short", &sound[..60]), ("A corrupt", &flipped)]
    {
        fs::write(&path, bytes).unwrap();
        let result = filter.reload_file(&path);
        assert!(matches!(result, Err(ReloadError::Snapshot(..))), "{fault} file gave {result:?}.");
        assert_all_present(&keys("monday", 1_000), |key| filter.contains(key));
    }
}

#[check]
fn readers_miss_nothing_across_many_reloads() {
    let members = keys("monday", 200);
    let snapshots =
        [(2_000, 1), (3_000, 2)].map(|(m, seed)| encode(&filter_of(&members, m, 5, seed)));
    let filter = monday();
    on_threads(5, &|thread| match thread {
        0 => (0..500).for_each(|round| filter.reload(&snapshots[round % 2]).unwrap()),
        _ => (0..10).for_each(|_| assert_all_present(&members, |key| filter.contains(key))),
    });
}
