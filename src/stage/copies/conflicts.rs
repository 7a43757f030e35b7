//! Takes out the constraints that contradict firmer ones at the same moment.

use itertools::Itertools;
use petgraph::algo::has_path_connecting;
use petgraph::graph::{DiGraph, NodeIndex};

use super::constraints::{Constraint, Reason};
use crate::graph::{self, Edge};
use crate::motion::{self, Span, Time, Windows};

/// A component's nodes and its constraints, now without a cycle at any one moment.
pub struct Component {
    pub nodes: Vec<usize>,
    pub constraints: Vec<Constraint>,
}

pub fn resolve(all: Vec<Constraint>, period: Time) -> Component {
    let mut waived = Search { all: &all }.within(0..period, (0..all.len()).collect()).into_iter().into_group_map();
    let nodes = all.iter().map(|constraint| constraint.first).dedup().collect();
    let mut constraints = Vec::with_capacity(all.len());
    for (index, constraint) in all.into_iter().enumerate() {
        match waived.remove(&index) {
            None => constraints.push(constraint),
            Some(spans) => {
                let kept = Windows::new(period, spans).complement();
                constraints
                    .extend(kept.within(constraint.span.clone()).map(|span| Constraint { span, ..constraint.clone() }));
            }
        }
    }
    // Why a pair has its order no longer matters, except that an overtaking has the other direction.
    constraints.dedup_by(|next, kept| kept.prolong(&Constraint { reason: kept.reason, ..next.clone() }));
    Component { nodes, constraints }
}

/// Constraints, each with a time at which it gives way. Those of one constraint are in order of time.
type Waived = Vec<(usize, Span)>;

struct Search<'a> {
    all: &'a [Constraint],
}

impl Search<'_> {
    /// Halves the span until the constraints that are on cycles in it hold throughout. Most drop out long before that.
    fn within(&self, span: Span, mut suspects: Vec<usize>) -> Waived {
        suspects.retain(|&index| motion::shared(&self.all[index].span, &span).is_some());
        // A pair makes one constraint at a time, so a cycle at one moment takes three.
        if suspects.len() < 3 {
            return Vec::new();
        }
        let (count, edges) = self.renumbered(&suspects);
        let component = graph::components(count, edges.iter().copied());
        let on_cycles = suspects.iter().zip(edges).filter(|(_, (a, b))| component[*a] == component[*b]);
        let components = on_cycles.map(|(&index, (a, _))| (component[a], index)).sorted_unstable().collect_vec();
        let mut waived = Vec::new();
        for component in components.chunk_by(|a, b| a.0 == b.0) {
            let suspects = component.iter().map(|&(_, index)| index).collect_vec();
            let ends = suspects.iter().flat_map(|&index| [self.all[index].span.start, self.all[index].span.end]);
            let mut changes = ends.filter(|&time| span.start < time && time < span.end).collect_vec();
            if changes.is_empty() {
                waived.extend(self.break_cycles(suspects).into_iter().map(|index| (index, span.clone())));
            } else {
                let half = changes.len() / 2;
                let middle = *changes.select_nth_unstable(half).1;
                let (early, late) = rayon::join(
                    || self.within(span.start..middle, suspects.clone()),
                    || self.within(middle..span.end, suspects.clone()),
                );
                waived.extend(early.into_iter().chain(late));
            }
        }
        waived
    }

    /// Keeps the constraints from the firmest down, and gives each that would close a cycle.
    fn break_cycles(&self, mut suspects: Vec<usize>) -> Vec<usize> {
        suspects.sort_by_key(|&index| self.all[index].reason);
        let (count, edges) = self.renumbered(&suspects);
        let (mut kept, mut waived) = (DiGraph::<(), ()>::new(), Vec::new());
        let vertices: Vec<NodeIndex> = (0..count).map(|_| kept.add_node(())).collect();
        for (index, (first, second)) in suspects.into_iter().zip(edges) {
            let (first, second) = (vertices[first], vertices[second]);
            if self.all[index].reason >= Reason::Overtaken && has_path_connecting(&kept, second, first, None) {
                waived.push(index);
            } else {
                kept.add_edge(first, second, ());
            }
        }
        waived
    }

    /// The constraints as a graph of only their own nodes.
    fn renumbered(&self, constraints: &[usize]) -> (usize, Vec<Edge>) {
        let edges = constraints.iter().map(|&index| self.all[index].edge());
        let nodes = edges.clone().flat_map(<[usize; 2]>::from).sorted_unstable().dedup().collect_vec();
        let number = |node| nodes.partition_point(|&other| other < node);
        (nodes.len(), edges.map(|(first, second)| (number(first), number(second))).collect())
    }
}
