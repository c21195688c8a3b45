use std::collections::HashMap;
use std::ops::Range;

use model::{Model, NextStep};
use modelled::CuckooFilter;
use subject::{EMPTY, Place, SLOTS};
use testkit::{assert_all_present, check, keys, quoted};

/// The tables have four buckets. Each scene is found with the real build, then played in the model.
fn real(seed: u64) -> subject::CuckooFilter {
    subject::CuckooFilter::with_buckets(4, seed).unwrap()
}

fn holding(seed: u64, members: &[Vec<u8>]) -> CuckooFilter {
    let filter = CuckooFilter::with_buckets(4, seed).unwrap();
    members.iter().for_each(|key| filter.insert(key).expect("there is room"));
    filter
}

/// `count` keys whose first bucket is `bucket`.
fn keys_for(bucket: usize, count: usize) -> Vec<Vec<u8>> {
    let filter = real(0);
    let is_for_it = |key: &Vec<u8>| filter.place_of(key).buckets[0] == bucket;
    keys("filler", 200).into_iter().filter(is_for_it).take(count).collect()
}

#[check]
fn racing_writers_keep_each_others_changes() {
    let neighbours = keys_for(real(0).place_of(b"apple").buckets[0], 3);
    for rival_removes in [false, true] {
        model::check(|| {
            let filter = holding(0, &neighbours[..2]);
            let rival = || match rival_removes {
                true => filter.remove(&neighbours[1]),
                false => filter.insert(&neighbours[2]).is_ok(),
            };
            model::race(
                (r#"insert("apple")"#, || filter.insert(b"apple").is_ok()),
                (if rival_removes { "remove a neighbour" } else { "insert a neighbour" }, rival),
            );
            assert!(filter.contains(b"apple"), "\"apple\" was inserted but is reported absent.");
            let kept = if rival_removes { 1 } else { 3 };
            assert_all_present(&neighbours[..kept], |key| filter.contains(key));
        });
    }
}

/// A table in which inserting `newcomer` kicks `victim`, and nothing else. A longer chain would
/// give a right lookup that retries more schedules than can be tried.
struct Kick {
    seed: u64,
    inserted: Vec<Vec<u8>>,
    /// The index of a key that has left again, which may have freed a slot for the victim.
    removed: usize,
    newcomer: Vec<u8>,
    victim: Vec<u8>,
}

impl Kick {
    /// One in which the victim leaves its bucket number `side`.
    fn from_side(side: usize) -> Self {
        let mut cases = (0..500).flat_map(|seed| (0..12).map(move |removed| (seed, removed)));
        let found = cases.find_map(|(seed, removed)| Self::try_out(side, seed, removed));
        found.expect("`insert` should kick a resident when both buckets are full")
    }

    fn try_out(side: usize, seed: u64, removed: usize) -> Option<Self> {
        let (filter, mut inserted) = (real(seed), keys("k", 13));
        let newcomer = inserted.pop()?;
        inserted.iter().try_for_each(|key| filter.insert(key)).ok()?;
        filter.remove(&inserted[removed]);
        let is_home = |key: &[u8]| {
            let Place { fingerprint, buckets } = filter.place_of(key);
            filter.fingerprints_in(buckets[side]).contains(&fingerprint)
        };
        let slots = || (0..4).flat_map(|bucket| filter.fingerprints_in(bucket));
        let before: Vec<_> = slots().collect();
        let residents: Vec<_> = inserted.iter().filter(|key| is_home(key)).collect();
        filter.insert(&newcomer).ok()?;
        let victim = residents.into_iter().find(|key| !is_home(key))?.clone();
        let moved = before.iter().enumerate().filter(|&(slot, &old)| {
            old != EMPTY && !filter.fingerprints_in(slot / SLOTS).contains(&old)
        });
        (moved.count() == 1).then_some(Self { seed, inserted, removed, newcomer, victim })
    }

    fn table(&self) -> CuckooFilter {
        let filter = holding(self.seed, &self.inserted);
        filter.remove(&self.inserted[self.removed]);
        filter
    }
}

#[check]
fn a_key_in_mid_move_is_found() {
    for kick in [0, 1].map(Kick::from_side) {
        let name = quoted(&kick.victim);
        model::check(|| {
            let filter = kick.table();
            let (_, found) = model::race(
                (&format!("an insert that kicks {name}"), || filter.insert(&kick.newcomer)),
                (&format!("contains({name})"), || filter.contains(&kick.victim)),
            );
            assert!(found, "{name} was in the filter throughout, but is reported absent.");
        });
    }
}

#[check]
fn a_remove_takes_one_copy_whatever_races_it() {
    model::check(|| {
        let filter = holding(0, &[b"apple".to_vec()]);
        let remove = (r#"remove("apple")"#, || filter.remove(b"apple"));
        let (first, second) = model::race(remove, remove);
        assert!(first != second, "\"apple\" was inserted once, but both removes returned {first}.");
    });
    let kick = Kick::from_side(0);
    let (newcomer, victim) = (kick.newcomer.clone(), kick.victim.clone());
    let mut members = kick.inserted.clone();
    members.remove(kick.removed);
    let name = quoted(&victim);
    model::check(|| {
        let filter = kick.table();
        let (inserted, is_removed) = model::race(
            (&format!("an insert that kicks {name}"), || filter.insert(&newcomer)),
            (&format!("remove({name})"), || filter.remove(&victim)),
        );
        assert!(is_removed, "{name} was in the filter, but the remove did not find it.");
        let others = members.iter().filter(|key| **key != victim);
        let kept: Vec<_> = others.chain(inserted.is_ok().then_some(&newcomer)).cloned().collect();
        assert_all_present(&kept, |key| filter.contains(key));
        let slots = (0..4).flat_map(|bucket| filter.fingerprints_in(bucket));
        let copies = slots.filter(|&slot| slot != EMPTY).count();
        assert!(copies == kept.len(), "{} keys are left, but {copies} fingerprints.", kept.len());
    });
}

/// Two keys with one fingerprint and the same two buckets, in opposite orders if there are such.
fn twins() -> (Vec<u8>, Vec<u8>) {
    let (filter, mut earlier) = (real(0), HashMap::new());
    let twins = keys("k", 4_000).into_iter().find_map(|key| {
        let Place { fingerprint, buckets: [first, second] } = filter.place_of(&key);
        let twin = earlier.get(&(fingerprint, second, first)).filter(|_| first != second).cloned();
        earlier.insert((fingerprint, first, second), key.clone());
        Some((key, twin?))
    });
    twins.unwrap_or((b"apple".to_vec(), b"apple".to_vec()))
}

/// A key that changes buckets with no kick. It is crowded into its second bucket, and then its twin
/// into its first. Removing the twin takes the key's copy and leaves the twin's, which is a move by
/// another name.
struct Wanderer {
    key: Vec<u8>,
    twin: Vec<u8>,
    crowd: Vec<Vec<u8>>,
}

impl Wanderer {
    fn new() -> Self {
        let (key, twin) = twins();
        let [first, second] = real(0).place_of(&key).buckets;
        let crowd = [keys_for(first, 4), vec![key.clone()], keys_for(second, 3)].concat();
        Self { key, twin, crowd }
    }

    fn table(&self) -> CuckooFilter {
        let filter = holding(0, &self.crowd);
        filter.remove(&self.crowd[0]);
        filter
    }

    #[track_caller]
    fn assert_found(&self, found: bool) {
        assert!(
            found,
            "{} was in the filter throughout, but is reported absent.\n\
             {} has the same fingerprint and buckets, so a remove may take either copy.\n\
             The key can thus change buckets behind a lookup's back, each time that it looks.",
            quoted(&self.key),
            quoted(&self.twin)
        );
    }
}

fn come_and_go(filter: &CuckooFilter, visitor: &[u8]) {
    filter.insert(visitor).expect("there is room");
    filter.remove(visitor);
}

#[check]
fn a_key_is_found_while_its_twin_comes_and_goes() {
    let wanderer = Wanderer::new();
    let Wanderer { key, twin, .. } = &wanderer;
    let lookup = &format!("contains({})", quoted(key));
    // The twin comes and goes in the even visits, and a second copy of the key in the odd. Visits
    // before `visits` are over before the race.
    let lookup_during = |visits: Range<usize>| {
        let filter = wanderer.table();
        let visit = |number: usize| come_and_go(&filter, [twin, key][number % 2]);
        (0..visits.start).for_each(visit);
        let label = match visits.len() {
            1 => format!("insert({0}), remove({0})", quoted(twin)),
            count => format!("insert and remove a copy, {count} times"),
        };
        let ((), found) =
            model::race((&label, || visits.for_each(visit)), (lookup, || filter.contains(key)));
        wanderer.assert_found(found);
    };
    model::check(|| lookup_during(0..1));

    // Then back and forth, from either bucket. A right lookup may retry at every move, and have
    // more schedules than any search could try, so here only a failing one counts against it.
    for visits in [1..6, 2..7] {
        Model { max_schedules: 200, ..Model::default() }.sample(|| lookup_during(visits.clone()));
    }

    // No number of looks is enough if the key leaves whichever bucket is about to be read.
    let Place { fingerprint, buckets } = real(0).place_of(key);
    model::check(|| {
        let filter = wanderer.table();
        let is_in = |bucket| filter.fingerprints_in(bucket).contains(&fingerprint);
        let dodge = |next: NextStep| {
            for visitor in [twin, key] {
                let home = buckets[usize::from(!is_in(buckets[0]))];
                if !next.meets(|| _ = filter.fingerprints_in(home)) {
                    break;
                }
                come_and_go(&filter, visitor);
            }
        };
        let rival = ("inserts and removes a copy, again and again", dodge);
        wanderer.assert_found(model::chase((lookup, || filter.contains(key)), rival));
    });
}
