use itertools::Itertools;

use super::*;
use crate::model::Body;
use crate::stage::Stage;

const PERSON: [&str; 10] = [
    "head",
    "left-lower-arm",
    "left-lower-leg",
    "left-upper-arm",
    "left-upper-leg",
    "right-lower-arm",
    "right-lower-leg",
    "right-upper-arm",
    "right-upper-leg",
    "torso",
];

/// The picture of a rig with these keys, whose parts may be `red`, `blue` and `arrow`.
fn picture(rig: &str, item: &str) -> String {
    let site = site(&[
        ("objects/red.json5", &dot('r')),
        ("objects/blue.json5", &dot('b')),
        ("objects/arrow.json5", &sprite("layers: [{ map: ['gwk'] }]")),
        ("objects/rig.json5", &format!("{{ kind: 'rig', {rig} }}")),
        ("scenes/it.json5", &format!("{{ items: [{{ object: 'rig', at: {{ px: [0, 0] }}, {item} }}] }}")),
    ]);
    letters(&Stage::new(&clean(site.scene("it")).scene).picture(0.0))
}

/// `names` from back to front, judged by which of each two shows when they are all that a rig has, on one pixel.
fn seen_order(names: &[&str], order: &str, facing: &str) -> String {
    let by_depth = |a: &&&str, b: &&&str| {
        let listed = [a, b].into_iter().sorted_by_key(|name| names.iter().position(|known| known == **name));
        let parts = listed.map(|name| format!("'{name}': {{ object: '{}' }}", if name == a { "red" } else { "blue" }));
        let rig = format!("parts: {{ {} }}, order: {{ {order} }}", parts.format(", "));
        picture(&rig, &format!("facing: '{facing}'")).as_str().cmp("c")
    };
    names.iter().sorted_by(by_depth).join(" ")
}

#[test]
fn facing_forward_all_limbs_are_in_front_of_the_torso() {
    let legs = "left-upper-leg right-upper-leg left-lower-leg right-lower-leg";
    assert_eq!(seen_order(&PERSON, "", "forward"), format!("torso {legs} {} head", legs.replace("leg", "arm")));
}

#[test]
fn facing_left_the_left_limbs_are_behind_the_torso() {
    let far = "left-upper-arm left-lower-arm left-upper-leg left-lower-leg";
    let near = "right-upper-leg right-lower-leg right-upper-arm right-lower-arm";
    assert_eq!(seen_order(&PERSON, "", "left"), format!("{far} torso {near} head"));
}

#[test]
fn facing_right_the_right_limbs_are_behind_the_torso() {
    let far = "right-upper-arm right-lower-arm right-upper-leg right-lower-leg";
    let near = "left-upper-leg left-lower-leg left-upper-arm left-lower-arm";
    assert_eq!(seen_order(&PERSON, "", "right"), format!("{far} torso {near} head"));
}

#[test]
fn parts_that_no_order_names_go_to_the_back_as_they_are_listed() {
    assert_eq!(seen_order(&["head", "wings", "torso", "cape"], "", "left"), "wings cape torso head");
}

#[test]
fn an_order_replaces_the_built_in_one_for_its_facing_only() {
    let (horse, order) = (["torso", "head", "tail"], "left: ['head', 'saddle', 'torso', 'tail']");
    assert_eq!(seen_order(&horse, order, "left"), "head torso tail");
    assert_eq!(seen_order(&horse, order, "right"), "tail torso head");
}

#[test]
fn a_facing_overrides_only_what_it_gives() {
    let rig = "facing: 'right', parts: {
        torso: { object: 'blue' },
        head: { object: 'arrow', at: [1, 0], left: { flip: true, at: [-1, 0] }, forward: { object: 'red' } } }";
    let seen = ["", "facing: 'left'", "facing: 'forward'", "facing: 'auto'"].map(|item| picture(rig, item));
    assert_eq!(seen, ["bgwk", "kwgb", "br", "br"]);
}

#[test]
fn a_rig_is_as_high_as_its_highest_part_in_any_facing() {
    let site = site(&[
        ("objects/tall.json5", &sprite("anchor: [0, 2], layers: [{ map: ['r', 'r', 'r'] }]")),
        (
            "objects/rig.json5",
            "{ kind: 'rig', footprint: [2, 1],
               parts: { head: { object: 'tall', at: [0, -5], left: { at: [0, -9] } } } }",
        ),
    ]);
    assert_eq!(clean(site.object("rig")).body, Body::Sprite { footprint: [2, 1], height: 11 });
}
