//! Random edits of random scenes, typed in random ways.

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::Yard;
use crate::edit::outline::{Outline, is_variant};
use crate::edit::{Frontend, merge};
use crate::problem::SourceText;

const OBJECTS: [&str; 6] = ["box", "beam", "mat", "pine", "hut", "doll"];

fn pick<T>(rng: &mut Rng, options: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) -> T {
    rng.choice(options).unwrap()
}

fn entries(rng: &mut Rng, depth: usize) -> Json {
    let entry = |_| match rng.u8(..8) {
        0 if depth < 2 => json!({ "group": { "class": "g" }, "items": entries(rng, depth + 1) }),
        1 | 2 if depth < 2 => {
            json!({ "group": { "data-class": format!("v{}", rng.u64(..)) }, "items": entries(rng, depth + 1) })
        }
        3 => {
            json!({ "object": pick(rng, OBJECTS), "id": format!("i{}", rng.u64(..)), "at": { "px": [rng.i32(-40..40), rng.i32(0..40)] } })
        }
        _ => json!({ "object": pick(rng, OBJECTS), "at": { "tile": [rng.i32(0..3), rng.i32(0..3), rng.i32(0..2)] } }),
    };
    (0..[8, 3, 2][depth]).map(entry).collect()
}

/// JSON5 with line ends and numbered comments between any two tokens.
fn scribble(data: &Json, rng: &mut Rng) -> String {
    let newline = pick(rng, ["\n", "\r\n"]);
    let tokens = data.to_string().replace(":", " : ").replace(['{'], "{ ").replace('[', "[ ").replace(',', " , ");
    let tokens = tokens.replace('}', " }").replace(']', " ]");
    let mut text = pick(rng, ["", "\u{feff}"]).to_owned();
    for (number, token) in tokens.split_whitespace().enumerate() {
        text += &match rng.u8(..24) {
            0 => format!("/* {number}, ] */"),
            1 => format!(" // {number}, /* '{newline}"),
            2 => format!("{newline}\t/* {number}{newline} // */ "),
            3..6 => format!("{newline}  "),
            6..12 => " ".into(),
            _ => String::new(),
        };
        text += token;
    }
    text
}

fn outline(text: &str) -> Outline {
    Outline::parse(&Arc::new(SourceText { path: "s.json5".into(), text: text.into() })).unwrap()
}

fn call(rng: &mut Rng, text: &str) -> String {
    let paths = outline(text).entries().iter().map(|(path, _)| format!("'{path}'")).chain(["'0'".into()]).collect_vec();
    let (item, other, object, layer) = (pick(rng, &paths), pick(rng, &paths), pick(rng, OBJECTS), rng.u8(..2));
    let [a, b, c] = [(); 3].map(|()| rng.i32(-1..3));
    let depth = pick(rng, ["front", "back", "auto"]);
    let calls = [
        format!("scene_place object: '{object}', tile: [{a}, {b}, {c}]"),
        format!("scene_place object: '{object}', px: [{}, {b}], group: {item}", 10 * a),
        format!("scene_move item: {item}, by_tile: [{a}, {b}, {c}]"),
        format!("scene_move item: {item}, by_px: [{a}, {b}]"),
        format!("scene_set item: {item}, depth: '{depth}'"),
        format!("scene_set item: {item}, level: {a}, id: 'n{b}{c}', class: 'c\"\\''"),
        format!("scene_set item: {item}, group: {other}"),
        format!("scene_set item: {item}, layer: 'l{layer}'"),
        format!("scene_order item: {item}, by: {a}"),
        format!("scene_snap item: {item}"),
        format!("scene_duplicate item: {item}, by_tile: [{a}, {b}]"),
        format!("scene_remove item: {item}"),
        format!("scene_group items: [{item}, {other}]"),
        format!("scene_ungroup item: {item}"),
        format!("scene_layer_new layer: 'l{layer}'"),
        format!("scene_layer_move layer: 'l{layer}', by_tile: [{a}, {b}]"),
        format!("scene_layer_remove layer: 'l{layer}', with_items: {}", a > 0),
        format!("scene_key_set item: {item}, t: {}, move: [{}, {}]", 500 * (a + 1), 16 * b, 8 * c),
        format!("scene_key_remove item: {item}, t: {}", 500 * (a + 1)),
        format!("object_footprint name: '{object}', footprint: [{}, {}]", a + 2, b + 2),
    ];
    pick(rng, calls)
}

fn comments(text: &str) -> Vec<String> {
    outline(text).root.comments().into_iter().map(String::from).sorted().collect()
}

/// The names of each two variants that are in one run.
fn run_mates(text: &str) -> Vec<[Json; 2]> {
    let outline = outline(text);
    let lists = outline.entries_in(&Default::default()).into_iter().map(|(_, holder)| holder.list("items"));
    let pairs =
        lists.flat_map(|list| list.split(|entry| !is_variant(entry))).flat_map(|run| run.iter().array_combinations());
    pairs.map(|pair| pair.map(|group| group.data()["group"]["data-class"].take())).collect()
}

/// A site with a random scene, which is strict JSON for every third seed.
fn random_yard(seed: u64, rng: &mut Rng) -> Yard {
    let data = json!({ "items": entries(rng, 0) });
    match seed % 6 {
        0 => Yard::with("scenes/s.json", &data.to_string(), Frontend::Agent),
        3 => Yard::with("scenes/s.json", &format!("{data:#}"), Frontend::Agent),
        _ => Yard::with("scenes/s.json5", &scribble(&data, rng), Frontend::Agent),
    }
}

#[test]
fn after_any_edits_a_file_is_sorted_and_has_its_comments_and_runs_and_undo_restores_it() {
    let mut accepted = 0;
    for seed in 0..18 {
        let rng = &mut Rng::with_seed(seed);
        let mut yard = random_yard(seed, rng);
        let original = yard.text();
        assert_eq!(outline(&original).root.to_string(), original);
        for _ in 0..20 {
            let (before, call) = (yard.text(), call(rng, &yard.text()));
            let result = yard.attempt(&call);
            let (text, context) = (yard.text(), format!("seed {seed}, {call}: {result:?}\n{before}\n{}", yard.text()));
            if let Err(error) = &result {
                assert!(text == before && !error.contains("expected") && !error.contains("ends"), "{context}");
                continue;
            }
            accepted += 1;
            assert!(text == before || yard.run("scene_sort dry_run: true")["diff"] == "", "{context}");
            assert_eq!(comments(&text), comments(&original), "{context}");
            // The copy of a variant joins its run under a new name.
            let is_copy = |name: &Json| call.starts_with("scene_duplicate") && !before.contains(name.as_str().unwrap());
            let were_mates = |pair: &[Json; 2]| run_mates(&before).contains(pair) || pair.iter().any(is_copy);
            assert!(run_mates(&text).iter().all(were_mates), "{context}");
            assert!(seed % 3 != 0 || serde_json::from_str::<Json>(&text).is_ok(), "{context}");
            assert!(!original.contains('\r') || !text.replace("\r\n", "").contains('\n'), "{context}");
        }
        let last = yard.text();
        while yard.attempt("undo").is_ok() {}
        assert_eq!(yard.text(), original);
        while yard.attempt("redo").is_ok() {}
        assert_eq!(yard.text(), last);
    }
    assert!(accepted > 200, "{accepted}");
}

#[test]
fn a_merge_takes_a_lone_sides_changes_and_loses_no_comment() {
    let mut clean = 0;
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let mut yard = random_yard(seed, rng);
        let base = yard.text();
        let [ours, theirs] = [(); 2].map(|()| {
            let calls = (0..3).map(|_| call(rng, &base)).filter(|call| call.starts_with("scene"));
            calls.for_each(|call| drop(yard.attempt(&call)));
            yard.run("scene_sort");
            let text = yard.text();
            while yard.attempt("undo").is_ok() {}
            text
        });
        let (site, path) = (yard.site(), yard.path("scenes/s.json5"));
        let context = format!("seed {seed}\n{base}\n\n{ours}\n\n{theirs}");
        for sides in [[&ours, &base], [&base, &ours], [&ours, &ours]] {
            let merged = merge::merge(&path, [&base, sides[0], sides[1]], &site);
            assert_eq!(merged.problems, [], "{context}\n\n{}", merged.text);
            assert_eq!(outline(&merged.text).root.data(), outline(&ours).root.data(), "{context}");
            assert_eq!(comments(&merged.text), comments(&base), "{context}");
        }
        let merged = merge::merge(&path, [&base, &ours, &theirs], &site);
        assert_eq!(merged.text.contains("<<<<<<<"), !merged.problems.is_empty(), "{context}");
        assert!(
            comments(&base).iter().flat_map(|comment| comment.lines()).all(|line| merged.text.contains(line)),
            "{context}"
        );
        clean += usize::from(merged.problems.is_empty());
    }
    assert!(clean > 15, "{clean}");
}
