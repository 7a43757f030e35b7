//! Grids and included scenes.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::{Yard, edited, item, scene};
use crate::edit::Frontend;

const FIELD: &str = "{ id: 'field', keys: { b: ['box', 'mat'] },
      grid: ['bbb', // north
             'b.b'] }";

#[test]
fn painting_changes_only_its_rows_and_adds_a_key_if_need_be() {
    let before = scene(&[FIELD]);
    let paint = |call: &str| edited(&before, &[&format!("scene_grid_paint grid: 'field', {call}")]);
    assert_eq!(paint("object: 'b', at: [1, 1]"), before.replace("b.b", "bbb"));
    assert_eq!(paint("object: '.', at: [9, 9], to: [2, -9]"), before.replace("bbb", "bb.").replace("b.b", "b.."));
    assert_eq!(paint("object: 'box', at: [0, 1]"), before.replace("b.b", "o.b").replace("'mat']", "'mat'], o: 'box'"));
}

#[test]
fn a_grid_grows_to_hold_what_is_painted_and_its_cells_stay_on_their_tiles() {
    let mut yard = Yard::new(&scene(&[FIELD]));
    yard.run("scene_grid_paint grid: 0, object: 'b', at: [-1, -2]; scene_grid_paint grid: 0, object: 'b', at: [3, 2]");
    let grown = "{ id: 'field', at: { tile: [-1, -2, 0] }, keys: { b: ['box', 'mat'] },
      grid: ['b....',
             '.....',
             '.bbb.', // north
             '.b.b.',
             '....b'] }";
    assert_eq!(yard.text(), scene(&[grown]));
    yard.refuses("scene_grid_paint grid: 0, object: 'b', at: [999999, 999999]", "cells is too large");
    yard.refuses("scene_grid_paint grid: 0, object: 'b', at: [1200, 0]", "pixels");
    yard.refuses("scene_grid_paint grid: 0, object: 'bxo', at: [0, 0]", "did you mean `box`?");
}

#[test]
fn filling_stops_at_other_cells_and_does_not_pass_corners() {
    let mut yard = Yard::new(&scene(&[&item("pine", "", 0, 0)]));
    yard.run("scene_grid_new object: 'mat', size: [3, 3], tile: [5, 5, 0], id: 'g'");
    yard.run(
        "scene_grid_paint grid: 'g', object: 'box', at: [6, 5]; scene_grid_paint grid: 'g', object: 'box', at: [5, 6]",
    );
    assert_eq!(
        yard.run("scene_grid_fill grid: 'g', object: '.', at: [7, 7]")["summary"],
        "changed 6 cells of `g` to `.`"
    );
    let grid = json!({ "id": "g", "at": { "tile": [5, 5, 0] }, "keys": { "m": "mat", "b": "box" }, "grid": ["mb.", "b..", "..."] });
    assert_eq!(yard.data()["items"][1], grid);
    yard.refuses("scene_grid_fill grid: 'g', object: 'b', at: [0, 0]", "its cells go from 5,5 to 7,7");
    yard.refuses("scene_grid_fill grid: 0, object: 'b', at: [0, 0]", "`pine` is not a grid");
    yard.refuses("scene_grid_new object: 'mat', size: [0, 3]", "at least one column");
}

#[test]
fn a_sort_moves_no_entry_past_a_grid() {
    let [a, b, c, d] = [3, 2, 1, 0].map(|col| item("box", "", col, 0));
    let group = |members: [&str; 3]| format!("{{ group: {{}}, depth: 'front', items: [{}] }}", members.join(", "));
    let grid = "{ keys: { m: 'mat' }, grid: ['mmmm'] }";
    let sorted = edited(&scene(&[&a, &b, grid, &group([grid, &a, &b]), &c, &d]), &["scene_sort"]);
    assert_eq!(sorted, scene(&[&b, &a, grid, &d, &c, &group([grid, &b, &a])]));
}

#[test]
fn an_included_scene_is_one_entry_to_every_command() {
    let mut yard = Yard::new(&scene(&[]));
    yard.write("scenes/part.json5", scene(&[FIELD, &item("pine", "id: 'tree', ", 0, 0)]));
    yard.run("scene_include other: 'part', id: 'farm', swap: ['pine=hut']");
    yard.run("scene_duplicate item: 'farm', by: [4, 0]");
    yard.run("scene_group items: [0, 1]");
    yard.run("scene_move item: 0, by: [0, 1]");
    let included =
        |id, col| json!({ "scene": "part", "id": id, "at": { "tile": [col, 1, 0] }, "swap": { "pine": "hut" } });
    assert_eq!(yard.data()["items"][0]["items"], json!([included("farm", 0), included("farm-2", 4)]));
    let listed = yard.run("scene_items");
    assert_eq!((&listed["total"], &listed["items"][0]["items"][1]["kind"]), (&json!(3), &json!("scene")));
    yard.refuses("scene_move item: 'tree', by: [1, 0]", "unknown item `tree`");
    yard.refuses("scene_key_set item: 'farm', t: 5", "cannot have a track");
    yard.refuses("scene_include other: 's'", "`s` includes itself: s → s");
    yard.refuses("scene_include other: 'part', swap: ['pine']", "expected a name, `=` and a value");
}

#[test]
fn the_pages_of_a_listing_hold_every_entry() {
    let items = (0..150).map(|col| item("box", "", 4 * col, 0)).collect_vec();
    let group = format!("{{ group: {{}}, depth: 'front', items: [{}] }}", items.join(", "));
    let text = scene(&items.iter().chain([&group]).map(String::as_str).collect_vec());
    let mut agent = Yard::with("scenes/s.json5", &text, Frontend::Agent);
    let size = |list: &Json| list["items"].as_array().unwrap().len();
    let first = agent.run("scene_items");
    assert_eq!((size(&first), size(&first["items"][150]), &first["next"]), (151, 49, &json!(200)));
    let rest = agent.run("scene_items offset: 200");
    assert_eq!((size(&rest), size(&rest["items"][0]), &rest["next"]), (1, 101, &Json::Null));
    assert_eq!((&rest["items"][0]["items"][0]["path"], &rest["total"]), (&json!("150.49"), &json!(301)));
    assert_eq!(size(&agent.run("scene_items offset: 7, limit: 2")), 2);
    assert_eq!(Yard::new(&text).run("scene_items")["next"], Json::Null);
}
