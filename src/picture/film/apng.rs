//! A film as an animated PNG, with every colour and alpha exact, and in each frame only the rectangle that changes.

use std::io::Write;

use itertools::Itertools;
use png::{BlendOp, EncodingError};

use super::survey::Survey;
use super::timeline::Clock;
use super::{Camera, Film, changed, failure};
use crate::picture::png::set_colors;
use crate::pixels::{Color, Raster};
use crate::problem::Problem;

const CLOCK: Clock = Clock { format: "an APNG", unit: 1, shortest: 11 };

pub fn write(camera: &Camera, out: &mut dyn Write) -> Result<Film, Problem> {
    let survey = Survey::new(camera, &CLOCK)?;
    encode(camera, &survey, out).map_err(failure)?;
    Ok(survey.film)
}

fn encode(camera: &Camera, survey: &Survey, out: &mut dyn Write) -> Result<(), EncodingError> {
    let mut encoder = png::Encoder::new(out, survey.film.size[0], survey.film.size[1]);
    encoder.set_animated(survey.frames.len() as u32, 0)?;
    let colors = [Color::CLEAR].into_iter().chain(survey.colors.iter().map(|&(color, _)| color));
    let indices = set_colors(&mut encoder, colors);
    let mut writer = encoder.write_header()?;
    let pictures = camera.in_parallel(survey.frames.iter(), |frame| camera.draw(frame.time, survey.drawings));
    let mut shown: Option<Raster> = None;
    for (position, (frame, picture)) in survey.frames.iter().zip(pictures).enumerate() {
        let mut covers = true;
        let part = shown.as_ref().map(|shown| {
            changed(shown, &picture, |color| {
                covers &= color.is_opaque();
                true
            })
        });
        let area = camera.area(position, part.unwrap_or(picture.rect()));
        let mut pixels = camera.canvas.pixels(&picture, area);
        // Where opaque paint makes every change, the other pixels can be clear, which compresses better.
        let beneath = shown.filter(|_| covers).map(|shown| camera.canvas.pixels(&shown, area));
        for (pixel, old) in pixels.iter_mut().zip(beneath.iter().flatten()) {
            *pixel = if pixel == old { Color::CLEAR } else { *pixel };
        }
        writer.set_blend_op(if beneath.is_some() { BlendOp::Over } else { BlendOp::Source })?;
        writer.set_frame_delay(frame.ms as u16, 1000)?;
        writer.reset_frame_position()?;
        writer.set_frame_dimension(area.width() as u32, area.height() as u32)?;
        writer.set_frame_position(area.left as u32, area.top as u32)?;
        writer.write_image_data(&match &indices {
            Some(indices) => pixels.iter().map(|color| indices[color]).collect_vec(),
            None => pixels.iter().flat_map(|color| color.rgba()).collect(),
        })?;
        shown = Some(picture);
    }
    writer.finish()
}
