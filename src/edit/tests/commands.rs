use serde_json::json;

use super::{Yard, edited, item, scene, variant};
use crate::edit::text::Node;
use crate::edit::{Command, Frontend, key_order};
use crate::picture::png;
use crate::pixels::{Color, Raster, Rect};
use crate::problem::SourceText;

fn row_of_boxes() -> String {
    scene(&[&item("box", "id: 'a', ", 0, 0), &item("box", "id: 'b', ", 1, 0), &item("box", "id: 'c', ", 2, 0)])
}

#[test]
fn a_placed_item_lands_at_its_depth_and_the_moves_are_reported() {
    let mut yard = Yard::new(&scene(&[&item("box", "", 0, 0), &item("box", "", 2, 0)]));
    let reply = yard.run("scene_place object: 'box', tile: [1, 0, 0], depth: 'auto', class: 'new'");
    assert_eq!(
        yard.text(),
        scene(&[&item("box", "", 0, 0), &item("box", "class: 'new', ", 1, 0), &item("box", "", 2, 0)])
    );
    assert_eq!((&reply["path"], &reply["moved"]), (&json!("1"), &json!([{ "from": "1", "to": "2" }])));
    assert_eq!(reply["summary"], "placed `box` at column 1, row 0, level 0");
}

#[test]
fn each_way_to_move_gives_its_place() {
    let (tile, pixel) = ("{ tile: [1, 2, 3] }", "{ px: [40, -12], level: 4 }");
    for (at, params, expected) in [
        (tile, "tile: [-1, 0, 0]", json!({ "tile": [-1, 0, 0] })),
        (tile, "by: [1, -1]", json!({ "tile": [2, 1, 3] })),
        (tile, "by_tile: [0, 0, 1]", json!({ "tile": [1, 2, 4] })),
        (tile, "by_px: [1, 0]", json!({ "px": [-15, -24], "level": 3 })),
        (tile, "px: [5, 6]", json!({ "px": [5, 6], "level": 3 })),
        (pixel, "px: [5, 6], level: 0", json!({ "px": [5, 6] })),
        (pixel, "by: [1, 2, -1]", json!({ "px": [41, -10], "level": 3 })),
        (pixel, "by_tile: [1, 0, 1]", json!({ "px": [56, -20], "level": 5 })),
        (pixel, "tile: [0, 0, 0]", json!({ "tile": [0, 0, 0] })),
    ] {
        let mut yard = Yard::new(&scene(&[&format!("{{ object: 'pine', at: {at} }}")]));
        yard.run(&format!("scene_move item: 0, {params}"));
        assert_eq!(yard.data()["items"][0]["at"], expected, "{at} {params}");
    }
}

#[test]
fn snapping_finds_the_tile_under_the_anchor_on_its_level() {
    for (px, level, tile) in
        [([100, 50], 0, [0, 0, 0]), ([86, 50], 0, [0, 0, 0]), ([82, 45], 0, [-1, 0, 0]), ([130, 35], 2, [2, 0, 2])]
    {
        let mut yard = Yard::new(&format!(
            "{{ origin: [100, 50], items: [{{ object: 'pine', at: {{ px: {px:?}, level: {level} }} }}] }}"
        ));
        yard.run("scene_snap item: '0'");
        assert_eq!(yard.data()["items"][0]["at"], json!({ "tile": tile }), "{px:?}");
    }
}

#[test]
fn marks_and_levels_change_the_order() {
    let mut yard = Yard::new(&row_of_boxes());
    assert_eq!(yard.run("scene_set item: 'a', depth: 'front'")["path"], "2");
    yard.run("scene_set item: 'a', depth: 'auto'");
    assert_eq!(yard.text(), row_of_boxes());
    assert_eq!(yard.run("scene_place object: 'pine', id: 'p', px: [-2, 6], level: -3")["path"], "0");
    assert_eq!(yard.run("scene_set item: 'p', level: 4")["summary"], "set `p`: x -2, y 6, level 4");
    assert_eq!(yard.data()["items"][0]["id"], "a");
}

#[test]
fn keys_are_written_in_the_formats_order() {
    let calls =
        ["facing: 'left'", "id: 'd'", "depth: 'back'", "class: 'c'"].map(|set| format!("scene_set item: 0, {set}"));
    let text = edited(&scene(&[&item("doll", "", 0, 0)]), &calls.each_ref().map(String::as_str));
    assert_eq!(text, scene(&[&item("doll", "id: 'd', class: 'c', depth: 'back', facing: 'left', ", 0, 0)]));
}

#[test]
fn a_track_follows_its_item_through_renaming_copying_and_removal() {
    let mut yard = Yard::new(&scene(&[&item("pine", "", 0, 0)]));
    yard.run("scene_key_set item: 0, t: 500, move: [16, 8], duration: 1000");
    yard.run("scene_key_set item: 'pine', t: 250, show: false");
    yard.run("scene_set item: 'pine', id: 'tree'");
    yard.refuses("scene_set item: 'tree', id: ''", "has a track");
    yard.run("scene_duplicate item: 'tree', by: [0, 1]");
    yard.run("scene_remove item: 'tree'");
    let keys = json!([{ "t": 0, "move": [0, 0] }, { "t": 250, "show": false }, { "t": 500, "move": [16, 8] }]);
    assert_eq!(yard.data()["motion"], json!({ "duration": 1000, "tracks": [{ "item": "tree-2", "keys": keys }] }));
    yard.refuses("scene_key_set item: 0, t: 1000", "not below the duration");
    yard.refuses("scene_key_remove item: 0, t: 0", "needs its key at 0");
    yard.refuses("scene_key_remove item: 0, t: 7", "0, 250, 500");
    [500, 250, 0].iter().for_each(|t| drop(yard.run(&format!("scene_key_remove item: 0, t: {t}"))));
    assert_eq!(yard.data()["motion"]["tracks"], json!([]));
}

#[test]
fn a_group_moves_and_sorts_as_one_and_ungroups_to_the_same_text() {
    let mut yard = Yard::new(&row_of_boxes());
    assert_eq!(yard.run("scene_group items: ['a', 'b'], class: 'pair'")["path"], "0");
    assert_eq!(yard.run("scene_move item: '0', by: [3, 0]")["path"], "1");
    yard.refuses("scene_move item: '1', tile: [0, 0, 0]", "no place of its own");
    yard.refuses("scene_set item: '1', level: 2", "a group has no `level`");
    yard.refuses("scene_set item: '1', group: '1'", "inside itself");
    yard.refuses("scene_group items: ['c', 'a']", "the same list");
    assert_eq!(yard.run("scene_set item: 'c', group: '1'")["path"], "0.0");
    assert_eq!(yard.run("scene_set item: 'c', group: ''")["path"], "0");
    yard.run("scene_move item: '1', by: [-3, 0]");
    yard.run("scene_ungroup item: '0'");
    assert_eq!(yard.text(), row_of_boxes());
}

#[test]
fn a_group_that_is_a_link_is_not_ungrouped() {
    let link = format!("{{ group: {{}}, href: '/', title: 'Home', items: [{}] }}", item("box", "", 0, 0));
    Yard::new(&scene(&[&link])).refuses("scene_ungroup item: 0", "would lose the group's `href`");
}

#[test]
fn a_mark_passes_between_a_group_and_its_members() {
    let mut yard = Yard::new(&scene(&[&item("mat", "depth: 'back', ", 1, 0), &item("box", "", 0, 0)]));
    assert_eq!(yard.run("scene_group items: [0]")["path"], "0");
    yard.run("scene_set item: '0.0', depth: 'auto'");
    yard.run("scene_ungroup item: 0");
    assert_eq!(yard.data()["items"][0], json!({ "object": "mat", "depth": "back", "at": { "tile": [1, 0, 0] } }));
}

#[test]
fn runs_that_an_edit_or_its_sort_brings_together_stay_apart() {
    let [a, b] = ["a", "b"].map(|name| variant(name, &item("box", "", 0, 0)));
    let [c, d] = ["c", "d"].map(|name| variant(name, &item("box", "", 2, 0)));
    for call in ["scene_remove item: 2", "scene_move item: 2, tile: [3, 0, 0]", "scene_set item: 2, depth: 'back'"] {
        let mut yard = Yard::new(&scene(&[&a, &b, &item("box", "", 1, 0), &c, &d]));
        yard.run(call);
        let items = yard.data()["items"].as_array().unwrap().clone();
        let wrapper = items.iter().find(|entry| entry["group"] == json!({})).expect(call);
        assert_eq!(wrapper["items"], json5::from_str::<serde_json::Value>(&format!("[{c}, {d}]")).unwrap());
        assert_eq!(yard.run("scene_sort")["changed"], json!([]));
    }
}

#[test]
fn a_wrapper_keeps_the_mark_of_its_run() {
    let marked = |name| variant(name, &item("box", "", 0, 0)).replace("items", "depth: 'front', items");
    let mut yard = Yard::new(&scene(&[&marked("a"), &item("box", "", 1, 0), &marked("b")]));
    yard.run("scene_sort");
    let last = &yard.data()["items"][2];
    assert_eq!((&last["group"], &last["depth"]), (&json!({}), &json!("front")));
}

#[test]
fn layers_carry_their_items() {
    let mut yard = Yard::new(&row_of_boxes());
    yard.run("scene_layer_new layer: 'town'");
    yard.run("scene_layer_new layer: 'roofs', name: 'Roofs', parent: 'town'");
    yard.refuses("scene_layer_new layer: 'town'", "another layer");
    yard.refuses("scene_layer_move layer: 'town', parent: 'roofs'", "circle");
    yard.refuses("scene_set item: 'a', layer: 'twon'", "did you mean `town`");
    yard.run("scene_set item: 'a', layer: 'town'");
    yard.run("scene_set item: 'b', layer: 'roofs'");
    yard.run("scene_layer_move layer: 'town', by_tile: [3, 0]");
    yard.run("scene_layer_remove layer: 'roofs'");
    let on_town = |id, col| json!({ "object": "box", "id": id, "layer": "town", "at": { "tile": [col, 0, 0] } });
    assert_eq!(yard.data()["items"].as_array().unwrap()[1..], [on_town("a", 3), on_town("b", 4)]);
    yard.run("scene_layer_remove layer: 'town', with_items: true");
    assert_eq!(
        yard.data(),
        json!({ "layers": [], "items": [{ "object": "box", "id": "c", "at": { "tile": [2, 0, 0] } }] })
    );
}

#[test]
fn sorting_counts_the_pixels_that_the_files_order_gets_wrong() {
    let mut yard = Yard::new(&scene(&[&item("pine", "", 0, 0), &item("mat", "", 0, 0)]));
    assert_eq!(yard.run("scene_items")["sorted"], false);
    let reply = yard.run("scene_sort");
    // The rows of the tile's top down to its middle, of 2, 6 … 30 and 30 pixels, under a tree that is 20 wide.
    assert_eq!(reply["changed_pixels"], 2 + 6 + 10 + 14 + 18 + 4 * 20);
    assert_eq!(reply["moved"], json!([{ "from": "1", "to": "0" }, { "from": "0", "to": "1" }]));
    assert_eq!(yard.run("scene_sort")["changed_pixels"], 0);
}

#[test]
fn a_maps_standing_tiles_sort_with_the_items_but_stay_out_of_the_file() {
    let tiles = (0..4).rev().map(|col| item("pine", "", col, col % 2)).collect::<Vec<_>>();
    let text = scene(&tiles.iter().map(String::as_str).collect::<Vec<_>>());
    let mut yard = Yard::new(&text.replacen('{', "{ map: { file: 'map.tmx', standing: ['trees'] },", 1));
    let picture = Raster::from_fn(Rect::new(0, 0, 32, 32), |_| Color::new(1, 2, 3, 255));
    yard.write("scenes/tree.png", png::encode(&picture, 1).unwrap());
    yard.write(
        "scenes/map.tmx",
        r#"<map orientation="isometric" width="3" height="2" tilewidth="32" tileheight="16">
          <tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="1" columns="1">
            <image source="tree.png" width="32" height="32"/></tileset>
          <layer name="trees" width="3" height="2"><data encoding="csv">1,1,0,1,0,1</data></layer></map>"#,
    );
    yard.run("scene_place object: 'hut', tile: [1, 1, 0]");
    let listed = yard.run("scene_items");
    assert_eq!((&listed["sorted"], listed["items"].as_array().unwrap().len()), (&json!(true), 5));
    assert_eq!(yard.data()["items"][0]["at"], json!({ "tile": [0, 0, 0] }));
}

#[test]
fn a_footprint_sorts_the_scenes_that_use_it_in_the_same_step() {
    let before = scene(&[&item("hut", "", 0, 0), "{ object: 'pine', at: { px: [26, 4] } }"]);
    let mut yard = Yard::new(&before);
    yard.refuses("object_footprint name: 'box', footprint: [2, 2]", "is a block");
    yard.refuses("object_footprint name: 'hut', footprint: [0, 17]", "1 to 16");
    assert_eq!(yard.run("object_footprint name: 'hut', footprint: [3, 3]")["scenes"][0]["scene"], "s");
    assert!(yard.file("objects/hut.json5").contains("anchor: [32, 39], footprint: [3, 3], keys"));
    assert_eq!(yard.data()["items"][1]["object"], "hut");
    yard.run("undo");
    assert_eq!((yard.text(), yard.run("object_show name: 'hut'")["footprint"].take()), (before, json!([1, 1])));
}

#[test]
fn new_files_load_and_a_bare_picture_gets_one_for_its_footprint() {
    let mut yard = Yard::new(&row_of_boxes());
    let picture = Raster::from_fn(Rect::new(0, 0, 4, 4), |_| Color::new(1, 2, 3, 255));
    yard.write("objects/v1.2.png", png::encode(&picture, 1).unwrap());
    yard.run("object_footprint name: 'v1.2', footprint: [2, 1]");
    assert_eq!(
        yard.file("objects/v1.2.json5"),
        "{\n  kind: 'sprite',\n  footprint: [2, 1],\n  image: 'v1.2.png',\n}\n"
    );
    yard.run("object_new name: 'props/copy', image: 'objects/v1.2.png'");
    assert!(yard.file("objects/props/copy.json5").contains("image: '../v1.2.png'"));
    yard.run("object_new name: 'blank', footprint: [2, 2]");
    yard.run("scene_new name: 'more/other'");
    yard.run("scene_place scene: 'other', object: 'blank', tile: [0, 0, 0]");
    let expected = scene(&[&item("blank", "", 0, 0)]).replacen('\n', "\n  output: 'other.svg',\n", 1);
    assert_eq!(yard.file("scenes/more/other.json5"), expected);
    yard.refuses("object_new name: 'elsewhere/pine'", "already");
    yard.refuses("object_new name: 'Pine'", "pine.json5` exists already");
    yard.refuses("scene_new name: 'S'", "s.json5` exists already");
    yard.refuses("object_new name: 'lost', image: 'none.png'", "does not exist");
    yard.refuses("scene_new name: 'third', output: 'Other.svg'", "has that output already");
    for name in ["", "../up", "/root", ".hidden", "a:b", "Aux", "com1.old/a", "a.json5", "a\\\\b"] {
        yard.refuses(&format!("scene_new name: '{name}'"), "cannot be a name");
    }
}

#[test]
fn mistakes_are_explained_and_change_nothing() {
    let mut yard = Yard::new(&scene(&[&item("box", "id: '1', ", 0, 0), &item("box", "id: 'tower', ", 1, 0)]));
    for (call, words) in [
        ("scene_place object: 'pien', tile: [0, 0, 0]", "did you mean `pine`"),
        ("scene_place object: 'pine'", "needs a place"),
        ("scene_place object: 'pine', tile: [0, 0, 0], level: 1", "goes with `px`"),
        ("scene_place object: 'pine', tile: [0, 0]", "`tile` is wrong: expected 3 whole numbers"),
        ("scene_place object: 'pine', px: [900000, 0]", "is too large"),
        ("scene_place object: 'pine', px: [0, 0], level: 2147483647", "level"),
        ("scene_place object: 'pine', px: [0, 0], id: 'tower'", "another item has the id"),
        ("scene_move item: 'tower', by: [1], by_px: 'far'", "`by` is wrong"),
        ("scene_key_set item: 'tower', t: -1", "`t` is wrong"),
        ("scene_remove item: []", "`item` is wrong"),
        ("scene_place tile: [0, 0, 0]", "missing parameter `object`"),
        ("scene_place object: 'pine', tiel: [0, 0, 0]", "did you mean `tile`"),
        ("scene_move item: 'towre', by: [1, 0]", "did you mean `tower`"),
        ("scene_move item: 'tower', by: [1000000, 0]", "1000000"),
        ("scene_move item: 'tower', by: [1, 0], tile: [0, 0, 0]", "both a place and a distance"),
        ("scene_move item: 0.1, by: [1, 0]", "in quotes"),
        ("scene_move item: '1', by: [1, 0]", "write `id:1` or `path:1`"),
        ("scene_set item: 'id:1', facing: 'left'", "not a rig"),
        ("scene_set item: 'path:1'", "nothing to set"),
        ("scene_remove item: '0.0'", "unknown item"),
        ("scene_remove scene: 'none', item: 0", "unknown scene"),
        ("scene_raise item: 0", "unknown command"),
        ("save", "unknown command"),
    ] {
        yard.refuses(call, words);
    }
    assert!(!yard.path(".pixpub").exists());
}

#[test]
fn an_edit_may_mend_a_broken_scene() {
    let mut yard = Yard::new(&scene(&[&item("gone", "", 0, 0), &item("box", "", 1, 0)]));
    yard.refuses("scene_move item: 1, by: [1, 0]", "unknown object `gone`");
    yard.run("scene_remove item: 0");
}

#[test]
fn every_command_and_parameter_has_help_at_every_frontend() {
    for command in Command::offered_by(Frontend::Editor).chain(Command::offered_by(Frontend::Agent)) {
        let (schema, cli) = (command.schema(), command.augment(clap::Command::new(command.name)));
        let about = cli.get_about().unwrap().to_string();
        assert!(schema["description"].as_str().unwrap().starts_with(&about), "{}", command.name);
        let properties = schema["properties"].as_object().unwrap();
        assert_eq!(properties.len(), cli.get_arguments().count(), "{}", command.name);
        assert!(
            properties.values().all(|property| property["description"].as_str().is_some_and(|help| !help.is_empty()))
        );
    }
}

#[test]
fn a_scene_with_only_a_png_is_listed_as_published() {
    let mut yard = Yard::new("{ image: { file: 's.png' } }");
    yard.write("scenes/t.json5", "{}");
    let list = yard.session.run("scene_list", json!({})).unwrap();
    assert_eq!(list.json()["scenes"][0]["image"], "s.png");
    assert_eq!(list.lines.iter().map(|line| line.contains("not published")).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_new_list_of_items_goes_after_the_map() {
    let mut root = Node::parse(&SourceText { text: "{ map: {} }".into(), ..Default::default() }.into()).unwrap();
    root.set("items", json!([]), &key_order::SCENE);
    assert_eq!(root.to_string(), "{ map: {}, items: [] }");
}
