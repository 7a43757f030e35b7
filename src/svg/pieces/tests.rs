use fastrand::Rng;
use resvg::tiny_skia::{Pixmap, Transform};

use super::{Library, Piece};
use crate::pixels::{Color, Point, Raster, Rect, Region};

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

fn piece(art: Raster, uses: usize) -> Piece {
    Piece { art, hidden: Region::default(), uses, name: String::new() }
}

/// The piece alone in a document whose inherited fill is not black.
fn document(library: &Library, index: usize, at: Point, class: Option<&str>, view: Rect) -> String {
    let mut body = String::new();
    library.draw(index, at, class, &mut body);
    let view = format!("{} {} {} {}", view.left, view.top, view.width(), view.height());
    let style = r#"fill="pink" fill-rule="evenodd" shape-rendering="crispEdges""#;
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" {style}>{}{body}</svg>"#, library.defs())
}

fn assert_shows(svg: &str, piece: &Piece, view: Rect, scale: i32) {
    let tree = usvg::Tree::from_str(svg, &Default::default(), &Default::default()).unwrap();
    let size = Rect::new(0, 0, view.width() * scale, view.height() * scale);
    let mut pixmap = Pixmap::new(size.width() as u32, size.height() as u32).unwrap();
    resvg::render(&tree, Transform::from_scale(scale as f32, scale as f32), &mut pixmap.as_mut());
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
fn assert_exact(pieces: &[Piece], flat: bool) -> String {
    let library = Library::new(pieces, "p", flat);
    let mut markup = library.defs().to_owned();
    for (index, piece) in pieces.iter().enumerate() {
        let (at, rect) = (Point::new(index as i32 * 7 - 7, 5 - index as i32 * 5), piece.art.rect());
        let view = Rect::new(rect.left - 4, rect.top - 4, rect.width() + 8, rect.height() + 8);
        for (scale, class) in [(1, None), (2, Some("moving"))] {
            assert_shows(&document(&library, index, at, class, view.moved(at)), piece, view, scale);
        }
        library.draw(index, at, None, &mut markup);
    }
    assert!((0..pieces.len()).map(|index| library.defs_bytes(index)).sum::<usize>() <= library.defs().len());
    assert!(!flat || !markup.contains("<use"));
    markup
}

#[test]
fn random_pieces_are_exact() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let side = if seed % 10 == 0 { 150 } else { 24 };
        let mut pieces: Vec<_> = (1..4).map(|uses| piece(random_art(rng, side), uses)).collect();
        pieces[rng.usize(..3)].hidden = Region::of(&random_art(rng, side), Color::is_opaque);
        assert_exact(&pieces, seed % 4 == 0);
    }
}
