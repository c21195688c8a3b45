use model::Model;
use modelled::{Url, Visited};
use testkit::check;

#[check]
fn fetchers_seldom_wait_for_each_other() {
    let beside_the_dentist = |number| {
        let (host, path) = (format!("site-{number}.example"), format!("/page-{number}"));
        Model::default().run(&|| {
            let visited = Visited::new(1_000, 0.01).unwrap();
            model::while_suspended(
                ("insert the dentist", || {
                    visited.insert(Url { host: "dentist.example", path: "/" })
                }),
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
