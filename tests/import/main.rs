//! `pixpub convert`, and sites made of artists' files.

#[path = "../support/mod.rs"]
mod support;

mod sheets;

use resvg::tiny_skia::Pixmap;
use resvg::usvg;
use serde_json::json;
use support::{Picture, Sandbox};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn picture(width: usize, height: usize, mut color_at: impl FnMut(usize, usize) -> [u8; 4]) -> Picture {
    Picture { width, height, pixels: (0..width * height).map(|at| color_at(at % width, at / width)).collect() }
}

/// Irregular art with a clear last column.
fn art(seed: u64) -> Picture {
    let mut random = fastrand::Rng::with_seed(seed);
    picture(16, 16, |x, _| if x == 15 { CLEAR } else { [RED, GREEN, BLUE, CLEAR][random.usize(..4)] })
}

fn with_art(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    (0..).zip(names).for_each(|(seed, name)| sandbox.write(name, art(seed).encode()));
    sandbox
}

fn shown(svg: &str) -> Picture {
    let tree = usvg::Tree::from_str(svg, &Default::default(), &Default::default()).unwrap();
    let size = tree.size().to_int_size();
    let mut pixmap = Pixmap::new(size.width(), size.height()).unwrap();
    resvg::render(&tree, Default::default(), &mut pixmap.as_mut());
    Picture { width: size.width() as usize, height: size.height() as usize, pixels: pixmap.data().as_chunks().0.into() }
}

#[test]
fn a_picture_becomes_an_svg_of_its_size_beside_it() {
    let sandbox = with_art(&["art/Héro 1.PNG"]);
    sandbox.run(&["convert", "art/Héro 1.PNG"]).exits(0).says("wrote art/Héro 1.svg (16 × 16");
    let svg = sandbox.text("art/Héro 1.svg");
    assert_eq!(shown(&svg), art(0));
    assert!(["data-pixpub", "aria-hidden", "<style"].iter().all(|extra| !svg.contains(extra)), "{svg}");
}

#[test]
fn scale_and_responsive_change_the_size_and_not_the_picture() {
    let sandbox = with_art(&["a.png"]);
    sandbox.run(&["convert", "a.png", "--responsive"]).exits(0);
    sandbox.run(&["convert", "a.png", "--out", "usual.svg"]).exits(0);
    assert!(!sandbox.text("a.svg").contains("width="));
    assert!(sandbox.text("usual.svg").contains(r#" width="16" height="16""#));
    assert!(shown(&sandbox.text("usual.svg")) == shown(&sandbox.text("a.svg")));
    sandbox.run(&["convert", "a.png", "--responsive", "--scale", "2"]).says("cannot be used with");
    sandbox.run(&["convert", "a.png", "--scale", "3", "--out", "new/big.svg"]).exits(0);
    let unsized_svg = sandbox.text("new/big.svg").replace(r#" width="48" height="48""#, "");
    assert!(shown(&unsized_svg) == shown(&sandbox.text("a.svg")));
    assert_eq!(shown(&sandbox.text("new/big.svg")).width, 48);
}

#[test]
fn a_bad_input_does_not_stop_the_others() {
    let sandbox = with_art(&["a.png", "b.png"]);
    sandbox.write("cut.png", &art(0).encode()[..60]);
    let run = sandbox.run(&["convert", "a.png", "cut.png", "gone.gif", "b.png", "./a.png", "--out", "svg", "--json"]);
    let result = run.exits(1).json();
    let raw = sandbox.bytes("svg/a.svg").len();
    assert_eq!(
        result["outputs"][0],
        json!({ "input": "a.png", "path": "svg/a.svg", "width": 16, "height": 16, "raw": raw })
    );
    assert_eq!([&result["problems"][0]["file"], &result["problems"][1]["file"]], ["cut.png", "gone.gif"]);
    assert_eq!(sandbox.files("svg").keys().collect::<Vec<_>>(), ["a.svg", "b.svg"]);
    assert_eq!(shown(&sandbox.text("svg/b.svg")), art(1));
}

#[test]
fn nothing_is_written_if_an_output_would_replace_an_input_or_another_output() {
    let sandbox = with_art(&["a.png", "b.png", "old/A.png", "misnamed.svg"]);
    let before = sandbox.files("");
    let refuse = |args: &[&str], words| sandbox.run(&[&["convert"], args].concat()).exits(1).says(words);
    refuse(&["a.png", "b.png", "old/A.png", "--out", "svg"], "`a.png` and `old/A.png` would both become");
    refuse(&["a.png", "b.png", "--out", "one.svg"], "would both become `one.svg`");
    refuse(&["misnamed.svg"], "is an SVG already");
    refuse(&["a.png", "misnamed.svg", "--out", "misnamed.svg"], "is an input");
    refuse(&["a.png", "--out", "a.png"], "writes only SVGs");
    refuse(&["a.png", "--out", "new.png"], "writes only SVGs");
    assert_eq!(sandbox.files(""), before);
}

#[test]
fn an_svg_from_elsewhere_is_replaced_only_when_it_is_named() {
    let (sandbox, mine) = (with_art(&["a.png"]), r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>"#);
    sandbox.write("a.svg", mine);
    for more in [&[][..], &["--out", "."], &["--force"]] {
        sandbox.run(&[&["convert", "a.png"], more].concat()).exits(1).says("not pixpub's");
        assert_eq!(sandbox.text("a.svg"), mine);
    }
    assert_eq!(sandbox.text(sandbox.run(&["convert", "a.png", "--scale", "2", "--out", "a.svg"]).kept()), mine);
    let own = sandbox.text("a.svg");
    for worked_on in [own.replace("crispEdges", "auto"), own.replace("</svg>", "<text>mine</text></svg>")] {
        sandbox.write("a.svg", &worked_on);
        sandbox.run(&["convert", "a.png"]).exits(1).says("changed since pixpub wrote it");
        assert_eq!(sandbox.text("a.svg"), worked_on);
        assert_eq!(sandbox.text(sandbox.run(&["convert", "a.png", "--out", "a.svg"]).kept()), worked_on);
    }
}

#[test]
fn a_conversion_is_renewed_without_a_word_and_kept_if_there_is_no_record_of_it() {
    let sandbox = Sandbox::new();
    for seed in 0..3 {
        sandbox.write("a.png", art(seed).encode());
        sandbox.run(&["convert", "a.png"]).succeeds_quietly();
        assert_eq!(shown(&sandbox.text("a.svg")), art(seed));
    }
    let checkout = with_art(&["a.png"]);
    checkout.write("a.svg", sandbox.bytes("a.svg"));
    assert_eq!(checkout.bytes(checkout.run(&["convert", "a.png"]).exits(0).kept()), sandbox.bytes("a.svg"));
    assert_eq!(checkout.files("").keys().collect::<Vec<_>>(), ["a.png", "a.svg"]);
}

#[test]
fn the_svg_of_another_input_is_replaced_only_when_it_is_named() {
    let sandbox = with_art(&["hero.png", "hero.apng"]);
    sandbox.run(&["convert", "hero.png"]).succeeds_quietly();
    sandbox.run(&["convert", "hero.apng"]).exits(1).says("this is the SVG of `hero.png`");
    assert_eq!(shown(&sandbox.text("hero.svg")), art(0));
    sandbox.run(&["convert", "hero.apng", "--out", "hero.svg"]).succeeds_quietly();
    assert_eq!(shown(&sandbox.text("hero.svg")), art(1));
}

#[test]
fn a_scene_file_is_pointed_to_build() {
    for name in ["park.json5", "park.json"] {
        let sandbox = Sandbox::with(&[(name, r#"{ "title": "tilewidth", "items": [{ "id": "meta" }] }"#)]);
        sandbox.run(&["convert", name]).exits(1).says("`pixpub build` publishes it");
    }
    Sandbox::with(&[("town.json", r#"{ "height": 2, "lay"#)]).run(&["convert", "town.json"]).exits(1).says("cut short");
}

#[cfg(unix)]
#[test]
fn an_output_that_is_a_link_to_an_input_is_refused() {
    let sandbox = with_art(&["a.png"]);
    std::os::unix::fs::symlink("a.png", sandbox.path("a.svg")).unwrap();
    sandbox.run(&["convert", "a.png"]).exits(1).says("is an input");
    assert_eq!(sandbox.picture("a.png"), art(0));
}

#[test]
fn an_svg_that_is_far_heavier_than_its_bitmap_is_written_with_a_warning() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut grain = |level: usize| level as u8 + random.u8(..3);
    let scene = "{ output: 'wall.svg', items: [{ object: 'photo', at: { tile: [0, 0, 0] } }] }";
    let sandbox = Sandbox::with(&[("manifest.json5", "{}"), ("scenes/wall.json5", scene)]);
    sandbox.write("objects/photo.png", picture(140, 140, |x, y| [grain(x), grain(y), grain(90), 255]).encode());
    sandbox
        .run(&["convert", "objects/photo.png", "--out", "a.svg"])
        .exits(0)
        .says("kB gzipped, where PNG would take at most");
    sandbox.run(&["convert", "objects/photo.png", "--out", "b.svg", "--force"]).succeeds_quietly();
    sandbox.run(&["build"]).exits(0).says("kB gzipped, where PNG would take at most");
    assert!(sandbox.exists("published/wall.svg") && sandbox.text("a.svg") == sandbox.text("b.svg"));
}

#[test]
fn tiles_whose_colours_are_a_little_off_build_without_a_word() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut off = |level: u8| level + random.u8(..4);
    let sandbox = village();
    sandbox.write("scenes/tree.png", picture(256, 192, |x, _| [off(x as u8 & 0xc0), off(90), off(40), 255]).encode());
    sandbox.edit("scenes/trees.tsx", r#"tilewidth="32" tileheight="48""#, r#"tilewidth="256" tileheight="192""#);
    sandbox.run(&["build"]).succeeds_quietly();
}

#[test]
fn an_animation_pays_for_what_changes() {
    let sandbox = Sandbox::new();
    let mut gif = gif::Encoder::new(Vec::new(), 48, 48, &[255, 0, 0, 0, 255, 0, 0, 0, 255]).unwrap();
    for frame in 0..8 {
        let mut random = fastrand::Rng::with_seed(1);
        let pixels = (0..48 * 48).map(|at| random.u8(..2).max(2 * u8::from(at == frame))).collect::<Vec<_>>();
        gif.write_frame(&gif::Frame::from_indexed_pixels(48, 48, pixels, None)).unwrap();
        if frame == 0 {
            sandbox.write("still.gif", [gif.get_ref(), &b";"[..]].concat());
        }
    }
    sandbox.write("loop.gif", gif.into_inner().unwrap());
    sandbox.run(&["convert", "still.gif", "loop.gif"]).exits(0);
    // It knows its own animations again.
    sandbox.run(&["convert", "loop.gif"]).exits(0);
    let (still, moving) = (sandbox.text("still.svg"), sandbox.text("loop.svg"));
    assert!(moving.contains("@keyframes") && moving.len() < 2 * still.len(), "{} for {}", moving.len(), still.len());
    assert_eq!(shown(&moving), shown(&still));
}

#[test]
fn a_map_writes_each_tile_once_unless_it_is_flat() {
    let sandbox = with_art(&["tile.png"]);
    let map = json!({
        "orientation": "orthogonal", "width": 5, "height": 4, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{ "firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "../tile.png" }],
        "layers": [{ "type": "tilelayer", "width": 5, "height": 4, "offsetx": -2, "data": vec![1; 20] }],
    });
    sandbox.write("maps/town.tmj", map.to_string());
    sandbox.run(&["convert", "tile.png", "maps/town.tmj", "--out", "."]).exits(0);
    sandbox.run(&["convert", "maps/town.tmj", "--flat", "--out", "flat.svg"]).exits(0);
    let (tile, town, flat) = (art(0), sandbox.text("town.svg"), sandbox.text("flat.svg"));
    let expected = picture(82, 64, |x, y| if x < 80 { tile.at(x % 16, y % 16) } else { CLEAR });
    assert!(shown(&town) == expected && shown(&flat) == expected);
    assert!(town.len() < 3 * sandbox.bytes("tile.svg").len() && !flat.contains("<use"));
}

/// A green tree stands on cell (1, 1) of a map. A red walker starts on the tile behind it and ends on the one in front.
fn village() -> Sandbox {
    let map = r#"<map orientation="isometric" width="3" height="3" tilewidth="32" tileheight="16">
        <tileset firstgid="1" source="trees.tsx"/>
        <layer name="trees" width="3" height="3"><data encoding="csv">0,0,0,0,1,0,0,0,0</data></layer></map>"#;
    let scene = "{ output: 'town.svg', viewBox: [0, 0, 1, 1], origin: [0, 8],
        map: { file: 'town.tmx', standing: ['trees'] },
        items: [{ object: 'walker', id: 'walker', at: { tile: [0, 0, 0] } }],
        motion: { duration: 2000, tracks: [{ item: 'walker', keys: [{ t: 0 }, { t: 1000, move: [0, 32] }] }] } }";
    let sandbox = Sandbox::with(&[
        ("manifest.json5", "{}"),
        ("scenes/town.json5", scene),
        ("scenes/town.tmx", map),
        ("scenes/trees.tsx", r#"<tileset tilewidth="32" tileheight="48"><image source="tree.png"/></tileset>"#),
    ]);
    sandbox.write("scenes/tree.png", picture(32, 48, |_, _| GREEN).encode());
    sandbox.write("objects/walker.png", picture(8, 48, |_, _| RED).encode());
    sandbox
}

#[test]
fn a_walker_passes_behind_and_in_front_of_standing_tiles() {
    let sandbox = village();
    let color_at = |ms| {
        sandbox.run(&["render", "town", "--time", ms, "--out", "town.png"]).exits(0);
        sandbox.picture("town.png").at(0, 0)
    };
    assert_eq!([color_at("0"), color_at("1000")], [GREEN, RED]);
    sandbox.edit("scenes/town.json5", ", standing: ['trees']", "");
    assert_eq!(color_at("0"), RED);
}

#[test]
fn a_build_picks_up_a_saved_tileset_and_its_image() {
    let sandbox = village();
    let built = || {
        sandbox.run(&["build"]).exits(0);
        shown(&sandbox.text("published/town.svg")).at(0, 0)
    };
    assert_eq!(built(), GREEN);
    sandbox.write("scenes/tree.png", picture(32, 48, |_, _| BLUE).encode());
    assert_eq!(built(), BLUE);
    sandbox.edit("scenes/trees.tsx", "<image", r#"<tileoffset x="40" y="0"/><image"#);
    assert_eq!(built(), RED);
}

#[test]
fn a_layer_is_left_out_by_name_in_a_scene_and_in_convert() {
    let sandbox = village();
    let convert = |more: &[&str]| sandbox.run(&[&["convert", "scenes/town.tmx", "--out", "map.svg"], more].concat());
    for (option, has_tree) in [("--show-layer", true), ("--hide-layer", false)] {
        convert(&[option, "trees"]).succeeds_quietly();
        assert_eq!(shown(&sandbox.text("map.svg")).pixels.contains(&GREEN), has_tree);
    }
    convert(&["--hide-layer", "tree"]).exits(1).says("no layer `tree`").says("the file has `trees`").says("town.tmx");
    sandbox.run(&["convert", "scenes/tree.png", "--show-layer", "a"]).exits(1).says("the file has no layers");

    sandbox.edit("scenes/town.json5", "['trees']", "['trees'],\nhideLayers: ['trees']");
    sandbox.run(&["render", "town", "--out", "town.png"]).exits(0);
    assert_eq!(sandbox.picture("town.png").at(0, 0), RED);
    sandbox.edit("scenes/town.json5", "hideLayers: ['trees']", "hideLayers: ['tree']");
    sandbox.run(&["build"]).exits(1).says("no layer `tree`").says("town.json5:3:14");
}

#[test]
fn another_editors_file_among_the_objects_is_named() {
    let sandbox = village();
    sandbox.write("objects/hero.piskel", "{}");
    sandbox.edit("scenes/town.json5", "object: 'walker'", "object: 'hero'");
    sandbox.run(&["build"]).exits(1).says("`hero.piskel` is not read: export it from Piskel");
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_in_the_wrong_letter_case_gets_the_right_one_as_a_hint() {
    let sandbox = village();
    sandbox.write("scenes/Art/Oak.png", art(0).encode());
    sandbox.edit("scenes/trees.tsx", "tree.png", "../scenes/art/oak.PNG");
    sandbox.run(&["convert", "scenes/town.tmx"]).exits(1).says("did you mean `Art/Oak.png`?");
    sandbox.run(&["build"]).exits(1).says("did you mean `scenes/Art/Oak.png`?");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_name_need_not_be_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::new();
    let input = sandbox.path("").join(std::ffi::OsStr::from_bytes(b"h\xe9ro.png"));
    std::fs::write(&input, art(0).encode()).unwrap();
    support::Run::of(sandbox.command(&["convert"]).arg(&input)).succeeds_quietly();
    assert!(input.with_extension("svg").exists());
}
