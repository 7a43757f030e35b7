//! The server inside `pixpub watch`, as a process. The page's own tests are in `tests/browser`.

mod access;
mod client;
mod edits;
mod hidden;
#[path = "../support/mod.rs"]
mod support;
mod views;
