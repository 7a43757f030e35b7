//! Whatever goes wrong, a source is the old file or the new one, whole.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::support::{Run, Sandbox, eventually};
use crate::{SCENE, YARD, site, words};

const PIXPUB: &str = env!("CARGO_BIN_EXE_pixpub");

fn set_mode(site: &Sandbox, name: &str, mode: u32) {
    fs::set_permissions(site.path(name), Permissions::from_mode(mode)).unwrap();
}

/// Starts the command again and again after `reset`, kills it at a random moment, and has `check` look at the files.
fn kill_at_random(site: &Sandbox, command: &[&str], reset: &dyn Fn(), check: &dyn Fn()) {
    reset();
    let started = Instant::now();
    site.run(command).exits(0);
    let (whole_run, mut rng) = (started.elapsed(), fastrand::Rng::with_seed(1));
    for _ in 0..100 {
        reset();
        let mut child = site.command(command).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole_run.mul_f64(rng.f64()));
        child.kill().unwrap();
        child.wait().unwrap();
        check();
    }
}

#[test]
fn a_scene_whose_renaming_is_killed_is_whole_under_one_name_at_least() {
    const RENAMED: &str = "scenes/court.json5";
    let site = site();
    let reset = || {
        site.write(SCENE, YARD);
        let _ = fs::remove_file(site.path(RENAMED));
    };
    kill_at_random(&site, &words("scene rename yard court"), &reset, &|| {
        let texts: Vec<_> =
            [SCENE, RENAMED].iter().filter(|name| site.exists(name)).map(|name| site.text(name)).collect();
        assert!(!texts.is_empty() && texts.iter().all(|text| text == YARD), "{texts:?}");
    });
}

#[test]
fn an_edit_killed_at_any_moment_leaves_whole_files_and_the_next_one_works() {
    const OTHER: &str = "scenes/other.json5";
    let (site, sort) = (site(), words("scene sort --all"));
    let reset = || [SCENE, OTHER].map(|name| site.write(name, YARD));
    reset();
    site.run(&sort).exits(0);
    let sorted = site.text(SCENE);
    kill_at_random(&site, &sort, &|| _ = reset(), &|| {
        assert!([SCENE, OTHER].iter().all(|name| [YARD, &sorted].contains(&site.text(name).as_str())));
    });
    reset();
    site.run(&sort).exits(0);
    assert_eq!(site.files("scenes").into_values().collect::<Vec<_>>(), [sorted.as_bytes(); 2]);
}

/// A limit on file sizes fails a write part of the way through, as a full disk does.
#[test]
fn a_full_disk_leaves_every_file_of_the_edit_as_it_was() {
    let site = site();
    site.write("scenes/zoo.json5", YARD.replace("A yard.", &"long ".repeat(500)));
    let before = site.files("scenes");
    let mut limited = Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" scene sort --all", PIXPUB]);
    Run::of(limited.current_dir(site.path(""))).exits(1).says("cannot write `zoo.json5`");
    assert_eq!(site.files("scenes"), before);
}

#[test]
fn a_read_only_file_or_folder_is_refused_with_advice() {
    const NOBODY: u32 = 65534;
    let site = site();
    // Permissions do not bind root, so it runs a copy of the binary as another user.
    Run::of(Command::new("cp").arg(PIXPUB).arg(site.path("pixpub"))).exits(0);
    let is_root = site.path("pixpub").metadata().unwrap().uid() == 0;
    set_mode(&site, "", 0o777);
    for (folder_mode, file_mode) in [(0o555, 0o666), (0o777, 0o444)] {
        set_mode(&site, "scenes", folder_mode);
        set_mode(&site, SCENE, file_mode);
        let mut command = Command::new(site.path("pixpub"));
        if is_root {
            command.uid(NOBODY);
        }
        Run::of(command.args(words("scene sort yard")).current_dir(site.path("")))
            .exits(1)
            .says("cannot write `yard.json5`")
            .says("permissions");
        assert_eq!(site.files("scenes").into_values().collect::<Vec<_>>(), [YARD.as_bytes()]);
    }
}

#[test]
fn a_closed_pipe_does_not_stop_an_edit() {
    let site = site();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(Run::of(site.command(&words("scene remove yard far")).stdout(writer)).exits(0).stderr, "");
    assert!(!site.text(SCENE).contains("'far'"));
}

#[test]
fn links_stay_links_and_modes_are_kept() {
    let site = site();
    site.rename("scenes", "shelf");
    site.rename("shelf/yard.json5", "real.json5");
    symlink("shelf", site.path("scenes")).unwrap();
    symlink("../real.json5", site.path(SCENE)).unwrap();
    set_mode(&site, "real.json5", 0o640);
    site.run(&words("scene set yard far --class lit")).exits(0);
    assert!(site.path(SCENE).is_symlink() && site.text("real.json5").contains("'lit'"));
    assert_eq!(site.path("real.json5").metadata().unwrap().mode() & 0o777, 0o640);
}

#[test]
fn edits_beside_each_other_a_build_and_a_watch_all_arrive() {
    let site = site();
    let _watch = site.spawn(&words("watch --no-serve"));
    std::thread::scope(|scope| {
        for row in 1..=4 {
            let site = &site;
            scope.spawn(move || {
                for col in 0..4 {
                    site.run(&words(&format!("scene place yard box --tile {col},{row},0"))).exits(0);
                }
                site.run(&["build"]).exits(0);
            });
        }
    });
    site.run(&words("scene place yard box --tile 9,9,0")).exits(0);
    site.run(&words("scene items yard")).says("has 19 items");
    eventually("the watch publishes the last edit", || site.run(&words("check --published")).code == Some(0));
}
