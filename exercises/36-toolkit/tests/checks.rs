use std::cell::Cell;
use std::iter;

use subject::format::encode_parts;
use subject::{Builder, Error, Filter, Layout, params_for};
use testkit::{Rate, assert_all_present, check, keys, strangers};

const SECRET: [u8; 16] = *b"sixteen  bytes!!";

/// Every layout, without a secret key and with one. Each filter is empty, and for 2,000 keys at 2%.
fn variants() -> impl Iterator<Item = (Filter, Option<[u8; 16]>)> {
    Layout::ALL.into_iter().flat_map(|layout| {
        let builder = Filter::builder(2_000, 0.02).layout(layout).seed(36);
        [(built(&builder), None), (built(&builder.secret_key(SECRET)), Some(SECRET))]
    })
}

fn built(builder: &Builder) -> Filter {
    builder.build().expect("this description is valid")
}

fn holding(shape: &Filter, members: &[Vec<u8>]) -> Filter {
    let filter = shape.empty_like().unwrap();
    members.iter().for_each(|key| filter.insert(key));
    filter
}

fn open(bytes: &[u8], secret: Option<[u8; 16]>) -> Result<Filter, Error> {
    secret.map_or_else(|| Filter::from_bytes(bytes), |key| Filter::from_bytes_with_key(bytes, key))
}

#[check]
fn the_fastest_layout_within_the_budget_is_chosen() {
    for (capacity, rate, expected) in [
        (100_000, 0.01, Layout::OneWord),
        (100_000, 0.001, Layout::TwoWords),
        (100_000, 1e-4, Layout::FourWords),
        (100_000, 5e-6, Layout::EightWords),
        (100_000, 1e-15, Layout::Classic),
        (10, 0.01, Layout::Classic),
    ] {
        let filter = Filter::with_rate(capacity, rate).expect("this request is valid");
        let ratio =
            filter.params().bits() as f64 / params_for(capacity, rate, 0).unwrap().bits() as f64;
        assert!(
            filter.layout() == expected && ratio <= 1.3,
            "{capacity} keys at {rate:e} should get {expected:?}. They get {:?}, with {ratio:.2} \
             times the classic filter's bits.",
            filter.layout()
        );
    }
    // Small filters cross the budget within a few keys.
    for capacity in 30..60 {
        let rate = 0.01;
        let budget = 1.3 * params_for(capacity, rate, 0).unwrap().bits() as f64;
        let fits = |layout: &Layout| {
            layout.params_for(capacity, rate, 0).is_ok_and(|it| it.bits() as f64 <= budget)
        };
        let expected = Layout::ALL.into_iter().find(fits).unwrap_or(Layout::Classic);
        let (layout, _) = Layout::fastest_for(capacity, rate, 0).expect("this request is valid");
        assert!(
            layout == expected,
            "{capacity} keys at {rate:.0e} may take {budget:.0} bits, so they should get \
             {expected:?}, not {layout:?}."
        );
    }
    let small = built(&Filter::builder(100_000, 0.01).least_memory());
    assert!(small.size_in_bytes() < 120_500, "With `least_memory`, this is too large: {small:?}.");
}

#[check]
fn impossible_requests_are_errors() {
    for (capacity, rate) in [(0, 0.01), (100, 0.0), (100, 1.0), (100, f64::NAN), (u64::MAX, 0.01)] {
        let result = Filter::with_rate(capacity, rate);
        assert!(
            matches!(result, Err(Error::Size(_))),
            "{capacity} keys at {rate} gave {result:?}."
        );
    }
}

#[check]
fn every_variant_keeps_its_keys_and_meets_its_rate() {
    let members = keys("k", 2_000);
    for (shape, _) in variants() {
        let filter = holding(&shape, &members);
        assert_all_present(&members, |key| filter.contains(key));
        Rate::at_capacity(500, 0.02).assert_not_exceeded(5_000, |key| filter.contains(key));
    }
}

#[check]
fn the_builder_decides_the_seed() {
    let builder = Filter::builder(100, 0.1);
    let seed_of = |builder: Builder| built(&builder).params().seed();
    assert!(
        seed_of(builder.clone()) != seed_of(builder.clone()),
        "The default seed should be random."
    );
    assert_eq!(seed_of(builder.clone().seed(7)), 7, "The seed that was asked for.");
    let keyed = builder.secret_key(SECRET);
    assert_eq!(seed_of(keyed.clone().seed(7)), seed_of(keyed), "A secret key decides the seed.");
    let plain = Filter::builder(100, 0.1).layout(Layout::Classic).seed(7);
    assert_eq!(seed_of(plain), 7, "The seed that was asked for, together with a layout.");
}

#[check]
fn a_key_is_its_value_whatever_its_type() {
    for (filter, _) in variants() {
        filter.insert("apple");
        filter.insert_batch([7, -7]);
        let text = [filter.contains(b"apple"), filter.contains(String::from("apple"))];
        let numbers = [filter.contains(7_u8), filter.contains(7_u128), filter.contains(-7_i128)];
        assert!(
            text == [true; 2] && numbers == [true; 3],
            "{filter:?} says {text:?}, {numbers:?}."
        );
    }
}

#[check]
fn batches_agree_with_single_calls() {
    let (members, asked) = (keys("k", 150), keys("k", 300));
    for (batched, _) in variants() {
        let single = holding(&batched, &members);
        batched.insert_batch(&members);
        let expected: Vec<_> = asked.iter().map(|key| single.contains(key)).collect();
        assert!(
            asked.iter().map(|key| batched.contains(key)).eq(expected.clone()),
            "`insert_batch` differs from `insert` for {batched:?}."
        );
        assert!(
            single.contains_batch(&asked) == expected,
            "`contains_batch` differs from `contains` for {single:?}."
        );
        let (taken, mut read_ahead) = (Cell::new(0), None);
        single.contains_each((0..10_000).inspect(|_| taken.update(|it| it + 1)), |_| {
            read_ahead.get_or_insert(taken.get());
        });
        assert!(
            read_ahead < Some(10_000),
            "`contains_each` read all 10,000 keys before its first answer, for {single:?}."
        );
    }
}

#[check]
fn every_variant_survives_a_snapshot() {
    let members = keys("k", 300);
    for (shape, secret) in variants() {
        let mut bytes = holding(&shape, &members).to_bytes();
        let opened = open(&bytes, secret).expect("the snapshot is sound");
        assert_all_present(&members, |key| opened.contains(key));
        assert!(opened.to_bytes() == bytes, "Saving {opened:?} again gives other bytes.");
        bytes[100] ^= 1;
        assert!(
            matches!(open(&bytes, secret), Err(Error::Snapshot(_))),
            "A flipped bit went unnoticed."
        );
    }
}

#[check]
fn a_snapshot_opens_only_with_its_own_secret() {
    for (filter, own) in variants() {
        for given in [None, Some(SECRET), Some([0; 16])].into_iter().filter(|&given| given != own) {
            let result = open(&filter.to_bytes(), given);
            assert!(
                matches!(result, Err(Error::SecretKey)),
                "Made with the key {own:?}\nand opened with {given:?}, it gave {result:?}."
            );
        }
    }
    // Whoever holds a snapshot knows its seed, and must still be unable to tell a key's bits.
    let (members, builder) = (keys("k", 500), Filter::builder(500, 0.1));
    let keyed = built(&builder.clone().secret_key(SECRET));
    let plain = built(&builder.seed(keyed.params().seed()));
    let [keyed, plain] =
        [keyed, plain].map(|shape| holding(&shape, &members).contains_batch(strangers(500)));
    assert!(
        keyed != plain,
        "A filter with a secret key has the false positives of one with only its seed.\n\
         Are the keys disguised?"
    );
}

#[check]
fn a_merge_equals_inserting_both_sets() {
    let members = keys("k", 400);
    for (shape, _) in variants() {
        let ours = holding(&shape, &members[..250]);
        ours.merge(&holding(&shape, &members[150..])).expect("the filters are alike");
        ours.merge(&ours).expect("a filter is like itself");
        let whole = holding(&shape, &members);
        assert!(ours.to_bytes() == whole.to_bytes(), "The merge has other bits, for {shape:?}.");
    }
}

#[check]
fn unlike_filters_do_not_merge() {
    let builder = || Filter::builder(100, 0.01).layout(Layout::TwoWords);
    let ours = built(&builder().secret_key(SECRET));
    // Each pair differs in one way only, so the comparisons may come in any order.
    let refusal = |ours: &Filter, theirs: Filter| {
        let error = ours.merge(&holding(&theirs, &keys("k", 50))).err();
        assert!(ours.fill_ratio() == 0.0, "{ours:?}\ntook in the bits of {theirs:?}.");
        error
    };
    // The same layout, bits, hashes and seed, but its keys are not disguised.
    let lookalike = || built(&builder().seed(ours.params().seed()));
    let error = refusal(&ours, lookalike());
    assert!(error == Some(Error::SecretKey), "A secret key on one side only gave {error:?}.");
    let error = refusal(&lookalike(), with_one_word_layout(&lookalike()));
    let expected = Some(Error::Layouts(Layout::TwoWords, Layout::OneWord));
    assert!(error == expected, "Another layout gave {error:?}, not {expected:?}.");
    let error = refusal(&lookalike(), built(&builder().seed(1)));
    assert!(matches!(error, Some(Error::Merge(_))), "Another seed gave {error:?}.");
    let larger = Filter::builder(1_000, 0.01).layout(Layout::TwoWords).secret_key(SECRET);
    let error = refusal(&ours, built(&larger));
    assert!(matches!(error, Some(Error::Merge(_))), "Another size gave {error:?}.");
}

/// An empty filter with the parameters of `shape`. A builder would size it for its own layout.
fn with_one_word_layout(shape: &Filter) -> Filter {
    const HASH_BYTE: usize = 11;
    let (scheme, params) = ([Layout::OneWord as u8, shape.to_bytes()[HASH_BYTE]], shape.params());
    let bytes = encode_parts(scheme, params, iter::repeat_n(0, params.word_count()));
    Filter::from_bytes(&bytes).expect("the snapshot is sound")
}
