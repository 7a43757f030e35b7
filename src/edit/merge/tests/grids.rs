use fastrand::Rng;
use itertools::Itertools;

use super::*;

fn field() -> String {
    let ground = "{ keys: { m: 'mat' }, grid: [\n      'mmm', // north\n      'mmm',\n    ] }";
    scene(&[ground, "{ keys: { p: 'pine' }, grid: ['p.', '.p'] }"])
}

fn paint(grid: usize, object: &str, [col, row]: [i32; 2]) -> String {
    format!("scene_grid_paint grid: {grid}, object: '{object}', at: [{col}, {row}]")
}

fn after(calls: &[String]) -> String {
    edited(&field(), &calls.iter().map(String::as_str).collect_vec())
}

/// Each item's grid, object and place.
fn items(text: &str) -> Vec<String> {
    let scene = Yard::new(text).site().scene("s").value.unwrap().scene;
    scene.items().map(|item| format!("{} {} {:?}", item.path.0[0], item.object.name, item.at)).collect()
}

#[test]
fn paint_on_different_cells_gives_what_painting_both_would() {
    for mut random in (0..25).map(Rng::with_seed) {
        let mut cells = (-1..4).cartesian_product(-1..3).collect_vec();
        random.shuffle(&mut cells);
        let call =
            |&(col, row)| paint(random.usize(0..2), random.choice(["box", "beam", "hut", "."]).unwrap(), [col, row]);
        let calls = cells[..6].iter().map(call).collect_vec();
        let merged = clean([&field(), &after(&calls[..3]), &after(&calls[3..])]);
        assert_eq!(items(&merged), items(&after(&calls)), "{calls:?}");
        assert_eq!(merged.matches("// north").count(), 1);
    }
}

#[test]
fn paint_goes_with_a_grid_that_the_other_side_moved() {
    let (moved, painted) = ("scene_move item: 0, by: [1, 0]".to_owned(), paint(0, "box", [-1, 1]));
    let merged = clean([&field(), &after(std::slice::from_ref(&moved)), &after(std::slice::from_ref(&painted))]);
    assert_eq!(merged, after(&[painted, moved]));
}

#[test]
fn a_row_that_one_side_cut_off_stays_off() {
    let cut = field().replace("      'mmm',\n", "");
    assert_eq!(data(&clean([&field(), &cut, &after(&[paint(0, ".", [1, 0])])]))["items"][0]["grid"], json!(["m.m"]));
}

#[test]
fn only_a_cell_that_both_sides_painted_conflicts() {
    let [ours, theirs] =
        [("box", 0), ("beam", 2)].map(|(object, col)| [paint(0, object, [1, 1]), paint(0, object, [col, 0])]);
    let texts = [field(), after(&ours), after(&theirs)];
    let versions = texts.each_ref().map(String::as_str);
    assert!(merged(versions).problems[0].message.contains("thing: `cell 1,1` of the `grid of mat`"));
    let both = [[&theirs[..], &ours].concat(), [&ours[..], &theirs].concat()];
    assert_eq!(resolved(versions).map(|text| items(&text)), both.map(|calls| items(&after(&calls))));
}

#[test]
fn texts_and_objects_in_place_are_told_apart() {
    let text = |words: &str| format!("{{ text: '{words}', color: '#000', at: {{ px: [0, 0] }} }}");
    let added = |entry: &str| scene(&[entry]);
    let tile = "{ object: { extends: 'pine' }, at: { px: [0, 0] } }";
    for theirs in [&text("b"), tile] {
        let merged = clean([&scene(&[]), &added(&text("a")), &added(theirs)]);
        assert_eq!(data(&merged)["items"].as_array().unwrap().len(), 2);
    }
}
