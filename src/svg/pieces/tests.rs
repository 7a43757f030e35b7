use fastrand::Rng;
use resvg::tiny_skia::{self, Pixmap};
use resvg::usvg;

use super::gzip_model::GzipModel;
use super::path::Path;
use super::transform::Transform;
use super::{Encoding, FillRule, Library, Piece, Reuse, Stacking, Tracing, starts};
use crate::pixels::{Color, Point, Raster, Rect, Region};

const MOVING: &str = r#" class="moving""#;
const USUAL: Encoding = Encoding::USUAL;
const FLAT: Encoding = Encoding { reuse: Reuse::Nothing, ..USUAL };
const PALETTE: [Color; 8] = [
    Color::CLEAR,
    Color::new(0, 0, 0, 255),
    Color::new(255, 0, 0, 255),
    Color::new(17, 34, 51, 255),
    Color::new(200, 150, 3, 255),
    Color::new(1, 2, 254, 255),
    Color::new(90, 200, 40, 100),
    Color::new(255, 255, 255, 17),
];

/// Overlapping boxes of many sizes, down to single pixels.
fn random_art(rng: &mut Rng, side: i32) -> Raster {
    let rect = Rect::new(rng.i32(-20..20), rng.i32(-20..20), rng.i32(1..=side), rng.i32(1..=side));
    let mut art = Raster::blank(rect);
    for blot in 0..rng.i32(1..4 * side) {
        let (reach, color) = (1 + side / (1 + blot), PALETTE[rng.usize(..PALETTE.len())]);
        let (x, y) = (rng.i32(rect.left..rect.right), rng.i32(rect.top..rect.bottom));
        let blot = Rect::new(x, y, rng.i32(1..=reach), rng.i32(1..=reach));
        blot.intersection(rect).points().for_each(|point| art.set(point, color));
    }
    art.trimmed()
}

/// Opaque noise: costly to write, and like nothing else.
fn texture(rng: &mut Rng, width: i32, height: i32) -> Raster {
    Raster::from_fn(Rect::new(0, 0, width, height), |_| PALETTE[rng.usize(1..6)])
}

fn transformed(art: &Raster, transform: Transform) -> Raster {
    let mut result = Raster::blank(transform.rect(art.rect()));
    for pixel in art.rect().points() {
        transform.rect(Rect::new(pixel.x, pixel.y, 1, 1)).points().for_each(|point| result.set(point, art.get(pixel)));
    }
    result
}

fn retouched(rng: &mut Rng, mut art: Raster, pixels: usize) -> Raster {
    let rect = art.rect();
    for _ in 0..pixels {
        let pixel = Point::new(rng.i32(rect.left..rect.right), rng.i32(rect.top..rect.bottom));
        art.set(pixel, PALETTE[rng.usize(..PALETTE.len())]);
    }
    art
}

/// Overlapping copies of a few stamps, some of them mirrored.
fn collage(rng: &mut Rng, stamps: &[Raster], side: i32) -> Raster {
    let mut art = Raster::blank(Rect::new(0, 0, side, side));
    for _ in 0..side / 6 {
        let stamp = transformed(&stamps[rng.usize(..stamps.len())], Transform::SYMMETRIES[rng.usize(..2)]);
        art.paint(&stamp, Point::new(8 * rng.i32(0..side / 8), 8 * rng.i32(0..side / 8)) - stamp.rect().corner());
    }
    retouched(rng, art, side as usize / 4).trimmed()
}

fn random_encoding(rng: &mut Rng, reuse: Reuse) -> Encoding {
    let stackings = [Stacking::BusiestFirst, Stacking::WidestFirst, Stacking::RareLast, Stacking::SideBySide];
    let tracings =
        [Tracing::Spliced, Tracing::Upwards, Tracing::ByRow, Tracing::ByColumn, Tracing::Fitted(FillRule::EvenOdd)];
    Encoding { reuse, stacking: rng.choice(stackings).unwrap(), tracing: rng.choice(tracings).unwrap() }
}

fn bytes(pieces: &[Piece]) -> usize {
    assert_exact(pieces, USUAL).len()
}

fn piece(art: Raster, uses: usize) -> Piece {
    Piece { art, hidden: Region::default(), uses, name: String::new() }
}

/// The piece alone in a document whose inherited fill is not black.
fn document(library: &Library, index: usize, at: Point, attributes: &str, view: Rect) -> String {
    let mut body = String::new();
    library.draw(index, at, attributes, &mut body);
    let view = format!("{} {} {} {}", view.left, view.top, view.width(), view.height());
    let rule = if library.needs_even_odd() { "evenodd" } else { "nonzero" };
    let style = format!(r#"fill="pink" fill-rule="{rule}" shape-rendering="crispEdges""#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" {style}>{}{body}</svg>"#, library.defs())
}

fn assert_shows(svg: &str, piece: &Piece, view: Rect, scale: i32) {
    let tree = usvg::Tree::from_str(svg, &Default::default(), &Default::default()).unwrap();
    let size = Rect::new(0, 0, view.width() * scale, view.height() * scale);
    let mut pixmap = Pixmap::new(size.width() as u32, size.height() as u32).unwrap();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale as f32, scale as f32), &mut pixmap.as_mut());
    let hidden: rustc_hash::FxHashSet<Point> = piece.hidden.points().collect();
    for (pixel, shown) in size.points().zip(pixmap.data().chunks(4)) {
        let point = view.corner() + Point::new(pixel.x / scale, pixel.y / scale);
        let color = piece.art.get(point);
        let [red, green, blue, alpha] = color.rgba().map(i32::from);
        let wanted = [red, green, blue, 255].map(|channel| (channel * alpha + 127) / 255);
        let slack = i32::from(!color.is_opaque() && !color.is_clear());
        let is_right = wanted.iter().zip(shown).all(|(wanted, &shown)| (wanted - i32::from(shown)).abs() <= slack);
        assert!(is_right || hidden.contains(&point), "{point:?} is {shown:?}, not {wanted:?}, in {svg}");
    }
}

/// Checks every piece at two scales, and gives the markup of them all.
fn assert_exact(pieces: &[Piece], encoding: Encoding) -> String {
    let library = Library::new(pieces, "p", encoding);
    let mut markup = library.defs().to_owned();
    for (index, piece) in pieces.iter().enumerate() {
        let (at, rect) = (Point::new(index as i32 * 7 - 7, 5 - index as i32 * 5), piece.art.rect());
        let view = Rect::new(rect.left - 4, rect.top - 4, rect.width() + 8, rect.height() + 8);
        for (scale, attributes) in [(1, ""), (2, MOVING)] {
            assert_shows(&document(&library, index, at, attributes, view.moved(at)), piece, view, scale);
        }
        library.draw(index, at, "", &mut markup);
    }
    assert!((0..pieces.len()).map(|index| library.defs_bytes(index)).sum::<usize>() <= library.defs().len());
    assert!(encoding.reuse != Reuse::Nothing || !markup.contains("<use"));
    markup
}

#[test]
fn random_pieces_are_exact() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let side = if seed % 10 == 0 { 150 } else { 24 };
        let mut pieces: Vec<_> = (1..4).map(|uses| piece(random_art(rng, side), uses)).collect();
        pieces[rng.usize(..3)].hidden = Region::of(&random_art(rng, side), Color::is_opaque);
        assert_exact(&pieces, random_encoding(rng, if seed % 4 == 0 { Reuse::Nothing } else { Reuse::Parts }));
    }
}

#[test]
fn small_art_is_exact_without_the_fill_rule_if_it_claims_to_be() {
    let mut without = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (pieces, encoding) = ([piece(random_art(rng, 9), 1)], random_encoding(rng, Reuse::Nothing));
        assert_exact(&pieces, encoding);
        without += usize::from(!Library::new(&pieces, "p", encoding).needs_even_odd());
    }
    assert!((100..300).contains(&without), "{without} did without");
}

#[test]
fn art_that_is_fitted_to_the_nonzero_rule_is_exact_under_it() {
    let encoding = Encoding { tracing: Tracing::Fitted(FillRule::Nonzero), ..FLAT };
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let pieces = [piece(if seed % 2 == 0 { texture(rng, 12, 12) } else { random_art(rng, 20) }, 1)];
        assert!(!Library::new(&pieces, "p", encoding).needs_even_odd(), "seed {seed}");
        assert_exact(&pieces, encoding);
    }
}

#[test]
fn pieces_that_share_parts_are_exact() {
    let mut sharing = 0;
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let stamps = [texture(rng, 24, 20), texture(rng, 16, 28)].map(|stamp| retouched(rng, stamp, 8));
        let mut pieces: Vec<_> = [40, 56, 80].map(|side| piece(collage(rng, &stamps, side), 1)).into();
        let turn = Transform::SYMMETRIES[rng.usize(..8)].then(Transform::scale(rng.i32(1..3)));
        pieces.push(piece(transformed(&pieces[0].art, turn), 1));
        for piece in pieces.iter_mut().filter(|_| seed % 2 == 0) {
            piece.hidden = Region::of(&random_art(rng, 60), Color::is_opaque);
        }
        let encoding = random_encoding(rng, if seed % 10 == 9 { Reuse::LargeParts } else { Reuse::Parts });
        sharing += usize::from(assert_exact(&pieces, encoding).matches("<use").count() > 4);
    }
    assert!(sharing >= 20, "only {sharing} seeds shared parts");
}

#[test]
fn the_many_pieces_of_a_busy_scene_are_exact() {
    for seed in 0..4 {
        let rng = &mut Rng::with_seed(seed);
        let pieces: Vec<_> = (0..12).map(|index| piece(random_art(rng, 20), 1 + index % 2)).collect();
        assert_exact(&pieces, USUAL);
    }
}

#[test]
fn specks_all_start_alike() {
    let rng = &mut Rng::with_seed(1);
    let speckled = |_| Raster::from_fn(Rect::new(0, 0, 6, 6), |_| Color::new(rng.u8(..), rng.u8(..), rng.u8(..), 255));
    let pieces: Vec<_> = (0..12).map(speckled).map(|art| piece(art, 2)).collect();
    let markup = assert_exact(&pieces, USUAL);
    assert_eq!(markup.matches(r#"v1h1v-1"/>"#).count(), markup.matches("<path").count());
}

#[test]
fn a_path_starts_where_an_earlier_one_of_its_shape_did() {
    let ring = [(0, 0), (0, 5), (3, 5), (3, 2), (7, 2), (7, 0)].map(|(x, y)| Point::new(x, y));
    let path = || Path::new(PALETTE[2], vec![ring.to_vec()]);
    let restarts: Vec<_> = path().restarts(3).map(|path| path.markup()).collect();
    assert_eq!(restarts.iter().collect::<rustc_hash::FxHashSet<_>>().len(), 6);
    for earlier in restarts {
        let (mut model, mut paths) = (GzipModel::new(200), [path()]);
        model.push(&format!("{earlier}<!-- text that is long enough to settle the path before it -->"));
        starts::choose(&mut paths, &mut model);
        assert_eq!(paths[0].markup(), earlier);
    }
}

#[test]
fn art_that_is_moved_flipped_or_turned_is_written_once() {
    let art = random_art(&mut Rng::with_seed(3), 40);
    let pieces = Transform::SYMMETRIES.map(|turn| piece(transformed(&art, turn.moved(Point::new(3, -9))), 1));
    let paths = |pieces| assert_exact(pieces, USUAL).matches("<path").count();
    assert_eq!(paths(&pieces), paths(&pieces[..1]));
}

#[test]
fn a_flipped_piece_leaves_its_transform_free_for_animation() {
    let art = texture(&mut Rng::with_seed(1), 9, 9);
    let library = Library::new(&[piece(art.mirrored(), 1), piece(art, 1)], "p", USUAL);
    let mut markup = String::new();
    library.draw(1, Point::ZERO, MOVING, &mut markup);
    assert_eq!(markup, r##"<g class="moving"><use href="#p0" transform="matrix(-1 0 0 1 1 0)"/></g>"##);
}

#[test]
fn enlarged_art_costs_about_what_the_original_does() {
    let art = texture(&mut Rng::with_seed(1), 20, 20);
    let large = transformed(&art, Transform::scale(7));
    assert!(bytes(&[piece(large, 1)]) < bytes(&[piece(art, 1)]) + 50);
}

#[test]
fn a_retouched_copy_costs_little() {
    let rng = &mut Rng::with_seed(1);
    let art = texture(rng, 32, 32);
    let pieces = [piece(art.clone(), 1), piece(retouched(rng, art, 5), 1)];
    assert!(bytes(&pieces) < bytes(&pieces[..1]) * 5 / 4);
}

#[test]
fn tiles_inside_one_picture_are_found_without_being_told_the_grid() {
    let rng = &mut Rng::with_seed(1);
    let tiles = [texture(rng, 19, 17), texture(rng, 19, 17), texture(rng, 19, 17)];
    let mut map = Raster::blank(Rect::new(5, 3, 140, 130));
    for Point { x, y } in Rect::new(0, 0, 8, 8).points() {
        map.paint(&tiles[rng.usize(..3)], Point::new(x * 19, y * 17));
    }
    let pieces = [piece(map, 1)];
    assert!(bytes(&pieces) < assert_exact(&pieces, FLAT).len() / 3);
}

#[test]
fn the_size_counts_every_clone_that_a_browser_makes() {
    fn held(node: roxmltree::Node) -> usize {
        let named = |href: &str| node.document().descendants().find(|it| it.attribute("id") == Some(&href[1..]));
        1 + node.children().chain(node.attribute("href").and_then(named)).map(held).sum::<usize>()
    }
    let rng = &mut Rng::with_seed(1);
    let stamps = [texture(rng, 24, 20), texture(rng, 16, 28)];
    let pieces: Vec<_> = (0..8).map(|_| piece(collage(rng, &stamps, 56), 1)).collect();
    let library = Library::new(&pieces, "p", USUAL);
    let mut markup = library.defs().to_owned();
    (0..pieces.len()).for_each(|index| library.draw(index, Point::ZERO, "", &mut markup));
    let real = held(roxmltree::Document::parse(&format!("<svg>{markup}</svg>")).unwrap().root_element());
    assert!(library.size().elements.abs_diff(real) < real / 10, "{} for {real}", library.size().elements);
}

#[test]
fn hidden_pixels_cost_nothing() {
    let mut art = texture(&mut Rng::with_seed(1), 12, 12);
    let frame: Vec<Point> = art.rect().points().filter(|&pixel| !Rect::new(1, 1, 10, 10).contains(pixel)).collect();
    frame.iter().for_each(|&pixel| art.set(pixel, PALETTE[2]));
    let hidden = Rect::new(1, 1, 10, 10).points().collect();
    assert_eq!(
        assert_exact(&[Piece { hidden, ..piece(art, 1) }], USUAL),
        r##"<path fill="#f00" d="m-7 5v12h12v-12"/>"##
    );
}
