//! One small scene for each behaviour of the compiler, with the SVG that it must give beside it.
//!
//! Each folder here is a site. To add a case, write `scenes/TOPIC/NAME.json5` with `output: 'NAME.svg'`. To accept new
//! output, run `ACCEPT=1 cargo test --test golden`, and read the diff before you commit it.

#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use similar::TextDiff;
use support::Sandbox;
use walkdir::WalkDir;

#[test]
fn every_scene_gives_the_svg_beside_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    let sites: Vec<_> = files_in(&root).filter(|path| path.ends_with("manifest.json5")).collect();
    assert!(!sites.is_empty());
    let failures: Vec<_> = sites.iter().flat_map(|manifest| failures_in(manifest.parent().unwrap())).collect();
    assert!(failures.is_empty(), "\n{}\nTo accept: ACCEPT=1 cargo test --test golden", failures.join("\n"));
}

fn failures_in(site: &Path) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.copy(site, ".");
    sandbox.run(&["build"]).exits(0);
    // `check` has resvg draw each SVG, so one with a wrong picture at time 0 cannot be accepted.
    sandbox.run(&["check"]).exits(0);

    let cases: BTreeSet<_> = files_in(&site.join("scenes")).map(|path| path.with_extension("svg")).collect();
    let mut failures = Vec::new();
    for golden in cases {
        let name = golden.file_name().unwrap().to_str().unwrap();
        assert!(golden.with_extension("json5").exists(), "{} has no scene", golden.display());
        let expected = fs::read_to_string(&golden).unwrap_or_default();
        let actual = sandbox.text(&format!("published/{name}"));
        if actual != expected && env::var_os("ACCEPT").is_some() {
            fs::write(&golden, actual).unwrap();
        } else if actual != expected {
            let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
            fs::write(&kept, &actual).unwrap();
            failures.push(difference((&golden, &expected), (&kept, &actual)));
        }
    }
    failures
}

/// A diff with one tag or CSS rule on each line, under the paths of the two files, which a browser can open.
fn difference(expected: (&Path, &str), actual: (&Path, &str)) -> String {
    let [old, new] = [expected, actual].map(|(_, svg)| svg.replace('>', ">\n").replace('}', "}\n"));
    let [from, to] = [expected, actual].map(|(path, svg)| format!("{} ({} bytes)", path.display(), svg.len()));
    TextDiff::from_lines(&old, &new).unified_diff().context_radius(1).header(&from, &to).to_string()
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let is_hidden = |path: &PathBuf| path.file_name().unwrap().as_encoded_bytes().starts_with(b".");
    entries.map(walkdir::DirEntry::into_path).filter(move |path| path.is_file() && !is_hidden(path))
}
