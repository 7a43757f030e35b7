//! Commands run on a small site in a temporary folder.

mod batches;
mod commands;
mod grids;
mod history;
mod order;
mod properties;
mod scenes;
mod states;
mod styles;
mod timing;

use std::fs;
use std::path::PathBuf;

use itertools::Itertools;
use serde_json::{Value as Json, json};
use tempfile::TempDir;

use super::{Frontend, Session};
use crate::source::{Files, Site};
use crate::testing::{block, slab};

/// A site with the scene `s`.
pub struct Yard {
    folder: TempDir,
    scene: String,
    pub session: Session,
}

impl Yard {
    pub fn new(scene: &str) -> Self {
        Self::with("scenes/s.json5", scene, Frontend::Editor)
    }

    pub fn with(file: &str, scene: &str, frontend: Frontend) -> Self {
        let folder = TempDir::new().unwrap();
        let yard =
            Self { session: Session::new(&folder.path().join("manifest.json5"), frontend), scene: file.into(), folder };
        let objects = [
            ("box", block([1, 1, 1], "#f00")),
            ("beam", block([3, 1, 1], "#00f")),
            ("mat", block([1, 1, 0], "#888")),
            ("pine", slab(20, 32, "#0f0", "")),
            ("hut", slab(64, 40, "#ff0", "")),
            ("doll", "{ kind: 'rig', parts: { torso: { object: 'pine' } } }".into()),
        ];
        objects.iter().for_each(|(name, text)| yard.write(&format!("objects/{name}.json5"), text));
        yard.write("manifest.json5", "{}");
        yard.write(file, scene);
        yard
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), bytes).unwrap();
    }

    /// As the session sees it.
    pub fn file(&self, file: &str) -> String {
        self.session.files().text(&self.path(file)).unwrap().text.clone()
    }

    pub fn text(&self) -> String {
        self.file(&self.scene)
    }

    pub fn data(&self) -> Json {
        json5::from_str(&self.text()).unwrap()
    }

    pub fn site(&self) -> Site {
        Site::open(self.session.manifest(), Files::default()).value.unwrap()
    }

    /// `call` is a command's name and its parameters as JSON5 without the braces, or several such with `;` between them
    /// for a batch. The scene is `s`.
    pub fn attempt(&mut self, call: &str) -> Result<Json, String> {
        let calls = call.split("; ").map(|call| {
            let (name, params) = call.split_once(' ').unwrap_or((call, ""));
            let mut params: Json = json5::from_str(&format!("{{{params}}}")).unwrap();
            if name.starts_with("scene_") && !["scene_new", "scene_list"].contains(&name) && params["all"].is_null() {
                params["scene"] = params.get("scene").cloned().unwrap_or(json!("s"));
            }
            (name, params)
        });
        self.session.run_batch(calls.collect(), None).map(|reply| reply.json()).map_err(|problems| {
            problems.iter().flat_map(|problem| [Some(&problem.message), problem.hint.as_ref()]).flatten().join("; ")
        })
    }

    #[track_caller]
    pub fn run(&mut self, call: &str) -> Json {
        self.attempt(call).unwrap_or_else(|error| panic!("{call}: {error}\n{}", self.text()))
    }

    #[track_caller]
    pub fn refuses(&mut self, call: &str, words: &str) {
        let before = self.text();
        let error = self.attempt(call).expect_err(call);
        assert!(error.contains(words), "{call}: {error}");
        assert_eq!(self.text(), before);
    }
}

/// A scene with these entries, one to a line.
pub fn scene(entries: &[&str]) -> String {
    format!("{{\n  items: [\n{}  ],\n}}\n", entries.iter().map(|entry| format!("    {entry},\n")).join(""))
}

/// An item on a tile of level 0, with `more` keys after its object.
pub fn item(object: &str, more: &str, col: i32, row: i32) -> String {
    format!("{{ object: '{object}', {more}at: {{ tile: [{col}, {row}, 0] }} }}")
}

pub fn variant(name: &str, member: &str) -> String {
    format!("{{ group: {{ 'data-class': '{name}' }}, items: [{member}] }}")
}

/// The text after these calls.
#[track_caller]
pub fn edited(text: &str, calls: &[&str]) -> String {
    let mut yard = Yard::new(text);
    calls.iter().for_each(|call| drop(yard.run(call)));
    yard.text()
}
