//! The manual's examples, run as they are printed.

use std::fs;

use serde_json::json;

use crate::in_repository;
use crate::support::{Picture, Sandbox};

/// The JSON5 examples of some pages, each saved at the path in its first line.
fn site_of(pages: &[&str]) -> Sandbox {
    let site = Sandbox::with(&[("manifest.json5", "{}")]);
    let text: String =
        pages.iter().map(|page| fs::read_to_string(in_repository(&format!("docs/{page}.md"))).unwrap()).collect();
    for example in text.split("```json5").skip(1) {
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
    let site = site_of(&["format", "objects", "scenes", "motion"]);
    let pixels = (0..32 * 16).map(|index| [(index % 32 / 8 * 60) as u8, 200, 90, 255]).collect();
    site.write("sheets/farm.png", Picture { width: 32, height: 16, pixels }.encode());
    assert_publishes(&site, "public/art", &["chart.svg", "farm.png", "farm.svg", "village.svg", "winter.svg"]);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let docs = fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|end| end == "md"));
    let anchor = |heading: &str| {
        heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for page in pages.chain(["README.md", "CHANGELOG.md"].map(in_repository)) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().filter_map(|line| line.split_once("# ")).any(|(_, heading)| anchor(heading) == wanted)
            };
            assert!(target.exists() && (wanted.is_empty() || has_heading()), "{}: {link}", page.display());
        }
    }
}

#[test]
fn the_scene_in_the_readme_builds_in_a_new_site() {
    let (site, readme) = (Sandbox::new(), include_str!("../../README.md"));
    site.run(&["init"]).exits(0);
    site.write("art/scenes/hello.json5", readme.split("```json5").nth(1).unwrap().split("```").next().unwrap());
    assert_publishes(&site, "published", &["hello.svg"]);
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
    assert_publishes(&site_of(&["rigs"]), "published", &["patrol.svg"]);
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
    let site = site_of(&["depth"]);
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
