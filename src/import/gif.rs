//! GIF, read as browsers read it.

use std::iter::from_fn;

use gif::{DecodeOptions, Decoder, DecodingError, DisposalMethod, Frame};

use super::compositor::{Compositor, Disposal, Patch};
use super::{canvas, damaged};
use crate::pixels::{Color, Raster, Rect};
use crate::problem::Problem;

pub fn frames(bytes: &[u8]) -> Result<Vec<(Raster, u32)>, Problem> {
    let bytes = &amended(bytes)?;
    let (screen, count) = measure(bytes)?;
    let mut compositor = Compositor::new(screen);
    let mut decoder = open(bytes, false)?;
    for _ in 0..count {
        let Some(frame) = decoder.next_frame_info().map_err(broken)?.cloned() else { break };
        let rect = rect_of(&frame);
        let mut indices = vec![0; rect.area()];
        if !rect.is_empty() {
            decoder.read_into_buffer(&mut indices).map_err(broken)?;
        }
        let colors = colors(decoder.palette().map_err(broken)?, frame.transparent);
        let art = Raster::new(rect, indices.into_iter().map(|index| colors[usize::from(index)]).collect());
        let disposal = match frame.dispose {
            DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
            DisposalMethod::Background => Disposal::Clear,
            DisposalMethod::Previous => Disposal::Restore,
        };
        compositor.add(&Patch { art, replaces: false, disposal, microseconds: u64::from(frame.delay) * 10_000 });
    }
    Ok(compositor.frames)
}

/// Deals with the two things that the decoder reads otherwise than browsers do, and does not tell of.
fn amended(bytes: &[u8]) -> Result<Vec<u8>, Problem> {
    const DISPOSAL: u8 = 0b1_1100;
    let palette_bytes = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let (mut at, mut bytes) = (13 + bytes.get(10).copied().map_or(0, palette_bytes), bytes.to_vec());
    loop {
        at += match bytes.get_mut(at..).unwrap_or_default() {
            // Some encoders write the disposal method 4 for 3.
            [b'!', 0xf9, _, flags, ..] if *flags & DISPOSAL == 4 << 2 => {
                *flags = *flags & !DISPOSAL | (DisposalMethod::Previous as u8) << 2;
                2
            }
            [b'!', ..] => 2,
            [b',', _, _, _, _, _, _, _, _, flags, rest @ ..] if rest.get(palette_bytes(*flags)) == Some(&1) => {
                let problem = Problem::error("the GIF is compressed with a code size of 1, which its format forbids");
                return Err(problem.hint("save it again with another program"));
            }
            [b',', _, _, _, _, _, _, _, _, flags, ..] => 11 + palette_bytes(*flags),
            _ => return Ok(bytes),
        };
        while let Some(length @ 1..) = bytes.get(at) {
            at += 1 + usize::from(*length);
        }
        at += 1;
    }
}

/// The picture's rectangle and its number of frames, checked before any is unpacked.
fn measure(bytes: &[u8]) -> Result<(Rect, usize), Problem> {
    let mut decoder = open(bytes, true)?;
    let first =
        decoder.next_frame_info().map_err(broken)?.map(rect_of).ok_or_else(|| damaged("GIF", "it has no frame"))?;
    // The picture grows to hold its first frame, and crops the others.
    let (width, height) = (first.right.max(decoder.width().into()), first.bottom.max(decoder.height().into()));
    let (mut widest, mut tallest, mut count) = (width, height, 1);
    // The animation ends at anything that is not a frame, such as stray bytes in place of the trailer.
    for rect in from_fn(|| decoder.next_frame_info().ok()?.map(rect_of)) {
        (widest, tallest, count) = (widest.max(rect.width()), tallest.max(rect.height()), count + 1);
    }
    canvas(widest as u32, tallest as u32, count)?;
    Ok((canvas(width as u32, height as u32, count)?, count))
}

fn open(bytes: &[u8], skip_pixels: bool) -> Result<Decoder<&[u8]>, Problem> {
    let mut options = DecodeOptions::new();
    options.allow_unknown_blocks(true);
    options.skip_frame_decoding(skip_pixels);
    options.read_info(bytes).map_err(broken)
}

fn rect_of(frame: &Frame) -> Rect {
    Rect::new(frame.left.into(), frame.top.into(), frame.width.into(), frame.height.into())
}

/// The colour of each index. Those past the palette's end are black.
fn colors(palette: &[u8], transparent: Option<u8>) -> [Color; 256] {
    std::array::from_fn(|index| {
        let [red, green, blue] = palette.as_chunks().0.get(index).copied().unwrap_or_default();
        if transparent == Some(index as u8) { Color::CLEAR } else { Color::new(red, green, blue, u8::MAX) }
    })
}

fn broken(error: DecodingError) -> Problem {
    damaged("GIF", error)
}
