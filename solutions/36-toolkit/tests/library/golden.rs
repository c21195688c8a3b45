//! Snapshots that were written once, and must be written and read the same way for ever.

use std::fs;

use bloom_toolkit::format::{self, SnapshotError};
use bloom_toolkit::{BloomFilter, Error, Filter, Layout, Params};

const SECRET: [u8; 16] = *b"sixteen  bytes!!";

/// Every length that a hash treats differently.
fn members() -> impl Iterator<Item = Vec<u8>> {
    (0..100).map(|index| (0..3 * index).map(|byte: u32| byte as u8).collect())
}

fn golden(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/library/data/{name}.bloom", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn every_layout_gives_its_golden_file_singly_and_in_batches() {
    let builder = || Filter::builder(100, 0.001).seed(36);
    let plain =
        Layout::ALL.map(|layout| (format!("layout-{}", layout as u8), builder().layout(layout)));
    for (name, builder) in
        plain.into_iter().chain([("secret".into(), builder().secret_key(SECRET))])
    {
        let (single, batched) = (builder.build().unwrap(), builder.build().unwrap());
        members().for_each(|key| single.insert(key));
        batched.insert_batch(members());
        assert_eq!(single.to_bytes(), golden(&name), "{name}");
        assert_eq!(batched.to_bytes(), golden(&name), "{name}");
    }
}

#[test]
fn the_golden_files_open() {
    let plain = (1..=5).map(|layout| Filter::from_bytes(&golden(&format!("layout-{layout}"))));
    for filter in plain.chain([Filter::from_bytes_with_key(&golden("secret"), SECRET)]) {
        assert_eq!(filter.unwrap().contains_batch(members()), [true; 100]);
    }
}

#[test]
fn classic_snapshots_are_task_5s() {
    let plain: BloomFilter = format::decode(&golden("layout-1")).unwrap();
    assert!(members().all(|key| plain.contains(&key)));
}

#[test]
fn a_valid_checksum_does_not_excuse_an_impossible_shape() {
    let open = |layout, bits, hashes| {
        let params = Params::new(bits, hashes, 0).unwrap();
        let words = std::iter::repeat_n(u64::MAX, params.word_count());
        Filter::from_bytes(&format::encode_parts(
            [layout, if layout == 1 { 1 } else { 3 }],
            params,
            words,
        ))
    };
    for (layout, bits, hashes) in [(2, 64, 1), (2, 512, 9), (3, 512, 1), (5, 512, 12)] {
        assert!(matches!(open(layout, bits, hashes), Err(Error::Table(_))));
    }
    assert!(matches!(open(1, 63, 1), Err(Error::Snapshot(SnapshotError::Params(_)))));
    assert!(matches!(open(6, 512, 1), Err(Error::Snapshot(SnapshotError::Scheme { .. }))));
}
