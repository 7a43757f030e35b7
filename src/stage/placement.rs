//! One item to a tree: items become their poses, objects their states, rigs their parts, and those their layers.

use std::sync::Arc;

use itertools::Itertools;

use super::page::{Actions, Case, Phase, Switch, Trigger};
use super::{Art, Tree, Wrapper};
use crate::model::{Action, Ambient, Facing, Item, ItemPath, Look, Object, Repeat, State};
use crate::motion::{self, Clock, Pose, Rest, Tick, Track, Trajectory, Windows};
use crate::pixels::Point;

type Trees = Vec<Tree<Art>>;

/// Where and for whom an object is drawn.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub at: Point,
    pub flip: bool,
    pub item: Option<&'a ItemPath>,
    pub tick: Tick,
    /// The names that are in `data-state` from the start.
    pub page_states: &'a [String],
    /// What the item and the groups round it set off by their attributes, hovers and clicks, the weakest first.
    pub triggers: &'a [Trigger],
}

impl Placement<'_> {
    /// An item's art, with only the poses that it takes while it is `needed`. It is right whenever it is `shown`.
    pub fn looks(self, item: &Item, track: Option<&Track>, needed: &Windows, shown: &Windows) -> Trees {
        let Some(Track { poses, .. }) = track else { return self.of_item(item, &item.object, item.facing) };
        let taken = poses.iter().filter(|pose| !pose.windows.intersection(needed).is_never());
        let looks = taken.flat_map(|Pose { object, facing, state, windows }| {
            let art = match state {
                Some((state, clock)) => self.state(&object.states[*state], clock),
                None => self.of_item(item, object, Some(*facing)),
            };
            if windows.intersection(shown) == *shown { art } else { Wrapper::Shown(windows.clone()).round(art) }
        });
        if poses.iter().all(|pose| pose.state.is_none()) {
            return looks.collect();
        }
        // The page cannot change a state that the track picks, but the pointer can.
        let (states, rules): (Vec<_>, Vec<_>) =
            (1..).zip(self.pointed(&item.object)).map(|(case, (trigger, state))| (state, (trigger, case))).unzip();
        let pointed = states.into_iter().map(|state| self.playing(&item.object, state));
        switch(Switch { default: 0, shown: 0, rules }, [looks.collect()].into_iter().chain(pointed).collect())
    }

    pub fn object(self, object: &Arc<Object>, facing: Option<Facing>) -> Trees {
        if object.states.is_empty() {
            self.timed(object, facing, &Clock::Free)
        } else {
            self.states(object, object.start)
        }
    }

    /// Puts an ambient and actions round the children.
    pub fn moved(self, ambient: Option<&Ambient>, actions: &[Action], children: Trees) -> Trees {
        let placed = |trajectory| {
            let trajectory = self.tick.trajectory(trajectory);
            if self.flip { trajectory.mirrored() } else { trajectory }
        };
        let ambient = ambient.map(Trajectory::of_ambient).map(placed);
        if !actions.is_empty() {
            let play = |action: &Action| (action.name.clone(), placed(Trajectory::held(action.duration, &action.keys)));
            return Wrapper::Actions(Arc::new(Actions { ambient, by_name: actions.iter().map(play).collect() }))
                .round(children);
        }
        ambient.into_iter().fold(children, |children, ambient| Wrapper::Moved(Arc::new(ambient)).round(children))
    }

    /// What `draw` gives, on each spot of the repeat if there is one.
    pub fn repeated(self, repeat: Option<&Repeat>, draw: impl Fn(Self) -> Trees) -> Trees {
        let Some(Repeat { offsets, drifts }) = repeat else { return draw(self) };
        let all = offsets.iter().flat_map(|&offset| draw(Self { at: self.at + offset, ..self })).collect();
        let trajectories = drifts.iter().map(|&drift| self.tick.trajectory(Trajectory::of_drift(drift)));
        trajectories.fold(all, |inside, trajectory| Wrapper::Moved(Arc::new(trajectory)).round(inside))
    }

    fn of_item(self, item: &Item, object: &Arc<Object>, facing: Option<Facing>) -> Trees {
        if object.states.is_empty() {
            self.object(object, facing)
        } else {
            self.states(object, item.first_state(object))
        }
    }

    /// A case for each state. One that plays once has a second, so that `data-play` can start it while it shows.
    fn states(self, object: &Object, first: usize) -> Trees {
        let all = || object.states.iter().enumerate();
        let played = all().filter(|(_, state)| state.once).map(|(index, _)| index).collect_vec();
        // The later of two states wins, so the page cannot ask for one before a state that is always asked for.
        let standing = object.states.iter().rposition(|state| self.page_states.contains(&state.name));
        let asked = all().skip(standing.unwrap_or(0)).map(|(index, state)| (Trigger::State(state.name.clone()), index));
        let plays = (object.states.len()..)
            .zip(&played)
            .map(|(case, &index)| (Trigger::Play(object.states[index].name.clone()), case));
        let rules = asked.chain(self.pointed(object)).chain(plays).collect_vec();
        let default = standing.unwrap_or(first);
        let holds = |trigger: &Trigger| match trigger {
            Trigger::State(name) if self.page_states.contains(name) => true,
            _ => matches!(trigger, Trigger::State(_) | Trigger::Play(_)) && self.triggers.contains(trigger),
        };
        let shown = rules.iter().rfind(|(trigger, _)| holds(trigger)).map_or(default, |&(_, case)| case);
        let cases = (0..object.states.len()).chain(played).map(|index| self.playing(object, index));
        switch(Switch { default, shown, rules }, cases.collect())
    }

    /// The pointer's triggers that ask for a state of this object, each with that state.
    fn pointed(self, object: &Object) -> impl Iterator<Item = (Trigger, usize)> {
        self.triggers.iter().filter_map(|trigger| match trigger {
            Trigger::Hover(pointed) | Trigger::Click(pointed) => Some((trigger.clone(), object.state(&pointed.state)?)),
            _ => None,
        })
    }

    /// A state from its beginning, and all that follows it.
    fn playing(self, object: &Object, first: usize) -> Trees {
        let (states, playback) = (&object.states, motion::playback(&object.states, first, self.tick));
        let mut phases = Vec::new();
        for (state, span) in &playback.once {
            let phase = Phase { start: span.start, ends: Some((states[*state].name.clone(), span.end)) };
            phases.extend(Wrapper::Phase(phase).round(self.state(&states[*state], &Clock::Free)));
        }
        let rest = match &playback.rest {
            Rest::Hold(state) => self.state(&states[*state], &Clock::Held),
            Rest::Loop(round) if round.len() == 1 => self.state(&states[round[0].0], &Clock::Free),
            Rest::Loop(round) => {
                let period = round[round.len() - 1].1.end;
                let turns = round.iter().flat_map(|(state, span)| {
                    let art = self.state(&states[*state], &Clock::Restarted { period, spans: vec![span.clone()] });
                    Wrapper::Shown(Windows::new(period, [span.clone()])).round(art)
                });
                turns.collect()
            }
        };
        phases.extend(Wrapper::Phase(Phase { start: playback.settles(), ends: None }).round(rest));
        phases
    }

    /// One state's frames and moves.
    fn state(self, state: &State, clock: &Clock) -> Trees {
        let Some(&(_, last)) = state.moves.last() else { return self.timed(&state.object, None, clock) };
        if *clock == Clock::Held {
            let last = if self.flip { Point::new(-last.x, last.y) } else { last };
            return Self { at: self.at + last, ..self }.timed(&state.object, None, clock);
        }
        let trajectory = clock.trajectory(self.tick.trajectory(Trajectory::of_state(state)));
        let trajectory = if self.flip { trajectory.mirrored() } else { trajectory };
        Wrapper::Moved(Arc::new(trajectory)).round(self.timed(&state.object, None, clock))
    }

    fn timed(self, object: &Arc<Object>, facing: Option<Facing>, clock: &Clock) -> Trees {
        match &object.look {
            Look::Layers(layers) => {
                let drawn = layers.iter().enumerate().flat_map(|(index, layer)| {
                    let (Self { at, flip, tick, .. }, item) = (self, self.item.cloned());
                    let art = Art { object: object.clone(), layer: index, flip, at, tick, clock: clock.clone(), item };
                    self.moved(layer.ambient.as_ref(), &layer.actions, hook(&layer.class, &[], vec![Tree::Leaf(art)]))
                });
                drawn.collect()
            }
            Look::Rig(rig) => {
                let drawn = rig.parts(object.facing(facing)).iter().flat_map(|part| {
                    let placement = Self { at: self.at + part.at, flip: part.flip, ..self };
                    self.moved(part.ambient.as_ref(), &[], placement.object(&part.object, None))
                });
                drawn.collect()
            }
        }
    }
}

/// Puts an author's class and `data-…` attributes round the children.
pub fn hook(class: &Option<String>, data: &[(String, String)], children: Trees) -> Trees {
    let class = class.iter().map(|class| ("class".to_owned(), class.clone()));
    Wrapper::Hook(class.chain(data.iter().cloned()).collect()).round(children)
}

fn switch(switch: Switch, mut cases: Vec<Trees>) -> Trees {
    if cases.len() == 1 {
        return cases.remove(0);
    }
    let switch = Arc::new(switch);
    let case = |(index, children)| Wrapper::Case(Case { switch: switch.clone(), index }).round(children);
    cases.into_iter().enumerate().flat_map(case).collect()
}
