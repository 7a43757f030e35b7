//! Tells pixel art from photographs and smoothly scaled pictures, whose SVGs would be huge.
//!
//! It looks at *specks*: pixels that differ from those to their left and above. Each costs a shape in the SVG, and
//! art saved at a whole multiple of its size has no more of them than the original.

use rustc_hash::FxHashSet;

use crate::pixels::{Color, Point, Raster};
use crate::problem::Problem;

/// With fewer specks the SVG is small whatever the picture is.
const WARN_FROM: usize = 2_000;
/// This many make several hundred kilobytes.
const REFUSE_FROM: usize = 40_000;
/// So small a palette was chosen, however gently it is used.
const FEW_COLORS: usize = 128;
/// Nobody chose this many, however sharp the picture is.
const COUNTLESS_COLORS: usize = 1 << 16;
/// Pixel art has under half of its specks in gradients, painted tiles a little more, and photographs most.
const SMOOTH_PERCENT: usize = 60;
/// A step in each channel that the eye barely sees.
const GENTLE_STEP: i32 = 8;

pub fn review<'a>(pictures: impl IntoIterator<Item = &'a Raster>) -> Option<Problem> {
    let mut statistics = Statistics::default();
    let mut previous = None;
    for picture in pictures {
        statistics.count(picture, previous.replace(picture));
    }
    let Statistics { specks, smooth, colors } = statistics;
    let evidence = match colors.len() {
        count if count > COUNTLESS_COLORS => format!("more than {COUNTLESS_COLORS} colours"),
        count if count > FEW_COLORS && specks >= WARN_FROM && smooth * 100 > specks * SMOOTH_PERCENT => {
            format!("{count} colours, mostly in gradients")
        }
        _ => return None,
    };
    let message = format!("this is not pixel art: like a photograph or a smoothly scaled picture, it has {evidence}");
    let problem = if specks >= REFUSE_FROM { Problem::error(message) } else { Problem::warning(message) };
    Some(problem.hint("its SVG would be far larger than the file; use the unscaled art, or show it as a bitmap"))
}

#[derive(Default)]
struct Statistics {
    specks: usize,
    /// The specks that are part of a gradient.
    smooth: usize,
    colors: FxHashSet<Color>,
}

impl Statistics {
    /// What a frame keeps from the `previous` one costs nothing, and is not counted again.
    fn count(&mut self, picture: &Raster, previous: Option<&Raster>) {
        for ((_, above), (y, row)) in picture.rows().zip(picture.rows().skip(1)) {
            if self.colors.len() > COUNTLESS_COLORS {
                return;
            }
            for ((x, &[left, color, right]), &up) in
                (picture.rect().left + 1..).zip(row.array_windows()).zip(&above[1..])
            {
                if color != left && color != up && previous.is_none_or(|art| art.get(Point::new(x, y)) != color) {
                    self.specks += 1;
                    self.smooth += usize::from(is_in_gradient(left, color, right));
                    self.colors.insert(color);
                }
            }
        }
    }
}

/// Whether `color` is barely different from `left`, or lies between its two neighbours.
fn is_in_gradient(left: Color, color: Color, right: Color) -> bool {
    let step = |from: Color, to: Color| [0, 1, 2, 3].map(|at| i32::from(to.rgba()[at]) - i32::from(from.rgba()[at]));
    let (arriving, leaving) = (step(left, color), step(color, right));
    arriving.iter().all(|change| change.abs() <= GENTLE_STEP)
        || (color != right && arriving.iter().zip(leaving).all(|(first, second)| first * second >= 0))
}
