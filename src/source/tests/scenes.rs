use itertools::Itertools;

use super::*;
use crate::model::{At, DepthBand, Entry, Facing, Item};
use crate::pixels::{Point, Rect};
use crate::source::SceneFile;

fn scene(keys: &str) -> SceneFile {
    let rig = "{ kind: 'rig', parts: { torso: { object: 'red' } } }";
    let (red, scene) = (dot('r'), format!("{{ {keys} }}"));
    let objects = [("objects/red.json5", red.as_str()), ("objects/a.json5", rig), ("objects/b.json5", rig)];
    clean(site(&[&objects[..], &[("scenes/it.json5", &scene)]].concat()).scene("it"))
}

fn item(entry: &Entry) -> &Item {
    match entry {
        Entry::Item(item) => item,
        _ => panic!("it is a group"),
    }
}

#[test]
fn a_scene_says_how_it_is_published() {
    let file = scene(
        "$schema: 'x', notes: ['any', 1], output: './icons\\\\a.SVG', viewBox: [-1, -2, 3, 4], origin: [5, 6], scale: 2,
         title: '<Harbour>', image: { file: 'card.png' },
         layers: [{ id: 'sea', parent: 'all' }, { id: 'all', name: 'All' }]",
    );
    assert_eq!((file.outputs[0].name.as_str(), file.title.as_deref()), ("icons/a.SVG", Some("<Harbour>")));
    assert_eq!((file.scene.view_box, file.scene.projection.origin), (Some(Rect::new(-1, -2, 3, 4)), Point::new(5, 6)));
    assert_eq!(
        (file.scale, file.outputs.get(1).map(|image| (image.name.clone(), image.shot.framing.scale))),
        (Some(2), Some(("card.png".into(), None)))
    );
    let layers = file.layers.iter().map(|layer| (layer.name.as_str(), layer.parent.as_deref())).collect_vec();
    assert_eq!(layers, [("sea", Some("all")), ("All", None)]);
}

#[test]
fn groups_keep_their_attributes_and_members_in_the_files_order() {
    let file = scene(
        "items: [{ group: { 'data-x': -3, class: 'a \"b\"' }, depth: 'front', items: [
           { object: 'red', depth: 'back', at: { px: [1, -2], level: -3 } },
           { object: 'red', at: { tile: [4, 5, 6] } }] }]",
    );
    let [Entry::Group(group)] = &file.scene.entries[..] else { panic!("there is not one group") };
    assert_eq!(group.attributes, [("data-x".into(), "-3".into()), ("class".into(), "a \"b\"".into())]);
    let members = group.entries.iter().map(item).map(|item| (item.band, item.at)).collect_vec();
    let pixel = At::Pixel { point: Point::new(1, -2), level: -3 };
    assert_eq!(
        (group.band, members),
        (DepthBand::Front, vec![(DepthBand::Back, pixel), (DepthBand::Auto, At::Tile([4, 5, 6]))])
    );
}

#[test]
fn a_key_keeps_what_it_leaves_out_from_the_key_before() {
    let file = scene(
        "items: [{ object: 'a', id: 'w', facing: 'left', at: { px: [0, 0] } }],
         motion: { duration: 9, tracks: [{ item: 'w', keys: [
           { t: 0 }, { t: 1, move: [2, 1], show: false },
           { t: 2, pose: 'b', facing: 'auto' }, { t: 8, show: true }] }] }",
    );
    let keys = item(&file.scene.entries[0]).track.iter();
    let keys =
        keys.map(|key| (key.t, key.offset.x, key.show, key.pose.name.as_str(), key.facing.unwrap())).collect_vec();
    let (left, auto) = (Facing::Left, Facing::Auto);
    assert_eq!(
        keys,
        [(0, 0, true, "a", left), (1, 2, false, "a", left), (2, 2, false, "b", auto), (8, 2, true, "b", auto)]
    );
}

#[test]
fn an_ambients_offset_wraps_into_its_loop() {
    for (offset, wrapped) in [(30, 30), (100, 0), (250, 50), (-10, 90)] {
        let ambient = format!("{{ duration: 100, offset: {offset}, keys: [{{ t: 0, move: [1, 0] }}, {{ t: 50 }}] }}");
        let file = scene(&format!("items: [{{ object: 'red', at: {{ px: [0, 0] }}, ambient: {ambient} }}]"));
        let ambient = item(&file.scene.entries[0]).ambient.clone().unwrap();
        assert_eq!((ambient.offset, ambient.keys), (wrapped, vec![(0, Point::new(1, 0)), (50, Point::new(1, 0))]));
    }
}

#[test]
fn a_manifests_paths_start_from_its_own_folder() {
    let text = "{ name: 'docks', source: '../art',
                  publish: { dir: '../www/./svg', flat: true, budgets: { 'a.svg': { gzip: 9 } } },
                  preview: { card: 'rgb(255 0 0)', grid: 'lime' }, theme: { darkPage: '#000' } }";
    let files = files(&[("manifests/site.json5", text), ("art/scenes/a.json5", "{}")]);
    let site = clean(Site::open(Path::new("/site/manifests/site.json5"), files));
    let manifest = &site.manifest;
    assert_eq!((manifest.name.as_str(), manifest.flat, site.scene_names()), ("docks", true, vec!["a"]));
    assert!(manifest.dir.ends_with("site/www/svg") && manifest.images == manifest.dir);
    assert_eq!([manifest.card, manifest.grid, manifest.dark_page], [1, 2, 5].map(|index| Some(LETTERS[index].1)));
    assert_eq!(
        manifest.budgets.iter().map(|it| (it.output.as_str(), it.raw, it.gzip)).collect_vec(),
        [("a.svg", None, Some(9))]
    );
}
