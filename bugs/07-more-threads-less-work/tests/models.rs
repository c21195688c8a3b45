use bloom_filter::Params;
use modelled::Ingester;
use testkit::check;

#[check]
fn a_partition_admits_once_and_holds_up_no_other() {
    let ingester = || Ingester::new(Params::new(64, 1, 7).unwrap());
    // As while the queue is rebalanced, when a partition has two consumers.
    model::check(|| {
        let ingester = ingester();
        let admit = ("admit on partition 0", || ingester.admit(0, b"event"));
        let (first, second) = model::race(admit, admit);
        assert!(first != second, "One event came twice, and `admit` said {first} both times.");
    });
    model::check(|| {
        let ingester = ingester();
        model::while_suspended(
            ("admit on partition 0", || ingester.admit(0, b"event")),
            ("admit on partition 1", || ingester.admit(1, b"event")),
        );
    });
}
