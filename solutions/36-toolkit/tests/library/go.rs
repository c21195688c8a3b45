//! Against files and answers from bits-and-blooms/bloom 3.7.1.

use bloom_toolkit::go::{GoError, GoFilter};

/// A `MarshalBinary` snapshot, and rows of: a key in hex, whether it was inserted, Go's answer.
const FILES: [(&[u8], &str); 2] = [
    (include_bytes!("data/go-text-n100-p01.bin"), include_str!("data/go-text-n100-p01.tsv")),
    (include_bytes!("data/go-lengths-m333-k3.bin"), include_str!("data/go-lengths-m333-k3.tsv")),
];

fn rows(table: &str) -> impl Iterator<Item = (Vec<u8>, bool, bool)> {
    table.lines().skip(1).map(|row| {
        let [hex, inserted, answer] = row.split('\t').collect::<Vec<_>>().try_into().unwrap();
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        ((0..hex.len()).step_by(2).map(byte).collect(), inserted == "1", answer == "1")
    })
}

fn file(numbers: &[u64]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}

#[test]
fn every_answer_is_gos() {
    for (bytes, table) in FILES {
        let filter = GoFilter::from_bytes(bytes).unwrap();
        for (key, _, answer) in rows(table) {
            assert_eq!(filter.contains(&key), answer, "{key:?}");
        }
    }
}

#[test]
fn the_same_inserts_give_gos_bytes() {
    for (bytes, table) in FILES {
        let mut empty = bytes.to_vec();
        empty[24..].fill(0);
        let filter = GoFilter::from_bytes(&empty).unwrap();
        rows(table).filter(|row| row.1).for_each(|(key, ..)| filter.insert(key));
        assert_eq!(filter.to_bytes(), bytes);
    }
}

#[test]
fn a_bit_set_may_be_empty_or_longer_than_the_filter() {
    for numbers in [&[1, 1, 0][..], &[100, 3, 192, 0, 0, 0]] {
        let filter = GoFilter::from_bytes(&file(numbers)).unwrap();
        assert!(!filter.contains("apple"));
        filter.insert("apple");
        assert!(GoFilter::from_bytes(&filter.to_bytes()).unwrap().contains("apple"));
    }
}

#[test]
fn broken_files_are_refused() {
    let whole = FILES[0].0;
    let cut = (0..whole.len()).map(|length| whole[..length].to_vec());
    for bytes in cut.chain([[whole, b"\n"].concat(), file(&[1 << 39, 3, 0]), file(&[u64::MAX; 3])])
    {
        assert_eq!(GoFilter::from_bytes(&bytes).err(), Some(GoError::Length));
    }
    for numbers in [[0, 3, 64, 0], [64, 0, 64, 0], [64, 1 << 32, 64, 0]] {
        assert!(matches!(GoFilter::from_bytes(&file(&numbers)), Err(GoError::Params(_))));
    }
}
