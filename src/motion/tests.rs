use itertools::Itertools;

use super::*;
use crate::model::Facing::{self, Forward, Left, Right};
use crate::pixels::{Point, Region};
use crate::testing::{scene, scene_with, slab};

#[test]
fn a_move_takes_as_many_steps_as_keep_it_on_whole_pixels() {
    let route = Route::new(600, &[(0, Point::ZERO), (300, Point::new(6, -3))]);
    let at = |time| route.offset_at(time);
    assert_eq!(at(from_ms(100) - 1), Point::ZERO);
    assert_eq!(at(from_ms(100)), Point::new(2, -1));
    assert_eq!(at(from_ms(300)), Point::new(6, -3));
    assert_eq!(at(from_ms(599)), Point::new(2, -1));
    assert_eq!(at(from_ms(600)), Point::ZERO);
}

#[test]
fn stops_agree_with_offsets_when_steps_fall_between_nanoseconds() {
    let route = Route::new(1000, &[(0, Point::ZERO), (333, Point::new(14, 7)), (500, Point::new(-3, 7))]);
    assert_eq!(route.stops().count(), 7 + 17 + 1);
    for Stop { span, offset } in route.stops() {
        assert_eq!([route.offset_at(span.start), route.offset_at(span.end - 1)], [offset; 2]);
    }
}

#[test]
fn windows_join_intersect_and_invert() {
    let windows = Windows::new(10, [0..2, 2..4, 7..10]);
    assert_eq!(windows.spans(), [0..4, 7..10]);
    assert_eq!(windows.complement(), Windows::new(10, Some(4..7)));
    assert_eq!(windows.intersection(&Windows::new(10, Some(3..8))).spans(), [3..4, 7..8]);
    assert_eq!([3, 4, 17].map(|time| windows.contains(time)), [true, false, true]);
}

fn walking(keys: &str) -> String {
    format!(
        "{{ items: [{{ object: 'walker', id: 'w', at: {{ tile: [0, 0, 0] }} }}],
            motion: {{ duration: 600, tracks: [{{ item: 'w', keys: [{keys}] }}] }} }}"
    )
}

/// A rig's facing at each 100 ms.
fn facings(keys: &str) -> Vec<Facing> {
    let rig = "{ kind: 'rig', parts: { torso: { object: 'body', at: [0, 0] } } }";
    let scene = scene_with(&[("walker", rig.into()), ("body", slab(2, 2, "#000", ""))], &walking(keys));
    let track = Track::of(scene.items().next().unwrap(), scene.duration).unwrap();
    let at = |ms| track.poses.iter().filter(|pose| pose.windows.contains(from_ms(ms))).exactly_one().unwrap().facing;
    (0..6).map(|tenth| at(tenth * 100)).collect()
}

#[test]
fn auto_faces_the_way_it_goes_and_keeps_that_round_the_loop() {
    let keys = "{ t: 0, facing: 'auto' }, { t: 100 }, { t: 200, move: [8, 4] }, { t: 300, move: [8, 0] }, { t: 400 }";
    assert_eq!(facings(keys), [Left, Right, Forward, Forward, Left, Left]);
}

#[test]
fn auto_faces_forward_on_an_item_that_never_moves() {
    assert_eq!(
        facings("{ t: 0, facing: 'left' }, { t: 300, facing: 'auto' }"),
        [Left, Left, Left, Forward, Forward, Forward]
    );
}

#[test]
fn a_long_move_in_one_step_is_flagged_with_the_nearest_smooth_one() {
    let problems = review(&scene(&walking("{ t: 0 }, { t: 300, move: [37, 20] }")));
    assert_eq!(problems[0].message, "`w` moves by (37, 20) in one step, so it jumps");
    assert!(problems[0].hint.as_ref().unwrap().starts_with("a move by (38, 19) takes 19 steps"));
}

#[test]
fn an_instant_or_hidden_jump_is_not_flagged() {
    let keys = "{ t: 0 }, { t: 100 }, { t: 101, move: [37, 20] }, { t: 300, show: false }";
    assert_eq!(review(&scene(&walking(keys))), []);
}

#[test]
fn a_sweep_covers_exactly_the_stops() {
    let route = Route::new(
        900,
        &[(0, Point::new(1, 1)), (300, Point::new(22, 15)), (400, Point::new(22, 15)), (600, Point::new(-4, 2))],
    );
    let shape: Region = [Point::ZERO, Point::new(2, 1)].into_iter().collect();
    assert_eq!(route.sweep(&shape), Region::union(route.stops().map(|stop| (&shape, stop.offset))));
}
