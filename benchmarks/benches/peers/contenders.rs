//! Each filter behind one interface. It is called once for many keys, so the loops are inlined.

use std::hint::black_box;
use std::sync::{Arc, Mutex};

use bloom_filter::mix;
use bloom_toolkit::Filter;
use fastbloom::AtomicBloomFilter;

use super::keys::BenchKey;

type Pass<'a, K, R> = Box<dyn Fn(&[K]) -> R + Sync + 'a>;

pub struct Contender<'a, K> {
    pub name: String,
    /// Its memory, if it tells.
    pub bytes: Box<dyn Fn() -> Option<usize> + Sync + 'a>,
    pub insert: Pass<'a, K, ()>,
    /// Counts the keys that get a yes, with no branch on the answers.
    pub count: Pass<'a, K, usize>,
    /// Does something for each key that gets a yes.
    pub branch: Pass<'a, K, ()>,
    /// Adds this many keys that are neither members nor strangers.
    pub pad: Box<dyn Fn(u64) + Sync + 'a>,
}

impl<'a, K: Copy> Contender<'a, K> {
    /// A filter that threads can share.
    pub fn shared<F: Send + Sync + 'a>(
        name: &str,
        filter: &Arc<F>,
        insert: impl Fn(&F, K) + Sync + 'a,
        contains: impl Fn(&F, K) -> bool + Copy + Sync + 'a,
    ) -> Self {
        let [a, b, c] = [(); 3].map(|()| Arc::clone(filter));
        Self {
            name: name.into(),
            bytes: Box::new(|| None),
            insert: Box::new(move |keys| insert_all(&*a, keys, &insert)),
            count: Box::new(move |keys| count(&*b, keys, contains)),
            branch: Box::new(move |keys| branch(&*c, keys, contains)),
            pad: Box::new(|count| assert_eq!(count, 0)),
        }
    }

    /// A filter for one writer. The lock is taken once for all the keys.
    pub fn exclusive<F: Send + 'a>(
        name: &str,
        filter: &Arc<Mutex<F>>,
        insert: impl Fn(&mut F, K) + Sync + 'a,
        contains: impl Fn(&F, K) -> bool + Copy + Sync + 'a,
    ) -> Self {
        let [a, b, c] = [(); 3].map(|()| Arc::clone(filter));
        Self {
            name: name.into(),
            bytes: Box::new(|| None),
            insert: Box::new(move |keys| insert_all_mut(&mut *a.lock().unwrap(), keys, &insert)),
            count: Box::new(move |keys| count(&*b.lock().unwrap(), keys, contains)),
            branch: Box::new(move |keys| branch(&*c.lock().unwrap(), keys, contains)),
            pad: Box::new(|count| assert_eq!(count, 0)),
        }
    }

    pub fn sized(self, bytes: impl Fn() -> usize + Sync + 'a) -> Self {
        Self { bytes: Box::new(move || Some(bytes())), ..self }
    }

    fn padded(self, pad: impl Fn(u64) + Sync + 'a) -> Self {
        Self { pad: Box::new(pad), ..self }
    }
}

// The timed loops, as a caller who was handed a filter and a slice would write them.

#[inline(never)]
fn insert_all<F, K: Copy>(filter: &F, keys: &[K], insert: &impl Fn(&F, K)) {
    keys.iter().for_each(|&key| insert(filter, key));
}

#[inline(never)]
fn insert_all_mut<F, K: Copy>(filter: &mut F, keys: &[K], insert: &impl Fn(&mut F, K)) {
    keys.iter().for_each(|&key| insert(filter, key));
}

#[inline(never)]
fn count<F, K: Copy>(filter: &F, keys: &[K], contains: impl Fn(&F, K) -> bool) -> usize {
    keys.iter().map(|&key| usize::from(contains(filter, key))).sum()
}

#[inline(never)]
fn branch<F, K: Copy>(filter: &F, keys: &[K], contains: impl Fn(&F, K) -> bool) {
    for &key in keys {
        if contains(filter, key) {
            black_box(key);
        }
    }
}

/// What every filter of a comparison is sized for.
#[derive(Clone, Copy)]
pub struct Shape {
    pub name: &'static str,
    pub capacity: u64,
    pub rate: f64,
}

impl Shape {
    pub fn toolkit(self) -> Filter {
        Filter::builder(self.capacity, self.rate).seed(36).build().unwrap()
    }

    pub fn fastbloom(self) -> AtomicBloomFilter {
        AtomicBloomFilter::with_false_pos(self.rate)
            .seed(&36)
            .expected_items(self.capacity as usize)
    }
}

fn padding(count: u64) -> impl Iterator<Item = u64> {
    (0..count).map(|index| mix(!index))
}

pub fn one_by_one<'a, K: BenchKey>(filter: &Arc<Filter>) -> Contender<'a, K> {
    let (bytes, padded) = (filter.size_in_bytes(), Arc::clone(filter));
    Contender::shared(
        "toolkit",
        filter,
        #[inline(always)]
        |it, key| it.insert(key),
        #[inline(always)]
        |it, key| it.contains(key),
    )
    .sized(move || bytes)
    .padded(move |count| padded.insert_batch(padding(count)))
}

pub fn batched<'a, K: BenchKey>(filter: &Arc<Filter>, size: usize) -> Contender<'a, K> {
    let [a, b] = [(); 2].map(|()| Arc::clone(filter));
    let yeses =
        move |batch: &[K]| b.contains_batch(batch).into_iter().map(usize::from).sum::<usize>();
    Contender {
        insert: Box::new(move |keys| keys.chunks(size).for_each(|batch| a.insert_batch(batch))),
        count: Box::new(move |keys| keys.chunks(size).map(&yeses).sum()),
        ..one_by_one(filter)
    }
}

/// fastbloom with each hasher.
pub fn fastbloom<'a, K: BenchKey + 'a>(shape: Shape) -> [Contender<'a, K>; 2] {
    fn with<'a, K: Copy>(
        shape: Shape,
        name: &str,
        hash: impl Fn(K) -> u64 + Copy + Sync + 'a,
    ) -> Contender<'a, K> {
        let filter = Arc::new(shape.fastbloom());
        let bytes = filter.num_bits() / 8;
        Contender::shared(
            name,
            &filter,
            #[inline(always)]
            move |it, key| _ = it.insert_hash(hash(key)),
            #[inline(always)]
            move |it, key| it.contains_hash(hash(key)),
        )
        .sized(move || bytes)
        .padded(move |count| padding(count).for_each(|hash| _ = filter.insert_hash(hash)))
    }
    [with(shape, "fastbloom (foldhash)", K::foldhash), with(shape, "fastbloom (xxh3)", K::xxh3)]
}

/// sbbf at 1% with each hasher: as it comes, and inside a prefetch loop written for it.
pub fn sbbf<'a, K: BenchKey + 'a>(shape: Shape) -> [(Contender<'a, K>, Contender<'a, K>); 2] {
    [sbbf_with(shape, "foldhash", K::foldhash), sbbf_with(shape, "xxh3", K::xxh3)]
}

fn sbbf_with<'a, K: Copy>(
    shape: Shape,
    hasher: &str,
    hash: impl Fn(K) -> u64 + Copy + Sync + 'a,
) -> (Contender<'a, K>, Contender<'a, K>) {
    // The Parquet specification gives 10.5 bits a key for 1%.
    let filter = sbbf_rs_safe::Filter::new(21, shape.capacity as usize / 2);
    let (bytes, filter) = (filter.as_bytes().len(), Arc::new(Mutex::new(filter)));
    let plain = |name: String| {
        Contender::exclusive(
            &name,
            &filter,
            #[inline(always)]
            move |it, key| _ = it.insert_hash(hash(key)),
            #[inline(always)]
            move |it, key| it.contains_hash(hash(key)),
        )
    };
    let [a, b, c] = [(); 3].map(|()| Arc::clone(&filter));
    let prefetching = Contender {
        insert: Box::new(move |keys| {
            _ = prefetch_loop(&mut a.lock().unwrap(), keys, hash, |it, hash| it.insert_hash(hash))
        }),
        count: Box::new(move |keys| {
            prefetch_loop(&mut b.lock().unwrap(), keys, hash, |it, hash| it.contains_hash(hash))
        }),
        ..plain(format!("sbbf, prefetched ({hasher})"))
    };
    let pad = move |count| {
        let filter = &mut c.lock().unwrap();
        padding(count).for_each(|hash| _ = filter.insert_hash(hash));
    };
    (plain(format!("sbbf ({hasher})")).sized(move || bytes).padded(pad), prefetching)
}

fn prefetch_loop<K: Copy>(
    filter: &mut sbbf_rs_safe::Filter,
    keys: &[K],
    hash: impl Fn(K) -> u64,
    finish: impl Fn(&mut sbbf_rs_safe::Filter, u64) -> bool,
) -> usize {
    const AHEAD: usize = 64;
    let (mut ring, mut yeses, buckets) = ([0; AHEAD], 0, filter.as_bytes().len() as u64 / 32);
    for index in 0..keys.len() + AHEAD {
        if index >= AHEAD {
            yeses += usize::from(finish(filter, ring[index % AHEAD]));
        }
        if let Some(&key) = keys.get(index) {
            let hash = hash(key);
            ring[index % AHEAD] = hash;
            bloom_fast::prefetch(
                &filter.as_bytes()[32 * (((hash >> 32) * buckets) >> 32) as usize],
            );
        }
    }
    yeses
}
