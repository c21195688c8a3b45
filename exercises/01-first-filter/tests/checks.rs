use fastbloom::BloomFilter;
use subject::{filter_of, numbered_keys, roll_call};
use testkit::{check, run_program};

#[check]
fn the_filter_is_sized_for_a_thousand_keys_at_one_percent() {
    let wanted = BloomFilter::with_false_pos(0.01).expected_items(1_000);
    for count in [100, 2_000] {
        let filter = filter_of(&numbered_keys(count));
        assert!(
            filter.num_bits().abs_diff(wanted.num_bits()) <= 64
                && filter.num_hashes().abs_diff(wanted.num_hashes()) <= 1,
            "The filter has {} bits and {} hashes. For 1,000 keys at 1% it needs about {} and {},\n\
             even when it is given {count}.",
            filter.num_bits(),
            filter.num_hashes(),
            wanted.num_bits(),
            wanted.num_hashes()
        );
    }
}

#[check]
fn every_key_goes_in() {
    // More than it is sized for: that costs accuracy, but never a key.
    let keys = numbered_keys(2_000);
    let filter = filter_of(&keys);
    for key in &keys {
        assert!(
            filter.contains(key.as_str()),
            "Of 2,000 keys, {key:?} is reported absent. Insert every key, even past the capacity,\n\
             and as a string: its bytes hash differently."
        );
    }
}

#[check]
fn the_roll_call_names_the_first_missing_key() {
    let keys = numbered_keys(100);
    for absent in [&["k0"][..], &["k41", "k77"], &["k99"]] {
        let mut filter = BloomFilter::with_num_bits(1 << 16).seed(&1).hashes(8);
        for key in keys.iter().filter(|key| !absent.contains(&key.as_str())) {
            filter.insert(key);
        }
        let (said, wanted) = (roll_call(&filter, &keys), format!("missing: {}", absent[0]));
        assert!(
            said == wanted,
            "For a filter without {absent:?} it said {said:?}, not {wanted:?}."
        );
    }
}

#[check]
fn the_program_finds_all_present() {
    let printed = run_program(crate::PROGRAM, &[], b"").stdout;
    assert!(printed.trim() == "all present", "It printed {printed:?}, not \"all present\".");
}
