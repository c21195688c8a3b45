//! Parcel tracking. Most numbers typed into the tracking page are wrong, so a filter answers for
//! those and spares the database.

use bloom_atomic::AtomicFilter;
use bloom_filter::Params;

/// Why the database turned a label down.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rejected(pub String);

/// The table of parcels.
pub trait Database {
    /// A row that has been validated, and that nobody can see yet.
    type Draft;

    /// Validates a label.
    fn prepare(&self, number: &str, address: &str) -> Result<Self::Draft, Rejected>;
    /// Makes the row visible to every client of the database. Cannot fail.
    fn commit(&self, draft: Self::Draft);
    /// Where a parcel is going.
    fn address_of(&self, number: &str) -> Option<String>;
}

/// The service. All request threads share one.
pub struct Tracking<'a, D> {
    database: &'a D,
    numbers: AtomicFilter,
}

impl<'a, D: Database> Tracking<'a, D> {
    /// The service for a table that is still empty.
    pub fn new(database: &'a D, params: Params) -> Self {
        Self { database, numbers: AtomicFilter::new(params) }
    }

    /// Registers a shop's shipping label.
    pub fn register(&self, number: &str, address: &str) -> Result<(), Rejected> {
        self.numbers.insert(number.as_bytes());
        let draft = self.database.prepare(number, address)?;
        self.database.commit(draft);
        Ok(())
    }

    /// Where a parcel is going. Finds every parcel that is visible in the database.
    pub fn track(&self, number: &str) -> Option<String> {
        if !self.numbers.contains(number.as_bytes()) {
            return None;
        }
        self.database.address_of(number)
    }
}
