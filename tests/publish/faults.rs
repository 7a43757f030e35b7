//! Builds on an unlucky machine. `PIXPUB_ROUNDS` sets how often the random tests go round.

use std::process::Stdio;
use std::time::Instant;

use fastrand::Rng;

use crate::support::sites::{built_site, names, scene, site, square};
use crate::support::{Run, Sandbox, eventually};

fn rounds(quick: usize) -> usize {
    std::env::var("PIXPUB_ROUNDS").map_or(quick, |rounds| rounds.parse().unwrap())
}

fn color(random: &mut Rng) -> String {
    format!("#{:06x}", random.u32(..1 << 24))
}

/// What the sources give with no cache and no history.
fn fresh_build(site: &Sandbox) -> Run {
    for folder in ["fresh", "fresh-cache"].into_iter().filter(|folder| site.exists(folder)) {
        site.remove(folder);
    }
    site.run(&["build", "--json", "--no-cache", "--cache-dir", "fresh-cache", "--out", "fresh"])
}

/// Forty scenes, all of which show `red`.
fn large_site() -> Sandbox {
    let site = site();
    (0..40).for_each(|n| site.write(&format!("scenes/s{n}.json5"), scene(&format!("s{n}.svg"), "red")));
    site
}

fn change_at_random(site: &Sandbox, random: &mut Rng) {
    let (n, object) = (random.u8(..5), random.choice(["red", "blue", "wall", "kin"]).unwrap());
    let remove = |name: &str| drop(std::fs::remove_file(site.path(name)));
    let place = |kind: &str, name: &str, text: &str| {
        let paths = [format!("{kind}/{name}.json5"), format!("{kind}/deep/{name}.json5")];
        paths.iter().for_each(|path| remove(path));
        site.write(&paths[usize::from(n % 2)], text);
    };
    match random.u8(..14) {
        0 | 1 => place("scenes", &format!("s{n}"), &scene(&format!("s{n}-{}.svg", random.u8(..2)), object)),
        2 => place(
            "scenes",
            &format!("s{n}"),
            &scene(&format!("s{n}.png"), object)
                .replace("output:", "image: { file:")
                .replace(".png'", ".png', scale: 2 }"),
        ),
        3 => place("objects", "blue", &square(&color(random))),
        4 => place(
            "objects",
            "kin",
            &format!("{{ kind: 'sprite', extends: '{}' }}", random.choice(["red", "blue"]).unwrap()),
        ),
        5 => site.write("palette.json5", format!("{{ red: '{}' }}", color(random))),
        6 => site
            .write("manifest.json5", format!("{{ name: 'n{n}', publish: {{ dir: 'out', flat: {} }} }}", random.bool())),
        7 => ["", "deep/"].iter().for_each(|folder| remove(&format!("scenes/{folder}s{n}.json5"))),
        8 => random.choice(names(site, "out")).into_iter().for_each(|name| remove(&format!("out/{name}"))),
        9 => random
            .choice(names(site, ".pixpub"))
            .into_iter()
            .filter(|name| !name.ends_with("ledger"))
            .for_each(|name| remove(&format!(".pixpub/{name}"))),
        10 => place(
            "objects",
            "red",
            if n == 0 { "{ broken" } else { "{ kind: 'sprite', keys: { x: 'red' }, layers: [{ map: ['x'] }] }" },
        ),
        11 => drop(site.run(&["build", &format!("s{n}")])),
        12 => site
            .write("budgets.toml", format!("[default]\n{} = 400", random.choice(["raw", "gzip", "brotli"]).unwrap())),
        _ => place("scenes", "b", &scene("b.svg", object)),
    }
}

#[test]
fn an_incremental_build_always_equals_a_fresh_one() {
    let (site, mut random) = (built_site(), Rng::with_seed(7));
    for round in 0..rounds(50) {
        change_at_random(&site, &mut random);
        let (incremental, fresh) = (site.run(&["build", "--json"]), fresh_build(&site));
        assert_eq!(incremental.code, fresh.code, "round {round}");
        assert_eq!(incremental.json()["problems"], fresh.json()["problems"], "round {round}");
        let (mut published, expected) = (site.files("out"), site.files("fresh"));
        if fresh.code == Some(1) {
            published.retain(|name, _| expected.contains_key(name));
        }
        assert!(published == expected, "round {round}: {:?} and {:?}", published.keys(), expected.keys());
    }
}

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

#[test]
fn builds_an_edit_and_a_watch_running_at_once_agree() {
    let (site, mut random) = (large_site(), Rng::with_seed(3));
    let watch = site.spawn(&["watch", "--no-serve"]);
    watch.line_with("Watching");
    for round in 0..rounds(3) {
        std::thread::scope(|threads| {
            let spot = format!("{round},0");
            threads.spawn({
                let site = &site;
                move || site.run(&["scene", "place", "b", "red", "--px", &spot]).exits(0)
            });
            (0..3).for_each(|_| drop(threads.spawn(|| site.run(&["build"]).exits(0))));
            site.write("next", format!("{{ red: '{}' }}", color(&mut random)));
            site.rename("next", "palette.json5");
        });
        fresh_build(&site).exits(0);
        eventually("the outputs equal a fresh build", || site.files("out") == site.files("fresh"));
    }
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
