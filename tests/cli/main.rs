//! `init`, `watch`, what the terminal shows, and what the last release left behind.

#[path = "../support/mod.rs"]
mod support;

mod init;
mod last_release;
mod terminal;
mod watch;
