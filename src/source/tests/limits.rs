//! Each limit lets its own value through and refuses the next.

use itertools::Itertools;

use super::*;
use crate::limits;
use crate::source::Input;

/// `load` is given `limit`, and then one more.
#[track_caller]
fn holds_at<T>(limit: usize, refusal: &str, load: impl Fn(usize) -> Loaded<T>) {
    clean(load(limit));
    let past = load(limit + 1);
    assert!(past.value.is_none() && messages(&past)[0].contains(refusal), "{:?}", past.problems);
}

fn scene(text: String) -> Loaded<crate::source::SceneFile> {
    site(&[("objects/dot.json5", &dot('r')), ("scenes/it.json5", &text)]).scene("it")
}

fn track(keys: String) -> String {
    let item = "{ object: 'dot', id: 'a', at: { px: [0, 0] } }";
    format!("{{ items: [{item}], motion: {{ duration: 99999, tracks: [{{ item: 'a', keys: [{keys}] }}] }} }}")
}

#[test]
fn nesting_is_limited() {
    let nested = |depth: usize| scene(format!("{{ notes: {}{} }}", "[".repeat(depth - 1), "]".repeat(depth - 1)));
    holds_at(limits::NESTING, "nested more than 64 deep", nested);
    assert_eq!(nested(100_000).problems.len(), 1);
}

#[test]
fn the_values_of_a_file_are_limited() {
    holds_at(limits::VALUES, "more than 2000000 values", |count| {
        scene(format!("{{ notes: [{}] }}", "0,".repeat(count - 2)))
    });
}

#[test]
fn a_place_is_limited_after_the_origin_is_added() {
    let item = "{ object: 'dot', at: { tile: [1, 0, 0] } }";
    let placed = |x: usize| scene(format!("{{ origin: [{}, 0], items: [{item}] }}", x - 16));
    holds_at(limits::COORDINATE as usize, "1000001 pixels away", placed);
}

#[test]
fn texts_and_keys_are_limited() {
    holds_at(limits::TEXT_BYTES, "a text is longer", |bytes| scene(format!("{{ title: '{}' }}", "a".repeat(bytes))));
    holds_at(limits::TEXT_BYTES, "a text is longer", |bytes| {
        scene(format!("{{ notes: {{ {}: 0 }} }}", "a".repeat(bytes)))
    });
}

#[test]
fn an_ambients_move_is_limited() {
    holds_at(limits::AMBIENT_MOVE as usize, "from -4096 to 4096", |x| {
        let ambient = format!("{{ duration: 9, keys: [{{ t: 0, move: [-{x}, 0] }}] }}");
        scene(format!("{{ items: [{{ object: 'dot', at: {{ px: [0, 0] }}, ambient: {ambient} }}] }}"))
    });
}

#[test]
fn keys_are_limited() {
    let keys = |count| scene(track((0..count).map(|t| format!("{{ t: {t} }}")).join(",")));
    holds_at(limits::KEYS, "a list of 1 to 10000 entries", keys);
}

#[test]
fn steps_are_counted_by_the_greatest_common_divisor_of_each_leg() {
    // There and back, in steps of (2, 1).
    let walk = |steps: usize| format!("{{ t: 0, move: [-{steps}, 0] }}, {{ t: 1, move: [{steps}, {steps}] }}");
    let twice = |steps| {
        scene(track(format!("{}, {}", walk(steps), walk(steps).replace("t: 0", "t: 2").replace("t: 1", "t: 3"))))
    };
    holds_at(limits::STEPS / 4, "2000004 steps", twice);
}

#[test]
fn frames_and_their_time_are_limited() {
    let load = |layer: String| site(&[("objects/a.json5", &sprite(&format!("layers: [{layer}]")))]).object("a");
    holds_at(limits::FRAMES, "1 to 4096 entries", |count| load(format!("{{ frames: [{}] }}", "['r'],".repeat(count))));
    holds_at(limits::DURATION as usize / 2, "takes 3600002 ms", |ms| {
        load(format!("{{ frames: [['r'], ['g']], ms: {ms} }}"))
    });
}

#[test]
fn the_side_of_a_sprite_is_limited() {
    let row = |width| sprite(&format!("layers: [{{ map: ['{}'] }}]", "r".repeat(width)));
    holds_at(limits::SIDE as usize, "16385 × 1 pixels", |width| site(&[("objects/a.json5", &row(width))]).object("a"));
}

#[test]
fn the_area_of_a_view_box_is_limited() {
    holds_at(limits::PIXELS / 8192, "8192 × 8193 pixels", |height| {
        scene(format!("{{ viewBox: [0, 0, 8192, {height}] }}"))
    });
}

#[test]
fn a_chain_of_extends_is_limited() {
    holds_at(limits::EXTENDS, "is too long", |length| {
        let link = |files, n: usize| add(files, &format!("objects/{n}.json5"), format!("{{ extends: '{}' }}", n - 1));
        open((2..=length).fold(files(&[("objects/1.json5", &dot('r'))]), link)).object(&length.to_string())
    });
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let loaded = scene(format!("{{ items: [{}] }}", "{ object: 'absent', at: { px: [0, 0] } },".repeat(5_000)));
    assert_eq!(messages(&loaded)[limits::PROBLEMS - 1..], ["unknown object `absent`", "stopped after 100 errors"]);
}

#[test]
fn the_art_of_a_scene_is_limited_before_any_block_is_drawn() {
    // Seven of these blocks fit, and leave 1,451,248 pixels.
    let block = "{ kind: 'block', size: [200, 185, 0], faces: { top: 'red' } }";
    let files = (0..30).fold(files(&[]), |files, n| add(files, &format!("objects/{n}.json5"), block));
    let files = add(files, "objects/wide.png", super::pictures::png(&["r".repeat(1000).as_str(); 750]));
    let files = add(files, "objects/same.json5", "{ extends: 'wide' }");
    let files =
        add(files, "objects/rig.json5", "{ kind: 'rig', parts: { a: { object: 'wide', left: { object: 'same' } } } }");
    let load = |names: Vec<String>| {
        let items = names.iter().map(|name| format!("{{ object: '{name}', at: {{ px: [0, 0] }} }}")).join(",");
        open(add(files.clone(), "scenes/it.json5", format!("{{ items: [{items}] }}"))).scene("it")
    };
    let blocks = |count: usize| (0..count).map(|n| n.to_string());

    let repeated = load(blocks(7).chain(blocks(30)).collect());
    assert_eq!(messages(&repeated), ["`7` brings the art that this file uses to 151733120 pixels"]);
    assert!(repeated.inputs.iter().any(|input| matches!(input, Input::File { path, .. } if path.ends_with("0.json5"))));
    let with_rig = load(blocks(7).chain(["wide", "rig"].map(String::from)).collect());
    assert_eq!(messages(&with_rig), ["`rig` brings the art that this file uses to 134266480 pixels"]);
}

/// A sprite of so many states, each of which is as `state` says.
fn with_states(count: usize, state: impl Fn(usize) -> String) -> String {
    let states = (0..count).map(|index| format!("s{index}: {}", state(index))).join(",");
    sprite(&format!("layers: [{{ map: ['r'] }}], states: {{ {states} }}"))
}

#[test]
fn a_chain_of_then_is_limited() {
    holds_at(limits::THEN, "the chain of `then` from `s0` is too long", |count| {
        let state = |index| format!("{{ frames: [0], loop: false, then: 's{}' }}", (index + 1) % count);
        site(&[("objects/a.json5", &with_states(count, state))]).object("a")
    });
}

#[test]
fn the_frames_of_all_items_are_limited() {
    let many = with_states(1000, |_| "0".into());
    let load = |text: String| site(&[("objects/many.json5", &many), ("scenes/it.json5", &text)]).scene("it");
    let refusal = "`many` brings the frames of the scene's items to 5001000";
    holds_at(limits::ITEM_FRAMES / 1000, refusal, |cells| {
        load(format!("{{ items: [{{ keys: {{ m: 'many' }}, grid: ['{}'] }}] }}", "m".repeat(cells)))
    });
    holds_at(limits::ITEM_FRAMES / 1000, refusal, |width| {
        load(format!(
            "{{ viewBox: [0, 0, {width}, 1], items: [{{ object: 'many', at: {{ px: [0, 0] }}, repeat: 'x' }}] }}"
        ))
    });
}

#[test]
fn an_objects_keys_and_the_rounds_of_a_tracks_state_count_as_frames() {
    let load =
        |object: &str, text: String| site(&[("objects/dot.json5", object), ("scenes/it.json5", &text)]).scene("it");
    let keys = (0..999).map(|t| format!("{{ t: {t} }}")).join(",");
    let acting = sprite(&format!("layers: [{{ map: ['r'], actions: {{ a: {{ duration: 999, keys: [{keys}] }} }} }}]"));
    holds_at(limits::ITEM_FRAMES / 1000, "items to 5001000", |cells| {
        load(&acting, format!("{{ items: [{{ keys: {{ d: 'dot' }}, grid: ['{}'] }}] }}", "d".repeat(cells)))
    });

    let blinking = sprite("layers: [{ frames: [['r'], ['g']] }], states: { a: { frames: [0, 1], ms: 1 } }");
    let twins = |duration: u32| {
        let items = ["a", "b"].map(|id| format!("{{ object: 'dot', id: '{id}', at: {{ px: [0, 0] }} }}")).join(",");
        let tracks = ["a", "b"].map(|id| format!("{{ item: '{id}', keys: [{{ t: 0, state: 'a' }}] }}")).join(",");
        load(&blinking, format!("{{ items: [{items}], motion: {{ duration: {duration}, tracks: [{tracks}] }} }}"))
    };
    clean(twins(3_000_000));
    assert_eq!(messages(&twins(3_000_001)), ["`b` brings the frames of the scene's items to 6000004"]);
}

#[test]
fn repetitions_are_limited() {
    let pixel = "{ object: { kind: 'sprite', keys: { r: 'red' }, layers: [{ map: ['r'] }] }, at: { px: [0, 0] }";
    holds_at(limits::REPEATS / 100, "100100 repetitions", |height| {
        scene(format!("{{ viewBox: [0, 0, 100, {height}], items: [{pixel}, repeat: 'both' }}] }}"))
    });
}

#[test]
fn moving_groups_inside_each_other_are_limited() {
    holds_at(limits::MOVING_GROUPS, "group", |depth| {
        let inside = |items, id| format!("{{ group: {{}}, id: 'g{id}', items: [{items}] }}");
        let items = (0..depth).fold("{ object: 'dot', at: { px: [0, 0] } }".into(), inside);
        let tracks = (0..depth).map(|id| format!("{{ item: 'g{id}', keys: [{{ t: 0 }}, {{ t: 5, move: [1, 0] }}] }}"));
        scene(format!("{{ items: [{items}], motion: {{ duration: 9, tracks: [{}] }} }}", tracks.format(",")))
    });
}

#[test]
fn the_choices_of_a_cell_and_the_images_of_a_scene_are_limited() {
    holds_at(limits::CHOICES, "1000 entries", |count| {
        scene(format!("{{ items: [{{ keys: {{ d: [{}] }}, grid: ['d'] }}] }}", "'dot',".repeat(count)))
    });
    holds_at(limits::IMAGES, "32 entries", |count| {
        scene(format!("{{ image: [{}] }}", (0..count).map(|n| format!("{{ file: '{n}.png' }}")).format(",")))
    });
}

#[test]
fn themes_are_limited() {
    let open = |count: usize| {
        let manifest = format!("{{ themes: {{ {} }} }}", (0..count).map(|n| format!("t{n}: {{}}")).format(","));
        Site::open(Path::new(MANIFEST), files(&[("manifest.json5", &manifest)]))
    };
    clean(open(limits::THEMES));
    assert_eq!(messages(&open(limits::THEMES + 1)), ["there are too many `themes`"]);
}
