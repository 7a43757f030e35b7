//! Views of a [`Report`](crate::publish::Report) and of problems. Each makes text and writes nothing.

pub mod baseline;
pub mod github;
pub mod html;
pub mod json;
pub mod markdown;
pub mod problems;
mod table;
pub mod terminal;
mod words;

pub use words::{count, printable, shown};
