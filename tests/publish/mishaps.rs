//! Files in the wrong place, names that clash, and options that do not go together.

use serde_json::json;

use crate::support::sites::{BLUE, RED, WALK, built_site, each, names, scene, site, square};
use crate::support::{Picture, Sandbox};

/// Two sites without names, each with a scene `walk`.
fn twins() -> Sandbox {
    let sites = site();
    sites.remove("manifest.json5");
    sites.write("scenes/walk.json5", WALK);
    for name in ["one", "two"] {
        sites.write(&format!("manifests/{name}.json5"), format!("{{ source: '..', publish: {{ dir: '../{name}' }} }}"));
    }
    sites
}

#[test]
fn sites_without_names_are_told_apart_by_their_manifests() {
    let sites = twins();
    sites.run(&["build"]).exits(0).says("one: walk.svg").says("two: walk.svg");
    assert_ne!(sites.text("one/walk.svg"), sites.text("two/walk.svg"));
    sites.run(&["check", "--published", "--site", "manifests/two.json5"]).exits(0);

    sites.edit("manifests/two.json5", "dir:", "flat: true, dir:");
    sites.run(&["report", "--out", "before.json"]).exits(0);
    assert_eq!(each(&sites.json(&["report", "--baseline", "before.json"])["changes"], "change"), ["same"; 6]);
    sites.edit("manifests/two.json5", "source:", "name: 'one', source:");
    sites.run(&["check"]).exits(0).says("another site is also called `one`");
}

#[test]
fn render_asks_which_site_when_several_have_the_name() {
    let sites = twins();
    sites.run(&["render", "a", "--out", "a.png"]).exits(1).says("`--site manifests/one.json5` or");
    sites.run(&["render", "--object", "red", "--out", "a.png"]).exits(1).says("2 sites have a `red`");
    sites.run(&["render", "a", "--out", "a.png", "--site", "manifests/two.json5"]).exits(0);
}

#[test]
fn a_missing_scenes_folder_removes_nothing() {
    let (site, build) = (site(), ["build", "--index", "out/index.json"]);
    site.run(&build).exits(0);
    let before = site.files("out");
    site.rename("scenes", "Scene");
    site.run(&build).exits(1).says("rename `Scene/` to `scenes/`");
    site.remove("Scene");
    site.run(&build).exits(1).says("bring it back");
    assert_eq!(site.files("out"), before);

    site.write("scenes/.keep", "");
    site.run(&build).exits(0);
    assert_eq!(names(&site, "out"), ["index.json"]);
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
        ("objects/hero.json", r#"{ "frames": {}, "meta": { "app": "Aseprite" } }"#, "exported sprite sheet"),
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

#[test]
fn no_chosen_output_becomes_a_source() {
    let sites = twins();
    let run = |command: &str, path| {
        sites.run(&command.split(' ').chain([path, "--site", "manifests/one.json5"]).collect::<Vec<_>>())
    };
    for (command, path) in [
        ("build --index", "scenes/index.json"),
        ("build --index", "manifests/index.json"),
        ("report --out", "objects/new/report.json"),
        ("render a --out", "objects/a.png"),
        ("schema --out", "scenes/schemas"),
    ] {
        run(command, path).exits(1).says("would be read as one of the site's sources");
        assert!(!sites.exists(path), "{path}");
    }
    run("render a --out", "scenes/a.png").exits(0);
    run("build --index", "scenes/.made/index.json").exits(0);
    sites.run(&["build"]).exits(0);
}

#[test]
fn a_lone_group_is_a_variant() {
    let site = site();
    site.write("objects/snow.json5", square("#00f"));
    let group = "{ group: { 'data-class': 'winter' }, items: [{ object: 'snow', at: { px: [0, 0] } }] }";
    site.write("scenes/a.json5", format!("{{ output: 'a.svg', variant: 'winter', items: [{group}] }}"));
    assert_eq!(site.json(&["check"])["problems"], json!([]));
    site.run(&["render", "a", "--out", "a.png"]).exits(0);
    assert_eq!(site.picture("a.png").at(0, 0), BLUE);
}

#[test]
fn a_dash_for_a_path_and_two_formats_to_print_are_usage_errors() {
    let site = built_site();
    site.run(&["convert", "a.gif", "-o", "-"]).exits(2).says("/dev/stdout");
    site.run(&["build", "--out", "-"]).exits(2);
    site.run(&["report", "--format", "html", "--json"]).exits(2).says("--out");
    assert_eq!(site.json(&["report", "--format", "html", "--out", "report.html"])["status"], "fine");
}
