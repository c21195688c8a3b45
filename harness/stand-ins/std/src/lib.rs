//! `std` for twins: the real one, with everything that threads share replaced by the model's.

pub use ::std::*;
pub use model::{sync, thread, thread_local};

/// `std::hint`, with a `spin_loop` that the model hears.
pub mod hint {
    pub use ::std::hint::*;
    pub use model::raw::pause as spin_loop;
}

/// The compiler imports this into every module, and with it the modelled `thread_local!`.
pub mod prelude {
    pub use ::std::prelude::*;

    /// The prelude of the workspace's edition.
    pub mod rust_2024 {
        pub use ::std::prelude::rust_2024::*;
        pub use model::thread_local;
    }
}
