//! `core` for twins. Without it, `core::sync::atomic` would escape the model.

pub use ::core::*;

/// `core::sync`, with the modelled atomics.
pub mod sync {
    pub use model::sync::atomic;
}

/// `core::hint`, with a `spin_loop` that the model hears.
pub mod hint {
    pub use ::core::hint::*;
    pub use model::raw::pause as spin_loop;
}
