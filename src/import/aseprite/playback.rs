//! The order in which frames play. As in Aseprite, the tags inside a range play with their own direction and repeats.

use std::cmp::Reverse;

use itertools::Itertools;

use super::file::Tag;
use crate::import::selection::not_found;
use crate::problem::Problem;
use crate::{import, limits};

/// The frames of one turn of the loop: that of the tag called `name`, or of all the file's `frames`.
pub fn order(tags: &[Tag], frames: usize, name: Option<&str>) -> Result<Vec<usize>, Problem> {
    let clamp = |tag: &Tag| Tag { first: tag.first.min(frames - 1), last: tag.last.min(frames - 1), ..tag.clone() };
    let mut inner = tags.iter().map(clamp).sorted_by_key(|tag| (tag.first, Reverse(tag.last))).collect_vec();
    let outer = match name {
        Some(name) => {
            let named = tags.iter().find(|tag| tag.name == name);
            let named = clamp(named.ok_or_else(|| not_found("tag", name, tags.iter().map(|tag| &*tag.name)))?);
            // Another tag on the very same frames is another way to play them, not a part of this one.
            inner.retain(|tag| (tag.first, tag.last) != (named.first, named.last));
            named
        }
        None => Tag { last: frames - 1, ..Tag::default() },
    };
    let steps = steps(&outer, &inner, outer.reversed);
    let mut order = Vec::new();
    steps.iter().try_for_each(|step| step.play(outer.reversed, 0, &mut order))?;
    // A ping-pong that loops shows its two ends once.
    if let (true, [_, between @ .., _]) = (outer.ping_pong, &steps[..]) {
        between.iter().rev().try_for_each(|step| step.play(!outer.reversed, 0, &mut order))?;
    }
    Ok(order)
}

/// The loop of each tag. A name that several have, as Aseprite allows, means the first.
pub fn loops(tags: &[Tag], frames: usize) -> Result<Vec<import::Tag>, Problem> {
    if tags.len() > limits::STATES {
        return Err(Problem::error(format!("{} tags are past the limit of {} states", tags.len(), limits::STATES)));
    }
    let played = |tag: &Tag| Ok(import::Tag { name: tag.name.clone(), frames: order(tags, frames, Some(&tag.name))? });
    tags.iter().unique_by(|tag| &tag.name).map(played).collect()
}

enum Step<'a> {
    Frame(usize),
    /// With the tags after it, among which are those inside it.
    Tag(&'a Tag, &'a [Tag]),
}

/// One pass over `outer`: the outermost of `tags` that lie inside it, and the frames that those leave.
/// `tags` are sorted by their first frame, and then longest first. Two that overlap play one after the other.
fn steps<'a>(outer: &Tag, tags: &'a [Tag], backwards: bool) -> Vec<Step<'a>> {
    let (mut steps, mut next) = (Vec::new(), outer.first);
    for (index, tag) in tags.iter().enumerate().take_while(|(_, tag)| tag.first <= outer.last) {
        if tag.first >= outer.first && (next..=outer.last).contains(&tag.last) {
            steps.extend((next..tag.first).map(Step::Frame));
            steps.push(Step::Tag(tag, &tags[index + 1..]));
            next = tag.last + 1;
        }
    }
    steps.extend((next..=outer.last).map(Step::Frame));
    if backwards {
        steps.reverse();
    }
    steps
}

impl Step<'_> {
    /// `backwards` is the direction of the pass that the step is in, and `depth` the number of tags round it.
    fn play(&self, backwards: bool, depth: usize, order: &mut Vec<usize>) -> Result<(), Problem> {
        match *self {
            Self::Frame(_) if order.len() == limits::FRAMES => {
                Err(Problem::error(format!("the loop is past the limit of {} frames", limits::FRAMES)))
            }
            Self::Frame(frame) => {
                order.push(frame);
                Ok(())
            }
            Self::Tag(..) if depth == limits::NESTING => {
                Err(Problem::error(format!("tags are nested past the limit of {}", limits::NESTING)))
            }
            Self::Tag(tag, later) => play_inner(tag, later, backwards != tag.reversed, depth + 1, order),
        }
    }
}

fn play_inner(
    tag: &Tag,
    later: &[Tag],
    mut backwards: bool,
    depth: usize,
    order: &mut Vec<usize>,
) -> Result<(), Problem> {
    let mut steps = steps(tag, later, backwards);
    // Each way of a ping-pong counts as a repeat. A tag that repeats for ever plays once, or there and back.
    let passes = if tag.repeats == 0 { 1 + u16::from(tag.ping_pong) } else { tag.repeats };
    for pass in 0..passes {
        let turns = tag.ping_pong && pass > 0;
        if turns {
            steps.reverse();
            backwards = !backwards;
        }
        let played_already = usize::from(turns && steps.len() > 1);
        steps[played_already..].iter().try_for_each(|step| step.play(backwards, depth, order))?;
    }
    Ok(())
}
