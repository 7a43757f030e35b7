//! pixpub destroys no bytes that it cannot prove it wrote.

use std::process::Command;

use crate::support::sites::{RED, built_site, names, site, square};
use crate::support::{Picture, Run, Sandbox, conflict};

const LOGO: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>"#;

/// Scene `a` has a PNG too.
fn site_with_card() -> Sandbox {
    let site = site();
    site.edit("scenes/a.json5", "output", "image: { file: 'a.png' }, output");
    site
}

fn photo() -> Vec<u8> {
    Picture { width: 1, height: 1, pixels: vec![RED] }.encode()
}

fn recolour(site: &Sandbox, color: &str) {
    site.write("palette.json5", format!("{{ red: '{color}' }}"));
}

fn git(site: &Sandbox, args: &str) -> String {
    let mut git = Command::new("git");
    git.args("-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false".split(' '));
    Run::of(git.args(args.split(' ')).current_dir(site.path(""))).exits(0).stdout
}

fn commit_all(site: &Sandbox) {
    ["init", "add .", "commit -m all"].iter().for_each(|args| drop(git(site, args)));
}

#[test]
fn a_drawing_put_over_an_output_is_kept_once_and_outlives_git_clean() {
    let site = built_site();
    let before = site.files("out");
    commit_all(&site);
    for _ in 0..2 {
        site.write("out/a.svg", LOGO);
        let run = site.run(&["build"]).exits(0).says("restored");
        assert_eq!(site.text(run.kept()), LOGO);
        assert_eq!(site.files("out"), before);
    }
    git(&site, "clean -fdX");
    assert_eq!(names(&site, ".pixpub-kept").len(), 1);
}

#[test]
fn a_kept_file_that_was_edited_is_not_replaced_by_the_next_copy() {
    let site = built_site();
    let keep = || {
        site.write("out/a.svg", LOGO);
        site.run(&["build"]).kept().to_owned()
    };
    let first = keep();
    site.write(&first, "edited");
    assert_eq!([site.text(&keep()), site.text(&first)], [LOGO, "edited"]);
}

#[test]
fn a_file_that_cannot_be_kept_stays() {
    let site = built_site();
    site.write(".pixpub-kept", "a file in the way");
    site.write("out/a.svg", LOGO);
    site.run(&["build"]).exits(1).says("cannot keep a copy");
    assert_eq!(site.text("out/a.svg"), LOGO);
}

#[test]
fn nothing_is_kept_inside_a_publish_folder() {
    let site = site();
    site.edit("manifest.json5", "'out'", "'.'");
    site.run(&["build"]).succeeds_quietly();
    for (name, args) in [("a.svg", &["build"][..]), ("shot.png", &["render", "a", "--out", "shot.png"])] {
        site.write(name, LOGO);
        assert_eq!(site.text(site.run(args).kept()), LOGO);
    }
    assert!(site.files("").values().all(|bytes| bytes != LOGO.as_bytes()));
}

#[test]
fn a_build_leaves_an_unrelated_svg_and_publishes_the_other_scenes() {
    let site = site_with_card();
    site.write("out/a.svg", LOGO);
    for args in [&["build"][..], &["build"], &["build", "a"], &["build", "--no-cache"], &["check", "--published"]] {
        site.run(args).exits(1).says("would overwrite a file that is not pixpub's").says("out/a.svg");
        assert_eq!(site.text("out/a.svg"), LOGO);
        assert_eq!(names(&site, "out"), ["a.svg", "b.svg"]);
    }
    site.remove("out/a.svg");
    site.run(&["build"]).succeeds_quietly();
}

#[test]
fn an_earlier_output_that_comes_back_is_replaced_without_a_word() {
    let site = built_site();
    let first = site.bytes("out/a.svg");
    for color in ["#100", "#200", "#300"] {
        recolour(&site, color);
        site.run(&["build"]).succeeds_quietly();
    }
    for old in [first, Vec::new()] {
        site.write("out/a.svg", old);
        site.run(&["build"]).succeeds_quietly();
        assert!(site.text("out/a.svg").contains("#300"));
    }
}

#[test]
fn without_a_ledger_an_outdated_conflicted_or_resaved_output_is_kept_and_replaced() {
    let site = site_with_card();
    site.run(&["build"]).succeeds_quietly();
    let svg = site.text("out/a.svg");
    for (name, old) in [
        ("out/a.svg", svg.replace("<svg", "<svg id='x'").into_bytes()),
        ("out/a.svg", conflict(&svg, &svg).into_bytes()),
        ("out/a.png", photo()),
    ] {
        site.remove(".pixpub");
        site.write(name, &old);
        assert_eq!(site.bytes(site.run(&["build"]).exits(0).kept()), old);
        site.run(&["check", "--published"]).succeeds_quietly();
    }
}

#[test]
fn a_fresh_checkout_copies_nothing_that_git_has() {
    let site = site_with_card();
    site.run(&["build"]).succeeds_quietly();
    site.write("out/a.png", photo());
    recolour(&site, "#100");
    commit_all(&site);
    site.remove(".pixpub");
    site.run(&["build"]).exits(0).says("`out/a.svg`, `out/a.png`; git's last commit has the old content");
    assert_eq!(git(&site, "status --porcelain"), " M out/a.png\n M out/a.svg\n");
}

#[test]
fn a_ledger_of_the_first_release_still_proves_and_removes() {
    let site = built_site();
    let ledger = names(&site, ".pixpub").into_iter().find(|name| name.ends_with(".ledger")).unwrap();
    let record = |name: &str, text: &str| {
        let hash = blake3::hash(text.as_bytes());
        format!(r#"{{"folder":"out","name":"{name}.svg","scene":"{name}","hash":"{hash}"}}"#)
    };
    let json = format!("[{},{},{}]", record("a", "older"), record("a", "newer"), record("gone", "gone"));
    site.write(&format!(".pixpub/{ledger}"), format!("{}{json}", blake3::hash(format!("ledger 1{json}").as_bytes())));
    site.write("out/a.svg", "older");
    site.write("out/gone.svg", "gone");
    site.run(&["build"]).succeeds_quietly().says("removed out/gone.svg");
    site.run(&["check", "--published"]).succeeds_quietly();
}

#[test]
fn a_named_output_is_replaced_without_a_word_until_somebody_changes_it() {
    for (command, name) in [
        ("render a --out", "shot.png"),
        ("report --out", "sizes.md"),
        ("report --out", "sizes.json"),
        ("build --index", "art.json"),
    ] {
        let (site, args) = (site(), command.split(' ').chain([name]).collect::<Vec<_>>());
        for color in ["#100", "#123456"] {
            recolour(&site, color);
            site.run(&args).succeeds_quietly();
        }
        let (own, edited) = (site.bytes(name), [site.bytes(name), b"\n".into()].concat());
        site.write(name, &edited);
        assert_eq!(site.bytes(site.run(&args).exits(0).kept()), edited);
        assert_eq!(site.bytes(name), own);
    }
}

#[test]
fn a_report_replaces_an_unrecorded_report_but_no_other_file() {
    let site = site();
    for name in ["README.md", "package.json", "index.html", "notes.txt"] {
        site.write(name, "about pixpub");
        site.run(&["report", "--out", name]).exits(1).says("not pixpub's");
        assert_eq!(site.text(name), "about pixpub");

        site.run(&["report", "--out", &format!("old/{name}")]).succeeds_quietly();
        site.write(name, site.text(&format!("old/{name}")) + "\n");
        site.run(&["report", "--out", name]).exits(0).kept();
    }
}

#[test]
fn the_sheet_of_an_unplaced_or_broken_object_is_never_replaced() {
    let site = site();
    site.run(&["render", "b", "--out", "sheet.png"]).succeeds_quietly();
    let sheet = site.bytes("sheet.png");
    for object in ["{ kind: 'sprite', image: '../sheet.png' }", "{ kind: 'sprite' image: '../sheet.png' }"] {
        site.write("objects/spare.json5", object);
        for args in [&["render", "a", "--out", "sheet.png"][..], &["report", "--out", "sheet.png"]] {
            site.run(args).exits(1).says("one of the site's sources");
            assert_eq!(site.bytes("sheet.png"), sheet);
        }
    }
    site.write("objects/spare.json5", square("puce"));
    site.run(&["render", "a", "--out", "sheet.png"]).succeeds_quietly();
}

#[test]
fn schemas_replace_only_their_own_kind() {
    let folder = Sandbox::new();
    folder.run(&["schema", "--out", "new"]).succeeds_quietly();
    let outdated = folder.text("new/scene.schema.json").replace("viewBox", "outdated");
    folder.write("old/scene.schema.json", &outdated);
    assert_eq!(folder.text(folder.run(&["schema", "--out", "old"]).exits(0).kept()), outdated);
    assert_eq!(folder.files("old"), folder.files("new"));
    folder.write("mine/scene.schema.json", r#"{ "title": "mine" }"#);
    folder.run(&["schema", "--out", "mine"]).exits(1).says("not pixpub's");
    assert!(folder.text("mine/scene.schema.json").contains("mine"));
    folder.run(&["schema", "scene", "--out", "one.json"]).exits(1).says("names a folder");
}

#[cfg(unix)]
#[test]
fn standard_output_gets_only_the_result_even_when_it_is_a_file() {
    let site = site();
    site.write("dot.png", photo());
    for (command, name) in [("convert dot.png", "dot.svg"), ("render a", "a.png"), ("report --format md", "a.md")] {
        let args = |out| command.split(' ').chain(["--out", out]).collect::<Vec<_>>();
        site.run(&args(name)).succeeds_quietly();
        let file = std::fs::File::create(site.path("printed")).unwrap();
        Run::of(site.command(&args("/dev/stdout")).stdout(file)).succeeds_quietly();
        assert_eq!(site.bytes("printed"), site.bytes(name));
    }
}
