use gif::{ColorOutput, DecodeOptions, DecodingError, DisposalMethod};

use super::compositor::{Compositor, Disposal, Patch};
use super::{canvas, damaged};
use crate::pixels::{Color, Raster, Rect};
use crate::problem::Problem;

pub fn frames(bytes: &[u8]) -> Result<Vec<(Raster, u32)>, Problem> {
    let mut compositor = Compositor::new(measure(bytes)?);
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(broken)?;
    while let Some(frame) = decoder.next_frame_info().map_err(broken)? {
        let rect = Rect::new(frame.left.into(), frame.top.into(), frame.width.into(), frame.height.into());
        let microseconds = u64::from(frame.delay) * 10_000;
        let disposal = match frame.dispose {
            DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
            DisposalMethod::Background => Disposal::Clear,
            DisposalMethod::Previous => Disposal::Restore,
        };
        let mut rgba = vec![[0; 4]; rect.area()];
        if !rect.is_empty() {
            decoder.read_into_buffer(rgba.as_flattened_mut()).map_err(broken)?;
        }
        let art = Raster::new(rect, rgba.into_iter().map(Color::from).collect());
        compositor.add(&Patch { art, replaces: false, disposal, microseconds });
    }
    Ok(compositor.frames)
}

/// Checks the frames' sizes and number before any is unpacked.
fn measure(bytes: &[u8]) -> Result<Rect, Problem> {
    let mut options = DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).map_err(broken)?;
    let (width, height) = (u32::from(decoder.width()), u32::from(decoder.height()));
    let (mut widest, mut tallest, mut count) = (width, height, 0);
    while let Some(frame) = decoder.next_frame_info().map_err(broken)? {
        widest = widest.max(frame.width.into());
        tallest = tallest.max(frame.height.into());
        count += 1;
    }
    canvas(widest, tallest, count)?;
    canvas(width, height, count)
}

fn broken(error: DecodingError) -> Problem {
    damaged("GIF", error)
}
