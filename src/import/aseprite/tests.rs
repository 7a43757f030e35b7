use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::blend::Mode;
use crate::import::tests::{
    assert_refused, assert_survives_damage, decoded, filter, frames, indices, rgba, size, tagged, times,
};
use crate::import::{Selection, animation};
use crate::pixels::{Color, Point};

const VISIBLE: u16 = 1;
const BACKGROUND: u16 = VISIBLE | 8;
const REFERENCE: u16 = VISIBLE | 64;
const IMAGE: u16 = 0;
const GROUP: u16 = 1;
const TILEMAP: u16 = 2;

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A chunk, a frame or the whole file: its size, its magic number and its parts.
fn block(magic: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [longs(&[body.len() as u32 + 6]), words(&[magic]), body].concat()
}

/// Frame `n`, from 1, lasts `10 n` ms.
fn sprite((width, height): (u16, u16), bits: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut header = words(&[frames.len() as u16, width, height, bits, 1, 0, 100]);
    header.resize(122, 0);
    let frames = (1..)
        .zip(frames)
        .map(|(number, chunks)| block(0xf1fa, &[words(&[chunks.len() as u16, 10 * number, 0, 0, 0]), chunks.concat()]));
    block(0xa5e0, &[header, frames.flatten().collect()])
}

fn blended_layer(flags: u16, kind: u16, level: u16, mode: u16, opacity: u16) -> Vec<u8> {
    block(0x2004, &[words(&[flags, kind, level, 0, 0, mode, opacity, 0]), string("coat"), longs(&[0])])
}

fn named_layer(name: &str, flags: u16, kind: u16, level: u16) -> Vec<u8> {
    block(0x2004, &[words(&[flags, kind, level, 0, 0, 0, 255, 0]), string(name)])
}

fn layer(flags: u16, kind: u16, level: u16) -> Vec<u8> {
    blended_layer(flags, kind, level, 0, 255)
}

fn any_cel(layer: u16, x: i16, z_index: i16, kind: u16, body: &[Vec<u8>]) -> Vec<u8> {
    let head = [words(&[layer, x as u16, 0]), vec![255], words(&[kind, z_index as u16]), vec![0; 5]];
    block(0x2005, &[head.concat(), body.concat()])
}

fn cel(layer: u16, x: i16, z_index: i16, rows: &str) -> Vec<u8> {
    any_cel(layer, x, z_index, 2, &[words(&[size(rows).0, size(rows).1]), zlib(&rgba(rows))])
}

fn raw_cel(layer: u16, width: u16, pixels: &[u8]) -> Vec<u8> {
    any_cel(layer, 0, 0, 0, &[words(&[width, 1]), pixels.into()])
}

/// Tags `0` to `3`, each over the frames from 1 to 3 in the direction of that number.
fn tags() -> Vec<u8> {
    let tag = |direction: u8| [words(&[1, 3]), vec![direction], vec![0; 12], string(&direction.to_string())].concat();
    block(0x2018, &[words(&[4, 0, 0, 0, 0]), (0..4).flat_map(tag).collect()])
}

fn tileset(flags: u32) -> Vec<u8> {
    let tiles = zlib(&rgba("ww/ww/rg/b."));
    let head = [longs(&[0, flags, 2]), words(&[2, 2]), vec![0; 16], string("")].concat();
    block(0x2023, &[head, longs(&[tiles.len() as u32]), tiles])
}

fn tilemap(cells: &[u32]) -> Vec<u8> {
    let masks = longs(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    any_cel(0, 0, 0, 3, &[words(&[cells.len() as u16, 1, 32]), masks, vec![0; 10], zlib(&longs(cells))])
}

fn slice(flags: u32, rest: &[u32]) -> Vec<u8> {
    block(0x2022, &[longs(&[1, flags, 0]), string("feet"), longs(&[0, 1, 2, 4, 4]), longs(rest)])
}

/// Three frames of 2 × 1 pixels, red, green and blue, of 10, 20 and 30 ms. The tag `walk` plays the last two, and the
/// pivot is (1, 2).
pub fn walker() -> Vec<u8> {
    let walk = block(0x2018, &[words(&[1, 0, 0, 0, 0, 1, 2]), vec![0; 13], string("walk")]);
    let first = [layer(VISIBLE, IMAGE, 0), walk, slice(2, &[0, 0]), cel(0, 0, 0, "rr")];
    sprite((2, 1), 32, &[&first, &[cel(0, 0, 0, "gg")], &[cel(0, 0, 0, "bb")]])
}

#[test]
fn a_file_plays_all_frames_without_a_tag() {
    let animation = decoded(&walker());
    assert_eq!(frames(&animation), ["rr", "gg", "bb"]);
}

#[test]
fn hidden_layers_and_groups_and_reference_layers_are_left_out() {
    let layers = [
        layer(VISIBLE, IMAGE, 0),
        layer(0, GROUP, 0),
        layer(VISIBLE, GROUP, 1),
        layer(VISIBLE, IMAGE, 2),
        layer(REFERENCE, IMAGE, 0),
        layer(VISIBLE, IMAGE, 0),
    ];
    let cels = [cel(0, -1, 0, "wrr"), cel(3, 0, 0, "ggg"), cel(4, 0, 0, "www"), cel(5, 1, 0, ".bb")];
    assert_eq!(frames(&decoded(&sprite((3, 1), 32, &[&[&layers[..], &cels].concat()]))), ["rrb"]);
}

#[test]
fn z_index_reorders_one_frame_and_links_share_pixels() {
    let plain = layer(VISIBLE, IMAGE, 0);
    let link = |layer, z_index| any_cel(layer, layer as i16, z_index, 1, &[words(&[0])]);
    let first = [plain.clone(), plain, cel(0, 0, 0, "rr"), cel(1, 1, 0, "gg")];
    let animation = decoded(&sprite((3, 1), 32, &[&first, &[link(0, 1), link(1, 0)], &[link(1, 0)]]));
    assert_eq!(frames(&animation), ["rgg", "rrg", ".gg"]);
    assert_eq!(times(&animation), [10, 20, 30]);
}

#[test]
fn the_transparent_index_is_a_colour_only_on_the_background() {
    let palette = block(0x0004, &[words(&[1]), vec![0, 3, 255, 255, 255, 255, 0, 0, 0, 255, 0]]);
    let draw = |flags| {
        let chunks = [palette.clone(), layer(flags, IMAGE, 0), raw_cel(0, 3, &indices(".rg"))];
        frames(&decoded(&sprite((3, 1), 8, &[&chunks])))
    };
    assert_eq!(draw(VISIBLE), [".rg"]);
    assert_eq!(draw(BACKGROUND), ["wrg"]);
}

#[test]
fn grayscale_pixels_take_their_layers_opacity() {
    let bytes = sprite((1, 1), 16, &[&[blended_layer(VISIBLE, IMAGE, 0, 0, 128), raw_cel(0, 1, &[40, 128])]]);
    assert_eq!(*decoded(&bytes).frames[0].0.pixels(), [Color::new(40, 40, 40, 64)]);
}

#[test]
fn in_grayscale_hue_is_normal_and_addition_is_exclusion() {
    let gray = |mode| {
        let layers = [layer(VISIBLE, IMAGE, 0), blended_layer(VISIBLE, IMAGE, 0, mode, 255)];
        let cels = [raw_cel(0, 1, &[204, 255]), raw_cel(1, 1, &[100, 255])];
        decoded(&sprite((1, 1), 16, &[&[layers, cels].concat()])).frames[0].0.get(Point::ZERO).rgba()[0]
    };
    assert_eq!([11, 12, 16, 17].map(gray), [144, 100, 144, 104]);
}

#[test]
fn tags_of_one_name_are_listed_once() {
    let bytes = sprite((1, 1), 32, &[&[tags(), tags()], &[], &[], &[]]);
    let listed = animation(Path::new("hero.ase"), &bytes, &Selection { numbered: true, ..Selection::default() });
    assert_eq!(Vec::from_iter(listed.unwrap().tags.into_iter().map(|tag| tag.name)), ["0", "1", "2", "3"]);
}

#[test]
fn a_group_has_its_own_blend_mode_only_if_the_header_says_so() {
    let layers = [layer(VISIBLE, IMAGE, 0), blended_layer(VISIBLE, GROUP, 0, 10, 255), layer(VISIBLE, IMAGE, 1)];
    let mut bytes = sprite((2, 1), 32, &[&[&layers[..], &[cel(0, 0, 0, "rr"), cel(2, 1, 0, "r")]].concat()]);
    assert_eq!(frames(&decoded(&bytes)), ["rr"]);
    bytes[14] |= 2;
    assert_eq!(decoded(&bytes).frames[0].0.get(Point::new(1, 0)), Color::new(0, 0, 0, 255));
}

#[test]
fn blend_modes_follow_their_formulas() {
    let (below, above) = (Color::new(200, 100, 50, 255), Color::new(60, 180, 240, 255));
    let expected: [[u8; 3]; 19] = [
        [60, 180, 240],
        [47, 71, 47],
        [213, 209, 243],
        [171, 141, 94],
        [60, 100, 50],
        [200, 180, 240],
        [255, 255, 255],
        [21, 35, 37],
        [94, 164, 231],
        [177, 125, 106],
        [140, 80, 190],
        [166, 138, 196],
        [48, 149, 199],
        [215, 95, 35],
        [33, 153, 213],
        [226, 126, 76],
        [255, 255, 255],
        [140, 0, 0],
        [255, 142, 53],
    ];
    for (number, [red, green, blue]) in (0..).zip(expected) {
        let mode = Mode::from_number(number).unwrap();
        assert_eq!(mode.blend(below, above, 255).rgba(), [red, green, blue, 255], "mode {number}");
        assert_eq!(mode.blend(Color::CLEAR, above, 255), above, "mode {number} over nothing");
        assert_eq!(mode.blend(below, above, 0), below, "mode {number} without opacity");
    }
}

#[test]
fn tilemaps_flip_and_transpose_their_tiles() {
    let cells = [0, 1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 1 | 5 << 29, 9];
    let bytes = sprite((14, 2), 32, &[&[tileset(6), layer(VISIBLE, TILEMAP, 0), tilemap(&cells)]]);
    assert_eq!(frames(&decoded(&bytes)), ["..rggrb.rbbr../..b..brgg..g.."]);
}

#[test]
fn tags_play_in_their_direction() {
    let bytes = sprite((1, 1), 32, &[&[tags()], &[], &[], &[], &[]]);
    let play = |tag| animation(Path::new("hero.ase"), &bytes, &tagged(tag)).map(|animation| times(&animation));
    assert_eq!(play("0").unwrap(), [20, 30, 40]);
    assert_eq!(play("1").unwrap(), [40, 30, 20]);
    assert_eq!(play("2").unwrap(), [20, 30, 40, 30]);
    assert_eq!(play("3").unwrap(), [40, 30, 20, 30]);
    assert_eq!(play("run").unwrap_err().hint.unwrap(), "the file has `0`, `1`, `2`, `3`");
}

/// The frames that play, of five. Tags are `[first, last, direction, repeats]`, and are named by their place from 0.
fn played(tags: &[[u16; 4]], selection: &Selection) -> Result<String, String> {
    let tag = |(index, &[first, last, direction, repeats]): (usize, &[u16; 4])| {
        [words(&[first, last]), vec![direction as u8], words(&[repeats]), vec![0; 10], string(&index.to_string())]
            .concat()
    };
    let chunk =
        block(0x2018, &[words(&[tags.len() as u16, 0, 0, 0, 0]), tags.iter().enumerate().flat_map(tag).collect()]);
    let bytes = sprite((1, 1), 32, &[&[chunk], &[], &[], &[], &[]]);
    let animation = animation(Path::new("hero.ase"), &bytes, selection).map_err(|problem| problem.message)?;
    Ok(times(&animation).iter().map(|ms| (ms / 10 - 1).to_string()).collect())
}

#[test]
fn a_whole_file_plays_its_tags_with_their_directions_and_repeats() {
    let play = |tags: &[[u16; 4]]| played(tags, &Selection::default()).unwrap();
    assert_eq!(play(&[[0, 1, 0, 0], [2, 4, 0, 0]]), "01234");
    assert_eq!(play(&[[1, 2, 0, 2], [3, 4, 1, 0]]), "0121243");
    assert_eq!(play(&[[1, 3, 2, 0]]), "0123214");
    assert_eq!(play(&[[1, 3, 3, 3]]), "032123214");
    assert_eq!(play(&[[4, 9, 2, 0]]), "012344");
    assert_eq!(play(&[[1, 2, 1, 0], [0, 3, 2, 2]]), "02131204", "an inner tag turns with the outer one");
    assert_eq!(play(&[[0, 2, 0, 0], [1, 3, 1, 0]]), "0123214", "tags that overlap play in turn");
}

#[test]
fn a_named_tag_loops_with_the_tags_inside_it_and_no_others() {
    let play = |tags: &[[u16; 4]]| played(tags, &tagged("0")).unwrap();
    assert_eq!(play(&[[0, 3, 0, 5], [1, 2, 0, 2]]), "012123");
    assert_eq!(play(&[[0, 3, 2, 0], [1, 2, 0, 2]]), "0121232121");
    assert_eq!(play(&[[0, 3, 2, 0], [2, 3, 0, 2]]), "0123231");
    assert_eq!(play(&[[1, 3, 0, 0], [0, 4, 1, 2], [2, 4, 1, 2], [1, 3, 1, 2]]), "123");
}

#[test]
fn endless_tags_are_refused() {
    assert!(played(&[[0, 1, 0, u16::MAX]; 9], &Selection::default()).unwrap_err().contains("limit of 4096 frames"));
    assert!(played(&[[0, 1, 0, 1]; 1000], &Selection::default()).unwrap_err().contains("nested"));
}

#[test]
fn a_grey_has_no_hue_and_no_saturation_to_give() {
    let (grey, red) = (Color::new(128, 128, 128, 255), Color::new(200, 60, 60, 255));
    for (number, below, above, level) in
        [(12, grey, red, 128), (13, grey, red, 128), (12, red, grey, 102), (13, red, grey, 102)]
    {
        let [red, green, blue, _] = Mode::from_number(number).unwrap().blend(below, above, 255).rgba();
        assert!(red == green && green == blue && red.abs_diff(level) <= 1, "mode {number}: {red} {green} {blue}");
    }
}

/// Four pixels, each on its own layer: `body`, `hat`, and in the hidden group `gear`, `sword` and the hidden `shield`.
pub fn knight() -> Vec<u8> {
    let layers = [
        named_layer("body", VISIBLE, IMAGE, 0),
        named_layer("hat", VISIBLE, IMAGE, 0),
        named_layer("gear", 0, GROUP, 0),
        named_layer("sword", VISIBLE, IMAGE, 1),
        named_layer("shield", 0, IMAGE, 1),
    ];
    let cels = [cel(0, 0, 0, "r"), cel(1, 1, 0, "g"), cel(3, 2, 0, "b"), cel(4, 3, 0, "w")];
    sprite((4, 1), 32, &[&[&layers[..], &cels].concat()])
}

#[test]
fn layers_are_hidden_and_shown_by_name() {
    for blends_groups in [0, 2] {
        let mut bytes = knight();
        bytes[14] |= blends_groups;
        let draw = |hide, show| {
            let selection = Selection { layers: filter(hide, show), ..Selection::default() };
            animation(Path::new("knight.ase"), &bytes, &selection).map(|animation| frames(&animation).concat())
        };
        let cases = [
            ("", "", "rg.."),
            ("HAT", "", "r..."),
            ("", "body gear", "r.b."),
            ("", "shield", "...w"),
            ("gear", "hat sword", ".g.."),
        ];
        for (hide, show, expected) in cases {
            assert_eq!(draw(hide, show).unwrap(), expected, "hide {hide}, show {show}");
        }
        assert_eq!(draw("", "cap").unwrap_err().hint.unwrap(), "the file has `body`, `hat`, `gear`, `sword`, `shield`");
    }
}

#[test]
fn the_pivot_is_the_first_that_a_slice_has() {
    let bytes = sprite((8, 8), 32, &[&[slice(0, &[]), slice(3, &[0, 0, 1, 1, 3, 4]), slice(2, &[0, 0])]]);
    assert_eq!(decoded(&bytes).pivot, Some(Point::new(4, 6)));
}

#[test]
fn wide_pixels_are_drawn_wide() {
    let mut bytes = sprite((2, 1), 32, &[&[layer(VISIBLE, IMAGE, 0), cel(0, 0, 0, "rg")]]);
    bytes[34..36].copy_from_slice(&[2, 1]);
    assert_eq!(frames(&decoded(&bytes)), ["rrgg"]);
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let refuse = |chunks: &[Vec<u8>], words| assert_refused(&sprite((2, 2), 32, &[chunks]), words);
    refuse(&[blended_layer(VISIBLE, IMAGE, 0, 99, 255)], "layer `coat` has blend mode number 99");
    refuse(&[layer(VISIBLE, 7, 0)], "a type from a newer Aseprite");
    refuse(&[tileset(5), layer(VISIBLE, TILEMAP, 0), tilemap(&[1])], "a tileset in another file");
}

#[test]
fn absurd_sizes_are_refused_before_unpacking() {
    let with_cel = |side: u16, data: &[u8]| {
        sprite((1, 1), 32, &[&[layer(VISIBLE, IMAGE, 0), any_cel(0, 0, 0, 2, &[words(&[side, side]), zlib(data)])]])
    };
    assert_refused(&sprite((60_000, 60_000), 32, &[&[]]), "60000 × 60000");
    assert_refused(&with_cel(60_000, &[]), "past the limit");
    assert_refused(&with_cel(1, &[0; 100_000]), "more than the 4 bytes");
    let nest: Vec<_> = (0..100).map(|level| layer(VISIBLE, GROUP, level)).collect();
    assert_refused(&sprite((1, 1), 32, &[&nest]), "nested");
}

#[test]
fn damaged_files_never_panic_or_lose_frames() {
    let layers = [tileset(6), layer(VISIBLE, TILEMAP, 0), layer(VISIBLE, GROUP, 0), layer(VISIBLE, IMAGE, 1)];
    let first = [&layers[..], &[tags(), slice(2, &[0, 0]), tilemap(&[1]), cel(2, 0, 0, "rg")]].concat();
    assert_survives_damage(&sprite((2, 2), 32, &[&first, &[any_cel(2, 0, 0, 1, &[words(&[0])])]]));
}
