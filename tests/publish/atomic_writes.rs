//! A build that is killed, or cannot write, leaves only whole files.

use std::process::Stdio;
use std::time::Instant;

use fastrand::Rng;

use crate::incremental::{color, fresh_build, large_site, rounds};
use crate::support::Run;
use crate::support::sites::{built_site, names, scene, site};

/// Starts builds of a changed site and has `stop` end each at a random moment. Returns the stray files that it saw.
fn interrupt_builds(rounds: usize, stop: impl Fn(&mut std::process::Child)) -> usize {
    let (site, mut random, mut strays) = (large_site(), Rng::with_seed(9), 0);
    for round in 0..rounds {
        let old = site.files("out");
        site.write("palette.json5", format!("{{ red: '{}' }}", color(&mut random)));
        site.write("scenes/brief.json5", scene(&format!("brief-{round}.svg"), "red"));
        let started = Instant::now();
        fresh_build(&site).exits(0);
        let (duration, mut new) = (started.elapsed(), site.files("fresh"));

        let mut build = site.command(&["build"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(duration.mul_f64(1.2 * random.f64()));
        stop(&mut build);
        build.wait().unwrap();
        for (name, bytes) in site.files("out") {
            strays += usize::from(name.starts_with('.'));
            assert!(
                name.starts_with('.') || [old.get(&name), new.get(&name)].contains(&Some(&bytes)),
                "{name} in round {round}"
            );
        }

        site.remove("scenes/brief.json5");
        new.remove(&format!("brief-{round}.svg"));
        site.run(&["build"]).exits(0);
        assert!(site.files("out") == new, "round {round}: {:?}", names(&site, "out"));
    }
    strays
}

#[test]
fn a_killed_build_leaves_whole_files_and_the_next_is_right() {
    interrupt_builds(rounds(8), |build| build.kill().unwrap());
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_not_even_a_temporary_file() {
    let interrupt = |build: &mut std::process::Child| {
        Run::of(std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", build.id())])).exits(0);
    };
    assert_eq!(interrupt_builds(rounds(8), interrupt), 0);
}

/// A limit on file sizes fails a write part of the way through, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_the_old_file() {
    let site = built_site();
    let before = site.files("out");
    site.edit("scenes/a.json5", "output", &format!("title: '{}', output", "long ".repeat(500)));
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" build", env!("CARGO_BIN_EXE_pixpub")]);
    Run::of(limited.current_dir(site.path(""))).exits(1).says("cannot write `a.svg`");
    assert_eq!(site.files("out"), before);
    site.run(&["build"]).exits(0);
    site.run(&["check", "--published"]).exits(0);
}

#[test]
fn a_publish_folder_that_cannot_be_written_is_an_error_with_advice() {
    let site = site();
    site.write("out/a.svg/in the way", "");
    site.run(&["build"]).exits(1).says("cannot write `a.svg`");
    assert_eq!(names(&site, "out"), ["a.svg/in the way", "b.svg"]);
    site.run(&["build", "--out", "palette.json5"]).exits(1).says("a file stands where a folder is needed");
}

#[test]
fn a_closed_pipe_changes_neither_the_work_nor_the_exit_code() {
    let site = site();
    site.write("budgets.toml", "[default]\nraw = 10");
    for (args, code) in [(&["build"][..], 3), (&["report", "--json"], 3), (&["completions", "bash"], 0)] {
        let (_, closed) = std::io::pipe().unwrap();
        Run::of(site.command(args).stdout(closed.try_clone().unwrap()).stderr(closed)).exits(code);
    }
    assert_eq!(names(&site, "out"), ["a.svg", "b.svg"]);
}
