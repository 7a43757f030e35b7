//! Keys in time, the loop's length, and routes.

use serde_json::{Value as Json, json};

use super::{Yard, item, scene};

fn walk() -> Yard {
    let keys = "{ t: 0 }, { t: 300, move: [8, 4] }, { t: 599 }, { t: 600, move: [0, 0] }";
    let motion = format!("motion: {{ duration: 1000, tracks: [{{ item: 'p', keys: [{keys}] }}] }}");
    Yard::new(&format!("{{ items: [{}], {motion} }}", item("pine", "id: 'p', ", 0, 0)))
}

fn times(yard: &Yard) -> Json {
    let motion = &yard.data()["motion"];
    let keys = motion["tracks"][0]["keys"].as_array().unwrap();
    keys.iter().map(|key| &key["t"]).chain([&motion["duration"]]).cloned().collect()
}

#[test]
fn a_key_moves_between_its_neighbours() {
    let mut yard = walk();
    let before = yard.text();
    yard.run("scene_key_move item: 'p', t: 300, to: 450");
    assert_eq!(yard.text(), before.replace("300", "450"));
    yard.refuses("scene_key_move item: 'p', t: 450, to: 599", "cannot reach or pass the key at 599 ms");
    yard.refuses("scene_key_move item: 'p', t: 450, to: 0", "cannot reach or pass the key at 0 ms");
    yard.refuses("scene_key_move item: 'p', t: 600, to: 1000", "not below the duration");
    yard.refuses("scene_key_move item: 'p', t: 0, to: 5", "needs its key at 0 ms");
    yard.refuses("scene_key_move item: 'p', t: 7, to: 5", "its keys are at 0, 450, 599, 600");
}

#[test]
fn a_loop_changes_its_length_with_or_without_its_keys_and_a_jump_stays_a_jump() {
    let mut yard = walk();
    yard.run("scene_loop duration: 2000");
    assert_eq!(times(&yard), json!([0, 300, 599, 600, 2000]));
    yard.run("scene_loop duration: 100000, stretch: true");
    assert_eq!(times(&yard), json!([0, 15000, 29999, 30000, 100000]));
    yard.run("scene_loop duration: 100, stretch: true");
    assert_eq!(times(&yard), json!([0, 15, 29, 30, 100]));
    yard.refuses("scene_loop duration: 30", "a key at 30 ms, which a loop of 30 ms does not reach");
    yard.refuses("scene_loop duration: 4, stretch: true", "would fall together");
}

#[test]
fn a_route_is_set_changed_and_removed() {
    let before = scene(&[&item("pine", "id: 'p', ", 0, 0)]);
    let mut yard = Yard::new(&before);
    yard.refuses("scene_route_set item: 'p', speed: 2", "needs its stops");
    yard.refuses("scene_route_set item: 'p', via: [{ wiat: 5 }]", "expected `[col, row]` or");
    yard.run("scene_route_set item: 'p', via: [[2, -1], { wait: 500 }]");
    yard.run("scene_route_set item: 'p', speed: 2");
    assert_eq!(yard.data()["items"][0]["route"], json!({ "via": [[2, -1], { "wait": 500 }], "speed": 2 }));
    yard.run("scene_route_set item: 'p', via: [[3, 0]]");
    assert_eq!(yard.data()["items"][0]["route"], json!({ "via": [[3, 0]], "speed": 2 }));
    yard.run("scene_route_remove item: 'p'");
    assert_eq!(yard.text(), before);
    yard.refuses("scene_route_remove item: 'p'", "has no route");
}

#[test]
fn a_group_takes_a_track_which_follows_its_id_and_its_copies() {
    let mut yard = Yard::new(&scene(&[&format!("{{ group: {{}}, items: [{}] }}", item("pine", "", 0, 0))]));
    yard.run("scene_loop duration: 500");
    yard.run("scene_key_set item: 0, t: 100, move: [16, 8]");
    yard.run("scene_set item: 'group', id: 'cart'");
    yard.run("scene_duplicate item: 'cart', by: [3, 0]");
    let tracks = &yard.data()["motion"]["tracks"];
    assert_eq!((&tracks[0]["item"], &tracks[1]["item"]), (&json!("cart"), &json!("cart-2")));
    yard.refuses("scene_ungroup item: 'cart'", "moves as one");
}
