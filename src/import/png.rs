//! PNG of every colour type and depth, and APNG. Colour profiles are ignored: the numbers are taken for sRGB.

use std::io::Cursor;

use png::{BlendOp, ColorType, Decoder, DecodingError, DisposeOp, FrameControl, Info, Reader, Transformations};

use super::compositor::{Compositor, Disposal, Patch};
use super::exif::Orientation;
use super::{canvas, damaged};
use crate::pixels::{Color, Raster, Rect};
use crate::problem::Problem;

/// The chunk that ends every PNG.
const END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";

pub fn frames(bytes: &[u8]) -> Result<Vec<(Raster, u32)>, Problem> {
    // Browsers show a file that lacks only its last chunk.
    let ended = [bytes, END].concat();
    let mut decoder = open(&ended);
    let header = decoder.read_header_info().map_err(broken)?;
    let (width, height) = header.size();
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    let rect = canvas(width, height, 1)?;
    let mut reader = decoder.read_info().map_err(broken)?;
    let Some(control) = reader.info().animation_control else {
        return Ok(vec![(read_image(&mut reader, rect)?, 1)]);
    };

    let mut compositor = Compositor::new(canvas(width, height, control.num_frames as usize)?);
    // An APNG's main image is only a stand-in for old viewers, unless a frame control comes before it.
    let mut first = reader.info().frame_control;
    for _ in 0..control.num_frames {
        let frame = match first.take() {
            Some(frame) => frame,
            None => match reader.next_frame_info() {
                Ok(frame) => *frame,
                // A file that has not been cut short may still hold fewer frames than it declares.
                Err(_) if bytes.ends_with(END) && !compositor.frames.is_empty() => break,
                Err(error) => return Err(broken(error)),
            },
        };
        compositor.add(&read_patch(&mut reader, &frame)?);
    }
    Ok(compositor.frames)
}

/// Nothing if the bytes are not a PNG that asks to be turned.
pub fn orientation(bytes: &[u8]) -> Option<Orientation> {
    Orientation::read(open(bytes).read_info().ok()?.info().exif_metadata.as_deref()?.into())
}

fn open(bytes: &[u8]) -> Decoder<Cursor<&[u8]>> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder
}

fn read_patch(reader: &mut Reader<Cursor<&[u8]>>, frame: &FrameControl) -> Result<Patch, Problem> {
    // The decoder has checked that the frame lies inside the picture.
    let rect = Rect::new(frame.x_offset as i32, frame.y_offset as i32, frame.width as i32, frame.height as i32);
    let per_second = if frame.delay_den == 0 { 100 } else { frame.delay_den };
    Ok(Patch {
        art: read_image(reader, rect)?,
        replaces: frame.blend_op == BlendOp::Source,
        disposal: match frame.dispose_op {
            DisposeOp::None => Disposal::Keep,
            DisposeOp::Background => Disposal::Clear,
            DisposeOp::Previous => Disposal::Restore,
        },
        microseconds: u64::from(frame.delay_num) * 1_000_000 / u64::from(per_second),
    })
}

fn read_image(reader: &mut Reader<Cursor<&[u8]>>, rect: Rect) -> Result<Raster, Problem> {
    let mut buffer = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let image = reader.next_frame(&mut buffer).map_err(broken)?;
    if (image.width, image.height) != (rect.width() as u32, rect.height() as u32) {
        return Err(damaged("PNG", "a frame is not the size that it declares"));
    }
    // The decoder packs a small frame's rows together, unless it is interlaced.
    let stride = if reader.info().interlaced { buffer.len() / reader.info().height as usize } else { image.line_size };
    let mut pixels = Vec::with_capacity(rect.area());
    let palette = (image.color_type == ColorType::Indexed).then(|| palette(reader.info())).transpose()?;
    for row in buffer.chunks(stride).take(image.height as usize).map(|row| &row[..image.line_size]) {
        if let Some(palette) = &palette {
            let bits = image.bit_depth as usize;
            let index = |x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
            pixels.extend((0..image.width as usize).map(|x| palette[usize::from(index(x))]));
        } else if image.color_type == ColorType::GrayscaleAlpha {
            pixels.extend(row.as_chunks().0.iter().map(|&[gray, alpha]| Color::new(gray, gray, gray, alpha)));
        } else {
            pixels.extend(row.as_chunks().0.iter().map(|&rgba| Color::from(rgba)));
        }
    }
    Ok(Raster::new(rect, pixels))
}

/// The colour of each index, as in Chromium: those past the palette's end take its last.
/// The decoder's own lookup drops a `tRNS` that is longer than the palette, and panics on a palette with a spare byte.
fn palette(info: &Info) -> Result<[Color; 256], Problem> {
    let (entries, _) = info.palette.as_deref().unwrap_or_default().as_chunks();
    let alphas = info.trns.as_deref().unwrap_or_default();
    let last = entries.len().checked_sub(1).ok_or_else(|| damaged("PNG", "it has no palette"))?;
    Ok(std::array::from_fn(|index| {
        let index = index.min(last);
        let [red, green, blue] = entries[index];
        Color::new(red, green, blue, alphas.get(index).copied().unwrap_or(u8::MAX))
    }))
}

fn broken(error: DecodingError) -> Problem {
    damaged("PNG", error)
}
