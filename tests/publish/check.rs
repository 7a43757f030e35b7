use serde_json::json;

use crate::support::sites::{WALK, built_site, each, site, square};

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
fn warns_of_depth_order_and_jumpy_moves_where_a_build_does_not() {
    let site = site();
    site.write("scenes/walk.json5", WALK.replace("[-1, -1, 0]", "[0, 0, 1]").replace("[0, 22]", "[37, 20]"));
    assert_eq!(site.json(&["build"])["problems"], json!([]));
    site.run(&["check"]).exits(0).says("not in depth order").says("scene sort").says("37, 20");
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
