use itertools::Itertools;

use super::*;
use crate::model::{Action, Interaction};
use crate::pixels::Point;
use crate::source::SceneFile;

const THEMES: &str = "{ themes: { dark: { multiply: '#8040ff', keep: ['red', 'green'], colors: { green: 'blue' }, \
    state: 'on' }, same: {} } }";

fn load(scene: &str) -> Loaded<SceneFile> {
    let with = |states| sprite(&format!("layers: [{{ frames: [['r'], ['g']] }}], states: {{ {states} }}"));
    let (lamp, torch, rock) = (with("off: 0, on: 1"), with("on: 1"), dot('k'));
    let objects = [("objects/lamp.json5", &*lamp), ("objects/torch.json5", &torch), ("objects/rock.json5", &rock)];
    site(&[&objects[..], &[("manifest.json5", THEMES), ("scenes/it.json5", scene)]].concat()).scene("it")
}

fn lamp(keys: &str) -> Loaded<SceneFile> {
    load(&format!("{{ items: [{{ object: 'lamp', at: {{ px: [0, 0] }}, {keys} }}] }}"))
}

#[test]
fn an_item_keeps_its_state_actions_data_and_link() {
    let keys = "state: 'on', hover: 'off', href: '#a', title: '<A>', data: { day: 2, who: 'me' }, \
        actions: { 'tip-over': { duration: 90, keys: [{ t: 0 }, { t: 30, move: [1, 0] }] } }";
    let scene = clean(lamp(keys)).scene;
    let item = scene.items().next().unwrap();
    assert_eq!(item.state, Some(1));
    assert_eq!(item.data, [("data-day".into(), "2".into()), ("data-who".into(), "me".into())]);
    let keys = vec![(0, Point::ZERO), (30, Point::new(1, 0))];
    assert_eq!(item.actions, [Action { name: "tip-over".into(), duration: 90, keys }]);
    let [hover, href, title] = ["off", "#a", "<A>"].map(|text| Some(text.into()));
    assert_eq!(item.interaction, Interaction { hover, click: None, href, title });
}

#[test]
fn a_layer_with_actions_is_not_merged() {
    let it =
        object(&sprite("layers: [{ map: ['r'] }, { map: ['g'], actions: { a: { duration: 1, keys: [{ t: 0 }] } } }]"));
    assert_eq!(layers(&it).iter().map(|layer| layer.actions.len()).collect_vec(), [0, 1]);
}

#[test]
fn a_groups_state_may_be_that_of_any_member() {
    let members =
        "{ object: 'rock', at: { px: [0, 0] } }, { group: {}, items: [{ object: 'lamp', at: { px: [0, 0] } }] }";
    let scene = clean(load(&format!("{{ items: [{{ group: {{}}, click: 'on', items: [{members}] }}] }}"))).scene;
    assert_eq!(scene.entries[0].groups()[0].interaction.click.as_deref(), Some("on"));
}

#[test]
fn a_keys_state_is_carried_on_to_poses_that_have_it() {
    let keys = "{ t: 0 }, { t: 1, state: 'on' }, { t: 2 }, { t: 3, pose: 'torch' }, { t: 4, pose: 'rock' }, \
        { t: 5, pose: 'lamp', state: 'on' }";
    let motion = format!("motion: {{ duration: 9, tracks: [{{ item: 'a', keys: [{keys}] }}] }}");
    let scene =
        clean(load(&format!("{{ items: [{{ object: 'lamp', id: 'a', at: {{ px: [0, 0] }} }}], {motion} }}"))).scene;
    let states = scene.items().next().unwrap().track.iter().map(|key| key.state).collect_vec();
    assert_eq!(states, [None, Some((1, 1)), Some((1, 1)), Some((0, 1)), None, Some((1, 5))]);
}

#[test]
fn only_links_that_run_no_script_are_taken() {
    let is_taken = |href: &&str| lamp(&format!("href: '{href}', title: 'a'")).value.is_some();
    let good = ["a/b:c", "?a:b", "#a:b", "/a b", "//example.org", "HTTPS://example.org", "mailto:a@example.org"];
    let bad = ["", "javascript:a", "JavaScript:a", " javascript:a", "java\\tscript:a", "\\njavascript:a", "data:,a"];
    assert_eq!(good.into_iter().chain(bad).filter(is_taken).collect_vec(), good);
}

#[test]
fn a_theme_swaps_keeps_or_multiplies_each_colour_and_leaves_its_alpha() {
    let scene = clean(load("{ themes: ['same', 'dark'], margin: 3 }")).scene;
    let [same, dark] = &scene.themes[..] else { panic!("{:?}", scene.themes) };
    let [clear, red, green, blue, ..] = LETTERS.map(|(_, color)| color);
    let colors = [clear, red, green, Color::new(1, 2, 200, 77), Color::new(255, 1, 0, 255)];
    assert_eq!(
        colors.map(|it| dark.color(it)),
        [clear, red, blue, Color::new(1, 1, 200, 77), Color::new(128, 0, 0, 255)]
    );
    assert_eq!(colors.map(|it| same.color(it)), colors);
    assert_eq!((dark.state.as_deref(), scene.margin), (Some("on"), 3));
    assert_eq!(clean(load("{ theme: 'dark' }")).scene.theme.as_ref(), Some(dark));
}

#[test]
fn a_themes_state_that_is_nearly_one_of_the_scenes_gets_a_warning() {
    let lamp = "{ kind: 'sprite', keys: { a: '#000' }, layers: [{ frames: [['a']] }], states: { lit: 0 } }";
    let warnings = |state: &str| {
        let manifest = format!("{{ themes: {{ dark: {{ state: '{state}' }} }} }}");
        let scene = "{ themes: ['dark'], items: [{ object: 'lamp', at: { px: [0, 0] } }] }";
        let site = site(&[("manifest.json5", &manifest), ("objects/lamp.json5", lamp), ("scenes/it.json5", scene)]);
        site.scene("it").problems.into_iter().filter_map(|problem| problem.hint).collect_vec()
    };
    assert_eq!(["lit", "snowing", "ltt"].map(warnings), [vec![], vec![], vec!["did you mean `lit`?"]]);
}

#[test]
fn a_scene_with_a_theme_depends_on_the_colours_that_it_names() {
    let texts = [("manifest.json5", THEMES), ("scenes/it.json5", "{ theme: 'dark' }")];
    let inputs = site(&texts).scene("it").inputs;
    let is_current = |files| {
        let site = open(files);
        inputs.iter().all(|input| site.is_current(input))
    };
    assert!(is_current(files(&texts)));
    assert!(!is_current(add(files(&texts), "palette.json5", PALETTE.replace("#00f", "#00e"))));
    assert!(!is_current(add(files(&texts), "manifest.json5", THEMES.replace("#80", "#81"))));
}

#[test]
fn a_pixel_lab_document_is_known_by_its_folder() {
    let is_pixel_lab = |source: &str| {
        let manifest = format!("{{ source: '{source}' }}");
        site(&[("manifest.json5", &manifest), (&format!("{source}/scenes/a.json5"), "{}")]).manifest.is_pixel_lab()
    };
    assert_eq!(["art.pixellab", "art"].map(is_pixel_lab), [true, false]);
}
