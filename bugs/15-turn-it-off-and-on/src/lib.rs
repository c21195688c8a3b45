//! The captive portal of a hotel's Wi-Fi router. It runs on one thread.
//!
//! Vouchers are kept on a slow memory card, and a filter keeps mistyped codes away from it.

use bloom_filter::{BloomFilter, Params};

/// There is a voucher with that code already.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Duplicate;

/// The vouchers on the memory card.
pub trait Card {
    /// A voucher that has been accepted, and is not yet valid.
    type Draft;

    /// Reserves a code.
    fn prepare(&self, code: &str, nights: u32) -> Result<Self::Draft, Duplicate>;
    /// Makes the voucher valid.
    fn commit(&self, draft: Self::Draft);
    /// Whether there is such a voucher.
    fn holds(&self, code: &str) -> bool;
    /// Deletes the vouchers of guests who have left.
    fn purge_expired(&self);
    /// Every code. Very slow.
    fn codes(&self) -> Vec<String>;
}

/// The portal.
pub struct Portal<'a, C> {
    card: &'a C,
    codes: BloomFilter,
}

impl<'a, C: Card> Portal<'a, C> {
    /// `params` allow for a full hotel.
    pub fn power_on(card: &'a C, params: Params) -> Self {
        Self { card, codes: index(card, params) }
    }

    /// Makes a voucher for a guest who is checking in.
    pub fn issue(&mut self, code: &str, nights: u32) -> Result<(), Duplicate> {
        let draft = self.card.prepare(code, nights)?;
        self.card.commit(draft);
        Ok(())
    }

    /// Whether to let a device with this code online.
    pub fn accepts(&self, code: &str) -> bool {
        self.codes.contains(code.as_bytes()) && self.card.holds(code)
    }

    /// Housekeeping, at four each morning.
    pub fn nightly(&mut self) {
        self.card.purge_expired();
    }
}

fn index(card: &impl Card, params: Params) -> BloomFilter {
    let mut filter = BloomFilter::new(params);
    for code in card.codes() {
        filter.insert(code.as_bytes());
    }
    filter
}
