use super::Stage;
use crate::model::{Entry, ItemPath, Scene};
use crate::pixels::{Color, Point, Rect};
use crate::testing::{BLUE, GREEN, RED, busy_scene, color_at, scene, scene_with};

const VARIANTS: &str = "items: [
    { group: { 'data-class': 'tree' }, items: [{ object: 'pine', at: { px: [0, 0] } }] },
    { group: { 'data-class': 'man' }, items: [{ object: 'walker', at: { px: [0, 0] } }] }]";

#[test]
fn a_run_holds_every_variant_and_a_preview_only_one() {
    let stage = Stage::new(&scene(&format!("{{ {VARIANTS} }}")));
    let look = |stage: &Stage| [0, -30].map(|y| stage.picture(0.0).get(Point::new(0, y)));
    assert_eq!(look(&stage), [BLUE, GREEN]);
    assert_eq!(look(&stage.preview(None)), [GREEN, GREEN]);
    assert_eq!(look(&stage.preview(Some("man"))), [BLUE, Color::CLEAR]);
}

#[test]
fn a_scene_with_a_variant_holds_only_that() {
    assert_eq!(Stage::new(&scene(&format!("{{ variant: 'man', {VARIANTS} }}"))).view, Rect::new(-6, -17, 12, 18));
}

#[test]
fn a_variant_that_is_not_published_has_no_paint_and_no_copies_though_an_item_parts_it_from_the_other() {
    let stage = Stage::new(&scene(
        "{ variant: 'tree', items: [
             { group: { 'data-class': 'tree' }, items: [{ object: 'pine', at: { px: [0, 0] } }] },
             { object: 'pine', at: { px: [20, 0] } },
             { group: { 'data-class': 'man' }, items: [{ object: 'walker', id: 'w', at: { px: [90, 0] } }] }],
           motion: { duration: 400, tracks: [{ item: 'w', keys: [{ t: 0 }, { t: 100, move: [10, 0] }] }] } }",
    ));
    assert_eq!((stage.view, stage.copies.len()), (Rect::new(-10, -31, 40, 32), 0));
}

#[test]
fn the_default_view_holds_all_that_is_ever_drawn_and_nothing_hidden() {
    let scene = scene(
        "{ items: [{ object: 'walker', id: 'w', at: { px: [0, 0] } }],
           motion: { duration: 400, tracks: [{ item: 'w', keys: [
             { t: 0 }, { t: 100, move: [10, 0] }, { t: 200, show: false }, { t: 300, move: [500, 0] }] }] } }",
    );
    assert_eq!(Stage::new(&scene).view, Rect::new(-6, -17, 22, 18));
}

#[test]
fn a_picture_past_the_limit_is_an_error() {
    let scene =
        scene("{ items: [{ object: 'pine', at: { px: [0, 0] } }, { object: 'pine', at: { px: [900000, 0] } }] }");
    assert!(Stage::new(&scene).problems[0].message.contains("900020 × 32"));
}

#[test]
fn three_frames_in_a_second_change_at_its_thirds() {
    let flag = "{ kind: 'sprite', keys: { r: '#f00', g: '#0f0', b: '#00f' }, layers: [{ loop: 'wf', frames: [['r'], ['g'], ['b']] }] }";
    let scene = scene_with(&[("flag", flag.into())], "{ items: [{ object: 'flag', at: { px: [0, 0] } }] }");
    assert_eq!(
        [333.3, 333.4, 666.6, 666.7, 1000.0].map(|ms| color_at(&scene, 0, 0, ms)),
        [RED, GREEN, GREEN, BLUE, RED]
    );
}

#[test]
fn an_ambient_starts_at_its_offset() {
    let scene = scene(
        "{ items: [{ object: 'walker', at: { px: [0, 0] },
                     ambient: { duration: 200, offset: 100, keys: [{ t: 0 }, { t: 100, move: [40, 0] }] } }] }",
    );
    assert_eq!([0.0, 100.0].map(|ms| color_at(&scene, 40, 0, ms)), [BLUE, Color::CLEAR]);
}

#[test]
fn the_item_at_a_point_is_the_one_whose_pixel_shows() {
    let scene = scene(
        "{ items: [{ object: 'red-house', at: { tile: [1, 1, 1] } }, { object: 'pine', at: { tile: [0, 1, 0] } }] }",
    );
    let at = |stage: Stage| [-10, -20, -40].map(|x| stage.item_at(Point::new(x, 6), 0.0));
    let path = |index| Some(ItemPath(vec![index]));
    assert_eq!(at(Stage::new(&scene)), [path(0), path(1), None]);
    assert_eq!(at(Stage::in_file_order(&scene)), [path(1), path(1), None]);
}

#[test]
fn copies_that_linger_change_no_pixel() {
    for seed in 0..6 {
        let scene = busy_scene(seed, 6, 10);
        // A class stops an item's copies from lingering.
        let mut strict = scene.clone();
        for entry in &mut strict.entries {
            if let Entry::Item(item) = entry
                && item.track.iter().any(|key| key.offset != Point::ZERO)
            {
                item.class = Some("strict".into());
            }
        }
        let (stage, strict) = (Stage::new(&scene), Stage::new(&strict));
        for ms in (0..40).map(|tenth| f64::from(tenth * 100 + 37)) {
            assert!(stage.picture(ms) == strict.picture(ms), "seed {seed} at {ms} ms");
        }
    }
}

#[test]
fn a_heap_of_items_on_one_spot_is_refused_at_its_place() {
    let items = "{ object: 'pine', at: { px: [0, 0] } },".repeat(2100);
    let problems = Stage::new(&scene(&format!("{{ items: [{items}] }}"))).problems;
    assert!(problems[0].message.starts_with("too many things overlap") && problems[0].line == Some(1), "{problems:?}");
}

#[test]
fn a_preview_keeps_every_group_of_its_variant() {
    let group = |name, x| {
        format!("{{ group: {{ 'data-class': '{name}' }}, items: [{{ object: 'pine', at: {{ px: [{x}, 0] }} }}] }}")
    };
    let items = [group("summer", 0), group("winter", 30), group("summer", 60), group("winter", 90)].join(",");
    let shown = |more: &str| {
        let picture = Stage::new(&scene(&format!("{{ {more} items: [{items}] }}"))).preview(None).picture(0.0);
        [0, 30, 60, 90].map(|x| picture.get(Point::new(x, 0)) == GREEN)
    };
    assert_eq!(shown(""), [true, false, true, false]);
    assert_eq!(shown("variant: 'winter',"), [false, true, false, true]);
}

#[test]
fn standing_tiles_that_sort_against_their_maps_order_get_a_warning() {
    let warnings = |items: [[i32; 3]; 2]| {
        let mut scene = scene(&format!(
            "{{ items: [{{ object: 'pine', at: {{ tile: {:?} }} }}, {{ object: 'walker', at: {{ tile: {:?} }} }}] }}",
            items[0], items[1]
        ));
        for entry in &mut scene.entries {
            if let Entry::Item(item) = entry {
                item.origin = crate::model::Origin::Map;
            }
        }
        super::review(&scene).into_iter().map(|problem| problem.message).collect::<Vec<_>>()
    };
    assert_eq!(warnings([[0, 0, 0], [1, 1, 0]]), [""; 0]);
    assert_eq!(
        warnings([[1, 1, 0], [0, 0, 0]]),
        ["sorting the map's `standing` tiles by depth changes 192 of its pixels"]
    );
}

#[test]
fn a_view_box_that_misses_the_art_gets_a_warning() {
    let problems = |x| {
        Stage::new(&scene(&format!(
            "{{ viewBox: [{x}, 0, 5, 5], items: [{{ object: 'pine', at: {{ px: [0, 0] }} }}] }}"
        )))
        .problems
    };
    assert_eq!(problems(9), []);
    assert_eq!(problems(10)[0].hint.as_deref(), Some("the art is in `[-10, -31, 20, 32]`"));
}

fn never_visible(items: &str) -> Vec<String> {
    let problems = super::review(&scene(&format!("{{ viewBox: [-50, -50, 100, 100], items: [{items}] }}")));
    problems.into_iter().map(|problem| problem.message).filter(|message| message.contains("visible")).collect()
}

#[test]
fn an_item_that_is_covered_or_out_of_view_is_named() {
    let (pine, hut) = ("{ object: 'pine', at: { px: [0, -2] } }", "object: 'hut', at: { px: [0, 0] }");
    assert_eq!(never_visible(&format!("{pine}, {{ {hut} }}")), ["`pine` (item 0) is never visible"]);
    assert_eq!(never_visible("{ object: 'pine', at: { px: [60, 0] } }"), ["`pine` (item 0) is never visible"]);
    assert_eq!(never_visible(&format!("{pine}, {{ {hut}, class: 'page-may-hide' }}")), [""; 0]);
    let sways = "ambient: { duration: 200, keys: [{ t: 0 }, { t: 100, move: [-1, 0] }] }";
    assert_eq!(never_visible(&format!("{{ object: 'pine', {sways}, at: {{ px: [60, 0] }} }}")), [""; 0]);
}

fn grouping_warnings(text: &str) -> Vec<String> {
    Stage::new(&scene(text)).problems.into_iter().map(|problem| problem.message).collect()
}

#[test]
fn a_member_that_walks_behind_something_outside_its_group_gets_a_warning() {
    let walk = |step: &str| {
        grouping_warnings(&format!(
            "{{ items: [{{ object: 'red-house', at: {{ tile: [0, 0, 1] }} }},
                        {{ group: {{}}, items: [{{ object: 'walker', id: 'w', at: {{ tile: [0, 1, 0] }} }}] }}],
                motion: {{ duration: 200, tracks: [{{ item: 'w', keys: [{{ t: 0 }}, {{ t: 100, move: {step} }}] }}] }} }}"
        ))
    };
    assert_eq!(walk("[16, 8]"), [""; 0]);
    let expected = "ms `w` (item 1.0) is drawn over `red-house` (item 0) only because group 1 sorts as one thing";
    assert!(walk("[0, -16]")[0].ends_with(expected), "{:?}", walk("[0, -16]"));
}

#[test]
fn a_group_of_still_items_gets_a_warning_exactly_when_it_changes_a_pixel() {
    let mut warned = 0;
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut item = || {
            let (object, at) =
                (["red-house", "pine", "walker"][random.usize(0..3)], [random.i32(0..3), random.i32(0..3), 0]);
            format!("{{ object: '{object}', at: {{ tile: {at:?} }} }},")
        };
        let [before, members, after] = [(); 3].map(|()| item() + &item());
        let grouped = format!("{{ items: [{before} {{ group: {{}}, items: [{members}] }}, {after}] }}");
        let apart = format!("{{ items: [{before} {members} {after}] }}");
        let changes = Stage::new(&scene(&grouped)).picture(0.0) != Stage::new(&scene(&apart)).picture(0.0);
        assert_eq!(!grouping_warnings(&grouped).is_empty(), changes, "{grouped}");
        assert_eq!(grouping_warnings(&grouped.replace("group: {},", "group: {}, depth: 'front',")), [""; 0]);
        warned += usize::from(changes);
    }
    assert!((5..50).contains(&warned), "{warned} scenes were changed");
}

#[test]
fn a_mover_in_an_unpublished_variant_has_no_copies() {
    let walker = "{ object: 'walker', id: 'w', at: { px: [0, 0] } }";
    let copies = |variant| {
        let items = VARIANTS.replace("{ object: 'walker', at: { px: [0, 0] } }", walker);
        let motion = "{ duration: 200, tracks: [{ item: 'w', keys: [{ t: 0 }, { t: 100, move: [8, 4] }] }] }";
        Stage::new(&scene(&format!("{{ variant: '{variant}', {items}, motion: {motion} }}"))).copies.len()
    };
    assert_eq!([copies("man"), copies("tree")], [1, 0]);
}

#[test]
fn with_a_tick_the_picture_changes_only_on_ticks() {
    for seed in 0..6 {
        let stage = Stage::new(&Scene { tick: Some(90), ..busy_scene(seed, 6, 4) });
        let pictures = [0, 7, 22, 43, 50].map(|tick| [0.0, 89.999].map(|ms| stage.picture(f64::from(tick * 90) + ms)));
        assert!(pictures.iter().all(|[start, end]| start == end), "seed {seed}");
        assert!(pictures[0][0] != pictures[2][0]);
    }
}

#[test]
fn a_moving_group_gets_a_grouping_warning_only_inside_a_still_one() {
    let cart = "{ group: {}, id: 'cart', items: [{ object: 'walker', at: { tile: [0, 1, 0] } }] }";
    let drive = |entry: &str| {
        grouping_warnings(&format!(
            "{{ items: [{{ object: 'red-house', at: {{ tile: [0, 0, 1] }} }}, {entry}],
                motion: {{ duration: 200, tracks: [{{ item: 'cart', keys: [{{ t: 0 }}, {{ t: 100, move: [0, -16] }}] }}] }} }}"
        ))
    };
    assert_eq!(drive(cart), [""; 0]);
    let warnings = drive(&format!("{{ group: {{}}, items: [{cart}] }}"));
    let expected = "`cart` (group 1.0) is drawn over `red-house` (item 0) only because group 1 sorts as one thing";
    assert!(warnings[0].ends_with(expected), "{warnings:?}");
}

#[test]
fn a_groups_track_moves_and_hides_it_in_a_run_too() {
    for items in [VARIANTS.to_owned(), VARIANTS.replace("'data-class'", "class")] {
        let items = items.replace("'man' },", "'man' }, id: 'man',");
        let keys = "{ t: 0, move: [40, 0] }, { t: 100, move: [80, 0] }, { t: 200, show: false }";
        let scene =
            scene(&format!("{{ {items}, motion: {{ duration: 300, tracks: [{{ item: 'man', keys: [{keys}] }}] }} }}"));
        let seen = [(40, 0.0), (80, 100.0), (80, 200.0)].map(|(x, ms)| color_at(&scene, x, 0, ms));
        assert_eq!(seen, [BLUE, BLUE, Color::CLEAR]);
    }
}

#[test]
fn a_background_fills_the_view_and_does_not_widen_it() {
    let stage = Stage::new(&scene(
        "{ background: '#f00', items: [{ object: 'pine', at: { px: [0, 0] } }, { object: 'pine', at: { px: [40, 0] } }] }",
    ));
    assert_eq!(stage.view, Rect::new(-10, -31, 60, 32));
    assert_eq!([0, 20].map(|x| stage.picture(0.0).get(Point::new(x, 0))), [GREEN, RED]);
}
