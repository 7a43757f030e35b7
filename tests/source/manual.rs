//! The manual's examples, run as they are printed.

use std::fs;

use serde_json::json;

use crate::in_repository;
use crate::support::{Picture, Sandbox};

/// The JSON5 examples of a page, each saved at the path in its first line.
fn site_of(page: &str) -> Sandbox {
    let site = Sandbox::with(&[("manifest.json5", "{}")]);
    for example in fs::read_to_string(in_repository(page)).unwrap().split("```json5").skip(1) {
        let text = example.split("```").next().unwrap().trim_start();
        site.write(text.lines().next().unwrap().strip_prefix("// ").expect(text), text);
    }
    site
}

#[track_caller]
fn assert_publishes(site: &Sandbox, folder: &str, outputs: &[&str]) {
    assert_eq!(site.json(&["check"])["problems"], json!([]));
    site.run(&["build"]).exits(0);
    assert_eq!(site.files(folder).keys().collect::<Vec<_>>(), outputs);
}

#[test]
fn the_examples_of_the_format_are_a_site_without_problems() {
    let site = site_of("docs/format.md");
    let pixels = (0..32 * 16).map(|index| [(index % 32 / 8 * 60) as u8, 200, 90, 255]).collect();
    site.write("sheets/farm.png", Picture { width: 32, height: 16, pixels }.encode());
    assert_publishes(&site, "public/art", &["farm.png", "farm.svg", "winter.svg"]);
}

#[test]
fn the_examples_of_writing_scenes_are_a_site_without_problems() {
    assert_publishes(&site_of("docs/scenes.md"), "published", &["chart.svg", "village.svg"]);
}

#[test]
fn the_picture_of_the_font_is_what_render_draws() {
    let (site, glyphs) = (Sandbox::with(&[("manifest.json5", "{}")]), (' '..='~').chain('\u{a0}'..='ÿ'));
    let lines: Vec<String> = glyphs.collect::<Vec<_>>().chunks(48).map(|line| line.iter().collect()).collect();
    let card = json!({ "kind": "sprite", "keys": { "w": "#fff" }, "layers": [{ "map": vec!["w".repeat(300); 54] }] });
    let items = json!([
        { "object": card, "depth": "back", "at": { "px": [0, 0] } },
        { "text": lines.join("\n"), "color": "#223", "at": { "px": [4, 12] } },
    ]);
    site.write("scenes/font.json5", json!({ "items": items }).to_string());
    site.run(&["render", "font", "--scale", "3", "--out", "font.png"]).exits(0);
    let path = in_repository("docs/images/font.png");
    if std::env::var_os("PIXPUB_UPDATE_DOCS").is_some() {
        fs::copy(site.path("font.png"), &path).unwrap();
    }
    assert!(site.picture("font.png") == Picture::decode(&fs::read(path).unwrap()), "set PIXPUB_UPDATE_DOCS=1");
}

#[test]
fn the_example_of_a_rig_is_a_site_without_problems() {
    assert_publishes(&site_of("docs/rigs.md"), "published", &["patrol.svg"]);
}

#[test]
fn the_pictures_of_the_three_facings_are_what_render_draws() {
    let (sandbox, manifest) = (Sandbox::new(), in_repository("manifests/site.json5"));
    for facing in ["left", "forward", "right"] {
        let options = ["--object", "sailor", "--facing", facing, "--scale", "8", "--out", "rig.png"];
        sandbox.run(&[&["render", "--site", manifest.to_str().unwrap()], &options[..]].concat()).exits(0);
        let path = format!("docs/images/rig-{facing}.png");
        let printed = Picture::decode(&fs::read(in_repository(&path)).unwrap());
        assert!(sandbox.picture("rig.png") == printed, "render {path} again, with {options:?}");
    }
}

#[test]
fn the_pictures_of_the_walk_are_what_render_draws() {
    let site = site_of("docs/depth.md");
    let art = in_repository("site-example/art");
    for file in walkdir::WalkDir::new(&art).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        let name = file.path().strip_prefix(&art).unwrap();
        if !name.starts_with("scenes") {
            site.write(name.to_str().unwrap(), fs::read(file.path()).unwrap());
        }
    }
    assert_eq!(site.json(&["check"])["unpublished"][0]["copies"], json!({ "sailor": 2 }));
    for time in ["0", "3300", "4000"] {
        site.run(&["render", "walk", "--time", time, "--scale", "2", "--out", "walk.png"]).exits(0);
        let path = format!("docs/images/walk-{time}.png");
        assert!(
            site.picture("walk.png") == Picture::decode(&fs::read(in_repository(&path)).unwrap()),
            "render {path} again"
        );
    }
}
