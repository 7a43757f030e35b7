//! `pixpub convert` of sprite sheets and atlases.

use serde_json::json;

use crate::support::Sandbox;
use crate::{BLUE, CLEAR, GREEN, RED, picture, shown};

/// Cells of 2 × 2 pixels in two rows, with a pixel round each: red and green above, blue and an empty one below.
fn with_sheet() -> Sandbox {
    let sandbox = Sandbox::new();
    let color = |x: usize, y: usize| match (x % 3, y % 3) {
        (0, _) | (_, 0) => [9, 9, 9, 255],
        _ => [RED, GREEN, BLUE, CLEAR][y / 3 * 2 + x / 3],
    };
    sandbox.write("sheet.png", picture(7, 7, color).encode());
    sandbox
}

fn write_atlas(sandbox: &Sandbox) {
    let frame = |x, y, ms| json!({ "frame": { "x": x, "y": y, "w": 2, "h": 2 }, "duration": ms });
    let meta = json!({ "image": "sheet.png", "frameTags": [{ "name": "still", "from": 1, "to": 1 }] });
    let atlas = json!({ "frames": [frame(1, 4, 100), frame(4, 1, 250)], "meta": meta });
    sandbox.write("packed.json", atlas.to_string());
}

#[track_caller]
fn assert_plays(svg: &str, first: [u8; 4], colors: [bool; 3], length: &str) {
    assert_eq!(shown(svg), picture(2, 2, |_, _| first));
    assert_eq!(["#f00", "#0f0", "#00f"].map(|color| svg.contains(color)), colors, "{svg}");
    assert!(svg.contains(length), "{svg}");
}

#[test]
fn a_sheet_plays_its_cells_row_by_row() {
    let sandbox = with_sheet();
    let convert = |options: &[&str]| {
        sandbox.run(&[&["convert", "sheet.png", "--margin", "1", "--spacing", "1"], options].concat()).exits(0);
        sandbox.text("sheet.svg")
    };
    assert_plays(&convert(&["--cell", "2,2", "--frames", "3", "--ms", "70"]), RED, [true; 3], ".21s");
    assert_plays(&convert(&["--cell", "2x2", "--frames", "2"]), RED, [true, true, false], ".4s");
    assert_plays(&convert(&["--cell", "2"]), RED, [true; 3], ".8s");
}

#[test]
fn an_atlas_plays_its_frames_for_their_own_times_or_a_tag() {
    let sandbox = with_sheet();
    write_atlas(&sandbox);
    let convert = |options: &[&str]| {
        sandbox.run(&[&["convert", "packed.json"], options].concat()).exits(0);
        sandbox.text("packed.svg")
    };
    assert_plays(&convert(&[]), BLUE, [false, true, true], ".35s");
    assert_plays(&convert(&["--ms", "300"]), BLUE, [false, true, true], ".6s");
    assert_eq!(shown(&convert(&["--tag", "still"])), picture(2, 2, |_, _| GREEN));
}

#[test]
fn options_that_do_not_fit_the_file_write_nothing() {
    let sandbox = with_sheet();
    write_atlas(&sandbox);
    sandbox.write("town.tmx", "<map/>");
    sandbox.write("cut.json", &sandbox.text("packed.json")[..40]);
    let before = sandbox.files(".");
    for (arguments, words) in [
        ("sheet.png --cell 8", "no such cell fits on a sheet of 7 × 7"),
        ("sheet.png --cell 3 --frames 5", "room for 4 of these 5 frames"),
        ("sheet.png --frames 2", "does not divide into 2 frames"),
        ("sheet.png --cell 2 --margin 16385", "must be from 0 to 16384"),
        ("sheet.png --frames 0", "must be from 1 to 4096"),
        ("sheet.png --cell 3 --ms 3600000", "past the limit"),
        ("packed.json --cell 1", "an animation already"),
        ("packed.json --tag walk", "the file has `still`"),
        ("town.tmx --ms 9", "a map cannot be cut into frames or timed"),
        ("cut.json", "damaged or cut short"),
    ] {
        sandbox.run(&["convert"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>()).exits(1).says(words);
    }
    sandbox.run(&["convert", "sheet.png", "--cell", "0,2"]).exits(2).says("from 1 to 16384");
    assert_eq!(sandbox.files("."), before);
}
