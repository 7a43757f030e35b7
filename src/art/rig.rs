//! Which part of a figure is in front of which.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::model::Facing;

const LEFT_ARM: &[&str] = &["left-upper-arm", "left-lower-arm"];
const RIGHT_ARM: &[&str] = &["right-upper-arm", "right-lower-arm"];
const LEFT_LEG: &[&str] = &["left-upper-leg", "left-lower-leg"];
const RIGHT_LEG: &[&str] = &["right-upper-leg", "right-lower-leg"];
const ARMS: &[&str] = &[LEFT_ARM[0], RIGHT_ARM[0], LEFT_ARM[1], RIGHT_ARM[1]];
const LEGS: &[&str] = &[LEFT_LEG[0], RIGHT_LEG[0], LEFT_LEG[1], RIGHT_LEG[1]];
const TORSO: &[&str] = &["torso"];
const HEAD: &[&str] = &["head"];

/// The ten parts of a person, from back to front.
pub fn built_in_order(facing: Facing) -> Vec<&'static str> {
    match facing {
        Facing::Left => [LEFT_ARM, LEFT_LEG, TORSO, RIGHT_LEG, RIGHT_ARM, HEAD].concat(),
        Facing::Right => [RIGHT_ARM, RIGHT_LEG, TORSO, LEFT_LEG, LEFT_ARM, HEAD].concat(),
        Facing::Forward | Facing::Auto => [TORSO, LEGS, ARMS, HEAD].concat(),
    }
}

/// The named parts from back to front. Those that `order` lacks come first, as they are listed.
pub fn arrange<T>(parts: Vec<(&str, T)>, order: &[&str]) -> Vec<T> {
    let ranks: BTreeMap<&str, usize> = order.iter().copied().zip(0..).collect();
    parts.into_iter().sorted_by_key(|(name, _)| ranks.get(*name)).map(|(_, part)| part).collect()
}
