//! Undo, other people's changes, and proposals.

use serde_json::json;

use super::{Yard, item, scene};
use crate::edit::change::{self, Change};
use crate::edit::{Frontend, Session};

fn unsorted() -> String {
    scene(&[&item("box", "id: 'b', ", 1, 0), &item("box", "id: 'a', ", 0, 0)])
}

/// Has an agent make these calls and save them, and gives the proposal's id.
fn propose(yard: &mut Yard, calls: &[&str]) -> String {
    let agent = Session::new(yard.session.manifest(), Frontend::Agent);
    let person = std::mem::replace(&mut yard.session, agent);
    calls.iter().for_each(|call| drop(yard.run(call)));
    let id = yard.run("save")["id"].to_string();
    yard.session = person;
    id
}

#[test]
fn sorting_every_scene_is_one_step() {
    let mut yard = Yard::new(&unsorted());
    yard.write("scenes/t.json5", unsorted());
    yard.run("scene_sort all: true");
    let sorted = yard.text();
    assert_eq!(yard.session.history().undo.unwrap(), "sorted 2 of 2 scenes");
    yard.run("undo");
    assert_eq!([yard.text(), yard.file("scenes/t.json5")], [unsorted(), unsorted()]);
    yard.refuses("undo", "nothing to undo");
    yard.run("redo");
    assert_eq!([yard.text(), yard.file("scenes/t.json5")], [sorted.clone(), sorted]);
    yard.run("undo");
    yard.run("scene_remove item: 'a'");
    yard.refuses("redo", "nothing to redo");
}

#[test]
fn one_broken_scene_keeps_all_from_being_sorted() {
    let mut yard = Yard::new(&unsorted());
    yard.write("scenes/t.json5", "{ items: [");
    yard.refuses("scene_sort all: true", "ends too early");
}

#[test]
fn undoing_a_new_file_removes_it() {
    let mut yard = Yard::new("{}");
    yard.run("scene_new name: 't'");
    yard.run("undo");
    assert!(!yard.path("scenes/t.json5").exists());
}

#[test]
fn a_dry_run_leaves_no_trace() {
    let mut yard = Yard::new(&unsorted());
    let reply = yard.run("scene_remove item: 'a', dry_run: true");
    assert!(reply["diff"].as_str().unwrap().contains("\n-    { object: 'box', id: 'a'"));
    assert_eq!((yard.text(), yard.session.history().undo), (unsorted(), None));
    assert!(!yard.path(".pixpub").exists());
}

#[test]
fn paths_from_an_older_version_are_refused() {
    let mut yard = Yard::new(&unsorted());
    let old = yard.run("scene_items")["version"].take();
    let new = yard.run(&format!("scene_sort if_version: {old}"))["version"].take();
    yard.refuses(&format!("scene_remove item: 0, if_version: {old}"), "has changed since it was read");
    yard.run(&format!("scene_remove item: 0, if_version: {new}"));
}

#[test]
fn a_save_between_the_read_and_the_write_stops_every_file_of_the_edit() {
    let yard = Yard::new("theirs");
    let new = Change { path: yard.path("scenes/new.json5"), before: None, after: Some("new".into()) };
    let stale = Change { path: yard.path("scenes/s.json5"), before: Some("read".into()), after: Some("ours".into()) };
    assert!(change::write(&[new, stale]).unwrap_err().message.contains("has changed"));
    assert_eq!((yard.text().as_str(), yard.path("scenes").read_dir().unwrap().count()), ("theirs", 1));
}

#[test]
fn undo_goes_round_a_later_change_or_refuses() {
    let mut yard = Yard::new(&unsorted());
    yard.run("scene_move item: 'a', tile: [2, 0, 0]");
    yard.write("scenes/s.json5", yard.text().replace("id: 'a', ", "id: 'a', class: 'mine', "));
    yard.run("undo");
    assert_eq!(yard.text(), scene(&[&item("box", "id: 'a', class: 'mine', ", 0, 0), &item("box", "id: 'b', ", 1, 0)]));
    yard.write("scenes/s.json5", yard.text().replace("[0, 0, 0]", "[0, 5, 0]"));
    yard.refuses("redo", "conflicts");
}

#[test]
fn a_proposal_changes_nothing_until_it_is_applied_and_is_then_merged_and_sorted() {
    let mut yard = Yard::new(&unsorted());
    let id = propose(
        &mut yard,
        &["object_new name: 'new'", "scene_place object: 'new', tile: [1, 0, 0]", "scene_set item: 'a', class: 'c'"],
    );
    assert_eq!((yard.text(), yard.path("objects/new.json5").exists()), (unsorted(), false));
    yard.run("scene_move item: 'a', tile: [2, 0, 0]");
    let moved = yard.text();
    assert_eq!(yard.run("proposal_list")["proposals"][0]["scenes"], json!(["s"]));
    assert_eq!(yard.run(&format!("proposal_show id: {id}"))["applies"], true);
    yard.run(&format!("proposal_apply id: {id}"));
    let items = yard.run("scene_items");
    assert_eq!((&items["sorted"], items["items"].as_array().unwrap().len()), (&json!(true), 3));
    assert!(yard.text().contains(&item("box", "id: 'a', class: 'c', ", 2, 0)));
    yard.refuses(&format!("proposal_apply id: {id}"), "unknown proposal");
    yard.run("undo");
    assert_eq!((yard.text(), yard.run("proposal_list")["summary"].take()), (moved, json!("1 proposal")));
}

#[test]
fn a_proposal_that_conflicts_or_no_longer_loads_is_refused_and_kept() {
    for (call, words) in
        [("scene_move item: 'a', by: [0, 1]", "conflicts"), ("scene_place object: 'hut', px: [0, 0]", "unknown object")]
    {
        let mut yard = Yard::new(&unsorted());
        let id = propose(&mut yard, &[call]);
        yard.run("scene_move item: 'a', by: [0, 2]");
        std::fs::remove_file(yard.path("objects/hut.json5")).unwrap();
        assert_eq!(yard.run(&format!("proposal_show id: {id}"))["applies"], false);
        yard.refuses(&format!("proposal_apply id: {id}"), words);
        yard.run(&format!("proposal_reject id: {id}"));
        assert_eq!(yard.run("proposal_list")["proposals"], json!([]));
    }
}

#[test]
fn a_proposal_can_only_write_scenes_and_objects() {
    let mut yard = Yard::new("{}");
    for path in
        ["manifest.json5", "scenes/../up.json5", "objects/run.sh", yard.path("scenes/t.json5").to_str().unwrap()]
    {
        let changes = json!([{ "path": path, "before": null, "after": "{}" }]);
        let proposal = json!({ "title": "", "created": 0, "manifest": "manifest.json5", "changes": changes });
        yard.write(".pixpub-proposals/p.json", proposal.to_string());
        yard.refuses("proposal_apply id: 'p'", "is damaged");
    }
    assert_eq!(yard.run("proposal_list")["problems"][0]["severity"], "warning");
    yard.run("proposal_reject id: 'p'");
}

#[test]
fn sorting_every_scene_takes_the_version_of_any_one() {
    let mut yard = Yard::new(&unsorted());
    yard.write("scenes/a.json5", "{}");
    let version = yard.run("scene_items")["version"].take();
    yard.run(&format!("scene_sort all: true, if_version: {version}"));
    yard.refuses(&format!("scene_sort all: true, if_version: {version}"), "no scene has the version");
}
