use std::cell::Cell;

use bloom_filter::{BloomFilter, Params};
use subject::{Policy, Verdict};
use testkit::check;

fn list_of(name: &str) -> BloomFilter {
    let mut list = BloomFilter::new(Params::new(1_024, 7, 8).unwrap());
    list.insert(name.as_bytes());
    list
}

#[check]
fn listed_names_are_diverted_and_others_resolved() {
    let policy = Policy::new(list_of("old.example"));
    policy.publish(list_of("bad.example"));
    assert!(policy.verdict("Bad.Example.") == Verdict::Divert, "A listed name was resolved.");
    let queries = ["BAD.example.", "good.example", "old.example"].map(String::from);
    let verdicts: Vec<_> = policy.serve(queries.into_iter()).collect();
    let expected = [Verdict::Divert, Verdict::Resolve, Verdict::Resolve];
    assert!(verdicts == expected, "Expected {expected:?}, but got {verdicts:?}.");

    let arrived = Cell::new(0);
    let queries =
        (0..100).map(|_| String::from("bad.example")).inspect(|_| arrived.update(|it| it + 1));
    policy.serve(queries).next();
    assert!(
        arrived.get() == 1,
        "The first query was answered only once {} had arrived.",
        arrived.get()
    );
}

#[check]
fn head_office_is_protected_too() {
    let policy = Policy::new(list_of("old.example"));
    // While the resolver waits for each query, the name that it will ask for is listed.
    let queries = (0..20)
        .map(|day| format!("malware-{day}.example"))
        .inspect(|name| policy.publish(list_of(name)));
    let verdicts: Vec<_> = policy.serve(queries).collect();
    let diverted = verdicts.iter().filter(|&&verdict| verdict == Verdict::Divert).count();
    assert!(
        diverted == 20,
        "Of 20 queries for names that were already listed, {diverted} were diverted."
    );

    // The same name each time, while it is listed, taken off and listed again.
    let policy = Policy::new(list_of("shop.example"));
    let lists = ["shop.example", "other.example", "shop.example"].into_iter();
    let queries = lists.map(|listed| {
        policy.publish(list_of(listed));
        String::from("shop.example")
    });
    let verdicts: Vec<_> = policy.serve(queries).collect();
    assert!(
        verdicts == [Verdict::Divert, Verdict::Resolve, Verdict::Divert],
        "A name was listed, taken off and listed again. One connection got {verdicts:?}."
    );
}
