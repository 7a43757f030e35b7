//! A picture as a PNG file.

use std::io::Write;
use std::iter::repeat_n;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::limits::PNG_PIXELS;
use crate::pixels::{Color, Raster, Rect};
use crate::problem::Problem;

/// The keyword and the text of a chunk in every PNG that a build publishes.
const PUBLISHED_TEXT: [&str; 2] = ["Software", "pixpub"];

/// [`encode`] or [`encode_published`].
pub type Encode = fn(&Raster, u32) -> Result<Vec<u8>, Problem>;

/// The width and height of a view's PNG. Call it before drawing, since it refuses a picture that is too large.
pub fn size(view: Rect, scale: u32) -> Result<[u32; 2], Problem> {
    let [width, height] = [view.width(), view.height()].map(|side| side as u64 * u64::from(scale));
    if width.saturating_mul(height) > PNG_PIXELS {
        let message = format!("an image of {width} × {height} is over the limit of {PNG_PIXELS} pixels");
        return Err(Problem::error(message).hint("use a smaller scale or viewBox"));
    }
    Ok([width as u32, height as u32])
}

/// Each pixel becomes a square of `scale`. With 256 colours or fewer the file is indexed, and an opaque one has no alpha.
pub fn encode(picture: &Raster, scale: u32) -> Result<Vec<u8>, Problem> {
    encode_with(picture, scale, None)
}

/// Like [`encode`], with a text chunk that names pixpub.
pub fn encode_published(picture: &Raster, scale: u32) -> Result<Vec<u8>, Problem> {
    encode_with(picture, scale, Some(PUBLISHED_TEXT))
}

fn encode_with(picture: &Raster, scale: u32, text: Option<[&str; 2]>) -> Result<Vec<u8>, Problem> {
    let [width, height] = size(picture.rect(), scale)?;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    let labelled = text.map_or(Ok(()), |[keyword, text]| encoder.add_text_chunk(keyword.into(), text.into()));
    labelled
        .and_then(|()| write(encoder, picture, scale as usize))
        .map_err(|error| Problem::error(format!("cannot make a PNG: {error}")))?;
    Ok(file)
}

fn write(mut encoder: png::Encoder<&mut Vec<u8>>, picture: &Raster, scale: usize) -> Result<(), png::EncodingError> {
    match set_colors(&mut encoder, picture.pixels().iter().copied()) {
        Some(indices) => write_rows(encoder, picture, scale, |color| [indices[&color]]),
        None if picture.pixels().iter().all(|color| color.is_opaque()) => {
            encoder.set_color(png::ColorType::Rgb);
            write_rows(encoder, picture, scale, |color| {
                let [red, green, blue, _] = color.rgba();
                [red, green, blue]
            })
        }
        None => write_rows(encoder, picture, scale, Color::rgba),
    }
}

/// Makes the file indexed if there are 256 different colours or fewer, and then gives each colour's index.
pub(super) fn set_colors(
    encoder: &mut png::Encoder<impl Write>,
    colors: impl Iterator<Item = Color>,
) -> Option<FxHashMap<Color, u8>> {
    let colors: Vec<Color> = colors.dedup().unique().take(257).collect();
    if colors.len() > 256 {
        encoder.set_color(png::ColorType::Rgba);
        return None;
    }
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_palette(colors.iter().flat_map(|color| color.rgba().into_iter().take(3)).collect_vec());
    if !colors.iter().all(|color| color.is_opaque()) {
        encoder.set_trns(colors.iter().map(|color| color.alpha()).collect_vec());
    }
    Some(colors.into_iter().zip(0..=u8::MAX).collect())
}

fn write_rows<const N: usize>(
    encoder: png::Encoder<&mut Vec<u8>>,
    picture: &Raster,
    scale: usize,
    sample: impl Fn(Color) -> [u8; N],
) -> Result<(), png::EncodingError> {
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    for (_, row) in picture.rows() {
        let line = row.iter().flat_map(|&color| repeat_n(sample(color), scale)).collect_vec();
        (0..scale).try_for_each(|_| stream.write_all(line.as_flattened()))?;
    }
    stream.finish()?;
    writer.finish()
}
