use fastrand::Rng;
use itertools::Itertools;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::lower::Stamp;
use super::strips::Still;
use super::*;
use crate::model::{Scene, Theme};
use crate::motion::{Time, Trajectory, from_ms};
use crate::pixels::{Color, Point, Raster};
use crate::stage::Tree;
use crate::testing::{busy_scene, scene, scene_with, slab};

fn svg_of(scene: &Scene) -> Svg {
    write(&Stage::new(scene), &Options { scene: Some("test".into()), ..Options::default() })
}

/// Rounding differs where paint is blended, by up to 2/255.
fn assert_alike(actual: impl Iterator<Item = [u8; 4]>, expected: &Raster, context: &str) {
    for ((actual, expected), point) in actual.zip_eq(&*expected.pixels()).zip(expected.rect().points()) {
        let close = actual.iter().zip(premultiplied(*expected)).all(|(a, b)| a.abs_diff(b) <= 2);
        assert!(close, "{context} at {point:?}: {actual:?} for {:?}", expected.rgba());
    }
}

fn premultiplied(color: Color) -> [u8; 4] {
    let [red, green, blue, _] = color.over(Color::new(0, 0, 0, 255)).rgba();
    [red, green, blue, color.alpha()]
}

#[test]
fn resvg_draws_our_picture_with_and_without_use() {
    for seed in 0..12 {
        let stage = Stage::new(&busy_scene(seed, 25, 4));
        let svg = write(&stage, &Options { flat: seed % 3 == 0, ..Options::default() });
        assert_eq!(svg.text.contains("<use"), seed % 3 != 0);
        assert_resvg_draws(&svg.text, &stage, &format!("seed {seed}"));
    }
}

fn assert_resvg_draws(text: &str, stage: &Stage, context: &str) {
    let tree = usvg::Tree::from_str(text, &usvg::Options::default(), &usvg::Resolvers::default()).unwrap();
    let mut pixmap = Pixmap::new(stage.view.width() as u32, stage.view.height() as u32).unwrap();
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    assert_alike(pixmap.data().as_chunks().0.iter().copied(), &stage.picture(0.0), context);
}

/// Plays the trees that the markup is written from as a browser would.
/// Every hidden pixel is painted a colour that must never show.
fn play(stage: &Stage, times: impl Iterator<Item = u32>, context: &str) {
    let drawing = shrunk(stage);
    let trees = strips::strips(&drawing, stage.view);
    for ms in times {
        let (time, mut picture) = (from_ms(ms), Raster::blank(stage.view));
        let mut paint = |Stamp { piece, at }: &Stamp, shift: Point| {
            let mut art = drawing.pieces[*piece].art.clone();
            drawing.pieces[*piece].hidden.points().for_each(|point| art.set(point, Color::new(255, 1, 255, 255)));
            picture.paint(&art, *at + shift);
        };
        Tree::showing(&trees, time, Point::ZERO, Trajectory::shift_at, &mut |still, shift, _| match still {
            Still::Stamp(stamp) => paint(stamp, shift),
            Still::Strip(at, cells) => cells.iter().for_each(|(offset, stamps)| {
                stamps.iter().for_each(|stamp| paint(stamp, shift + *at + *offset));
            }),
        });
        let context = format!("{context} at {ms} ms");
        assert_alike(picture.pixels().iter().copied().map(premultiplied), &stage.picture(ms.into()), &context);
    }
}

#[test]
fn the_passes_change_no_pixel_at_any_time() {
    for seed in 0..12 {
        let scene = Scene { tick: (seed % 4 == 3).then_some(100), ..busy_scene(seed, 6 + 3 * seed as usize, 2) };
        let mut random = Rng::with_seed(seed);
        play(&Stage::new(&scene), (0..8).map(|_| random.u32(0..8000)), &format!("seed {seed}"));
    }
}

/// A dot that runs along a row. Each frame differs from all the others.
fn blinking(frames: usize, ms: u32) -> String {
    let frame = |n: usize| [format!("{}{}{}", ".".repeat(n % 20), ["a", "b"][n / 20], ".".repeat(19 - n % 20))];
    let frames = (0..frames).map(frame).collect_vec();
    format!("{{ kind: 'sprite', keys: {{ a: '#f00', b: '#00f' }}, layers: [{{ frames: {frames:?}, ms: {ms} }}] }}")
}

/// The scene's animations, once it is seen to play rightly.
fn animations(objects: &[(&str, String)], text: &str) -> usize {
    let scene = scene_with(objects, text);
    play(&Stage::new(&scene), (0..40).map(|step| step * 97), text);
    svg_of(&scene).workload.animations
}

#[test]
fn a_loop_of_frames_is_one_animation_and_a_long_one_a_few() {
    let count =
        |frames| animations(&[("o", blinking(frames, 100))], "{ items: [{ object: 'o', at: { px: [0, 0] } }] }");
    assert_eq!([count(2), count(11), count(40)], [1, 1, 4]);
}

#[test]
fn loops_with_one_timing_share_an_animation_past_what_they_do_not_touch() {
    let objects = [("o", blinking(4, 100)), ("slow", blinking(4, 300)), ("wall", slab(40, 12, "#00000080", ""))];
    let count = |wall_y: i32| {
        let row = |y: i32| {
            format!("{{ object: 'o', at: {{ px: [0, {y}] }} }}, {{ object: 'slow', at: {{ px: [40, {y}] }} }},")
        };
        let wall = format!("{{ object: 'wall', at: {{ px: [-8, {wall_y}] }} }},");
        animations(&objects, &format!("{{ items: [{} {wall} {}] }}", row(0), row(40)))
    };
    assert_eq!([count(20), count(9)], [2, 3]);
}

#[test]
fn a_figure_that_walks_needs_one_animation_each_for_its_way_its_facing_and_its_limbs() {
    let sways = "ambient: { duration: 400, keys: [{ t: 0 }, { t: 200, move: [2, 0] }] }";
    let rig = format!(
        "{{ kind: 'rig', facing: 'auto', parts: {{ torso: {{ object: 'body', at: [0, 0] }}, head: {{ object: 'body', at: [0, -9], {sways} }},
           'left-upper-leg': {{ object: 'leg', at: [0, -1], left: {{ flip: true }} }}, 'right-upper-leg': {{ object: 'leg', at: [0, 2] }} }} }}"
    );
    let objects = [("figure", rig), ("body", slab(4, 4, "#000", "")), ("leg", blinking(4, 100))];
    let text = "{ items: [{ object: 'figure', id: 'f', at: { px: [0, 0] } }],
                  motion: { duration: 3000, tracks: [{ item: 'f', keys: [{ t: 0 }, { t: 1000, move: [20, 10] }] }] } }";
    assert_eq!(animations(&objects, text), 3);
}

#[test]
fn redraws_count_the_frames_in_which_anything_changes() {
    let objects = [("a", blinking(4, 125)), ("b", blinking(2, 200))];
    let redraws = |more: &str| {
        let items = "{ object: 'a', at: { px: [0, 0] } }, { object: 'b', at: { px: [0, 9] } }";
        svg_of(&scene_with(&objects, &format!("{{ {more} items: [{items}] }}"))).workload.redraws
    };
    assert_eq!([redraws(""), redraws("tick: 200,")], [8 + 5 - 1, 5]);
}

#[test]
fn elements_count_the_clone_in_each_use() {
    let defs = r##"<defs><path id="a" d="M0 0"/><g id="b"><use href="#a"/><path d="M1 1"/></g></defs>"##;
    assert_eq!(workload::elements(&format!(r##"<svg>{defs}<use href="#b"/><use x="1" href="#b"/></svg>"##)), 7 + 2 * 5);
}

#[test]
fn what_is_wholly_covered_is_left_out_unless_a_hook_covers_it() {
    let with = |class| {
        let items =
            format!("{{ object: 'pine', at: {{ px: [0, -2] }} }}, {{ object: 'hut', {class} at: {{ px: [0, 0] }} }}");
        svg_of(&scene(&format!("{{ items: [{items}] }}"))).costs.objects.into_keys().collect_vec()
    };
    assert_eq!(with(""), ["hut"]);
    assert_eq!(with("class: 'hut',"), ["hut", "pine"]);
}

#[test]
fn an_animation_pays_for_what_changes() {
    let mut random = Rng::with_seed(1);
    let still =
        (0..24).map(|_| (0..24).map(|_| random.choice(['a', 'b', 'c']).unwrap()).collect::<String>()).collect_vec();
    let size = |count: usize| {
        let frame = |n: usize| [&still[..n], &["a".repeat(24)], &still[n + 1..]].concat();
        let frames = (0..count).map(frame).collect_vec();
        let object = format!(
            "{{ kind: 'sprite', keys: {{ a: '#000', b: '#f00', c: '#00f' }}, layers: [{{ frames: {frames:?} }}] }}"
        );
        svg_of(&scene_with(&[("o", object)], "{ items: [{ object: 'o', at: { px: [0, 0] } }] }")).costs.objects["o"]
    };
    assert!(size(8) < 3 * size(1), "{} against {}", size(8), size(1));
}

#[test]
fn a_still_scene_has_no_style_and_the_promised_root() {
    let text = svg_of(&scene("{ scale: 2, items: [{ object: 'pine', at: { px: [0, 0] } }] }")).text;
    let document = roxmltree::Document::parse(&text).unwrap();
    let root = document.root_element();
    let attributes =
        ["viewBox", "shape-rendering", "data-pixpub", "aria-hidden", "class"].map(|name| root.attribute(name));
    assert_eq!(attributes, [Some("-10 -31 20 32"), Some("crispEdges"), Some("test"), Some("true"), None]);
    assert!(!text.contains("<style"));
}

#[test]
fn hostile_text_stays_text() {
    let hostile = "\"'</g></style><script>&amp;]]>\n\t";
    let stage = Stage::new(&scene(&format!("{{ items: [{{ group: {{ 'data-note': {hostile:?} }}, items: [] }}] }}")));
    let options = Options { scene: Some(hostile.into()), title: Some(hostile.into()), ..Options::default() };
    let text = write(&stage, &options).text;
    let document = roxmltree::Document::parse(&text).unwrap();
    let [root, title, group] = document.descendants().filter(|node| node.is_element()).collect_array().unwrap();
    assert_eq!([root.attribute("data-pixpub"), title.text(), group.attribute("data-note")], [Some(hostile); 3]);
}

#[test]
fn hooks_carry_nothing_of_ours_and_the_counts_are_the_documents() {
    let svg = svg_of(&busy_scene(3, 30, 20));
    let document = roxmltree::Document::parse(&svg.text).unwrap();
    let elements = document.descendants().filter(|node| node.is_element()).collect_vec();
    let hooks = elements.iter().filter(|node| matches!(node.attribute("class"), Some("hook" | "g"))).collect_vec();
    assert!(hooks.len() > 5 && hooks.iter().all(|hook| hook.attributes().len() == 1 && hook.has_tag_name("g")));
    assert!(svg.workload.elements > elements.len());
    let Costs { objects, motion, copies, groups, document } = svg.costs;
    assert_eq!(objects.values().sum::<usize>() + motion + copies + groups + document, svg.text.len());
    assert!(document < 450 && copies > 0, "{document} bytes are unexplained");
}

#[test]
fn a_percentage_is_the_shortest_within_half_a_millisecond_before_its_time() {
    let percent = |ms: f64| keyframes::percent((ms * 1e6) as Time, from_ms(28_000), 0);
    assert_eq!(
        [0.0, 140.0, 3500.0, 3500.3, 3499.9, 1000.0].map(percent),
        ["0%", ".5%", "12.5%", "12.5%", "12.499%", "3.57%"]
    );
}

#[test]
fn a_deep_stack_of_half_clear_paint_is_as_exact_as_one_coat() {
    let objects =
        [("mist", slab(30, 30, "#ffffff20", "")), ("wall", slab(20, 50, "#123", "")), ("bird", slab(2, 2, "#f00", ""))];
    let mist = |n: i32| format!("{{ object: 'mist', at: {{ px: [{}, {n}] }} }}", n % 5);
    let sways = "ambient: { duration: 200, keys: [{ t: 0 }, { t: 100, move: [0, 9] }] }";
    let bird = format!("{{ object: 'bird', {sways}, at: {{ px: [90, 10] }} }}");
    let items = [(0..10).map(mist).join(","), bird, (10..20).map(mist).join(",")].join(",");
    let stage = Stage::new(&scene_with(
        &objects,
        &format!("{{ items: [{{ object: 'wall', at: {{ px: [9, -1] }} }}, {items}] }}"),
    ));
    assert_eq!(stage.coats(stage.view, 0.0).into_iter().max(), Some(20));
    assert_resvg_draws(&write(&stage, &Options::default()).text, &stage, "twenty coats");
}

#[test]
fn a_picture_that_would_stall_a_page_gets_a_warning() {
    let stalls = |elements, animations, redraws| Workload { elements, animations, redraws }.stall_warning().is_some();
    assert_eq!([stalls(8000, 340, 60), stalls(200_000, 0, 0)], [false; 2]);
    assert_eq!([stalls(217_000, 30, 25), stalls(8000, 1200, 10), stalls(300_000, 0, 0)], [true; 3]);
}

#[test]
fn a_scene_with_a_theme_is_drawn_in_its_plain_colours_without_css() {
    let multiply = Color::new(90, 100, 200, 255);
    let themes = vec![Theme { name: "dark".into(), state: None, colors: Default::default(), multiply }];
    for seed in 0..4 {
        let stage = Stage::new(&Scene { themes: themes.clone(), ..busy_scene(seed, 5, 3) });
        let text =
            write(&stage, &Options { scene: Some("test".into()), flat: seed % 2 == 0, ..Options::default() }).text;
        assert!(text.contains("prefers-color-scheme:dark"));
        assert_resvg_draws(&text, &stage, &format!("seed {seed}"));
    }
}
