use bloom_filter::{BloomFilter, Params};
use modelled::Replica;
use testkit::{check, crowd_around, one_by_one};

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
    model::check(|| {
        let replica = Replica::new(params());
        replica.add(b"apple");
        let absorb = || {
            replica.absorb(&snapshot_of("pear")).unwrap();
            for key in ["apple", "pear"] {
                assert!(
                    replica.test(key.as_bytes()),
                    "{key:?} was taken in but is reported absent."
                );
            }
        };
        let peer = (r#"absorb("pear"), test"#, absorb);
        model::race(peer, peer);
    });
    model::check(|| {
        let replica = Replica::new(params());
        model::race(
            (r#"add("apple")"#, || replica.add(b"apple")),
            ("snapshot()", || replica.snapshot()),
        );
        assert!(
            replica.snapshot() == snapshot_of("apple"),
            "\"apple\" has been added, but a later snapshot would not tell a peer so."
        );
    });
    model::check(|| {
        let replica = Replica::new(params());
        replica.snapshot();
        replica.add(b"apple");
        let tell = ("snapshot()", || {
            let is_whole = replica.snapshot() == snapshot_of("apple");
            assert!(is_whole, "\"apple\" was added before this snapshot began, but is not in it.");
        });
        model::race(tell, tell);
    });
    let crowd = crowd_around(b"pear", &|key| params().positions(key).sum());
    model::check(|| {
        let replica = Replica::new(params());
        model::chase(
            (r#"absorb("pear")"#, || replica.absorb(&snapshot_of("pear")).unwrap()),
            one_by_one(&crowd, |key| replica.add(key)),
        );
        assert!(replica.test(b"pear"), "\"pear\" is absent: the merge gave up on a busy word.");
    });
}
