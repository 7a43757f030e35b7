//! The drawing rules of objects: a block's pixels, the order of a rig's parts, and which layers can be merged.

mod block;
mod layers;
pub mod rig;

pub use block::{Block, Side};
pub use layers::compact;
