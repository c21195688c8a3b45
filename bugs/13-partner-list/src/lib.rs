//! The stolen-card screen, pooled with the other banks of the consortium.

use bloom_filter::{BloomFilter, Params};

/// A list with more of its bits set than this would refer too many honest payments.
const MAX_FILL: f64 = 0.7;

/// Why a partner's list was not merged. The partner is sent this text.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("list refused: {0}")]
pub struct Refused(pub String);

/// Every card that we, or a partner, know to be stolen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StolenCards {
    cards: BloomFilter,
}

impl StolenCards {
    /// An empty screen.
    pub fn new(params: Params) -> Self {
        Self { cards: BloomFilter::new(params) }
    }

    /// Adds a card that one of our own customers has reported.
    pub fn report(&mut self, card_token: &[u8]) {
        self.cards.insert(card_token);
    }

    /// Whether to refer a payment for review.
    pub fn refers(&self, card_token: &[u8]) -> bool {
        self.cards.contains(card_token)
    }

    /// Adds every card on a partner's list, or refuses the list and changes nothing.
    pub fn merge(&mut self, partner: &BloomFilter) -> Result<(), Refused> {
        let params = self.cards.params();
        let mut words = self.cards.words().to_vec();
        for (ours, theirs) in words.iter_mut().zip(partner.words()) {
            *ours |= theirs;
        }

        let set_bits: u64 = words.iter().map(|word| u64::from(word.count_ones())).sum();
        if set_bits as f64 > MAX_FILL * params.bits() as f64 {
            return Err(Refused("it would overfill the shared filter".to_owned()));
        }
        self.cards =
            BloomFilter::from_words(params, words).map_err(|error| Refused(error.to_string()))?;
        Ok(())
    }
}
