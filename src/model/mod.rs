//! A resolved scene: no names to look up, no defaults to apply and nothing invalid.

mod expansion;
mod interaction;
mod object;
mod projection;
mod repeat;
mod scene;
mod steps;
mod theme;
mod variant;

pub use expansion::{Expansion, ExpansionKind};
pub use interaction::{Action, Interaction};
pub use object::{Ambient, Body, Facing, Frame, Layer, Look, Object, Part, Passage, Rig, State};
pub use projection::{Projection, TileSize, View};
pub use repeat::{Drift, Repeat};
pub use scene::{At, DepthBand, Entry, Group, GroupKey, Item, ItemPath, Origin, Placed, Scene, TrackKey};
pub use steps::{INSTANT, step_counts};
pub use theme::Theme;
pub use variant::{Variant, resolve_variants};
