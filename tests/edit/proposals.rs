//! Where proposals wait.

use crate::merge::git;
use crate::{SCENE, site, words};

/// As version 0.1.0 saved it.
const PROPOSAL: &str = r#"{
  "title": "Add a scene",
  "created": 1790000000,
  "manifest": "manifest.json5",
  "changes": [{ "path": "scenes/new.json5", "before": null, "after": "{ items: [] }\n" }]
}"#;

#[test]
fn a_proposal_of_the_last_release_is_moved_out_of_reach_of_git_clean() {
    for command in ["proposal list", "scene sort yard", "build"] {
        let site = site();
        site.write(".gitignore", ".pixpub\n");
        site.write(".pixpub/.gitignore", "*\n");
        site.write(".pixpub/proposals/0123abcd.json", PROPOSAL);
        git(&site, &["init"]).exits(0);
        site.run(&words(command)).exits(0);
        git(&site, &words("clean -fdX")).exits(0);
        assert!(!site.path(".pixpub").exists() && site.path(SCENE).exists());
        assert_eq!(site.text(".pixpub-proposals/0123abcd.json"), PROPOSAL);
        site.run(&words("proposal apply 0123abcd")).exits(0);
        assert_eq!(site.text("scenes/new.json5"), "{ items: [] }\n");
    }
}

#[test]
fn a_proposal_that_cannot_be_moved_is_still_applied() {
    let site = site();
    site.write(".pixpub-proposals", "a file in the folder's way");
    site.write(".pixpub/proposals/0123abcd.json", PROPOSAL);
    site.run(&words("proposal apply 0123abcd")).exits(0);
    assert_eq!(site.json(&words("proposal list"))["summary"], "0 proposals");
}
