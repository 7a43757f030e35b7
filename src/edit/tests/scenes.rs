use serde_json::json;

use super::{Yard, item, scene, variant};

#[test]
fn a_scene_is_cloned_renamed_and_deleted_and_each_is_undone() {
    let text = "// Mine.\n{ output: 's.svg', items: [] }\n";
    let mut yard = Yard::new(text);
    yard.run("scene_clone name: 't'");
    assert_eq!(yard.file("scenes/t.json5"), text.replace("s.svg", "t.svg"));
    yard.refuses("scene_clone name: 'T'", "already");
    yard.refuses("scene_rename name: 'a/b'", "stays in its folder");
    yard.run("scene_rename name: 'u'");
    yard.run("scene_delete scene: 't'");
    assert_eq!((yard.site().scene_names(), yard.file("scenes/u.json5").as_str()), (vec!["u"], text));
    (0..3).for_each(|_| drop(yard.run("undo")));
    assert_eq!((yard.site().scene_names(), yard.text().as_str()), (vec!["s"], text));

    yard.write("scenes/host.json5", "{ items: [{ scene: 's' }] }");
    yard.refuses("scene_delete", "included in `host`");
}

#[test]
fn settings_are_set_checked_and_removed() {
    let mut yard = Yard::new("{ items: [] }");
    yard.write("manifest.json5", "{ themes: { dark: { multiply: '#888' } } }");
    yard.write("scenes/t.json5", "{ output: 't.svg', items: [] }");
    yard.run("scene_settings title: 'Hi', view: 'side', view_box: [0, 0, 8, 4], themes: 'dark', tick: 50");
    let all =
        json!({ "title": "Hi", "view": "side", "viewBox": [0, 0, 8, 4], "themes": ["dark"], "tick": 50, "items": [] });
    assert_eq!(yard.data(), all);
    yard.refuses("scene_settings output: 'T.svg'", "has that output");
    yard.refuses("scene_settings background: 'nocolour'", "nocolour");
    yard.run("scene_settings title: '', view: '', fit: true, themes: '', tick: 0");
    assert_eq!(yard.data(), json!({ "items": [] }));
}

#[test]
fn a_copy_is_pasted_into_another_scene_with_its_track_and_a_free_id() {
    let mut yard = Yard::new(&scene(&[]));
    let motion = "motion: { duration: 900, tracks: [{ item: 'a', keys: [{ t: 0 }] }] }";
    let source = item("box", "id: 'a', layer: 'l', ", 0, 0);
    yard.write("scenes/t.json5", format!("{{ layers: [{{ id: 'l', name: 'L' }}], items: [{source}], {motion} }}"));
    let text = yard.run("scene_copy scene: 't', item: 'a'")["summary"].take();
    yard.run(&format!("scene_paste text: {text}; scene_paste text: {text}, by_tile: [1, 0]"));
    let data = yard.data();
    assert_eq!(data["items"][1], json!({ "object": "box", "id": "a-2", "at": { "tile": [1, 0, 0] } }));
    assert_eq!((&data["motion"]["duration"], &data["motion"]["tracks"][1]["item"]), (&json!(900), &json!("a-2")));
    yard.refuses("scene_paste text: '7'", "not a copied item");
}

#[test]
fn the_copy_of_a_variant_is_a_new_variant_of_its_run() {
    let (pine, hut) = (item("pine", "", 0, 0), item("hut", "", 5, 5));
    let mut yard = Yard::new(&scene(&[&variant("a", &pine), &variant("b", &pine), &hut]));
    yard.run("scene_duplicate item: 0");
    assert_eq!(yard.text(), scene(&[&variant("a", &pine), &variant("b", &pine), &variant("a-2", &pine), &hut]));
}

#[test]
fn undo_can_skip_a_step_that_clashes() {
    let mut yard = Yard::new(&scene(&[&item("box", "id: 'a', ", 0, 0), &item("box", "id: 'b', ", 1, 0)]));
    yard.run("scene_remove item: 'a'");
    yard.run("scene_move item: 'b', tile: [2, 0, 0]");
    yard.write("scenes/s.json5", yard.text().replace("[2, 0, 0]", "[7, 0, 0]"));
    yard.refuses("undo", "conflicts");
    yard.refuses("undo skip: 2", "nothing to undo");
    yard.run("undo skip: 1");
    assert_eq!(yard.text(), scene(&[&item("box", "id: 'a', ", 0, 0), &item("box", "id: 'b', ", 7, 0)]));
    assert_eq!(yard.session.history().undo, None);
}
