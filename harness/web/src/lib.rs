//! HTTP/1.1 for the course, on hyper and tokio.
//!
//! A handler is a plain function from a [`Request`] to a [`Reply`]. Nothing here is generic over it,
//! so the stack is compiled once and not after each of a learner's edits.

mod access;
mod chore;
mod client;
mod connection;
mod message;
mod server;

pub use access::{Access, AccessError, Listen, TOKEN_VARIABLE, token};
pub use bytes::Bytes;
pub use chore::every;
pub use client::{Client, ClientError, Origin};
pub use hyper::{HeaderMap, Method, StatusCode, Uri, header};
pub use message::{Reply, Request, Response, content, query_value, text};
pub use program::{Failure, exit_code};
pub use server::{Handler, Limits, Running, Server};
