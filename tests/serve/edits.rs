use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::client::{SCENE, Served, subject, yard};
use crate::support::{Picture, eventually};

fn command(name: &str, mut params: Value, served: &Served) -> Value {
    params["scene"] = "yard".into();
    params["if_version"] = served.call("scene", json!({}))["scene"]["file_version"].clone();
    json!({ "site": "manifest.json5", "subject": subject(), "command": name, "params": params, "time": 0 })
}

#[test]
fn an_edit_is_saved_sorted_shown_and_published() {
    let served = Served::start(yard());
    let answer = served.call("edit", command("scene_move", json!({ "item": "walker", "tile": [-1, -1, -1] }), &served));
    assert_eq!(answer["paths"], json!(["0"]));
    assert_eq!(answer["shown"]["scene"]["entries"][0]["id"], "walker");
    let text = served.site.text(SCENE);
    assert!(text.find("'blue'") < text.find("'red'"), "{text}");
    eventually("the new SVG", || answer["shown"]["scene"]["svg"] == served.site.text("published/yard.svg"));
}

#[test]
fn each_of_a_series_of_edits_is_shown() {
    let served = Served::start(yard());
    for column in 2..5 {
        let answer =
            served.call("edit", command("scene_move", json!({ "item": "walker", "by_tile": [1, 0, 0] }), &served));
        assert_eq!(answer["shown"]["scene"]["entries"][1]["at"]["tile"][0], column);
    }
}

#[test]
fn a_dry_run_shows_the_new_depth_and_leaves_no_trace() {
    let served = Served::start(yard());
    let before = served.site.text(SCENE);
    let colour_at_the_post = |y: i32| {
        let mut call = command("scene_move", json!({ "item": "walker", "px": [0, y] }), &served);
        call["params"]["dry_run"] = false.into();
        let dry_run = served.call("dry_run", call);
        let (_, png) = dry_run["picture"]["url"].as_str().unwrap().split_once(',').unwrap();
        Picture::decode(&BASE64_STANDARD.decode(png).unwrap()).at(40, 15)
    };
    assert_eq!(colour_at_the_post(2), [0, 0, 255, 255]);
    assert_eq!(colour_at_the_post(-2), [255, 0, 0, 255]);
    assert_eq!(served.site.text(SCENE), before);
    assert_eq!(served.call("pending", json!({ "site": "manifest.json5" }))["history"]["undo"], json!(null));
}

#[test]
fn an_edit_from_a_page_that_has_not_seen_the_last_save_is_refused() {
    let served = Served::start(yard());
    let stale = command("scene_remove", json!({ "item": "path:0" }), &served);
    served.site.edit(SCENE, "items: [", "items: [{ object: 'blue', at: { tile: [-3, 0, 0] } },");
    let saved = served.site.text(SCENE);
    assert_eq!(served.post("edit", &stale.to_string()).status, 422);
    assert_eq!(served.site.text(SCENE), saved);
}

#[test]
fn a_step_sets_a_key_from_where_the_item_is_at_that_time() {
    let served = Served::start(yard());
    let mut call = command("scene_key_set", json!({ "item": "path:1", "t": 500 }), &served);
    call["step"] = json!({ "by_px": [-16, 8] });
    let key = &served.call("edit", call)["shown"]["scene"]["entries"][1]["keys"][1];
    assert_eq!((&key["t"], &key["move"]), (&json!(500), &json!([-32, 8])));
}

#[test]
fn the_scene_that_comes_with_an_edit_is_the_open_one_as_its_files_are() {
    let site = yard();
    site.write("scenes/other.json5", "{ items: [{ object: 'red', at: { tile: [0, 0, 0] } }] }");
    let served = Served::start(site);
    for (scene, dry_run, items) in [("other", false, 2), ("yard", true, 2), ("yard", false, 1)] {
        served.site.edit(SCENE, "items:", "/* Saved. */ items:");
        let params = json!({ "scene": scene, "item": 0, "dry_run": dry_run });
        let edit = json!({ "site": "manifest.json5", "command": "scene_remove", "params": params });
        let shown = served.call("edit", edit)["shown"]["scene"].take();
        assert_eq!(shown["entries"].as_array().unwrap().len(), items, "{scene} {dry_run}");
        assert_eq!(shown, served.call("scene", json!({}))["scene"]);
    }
}

#[test]
fn a_dropped_picture_may_be_named_apng() {
    let data = BASE64_STANDARD.encode(Picture { width: 1, height: 1, pixels: vec![[255; 4]] }.encode());
    let upload = json!({ "site": "manifest.json5", "file": "dot.apng", "data": data });
    assert_eq!(Served::start(yard()).call("examine", upload)["frame"], json!([1, 1]));
}
