//! Other people's files where an output would go.

use crate::support::sites::{RED, names, site};
use crate::support::{Picture, Sandbox, conflict};

const LOGO: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>"#;

/// Scene `a` has a PNG too.
fn site_with_card() -> Sandbox {
    let site = site();
    site.edit("scenes/a.json5", "output", "image: { file: 'a.png' }, output");
    site
}

#[test]
fn a_build_leaves_a_file_that_it_did_not_write_and_publishes_the_other_scenes() {
    let photo = Picture { width: 1, height: 1, pixels: vec![RED] }.encode();
    for (name, bytes) in [("a.svg", LOGO.as_bytes()), ("a.png", &photo)] {
        let (site, path) = (site_with_card(), format!("out/{name}"));
        site.write(&path, bytes);
        for args in [&["build"][..], &["build"], &["build", "a"], &["build", "--no-cache"], &["check", "--published"]] {
            site.run(args).exits(1).says("would overwrite a file that is not pixpub's").says(&path);
            assert_eq!(site.bytes(&path), bytes);
            assert_eq!(names(&site, "out"), [name, "b.svg"]);
        }
        site.remove(&path);
        site.run(&["build"]).exits(0);
    }
}

#[test]
fn a_fresh_checkout_replaces_outputs_that_are_outdated_conflicted_resaved_or_empty() {
    let site = site_with_card();
    site.run(&["build"]).exits(0);
    let old = site.text("out/a.svg");
    let resaved = format!("\u{feff}<?xml version='1.0'?>\r\n<!-- a > b -->{}", old.replace("\" ", "\"\r\n\t"));
    for (color, svg) in
        [("#100", old.clone()), ("#200", conflict(&old, &old)), ("#300", String::new()), ("#400", resaved)]
    {
        site.remove(".pixpub");
        site.write("out/a.svg", svg);
        site.write("palette.json5", format!("{{ red: '{color}' }}"));
        site.run(&["build", "--no-cache"]).exits(0);
        site.run(&["check", "--published"]).exits(0);
    }
}

#[test]
fn a_build_leaves_a_picture_that_render_made() {
    let site = site_with_card();
    site.run(&["render", "a", "--scale", "8", "--out", "out/a.png"]).exits(0);
    let shot = site.bytes("out/a.png");
    site.run(&["build"]).exits(1).says("not pixpub's");
    assert_eq!(site.bytes("out/a.png"), shot);
}

#[test]
fn schemas_replace_only_their_own_kind() {
    let folder = Sandbox::new();
    folder.run(&["schema", "--out", "schemas"]).exits(0);
    folder.edit("schemas/scene.schema.json", "viewBox", "outdated");
    folder.edit("schemas/scene.schema.json", r#""title": "pixpub"#, r#""title":"pixpub"#);
    folder.run(&["schema", "--out", "schemas"]).exits(0);
    folder.write("schemas/scene.schema.json", r#"{ "title": "mine" }"#);
    folder.run(&["schema", "--out", "schemas"]).exits(1).says("not pixpub's");
    assert!(folder.text("schemas/scene.schema.json").contains("mine"));
    folder.run(&["schema", "scene", "--out", "one.json"]).exits(1).says("names a folder");
}
