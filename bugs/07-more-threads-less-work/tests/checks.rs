use std::{array, ptr};

use bloom_filter::Params;
use subject::{Ingester, PARTITIONS};
use testkit::{Rate, assert_all_present, check, keys};

const LINE: usize = 64;

fn ingester() -> Ingester {
    Ingester::new(Params::new(9_586, 7, 7).unwrap())
}

#[check]
fn repeats_are_dropped_and_few_others() {
    let (ingester, events) = (ingester(), keys("event-", 1_000));
    for event in &events {
        ingester.admit(3, event);
    }
    assert_all_present(&events, |event| !ingester.admit(3, event));
    Rate::at_capacity(1_000, 0.01)
        .assert_not_exceeded(10_000, |event| ingester.partition(3).lock().contains(event));
    assert!(ingester.admit(4, &events[0]), "One partition dropped an event that another saw.");
}

/// An ingester that lies as soon after `OFFSET` as its alignment allows.
#[repr(C, align(64))]
struct Placed<const OFFSET: usize>([u8; OFFSET], Ingester);

fn assert_apart<const OFFSET: usize>() {
    // Many at once, with gaps, so that whatever they keep on the heap lies at many offsets too.
    let tiny = || Ingester::new(Params::new(64, 1, 7).unwrap());
    let all: [_; 32] = array::from_fn(|index| (vec![1u8; 16 * index], Placed([0; OFFSET], tiny())));
    for (_gap, placed) in &all {
        assert_no_line_is_shared(&placed.1);
    }
}

fn assert_no_line_is_shared(ingester: &Ingester) {
    let mut spans: Vec<_> = (0..PARTITIONS)
        .map(|index| {
            let partition = ingester.partition(index);
            let start = ptr::from_ref(partition).addr();
            (start, start + size_of_val(partition) - 1, index)
        })
        .collect();
    spans.sort();
    for &[(_, end, one), (start, _, other)] in spans.array_windows() {
        assert!(
            end / LINE != start / LINE,
            "The consumers of partitions {one} and {other} slow each other down.\n\
             One's partition ends at {end:#x}, and the other's starts at {start:#x}."
        );
    }
}

#[check]
fn consumers_do_not_slow_each_other_down() {
    assert_apart::<0>();
    assert_apart::<8>();
    assert_apart::<32>();
    assert_apart::<56>();
}
