//! Tests of PNG, GIF, palettes and the limit of cost, and the helpers that the other formats' tests share.

use std::path::Path;

use ::gif::DisposalMethod;
use ::png::{BitDepth, BlendOp, ColorType, DisposeOp};
use itertools::Itertools;

use super::*;
use crate::pixels::{Color, Point, Raster};

/// The letters that tests draw with.
const INKS: [(char, [u8; 4]); 5] =
    [('.', [0; 4]), ('r', [255, 0, 0, 255]), ('g', [0, 255, 0, 255]), ('b', [0, 0, 255, 255]), ('w', [255; 4])];

/// Each pixel's index in [`INKS`], from rows of letters with `/` between them.
pub fn indices(rows: &str) -> Vec<u8> {
    rows.chars().filter_map(|letter| INKS.iter().position(|(ink, _)| *ink == letter)).map(|at| at as u8).collect()
}

pub fn rgba(rows: &str) -> Vec<u8> {
    indices(rows).into_iter().flat_map(|index| INKS[usize::from(index)].1).collect()
}

pub fn size(rows: &str) -> (u16, u16) {
    (rows.find('/').unwrap_or(rows.len()) as u16, rows.split('/').count() as u16)
}

pub fn letters(art: &Raster) -> String {
    let letter = |color: &Color| INKS.iter().find(|(_, rgba)| *rgba == color.rgba()).map_or('?', |(ink, _)| *ink);
    art.rows().map(|(_, row)| row.iter().map(letter).collect::<String>()).join("/")
}

pub fn png_of(rows: &str) -> Vec<u8> {
    encode_png(size(rows), |_| {}, |writer| writer.write_image_data(&rgba(rows)).unwrap())
}

pub fn decoded(bytes: &[u8]) -> Animation {
    animation(Path::new("art"), bytes, &Selection::default()).unwrap()
}

pub fn tagged(tag: &str) -> Selection {
    Selection { tag: Some(tag.into()), ..Selection::default() }
}

/// Names have spaces between them.
pub fn filter(hide: &str, show: &str) -> LayerFilter {
    let [hide, show] = [hide, show].map(|names| names.split_whitespace().map(String::from).collect());
    LayerFilter { hide, show }
}

pub fn frames(animation: &Animation) -> Vec<String> {
    animation.frames.iter().map(|(art, _)| letters(art)).collect()
}

pub fn times(animation: &Animation) -> Vec<u32> {
    animation.frames.iter().map(|(_, ms)| *ms).collect()
}

#[track_caller]
pub fn assert_refused(bytes: &[u8], words: &str) {
    let problem = animation(Path::new("art"), bytes, &Selection::default()).unwrap_err();
    assert!(problem.message.contains(words), "{}", problem.message);
    assert_eq!(problem.file.as_deref(), Some(Path::new("art")));
}

/// A cut file is refused, unless all its pixels are there; only a GIF, which does not count its frames, may end after any
/// of them. A changed byte may give any picture, but no panic.
pub fn assert_survives_damage(bytes: &[u8]) {
    let whole = decoded(bytes).frames;
    for length in 0..bytes.len() {
        if let Ok(cut) = animation(Path::new("art"), &bytes[..length], &Selection::default()) {
            let count = if bytes.starts_with(b"GIF") { cut.frames.len() } else { whole.len() };
            assert_eq!(cut.frames, whole[..count], "cut to {length} bytes");
        }
    }
    for (index, value) in (0..bytes.len()).cartesian_product([0, 1, 0xff]) {
        let mut changed = bytes.to_vec();
        changed[index] = value;
        let _ = animation(Path::new("art"), &changed, &Selection::default());
    }
}

fn encode_png(
    (width, height): (u16, u16),
    set_up: impl FnOnce(&mut ::png::Encoder<&mut Vec<u8>>),
    write: impl FnOnce(&mut ::png::Writer<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut bytes, width.into(), height.into());
    encoder.set_color(ColorType::Rgba);
    set_up(&mut encoder);
    write(&mut encoder.write_header().unwrap());
    bytes
}

#[test]
fn every_png_colour_type_is_read_with_its_transparency() {
    use {BitDepth::*, ColorType::*};
    let check = |kind, depth, transparency: &[u8], data: &[u8], expected: [[u8; 4]; 2]| {
        let set_up = |encoder: &mut ::png::Encoder<&mut Vec<u8>>| {
            encoder.set_color(kind);
            encoder.set_depth(depth);
            if kind == Indexed {
                encoder.set_palette(vec![1, 2, 3, 4, 5, 6]);
            }
            if !transparency.is_empty() {
                encoder.set_trns(transparency.to_vec());
            }
        };
        let bytes = encode_png((2, 1), set_up, |writer| writer.write_image_data(data).unwrap());
        assert_eq!(*decoded(&bytes).frames[0].0.pixels(), expected.map(Color::from), "{kind:?} {depth:?}");
    };
    check(Grayscale, One, &[], &[0b0100_0000], [[0, 0, 0, 255], [255; 4]]);
    check(Grayscale, Four, &[0, 1], &[0x12], [[0; 4], [34, 34, 34, 255]]);
    check(Grayscale, Sixteen, &[7, 1], &[7, 1, 7, 2], [[0; 4], [7, 7, 7, 255]]);
    check(GrayscaleAlpha, Eight, &[], &[9, 128, 9, 0], [[9, 9, 9, 128], [0; 4]]);
    check(Indexed, Two, &[], &[0b0001_0000], [[1, 2, 3, 255], [4, 5, 6, 255]]);
    check(Indexed, Eight, &[77], &[0, 1], [[1, 2, 3, 77], [4, 5, 6, 255]]);
    check(Rgb, Eight, &[0, 1, 0, 2, 0, 3], &[1, 2, 3, 4, 5, 6], [[0; 4], [4, 5, 6, 255]]);
    check(Rgb, Sixteen, &[], &[1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6], [[1, 2, 3, 255], [4, 5, 6, 255]]);
    check(Rgba, Eight, &[], &[1, 2, 3, 4, 5, 6, 7, 0], [[1, 2, 3, 4], [0; 4]]);
}

fn apng(stand_in: Option<&str>) -> Vec<u8> {
    let patches = [
        ("rrr", 0, BlendOp::Source, DisposeOp::None),
        ("g.", 1, BlendOp::Over, DisposeOp::Previous),
        (".b", 1, BlendOp::Source, DisposeOp::Background),
        ("w", 2, BlendOp::Over, DisposeOp::None),
    ];
    let set_up = |encoder: &mut ::png::Encoder<&mut Vec<u8>>| {
        encoder.set_animated(4, 0).unwrap();
        encoder.set_sep_def_img(stand_in.is_some()).unwrap();
        encoder.set_frame_delay(1, 30).unwrap();
    };
    encode_png((3, 1), set_up, |writer| {
        stand_in.into_iter().for_each(|rows| writer.write_image_data(&rgba(rows)).unwrap());
        for (rows, x, blend, dispose) in patches {
            writer.set_frame_dimension(rows.len() as u32, 1).unwrap();
            writer.set_frame_position(x, 0).unwrap();
            writer.set_blend_op(blend).unwrap();
            writer.set_dispose_op(dispose).unwrap();
            writer.write_image_data(&rgba(rows)).unwrap();
        }
    })
}

#[test]
fn apng_frames_blend_and_dispose_and_a_stand_in_is_not_shown() {
    for stand_in in [None, Some("www")] {
        let animation = decoded(&apng(stand_in));
        assert_eq!(frames(&animation), ["rrr", "rgr", "r.b", "r.w"]);
        assert_eq!(times(&animation), [33, 34, 33, 33]);
    }
}

fn gif_of(side: (u16, u16), patches: &[(&str, u16, DisposalMethod, u16)]) -> Vec<u8> {
    let palette = INKS.iter().flat_map(|(_, rgba)| &rgba[..3]).copied().collect_vec();
    let mut encoder = ::gif::Encoder::new(Vec::new(), side.0, side.1, &palette).unwrap();
    for &(rows, left, dispose, delay) in patches {
        let frame = ::gif::Frame::from_indexed_pixels(size(rows).0, size(rows).1, indices(rows), Some(0));
        encoder.write_frame(&::gif::Frame { left, dispose, delay, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

fn gif_with_each_disposal() -> Vec<u8> {
    use DisposalMethod::*;
    gif_of((3, 1), &[("rrr", 0, Keep, 5), ("g.", 1, Previous, 0), ("b", 2, Background, 1), ("w...w", 0, Any, 2)])
}

#[test]
fn gif_frames_dispose_and_keep_the_times_that_browsers_give_them() {
    let animation = decoded(&gif_with_each_disposal());
    assert_eq!(frames(&animation), ["rrr", "rgr", "rrb", "wr."]);
    assert_eq!(times(&animation), [50, 100, 100, 20]);
}

#[test]
fn equal_neighbouring_frames_become_one() {
    let patches = ["r", "r", "g", "r"].map(|rows| (rows, 0, DisposalMethod::Keep, 5));
    let layer = decoded(&gif_of((1, 1), &patches)).into_layer();
    assert_eq!(layer.frames.iter().map(|frame| frame.share).collect_vec(), [100, 50, 50]);
    assert_eq!(layer.cycle, 200);
}

#[test]
fn damaged_pictures_never_panic_or_lose_frames() {
    for bytes in [png_of("rg/b."), apng(Some("www")), gif_with_each_disposal()] {
        assert_survives_damage(&bytes);
    }
}

#[test]
fn absurd_sizes_are_refused_before_any_pixel_is_read() {
    let dot = ("r", 0, DisposalMethod::Keep, 5);
    assert_refused(&encode_png((60_000, 60_000), |_| {}, |_| {}), "60000 × 60000");
    assert_refused(&gif_of((60_000, 60_000), &[dot]), "60000 × 60000");
    assert_refused(&gif_of((8_000, 8_000), &[dot; 2]), "2 frames");
    assert_refused(&gif_of((1, 1), &[dot; 5_000]), "5000 frames");
    assert_refused(&gif_of((1, 1), &[("r", 0, DisposalMethod::Keep, u16::MAX); 6]), "the loop lasts");
}

#[test]
fn other_kinds_of_file_are_named() {
    assert_refused(&[0xff, 0xd8, 0xff, 0xe0], "JPEG");
    assert_refused(b"version https://git-lfs.github.com/spec/v1", "Git LFS");
    assert_refused(b"", "empty");
    assert!(
        animation(Path::new("a.png"), &png_of("r"), &tagged("walk")).unwrap_err().message.contains("no tag `walk`")
    );
}

#[test]
fn other_editors_files_are_named_with_their_export() {
    for (name, editor, export) in
        [("a.ldtk", "LDtk", ".tmx"), ("a.piskel", "Piskel", "GIF"), ("a.PXO", "Pixelorama", "PNG")]
    {
        let read = |_: &Path| Ok(Arc::from(*b"{}"));
        let as_picture = scene(Path::new(name), &read, &Selection::default(), Sheet::default(), false).unwrap_err();
        assert_eq!(as_picture, map(Path::new(name), &read, &LayerFilter::default(), None).unwrap_err());
        assert!(as_picture[0].message.contains(editor) && as_picture[0].hint.as_ref().unwrap().contains(export));
    }
}

#[test]
fn a_gif_ends_at_whatever_follows_its_last_frame_and_skips_unknown_extensions() {
    let whole = gif_with_each_disposal();
    let body = whole.strip_suffix(b";").unwrap();
    let (head, rest) = whole.split_at(whole.windows(2).position(|pair| pair == b"\x21\xf9").unwrap());
    for bytes in
        [body.into(), [body, b"\0;"].concat(), [body, b"junk"].concat(), [head, b"\x21\x42\x01a\0", rest].concat()]
    {
        assert_eq!(decoded(&bytes).frames, decoded(&whole).frames);
    }
}

#[test]
fn a_gif_frame_with_disposal_method_4_restores_what_was_beneath() {
    let mut bytes = gif_with_each_disposal();
    let second = bytes.windows(3).positions(|start| start == b"\x21\xf9\x04").nth(1).unwrap();
    bytes[second + 3] += 1 << 2;
    assert_eq!(frames(&decoded(&bytes)), ["rrr", "rgr", "rrb", "wr."]);
}

#[test]
fn a_gif_with_a_code_size_of_1_is_refused() {
    let mut bytes = gif_with_each_disposal();
    let last = bytes.windows(3).rposition(|start| start == b"\x21\xf9\x04").unwrap();
    bytes[last + 18] = 1;
    assert_refused(&bytes, "a code size of 1");
}

#[test]
fn a_gif_grows_to_hold_its_first_frame_only() {
    let patches = [("rg", 1, DisposalMethod::Keep, 5), ("bb", 2, DisposalMethod::Keep, 5)];
    for screen in [(0, 0), (1, 1), (3, 1)] {
        assert_eq!(frames(&decoded(&gif_of(screen, &patches))), [".rg", ".rb"]);
    }
}

#[test]
fn a_gif_index_past_the_palette_is_black_unless_it_is_the_transparent_one() {
    let mut encoder = ::gif::Encoder::new(Vec::new(), 2, 1, &[9; 6]).unwrap();
    encoder.write_frame(&::gif::Frame::from_indexed_pixels(2, 1, [2, 3], Some(3))).unwrap();
    assert_eq!(*decoded(&encoder.into_inner().unwrap()).frames[0].0.pixels(), [Color::new(0, 0, 0, 255), Color::CLEAR]);
}

#[test]
fn a_png_needs_no_last_chunk_and_may_hold_fewer_frames_than_it_declares() {
    let still = png_of("rg/b.");
    let (body, end) = still.split_at(still.len() - 12);
    assert_eq!(frames(&decoded(body)), ["rg/b."]);
    let moving = apng(None);
    let last_frame = moving.windows(4).rposition(|name| name == b"fcTL").unwrap() - 4;
    assert_eq!(frames(&decoded(&[&moving[..last_frame], end].concat())), ["rrr", "rgr", "r.b"]);
}

#[test]
fn a_png_palette_may_be_longer_or_shorter_than_it_should() {
    let draw = |palette: &[u8], alphas: &[u8]| {
        let set_up = |encoder: &mut ::png::Encoder<&mut Vec<u8>>| {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(palette.to_vec());
            encoder.set_trns(alphas.to_vec());
        };
        frames(&decoded(&encode_png((3, 1), set_up, |writer| writer.write_image_data(&[0, 1, 2]).unwrap())))
    };
    assert_eq!(draw(&[9, 9, 9, 255, 0, 0, 0, 255, 0], &[0, 255, 255, 0, 0]), [".rg"]);
    assert_eq!(draw(&[9, 9, 9, 255, 0, 0, 7], &[0]), [".rr"]);
}

/// `rgb/w..`, with this Exif orientation.
pub fn turned_png(orientation: u8) -> Vec<u8> {
    let exif = [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation][..], &[0; 7]].concat();
    encode_png(
        (3, 2),
        |_| {},
        |writer| {
            writer.write_chunk(::png::chunk::eXIf, &exif).unwrap();
            writer.write_image_data(&rgba("rgb/w..")).unwrap();
        },
    )
}

#[test]
fn a_png_is_turned_as_its_exif_data_says() {
    let expected =
        ["rgb/w..", "bgr/..w", "..w/bgr", "w../rgb", "rw/g./b.", "wr/.g/.b", ".b/.g/wr", "b./g./rw", "rgb/w.."];
    for (orientation, rows) in (1..).zip(expected) {
        assert_eq!(frames(&decoded(&turned_png(orientation))), [rows], "orientation {orientation}");
    }
}

#[test]
fn only_art_past_the_limit_of_specks_is_refused() {
    let checkers = |square: i32, shift: i32| {
        let ink = |Point { x, y }| Color::new(((x / square + y / square + shift) % 2) as u8, 0, 0, 255);
        Raster::from_fn(Rect::new(0, 0, 1025, 1025), ink)
    };
    let frames = [checkers(1, 0), checkers(1, 1)];
    assert_eq!([specks([&frames[0]; 2]), specks([&checkers(4, 0)])], [1 << 20, 1 << 16]);
    assert_eq!(cost::check(frames.iter().cycle().take(8)), Ok(()));
    assert!(cost::check(frames.iter().cycle().take(9)).unwrap_err().message.contains("limit of 8388608"));
}

fn colors(name: &str, bytes: &[u8]) -> String {
    let colors = palette(Path::new(name), bytes).unwrap();
    colors.iter().map(|(name, color)| format!("{name}={:08x}", u32::from_be_bytes(color.rgba()))).join(" ")
}

#[test]
fn a_gimp_palette_keeps_only_the_names_that_mean_one_colour() {
    let text = "\u{feff}GIMP Palette\r\nName: x\r\nColumns: 4\r\n# note\r\n  1 2\t3\tdeep sea, ink\r\n\r\n\
        4 5 6 Untitled\r\n7 8 9 070809\r\n0 0 1 twin, c0\r\n0 0 2 twin";
    let expected = "c0=010203ff c1=040506ff c2=070809ff c3=000001ff c4=000002ff deep sea=010203ff ink=010203ff";
    assert_eq!(colors("a.gpl", text.as_bytes()), expected);
    assert_eq!(colors("a.gpl", b"GIMP Palette\nChannels: RGBA\n1 2 3 4 mist"), "c0=01020304 mist=01020304");
}

#[test]
fn hex_and_pal_palettes_are_numbered() {
    assert_eq!(colors("a.HEX", b"FF8000\n#01020304\n"), "c0=ff8000ff c1=01020304");
    assert_eq!(colors("a.pal", b"JASC-PAL\r\n0100\r\n2\r\n1 2 3\r\n4 5 6 7\r\n"), "c0=010203ff c1=04050607");
    assert_eq!(colors("a.pal", b"RIFF\x14\0\0\0PAL data\x08\0\0\0\0\x03\x01\0\x01\x02\x03\0"), "c0=010203ff");
}

#[test]
fn palettes_load_as_leniently_as_in_their_own_tools() {
    assert_eq!(colors("a.gpl", b"GIMP Palette v2\nAuthor: Ren\xe9\n1 2 3\n-4 5 300"), "c0=010203ff c1=0005ffff");
    assert_eq!(colors("a.pal", b"JASC-PAL\n0100\n256\n1 2 3"), "c0=010203ff");
    assert_eq!(colors("a.hex", b"Sunset\n010203 dusk\nsky = 0x040506;\n; 070809"), "c0=010203ff c1=040506ff");
}

#[test]
fn every_bad_line_of_a_palette_is_reported() {
    let lines = |name: &str, text: &str| {
        palette(Path::new(name), text.as_bytes()).unwrap_err().iter().map(|problem| problem.line).collect_vec()
    };
    assert_eq!(lines("a.gpl", "GIMP Palette\n1 2 x\n1 2 3\n1 2"), [Some(2), Some(4)]);
    assert_eq!(lines("a.pal", "JASC-PAL\n0100\n1\n1 2"), [Some(4)]);
    assert_eq!(lines("a.hex", "ff8000\nff80\n#ff800\nf80"), [Some(2), Some(3), Some(4)]);
    assert_eq!(lines("a.hex", ""), [None]);
}

#[test]
fn a_picture_alone_is_a_scene_of_its_own_size() {
    let scene =
        scene(Path::new("hero.ase"), &|_| Ok(aseprite_walker().into()), &tagged("walk"), Sheet::default(), false)
            .unwrap();
    let stage = crate::stage::Stage::new(&scene);
    assert_eq!([0., 19., 20., 50.].map(|ms| letters(&stage.picture(ms))), ["gg", "gg", "bb", "gg"]);
    assert_eq!(stage.view, Rect::new(0, 0, 2, 1));
}
