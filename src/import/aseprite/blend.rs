//! Blend modes, rounded as Aseprite rounds them so that every pixel equals its export.
//!
//! The floating point here is only the four operations and square roots, which give the same bits on every machine.

use std::array::from_fn;

use crate::pixels::Color;

type Rgba = [i32; 4];
/// Red, green and blue from 0 to 1.
type Rgb = [f64; 3];

/// How a layer's colour is mixed with the one below. The functions take the lower colour first.
#[derive(Clone, Copy)]
pub enum Mode {
    Normal,
    EachChannel(fn(i32, i32) -> i32),
    WholeColor(fn(Rgb, Rgb) -> Rgb),
}

impl Mode {
    pub fn from_number(number: u16) -> Option<Self> {
        use Mode::{EachChannel, Normal, WholeColor};
        Some(match number {
            0 => Normal,
            1 => EachChannel(scale),
            2 => EachChannel(screen),
            3 => EachChannel(overlay),
            4 => EachChannel(i32::min),
            5 => EachChannel(i32::max),
            6 => EachChannel(dodge),
            7 => EachChannel(burn),
            8 => EachChannel(hard_light),
            9 => EachChannel(soft_light),
            10 => EachChannel(|below, above| (below - above).abs()),
            11 => EachChannel(|below, above| below + above - 2 * scale(below, above)),
            12 => WholeColor(|below, above| with_luminosity(with_saturation(above, below), below)),
            13 => WholeColor(|below, above| with_luminosity(with_saturation(below, above), below)),
            14 => WholeColor(|below, above| with_luminosity(above, below)),
            15 => WholeColor(with_luminosity),
            16 => EachChannel(|below, above| (below + above).min(255)),
            17 => EachChannel(|below, above| (below - above).max(0)),
            18 => EachChannel(divide),
            _ => return None,
        })
    }

    /// A grayscale sprite has no hue to mix, and Aseprite draws its Addition as Exclusion.
    pub fn for_gray(number: u16) -> Option<Self> {
        Self::from_number(match number {
            12..=15 => 0,
            16 => 11,
            _ => number,
        })
    }

    pub fn blend(self, below: Color, above: Color, opacity: i32) -> Color {
        if matches!(self, Self::Normal) && above.is_opaque() && opacity == 255 {
            return above;
        }
        let (below, mut above) = (below.rgba().map(i32::from), above.rgba().map(i32::from));
        above[3] = scale(above[3], opacity);
        let plain = over(below, above);
        let [red, green, blue] = match self {
            Self::EachChannel(mix) if below[3] > 0 => from_fn(|channel| mix(below[channel], above[channel])),
            Self::WholeColor(mix) if below[3] > 0 => {
                mix(fractions(below), fractions(above)).map(|it| (255. * it) as i32)
            }
            _ => return color(plain),
        };
        // The mode counts only as far as there is something below to mix with.
        let mixed = over(below, [red, green, blue, above[3]]);
        color(towards(towards(plain, mixed, below[3]), mixed, scale(below[3], above[3])))
    }
}

/// `value` times `part` / 255.
pub fn scale(value: i32, part: i32) -> i32 {
    let product = value * part + 128;
    (product + (product >> 8)) >> 8
}

fn color(rgba: Rgba) -> Color {
    rgba.map(|channel| channel as u8).into()
}

fn over(below: Rgba, above: Rgba) -> Rgba {
    if below[3] == 0 || above[3] == 255 {
        return above;
    }
    let alpha = screen(below[3], above[3]);
    let mix = |channel: usize| below[channel] + (above[channel] - below[channel]) * above[3] / alpha;
    [mix(0), mix(1), mix(2), alpha]
}

fn towards(from: Rgba, to: Rgba, part: i32) -> Rgba {
    from_fn(|channel| from[channel] + scale(to[channel] - from[channel], part))
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - scale(below, above)
}

fn overlay(below: i32, above: i32) -> i32 {
    hard_light(above, below)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { scale(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn divide(below: i32, above: i32) -> i32 {
    match below {
        0 => 0,
        _ if below >= above => 255,
        _ => (below * 255 + above / 2) / above,
    }
}

fn dodge(below: i32, above: i32) -> i32 {
    divide(below, 255 - above)
}

fn burn(below: i32, above: i32) -> i32 {
    255 - divide(255 - below, above)
}

/// The formula of the W3C's compositing standard.
fn soft_light(below: i32, above: i32) -> i32 {
    let (below, above) = (f64::from(below) / 255., f64::from(above) / 255.);
    let lit = if below <= 0.25 { ((16. * below - 12.) * below + 4.) * below } else { below.sqrt() };
    let strength = 2. * above - 1.;
    let change = if above <= 0.5 { strength * below * (1. - below) } else { strength * (lit - below) };
    ((below + change) * 255. + 0.5) as i32
}

fn fractions(rgba: Rgba) -> Rgb {
    from_fn(|channel| f64::from(rgba[channel]) / 255.)
}

fn extremes([red, green, blue]: Rgb) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn luminosity([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn with_luminosity(rgb: Rgb, model: Rgb) -> Rgb {
    let lift = luminosity(model) - luminosity(rgb);
    let mut rgb = rgb.map(|channel| channel + lift);
    let (level, (low, high)) = (luminosity(rgb), extremes(rgb));
    if low < 0. {
        rgb = rgb.map(|channel| level + (channel - level) * level / (level - low));
    }
    if high > 1. {
        rgb = rgb.map(|channel| level + (channel - level) * (1. - level) / (high - level));
    }
    rgb
}

fn with_saturation(rgb: Rgb, model: Rgb) -> Rgb {
    let ((low, high), (model_low, model_high)) = (extremes(rgb), extremes(model));
    if high > low { rgb.map(|channel| (channel - low) * (model_high - model_low) / (high - low)) } else { [0.; 3] }
}
