//! The driver under real `git merge`.

use std::process::Command;

use crate::support::{Run, Sandbox};
use crate::{BOX, YARD, words};

const SCENE: &str = "art/scenes/yard.json5";

pub fn git(repository: &Sandbox, args: &[&str]) -> Run {
    let mut git = Command::new("git");
    git.current_dir(repository.path(""))
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .env("GIT_CONFIG_GLOBAL", repository.path("none"));
    Run::of(git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(args))
}

/// The driver as the manual sets it up, with `command` in place of its call of pixpub.
fn documented_driver(command: &str) -> String {
    let manual = include_str!("../../docs/merging.md");
    let (_, rest) = manual.split_once("git config merge.pixpub.driver '").unwrap();
    rest.split_once('\'').unwrap().0.replace("pixpub merge %O %A %B %P", command)
}

fn pixpub_merge(args: &str) -> String {
    documented_driver(&format!("'{}' merge {args}", env!("CARGO_BIN_EXE_pixpub")))
}

fn merged(driver_args: &str, ours: &[&str], theirs: &[&str]) -> (Sandbox, Run) {
    let edit = |repository: &Sandbox, edits: &[&str]| {
        edits.iter().for_each(|edit| drop(repository.run(&words(&format!("{edit} --site art"))).exits(0)));
    };
    merged_with(&pixpub_merge(driver_args), &|site| edit(site, ours), &|site| edit(site, theirs))
}

/// Makes each side's change on a branch of its own, in a site that is not at the repository's root, and merges them.
fn merged_with(driver: &str, ours: &dyn Fn(&Sandbox), theirs: &dyn Fn(&Sandbox)) -> (Sandbox, Run) {
    let repository = Sandbox::with(&[
        (".gitattributes", "**/scenes/** merge=pixpub\n"),
        ("art/manifest.json5", "{}"),
        ("art/objects/box.json5", BOX),
        (SCENE, YARD),
    ]);
    git(&repository, &words("init --initial-branch base")).exits(0);
    git(&repository, &["config", "merge.pixpub.driver", driver]).exits(0);
    for (branch, change) in [("base", None), ("theirs", Some(theirs)), ("ours", Some(ours))] {
        if let Some(change) = change {
            git(&repository, &["switch", "--create", branch, "base"]).exits(0);
            change(&repository);
        }
        git(&repository, &words("add --all")).exits(0);
        git(&repository, &["commit", "--message", branch]).exits(0);
    }
    let run = git(&repository, &words("merge --no-edit theirs"));
    (repository, run)
}

#[test]
fn an_item_moved_on_one_side_and_edited_on_the_other_merges_and_is_sorted() {
    let theirs = ["scene set yard far --class lit", "scene place yard box --tile 1,1,0"];
    for driver_args in ["%O %A %B %P", "%O %A %B --site art"] {
        let (repository, run) = merged(driver_args, &["scene move yard far --tile 1,2,0"], &theirs);
        run.exits(0);
        let items = "  items: [
    // The near one.
    { object: 'box', id: 'near', at: { tile: [1, 0, 0] } },
    { object: 'box', at: { tile: [1, 1, 0] } },
    { object: 'box', id: 'far', class: 'lit', at: { tile: [1, 2, 0] } }, // The far one.
  ],";
        assert_eq!(repository.text(SCENE), format!("// A yard.\n{{\n  output: 'yard.svg',\n{items}\n}}\n"));
        assert_eq!(git(&repository, &words("status --porcelain")).stdout, "");
    }
}

#[test]
fn a_real_conflict_stops_the_merge_with_both_versions_marked() {
    let (repository, run) =
        merged("%O %A %B %P", &["scene move yard near --by 1,0"], &["scene move yard near --by 0,1"]);
    run.exits(1).says("both sides changed the same thing: `at` of `near`");
    let conflict = "    // The near one.
<<<<<<< ours
    { object: 'box', id: 'near', at: { tile: [2, 0, 0] } },
=======
    { object: 'box', id: 'near', at: { tile: [1, 1, 0] } },
>>>>>>> theirs
";
    assert!(repository.text(SCENE).contains(conflict), "{}", repository.text(SCENE));
    assert_eq!(repository.text(SCENE).matches("<<<<<<<").count(), 1);
    git(&repository, &words("status --porcelain")).says("UU art/scenes/yard.json5");
}

const NEW_OBJECT: [&str; 2] = ["object new tree", "scene place yard tree --tile 1,1,0"];

#[test]
fn a_scene_that_uses_their_new_object_is_merged_with_the_command_that_sorts_it() {
    let (repository, run) = merged("%O %A %B %P", &["scene move yard far --tile 2,2,0"], &NEW_OBJECT);
    let command = "scene sort yard --site art/manifest.json5";
    run.exits(0).says("unknown object `tree`").says(&format!("`pixpub {command}`"));
    repository.run(&words(command)).exits(0);
    assert_eq!(repository.json(&words("scene items yard --site art"))["sorted"], true);
}

#[test]
fn a_scene_whose_site_is_not_found_is_still_merged() {
    let (repository, run) = merged("%O %A %B", &["scene set yard far --class lit"], &NEW_OBJECT);
    run.exits(0).says("its site was not found");
    repository.run(&words("scene items yard --site art")).exits(0).says("class lit").says("tree");
}

#[test]
fn a_side_that_is_not_utf8_is_marked_with_its_very_bytes() {
    let ours = |site: &Sandbox| site.edit(SCENE, "[0, 0, 0]", "[0, 5, 0]");
    let theirs = |site: &Sandbox| site.write(SCENE, [b"// Caf\xe9\n", YARD.as_bytes()].concat());
    let (repository, run) = merged_with(&pixpub_merge("%O %A %B %P"), &ours, &theirs);
    run.exits(1).says("their side cannot be read").says("not UTF-8");
    let bytes = std::fs::read(repository.path(SCENE)).unwrap();
    assert!(bytes.starts_with(b"<<<<<<< ours\n=======\n// Caf\xe9\n>>>>>>> theirs\n"));
    assert!(String::from_utf8_lossy(&bytes).contains("[0, 5, 0]"));
}

#[test]
fn the_documented_driver_keeps_a_side_in_utf16_when_pixpub_is_missing() {
    let utf16: Vec<u8> = YARD.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ours = |site: &Sandbox| site.edit(SCENE, "A yard.", "Our yard.");
    let (repository, run) = merged_with(&documented_driver("(exit 127)"), &ours, &|site| site.write(SCENE, &utf16));
    run.exits(1);
    let ours = YARD.replace("A yard.", "Our yard.");
    let parts = [b"<<<<<<< ours\n", ours.as_bytes(), b"\n=======\n", &utf16, b"\n>>>>>>> theirs\n"];
    assert_eq!(repository.bytes(SCENE), parts.concat());
}

#[test]
fn the_documented_driver_leaves_markers_when_pixpub_is_missing_or_dies() {
    let ours = |site: &Sandbox| site.edit(SCENE, "A yard.", "Our yard.");
    let theirs = |site: &Sandbox| site.edit(SCENE, "[0, 0, 0]", "[0, 5, 0]");
    for command in ["./not-installed merge %O %A %B %P", "(exit 1)", "(exit 137)"] {
        let (repository, run) = merged_with(&documented_driver(command), &ours, &theirs);
        run.exits(1);
        let text = repository.text(SCENE);
        assert!(["<<<<<<< ours", "Our yard.", "[0, 5, 0]"].iter().all(|part| text.contains(part)), "{text}");
    }
}
