//! What the published crate promises beyond the task's checks.

mod go;
mod golden;
mod rates;
