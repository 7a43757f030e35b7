mod grids;
mod model;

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

/// The file after keeping our side of each conflict, and after keeping theirs.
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
fn edits_that_do_not_conflict_give_what_making_both_would() {
    let cases: &[(&[&str], &[&str])] = &[
        (&["scene_move item: 0, tile: [2, 0, 0]"], &["scene_set item: 0, class: 'c'"]),
        (&["scene_move item: 'b', px: [5, 5]"], &["scene_set item: 'b', depth: 'front'"]),
        (&["scene_move item: 0, by: [0, 1]", "scene_move item: 3, by: [1, 0]"], &["scene_set item: 0, class: 'c'"]),
        (&["scene_group items: [0, 1], class: 'g'"], &["scene_set item: 0, class: 'c'"]),
        (&["scene_set item: 0, object: 'doll'"], &["scene_move item: 0, by: [-1, 0]"]),
        (&["scene_set item: 'b', id: 'c'"], &["scene_key_set item: 'b', t: 50, show: false"]),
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
fn a_conflict_is_marked_and_either_choice_keeps_the_other_changes() {
    for (ours, theirs) in [
        ("scene_move item: 0, by: [0, -1]", "scene_move item: 0, by: [-1, 0]"),
        ("scene_remove item: 0", "scene_set item: 0, class: 'c'"),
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
fn an_edit_is_not_put_on_an_item_that_may_be_another() {
    let cases: [[&[&str]; 2]; 4] = [
        // Either of two in one place may have become the doll.
        [&[&item("pine", "", 0, 0), &item("hut", "", 0, 0)], &[&item("doll", "", 0, 0)]],
        // The pine moved, or both have other objects.
        [&[&item("pine", "", 0, 0), &item("hut", "", 9, 9)], &[&item("doll", "", 0, 0), &item("pine", "", 9, 9)]],
        [&[&item("pine", "id: 'a', ", 0, 0)], &[&item("pine", "id: 'b', ", 9, 9)]],
        [&[&item("pine", "id: 'a', ", 0, 0)], &[&item("hut", "id: 'b', ", 0, 0)]],
    ];
    for [base, ours] in cases.map(|case| case.map(scene)) {
        let theirs = base.replace("'pine',", "'pine', class: 'c',");
        let [as_ours, as_theirs] = resolved([&base, &ours, &theirs]);
        assert!(as_ours == ours && as_theirs.contains("'pine', class: 'c'"), "{as_ours}{as_theirs}");
    }
}

#[test]
fn only_comments_tell_that_a_row_moved_along_itself() {
    let row = |from: i32, notes: [&str; 3]| {
        let items = [0, 1, 2].map(|index| format!("{}{}", notes[index], item("pine", "", from + index as i32, 0)));
        scene(&items.each_ref().map(String::as_str))
    };
    let lit = |text: &str| edited(text, &["scene_set item: 1, class: 'lit'"]);
    let [base, ours] = [0, 1].map(|from| row(from, ["/* a */ ", "/* b */ ", "/* c */ "]));
    assert_eq!(clean([&base, &ours, &lit(&base)]), lit(&ours));
    let [base, ours] = [0, 1].map(|from| row(from, [""; 3]));
    assert_eq!(resolved([&base, &ours, &lit(&base)])[0], ours);
}

const RENAME: &str = "scene_set item: 'b', id: 'c'";
const NEW_KEY: &str = "scene_key_set item: 'b', t: 50, show: false";

fn grove_with_track() -> String {
    edited(&grove(), &["scene_key_set item: 'b', t: 100, move: [2, 1]"])
}

#[test]
fn a_track_follows_its_renamed_item() {
    let base = grove_with_track();
    for calls in [&[RENAME][..], &[RENAME, "scene_move item: 'c', by: [1, 0]"]] {
        let (ours, theirs) = (edited(&base, calls), edited(&base, &[NEW_KEY]));
        assert_eq!(clean([&base, &ours, &theirs]), edited(&theirs, calls));
        assert_eq!(clean([&base, &theirs, &ours]), edited(&theirs, calls));
    }
}

#[test]
fn either_choice_in_a_conflict_has_the_item_with_its_track_or_neither() {
    let (base, remove) = (grove_with_track(), "scene_remove item: 'b'");
    let other = "scene_set item: 0, class: 'other'";
    for ours in [RENAME, NEW_KEY, "scene_move item: 'b', by: [1, 0]"] {
        let choices = resolved([&base, &edited(&base, &[ours]), &edited(&base, &[other, remove])]);
        assert_eq!(choices.map(|text| data(&text)), [ours, remove].map(|call| data(&edited(&base, &[other, call]))));
    }
    let names = [RENAME, "scene_set item: 'b', id: 'd'"];
    let choices = resolved([&base, &edited(&base, &names[..1]), &edited(&base, &[NEW_KEY, names[1]])]);
    assert_eq!(choices, names.map(|call| edited(&base, &[NEW_KEY, call])));
}

#[test]
fn a_rename_to_an_id_that_the_other_side_took_is_marked_whole() {
    let base = grove_with_track();
    let ours = edited(&base, &[RENAME]);
    let theirs = edited(&base, &["scene_set item: 0, id: 'c'", "scene_key_set item: 'c', t: 7"]);
    assert_eq!(resolved([&base, &ours, &theirs]), [ours, theirs]);
}

#[test]
fn items_and_layers_follow_a_layer_that_is_known_by_its_name_or_its_members() {
    let renamed = |text: &str, id: &str| text.replace("'x'", id);
    for calls in [
        &["scene_layer_new layer: 'x', name: 'Sky'"][..],
        &["scene_layer_new layer: 'x'", "scene_set item: 0, layer: 'x'"],
    ] {
        let base = edited(&grove(), calls);
        let theirs = edited(&base, &["scene_set item: 3, layer: 'x'", "scene_layer_new layer: 'in', parent: 'x'"]);
        let ours = renamed(&base, "'y'");
        assert_eq!(clean([&base, &ours, &theirs]), renamed(&theirs, "'y'"));
        assert_eq!(clean([&base, &theirs, &ours]), renamed(&theirs, "'y'"));
        assert_eq!(resolved([&base, &ours, &renamed(&theirs, "'z'")]), ["'y'", "'z'"].map(|id| renamed(&theirs, id)));
    }
}

#[test]
fn a_new_layer_is_not_taken_for_one_that_was_removed() {
    let base = edited(&grove(), &["scene_layer_new layer: 'x'", "scene_set item: 0, layer: 'x'"]);
    let ours = edited(&base, &["scene_layer_remove layer: 'x'", "scene_layer_new layer: 'y'"]);
    let theirs = edited(&base, &["scene_set item: 3, layer: 'x'"]);
    assert_eq!(resolved([&base, &ours, &theirs]), [ours, theirs]);
}

#[test]
fn adding_to_a_group_that_the_other_side_removed_is_a_conflict() {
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
fn an_object_that_only_their_side_has_yet_is_no_conflict() {
    let ours = edited(&grove(), &["scene_set item: 0, class: 'c'"]);
    let Merged { text, problems } = merged([&grove(), &ours, &grove().replace("'hut'", "'new'")]);
    assert_eq!((text, problems[0].is_error()), (ours.replace("'hut'", "'new'"), false));
}

#[test]
fn empty_groups_that_both_sides_add_alike_are_added_once() {
    let empty = "{ group: { class: 'e' }, items: [] }";
    let both = scene(&[&format!("{{ group: {{ class: 'g' }}, items: [{empty}] }}")]);
    for base in [scene(&[]), scene(&[empty])] {
        assert_eq!(data(&clean([&base, &both, &(both.clone() + "\n")])), data(&both));
    }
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

#[test]
fn a_repaint_is_kept_when_both_sides_share_the_opposite_one() {
    let ground = |first, last| scene(&[&item(first, "", 0, 0), &item(last, "", 9, 9)]);
    let [base, one, both] = [ground("mat", "box"), ground("box", "box"), ground("box", "mat")];
    assert_eq!([clean([&base, &one, &both]), clean([&base, &both, &one])], [both.clone(), both]);
}

#[test]
fn an_addition_that_both_sides_share_is_not_doubled_by_other_changes() {
    let place = "scene_place object: 'pine', tile: [9, 9, 0]";
    for own in ["scene_remove item: 0", "scene_set item: 4, class: 'c'", "scene_key_set item: 4, t: 5"] {
        let (ours, theirs) = (edited(&grove(), &[place, own]), edited(&grove(), &[place]));
        assert_eq!([clean([&grove(), &ours, &theirs]), clean([&grove(), &theirs, &ours])], [ours.clone(), ours]);
    }
}

#[test]
fn a_shared_addition_to_a_variant_that_one_side_renamed_is_made_once() {
    let base = scene(&[&variant("a", &item("box", "", 0, 0))]);
    let added = edited(&base, &["scene_place object: 'pine', tile: [1, 1, 0], group: 0"]);
    let renamed = added.replace("'a'", "'b'");
    assert_eq!([clean([&base, &added, &renamed]), clean([&base, &renamed, &added])], [renamed.clone(), renamed]);
}

fn walk(keys: &str) -> String {
    let walker = item("pine", "id: 'w', ", 0, 0);
    format!("{{\n  items: [{walker}],\n  motion: {{ duration: 99, tracks: [{{ item: 'w', keys: [{keys}] }}] }},\n}}\n")
}

#[test]
fn a_change_to_a_key_follows_it_to_a_new_time() {
    let base = walk("{ t: 0 }, { t: 10, move: [2, 1] }, { t: 20, move: [4, 0] }");
    let hidden = |text: &str| text.replace("[4, 0]", "[4, 0], show: false");
    let slower = base.replace("t: 20", "t: 40").replace("t: 10", "t: 20");
    assert_eq!(clean([&base, &hidden(&base), &slower]), hidden(&slower));
    assert_eq!(clean([&base, &slower, &hidden(&base)]), hidden(&slower));

    // Where a new key belongs among retimed ones, or which is which once they have changed too, is anyone's guess.
    let longer = base.replace("{ t: 10", "{ t: 5 }, { t: 10");
    for [ours, theirs] in [
        [longer, slower.clone()],
        [hidden(&base), slower.replace("[2, 1]", "[6, 3]")],
        [hidden(&base), slower.replace("{ t: 20", "{ t: 10 }, { t: 20")],
    ] {
        assert_eq!(resolved([&base, &ours, &theirs]), [ours, theirs]);
    }
}

#[test]
fn a_conflict_names_what_it_is_about() {
    let base = edited(&grove_with_track(), &["scene_layer_new layer: 'x'"]);
    let base = base.replacen('{', "{ title: 'old',", 1);
    let side = |n: u8| {
        let calls =
            [format!("scene_move item: 0, by: [0, -{n}]"), format!("scene_key_set item: 'b', t: 100, move: [{n}, 0]")];
        edited(&base, &[&calls[0], &calls[1]])
            .replace("name: 'x'", &format!("name: '{n}'"))
            .replace("old", &n.to_string())
    };
    assert_eq!(
        merged([&base, &side(1), &side(2)]).problems[0].message,
        "both sides changed the same thing: `at` of the `pine` at column 0, row 0, level 0; `title`; \
         `name` of the layer `x`; `keys` of the track of `b`"
    );
}
