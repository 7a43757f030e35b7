//! What a state shows at a time. The picture, the SVG and tracks all follow [`playback`].

use itertools::Itertools;

use super::{Leg, Span, Stop, Tick, Time, Trajectory, Windows, from_ms, shared};
use crate::model::State;

/// What follows from beginning a state.
#[derive(Debug, PartialEq, Eq)]
pub struct Playback {
    /// The states that play once, each with its time from the beginning.
    pub once: Vec<(usize, Span)>,
    /// What comes after them, for ever.
    pub rest: Rest,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Rest {
    /// The last frame and key of this state.
    Hold(usize),
    /// These states in turn, each with its time in the round: a state that loops, or a chain that leads back to itself.
    Loop(Vec<(usize, Span)>),
}

pub fn playback(states: &[State], first: usize, tick: Tick) -> Playback {
    let in_turn = |chain: &[usize]| {
        let timed = chain.iter().scan(0, |end, &state| {
            let start = std::mem::replace(end, *end + tick.period(from_ms(states[state].length)));
            Some((state, start..*end))
        });
        timed.collect_vec()
    };
    let (mut chain, mut next) = (Vec::new(), first);
    let rest = loop {
        if let Some(again) = chain.iter().position(|&state| state == next) {
            break Rest::Loop(in_turn(&chain[again..]));
        }
        if !states[next].once {
            break Rest::Loop(in_turn(&[next]));
        }
        chain.push(next);
        match states[next].then {
            Some(then) => next = then,
            None => break Rest::Hold(next),
        }
    };
    Playback { once: in_turn(&chain), rest }
}

impl Playback {
    /// When the rest begins.
    pub fn settles(&self) -> Time {
        self.once.last().map_or(0, |(_, span)| span.end)
    }

    /// Each state that shows during `span` if the playback begins at its start, with its part of the span. The flag is
    /// set for a state that is held, and else the state starts from its first frame.
    pub fn during(&self, span: &Span) -> Vec<(usize, Span, bool)> {
        let from =
            |start: Time| move |(state, own): &(usize, Span)| (*state, start + own.start..start + own.end, false);
        let settled = span.start + self.settles();
        let mut parts = self.once.iter().map(from(span.start)).collect_vec();
        match &self.rest {
            Rest::Hold(state) => parts.push((*state, settled..span.end, true)),
            Rest::Loop(round) if round.len() == 1 => parts.push((round[0].0, settled..span.end, false)),
            Rest::Loop(round) => {
                let starts = (settled..span.end).step_by(round[round.len() - 1].1.end as usize);
                parts.extend(starts.flat_map(|start| round.iter().map(from(start))));
            }
        }
        parts.into_iter().filter_map(|(state, part, held)| Some((state, shared(&part, span)?, held))).collect()
    }
}

/// How a loop's own time follows the time round it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Clock {
    /// It runs on from time 0.
    #[default]
    Free,
    /// It stands at its very end.
    Held,
    /// It starts again at the start of each of these spans of a longer loop, and shows only in them.
    Restarted { period: Time, spans: Vec<Span> },
    /// It runs on as if it had started at this time, which is below its length.
    Delayed(Time),
}

impl Clock {
    /// The time in a loop of this `length`.
    pub fn own_time(&self, time: Time, length: Time) -> Time {
        match self {
            Self::Free => time.rem_euclid(length),
            Self::Held => length - 1,
            Self::Delayed(delay) => (time - delay).rem_euclid(length),
            Self::Restarted { period, spans } => {
                let time = time.rem_euclid(*period);
                let begun = spans.partition_point(|span| span.start <= time).checked_sub(1);
                (time - begun.map_or(time, |span| spans[span].start)) % length
            }
        }
    }

    pub fn windows(&self, own: &Windows) -> Windows {
        if own.is_always() || *self == Self::Free {
            return own.clone();
        }
        let (period, parts) = self.retimed(own.changes().collect(), own.period());
        Windows::new(period, parts.into_iter().filter(|(_, time)| own.contains(*time)).map(|(span, _)| span))
    }

    pub fn trajectory(&self, own: Trajectory) -> Trajectory {
        if *self == Self::Free {
            return own;
        }
        let (period, parts) = self.retimed(own.changes().collect(), own.period);
        let stops = parts.into_iter().map(|(span, time)| Stop { span, offset: own.offset_at(time) }).collect_vec();
        let end = stops[0].offset;
        Trajectory { period, phase: 0, legs: Leg::through(stops.into_iter(), end) }
    }

    /// The outer period, and the times in it at which an inner loop with these `changes` may change.
    pub fn changes(&self, changes: Vec<Time>, length: Time) -> (Time, Vec<Time>) {
        let (period, parts) = self.retimed(changes, length);
        (period, parts.iter().filter(|_| parts.len() > 1).map(|(span, _)| span.start).collect())
    }

    /// Cuts the outer loop wherever an inner loop has one of its `changes`. Gives the outer period, and each part with
    /// the inner time that it starts at.
    fn retimed(&self, changes: Vec<Time>, length: Time) -> (Time, Vec<(Span, Time)>) {
        let (period, cuts) = match self {
            Self::Free => (length, changes),
            Self::Held => (length, Vec::new()),
            Self::Delayed(delay) => (length, changes.iter().map(|time| (time + delay) % length).collect()),
            Self::Restarted { period, spans } => {
                let cuts = spans.iter().flat_map(|span| {
                    let rounds = span.clone().step_by(length as usize).cartesian_product(&changes);
                    rounds.map(|(start, time)| start + time).filter(|time| span.contains(time)).chain([span.start])
                });
                (*period, cuts.collect())
            }
        };
        let cuts = cuts.into_iter().chain([0, period]).sorted_unstable().dedup();
        (period, cuts.tuple_windows().map(|(start, end)| (start..end, self.own_time(start, length))).collect())
    }
}
