use itertools::Itertools;

use super::{Span, Time, from_ms, part_way};
use crate::model::{Ambient, Drift, State, step_counts};
use crate::pixels::{Point, Rect, Region};

/// An offset that goes round a loop in whole-pixel steps: a track's moves, or an ambient's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trajectory {
    pub period: Time,
    /// How far round the loop it is at time 0. Legs and stops are timed from the loop's start.
    pub phase: Time,
    /// They fill the loop, and each starts where the one before it ends. The first need not start where the last ends.
    pub legs: Vec<Leg>,
}

/// A straight move at an even pace, or a wait.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Leg {
    pub span: Span,
    pub from: Point,
    pub by: Point,
    /// How many equal steps x and y take. The last step of each falls at the end of the span.
    pub steps: [i32; 2],
}

/// The time between two steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    pub span: Span,
    pub offset: Point,
}

impl Leg {
    /// The fewest legs that make these stops, and then step to `end`.
    pub fn through(stops: impl Iterator<Item = Stop>, end: Point) -> Vec<Self> {
        let mut stops = stops.peekable();
        let steps = std::iter::from_fn(|| {
            let Stop { span, offset } = stops.next()?;
            Some(Self { span, from: offset, by: stops.peek().map_or(end, |next| next.offset) - offset, steps: [1; 2] })
        });
        let joined = steps.coalesce(|leg, step| {
            let [steps, _] = leg.steps;
            let longer =
                Self { span: leg.span.start..step.span.end, by: leg.by + step.by, steps: [steps + 1; 2], ..leg };
            // Thirds of a second differ by a nanosecond.
            let keeps_pace = part_way(&longer.span, steps.into(), (steps + 1).into()).abs_diff(step.span.start) <= 1;
            if keeps_pace && step.by * steps == leg.by { Ok(longer) } else { Err((leg, step)) }
        });
        joined.collect()
    }

    pub fn moves(&self) -> bool {
        self.by != Point::ZERO
    }

    /// Whether x and y take their steps at different times.
    pub(super) fn glides(&self) -> bool {
        self.steps[0] != self.steps[1]
    }

    fn offset_at(&self, time: Time) -> Point {
        let (passed, length) = (time - self.span.start, self.span.end - self.span.start);
        let along = |pixels: i32, steps: i32| pixels / steps * (passed * Time::from(steps) / length) as i32;
        self.from + Point::new(along(self.by.x, self.steps[0]), along(self.by.y, self.steps[1]))
    }

    pub(super) fn stops(&self) -> impl Iterator<Item = Stop> {
        let times = |steps: i32| (0..=steps).map(move |done| part_way(&self.span, done.into(), steps.into()));
        let changes = times(self.steps[0]).merge(times(if self.glides() { self.steps[1] } else { 1 })).dedup();
        changes.tuple_windows().map(|(start, end)| Stop { span: start..end, offset: self.offset_at(start) })
    }

    /// Every pixel that `region` covers on this leg, counted from the leg's start.
    fn sweep(&self, region: &Region) -> Region {
        if self.glides() {
            return Region::union(self.stops().map(|stop| (region, stop.offset - self.from)));
        }
        // Each round doubles the steps covered.
        let (mut swept, mut done, [steps, _]) = (region.clone(), 1, self.steps);
        while done < steps {
            let more = done.min(steps - done);
            let further = Point::new(self.by.x / steps, self.by.y / steps) * more;
            swept = Region::union([(&swept, Point::ZERO), (&swept, further)]);
            done += more;
        }
        swept
    }
}

impl Trajectory {
    /// Each key is a time in milliseconds, a move, and whether the item shows from then on.
    /// The last leg returns to the first key.
    pub fn new(duration: u32, keys: &[(u32, Point, bool)]) -> Self {
        let round = keys.iter().copied().chain([(duration, keys[0].1, true)]);
        let legs = round.tuple_windows().map(|((start, from, shown), (end, to, _))| Leg {
            span: from_ms(start)..from_ms(end),
            from,
            by: to - from,
            steps: step_counts(to - from, end - start, shown),
        });
        Self { period: from_ms(duration), phase: 0, legs: legs.collect() }
    }

    pub fn of_ambient(ambient: &Ambient) -> Self {
        let keys = ambient.keys.iter().map(|&(time, offset)| (time, offset, true)).collect_vec();
        Self { phase: from_ms(ambient.offset), ..Self::new(ambient.duration, &keys) }
    }

    /// It does not come back, but starts again.
    pub fn of_drift(Drift { by, ms }: Drift) -> Self {
        let leg = Leg { span: 0..from_ms(ms), from: Point::ZERO, by, steps: [by.steps(); 2] };
        Self { period: leg.span.end, phase: 0, legs: vec![leg] }
    }

    /// Moves that play once: the last key holds until the end.
    pub fn held(duration: u32, keys: &[(u32, Point)]) -> Self {
        let mut held = Self::of_ambient(&Ambient { duration, offset: 0, keys: keys.to_vec() });
        if let Some(last) = held.legs.last_mut() {
            (last.by, last.steps) = (Point::ZERO, [1; 2]);
        }
        held
    }

    /// The state must have moves.
    pub fn of_state(State { length, moves, once, .. }: &State) -> Self {
        if *once {
            Self::held(*length, moves)
        } else {
            Self::of_ambient(&Ambient { duration: *length, offset: 0, keys: moves.clone() })
        }
    }

    pub fn mirrored(mut self) -> Self {
        for leg in &mut self.legs {
            (leg.from.x, leg.by.x) = (-leg.from.x, -leg.by.x);
        }
        self
    }

    pub fn moves(&self) -> bool {
        self.legs.iter().any(Leg::moves)
    }

    pub fn offset_at(&self, time: Time) -> Point {
        let time = (time.rem_euclid(self.period) + self.phase) % self.period;
        self.legs[self.legs.partition_point(|leg| leg.span.end <= time)].offset_at(time)
    }

    /// From where it is at time 0.
    pub fn shift_at(&self, time: Time) -> Point {
        self.offset_at(time) - self.offset_at(0)
    }

    /// The times in the first period at which it takes a step.
    pub fn changes(&self) -> impl Iterator<Item = Time> {
        let steps = self.legs.iter().filter(|leg| leg.moves()).flat_map(Leg::stops).map(|stop| stop.span.end);
        let last = &self.legs[self.legs.len() - 1];
        let restart = (!last.moves() && last.from != self.legs[0].from).then_some(self.period);
        steps.chain(restart).map(|time| (time - self.phase).rem_euclid(self.period))
    }

    /// The rectangle round all the places that it takes `rect` to.
    pub fn span_of(&self, rect: Rect) -> Rect {
        Rect::around(self.legs.iter().flat_map(|leg| [leg.from, leg.from + leg.by]).map(|corner| rect.moved(corner)))
    }

    /// Every pixel that `region` covers on its way round.
    pub fn sweep(&self, region: &Region) -> Region {
        let legs = self.legs.iter().map(|leg| (leg.sweep(region), leg.from)).collect_vec();
        Region::union(legs.iter().map(|(swept, from)| (swept, *from)))
    }

    pub fn stops(&self) -> impl Iterator<Item = Stop> {
        self.legs.iter().flat_map(Leg::stops)
    }

    /// The legs, with each that glides cut into its single steps.
    pub fn even_legs(&self) -> impl Iterator<Item = Leg> {
        self.legs.iter().flat_map(|leg| {
            let step =
                |Stop { span, offset }| Leg { by: leg.offset_at(span.end) - offset, span, from: offset, steps: [1; 2] };
            if leg.glides() { leg.stops().map(step).collect() } else { vec![leg.clone()] }
        })
    }

    /// Trajectories that add up to this one, in each of which x and y step together, as one CSS animation needs.
    /// That is this one alone unless it glides, and else its x and its y.
    pub fn without_glides(&self) -> Vec<Self> {
        if !self.legs.iter().any(Leg::glides) {
            return vec![self.clone()];
        }
        let along = |axis: usize| {
            let only = |point: Point| [Point::new(point.x, 0), Point::new(0, point.y)][axis];
            let leg =
                |leg: &Leg| Leg { from: only(leg.from), by: only(leg.by), steps: [leg.steps[axis]; 2], ..leg.clone() };
            Self { legs: self.legs.iter().map(leg).collect(), ..*self }
        };
        vec![along(0), along(1)]
    }
}
