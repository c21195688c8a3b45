//! A Bloom filter that grows, and keeps its false-positive rate.
#![allow(unused, reason = "the todo!()s use nothing yet; remove this line when they are gone")]

mod layer_filter;
mod plan;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bloom_filter::Params;
pub use layer_filter::{LayerFilter, NewFilter};
use parking_lot::RwLock;
pub use plan::{GrowthError, Plan};

/// A chain of filters, each larger and stricter than the last. Calls wait only while it grows.
#[derive(Debug)]
pub struct ScalableFilter {
    plan: Plan,
    new_filter: NewFilter,
    /// Oldest first, and never empty. All but the last are full.
    layers: RwLock<Vec<Layer>>,
}

#[derive(Debug)]
struct Layer {
    filter: Box<dyn LayerFilter>,
    capacity: u64,
    /// How many keys have claimed a place. Claims past `capacity` are refused.
    claims: AtomicU64,
}

impl Layer {
    fn new(plan: Plan, new_filter: NewFilter, index: usize) -> Result<Self, GrowthError> {
        let (capacity, rate) = (plan.capacity_of(index as u32), plan.rate_of(index as u32));
        let filter = new_filter(capacity, rate, plan.seed.wrapping_add(index as u64))?;
        Ok(Self { filter, capacity, claims: AtomicU64::new(0) })
    }
}

/// The state of one layer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LayerInfo {
    /// Its shape.
    pub params: Params,
    /// How many keys it may hold.
    pub capacity: u64,
    /// How many it does.
    pub keys: u64,
}

impl ScalableFilter {
    /// A filter of one empty layer.
    pub fn new(plan: Plan) -> Result<Self, GrowthError> {
        Self::with_filters(plan, layer_filter::ATOMIC)
    }

    /// [`new`](Self::new), with another kind of filter in the layers.
    pub fn with_filters(plan: Plan, new_filter: NewFilter) -> Result<Self, GrowthError> {
        plan.validate()?;
        Ok(Self { plan, new_filter, layers: RwLock::new(vec![Layer::new(plan, new_filter, 0)?]) })
    }

    /// Adds `key` and returns `true`, unless [`contains`](Self::contains) already says yes. Threads
    /// that bring the same new key at once may each get `true`, and each use up a place.
    ///
    /// A layer is added only when a key finds the last one full. If that fails, nothing changes.
    pub fn insert(&self, key: &[u8]) -> Result<bool, GrowthError> {
        todo!()
    }

    /// Whether `key` may have been inserted.
    pub fn contains(&self, key: &[u8]) -> bool {
        todo!()
    }

    /// The layers, oldest first.
    pub fn layers(&self) -> Vec<LayerInfo> {
        let info = |layer: &Layer| LayerInfo {
            params: layer.filter.params(),
            capacity: layer.capacity,
            keys: layer.claims.load(Relaxed).min(layer.capacity),
        };
        self.layers.read().iter().map(info).collect()
    }

    /// The rule by which it grows.
    pub fn plan(&self) -> Plan {
        self.plan
    }
}
