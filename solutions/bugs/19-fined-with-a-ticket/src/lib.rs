//! Pay-by-phone parking. A camera van reads thousands of plates an hour over a poor connection, so
//! the database is asked only about plates that may have paid.

use bloom_counting::CountingFilter;
use bloom_filter::Params;

/// The database of running sessions. Each call is one transaction.
pub trait Sessions {
    /// Starts a session, unless the plate has one. Returns whether it did.
    fn create(&self, plate: &str) -> bool;
    /// Ends the plate's session. Returns whether there was one.
    fn delete(&self, plate: &str) -> bool;
    /// Whether the plate has a session.
    fn exists(&self, plate: &str) -> bool;
}

/// The service. All request threads share one.
pub struct Parking<'a, S> {
    sessions: &'a S,
    paid: CountingFilter,
}

impl<'a, S: Sessions> Parking<'a, S> {
    /// The service at the start of a day, when no session is running.
    pub fn new(sessions: &'a S, params: Params) -> Self {
        Self { sessions, paid: CountingFilter::new(params) }
    }

    /// Handles "start parking".
    pub fn start(&self, plate: &str) {
        // First, so that a van never sees a session that the filter denies.
        self.paid.insert(plate.as_bytes());
        if !self.sessions.create(plate) {
            self.paid.remove(plate.as_bytes());
        }
    }

    /// Handles "stop parking".
    pub fn stop(&self, plate: &str) {
        // Of all the calls for one session, the database says yes to exactly one.
        if self.sessions.delete(plate) {
            self.paid.remove(plate.as_bytes());
        }
    }

    /// Whether the van should issue a fine.
    pub fn is_unpaid(&self, plate: &str) -> bool {
        !(self.paid.contains(plate.as_bytes()) && self.sessions.exists(plate))
    }
}
