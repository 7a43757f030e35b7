use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::sprites::frames;
use super::*;
use crate::import::tests::{filter, letters, png_of, turned_png};
use crate::model::{At, Body, View};
use crate::pixels::Color;

/// Tile 1 is `rg/b.`, and tiles 2, 3 and 4 are all red, green and blue.
const SHEET: &str = "rgrrggbb/b.rrggbb";
const TILESET: &str = r#"<tileset firstgid="1" name="set" tilewidth="2" tileheight="2"><image source="sheet.png"/>"#;
const SQUARE: &str = r#"orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2""#;
const DIAMOND: &str = r#"orientation="isometric" width="2" height="2" tilewidth="4" tileheight="2""#;

fn tmx(attributes: &str, body: &str) -> String {
    format!("<map {attributes}>\n{TILESET}</tileset>\n{body}</map>")
}

/// A layer with the cells of `csv`, whose rows have `/` between them.
fn layer(attributes: &str, csv: &str) -> String {
    let (height, cells) = (csv.split('/').count(), csv.replace('/', ","));
    let width = cells.split(',').count() / height;
    format!(r#"<layer width="{width}" height="{height}" {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

/// The first of `files` is the map. A PNG is given as its letters.
fn load(files: &[(&str, &str)], grid: Option<&Grid>) -> Result<Map, Vec<Problem>> {
    load_filtered(files, &LayerFilter::default(), grid)
}

fn load_filtered(files: &[(&str, &str)], filter: &LayerFilter, grid: Option<&Grid>) -> Result<Map, Vec<Problem>> {
    let read = |path: &Path| {
        let found = files.iter().chain(&[("sheet.png", SHEET)]).find(|(name, _)| Path::new(name) == path);
        let (name, text) = found.ok_or_else(|| Problem::error("it does not exist").in_file(path))?;
        Ok(if name.ends_with(".png") { png_of(text).into() } else { text.as_bytes().into() })
    };
    map(Path::new(files[0].0), &read, filter, grid)
}

fn picture(files: &[(&str, &str)]) -> Raster {
    flattened(&load(files, None).unwrap())
}

fn flattened(map: &Map) -> Raster {
    let mut picture = Raster::blank(map.view);
    map.backdrop.iter().for_each(|placed| picture.paint(&frames(&placed.object)[0].art, placed.at));
    picture
}

fn drawn(attributes: &str, body: &str) -> String {
    letters(&picture(&[("map.tmx", &tmx(attributes, body))]))
}

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let problems = load(&[("map.tmx", text)], None).unwrap_err();
    assert!(problems[0].message.contains(words) && problems[0].line.is_some(), "{problems:?}");
}

fn packed_layer(compression: &str, cells: &[u8]) -> String {
    let bytes = match compression {
        "zlib" => {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(cells).and_then(|()| encoder.finish()).unwrap()
        }
        "gzip" => {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(cells).and_then(|()| encoder.finish()).unwrap()
        }
        "zstd" => compress_to_vec(cells, CompressionLevel::Fastest),
        _ => cells.into(),
    };
    let data =
        format!("<data encoding=\"base64\" compression=\"{compression}\">\n {}\n</data>", STANDARD.encode(bytes));
    format!(r#"<layer width="2" height="1">{data}</layer>"#)
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let packed = ["", "zlib", "gzip", "zstd"].map(|compression| packed_layer(compression, &[0, 0, 0, 0, 1, 0, 0, 0]));
    let elements = r#"<layer width="2" height="1"><data><tile/><tile gid="1"/></data></layer>"#.into();
    for body in packed.into_iter().chain([elements, layer("", "0,\r\n1")]) {
        assert_eq!(drawn(SQUARE, &body), "..rg/..b.", "{body}");
    }
}

#[test]
fn json_maps_tilesets_and_templates_read_like_xml() {
    let map = r#"{"type": "map", "orientation": "orthogonal", "width": 4, "height": 1, "tilewidth": 2, "tileheight": 2,
        "tilesets": [{"firstgid": 1, "source": "set.tsj"}],
        "layers": [
            {"type": "tilelayer", "width": 2, "height": 1, "data": [1, 0], "visible": true},
            {"type": "tilelayer", "width": 1, "height": 1, "data": [2], "visible": false},
            {"type": "group", "layers": [{"type": "tilelayer", "encoding": "base64", "compression": "",
                "chunks": [{"x": 1, "y": 0, "width": 1, "height": 1, "data": "AwAAAA=="}]}]},
            {"type": "objectgroup", "objects": [{"template": "thing.tj", "x": 4, "y": 2}]},
            {"type": "imagelayer", "image": ""}]}"#;
    let set = r##"{"tilewidth": 2, "tileheight": 2, "image": "sheet.png", "transparentcolor": "#0000ff",
        "tiles": [{"id": 2, "animation": [{"tileid": 1, "duration": 9}]}]}"##;
    let template = r#"{"type": "template", "tileset": {"firstgid": 7, "source": "set.tsj"}, "object": {"gid": 7}}"#;
    let art = picture(&[("map.tmj", &format!("\u{feff}{map}")), ("set.tsj", set), ("thing.tj", template)]);
    assert_eq!(letters(&art), "rgrrrg../..rr....");
}

#[test]
fn tiles_flip_in_all_eight_ways() {
    let cells = (0..8_u32).map(|flips| flips << 29 | 1).join(",");
    let map = SQUARE.replace(r#" width="2""#, r#" width="8""#);
    assert_eq!(drawn(&map, &layer("", &cells)), "rgrbb.g.grbr.b.g/b.g.rgrb.b.ggrbr");
}

#[test]
fn each_orientation_places_its_cells() {
    let cells = layer("", "2,3/4,1");
    assert_eq!(drawn(DIAMOND, &cells), "..rr..../bbrrgg../bbrggg../..b.....");
    let staggered = DIAMOND.replace("isometric", "staggered");
    assert_eq!(drawn(&staggered, &cells), "rr..gg..../rrbbggrg../..bb..b...");
    let across = format!(r#"{staggered} staggeraxis="x" staggerindex="even""#);
    assert_eq!(drawn(&across, &cells), "..gg../rrgg../rrrg../bbb.../bb....");
}

#[test]
fn a_hexagon_keeps_its_side_and_rounds_its_slopes_down() {
    let hexagons = |along: i32, side: i32, axis: &str| {
        let [width, height] = if axis == "y" { [2, along] } else { [along, 2] };
        let size = format!(r#"width="2" height="2" tilewidth="{width}" tileheight="{height}""#);
        let map = format!(r#"orientation="hexagonal" {size} hexsidelength="{side}" staggeraxis="{axis}""#);
        drawn(&map, &layer("", if axis == "y" { "2,0/3,0" } else { "2,3/0,0" }))
    };
    for along in [3, 4] {
        assert_eq!(hexagons(along, 1, "y"), "...../rr.../rr.../.gg../.gg..");
        assert_eq!(hexagons(along, 1, "x"), "rr.../rrgg./..gg./...../.....");
    }
}

#[test]
fn tiles_narrower_than_odd_isometric_cells_land_where_cell_wide_ones_would() {
    for (width, height) in [5, 7, 9].into_iter().cartesian_product(3..7) {
        let draw = |side: i32| {
            let map =
                format!(r#"orientation="isometric" width="2" height="2" tilewidth="{width}" tileheight="{height}""#);
            let tile = r#"<tile id="0"><image source="dot.png"/></tile>"#;
            let set = format!(r#"<tileset firstgid="9" tilewidth="{side}" tileheight="1">{tile}</tileset>"#);
            picture(&[("map.tmx", &tmx(&map, &(set + &layer("", "9,9/9,9")))), ("dot.png", "r")])
        };
        assert_eq!(draw(1), draw(width), "cells of {width} × {height}");
    }
}

#[test]
fn a_single_staggered_row_is_shown_whole_even_if_it_is_pushed() {
    let map = format!(r#"{} staggerindex="even""#, SQUARE.replace("orthogonal", "staggered"));
    assert_eq!(drawn(&map, &layer("", "2,3")), "rrgg/rrgg");
}

#[test]
fn the_view_holds_image_layers_and_tile_layers_offsets_but_not_objects() {
    let view = |body: &str| load(&[("map.tmx", &tmx(SQUARE, body))], None).unwrap().view;
    let image = |attributes: &str| format!(r#"<imagelayer {attributes}><image source="sheet.png"/></imagelayer>"#);
    assert_eq!(view(r#"<objectgroup offsety="-8"/>"#), Rect::new(0, 0, 4, 2));
    assert_eq!(view(&image("")), Rect::new(0, 0, 8, 2));
    assert_eq!(view(&image(r#"offsetx="-3.5" offsety="1" visible="0""#)), Rect::new(-4, 0, 9, 3));
    assert_eq!(view(&image(r#"offsetx="-3" offsety="1" repeatx="1""#)), Rect::new(0, 0, 4, 3));
    assert_eq!(view(&(image("") + &layer(r#"offsetx="2""#, "1"))), Rect::new(0, 0, 10, 2));
    let unreadable = r#"<imagelayer visible="0"><image source="sketch.jpg" width="7" height="5"/></imagelayer>"#;
    assert_eq!(view(unreadable), Rect::new(0, 0, 7, 5));
}

#[test]
fn a_maps_images_are_not_turned_by_their_exif_data() {
    let text = tmx(SQUARE, r#"<imagelayer><image source="a.png"/></imagelayer>"#);
    let read = |path: &Path| Ok(if path == "a.png" { turned_png(6).into() } else { text.as_bytes().into() });
    let map = map(Path::new("map.tmx"), &read, &LayerFilter::default(), None).unwrap();
    assert_eq!(letters(&flattened(&map)), "rgb./w...");
}

#[test]
fn layers_are_hidden_and_shown_by_name() {
    let members = layer(r#"name="walls""#, "0,3") + &layer(r#"name="spawns" visible="0""#, "4,0");
    let text = tmx(SQUARE, &format!(r#"{}<group name="Marks">{members}</group>"#, layer(r#"name="ground""#, "2,2")));
    let draw = |hide, show| {
        load_filtered(&[("map.tmx", &text)], &filter(hide, show), None).map(|map| letters(&flattened(&map)))
    };
    let cases = [
        ("walls", "", "rrrr"),
        ("marks", "", "rrrr"),
        ("", "marks", "..gg"),
        ("", "spawns ground", "bbrr"),
        ("marks", "walls", "...."),
    ];
    for (hide, show, row) in cases {
        assert_eq!(draw(hide, show).unwrap(), [row, row].join("/"), "hide {hide}, show {show}");
    }
    let problems = draw("wall", "sky").unwrap_err();
    assert_eq!(
        problems.iter().map(|it| &it.message).collect_vec(),
        ["there is no layer `wall`", "there is no layer `sky`"]
    );
    assert_eq!(problems[0].hint.as_deref(), Some("the file has `ground`, `Marks`, `walls`, `spawns`"));
}

#[test]
fn render_order_decides_which_overlapping_tile_is_on_top() {
    let narrow = SQUARE.replace(r#"tilewidth="2""#, r#"tilewidth="1""#);
    assert_eq!(drawn(&narrow, &layer("", "2,3")), "rg/rg");
    assert_eq!(drawn(&format!(r#"{narrow} renderorder="left-up""#), &layer("", "2,3")), "rr/rr");
}

#[test]
fn an_infinite_map_is_as_large_as_its_chunks() {
    let body = r#"<layer><data encoding="csv"><chunk x="-2" y="17" width="2" height="1">0,2</chunk></data></layer>"#;
    let art = picture(&[("map.tmx", &tmx(&format!(r#"{SQUARE} infinite="1""#), body))]);
    assert_eq!((art.rect(), art.bounds()), (Rect::new(-32, 32, 32, 32), Rect::new(-2, 34, 2, 2)));
}

#[test]
fn groups_pass_on_their_offset_opacity_tint_and_visibility() {
    let inner = layer(r##"offsetx="-2" opacity="0.5" tintcolor="#80ffff""##, "0,2");
    let hidden = format!(r#"<group visible="0">{}</group>"#, layer("", "3,3"));
    let body = format!(r##"<group offsetx="1" opacity="0.5" tintcolor="#80ffff">{inner}</group>{hidden}"##);
    let art = picture(&[("map.tmx", &tmx(SQUARE, &body))]);
    assert_eq!((art.rect(), art.bounds()), (Rect::new(-1, 0, 5, 2), Rect::new(1, 0, 2, 2)));
    assert_eq!(art.get(Point::new(1, 0)), Color::new(64, 0, 0, 63));
}

#[test]
fn a_pixel_under_many_half_clear_tiles_gets_its_true_colour_on_top() {
    let last_paint = |paints: usize| {
        let body = layer("", "2") + &layer(r##"opacity="0.1" tintcolor="#357b9d""##, "3").repeat(paints);
        let map = load(&[("map.tmx", &tmx(SQUARE, &body))], None).unwrap();
        (map.backdrop.len() - 1 - paints, frames(&map.backdrop.last().unwrap().object)[0].art.get(Point::ZERO))
    };
    assert_eq!(last_paint(2), (0, Color::new(0, 123, 0, 24)));
    assert_eq!(last_paint(12), (1, Color::new(77, 86, 0, 255)));
}

#[test]
fn a_pixel_that_no_overlay_can_correct_is_painted_once() {
    let body = layer(r##"opacity="0.04" tintcolor="#357b9d""##, "3").repeat(30);
    let map = load(&[("map.tmx", &tmx(SQUARE, &body))], None).unwrap();
    let paints = map.backdrop.iter().map(|tile| frames(&tile.object)[0].art.get(Point::ZERO - tile.at));
    assert_eq!(paints.filter(|color| !color.is_clear()).count(), 1);
}

#[test]
fn tile_objects_stretch_turn_and_sort_and_shapes_are_not_drawn() {
    let objects = |objects: &str| drawn(SQUARE, &format!("<objectgroup>{objects}</objectgroup>"));
    assert_eq!(objects(r#"<object gid="1" y="2" width="4" height="2"/><object width="4" height="2"/>"#), "rrgg/bb..");
    assert_eq!(objects(r#"<object gid="1" x="1" rotation="90"/>"#), ".br./..g.");
    assert_eq!(objects(r#"<object gid="2" x="0.6" y="2"/><object gid="3" y="1"/>"#), "grr./.rr.");
}

#[test]
fn a_template_uses_its_own_tileset_and_gives_way_to_the_object() {
    let template =
        r#"<template><tileset firstgid="1" source="w.tsx"/><object gid="1" width="2" height="1"/></template>"#;
    let tileset = r#"<tileset><tile id="0" x="1" y="0" width="1" height="1"><image source="w.png"/></tile></tileset>"#;
    let objects = r#"<object template="t/a.tx" y="1"/><object template="t/a.tx" x="2" y="2" gid="4" height="2"/>"#;
    let map = tmx(SQUARE, &format!("<objectgroup>{objects}</objectgroup>"));
    let art = picture(&[("map.tmx", &map), ("t/a.tx", template), ("t/w.tsx", tileset), ("t/w.png", "rw")]);
    assert_eq!(letters(&art), "wwbb/..bb");
}

#[test]
fn tiles_can_be_fitted_to_the_cells() {
    let map = tmx(r#"orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="2""#, &layer("", "1"));
    let fitted = |attributes: &str| letters(&picture(&[("map.tmx", &map.replace("name=\"set\"", attributes))]));
    assert_eq!(fitted(r#"tilerendersize="grid""#), "rrgg/bb..");
    assert_eq!(fitted(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#), ".rg./.b..");
}

#[test]
fn an_image_layer_repeats_across_the_map() {
    let map = tmx(SQUARE, r#"<imagelayer offsetx="1" offsety="0" repeatx="1"><image source="a.png"/></imagelayer>"#);
    assert_eq!(letters(&picture(&[("map.tmx", &map), ("a.png", "rgb")])), "brgb/....");
}

#[test]
fn tiles_that_look_alike_are_one_object_and_animations_keep_their_times() {
    let animation = r#"<tile id="3"><animation><frame tileid="1" duration="30"/><frame tileid="2" duration="70"/>
        </animation></tile></tileset>"#;
    let text = tmx(SQUARE, &layer("", "2,2147483650,4")).replace("</tileset>", animation);
    let [plain, flipped, animated] = &load(&[("map.tmx", &text)], None).unwrap().backdrop[..] else { panic!() };
    assert!(Arc::ptr_eq(&plain.object, &flipped.object));
    let loop_ = frames(&animated.object).iter().map(|frame| (letters(&frame.art), frame.share)).collect_vec();
    assert_eq!(loop_, [("rr/rr".into(), 30), ("gg/gg".into(), 70)]);
}

fn in_scene(text: &str, standing: &str) -> Result<Map, Vec<Problem>> {
    let projection =
        Projection { tile: TileSize { width: 4, height: 2 }, origin: Point::new(100, 50), ..Projection::default() };
    let grid = Grid { projection, standing: &[standing.into()], place_of: &|_| None };
    load(&[("map.tmx", text)], Some(&grid))
}

#[test]
fn standing_tiles_are_sprites_on_their_cells_and_stay_where_they_were() {
    let wall = layer(r#"offsety="-3""#, "0,3/0,0");
    let body = format!(r#"{}<group name="up">{wall}{}</group>"#, layer("", "0,2/0,0"), layer("", "0,4/0,0"));
    let map = in_scene(&tmx(DIAMOND, &body), "up").unwrap();
    assert_eq!(map.backdrop.iter().map(|placed| placed.at).collect_vec(), [Point::new(100, 50)]);
    for (item, top) in map.standing.iter().zip_eq([-4, -1]) {
        assert_eq!(item.at, At::Tile([1, 0, 0]));
        assert_eq!(frames(&item.object)[0].art.rect(), Rect::new(-2, top, 2, 2));
        assert_eq!(item.object.body, Body::Sprite { footprint: [1, 1], height: 4 }, "a later layer never sorts first");
    }
}

#[test]
fn standing_needs_a_known_layer_and_the_sites_tiles() {
    let problems = in_scene(&tmx(SQUARE, &layer(r#"name="trees""#, "1,1")), "tree").unwrap_err();
    let hints = problems.iter().map(|problem| (problem.file.is_none(), problem.hint.as_deref().unwrap())).collect_vec();
    assert_eq!(
        hints,
        [(true, "it has `trees`"), (true, "give the scene or the manifest `view: 'top-down'` and `tile: [2, 2]`")]
    );
}

#[test]
fn what_cannot_be_drawn_is_named() {
    assert_refused(&tmx(&SQUARE.replace("orthogonal", "oblique"), ""), "`oblique` orientation");
    assert_refused(&tmx(&SQUARE.replace("orthogonal", "hexagonal"), &layer("", "536870913")), "turned by 60°");
    assert_refused(&tmx(SQUARE, &layer(r#"mode="multiply""#, "1")), "blend mode `multiply`");
    assert_refused(&tmx(SQUARE, r#"<objectgroup><object gid="1" rotation="30"/></objectgroup>"#), "rotation of 30°");
}

#[test]
fn all_problems_come_in_one_run_each_once_and_with_its_line() {
    let body = [layer("", "9,9"), layer("", "x"), r#"<imagelayer><image source="gone.png"/></imagelayer>"#.into()];
    let problems = load(&[("map.tmx", &tmx(SQUARE, &body.join("\n")))], None).unwrap_err();
    let found = problems.iter().map(|problem| (problem.line.unwrap(), &*problem.message)).sorted().collect_vec();
    let expected = [
        (2, "tileset `set` has no tile 8"),
        (4, "the layer is damaged or cut short: `x` is not a tile"),
        (5, "it does not exist"),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_file_that_nothing_visible_needs_is_not_read() {
    let body = format!(r#"<tileset firstgid="50" source="gone.tsx"/>{}"#, layer(r#"visible="0""#, "50"));
    assert_eq!(drawn(SQUARE, &body), "..../....");
}

#[test]
fn absurd_maps_are_refused() {
    for compression in ["zlib", "gzip", "zstd"] {
        assert_refused(&tmx(SQUARE, &packed_layer(compression, &[0; 100_000])), "more than the 8 bytes");
    }
    assert_refused(&tmx(SQUARE, r#"<layer width="60000" height="60000"><data>x</data></layer>"#), "60000 × 60000");
    assert_refused(&tmx(SQUARE, r#"<objectgroup><object gid="1" width="1e9"/></objectgroup>"#), "too large");
    assert_refused(&tmx(SQUARE, &layer(r#"offsetx="1e300""#, "1")), "past the limit");
    let wallpaper = r#"<imagelayer repeatx="1" repeaty="1" opacity="0"><image source="sheet.png"/></imagelayer>"#;
    assert_refused(
        &tmx(&SQUARE.replace(r#""2""#, r#""1000""#), wallpaper).replace(r#"t="1""#, r#"t="999""#),
        "tiles, or",
    );
    assert_refused(&tmx(SQUARE, &("<group>".repeat(100_000) + &"</group>".repeat(100_000))), "nested");
    assert_refused(&format!(r#"{{"layers": {}"#, "[".repeat(100_000)), "nested");
}

#[test]
fn a_json_map_may_hold_more_than_a_source_and_its_errors_have_their_lines() {
    let start = "{\"layers\": [{\"data\": [1,\n2,\n3]}],\n";
    let problem = load(&[("map.tmj", &format!("{start}?"))], None).unwrap_err().remove(0);
    assert_eq!((problem.line, &*problem.message), (Some(4), "the file is damaged or cut short: expected a key"));
    let (long, deep) = ("x".repeat(limits::TEXT_BYTES + 1), "[".repeat(100) + &"]".repeat(100));
    let shape = r#""orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 1, "tileheight": 1"#;
    assert!(load(&[("map.tmj", &format!(r#"{{{shape}, "a": "{long}", "b": {deep}}}"#))], None).is_ok());
}

#[test]
fn no_number_and_no_cut_makes_a_map_panic() {
    let object = r#"<objectgroup offsety="1"><object gid="1" x="1" y="1" width="3" rotation="90"/></objectgroup>"#;
    let image = r#"<imagelayer offsetx="1"><image source="sheet.png"/></imagelayer>"#;
    let body = [&layer(r#"x="1" opacity="1""#, "1,2"), object, image].concat();
    for orientation in ["orthogonal", "isometric", "hexagonal"] {
        let text = tmx(&format!(r#"{} hexsidelength="1""#, SQUARE.replace("orthogonal", orientation)), &body)
            .replace("name=\"set\"", r#"margin="0" spacing="0""#)
            .replace("</tileset>", r#"<tileoffset x="1" y="1"/></tileset>"#);
        for length in 0..text.len() {
            assert!(load(&[("map.tmx", &text[..length])], None).is_err());
        }
        let numbers = text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(index, _)| index);
        for (index, value) in numbers.cartesian_product(["0", "-1", "999999", "-999999", "4294967295", "1e308", "NaN"])
        {
            let _ = load(&[("map.tmx", &[&text[..index], value, &text[index + 1..]].concat())], None);
        }
    }
}

#[test]
fn standing_tiles_stay_where_the_backdrop_has_them_for_any_view_and_tile() {
    let body = layer(r#"name="up""#, "1,2,3/4,1,2");
    for (view, orientation, [width, height]) in [
        (View::ISOMETRIC, "isometric", [6, 3]),
        (View::ISOMETRIC, "isometric", [5, 3]),
        (View::ISOMETRIC, "isometric", [8, 6]),
        (View::TOP_DOWN, "orthogonal", [3, 5]),
    ] {
        let shape =
            format!(r#"orientation="{orientation}" width="3" height="2" tilewidth="{width}" tileheight="{height}""#);
        let projection = Projection { view, tile: TileSize { width, height }, origin: Point::new(7, -9) };
        let [flat, raised] = [&[][..], &["up".into()]].map(|standing| {
            load(&[("map.tmx", &tmx(&shape, &body))], Some(&Grid { projection, standing, place_of: &|_| None }))
                .unwrap()
        });
        let rect = |object, at| frames(object)[0].art.rect().moved(at);
        let expected = flat.backdrop.iter().map(|placed| rect(&placed.object, placed.at)).collect_vec();
        let found = raised.standing.iter().map(|item| rect(&item.object, projection.point(item.at))).collect_vec();
        assert_eq!((found, flat.ground.len(), raised.ground.len()), (expected, 6, 0), "{shape}");
    }
}
