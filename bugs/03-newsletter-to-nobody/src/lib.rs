//! The do-not-mail list that each send is checked against.
//!
//! Mailing someone who has unsubscribed is against the law. Skipping one reader in a thousand by
//! mistake is acceptable, so the list is a filter, and the sending machines hold no addresses.

use bloom_filter::BloomFilter;
use bloom_sizing::{SizeError, params_for};

const RATE: f64 = 0.001;
const SEED: u64 = 0x6d61_696c;
/// Tiny filters miss their rate, and a customer may have no unsubscribes at all.
const MIN_CAPACITY: usize = 100;

/// A row of a customer's address book.
#[derive(Debug, Clone)]
pub struct Contact {
    /// As it was typed.
    pub address: String,
    /// Whether they have asked not to be mailed.
    pub has_unsubscribed: bool,
}

/// One customer's list.
#[derive(Debug)]
pub struct DoNotMail {
    filter: BloomFilter,
}

impl DoNotMail {
    /// Builds the list from an address book, in memory that suits the number of unsubscribes.
    pub fn build(contacts: impl Iterator<Item = Contact>) -> Result<Self, SizeError> {
        let addresses = contacts.filter(|it| it.has_unsubscribed).map(|it| canonical(&it.address));
        let capacity = addresses.size_hint().0.max(MIN_CAPACITY);
        let mut filter = BloomFilter::new(params_for(capacity as u64, RATE, SEED)?);
        for address in addresses {
            filter.insert(address.as_bytes());
        }
        Ok(Self { filter })
    }

    /// Whether to leave `address` out of a send.
    pub fn suppresses(&self, address: &str) -> bool {
        self.filter.contains(canonical(address).as_bytes())
    }

    /// For the capacity dashboard.
    pub fn size_in_bytes(&self) -> usize {
        size_of_val(self.filter.words())
    }
}

fn canonical(address: &str) -> String {
    address.trim().to_lowercase()
}
