//! Time in a loop. Whatever appears and disappears has [`Windows`], and whatever moves has a [`Trajectory`].

mod playback;
#[cfg(test)]
mod tests;
mod tick;
mod track;
mod trajectory;
mod windows;

pub use playback::{Clock, Rest, playback};
pub use tick::Tick;
pub use track::{Pose, Track};
pub use trajectory::{Leg, Stop, Trajectory};
pub use windows::Windows;

use crate::model::{Layer, Scene};
use crate::pixels::Raster;

/// Nanoseconds. A change that falls between two of them counts from the later one.
pub type Time = i64;
pub type Span = std::ops::Range<Time>;

pub const MILLISECOND: Time = 1_000_000;

pub fn from_ms(ms: u32) -> Time {
    Time::from(ms) * MILLISECOND
}

/// The time at which `done` of `total` equal parts of `span` have passed.
pub fn part_way(span: &Span, done: i64, total: i64) -> Time {
    span.start + ((span.end - span.start) as u128 * done as u128).div_ceil(total as u128) as Time
}

/// The first whole millisecond that is not before `time`.
pub fn ms_after(time: Time) -> Time {
    (time + MILLISECOND - 1) / MILLISECOND
}

/// The length of the loop of a scene's tracks.
pub fn period(scene: &Scene) -> Time {
    Tick::new(scene.tick).period(from_ms(scene.duration.max(1)))
}

/// The frames of a layer, each with the time in its cycle at which it shows. A frame that gets no time is left out.
pub fn frames(layer: &Layer, tick: Tick) -> impl Iterator<Item = (&Raster, Span)> {
    let cycle = 0..from_ms(layer.cycle);
    let total = layer.frames.iter().map(|frame| i64::from(frame.share)).sum();
    let timed = layer.frames.iter().scan(0, move |done, frame| {
        let start = part_way(&cycle, *done, total);
        *done += i64::from(frame.share);
        Some((frame.art.as_ref(), tick.span(&(start..part_way(&cycle, *done, total)), cycle.end)))
    });
    timed.filter(|(_, span)| !span.is_empty())
}

/// The time that two spans share.
pub fn shared(a: &Span, b: &Span) -> Option<Span> {
    Some(a.start.max(b.start)..a.end.min(b.end)).filter(|span| !span.is_empty())
}
