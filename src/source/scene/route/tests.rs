use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::model::{At, Entry, Facing, Item, Scene};
use crate::motion::{Track, from_ms};
use crate::pixels::{Point, Rect};
use crate::testing::{block, loaded_with, slab};

const STEPS: [Point; 4] = [Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0), Point::new(0, -1)];

/// A sprite with these states, each of which is a cycle of 400 ms. It paints a pixel to the right of its anchor.
fn figure(states: &str) -> String {
    let states = states.split(' ').map(|name| format!("'{name}': [0, 1]")).join(",");
    format!(
        "{{ kind: 'sprite', keys: {{ r: '#f00', g: '#0f0' }}, layers: [{{ frames: [['.r'], ['.g']] }}], states: {{ {states} }} }}"
    )
}

fn load(text: &str, included: &str, states: &str) -> Result<Scene, String> {
    let files = [
        ("objects/grass", block([1, 1, 0], "#0f0")),
        ("objects/water", block([1, 1, 0], "#00f").replace("kind", "walkable: false, kind")),
        ("objects/plank", block([1, 1, 0], "#960").replace("kind", "walkable: true, kind")),
        ("objects/wall", block([1, 1, 1], "#f00")),
        ("objects/pine", slab(2, 2, "#0f0", "")),
        ("objects/flower", slab(2, 2, "#f0f", "solid: false")),
        ("objects/hen", slab(2, 2, "#fff", "")),
        ("objects/ox", slab(2, 2, "#fff", "footprint: [2, 1]")),
        ("objects/robot", "{ kind: 'rig', parts: { torso: { object: 'hen' } } }".into()),
        ("objects/figure", figure(states)),
        ("scenes/part", format!("{{ {included} }}")),
    ];
    let loaded = loaded_with(&files, &format!("{{ {text} }}"));
    let message =
        || loaded.problems.iter().map(|it| format!("{}; {}", it.message, it.hint.as_deref().unwrap())).join("");
    loaded.value.as_ref().map(|file| file.scene.clone()).ok_or_else(message)
}

fn scene(text: &str) -> Scene {
    load(text, "", "idle").unwrap()
}

fn walker(object: &str, route: &str) -> String {
    format!("{{ object: '{object}', at: {{ tile: [0, 0, 0] }}, route: {{ {route} }} }}")
}

fn tracked(scene: &Scene) -> Vec<&Item> {
    scene.items().filter(|item| !item.track.is_empty()).collect()
}

fn times(item: &Item) -> Vec<u32> {
    item.track.iter().map(|key| key.t).collect()
}

/// The tile of each key.
fn corners(scene: &Scene, item: &Item) -> Vec<Point> {
    let tiles = item.track.iter().map(|key| scene.projection.tile_at(scene.projection.point(item.at) + key.offset, 0));
    tiles.map(|[col, row, _]| Point::new(col, row)).collect()
}

/// The fewest steps and then turns, by trying every heading on every tile until nothing improves.
fn best_slowly(is_open: &dyn Fn(Point) -> bool, from: Point, to: Point) -> Option<(i32, usize)> {
    let mut best: BTreeMap<_, _> = STEPS.map(|step| ((from, step), (0, 0))).into();
    let mut waiting = best.keys().copied().collect::<std::collections::VecDeque<_>>();
    while let Some((tile, heading)) = waiting.pop_front() {
        for step in STEPS.into_iter().filter(|&step| is_open(tile + step)) {
            let (steps, turns) = best[&(tile, heading)];
            let cost = (steps + 1, turns + usize::from(step != heading));
            if best.get(&(tile + step, step)).is_none_or(|known| cost < *known) {
                best.insert((tile + step, step), cost);
                waiting.push_back((tile + step, step));
            }
        }
    }
    STEPS.iter().filter_map(|&step| best.get(&(to, step)).copied()).min()
}

#[test]
fn a_route_keeps_to_open_tiles_by_the_shortest_and_straightest_way_and_never_jumps() {
    let (mut planned, mut refused) = (0, 0);
    for seed in 0..120 {
        let mut random = Rng::with_seed(seed);
        let area = Rect::new(0, 0, 9, 9);
        let (goal, wide) = (Point::new(random.i32(0..8), random.i32(3..9)), 1 + i32::from(seed % 4 == 0));
        // `b` is a plank over water, and the others after `g` stand on grass.
        let mut cells = area.points().map(|_| char::from(b"ggggggggggggggfbw.pk"[random.usize(0..20)])).collect_vec();
        [0, 1, area.index(goal)].into_iter().for_each(|index| cells[index] = 'g');
        let rows = |kept: &str| {
            let row =
                |row: &[char]| row.iter().map(|&cell| if kept.contains(cell) { cell } else { '.' }).collect::<String>();
            cells.chunks(9).map(row).collect_vec()
        };
        let view = ["view: 'isometric'", "view: 'top-down'", "view: 'top-down', tile: [7, 12]"][seed as usize % 3];
        let route = format!(
            "via: [[{}, {}], {{ wait: 300 }}], speed: {}",
            goal.x,
            goal.y,
            [1.0, 1.25, 3.0][random.usize(0..3)]
        );
        let text = format!(
            "{view}, items: [
               {{ keys: {{ g: 'grass', f: 'grass', p: 'grass', k: 'grass', w: 'water', b: 'water' }}, grid: {:?} }},
               {{ keys: {{ f: 'flower', p: 'pine', b: 'plank' }}, grid: {:?} }},
               {{ at: {{ tile: [0, 0, 1] }}, keys: {{ k: 'wall' }}, grid: {:?} }}, {}]",
            rows("gfpkwb"),
            rows("fpb"),
            rows("k"),
            walker(["hen", "ox"][wide as usize - 1], &route),
        );
        let is_free = |tile: Point| area.contains(tile) && "gfb".contains(cells[area.index(tile)]);
        let is_open = |tile: Point| (0..wide).all(|col| is_free(tile + Point::new(col, 0)));
        let (Some(best), Ok(scene)) = (best_slowly(&is_open, Point::ZERO, goal), load(&text, "", "idle")) else {
            assert_eq!(best_slowly(&is_open, Point::ZERO, goal), None, "{text}");
            assert!(
                load(&text, "", "idle")
                    .unwrap_err()
                    .contains(&format!("no way from [0, 0] to [{}, {}]", goal.x, goal.y))
            );
            refused += 1;
            continue;
        };
        planned += 1;
        let item = tracked(&scene)[0];
        let corners = corners(&scene, item);
        let legs = corners.iter().copied().circular_tuple_windows().collect_vec();
        let wait = legs.iter().position(|leg: &(Point, Point)| *leg == (goal, goal)).unwrap();
        for way in [&legs[..wait], &legs[wait + 1..]] {
            let length = way.iter().map(|&(from, to)| (to.x - from.x).abs() + (to.y - from.y).abs()).sum();
            assert_eq!((length, way.len() - 1), best, "{text}");
        }
        let trajectory = Track::of(item, &scene).unwrap().trajectory;
        let offsets = (0..=scene.duration).step_by(100).map(|ms| trajectory.offset_at(from_ms(ms))).collect_vec();
        for (&now, &next) in offsets.iter().tuple_windows() {
            let [col, row, _] = scene.projection.tile_at(scene.projection.point(item.at) + now, 0);
            assert!(is_open(Point::new(col, row)), "seed {seed} at [{col}, {row}]");
            assert!((next.x - now.x).abs().max((next.y - now.y).abs()) <= 6, "seed {seed}: {now:?} to {next:?}");
        }
    }
    assert!(planned > 60 && refused > 10, "{planned} planned and {refused} refused");
}

#[test]
fn without_ground_under_its_start_a_walker_goes_round_things_outside_them() {
    let scene =
        scene(&format!("items: [{{ object: 'pine', at: {{ tile: [1, 0, 0] }} }}, {}]", walker("hen", "via: [[2, 0]]")));
    assert_eq!(
        corners(&scene, tracked(&scene)[0])[..4],
        [(0, 0), (0, 1), (2, 1), (2, 0)].map(|(x, y)| Point::new(x, y))
    );
}

#[test]
fn some_things_are_not_in_the_way() {
    let pine = "object: 'pine', at: { tile: [1, 0, 0] }";
    for (settings, other) in [
        ("view: 'side',", format!("{{ {pine} }}")),
        ("", format!("{{ {pine}, solid: false }}")),
        ("", format!("{{ {pine}, route: {{ via: [[1, 1]] }} }}")),
        ("", format!("{{ group: {{}}, solid: false, items: [{{ {pine} }}] }}")),
        ("", "{ solid: false, keys: { p: 'pine' }, grid: ['.p'] }".into()),
        ("", "{ object: 'pine', depth: 'front', at: { px: [16, 8] } }".into()),
        ("", "{ object: 'pine', at: { tile: [1, 0, 1] } }".into()),
    ] {
        let scene = scene(&format!("{settings} items: [{}, {other}]", walker("hen", "via: [[2, 0]]")));
        assert_eq!(corners(&scene, tracked(&scene)[0]), [Point::ZERO, Point::new(2, 0)], "{other}");
    }
}

#[test]
fn a_stop_that_cannot_be_reached_says_why() {
    let why = |col: i32| {
        let ground =
            "{ keys: { g: 'grass', w: 'water' }, grid: ['ggw.g'] }, { object: 'pine', at: { tile: [1, 0, 0] } }";
        load(&format!("items: [{ground}, {}]", walker("hen", &format!("via: [[{col}, 0]]"))), "", "idle").unwrap_err()
    };
    assert!(why(1).starts_with("`hen` has no way from [0, 0] to [1, 0]; at [1, 0], `pine` is in the way"));
    assert!(why(2).ends_with("at [2, 0], `water` is not `walkable`"));
    assert!(why(3).ends_with("at [3, 0], there is no ground on level 0"));
    assert!(why(4).contains("goes round all that is not `solid: false`"));
}

#[test]
fn the_usual_pace_is_even_and_a_given_speed_is_kept() {
    let duration = |settings: &str, speed: &str| {
        scene(&format!("{settings} items: [{}]", walker("hen", &format!("via: [[3, 0]], {speed}")))).duration
    };
    assert_eq!(["", "speed: 1", "speed: 2", "speed: 1.2"].map(|speed| duration("", speed)), [4800, 6000, 3000, 4800]);
    assert_eq!(duration("tick: 125,", ""), 6000);
    let usual = scene(&format!("view: 'top-down', items: [{}]", walker("hen", "via: [[3, 0]]")));
    assert_eq!((usual.tick, Track::of(tracked(&usual)[0], &usual).unwrap().trajectory.legs.len()), (Some(100), 2));
}

#[test]
fn a_shorter_route_repeats_and_shares_the_rest_of_the_loop_among_its_waits() {
    let routes = ["via: [[5, 0]]", "via: [[2, 0], { wait: 200 }]", "via: [[3, 0]]"].map(|route| walker("hen", route));
    let scene = scene(&format!("items: [{}]", routes.join(",")));
    let all = tracked(&scene).into_iter().map(times).collect_vec();
    assert_eq!(all, [vec![0, 4000], vec![0, 1600, 2400, 4000, 5600, 6400], vec![0, 2400, 4800]]);
    assert_eq!(scene.duration, 8000);
}

#[test]
fn a_given_loop_is_kept_and_a_free_one_holds_whole_cycles_if_a_wait_can_grow() {
    let duration = |settings: &str, route: &str| {
        load(&format!("{settings} items: [{}]", walker("figure", route)), "", "walk").map(|it| it.duration)
    };
    assert_eq!(duration("", "via: [[1, 0], { wait: 500 }]"), Ok(2400));
    assert_eq!(duration("", "via: [[1, 0]], speed: 2"), Ok(1000));
    assert_eq!(duration("motion: { duration: 2150 },", "via: [[1, 0], { wait: 500 }]"), Ok(2150));
    assert_eq!(duration("", "via: [[0, 0]]"), Ok(100));
    assert!(
        duration("motion: { duration: 1500 },", "via: [[1, 0]]").unwrap_err().starts_with("this route takes 1600 ms")
    );
}

#[test]
fn an_included_scenes_route_moves_with_it_and_its_tracks_repeat_for_a_longer_route() {
    let part = format!(
        "items: [{}, {{ object: 'flower', id: 'f', at: {{ tile: [0, 9, 0] }} }}],
         motion: {{ duration: 2000, tracks: [{{ item: 'f', keys: [{{ t: 0 }}, {{ t: 500, move: [2, 1] }}] }}] }}",
        walker("hen", "via: [[1, 0]]")
    );
    let text = format!("items: [{{ scene: 'part', at: {{ tile: [4, 4, 0] }} }}, {}]", walker("hen", "via: [[2, 0]]"));
    let scene = load(&text, &part, "idle").unwrap();
    let [hen, flower, _] = tracked(&scene)[..] else { panic!() };
    assert_eq!((scene.duration, hen.at, corners(&scene, hen)[1]), (4000, At::Tile([4, 4, 0]), Point::new(5, 4)));
    assert_eq!([times(hen), times(flower)], [vec![0, 800, 1600, 2000, 2800, 3600], vec![0, 500, 2000, 2500]]);
}

/// The state at each key, with `<` if it is mirrored.
fn states(item: &Item) -> String {
    let shown = item.track.iter().map(|key| {
        let name = key.state.map_or("-", |(state, _)| &key.pose.states[state].name);
        format!("{name}{}", if key.pose.canvas == item.object.canvas { "" } else { "<" })
    });
    shown.collect_vec().join(" ")
}

#[test]
fn states_follow_the_direction_on_the_screen_or_fall_back() {
    let square = walker("figure", "via: [[1, 0], [1, 1], [0, 1], { wait: 100 }]");
    for (view, own, expected) in [
        (
            "top-down",
            "walk-right walk-down walk-left walk-up idle-left",
            "walk-right walk-down walk-left idle-left walk-up",
        ),
        (
            "top-down",
            "walk-right walk-down walk-up idle-right idle",
            "walk-right walk-down walk-right< idle-right< walk-up",
        ),
        (
            "isometric",
            "walk-down-right walk-up-left idle",
            "walk-down-right walk-down-right< walk-up-left idle walk-up-left<",
        ),
        ("isometric", "walk-down walk-up walk-left", "walk-left< walk-left walk-left - walk-left<"),
        ("side", "sit walk", "walk walk walk - walk"),
    ] {
        let scene = load(&format!("view: '{view}', items: [{square}]"), "", own).unwrap();
        assert_eq!(states(tracked(&scene)[0]), expected);
    }
}

#[test]
fn a_groups_route_moves_the_group_and_turns_its_members() {
    let members =
        ["figure", "robot", "hen"].map(|name| format!("{{ object: '{name}', at: {{ tile: [2, 2, 0] }} }}")).join(",");
    let text = format!("items: [{{ group: {{}}, route: {{ via: [[3, 2]] }}, items: [{members}] }}]");
    let scene = load(&text, "", "walk-down-right walk-up-left").unwrap();
    let ([Entry::Group(group)], [figure, robot]) = (&scene.entries[..], &tracked(&scene)[..]) else { panic!() };
    assert_eq!(group.track.iter().map(|key| key.offset).collect_vec(), [Point::ZERO, Point::new(16, 8)]);
    assert_eq!(states(figure), "walk-down-right walk-up-left");
    let turns = robot.track.iter().map(|key| (key.offset, key.facing.unwrap()));
    assert_eq!(turns.collect_vec(), iproduct!([Point::ZERO], [Facing::Right, Facing::Left]).collect_vec());
}

#[test]
fn a_route_past_a_limit_is_refused() {
    let error = |settings: &str, route: &str| {
        load(&format!("{settings} items: [{}]", walker("hen", route)), "", "idle").unwrap_err()
    };
    assert!(error("", "via: [[9000, 9000]]").contains("spread over 9003 × 9003 tiles"));
    assert!(error("", "via: [[40, 0]], speed: 0.01").starts_with("this route takes 8000000 ms"));
    assert!(error("motion: { duration: 3600000 },", "via: [[1, 0]], speed: 5").contains("too many legs"));
}
