use itertools::Itertools;

use super::pictures::png;
use super::*;
use crate::model::Body;
use crate::pixels::{Point, Rect};

/// A site in which `it` is a sprite with these keys, cut from a sheet of these rows.
fn sheet_site(rows: &[&str], keys: &str, others: &[(&str, &str)]) -> Site {
    let text = format!("{{ kind: 'sprite', image: '../sheet.png', {keys} }}");
    open(add(add(files(others), "objects/it.json5", text), "sheet.png", png(rows)))
}

/// Each frame of an object's layers, as `letters:share`.
fn shown(object: &Arc<Object>) -> String {
    let frame = |frame: &crate::model::Frame| format!("{}:{}", letters(&frame.art), frame.share);
    layers(object).iter().map(|layer| layer.frames.iter().map(frame).join(", ")).join(" + ")
}

fn states(object: &Arc<Object>) -> Vec<String> {
    object.states.iter().map(|state| format!("{} {} = {}", state.name, state.length, shown(&state.object))).collect()
}

#[test]
fn cells_are_read_row_by_row_past_the_margin_and_the_spacing() {
    let rows = ["kkkkkk", "krkgkk", "kkkkkk", "kbkwkk"];
    let cut = |keys: &str| shown(&clean(sheet_site(&rows, &format!("cell: [1, 1], {keys}"), &[]).object("it")));
    assert_eq!(cut("margin: 1, spacing: 1, ms: 5"), "r:5, g:5, k:5, b:5, w:5, k:5");
    assert_eq!(cut("crop: [1, 1, 3, 3], spacing: 1, frames: 3"), "r:200, g:200, b:200");
}

#[test]
fn frames_after_a_crop_go_on_at_the_start_of_the_next_row() {
    let site = sheet_site(&["krrgg", "kbbww"], "crop: [3, 0, 2, 1], frames: 3, ms: 9", &[]);
    assert_eq!(shown(&clean(site.object("it"))), "gg:9, bb:9, ww:9");
}

#[test]
fn a_state_is_a_frame_a_list_or_a_record() {
    let keys = "cell: [1, 1], ms: 30, start: 'walk', states: { idle: 3, walk: [0, 1, 1], \
        hop: { frames: [2], ms: 400, loop: false, then: 'idle', move: [{ t: 0 }, { t: 200, move: [0, -4] }] } }";
    let it = clean(sheet_site(&["rg", "bw"], keys, &[]).object("it"));
    assert_eq!(states(&it), ["idle 30 = w:30", "walk 90 = r:30, g:60", "hop 400 = b:400"]);
    assert_eq!((it.start, shown(&it), it.pixels()), (1, "r:30, g:60".into(), 4));
    assert_eq!(
        it.states.iter().map(|state| (state.once, state.then)).collect_vec()[1..],
        [(false, None), (true, Some(0))]
    );
    assert_eq!(it.states[2].moves, [(0, Point::ZERO), (200, Point::new(0, -4))]);
}

#[test]
fn a_name_picks_one_state_or_frame() {
    let keys = "cell: [1, 1], states: { walk: [0, 1], fall: { frames: [2], loop: false, then: 'walk' }, '0': 3 }";
    let site = sheet_site(&["rg", "bw"], keys, &[("objects/more.json5", "{ extends: 'it#walk' }")]);
    let [walk, fall, one, zero, more] = ["it#walk", "it#fall", "it#1", "it#0", "more"].map(|it| clean(site.object(it)));
    assert_eq!([&walk, &one, &zero, &more].map(shown), ["r:200, g:200", "g:200", "w:200", "r:200, g:200"]);
    assert!([&walk, &one, &more].iter().all(|it| it.states.is_empty()));
    assert_eq!(
        (states(&fall), fall.states[0].once, fall.states[0].then),
        (vec!["fall 200 = b:200".into()], true, None)
    );
    assert!(Arc::ptr_eq(&one, &clean(site.object("it#1"))));
}

#[test]
fn typed_states_take_a_frame_of_every_loop_and_share_the_still_layers() {
    let it = object(&sprite(
        "layers: [{ map: ['k'] }, { frames: [['r'], ['g']], ms: 70 }, { frames: [['b'], ['w']] }], \
         states: { off: 0, on: [1, 0] }",
    ));
    assert_eq!(states(&it), ["off 70 = k:1 + r:70 + b:70", "on 140 = k:1 + g:70, r:70 + w:70, b:70"]);
    let [off, on] = [0, 1].map(|state| &layers(&it.states[state].object)[0].frames[0].art);
    assert!(Arc::ptr_eq(off, on));
}

#[test]
fn a_flipped_state_is_mirrored_about_the_anchor_with_its_layers_moves() {
    let it = object(&sprite(
        "layers: [{ map: ['rgb'], ambient: { duration: 9, keys: [{ t: 0, move: [2, 1] }] } }], \
         states: { right: 0, left: { frames: [0], flip: true } }",
    ));
    let left = &it.states[1].object;
    assert_eq!((letters(&still(left)), still(left).rect()), ("bgr".into(), Rect::new(-2, 0, 3, 1)));
    assert_eq!(layers(left)[0].ambient.as_ref().unwrap().keys, [(0, Point::new(-2, 1))]);
}

#[test]
fn a_sprite_has_the_states_of_what_it_extends_and_its_own() {
    let more = "{ extends: 'it', start: 'c', states: { c: 0, a: 2 } }";
    let site = sheet_site(&["rgb"], "cell: [1, 1], states: { a: 0, b: 1 }", &[("objects/more.json5", more)]);
    let more = clean(site.object("more"));
    assert_eq!(states(&more), ["a 200 = b:200", "b 200 = g:200", "c 200 = r:200"]);
    assert_eq!(more.start, 2);
}

#[test]
fn an_aseprite_files_tags_and_times_make_states() {
    let texts = [
        ("objects/tags.json5", "{ extends: 'hero', start: 'walk' }"),
        ("objects/own.json5", "{ extends: 'hero', states: { back: [2, 0] } }"),
    ];
    let site = open(add(files(&texts), "objects/hero.ase", crate::import::aseprite_walker()));
    assert_eq!(states(&clean(site.object("tags"))), ["walk 50 = gg:20, bb:30"]);
    assert_eq!(states(&clean(site.object("own"))), ["back 40 = bb:30, rr:10"]);
    assert_eq!(["own#walk", "hero#2"].map(|name| shown(&clean(site.object(name)))), ["gg:20, bb:30", "bb:30"]);
}

#[test]
fn feet_are_the_middle_of_the_lowest_row_that_the_object_paints() {
    let site = sheet_site(&["rrrr.ggg", "...r....", "........"], "cell: [4, 3], anchor: 'feet'", &[]);
    let corner = |name| layers(clean(site.object(name)).as_ref())[0].frames[0].art.rect().corner();
    assert_eq!([corner("it"), corner("it#1")], [Point::new(-3, -1), Point::new(-1, 0)]);
    assert_eq!(clean(site.object("it")).body, Body::Sprite { footprint: [1, 1], height: 1 });
}

#[test]
fn each_recolor_swaps_the_colours_of_what_it_extends() {
    let more = "{ extends: 'it', recolor: { green: 'white', '#00f': '#00000000' } }";
    let site = sheet_site(&["rgb"], "recolor: { red: 'green', green: 'red' }", &[("objects/more.json5", more)]);
    assert_eq!(["it", "more"].map(|name| letters(&still(&clean(site.object(name))))), ["grb", "wr"]);
    let block = object("{ kind: 'block', size: [1, 1, 0], faces: { top: 'red' }, recolor: { red: 'blue' } }");
    assert_eq!(still(&block).get(Point::ZERO), LETTERS[3].1);
}

#[test]
fn a_block_with_an_image_has_states() {
    let text = "{ kind: 'block', size: [1, 1, 0], image: '../sheet.png', cell: [1, 1], states: { dry: 0, wet: 1 } }";
    let block = clean(sheet_site(&["rg"], "", &[("objects/block.json5", text)]).object("block"));
    assert_eq!((block.kind(), states(&block)), ("block", vec!["dry 200 = r:200".into(), "wet 200 = g:200".into()]));
}

#[test]
fn a_sheet_too_long_to_loop_still_gives_its_tiles() {
    let row = "r".repeat(64) + "g";
    let site = sheet_site(&[row.as_str(); 64], "cell: [1, 1]", &[]);
    assert_eq!(messages(&site.object("it")), ["this sheet has 4160 cells"]);
    assert_eq!(shown(&clean(site.object("it#4159"))), "g:200");
}

#[test]
fn states_and_actions_past_the_limits_are_refused() {
    let refusal = |keys: String| messages(&site(&[("objects/it.json5", &sprite(&keys))]).object("it")).join("; ");
    let named = |count: usize, value: &str| (0..count).map(|index| format!("a{index}: {value}")).join(",");
    let states = |count, value| refusal(format!("layers: [{{ map: ['r'] }}], states: {{ {} }}", named(count, value)));
    assert_eq!([states(1024, "0"), states(1025, "0")], ["", "there are too many `states`"]);
    let long = format!("[{}]", "0,".repeat(4096));
    assert_eq!([states(16, &long), states(17, &long)], ["", "these 17 states have 69632 frames in all their layers"]);
    let action = "{ duration: 1, keys: [{ t: 0 }] }";
    let actions = |count| refusal(format!("layers: [{{ map: ['r'], actions: {{ {} }} }}]", named(count, action)));
    assert_eq!([actions(32), actions(33)], ["", "there are too many `actions`"]);
}

const ATLAS: &str = r#"{ "meta": { "image": "packed.png", "frameTags": [{ "name": "look up", "from": 1, "to": 1 }] },
    "frames": { "a.png": { "frame": { "x": 0, "y": 0, "w": 1, "h": 1 }, "duration": 10 },
                "b.png": { "frame": { "x": 1, "y": 0, "w": 1, "h": 1 }, "duration": 20 } } }"#;

fn atlas_files(texts: &[(&str, &str)]) -> Files {
    add(add(files(texts), "objects/hero.json", ATLAS), "objects/packed.png", png(&["rg"]))
}

#[test]
fn an_atlas_is_a_sprite_by_itself_unless_a_file_takes_its_name() {
    let alone = open(atlas_files(&[]));
    assert_eq!(
        ["hero", "hero#a", "hero#1"].map(|name| shown(&clean(alone.object(name)))),
        ["r:10, g:20", "r:200", "g:20"]
    );
    let site = open(atlas_files(&[
        ("objects/hero.json5", "{ kind: 'sprite', image: 'hero.json', start: 'look-up' }"),
        ("objects/slow.json5", "{ kind: 'sprite', image: 'hero.json', ms: 90 }"),
    ]));
    assert_eq!(states(&clean(site.object("hero"))), ["look-up 20 = g:20"]);
    assert_eq!(shown(&clean(site.object("slow"))), "r:90, g:90");
}

#[test]
fn an_atlas_and_its_sheet_are_inputs() {
    let texts = [("objects/it.json5", "{ kind: 'sprite', image: '../art/hero.json' }"), ("art/hero.json", ATLAS)];
    let with_sheet = |row| add(files(&texts), "art/packed.png", png(&[row]));
    assert!(open(with_sheet("rg")).source_paths().contains(&"/site/art/packed.png".into()));
    let is_current = |before: Files, after: Files| {
        let after = open(after);
        open(before).object("it").inputs.iter().all(|input| after.is_current(input))
    };
    assert!(is_current(with_sheet("rg"), with_sheet("rg")));
    assert!(!is_current(with_sheet("rg"), with_sheet("rb")));
    assert!(!is_current(with_sheet("rg"), add(with_sheet("rg"), "art/hero.json", ATLAS.replace("20", "21"))));
    assert!(!is_current(files(&texts), with_sheet("rg")));
    let missing = &site(&texts).object("it").problems[0];
    assert!(missing.message.starts_with("the atlas's image `packed.png`: ") && missing.line == Some(1), "{missing:?}");
}
