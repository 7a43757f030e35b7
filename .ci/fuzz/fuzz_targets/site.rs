//! Loads a site of several files, stages the scenes that the loader lets through, and checks the small ones' SVGs.

#![no_main]

use std::path::Path;

use libfuzzer_sys::fuzz_target;
use pixpub::fuzzing::{Files, Loaded, Site, Stage, compile_scene};
use pixpub::{Problem, Task};

/// Larger pictures would take the time of many small ones.
const MOST_PIXELS: usize = 1 << 14;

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
    for mut file in site.scene_names().into_iter().filter_map(|name| checked(&site, site.scene(name))) {
        if Stage::new(&file.scene).view.area() <= MOST_PIXELS {
            file.outputs.retain(|output| output.name.ends_with(".svg"));
            let mut problems = Vec::new();
            compile_scene(&site.manifest, "s", &file, Task::Check { published: false }, &mut problems);
            assert!(!problems.iter().any(|problem| problem.message.starts_with("resvg")), "{problems:?}");
        }
    }
});

fn checked<T>(site: &Site, loaded: Loaded<T>) -> Option<T> {
    assert_eq!(loaded.value.is_none(), loaded.problems.iter().any(Problem::is_error));
    assert!(loaded.inputs.iter().all(|input| site.is_current(input)));
    loaded.value
}
