//! From a file's text to a [`Document`]: a JSON5 tree with positions, checked against the tables in [`grammar`].

mod check;
mod document;
pub mod grammar;
mod schema;
mod shape;

pub use document::{Document, Field};
pub use schema::schemas;
pub use shape::Shape;
