use bloom_filter::{BloomFilter, Params};
use modelled::Replica;
use testkit::check;

/// One word, in which "apple", "pear" and "kiwi" each have a bit of their own.
fn params() -> Params {
    Params::new(64, 1, 0).unwrap()
}

fn snapshot_of(key: &str) -> Vec<u8> {
    let mut filter = BloomFilter::new(params());
    filter.insert(key.as_bytes());
    bloom_snapshot::encode(&filter)
}

#[check]
fn a_merge_loses_no_add_and_no_other_merge() {
    model::check(|| {
        let replica = Replica::new(params());
        model::race3(
            (r#"add("apple")"#, || replica.add(b"apple")),
            (r#"absorb("pear")"#, || replica.absorb(&snapshot_of("pear")).unwrap()),
            (r#"absorb("kiwi")"#, || replica.absorb(&snapshot_of("kiwi")).unwrap()),
        );
        for key in ["apple", "pear", "kiwi"] {
            assert!(replica.test(key.as_bytes()), "{key:?} was taken in but is reported absent.");
        }
    });
}
