//! A film as a GIF: one palette, and in each frame only the rectangle that changes.

use std::io::Write;
use std::sync::Arc;

use gif::{DisposalMethod, Encoder, Repeat};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::survey::Survey;
use super::timeline::Clock;
use super::{Camera, Film, changed, failure};
use crate::pixels::{Color, Point, Raster, Rect};
use crate::problem::Problem;

const CLOCK: Clock = Clock { format: "a GIF", unit: 10, shortest: 20 };
const COLORS: usize = 256;
/// Where more than one pixel in this many changes, repainting all of them may compress better than keeping the rest.
const DENSE: usize = 8;

struct Palette {
    colors: Vec<Color>,
    /// For every colour of the film.
    indices: FxHashMap<Color, u8>,
    /// The index that paints nothing. A film with exactly 256 opaque colours has no room for one.
    keep: Option<u8>,
}

/// One frame, before it is compressed.
struct Patch {
    /// What is on the screen beforehand. Before the first frame there is nothing.
    before: Option<Arc<Raster>>,
    after: Arc<Raster>,
    /// In the image.
    area: Rect,
    /// The area is cleared when the frame ends, which is the only way for a pixel to become clear again.
    clears: bool,
    ms: u32,
}

pub fn write(camera: &Camera, out: &mut dyn Write) -> Result<Film, Problem> {
    let Survey { frames, colors, mut film, drawings } = Survey::new(camera, &CLOCK)?;
    let palette = Palette::new(&colors, &mut film.warnings);
    let table = palette.colors.iter().flat_map(|color| color.rgba().into_iter().take(3)).collect_vec();
    let mut encoder = Encoder::new(out, film.size[0] as u16, film.size[1] as u16, &table).map_err(failure)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failure)?;

    let pictures = camera.in_parallel(frames.iter(), |frame| Arc::new(camera.draw(frame.time, drawings)));
    let pairs = pictures.map(Some).chain([None]).tuple_windows();
    let mut screen: Option<Arc<Raster>> = None;
    let patches = frames.iter().zip(pairs).enumerate().map(|(position, (frame, (after, next)))| {
        let after: Arc<Raster> = after.expect("only the last has no picture");
        let fading = next.map_or(Rect::EMPTY, |next| changed(&after, &next, |color| solid(color).is_clear()));
        let part = screen.as_ref().map_or(after.rect(), |before| changed(before, &after, |_| true)).union(fading);
        let clears = !fading.is_empty();
        let before = screen.replace(if clears { Arc::new(cleared(&after, part)) } else { after.clone() });
        Patch { before, after, area: camera.area(position, part), clears, ms: frame.ms }
    });
    for frame in camera.in_parallel(patches, |patch| compress(camera, &patch, &palette)) {
        encoder.write_lzw_pre_encoded_frame(&frame).map_err(failure)?;
    }
    encoder.into_inner().map_err(failure)?;
    Ok(film)
}

fn cleared(picture: &Raster, part: Rect) -> Raster {
    let (view, mut pixels) = (picture.rect(), picture.pixels().into_owned());
    for y in part.top..part.bottom {
        pixels[view.index(Point::new(part.left, y))..][..part.width() as usize].fill(Color::CLEAR);
    }
    Raster::new(view, pixels)
}

fn compress(camera: &Camera, patch: &Patch, palette: &Palette) -> gif::Frame<'static> {
    let after = camera.canvas.pixels(&patch.after, patch.area);
    let index = |color: &Color| palette.indices[color];
    let repainted = || encode(patch, palette, after.iter().map(index).collect());
    let (Some(before), Some(keep)) = (&patch.before, palette.keep) else { return repainted() };
    let before = camera.canvas.pixels(before, patch.area);
    let changes = before.iter().zip(&after).filter(|(old, new)| old != new).count();
    let indices = before.iter().zip(&after).map(|(old, new)| if old == new { keep } else { index(new) });
    let kept = encode(patch, palette, indices.collect());
    if changes * DENSE > after.len() {
        std::cmp::min_by_key(kept, repainted(), |frame| frame.buffer.len())
    } else {
        kept
    }
}

fn encode(patch: &Patch, palette: &Palette, indices: Vec<u8>) -> gif::Frame<'static> {
    let [left, top, width, height] = patch.area.view_box().map(|number| number as u16);
    let mut frame = gif::Frame {
        delay: (patch.ms / CLOCK.unit) as u16,
        dispose: if patch.clears { DisposalMethod::Background } else { DisposalMethod::Keep },
        transparent: palette.keep,
        left,
        top,
        width,
        height,
        buffer: indices.into(),
        ..gif::Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}

/// A pixel of a GIF is opaque or clear.
fn solid(color: Color) -> Color {
    let [red, green, blue, alpha] = color.rgba();
    if alpha < 128 { Color::CLEAR } else { Color::new(red, green, blue, u8::MAX) }
}

impl Palette {
    fn new(counts: &[(Color, u64)], warnings: &mut Vec<Problem>) -> Self {
        if counts.iter().any(|&(color, _)| solid(color) != color) {
            let warning = Problem::warning("a GIF has no half-clear pixels, so they became opaque or clear");
            warnings.push(warning.hint("give it a `background`, or write an `.apng`"));
        }
        let solids = counts.iter().map(|&(color, count)| (solid(color), count)).unique_by(|&(color, _)| color);
        let (clear, opaque): (Vec<_>, Vec<_>) = solids.partition(|(color, _)| color.is_clear());
        let keep = (opaque.len() != COLORS || !clear.is_empty()).then_some(0);
        let mut colors = Vec::from_iter(keep.map(|_| Color::CLEAR));
        let room = COLORS - colors.len();
        if opaque.len() > room {
            let message =
                format!("the film has {} colours, and the GIF has room for {room}, so some changed", opaque.len());
            warnings.push(Problem::warning(message).hint("for exact colours, write an `.apng`"));
            colors.extend(spread(&opaque, room));
        } else {
            colors.extend(opaque.iter().map(|&(color, _)| color));
        }
        let nearest = |color| colors.iter().position_min_by_key(|&other| distance(solid(color), other)).unwrap_or(0);
        let indices = counts.iter().map(|&(color, _)| (color, nearest(color) as u8)).collect();
        Self { colors, indices, keep }
    }
}

/// Some of the colours, to stand for all. Each is the one that is worst served so far, by its distance and its use.
/// A usual quantiser would average colours, and so change every one of a pixel artist's.
fn spread(counts: &[(Color, u64)], room: usize) -> Vec<Color> {
    let mut errors = vec![u32::MAX; counts.len()];
    let choose = |_| {
        let needs = counts.iter().zip(&errors).map(|((_, count), &error)| count.isqrt() * u64::from(error));
        let chosen = counts[needs.position_max().unwrap_or(0)].0;
        errors.iter_mut().zip(counts).for_each(|(error, &(color, _))| *error = distance(color, chosen).min(*error));
        chosen
    };
    (0..room).map(choose).collect()
}

/// Squared. A clear colour is further from any opaque one than those are from each other.
fn distance(a: Color, b: Color) -> u32 {
    itertools::izip!(a.rgba(), b.rgba(), [1, 1, 1, 4])
        .map(|(a, b, weight)| weight * u32::from(a.abs_diff(b)).pow(2))
        .sum()
}
