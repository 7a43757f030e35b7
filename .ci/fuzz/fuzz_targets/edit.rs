//! Edits a scene in memory, undoes it all, and merges the two branches.
//!
//! The input is the scene's text, then lines of `--- COMMAND {JSON}`. A command named `theirs` starts a second branch.

#![no_main]

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use pixpub::fuzzing::merge::{Merged, Versions, merge};
use pixpub::fuzzing::{Files, Frontend, Session, Site, SourceText, json};
use serde_json::{Value, json};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    ["objects", "scenes"].iter().for_each(|name| fs::create_dir(folder.path().join(name)).unwrap());
    for (name, text) in [
        ("manifest", "{ tile: [8, 4] }"),
        ("objects/b", "{ kind: 'block', size: [2, 1, 1], faces: { top: '#f00', left: '#0f0', right: '#00f' } }"),
        ("objects/p", "{ kind: 'sprite', anchor: [1, 1], keys: { x: '#000' }, layers: [{ map: ['xxx', 'xxx'] }] }"),
        (
            "objects/l",
            "{ kind: 'sprite', keys: { x: '#000' }, layers: [{ frames: [['x.'], ['xx']] }], states: { off: 0, on: 1 } }",
        ),
        ("scenes/part", "{ items: [{ object: 'p', at: { tile: [0, 0, 0] } }] }"),
        ("objects/r", "{ kind: 'rig', parts: { head: { object: 'p' } } }"),
    ] {
        fs::write(folder.path().join(name).with_extension("json5"), text).unwrap();
    }
    folder
});

static MANIFEST: LazyLock<PathBuf> = LazyLock::new(|| FOLDER.path().join("manifest.json5"));
static SCENE: LazyLock<PathBuf> = LazyLock::new(|| FOLDER.path().join("scenes/s.json5"));

const MARKERS: [&str; 3] = ["<<<<<<< ours", "=======", ">>>>>>> theirs"];

fuzz_target!(|input: &str| {
    let (base, script) = input.split_once("--- ").unwrap_or((input, ""));
    fs::write(&*SCENE, base).unwrap();
    let (ours, theirs) = script.split_once("theirs").unwrap_or((script, ""));
    let [ours, theirs] = [ours, theirs].map(|script| {
        let mut session = Session::new(&MANIFEST, Frontend::Agent);
        let text = |session: &Session| session.files().text(&SCENE).unwrap().text.clone();
        // Only commands on the one scene, which stay in memory and name no file.
        for (name, params) in script.split("--- ").filter_map(|call| call.split_once(' ')) {
            if ["clone", "rename", "delete", "new"].contains(&name) {
                continue;
            }
            let Ok(params @ Value::Object(_)) = serde_json::from_str(params) else { continue };
            let before = text(&session);
            let result = session.run(&format!("scene_{name}"), with_scene(params));
            let after = text(&session);
            if after != before {
                assert!(result.is_ok());
                assert_eq!(session.run("scene_items", with_scene(json!({}))).unwrap().json()["sorted"], true);
                assert!(marks(&after) >= marks(&before) || has_mark_in_a_value(&before));
            }
        }
        let edited = text(&session);
        while session.run("undo", Value::Null).is_ok() {}
        assert_eq!(text(&session), base);
        edited
    });
    let site = Site::open(&MANIFEST, Files::default()).value.unwrap();
    check_merge([base, &ours, &theirs], &site);
    for edited in [&ours, &theirs].into_iter().filter(|text| *text != base) {
        check_lone_edit(base, edited, &site);
    }
});

/// Two sound sides give a sorted scene, or a conflict in which either choice is a whole scene.
fn check_merge(versions @ [_, ours, theirs]: Versions, site: &Site) {
    let Merged { text, problems } = merge(&SCENE, versions, site);
    if [ours, theirs].iter().any(|side| listing(side).is_none() || MARKERS.iter().any(|mark| side.contains(mark))) {
        return;
    }
    if problems.is_empty() {
        assert_eq!(listing(&text).expect(&text)["sorted"], true, "{text}");
    } else {
        assert!(problems[0].is_error() && (text.contains(MARKERS[0]) || ours == theirs), "{problems:?}\n{text}");
        assert!([1, 2].iter().all(|&side| listing(&resolved(&text, side)).is_some()), "{text}");
    }
}

/// What only one side did, or both did alike, is no conflict and comes through with its comments.
fn check_lone_edit(base: &str, edited: &str, site: &Site) {
    let items = |text: &str| listing(text).expect(text)["items"].take();
    for versions in [[base, edited, base], [base, base, edited], [base, edited, edited]] {
        let Merged { text, problems } = merge(&SCENE, versions, site);
        assert_eq!(problems, [], "{text}");
        assert_eq!((items(&text), marks(&text)), (items(edited), marks(edited)), "{text}\n{edited}");
    }
}

/// What `scene items` says of a scene, unless it has an error.
fn listing(text: &str) -> Option<Value> {
    fs::write(&*SCENE, text).unwrap();
    Some(Session::new(&MANIFEST, Frontend::Agent).run("scene_items", with_scene(json!({}))).ok()?.json())
}

/// The text after keeping our side (1) or theirs (2) at every marker.
fn resolved(text: &str, side: usize) -> String {
    let [start, middle, end] = MARKERS;
    let pieces = text.split(start).flat_map(|piece| piece.split(middle)).flat_map(|piece| piece.split(end));
    let kept = pieces.enumerate().filter(|(index, _)| [0, side].contains(&(index % 3)));
    kept.map(|(_, piece)| piece.trim_start_matches(['\r', '\n'])).collect()
}

fn with_scene(mut params: Value) -> Value {
    params["scene"] = "s".into();
    params
}

/// The seeds' comments each hold a `§`, so that a lost one shows.
fn marks(text: &str) -> usize {
    text.matches('§').count()
}

fn has_mark_in_a_value(text: &str) -> bool {
    let source = SourceText { path: Default::default(), text: text.into() };
    format!("{:?}", json::parse(&source.into())).contains('§')
}
