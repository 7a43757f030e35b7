//! The drawing rules of objects: a block's pixels, the order of a rig's parts, the font, and which layers can be merged.

mod block;
mod compact;
pub mod font;
pub mod rig;

pub use block::{Block, Side};
pub use compact::compact;
