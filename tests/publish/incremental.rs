//! Whatever came before, a build gives what a fresh one would. `PIXPUB_ROUNDS` sets how often the random tests go round.

use fastrand::Rng;

use crate::support::sites::{built_site, names, scene, site, square};
use crate::support::{Run, Sandbox, eventually};

pub fn rounds(quick: usize) -> usize {
    std::env::var("PIXPUB_ROUNDS").map_or(quick, |rounds| rounds.parse().unwrap())
}

pub fn color(random: &mut Rng) -> String {
    format!("#{:06x}", random.u32(..1 << 24))
}

/// What the sources give with no cache and no history.
pub fn fresh_build(site: &Sandbox) -> Run {
    for folder in ["fresh", "fresh-cache"].into_iter().filter(|folder| site.exists(folder)) {
        site.remove(folder);
    }
    site.run(&["build", "--json", "--no-cache", "--cache-dir", "fresh-cache", "--out", "fresh"])
}

/// Forty scenes, all of which show `red`.
pub fn large_site() -> Sandbox {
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
