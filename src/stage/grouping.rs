//! Warns where grouping changes the picture: a group sorts as one thing, which may not suit each of its members.
//!
//! The scene is sorted once more without its groups. Where two items then meet in the other order, the picture is
//! sampled to see whether that changes a pixel. A group with a track is meant as one thing, so here it counts as an item.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::picture::Paint;
use super::{Art, Stage, review};
use crate::depth::{Encounter, List, Node, NodeAt, NodeKind, encounters};
use crate::model::{DepthBand, Entry, Group, ItemPath, Scene};
use crate::motion::{self, MILLISECOND, Time};
use crate::pixels::{Bits, Color, Mask, Rect};
use crate::problem::Problem;

/// Times at which each pair is looked at.
const SAMPLES: usize = 12;
/// Between the samples of two items that stand still. It is out of step with common frame times.
const STILL_SAMPLE_GAP: Time = 137 * MILLISECOND;

pub fn warnings(scene: &Scene, top: &List, stage: &Stage) -> Vec<Problem> {
    if !top.nodes.iter().any(may_matter) {
        return Vec::new();
    }
    let ungrouped = Scene { entries: ungrouped(&scene.entries), backdrop: Vec::new(), ..scene.clone() };
    // Members that overlap too much to be sorted together cannot be compared.
    let Ok(flat) = List::of(&ungrouped) else { return Vec::new() };
    let (grouped, flat) = (lineages(top), lineages(&flat));
    let samples = samples(&grouped, &flat, motion::period(scene));

    let (mut found, mut previews) = (BTreeMap::new(), FxHashMap::default());
    for ((time, variant), mut swaps) in samples {
        swaps.retain(|swap| !found.contains_key(&swap.group.path));
        if swaps.is_empty() {
            continue;
        }
        let preview = previews.entry(variant).or_insert_with(|| match scene.variants().next() {
            Some(_) => Cow::Owned(stage.preview(variant)),
            None => Cow::Borrowed(stage),
        });
        for swap in visible(&swaps, preview, time) {
            found.entry(&swap.group.path).or_insert((*swap, time));
        }
    }
    review::first_few(found.into_values().map(|(swap, time)| warning(&swap, time)), "groups that change the picture")
}

/// Whether a node is, or has, a group that could sort differently from its members.
fn may_matter(node: &Node) -> bool {
    match node.members() {
        _ if is_item(node) => false,
        members if node.band != DepthBand::Auto => members.iter().any(may_matter),
        [only] => only.changes_depth() || may_matter(only),
        members => !members.is_empty(),
    }
}

fn is_item(node: &Node) -> bool {
    matches!(node.kind, NodeKind::Item(..)) || node.track().is_some()
}

/// A group with a `depth` is where its author wants it, so it stays.
fn ungrouped(entries: &[Entry]) -> Vec<Entry> {
    let open = |entry: &Entry| {
        let Some(first) = entry.groups().first() else { return vec![entry.clone()] };
        let members = |group: &Group| match group.track[..] {
            [] => ungrouped(&group.entries),
            _ => vec![Entry::Group(group.clone())],
        };
        let entries = entry.groups().iter().flat_map(members).collect();
        match first.band {
            DepthBand::Auto => entries,
            _ if matches!(entry, Entry::Group(group) if !group.track.is_empty()) => entries,
            _ => vec![Entry::Group(Group { entries, track: Vec::new(), ..first.clone() })],
        }
    };
    entries.iter().flat_map(open).collect()
}

/// The nodes that hold an item, outermost first, and then its own. Each comes with its place in its list.
type Lineage<'a> = Vec<(usize, &'a Node<'a>)>;

/// In the order of the items' paths.
fn lineages<'a>(top: &'a List<'a>) -> Vec<Lineage<'a>> {
    fn walk<'a>(nodes: &'a [Node<'a>], holders: &Lineage<'a>, found: &mut Vec<Lineage<'a>>) {
        for step in nodes.iter().enumerate() {
            let lineage = [holders.as_slice(), &[step]].concat();
            if is_item(step.1) { found.push(lineage) } else { walk(step.1.members(), &lineage, found) }
        }
    }
    let mut found = Vec::new();
    walk(&top.nodes, &Vec::new(), &mut found);
    found.sort_by_key(|lineage| &own(lineage).path);
    found
}

fn own<'a>(lineage: &Lineage<'a>) -> &'a Node<'a> {
    lineage[lineage.len() - 1].1
}

/// How many holders two items share.
fn shared_holders(a: &Lineage, b: &Lineage) -> usize {
    a.iter().zip(b).take_while(|(one, other)| one.0 == other.0).count()
}

/// Whether the first item is drawn before the second, when they are as `now` has them.
fn is_drawn_first(a: &Lineage, b: &Lineage, now: (NodeAt, NodeAt)) -> bool {
    let fork = shared_holders(a, b);
    let ((a_place, a), (b_place, b)) = (a[fork], b[fork]);
    if a.band != b.band || !(a.changes_depth() || b.changes_depth()) {
        return a_place < b_place;
    }
    let at = |node, now| if Node::changes_depth(node) { now } else { NodeAt::rest(node) };
    at(a, now.0).depth_against(at(b, now.1)).then(a_place.cmp(&b_place)).is_lt()
}

/// Two items that a group draws the other way round.
#[derive(Clone, Copy)]
struct Swap<'a> {
    group: &'a Node<'a>,
    over: &'a Node<'a>,
    under: &'a Node<'a>,
    /// Round the pixels that both may paint.
    overlap: Rect,
}

/// The swaps to look at, by the time and the variant to draw.
fn samples<'a>(
    grouped: &[Lineage<'a>],
    flat: &[Lineage],
    period: Time,
) -> BTreeMap<(Time, Option<&'a str>), Vec<Swap<'a>>> {
    let items = grouped.iter().map(own).collect_vec();
    let is_swapped = |&Encounter { pair: (a, b), nodes_at, .. }: &Encounter| {
        is_drawn_first(&grouped[a], &grouped[b], nodes_at) != is_drawn_first(&flat[a], &flat[b], nodes_at)
    };
    let mut by_pair: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let _ = encounters(&items, period, is_swapped, |Encounter { pair: (a, b), nodes_at, span }| {
        let Some(group) = culprit(&grouped[a], &grouped[b]) else { return };
        let (under, over) = if is_drawn_first(&grouped[a], &grouped[b], nodes_at) {
            (items[a], items[b])
        } else {
            (items[b], items[a])
        };
        let swap = Swap { group, over, under, overlap: nodes_at.0.bounds().intersection(nodes_at.1.bounds()) };
        let count = if span == (0..period) { SAMPLES } else { 1 };
        let times = (span.start..).step_by(STILL_SAMPLE_GAP as usize).take(count);
        by_pair.entry((a, b)).or_default().extend(times.map(|time| (time, swap)));
    });

    let mut samples: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for ((a, b), swaps) in by_pair {
        let variant = grouped[a].iter().chain(&grouped[b]).find_map(|(_, node)| match node.kind {
            NodeKind::Group(group, _) => group.data_class(),
            _ => None,
        });
        for &(time, swap) in swaps.iter().step_by(swaps.len().div_ceil(SAMPLES)) {
            samples.entry((time, variant)).or_default().push(swap);
        }
    }
    samples
}

/// The group to blame for a swap. There is none if the author has settled the order with a `depth`, or if the items are
/// in variants that never show together.
fn culprit<'a>(a: &Lineage<'a>, b: &Lineage<'a>) -> Option<&'a Node<'a>> {
    let fork = shared_holders(a, b);
    let is_settled = a[fork..].iter().chain(&b[fork..]).any(|(_, node)| node.band != DepthBand::Auto);
    let are_alternatives = a[..fork].last().is_some_and(|(_, holder)| matches!(holder.kind, NodeKind::Run(_)));
    let holders = [a[fork].1, b[fork].1].into_iter().filter(|node| !is_item(node));
    holders.rev().max_by_key(|node| may_matter(node)).filter(|_| !is_settled && !are_alternatives)
}

/// The swaps in which the upper item shows a pixel where the lower paints another colour.
fn visible<'s, 'a>(swaps: &'s [Swap<'a>], stage: &Stage, time: Time) -> Vec<&'s Swap<'a>> {
    let area = Rect::around(swaps.iter().map(|swap| swap.overlap)).intersection(stage.view);
    let paints = stage.paints(time, area);
    let swapped: BTreeSet<&ItemPath> = swaps.iter().flat_map(|swap| [&swap.over.path, &swap.under.path]).collect();
    // The item itself, or the group that moves it.
    let owner = |art: &Art| {
        let item = art.item.as_ref()?;
        swapped.range::<ItemPath, _>(..=item).next_back().copied().filter(|owner| item.0.starts_with(&owner.0))
    };
    let paints_of = paints.iter().filter_map(|paint| Some((owner(paint.art)?, paint))).into_group_map();
    let swaps_of: std::collections::HashMap<&ItemPath, _> = swaps.iter().into_group_map_by(|swap| &swap.over.path);

    let (mut cover, mut found) = (Mask::default(), Vec::new());
    for Paint { art, frame, at } in paints.iter().rev() {
        for &swap in owner(art).and_then(|item| swaps_of.get(item)).into_iter().flatten() {
            let differs = |point| {
                let (above, mut below) =
                    (frame.get(point - *at), paints_of.get(&swap.under.path).into_iter().flatten());
                let is_other = |below: Color| !below.is_clear() && below != above;
                !above.is_clear()
                    && cover.get(point) & 1 == 0
                    && below.any(|paint| is_other(paint.frame.get(point - paint.at)))
            };
            found.extend(swap.overlap.intersection(area).points().any(differs).then_some(swap));
        }
        Bits::of(frame, Color::is_opaque).for_each(|word| cover.add(*at + word.at, word.bits));
    }
    found
}

fn warning(&Swap { group, over, under, .. }: &Swap, time: Time) -> Problem {
    let when = if time == 0 { String::new() } else { format!("at {} ms ", motion::ms_after(time)) };
    let (over, under) = (over.describe(), under.describe());
    Problem::warning(format!("{when}{over} is drawn over {under} only because {} sorts as one thing", group.describe()))
        .hint("take the member out of its group, or put the two in one; if you mean it, give the group a `depth`")
        .near(group.place())
}
