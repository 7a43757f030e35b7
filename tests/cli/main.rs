//! `init`, `watch`, and what the terminal shows.

#[path = "../support/mod.rs"]
mod support;

mod init;
mod terminal;
mod watch;
