use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::*;
use crate::pixels::{Point, Rect};

const FACES: &str = "top: 'green', left: 'red', right: 'blue'";

/// A block on tiles that are `unit` high.
fn block(unit: i32, keys: &str) -> Arc<Object> {
    let manifest = format!("{{ tile: [{}, {unit}] }}", 2 * unit);
    let block = format!("{{ kind: 'block', {keys} }}");
    clean(site(&[("manifest.json5", &manifest), ("objects/it.json5", &block)]).object("it"))
}

#[test]
fn a_tile_has_rows_of_2_6_and_so_on_to_30() {
    let tile = still(&block(16, "size: [1, 1, 0], faces: { top: 'green' }"));
    let widths = tile.rows().map(|(_, row)| row.iter().filter(|color| color.is_opaque()).count()).collect_vec();
    assert_eq!(widths, [2, 6, 10, 14, 18, 22, 26, 30, 30, 26, 22, 18, 14, 10, 6, 2]);
    assert_eq!(tile.rect(), Rect::new(-15, -8, 30, 16));
}

#[test]
fn a_long_block_has_a_long_left_face_and_an_edge_all_round() {
    let hall = still(&block(4, &format!("size: [2, 1, 1], faces: {{ {FACES}, edge: 'key' }}")));
    let rows = [
        "..kk......",
        "kkggkk....",
        "kgggggkk..",
        "krggggggkk",
        "krrrgggggk",
        "krrrrrggbk",
        "kkrrrrrbbk",
        "..kkrrrbbk",
        "....kkrbkk",
        "......kk..",
    ];
    assert_eq!((letters(&hall), hall.rect().corner()), (rows.join(" "), Point::new(-3, -2)));
}

#[test]
fn side_maps_repeat_from_each_faces_first_column_and_slope_with_it() {
    let sides =
        format!("sides: {{ {KEYS}, left: ['wk..', '....', '....', '...w'], right: ['k...', '....', '....', '....'] }}");
    let hall = still(&block(4, &format!("size: [2, 1, 2], faces: {{ {FACES} }}, {sides}")));
    let spots = |wanted| hall.rect().points().filter(|&at| hall.get(at) == wanted).map(|at| (at.x, at.y)).collect_vec();
    assert_eq!(spots(LETTERS[4].1), [(-3, 1), (1, 3), (-3, 5), (0, 5), (1, 7), (0, 9)]);
    assert_eq!(spots(LETTERS[5].1), [(-2, 1), (2, 3), (4, 4), (-2, 5), (2, 7), (4, 8)]);
}

#[test]
fn a_surface_is_laid_on_each_tile_and_clipped_to_it() {
    let surface = format!("surface: {{ {KEYS}, map: ['wwwwwwww', 'kk......', '........', '....b..k'] }}");
    let floor = still(&block(4, &format!("size: [1, 2, 0], faces: {{ top: 'green' }}, {surface}")));
    let rows = ["......ww..", "....kggggg", "..wwgggggg", "kggggggb..", "gggggg....", "..gb......"];
    assert_eq!(letters(&floor), rows.join(" "));
}

#[test]
fn a_looping_surface_lies_between_the_body_and_the_edge() {
    let surface = format!("surface: {{ {KEYS}, loop: 'wf', frames: [['.w..', '....'], ['....', '.rr.']] }}");
    let water = block(2, &format!("size: [1, 1, 0], faces: {{ top: 'blue', edge: 'key' }}, {surface}"));
    assert_eq!(
        layers(&water).iter().map(|layer| frame_letters(layer).join("|")).collect_vec(),
        ["bb bb", "w|rr", "kk kk"]
    );
    assert_eq!(layers(&water)[1].cycle, 1000);
}

#[test]
fn a_translucent_side_map_shades_its_face() {
    let sides = "sides: { keys: { s: '#00000080' }, left: ['ss', 'ss'] }";
    let cube = still(&block(2, &format!("size: [1, 1, 1], faces: {{ {FACES} }}, {sides}")));
    assert_eq!(cube.get(Point::new(-1, 1)), Color::new(127, 0, 0, 255));
}

/// The pixels of a block, found tile by tile from the inequality of a tile's top.
fn by_definition(unit: i32, [wide, deep, high]: [i32; 3]) -> BTreeMap<(i32, i32), Color> {
    let inside = |&(x, y): &(i32, i32)| (2 * x + 1).abs() + 2 * (2 * y + 1).abs() < 2 * unit;
    let top = iproduct!(-unit..unit, -unit..unit).filter(inside).collect_vec();
    let tops = iproduct!(0..wide, 0..deep, top).map(|(i, j, (x, y))| (x + unit * (i - j), y + unit * (i + j) / 2));
    let mut pixels: BTreeMap<_, _> = tops.map(|at| (at, LETTERS[2].1)).collect();
    let lowest: BTreeMap<i32, i32> = pixels.keys().copied().collect();
    for ((x, y), down) in iproduct!(lowest, 1..=unit * high) {
        pixels.insert((x, y + down), LETTERS[if x < unit * (wide - deep) { 1 } else { 3 }].1);
    }
    pixels
}

#[test]
fn blocks_of_every_shape_match_the_definition_on_every_tile_size() {
    for (unit, wide, deep, high) in iproduct!([2, 6, 16, 20], 1..4, 1..4, 0..3) {
        let art = still(&block(unit, &format!("size: [{wide}, {deep}, {high}], faces: {{ {FACES} }}")));
        let drawn = art.rect().points().map(|at| ((at.x, at.y), art.get(at))).filter(|(_, color)| !color.is_clear());
        let size = [wide, deep, high];
        assert!(drawn.collect::<BTreeMap<_, _>>() == by_definition(unit, size), "{size:?} on tiles {unit} high");
    }
}
