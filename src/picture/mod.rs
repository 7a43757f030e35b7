//! Pictures out: a scene or an object drawn at one moment, and PNG files. Nothing here writes to the disk.

pub mod png;
pub mod render;
