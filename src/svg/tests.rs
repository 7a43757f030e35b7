use fastrand::Rng;
use itertools::Itertools;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::lower::{Drawing, Stamp};
use super::*;
use crate::model::Scene;
use crate::motion::{Time, from_ms};
use crate::pixels::{Color, Point, Raster};
use crate::stage::{Tree, Wrapper};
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

/// Plays a drawing as a browser would, with every hidden pixel painted a colour that must never show.
fn play(drawing: &Drawing, trees: &[Tree<Stamp>], time: Time, shift: Point, picture: &mut Raster) {
    for tree in trees {
        match tree {
            Tree::Leaf(Stamp { piece, at }) => {
                let mut art = drawing.pieces[*piece].art.clone();
                drawing.pieces[*piece].hidden.points().for_each(|point| art.set(point, Color::new(255, 1, 255, 255)));
                picture.paint(&art, *at + shift);
            }
            Tree::Wrap(Wrapper::Moved(trajectory), children) => {
                play(drawing, children, time, shift + trajectory.offset_at(time) - trajectory.offset_at(0), picture);
            }
            Tree::Wrap(wrapper, _) if wrapper.windows().is_some_and(|windows| !windows.contains(time)) => {}
            Tree::Wrap(_, children) => play(drawing, children, time, shift, picture),
        }
    }
}

#[test]
fn the_size_passes_change_no_pixel_at_any_time() {
    for seed in 0..12 {
        let stage = Stage::new(&busy_scene(seed, 6 + 3 * seed as usize, 2));
        let (drawing, mut random) = (shrunk(&stage), Rng::with_seed(seed));
        for ms in (0..8).map(|_| random.u32(0..8000)) {
            let mut picture = Raster::blank(stage.view);
            play(&drawing, &drawing.trees, from_ms(ms), Point::ZERO, &mut picture);
            let context = format!("seed {seed} at {ms} ms");
            assert_alike(picture.pixels().iter().copied().map(premultiplied), &stage.picture(ms.into()), &context);
        }
    }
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
fn an_items_frames_are_moved_into_place_together() {
    let frames = "frames: [['a..'], ['.a.'], ['..a']]";
    let object = format!("{{ kind: 'sprite', keys: {{ a: '#000' }}, layers: [{{ {frames} }}] }}");
    let items = "{ object: 'o', at: { px: [20, 0] } }, { object: 'o', at: { px: [0, 30] } }";
    let text = svg_of(&scene_with(&[("o", object)], &format!("{{ items: [{items}] }}"))).text;
    let inside = |at| text.split_once(&format!(r#"<g transform="translate({at})">"#)).unwrap().1.split("</g>").next();
    assert_eq!(inside("20 0"), inside("0 30"));
}

#[test]
fn mirrored_frames_share_one_mirror() {
    let sprite = |frames: &str| {
        format!(
            "{{ kind: 'sprite', anchor: [0, 0], keys: {{ a: '#000', b: '#f00' }}, layers: [{{ frames: {frames} }}] }}"
        )
    };
    let right = sprite("[['ab..', 'a...', 'aa..'], ['..ba', '..bb', '..b.'], ['.aab', '.b..', '.bab']]");
    let left = sprite("[['..ba', '...a', '..aa'], ['ab..', 'bb..', '.b..'], ['baa.', '..b.', 'bab.']]");
    let items = "{ object: 'right', at: { px: [0, 0] } }, { object: 'left', at: { px: [20, 7] } }";
    let stage = Stage::new(&scene_with(&[("right", right), ("left", left)], &format!("{{ items: [{items}] }}")));
    let text = write(&stage, &Options { scene: Some("test".into()), ..Options::default() }).text;
    assert_eq!((text.matches("scale(-1 1)").count(), text.matches("matrix").count()), (1, 0), "{text}");
    assert_resvg_draws(&text, &stage, "mirrored");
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
    assert_eq!(svg.elements, elements.len());
    let Costs { objects, motion, copies, groups, document } = svg.costs;
    assert_eq!(objects.values().sum::<usize>() + motion + copies + groups + document, svg.text.len());
    assert!(document < 400 && copies > 0, "{document} bytes are unexplained");
}

#[test]
fn a_percentage_is_the_shortest_within_half_a_millisecond_before_its_time() {
    let percent = |ms: f64| css::percent((ms * 1e6) as Time, from_ms(28_000));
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
    assert_eq!(stage.coats(0.0).into_iter().max(), Some(20));
    assert_resvg_draws(&write(&stage, &Options::default()).text, &stage, "twenty coats");
}
