//! pixpub compiles isometric pixel-art scenes to tiny, exact, animated SVGs.

pub mod art;
pub mod cli;
pub mod depth;
pub mod edit;
pub mod graph;
pub mod import;
pub mod limits;
pub mod mcp;
pub mod model;
pub mod motion;
pub mod pixels;
pub mod problem;
pub mod publish;
pub mod report;
pub mod serve;
pub mod source;
pub mod stage;
pub mod svg;
#[cfg(test)]
mod testing;
pub mod watch;
