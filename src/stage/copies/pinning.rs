//! Decides which members of a component are written once. All the still ones are, as long as one order of them suits
//! every moment.

use itertools::Itertools;

use super::conflicts::Component;
use super::constraints::{Constraint, Reason};
use super::intervals::{Intervals, TooMany};
use crate::depth::{Node, NodeKind};
use crate::limits;
use crate::motion::Time;
use crate::problem::Problem;

pub fn lay_out(list: &[Node], component: Component, warnings: &mut Vec<Problem>) -> Result<Intervals, Problem> {
    let Component { nodes, mut constraints } = component;
    let member = |node| nodes.partition_point(|&other| other < node);
    for constraint in &mut constraints {
        (constraint.first, constraint.second) = (member(constraint.first), member(constraint.second));
    }
    constraints.sort_by_key(|constraint| constraint.span.start);
    let members = nodes.iter().map(|&node| &list[node]).collect_vec();
    let mut pinned = members.iter().map(|node| !node.changes_depth()).collect_vec();
    loop {
        let graph = Intervals::new(&constraints, &pinned).map_err(|TooMany(member)| too_busy(members[member]))?;
        let clashes = graph.clashes();
        if clashes.is_empty() {
            return Ok(graph);
        }
        let mut waived = Vec::new();
        for clash in &clashes {
            let stills = clash.iter().flat_map(|&cause| [constraints[cause].first, constraints[cause].second]);
            let stills = stills.filter(|&member| pinned[member]).sorted_unstable().dedup_with_count().collect_vec();
            // A page may count on finding a still group once. An item with a class is copied only if no other will do.
            let copyable = stills.iter().filter_map(|&(count, member)| match members[member].kind {
                NodeKind::Item(item, _) => Some((item.class.is_none(), count, member)),
                _ => None,
            });
            if let Some((.., busiest)) = copyable.max() {
                pinned[busiest] = false;
            } else if !stills.is_empty() {
                let causes = briefest_overtaking(clash, &constraints);
                warnings.push(gave_way(
                    &members,
                    &constraints[causes[0]],
                    stills.iter().map(|&(_, member)| members[member]),
                ));
                waived.extend(causes);
            }
        }
        for cause in waived.into_iter().sorted_unstable().rev().dedup() {
            constraints.remove(cause);
        }
    }
}

fn too_busy(node: &Node) -> Problem {
    Problem::error(format!("too many moving items pass each other round {}", node.describe()))
        .hint(format!(
            "the limit is {} times that an item's place among its neighbours changes; use fewer, or spread them out",
            limits::INTERVALS
        ))
        .near(node.place())
}

/// The constraints of the pair that spends the least time against the rest order.
fn briefest_overtaking(clash: &[usize], constraints: &[Constraint]) -> Vec<usize> {
    let overtakings = clash.iter().copied().filter(|&cause| constraints[cause].reason == Reason::Overtaken);
    let by_pair = overtakings.sorted_by_key(|&cause| (constraints[cause].edge(), cause)).dedup().collect_vec();
    let time = |causes: &&[usize]| {
        causes.iter().map(|&cause| constraints[cause].span.end - constraints[cause].span.start).sum::<Time>()
    };
    let pairs = by_pair.chunk_by(|&a, &b| constraints[a].edge() == constraints[b].edge());
    pairs.min_by_key(time).expect("the rest order alone has no cycle").to_vec()
}

fn gave_way<'a>(members: &[&Node], constraint: &Constraint, stills: impl Iterator<Item = &'a Node<'a>>) -> Problem {
    let (behind, before) = (members[constraint.first], members[constraint.second]);
    let stills = stills.map(Node::describe).join(" and ");
    let message = format!(
        "{} may be drawn over {} while it is behind it: no one order of {stills} suits every moment, and a still \
         group is never copied",
        behind.describe(),
        before.describe()
    );
    let mover = if behind.changes_depth() { behind } else { before };
    Problem::warning(message)
        .hint("settle it with `depth: 'front'` or `depth: 'back'` on one of them")
        .near(mover.place())
}
