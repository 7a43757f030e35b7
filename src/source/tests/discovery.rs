use std::fs;

use tempfile::TempDir;

use super::*;
use crate::source::find_manifests;

fn folder(texts: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in texts {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn manifests_among(texts: &[(&str, &str)]) -> Vec<String> {
    let folder = folder(texts);
    let found = find_manifests(Some(folder.path())).unwrap_or_default();
    found.iter().map(|path| path.file_name().unwrap().to_string_lossy().into()).collect()
}

fn open_in(folder: &TempDir) -> Loaded<Site> {
    Site::open(&folder.path().join("manifest.json5"), Files::default())
}

#[test]
fn a_folders_own_manifest_comes_before_those_in_manifests() {
    let listed = [("manifests/b.json", "{}"), ("manifests/a.JSON5", "{}"), ("manifests/README.md", "")];
    let beside = |own: &[(&str, &str)]| manifests_among(&[&listed, own].concat());
    assert_eq!(beside(&[]), ["a.JSON5", "b.json"]);
    assert_eq!(beside(&[("manifest.json", "{ \"format\": 2 }")]), ["manifest.json"]);
    assert_eq!(beside(&[("manifest.json", "{ \"source\": \"art\" }"), ("manifest.json5", "{}")]), ["manifest.json5"]);
}

#[test]
fn a_manifest_that_was_passed_over_is_named() {
    let folder = folder(&[("manifest.json", "{ \"publish\": { \"dir\": \"out\" } }")]);
    let hint = find_manifests(Some(folder.path())).unwrap_err().hint.unwrap();
    assert!(hint.starts_with("`manifest.json` was taken for a web app's"), "{hint}");
}

#[test]
fn a_web_apps_manifest_is_passed_over_but_a_broken_one_of_ours_is_not() {
    assert!(manifests_among(&[("manifest.json", "{ \"name\": \"app\", \"icons\": [] }")]).is_empty());
    assert!(manifests_among(&[("manifest.json", "---\n---\n{ \"name\": {{ site.title | jsonify }} }")]).is_empty());
    assert_eq!(manifests_among(&[("manifest.json", "{ \"format\": 2 \"name\": \"a\" }")]), ["manifest.json"]);
    assert_eq!(manifests_among(&[("manifest.json", "\n")]), ["manifest.json"]);
}

#[test]
fn what_editors_and_systems_leave_about_is_not_part_of_the_site() {
    let litter = [
        "a.json5~",
        ".a.json5.swp",
        "#a.json5#",
        "._a.json5",
        "a.json5.bak",
        "a.json5.orig",
        ".trash/a.json5",
        "Thumbs.db",
    ];
    let paths: Vec<_> = litter.iter().flat_map(|name| [format!("scenes/{name}"), format!("objects/{name}")]).collect();
    let litter = paths.iter().map(|path| (path.as_str(), "\0"));
    let folder = folder(&litter.chain([("manifest.json5", "{}"), ("scenes/deep/er/a.JSON", "{}")]).collect::<Vec<_>>());
    let site = clean(open_in(&folder));
    assert_eq!((site.scene_names(), site.object_names()), (vec!["a"], vec![]));
}

#[test]
fn two_files_with_one_stem_are_an_error_but_two_pictures_only_when_used() {
    let texts = [("objects/a.json5", ""), ("objects/b/a.json", ""), ("objects/c.png", ""), ("objects/c.ase", "")];
    let opened = Site::open(Path::new(MANIFEST), files(&texts));
    assert_eq!(messages(&opened), ["the name `a` belongs to both this file and `../a.json5`"]);
    assert_eq!(messages(&opened.value.unwrap().object("c")), ["the name `c` belongs to both this file and `c.ase`"]);
}

#[test]
fn an_unsaved_file_is_listed_and_read_over_the_disk() {
    let folder = folder(&[("manifest.json5", "{}"), ("scenes/a.json5", "{ title: 'saved' }")]);
    let unsaved = |files: Files, name| files.with(&folder.path().join(name), "{ title: 'unsaved' }");
    let files = ["scenes/a.json5", "scenes/../scenes/b.json5"].into_iter().fold(Files::default(), unsaved);
    let site = clean(Site::open(&folder.path().join("manifest.json5"), files));
    assert_eq!(["a", "b"].map(|name| clean(site.scene(name)).title.unwrap()), ["unsaved"; 2]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_circles_and_locks_do_no_harm() {
    let folder = folder(&[
        ("manifest.json5", "{}"),
        ("objects/.keep", ""),
        ("library/props/dot.json5", "{ kind: 'sprite', image: '../dot.png' }"),
    ]);
    fs::write(folder.path().join("library/dot.png"), pictures::png(&["g"])).unwrap();
    let links = [
        ("objects/props", "../library/props"),
        ("objects/again", "."),
        ("objects/.#dot.json5", "me@host.1"),
        ("objects/lost.json5", "gone"),
    ];
    for (link, target) in links {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    let site = clean(open_in(&folder));
    assert_eq!(site.object_names(), ["dot", "lost"]);
    assert_eq!(letters(&still(&clean(site.object("dot")))), "g");
    assert_eq!(messages(&site.object("lost")), ["`lost.json5` does not exist"]);
}

#[cfg(unix)]
#[test]
fn a_scenes_folder_that_cannot_be_listed_is_not_taken_for_an_empty_one() {
    let folder = folder(&[("manifest.json5", "{}")]);
    std::os::unix::fs::symlink("unmounted", folder.path().join("scenes")).unwrap();
    assert_eq!(messages(&open_in(&folder)), ["`scenes` does not exist"]);
    assert!(open_in(&folder).value.is_none());
}
