//! False-positive rates, asserted within a band that any good hash stays inside.

use crate::strangers;

/// The band's half-width in standard deviations. Right code leaves it about once in a million seeds.
const SIGMAS: f64 = 5.0;

/// The rate that a filter should have.
#[derive(Debug, Clone, Copy)]
pub struct Rate {
    mean: f64,
    /// How much filters differ by the luck of their hash, as a share of the mean.
    spread: f64,
}

impl Rate {
    /// The rate of a classic filter of `bits` bits and `hashes` probes that holds `keys` keys.
    pub fn of_filter(bits: u64, hashes: u32, keys: usize) -> Self {
        let (bits, hashes) = (bits as f64, f64::from(hashes));
        let load = hashes * keys as f64 / bits;
        let clear = (-load).exp();
        let set_bits_deviation = (bits * clear * (1.0 - (1.0 + load) * clear)).sqrt();
        let spread = hashes * set_bits_deviation / (bits * (1.0 - clear)).max(1.0);
        Self { mean: (1.0 - clear).powf(hashes), spread }
    }

    /// The rate of a filter that was sized for `keys` keys at the rate `target`, and holds them.
    pub fn at_capacity(keys: usize, target: f64) -> Self {
        let hashes = -target.log2();
        let bits = keys as f64 * hashes / std::f64::consts::LN_2;
        Self { mean: target, ..Self::of_filter(bits as u64, hashes.ceil() as u32, keys) }
    }

    /// The expected share of strangers that get a yes.
    pub fn mean(self) -> f64 {
        self.mean
    }

    /// Asserts that of `trials` strangers, no more get a yes than this rate explains.
    #[track_caller]
    pub fn assert_not_exceeded(self, trials: usize, mut contains: impl FnMut(&[u8]) -> bool) {
        self.assert_hits_at_most(count_hits(trials, &mut contains), trials);
    }

    /// Asserts that of `trials` strangers, neither more nor fewer get a yes than this rate explains.
    #[track_caller]
    pub fn assert_matched(self, trials: usize, mut contains: impl FnMut(&[u8]) -> bool) {
        self.assert_hits_near(count_hits(trials, &mut contains), trials);
    }

    /// [`assert_not_exceeded`](Self::assert_not_exceeded), for hits that are already counted.
    #[track_caller]
    pub fn assert_hits_at_most(self, hits: usize, trials: usize) {
        let most = self.band(trials).1;
        assert!(hits <= most, "{}, so at most {most}.", self.describe(hits, trials));
    }

    /// [`assert_matched`](Self::assert_matched), for hits that are already counted.
    #[track_caller]
    pub fn assert_hits_near(self, hits: usize, trials: usize) {
        let (least, most) = self.band(trials);
        assert!(
            (least..=most).contains(&hits),
            "{}, so {least} to {most}.",
            self.describe(hits, trials)
        );
    }

    fn band(self, trials: usize) -> (usize, usize) {
        let expected = self.mean * trials as f64;
        let variance = expected * (1.0 - self.mean) + (expected * self.spread).powi(2);
        // Rare events have a longer tail than the normal curve allows for, hence the 4.
        let margin = SIGMAS * variance.sqrt() + 4.0;
        ((expected - margin) as usize, (expected + margin) as usize)
    }

    fn describe(self, hits: usize, trials: usize) -> String {
        format!(
            "{hits} of {trials} keys that were never inserted got a yes ({}).\nThe rate should be about {}",
            percent(hits as f64 / trials as f64),
            percent(self.mean)
        )
    }
}

fn count_hits(trials: usize, contains: &mut dyn FnMut(&[u8]) -> bool) -> usize {
    strangers(trials).iter().filter(|key| contains(key)).count()
}

fn percent(share: f64) -> String {
    match 100.0 * share {
        percent @ (0.0 | 0.1..) => format!("{percent:.2}%"),
        percent => format!("{percent:.1e}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::Rate;

    #[test]
    fn the_standard_filter_has_its_textbook_rate_and_a_band_around_it() {
        let rate = Rate::of_filter(9_586, 7, 1_000);
        assert!((rate.mean() - 0.010_03).abs() < 1e-5);
        let (least, most) = rate.band(100_000);
        assert!((700..800).contains(&least) && (1_200..1_300).contains(&most), "{least} {most}");
    }

    #[test]
    #[should_panic(expected = "1000 of 1000 keys that were never inserted got a yes")]
    fn always_yes_is_outside_the_band() {
        Rate::at_capacity(1_000, 0.01).assert_not_exceeded(1_000, |_| true);
    }
}
