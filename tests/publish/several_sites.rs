//! Sites that share a `manifests/` folder, or a publish folder.

use serde_json::json;

use crate::support::Sandbox;
use crate::support::sites::{BLUE, WALK, each, names, scene, site, square};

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

fn two_sites() -> Sandbox {
    Sandbox::with(&[
        ("manifests/one.json5", "{ name: 'one', source: '../one', publish: { dir: '../out' } }"),
        ("manifests/two.json5", "{ name: 'two', source: '../two', publish: { dir: '../out' } }"),
        ("one/objects/dot.json5", &square("#f00")),
        ("two/objects/dot.json5", &square("#00f")),
        ("one/scenes/a.json5", &scene("a.svg", "dot")),
        ("two/scenes/b.json5", &scene("b.svg", "dot")),
        ("budgets.toml", "[output.'a.svg']\nraw = 9000\n[output.'b.svg']\nraw = 9000"),
    ])
}

#[test]
fn several_manifests_share_a_folder_and_a_budgets_file() {
    let sites = two_sites();
    let report = sites.json(&["build"]);
    assert_eq!(each(&report["outputs"], "site"), ["one", "two"]);
    assert_eq!(report["problems"], json!([]));
    assert_eq!(sites.json(&["build", "--site", "manifests/one.json5"])["problems"], json!([]));
    sites.run(&["check", "--published", "--site", "manifests/one.json5"]).exits(0);
    sites.run(&["render", "b", "--out", "b.png"]).exits(0);
    assert_eq!(sites.picture("b.png").at(0, 0), BLUE);
    assert_eq!(names(&sites, "out"), ["a.svg", "b.svg"]);
}

#[test]
fn an_output_can_pass_from_one_manifest_to_another_but_not_belong_to_both() {
    let sites = two_sites();
    sites.run(&["build"]).exits(0);
    sites.write("two/scenes/a.json5", scene("a.svg", "dot"));
    sites.run(&["build"]).exits(1).says("also published by scene `a` of `one.json5`");
    sites.remove("one/scenes/a.json5");
    sites.run(&["build"]).exits(0);
    assert!(!sites.exists(".pixpub-kept"));
    assert_eq!(names(&sites, "out"), ["a.svg", "b.svg"]);
}

#[test]
fn a_broken_scene_is_not_taken_for_its_namesake_in_another_site() {
    let sites = two_sites();
    sites.write("two/scenes/a.json5", scene("other.svg", "dot"));
    sites.write("before.json", sites.json(&["build", "--index", "art.json"]).to_string());
    sites.write("one/scenes/a.json5", "{");
    sites.remove("two/scenes/a.json5");
    let report = sites.run(&["report", "--json", "--baseline", "before.json"]).exits(1).json();
    assert_eq!(report["broken"], json!([{ "site": "one", "scene": "a" }]));
    assert_eq!(each(&report["changes"], "change"), ["same", "removed"]);
    sites.run(&["build", "--index", "art.json"]).exits(1);
    assert_eq!(["a.svg", "other.svg"].map(|name| sites.text("art.json").contains(name)), [true, false]);
}

#[test]
fn sites_that_share_a_cache_and_a_publish_folder_keep_each_others_outputs() {
    let both = Sandbox::new();
    for (folder, without) in [("one", "a"), ("two", "b")] {
        both.copy(&site().path(""), folder);
        both.remove(&format!("{folder}/scenes/{without}.json5"));
        both.run(&["build", "--site", folder, "--cache-dir", "cache", "--out", "out"]).exits(0);
    }
    assert_eq!(names(&both, "out"), ["a.svg", "b.svg"]);
}

#[test]
fn the_manifests_folder_itself_names_all_its_sites() {
    assert_eq!(each(&two_sites().json(&["build", "--site", "manifests"])["outputs"], "site"), ["one", "two"]);
}

/// Sites `one` and `two` have nothing in common but `out/`. Scene `a` is in `one`.
fn neighbours() -> Sandbox {
    let both = Sandbox::new();
    for name in ["one", "two"] {
        both.write(&format!("{name}/manifest.json5"), "{ publish: { dir: '../out' } }");
        both.write(&format!("{name}/objects/dot.json5"), square("#f00"));
        both.write(&format!("{name}/scenes/{name}.json5"), scene(&format!("{name}.svg"), "dot"));
    }
    both.write("one/scenes/a.json5", scene("a.svg", "dot"));
    both
}

/// The same two sites, built one at a time from either layout.
fn each_layout() -> [(Sandbox, [&'static str; 2]); 2] {
    [(neighbours(), ["one", "two"]), (two_sites(), ["manifests/one.json5", "manifests/two.json5"])]
}

#[test]
fn a_site_does_not_replace_the_live_file_of_another() {
    for (both, [one, two]) in each_layout() {
        both.run(&["build", "--site", one]).succeeds_quietly();
        let first = both.bytes("out/a.svg");
        both.write("two/scenes/other.json5", scene("a.svg", "dot"));
        both.run(&["build", "--site", two]).exits(1).says("`a.svg` is also published by scene `a` of `");
        both.run(&["build", "--site", one]).succeeds_quietly();
        assert_eq!(both.bytes("out/a.svg"), first);
        both.remove("out/a.svg");
        both.run(&["build", "--site", two]).succeeds_quietly();
    }
}

#[test]
fn a_scene_that_moves_to_another_site_stays_published_whichever_is_built_first() {
    for order in [[0, 1], [1, 0]] {
        for (both, sites) in each_layout() {
            both.run(&["build", "--site", sites[0]]).succeeds_quietly();
            both.rename("one/scenes/a.json5", "two/scenes/a.json5");
            order.iter().for_each(|&site| drop(both.run(&["build", "--site", sites[site]]).exits(0)));
            assert!(both.exists("out/a.svg"));
            sites.iter().for_each(|site| drop(both.run(&["check", "--published", "--site", site]).exits(0)));
        }
    }
}
