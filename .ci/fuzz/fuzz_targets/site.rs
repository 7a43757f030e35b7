//! Loads a site of several files, and stages the scenes that the loader lets through.

#![no_main]

use std::path::Path;

use libfuzzer_sys::fuzz_target;
use pixpub::Problem;
use pixpub::fuzzing::{Files, Loaded, Site, Stage};

fuzz_target!(|input: &str| {
    let root = Path::new("/site");
    let manifest = root.join("manifest.json5");
    let texts = input.split("--- ").filter_map(|file| file.split_once('\n'));
    let files = Files::in_memory().with(&manifest, "{}");
    let files = texts.fold(files, |files, (path, text)| files.with(&root.join(path), text));
    let Some(site) = Site::open(&manifest, files).value else { return };
    for name in site.object_names() {
        checked(&site, site.object(name));
    }
    for file in site.scene_names().into_iter().filter_map(|name| checked(&site, site.scene(name))) {
        Stage::new(&file.scene);
    }
});

fn checked<T>(site: &Site, loaded: Loaded<T>) -> Option<T> {
    assert_eq!(loaded.value.is_none(), loaded.problems.iter().any(Problem::is_error));
    assert!(loaded.inputs.iter().all(|input| site.is_current(input)));
    loaded.value
}
