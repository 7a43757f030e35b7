//! The drawing rules of objects: a block's pixels, the order of a rig's parts, the font, and which layers can be merged.

mod block;
pub mod font;
mod layers;
pub mod rig;

pub use block::{Block, Side};
pub use layers::compact;
