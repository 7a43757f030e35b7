//! Which frames an object shows, as its `states`, its `start` and the `#` in its name choose them.

use itertools::Itertools;

use super::definition::Definition;
use super::frames::Frames;
use super::pixel_map::loop_length;
use crate::model::Passability;
use crate::pixels::Point;
use crate::problem::{Place, Problem};
use crate::source::context::{LoadContext, all};
use crate::source::keys::StepCounter;
use crate::source::names::{composed, fits_word, suggest_or_list};
use crate::source::syntax::Field;
use crate::{graph, limits};

/// A state before it is drawn.
#[derive(Default)]
pub struct Clip {
    pub name: String,
    /// At least one frame's number, each with its milliseconds.
    pub frames: Vec<(usize, u32)>,
    pub once: bool,
    pub then: Option<usize>,
    pub moves: Vec<(u32, Point)>,
    pub flip: bool,
}

pub enum FrameChoice {
    /// No states: every frame loop plays as it is.
    Everything,
    /// No states, but only some of the frames.
    Loop(Clip),
    States {
        clips: Vec<Clip>,
        start: usize,
    },
}

impl FrameChoice {
    pub fn clips(&self) -> &[Clip] {
        match self {
            Self::Everything => &[],
            Self::Loop(clip) => std::slice::from_ref(clip),
            Self::States { clips, .. } => clips,
        }
    }
}

/// What an object, with all that it extends, says about its states.
pub struct StateSettings<'a> {
    /// Each state's name, key and value. A sprite's own replace and follow those of the sprite that it extends.
    states: Vec<(&'a str, Field<'a>, Field<'a>)>,
    start: Option<Field<'a>>,
    /// What follows the `#` in a name, and where that name is written.
    selector: Option<(&'a str, Option<&'a Place>)>,
}

impl<'a> StateSettings<'a> {
    /// `chain` goes from the object down to what it extends.
    pub fn new(chain: &[&'a Definition], cx: &mut LoadContext) -> Self {
        let mut settings = Self { states: Vec::new(), start: None, selector: None };
        for &object in chain.iter().rev() {
            if let Some(root) = object.root().filter(|root| root.get("states").or(root.get("start")).is_some()) {
                settings.start = root.get("start").or(settings.start);
                settings.selector = None;
                let inherited = settings.states.len();
                for state in root.few_members_of("states", limits::STATES, cx) {
                    match settings.states[..inherited].iter_mut().find(|(name, ..)| *name == state.0) {
                        Some(replaced) => *replaced = state,
                        None => settings.states.push(state),
                    }
                }
            }
            settings.selector =
                object.selector.as_deref().map(|name| (name, object.named_at.as_ref())).or(settings.selector);
        }
        settings
    }

    /// Whether it may ask for frames by their numbers.
    pub fn picks_frames(&self) -> bool {
        !self.states.is_empty() || self.start.is_some() || self.selector.is_some()
    }

    /// The selector, unless it names one of the `states`. It may name a tag.
    pub fn tag(&self) -> Option<&'a str> {
        self.selector.map(|(name, _)| name).filter(|name| self.states.iter().all(|(state, ..)| state != name))
    }

    /// The `walkable` and `solid` of the state that the name picks, or else of the first of `roots` to have them.
    pub fn passability(&self, roots: &[Field]) -> Passability {
        let picked = self.states.iter().filter(|(name, ..)| self.selector.is_some_and(|(picked, _)| picked == *name));
        picked
            .map(|(.., state)| state)
            .chain(roots)
            .map(|field| field.passability())
            .fold(Passability::default(), Passability::or)
    }

    pub fn select(&self, frames: &Frames, cx: &mut LoadContext) -> Option<FrameChoice> {
        if matches!(frames, Frames::Image(image) if image.has_named_tag) {
            return Some(FrameChoice::Everything);
        }
        let clips = self.clips(frames, cx)?;
        let start = self.start.map_or(Some(0), |field| find(clips.iter().map(|clip| clip.name.as_str()), field, cx))?;
        match self.selector {
            Some((name, place)) => cx.ok(pick(name, clips, frames).map_err(|problem| problem.near(place))),
            None if clips.is_empty() => Some(FrameChoice::Everything),
            None => Some(FrameChoice::States { clips, start }),
        }
    }

    fn clips(&self, frames: &Frames, cx: &mut LoadContext) -> Option<Vec<Clip>> {
        let (clips, place) = match (self.states.first(), self.start) {
            (Some(&(_, first, _)), _) => {
                let count = cx.ok_at(first, frames.count())?;
                let mut reader = ClipReader { settings: self, frames, count, steps: StepCounter::default() };
                (all(self.states.iter().map(|&state| reader.clip(state, cx)))?, first)
            }
            (None, Some(start)) => (cx.ok_at(start, clips_of_tags(frames))?, start),
            (None, None) => return Some(Vec::new()),
        };
        let total = clips.iter().map(|clip| clip.frames.len()).sum::<usize>() * frames.layer_count();
        if clips.len() > limits::STATES || total > limits::STATE_FRAMES {
            let hint = format!("the limits are {} states and {} frames", limits::STATES, limits::STATE_FRAMES);
            cx.error(place, format!("these {} states have {total} frames in all their layers", clips.len()), hint);
            return None;
        }
        let is_long = |&first: &usize| graph::chain(first, |clip| clips[clip].then).nth(limits::THEN).is_some();
        if let Some(first) = (0..clips.len()).find(is_long) {
            let (name, key, _) = self.states[first];
            let hint = format!("the limit is {} states; join some of them into one with more frames", limits::THEN);
            cx.error(key, format!("the chain of `then` from `{name}` is too long"), hint);
            return None;
        }
        Some(clips)
    }
}

struct ClipReader<'a> {
    settings: &'a StateSettings<'a>,
    frames: &'a Frames,
    count: usize,
    steps: StepCounter,
}

impl ClipReader<'_> {
    /// A state is a frame's number, a list of them, or a record.
    fn clip(&mut self, (name, key, state): (&str, Field, Field), cx: &mut LoadContext) -> Option<Clip> {
        cx.check_word(key, "state", name);
        let once = state.get("loop").and_then(Field::flag) == Some(false);
        let then = state.key("then").and_then(|key| {
            if !once {
                cx.error(key, format!("`{name}` loops, so it never goes on to `then`"), "add `loop: false`");
            }
            find(self.settings.states.iter().map(|(name, ..)| *name), state.get("then")?, cx)
        });
        let list = state.get("frames").unwrap_or(state);
        let numbers = list.whole::<usize>().map(|_| list).into_iter().chain(list.items());
        let ms = state.get("ms").and_then(Field::whole);
        let frames = all(numbers.map(|field| {
            let number = cx.ok_at(field, frame_number(field.whole()?, self.count))?;
            Some((number, ms.unwrap_or_else(|| self.frames.ms(number))))
        }));
        let frames = frames.filter(|frames| !frames.is_empty())?;
        let length = cx.ok_at(state.get("ms").unwrap_or(list), length(&frames))?;
        let moves = match state.get("move") {
            Some(keys) if once => self.steps.moves_once(keys, length, cx)?,
            Some(keys) => self.steps.moves(keys, length, cx)?,
            None => Vec::new(),
        };
        let flip = state.get("flip").and_then(Field::flag).unwrap_or(false);
        Some(Clip { name: name.into(), frames, once, then, moves, flip })
    }
}

/// A loop for each tag. What a state's name cannot hold, such as a space, becomes a hyphen.
fn clips_of_tags(frames: &Frames) -> Result<Vec<Clip>, Problem> {
    let name = |tag: &str| composed(tag).split(|c| !fits_word(c)).filter(|word| !word.is_empty()).join("-");
    let named = frames.tags().iter().map(|tag| (name(&tag.name), tag)).filter(|(name, _)| !name.is_empty());
    let clips = named.unique_by(|(name, _)| name.clone()).map(|(name, tag)| {
        let frames = tag.frames.iter().map(|&number| (number, frames.ms(number))).collect_vec();
        length(&frames).map(|_| Clip { name, frames, ..Clip::default() })
    });
    clips.collect()
}

/// Only the state or the frame that `name` names.
fn pick(name: &str, mut clips: Vec<Clip>, frames: &Frames) -> Result<FrameChoice, Problem> {
    if let Some(index) = clips.iter().position(|clip| clip.name == name) {
        let mut clip = clips.swap_remove(index);
        clip.then = (clip.then == Some(index)).then_some(0);
        let only_loops = !clip.once && clip.moves.is_empty();
        return Ok(if only_loops {
            FrameChoice::Loop(clip)
        } else {
            FrameChoice::States { clips: vec![clip], start: 0 }
        });
    }
    let Ok(number) = name.parse() else {
        let known = clips.iter().map(|clip| &clip.name).chain(frames.tags().iter().map(|tag| &tag.name));
        let hint = suggest_or_list(name, known.map(String::as_str));
        let hint = hint.unwrap_or("the object has none; a number after the `#` picks a frame".into());
        return Err(Problem::error(format!("there is no state or tag `{name}`")).hint(hint));
    };
    let number = frame_number(number, frames.count()?)?;
    Ok(FrameChoice::Loop(Clip { frames: vec![(number, frames.ms(number))], ..Clip::default() }))
}

/// The index among `names` of the state that `field` names.
pub fn find<'a>(names: impl Iterator<Item = &'a str> + Clone, field: Field, cx: &mut LoadContext) -> Option<usize> {
    let name = field.name()?;
    let index = names.clone().position(|known| known == name);
    if index.is_none() && !cx.is_full() {
        let hint = suggest_or_list(&name, names).unwrap_or("give the object `states`".into());
        cx.error(field, format!("there is no state `{name}`"), hint);
    }
    index
}

fn frame_number(number: usize, count: usize) -> Result<usize, Problem> {
    if number >= count {
        let hint = format!("frames are numbered from 0, and the last is {}", count - 1);
        return Err(Problem::error(format!("there is no frame {number}")).hint(hint));
    }
    Ok(number)
}

fn length(frames: &[(usize, u32)]) -> Result<u32, Problem> {
    loop_length(frames.iter().map(|(_, ms)| u64::from(*ms)).sum())
}
