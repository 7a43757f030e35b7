use itertools::Itertools;

use super::pictures::png;
use super::*;
use crate::problem::SourceText;
use crate::source::tidy;

const SCENES: [&str; 4] = ["derived", "hex", "picture", "rig"];

fn scene_of(object: &str) -> String {
    format!("{{ items: [{{ object: '{object}', at: {{ tile: [0, 0, 0] }} }}] }}")
}

/// Each scene shows the object of its own name.
fn original() -> Files {
    let objects = files(&[
        ("objects/base.json5", &dot('r')),
        ("objects/derived.json5", "{ extends: 'base' }"),
        ("objects/hex.json5", "{ kind: 'sprite', keys: { a: '#123' }, layers: [{ map: ['a'] }] }"),
        ("objects/rig.json5", "{ kind: 'rig', parts: { head: { object: 'derived', left: { object: 'picture' } } } }"),
    ]);
    let files = add(objects, "objects/picture.png", png(&["r"]));
    SCENES.iter().fold(files, |files, name| add(files, &format!("scenes/{name}.json5"), scene_of(name)))
}

/// The scenes that are out of date once a file has been written.
fn stale_after(path: &str, bytes: impl Into<Vec<u8>>) -> Vec<&'static str> {
    let (before, after) = (open(original()), open(add(original(), path, bytes)));
    let is_stale = |name: &&str| !before.scene(name).inputs.iter().all(|input| after.is_current(input));
    SCENES.into_iter().filter(is_stale).collect()
}

#[test]
fn an_edit_outdates_only_the_scenes_that_use_the_file() {
    assert_eq!(stale_after("objects/base.json5", dot('g')), ["derived", "rig"]);
    assert_eq!(stale_after("objects/picture.png", png(&["g"])), ["picture", "rig"]);
    assert_eq!(stale_after("scenes/hex.json5", "{}"), ["hex"]);
    assert_eq!(stale_after("palette.json5", "{}"), ["derived", "rig"]);
    assert_eq!(stale_after("manifest.json5", "{ tile: [8, 4] }"), SCENES);
}

#[test]
fn an_unrelated_or_unchanged_file_outdates_nothing() {
    assert!(stale_after("objects/new.json5", dot('g')).is_empty());
    assert!(stale_after("scenes/new.json5", "{}").is_empty());
    assert!(stale_after("objects/hex.png", png(&["g"])).is_empty());
    assert!(stale_after("objects/base.json5", dot('r')).is_empty());
}

#[test]
fn a_new_file_that_shadows_or_repeats_a_name_is_noticed() {
    assert_eq!(stale_after("objects/picture.json5", dot('g')), ["picture", "rig"]);
    assert_eq!(stale_after("objects/more/base.json", dot('r')), ["derived", "rig"]);
    assert_eq!(stale_after("scenes/more/hex.json", "{}"), ["hex"]);
}

#[test]
fn a_failure_is_outdated_by_the_file_that_mends_it() {
    let broken = [
        ("scenes/a.json5", scene_of("absent"), "objects/absent.json5"),
        ("scenes/a.json5", "{ map: { file: 'absent.tmx' } }".into(), "scenes/absent.tmx"),
        ("scenes/a.json5", scene_of("absent#walk"), "objects/absent.aseprite"),
    ];
    for (path, text, mend) in broken {
        let files = files(&[(path, &text)]);
        let (before, after) = (open(files.clone()), open(add(files, mend, "")));
        let inputs = before.scene("a").inputs;
        assert!(inputs.iter().all(|input| before.is_current(input)));
        assert!(!inputs.iter().all(|input| after.is_current(input)), "{mend}");
    }
}

#[test]
fn a_palette_that_takes_over_is_noticed() {
    let texts = [("manifest.json5", "{}".into()), ("palette.json", PALETTE.into()), ("objects/a.json5", dot('r'))];
    let files = texts.into_iter().fold(Files::in_memory(), |files, (path, text)| add(files, path, text));
    let (before, after) = (open(files.clone()), Site::open(Path::new(MANIFEST), add(files, "palette.json5", PALETTE)));
    assert_eq!(messages(&after), ["this palette is not used, because `palette.json5` is"]);
    let after = after.value.unwrap();
    assert!(!before.object("a").inputs.iter().all(|input| after.is_current(input)));
    assert!(before.paths_read().iter().any(|path| path.ends_with("palette.json5")));
}

#[test]
fn inputs_are_the_same_wherever_the_site_is() {
    let inputs = |root: &str| {
        let texts = [("manifests/a.json5", "{ source: '../art' }".into()), ("art/scenes/a.json5", scene_of("b"))];
        let files = texts
            .into_iter()
            .fold(Files::in_memory(), |files, (path, text)| files.with(&Path::new(root).join(path), text));
        clean(Site::open(&Path::new(root).join("manifests/a.json5"), files)).scene("a").inputs
    };
    assert_eq!(inputs("/here"), inputs("/over/there"));
}

#[test]
fn opening_a_site_reads_no_scene_or_object() {
    let site = open(original());
    assert_eq!(site.scene_names(), SCENES);
    assert!(site.paths_read().iter().all(|path| site.folders().iter().all(|folder| !path.starts_with(folder))));
}

#[test]
fn an_unsaved_scene_has_the_inputs_that_it_will_have_once_saved() {
    let source = SourceText { path: "/site/scenes/hex.json5".into(), text: scene_of("rig") };
    let saved = open(add(original(), "scenes/hex.json5", scene_of("rig"))).scene("hex");
    assert_eq!(open(original()).scene_in(Arc::new(source)).inputs, saved.inputs);
}

#[test]
fn the_paths_of_all_sources_are_known_without_reading_any_art() {
    let map = r#"<map><tileset source="sets/a.tsj"/><imagelayer visible="0"><image source="sky.png"/></imagelayer>
                 <objectgroup><object template="t.tx"/></objectgroup></map>"#;
    let texts = [
        ("maps/a.tmx", map),
        ("maps/sets/a.tsj", r#"{ "tiles": [{ "id": 0, "image": "../../sheets/tile.png" }] }"#),
        ("maps/t.tx", r#"<template><tileset source="b.tsx"/><object template="t.tx"/></template>"#),
        ("objects/hen.json5", "{ kind: 'sprit', image: '../sheets/hen.png' }"),
        ("objects/unused.gif", "not decoded"),
        ("scenes/a.json5", "{ image: { file: 'a.png' }, map: { file: '../maps/a.tmx' } }"),
    ];
    let site = site(&texts);
    let (before, paths) = (site.paths_read(), site.source_paths());
    let named = ["maps/b.tsx", "maps/sky.png", "sheets/hen.png", "sheets/tile.png"];
    let expected = texts.iter().map(|(path, _)| path).chain(&named).map(|path| tidy(&Path::new("/site").join(path)));
    assert_eq!(paths, expected.chain(before.clone()).sorted().collect_vec());
    assert_eq!(site.paths_read(), before);
}
