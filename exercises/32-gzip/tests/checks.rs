use std::io::{Read, Write};

use bloom_filter::{BloomFilter, Params};
use bloom_snapshot::encode;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use subject::{UnpackError, compress, decompress};
use testkit::{check, keys, run_program};

/// A snapshot of 1,240 bytes with the keys `cheat0` to `cheat999`, packed by GNU gzip.
const GOLDEN: &[u8] = include_bytes!("golden.bloom.gz");

fn filter(keys_in_it: usize) -> BloomFilter {
    let mut filter = BloomFilter::new(Params::new(95_851, 7, 32).unwrap());
    keys("key-", keys_in_it).iter().for_each(|key| filter.insert(key));
    filter
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[check]
fn gunzip_gives_back_the_snapshot() {
    let (filter, mut unpacked) = (filter(500), Vec::new());
    let read = GzDecoder::new(&compress(&filter)[..]).read_to_end(&mut unpacked);
    assert!(read.is_ok(), "The result is not a whole gzip file: {read:?}.");
    assert!(unpacked == encode(&filter), "It unpacks to something other than task 5's snapshot.");
}

#[check]
fn a_sparse_filter_shrinks_and_a_full_one_hardly_grows() {
    for (keys, most) in [(100, 20), (1_000, 65), (10_000, 101)] {
        let filter = filter(keys);
        let percent = 100 * compress(&filter).len() / encode(&filter).len();
        assert!(
            percent <= most,
            "With {keys} keys it is {percent}% of the raw size; at most {most}% is expected."
        );
    }
}

#[check]
fn files_from_other_tools_open() {
    let golden = decompress(GOLDEN, u64::MAX).unwrap_or_else(|error| panic!("{error}"));
    testkit::assert_all_present(&keys("cheat", 1_000), |key| golden.contains(key));
    let snapshot = encode(&golden);
    let in_two_members = [gzip(&snapshot[..600]), gzip(&snapshot[600..])].concat();
    let result = decompress(&in_two_members, 1_240).map(|filter| filter == golden);
    assert!(matches!(result, Ok(true)), "A file in two members gave {result:?}.");
}

#[check]
fn damage_and_excess_are_told_apart() {
    let outcome = |file: &[u8], limit| decompress(file, limit).map(|_| "a filter");
    assert!(outcome(GOLDEN, 1_240).is_ok(), "A snapshot exactly at the limit was refused.");
    let result = outcome(GOLDEN, 1_239);
    assert!(
        matches!(result, Err(UnpackError::TooLarge(1_239))),
        "One byte too many gave {result:?}."
    );

    let mut bad_checksum = GOLDEN.to_vec();
    bad_checksum[GOLDEN.len() - 8] ^= 1;
    for file in [&bad_checksum, &GOLDEN[..GOLDEN.len() - 1], b"this is not a gzip file"] {
        let result = outcome(file, 1_240);
        assert!(matches!(result, Err(UnpackError::Gzip(_))), "Damaged gzip gave {result:?}.");
    }
    let result = outcome(&gzip(b"a shopping list"), 1_240);
    assert!(matches!(result, Err(UnpackError::Snapshot(_))), "A gzipped text gave {result:?}.");
}

#[check]
fn a_bomb_is_refused_before_it_goes_off() {
    // 20 MB of zeros. The last member is small, so the trailer claims an innocent size.
    let bomb = [gzip(&[0; 100_000]).repeat(200), gzip(b"x")].concat();
    let mut boastful = bomb.clone();
    *boastful.last_chunk_mut().unwrap() = 50_000_000u32.to_le_bytes();
    for (name, file) in [
        ("A bomb", bomb),
        ("A bomb of members that are each within the limit", gzip(&[0; 9_000]).repeat(2_000)),
        ("A bomb with a false size at its end, far past the limit,", boastful),
    ] {
        let used = allocation_counter::measure(|| {
            let result = decompress(&file, 10_000).map(|_| "a filter");
            assert!(
                matches!(result, Err(UnpackError::TooLarge(_))),
                "{name} gave {result:?}, not TooLarge."
            );
        });
        let used = used.bytes_max;
        assert!(used < 1_000_000, "{name} took {used} bytes, with a limit of 10,000.");
    }
}

#[check]
fn the_program_prints_a_row_for_each_load() {
    let output = run_program(crate::PROGRAM, &["-n=5000", "--loads=0,10,100"], b"");
    assert!(output.succeeded && output.stdout.lines().count() == 5, "Got {output:?}.");
}
