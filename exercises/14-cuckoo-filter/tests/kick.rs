//! Finds tables in which an insert kicks residents, however the code chooses its victims.

use modelled::CuckooFilter;
use subject::{CuckooError, Place};
use testkit::{keys, quoted};

use super::{holding, insert, real, remove};

/// How many of the sixteen slots are in use before the kick.
const RESIDENTS: usize = 11;

/// A table in which the next insert kicks `victim`, and nothing else. A longer chain would give a
/// right lookup that retries more schedules than can be tried.
pub struct Kick {
    seed: u64,
    /// The keys in the order of their inserts, the kicker last. The oldest leave as others come,
    /// which strands some keys in their second bucket while their first has room.
    history: Vec<Vec<u8>>,
    pub victim: Vec<u8>,
}

impl Kick {
    /// One whose victim leaves its first bucket, and one its second, if the code makes both kinds.
    pub fn from_each_side() -> Vec<Self> {
        let from_side = |side| (0..500).find_map(|seed| Self::search(seed, side));
        let kicks: Vec<_> = [0, 1].into_iter().filter_map(from_side).collect();
        assert!(!kicks.is_empty(), "`insert` should kick a resident when both buckets are full.");
        kicks
    }

    pub fn any() -> Self {
        Self::from_each_side().swap_remove(0)
    }

    fn search(seed: u64, side: usize) -> Option<Self> {
        let (filter, history) = (real(seed), keys("k", 2 * RESIDENTS));
        let side_of = |key: &Vec<u8>| side_in(&filter, key);
        history[..RESIDENTS].iter().try_for_each(|key| filter.insert(key)).ok()?;
        for newest in RESIDENTS..history.len() {
            let residents = &history[newest - RESIDENTS..newest];
            let before: Vec<_> = residents.iter().map(side_of).collect();
            filter.insert(&history[newest]).ok()?;
            let moved = residents.iter().zip(before).filter(|&(key, was)| side_of(key) != was);
            if let [(victim, was)] = moved.collect::<Vec<_>>()[..]
                && was == Some(side)
            {
                return Some(Self {
                    seed,
                    history: history[..=newest].to_vec(),
                    victim: victim.clone(),
                });
            }
            filter.remove(&residents[0]);
        }
        None
    }

    /// The table just before the kick.
    pub fn table(&self) -> CuckooFilter {
        let filter = holding(self.seed, &self.history[..RESIDENTS]);
        for (newcomer, oldest) in self.turnover() {
            insert(&filter, newcomer);
            remove(&filter, oldest);
        }
        filter
    }

    pub fn make(&self, filter: &CuckooFilter) {
        insert(filter, self.kicker());
    }

    pub fn label(&self) -> String {
        format!("an insert that kicks {}", quoted(&self.victim))
    }

    /// The keys that are in once the kick is made.
    pub fn members(&self) -> &[Vec<u8>] {
        &self.history[self.history.len() - 1 - RESIDENTS..]
    }

    /// A key that wants the kicker's buckets, and one that wants the victim's. There is room for
    /// either, before the kick or after it.
    pub fn rivals(&self) -> Vec<Vec<u8>> {
        let buckets_of = |key: &[u8]| {
            let [first, second] = real(self.seed).place_of(key).buckets;
            [first.min(second), first.max(second)]
        };
        let rival_of = |key: &[u8]| {
            keys("rival", 100).into_iter().find(|rival| {
                let orders = [[self.kicker(), rival], [rival, self.kicker()]];
                buckets_of(rival) == buckets_of(key) && orders.iter().all(|it| self.has_room(it))
            })
        };
        [self.kicker(), &self.victim].into_iter().filter_map(rival_of).collect()
    }

    fn has_room(&self, newcomers: &[&[u8]]) -> bool {
        let filter = real(self.seed);
        self.history[..RESIDENTS].iter().all(|key| filter.insert(key).is_ok())
            && self
                .turnover()
                .all(|(new, oldest)| filter.insert(new).is_ok() && filter.remove(oldest))
            && newcomers.iter().all(|key| filter.insert(key).is_ok())
    }

    /// Each key that came to a table of [`RESIDENTS`] before the kicker, and the one that then left.
    fn turnover(&self) -> impl Iterator<Item = (&Vec<u8>, &Vec<u8>)> {
        self.history[RESIDENTS..self.history.len() - 1].iter().zip(&self.history)
    }

    fn kicker(&self) -> &[u8] {
        &self.history[self.history.len() - 1]
    }
}

/// A seed, the keys that fill its table so far, and a newcomer whose insert `is_wanted`, given how
/// many of those keys it moves or why it is refused.
pub fn filling_until(
    is_wanted: fn(Result<usize, CuckooError>) -> bool,
) -> Option<(u64, Vec<Vec<u8>>, Vec<u8>)> {
    (0..500).find_map(|seed| {
        let (filter, mut residents) = (real(seed), Vec::<Vec<u8>>::new());
        for newcomer in keys("k", 17) {
            let before: Vec<_> = residents.iter().map(|key| side_in(&filter, key)).collect();
            let moved = filter.insert(&newcomer).map(|()| {
                residents
                    .iter()
                    .zip(before)
                    .filter(|&(key, was)| side_in(&filter, key) != was)
                    .count()
            });
            if is_wanted(moved) {
                return Some((seed, residents, newcomer));
            }
            moved.ok()?;
            residents.push(newcomer);
        }
        None
    })
}

/// Which of its two buckets `key` is in.
fn side_in(filter: &subject::CuckooFilter, key: &[u8]) -> Option<usize> {
    let Place { fingerprint, buckets } = filter.place_of(key);
    buckets.iter().position(|&it| filter.fingerprints_in(it).contains(&fingerprint))
}
