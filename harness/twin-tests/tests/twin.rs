//! One source, built for real and for the model.

use model::{Fault, Model, race, race3};
use modelled::{Counters, Nested, Striped};

#[test]
fn the_real_build_feeds_a_prometheus_gauge() {
    let counter = twin_tests::shared::Striped::default();
    counter.add();
    assert_eq!(twin_tests::gauge(&counter).get(), 1.0);
}

#[test]
fn each_modelled_thread_has_its_own_thread_locals() {
    model::check(|| {
        let counter = Striped::default();
        race(("", || counter.add()), ("", || (counter.add(), counter.add())));
        assert_eq!(counter.total(), 3);
    });
}

#[test]
fn atomics_from_core_do_not_escape() {
    let result = Model::default().run(&|| {
        let counter = Default::default();
        let add = || modelled::add_carelessly(&counter);
        race(("", add), ("", add));
        assert_eq!(counter.into_inner(), 2);
    });
    assert_eq!(result.unwrap_err().fault, Fault::Interleaving);
}

#[test]
fn arc_swap_loses_an_update_only_without_rcu() {
    let run = |safely| {
        Model::default().run(&|| {
            let counters = Counters::default();
            let add = || counters.add_by_swapping(safely);
            race(("", add), ("", add));
            assert_eq!(counters.totals().0, 2);
        })
    };
    assert!(run(true).is_ok());
    assert_eq!(run(false).unwrap_err().fault, Fault::Interleaving);
}

#[test]
fn no_writer_slips_into_an_upgrade_or_a_downgrade() {
    model::check(|| {
        let counters = Counters::default();
        let add = || counters.add_by_upgrading();
        let (first, second, _) = race3(("", add), ("", add), ("", || counters.totals()));
        assert_eq!(first + second, 1 + 2);
    });
}

#[test]
fn parking_lots_condvar_never_wakes_spuriously() {
    model::check(|| {
        let counters = Counters::default();
        assert!(race(("", || counters.wait()), ("", || counters.signal())).0);
    });
}

#[test]
fn only_a_recursive_lock_lets_a_reader_past_a_waiting_writer() {
    let run = |safely| {
        Model::default().run(&|| {
            let nested = Nested::default();
            let (sum, ()) = race(("", || nested.read_twice(safely)), ("", || nested.write()));
            assert_ne!(sum, 1, "the writer got in between the two reads");
        })
    };
    assert!(run(true).is_ok());
    assert_eq!(run(false).unwrap_err().fault, Fault::Deadlock);
}

#[test]
fn a_reentrant_mutex_admits_its_holder_and_nobody_else() {
    model::check(|| {
        let nested = Nested::default();
        let add = ("", || nested.add_reentrantly());
        let (first, second) = race(add, add);
        assert_eq!(first + second, 1);
    });
}
