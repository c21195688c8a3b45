use model::Model;
use modelled::{Url, Visited};
use testkit::check;

const DENTIST: Url = Url { host: "dentist.example", path: "/" };

#[check]
fn fetchers_seldom_wait_for_each_other() {
    let beside_the_dentist = |number| {
        let (host, path) = (format!("site-{number}.example"), format!("/page-{number}"));
        Model::default().run(&|| {
            let visited = Visited::new(1_000, 0.01).unwrap();
            model::while_suspended(
                ("insert the dentist", || visited.insert(DENTIST)),
                ("insert another site", || visited.insert(Url { host: &host, path: &path })),
            );
        })
    };
    // Any two URLs may share a shard, but not all of twenty.
    let failures: Vec<_> = (0..20).map_while(|number| beside_the_dentist(number).err()).collect();
    assert!(
        failures.len() < 20,
        "Twenty sites in a row had to wait for the dentist. The first:\n\n{}",
        failures[0]
    );
}

#[check]
fn a_busy_shard_forgets_no_visit() {
    // So small that a key has one bit, and so many that some share the dentist's shard and word.
    for number in 0..64 {
        let host = format!("site-{number}.example");
        let other = Url { host: &host, path: &format!("/page-{number}") };
        model::check(|| {
            let visited = Visited::new(160, 0.4).unwrap();
            let visit = |url: Url| {
                visited.insert(url);
                assert!(
                    visited.contains(url),
                    "{url:?} has just been visited, but is taken for new."
                );
            };
            model::race(
                ("visit the dentist", || visit(DENTIST)),
                ("visit another site", || visit(other)),
            );
            for url in [DENTIST, other] {
                assert!(visited.contains(url), "{url:?} was visited, but is taken for new.");
            }
        });
    }
}
