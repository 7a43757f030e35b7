use super::*;
use crate::model::{Body, Entry};
use crate::pixels::{Point, Rect};

/// A PNG of rows in [`LETTERS`].
pub fn png(rows: &[&str]) -> Vec<u8> {
    let rgba = |letter| LETTERS.iter().find(|(known, _)| *known == letter).unwrap().1.rgba();
    let pixels: Vec<u8> = rows.concat().chars().flat_map(rgba).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, rows[0].len() as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

fn with_sheet(texts: &[(&str, &str)]) -> Site {
    open(add(files(texts), "objects/sheet.png", png(&["rrggbb", "w.k.w."])))
}

fn cut(keys: &str) -> Arc<Object> {
    let text = format!("{{ kind: 'sprite', image: '../sheet.png', {keys} }}");
    clean(with_sheet(&[("objects/more/it.json5", &text)]).object("it"))
}

#[test]
fn a_bare_picture_is_a_sprite_that_stands_on_its_bottom_centre() {
    let sheet = clean(with_sheet(&[]).object("sheet"));
    assert_eq!((letters(&still(&sheet)), still(&sheet).rect()), ("rrggbb w.k.w.".into(), Rect::new(-3, -1, 6, 2)));
    assert_eq!(sheet.body, Body::Sprite { footprint: [1, 1], height: 1 });
}

#[test]
fn a_json5_file_takes_the_name_of_its_picture() {
    let site = with_sheet(&[("objects/sheet.json5", "{ kind: 'sprite', image: 'sheet.png', crop: [2, 0, 2, 1] }")]);
    assert_eq!(letters(&still(&clean(site.object("sheet")))), "gg");
}

#[test]
fn the_anchor_is_counted_in_the_cropped_and_mirrored_picture() {
    let it = still(&cut("crop: [1, 0, 3, 2], flip: true, anchor: [0, 1]"));
    assert_eq!((letters(&it), it.rect().corner()), ("ggr .k.".into(), Point::new(0, -1)));
}

#[test]
fn frames_are_crops_side_by_side_or_equal_parts_of_the_width() {
    let (cropped, whole) = (cut("crop: [2, 0, 2, 1], frames: 2, ms: 50"), cut("frames: 3, flip: true"));
    assert_eq!((frame_letters(&layers(&cropped)[0]).join("|"), layers(&cropped)[0].cycle), ("gg|bb".into(), 100));
    assert_eq!(
        (frame_letters(&layers(&whole)[0]).join("|"), layers(&whole)[0].cycle),
        ("rr .w|gg .k|bb .w".into(), 600)
    );
}

#[test]
fn a_picture_can_be_extended_with_an_anchor_and_a_footprint() {
    let site = with_sheet(&[("objects/it.json5", "{ extends: 'sheet', anchor: [0, 0], footprint: [3, 1] }")]);
    let it = clean(site.object("it"));
    assert_eq!((still(&it).rect().corner(), it.body), (Point::ZERO, Body::Sprite { footprint: [3, 1], height: 0 }));
}

fn with_hero(texts: &[(&str, &str)]) -> Site {
    open(add(files(texts), "objects/hero.ASEPRITE", crate::import::aseprite_walker()))
}

#[test]
fn a_tag_in_a_name_picks_frames_with_their_own_times_and_replaces_the_files_tag() {
    let site = with_hero(&[
        ("objects/walking.json5", "{ kind: 'sprite', image: 'hero.ASEPRITE', tag: 'walk' }"),
        ("objects/mistagged.json5", "{ kind: 'sprite', image: 'hero.ASEPRITE', tag: 'absent' }"),
        ("objects/wide.json5", "{ extends: 'hero', footprint: [2, 1] }"),
    ]);
    let times =
        |name| layers(&clean(site.object(name)).clone())[0].frames.iter().map(|frame| frame.share).collect::<Vec<_>>();
    assert_eq!(times("hero"), [10, 20, 30]);
    for name in ["hero#walk", "walking", "mistagged#walk", "wide#walk"] {
        assert_eq!(times(name), [20, 30], "{name}");
    }
}

#[test]
fn a_slices_pivot_is_the_anchor_and_follows_the_art_through_crop_and_flip() {
    for (keys, left) in [("", -1), ("flip: true", 0), ("crop: [1, 0, 1, 1]", 0), ("crop: [0, 0, 1, 1], flip: true", 1)]
    {
        let site = with_hero(&[("objects/it.json5", &format!("{{ kind: 'sprite', image: 'hero.ASEPRITE', {keys} }}"))]);
        let it = clean(site.object("it"));
        assert_eq!(layers(&it)[0].frames[0].art.rect().corner(), Point::new(left, -2), "{keys}");
    }
}

#[test]
fn a_drawn_block_has_a_blocks_box_and_by_default_sits_where_a_painted_one_would() {
    let texts = [
        ("manifest.json5", "{ tile: [4, 2] }"),
        ("objects/drawn.json5", "{ kind: 'block', size: [2, 1, 1], image: 'hall.png' }"),
        (
            "objects/painted.json5",
            "{ kind: 'block', size: [2, 1, 1], faces: { top: 'green', left: 'red', right: 'blue' } }",
        ),
    ];
    let hall = png(&["......", ".gg...", ".gggg.", ".rrgg.", ".rrrb.", "...rb."]);
    let site = open(add(files(&texts), "objects/hall.png", hall));
    let [drawn, painted] = ["drawn", "painted"].map(|name| clean(site.object(name)));
    assert_eq!((still(&drawn), drawn.body), (still(&painted), Body::Block { size: [2, 1, 1] }));
}

#[test]
fn a_maps_standing_tiles_join_the_items_and_its_files_are_inputs() {
    let layer = |name| format!("<layer name='{name}' width='1' height='1'><data encoding='csv'>1</data></layer>");
    let map = format!(
        "<map orientation='isometric' width='1' height='1' tilewidth='32' tileheight='16'>
           <tileset firstgid='1' tilewidth='6' tileheight='2' columns='1' tilecount='1'>
             <image source='../objects/sheet.png' width='6' height='2'/></tileset>{}{}</map>",
        layer("ground"),
        layer("trees"),
    );
    let scene = "{ map: { file: '../maps/a.tmx', standing: ['trees'] } }";
    let texts = [("maps/a.tmx", map.as_str()), ("scenes/it.json5", scene)];
    let loaded = with_sheet(&texts).scene("it");
    let repainted = open(add(files(&texts), "objects/sheet.png", png(&["kkkkkk", "kkkkkk"])));
    assert_eq!(loaded.inputs.iter().filter(|input| !repainted.is_current(input)).count(), 1);
    let scene = clean(loaded).scene;
    assert!(matches!((&scene.backdrop[..], &scene.entries[..]), ([_], [Entry::Item(_)])), "{scene:?}");

    let scene = "{ map: { file: '../maps/a.tmx',\nshowLayers: ['ground', 'sky'],\nstanding: ['trees', 'tree'] } }";
    let problems = with_sheet(&[texts[0], ("scenes/it.json5", scene)]).scene("it").problems;
    let places: Vec<_> = problems.iter().map(|problem| problem.line.zip(problem.column)).collect();
    assert_eq!(places, [Some((2, 24)), Some((3, 21))]);
}

#[test]
fn objects_take_different_layers_from_one_aseprite_file() {
    let texts = [
        ("objects/bald.json5", "{ kind: 'sprite', image: 'knight.ase', hideLayers: ['hat'] }"),
        ("objects/armed.json5", "{ kind: 'sprite', image: 'knight.ase', showLayers: ['body', 'gear'] }"),
        ("objects/typo.json5", "{ kind: 'sprite', image: 'knight.ase', hideLayers: ['cap'] }"),
    ];
    let site = open(add(files(&texts), "objects/knight.ase", crate::import::aseprite_knight()));
    let drawn = ["knight", "bald", "armed"].map(|name| letters(&still(&clean(site.object(name)))));
    assert_eq!(drawn, ["rg", "r", "r.b"]);
    assert_eq!(site.object("typo").problems[0].message, "there is no layer `cap`");
}
