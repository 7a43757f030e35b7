//! A group sorts as one thing, so ground in one list can be drawn over an item that stands on it in another.
//! After a gesture in the editor, such an item moves to the list of its ground.

use std::borrow::Cow;

use itertools::Itertools;

use super::batch::Edited;
use super::{Outcome, Reply};
use crate::model::{Entry, Group, Interaction, Item, ItemPath, Scene};
use crate::motion::{self, Track};
use crate::pixels::Point;

/// What the user is looking at.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub ms: u32,
    pub variant: Option<&'a str>,
}

/// Moves those of the edited items that their ground covers, and gives a reply for each move.
pub fn regroup(edited: &mut Edited, replies: &[Reply], Sight { ms, variant }: Sight) -> Outcome<Vec<Reply>> {
    let (scene, outline) = (edited.scene(), &edited.batch.outline);
    let Some(stage) = edited.stage_with_groups() else { return Ok(Vec::new()) };
    let stage =
        if scene.variants().next().is_some() { Cow::Owned(stage.preview(variant)) } else { Cow::Borrowed(stage) };
    let subjects = replies.iter().filter_map(|reply| reply.subject).unique();
    let paths = subjects.filter_map(|subject| outline.path_of(subject)).collect_vec();
    let way_out = |path: &ItemPath| {
        let item = scene.item(path)?;
        let (entry, list) = way_to(stage.ground_over(scene, item, ms)?, item, &paths, scene, ms)?;
        Some((outline.entry(entry).id, list.map(|group| outline.entry(&group.path).id)))
    };
    let moves = paths.iter().filter_map(way_out).unique_by(|(entry, _)| *entry).collect_vec();

    let outline = &mut edited.batch.outline;
    let put = |(entry, group): (_, Option<_>)| {
        let [entry, list] = [Some(entry), group].map(|id| id.and_then(|id| outline.path_of(id)).unwrap_or_default());
        let how = if group.is_some() { "joins the ground's group" } else { "leaves its group" };
        let reply = Reply::new(format!("{} {how}, so that it shows", outline.name(&entry)));
        outline.put_in(&entry, &list).map(|()| reply)
    };
    moves.into_iter().map(put).collect()
}

/// The entry to move, and the group to put it in or else none, so that `item` sorts beside `ground`.
/// There is no way if the move would not help, or would change more than the order.
fn way_to<'a>(
    ground: &Item,
    item: &'a Item,
    edited: &[ItemPath],
    scene: &'a Scene,
    ms: u32,
) -> Option<(&'a ItemPath, Option<&'a Group>)> {
    let (mut left, joined) = scene.groups_between(&item.path, &ground.path);
    let (mut entry, mut band) = (&item.path, item.band);
    // A group of nothing but edited items goes along, so they keep its link or its track, and it is not left empty.
    let is_carried = |group: &mut &Group| {
        group.variant.is_none() && Entry::items_in(&group.entries).all(|member| edited.contains(&member.path))
    };
    while let Some(group) = left.pop_if(is_carried) {
        (entry, band) = (&group.path, group.band);
    }
    let gives_nothing = |group: &&Group| {
        group.variant.is_none() && group.track.is_empty() && group.interaction == Interaction::default()
    };
    let is_at_rest = |group: &&Group| {
        Track::of_group(group, scene).is_none_or(|track| track.trajectory.offset_at(motion::from_ms(ms)) == Point::ZERO)
    };
    let list = scene.groups_round(&ground.path).last();
    let helps = !(left.is_empty() && joined.is_empty()) && band >= ground.band;
    let is_possible = list.is_none_or(|group| group.origin.is_written());
    (helps && is_possible && left.iter().all(gives_nothing) && joined.iter().all(is_at_rest)).then_some((entry, list))
}
