//! The commands round the compiler: build, check, render and report.

#[path = "../support/mod.rs"]
mod support;

mod budgets;
mod build;
mod cache;
mod check;
mod faults;
mod foreign;
mod mishaps;
mod render;
mod report;
