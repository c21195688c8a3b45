//! Shop names for a marketplace: the green tick on the sign-up page, and the sign-up itself.

use bloom_filter::BloomFilter;
use bloom_sizing::{SizeError, params_for};

const RATE: f64 = 0.001;

/// The database did not answer. The page says "try again".
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the accounts database is unavailable")]
pub struct Unavailable;

/// The accounts database. Names are in lower case.
pub trait Accounts {
    /// Whether a shop has this name.
    fn exists(&self, name: &str) -> Result<bool, Unavailable>;
    /// Opens a shop, unless one has this name. Returns whether it did.
    fn create(&self, name: &str) -> Result<bool, Unavailable>;
}

/// What the page shows beside a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Availability {
    /// No shop has it.
    Free,
    /// A shop has it.
    Taken,
}

/// The sign-up service.
pub struct SignUp<'a, A> {
    accounts: &'a A,
    names: BloomFilter,
}

impl<'a, A: Accounts> SignUp<'a, A> {
    /// For a marketplace that has no shops yet, and expects about `expected`.
    pub fn new(accounts: &'a A, expected: u64) -> Result<Self, SizeError> {
        Ok(Self { accounts, names: BloomFilter::new(params_for(expected, RATE, 0)?) })
    }

    /// Called at every keystroke.
    pub fn availability(&self, name: &str) -> Result<Availability, Unavailable> {
        let name = name.to_lowercase();
        let is_taken = self.names.contains(name.as_bytes()) && self.accounts.exists(&name)?;
        Ok(if is_taken { Availability::Taken } else { Availability::Free })
    }

    /// Opens a shop. Returns whether the name was still to be had.
    pub fn open_shop(&mut self, name: &str) -> Result<bool, Unavailable> {
        let name = name.to_lowercase();
        // First, since a call that times out may have opened the shop all the same.
        self.names.insert(name.as_bytes());
        self.accounts.create(&name)
    }
}
