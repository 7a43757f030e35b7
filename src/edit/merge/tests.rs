use serde_json::{Value as Json, json};

use super::{Merged, merge};
use crate::edit::tests::{Yard, edited, item, scene, variant};

fn merged(versions: [&str; 3]) -> Merged {
    let yard = Yard::new("{}");
    merge(&yard.path("scenes/s.json5"), versions, &yard.site())
}

#[track_caller]
fn clean(versions: [&str; 3]) -> String {
    let Merged { text, problems } = merged(versions);
    assert_eq!(problems, [], "{text}");
    text
}

/// The file after keeping our side of each clash, and after keeping theirs.
#[track_caller]
fn resolved(versions: [&str; 3]) -> [String; 2] {
    let Merged { text, problems } = merged(versions);
    assert!(problems[0].is_error() && text.contains("<<<<<<< ours\n"), "{text}");
    ["<<<<<<< ours\n", "=======\n"].map(|kept| {
        let mut section = ">>>>>>> theirs\n";
        let is_kept = |line: &&str| {
            let marker = ["<<<<<<< ours\n", "=======\n", ">>>>>>> theirs\n"].into_iter().find(|marker| marker == line);
            section = marker.unwrap_or(section);
            marker.is_none() && (section == kept || section.starts_with('>'))
        };
        text.split_inclusive('\n').filter(is_kept).collect()
    })
}

fn data(text: &str) -> Json {
    json5::from_str(text).unwrap()
}

fn grove() -> String {
    scene(&[&item("pine", "", 0, 0), &item("box", "id: 'b', ", 1, 0), &item("pine", "", 8, 0), &item("hut", "", 8, 4)])
}

#[test]
fn edits_that_do_not_clash_give_what_making_both_would() {
    let cases: &[(&[&str], &[&str])] = &[
        (&["scene_move item: 0, tile: [2, 0, 0]"], &["scene_set item: 0, class: 'c'"]),
        (&["scene_move item: 'b', px: [5, 5]"], &["scene_set item: 'b', depth: 'front'"]),
        (&["scene_move item: 0, by: [0, 1]", "scene_move item: 2, by: [-1, 0]"], &["scene_set item: 2, class: 'c'"]),
        (&["scene_group items: [0, 1], class: 'g'"], &["scene_set item: 0, class: 'c'"]),
        (&["scene_remove item: 0"], &["scene_place object: 'mat', tile: [8, 5, 0]"]),
        (&["scene_key_set item: 'b', t: 100, move: [2, 1]"], &["scene_key_set item: 'b', t: 50, show: false"]),
        (&["scene_layer_new layer: 'x'"], &["scene_key_set item: 3, t: 50"]),
    ];
    for (ours, theirs) in cases {
        let (base, both) = (grove(), edited(&grove(), &[*theirs, *ours].concat()));
        let [ours, theirs] = [ours, theirs].map(|calls| edited(&base, calls));
        assert_eq!(clean([&base, &ours, &theirs]), both);
        assert_eq!(clean([&base, &theirs, &ours]), both);
    }
}

#[test]
fn an_edit_follows_its_tile_when_the_whole_ground_moves_by_one() {
    let tiles = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(col, row)| item("mat", "", col, row));
    let base = edited(&scene(&tiles.each_ref().map(String::as_str)), &["scene_group items: [0, 1, 2, 3]"]);
    let calls = ["scene_set item: '0.1', class: 'c'", "scene_move item: 0, by: [1, 0]"];
    assert_eq!(clean([&base, &edited(&base, &calls[..1]), &edited(&base, &calls[1..])]), edited(&base, &calls));
}

#[test]
fn what_both_sides_add_alike_is_added_once() {
    let ours = edited(&grove(), &["scene_place object: 'mat', tile: [8, 5, 0]", "scene_group items: [0, 1]"]);
    let theirs = edited(&ours, &["scene_set item: 'b', class: 'c'"]);
    assert_eq!(clean([&grove(), &ours, &theirs]), theirs);
    assert_eq!(clean(["", &grove(), &grove()]), grove());
}

#[test]
fn a_comment_from_one_side_follows_the_item_that_the_other_moved() {
    let comment = |text: &str| text.replace("    { object: 'box'", "    // Mind this.\n    { object: 'box'");
    let ours = edited(&grove(), &["scene_move item: 'b', tile: [9, 0, 0]"]);
    assert_eq!(clean([&grove(), &ours, &comment(&grove())]), comment(&ours));
}

#[test]
fn a_clash_is_marked_and_either_choice_keeps_the_other_changes() {
    for (ours, theirs) in [
        ("scene_move item: 0, by: [0, -1]", "scene_move item: 0, by: [-1, 0]"),
        ("scene_remove item: 0", "scene_set item: 0, class: 'c'"),
        ("scene_set item: 0, object: 'doll'", "scene_move item: 0, by: [-1, 0]"),
        ("scene_key_set item: 'b', t: 5, move: [2, 1]", "scene_key_set item: 'b', t: 5, move: [4, 2]"),
    ] {
        let (our_own, their_own) = ("scene_set item: 3, class: 'ours'", "scene_set item: 2, class: 'theirs'");
        let sides = [edited(&grove(), &[our_own, ours]), edited(&grove(), &[their_own, theirs])];
        let expected = [ours, theirs].map(|call| edited(&grove(), &[our_own, their_own, call]));
        assert_eq!(resolved([&grove(), &sides[0], &sides[1]]), expected);
    }
}

#[test]
fn an_edit_is_not_put_on_one_of_two_lookalikes_that_might_be_either() {
    let base = scene(&[&item("pine", "", 0, 1), &item("pine", "", 2, 1)]);
    let ours = scene(&[&item("pine", "", 1, 0), &item("pine", "", 1, 2)]);
    let [as_ours, _] = resolved([&base, &ours, &edited(&base, &["scene_set item: 0, class: 'c'"])]);
    assert_eq!(as_ours, ours);
}

#[test]
fn adding_to_a_group_that_the_other_side_removed_is_a_clash() {
    let base = edited(&grove(), &["scene_group items: [0, 1]"]);
    let ours = edited(&base, &["scene_remove item: 0"]);
    let theirs = edited(&base, &["scene_place object: 'mat', tile: [0, 1, 0], group: 0"]);
    let [as_ours, as_theirs] = resolved([&base, &ours, &theirs]);
    assert_eq!((as_ours, &data(&as_theirs)["items"][0]["items"][0]["object"]), (ours, &json!("mat")));
}

#[test]
fn changes_that_are_wrong_together_or_unreadable_are_marked_whole() {
    let ours = edited(&grove(), &["scene_set item: 0, id: 'x'"]);
    for theirs in [edited(&grove(), &["scene_set item: 3, id: 'x'"]), grove().replace("[8, 4", "[8 4")] {
        assert_eq!(resolved([&grove(), &ours, &theirs]), [ours.clone(), theirs]);
    }
}

#[test]
fn an_object_that_only_their_side_has_yet_is_no_clash() {
    let ours = edited(&grove(), &["scene_set item: 0, class: 'c'"]);
    let Merged { text, problems } = merged([&grove(), &ours, &grove().replace("'hut'", "'new'")]);
    assert_eq!((text, problems[0].is_error()), (ours.replace("'hut'", "'new'"), false));
}

#[test]
fn runs_stay_whole_and_apart_and_keep_a_new_order() {
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| variant(name, &item("box", "", 0, 0)));
    let [one, two] = [1, 2].map(|col| item("pine", "", col, 0));
    let cases: [[&[&str]; 4]; 3] = [
        [&[&a, &b], &[&a, &b, &one], &[&a, &b, &c], &[&a, &b, &c, &one]],
        [&[&a, &b], &[&a, &b, &c], &[&a, &b, &d], &[&a, &b, &c, &d]],
        [&[&a, &b, &two, &one], &[&a, &b, &one, &two], &[&b, &a, &two, &one], &[&b, &a, &one, &two]],
    ];
    for [base, ours, theirs, expected] in cases.map(|case| case.map(scene)) {
        assert_eq!(clean([&base, &ours, &theirs]), expected);
    }
    let hut = item("hut", "", 0, 0);
    let text = clean([&scene(&[&a, &one, &hut, &b]), &scene(&[&a, &one, &b]), &scene(&[&a, &hut, &b])]);
    assert_eq!(data(&text)["items"][1], json!({ "group": {}, "items": [data(&b)] }));
}
