//! How long a film is, and when its frames fall.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::limits::{DURATION, FILM_LOOP, FPS};
use crate::motion::{self, MILLISECOND, Span, Time};
use crate::pixels::{common_divisor, common_multiple};
use crate::problem::Problem;
use crate::source::Timing;
use crate::stage::{Art, Stage, Tree, Wrapper};

/// The milliseconds after which a scene with no loops is taken to repeat.
const STILL: i64 = 1000;
/// Some players and sites stumble over a video whose frames are longer than this many milliseconds.
const LONGEST_VIDEO_FRAME: u32 = 50;

pub struct Timeline {
    timing: Timing,
    /// In milliseconds.
    pub length: u32,
    /// The first whole millisecond after each of the scene's changes, from the film's start.
    changes: Vec<u32>,
    pub warnings: Vec<Problem>,
}

#[derive(Clone, Copy)]
pub struct Frame {
    /// The scene's moment that it shows, in milliseconds.
    pub time: f64,
    /// How many milliseconds it stays.
    pub ms: u32,
}

/// How finely a format can time its frames, in milliseconds.
pub struct Clock {
    pub format: &'static str,
    pub unit: u32,
    /// Browsers show a frame of 10 ms or less for 100 ms.
    pub shortest: u32,
}

/// So many frames in so many seconds.
#[derive(Clone, Copy)]
pub struct Rate(pub u32, pub u32);

/// Something in the scene that repeats.
#[derive(PartialEq, Eq, Hash)]
struct Loop {
    /// When it plays. Only a loop in a state that plays once has an end.
    span: Span,
    period: Time,
    /// In its first period, from its start.
    changes: Vec<Time>,
}

impl Timeline {
    pub fn new(stage: &Stage, timing: Timing) -> Result<Self, Problem> {
        let mut loops = FxHashSet::default();
        find_loops(&stage.trees, &(0..Time::MAX), &mut loops);
        let loops = loops.into_iter().collect_vec();
        let (start, mut warnings) = (motion::from_ms(timing.from), Vec::new());
        let length = match timing.to {
            Some(to) if to > timing.from => to - timing.from,
            Some(to) => {
                return Err(Problem::error(format!(
                    "`to` must be after `from`, and {to} is not after {}",
                    timing.from
                )));
            }
            None => {
                let period = common_period(&loops).unwrap_or_else(|longest| {
                    let message =
                        format!("the scene takes over {FILM_LOOP} ms to repeat, so the film jumps where it loops");
                    let hint = format!("give its loops lengths that divide the longest, {longest} ms, or set `to`");
                    warnings.push(Problem::warning(message).hint(hint));
                    longest
                });
                // Whole periods, enough to see the end of every state that plays once.
                let settling = loops.iter().map(|each| each.span.start - start).fold(0, Time::max) / MILLISECOND;
                ((settling / period + 1) * period).min(DURATION.into()) as u32
            }
        };
        let mut changes = vec![false; length as usize];
        let film = start..start + motion::from_ms(length - 1) + 1;
        let mut mark = |time: Time| changes[motion::ms_after(time - start) as usize] = true;
        for Loop { span, period, changes } in &loops {
            let Some(shared) = motion::shared(span, &film) else { continue };
            mark(shared.start);
            for change in changes {
                let first = shared.start + (span.start + change - shared.start).rem_euclid(*period);
                (first..shared.end).step_by(*period as usize).for_each(&mut mark);
            }
        }
        let changes = changes.into_iter().positions(|changes| changes).map(|ms| ms as u32).collect();
        Ok(Self { timing, length, changes, warnings })
    }

    /// The frames for a format in which each has a length of its own.
    pub fn frames(&mut self, clock: &Clock) -> Result<Vec<Frame>, Problem> {
        let Clock { format, unit, shortest } = *clock;
        let rounded = |ms: u32| (ms + unit / 2) / unit * unit;
        self.length = rounded(self.length).max(shortest);
        let mut starts = match self.timing.fps {
            Some(fps) if fps * shortest > 1000 => {
                return Err(Problem::error(format!(
                    "{format} cannot play more than {} frames a second",
                    1000 / shortest
                )));
            }
            Some(fps) => {
                let start = |time: f64| rounded(time as u32 - self.timing.from);
                self.steady(Rate(fps, 1)).map(|time| (start(time), time)).collect_vec()
            }
            None => self.at_changes(clock).into_iter().map(|ms| (ms, f64::from(self.timing.from + ms))).collect(),
        };
        starts.retain(|(start, _)| start + shortest <= self.length);
        let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([self.length]);
        Ok(starts.iter().zip(ends).map(|(&(start, time), end)| Frame { time, ms: end - start }).collect())
    }

    /// The rate for a video: the one asked for, or else one that has a frame at every change, or else the highest.
    pub fn rate(&mut self) -> Rate {
        if let Some(fps) = self.timing.fps {
            return Rate(fps, 1);
        }
        let beat =
            self.changes.iter().fold(self.length as i32, |beat, &change| common_divisor(beat, change as i32)) as u32;
        if beat * FPS >= 1000 {
            return Rate(1000 * beat.div_ceil(LONGEST_VIDEO_FRAME), beat);
        }
        self.warn_of_delay(format!("the video has {FPS} frames a second"), 1000_u32.div_ceil(FPS));
        Rate(FPS, 1)
    }

    /// The scene's moments at a steady rate, in milliseconds.
    pub fn steady(&self, Rate(frames, seconds): Rate) -> impl ExactSizeIterator<Item = f64> + use<> {
        let (from, ms) = (f64::from(self.timing.from), 1000 * u64::from(seconds));
        let count = (u64::from(self.length) * u64::from(frames)).div_ceil(ms) as usize;
        (0..count).map(move |frame| from + (frame as u64 * ms) as f64 / f64::from(frames))
    }

    /// The start of each frame: as soon after a change as the clock allows.
    fn at_changes(&mut self, &Clock { format, unit, shortest }: &Clock) -> Vec<u32> {
        let (mut starts, mut last, mut delay) = (vec![0], 0, 0);
        for &change in &self.changes {
            if change > last {
                last = change.next_multiple_of(unit).max(last + shortest);
                starts.push(last);
            }
            delay = delay.max(if last + shortest > self.length { self.length.abs_diff(change) } else { last - change });
        }
        if delay > 0 {
            let steps = if unit > 1 { format!(", in steps of {unit} ms") } else { String::new() };
            self.warn_of_delay(format!("a frame of {format} lasts {shortest} ms or more{steps}"), delay);
        }
        starts
    }

    fn warn_of_delay(&mut self, reason: String, ms: u32) {
        let warning = Problem::warning(format!("{reason}, so some changes come up to {ms} ms late"));
        self.warnings
            .push(warning.hint("give the scene a `tick` of 20 or a multiple, or choose a steady rate with `fps`"));
    }
}

/// The milliseconds after which all the loops repeat together. If that is over the limit, the error is the longest loop.
fn common_period(loops: &[Loop]) -> Result<i64, i64> {
    let lasting = loops.iter().filter(|each| each.span.end == Time::MAX && !each.changes.is_empty());
    let mut periods = lasting.map(|each| each.period / MILLISECOND);
    let Some(longest) = periods.clone().max() else { return Ok(STILL) };
    let limit = longest.max(FILM_LOOP.into());
    let multiple = |a: i64, b: i64| common_multiple(a as u32, b as u32) as i64;
    periods.try_fold(longest, |common, period| Some(multiple(common, period)).filter(|&ms| ms <= limit)).ok_or(longest)
}

/// The loops in trees that play during `span`.
fn find_loops(trees: &[Tree<Art>], span: &Span, loops: &mut FxHashSet<Loop>) {
    let timed = |(period, changes)| Loop { span: span.clone(), period, changes };
    for tree in trees {
        match tree {
            Tree::Leaf(art) if art.frames().nth(1).is_none() => {}
            Tree::Leaf(art) => {
                let changes = art.frames().map(|(_, span)| span.start).collect();
                loops.insert(timed(art.clock.changes(changes, art.period())));
            }
            Tree::Wrap(Wrapper::Case(case), _) if !case.shows() => {}
            Tree::Wrap(Wrapper::Phase(phase), children) => {
                let span = span.start + phase.start..phase.ends.as_ref().map_or(span.end, |(_, end)| span.start + end);
                find_loops(children, &span, loops);
                // The start of a phase is a change, even if nothing in it moves.
                loops.insert(Loop { span, period: MILLISECOND, changes: Vec::new() });
            }
            Tree::Wrap(wrapper, children) => {
                loops.extend(wrapper.period().map(|period| timed((period, wrapper.changes().collect()))));
                find_loops(children, span, loops);
            }
        }
    }
}
