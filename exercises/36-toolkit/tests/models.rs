use modelled::{Filter, Layout};
use testkit::{assert_all_present, check, crowd_around, keys, one_by_one};

/// One line, or one word, and one bit a key.
fn tiny(layout: Layout) -> Filter {
    Filter::builder(20, 0.5).layout(layout).seed(0).build().expect("this description is valid")
}

fn holding_apple_and_pear() -> (Filter, Filter) {
    let (ours, theirs) = (tiny(Layout::Classic), tiny(Layout::Classic));
    ours.insert("apple");
    theirs.insert("pear");
    (ours, theirs)
}

#[check]
fn a_merge_keeps_a_racing_insert() {
    let members = keys("k", 12);
    for layout in [Layout::Classic, Layout::OneWord] {
        model::check(|| {
            let (ours, theirs) = (tiny(layout), tiny(layout));
            theirs.insert_batch(&members);
            model::race(
                ("merge", || ours.merge(&theirs).expect("the filters are alike")),
                (r#"insert("apple")"#, || ours.insert("apple")),
            );
            assert!(ours.contains("apple"), "\"apple\" was inserted but is reported absent.");
            assert_all_present(&members, |key| ours.contains(key));
        });
    }
    model::check(|| {
        let (ours, theirs) = holding_apple_and_pear();
        let ((), is_found) = model::while_suspended(
            ("merge", || ours.merge(&theirs).expect("the filters are alike")),
            (r#"contains("apple"), merge"#, || {
                let is_found = ours.contains("apple");
                ours.merge(&theirs).expect("the filters are alike");
                is_found
            }),
        );
        assert!(is_found, "\"apple\" was inserted long before, but was absent during a merge.");
    });
    model::check(|| {
        let (ours, theirs) = holding_apple_and_pear();
        let crowd = crowd_around(b"pear", &|key| ours.params().positions(key).sum());
        model::chase(
            ("merge", || ours.merge(&theirs).expect("the filters are alike")),
            one_by_one(&crowd, |key| ours.insert(key)),
        );
        assert!(ours.contains("pear"), "\"pear\" is absent: the merge gave up on a busy word.");
    });
}

#[check]
fn a_snapshot_neither_stops_nor_loses_inserts() {
    model::check(|| {
        let filter = tiny(Layout::Classic);
        filter.insert("apple");
        let (bytes, ()) = model::while_suspended(
            ("to_bytes", || filter.to_bytes()),
            (r#"insert("pear")"#, || filter.insert("pear")),
        );
        let saved = Filter::from_bytes(&bytes).expect("a snapshot is sound whatever races it");
        assert!(saved.contains("apple"), "\"apple\" came before the snapshot, but is not in it.");
        assert!(filter.contains("pear"), "\"pear\" was inserted but is reported absent.");
    });
}
