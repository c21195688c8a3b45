//! `bloom-toolkit` against the fastest crate of each kind. `docs/performance.md` has the method.

mod peers {
    pub mod contenders;
    pub mod keys;
    pub mod race;
    pub mod report;
    pub mod variants;
}

use std::hint::black_box;
use std::sync::Arc;

use peers::contenders::{self as filters, Contender, Shape};
use peers::keys::{BenchKey, Keys, Text};
use peers::race::{JOBS, Job, race, race_job};
use peers::report::Report;

const SMALL: Shape = Shape { name: "100,000 keys", capacity: 100_000, rate: 0.01 };
const LARGE: Shape = Shape { name: "100 MB", capacity: 67_000_000, rate: 0.01 };

/// The headline cells for one shape and kind of key, and those that share its filters.
fn compare<K: BenchKey>(report: &mut Report, shape: Shape, keys: &Keys<K>, is_headline: bool) {
    let setting = format!("{}, {}", shape.name, keys.name);
    let filter = Arc::new(shape.toolkit());
    let ours = [filters::one_by_one(&filter)];
    let fastbloom = filters::fastbloom(shape);
    let fill = |report: &mut Report, contenders: &[Contender<K>]| {
        for contender in contenders {
            keys.fill(contender, shape.capacity);
            report.describe(&setting, contender, keys, shape.capacity);
        }
    };
    fill(report, &ours);
    fill(report, &fastbloom);
    let cell = |report: &mut Report,
                table,
                work: &str,
                job,
                threads,
                sides: [&[Contender<K>]; 2]| {
        report.add(table, format!("{setting}, {work}{job}"), race_job(job, keys, threads, sides));
    };
    if !is_headline {
        return JOBS
            .into_iter()
            .for_each(|job| cell(report, UNTUNED, "", job, 1, [&ours, &fastbloom]));
    }
    for (threads, work) in [(1, ""), (2, "2 threads, ")] {
        JOBS.into_iter()
            .for_each(|job| cell(report, SINGLE, work, job, threads, [&ours, &fastbloom]));
    }
    cell(report, UNTUNED, "", Job::Branch, 1, [&ours, &fastbloom]);

    let (sbbf, prefetching): (Vec<_>, Vec<_>) = filters::sbbf(shape).into_iter().unzip();
    fill(report, &sbbf);
    let batched = [filters::batched(&filter, 10_000)];
    if shape.capacity == LARGE.capacity {
        cell(report, BATCH, "batch ", Job::Hit, 1, [&batched, &fastbloom]);
    }
    for job in [Job::Insert, Job::Miss] {
        cell(report, SBBF, "", job, 1, [&ours, &sbbf]);
        if shape.capacity == LARGE.capacity {
            cell(report, BATCH, "batch ", job, 1, [&batched, &fastbloom]);
            cell(report, BATCH, "batch ", job, 1, [&batched, &sbbf]);
            cell(report, SBBF, "batch ", job, 1, [&batched, &prefetching]);
        }
        for size in [8, 100].into_iter().filter(|_| K::IS_TEXT) {
            let batched = [filters::batched(&filter, size)];
            cell(report, UNTUNED, &format!("batches of {size}, "), job, 1, [&batched, &fastbloom]);
        }
    }
}

/// Whole filters, in nanoseconds for each key of capacity.
fn compare_bulk(report: &mut Report) {
    report.begin("whole filters");
    let (ours, theirs) = ([(); 2].map(|()| LARGE.toolkit()), [(); 2].map(|()| LARGE.fastbloom()));
    // So that every word of the merge has something new.
    ours[1].insert_batch(0..LARGE.capacity);
    let mut add = |work: &str, ours: &dyn Fn(), name: &str, theirs: &dyn Fn()| {
        let times = race(LARGE.capacity as usize, [vec![("toolkit", ours)], vec![(name, theirs)]]);
        report.add(UNTUNED, format!("100 MB, {work}, per key"), times);
    };
    add(
        "snapshot",
        &|| drop(black_box(ours[1].to_bytes())),
        "fastbloom, a copy of its words",
        &|| {
            drop(black_box(theirs[1].iter().collect::<Vec<_>>()));
        },
    );
    let (bytes, words) = (ours[1].to_bytes(), theirs[1].iter().collect::<Vec<_>>());
    let open = || drop(black_box(bloom_toolkit::Filter::from_bytes(&bytes)));
    add("restore", &open, "fastbloom, from its words", &|| {
        drop(black_box(fastbloom::AtomicBloomFilter::from_vec(words.clone()).hashes(7)));
    });
    add(
        "merge into a new filter",
        &|| LARGE.toolkit().merge(&ours[1]).unwrap(),
        "fastbloom",
        &|| {
            LARGE.fastbloom().union(&theirs[1]);
        },
    );
    add("merge with nothing new", &|| ours[0].merge(&ours[1]).unwrap(), "fastbloom", &|| {
        theirs[0].union(&theirs[1]);
    });
}

const SINGLE: &str = "One key at a time";
const BATCH: &str = "Batches";
const SBBF: &str = "Against a filter for one writer";
const VARIANTS: &str = "Counting, scalable and cuckoo filters";
const UNTUNED: &str = "Other work";

fn main() {
    let report = &mut Report::default();
    for shape in [SMALL, LARGE] {
        compare(report, shape, &Keys::integers(shape.capacity), true);
        compare(report, shape, &Text::new(shape.capacity, 16).keys(), true);
    }
    compare(report, SMALL, &Text::new(SMALL.capacity, 200).keys(), false);
    let text = Text::new(SMALL.capacity, 16);
    for (name, rate) in [("100,000 keys at 0.1%", 1e-3), ("100,000 keys at 0.001%", 1e-5)] {
        compare(report, Shape { name, rate, ..SMALL }, &text.keys(), false);
    }
    compare_bulk(report);
    peers::variants::compare(report, VARIANTS, &text.keys());
    report.print([SINGLE, BATCH, SBBF, VARIANTS, UNTUNED]);

    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/peers.svg");
    report.plot(path, [SINGLE, BATCH, SBBF, VARIANTS]).expect("the plot can be written");
    println!("\nThe plot is in {path}");
}
