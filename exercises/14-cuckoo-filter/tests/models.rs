use std::ops::Range;
use std::slice;

use model::{Model, NextStep};
use modelled::CuckooFilter;
use subject::{EMPTY, Place};
use testkit::{assert_all_present, check, keys, quoted};

use self::kick::{Kick, filling_until};
use self::wanderer::{Wanderer, come_and_go};

#[path = "kick.rs"]
mod kick;
#[path = "wanderer.rs"]
mod wanderer;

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

/// Requires the table to hold each of `members`, and nothing else.
#[track_caller]
fn assert_holds(filter: &CuckooFilter, members: &[Vec<u8>]) {
    assert_all_present(members, |key| filter.contains(key));
    let slots = (0..4).flat_map(|bucket| filter.fingerprints_in(bucket));
    let copies = slots.filter(|&slot| slot != EMPTY).count();
    assert!(copies == members.len(), "{} keys are in, but {copies} fingerprints.", members.len());
}

#[track_caller]
fn insert(filter: &CuckooFilter, key: &[u8]) {
    assert!(filter.insert(key).is_ok(), "There is room for {}, but it was refused.", quoted(key));
}

#[track_caller]
fn remove(filter: &CuckooFilter, key: &[u8]) {
    assert!(filter.remove(key), "{} was in the filter, but `remove` did not find it.", quoted(key));
}

#[check]
fn racing_writers_keep_each_others_changes() {
    let [a, b, c, d] = &keys_for(0, 4)[..] else { panic!("Hardly any key has bucket 0 first.") };
    type Change = (&'static str, fn(&CuckooFilter, &[u8]));
    let [insertion, removal]: [Change; 2] = [("insert", insert), ("remove", remove)];
    for (changes, left) in [
        ([(insertion, c), (insertion, d)], vec![a, b, c, d]),
        ([(insertion, c), (removal, b)], vec![a, c]),
        ([(removal, a), (removal, b)], vec![]),
    ] {
        let labels = changes.map(|((name, _), key)| format!("{name}({})", quoted(key)));
        let left: Vec<_> = left.into_iter().cloned().collect();
        model::check(|| {
            let filter = &holding(0, &[a.clone(), b.clone()]);
            let [first, second] = changes.map(|((_, change), key)| move || change(filter, key));
            model::race((&labels[0], first), (&labels[1], second));
            assert_holds(filter, &left);
        });
    }

    let kick = Kick::any();
    for rival in kick.rivals() {
        model::check(|| {
            let filter = kick.table();
            model::race(
                (&kick.label(), || kick.make(&filter)),
                ("an insert that needs the same room", || insert(&filter, &rival)),
            );
            assert_holds(&filter, &[kick.members(), slice::from_ref(&rival)].concat());
        });
    }
}

#[check]
fn a_key_in_mid_move_is_found() {
    for kick in Kick::from_each_side() {
        let name = quoted(&kick.victim);
        model::check(|| {
            let filter = kick.table();
            let ((), found) = model::race(
                (&kick.label(), || kick.make(&filter)),
                (&format!("contains({name})"), || filter.contains(&kick.victim)),
            );
            assert!(found, "{name} was in the filter throughout, but is reported absent.");
        });
    }
    // A yes for everybody would find it too.
    let kick = Kick::any();
    model::check(|| {
        let filter = kick.table();
        let ((), found) = model::race(
            (&kick.label(), || kick.make(&filter)),
            (r#"contains("fig")"#, || filter.contains(b"fig")),
        );
        assert!(
            !found || filter.contains(b"fig"),
            "\"fig\" was reported present, but its fingerprint is in neither of its buckets."
        );
    });

    // These inserts take too many steps for a search.
    for (label, scene) in [
        ("an insert that kicks several keys", filling_until(|moved| moved.is_ok_and(|it| it > 1))),
        ("an insert that finds no room", filling_until(|moved| moved.is_err())),
    ] {
        let Some((seed, residents, newcomer)) = scene else { continue };
        model::check(|| {
            let (filter, mut turns, mut missed) = (holding(seed, &residents), 0..60, None);
            let look = |_| {
                if missed.is_none() && turns.next().is_some() {
                    missed = residents.iter().find(|key| !filter.contains(key));
                    missed.inspect(|key| model::note(format!("contains({}) says no", quoted(key))));
                }
            };
            let rival = ("looks up every key before A's steps", look);
            _ = model::chase((label, || filter.insert(&newcomer)), rival);
            if let Some(key) = missed {
                panic!(
                    "{} was in the filter throughout, but was reported absent during {label}.\n\
                     While the insert holds a fingerprint that is in no bucket, a lookup must not say no.",
                    quoted(key)
                );
            }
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
    let kick = Kick::any();
    let mut left = kick.members().to_vec();
    left.retain(|key| *key != kick.victim);
    model::check(|| {
        let filter = kick.table();
        model::race(
            (&kick.label(), || kick.make(&filter)),
            (&format!("remove({})", quoted(&kick.victim)), || remove(&filter, &kick.victim)),
        );
        assert_holds(&filter, &left);
    });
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
