//! One bit a pixel, read and written 64 at a time.

use crate::pixels::{Point, Rect};

pub struct Bitmap {
    corner: Point,
    stride: usize,
    words: Vec<u64>,
}

impl Bitmap {
    /// All zeros. A word may start anywhere in `rect`.
    pub fn new(rect: Rect) -> Self {
        let stride = rect.width() as usize / 64 + 2;
        Self { corner: rect.corner(), stride, words: vec![0; stride * rect.height() as usize] }
    }

    /// The 64 pixels from `start` rightwards, lowest bit first.
    pub fn word(&self, start: Point) -> u64 {
        let (index, shift) = self.locate(start);
        ((u128::from(self.words[index + 1]) << 64 | u128::from(self.words[index])) >> shift) as u64
    }

    /// Inverts the pixels that `bits` marks, from `start` rightwards.
    pub fn toggle(&mut self, start: Point, bits: u64) {
        let (index, shift) = self.locate(start);
        let shifted = u128::from(bits) << shift;
        self.words[index] ^= shifted as u64;
        self.words[index + 1] ^= (shifted >> 64) as u64;
    }

    pub fn toggle_run(&mut self, run: PixelRun) {
        for left in (run.left..run.right).step_by(64) {
            self.toggle(Point::new(left, run.y), low_bits(run.right - left));
        }
    }

    fn locate(&self, point: Point) -> (usize, usize) {
        let Point { x, y } = point - self.corner;
        (y as usize * self.stride + x as usize / 64, x as usize % 64)
    }
}

/// Neighbouring pixels of one row.
#[derive(Clone, Copy)]
pub struct PixelRun {
    pub y: i32,
    pub left: i32,
    pub right: i32,
}

impl PixelRun {
    pub fn rect(self) -> Rect {
        Rect { left: self.left, top: self.y, right: self.right, bottom: self.y + 1 }
    }
}

/// A word with its lowest `count` bits set, for a count of at least 1.
pub fn low_bits(count: i32) -> u64 {
    u64::MAX >> (64 - count.min(64))
}

/// The places of a word's set bits.
pub fn ones(mut word: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as i32);
        word &= word.wrapping_sub(1);
        place
    })
}

/// Swaps the rows and columns of the top left `side` by `side` bits. `side` is a power of two.
pub fn transpose(rows: &mut [u64; 64], side: usize) {
    let mut half = side / 2;
    while half > 0 {
        let mask = u64::MAX / ((1 << half) + 1);
        for block in rows[..side].chunks_exact_mut(2 * half) {
            let (upper, lower) = block.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> half ^ *lower) & mask;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
        half /= 2;
    }
}
