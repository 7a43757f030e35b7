//! What release 0.1.0 stored still opens, and what its manual says to type still runs.
//!
//! The archive holds that release's example site and some pages of its manual, and what its binary wrote there:
//! `.pixpub/` with a proposal, three outputs, `baseline.json`, `pictures/SCENE@MS.png`, and `applied.png` of `summer`
//! after the proposal. It is never made again.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::examples::run_examples;
use crate::support::sites::{each, names};
use crate::support::{Run, Sandbox};

fn old_site() -> Sandbox {
    let (site, archive) = (Sandbox::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/release-0.1.0.tar.gz"));
    Run::of(Command::new("tar").args(["-xzf", archive]).current_dir(site.path(""))).exits(0);
    site
}

/// The two harbours take most of a build's time.
fn old_site_without(scenes: &[&str]) -> Sandbox {
    let site = old_site();
    scenes.iter().for_each(|scene| site.remove(&format!("site-example/art/scenes/{scene}.json5")));
    site
}

/// The path of each value that is not null, with its type.
fn shape(value: &Value, path: &str) -> BTreeSet<String> {
    match value {
        Value::Object(members) => {
            members.iter().flat_map(|(key, value)| shape(value, &format!("{path}.{key}"))).collect()
        }
        Value::Array(items) => items.iter().flat_map(|item| shape(item, path)).collect(),
        Value::Null => BTreeSet::new(),
        _ => [format!("{path}: {:?}", std::mem::discriminant(value))].into(),
    }
}

#[test]
fn its_example_has_no_problems_and_gives_the_same_pictures() {
    let site = old_site();
    assert_eq!(site.json(&["check"])["problems"], json!([]));
    let pictures = names(&site, "pictures");
    assert_eq!(pictures.len(), 4);
    for name in pictures {
        let (scene, time) = name.trim_end_matches(".png").split_once('@').unwrap();
        site.run(&["render", scene, "--time", time, "--out", "today.png"]).exits(0);
        assert!(site.picture("today.png") == site.picture(&format!("pictures/{name}")), "{name}");
    }
}

#[test]
fn its_ledger_proves_which_outputs_are_pixpubs_own() {
    let site = old_site_without(&["harbour", "harbour-plain", "seasons/winter"]);
    site.remove("budgets.toml");
    let report = site.json(&["build"]);
    assert_eq!((&report["problems"], &report["removed"]), (&json!([]), &json!(["site-example/published/winter.svg"])));
    assert!(!site.exists(".pixpub-kept"));
    site.run(&["check", "--published"]).exits(0);
}

#[test]
fn its_baseline_is_compared_and_todays_report_has_all_its_keys() {
    let site = old_site();
    let (old, new) =
        (site.text("baseline.json").parse().unwrap(), site.json(&["report", "--baseline", "baseline.json"]));
    let changes = each(&new["changes"], "change");
    assert!(changes.len() == 8 && changes.iter().all(|change| ["same", "changed"].contains(change)), "{changes:?}");
    assert_eq!(shape(&old, "").difference(&shape(&new, "")).next(), None);
}

#[test]
fn its_proposal_is_applied_whole() {
    let site = old_site();
    site.run(&["proposal", "list"]).exits(0).says("A cat and a stile");
    site.run(&["proposal", "apply", "5ef048f4"]).exits(0);
    site.run(&["object", "show", "stile"]).exits(0);
    site.run(&["render", "summer", "--out", "today.png"]).exits(0);
    assert!(site.picture("today.png") == site.picture("applied.png"));
}

#[test]
fn the_examples_of_its_manual_run() {
    let pages = [("editing", 18), ("sorting", 11), ("publishing", 2), ("budgets", 2), ("rigs", 1), ("import", 3)];
    for (page, commands) in pages {
        let site = old_site_without(if page == "budgets" { &["harbour", "harbour-plain"] } else { &["harbour-plain"] });
        // A shell would expand the star.
        let text = site.text(&format!("docs/{page}.md")).replace("sprites/*.png", "sprites/cat.png");
        assert_eq!(run_examples(&site, &text), commands, "{page}");
    }
    assert_eq!(run_examples(&Sandbox::new(), &old_site().text("README.md")), 2);
}

#[test]
fn its_first_scene_guide_works_with_todays_starter() {
    crate::init::follow_first_scene_guide(&old_site().text("docs/first-scene.md"));
}

#[test]
fn each_of_its_commands_still_has_each_option() {
    let site = old_site();
    let manual = site.text("docs/cli.md");
    let sections: Vec<_> = manual.split("\n## ").skip(1).filter_map(|section| section.split_once('\n')).collect();
    assert_eq!(sections.len(), 36);
    for (command, table) in sections {
        let help = site.run(&[command.split(' ').collect(), vec!["--help"]].concat()).exits(0).stdout;
        let words: BTreeSet<_> = help.split([' ', ',', '\n']).collect();
        let arguments = table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next());
        for option in arguments.flat_map(|argument| argument.split([' ', ','])).filter(|word| word.starts_with('-')) {
            assert!(words.contains(option), "`{command}` has lost `{option}`");
        }
    }
}
