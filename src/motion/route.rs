use itertools::Itertools;

use super::{Span, Time, from_ms, part_way};
use crate::model::Ambient;
use crate::pixels::{Point, Region};

/// An offset that goes round a loop in whole-pixel steps: a track's moves, or an ambient's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub period: Time,
    /// How far round the loop it is at time 0. Legs and stops are timed from the loop's start.
    pub phase: Time,
    pub legs: Vec<Leg>,
}

/// From one key to the next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Leg {
    pub span: Span,
    pub from: Point,
    pub by: Point,
}

/// A time without a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    pub span: Span,
    pub offset: Point,
}

impl Leg {
    /// 0 for standing still.
    pub fn steps(&self) -> i32 {
        self.by.steps()
    }

    fn after(&self, done: i32, steps: i32) -> Point {
        self.from + Point::new(self.by.x / steps * done, self.by.y / steps * done)
    }

    /// Counted from the leg's start. Each round doubles the steps covered.
    fn sweep(&self, region: &Region) -> Region {
        let (mut swept, mut done, steps) = (region.clone(), 1, self.steps());
        while done < steps {
            let more = done.min(steps - done);
            swept = Region::union([(&swept, Point::ZERO), (&swept, self.after(more, steps) - self.from)]);
            done += more;
        }
        swept
    }

    fn stops(&self) -> impl Iterator<Item = Stop> {
        let steps = self.steps().max(1);
        let time = move |done: i32| part_way(&self.span, done.into(), steps.into());
        (0..steps).map(move |done| Stop { span: time(done)..time(done + 1), offset: self.after(done, steps) })
    }
}

impl Route {
    /// `keys` are times in milliseconds and moves; the last leg returns to the first key.
    pub fn new(duration: u32, keys: &[(u32, Point)]) -> Self {
        let round = keys.iter().copied().chain([(duration, keys[0].1)]);
        let legs = round.tuple_windows().map(|((start, from), (end, to))| Leg {
            span: from_ms(start)..from_ms(end),
            from,
            by: to - from,
        });
        Self { period: from_ms(duration), phase: 0, legs: legs.collect() }
    }

    pub fn of_ambient(ambient: &Ambient) -> Self {
        Self { phase: from_ms(ambient.offset), ..Self::new(ambient.duration, &ambient.keys) }
    }

    pub fn mirrored(mut self) -> Self {
        for leg in &mut self.legs {
            (leg.from.x, leg.by.x) = (-leg.from.x, -leg.by.x);
        }
        self
    }

    pub fn moves(&self) -> bool {
        self.legs.iter().any(|leg| leg.by != Point::ZERO)
    }

    pub fn offset_at(&self, time: Time) -> Point {
        let time = (time.rem_euclid(self.period) + self.phase) % self.period;
        let leg = &self.legs[self.legs.partition_point(|leg| leg.span.end <= time)];
        let steps = leg.steps().max(1);
        let done = i128::from(time - leg.span.start) * i128::from(steps) / i128::from(leg.span.end - leg.span.start);
        leg.after(done as i32, steps)
    }

    /// Every pixel that `region` covers on its way round.
    pub fn sweep(&self, region: &Region) -> Region {
        let legs = self.legs.iter().map(|leg| (leg.sweep(region), leg.from)).collect_vec();
        Region::union(legs.iter().map(|(swept, from)| (swept, *from)))
    }

    pub fn stops(&self) -> impl Iterator<Item = Stop> {
        self.legs.iter().flat_map(Leg::stops).filter(|stop| !stop.span.is_empty())
    }
}
