//! The server inside `pixpub watch`, as a process. The page's own tests are in `tests/browser`.

mod client;
mod edits;
mod guards;
#[path = "../support/mod.rs"]
mod support;
mod views;
