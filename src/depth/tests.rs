use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::model::Scene;
use crate::pixels::{Color, Point, Raster, Rect};
use crate::stage::Stage;
use crate::testing::{BLUE, GREEN, RED, block, busy_scene, color_at, scene, scene_with, slab};

fn on(object: &str, tile: [i32; 3]) -> String {
    format!("{{ object: '{object}', at: {{ tile: {tile:?} }} }}")
}

fn of(items: &[&str]) -> Scene {
    scene(&format!("{{ items: [{}] }}", items.join(",")))
}

/// The colour of a pixel, which must not depend on the file's order.
fn pixel(items: &[&str], x: i32, y: i32) -> Color {
    let orders = items.iter().copied().permutations(items.len());
    orders.map(|items| color_at(&of(&items), x, y, 0.0)).all_equal_value().unwrap()
}

fn order(items: &[&str]) -> Vec<usize> {
    List::of(&of(items)).unwrap().file_indices()
}

#[test]
fn a_pine_moved_behind_the_red_house_draws_behind_the_wall() {
    let house = on("red-house", [1, 1, 1]);
    assert_eq!(pixel(&[&house, &on("pine", [1, 2, 0])], -10, 6), GREEN);
    assert_eq!(pixel(&[&house, &on("pine", [0, 1, 0])], -10, 6), RED);
}

#[test]
fn a_long_hall_hides_what_is_behind_its_far_end_but_not_what_is_before_its_near_end() {
    let hall = on("hall", [0, 0, 1]);
    assert_eq!(pixel(&[&hall, &on("pine", [1, -1, 0])], 26, -2), RED);
    assert_eq!(pixel(&[&hall, &on("pine", [0, 1, 0])], -10, -4), GREEN);
}

#[test]
fn a_level_lifts_a_pixel_item_onto_the_roof_without_moving_it() {
    let house = on("red-house", [0, 0, 1]);
    assert_eq!(pixel(&[&house, "{ object: 'walker', at: { px: [0, -16] } }"], 0, -18), RED);
    assert_eq!(pixel(&[&house, "{ object: 'walker', at: { px: [0, -16], level: 1 } }"], 0, -18), BLUE);
}

#[test]
fn a_footprint_covers_what_stands_behind_its_other_tiles() {
    let pine = "{ object: 'pine', at: { px: [24, 4] } }";
    assert_eq!(pixel(&[&on("hut", [0, 0, 0]), pine], 24, -4), GREEN);
    assert_eq!(pixel(&[&on("keep", [0, 0, 0]), pine], 24, -4), RED);
}

#[test]
fn marks_beat_boxes() {
    let house = on("red-house", [1, 1, 1]);
    assert_eq!(pixel(&[&house, "{ object: 'pine', depth: 'front', at: { tile: [0, 1, 0] } }"], -10, 6), GREEN);
    assert_eq!(pixel(&[&house, "{ object: 'pine', depth: 'back', at: { tile: [1, 2, 0] } }"], -10, 6), RED);
}

#[test]
fn ground_never_bites_into_art_that_overhangs_its_box() {
    assert_eq!(pixel(&[&on("hut", [0, 0, 0]), &on("ground", [1, -1, 0])], 28, -2), RED);
}

#[test]
fn a_group_sorts_as_one_node_and_inside_itself() {
    let group = format!("{{ group: {{}}, items: [{}, {}] }}", on("keep", [1, 1, 0]), on("walker", [1, 0, 0]));
    let scene = of(&[&group, &on("red-house", [0, 1, 1])]);
    let list = List::of(&scene).unwrap();
    let NodeKind::Group(_, members) = &list.nodes[1].kind else { panic!("the house is behind the group") };
    assert_eq!(members.file_indices(), [1, 0]);
}

#[test]
fn a_variant_run_moves_as_one_and_keeps_its_own_order() {
    let variant = |name, tile| format!("{{ group: {{ 'data-class': '{name}' }}, items: [{}] }}", on("walker", tile));
    let (near, far) = (variant("near", [2, 1, 0]), variant("far", [1, 1, 0]));
    assert_eq!(order(&[&near, &far, &on("red-house", [0, 1, 1])]), [2, 0, 1]);
}

#[test]
fn a_cycle_is_broken_at_its_least_key_and_reported_with_its_items() {
    let scene = of(&[&on("beam-x", [9, 1, 1]), &on("beam-y", [9, -1, 2]), &on("post", [11, 0, 3])]);
    let list = List::of(&scene).unwrap();
    assert_eq!((list.file_indices(), list.cycles), (vec![1, 2, 0], vec![vec![0, 1, 2]]));
    let named = "`beam-y` (item 1), `post` (item 2), `beam-x` (item 0)";
    assert!(review(&scene).iter().any(|problem| problem.message.ends_with(named)));
}

#[test]
fn of_several_cycles_the_one_furthest_back_is_broken_first() {
    let cycle = |col: i32| [on("beam-x", [col, 1, 1]), on("beam-y", [col, -1, 2]), on("post", [col + 2, 0, 3])];
    let items = [cycle(40), cycle(0), cycle(20)].concat();
    let scene = of(&items.iter().map(String::as_str).collect::<Vec<_>>());
    let list = List::of(&scene).unwrap();
    assert_eq!(list.file_indices(), [4, 5, 3, 7, 8, 6, 1, 2, 0]);
    assert_eq!(list.cycles, [[6, 7, 8], [0, 1, 2], [3, 4, 5]]);
}

#[test]
fn a_sort_moves_the_one_item_that_is_out_of_place() {
    let (house, behind, before) = (on("red-house", [0, 1, 1]), on("pine", [0, 0, 0]), on("pine", [0, 2, 0]));
    let (a, b) = (on("walker", [20, 0, 0]), on("walker", [40, 0, 0]));
    assert_eq!(order(&[&house, &before, &a, &b, &behind]), [4, 0, 1, 2, 3]);
    assert_eq!(order(&[&before, &a, &b, &behind, &house]), [1, 2, 3, 4, 0]);
}

#[test]
fn only_a_file_out_of_depth_order_gets_a_warning() {
    let (house, pine) = (on("red-house", [1, 1, 1]), on("pine", [0, 1, 0]));
    assert_eq!(review(&of(&[&pine, &house])), []);
    let expected = "the file is not in depth order: `red-house` (item 0) is drawn after `pine` (item 1)";
    assert_eq!(review(&of(&[&house, &pine]))[0].message, expected);
}

#[test]
fn sorting_twice_changes_nothing() {
    for seed in 0..30 {
        let mut scene = busy_scene(seed, 60, 4);
        let order = List::of(&scene).unwrap().file_indices();
        scene.entries = order.iter().map(|&index| scene.entries[index].clone()).collect();
        assert_eq!(List::of(&scene).unwrap().file_indices(), order, "seed {seed}");
    }
}

/// A block's tile and size.
type Cuboid = ([i32; 3], [i32; 3]);

fn extent(([col, row, level], [wide, deep, high]): Cuboid) -> [(f64, f64); 3] {
    [(col, wide), (row, deep), (level - high, high)].map(|(low, size)| (low.into(), (low + size).into()))
}

/// The level at which the line of sight through a pixel's centre first touches a block.
fn depth_at(pixel: Point, cuboid: Cuboid) -> Option<f64> {
    let (across, down) = ((f64::from(pixel.x) + 0.5) / 32.0, (f64::from(pixel.y) + 0.5) / 16.0);
    // Along that line, column, row and level all rise together.
    let at_level_zero = [down + across + 0.5, down - across + 0.5, 0.0];
    let levels = extent(cuboid).into_iter().zip(at_level_zero).map(|((low, high), start)| (low - start, high - start));
    let (leaves, enters) = levels.reduce(|a, b| (a.0.max(b.0), a.1.min(b.1)))?;
    // A block is a pixel narrower on each side than its box, as the corners of its top hold no pixel's centre.
    let ([col, row, _], [wide, deep, _]) = cuboid;
    let columns = 16 * (col - row - deep) + 1..16 * (col - row + wide) - 1;
    (leaves < enters && columns.contains(&pixel.x)).then_some(enters)
}

fn are_apart(a: Cuboid, b: Cuboid) -> bool {
    extent(a).iter().zip(extent(b)).any(|(a, b)| a.1 <= b.0 || b.1 <= a.0)
}

/// Blocks `b0`, `b1` and so on, each with its number as its red.
fn numbered_blocks(cuboids: &[Cuboid]) -> Vec<(String, String)> {
    (0..).zip(cuboids).map(|(n, cuboid)| (format!("b{n}"), block(cuboid.1, &format!("#{n:02x}0000")))).collect()
}

fn assert_matches_depth_buffer(picture: &Raster, cuboids: &[Cuboid], seed: u64) {
    for pixel in picture.rect().points() {
        let hits = (0..).zip(cuboids).filter_map(|(n, cuboid)| Some((depth_at(pixel, *cuboid)?, n)));
        let nearest = hits.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Color::CLEAR, |(_, n)| Color::new(n, 0, 0, 255));
        assert_eq!(picture.get(pixel), nearest, "seed {seed} at {pixel:?}");
    }
}

#[test]
fn a_moving_group_matches_a_depth_buffer() {
    let mut copies = 0;
    for seed in 0..10 {
        let mut random = Rng::with_seed(seed);
        // A cart with its load goes round a square of 3 × 3 tiles, a side each second, among posts.
        let lap = [[1, 0], [0, 1], [-1, 0], [0, -1]].into_iter().flat_map(|step| [step; 3]);
        let tiles = lap.scan([0, 0], |at, [cols, rows]| Some(std::mem::replace(at, [at[0] + cols, at[1] + rows])));
        let tiles = tiles.collect_vec();
        let cart = |[col, row]: [i32; 2]| [1, 2].map(|level| ([col, row, level], [1, 1, 1]));
        let posts = (0..14).map(|_| [random.i32(-1..5), random.i32(-1..5), random.i32(1..4)]);
        let posts = posts.unique_by(|&[col, row, _]| (col, row)).map(|top| (top, [1, 1, top[2]]));
        let posts = posts.filter(|&post| tiles.iter().all(|&tile| are_apart(post, cart(tile)[0]))).collect_vec();
        let all = |tile| [&cart(tile), posts.as_slice()].concat();

        let items = (0..).zip(all([0, 0])).map(|(n, cuboid)| on(&format!("b{n}"), cuboid.0)).collect_vec();
        let keys = "{ t: 0 }, { t: 900, move: [48, 24] }, { t: 1800, move: [0, 48] }, { t: 2700, move: [-48, 24] }";
        let text = format!(
            "{{ items: [{{ group: {{ class: 'cart' }}, id: 'cart', items: [{}] }}, {}],
                motion: {{ duration: 3600, tracks: [{{ item: 'cart', keys: [{keys}] }}] }} }}",
            items[..2].join(","),
            items[2..].join(",")
        );
        let stage = Stage::new(&scene_with(&numbered_blocks(&all([0, 0])), &text));
        assert_eq!(stage.problems, [], "seed {seed}");
        for (step, &tile) in (0..).zip(&tiles) {
            assert_matches_depth_buffer(&stage.picture(f64::from(step * 300)), &all(tile), seed);
        }
        copies += stage.copies[0].1;
    }
    assert!(copies > 12, "only {copies} copies in all");
}

#[test]
fn a_top_down_picture_is_its_ground_and_then_what_stands_by_level_and_feet() {
    for seed in 0..20 {
        let mut random = Rng::with_seed(seed);
        // Each has its number as its red, and is 16 wide and 24 high. The first walks down past all the others.
        let mut ys = (1..40).map(|y| 2 * y).collect_vec();
        random.shuffle(&mut ys);
        let mut slabs = (0..12).map(|n| (random.i32(0..6) / 5, ys[n], random.i32(0..40), n as u8)).collect_vec();
        slabs[0] = (0, 1, 20, 0);
        let objects = slabs.iter().map(|&(.., n)| (format!("s{n}"), slab(16, 24, &format!("#{n:02x}0000"), "")));
        let objects = objects.chain([("lawn".into(), block([3, 6, 0], "#0f0"))]).collect_vec();
        let items = slabs.iter().map(|(level, y, x, n)| {
            format!("{{ object: 's{n}', id: 's{n}', at: {{ px: [{x}, {y}], level: {level} }} }},")
        });
        let text = format!(
            "{{ view: 'top-down', viewBox: [0, 0, 48, 96], items: [{} {}],
                motion: {{ duration: 160, tracks: [{{ item: 's0', keys: [{{ t: 0 }}, {{ t: 80, move: [0, 80] }}] }}] }} }}",
            items.collect::<String>(),
            on("lawn", [0, 0, 0])
        );
        let stage = Stage::new(&scene_with(&objects, &text));
        for ms in (0..80).step_by(6) {
            slabs[0].1 = 1 + ms;
            let picture = stage.picture(ms.into());
            for pixel in picture.rect().points() {
                let covers = |&&(_, y, x, _): &&(i32, i32, i32, u8)| Rect::new(x - 8, y - 23, 16, 24).contains(pixel);
                let top = slabs.iter().filter(covers).max().map_or(GREEN, |&(.., n)| Color::new(n, 0, 0, 255));
                assert_eq!(picture.get(pixel), top, "seed {seed} at {ms} ms, {pixel:?}");
            }
        }
    }
}

#[test]
fn a_side_view_keeps_the_files_order_but_for_marks() {
    let front = "{ object: 'hut', depth: 'front', at: { tile: [0, 0, 0] } }";
    let items = [front, &on("pine", [0, 1, 1]), &on("walker", [0, 0, 0])].join(",");
    assert_eq!(List::of(&scene(&format!("{{ view: 'side', items: [{items}] }}"))).unwrap().file_indices(), [1, 2, 0]);
}

#[test]
fn on_odd_tiles_what_stands_beside_a_long_wall_keeps_to_its_side() {
    let objects = [("wall", slab(300, 200, "#f00", "footprint: [8, 1]")), ("walker", slab(12, 18, "#00f", ""))];
    for (wall_col, col, row) in itertools::iproduct!(0..2, 1..8, [-1, 1]) {
        let items = [on("wall", [wall_col, 0, 0]), on("walker", [col, row, 0])].join(",");
        let scene = scene_with(&objects, &format!("{{ tile: [34, 17], items: [{items}] }}"));
        let list = List::of(&scene).unwrap();
        let [wall, walker] = [0, 1].map(|index| list.nodes.iter().find(|node| node.path.0 == [index]).unwrap());
        assert_eq!(NodeAt::rest(walker).depth_against(NodeAt::rest(wall)), row.cmp(&0), "{items}");
    }
}

#[test]
fn blocks_that_form_no_cycle_match_a_depth_buffer_whatever_their_order() {
    let mut compared = 0;
    for seed in 0..25 {
        let mut random = Rng::with_seed(seed);
        let mut cuboids: Vec<Cuboid> = Vec::new();
        for _ in 0..20 {
            let new = ([(); 3].map(|()| random.i32(0..5)), [(); 3].map(|()| random.i32(1..4)));
            if cuboids.iter().all(|&old| are_apart(old, new)) {
                cuboids.push(new);
            }
        }
        let items = (0..).zip(&cuboids).map(|(n, cuboid)| on(&format!("b{n}"), cuboid.0)).join(",");
        let scene = scene_with(&numbered_blocks(&cuboids), &format!("{{ items: [{items}] }}"));
        if !List::of(&scene).unwrap().cycles.is_empty() {
            continue;
        }
        compared += 1;
        assert_matches_depth_buffer(&Stage::new(&scene).picture(0.0), &cuboids, seed);
    }
    assert!(compared >= 15, "only {compared} scenes had no cycle");
}
