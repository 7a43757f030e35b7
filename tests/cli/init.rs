use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::examples::run_examples;

#[test]
fn writes_a_site_that_builds_and_checks_without_a_problem() {
    for view in ["isometric", "top-down", "side"] {
        let folder = Sandbox::new();
        folder.run(&["init", "my site", "--view", view]).exits(0);
        assert_eq!(folder.json(&["build", "--site", "my site"])["outputs"][0]["path"], "my site/published/hello.svg");
        assert_eq!(folder.json(&["check", "--published", "--site", "my site"])["problems"], json!([]), "{view}");
        assert_eq!(folder.json(&["scene", "items", "hello", "--site", "my site"])["view"], view);
        assert!(folder.text("my site/published/hello.svg").contains("prefers-color-scheme"));
    }
}

#[test]
fn overwrites_nothing() {
    let folder = Sandbox::with(&[("art/palette.json5", "mine"), ("budgets.toml", "# mine")]);
    let before = folder.files("");
    folder.run(&["init"]).exits(1).says("art/palette.json5");
    assert_eq!(folder.files(""), before);

    folder.remove("art");
    folder.run(&["init"]).exits(0);
    assert_eq!(folder.text("budgets.toml"), "# mine");
    folder.run(&["init"]).exits(1).says("there is a site here already");
}

#[test]
fn publishes_to_the_usual_folder_of_the_projects_generator_and_says_so() {
    let projects = [
        ("astro.config.mjs", "Astro", "public"),
        ("astro.config.ts", "Astro", "public"),
        (".eleventy.js", "Eleventy", "_site"),
        ("eleventy.config.mjs", "Eleventy", "_site"),
        ("hugo.yaml", "Hugo", "static"),
        ("config/_default/config.toml", "Hugo", "static"),
        ("zola.toml", "Zola", "static"),
        ("config.toml", "Hugo or Zola", "static"),
    ];
    for (config, generator, usual) in projects {
        for site in [".", "pixels"] {
            let project = Sandbox::with(&[(config, "publicDir = 'www'"), ("content/index.md", "")]);
            let message = format!("{usual}/pixpub, in the folder that {generator} usually serves.");
            project.run(&["init", site]).exits(0).says(&message);
            project.run(&["build", "--site", site]).exits(0);
            assert!(project.exists(&format!("{usual}/pixpub/hello.svg")), "{config} in {site}");
        }
    }
}

#[test]
fn finds_no_generator_in_a_lone_config_file_or_outside_the_repository() {
    for files in [&[("app/config.toml", "")][..], &[("hugo.toml", ""), ("app/.git/HEAD", "")]] {
        Sandbox::with(files).run(&["init", "app"]).exits(0).says("The SVGs go to app/published.");
    }
}

#[test]
fn a_chosen_publish_folder_starts_from_the_current_folder_and_wins_over_the_generators() {
    for (site, chosen) in [("pixels", "www/it's art"), (".", ".")] {
        let project = Sandbox::with(&[("astro.config.mjs", "")]);
        project.run(&["init", site, "--publish-dir", chosen]).exits(0).says(&format!("The SVGs go to {chosen}.\n"));
        project.run(&["build", "--site", site]).exits(0);
        assert!(project.exists(&format!("{chosen}/hello.svg")), "{chosen}");
    }
}

#[test]
fn every_source_names_the_schema_that_the_schema_command_prints() {
    let folder = Sandbox::new();
    folder.run(&["init"]).exits(0);
    let kinds = [
        ("manifest", "", "manifest"),
        ("palette", "art", "palette"),
        ("object", "art/objects", "hen"),
        ("scene", "art/scenes", "hello"),
    ];
    for (kind, parent, stem) in kinds {
        let source: Value = json5::from_str(&folder.text(&format!("./{parent}/{stem}.json5"))).unwrap();
        let schema = folder.text(&format!("./{parent}/{}", source["$schema"].as_str().unwrap()));
        assert_eq!(schema, folder.run(&["schema", kind]).exits(0).stdout);
    }
    folder.run(&["schema", "--out", "again"]).exits(0);
    assert_eq!(folder.files("again"), folder.files("art/schemas"));
}

/// The guide starts a site, shows an object to save in it, and goes on inside that site.
pub fn follow_first_scene_guide(guide: &str) {
    let home = Sandbox::new();
    let (before, rest) = guide.split_once("```json5\n").unwrap();
    let (object, after) = rest.split_once("```").unwrap();
    run_examples(&home, before);
    home.write("farm/art/objects/toadstool.json5", object);
    run_examples(&home, &format!("```sh\ncd farm\n```{after}"));
    assert!(home.text("farm/published/hello.svg").contains("#d94040"));
    assert!(home.picture("farm/look.png").pixels.contains(&[0xd9, 0x40, 0x40, 255]));
}

#[test]
fn the_first_scene_guide_works_step_by_step() {
    follow_first_scene_guide(include_str!("../../docs/first-scene.md"));
}
