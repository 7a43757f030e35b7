use crate::support::sites::{names, scene, site, square};
use crate::support::{Running, Sandbox, eventually};

/// Longer than the watcher waits between polls, or for a removed file to come back.
const SILENCE: u64 = 700;

fn watch(site: &Sandbox, flags: &[&str]) -> Running {
    let watch = site.spawn(&[&["watch", "--no-serve"], flags].concat());
    watch.line_with("Watching");
    watch
}

#[track_caller]
fn publishes(site: &Sandbox, output: &str, color: &str) {
    eventually(color, || std::fs::read_to_string(site.path(output)).is_ok_and(|svg| svg.contains(color)));
}

#[test]
fn one_save_gives_one_line_and_then_silence_even_with_outputs_among_the_sources() {
    for flags in [&[][..], &["--poll"]] {
        let site = site();
        site.write("budgets.toml", "[default]\nraw = 9000");
        let watch = watch(&site, &[&["--out", "scenes/out"], flags].concat());
        let before = site.bytes("scenes/out/a.svg").len();
        site.write("scenes/.a.json5.tmp", scene("a.svg", "wall"));
        site.rename("scenes/.a.json5.tmp", "scenes/a.json5");
        let line = watch.line_with("a.svg");
        let growth = site.bytes("scenes/out/a.svg").len() - before;
        assert!(line.contains(&format!("(+{growth})")) && line.contains("% of the raw budget"), "{line}");
        assert!(!line.contains("b.svg"), "{line}");

        for stray in ["scenes/.a.json5.swp", "scenes/a.json5~", "scenes/4913", "notes.txt"] {
            site.write(stray, "not a source");
        }
        assert_eq!(watch.lines_until_silent(SILENCE), [""; 0]);
    }
}

#[test]
fn a_half_written_file_shows_an_error_keeps_the_output_and_recovers() {
    let site = site();
    let watch = watch(&site, &[]);
    let (before, whole) = (site.files("out"), square("#123457"));
    site.write("objects/red.json5", &whole[..20]);
    watch.line_with("objects/red.json5:1:");
    watch.line_with("the last good outputs stay");
    assert_eq!(site.files("out"), before);
    site.write("objects/red.json5", whole);
    publishes(&site, "out/a.svg", "#123457");
}

#[test]
fn follows_new_and_deleted_files_and_one_that_was_missing() {
    let site = site();
    let watch = watch(&site, &[]);
    site.write("objects/new/photo.json5", "{ kind: 'sprite', image: '../../far/away/photo.png' }");
    site.write("scenes/new/c.json5", scene("c.svg", "photo"));
    watch.line_with("photo.png");
    site.run(&["render", "b", "--out", "far/away/photo.png"]).exits(0);
    watch.line_with("c.svg");
    site.remove("scenes/new");
    watch.line_with("removed c.svg");
    site.remove("out");
    eventually("the outputs come back", || names(&site, "out") == ["a.svg", "b.svg"]);
}

#[test]
fn follows_the_palette_the_budgets_and_the_manifest() {
    let site = site();
    let watch = watch(&site, &[]);
    site.write("palette.json5", "{ red: '#123457' }");
    publishes(&site, "out/a.svg", "#123457");
    site.write("budgets.toml", "[default]\nraw = 10");
    watch.line_with("is over its raw budget");
    site.write("manifest.json5", "{ publish: ");
    watch.line_with("manifest.json5:1:");
    site.write("manifest.json5", "{ publish: { dir: 'moved' } }");
    publishes(&site, "moved/a.svg", "#123457");
}

#[test]
fn survives_its_source_folder_being_replaced() {
    let (art, site) = (site(), Sandbox::with(&[("manifest.json5", "{ source: 'art', publish: { dir: 'out' } }")]));
    let watch = watch(&site, &[]);
    site.copy(&art.path(""), "art");
    watch.line_with("a.svg");
    for color in ["#123457", "#765432"] {
        art.write("objects/red.json5", square(color));
        site.copy(&art.path(""), "next");
        site.remove("art");
        site.rename("next", "art");
        publishes(&site, "out/a.svg", color);
    }
    site.write("art/objects/blue.json5", square("#abcdef"));
    publishes(&site, "out/b.svg", "#abcdef");
}

#[test]
fn catches_up_with_hundreds_of_files_changing_at_once() {
    let site = site();
    let _watch = watch(&site, &[]);
    for color in ["#123457", "#765432"] {
        for n in 0..150 {
            site.write(&format!("scenes/s{n}.json5"), scene(&format!("s{n}.svg"), &format!("o{n}")));
            site.write(&format!("objects/o{n}.json5"), square(color));
        }
    }
    site.run(&["build", "--no-cache", "--out", "fresh"]).exits(0);
    eventually("the outputs equal a fresh build", || site.files("out") == site.files("fresh"));
}

#[cfg(unix)]
#[test]
fn follows_a_source_that_is_a_link() {
    let site = site();
    site.write("library/blue.json5", square("#00f"));
    site.remove("objects/blue.json5");
    std::os::unix::fs::symlink(site.path("library/blue.json5"), site.path("objects/blue.json5")).unwrap();
    let _watch = watch(&site, &[]);
    site.write("library/blue.json5", square("#123457"));
    publishes(&site, "out/b.svg", "#123457");
}

#[cfg(unix)]
#[test]
fn follows_a_chain_of_links_when_one_of_them_is_changed() {
    let site = site();
    let link = |target: &str, name: &str| {
        std::os::unix::fs::symlink(target, site.path("new-link")).unwrap();
        site.rename("new-link", name);
    };
    site.write("library/1/blue.json5", square("#00f"));
    site.write("library/2/blue.json5", square("#123457"));
    link("1", "library/current");
    link("../library/current/blue.json5", "objects/blue.json5");
    let _watch = watch(&site, &[]);
    link("2", "library/current");
    publishes(&site, "out/b.svg", "#123457");
    site.write("library/2/blue.json5", square("#765432"));
    publishes(&site, "out/b.svg", "#765432");
}

#[test]
fn follows_a_folder_that_was_empty_at_first_or_was_made_again() {
    let site = site();
    let watch = watch(&site, &[]);
    for name in ["c", "d"] {
        std::fs::create_dir_all(site.path("scenes/new/deeper")).unwrap();
        watch.lines_until_silent(SILENCE);
        site.write(&format!("scenes/new/deeper/{name}.json5"), scene(&format!("{name}.svg"), "red"));
        watch.line_with(&format!("{name}.svg"));
        site.remove("scenes/new");
    }
}

#[test]
fn follows_a_site_whose_manifest_moves_and_a_new_budgets_file_far_above_it() {
    let (art, project) = (site(), Sandbox::new());
    project.copy(&art.path(""), "a/b/site");
    let watch = watch(&project, &["--site", "a/b/site"]);
    project.remove("a/b/site/manifest.json5");
    watch.line_with("there is no manifest");
    project.write("a/b/site/manifests/main.json5", "{ source: '..', publish: { dir: '../moved' } }");
    eventually("the new manifest's outputs", || project.exists("a/b/site/moved/a.svg"));
    project.write("budgets.toml", "[default]\nraw = 10");
    watch.line_with("is over its raw budget");
}

/// A write through a hard link sends no event to the folder of the file's other name, as on a network drive.
#[cfg(target_os = "linux")]
#[test]
fn only_polling_sees_a_change_that_sends_no_event() {
    for (flags, is_seen) in [(&[][..], false), (&["--poll"], true)] {
        let site = site();
        site.write("elsewhere/notes.txt", "");
        std::fs::hard_link(site.path("objects/red.json5"), site.path("elsewhere/red.json5")).unwrap();
        let watch = watch(&site, flags);
        watch.lines_until_silent(SILENCE);
        std::fs::write(site.path("elsewhere/red.json5"), square("#123457")).unwrap();
        if is_seen {
            publishes(&site, "out/a.svg", "#123457");
        } else {
            assert_eq!(watch.lines_until_silent(SILENCE), [""; 0]);
        }
    }
}

#[test]
fn a_deleted_index_comes_back_and_one_that_cannot_be_written_is_told_once() {
    let site = site();
    let _watch = watch(&site, &["--index", "data/art.json"]);
    site.remove("data");
    eventually("the index comes back", || site.exists("data/art.json"));
    assert_eq!(watch(&site, &["--index", "palette.json5/art.json"]).lines_until_silent(SILENCE), [""; 0]);
}

#[test]
fn publishes_once_the_file_in_the_way_has_gone() {
    let site = site();
    site.write("out/a.svg", "<svg/>");
    let _watch = watch(&site, &[]);
    site.rename("out/a.svg", "out/logo.svg");
    eventually("the scene is published", || site.exists("out/a.svg"));
}

#[test]
fn an_output_that_is_put_back_to_an_earlier_version_is_published_again() {
    for flags in [&[][..], &["--poll"]] {
        let site = site();
        site.write("palette.json5", "{ red: '#765432' }");
        let _watch = watch(&site, flags);
        let earlier = site.bytes("out/a.svg");
        site.write("palette.json5", "{ red: '#123457' }");
        publishes(&site, "out/a.svg", "#123457");
        site.write("out/a.svg", earlier);
        publishes(&site, "out/a.svg", "#123457");
        assert!(!site.exists(".pixpub-kept"));
    }
}

#[test]
fn two_on_one_folder_agree_fall_silent_and_outlive_each_other() {
    let site = site();
    let watches = [watch(&site, &["--index", "index.json"]), watch(&site, &["--index", "index.json"])];
    for color in ["#123457", "#765432"] {
        site.write("objects/red.json5", square(color));
        publishes(&site, "out/a.svg", color);
    }
    site.remove("scenes/b.json5");
    eventually("the old output goes", || names(&site, "out") == ["a.svg"]);
    // Two that took each other's writes for changes would never fall silent.
    for watch in &watches {
        let lines = watch.lines_until_silent(SILENCE);
        assert!(lines.len() < 100 && !lines.iter().any(|line| line.contains("is kept as")), "{lines:#?}");
    }
    site.run(&["check", "--published"]).exits(0);

    let [first, _second] = watches;
    drop(first);
    site.write("objects/red.json5", square("#abcdef"));
    publishes(&site, "out/a.svg", "#abcdef");
}
