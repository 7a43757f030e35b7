use std::path::Path;

use serde_json::json;

use crate::support::Sandbox;
use crate::support::examples::run_examples;
use crate::{SCENE, YARD, site, words};

#[test]
fn an_edit_says_what_it_did_and_leaves_nothing_for_check_to_warn_of() {
    let site = site();
    site.run(&["check"]).says("pixpub scene sort");
    let run = site.run(&words("scene place yard box --px -40,-12 --level -4 --id new")).exits(0);
    assert_eq!(
        run.stdout,
        "placed `box` at x -40, y -12, level -4\nits path is 2\nthe sort changed 2 paths: 1 → 0, 0 → 1\n"
    );
    assert_eq!(site.json(&["check"])["problems"], json!([]));
}

#[test]
fn reading_trying_and_failing_write_nothing() {
    let site = site();
    let before = site.files("");
    for line in ["scene list", "scene items yard", "object list", "object show box", "proposal list"] {
        site.run(&words(line)).exits(0);
    }
    site.run(&words("scene sort --all --dry-run")).exits(0).says("+++ scenes/yard.json5").says("differ in 224 pixels");
    site.run(&words("scene move yard faar --by 1,0")).exits(1).says("did you mean `far`");
    site.run(&words("object footprint box 2,2")).exits(1).says("is a block");
    site.run(&words("scene move yard far --tile 1,0")).exits(2).says("expected 3 whole numbers");
    site.run(&words("scene move yard far --tile 1,0,0 --by 1,0")).exits(2);
    assert_eq!(site.run(&words("scene remove yard 7 --json")).exits(1).json()["status"], "failed");
    assert_eq!(site.files(""), before);
}

#[test]
fn only_an_error_that_the_file_has_is_given_a_line() {
    let site = site();
    site.edit(SCENE, "object: 'box', id: 'far'", "object: 'gone', id: 'far'");
    let problems = site.run(&words("scene set yard near --object lost --json")).exits(1).json()["problems"].take();
    assert_eq!([&problems[0]["line"], &problems[1]["line"]], [&json!(null), &json!(7)]);
}

#[test]
fn errors_that_differ_only_in_a_line_that_is_not_given_are_told_once() {
    let site = site();
    site.run(&words("scene group yard near far")).exits(0);
    let refusal = site.run(&words("scene set yard 0 --layer none --json")).exits(1).json();
    assert_eq!(refusal["problems"].as_array().unwrap().len(), 1, "{refusal}");
}

#[test]
fn sorting_does_not_change_the_picture() {
    let site = site();
    site.run(&words("render yard --out before.png")).exits(0);
    let reply = site.json(&words("scene sort yard"));
    assert_eq!(reply["moved"], json!([{ "from": "1", "to": "0" }, { "from": "0", "to": "1" }]));
    site.run(&words("render yard --out after.png")).exits(0);
    assert_eq!(site.picture("after.png"), site.picture("before.png"));
}

#[test]
fn a_file_as_windows_saves_it_gets_the_same_edits_and_stays_so() {
    let as_saved = |text: &str| format!("\u{feff}{}", text.replace("  ", "\t").replace('\n', "\r\n"));
    let (clean, saved) = (site(), site());
    saved.write(SCENE, as_saved(YARD));
    saved.write("scenes/.yard.json5.swp", "\0");
    saved.write("scenes/yard.json5~", YARD);
    for line in ["scene group yard near far", "scene key set yard far 100 --move 2,1", "scene layer new yard é"] {
        clean.run(&words(line)).exits(0);
        saved.run(&words(line)).exits(0);
    }
    assert_eq!(saved.text(SCENE), as_saved(&clean.text(SCENE)));
}

#[test]
fn among_several_sites_the_scene_picks_its_own() {
    let site = site();
    site.remove("manifest.json5");
    site.write("manifests/a.json5", "{ source: '../other' }");
    site.write("manifests/b.json5", "{ source: '..' }");
    site.write("other/palette.json5", "{}");
    site.run(&words("scene sort yard")).exits(0);
    site.run(&words("scene new more")).exits(1).says("`--site manifests/a.json5` or");
}

#[test]
fn the_manuals_examples_run() {
    for (page, least) in [(include_str!("../../docs/editing.md"), 10), (include_str!("../../docs/sorting.md"), 4)] {
        let (site, repository) = (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")));
        ["manifests", "site-example"].iter().for_each(|folder| site.copy(&repository.join(folder), folder));
        assert!(run_examples(&site, page) > least);
    }
}

#[test]
fn a_missing_place_or_a_level_without_a_pixel_is_a_usage_mistake() {
    let site = site();
    for (command, option) in [
        ("scene place yard box", "--tile"),
        ("scene move yard far", "--by"),
        ("scene place yard box --tile 0,0,0 --level 1", "--level"),
        ("scene move yard far --by 1,0 --level 1", "--level"),
        ("scene duplicate yard far --level 1", "--px"),
    ] {
        site.run(&words(command)).exits(2).says(option);
    }
    site.run(&words("scene duplicate yard far")).exits(0);
}

#[test]
fn the_edit_that_makes_a_group_change_the_picture_says_so() {
    const WARNING: &str = "sorts as one thing";
    let site = site();
    // It stands between `far` and `near`, so it cannot be in the right order with a group of the two.
    site.run(&words("scene move yard near --tile 1,1,0")).exits(0);
    site.run(&words("scene place yard box --tile 1,0,0 --id between")).exits(0);
    site.run(&words("scene group yard near far --dry-run")).exits(0).says(WARNING);
    let reply = site.json(&words("scene group yard near far"));
    assert!(reply["problems"][0]["message"].as_str().unwrap().ends_with(WARNING), "{reply}");
    assert_eq!(site.json(&words("scene set yard between --class lit"))["problems"], json!([]));
}
