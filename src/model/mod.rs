//! A resolved scene: no names to look up, no defaults to apply and nothing invalid.

mod expansion;
mod format;
mod interaction;
mod object;
mod projection;
mod repeat;
mod scene;
mod steps;
mod theme;
mod variant;
mod view;

pub use expansion::Expansion;
pub use format::{Format, Medium};
pub use interaction::{Action, Interaction};
pub use object::{Ambient, Body, Facing, Frame, Layer, Look, Object, Part, Passability, Rig, State};
pub use projection::{Projection, TileSize};
pub use repeat::{Drift, Repeat};
pub use scene::{At, DepthBand, Entry, Group, GroupKey, Item, ItemPath, Origin, Placed, Scene, TrackKey};
pub use steps::{INSTANT, step_counts};
pub use theme::Theme;
pub use variant::{Variant, resolve_variants};
pub use view::{DepthOrder, TileShape, View};
