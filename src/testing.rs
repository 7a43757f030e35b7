//! Small sites for unit tests, typed as a user would and read by the real loader.

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;

use crate::model::{Body, Layer, Look, Object, Placed, Scene};
use crate::pixels::{Color, Point};
use crate::source::{Files, Loaded, SceneFile, Site};
use crate::stage::Stage;

pub const RED: Color = Color::new(255, 0, 0, 255);
pub const GREEN: Color = Color::new(0, 255, 0, 255);
pub const BLUE: Color = Color::new(0, 0, 255, 255);

/// A block of one colour.
pub fn block(size: [i32; 3], color: &str) -> String {
    let sides = if size[2] == 0 { String::new() } else { format!("left: '{color}', right: '{color}'") };
    format!("{{ kind: 'block', size: {size:?}, faces: {{ top: '{color}', {sides} }} }}")
}

/// A rectangle of one colour that stands on the middle of its last row.
pub fn slab(width: usize, height: usize, color: &str, more: &str) -> String {
    let (map, anchor) = (vec!["x".repeat(width); height], [width / 2, height - 1]);
    format!("{{ kind: 'sprite', anchor: {anchor:?}, keys: {{ x: '{color}' }}, layers: [{{ map: {map:?} }}], {more} }}")
}

/// A scene that may use these objects.
pub fn scene_with(objects: &[(impl AsRef<str>, String)], text: &str) -> Scene {
    let files = objects.iter().map(|(name, text)| (format!("objects/{}", name.as_ref()), text.clone()));
    let loaded = loaded_with(&files.collect_vec(), text);
    loaded.value.unwrap_or_else(|| panic!("{:#?}", loaded.problems)).scene
}

/// A scene, or its problems, in a site with these other files. Their paths lack `.json5`.
pub fn loaded_with(files: &[(impl AsRef<str>, String)], text: &str) -> Loaded<SceneFile> {
    let site = std::env::temp_dir().join("in-memory");
    let all = files
        .iter()
        .map(|(name, text)| (name.as_ref(), text.as_str()))
        .chain([("manifest", "{}"), ("scenes/test", text)]);
    let files =
        all.fold(Files::in_memory(), |files, (name, text)| files.with(&site.join(format!("{name}.json5")), text));
    Site::open(&site.join("manifest.json5"), files).value.unwrap().scene("test")
}

/// A scene in the village: red buildings, a green pine and a blue walker.
pub fn scene(text: &str) -> Scene {
    let objects = [
        ("ground", block([1, 1, 1], "#888")),
        ("red-house", block([1, 1, 1], "#f00")),
        ("hall", block([2, 1, 1], "#f00")),
        ("beam-x", block([3, 1, 1], "#f00")),
        ("beam-y", block([1, 3, 1], "#0f0")),
        ("post", block([1, 1, 3], "#00f")),
        ("keep", slab(64, 40, "#f00", "footprint: [2, 2]")),
        ("hut", slab(64, 40, "#f00", "")),
        ("pine", slab(20, 32, "#0f0", "")),
        ("walker", slab(12, 18, "#00f", "")),
    ];
    scene_with(&objects, text)
}

pub fn color_at(scene: &Scene, x: i32, y: i32, ms: f64) -> Color {
    Stage::new(scene).picture(ms).get(Point::new(x, y))
}

/// A crowded scene with every kind of motion, noisy art with some alpha, marks, classes and groups.
pub fn busy_scene(seed: u64, stills: usize, movers: usize) -> Scene {
    let mut random = Rng::with_seed(seed);
    let mut objects = (0..6).map(|index| (format!("o{index}"), noisy_sprite(&mut random))).collect_vec();
    objects.extend([("o6".into(), block([2, 1, 1], "#963")), ("o7".into(), block([1, 1, 0], "#693"))]);
    let side = (stills + movers).isqrt() as i32;
    let mut items = Vec::new();
    for index in 0..stills + movers {
        let at = [random.i32(0..side), random.i32(0..side), random.i32(0..5) / 4];
        let extra = match random.u8(0..12) {
            0 => "depth: 'front',",
            1 => "class: 'hook',",
            2 if index >= movers => {
                "ambient: { duration: 700, offset: 250, keys: [{ t: 0 }, { t: 300, move: [4, -2] }] },"
            }
            _ => "",
        };
        let item = format!("{{ object: 'o{}', id: 'i{index}', {extra} at: {{ tile: {at:?} }} }}", random.u8(0..8));
        items.push(if random.u8(0..10) == 0 {
            format!("{{ group: {{ class: 'g' }}, items: [{item}] }}")
        } else {
            item
        });
    }
    random.shuffle(&mut items);
    let tracks = (0..movers).map(|index| format!("{{ item: 'i{index}', keys: [{}] }}", wander(&mut random))).join(",");
    scene_with(
        &objects,
        &format!("{{ items: [{}], motion: {{ duration: 4000, tracks: [{tracks}] }} }}", items.join(",")),
    )
}

fn noisy_sprite(random: &mut Rng) -> String {
    let (width, height, count) = (random.usize(6..40), random.usize(6..30), random.usize(1..5));
    let keys = [b"..aabc", b"aaabbc", b".aabcd"][random.usize(0..3)];
    let mut cells = (0..width * height).map(|_| keys[random.usize(0..6)]).collect_vec();
    let change = random.usize(1..width * height);
    let mut frame = || {
        (0..change).for_each(|_| cells[random.usize(0..width * height)] = keys[random.usize(0..6)]);
        cells.chunks(width).map(|row| String::from_utf8_lossy(row).into_owned()).collect_vec()
    };
    let frames = (0..count).map(|_| frame()).collect_vec();
    let [a, b, c] = [(); 3].map(|()| random.u16(0..0x1000));
    format!(
        "{{ kind: 'sprite', anchor: [{}, {}], keys: {{ a: '#{a:03x}', b: '#{b:03x}', c: '#{c:03x}', d: '#20406080' }},
            layers: [{{ frames: {frames:?}, ms: 130 }}] }}",
        width / 2,
        height - 1
    )
}

fn wander(random: &mut Rng) -> String {
    let key = |index: u32| {
        let (cols, rows) = if index == 0 { (0, 0) } else { (random.i32(-2..=2), random.i32(-2..=2)) };
        let t = index * 1000 + if index == 0 { 0 } else { random.u32(0..500) };
        let pose = if random.u8(0..6) == 0 { format!("pose: 'o{}'", random.u8(0..6)) } else { String::new() };
        format!(
            "{{ t: {t}, move: [{}, {}], show: {}, {pose} }}",
            16 * (cols - rows),
            8 * (cols + rows),
            random.u8(0..8) > 0
        )
    };
    (0..4).map(key).join(",")
}

/// A stage that has nothing but the layer, at each of the places.
pub fn backdrop_stage(layer: Layer, places: impl IntoIterator<Item = Point>) -> Stage {
    let body = Body::Sprite { footprint: [1, 1], height: 0 };
    let object = Arc::new(Object::new("picture", body, Look::Layers(vec![layer])));
    let backdrop = places.into_iter().map(|at| Placed { object: object.clone(), at }).collect();
    Stage::new(&Scene { backdrop, ..Scene::default() })
}
