//! Warnings about depth that an author should hear before publishing.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Encounter, List, Node, NodeAt, NodeKind, encounters};
use crate::model::Scene;
use crate::motion::{self, MILLISECOND};
use crate::problem::Problem;

pub fn review(scene: &Scene) -> Vec<Problem> {
    warnings(scene).unwrap_or_else(|error| vec![error])
}

fn warnings(scene: &Scene) -> Result<Vec<Problem>, Problem> {
    let top = List::of(scene)?;
    let cycles = lists(&top).flat_map(|list| list.cycles.iter().map(|cycle| cycle_warning(list, cycle)));
    Ok(disorder(&top).into_iter().chain(cycles).chain(crossings(&top, scene)?).collect())
}

/// The warning for a file that `scene sort` would change.
pub fn disorder(top: &List) -> Option<Problem> {
    lists(top).find_map(out_of_order)
}

/// A list and those of its groups, outermost first.
fn lists<'a>(top: &'a List<'a>) -> impl Iterator<Item = &'a List<'a>> {
    let mut lists = vec![top];
    let mut next = 0;
    while let Some(&list) = lists.get(next) {
        lists.extend(list.entries().filter_map(|node| match &node.kind {
            NodeKind::Group(_, members) => Some(members),
            _ => None,
        }));
        next += 1;
    }
    lists.into_iter()
}

fn out_of_order(list: &List) -> Option<Problem> {
    let in_file = list.entries().filter(|node| node.place().is_some());
    let (early, late) = in_file.tuple_windows().find(|(a, b)| a.path > b.path)?;
    let message = format!("the file is not in depth order: {} is drawn after {}", late.describe(), early.describe());
    let hint = "the picture is right as it is; `pixpub scene sort --all` puts the files in the same order";
    Some(Problem::warning(message).hint(hint).near(late.place()))
}

fn cycle_warning(list: &List, cycle: &[usize]) -> Problem {
    let names = cycle.iter().map(|&index| list.nodes[index].describe()).join(", ");
    Problem::warning(format!("these are behind each other in a cycle, so no order is right for all of them: {names}"))
        .hint("split a long block in two, or settle it with `depth: 'front'` or `depth: 'back'`")
        .near(cycle.iter().find_map(|&index| list.nodes[index].place()))
}

/// An item and the nodes that hold it, outermost first, each with its place in its list.
type Lineage<'a> = Vec<(usize, &'a Node<'a>)>;

fn lineages<'a>(nodes: &'a [Node<'a>], holders: &Lineage<'a>, found: &mut Vec<Lineage<'a>>) {
    for step in nodes.iter().enumerate() {
        let lineage = [holders.as_slice(), &[step]].concat();
        match step.1.kind {
            NodeKind::Item(..) => found.push(lineage),
            _ => lineages(step.1.members(), &lineage, found),
        }
    }
}

/// A warning for each moving member that its group's depth puts on the wrong side of something.
fn crossings(top: &List, scene: &Scene) -> Result<Vec<Problem>, Problem> {
    let mut all = Vec::new();
    lineages(&top.nodes, &Vec::new(), &mut all);
    let items = all.iter().map(|lineage| lineage[lineage.len() - 1].1).collect_vec();
    if !all.iter().zip(&items).any(|(lineage, item)| lineage.len() > 1 && item.moves()) {
        return Ok(Vec::new());
    }
    let mut earliest = BTreeMap::new();
    encounters(&items, motion::from_ms(scene.duration), |encounter| {
        if let Some((member, other, side)) = crossing(&all, &encounter) {
            let found = (encounter.span.start, other, side);
            earliest.entry(member).and_modify(|known| *known = found.min(*known)).or_insert(found);
        }
    })?;
    let warning = |(member, (time, other, side)): (usize, (motion::Time, usize, Ordering))| {
        let (drawn, stands) = if side.is_lt() { ("over", "behind") } else { ("under", "in front of") };
        let (name, other, ms) = (items[member].describe(), items[other].describe(), time / MILLISECOND);
        Problem::warning(format!(
            "at {ms} ms {name} is {stands} {other} but drawn {drawn} it, as its group keeps its depth"
        ))
        .hint("take it out of the group, or put the two in one group")
        .near(items[member].place())
    };
    Ok(earliest.into_iter().map(warning).collect())
}

/// The member, the other item, and the side of it that the member should be on, if they are drawn the other way round.
fn crossing(all: &[Lineage], encounter: &Encounter) -> Option<(usize, usize, Ordering)> {
    let ((a, b), (first, second)) = (encounter.pair, encounter.nodes_at);
    let fork = all[a].iter().zip(&all[b]).position(|(one, other)| one.0 != other.0)?;
    let (one, other) = (all[a][fork].1, all[b][fork].1);
    let alternatives = fork > 0 && matches!(all[a][fork - 1].1.kind, NodeKind::Run(_));
    if alternatives || one.band != other.band {
        return None;
    }
    let holder = |node, own| if Node::moves(node) { own } else { NodeAt::rest(node) };
    let changes_place = one.moves() || other.moves();
    let drawn = if changes_place { holder(one, first).depth_against(holder(other, second)) } else { Ordering::Equal };
    let wanted = first.depth_against(second);
    if wanted != drawn.then(Ordering::Less).reverse() {
        return None;
    }
    let is_member = |index: usize, stance: NodeAt| all[index].len() > fork + 1 && stance.node.moves();
    is_member(a, first).then_some((a, b, wanted)).or(is_member(b, second).then_some((b, a, wanted.reverse())))
}
