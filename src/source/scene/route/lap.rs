//! The timing of routes, in whole ticks, so that a walker's steps fall evenly on the scene's redraws.

use itertools::Itertools;

use super::GivenLoop;
use super::world::Walker;
use crate::limits;
use crate::model::Projection;
use crate::pixels::{Point, common_multiple};
use crate::source::context::LoadContext;

/// Without a `speed`, a tile takes about this many milliseconds.
const USUAL_TILE_MS: i64 = 1000;
/// By how many per cent a pace may change to make its steps even, with a `speed` and without one.
const PACE_TOLERANCE: [i64; 2] = [5, 35];
/// A loop grows by less than this many milliseconds to hold whole cycles of its walkers' frames.
const MOST_PADDING: i64 = 1000;

#[derive(Clone, Copy)]
pub enum Segment {
    /// So many tiles along a column or a row.
    Walk(Point),
    /// Milliseconds.
    Wait(u32),
}

/// A route once round.
pub struct Lap<'a> {
    pub walker: &'a Walker<'a>,
    /// Moves in tiles, with their ticks; a wait is a move of zero. A lap without waits ends in one of no ticks, which takes
    /// the time that the loop has to spare.
    segments: Vec<(Point, i64)>,
    has_waits: bool,
    projection: Projection,
}

/// What a walker does from a time on.
#[derive(Clone, Copy)]
pub struct RouteKey {
    pub t: u32,
    /// In pixels from its place.
    pub offset: Point,
    /// One tile the way that it goes, or last went.
    pub heading: Point,
    pub walks: bool,
}

impl<'a> Lap<'a> {
    pub fn new(walker: &'a Walker<'a>, segments: &[Segment], projection: Projection, tick: u32) -> Self {
        let joined = segments.iter().copied().coalesce(|first, second| match (first, second) {
            (Segment::Walk(one), Segment::Walk(other)) if heading(one) == heading(other) => {
                Ok(Segment::Walk(one + other))
            }
            apart => Err(apart),
        });
        let timed = joined.map(|segment| match segment {
            Segment::Walk(by) => (by, leg_ticks(by, walker.route.speed, projection, tick)),
            Segment::Wait(ms) => (Point::ZERO, ticks(ms, tick)),
        });
        let has_waits = segments.iter().any(|segment| matches!(segment, Segment::Wait(_)));
        Self {
            walker,
            segments: timed.chain((!has_waits).then_some((Point::ZERO, 0))).collect(),
            has_waits,
            projection,
        }
    }

    pub fn ticks(&self) -> i64 {
        self.segments.iter().map(|(_, ticks)| ticks).sum::<i64>().max(1)
    }

    /// Its keys over a loop of `duration`: as many laps as fit, with the time left over shared out among their waits.
    pub fn fill(&self, duration: u32, tick: u32, cx: &mut LoadContext) -> Option<Vec<RouteKey>> {
        let (route, whole) = (self.walker.route, ticks(duration, tick).max(1));
        // An included scene's own loop repeats within the whole one.
        let own = route.duration.unwrap_or(duration);
        let fitting = ((ticks(own, tick).max(1) / self.ticks()) * i64::from(duration / own)).min(whole / self.ticks());
        if fitting == 0 {
            let message =
                format!("this route takes {} ms, and the loop has only {own}", self.ticks() * i64::from(tick));
            cx.error(
                route.place.clone(),
                message,
                "raise its `speed` or `motion.duration`; without `motion`, the loop is the longest route",
            );
            return None;
        }
        let last_walk = self.segments.iter().rev().map(|&(by, _)| by).find(|&by| by != Point::ZERO);
        let laps = if last_walk.is_some() { fitting } else { 1 };
        if laps as usize * self.segments.iter().filter(|segment| segment.1 > 0).count() > limits::KEYS {
            let hint = format!("the limit is {} legs and waits; shorten the loop, or add a long `wait`", limits::KEYS);
            cx.error(route.place.clone(), format!("this route has too many legs in a loop of {duration} ms"), hint);
            return None;
        }

        let mut spare = whole - laps * self.segments.iter().map(|(_, ticks)| ticks).sum::<i64>();
        let mut waits = laps * self.segments.iter().filter(|(by, _)| *by == Point::ZERO).count() as i64;
        let (mut now, mut tile, mut facing) = (0, self.walker.start, last_walk.map_or(Point::new(0, 1), heading));
        let pixel = |tile: Point| self.projection.offset([tile.x, tile.y, 0]);
        let mut keys = Vec::new();
        for &(by, mut length) in (0..laps).flat_map(|_| &self.segments) {
            let walks = by != Point::ZERO;
            if walks {
                facing = heading(by);
            } else {
                let share = spare / waits;
                (length, spare, waits) = (length + share, spare - share, waits - 1);
            }
            let offset = pixel(tile) - pixel(self.walker.start);
            keys.extend((length > 0).then_some(RouteKey { t: now as u32 * tick, offset, heading: facing, walks }));
            (now, tile) = (now + length, tile + by);
        }
        Some(keys)
    }
}

fn heading(by: Point) -> Point {
    Point::new(by.x.signum(), by.y.signum())
}

/// The nearest whole number of ticks in `ms`.
fn ticks(ms: u32, tick: u32) -> i64 {
    rounded(ms.into(), tick.into())
}

fn rounded(dividend: i64, divisor: i64) -> i64 {
    (dividend + divisor / 2) / divisor
}

/// A pace is even if every tick takes as many steps, or every step as many ticks. CSS then needs one keyframe for the leg.
fn leg_ticks(by: Point, speed: Option<i64>, projection: Projection, tick: u32) -> i64 {
    let (tiles, Point { x, y }) = (i64::from(by.x.abs() + by.y.abs()), heading(by));
    let steps = i64::from(projection.offset([x, y, 0]).steps()).max(1);
    // The ticks for a tile, in millionths.
    let exact = speed.map_or(USUAL_TILE_MS * 1_000_000, |speed| 1_000_000_000_000 / speed) / i64::from(tick);
    let multiple = rounded(exact, steps * 1_000_000).max(1) * steps;
    let even = (1..steps).filter(|ticks| steps % ticks == 0).chain([multiple]);
    let error = |ticks: &i64| (ticks * 1_000_000 - exact).abs();
    let near = even
        .min_by_key(error)
        .filter(|ticks| 100 * error(ticks) <= PACE_TOLERANCE[usize::from(speed.is_none())] * exact);
    near.map_or_else(|| rounded(tiles.saturating_mul(exact).min(i64::MAX / 2), 1_000_000).max(1), |ticks| tiles * ticks)
}

/// The milliseconds in the scene's loop. `so_far` is the length of the loop before the routes were planned.
pub fn common_loop(laps: &[Lap], so_far: u32, given: GivenLoop, tick: u32, cx: &mut LoadContext) -> Option<u32> {
    let free = laps.iter().filter(|lap| lap.walker.route.duration.is_none()).max_set_by_key(|lap| lap.ticks());
    let Some(longest) = free.first() else { return Some(so_far) };
    let ms = longest.ticks().saturating_mul(tick.into());
    if ms > limits::DURATION.into() {
        let hint = format!("the limit is {} ms; raise its `speed`, or shorten it", limits::DURATION);
        cx.error(longest.walker.route.place.clone(), format!("this route takes {ms} ms"), hint);
        return None;
    }
    let ms = ms as u32;
    match given {
        GivenLoop::Own => Some(so_far),
        GivenLoop::Included if ms.next_multiple_of(so_far) <= limits::DURATION => Some(ms.next_multiple_of(so_far)),
        GivenLoop::Included => {
            let hint = format!(
                "the limit is {} ms; a route of at most {} ms would fit",
                limits::DURATION,
                limits::DURATION / so_far * so_far
            );
            let message =
                format!("this route of {ms} ms needs too many rounds of the included scenes' loop of {so_far} ms");
            cx.error(longest.walker.route.place.clone(), message, hint);
            None
        }
        GivenLoop::None if free.iter().all(|lap| lap.has_waits) => Some(padded(ms, laps, tick).unwrap_or(ms)),
        GivenLoop::None => Some(ms),
    }
}

/// The next loop in which every walker's frames go round a whole number of times, so that they need no keyframes for each
/// round. There may be none nearby.
fn padded(ms: u32, laps: &[Lap], tick: u32) -> Option<u32> {
    let mut cycles = laps.iter().flat_map(|lap| &lap.walker.cycles).map(|&ms| ticks(ms, tick).max(1) as u32 * tick);
    let common = cycles.try_fold(tick, |common, cycle| {
        u32::try_from(common_multiple(common, cycle)).ok().filter(|&multiple| multiple <= limits::DURATION)
    })?;
    Some(ms.next_multiple_of(common))
        .filter(|&longer| i64::from(longer - ms) < MOST_PADDING && longer <= limits::DURATION)
}
