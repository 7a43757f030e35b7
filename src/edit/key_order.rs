//! The order in which new keys are written: that of the format's grammar.

use std::sync::LazyLock;

use crate::source::{object_keys, scene_keys};

type Order = LazyLock<Vec<&'static str>>;

pub static SCENE: Order = LazyLock::new(|| scene_keys(&[]));
/// Of an item or a group.
pub static ENTRY: Order = LazyLock::new(|| scene_keys(&["items"]));
pub static IMAGE: Order = LazyLock::new(|| scene_keys(&["image"]));
pub static LAYER: Order = LazyLock::new(|| scene_keys(&["layers"]));
pub static KEYFRAME: Order = LazyLock::new(|| scene_keys(&["motion", "tracks", "keys"]));
pub static OBJECT: Order = LazyLock::new(object_keys);
