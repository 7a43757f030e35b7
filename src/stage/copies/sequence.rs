//! A short sequence of copies that has room for every appearance in order: a common supersequence of all the moments.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use itertools::Itertools;

use super::Copy;
use super::appearances::Appearances;
use super::shorten::{Position, Sequence, Side};
use crate::graph::Waiting;
use crate::motion::{Span, Time, Windows};

pub fn copies(graph: &Appearances, period: Time) -> Vec<Copy> {
    let (positions, rank) = greedy(graph);
    let sequence = Sequence::shortened(graph, positions, &rank);
    let chosen = choose(&sequence);

    let mut spans: BTreeMap<(Position, usize), Vec<Span>> = BTreeMap::new();
    for (actor, vertices) in sequence.roles.iter().enumerate() {
        let ends = vertices.iter().skip(1).map(|&next| graph.vertices[next].from).chain([period]);
        for (&vertex, end) in vertices.iter().zip(ends) {
            spans.entry((chosen[vertex], actor)).or_default().push(graph.vertices[vertex].from..end);
        }
    }
    let copy =
        |((_, actor), spans): ((_, usize), _)| Copy { node: graph.nodes[actor], windows: Windows::new(period, spans) };
    spans.into_iter().map(copy).collect()
}

/// Builds the sequence from the back, always writing the actor that has the greatest share of its appearances free.
/// Gives each actor's positions, and each vertex's rank in an order that the edges allow.
fn greedy(graph: &Appearances) -> (Vec<Vec<Position>>, Vec<usize>) {
    let actors = graph.nodes.len();
    let mut waiting = Waiting::new(graph.vertices.len(), &graph.edges);
    let (mut free, mut left) = (vec![Vec::new(); actors], vec![0; actors]);
    graph.vertices.iter().for_each(|vertex| left[vertex.actor] += 1);
    waiting.free().for_each(|vertex| free[graph.vertices[vertex].actor].push(vertex));
    let share = |free: &[usize], left: usize| (free.len() << 20) / left.max(1);
    let mut queue: BinaryHeap<_> = (0..actors).map(|actor| (share(&free[actor], left[actor]), actor)).collect();

    let (mut positions, mut rank) = (vec![Vec::new(); actors], vec![0; graph.vertices.len()]);
    let mut written = 0;
    while let Some((queued, actor)) = queue.pop() {
        if free[actor].is_empty() || queued != share(&free[actor], left[actor]) {
            continue;
        }
        written += 1;
        positions[actor].push(written as Position);
        let mut freed = Vec::new();
        for vertex in std::mem::take(&mut free[actor]) {
            left[actor] -= 1;
            rank[vertex] = written;
            waiting.place(vertex, |next| {
                free[graph.vertices[next].actor].push(next);
                freed.push(graph.vertices[next].actor);
            });
        }
        queue
            .extend(freed.into_iter().sorted_unstable().dedup().map(|actor| (share(&free[actor], left[actor]), actor)));
    }
    (positions, rank)
}

/// A copy for each vertex, such that actors seldom change copies: each change costs two keyframes.
fn choose(sequence: &Sequence) -> Vec<Position> {
    let &Sequence { graph, rank, .. } = sequence;
    let count = graph.vertices.len();
    let room = (0..count).map(|vertex| sequence.room(vertex)).collect_vec();
    let mut chosen = graph.vertices.iter().map(|vertex| sequence.positions[vertex.actor][0]).collect_vec();
    let mut current = vec![None; graph.nodes.len()];
    for vertex in
        (0..count).sorted_by_key(|&vertex| (graph.vertices[vertex].from, vertex >= graph.nodes.len(), rank[vertex]))
    {
        let actor = graph.vertices[vertex].actor;
        let before = sequence.neighbours(Side::Before).of(vertex);
        let allowed = before.iter().map(|&other| chosen[other] + 1).max().unwrap_or(Position::MIN)..room[vertex].end;
        let role = &sequence.roles[actor];
        let ahead = &role[role.partition_point(|&other| other < vertex)..];
        let lasts = |position: &Position| ahead.iter().take_while(|&&later| room[later].contains(position)).count();
        chosen[vertex] = current[actor].filter(|position| allowed.contains(position)).unwrap_or_else(|| {
            let fitting = sequence.positions[actor].iter().copied().filter(|position| allowed.contains(position));
            // A near copy lets the one left behind linger, and disturbs the fewest neighbours.
            let distance = |position: &Position| position.abs_diff(current[actor].unwrap_or(0));
            fitting
                .max_by_key(|position| (lasts(position), Reverse(distance(position))))
                .expect("the sequence has room for every vertex")
        });
        current[actor] = Some(chosen[vertex]);
    }
    chosen
}
