use bloom_filter::{BloomFilter, Params};
use modelled::{Policy, Verdict};
use testkit::check;

const MALWARE: &str = "malware.example";

fn list_of(name: &str) -> BloomFilter {
    let mut list = BloomFilter::new(Params::new(64, 2, 8).unwrap());
    list.insert(name.as_bytes());
    list
}

#[check]
fn a_list_published_during_a_query_judges_the_next() {
    // The list is published while a connection opens, or while an open one catches up with another.
    for is_open in [false, true] {
        model::check(|| {
            let policy = Policy::new(list_of("old.example"));
            let connect = || policy.serve([MALWARE; 2].map(String::from).into_iter());
            let open = is_open.then(connect);
            policy.publish(list_of("newer.example"));
            let mut connection = model::thread::scope(|scope| {
                scope.spawn(|| {
                    model::note("publishes a list with the malware");
                    policy.publish(list_of(MALWARE));
                });
                let mut connection = open.unwrap_or_else(connect);
                model::note("a query arrives, which either list may judge");
                connection.next();
                connection
            });
            model::note("the next query arrives");
            assert!(
                connection.next() == Some(Verdict::Divert),
                "{MALWARE:?} was listed before this query arrived, but was not diverted."
            );
        });
    }
}

#[check]
fn publishing_waits_for_no_query() {
    model::check(|| {
        let policy = Policy::new(list_of(MALWARE));
        let (verdicts, ()) = model::while_suspended(
            ("a query", || policy.serve([MALWARE.to_owned()].into_iter()).collect::<Vec<_>>()),
            ("publish", || policy.publish(list_of(MALWARE))),
        );
        assert!(
            verdicts == [Verdict::Divert],
            "{MALWARE:?} is on the old list and the new, but got {verdicts:?}."
        );
    });
}
