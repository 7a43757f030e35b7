//! A knot's demands over time, as one graph without cycles.
//!
//! A *pinned* node is written once, and is one vertex. Any other node gets a new vertex, an *appearance*, whenever a
//! demand begins on it or on an unpinned node that it is linked to just then. Any order of this graph draws every
//! moment right, with a copy for each vertex.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::demands::{Demand, Reason};
use super::untangle::Knot;
use crate::depth::{Kind, Node};
use crate::graph::{self, Edge};
use crate::motion::Time;
use crate::problem::Problem;

pub struct Appearances {
    /// The knot's nodes.
    pub nodes: Vec<usize>,
    /// In order of time.
    pub vertices: Vec<Appearance>,
    pub edges: Vec<Edge>,
    /// The demand behind each edge.
    causes: Vec<usize>,
}

/// It lasts until the same node's next.
#[derive(Clone, Copy)]
pub struct Appearance {
    /// An index into the knot's nodes.
    pub actor: usize,
    pub from: Time,
}

/// Pins the still nodes, and then undoes whatever leaves no single order for them.
pub fn lay_out(list: &[Node], Knot { nodes, mut demands }: Knot, problems: &mut Vec<Problem>) -> Appearances {
    let actor = |node| nodes.partition_point(|&other| other < node);
    for demand in &mut demands {
        (demand.first, demand.second) = (actor(demand.first), actor(demand.second));
    }
    demands.sort_by_key(|demand| demand.span.start);
    let cast = nodes.iter().map(|&node| &list[node]).collect_vec();
    let mut pinned = cast.iter().map(|node| !node.moves()).collect_vec();
    loop {
        let graph = Appearances::new(&nodes, &demands, &pinned);
        let clashes = graph.clashes();
        if clashes.is_empty() {
            return graph;
        }
        let mut waived = Vec::new();
        for clash in clashes.values() {
            let stills = clash.iter().flat_map(|&cause| [demands[cause].first, demands[cause].second]);
            let stills = stills.filter(|&actor| pinned[actor]).sorted_unstable().dedup_with_count().collect_vec();
            let copyable = stills.iter().filter(|(_, actor)| may_be_copied(cast[*actor]));
            if let Some(&(_, busiest)) = copyable.max() {
                pinned[busiest] = false;
            } else if !stills.is_empty() {
                let causes = briefest_overtaking(clash, &demands);
                problems.push(gave_way(&cast, &demands[causes[0]], stills.iter().map(|&(_, actor)| cast[actor])));
                waived.extend(causes);
            }
        }
        for cause in waived.into_iter().sorted_unstable().rev().dedup() {
            demands.remove(cause);
        }
    }
}

/// A page may count on finding a group or a classed item once.
fn may_be_copied(node: &Node) -> bool {
    matches!(node.kind, Kind::Item(item, _) if item.class.is_none())
}

/// The demands of the pair that spends the least time against the rest order.
fn briefest_overtaking(clash: &[usize], demands: &[Demand]) -> Vec<usize> {
    let overtakings = clash.iter().copied().filter(|&cause| demands[cause].reason == Reason::Overtaken);
    let by_pair = overtakings.sorted_by_key(|&cause| (demands[cause].edge(), cause)).dedup().collect_vec();
    let time = |causes: &&[usize]| {
        causes.iter().map(|&cause| demands[cause].span.end - demands[cause].span.start).sum::<Time>()
    };
    let pairs = by_pair.chunk_by(|&a, &b| demands[a].edge() == demands[b].edge());
    pairs.min_by_key(time).expect("the rest order alone has no cycle").to_vec()
}

fn gave_way<'a>(cast: &[&Node], demand: &Demand, stills: impl Iterator<Item = &'a Node<'a>>) -> Problem {
    let (behind, before) = (cast[demand.first], cast[demand.second]);
    let stills = stills.map(Node::describe).join(" and ");
    let message = format!(
        "{} may be drawn over {} while it is behind it: no one order of {stills} suits every moment, and groups and \
         classed items are never copied",
        behind.describe(),
        before.describe()
    );
    let mover = if behind.moves() { behind } else { before };
    Problem::warning(message)
        .hint("settle it with `depth: 'front'` or `depth: 'back'` on one of them")
        .near(mover.place())
}

impl Appearances {
    /// `demands` are between actors, in order of their start.
    fn new(nodes: &[usize], demands: &[Demand], pinned: &[bool]) -> Self {
        let mut graph = Self { nodes: nodes.to_vec(), vertices: Vec::new(), edges: Vec::new(), causes: Vec::new() };
        // Each actor's latest vertex. Everyone has one from the start, so that nobody is left out of the plan.
        let mut current = (0..nodes.len()).collect_vec();
        graph.vertices.extend((0..nodes.len()).map(|actor| Appearance { actor, from: 0 }));
        let mut active = vec![Vec::new(); nodes.len()];

        for (now, begun) in &demands.iter().enumerate().chunk_by(|(_, demand)| demand.span.start) {
            let mut touched = Vec::new();
            for (cause, demand) in begun {
                if pinned[demand.first] && pinned[demand.second] {
                    graph.link(demand.edge(), cause);
                }
                for actor in [demand.first, demand.second].into_iter().filter(|&actor| !pinned[actor]) {
                    active[actor].push(cause);
                    touched.push(actor);
                }
            }
            let (mut causes, fresh) = (Vec::new(), graph.vertices.len());
            while let Some(actor) = touched.pop() {
                if pinned[actor] || current[actor] >= fresh {
                    continue;
                }
                current[actor] = graph.vertices.len();
                graph.vertices.push(Appearance { actor, from: now });
                active[actor].retain(|&cause: &usize| demands[cause].span.end > now);
                for &cause in &active[actor] {
                    let Demand { first, second, .. } = demands[cause];
                    touched.push(if first == actor { second } else { first });
                    causes.extend((first == actor || pinned[first]).then_some(cause));
                }
            }
            for cause in causes {
                graph.link((current[demands[cause].first], current[demands[cause].second]), cause);
            }
        }
        graph
    }

    fn link(&mut self, edge: Edge, cause: usize) {
        self.edges.push(edge);
        self.causes.push(cause);
    }

    /// For each set of vertices that no order suits, the demands between them.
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
