use itertools::Itertools;

use super::*;
use crate::model::Ambient;
use crate::model::Facing::{self, Forward, Left, Right};
use crate::pixels::{Point, Region};
use crate::stage::Stage;
use crate::testing::{GREEN, RED, scene, scene_with, slab};

fn through(duration: u32, keys: &[(u32, Point)]) -> Trajectory {
    Trajectory::of_ambient(&Ambient { duration, offset: 0, keys: keys.to_vec() })
}

#[test]
fn a_move_takes_as_many_steps_as_keep_it_on_whole_pixels() {
    let trajectory = through(600, &[(0, Point::ZERO), (300, Point::new(6, -3))]);
    let at = |time| trajectory.offset_at(time);
    assert_eq!(at(from_ms(100) - 1), Point::ZERO);
    assert_eq!(at(from_ms(100)), Point::new(2, -1));
    assert_eq!(at(from_ms(300)), Point::new(6, -3));
    assert_eq!(at(from_ms(599)), Point::new(2, -1));
    assert_eq!(at(from_ms(600)), Point::ZERO);
}

#[test]
fn stops_agree_with_offsets_when_steps_fall_between_nanoseconds() {
    let trajectory = through(1000, &[(0, Point::ZERO), (333, Point::new(14, 7)), (500, Point::new(-3, 7))]);
    assert_eq!(trajectory.stops().count(), 7 + 17 + 1);
    for Stop { span, offset } in trajectory.stops() {
        assert_eq!([trajectory.offset_at(span.start), trajectory.offset_at(span.end - 1)], [offset; 2]);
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
    let track = Track::of(scene.items().next().unwrap(), &scene).unwrap();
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

fn offsets<const N: usize>(keys: &str, times: [u32; N]) -> [[i32; 2]; N] {
    let scene = scene(&walking(keys));
    let track = Track::of(scene.items().next().unwrap(), &scene).unwrap();
    times.map(|ms| track.trajectory.offset_at(from_ms(ms))).map(|Point { x, y }| [x, y])
}

#[test]
fn a_move_whose_steps_would_be_long_glides_a_pixel_at_a_time() {
    let glide = offsets("{ t: 0 }, { t: 300, move: [37, -20] }", [0, 9, 15, 150, 299, 300, 450]);
    assert_eq!(glide, [[0, 0], [1, 0], [1, -1], [18, -10], [36, -19], [37, -20], [19, -10]]);
    assert_eq!(offsets("{ t: 0 }, { t: 300, move: [16, 2] }", [149, 150]), [[0, 0], [8, 1]]);
}

#[test]
fn an_instant_or_hidden_move_still_jumps() {
    assert_eq!(offsets("{ t: 0 }, { t: 20, move: [37, 20] }", [19, 20]), [[0, 0], [37, 20]]);
    assert_eq!(offsets("{ t: 0, show: false }, { t: 300, move: [37, 20] }", [299, 300]), [[0, 0], [37, 20]]);
}

#[test]
fn the_parts_of_a_glide_add_up_to_it() {
    let trajectory = through(900, &[(0, Point::new(1, 1)), (300, Point::new(38, 21)), (500, Point::new(30, 17))]);
    let [across, down] = trajectory.without_glides().try_into().unwrap();
    for time in trajectory.stops().flat_map(|stop| [stop.span.start, stop.span.end - 1]) {
        assert_eq!(across.offset_at(time) + down.offset_at(time), trajectory.offset_at(time));
    }
}

#[test]
fn a_sweep_covers_exactly_the_stops() {
    let trajectory = through(
        900,
        &[(0, Point::new(1, 1)), (300, Point::new(22, 15)), (400, Point::new(22, 15)), (600, Point::new(-4, 2))],
    );
    let shape: Region = [Point::ZERO, Point::new(2, 1)].into_iter().collect();
    assert_eq!(trajectory.sweep(&shape), Region::union(trajectory.stops().map(|stop| (&shape, stop.offset))));
}

#[test]
fn on_ticks_a_move_keeps_its_ends_and_its_line() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let (tick, step) = (random.u32(10..200), Point::new(random.i32(-3..=3), random.i32(1..=2)));
        let (by, arrival) = (step * random.i32(1..300), random.u32(200..9000));
        let even = through(arrival + 1000, &[(0, Point::ZERO), (arrival, by), (arrival + 500, by)]);
        let ticked = Tick::new(Some(tick)).trajectory(even);
        assert!(ticked.stops().all(|stop| stop.span.start % from_ms(tick) == 0));
        assert!(ticked.legs.iter().tuple_windows().all(|(a, b)| (a.span.end, a.from + a.by) == (b.span.start, b.from)));
        let arrival = (arrival + tick / 2) / tick * tick;
        let way = (0..=arrival).step_by(tick as usize).map(|ms| ticked.offset_at(from_ms(ms))).collect_vec();
        assert_eq!([way[0], way[way.len() - 1]], [Point::ZERO, by]);
        assert!(way.iter().all(|at| at.x * by.y == at.y * by.x) && way.is_sorted_by_key(|at| at.y), "{way:?}");
    }
}

#[test]
fn keys_on_one_tick_make_one_step() {
    let keys = [(0, Point::ZERO), (400, Point::new(8, 4)), (401, Point::new(50, 50)), (790, Point::new(50, 50))];
    let ticked = Tick::new(Some(100)).trajectory(through(800, &keys));
    let way = [299, 300, 399, 400, 799, 800].map(|ms| ticked.offset_at(from_ms(ms))).map(|Point { x, y }| [x, y]);
    assert_eq!(way, [[4, 2], [6, 3], [6, 3], [50, 50], [50, 50], [0, 0]]);
}

#[test]
fn on_ticks_a_glide_is_where_it_would_be_at_each() {
    let glide = through(2000, &[(0, Point::ZERO), (1000, Point::new(37, 20))]);
    let ticked = Tick::new(Some(100)).trajectory(glide.clone());
    for ms in (0..2000).step_by(100) {
        assert_eq!([0, 99].map(|more| ticked.offset_at(from_ms(ms + more))), [glide.offset_at(from_ms(ms)); 2]);
    }
}

const DOOR: &str =
    "{ kind: 'sprite', keys: { r: '#f00', g: '#0f0', b: '#00f' }, layers: [{ frames: [['r'], ['g'], ['b']] }],
    states: { shut: 0, sway: { frames: [1, 2], ms: 100 }, knock: { frames: [2, 0], ms: 50, loop: false, then: 'sway' },
              open: { frames: [1, 2], ms: 100, loop: false } } }";

/// The door's colour at each 50 ms.
fn door(more: &str, motion: &str, states: &[String]) -> String {
    let text = format!("{{ items: [{{ object: 'door', id: 'd', {more} at: {{ px: [0, 0] }} }}], {motion} }}");
    let stage = Stage::in_states(&scene_with(&[("door", DOOR.into())], &text), states);
    let letter = |step: i32| match stage.picture(f64::from(step * 50)).get(Point::ZERO) {
        RED => 'r',
        GREEN => 'g',
        _ => 'b',
    };
    (0..16).map(letter).collect()
}

#[test]
fn a_state_loops_holds_or_goes_on() {
    let asked = |name: &str| door("", "", &[name.into()]);
    assert_eq!(["sway", "open", "knock"].map(asked), ["ggbbggbbggbbggbb", "ggbbbbbbbbbbbbbb", "brggbbggbbggbbgg"]);
    assert_eq!(door("state: 'open',", "", &[]), asked("open"));
    assert_eq!(door("", "", &["open".into(), "sway".into()]), asked("open"));
}

#[test]
fn a_keys_state_begins_at_its_time_in_each_loop_whatever_the_page_asks() {
    let keyed = |duration: u32| {
        let keys = "{ t: 0 }, { t: 50, state: 'knock' }, { t: 200, show: true }";
        door(
            "",
            &format!("motion: {{ duration: {duration}, tracks: [{{ item: 'd', keys: [{keys}] }}] }}"),
            &["open".into()],
        )
    };
    assert_eq!([keyed(400), keyed(450)], ["rbrggbbgrbrggbbg", "rbrggbbggrbrggbb"]);
}

#[test]
fn a_data_state_in_the_scene_counts_as_the_pages_would() {
    assert_eq!(door("data: { state: 'knock' },", "", &[]), door("", "", &["knock".into()]));
}
