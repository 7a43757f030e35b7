//! Edits a scene in memory, undoes it all, and merges the result with the start.
//!
//! The input is the scene's text, then lines of `--- COMMAND {JSON}`. A command named `theirs` starts a second branch.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use pixpub::fuzzing::{Door, Files, Session, Site, SourceText, json, merge};
use serde_json::{Value, json};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    ["objects", "scenes"].iter().for_each(|name| fs::create_dir(folder.path().join(name)).unwrap());
    for (name, text) in [
        ("manifest", "{ tile: [8, 4] }"),
        ("objects/b", "{ kind: 'block', size: [2, 1, 1], faces: { top: '#f00', left: '#0f0', right: '#00f' } }"),
        ("objects/p", "{ kind: 'sprite', anchor: [1, 1], keys: { x: '#000' }, layers: [{ map: ['xxx', 'xxx'] }] }"),
        ("objects/r", "{ kind: 'rig', parts: { head: { object: 'p' } } }"),
    ] {
        fs::write(folder.path().join(name).with_extension("json5"), text).unwrap();
    }
    folder
});

fuzz_target!(|input: &str| {
    let (manifest, path) = (FOLDER.path().join("manifest.json5"), FOLDER.path().join("scenes/s.json5"));
    let (base, script) = input.split_once("--- ").unwrap_or((input, ""));
    fs::write(&path, base).unwrap();
    let (ours, theirs) = script.split_once("theirs").unwrap_or((script, ""));
    let [ours, theirs] = [ours, theirs].map(|script| {
        let mut session = Session::new(&manifest, Door::Agent);
        let text = |session: &Session| session.files().text(&path).unwrap().text.clone();
        // Only commands on the one scene, which stay in memory and name no file.
        for (name, params) in script.split("--- ").filter_map(|call| call.split_once(' ')) {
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
    let site = Site::open(&manifest, Files::default()).value.unwrap();
    merge::merge(&path, [base, &ours, &theirs], &site);
});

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
