//! Which node must be drawn before which, and when.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::depth::{Encounter, Node, encounters};
use crate::graph::Edge;
use crate::motion::{Span, Time, Windows};
use crate::pixels::Point;
use crate::problem::Problem;

/// Nodes go by their place in the rest order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    pub first: usize,
    pub second: usize,
    pub reason: Reason,
    pub span: Span,
}

/// The firmest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// Neither moves, or they are in different bands.
    Fixed,
    /// One is behind the other, as in the rest order.
    Behind,
    /// One is behind the other, against the rest order. Every cycle has one of these.
    Overtaken,
    /// Their boxes give no order, so they keep the rest order.
    Tie,
}

impl Constraint {
    pub fn edge(&self) -> Edge {
        (self.first, self.second)
    }

    /// Takes in `next` if it only prolongs this one.
    pub fn prolong(&mut self, next: &Self) -> bool {
        let continues = (self.edge(), self.reason, self.span.end) == (next.edge(), next.reason, next.span.start);
        if continues {
            self.span.end = next.span.end;
        }
        continues
    }
}

/// Sorted by their nodes, and then by time.
pub fn over_loop(nodes: &[Node], period: Time) -> Result<Vec<Constraint>, Problem> {
    let resting = all_at_rest(nodes, period);
    let astir = resting.complement();
    let moves = nodes.iter().map(Node::changes_depth).collect_vec();
    let mut constraints: Vec<Constraint> = Vec::new();
    let mut add = |first, second, reason, span| {
        let constraint = Constraint { first, second, reason, span };
        if !constraints.last_mut().is_some_and(|last| last.prolong(&constraint)) {
            constraints.push(constraint);
        }
    };
    encounters(
        &nodes.iter().collect_vec(),
        period,
        |_| true,
        |Encounter { pair: (a, b), nodes_at, span }| {
            if nodes[a].band != nodes[b].band || !(moves[a] || moves[b]) {
                return add(a, b, Reason::Fixed, span);
            }
            match nodes_at.0.depth_against(nodes_at.1) {
                Ordering::Less => add(a, b, Reason::Behind, span),
                Ordering::Equal => add(a, b, Reason::Tie, span),
                // While all are at rest the rest order holds, even where it had to break a cycle.
                Ordering::Greater => {
                    resting.within(span.clone()).for_each(|span| add(a, b, Reason::Fixed, span));
                    astir.within(span).for_each(|span| add(b, a, Reason::Overtaken, span));
                }
            }
        },
    )?;
    constraints.sort_unstable_by_key(|constraint| (constraint.edge(), constraint.span.start));
    constraints.dedup_by(|next, kept| kept.prolong(next));
    Ok(constraints)
}

fn all_at_rest(nodes: &[Node], period: Time) -> Windows {
    nodes.iter().filter(|node| node.changes_depth()).fold(Windows::always(period), |resting, node| {
        let home = node
            .stops(period)
            .into_iter()
            .filter(|stop| stop.offset == Point::ZERO && node.during(stop).depth_box == node.depth_box.as_ref());
        resting.intersection(&Windows::new(period, home.map(|stop| stop.span)))
    })
}
