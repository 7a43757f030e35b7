use serde_json::json;

use crate::client::{SCENE, Served, yard};
use crate::support::Picture;

#[test]
fn shows_the_very_svg_that_is_published() {
    let served = Served::start(yard());
    let scene = &served.call("scene", json!({}))["scene"];
    assert_eq!(scene["svg"], served.site.text("published/yard.svg"));
    assert_eq!(served.call("scene", json!({ "known_version": scene["version"] }))["scene"], json!(null));
}

#[test]
fn a_save_is_announced_and_a_broken_one_keeps_the_last_good_picture() {
    let served = Served::start(yard());
    let good = served.call("scene", json!({}));
    let mut events = served.events();
    events.next();
    served.site.edit(SCENE, "'red'", "'rde'");
    events.next();
    let broken = served.call("scene", json!({}));
    assert_eq!(broken["scene"], good["scene"]);
    assert_eq!(broken["errors"][0]["place"], "scenes/yard.json5:5:15");
    assert_eq!(broken["errors"][0]["snippet"][1], "'rde'");

    served.site.edit(SCENE, "'rde'", "'blue'");
    let mended = served.call("scene", json!({}));
    assert_eq!((&mended["errors"], &mended["scene"]["entries"][0]["object"]), (&json!([]), &json!("blue")));
}

#[test]
fn picks_by_the_pixel_that_is_drawn_at_a_time() {
    let served = Served::start(yard());
    served.call("scene", json!({}));
    let pick = |point: [i32; 2], time: u32| served.call("pick", json!({ "point": point, "time": time }));
    assert_eq!(pick([1, 0], 0), json!({ "path": "0", "tile": [0, 0, 0], "ground": null, "is_selected": false }));
    assert_eq!(pick([2, 0], 0)["path"], json!(null));
    assert_eq!(pick([16, 8], 0), json!({ "path": "1", "tile": [1, 0, 0], "ground": null, "is_selected": false }));
    assert_eq!(pick([16, 8], 500)["path"], json!(null));
    assert_eq!(pick([1, 0], 500)["path"], "1");
    assert_eq!(pick([i32::MIN, i32::MAX], u32::MAX)["path"], json!(null));
}

#[test]
fn a_grid_and_an_included_scene_are_one_row_each_and_are_picked_and_outlined_whole() {
    let site = yard();
    site.write("scenes/part.json5", "{ items: [{ group: {}, items: [{ object: 'red', at: { tile: [0, 0, 0] } }] }] }");
    let entries = "{ keys: { r: 'red' }, grid: ['rr'] }, { scene: 'part', at: { tile: [0, 1, 0] } }, { grid: ['.'] }";
    site.write(SCENE, format!("{{ items: [{entries}] }}"));
    let served = Served::start(site);
    let scene = &served.call("scene", json!({}))["scene"];
    let names: Vec<_> = scene["entries"].as_array().unwrap().iter().map(|entry| &entry["name"]).collect();
    assert_eq!(names, ["2 × 1 grid", "part", "1 × 1 grid"]);
    let pick = |point: [i32; 2]| served.call("pick", json!({ "point": point, "time": 0 }))["path"].clone();
    assert_eq!([[0, 0], [16, 8], [-16, 8]].map(pick), ["0", "0", "1"]);
    let outline = served.call("overlay", json!({ "selected": ["0"], "time": 0 }));
    assert!(["M-1 -12h", "M15 -4h"].iter().all(|edge| outline[0]["d"].as_str().unwrap().contains(edge)), "{outline}");
}

#[test]
fn the_tile_under_the_pointer_is_on_the_level_of_the_ground_and_not_of_what_hangs_over_it() {
    let site = yard();
    site.write(
        "objects/hill.json5",
        "{ kind: 'block', size: [2, 2, 1], faces: { top: '#0f0', left: '#0a0', right: '#080' } }",
    );
    site.edit(
        SCENE,
        "'red', at: { tile: [0, 0, 0] } }",
        "'red', at: { px: [0, 0], level: 5 } }, { object: 'hill', at: { tile: [0, 0, 1] } }",
    );
    let served = Served::start(site);
    served.call("scene", json!({}));
    assert_eq!(
        served.call("pick", json!({ "point": [0, 0], "time": 0 })),
        json!({ "path": "0", "tile": [1, 1, 1], "ground": "1", "is_selected": false })
    );
}

#[test]
fn outlines_an_item_and_the_tile_that_it_stands_on() {
    let served = Served::start(yard());
    served.call("scene", json!({}));
    let figures = served.call("overlay", json!({ "selected": ["0"], "time": 0 }));
    assert_eq!(figures[0]["d"], "M0 -8 16 0 0 8 -16 0 0 -8");
    assert_eq!(figures[1]["d"], "M-1 -12h4M-1 2h4M-1 -12v14M3 -12v14");
}

#[test]
fn lists_the_times_at_which_an_item_changes_place() {
    let site = yard();
    let keys = "{ t: 0, move: [-16, -4] }, { t: 1000, move: [-16, -14] }";
    site.edit(SCENE, "{ t: 0 }, { t: 1000, move: [-32, 0] }", keys);
    let scene = Served::start(site).call("scene", json!({}));
    // It starts 4 pixels in front and steps back every 100 ms. A tie keeps the rest order.
    assert_eq!(scene["scene"]["entries"][1]["changes"], json!([500, 1600]));
}

#[test]
fn a_problem_names_its_item_however_the_lines_end_and_however_long_they_are() {
    for line_end in [" ", "\r", "\r\n", &" ".repeat(500)] {
        let site = yard();
        site.edit(SCENE, "tile: [1, 0, 0]", "tile: [9, 0, 0]");
        site.write(SCENE, format!("\u{feff}/* {} */{}", "é".repeat(50), site.text(SCENE).replace('\n', line_end)));
        let problems = &Served::start(site).call("checks", json!({}))["problems"];
        assert!(problems[0]["message"].as_str().unwrap().contains("never visible"), "{problems}");
        assert_eq!(problems[0]["item"], "1", "{line_end:?}");
    }
}

#[test]
fn only_the_warning_about_the_files_order_offers_a_sort() {
    let site = yard();
    site.edit(SCENE, "tile: [0, 0, 0] } },", "px: [16, 12] } }, { object: 'red', at: { tile: [9, 0, 0] } },");
    let problems = Served::start(site).call("checks", json!({}))["problems"].take();
    let sortable = problems.as_array().unwrap().iter().map(|problem| &problem["sortable"]);
    assert_eq!(sortable.collect::<Vec<_>>(), [true, false], "{problems}");
    assert!(problems[0]["message"].as_str().unwrap().contains("not in depth order"));
}

#[test]
fn checks_lists_each_warning_once_whether_the_stage_or_the_review_gave_it() {
    let site = yard();
    site.edit(SCENE, "[-40, -20, 80, 60]", "[400, 400, 80, 60]");
    let problems = Served::start(site).call("checks", json!({}))["problems"].take();
    let messages: Vec<_> = problems.as_array().unwrap().iter().map(|problem| &problem["message"]).collect();
    let expected = [
        "the `viewBox` misses all the art, so the picture is empty",
        "`red` (item 0) is never visible",
        "`walker` (item 1) is never visible",
    ];
    assert_eq!(messages, expected);
}

#[test]
fn an_item_is_on_its_layer_however_the_accents_are_stored() {
    let site = yard();
    site.edit(SCENE, "items: [", "layers: [{ id: 'e\u{301}', name: 'E' }], items: [");
    site.edit(SCENE, "object: 'red',", "object: 'red', layer: 'e\u{301}',");
    let scene = &Served::start(site).call("scene", json!({}))["scene"];
    assert_eq!(scene["entries"][0]["layer"], scene["layers"][0]["id"]);
}

#[test]
fn thumbnails_follow_their_objects() {
    let served = Served::start(yard());
    let corner = || {
        let gallery = served.call("gallery", json!({}));
        let url = gallery["sites"][0]["objects"][1]["picture"]["url"].as_str().unwrap();
        Picture::decode(&served.get(url).body).at(0, 0)
    };
    assert_eq!(corner(), [255, 0, 0, 255]);
    served.site.edit("objects/red.json5", "#f00", "#0f0");
    assert_eq!(corner(), [0, 255, 0, 255]);
}

#[test]
fn of_two_that_move_round_each_other_both_change_place() {
    let site = yard();
    let keys = "{ t: 0, move: [-16, -4] }, { t: 1000, move: [-16, -14] }] }, \
        { item: 'post', keys: [{ t: 0 }, { t: 1000, move: [1, 0] }";
    site.edit(SCENE, "{ t: 0 }, { t: 1000, move: [-32, 0] }", keys);
    site.edit(SCENE, "object: 'red',", "object: 'red', id: 'post',");
    let entries = Served::start(site).call("scene", json!({}))["scene"]["entries"].take();
    assert_eq!(entries[0]["changes"].as_array().unwrap().len(), 2);
    assert_eq!(entries[0]["changes"], entries[1]["changes"]);
}

#[test]
fn a_moving_group_has_keys_and_changes_place_as_its_member_would() {
    let site = yard();
    let keys = "{ t: 0, move: [-16, -4] }, { t: 1000, move: [-16, -14] }";
    site.edit(SCENE, "{ t: 0 }, { t: 1000, move: [-32, 0] }", keys);
    let walker = "at: { tile: [1, 0, 0] } }";
    site.edit(SCENE, "object: 'blue', id: 'walker',", "group: {}, id: 'walker', items: [{ object: 'blue',");
    site.edit(SCENE, walker, &format!("{walker}] }}"));
    let group = Served::start(site).call("scene", json!({}))["scene"]["entries"][1].take();
    assert_eq!((&group["kind"], &group["keys"][1]["move"]), (&json!("group"), &json!([-16, -14])));
    assert_eq!(group["changes"], json!([500, 1600]));
}

#[test]
fn checks_has_only_the_open_scenes_problems() {
    let site = yard();
    site.write("scenes/broken.json5", "{ items: [{ object: 'nothing', at: { px: [0, 0] } }] }");
    site.write("scenes/heavy.json5", "{ output: 'heavy.svg', items: [{ object: 'red', at: { px: [0, 0] } }] }");
    site.write("budgets.toml", "[output.'heavy.svg']\nraw = 1\n[output.'yard.svg']\nraw = 1");
    let problems = Served::start(site).call("checks", json!({}))["problems"].take();
    assert_eq!(problems.as_array().unwrap().len(), 1, "{problems}");
    assert!(problems[0]["message"].as_str().unwrap().contains("yard.svg"), "{problems}");
}

#[test]
fn checks_tells_of_a_file_in_the_way_of_an_output_beside_other_sites() {
    let site = yard();
    std::fs::remove_file(site.path("manifest.json5")).unwrap();
    site.write("manifests/manifest.json5", "{ name: 'one', source: '..', publish: { dir: '../published' } }");
    site.write("manifests/other.json5", "{ name: 'two', source: '..', publish: { dir: '../elsewhere' } }");
    site.write("published/yard.svg", "mine");
    let problems = Served::start(site).call("checks", json!({}))["problems"].take();
    assert_eq!(problems.as_array().unwrap().len(), 1, "{problems}");
    assert_eq!(problems[0]["message"], "`yard.svg` would overwrite a file that is not pixpub's");
}

#[test]
fn a_scene_whose_output_clashes_is_told_so_whichever_comes_first() {
    for other in ["a", "z"] {
        let site = yard();
        site.write(&format!("scenes/{other}.json5"), "{ output: 'yard.svg', items: [] }");
        let checks = Served::start(site).call("checks", json!({}));
        assert_eq!((&checks["lacks_output"], &checks["problems"][0]["severity"]), (&json!(false), &json!("error")));
    }
}

#[test]
fn an_object_does_not_get_the_sizes_of_a_scene_of_its_name() {
    let site = yard();
    site.write("objects/yard.json5", site.text("objects/red.json5"));
    let subject = json!({ "subject": { "site": "manifest.json5", "kind": "object", "name": "yard" } });
    assert!(Served::start(site).post("checks", &subject.to_string()).text().contains(r#""output":null"#));
}

#[test]
fn publish_names_each_folder_and_is_not_fine_over_a_budget_that_only_warns() {
    let site = yard();
    site.write("manifest.json5", "{ publish: { images: 'cards' } }");
    site.edit(SCENE, "items:", "image: { file: 'yard.png' }, items:");
    site.write("budgets.toml", "[output.'yard.svg']\nraw = 1\nseverity = 'warn'");
    let reply = Served::start(site).call("publish", json!({}));
    assert_eq!(reply["summary"], "published 2 files to `cards` and `published`, but over budget");
    assert_eq!(reply["fine"], false);
}

#[test]
fn the_states_to_try_include_those_of_a_pose() {
    let site = yard();
    site.edit("objects/red.json5", "keys:", "states: { lit: 0 }, keys:");
    site.edit(SCENE, "object: 'red'", "object: 'blue'");
    site.edit(SCENE, "t: 1000,", "t: 1000, pose: 'red',");
    assert_eq!(Served::start(site).call("scene", json!({}))["scene"]["states"], json!(["lit"]));
}
