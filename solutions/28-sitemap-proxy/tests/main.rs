//! Runs the checks on the reference.

extern crate bloom_proxy as subject;

#[path = "../../../exercises/28-sitemap-proxy/tests/checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bloomproxy");
