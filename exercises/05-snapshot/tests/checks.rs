use bloom_filter::{BloomFilter, Params};
use subject::{SnapshotError, decode, decode_parts, encode, encode_parts};
use testkit::{check, for_all_filters};
use xxhash_rust::xxh3::xxh3_64;

/// Format version 1 of [`fruit`], written by a separate implementation. It must always open.
const GOLDEN: &[u8] = include_bytes!("fruit-v1.bloom");

fn fruit() -> BloomFilter {
    let mut filter = BloomFilter::new(Params::new(200, 3, 0x0123_4567_89AB_CDEF).unwrap());
    ["apple", "pear", "plum"].iter().for_each(|key| filter.insert(key.as_bytes()));
    filter
}

/// The golden file with other bytes at `offset`, and a checksum that agrees with them.
fn forged(offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = GOLDEN[..GOLDEN.len() - 8].to_vec();
    file[offset..][..bytes.len()].copy_from_slice(bytes);
    file.extend(xxh3_64(&file).to_le_bytes());
    file
}

#[track_caller]
fn assert_refused(what: &str, bytes: &[u8], is_right: impl Fn(SnapshotError) -> bool) {
    match decode(bytes) {
        Ok(_) => panic!("A snapshot {what} was accepted."),
        Err(error) => assert!(is_right(error), "A snapshot {what} was refused, but as {error:?}."),
    }
}

#[check]
fn encoding_gives_the_golden_file() {
    let bytes = encode(&fruit());
    if let Some(offset) =
        (0..GOLDEN.len().max(bytes.len())).find(|&at| bytes.get(at) != GOLDEN.get(at))
    {
        let from =
            |file: &[u8]| format!("{:02x?}", file.iter().skip(offset).take(8).collect::<Vec<_>>());
        panic!("From byte {offset}, expected {}\nbut got {}.", from(GOLDEN), from(&bytes));
    }
}

#[check]
fn the_golden_file_opens() {
    let filter = decode(GOLDEN).unwrap_or_else(|error| panic!("A good file was refused: {error}."));
    assert!(filter == fruit(), "The file holds {:x?}\nbut it was read as {filter:x?}.", fruit());
}

#[check]
fn any_filter_survives_the_round_trip() {
    for_all_filters(&|case| {
        let mut filter = BloomFilter::new(Params::new(case.bits, case.hashes, case.seed).unwrap());
        case.keys.iter().for_each(|key| filter.insert(key));
        let restored = decode(&encode(&filter));
        assert!(restored.as_ref() == Ok(&filter), "It came back as {restored:x?}.");
    });
}

#[check]
fn foreign_files_are_named_for_what_they_are() {
    let text = b"name,email\nada,ada@example.com\nbob,bob@example.com\n";
    assert_refused("that is really a CSV file", text, |it| it == SnapshotError::NotASnapshot);
    for version in [2, 0, 257] {
        let file = forged(8, &u16::to_le_bytes(version));
        let is_version = |error| error == SnapshotError::Version(version);
        assert_refused(&format!("of version {version}"), &file, is_version);
        // The header is judged first: another version may have another length and checksum.
        assert_refused(
            &format!("of version {version} and another length"),
            &file[..64],
            is_version,
        );
    }
    for (layout, hash) in [(200, 1), (1, 200)] {
        let what = format!("with layout {layout} and hash {hash}");
        assert_refused(&what, &forged(10, &[layout, hash]), |it| {
            it == SnapshotError::Scheme { layout, hash }
        });
    }
}

#[check]
fn the_parts_serve_other_kinds_of_filter() {
    let (scheme, fruit) = ([7, 9], fruit());
    let file = forged(10, &scheme);
    assert!(
        encode_parts(scheme, fruit.params(), fruit.words().iter().copied()) == file,
        "With the scheme {scheme:?}, `encode_parts` should give the golden file,\n\
         but for bytes 10 and 11 and the checksum."
    );
    let found = decode_parts(&file, &[[1, 1], scheme]).map(|parts| parts.scheme);
    assert!(
        found == Ok(scheme),
        "{scheme:?} is a known scheme, but `decode_parts` gave {found:?}."
    );
    let found = decode_parts(GOLDEN, &[scheme]).map(|parts| parts.scheme);
    assert!(
        found == Err(SnapshotError::Scheme { layout: 1, hash: 1 }),
        "Only {scheme:?} is a known scheme, but for [1, 1] `decode_parts` gave {found:?}."
    );
}

#[check]
fn the_length_must_be_exact() {
    for length in 0..GOLDEN.len() {
        // With less than the magic number, NotASnapshot is as good a name.
        let is_right = |error| error == SnapshotError::Truncated || length < 8;
        assert_refused(&format!("cut to {length} bytes"), &GOLDEN[..length], is_right);
    }
    for extra in [1, 8] {
        let longer = [GOLDEN, &vec![0; extra]].concat();
        assert_refused(&format!("with {extra} more bytes"), &longer, |it| {
            it == SnapshotError::TrailingBytes
        });
    }
}

#[check]
fn every_flipped_bit_is_noticed() {
    for bit in 0..GOLDEN.len() * 8 {
        let mut damaged = GOLDEN.to_vec();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let is_in_the_seed = (16..24).contains(&(bit / 8));
        let what = format!("with a flipped bit in byte {}", bit / 8);
        assert_refused(&what, &damaged, |error| {
            error == SnapshotError::Checksum || !is_in_the_seed
        });
    }
}

#[check]
fn a_valid_checksum_does_not_excuse_an_impossible_filter() {
    let is_params = |error| matches!(error, SnapshotError::Params(_));
    assert_refused("with 0 hashes", &forged(12, &0u32.to_le_bytes()), is_params);
    assert_refused("with 4 billion hashes", &forged(12, &u32::MAX.to_le_bytes()), is_params);
    assert_refused("with a bit set past its last", &forged(63, &[0x80]), is_params);
    for bits in [0, u64::MAX] {
        assert_refused(&format!("with {bits} bits"), &forged(24, &bits.to_le_bytes()), |_| true);
    }
}

#[check]
fn a_small_file_cannot_demand_a_large_allocation() {
    let greedy = forged(24, &bloom_filter::MAX_BITS.to_le_bytes());
    let allocated = allocation_counter::measure(|| {
        assert_refused("of 72 bytes that claims 128 GiB", &greedy, |it| {
            it == SnapshotError::Truncated
        });
    });
    assert!(
        allocated.bytes_max < 100_000,
        "It allocated {} bytes before it saw that the file has only 72.",
        allocated.bytes_max
    );
}
