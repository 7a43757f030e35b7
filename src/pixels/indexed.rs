//! Colours stored as a palette and an index for each pixel, which takes a quarter or a half of the memory.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Color;

#[derive(Debug)]
pub struct Indexed {
    palette: Vec<Color>,
    low_bytes: Vec<u8>,
    /// Empty with up to 256 colours.
    high_bytes: Vec<u8>,
}

impl Indexed {
    /// `None` if there are so many colours that a palette would save little.
    pub fn new(pixels: &[Color]) -> Option<Self> {
        let (mut palette, mut index_of) = (Vec::new(), FxHashMap::default());
        let mut indices = Vec::with_capacity(pixels.len());
        for run in pixels.chunk_by(|a, b| a == b) {
            let index = *index_of.entry(run[0]).or_insert_with(|| {
                palette.push(run[0]);
                palette.len() - 1
            });
            let index = u16::try_from(index).ok().filter(|_| index < pixels.len() / 2)?;
            indices.resize(indices.len() + run.len(), index);
        }
        let bytes = |place: usize| indices.iter().map(|index| index.to_le_bytes()[place]).collect();
        Some(Self { low_bytes: bytes(0), high_bytes: if palette.len() > 256 { bytes(1) } else { Vec::new() }, palette })
    }

    pub fn get(&self, pixel: usize) -> Color {
        let high_byte = self.high_bytes.get(pixel).copied().unwrap_or(0);
        self.palette[usize::from(u16::from_le_bytes([self.low_bytes[pixel], high_byte]))]
    }

    pub fn colors(&self, pixels: Range<usize>) -> Vec<Color> {
        pixels.map(|pixel| self.get(pixel)).collect()
    }
}
