//! A component's constraints over time, as one graph without cycles.
//!
//! A *pinned* node is written once, and is one vertex. Any other node gets a new vertex, an *interval*, whenever a
//! constraint begins on it or on an unpinned node that it is linked to just then. Any order of this graph draws every
//! moment right, with a copy for each vertex.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::conflicts::Component;
use super::constraints::{Constraint, Reason};
use crate::depth::{Node, NodeKind};
use crate::graph::{self, Edge};
use crate::motion::Time;
use crate::problem::Problem;

pub struct Intervals {
    /// The component's nodes.
    pub nodes: Vec<usize>,
    /// In order of time.
    pub vertices: Vec<Interval>,
    pub edges: Vec<Edge>,
    /// The constraint behind each edge.
    causes: Vec<usize>,
}

/// It lasts until the same node's next.
#[derive(Clone, Copy)]
pub struct Interval {
    /// An index into the component's nodes.
    pub member: usize,
    pub from: Time,
}

/// Pins the still nodes, and then undoes whatever leaves no single order for them.
pub fn lay_out(
    list: &[Node],
    Component { nodes, mut constraints }: Component,
    problems: &mut Vec<Problem>,
) -> Intervals {
    let member = |node| nodes.partition_point(|&other| other < node);
    for constraint in &mut constraints {
        (constraint.first, constraint.second) = (member(constraint.first), member(constraint.second));
    }
    constraints.sort_by_key(|constraint| constraint.span.start);
    let members = nodes.iter().map(|&node| &list[node]).collect_vec();
    let mut pinned = members.iter().map(|node| !node.changes_depth()).collect_vec();
    loop {
        let graph = Intervals::new(&nodes, &constraints, &pinned);
        let clashes = graph.clashes();
        if clashes.is_empty() {
            return graph;
        }
        let mut waived = Vec::new();
        for clash in clashes.values() {
            let stills = clash.iter().flat_map(|&cause| [constraints[cause].first, constraints[cause].second]);
            let stills = stills.filter(|&member| pinned[member]).sorted_unstable().dedup_with_count().collect_vec();
            // A page may count on finding a group once. It would like to find a classed item once, but the picture comes first.
            let copyable = stills.iter().filter_map(|&(count, member)| match members[member].kind {
                NodeKind::Item(item, _) => Some((item.class.is_none(), count, member)),
                _ => None,
            });
            if let Some((.., busiest)) = copyable.max() {
                pinned[busiest] = false;
            } else if !stills.is_empty() {
                let causes = briefest_overtaking(clash, &constraints);
                problems.push(gave_way(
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
        "{} may be drawn over {} while it is behind it: no one order of {stills} suits every moment, and a group is \
         never copied",
        behind.describe(),
        before.describe()
    );
    let mover = if behind.changes_depth() { behind } else { before };
    Problem::warning(message)
        .hint("settle it with `depth: 'front'` or `depth: 'back'` on one of them")
        .near(mover.place())
}

impl Intervals {
    /// `constraints` are between members, in order of their start.
    fn new(nodes: &[usize], constraints: &[Constraint], pinned: &[bool]) -> Self {
        let mut graph = Self { nodes: nodes.to_vec(), vertices: Vec::new(), edges: Vec::new(), causes: Vec::new() };
        // Each member's latest vertex. Everyone has one from the start, so that nobody is left out of the plan.
        let mut current = (0..nodes.len()).collect_vec();
        graph.vertices.extend((0..nodes.len()).map(|member| Interval { member, from: 0 }));
        let mut active = vec![Vec::new(); nodes.len()];

        for (now, begun) in &constraints.iter().enumerate().chunk_by(|(_, constraint)| constraint.span.start) {
            let mut touched = Vec::new();
            for (cause, constraint) in begun {
                if pinned[constraint.first] && pinned[constraint.second] {
                    graph.link(constraint.edge(), cause);
                }
                for member in [constraint.first, constraint.second].into_iter().filter(|&member| !pinned[member]) {
                    active[member].push(cause);
                    touched.push(member);
                }
            }
            let (mut causes, fresh) = (Vec::new(), graph.vertices.len());
            while let Some(member) = touched.pop() {
                if pinned[member] || current[member] >= fresh {
                    continue;
                }
                current[member] = graph.vertices.len();
                graph.vertices.push(Interval { member, from: now });
                active[member].retain(|&cause: &usize| constraints[cause].span.end > now);
                for &cause in &active[member] {
                    let Constraint { first, second, .. } = constraints[cause];
                    touched.push(if first == member { second } else { first });
                    causes.extend((first == member || pinned[first]).then_some(cause));
                }
            }
            for cause in causes {
                graph.link((current[constraints[cause].first], current[constraints[cause].second]), cause);
            }
        }
        graph
    }

    fn link(&mut self, edge: Edge, cause: usize) {
        self.edges.push(edge);
        self.causes.push(cause);
    }

    /// For each set of vertices that no order suits, the constraints between them.
    fn clashes(&self) -> BTreeMap<usize, Vec<usize>> {
        let component = graph::components(self.vertices.len(), self.edges.iter().copied());
        let mut clashes: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (&(first, second), &cause) in self.edges.iter().zip(&self.causes) {
            if component[first] == component[second] {
                clashes.entry(component[first]).or_default().push(cause);
            }
        }
        clashes
    }
}
