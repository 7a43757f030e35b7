//! The manual's reference tables against the code.

use serde_json::Value;

use crate::limits;
use crate::source::schemas;

fn property_names(schema: &Value) -> Vec<&str> {
    let own = schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys().map(String::as_str));
    let members = schema.as_object().into_iter().flat_map(|members| members.values());
    own.chain(members.chain(schema.as_array().into_iter().flatten()).flat_map(property_names)).collect()
}

#[test]
fn the_manual_names_every_key_of_the_schemas() {
    let manual = [
        include_str!("../../../docs/format.md"),
        include_str!("../../../docs/objects.md"),
        include_str!("../../../docs/scenes.md"),
        include_str!("../../../docs/motion.md"),
        include_str!("../../../docs/interaction.md"),
        include_str!("../../../docs/rigs.md"),
        include_str!("../../../docs/routes.md"),
        include_str!("../../../docs/views.md"),
        include_str!("../../../docs/pictures.md"),
    ]
    .concat();
    let code = manual.split('`').skip(1).step_by(2);
    let words: Vec<_> = code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '$')).collect();
    for (file, schema) in schemas() {
        let keys = property_names(&schema);
        assert!(keys.contains(&"$schema"), "{file}");
        assert_eq!(keys.iter().find(|key| !words.contains(key)), None, "{file}");
    }
}

#[test]
fn the_manual_gives_each_limit() {
    macro_rules! values {
        ($($limit:ident)*) => { [$(limits::$limit as u64),*] };
    }
    let page = include_str!("../../../docs/limits.md").lines().take_while(|line| !line.starts_with("## "));
    let rows = page.filter_map(|row| row.split(" | ").nth(1)).skip(1);
    let stated: Vec<u64> =
        rows.map(|cell| cell.split([' ', ';']).next().unwrap().replace(',', "").parse().unwrap()).collect();
    let in_order = values! {
        FILE_BYTES VALUES TEXT_BYTES NESTING SIDE PIXELS ART_PIXELS SPECKS PNG_PIXELS
        COORDINATE AMBIENT_MOVE TILE_HEIGHT FOOTPRINT ITEMS
        CELLS OVERLAPS OVERLAPS_PER_ITEM INTERVALS KEYS STEPS
        ROUTE_AREA ROUTE_SEARCH MOVING_GROUPS REPEATS FRAMES DURATION STATES STATE_FRAMES THEN ITEM_FRAMES
        ACTIONS THEMES EXTENDS
        INCLUDES ITEMS VALUES CHOICES TEXT_CHARACTERS TEXT_SCALE
        SVG_SCALE IMAGE_SCALE IMAGES DURATION FILM_LOOP FILM_PIXELS PROBLEMS
    };
    assert_eq!(stated, in_order);
}
