use serde_json::json;

use super::*;
use crate::import::tests::{decoded, frames, png_of, tagged, times};

fn bounds([x, y, w, h]: [i32; 4]) -> Value {
    json!({ "x": x, "y": y, "w": w, "h": h })
}

fn read(sheet: &str, text: &str, selection: &Selection) -> Result<Animation, Problem> {
    Atlas::parse(Path::new("hero.json"), text.as_bytes())?.animation(&decoded(&png_of(sheet)), selection)
}

fn atlas(frames: Value) -> Value {
    json!({ "frames": frames, "meta": { "image": "hero.png" } })
}

/// The four pixels of `rgbw` as frames called `r.png` and so on.
fn dots() -> Value {
    let frame = |(x, name)| json!({ "filename": format!("{name}.png"), "frame": bounds([x, 0, 1, 1]) });
    atlas((0..).zip("rgbw".chars()).map(frame).collect())
}

fn played(atlas: &Value, selection: &Selection) -> Result<String, String> {
    read("rgbw", &atlas.to_string(), selection).map(|it| frames(&it).concat()).map_err(|problem| problem.message)
}

#[test]
fn a_hash_keeps_its_order_its_times_and_frames_of_one_name() {
    let frame = |name, x, ms| format!(r#""{name}": {}"#, json!({ "frame": bounds([x, 0, 1, 1]), "duration": ms }));
    let hash = [frame("z", 2, 10), frame("a", 0, 20), frame("a", 1, 0)].join(",");
    let text = format!(r#"{}{{ "frames": {{ {hash} }}, "meta": {{ "image": "hero.png" }} }}"#, '\u{feff}');
    let animation = read("rgb", &text, &Selection::default()).unwrap();
    assert_eq!((frames(&animation).concat(), times(&animation)), ("brg".into(), vec![10, 20, 200]));
    assert!(Atlas::is(Path::new("hero.JSON"), text.as_bytes()));
    assert!(!Atlas::is(Path::new("hero.json"), br#"{ "kind": "sprite", "frames": 4 }"#));
}

#[test]
fn trimmed_turned_and_padded_frames_are_put_back() {
    let draw = |sheet, packed, rotated, trimmed| {
        let frame = json!({
            "frame": bounds(packed), "rotated": rotated,
            "spriteSourceSize": bounds(trimmed), "sourceSize": { "w": 4, "h": 3 },
        });
        frames(&read(sheet, &atlas(json!([frame])).to_string(), &Selection::default()).unwrap()).concat()
    };
    let expected = "..../.rgb/.w.r";
    assert_eq!(draw("wrgb/ww.r", [1, 0, 3, 2], false, [1, 1, 3, 2]), expected);
    assert_eq!(draw("bwr/b.g/brb", [1, 0, 3, 2], true, [1, 1, 3, 2]), expected);
    assert_eq!(draw("...../.rgb./.w.r./.....", [0, 0, 5, 4], false, [1, 1, 3, 2]), expected);
}

#[test]
fn frames_of_different_sizes_stand_on_one_spot() {
    let text = atlas(json!([{ "frame": bounds([0, 0, 3, 2]) }, { "frame": bounds([0, 0, 1, 1]) }])).to_string();
    assert_eq!(frames(&read("rgb/www", &text, &Selection::default()).unwrap()), ["rgb/www", ".../.r."]);
}

#[test]
fn a_name_picks_a_tag_an_animation_or_a_frame() {
    let mut atlas = dots();
    atlas["meta"]["frameTags"] = json!([
        { "name": "swing", "from": 0, "to": 2, "direction": "pingpong_reverse" },
        { "name": "last", "from": 3, "to": 3, "direction": "forward", "repeat": "2" },
        { "name": "cut off", "from": 2, "to": 9, "direction": "forward" },
    ]);
    atlas["animations"] = json!({ "blink": ["w.png", "r.png"] });
    let named = ["swing", "blink", "g", "b.png"].map(|name| played(&atlas, &tagged(name)).unwrap());
    assert_eq!(named, ["bgrg", "wr", "g", "b"]);
    assert_eq!(played(&atlas, &Selection::default()).unwrap(), "bgrgbww");
    assert_eq!(played(&atlas, &tagged("cut off")).unwrap_err(), "there is no tag `cut off`");

    let numbered = read("rgbw", &atlas.to_string(), &Selection { numbered: true, ..Selection::default() }).unwrap();
    let tags = numbered.tags.iter().map(|tag| format!("{} {:?}", tag.name, tag.frames)).join(", ");
    assert_eq!((frames(&numbered).concat(), &*tags), ("rgbw".into(), "swing [2, 1, 0, 1], last [3], blink [3, 0]"));
}

#[test]
fn the_first_slice_with_a_pivot_gives_the_anchor() {
    let mut atlas = dots();
    let (plain, pivoted) =
        (json!({ "bounds": bounds([0; 4]) }), json!({ "bounds": bounds([2, 3, 1, 1]), "pivot": { "x": 1, "y": -1 } }));
    atlas["meta"]["slices"] = json!([{ "keys": [plain] }, { "keys": [pivoted] }]);
    assert_eq!(read("rgbw", &atlas.to_string(), &Selection::default()).unwrap().pivot, Some(Point::new(3, 2)));
}

#[test]
fn an_atlas_that_does_not_fit_its_sheet_or_the_limits_is_refused() {
    let with = |pointer: &str, key: &str, value: Value| {
        let mut atlas = dots();
        atlas.pointer_mut(pointer).unwrap()[key] = value;
        played(&atlas, &Selection { numbered: true, ..Selection::default() }).unwrap_err()
    };
    let refusals = [
        (with("/frames/3", "frame", bounds([3, 0, 2, 1])), "`w.png` reaches outside the image"),
        (with("/frames/0", "spriteSourceSize", bounds([-1, 0, 1, 1])), "outside its `sourceSize`"),
        (with("/frames/0", "sourceSize", json!({ "w": 9000, "h": 9000 })), "too large"),
        (with("/frames/0", "duration", json!(3_600_000)), "past the limit"),
        (with("/meta", "size", json!({ "w": 8, "h": 2 })), "for a sheet of 8 × 2, but its image is 4 × 1"),
        (with("/meta", "image", json!("hero.json")), "is not a picture"),
        (with("", "animations", json!({ "run": ["gone.png"] })), "`run` is not a list of this atlas's frames"),
        (with("", "frames", json!([])), "it has no frames"),
        (with("", "frames", vec![dots()["frames"][0].clone(); 4097].into()), "past the limit of 4096"),
    ];
    for (message, expected) in refusals {
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_wrong_value_is_reported_in_its_place() {
    let problem = read("r", "{ \"frames\": [\n  { \"frame\": 7 }] }", &Selection::default()).unwrap_err();
    assert_eq!((problem.line, problem.column), (Some(2), Some(14)));
    assert!(problem.message.starts_with("the atlas cannot be read: expected") && !problem.message.contains("line"));
}

#[test]
fn comments_and_trailing_commas_are_read_and_endless_brackets_refused() {
    let text = atlas(json!([{ "frame": bounds([1, 0, 1, 1]) }])).to_string().replacen(']', ", // the hero\n]", 1);
    assert!(Atlas::is(Path::new("hero.json"), text.as_bytes()));
    assert_eq!(frames(&read("rg", &text, &Selection::default()).unwrap()), ["g"]);
    let deep = format!("{{ \"other\": {}", "[".repeat(100_000));
    assert_eq!(read("r", &deep, &Selection::default()).unwrap_err().message, "brackets are nested more than 64 deep");
}
