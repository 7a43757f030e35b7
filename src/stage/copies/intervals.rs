//! A component's constraints over time, as one graph without cycles.
//!
//! A *pinned* member is written once, and is one vertex. The loop of any other member is cut into *intervals*, each a
//! vertex. When a constraint begins, a new interval starts for its two members, for all that must be drawn before the
//! first just then, and for all that must be drawn after the second. So each path of the graph is a chain of
//! constraints that hold at one moment, and any order of the graph draws every moment right.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::constraints::Constraint;
use crate::graph::{self, Edge};
use crate::limits;
use crate::motion::Time;

pub struct Intervals {
    pub members: usize,
    /// In order of time.
    pub vertices: Vec<Interval>,
    pub edges: Vec<Edge>,
    /// The constraint behind each edge.
    causes: Vec<u32>,
}

/// It lasts until the same member's next.
#[derive(Clone, Copy)]
pub struct Interval {
    pub member: usize,
    pub from: Time,
}

/// The graph would have more than [`limits::INTERVALS`]. This member is in the thick of it.
pub struct TooMany(pub usize);

/// Indexes a pair: those drawn before a member, and those drawn after it.
const SIDES: [usize; 2] = [0, 1];

impl Intervals {
    /// `constraints` are between members, in order of their start.
    pub fn new(constraints: &[Constraint], pinned: &[bool]) -> Result<Self, TooMany> {
        let members = pinned.len();
        // Every member has an interval from the start, so that none is left out of the plan.
        let vertices = (0..members).map(|member| Interval { member, from: 0 }).collect();
        let mut graph = Self { members, vertices, edges: Vec::new(), causes: Vec::new() };
        let (mut current, mut active) = ((0..members).collect_vec(), Active::new(members));
        let mut visited = SIDES.map(|_| vec![None; members]);

        for (now, begun) in &constraints.iter().enumerate().chunk_by(|(_, constraint)| constraint.span.start) {
            let begun = begun.collect_vec();
            begun.iter().for_each(|&(cause, constraint)| active.add(cause, constraint, pinned));
            let mut stack = Vec::new();
            for (cause, &Constraint { first, second, .. }) in begun {
                let (side, member) = if pinned[first] { (0, second) } else { (1, first) };
                if pinned[member] {
                    graph.link((first, second), cause);
                } else if active.direct(side, member, now).any(|link| link.cause == cause) {
                    stack.extend([(0, first), (1, second)]);
                }
            }

            let fresh = graph.vertices.len();
            while let Some((side, member)) = stack.pop() {
                if pinned[member] || visited[side][member].replace(now) == Some(now) {
                    continue;
                }
                if current[member] < fresh {
                    current[member] = graph.vertices.len();
                    graph.vertices.push(Interval { member, from: now });
                }
                stack.extend(active.of(side, member, now).iter().map(|link| (side, link.other)));
            }
            for vertex in fresh..graph.vertices.len() {
                let member = graph.vertices[vertex].member;
                // A constraint between two new intervals is linked from its first.
                for link in active.direct(0, member, now).filter(|link| current[link.other] < fresh) {
                    graph.link((current[link.other], vertex), link.cause);
                }
                active.direct(1, member, now).for_each(|link| graph.link((vertex, current[link.other]), link.cause));
                if vertex > limits::INTERVALS {
                    return Err(TooMany(member));
                }
            }
        }
        Ok(graph)
    }

    fn link(&mut self, edge: Edge, cause: usize) {
        self.edges.push(edge);
        self.causes.push(cause as u32);
    }

    /// For each set of vertices that no order suits, the constraints between them. Only pinned members cause such sets.
    pub fn clashes(&self) -> Vec<Vec<usize>> {
        let component = graph::components(self.vertices.len(), self.edges.iter().copied());
        let mut clashes: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (&(first, second), &cause) in self.edges.iter().zip(&self.causes) {
            if component[first] == component[second] {
                clashes.entry(component[first]).or_default().push(cause as usize);
            }
        }
        clashes.into_values().collect()
    }
}

/// A constraint as one of its members sees it.
#[derive(Clone, Copy)]
struct Link {
    other: usize,
    cause: usize,
    until: Time,
}

/// The constraints that hold on the members that are not pinned, as time goes on.
struct Active {
    links: [Vec<Vec<Link>>; 2],
    /// The members that the latest search reached in two links have its number.
    reached: Vec<usize>,
    search: usize,
}

impl Active {
    fn new(members: usize) -> Self {
        Self { links: SIDES.map(|_| vec![Vec::new(); members]), reached: vec![0; members], search: 0 }
    }

    fn add(&mut self, cause: usize, &Constraint { first, second, ref span, .. }: &Constraint, pinned: &[bool]) {
        for (side, member, other) in [(0, second, first), (1, first, second)] {
            self.links[side][member].extend((!pinned[member]).then_some(Link { other, cause, until: span.end }));
        }
    }

    fn of(&mut self, side: usize, member: usize, now: Time) -> &[Link] {
        self.links[side][member].retain(|link| link.until > now);
        &self.links[side][member]
    }

    /// Leaves out each link that follows from two others. In a dense crowd most do.
    fn direct(&mut self, side: usize, member: usize, now: Time) -> impl Iterator<Item = Link> {
        self.search += 1;
        self.of(side, member, now);
        let links = &self.links[side];
        for far in links[member].iter().flat_map(|near| &links[near.other]).filter(|far| far.until > now) {
            self.reached[far.other] = self.search;
        }
        links[member].iter().copied().filter(|link| self.reached[link.other] != self.search)
    }
}
