//! pixpub compiles isometric pixel-art scenes to tiny, exact, animated SVGs.

pub mod art;
pub mod cli;
pub mod edit;
pub mod import;
pub mod limits;
pub mod mcp;
pub mod model;
pub mod pixels;
pub mod problem;
pub mod publish;
pub mod report;
pub mod serve;
pub mod source;
pub mod svg;
pub mod watch;
