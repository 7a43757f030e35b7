use itertools::Itertools;

use super::{Yard, item, scene, variant};

fn named(id: &str) -> String {
    item("box", &format!("id: '{id}', "), 0, 0)
}

fn side_view(entries: &[&str]) -> Yard {
    let yard = Yard::new(&scene(entries));
    yard.write("manifest.json5", "{ view: 'side' }");
    yard
}

/// The ids in the file's order, after a `scene_order` with these parameters.
fn ordered(yard: &mut Yard, params: &str) -> String {
    yard.run(&format!("scene_order {params}"));
    yard.text().split("id: '").skip(1).map(|rest| &rest[..1]).join("")
}

#[test]
fn an_entry_goes_before_or_after_another_or_by_some_places() {
    let mut yard = side_view(&[&named("a"), &named("b"), &named("c"), "{ id: 'g', keys: { m: 'mat' }, grid: ['m'] }"]);
    assert_eq!(ordered(&mut yard, "item: 'a', after: 'c'"), "bcag");
    assert_eq!(ordered(&mut yard, "item: 'g', before: 'c'"), "bgca");
    assert_eq!(ordered(&mut yard, "item: 'b', before: 'a'"), "gcba");
    assert_eq!(ordered(&mut yard, "item: 'a', by: -1"), "gcab");
    assert_eq!(ordered(&mut yard, "item: 'g', by: 9"), "cabg");
    let reply = yard.run("scene_order item: 'b', by: -9");
    assert_eq!([&reply["summary"], &reply["path"]], ["put `b` first in its list", "0"]);
    yard.refuses("scene_order item: 'a', before: 'a'", "itself");
    yard.refuses("scene_order item: 'a', before: 'b', by: 1", "give one of");
    yard.refuses("scene_order item: 'a'", "give one of");
}

#[test]
fn a_run_of_variants_moves_and_is_passed_as_one() {
    let mut yard = side_view(&[&named("a"), &variant("x", &named("x")), &variant("y", &named("y")), &named("b")]);
    assert_eq!(ordered(&mut yard, "item: 'a', by: 1"), "xyab");
    assert_eq!(ordered(&mut yard, "item: 'b', after: 0"), "xyba");
    assert_eq!(ordered(&mut yard, "item: 1, after: 'a'"), "baxy");
    yard.refuses("scene_order item: 3, before: 2", "its own run");
    yard.refuses("scene_order item: 'a', before: 'x'", "not in the same list");
}

#[test]
fn in_a_sorted_view_the_order_only_settles_ties() {
    let mut yard = Yard::new(&scene(&[&named("a"), &named("b"), &item("box", "id: 'c', ", 1, 0)]));
    assert_eq!(ordered(&mut yard, "item: 'a', after: 'b'"), "bac");
    assert_eq!(ordered(&mut yard, "item: 'c', before: 'b'"), "bac");
    assert_eq!(yard.run("scene_order item: 'c', by: -1")["summary"], "put `c` after `b`, where depth allows it");
}
