//! What is put down in the editor shows, or the reply says why not.

use serde_json::{Value, json};

use crate::client::{SCENE, Served, yard};

/// A lawn, with blocks that make its group sort in front of all that stands on its back tiles.
const GROUND: &str = "{ object: 'lawn', at: { tile: [0, 0, 0] } },
    { object: 'box', at: { tile: [7, 7, 1] } }, { object: 'box', at: { tile: [0, 0, -1] } }";
const POST: &str = "{ object: 'red', id: 'post', at: { tile: [-3, 1, 0] } }";
const OTHER: &str = "{ object: 'blue', at: { tile: [-4, 1, 0] } }";

/// Moves the post in a scene of these entries. Gives how many groups it is then in, and what the reply says hides it.
fn put(served: &Served, entries: &str, tile: [i32; 3]) -> (usize, Value) {
    served.site.write(SCENE, format!("{{ viewBox: [-160, -60, 320, 220], items: [{entries}] }}"));
    let params = json!({ "scene": "yard", "item": "post", "tile": tile });
    let request =
        json!({ "site": "manifest.json5", "command": "scene_move", "params": params, "if_hidden": "regroup" });
    let reply = served.call("edit", request);
    (reply["paths"][0].as_str().unwrap().matches('.').count(), reply["hidden"].clone())
}

fn serve() -> Served {
    let site = yard();
    for (name, size) in [("lawn", [8, 8, 0]), ("box", [1, 1, 1])] {
        let block =
            json!({ "kind": "block", "size": size, "faces": { "top": "#0f0", "left": "#0a0", "right": "#050" } });
        site.write(&format!("objects/{name}.json5"), block.to_string());
    }
    site.write("scenes/garden.json5", format!("{{ items: [{{ group: {{}}, items: [{GROUND}] }}] }}"));
    Served::start(site)
}

fn group(keys: &str, members: &[&str]) -> String {
    format!("{{ group: {{}}, {keys} items: [{}] }}", members.join(", "))
}

#[test]
fn an_item_moves_to_the_list_of_the_ground_that_would_cover_it() {
    let (served, ground, link) = (serve(), group("", &[GROUND]), "href: '/', title: 'Home',");
    for (entries, depth) in [
        ([POST, &ground].join(", "), 1),
        ([group("", &[POST, OTHER]), ground.clone()].join(", "), 1),
        (group("", &[POST, &ground]), 2),
        ([&group("depth: 'back',", &[POST, OTHER]), GROUND].join(", "), 0),
        // A group of its own goes along.
        ([group(link, &[POST]), ground.clone()].join(", "), 2),
    ] {
        assert_eq!(put(&served, &entries, [1, 1, 0]), (depth, Value::Null), "{entries}");
    }
}

#[test]
fn an_item_that_stays_hidden_gets_the_reason_and_what_to_raise() {
    let (served, ground, link) = (serve(), group("", &[GROUND]), "href: '/', title: 'Home',");
    let (apart, variant) = ("not in the same group", group("", &[POST]).replace("{}", "{ 'data-class': 'may' }"));
    for (entries, depth, reason, raise) in [
        ([POST, "{ scene: 'garden' }"].join(", "), 0, "a group of the included scene `garden`", json!("0")),
        ([group(link, &[POST, OTHER]), ground.clone()].join(", "), 1, apart, json!("0")),
        ([group(link, &[POST]), group(link, &[GROUND])].join(", "), 1, apart, json!("0")),
        ([variant, ground.clone()].join(", "), 1, apart, json!("0")),
        ([POST.replace("id:", "depth: 'back', id:"), ground].join(", "), 0, "after depth `back`", json!("0")),
        ([POST, &GROUND.replacen("at:", "depth: 'front', at:", 1)].join(", "), 0, "depth `front` is", Value::Null),
    ] {
        let (found, hidden) = put(&served, &entries, [1, 1, 0]);
        assert_eq!(hidden["problem"]["message"], "`lawn` is drawn over `post`", "{entries}");
        assert!(hidden["problem"]["hint"].as_str().unwrap().contains(reason), "{hidden}");
        assert_eq!((found, &hidden["raise"]), (depth, &raise), "{entries}");
    }
}

#[test]
fn an_item_behind_another_or_outside_the_picture_is_told_of_only_if_nothing_of_it_shows() {
    let (served, entries) = (serve(), [POST, "{ object: 'box', at: { tile: [7, 7, 1] } }"].join(", "));
    let message = |tile| put(&served, &entries, tile).1["problem"]["message"].clone();
    assert_eq!(message([7, 7, 0]), "`box` is drawn over `post`");
    assert_eq!(message([6, 6, 0]), Value::Null);
    assert_eq!(message([40, 0, 0]), "`post` is outside the picture");
}
