//! Many keys at once, so that their waits for memory overlap.

use crate::{FastFilter, Width, prefetch};

/// How many keys are on their way from memory while one is dealt with. A miss takes as long as
/// fifty keys do, and longer when many are queued.
const LOOKAHEAD: usize = 128;

impl FastFilter {
    /// [`insert_hash`](Self::insert_hash) for each of `hashes`. Each is in by the time it returns.
    #[inline]
    pub fn insert_hashes(&self, hashes: impl Iterator<Item = u64>) {
        self.pipeline(hashes, |hash| self.insert_hash(hash));
    }

    /// Calls `answer` with [`contains_hash`](Self::contains_hash) of each of `hashes`, in order.
    #[inline]
    pub fn contains_hashes(&self, hashes: impl Iterator<Item = u64>, mut answer: impl FnMut(bool)) {
        if self.width == Width::One {
            // So short that testing the width for each key would show.
            self.pipeline(hashes, |hash| answer(self.test(1, hash)));
        } else {
            self.pipeline(hashes, |hash| answer(self.contains_hash(hash)));
        }
    }

    /// Prefetches each hash's line as it arrives, and calls `finish` on it [`LOOKAHEAD`] later.
    #[inline(always)]
    fn pipeline(&self, hashes: impl Iterator<Item = u64>, mut finish: impl FnMut(u64)) {
        let (mut ring, mut count) = ([0; LOOKAHEAD], 0);
        for hash in hashes {
            prefetch(self.line(hash));
            let oldest = std::mem::replace(&mut ring[count % LOOKAHEAD], hash);
            if count >= LOOKAHEAD {
                finish(oldest);
            }
            count += 1;
        }
        for waiting in count.saturating_sub(LOOKAHEAD)..count {
            finish(ring[waiting % LOOKAHEAD]);
        }
    }
}
