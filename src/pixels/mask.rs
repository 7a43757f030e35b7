//! Sets of pixels as bits, 64 to a word, for quick tests of what covers what.

use rustc_hash::FxHashMap;

use super::{Color, Point, Raster, Rect};

/// Up to 64 pixels of a row, starting at `at` with the lowest bit.
#[derive(Clone, Copy)]
pub struct Bits {
    pub at: Point,
    pub bits: u64,
}

impl Bits {
    /// The pixels of `art` that pass the test. Each picture of one size gives the same words, empty ones too.
    pub fn of(art: &Raster, test: impl Fn(Color) -> bool + Copy) -> impl Iterator<Item = Self> {
        art.rows().flat_map(move |(y, row)| {
            (0..row.len()).step_by(64).map(move |start| Self {
                at: Point::new(art.rect().left + start as i32, y),
                bits: row[start..row.len().min(start + 64)]
                    .iter()
                    .rfold(0, |bits, &color| bits << 1 | u64::from(test(color))),
            })
        })
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        let rests = std::iter::successors(Some(self.bits), |bits| Some(bits & bits.wrapping_sub(1)));
        rests.take_while(|&bits| bits != 0).map(move |bits| self.at + Point::new(bits.trailing_zeros() as i32, 0))
    }
}

/// A set of pixels anywhere in the plane, kept as words that start at multiples of 64.
#[derive(Default)]
pub struct Mask(FxHashMap<Point, u64>);

impl Mask {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The 64 pixels from `at`.
    pub fn get(&self, at: Point) -> u64 {
        let (words, skip) = Self::words(at);
        let [low, high] = words.map(|word| self.0.get(&word).copied().map_or(0, u128::from));
        ((high << 64 | low) >> skip) as u64
    }

    pub fn points_in(&self, rect: Rect) -> impl Iterator<Item = Point> {
        let starts = (rect.top..rect.bottom)
            .flat_map(move |y| (rect.left..rect.right).step_by(64).map(move |x| Point::new(x, y)));
        starts.flat_map(|at| Bits { at, bits: self.get(at) }.points()).filter(move |point| point.x < rect.right)
    }

    pub fn add(&mut self, at: Point, bits: u64) {
        let (words, skip) = Self::words(at);
        let wide = u128::from(bits) << skip;
        for (word, bits) in words.into_iter().zip([wide as u64, (wide >> 64) as u64]).filter(|(_, bits)| *bits != 0) {
            *self.0.entry(word).or_default() |= bits;
        }
    }

    /// The two words that the 64 pixels from `at` fall in, and how far into the first they start.
    fn words(at: Point) -> ([Point; 2], i32) {
        ([0, 1].map(|next| Point::new((at.x >> 6) + next, at.y)), at.x & 63)
    }
}
