//! A stage to bytes.

pub mod pieces;
