//! The driver under real `git merge`.

use std::process::Command;

use crate::support::{Run, Sandbox};
use crate::{BOX, YARD, words};

const SCENE: &str = "art/scenes/yard.json5";

fn git(repository: &Sandbox, args: &[&str]) -> Run {
    let mut git = Command::new("git");
    git.current_dir(repository.path(""))
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .env("GIT_CONFIG_GLOBAL", repository.path("none"));
    Run::of(git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(args))
}

/// Makes each side's edits on a branch of its own, in a site that is not at the repository's root, and merges them.
fn merged(driver_args: &str, ours: &[&str], theirs: &[&str]) -> (Sandbox, Run) {
    let repository = Sandbox::with(&[
        (".gitattributes", "**/scenes/** merge=pixpub\n"),
        ("art/manifest.json5", "{}"),
        ("art/objects/box.json5", BOX),
        (SCENE, YARD),
    ]);
    let driver = format!("'{}' merge {driver_args}", env!("CARGO_BIN_EXE_pixpub"));
    git(&repository, &words("init --initial-branch base")).exits(0);
    git(&repository, &["config", "merge.pixpub.driver", &driver]).exits(0);
    for (branch, edits) in [("base", &[][..]), ("theirs", theirs), ("ours", ours)] {
        if branch != "base" {
            git(&repository, &["switch", "--create", branch, "base"]).exits(0);
        }
        edits.iter().for_each(|edit| drop(repository.run(&words(&format!("{edit} --site art"))).exits(0)));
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
fn a_real_clash_stops_the_merge_with_both_versions_marked() {
    let (repository, run) =
        merged("%O %A %B %P", &["scene move yard near --by 1,0"], &["scene move yard near --by 0,1"]);
    run.exits(1).says("both sides changed the same thing");
    let clash = "    // The near one.
<<<<<<< ours
    { object: 'box', id: 'near', at: { tile: [2, 0, 0] } },
=======
    { object: 'box', id: 'near', at: { tile: [1, 1, 0] } },
>>>>>>> theirs
";
    assert!(repository.text(SCENE).contains(clash), "{}", repository.text(SCENE));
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
