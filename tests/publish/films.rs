//! Films and cards. `tests/browser/films.test.js` checks the films' pixels with other decoders.

use serde_json::{Value, json};

use crate::support::sites::{BLUE, CLEAR, RED, each, names, site};
use crate::support::{Run, Sandbox};

/// Scene `s` has a square for each of these loops, which steps out half-way through and back at the end.
fn loops(periods: &[u32], more: &str) -> Sandbox {
    let item = |(row, ms): (usize, &u32)| {
        let ambient = format!("{{ duration: {ms}, keys: [{{ t: 0 }}, {{ t: {}, move: [1, 0] }}] }}", ms / 2);
        format!("{{ object: 'red', at: {{ px: [0, {}] }}, ambient: {ambient} }},", 2 * row)
    };
    let site = site();
    site.write(
        "scenes/s.json5",
        format!("{{ {more} items: [{}] }}", periods.iter().enumerate().map(item).collect::<String>()),
    );
    site
}

fn film(site: &Sandbox, file: &str, more: &[&str]) -> Value {
    site.json(&[&["render", "s", "--out", file], more].concat())
}

/// Each frame's milliseconds.
fn delays(site: &Sandbox, more: &[&str]) -> Vec<u32> {
    film(site, "s.gif", more);
    let frames = gif::Decoder::new(std::io::Cursor::new(site.bytes("s.gif"))).unwrap().into_iter();
    frames.map(|frame| 10 * u32::from(frame.unwrap().delay)).collect()
}

#[test]
fn frames_fall_at_the_changes_until_all_loops_come_round() {
    let site = loops(&[400, 600], "");
    assert_eq!(delays(&site, &[]), [200, 100, 100, 200, 200, 100, 100, 200]);
    assert_eq!(film(&site, "s.gif", &[])["problems"], json!([]));
    assert_eq!(delays(&site, &["--from", "150", "--to", "450"]), [50, 100, 100, 50]);
    assert_eq!(delays(&site, &["--from", "250"]).iter().sum::<u32>(), 1200);
    assert_eq!(delays(&site, &["--fps", "3"]), [330, 340, 330, 200]);
    assert_eq!(delays(&loops(&[], ""), &[]), [1000]);
    assert_eq!(delays(&loops(&[200_000], ""), &[]), [30_000, 30_000, 40_000].repeat(2));
}

#[test]
fn a_film_says_where_it_is_not_exact() {
    let says = |site: &Sandbox, file, text| site.run(&["render", "s", "--out", file]).exits(0).says(text);
    says(&loops(&[1000, 1020, 1060], ""), "s.apng", "jumps where it loops");
    let site = loops(&[250], "");
    says(&site, "s.gif", "up to 5 ms late");
    assert_eq!(film(&site, "s.apng", &[])["problems"], json!([]));
    assert!(delays(&loops(&[30, 70], ""), &[]).iter().all(|&ms| ms >= 20));
    site.edit("palette.json5", "#f00", "#ff000080");
    says(&site, "s.gif", "no half-clear pixels");
}

#[test]
fn a_size_centres_the_picture_at_the_largest_scale_on_its_background() {
    let site = site();
    site.run(&["render", "a", "--size", "9x5", "--background", "blue", "--out", "card.png"]).exits(0);
    let row = [BLUE, BLUE, RED, RED, RED, RED, BLUE, BLUE, BLUE];
    assert_eq!(site.picture("card.png").pixels, [row, row, row, row, [BLUE; 9]].concat());
    site.run(&["render", "a", "--size", "4x2", "--scale", "1", "--out", "card.png"]).exits(0);
    assert_eq!(site.picture("card.png").pixels, [CLEAR, RED, RED, CLEAR].repeat(2));
}

#[test]
fn bad_options_are_refused_and_leave_the_old_file() {
    let site = loops(&[400], "");
    site.write("s.gif", "mine");
    for (options, code, message) in [
        ("--time 5", 1, "only for a still"),
        ("--from 5 --to 5", 1, "must be after"),
        ("--fps 60", 1, "more than 50 frames"),
        ("--size 2x2", 1, "3 × 2 does not fit"),
        ("--size 16000x16000", 1, "too large"),
        ("--to 3600000 --size 4000x4000", 1, "18000 frames of 4000 × 4000 pixels is too large"),
        ("--size 12x0", 2, "from 1 to 16384"),
        ("--background nope", 1, "CSS colour"),
    ] {
        site.run(&format!("render s --out s.gif {options}").split(' ').collect::<Vec<_>>()).exits(code).says(message);
    }
    assert_eq!(site.text("s.gif"), "mine");
    site.run(&["render", "s", "--fps", "5", "--out", "s.png"]).exits(1).says("only for a film");
    site.run(&["render", "s", "--to", "3600000", "--size", "4000x4000", "--out", "s.mp4"])
        .exits(1)
        .says("is too large");
    Run::of(site.command(&["render", "s", "--out", "s.mp4"]).env("PATH", site.path("objects")))
        .exits(1)
        .says("needs ffmpeg");
    assert!(!site.exists("s.mp4"));
}

#[test]
fn a_list_of_images_is_built_cached_budgeted_and_removed() {
    let card = "{ file: 'card.png', time: 200, size: [8, 4], background: 'red', theme: 'dark' }";
    let site = loops(&[400], &format!("image: [{card}, {{ file: 's.gif', fps: 4 }}, {{ file: 's.apng', to: 300 }}],"));
    site.edit("manifest.json5", "publish", "themes: { dark: { colors: { red: '#00f' } } }, publish");
    let images = &site.json(&["build"])["images"];
    assert_eq!(each(images, "output"), ["card.png", "s.gif", "s.apng"]);
    assert_eq!(json!([images[0]["width"], images[0]["height"]]), json!([8, 4]));
    assert_eq!(site.picture("out/card.png").pixels, [RED, RED, RED, BLUE, BLUE, BLUE, BLUE, RED].repeat(4));
    for (file, options) in [("s.gif", ["--fps", "4"]), ("s.apng", ["--to", "300"])] {
        film(&site, file, &options);
        assert_eq!(site.bytes(file), site.bytes(&format!("out/{file}")));
    }

    site.write("budgets.toml", "[output.'*.gif']\nraw = 10");
    assert_eq!(site.run(&["build", "--json"]).exits(3).json()["images"][1]["cached"], true);
    site.run(&["build"]).exits(3).says("a lower `fps`");
    site.edit("scenes/s.json5", "{ file: 's.gif', fps: 4 }, ", "");
    site.edit("manifest.json5", "#00f", "#f00");
    site.run(&["build"]).exits(0);
    assert_eq!(names(&site, "out"), ["a.svg", "b.svg", "card.png", "s.apng"]);
    assert_eq!(site.picture("out/card.png").pixels, [RED; 32]);
}

#[test]
fn a_bad_image_is_refused_at_its_place() {
    for (image, message) in [
        ("{ file: 'x.mp4' }", "does not end in `.png`, `.gif` or `.apng`"),
        ("{ file: 'x.png' }, { file: 'X.png' }", "already publishes `X.png`"),
        ("{ file: 'x.png', fps: 5 }", "`fps` is only for a film"),
        ("{ file: 'x.gif', time: 5 }", "`time` is only for a still"),
        ("{ file: 'x.gif', theme: 'dusk' }", "unknown theme"),
        ("{ file: 'x.gif', state: 'lit' }", "no state `lit`"),
        ("{ file: 'x.png', size: [1, 1] }", "does not fit"),
    ] {
        loops(&[400], &format!("image: [{image}],")).run(&["build"]).exits(1).says(message).says("s.json5:1:");
    }
}

#[test]
fn a_size_is_written_with_an_x_or_a_comma_in_both_commands() {
    let site = loops(&[400], "");
    for size in ["8x4", "8,4"] {
        site.run(&["render", "s", "--size", size, "--out", "card.png"]).exits(0);
        site.run(&["scene", "image", "set", "s", "card.png", "--size", size]).exits(0);
        site.run(&["build"]).exits(0);
        assert_eq!(["card.png", "out/card.png"].map(|file| site.picture(file).pixels.len()), [32, 32]);
    }
}
