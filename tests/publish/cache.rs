use std::fs::File;
use std::time::SystemTime;

use crate::support::Sandbox;
use crate::support::sites::{built_site, compiled, each, names, scene, site, square};

const NONE: [&str; 0] = [];

#[test]
fn a_second_build_compiles_and_writes_nothing() {
    let site = built_site();
    let touch = |name| File::options().write(true).open(site.path(name)).unwrap().set_modified(SystemTime::UNIX_EPOCH);
    touch("out/a.svg").and(touch("scenes/a.json5")).unwrap();
    assert_eq!(compiled(&site.json(&["build"])), NONE);
    assert_eq!(compiled(&site.json(&["build", "--no-cache"])), ["a", "b"]);
    assert_eq!(site.path("out/a.svg").metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
}

#[test]
fn editing_an_object_rebuilds_only_its_scenes_whatever_the_files_time() {
    let site = built_site();
    let time = site.path("objects/blue.json5").metadata().unwrap().modified().unwrap();
    site.write("objects/blue.json5", square("#0f0"));
    File::options().write(true).open(site.path("objects/blue.json5")).unwrap().set_modified(time).unwrap();
    site.write("objects/new.json5", square("#000"));
    assert_eq!(compiled(&site.json(&["build"])), ["b"]);
}

#[test]
fn a_deleted_or_altered_output_comes_back_from_the_cache() {
    let site = built_site();
    let before = site.files("out");
    site.remove("out/a.svg");
    site.edit("out/b.svg", "<svg", "<SVG");
    assert_eq!(compiled(&site.json(&["build"])), NONE);
    assert_eq!(site.files("out"), before);
}

#[test]
fn the_cache_works_at_another_path() {
    let (first, second) = (built_site(), site());
    second.copy(&first.path(".pixpub"), ".pixpub");
    assert_eq!(compiled(&second.json(&["build"])), NONE);
    assert_eq!(second.files("out"), first.files("out"));

    let (third, shared) = (site(), first.path("shared"));
    let build = ["build", "--cache-dir", shared.to_str().unwrap()];
    first.run(&build).exits(0);
    assert_eq!(compiled(&third.json(&build)), NONE);
}

#[test]
fn a_cached_scene_still_gives_its_warnings_with_their_new_paths() {
    let first = site();
    let parts = "hed: { object: 'red', at: [0, 0] }, torso: { object: 'red', at: [0, 0] }";
    first.write("objects/blue.json5", format!("{{ kind: 'rig', parts: {{ {parts} }} }}"));
    let problems = first.json(&["build"])["problems"].clone();
    assert_eq!(each(&problems, "file"), ["objects/blue.json5"]);
    let second = Sandbox::new();
    second.copy(&first.path(""), ".");
    let report = second.json(&["build"]);
    assert_eq!(compiled(&report), NONE);
    assert_eq!(report["problems"], problems);
}

#[test]
fn a_damaged_cache_costs_only_time() {
    let mut random = fastrand::Rng::with_seed(1);
    let site = built_site();
    let (outputs, sizes) = (site.files("out"), site.json(&["build"])["totals"].clone());
    for round in 0..12 {
        for (name, mut bytes) in site.files(".pixpub") {
            let position = random.usize(..=bytes.len());
            match (random.u8(..3), bytes.get_mut(position)) {
                (0, Some(byte)) => *byte ^= 1,
                (1, _) => bytes.truncate(position),
                _ => {}
            }
            site.write(&format!(".pixpub/{name}"), bytes);
        }
        site.remove("out");
        assert_eq!(site.json(&["build"])["totals"], sizes, "round {round}");
        assert_eq!(site.files("out"), outputs, "round {round}");
    }
}

#[test]
fn the_cache_does_not_grow_with_edits() {
    let site = built_site();
    let count = names(&site, ".pixpub").len();
    for color in ["#111", "#222", "#333"] {
        site.write("objects/blue.json5", square(color));
        site.run(&["build"]).exits(0);
    }
    assert_eq!(names(&site, ".pixpub").len(), count);
}

#[test]
fn the_cache_hides_itself_from_git_but_not_a_folder_of_the_users() {
    assert_eq!(built_site().text(".pixpub/.gitignore"), "*\n");
    let site = site();
    site.write("shared/notes.txt", "mine");
    site.run(&["build", "--cache-dir", "shared"]).exits(0);
    assert_eq!(compiled(&site.json(&["build", "--cache-dir", "shared"])), NONE);
    assert!(!site.exists("shared/.gitignore") && !site.exists(".pixpub"));
    assert_eq!(site.text("shared/notes.txt"), "mine");
}

#[test]
fn a_build_goes_on_when_the_cache_cannot_be_written() {
    let site = site();
    site.write(".pixpub", "a file in the way");
    site.run(&["build"]).exits(0).says("warning: cannot use `.pixpub`");
    assert_eq!(names(&site, "out"), ["a.svg", "b.svg"]);
}

#[test]
fn a_folder_that_is_no_longer_a_pixel_lab_document_is_built_anew() {
    let sandbox = Sandbox::with(&[
        ("art.pixellab/manifest.json5", "{}"),
        ("art.pixellab/objects/red.json5", &square("#f00")),
        ("art.pixellab/scenes/a.json5", &scene("a.svg", "red")),
    ]);
    let is_marked = |folder: &str| {
        sandbox.run(&["build", "--site", folder]).exits(0);
        sandbox.text(&format!("{folder}/published/a.svg")).contains("data-pixellab")
    };
    assert!(is_marked("art.pixellab"));
    sandbox.rename("art.pixellab", "art");
    assert!(!is_marked("art"));
}
