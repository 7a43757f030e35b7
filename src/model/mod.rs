//! A resolved scene: no names to look up, no defaults to apply and nothing invalid.

mod object;
mod scene;
mod steps;

pub use object::{Ambient, Body, Facing, Frame, Layer, Look, Object, Part, Rig, Tile};
pub use scene::{At, Entry, Group, Item, ItemPath, Key, Mark, Placed, Scene, variant_of};
pub use steps::step_counts;
