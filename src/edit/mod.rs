//! Typed edits to source text, which keep each scene in depth order and change nothing else.
//!
//! A [`Session`] runs a [`Command`] of the `registry` on a `draft` of the site. The command's code, in `actions`,
//! changes a scene's `outline`, which is a view of its lossless `text`. When the last command of a `batch` has run, the
//! loader checks the result and `sort` orders it. Only then does the session write each `change`, or keep it in memory
//! for a `proposal`.

mod action;
mod actions;
mod batch;
mod change;
mod draft;
mod grid;
mod key_order;
pub mod merge;
mod outline;
mod params;
mod position;
mod proposal;
mod registry;
mod regroup;
mod reply;
mod session;
mod sort;
#[cfg(test)]
mod tests;
mod text;
mod workspace;

pub use action::Effect;
pub use params::{known_params, read_params, schema_of};
pub use proposal::move_old_proposals;
pub use registry::Command;
pub use regroup::Sight;
pub use reply::Reply;
pub use session::{History, Session};
pub use workspace::Frontend;

use crate::problem::Problem;

/// A result, or why it was refused.
pub type Outcome<T> = Result<T, Vec<Problem>>;

/// What `if_version` takes for a scene with this text.
pub fn version(text: &str) -> String {
    crate::source::hash(text.as_bytes())[..16].into()
}

/// A source's values as they are written, before any default or name is resolved. Null if it cannot be parsed.
pub fn written(source: &std::sync::Arc<crate::problem::SourceText>) -> serde_json::Value {
    text::Node::parse(source).map(|root| root.data()).unwrap_or_default()
}

fn refuse<T>(message: impl Into<String>, hint: impl Into<String>) -> Outcome<T> {
    Err(Problem::error(message).hint(hint).into())
}
