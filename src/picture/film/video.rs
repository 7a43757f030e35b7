//! A film as a video, which the user's ffmpeg encodes.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Command, Stdio};

use itertools::Itertools;

use super::timeline::{Rate, Timeline};
use super::{Camera, Film, failure};
use crate::limits;
use crate::pixels::{Color, Rect};
use crate::problem::Problem;

/// Beneath the background, since a video is opaque.
const WHITE: Color = Color::new(255, 255, 255, 255);

pub struct Codec {
    arguments: &'static str,
    /// It keeps one colour for each 2 × 2 pixels, and so needs even sides.
    is_lossy: bool,
}

/// H.264 in the form that every player and site takes. The tags keep players from guessing at the colours.
pub const MP4: Codec = Codec {
    arguments: "-vf scale=out_color_matrix=bt709:flags=area+accurate_rnd,format=yuv420p -c:v libx264 -crf 12 -tune animation \
                -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -movflags +faststart -f mp4",
    is_lossy: true,
};

/// Lossless VP9, in RGB.
pub const WEBM: Codec = Codec {
    arguments: "-pix_fmt gbrp -c:v libvpx-vp9 -lossless 1 -cpu-used 4 -row-mt 1 -colorspace rgb -color_range pc \
                -color_primaries bt709 -color_trc iec61966-2-1 -f webm",
    is_lossy: false,
};

pub fn write(mut camera: Camera, codec: &Codec, out: &mut dyn Write) -> Result<Film, Problem> {
    let mut timeline = Timeline::new(camera.stage, camera.timing)?;
    let rate @ Rate(frames, seconds) = timeline.rate();
    let times = timeline.steady(rate);
    limits::check_film(camera.canvas.size(), times.len())?;
    let size @ [width, height] = camera.canvas.size().map(|side| side + u32::from(codec.is_lossy) * (side % 2));
    let mut film = Film { size, frames: times.len(), ms: timeline.length, warnings: timeline.warnings };
    if codec.is_lossy {
        let warning = Problem::warning("an MP4 is lossy, and has one colour for each 2 × 2 pixels");
        film.warnings.push(warning.hint("an even `scale` keeps the edges sharp; a `.webm` or an `.apng` is exact"));
    }
    camera.canvas.ground = camera.canvas.ground.over(WHITE);

    // Both containers go back to write an index, so ffmpeg needs a file. Its messages could fill a pipe.
    let folder = tempfile::tempdir().map_err(failure)?;
    let (video, log) = (folder.path().join("video"), folder.path().join("log"));
    let input =
        format!("-v error -f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {frames}/{seconds} -i pipe:0");
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(input.split(' ')).args(codec.arguments.split(' ')).arg(&video);
    ffmpeg.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(File::create(&log).map_err(failure)?);
    let mut ffmpeg = ffmpeg.spawn().map_err(|error| {
        Problem::error(format!("a video needs ffmpeg, which cannot be started: {error}"))
            .hint("install ffmpeg and put it on the PATH, or write a `.gif` or an `.apng`")
    })?;

    let (mut pipe, area) = (ffmpeg.stdin.take().expect("it was piped"), Rect::new(0, 0, width as i32, height as i32));
    let bytes =
        |time| camera.canvas.pixels(&camera.draw(time, film.frames), area).into_iter().map(Color::rgba).collect_vec();
    let piped = camera.in_parallel(times, bytes).try_for_each(|frame| pipe.write_all(frame.as_flattened()));
    drop(pipe);
    let status = ffmpeg.wait().map_err(failure)?;
    if !status.success() {
        let said = fs::read_to_string(log).unwrap_or_default();
        return Err(Problem::error(format!("ffmpeg failed ({status}): {}", said.lines().take(3).join("; "))));
    }
    piped.and_then(|()| io::copy(&mut File::open(video)?, out)).map_err(failure)?;
    Ok(film)
}
