use serde_json::json;

use super::Yard;
use crate::source::tests::pictures::png;

fn yard() -> Yard {
    let lamp = "{ object: 'lamp', id: 'a', at: { px: [0, 0] } }";
    let yard = Yard::new(&format!("{{ items: [{{ group: {{ class: 'street' }}, items: [{lamp}] }}] }}"));
    yard.write("sheet.png", png(&["rgb"]));
    yard.write(
        "objects/lamp.json5",
        "{ kind: 'sprite', image: '../sheet.png', cell: [1, 1], states: { off: 0, on: 1 } }",
    );
    yard
}

#[test]
fn an_items_state_link_and_data_are_set_and_removed() {
    let mut yard = yard();
    let before = yard.data();
    yard.run(
        "scene_set item: 'a', state: 'on', hover: 'off', click: 'on', href: '/a', title: 'A', data: ['x=1=2', 'y=3']",
    );
    let expected = "{ object: 'lamp', id: 'a', state: 'on', at: { px: [0, 0] }, data: { x: '1=2', y: '3' }, \
        hover: 'off', click: 'on', href: '/a', title: 'A' }";
    assert_eq!(
        yard.data()["items"][0]["items"][0].to_string(),
        json5::from_str::<serde_json::Value>(expected).unwrap().to_string()
    );
    yard.run("scene_set item: 'a', state: '', hover: '', click: '', href: '', title: '', data: ['x=', 'y=', 'z=']");
    assert_eq!(yard.data(), before);
}

#[test]
fn a_group_a_new_item_and_a_key_take_them_too() {
    let mut yard = yard();
    yard.run("scene_set item: '0', hover: 'on', href: '#b', title: 'B', data: ['x=1']");
    yard.run("scene_place object: 'lamp', id: 'b', px: [0, 50], state: 'on', data: ['x=2']");
    yard.run("scene_key_set item: 'b', t: 100, state: 'off'");
    let data = yard.data();
    let [group, placed] = [0, 1].map(|index| &data["items"][index]);
    assert_eq!(group["group"], json!({ "class": "street", "data-x": "1" }));
    assert_eq!([&group["hover"], &group["href"], &placed["state"], &placed["data"]["x"]], ["on", "#b", "on", "2"]);
    assert_eq!(data["motion"]["tracks"][0]["keys"][1], json!({ "t": 100, "state": "off" }));
}

#[test]
fn a_sheet_becomes_an_object_with_states() {
    let mut yard = yard();
    yard.run("object_new name: 'hero', image: 'sheet.png', cell: [1, 1], ms: 80, start: 'walk', states: ['idle=0', 'walk=1, 2']");
    let expected = json!({
        "kind": "sprite", "image": "../sheet.png", "cell": [1, 1], "ms": 80,
        "start": "walk", "states": { "idle": 0, "walk": [1, 2] },
    });
    assert_eq!(json5::from_str::<serde_json::Value>(&yard.file("objects/hero.json5")).unwrap(), expected);
}

#[test]
fn a_sheet_becomes_ground_or_props_whose_states_speak_to_routes() {
    let mut yard = yard();
    let sheet = "image: 'sheet.png', cell: [1, 1], states: ['a=0', 'b=1']";
    yard.run(&format!("object_new name: 'tiles', block: [1, 1, 0], anchor: [0, 8], {sheet}, not_walkable: ['b']"));
    yard.run(&format!("object_new name: 'props', anchor: 'feet', crop: [1, 0, 2, 1], {sheet}, not_solid: ['a']"));
    yard.run("object_new name: 'plain', block: [2, 1, 1]");
    let [tiles, props, plain] = ["tiles", "props", "plain"]
        .map(|name| json5::from_str::<serde_json::Value>(&yard.file(&format!("objects/{name}.json5"))).unwrap());
    let expected = json!({
        "kind": "block", "size": [1, 1, 0], "anchor": [0, 8], "image": "../sheet.png", "cell": [1, 1],
        "states": { "a": 0, "b": { "frames": [1], "walkable": false } },
    });
    assert_eq!(tiles, expected);
    assert_eq!((&props["anchor"], &props["crop"]), (&json!("feet"), &json!([1, 0, 2, 1])));
    assert_eq!(props["states"], json!({ "a": { "frames": [0], "solid": false }, "b": 1 }));
    assert!(plain["faces"]["left"].is_string());
}

#[test]
fn a_footprint_is_not_written_into_an_atlas() {
    let mut yard = yard();
    let atlas =
        r#"{ "frames": [{ "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } }], "meta": { "image": "../sheet.png" } }"#;
    yard.write("objects/hero.json", atlas);
    yard.run("object_footprint name: 'hero', footprint: [2, 2]");
    assert_eq!(yard.file("objects/hero.json"), atlas);
    assert!(yard.file("objects/hero.json5").contains("hero.json"));
}

#[test]
fn wrong_states_links_and_sheets_are_refused() {
    let mut yard = yard();
    for (call, words) in [
        ("scene_set item: 'a', state: 'of'", "did you mean `off`"),
        ("scene_set item: '0', state: 'on'", "a group has no `state`"),
        ("scene_set item: '0', click: 'open'", "there is no state `open`"),
        ("scene_set item: 'a', href: 'javascript:go()', title: 'Go'", "cannot start with `javascript:`"),
        ("scene_set item: 'a', href: '/a'", "needs a `title`"),
        ("scene_set item: 'a', data: ['day']", "expected a name, `=` and a value"),
        ("scene_set item: 'a', data: ['Day=2']", "`data-Day`"),
        ("scene_key_set item: 'a', t: 0, state: 'lit'", "there is no state `lit`"),
        ("object_new name: 'b', cell: [1, 1]", "`cell` needs an `image`"),
        ("object_new name: 'b', image: 'sheet.png', cell: [1, 1], states: ['a=3']", "there is no frame 3"),
        ("object_new name: 'b', image: 'sheet.png', states: ['a=one']", "not a list of frames"),
        ("object_new name: 'b', image: 'sheet.png', states: ['a=0', 'a=0']", "given twice"),
        ("object_new name: 'b', image: 'sheet.png', states: ['sea=0'], not_walkable: ['see']", "did you mean `sea`"),
        ("object_new name: 'b', anchor: 'head'", "`anchor` is wrong"),
        ("object_new name: 'b', block: [1, 1, 0], footprint: [1, 1]", "its `size` says"),
    ] {
        yard.refuses(call, words);
    }
}
