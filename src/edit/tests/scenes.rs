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
    yard.write("scenes/host.json5", "{ items: [{ scene: 's' }], oops: 1 }");
    yard.refuses("scene_rename name: 'v'", "included in `host`");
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

#[test]
fn a_clone_names_each_of_its_images_anew_and_keeps_their_formats() {
    let mut yard = Yard::new("{ image: [{ file: 'a.png' }, { file: 'a.gif', fps: 5 }, { file: 'b.png' }], items: [] }");
    yard.run("scene_clone name: 't'");
    let images = "[{ file: 't.png' }, { file: 't.gif', fps: 5 }, { file: 't-2.png' }]";
    assert_eq!(yard.file("scenes/t.json5"), format!("{{ image: {images}, items: [] }}"));
    yard.write("scenes/s.json5", "{ image: { file: 's.gif' } }");
    yard.run("scene_clone name: 'u'");
    assert_eq!(yard.file("scenes/u.json5"), "{ image: { file: 'u.gif' } }");
}

#[test]
fn a_pasted_item_keeps_its_track_where_the_loop_has_no_tracks_yet() {
    let mut yard = Yard::new("{ items: [], motion: { duration: 2000 } }");
    let motion = "motion: { duration: 900, tracks: [{ item: 'a', keys: [{ t: 0 }] }] }";
    yard.write("scenes/t.json5", format!("{{ items: [{}], {motion} }}", item("box", "id: 'a', ", 0, 0)));
    let text = yard.run("scene_copy scene: 't', item: 'a'")["summary"].take();
    yard.run(&format!("scene_paste text: {text}"));
    assert_eq!(yard.data()["motion"], json!({ "duration": 2000, "tracks": [{ "item": "a", "keys": [{ "t": 0 }] }] }));
}

#[test]
fn ungrouping_hands_walkable_and_solid_to_the_members() {
    let members = [item("pine", "", 0, 0), item("pine", "solid: true, ", 1, 0)].join(", ");
    let mut yard =
        Yard::new(&scene(&[&format!("{{ group: {{}}, solid: false, walkable: true, items: [{members}] }}")]));
    yard.run("scene_ungroup item: 0");
    let said = [0, 1].map(|index| ["walkable", "solid"].map(|key| yard.data()["items"][index][key].as_bool()));
    assert_eq!(said, [[Some(true), Some(false)], [Some(true), Some(true)]]);
}

#[test]
fn a_first_key_makes_a_loop_that_is_long_enough_for_the_routes() {
    let walker = item("pine", "route: { via: [[5, 0]] }, ", 0, 0);
    let mut yard = Yard::new(&scene(&[&walker, &item("box", "id: 'a', ", 9, 9)]));
    yard.run("scene_key_set item: 'a', t: 500, move: [2, 0]");
    assert_eq!(yard.data()["motion"]["duration"], 8000);
}

#[test]
fn images_are_added_replaced_and_removed_whether_or_not_they_are_in_a_list() {
    let mut yard = Yard::new("{ image: { file: 'a.png', time: 5 }, items: [] }");
    yard.run("scene_image_set file: 'a.png', scale: 2");
    assert_eq!(yard.data()["image"], json!({ "file": "a.png", "scale": 2 }));
    yard.run("scene_image_set file: 'b.gif', size: [40, 30], fps: 10");
    assert_eq!(yard.data()["image"][1], json!({ "file": "b.gif", "size": [40, 30], "fps": 10 }));
    yard.refuses("scene_image_set file: 'c.mp4'", ".png");
    yard.refuses("scene_image_remove file: 'c.png'", "has no image `c.png`");
    yard.run("scene_image_remove file: 'a.png'");
    assert_eq!(yard.data()["image"].as_array().unwrap().len(), 1);
    yard.run("scene_image_remove file: 'b.gif'");
    assert_eq!(yard.data(), json!({ "items": [] }));
}

#[test]
fn a_text_is_written_and_changed() {
    let mut yard = Yard::new(&scene(&[&item("pine", "id: 'pine', ", 0, 0)]));
    yard.run("scene_text text: 'Hi', px: [0, 50], id: 'sign', align: 'center'");
    yard.run("scene_set item: 'sign', text: 'Ho', color: '#fff', scale: 2, align: ''");
    let expected = json!({ "text": "Ho", "color": "#fff", "scale": 2, "id": "sign", "at": { "px": [0, 50] } });
    assert_eq!(yard.data()["items"][1], expected);
    yard.refuses("scene_set item: 'pine', color: '#fff'", "`color`");
    yard.refuses("scene_text text: '☃', px: [0, 0]", "☃");
}

#[test]
fn a_banner_is_made_with_its_view_and_its_scenery_repeats_and_drifts() {
    let mut yard = Yard::new("{ items: [] }");
    yard.run("scene_new name: 't', view: 'side', view_box: [0, 0, 90, 40]");
    yard.run("scene_place scene: 't', object: 'pine', px: [0, 39]");
    let banner = |yard: &Yard| json5::from_str::<serde_json::Value>(&yard.file("scenes/t.json5")).unwrap();
    let still = banner(&yard);
    assert_eq!(still["view"], "side");
    yard.run("scene_set scene: 't', item: 0, repeat: 'x', drift: [-2.5, 0]");
    assert_eq!(
        [&banner(&yard)["items"][0]["repeat"], &banner(&yard)["items"][0]["drift"]],
        [&json!("x"), &json!([-2.5, 0])]
    );
    yard.run("scene_set scene: 't', item: 0, repeat: '', drift: [0, 0]");
    assert_eq!(banner(&yard), still);
    yard.refuses("scene_new name: 'u', view: 'sideways'", "`side`");
}
