//! A short sequence of copies that has room for every interval in order: a common supersequence of all the moments.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use itertools::Itertools;

use super::NodeCopy;
use super::intervals::Intervals;
use super::shorten::{Position, Sequence, Side};
use crate::graph::Waiting;
use crate::motion::{Span, Time, Windows};

pub fn copies(graph: &Intervals, period: Time) -> Vec<NodeCopy> {
    let (positions, rank) = greedy(graph);
    let sequence = Sequence::shortened(graph, positions, &rank);
    let chosen = choose(&sequence);

    let mut spans: BTreeMap<(Position, usize), Vec<Span>> = BTreeMap::new();
    for (member, vertices) in sequence.intervals_of.iter().enumerate() {
        let ends = vertices.iter().skip(1).map(|&next| graph.vertices[next].from).chain([period]);
        for (&vertex, end) in vertices.iter().zip(ends) {
            spans.entry((chosen[vertex], member)).or_default().push(graph.vertices[vertex].from..end);
        }
    }
    let copy = |((_, member), spans): ((_, usize), _)| NodeCopy {
        node: graph.nodes[member],
        windows: Windows::new(period, spans),
    };
    spans.into_iter().map(copy).collect()
}

/// Builds the sequence from the back, always writing the member that has the greatest share of its intervals free.
/// Gives each member's positions, and each vertex's rank in an order that the edges allow.
fn greedy(graph: &Intervals) -> (Vec<Vec<Position>>, Vec<usize>) {
    let members = graph.nodes.len();
    let mut waiting = Waiting::new(graph.vertices.len(), &graph.edges);
    let (mut free, mut left) = (vec![Vec::new(); members], vec![0; members]);
    graph.vertices.iter().for_each(|vertex| left[vertex.member] += 1);
    waiting.free().for_each(|vertex| free[graph.vertices[vertex].member].push(vertex));
    let share = |free: &[usize], left: usize| (free.len() << 20) / left.max(1);
    let mut queue: BinaryHeap<_> = (0..members).map(|member| (share(&free[member], left[member]), member)).collect();

    let (mut positions, mut rank) = (vec![Vec::new(); members], vec![0; graph.vertices.len()]);
    let mut written = 0;
    while let Some((queued, member)) = queue.pop() {
        if free[member].is_empty() || queued != share(&free[member], left[member]) {
            continue;
        }
        written += 1;
        positions[member].push(written as Position);
        let mut freed = Vec::new();
        for vertex in std::mem::take(&mut free[member]) {
            left[member] -= 1;
            rank[vertex] = written;
            waiting.place(vertex, |next| {
                free[graph.vertices[next].member].push(next);
                freed.push(graph.vertices[next].member);
            });
        }
        queue.extend(
            freed.into_iter().sorted_unstable().dedup().map(|member| (share(&free[member], left[member]), member)),
        );
    }
    (positions, rank)
}

/// A copy for each vertex, such that members seldom change copies: each change costs two keyframes.
fn choose(sequence: &Sequence) -> Vec<Position> {
    let &Sequence { graph, rank, .. } = sequence;
    let count = graph.vertices.len();
    let room = (0..count).map(|vertex| sequence.room(vertex)).collect_vec();
    let mut chosen = graph.vertices.iter().map(|vertex| sequence.positions[vertex.member][0]).collect_vec();
    let mut current = vec![None; graph.nodes.len()];
    for vertex in
        (0..count).sorted_by_key(|&vertex| (graph.vertices[vertex].from, vertex >= graph.nodes.len(), rank[vertex]))
    {
        let member = graph.vertices[vertex].member;
        let before = sequence.neighbours(Side::Before).of(vertex);
        let allowed = before.iter().map(|&other| chosen[other] + 1).max().unwrap_or(Position::MIN)..room[vertex].end;
        let own = &sequence.intervals_of[member];
        let ahead = &own[own.partition_point(|&other| other < vertex)..];
        let lasts = |position: &Position| ahead.iter().take_while(|&&later| room[later].contains(position)).count();
        chosen[vertex] = current[member].filter(|position| allowed.contains(position)).unwrap_or_else(|| {
            let fitting = sequence.positions[member].iter().copied().filter(|position| allowed.contains(position));
            // A near copy lets the one left behind linger, and disturbs the fewest neighbours.
            let distance = |position: &Position| position.abs_diff(current[member].unwrap_or(0));
            fitting
                .max_by_key(|position| (lasts(position), Reverse(distance(position))))
                .expect("the sequence has room for every vertex")
        });
        current[member] = Some(chosen[vertex]);
    }
    chosen
}
