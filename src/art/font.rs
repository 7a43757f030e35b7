//! The built-in pixel font, which has ASCII and Latin-1.
//!
//! `font.txt` holds the glyphs in bands: a line of characters, and under each its picture, from the top of the capitals
//! down. A letter with an accent is put together from the two.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::pixels::{Color, Point, Raster, Rect};

/// Rows in a capital. The last is the baseline, which is row 0 of a glyph.
pub const CAPITAL_HEIGHT: i32 = 7;
const SMALL_HEIGHT: i32 = 5;
/// Rows that an accent may take above its letter.
const ACCENT_HEIGHT: i32 = 3;
/// Rows below the baseline.
const DESCENT: i32 = 2;
const LINE_HEIGHT: i32 = ACCENT_HEIGHT + CAPITAL_HEIGHT + DESCENT;
/// Columns between two glyphs.
const GAP: i32 = 1;
const SOFT_HYPHEN: char = '\u{ad}';
/// Unicode's combining marks, each with the character that is drawn for it.
const ACCENTS: [(char, char); 7] = [
    ('\u{300}', '`'),
    ('\u{301}', '´'),
    ('\u{302}', '^'),
    ('\u{303}', '~'),
    ('\u{308}', '¨'),
    ('\u{30a}', '°'),
    ('\u{327}', '¸'),
];

static GLYPHS: LazyLock<BTreeMap<char, Glyph>> = LazyLock::new(glyphs);

struct Glyph {
    /// Columns from its left edge to the next glyph's.
    advance: i32,
    ink: Vec<Point>,
}

/// Which part of each line is at x = 0.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Center,
    Right,
}

impl Align {
    /// The x at which something so wide starts.
    fn start(self, width: i32) -> i32 {
        match self {
            Self::Left => 0,
            Self::Center => -width / 2,
            Self::Right => 1 - width,
        }
    }
}

/// A text set in the font, with its first baseline at y = 0.
pub struct Layout {
    /// Each glyph, and the left end of its baseline.
    glyphs: Vec<(&'static Glyph, Point)>,
    align: Align,
    pub bounds: Rect,
}

impl Layout {
    /// Lines part at `\n`. The error is the first character that the font lacks.
    pub fn new(text: &str, align: Align) -> Result<Self, char> {
        let (mut glyphs, mut lines) = (Vec::new(), Vec::new());
        for (line, y) in text.split('\n').zip((0..).step_by(LINE_HEIGHT as usize)) {
            let line: Vec<&Glyph> = line.chars().map(|c| GLYPHS.get(&c).ok_or(c)).try_collect()?;
            let width = (line.iter().map(|glyph| glyph.advance).sum::<i32>() - GAP).max(1);
            let mut x = align.start(width);
            lines.push(Rect::new(x, y + 1 + DESCENT - LINE_HEIGHT, width, LINE_HEIGHT));
            for glyph in line {
                glyphs.push((glyph, Point::new(x, y)));
                x += glyph.advance;
            }
        }
        Ok(Self { glyphs, align, bounds: Rect::around(lines) })
    }

    /// Draws each pixel as a square of `scale`. The lowest row of the first baseline stays at y = 0.
    pub fn draw(&self, color: Color, scale: i32) -> Raster {
        let enlarged = |Point { x, y }| Point::new(x * scale + self.align.start(scale), y * scale + 1 - scale);
        let size = Rect::new(0, 0, self.bounds.width() * scale, self.bounds.height() * scale);
        let mut art = Raster::blank(size.moved(enlarged(self.bounds.corner())));
        for dot in self.glyphs.iter().flat_map(|(glyph, at)| glyph.ink.iter().map(move |&dot| dot + *at)) {
            Rect::new(0, 0, scale, scale).moved(enlarged(dot)).points().for_each(|point| art.set(point, color));
        }
        art
    }
}

fn glyphs() -> BTreeMap<char, Glyph> {
    let mut glyphs = BTreeMap::new();
    let lines = include_str!("font.txt").lines().map(|line| line.split_whitespace().collect_vec()).collect_vec();
    for band in lines.split(Vec::is_empty) {
        for (index, character) in band[0].iter().flat_map(|name| name.chars()).enumerate() {
            let rows = band[1..].iter().map(|row| row[index]).zip(1 - CAPITAL_HEIGHT..);
            let ink = rows.flat_map(|(row, y)| row.match_indices('#').map(move |(x, _)| Point::new(x as i32, y)));
            glyphs.insert(character, Glyph { advance: band[1][index].len() as i32 + GAP, ink: ink.collect() });
        }
    }
    for (blank, advance) in [(' ', 3), ('\u{a0}', 3), (SOFT_HYPHEN, 0)] {
        glyphs.insert(blank, Glyph { advance, ink: Vec::new() });
    }
    let letters = ('À'..='ÿ').filter_map(|letter| Some((letter, accented(letter, &glyphs)?))).collect_vec();
    glyphs.extend(letters);
    glyphs
}

fn accented(character: char, glyphs: &BTreeMap<char, Glyph>) -> Option<Glyph> {
    let (plain, mark) = std::iter::once(character).nfd().collect_tuple()?;
    let (letter, accent) = (&glyphs[&plain], &glyphs[&ACCENTS.iter().find(|(known, _)| *known == mark)?.1]);
    let top = 1 - if plain.is_uppercase() { CAPITAL_HEIGHT } else { SMALL_HEIGHT };
    let (first, last) = accent.ink.iter().map(|dot| dot.y).minmax().into_option()?;
    // A cedilla hangs below the baseline already. Other accents leave a row clear above the letter, if there is room.
    let down = if first > 0 { 0 } else { (top - 2 - last).max(1 - CAPITAL_HEIGHT - ACCENT_HEIGHT - first) };
    let by = Point::new((letter.advance - accent.advance + 1) / 2, down);
    let undotted = letter.ink.iter().copied().filter(|dot| dot.y >= top);
    Some(Glyph { advance: letter.advance, ink: undotted.chain(accent.ink.iter().map(|&dot| dot + by)).collect() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::RED;

    fn ink(text: &str, align: Align, scale: i32) -> [i32; 4] {
        Layout::new(text, align).unwrap().draw(RED, scale).bounds().view_box()
    }

    #[test]
    fn each_character_of_latin_1_has_a_glyph_of_its_own_that_fits_its_cell() {
        assert!(GLYPHS.keys().copied().eq((' '..='~').chain('\u{a0}'..='ÿ')));
        let inked = GLYPHS.values().filter(|glyph| !glyph.ink.is_empty());
        assert_eq!(inked.map(|glyph| &glyph.ink).unique().count(), GLYPHS.len() - 3);
        for (character, glyph) in GLYPHS.iter() {
            let cell = Rect::new(0, 1 + DESCENT - LINE_HEIGHT, glyph.advance - GAP, LINE_HEIGHT);
            assert!(glyph.ink.iter().all(|&dot| cell.contains(dot)), "{character}");
        }
    }

    #[test]
    fn a_text_stands_on_its_first_baseline_and_is_aligned_line_by_line() {
        assert_eq!(ink("HH", Align::Left, 1), [0, -6, 11, 7]);
        assert_eq!(ink("HH", Align::Center, 1), [-5, -6, 11, 7]);
        assert_eq!(ink("HH\nH", Align::Right, 1), [-10, -6, 11, 19]);
        assert_eq!(ink("HH", Align::Left, 3), [0, -20, 33, 21]);
        assert_eq!(ink("HH", Align::Center, 3), [-16, -20, 33, 21]);
        assert_eq!(ink("HH", Align::Right, 3), [-32, -20, 33, 21]);
    }
}
