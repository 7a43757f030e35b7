//! An edit changes nothing else, and its new text looks like the old.

use super::{Yard, edited};
use crate::edit::Frontend;

const PLACE: &str = "scene_place object: 'pine', px: [40, -12], level: 4, class: \"it's\"";

#[test]
fn new_text_follows_the_file() {
    for (file, before, after) in [
        (
            "s.json5",
            "{}",
            "{\n  items: [\n    { object: 'pine', class: 'it\\'s', at: { px: [40, -12], level: 4 } },\n  ],\n}",
        ),
        (
            "s.json",
            "{}\n",
            "{\n  \"items\": [\n    {\"object\": \"pine\", \"class\": \"it's\", \"at\": {\"px\": [40, -12], \"level\": 4}}\n  ]\n}\n",
        ),
        (
            "s.json",
            r#"{"items":[{"object":"box","at":{"px":[0,0]}}]}"#,
            r#"{"items":[{"object":"box","at":{"px":[0,0]}},{"object":"pine","class":"it's","at":{"px":[40,-12],"level":4}}]}"#,
        ),
        (
            "s.JSON5",
            "\u{feff}{\r\n\titems: [\r\n\t\t{object: \"box\", at: {px: [ 0, 0 ]}} // the box\r\n\t]\r\n}",
            "\u{feff}{\r\n\titems: [\r\n\t\t{object: \"box\", at: {px: [ 0, 0 ]}}, // the box\r\n\t\t\
             {object: \"pine\", class: \"it's\", at: {px: [ 40, -12 ], level: 4}}\r\n\t]\r\n}",
        ),
    ] {
        let mut yard = Yard::with(&format!("scenes/{file}"), before, Frontend::Editor);
        yard.run(PLACE);
        assert_eq!(yard.text(), after);
    }
}

#[test]
fn a_file_from_a_formatter_stays_as_it_would_write_it() {
    let pretty = |data: &serde_json::Value| serde_json::to_string_pretty(data).unwrap();
    let data = serde_json::json!({ "items": [{ "object": "box", "at": { "tile": [0, 0, 0] } }] });
    let mut yard = Yard::with("scenes/s.json", &pretty(&data), Frontend::Editor);
    for call in
        [PLACE, "scene_key_set item: 1, t: 100, move: [2, 1]", "scene_group items: [0, 1]", "scene_snap item: 0"]
    {
        yard.run(call);
        assert_eq!(yard.text(), pretty(&yard.data()), "{call}");
    }
}

#[test]
fn comments_travel_with_their_items() {
    let before = "{ items: [ // all of them
  // In front.
  { object: 'box', at: { tile: [1, 0, 0] } }, // one

  /* Behind,
     far. */
  { object: 'box', /* inside */ at: { tile: [0, 0, 0] } } // zero
  // The end.
] }";
    let after = "{ items: [ // all of them

  /* Behind,
     far. */
  { object: 'box', /* inside */ at: { tile: [0, 0, 0] } }, // zero
  // In front.
  { object: 'box', at: { tile: [1, 0, 0] } } // one
  // The end.
] }";
    assert_eq!(edited(before, &["scene_sort"]), after);
}

#[test]
fn only_the_numbers_that_change_are_written_anew() {
    let text = "{ items: [{ \"object\": 'box', at : { tile: [ +1.0, /* row */ 0x2 ,3, ] } }] }";
    assert_eq!(edited(text, &["scene_move item: 0, by: [0, 0, 1]"]), text.replace(",3,", ",4,"));
}

#[test]
fn what_is_removed_leaves_its_comments() {
    let before = "{
  items: [
    // The ground.
    { object: 'mat', at: { tile: [0, 0, 0] } }, // first
    { object: 'mat', depth: 'front' /* why */, at: { tile: [1, 0, 0] } },
    { object: 'mat', depth: 'front', at: { tile: [2, 0, 0] } }, // last
  ],
}";
    let after = "{
  items: [
    // The ground.
    // first
    { object: 'mat', /* why */ at: { tile: [1, 0, 0] } },
    // last
  ],
}";
    assert_eq!(
        edited(before, &["scene_remove item: 2", "scene_remove item: 0", "scene_set item: 0, depth: 'auto'"]),
        after
    );
}

#[test]
fn members_are_indented_into_a_group_and_out_again() {
    let before = "{
  items: [
    // The tree.
    {
      object: 'pine',
      at: { tile: [0, 0, 0] },
    },
  ],
}";
    let grouped = "{
  items: [
    {
      group: { class: 'g' },
      items: [
        // The tree.
        {
          object: 'pine',
          at: { tile: [0, 0, 0] },
        },
      ],
    },
  ],
}";
    for newline in ["\n", "\r\n", "\r"] {
        let [before, grouped] = [before, grouped].map(|text| text.replace('\n', newline));
        assert_eq!(edited(&before, &["scene_group items: [0], class: 'g'"]), grouped);
        assert_eq!(edited(&grouped, &["scene_ungroup item: 0"]), before);
    }
}
