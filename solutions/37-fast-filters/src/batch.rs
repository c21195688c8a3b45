//! Many keys at once, so that their waits for memory overlap.

use crate::{FastFilter, Width, prefetch};

/// How many keys are on their way from memory while one is dealt with. A miss takes as long as
/// fifty keys do, and longer when many are queued.
const LOOKAHEAD: usize = 128;

impl FastFilter {
    /// [`insert_hash`](Self::insert_hash) for each of `hashes`. Each is in by the time it returns.
    #[inline]
    pub fn insert_hashes(&self, hashes: impl Iterator<Item = u64>) {
        self.pipeline(hashes, |hash| self.insert_hash(hash), |_| ());
    }

    /// Hands `answers` the [`contains_hash`](Self::contains_hash) of each of `hashes`, in order, in
    /// runs of any length.
    #[inline]
    pub fn contains_hashes(&self, hashes: impl Iterator<Item = u64>, answers: impl FnMut(&[bool])) {
        if self.width == Width::One {
            // So short that testing the width for each key would show.
            self.pipeline(hashes, |hash| self.test(1, hash), answers);
        } else {
            self.pipeline(hashes, |hash| self.contains_hash(hash), answers);
        }
    }

    /// Prefetches each hash's line as it arrives, and calls `finish` on it one lap of the ring
    /// later. Results go out a lap at a time, which keeps the caller's work out of the loop.
    #[inline(always)]
    fn pipeline<R: Copy + Default>(
        &self,
        hashes: impl Iterator<Item = u64>,
        finish: impl Fn(u64) -> R,
        mut deliver: impl FnMut(&[R]),
    ) {
        let mut hashes = hashes.inspect(|&hash| prefetch(self.line(hash)));
        let (mut ring, mut results) = ([0; LOOKAHEAD], [R::default(); LOOKAHEAD]);
        let waiting = ring.iter_mut().zip(&mut hashes).map(|(slot, hash)| *slot = hash).count();

        // A short lap means that the input has ended.
        let mut done = waiting;
        while done == LOOKAHEAD {
            done = 0;
            for ((slot, result), hash) in ring.iter_mut().zip(&mut results).zip(&mut hashes) {
                *result = finish(std::mem::replace(slot, hash));
                done += 1;
            }
            deliver(&results[..done]);
        }

        // The oldest is where the last lap stopped.
        ring[..waiting].rotate_left(done);
        results.iter_mut().zip(&ring[..waiting]).for_each(|(result, &hash)| *result = finish(hash));
        deliver(&results[..waiting]);
    }
}
