//! `hideLayers` and `showLayers`, which a scene's `map` and an object with an `image` both take.

use super::syntax::Field;
use crate::import::LayerFilter;

pub const KEYS: [&str; 2] = ["hideLayers", "showLayers"];

pub fn read(holder: Field) -> LayerFilter {
    let [hide, show] = KEYS.map(|key| holder.items_of(key).filter_map(Field::string).collect());
    LayerFilter { hide, show }
}
