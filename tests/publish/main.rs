//! The commands round the compiler: build, check, render and report.

#[path = "../support/mod.rs"]
mod support;

mod atomic_writes;
mod budgets;
mod build;
mod cache;
mod check;
mod films;
mod incremental;
mod render;
mod replacing;
mod report;
mod several_sites;
