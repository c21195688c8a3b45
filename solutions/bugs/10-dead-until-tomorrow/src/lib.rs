//! A link shortener. Bots try random slugs all day, so a filter answers for most unknown ones.

use std::sync::Arc;

use bloom_atomic::AtomicFilter;
use bloom_filter::Params;
use parking_lot::{Mutex, RwLock};

/// The slug belongs to someone else.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Taken;

/// The table of links. Rows expire by themselves.
pub trait Table {
    /// A row that has been accepted, and that nobody can see yet.
    type Draft;

    /// Reserves a slug.
    fn prepare(&self, slug: &str, target: &str) -> Result<Self::Draft, Taken>;
    /// Makes the row visible.
    fn commit(&self, draft: Self::Draft);
    /// Where a slug leads.
    fn target_of(&self, slug: &str) -> Option<String>;
    /// Visits every slug that was visible when the call began. Takes minutes.
    fn scan(&self, visit: &mut dyn FnMut(&str));
}

/// The service. The request threads and the night job share one.
pub struct Shortener<'a, T> {
    table: &'a T,
    params: Params,
    slugs: RwLock<Slugs>,
    night_job: Mutex<()>,
}

struct Slugs {
    live: Arc<AtomicFilter>,
    /// The filter that a scan is filling.
    next: Option<Arc<AtomicFilter>>,
}

impl<'a, T: Table> Shortener<'a, T> {
    /// The service for a table that is still empty.
    pub fn new(table: &'a T, params: Params) -> Self {
        let slugs = RwLock::new(Slugs { live: Arc::new(AtomicFilter::new(params)), next: None });
        Self { table, params, slugs, night_job: Mutex::new(()) }
    }

    /// Makes a link, which works from the moment that its row is visible.
    pub fn create(&self, slug: &str, target: &str) -> Result<(), Taken> {
        let draft = self.table.prepare(slug, target)?;
        let slugs = self.slugs.read();
        slugs.live.insert(slug.as_bytes());
        if let Some(next) = &slugs.next {
            next.insert(slug.as_bytes());
        }
        self.table.commit(draft);
        Ok(())
    }

    /// Where a link leads.
    pub fn resolve(&self, slug: &str) -> Option<String> {
        let may_exist = self.slugs.read().live.contains(slug.as_bytes());
        may_exist.then(|| self.table.target_of(slug))?
    }

    /// The night job: forgets the links that have expired. Requests go on meanwhile.
    pub fn forget_expired(&self) {
        let _only_one = self.night_job.lock();
        let fresh = Arc::new(AtomicFilter::new(self.params));
        // Waits for the creates in flight, so each is either scanned or written to both filters.
        self.slugs.write().next = Some(Arc::clone(&fresh));
        self.table.scan(&mut |slug| fresh.insert(slug.as_bytes()));
        *self.slugs.write() = Slugs { live: fresh, next: None };
    }
}
