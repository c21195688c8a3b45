//! Notices when a filter has gone wrong in a way that its answers would never show.

pub mod cli;
mod routes;

use std::sync::atomic::Ordering::Relaxed;

use bloom_atomic::AtomicFilter;
use web::{Response, StatusCode};

/// How many keys are planted. They come out of the filter's capacity.
pub const SENTINELS: u32 = 128;
/// The greatest share of set bits that is healthy. A filter at its capacity has about half.
pub const MAX_FILL: f64 = 0.7;

/// What is wrong with a filter.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum Sickness {
    /// This many sentinels are reported absent, so real keys are too.
    #[error("{0} of {SENTINELS} sentinels are missing, so bits have been lost; rebuild the filter")]
    LostBits(usize),
    /// This share of the bits is set, which is more than [`MAX_FILL`].
    #[error("{:.0}% of the bits are set, so a yes means little; rebuild it larger", 100.0 * .0)]
    Overfull(f64),
}

/// A filter with sentinels in it.
#[derive(Debug)]
pub struct Watched {
    filter: AtomicFilter,
}

impl Watched {
    /// Plants the [`SENTINELS`] in `filter`.
    pub fn new(filter: AtomicFilter) -> Self {
        sentinels().for_each(|sentinel| filter.insert(&sentinel));
        Self { filter }
    }

    /// The filter, for inserts and lookups.
    pub fn filter(&self) -> &AtomicFilter {
        &self.filter
    }

    /// Looks for both kinds of sickness. It changes nothing.
    pub fn diagnose(&self) -> Result<(), Sickness> {
        let missing = sentinels().filter(|sentinel| !self.filter.contains(sentinel)).count();
        if missing > 0 {
            return Err(Sickness::LostBits(missing));
        }
        let set_bits = self.filter.words().iter().map(|word| word.load(Relaxed).count_ones());
        let fill = set_bits.map(f64::from).sum::<f64>() / self.filter.params().bits() as f64;
        if fill > MAX_FILL { Err(Sickness::Overfull(fill)) } else { Ok(()) }
    }

    /// The answer to `GET /health`: a 200, or a 500 whose text is the [`Sickness`].
    pub fn health(&self) -> Response {
        match self.diagnose() {
            Ok(()) => web::text(StatusCode::OK, "ok\n"),
            Err(sickness) => web::text(StatusCode::INTERNAL_SERVER_ERROR, format!("{sickness}\n")),
        }
    }
}

/// No text has the byte 0xFF, so no user's name is a sentinel and a false positive for ever.
fn sentinels() -> impl Iterator<Item = Vec<u8>> {
    (0..SENTINELS).map(|number| [&b"\xFFsentinel"[..], &number.to_le_bytes()].concat())
}
