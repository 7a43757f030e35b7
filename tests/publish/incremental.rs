//! Whatever came before, a build gives what a fresh one would. `PIXPUB_ROUNDS` sets how often the random tests go round.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::support::sites::{names, scene, site, square};
use crate::support::{Picture, Run, Sandbox, eventually};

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

/// A scene that depends on much else: an included scene, a grid's objects, a sheet's states and the manifest's theme.
const MIXED: &str = "{
  output: 'mixed.svg', themes: ['dark'], background: 'red',
  image: [{ file: 'mixed.png', theme: 'dark' }, { file: 'mixed.gif', to: 400 }],
  items: [
    { scene: 'part', swap: { wall: 'blue' } },
    { keys: { b: ['blue', 'lamp#1'] }, grid: ['bb'], solid: false },
    { object: 'lamp', hover: 'on', at: { tile: [0, 1, 0] }, route: { via: [[2, 1]], speed: 10 } },
    { text: 'Hi', color: 'red', depth: 'front', at: { px: [0, 0] } },
  ],
}";

fn write_sheet(site: &Sandbox, random: &mut Rng) {
    let pixels = (0..2).map(|_| [random.u8(..), 0, 0, 255]).collect();
    site.write("sheet.png", Picture { width: 2, height: 1, pixels }.encode());
}

fn write_lamp(site: &Sandbox, on: u8) {
    let sheet = "kind: 'sprite', image: '../sheet.png', cell: [1, 1]";
    site.write("objects/lamp.json5", format!("{{ {sheet}, states: {{ off: 0, on: {on} }} }}"));
}

fn write_manifest(site: &Sandbox, random: &mut Rng) {
    let (name, flat, dark) = (random.u8(..3), random.bool(), color(random));
    let view = random.choice(["isometric", "top-down"]).unwrap();
    let settings = format!("name: 'n{name}', view: '{view}', themes: {{ dark: {{ multiply: '{dark}' }} }}");
    site.write("manifest.json5", format!("{{ {settings}, publish: {{ dir: 'out', flat: {flat} }} }}"));
}

/// The small site with the scene `mixed`.
fn mixed_site() -> Sandbox {
    let (site, random) = (site(), &mut Rng::with_seed(1));
    site.write("scenes/mixed.json5", MIXED);
    site.write("scenes/part.json5", "{ items: [{ scene: 'inner' }] }");
    site.write("scenes/inner.json5", "{ items: [{ object: 'wall', at: { tile: [3, 3, 1] } }] }");
    write_sheet(&site, random);
    write_lamp(&site, 1);
    write_manifest(&site, random);
    site
}

/// Over forty scenes, of which all but one show the palette's `red`.
pub fn large_site() -> Sandbox {
    let site = mixed_site();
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
    match random.u8(..20) {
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
        6 => write_manifest(site, random),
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
        13 => write_sheet(site, random),
        14 => write_lamp(site, n % 2),
        // On some of these tiles the object stands in the route's way.
        15 | 16 => {
            place("scenes", "inner", &format!("{{ items: [{{ object: '{object}', at: {{ tile: [1, {n}, 0] }} }}] }}"))
        }
        17 => place("scenes", "part", &format!("{{ items: [{{ scene: '{}' }}] }}", ["inner", "b"][usize::from(n / 3)])),
        18 => site.write("scenes/mixed.json5", MIXED.replace("mixed.gif", &format!("mixed-{n}.apng"))),
        _ => place("scenes", "b", &scene("b.svg", object)),
    }
}

#[test]
fn an_incremental_build_always_equals_a_fresh_one() {
    let (site, mut random) = (mixed_site(), Rng::with_seed(7));
    let mut versions = BTreeSet::new();
    for round in 0..rounds(70) {
        change_at_random(&site, &mut random);
        let (incremental, fresh) = (site.run(&["build", "--json"]), fresh_build(&site));
        assert_eq!(incremental.code, fresh.code, "round {round}");
        assert_eq!(incremental.json()["problems"], fresh.json()["problems"], "round {round}");
        let (mut published, expected) = (site.files("out"), site.files("fresh"));
        if fresh.code == Some(1) {
            published.retain(|name, _| expected.contains_key(name));
        }
        assert!(published == expected, "round {round}: {:?} and {:?}", published.keys(), expected.keys());
        versions.insert(expected.get("mixed.svg").cloned());
    }
    assert!(versions.len() > 10, "the scene `mixed` was broken or unchanged in most rounds");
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
