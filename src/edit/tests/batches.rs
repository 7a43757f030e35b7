//! Several edits as one step.

use serde_json::json;

use super::{Yard, item, scene};

fn row() -> String {
    scene(&[&item("box", "id: 'a', ", 0, 0), &item("box", "id: 'b', ", 1, 0), &item("box", "id: 'c', ", 2, 0)])
}

#[test]
fn paths_mean_what_they_did_before_the_batch_and_it_is_one_step() {
    let mut yard = Yard::new(&row());
    let reply = yard.run("scene_remove item: 0; scene_move item: 1, by: [2, 0]; scene_set item: 2, class: 'x'");
    assert_eq!(yard.text(), scene(&[&item("box", "id: 'c', class: 'x', ", 2, 0), &item("box", "id: 'b', ", 3, 0)]));
    assert_eq!(reply["paths"], json!([null, "1", "0"]));
    yard.run("undo");
    assert_eq!(yard.text(), row());
    yard.refuses("undo", "nothing to undo");
}

#[test]
fn only_the_result_is_checked_so_two_items_can_swap_ids() {
    let mut yard = Yard::new(&row());
    yard.run("scene_set item: 'a', id: 'b'; scene_set item: 'b', id: 'a'");
    assert_eq!([0, 1].map(|index| yard.data()["items"][index]["id"].take()), ["b", "a"]);
}

#[test]
fn an_item_that_the_batch_placed_is_known_by_its_id() {
    let mut yard = Yard::new(&row());
    yard.run("scene_place object: 'box', tile: [3, 0, 0], id: 'd'; scene_group items: [2, 'd']");
    assert_eq!(yard.data()["items"][2]["items"][1]["id"], "d");
}

#[test]
fn with_groups_a_reply_has_the_warnings_that_the_edit_caused_and_no_older_ones() {
    let mut yard = Yard::new(&row().replacen('{', "{ viewBox: [0, 0, 9, 9],", 1));
    assert_eq!(yard.run("scene_group items: [0, 1, 2]")["problems"], json!([]));
    let reply = yard.run("scene_move item: 0, by: [50, 0]");
    assert!(reply["problems"][0]["message"].as_str().unwrap().contains("misses all the art"), "{reply}");
    assert_eq!(yard.run("scene_set item: 'a', class: 'x'")["problems"], json!([]));
}

#[test]
fn a_batch_is_refused_whole() {
    let mut yard = Yard::new(&row());
    yard.write("scenes/t.json5", row());
    for (second, words) in [
        ("scene_set item: 0, class: 'x'", "removed `0`"),
        ("scene_set item: 1, object: 'gone'", "unknown object"),
        ("scene_remove item: 1, if_version: 'old'", "has changed"),
        ("scene_remove scene: 't', item: 0", "only one scene"),
        ("scene_sort", "only edits"),
    ] {
        yard.refuses(&format!("scene_remove item: 0; {second}"), words);
    }
    yard.run("scene_remove item: 0, dry_run: true; scene_remove item: 1, dry_run: false");
    assert_eq!(yard.text(), row());
}
