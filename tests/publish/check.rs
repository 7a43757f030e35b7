use serde_json::json;

use crate::support::Picture;
use crate::support::sites::{RED, WALK, built_site, each, scene, site, square};

#[test]
fn writes_nothing_and_lists_each_moving_items_copies() {
    let site = site();
    site.write("scenes/walk.json5", WALK.replace("output: 'walk.svg',", ""));
    let before = site.files("");
    site.run(&["check"]).exits(0).says("2  walker").says("3 scenes checked");
    assert_eq!(site.json(&["check"])["unpublished"][0]["copies"], json!({ "walker": 2 }));
    assert_eq!(site.files(""), before);
}

#[test]
fn finds_a_broken_object_that_no_scene_uses() {
    let site = site();
    site.write("objects/spare.json5", square("puce"));
    site.run(&["build"]).exits(0);
    site.run(&["check"]).exits(1).says("objects/spare.json5:1:");
}

#[test]
fn warns_of_depth_order_where_a_build_does_not() {
    let site = site();
    site.write("scenes/walk.json5", WALK.replace("[-1, -1, 0]", "[0, 0, 1]"));
    assert_eq!(site.json(&["build"])["problems"], json!([]));
    site.run(&["check"]).exits(0).says("not in depth order").says("scene sort");
}

#[test]
fn agrees_with_resvg_on_translucent_and_scaled_scenes() {
    let site = site();
    site.write("objects/red.json5", square("#ff204077"));
    site.write("scenes/walk.json5", WALK.replace("[-1, -1, 0]", "[0, 0, 1]").replace("output", "scale: 3, output"));
    site.run(&["check"]).exits(0);
}

#[test]
fn published_fails_for_a_missing_an_outdated_and_a_stray_file() {
    let site = built_site();
    site.write("out/logo.svg", "<svg/>");
    site.run(&["check", "--published"]).exits(0);
    site.remove(".pixpub");
    site.write("palette.json5", "{ red: '#e00' }");
    site.remove("scenes/b.json5");
    site.write("scenes/walk.json5", WALK);
    let before = site.files("");
    let report = site.run(&["check", "--published", "--json"]).exits(1).json();
    let messages = [
        "`a.svg` is not what its sources give",
        "`walk.svg` has not been published",
        "no scene gives `b.svg` any more",
    ];
    assert_eq!(each(&report["problems"], "message"), messages);
    assert_eq!(site.files(""), before);
}

#[test]
fn published_compares_the_folder_and_the_options_that_it_is_given() {
    let site = site();
    site.run(&["build", "--flat", "--out", "dist"]).exits(0);
    site.run(&["check", "--published", "--flat", "--out", "dist"]).exits(0);
    site.run(&["check", "--published"]).exits(1);
}

#[test]
fn check_warns_of_pictures_that_share_a_name_unless_one_is_a_sheet() {
    let site = site();
    site.write("objects/van.png", Picture { width: 1, height: 1, pixels: vec![RED] }.encode());
    site.write("objects/van.aseprite", "");
    site.run(&["check"]).exits(0).says("the name `van` belongs to both");
    site.write("scenes/c.json5", scene("c.svg", "van"));
    assert_eq!(each(&site.run(&["check", "--json"]).exits(1).json()["problems"], "severity"), ["error"]);
    site.remove("scenes/c.json5");
    site.write("objects/truck.json5", "{ kind: 'sprite', image: 'van.png' }");
    assert_eq!(site.json(&["check"])["problems"], json!([]));
}

#[test]
fn a_file_of_another_tool_gets_one_message_that_names_it() {
    let files = [
        ("scenes/town.json", r#"{ "type": "map", "tilewidth": 32, "tileheight": 16, "layers": [{}] }"#, "a Tiled map"),
        ("scenes/hero.json", r#"{ "frames": {}, "meta": { "app": "Aseprite" } }"#, "exported sprite sheet"),
        ("scenes/c.json5", &scene("c.svg", "rod"), "`rod.jpg` is not read"),
    ];
    for (name, text, cause) in files {
        let site = site();
        site.write(name, text);
        site.write("objects/rod.jpg", "");
        let report = site.run(&["check", "--json"]).exits(1).says(cause).json();
        assert_eq!(each(&report["problems"], "file"), [name]);
    }
}
