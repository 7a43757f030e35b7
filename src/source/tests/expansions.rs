//! Grids, included scenes, texts and objects written in place, against the same items typed out.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use super::*;
use crate::model::{At, Entry, Scene};
use crate::stage::{self, Stage};
use crate::svg;
use crate::testing::{block, slab};

const NAMES: [&str; 5] = ["floor", "rug", "wall", "pine", "walker"];

fn files_with(scenes: &[(&str, Value)]) -> Files {
    let art = [
        block([1, 1, 1], "#888"),
        block([1, 1, 0], "#c84"),
        block([2, 1, 2], "#f00"),
        slab(20, 32, "#0f0", ""),
        slab(12, 18, "#0000ff80", ""),
    ];
    let objects = NAMES.iter().zip(art).map(|(name, text)| (format!("objects/{name}.json5"), text));
    let scenes = scenes.iter().map(|(name, scene)| (format!("scenes/{name}.json5"), scene.to_string()));
    objects.chain(scenes).fold(files(&[]), |files, (path, text)| add(files, &path, text))
}

/// The first of these scenes.
fn load(scenes: &[(&str, Value)]) -> Loaded<Scene> {
    open(files_with(scenes)).scene(scenes[0].0).and_then(|file| Some(file.scene))
}

fn of(items: Value) -> Scene {
    clean(load(&[("it", json!({ "items": items }))]))
}

fn svg_of(scene: &Scene) -> String {
    svg::write(&Stage::new(scene), &svg::Options::default()).text
}

fn tile(random: &mut Rng) -> [i32; 3] {
    [random.i32(-2..3), random.i32(-2..3), random.i32(0..2)]
}

fn item(random: &mut Rng) -> Value {
    json!({ "object": random.choice(NAMES), "at": { "tile": tile(random) } })
}

#[test]
fn a_grid_gives_the_svg_of_its_items_typed_out() {
    let keys: Value = NAMES.iter().map(|name| (name[name.len() - 2..][..1].to_owned(), json!(name))).collect();
    let characters = keys.as_object().unwrap().keys().cloned().chain([".".into()]).collect_vec();
    for mut random in (0..30).map(Rng::with_seed) {
        let (width, height, [col, row, level]) = (random.i32(1..5), random.i32(1..5), tile(&mut random));
        let cells =
            iproduct!(0..height, 0..width).map(|(y, x)| (x, y, random.choice(&characters).unwrap())).collect_vec();
        let rows = cells.chunks(width as usize).map(|row| row.iter().map(|cell| cell.2).join("")).collect_vec();
        let is_on_pixel = random.bool();
        let at = |x: i32, y: i32| match is_on_pixel {
            true => json!({ "px": [col + 16 * (x - y), row + 8 * (x + y)], "level": level }),
            false => json!({ "tile": [col + x, row + y, level] }),
        };
        let typed = cells.iter().filter_map(|(x, y, key)| Some(json!({ "object": keys.get(key)?, "at": at(*x, *y) })));
        let (before, after) = (item(&mut random), item(&mut random));
        let with_grid = of(json!([before, { "at": at(0, 0), "keys": keys, "grid": rows }, after]));
        assert_eq!(svg_of(&with_grid), svg_of(&of([before].into_iter().chain(typed).chain([after]).collect())));
    }
}

#[test]
fn a_cell_is_picked_by_its_tile_alone() {
    let picks = |at: [i32; 3], rows: &[String]| {
        let scene = of(json!([{ "at": { "tile": at }, "keys": { "x": ["floor", "rug", "rug"] }, "grid": rows }]));
        scene.items().map(|item| (item.at, item.object.name.clone())).collect_vec()
    };
    let whole = picks([-3, -3, 0], &vec!["x".repeat(30); 30]);
    let rugs = whole.iter().filter(|(_, name)| name == "rug").count();
    assert!((550..650).contains(&rugs), "{rugs} of 900");
    assert!(picks([2, 5, 0], &["x.xxxxxx".into(), "xxxx..xx".into()]).iter().all(|pick| whole.contains(pick)));
}

/// Items on tiles and pixels, some in groups, of which the first two have tracks in a loop of `duration`.
fn part(random: &mut Rng, prefix: &str, duration: u32) -> Value {
    let entry = |index| {
        let mut entry = item(random);
        entry["id"] = json!(format!("{prefix}{index}"));
        if random.u8(0..4) == 0 {
            entry["at"] = json!({ "px": [random.i32(-30..30), random.i32(-30..30)], "level": random.i32(0..2) });
        }
        if random.u8(0..4) == 0 { json!({ "group": { "class": "g" }, "items": [entry] }) } else { entry }
    };
    let items = (0..5).map(entry).collect_vec();
    let track = |index| {
        let (by, t) = (random.i32(-2..3), random.u32(1..duration));
        let key = json!({ "t": t, "move": [16 * by, 8 * by], "show": random.bool(), "pose": random.choice(NAMES) });
        json!({ "item": format!("{prefix}{index}"), "keys": [{ "t": 0, "move": [0, 0], "show": true, "pose": "pine" }, key] })
    };
    json!({ "items": items, "motion": { "duration": duration, "tracks": (0..2).map(track).collect_vec() } })
}

/// What including does, done to the JSON: moves `value`, swaps its pines for walls, and repeats its keys.
fn type_out(value: &mut Value, [col, row, level]: [i64; 3], duration: u64) {
    let add = |to: &mut Value, by: i64| *to = json!(to.as_i64().unwrap() + by);
    match value {
        Value::String(name) if name == "pine" => *name = "wall".into(),
        Value::Array(all) => all.iter_mut().for_each(|value| type_out(value, [col, row, level], duration)),
        Value::Object(all) => all.values_mut().for_each(|value| type_out(value, [col, row, level], duration)),
        _ => {}
    }
    if let Some(tile) = value.get_mut("tile") {
        [col, row, level].into_iter().enumerate().for_each(|(axis, by)| add(&mut tile[axis], by));
    } else if value.get("px").is_some() {
        add(&mut value["px"][0], 16 * (col - row));
        add(&mut value["px"][1], 8 * (col + row) - 16 * level);
        add(&mut value["level"], level);
    } else if let Some(Value::Array(keys)) = value.get_mut("keys") {
        let later = |(start, mut key): (u64, Value)| {
            add(&mut key["t"], start as i64);
            key
        };
        *keys = iproduct!((0..1200).step_by(duration as usize), keys.clone()).map(later).collect();
    }
}

#[test]
fn included_scenes_give_the_svg_of_their_items_typed_out() {
    for mut random in (0..20).map(Rng::with_seed) {
        let parts =
            [("a", 400), ("b", 600)].map(|(name, ms)| (name, ms, part(&mut random, name, ms), tile(&mut random)));
        let (mut includes, mut items, mut tracks) = (vec![item(&mut random)], Vec::new(), Vec::new());
        items.clone_from(&includes);
        for (name, duration, mut part, at) in parts.clone() {
            includes.push(json!({ "scene": name, "at": { "tile": at }, "swap": { "pine": "wall" } }));
            type_out(&mut part, at.map(i64::from), duration.into());
            items.append(part["items"].as_array_mut().unwrap());
            tracks.append(part["motion"]["tracks"].as_array_mut().unwrap());
        }
        let [a, b] = parts.map(|(name, _, part, _)| (name, part));
        let included = clean(load(&[("it", json!({ "items": includes })), a, b]));
        let typed = clean(load(&[("it", json!({ "items": items, "motion": { "duration": 1200, "tracks": tracks } }))]));
        assert_eq!(svg_of(&included), svg_of(&typed));
    }
}

#[test]
fn a_scene_looks_the_same_wherever_it_is_included() {
    let grid = json!({ "keys": { "x": ["floor", "rug"] }, "grid": ["xxxx", "xxxx"] });
    let part = json!({ "origin": [7, 9], "items": [grid, { "object": "pine", "at": { "px": [20, 20] } }] });
    let pixels = |scene: Scene| Stage::new(&scene).picture(0.0).pixels().into_owned();
    let alone = pixels(clean(load(&[("part", part.clone())])));
    for at in [json!({ "tile": [3, -8, 2] }), json!({ "px": [5, 3], "level": 1 })] {
        let middle = json!({ "origin": [1, 1], "items": [{ "scene": "part", "at": at }] });
        let outer = json!({ "origin": [-40, 3], "items": [{ "scene": "middle", "at": { "tile": [1, 0, 0] } }] });
        assert!(pixels(clean(load(&[("it", outer), ("middle", middle), ("part", part.clone())]))) == alone);
    }
}

#[test]
fn inner_swaps_apply_first_and_only_inside_their_entry() {
    let pine = json!({ "object": "pine", "id": "tree", "at": { "tile": [0, 0, 0] } });
    let middle = json!({ "items": [{ "scene": "part", "swap": { "pine": "rug" } }, pine] });
    let outer = json!({ "items": [{ "scene": "middle", "swap": { "rug": "wall", "pine": "floor" } }, pine] });
    let scene = clean(load(&[("it", outer), ("middle", middle), ("part", json!({ "items": [pine] }))]));
    let items = scene.items().map(|item| format!("{} {}", item.path, item.object.name));
    assert_eq!(items.collect_vec(), ["0.0.0 wall", "0.1 floor", "1 pine"]);
    assert!(scene.items().all(|item| scene.item(&item.path).is_some_and(|found| std::ptr::eq(found, item))));
}

#[test]
fn recolor_reaches_all_that_an_included_scene_draws_from_the_inside_out() {
    let svg = |color: &str, outer: Value| {
        let states = json!({ "a": 0, "b": [0, 1] });
        let sprite = json!({ "kind": "sprite", "keys": { "x": color }, "layers": [{ "frames": [["x."], ["xx"]] }], "states": states });
        let rig = json!({ "kind": "rig", "parts": { "torso": { "object": "dot" } } });
        let part = json!({ "items": [
            { "object": sprite, "state": "b", "at": { "px": [0, 0] } },
            { "object": rig, "at": { "px": [4, 0] } },
            { "text": "a", "color": color, "at": { "px": [8, 0] } },
        ] });
        let middle = json!({ "items": [{ "scene": "part", "recolor": { "red": "#0f0" } }] });
        let dot_alone = json!({ "object": "own", "at": { "px": [20, 0] } });
        let scenes = [("it", json!({ "items": [outer, dot_alone] })), ("middle", middle), ("part", part)];
        let files = add(files_with(&scenes), "objects/dot.json5", slab(1, 1, color, ""));
        svg_of(&clean(open(add(files, "objects/own.json5", dot('r'))).scene("it")).scene)
    };
    let recolored = svg("red", json!({ "scene": "middle", "recolor": { "green": "blue" } }));
    assert_eq!(recolored, svg("blue", json!({ "scene": "part" })));
}

#[test]
fn a_run_never_spans_two_files_or_an_empty_grid() {
    let variant = json!({ "group": { "data-class": "a" }, "items": [] });
    let items = json!([variant, { "scene": "part" }, { "scene": "part" }, variant, { "grid": ["."] }, variant]);
    let scene = clean(load(&[("it", json!({ "items": items })), ("part", json!({ "items": [variant, variant] }))]));
    assert_eq!(scene.entries.iter().map(Entry::groups).map(<[_]>::len).collect_vec(), [1, 2, 2, 1, 1]);
}

#[test]
fn a_change_to_an_included_scene_outdates_the_scene() {
    let scenes =
        [("it", json!({ "items": [{ "scene": "middle" }] })), ("middle", json!({ "items": [{ "scene": "part" }] }))];
    let with_part = || add(files_with(&scenes), "scenes/part.json5", "{}");
    let is_current = |before, after| {
        let after = open(after);
        open(before).scene("it").inputs.iter().all(|input| after.is_current(input))
    };
    assert!(is_current(with_part(), add(with_part(), "scenes/other.json5", "{}")));
    assert!(!is_current(with_part(), add(with_part(), "scenes/part.json5", "{ items: [] }")));
    assert!(!is_current(files_with(&scenes), with_part()));
}

#[test]
fn check_asks_nothing_of_the_items_of_grids_and_included_scenes() {
    let at = |tile: [i32; 3]| json!({ "object": "pine", "at": { "tile": tile } });
    let grid = json!({ "keys": { "x": "floor" }, "grid": ["xx", "xx"] });
    let part = ("part", json!({ "items": [at([1, 1, 0]), at([0, 0, 0]), at([0, 0, 0])] }));
    let review = |items: Value| stage::review(&clean(load(&[("it", json!({ "items": items })), part.clone()])));
    assert_eq!(review(json!([at([2, 2, 0]), grid, grid, { "scene": "part" }, at([1, 0, 0])])), []);
    let [disorder] = &review(json!([grid, at([1, 1, 0]), at([0, 0, 0])]))[..] else { panic!() };
    assert!(disorder.message.starts_with("the file is not in depth order"));
}

#[test]
fn an_object_written_in_place_is_that_of_its_file_and_is_drawn_once() {
    let wall: Value = json5::from_str(&block([2, 1, 2], "#f00")).unwrap();
    let with =
        |wall: Value| of(json!([{ "object": wall, "at": { "px": [9, 9] } }, { "keys": { "w": wall }, "grid": ["w"] }]));
    let scene = with(wall);
    assert_eq!(svg_of(&scene), svg_of(&with(json!("wall"))));
    assert_eq!(scene.items().map(|item| Arc::as_ptr(&item.object)).unique().count(), 1);
}

#[test]
fn an_image_written_in_place_is_a_source() {
    let scene = "{ items: [{ object: { kind: 'sprite', image: '../dot.png' }, at: { px: [0, 0] } }] }";
    let site = || open(add(files(&[("scenes/it.json5", scene)]), "dot.png", pictures::png(&["g"])));
    assert_eq!(letters(&still(&clean(site().scene("it")).scene.items().next().unwrap().object)), "g");
    assert!(site().source_paths().contains(&"/site/dot.png".into()));
}

#[test]
fn a_text_is_a_sprite_in_its_colour() {
    let scene = of(json!([{ "text": "i\u{301}-", "color": "red", "at": { "tile": [1, 0, 0] } }]));
    let text = scene.items().next().unwrap();
    assert_eq!((text.name(), text.at), ("\"í-\"", At::Tile([1, 0, 0])));
    assert_eq!(letters(&still(&text.object)), "..r.... .r..... ....... rr..... .r..... .r..rrr .r..... rrr....");
}

/// Scenes of which each includes the next so many `times`, and the `last`.
fn chain(length: usize, times: usize, last: Value) -> Loaded<Scene> {
    let names = (0..=length).map(|index| format!("s{index}")).collect_vec();
    let includes = names.iter().skip(1).map(|next| json!({ "items": vec![json!({ "scene": next }); times] }));
    load(&names.iter().map(String::as_str).zip(includes.chain([last])).collect_vec())
}

#[test]
fn scenes_past_the_limits_are_refused_before_they_are_opened_out() {
    let grid = |side: usize| json!({ "items": [{ "grid": vec![".".repeat(side); side] }] });
    assert_eq!(messages(&chain(20, 10, json!({}))), ["this brings the scene to 2066674 values"]);
    assert_eq!(messages(&chain(33, 1, json!({}))), ["groups and included scenes are nested too deep here"]);
    clean(chain(32, 1, json!({})));
    assert_eq!(messages(&chain(3, 10, grid(100))), ["this brings the scene's grids to 2000000 cells"]);
    assert_eq!(messages(&chain(0, 0, grid(1001))), ["this brings the scene's grids to 1002001 cells"]);
    let text = |text: String, scale| {
        chain(0, 0, json!({ "items": [{ "text": text, "color": "red", "scale": scale, "at": { "px": [0, 0] } }] }))
    };
    assert_eq!(messages(&text("x".repeat(10_001), 1)), ["this text has 10001 characters"]);
    assert_eq!(messages(&text("x".repeat(10_000), 64)), ["3839936 × 768 pixels is too large"]);
}

#[test]
fn a_scene_that_includes_itself_is_told_the_chain() {
    let loaded = chain(3, 1, json!({ "items": [{ "scene": "s1" }] }));
    assert_eq!(messages(&loaded), ["`s1` includes itself: s1 → s2 → s3 → s1"]);
}

#[test]
fn a_mistake_in_a_scene_that_is_included_often_is_reported_once() {
    let loaded = chain(5, 10, json!({ "items": [{ "object": "nothing", "at": { "px": [0, 0] } }] }));
    assert_eq!(messages(&loaded), ["unknown object `nothing`"]);
    assert_eq!(loaded.problems[0].file, Some("/site/scenes/s5.json5".into()));
}
