use serde_json::json;

use crate::support::sites::{BLUE, RED, WALK, built_site, each, names, scene, site, square};
use crate::support::{Run, conflict};

fn card(file: &str) -> String {
    format!(
        "{{ viewBox: [0, 0, 3, 2], image: {{ file: '{file}', scale: 2 }}, items: [{{ object: 'red', at: {{ px: [0, 0] }} }}] }}"
    )
}

#[test]
fn publishes_every_scene_that_has_an_output() {
    let site = site();
    site.write("scenes/draft.json5", "{ items: [{ object: 'red', at: { px: [0, 0] } }] }");
    let report = site.json(&["build"]);
    assert_eq!(names(&site, "out"), ["a.svg", "b.svg"]);
    assert!(site.text("out/a.svg").contains(r#"data-pixpub="a""#));
    assert_eq!(each(&report["unpublished"], "scene"), ["draft"]);
}

#[test]
fn the_json_describes_each_output() {
    let site = site();
    site.write("scenes/walk.json5", WALK);
    let report = site.json(&["build", "walk"]);
    let (output, svg) = (&report["outputs"][0], site.text("out/walk.svg"));
    assert_eq!(each(&report["outputs"], "output"), ["walk.svg"]);
    assert_eq!(output["path"], "out/walk.svg");
    assert_eq!(output["raw"], svg.len());
    assert_eq!(output["hash"], blake3::hash(svg.as_bytes()).to_hex().as_str());
    assert_eq!(output["copies"], json!({ "walker": 2 }));
    assert_eq!(output["over_budget"], json!([]));
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        output["elements"].as_u64() >= Some(document.descendants().filter(|node| node.is_element()).count() as u64)
    );
    assert!(output["animations"].as_u64().unwrap() >= 2);

    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    std::io::Write::write_all(&mut gzip, svg.as_bytes()).unwrap();
    assert_eq!(output["gzip"], gzip.finish().unwrap().len());
}

#[test]
fn one_thread_and_many_give_the_same_bytes() {
    let site = site();
    site.write("scenes/walk.json5", WALK);
    site.run(&["build", "--no-cache", "--jobs", "1", "--out", "one"]).exits(0);
    site.run(&["build", "--no-cache", "--jobs", "8", "--out", "many"]).exits(0);
    assert_eq!(names(&site, "one").len(), 3);
    assert_eq!(site.files("one"), site.files("many"));
}

#[test]
fn flat_writes_no_use_and_has_its_own_cache() {
    let site = site();
    let walls = (0..9).map(|col| format!("{{ object: 'wall', class: 'w', at: {{ tile: [{col}, 0, {col}] }} }},"));
    site.write("scenes/a.json5", format!("{{ output: 'a.svg', items: [{}] }}", walls.collect::<String>()));
    for (args, has_use) in [(&["build"][..], true), (&["build", "--flat"], false), (&["build"], true)] {
        site.run(args).exits(0);
        assert_eq!(site.text("out/a.svg").contains("<use"), has_use);
    }
    site.edit("manifest.json5", "dir:", "flat: true, dir:");
    site.run(&["build"]).exits(0);
    assert!(!site.text("out/a.svg").contains("<use"));
}

#[test]
fn finds_the_site_from_a_folder_inside_it() {
    let site = site();
    Run::of(site.command(&["build"]).current_dir(site.path("scenes"))).exits(0);
    assert_eq!(names(&site, "out"), ["a.svg", "b.svg"]);
}

#[test]
fn an_unknown_scene_is_an_error_that_suggests_the_nearest() {
    let site = site();
    site.write("scenes/walk.json5", WALK);
    site.run(&["build", "wlak"]).exits(1).says("there is no scene `wlak`").says("did you mean `walk`?");
}

#[test]
fn a_broken_scene_keeps_its_last_output_while_the_others_publish() {
    let site = built_site();
    let before = site.files("out");
    site.edit("scenes/a.json5", "'red'", "'nothing'");
    site.edit("scenes/b.json5", "'blue'", "'wall'");
    let report = site.run(&["build", "--json"]).exits(1).json();
    assert_eq!(site.bytes("out/a.svg"), before["a.svg"]);
    assert_ne!(site.bytes("out/b.svg"), before["b.svg"]);
    assert_eq!(report["broken"], json!([{ "site": "site", "scene": "a" }]));
    let problem = &report["problems"][0];
    let place = json!([problem["severity"], problem["file"], problem["line"], problem["column"]]);
    assert_eq!(place, json!(["error", "scenes/a.json5", 3, 21]));
}

#[test]
fn an_objects_problem_is_told_once_however_many_scenes_use_it() {
    let site = site();
    site.edit("scenes/b.json5", "'blue'", "'red'");
    site.write("objects/red.json5", square("puce"));
    let report = site.run(&["build", "--json"]).exits(1).json();
    assert_eq!(each(&report["problems"], "file"), ["objects/red.json5"]);
}

#[test]
fn a_scenes_png_is_scaled_and_stands_on_the_card_colour() {
    let site = site();
    site.write("manifest.json5", "{ publish: { dir: 'out', images: 'cards' }, preview: { card: 'blue' } }");
    site.write("scenes/card.json5", card("card.png"));
    site.run(&["build"]).exits(0);
    let picture = site.picture("cards/card.png");
    assert_eq!((picture.width, picture.height), (6, 4));
    assert_eq!([picture.at(3, 3), picture.at(4, 3)], [RED, BLUE]);
    site.run(&["build", "--out", "both"]).exits(0);
    assert_eq!(names(&site, "both"), ["a.svg", "b.svg", "card.png"]);
}

#[test]
fn a_png_never_lands_on_a_source_or_among_the_objects() {
    let site = site();
    site.run(&["render", "b", "--out", "out/photo.png"]).exits(0);
    let photo = site.bytes("out/photo.png");
    site.write("objects/unused.json5", "{ kind: 'sprite', image: '../out/photo.png' }");
    site.write("scenes/card.json5", card("photo.png"));
    site.run(&["build"]).exits(1).says("would overwrite a picture").says("scenes/card.json5:1:");
    assert_eq!(site.bytes("out/photo.png"), photo);
    site.run(&["build", "--out", "objects"]).exits(1).says("would land among the objects");
    assert!(!site.exists("objects/photo.png"));
}

#[test]
fn building_one_scene_spares_a_picture_that_only_another_scenes_map_uses() {
    let site = site();
    site.run(&["render", "b", "--out", "out/sky.png"]).exits(0);
    let layer = r#"<imagelayer><image source="out/sky.png"/></imagelayer>"#;
    site.write("sky.tmx", format!(r#"<map orientation="orthogonal" tilewidth="2" tileheight="2">{layer}</map>"#));
    site.write("scenes/sky.json5", "{ map: { file: '../sky.tmx' } }");
    site.write("scenes/card.json5", card("sky.png"));
    site.run(&["build", "card"]).exits(1).says("would overwrite a picture");
}

#[test]
fn two_scenes_cannot_share_an_output_in_any_case() {
    for name in ["a.svg", "A.svg"] {
        let site = built_site();
        let before = site.files("out");
        site.write("scenes/twin.json5", scene(name, "blue"));
        site.run(&["build"]).exits(1).says("also published by scene `a`").says("also published by scene `twin`");
        site.run(&["build", "twin"]).exits(1).says("scenes/twin.json5:2:11");
        assert_eq!(site.files("out"), before);
    }
}

#[cfg(unix)]
#[test]
fn links_never_lead_an_output_out_of_the_publish_folder() {
    let site = built_site();
    site.write("private/keep.svg", "mine");
    site.remove("out/a.svg");
    std::os::unix::fs::symlink(site.path("private/keep.svg"), site.path("out/a.svg")).unwrap();
    std::os::unix::fs::symlink(site.path("private"), site.path("out/sub")).unwrap();
    site.write("scenes/c.json5", scene("sub/keep.svg", "red"));
    site.run(&["build"]).exits(1).says("leads through a link out of the publish folder");
    assert_eq!(site.text("private/keep.svg"), "mine");
    assert!(site.text("out/a.svg").starts_with("<svg"));
}

#[cfg(unix)]
#[test]
fn outputs_have_the_permissions_of_any_new_file() {
    let site = built_site();
    let permissions = |name| site.path(name).metadata().unwrap().permissions();
    assert_eq!(permissions("out/a.svg"), permissions("manifest.json5"));
}

#[test]
fn the_output_of_a_scene_that_went_or_was_renamed_is_removed() {
    for flags in [&["build"][..], &["build", "--no-cache"]] {
        let site = site();
        site.edit("scenes/a.json5", "a.svg", "deep/er/a.svg");
        site.run(flags).exits(0);
        site.remove("scenes/a.json5");
        site.edit("scenes/b.json5", "b.svg", "c.svg");
        assert_eq!(site.json(flags)["removed"], json!(["out/b.svg", "out/deep/er/a.svg"]));
        assert_eq!(names(&site, "out"), ["c.svg"]);
        assert!(!site.exists("out/deep"));
    }
}

#[test]
fn a_file_that_someone_else_wrote_or_changed_is_never_removed() {
    let site = built_site();
    site.write("out/logo.svg", "<svg/>");
    site.write("out/a.svg", "retouched");
    site.remove("scenes/a.json5");
    site.run(&["build"]).exits(0);
    assert_eq!(names(&site, "out"), ["a.svg", "b.svg", "logo.svg"]);
}

#[test]
fn a_published_png_that_became_a_source_is_not_removed() {
    let site = site();
    site.write("scenes/card.json5", card("card.png"));
    site.run(&["build"]).exits(0);
    site.remove("scenes/card.json5");
    site.write("objects/poster.json5", "{ kind: 'sprite', image: '../out/card.png' }");
    site.run(&["build"]).exits(0);
    assert!(site.exists("out/card.png"));
}

#[test]
fn building_one_scene_or_into_another_folder_removes_nothing() {
    let site = built_site();
    site.remove("scenes/a.json5");
    site.run(&["build", "b"]).exits(0);
    site.run(&["build", "--out", "elsewhere"]).exits(0);
    assert_eq!(names(&site, "out"), ["a.svg", "b.svg"]);
    site.run(&["build"]).exits(0).says("removed out/a.svg");
}

#[test]
fn a_scene_that_is_renamed_and_broken_at_once_keeps_its_output() {
    let site = built_site();
    site.remove("scenes/a.json5");
    site.write("scenes/new.json5", "{ output: 'a.svg', items: [");
    site.run(&["build"]).exits(1);
    assert_eq!(names(&site, "out"), ["a.svg", "b.svg"]);
}

#[test]
fn a_missing_source_folder_removes_nothing() {
    let site = built_site();
    site.edit("manifest.json5", "publish", "source: 'typo', publish");
    site.run(&["build"]).exits(1);
    assert_eq!(names(&site, "out"), ["a.svg", "b.svg"]);
}

#[test]
fn renaming_the_site_does_not_make_it_forget_its_outputs() {
    let site = built_site();
    site.edit("manifest.json5", "publish", "name: 'other', publish");
    site.remove("scenes/a.json5");
    site.run(&["build"]).exits(0).says("removed out/a.svg");
}

#[test]
fn a_scene_can_be_named_with_either_encoding_of_an_accent() {
    let site = site();
    site.write("scenes/caf\u{e9}.json5", scene("cafe.svg", "red"));
    assert_eq!(each(&site.json(&["build", "cafe\u{301}"])["outputs"], "output"), ["cafe.svg"]);
}

#[test]
fn the_index_lists_every_published_file_even_after_a_partial_build() {
    let site = site();
    let index = || serde_json::from_str::<serde_json::Value>(&site.text("data/art.json")).unwrap();
    site.run(&["build", "--index", "data/art.json"]).exits(0);
    let (first, svg) = (index(), site.bytes("out/a.svg"));
    let hash = blake3::hash(&svg).to_string();
    assert_eq!(
        first["a.svg"],
        json!({ "scene": "a", "path": "../out/a.svg", "size": svg.len(), "viewBox": [0, 0, 2, 2], "width": 2, "height": 2, "hash": hash })
    );

    site.run(&["build", "b", "--index", "data/art.json"]).exits(0);
    assert_eq!(index(), first);
    site.write("scenes/a.json5", "{");
    site.run(&["build", "--index", "data/art.json"]).exits(1);
    assert_eq!(index(), first);
    site.remove("scenes/a.json5");
    site.run(&["build", "--index", "data/art.json"]).exits(0);
    assert_eq!(index(), json!({ "b.svg": first["b.svg"] }));
}

#[test]
fn the_index_does_not_replace_another_file() {
    let site = site();
    site.write("package.json", r#"{ "name": "mine" }"#);
    site.run(&["build", "--index", "package.json"]).exits(1).says("not pixpub's");
    assert!(site.text("package.json").contains("mine"));
}

#[test]
fn an_index_that_git_could_not_merge_is_mended() {
    let site = site();
    site.run(&["build", "--index", "art.json"]).exits(0);
    let whole = site.text("art.json");
    let line = whole.lines().find(|line| line.contains("hash")).unwrap();
    site.edit("art.json", &format!("{line}\n"), &conflict(line, r#""hash": "theirs""#));
    site.run(&["build", "b", "--index", "art.json"]).exits(1).says("build every scene");
    site.run(&["build", "--index", "art.json"]).exits(0).kept();
    assert_eq!(site.text("art.json"), whole);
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
