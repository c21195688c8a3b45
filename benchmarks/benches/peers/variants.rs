//! The counting, scalable and cuckoo filters. Their inserts depend on what is in, so each round
//! starts from an empty filter.

use std::hash::{BuildHasher, Hasher};
use std::sync::{Arc, Mutex};

use bloom_toolkit::counting::CountingFilter;
use bloom_toolkit::cuckoo::CuckooFilter;
use bloom_toolkit::scalable::Plan;
use bloom_toolkit::{GrowingFilter, Params, quick_params_for};
use fastbloom_rs::{FilterBuilder, Membership};
use foldhash::fast::{FixedState, FoldHasher};

use super::contenders::Contender;
use super::keys::Keys;
use super::race::{JOBS, ROUNDS, Time, perform, timed};
use super::report::Report;

type Entry<'a> = Contender<'a, &'a [u8]>;

/// foldhash, for the crates that make their hasher with `Default`.
struct Fold(FoldHasher<'static>);

impl Default for Fold {
    #[inline]
    fn default() -> Self {
        static STATE: FixedState = FixedState::with_seed(0);
        Self(STATE.build_hasher())
    }
}

impl Hasher for Fold {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.0.write_usize(value);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.finish()
    }
}

/// Each side is sized by its own rule for 1%.
fn counting<'a>(capacity: u64) -> [Entry<'a>; 2] {
    counting_pair(quick_params_for(capacity, 0.01, 11).unwrap(), FilterBuilder::new(capacity, 0.01))
}

/// Both have the counters and hashes that the toolkit chose.
fn counting_alike<'a>(capacity: u64) -> [Entry<'a>; 2] {
    let params = quick_params_for(capacity, 0.01, 11).unwrap();
    let counters = params.bits().next_multiple_of(64);
    counting_pair(params, FilterBuilder::from_size_and_hashes(counters, params.hashes()))
}

fn counting_pair<'a>(params: Params, mut theirs: FilterBuilder) -> [Entry<'a>; 2] {
    let theirs = theirs.build_counting_bloom_filter();
    let their_bytes = theirs.get_u8_array().len();
    [
        Entry::shared(
            "toolkit",
            &Arc::new(CountingFilter::new(params)),
            CountingFilter::insert,
            CountingFilter::contains,
        )
        .sized(move || params.bits() as usize / 2),
        Entry::exclusive(
            "fastbloom-rs, one writer",
            &Arc::new(Mutex::new(theirs)),
            |it, key| it.add(key),
            |it, key| it.contains(key),
        )
        .sized(move || their_bytes),
    ]
}

/// Both start at a hundredth of the capacity, double, and stay within 1%.
fn scalable<'a>(capacity: u64) -> [Entry<'a>; 2] {
    let plan = Plan::new(capacity / 100, 0.01, 13);
    let ours = Arc::new(GrowingFilter::with_plan(plan).unwrap());
    // Its argument is the first layer's rate, not the total.
    let theirs =
        growable_bloom_filter::GrowableBloom::new(plan.rate_of(0), capacity as usize / 100);
    [
        Entry::shared(
            "toolkit",
            &ours,
            |it, key| _ = it.insert(key).unwrap(),
            |it, key| it.contains(key),
        )
        .sized(move || ours.size_in_bytes()),
        Entry::exclusive(
            "growable-bloom-filter, one writer",
            &Arc::new(Mutex::new(theirs)),
            |it, key| _ = it.insert(key),
            |it, key| it.contains(key),
        ),
    ]
}

/// Both have 16-bit fingerprints in 32,768 buckets of four.
fn cuckoo<'a>(capacity: u64) -> [Entry<'a>; 2] {
    let ours = Arc::new(CuckooFilter::with_capacity(capacity, 14).unwrap());
    let builder = atomic_cuckoo_filter::CuckooFilterBuilder::<Fold>::default();
    let theirs = Arc::new(builder.capacity(capacity as usize).build().unwrap());
    let (our_bytes, their_bytes) = (8 * ours.bucket_count(), 2 * theirs.capacity());
    [
        Entry::shared("toolkit", &ours, |it, key| it.insert(key).unwrap(), CuckooFilter::contains)
            .sized(move || our_bytes),
        Entry::shared(
            "atomic-cuckoo-filter (foldhash)",
            &theirs,
            |it, key| it.insert(key).unwrap(),
            |it, key| it.contains(key),
        )
        .sized(move || their_bytes),
    ]
}

pub fn compare<'a>(report: &mut Report, table: &'static str, keys: &Keys<&'a [u8]>) {
    let count = keys.members.len();
    let kinds = [
        ("counting", counting as fn(u64) -> [Entry<'a>; 2]),
        ("counting with equal shapes", counting_alike),
        ("scalable", scalable),
        ("cuckoo", cuckoo),
    ];
    for (kind, new) in kinds {
        let mut rounds = Vec::new();
        let mut pair = new(count as u64);
        for _ in 0..3 * ROUNDS {
            pair = new(count as u64);
            rounds.push(
                pair.each_ref()
                    .map(|it| JOBS.map(|job| timed(|| perform(job, it, keys, 0..count)))),
            );
        }
        pair.iter().for_each(|it| report.describe(kind, it, keys, count as u64));
        for job in JOBS {
            let time = |side: usize| {
                let times = rounds.iter().map(|round| round[side][job as usize]).collect();
                Time::median(&pair[side].name, times, count)
            };
            report.add(table, format!("{kind}, {job}"), [0, 1].map(time));
        }
    }
}
