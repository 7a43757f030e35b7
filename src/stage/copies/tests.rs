use std::cmp::Ordering;

use itertools::Itertools;

use super::plan;
use crate::depth::{List, Node};
use crate::graph::Edge;
use crate::model::{Entry, Scene};
use crate::motion::{Stop, Time, from_ms};
use crate::pixels::Point;
use crate::stage::Stage;
use crate::testing::{BLUE, RED, busy_scene, scene};

/// Those of `edges` that are on no cycle of `edges` and `firmer` together.
fn off_cycles(edges: &[Edge], firmer: &[Edge]) -> Vec<Edge> {
    let mut leads_to = [0_u128; 128];
    edges.iter().chain(firmer).for_each(|&(first, second)| leads_to[first] |= 1 << second);
    for via in edges.iter().chain(firmer).map(|edge| edge.0).unique() {
        let onward = leads_to[via];
        leads_to.iter_mut().filter(|reached| **reached >> via & 1 == 1).for_each(|reached| *reached |= onward);
    }
    edges.iter().copied().filter(|&(first, second)| leads_to[second] >> first & 1 == 0).collect()
}

/// The pairs whose order the rules settle at a time, worked out the slow way.
fn settled(nodes: &[Node], time: Time) -> Vec<Edge> {
    let shift = |node: &Node| {
        node.track().map_or(Point::ZERO, |track| track.trajectory.offset_at(time) - track.trajectory.offset_at(0))
    };
    let nodes_at =
        nodes.iter().map(|node| node.during(&Stop { span: time..time + 1, offset: shift(node) })).collect_vec();
    let resting = nodes_at.iter().all(|now| now.shift == Point::ZERO && now.depth_box == now.node.depth_box.as_ref());
    let shown = (0..nodes.len()).filter(|&node| nodes[node].track().is_none_or(|track| track.shown.contains(time)));
    let (mut fixed, mut boxed, mut tied) = (Vec::new(), Vec::new(), Vec::new());
    for [a, b] in shown.collect_vec().into_iter().array_combinations().filter(|&[a, b]| nodes_at[a].meets(nodes_at[b]))
    {
        match nodes_at[a].depth_against(nodes_at[b]) {
            _ if resting
                || nodes[a].band != nodes[b].band
                || !(nodes[a].changes_depth() || nodes[b].changes_depth()) =>
            {
                fixed.push((a, b))
            }
            Ordering::Less => boxed.push((a, b)),
            Ordering::Greater => boxed.push((b, a)),
            Ordering::Equal => tied.push((a, b)),
        }
    }
    [off_cycles(&tied, &[fixed.as_slice(), &boxed].concat()), off_cycles(&boxed, &fixed), fixed].concat()
}

/// Checks every window of the loop, and gives each node's number of copies.
fn obeys_the_rules(scene: &Scene) -> Vec<usize> {
    let (List { nodes, .. }, period) = (List::of(scene).unwrap(), from_ms(scene.duration));
    let mut problems = Vec::new();
    let copies = plan(&nodes, period, &mut problems).unwrap();
    assert_eq!(problems, []);
    let steps = nodes.iter().flat_map(|node| node.stops(period)).map(|stop| stop.span.start);
    let changes = copies.iter().flat_map(|copy| copy.windows.spans()).map(|span| span.start);
    for time in steps.chain(changes).sorted().dedup() {
        let order = copies.iter().filter(|copy| copy.windows.contains(time)).map(|copy| copy.node).collect_vec();
        assert_eq!(
            order.iter().copied().sorted().collect_vec(),
            (0..nodes.len()).collect_vec(),
            "one copy each at {time}"
        );
        let rank = (0..order.len()).sorted_by_key(|&place| order[place]).collect_vec();
        for (first, second) in settled(&nodes, time) {
            assert!(rank[first] < rank[second], "{first} before {second} at {time}");
        }
    }
    (0..nodes.len()).map(|node| copies.iter().filter(|copy| copy.node == node).count()).collect()
}

/// Groups may make a moving item give way, which has its own test.
fn without_groups(mut scene: Scene) -> Scene {
    for entry in &mut scene.entries {
        if let Entry::Group(group) = entry {
            *entry = group.entries[0].clone();
        }
    }
    scene
}

#[test]
fn dozens_of_movers_obey_the_rules_in_every_window() {
    for seed in 0..2 {
        let copies = obeys_the_rules(&without_groups(busy_scene(seed, 20, 26)));
        assert!(copies.iter().sum::<usize>() > 60, "the scene must need copies");
    }
}

#[test]
fn small_crowds_obey_the_rules_in_every_window() {
    for seed in 0..30 {
        obeys_the_rules(&without_groups(busy_scene(seed, 8, 3)));
    }
}

#[test]
fn a_walker_round_a_house_is_right_at_each_windows_edges_and_middle() {
    // It starts before the house, and jumps behind it for the second quarter and the last.
    let scene = scene(
        "{ items: [{ object: 'red-house', at: { tile: [0, 0, 1] } }, { object: 'walker', id: 'w', at: { tile: [1, 0, 0] } }],
           motion: { duration: 400, tracks: [{ item: 'w', keys: [
             { t: 0 }, { t: 99 }, { t: 100, move: [-1, -15] }, { t: 199 }, { t: 200, move: [0, 0] }, { t: 299 },
             { t: 300, move: [-1, -15] }, { t: 399 } ] }] } }",
    );
    let stage = Stage::new(&scene);
    assert_eq!(stage.copies, [("w".to_owned(), 2)]);
    for (start, color) in [(0.0, BLUE), (100.0, RED), (200.0, BLUE), (300.0, RED), (400.0, BLUE)] {
        for ms in [start, start + 50.0, start + 99.999] {
            assert_eq!(stage.picture(ms).get(Point::new(12, -8)), color, "at {ms}");
        }
    }
}

/// Two huts side by side that never meet, and a third that is behind one and before the other, then the reverse.
fn no_single_order(still: impl Fn(&str) -> String) -> Scene {
    let [left, right] = [-40, 40].map(|x| still(&format!("object: 'hut', at: {{ px: [{x}, 0] }}")));
    scene(&format!(
        "{{ items: [{left}, {right}, {{ object: 'hut', id: 'w', at: {{ px: [0, 0] }} }}],
            motion: {{ duration: 80, tracks: [{{ item: 'w', keys: [
              {{ t: 0 }}, {{ t: 20, move: [-22, -3] }}, {{ t: 40, move: [23, -4] }}, {{ t: 60, move: [0, -3] }}] }}] }} }}"
    ))
}

fn still_copies(scene: &Scene) -> usize {
    let nodes = List::of(scene).unwrap().nodes;
    nodes.iter().zip(obeys_the_rules(scene)).filter(|(node, _)| !node.moves()).map(|(_, count)| count).sum()
}

#[test]
fn a_still_item_is_copied_when_no_single_order_serves_even_if_it_has_a_class() {
    assert_eq!(still_copies(&no_single_order(|item| format!("{{ {item} }}"))), 3);
    assert_eq!(still_copies(&no_single_order(|item| format!("{{ {item}, class: 'hut' }}"))), 3);
}

#[test]
fn a_group_is_never_copied_and_the_mover_gives_way_with_a_warning() {
    let scene = no_single_order(|item| format!("{{ group: {{}}, items: [{{ {item} }}] }}"));
    let (List { nodes, .. }, mut problems) = (List::of(&scene).unwrap(), Vec::new());
    let copies = plan(&nodes, from_ms(scene.duration), &mut problems).unwrap();
    assert_eq!(copies.iter().filter(|copy| !nodes[copy.node].moves()).count(), 2);
    assert!(problems[0].message.contains("no one order of group 0 and group 1 suits"), "{problems:?}");
}

#[test]
fn an_item_sorts_by_the_box_of_the_pose_that_shows() {
    // As a short block it stands beside the post. As a long one it passes in front of it.
    let scene = scene(
        "{ items: [{ object: 'red-house', id: 'b', at: { tile: [0, 1, 1] } }, { object: 'post', at: { tile: [1, 0, 3] } }],
           motion: { duration: 200, tracks: [{ item: 'b', keys: [{ t: 0 }, { t: 100, pose: 'beam-x' }] }] } }",
    );
    obeys_the_rules(&scene);
    let stage = Stage::new(&scene);
    assert_eq!([0.0, 100.0].map(|ms| stage.picture(ms).get(Point::new(10, 4))), [BLUE, RED]);
}
