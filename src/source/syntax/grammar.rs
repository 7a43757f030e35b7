//! Every key of every source file. The loader checks files against these tables, and the JSON Schemas are made of them.

use super::shape::Shape::{
    self, Any, ByKind, Choice, Either, Flag, IfKey, List, Map, Number, ObjectName, Text, Tuple, Whole,
};
use super::shape::{LARGEST, Property, Record};
use crate::limits;
use crate::model::{Facing, View};

const fn key(name: &'static str, shape: &'static Shape, help: &'static str) -> Property {
    Property { name, shape, required: false, help }
}

const fn required(name: &'static str, shape: &'static Shape, help: &'static str) -> Property {
    Property { required: true, ..key(name, shape, help) }
}

const fn record(name: &'static str, keys: &'static [&'static [Property]]) -> Shape {
    refusing(name, keys, &[])
}

const fn refusing(
    name: &'static str,
    keys: &'static [&'static [Property]],
    refused: &'static [(&'static [&'static str], &'static str)],
) -> Shape {
    Shape::Record(Record { name, keys, refused, others: None })
}

const fn list(of: &'static Shape) -> Shape {
    List(of, 0, usize::MAX)
}

const COORDINATE: Shape = Whole(-limits::COORDINATE as i64, limits::COORDINATE as i64);
const LENGTH: Shape = Whole(1, limits::SIDE as i64);
const INSET: Shape = Whole(0, limits::SIDE as i64);
const POINT: Shape = Tuple(&[("x", &COORDINATE), ("y", &COORDINATE)]);
const CELL: Shape = Tuple(&[("col", &COORDINATE), ("row", &COORDINATE), ("level", &COORDINATE)]);
const DURATION: Shape = Whole(1, limits::DURATION as i64);
const FACING: Shape = Choice(&Facing::NAMES);

const FILE: &[Property] = &[
    key("$schema", &Any, "a JSON Schema for your editor; it changes nothing"),
    key("notes", &Any, "anything you like; it changes nothing"),
];

/// In order, the keys of the part of a scene at `path`, such as `["motion", "tracks"]` for a track.
pub fn scene_keys(path: &[&str]) -> Vec<&'static str> {
    SCENE.keys_at(path)
}

/// In order, the keys of every kind of object.
pub fn object_keys() -> Vec<&'static str> {
    OBJECT.keys_at(&[])
}

// The manifest

#[rustfmt::skip]
pub static MANIFEST: Shape = record("a manifest", &[FILE, &[
    key("format", &Whole(-LARGEST, LARGEST), "the version of the file format: 2"),
    key("name", &Text, "the site's name"),
    key("source", &Text, "the folder with the palette, objects/ and scenes/; by default the manifest's own"),
    VIEW, TILE,
    key("palette", &Text, "a .json5, .json, .gpl, .hex or .pal file; by default the source folder's own"),
    key("publish", &PUBLISH, "where the pictures go, and in what form"),
    key("preview", &record("`preview`", &[&[
        key("card", &Text, "a CSS colour for the background of the preview and of scenes' images"),
        key("grid", &Text, "a CSS colour for the preview's grid"),
    ]]), "colours of the preview"),
    key("theme", &record("`theme`", &[&[
        key("darkPage", &Text, "a CSS colour for the preview's dark page"),
    ]]), "colours of the page round the preview"),
    key("themes", &Map(&THEME), "other looks for the scenes' colours, by name; `dark` follows the system"),
]]);

const VIEW: Property = key("view", &Choice(&View::NAMES), "from where scenes are seen; by default isometric");

#[rustfmt::skip]
const TILE: Property = key("tile", &Tuple(&[
    ("width", &Whole(1, 2 * limits::TILE_HEIGHT as i64)),
    ("height", &Whole(1, limits::TILE_HEIGHT as i64)),
]), "the size of a tile in pixels; by default [32, 16] if isometric, and else [16, 16]");

#[rustfmt::skip]
const PUBLISH: Shape = record("`publish`", &[&[
    key("dir", &Text, "the folder for SVGs; by default `published`"),
    key("images", &Text, "the folder for images; by default the same"),
    key("flat", &Flag, "write no <use>, for hosts that strip it"),
    key("budgets", &Map(&record("a budget", &[&[
        key("raw", &Whole(0, LARGEST), "the most bytes in the file"),
        key("gzip", &Whole(0, LARGEST), "the most bytes after gzip"),
    ]])), "size limits, by the name of the output"),
]]);

#[rustfmt::skip]
const THEME: Shape = record("a theme", &[&[
    key("multiply", &Text, "a colour to multiply each colour by"),
    key("keep", &list(&Text), "colours that stay as they are"),
    key("colors", &Map(&Text), "colours, and what each becomes"),
    key("state", &Text, "a state that the items which have it show in this theme"),
]]);

// The palette

pub static PALETTE: Shape = Shape::Record(Record {
    name: "a palette",
    keys: &[FILE, &[key("colorNotes", &Any, "notes on the colours; they change nothing")]],
    refused: &[],
    others: Some(&Either(&Text, &Map(&Text))),
});

// Objects

pub static OBJECT: Shape = IfKey(
    "extends",
    &EXTENDED_SPRITE,
    &ByKind(&[
        ("sprite", &IfKey("image", &IMAGE_SPRITE, &MAP_SPRITE)),
        ("block", &IfKey("image", &IMAGE_BLOCK, &PAINTED_BLOCK)),
        ("rig", &RIG),
    ]),
);

const CATEGORY: Property = key("category", &Any, "for sorting your objects; it changes nothing");
const KIND: &[Property] =
    &[required("kind", &Choice(&["sprite", "block", "rig"]), "what sort of object it is"), CATEGORY, WALKABLE, SOLID];
const ANCHOR: Property = key(
    "anchor",
    &Either(&POINT, &Choice(&["feet"])),
    "the pixel that sits on the placed point; `feet` is the middle of the lowest painted row",
);
const RECOLOR: Property = key("recolor", &Map(&Text), "colours of the art, and what each becomes");
const TILES: Shape = Whole(1, limits::FOOTPRINT as i64);
const FOOTPRINT: Property =
    key("footprint", &Tuple(&[("wide", &TILES), ("deep", &TILES)]), "the tiles that it stands on");
const COLOR_KEYS: Property = key("keys", &Map(&Text), "the colour of each character in the maps; `.` is empty");
const ROWS: Shape = List(&Text, 1, limits::SIDE as usize);
const MAP: Property = required("map", &ROWS, "rows of characters, all equally long");
const HIDE_LAYERS: Property = key("hideLayers", &list(&Text), "layers or groups of the file to leave out");
const SHOW_LAYERS: Property =
    key("showLayers", &list(&Text), "the only layers or groups to draw, even if saved hidden");
const NEEDS_IMAGE: (&[&str], &str) = (
    &["crop", "cell", "margin", "spacing", "frames", "ms", "tag", "flip", "hideLayers", "showLayers"],
    "it goes with an `image`",
);
const NO_FOOTPRINT: (&[&str], &str) = (&["footprint"], "its `size` says which tiles it covers");

const FRAME_LOOP: &[Property] = &[
    required("frames", &List(&ROWS, 1, limits::FRAMES), "maps to show in turn"),
    key("ms", &DURATION, "milliseconds for each frame; by default 200"),
    key("loop", &Text, "without `ms`, the names wf, ff and hf make the whole loop take 1000, 600 and 3000 ms"),
    key("prefix", &Text, "accepted for Pixel Lab documents; it changes nothing"),
];

#[rustfmt::skip]
const IMAGE: &[Property] = &[
    required("image", &Text, "a PNG, GIF or Aseprite file, or the .json of an atlas"),
    key("crop", &Tuple(&[("x", &INSET), ("y", &INSET), ("width", &LENGTH), ("height", &LENGTH)]), "the part to take"),
    key("cell", &Tuple(&[("width", &LENGTH), ("height", &LENGTH)]), "cuts a sheet into frames of this size, row by row"),
    key("margin", &INSET, "pixels above and to the left of the first `cell`"),
    key("spacing", &INSET, "pixels between one `cell` and the next"),
    key("frames", &Whole(1, limits::FRAMES as i64), "the number of cells or crops to read, row by row"),
    key("ms", &DURATION, "milliseconds for each frame of a sheet or an atlas; by default its own times, else 200"),
    key("tag", &Text, "the tag of an Aseprite file or an atlas to play"),
    key("flip", &Flag, "mirror it from left to right"),
    HIDE_LAYERS, SHOW_LAYERS,
];

const FRAME: Shape = Whole(0, LARGEST);
const FRAMES: Shape = List(&FRAME, 1, limits::FRAMES);

#[rustfmt::skip]
const STATES: &[Property] = &[
    key("start", &Text, "the state that an item begins in; without `states`, the file's tags are the states"),
    key("states", &Map(&Either(&FRAME, &Either(&FRAMES, &record("a state", &[&[
        required("frames", &FRAMES, "the numbers of its frames, from 0, in the order shown"),
        key("ms", &DURATION, "milliseconds for each frame; by default the file's own times, else 200"),
        key("loop", &Flag, "`false` plays it once"),
        key("then", &Text, "the state to go on to after playing once"),
        key("move", &SMALL_MOVES, "times and moves, over the state's length"),
        key("flip", &Flag, "mirror the frames about the anchor"),
        WALKABLE, SOLID,
    ]])))), "what it can show, by name: a frame's number, a list of them, or `{ frames, … }`"),
];

#[rustfmt::skip]
const ACTIONS: Property = key("actions", &Map(&record("an action", &[&[
    required("duration", &DURATION, "milliseconds until it rests"),
    required("keys", &SMALL_MOVES, "times and moves"),
]])), "moves that play once when the page asks, by name");

#[rustfmt::skip]
const LAYER: Shape = IfKey(
    "frames",
    &refusing("a frame loop", &[FRAME_LOOP], &[(&["map", "class", "ambient", "actions"], "it belongs on a layer with a `map`")]),
    &record("a layer", &[&[MAP, CLASS, AMBIENT, ACTIONS]]),
);

#[rustfmt::skip]
const MAP_SPRITE: Shape = refusing("a sprite of maps", &[FILE, KIND, &[
    ANCHOR, FOOTPRINT, COLOR_KEYS,
    required("layers", &List(&LAYER, 1, limits::FRAMES), "maps and frame loops, painted in order"),
    RECOLOR,
], STATES], &[NEEDS_IMAGE, (&["rows"], "it goes with `extends`")]);

const IMAGE_SPRITE: Shape = refusing(
    "a sprite with an `image`",
    &[FILE, KIND, &[ANCHOR, FOOTPRINT], IMAGE, &[RECOLOR], STATES],
    &[(&["keys", "layers", "rows"], "use either `image`, or `keys` and `layers`")],
);

#[rustfmt::skip]
const EXTENDED_SPRITE: Shape = refusing("a sprite with `extends`", &[FILE, &[
    key("kind", &Choice(&["sprite"]), "what sort of object it is"),
    required("extends", &Text, "the sprite to start from"),
    key("rows", &Map(&Map(&Text)), "rows to replace, by the number of the layer and then of the row, from 0"),
    CATEGORY, WALKABLE, SOLID, ANCHOR, FOOTPRINT, COLOR_KEYS, RECOLOR,
], STATES], &[(
    &["layers", "image", "crop", "cell", "margin", "spacing", "frames", "ms", "tag", "flip", "hideLayers", "showLayers"],
    "its art is the other sprite's; change it with `keys`, `rows` and `recolor`",
)]);

const SIZE: Property = required(
    "size",
    &Tuple(&[("wide", &LENGTH), ("deep", &LENGTH), ("high", &INSET)]),
    "`[wide, deep, high]` in tiles and levels",
);

#[rustfmt::skip]
const PAINTED_BLOCK: Shape = refusing("a block", &[FILE, KIND, &[
    SIZE,
    required("faces", &record("`faces`", &[&[
        required("top", &Text, "the colour of the top"),
        key("left", &Text, "the colour of the left side"),
        key("right", &Text, "the colour of the right side"),
        key("edge", &Text, "the colour of an outline"),
    ]]), "the colours of its `top`, `left` and `right`"),
    key("surface", &IfKey(
        "frames",
        &record("a surface with `frames`", &[&[COLOR_KEYS], FRAME_LOOP]),
        &record("a surface", &[&[COLOR_KEYS, MAP]]),
    ), "a pattern for the top of each tile, as large as a tile"),
    key("sides", &record("`sides`", &[&[
        COLOR_KEYS,
        key("left", &ROWS, "a map that repeats over the left side"),
        key("right", &ROWS, "a map that repeats over the right side"),
    ]]), "patterns for the sides, half as wide as a tile"),
    RECOLOR,
]], &[NO_FOOTPRINT, NEEDS_IMAGE, (&["anchor", "start", "states"], "it goes with an `image`")]);

const IMAGE_BLOCK: Shape = refusing(
    "a block with an `image`",
    &[FILE, KIND, &[SIZE, key("anchor", &POINT, "the centre of the first tile's top face")], IMAGE, &[RECOLOR], STATES],
    &[NO_FOOTPRINT, (&["faces", "surface", "sides"], "use either `image`, or `faces`, `surface` and `sides`")],
);

const PART_PLACING: &[Property] = &[
    key("at", &POINT, "the part's anchor, in pixels from the rig's"),
    key("flip", &Flag, "mirror the part about its anchor"),
];

const TURNED_PART: Shape = record("a part's facing", &[&[key("object", &ObjectName, "another sprite")], PART_PLACING]);

#[rustfmt::skip]
const RIG: Shape = record("a rig", &[FILE, KIND, &[
    required("parts", &Map(&record("a part", &[PART_PLACING, &[
        required("object", &ObjectName, "the name of a sprite"),
        key("left", &TURNED_PART, "what differs when the rig faces left"),
        key("right", &TURNED_PART, "what differs when the rig faces right"),
        key("forward", &TURNED_PART, "what differs when the rig faces forward"),
        AMBIENT,
    ]])), "its sprites, by the names that the order uses"),
    key("facing", &FACING, "the way it faces where an item does not say; by default forward"),
    key("order", &record("`order`", &[&[
        key("left", &list(&Text), "the parts from back to front when it faces left"),
        key("right", &list(&Text), "the parts from back to front when it faces right"),
        key("forward", &list(&Text), "the parts from back to front when it faces forward"),
    ]]), "replaces the built-in order of the parts"),
    FOOTPRINT,
]]);

// Scenes

const CLASS: Property = key("class", &Text, "a class for the page's CSS");
const DEPTH: Property = key("depth", &Choice(&["front", "back"]), "draw it before or after the rest of its list");

const TIME: Property = required("t", &Whole(0, limits::DURATION as i64), "milliseconds from the start of the loop");
const SWAY: Shape = Whole(-limits::AMBIENT_MOVE as i64, limits::AMBIENT_MOVE as i64);

#[rustfmt::skip]
const AMBIENT: Property = key("ambient", &record("an ambient", &[&[
    required("duration", &DURATION, "milliseconds in its loop"),
    key("offset", &Whole(-(limits::DURATION as i64), limits::DURATION as i64), "milliseconds into the loop to start"),
    required("keys", &SMALL_MOVES, "times and moves"),
]]), "a small loop of moves with a clock of its own");

#[rustfmt::skip]
const SMALL_MOVES: Shape = List(&record("a key", &[&[
    TIME,
    key("move", &Tuple(&[("x", &SWAY), ("y", &SWAY)]), "pixels from its place"),
]]), 1, limits::KEYS);

const INTERACTION: &[Property] = &[
    key("hover", &Text, "the state to show while the pointer is over it, or it has the keyboard's focus"),
    key("click", &Text, "the state to show from a click until the focus leaves"),
    key("href", &Text, "a link: relative, `#…`, `http`, `https` or `mailto`"),
    key("title", &Text, "its tooltip and accessible name; a link must have one"),
];

#[rustfmt::skip]
pub static SCENE: Shape = record("a scene", &[FILE, &[
    key("output", &Text, "the name of its .svg file; without one it is not published"),
    key("viewBox", &VIEW_BOX, "the pixels to show; by default all that is ever drawn"),
    key("margin", &INSET, "pixels to add round a viewBox that is worked out"),
    VIEW, TILE,
    key("origin", &POINT, "the centre of tile [0, 0, 0], or its corner in a top-down or side view"),
    key("background", &Text, "a colour that fills the viewBox"),
    key("scale", &Whole(1, limits::SVG_SCALE as i64), "gives the SVG a size of so many times the viewBox's"),
    key("variant", &Text, "the one `data-class` to publish of each variant run"),
    key("themes", &List(&Text, 0, limits::THEMES), "the manifest's themes that the SVG holds"),
    key("theme", &Text, "the one theme to publish, in place of the plain colours"),
    key("title", &Text, "the picture's accessible name"),
    key("tick", &DURATION, "changes fall only on multiples of this many milliseconds, which saves visitors' CPU"),
    key("image", &Either(&SCENE_IMAGE, &List(&SCENE_IMAGE, 0, limits::IMAGES)), "PNGs, GIFs and APNGs to publish too"),
    key("layers", &list(&record("a scene's layer", &[&[
        required("id", &Text, "what items call it"),
        key("name", &Text, "what the editor calls it"),
        key("parent", &Text, "the id of the layer that it is in"),
    ]])), "named sets of items for editing; they never change the picture"),
    key("map", &record("a scene's `map`", &[&[
        required("file", &Text, "a Tiled .tmx or .tmj file"),
        key("standing", &list(&Text), "the layers whose tiles sort with the items"),
        HIDE_LAYERS, SHOW_LAYERS,
    ]]), "a Tiled map to draw under the items"),
    key("items", &list(&ENTRY), "items and groups, in any order"),
    key("motion", &MOTION, "one loop of tracks for the scene"),
]]);

const VIEW_BOX: Shape = Tuple(&[("x", &COORDINATE), ("y", &COORDINATE), ("width", &LENGTH), ("height", &LENGTH)]);

/// The kinds of entry in a scene or a group, each told by a key that only it has. `scene/kinds.rs` says what each does.
pub static ENTRY: Shape =
    IfKey("group", &GROUP, &IfKey("grid", &GRID, &IfKey("scene", &INCLUDE, &IfKey("text", &TEXT, &ITEM))));

#[rustfmt::skip]
static GROUP: Shape = record("a group", &[&[
    required("group", &Map(&Either(&Text, &Whole(-LARGEST, LARGEST))), "its `class` and `data-…` attributes"),
    key("id", &Text, "a name for tracks and commands to call it by"),
    DEPTH, WALKABLE, SOLID, ROUTE,
], INTERACTION, &[
    required("items", &list(&ENTRY), "its members, in any order"),
]]);

#[rustfmt::skip]
const ITEM_KEYS: &[Property] = &[
    key("id", &Text, "a name for tracks and commands to call it by"),
    CLASS,
    key("layer", &Text, "the id of one of the scene's layers"),
    DEPTH,
    key("facing", &FACING, "the way a rig faces"),
    key("state", &Text, "the state to begin in, in place of its object's `start`"),
    required("at", &AT, "`{ tile: [col, row, level] }` or `{ px: [x, y] }`"),
    WALKABLE, SOLID, ROUTE, REPEAT, DRIFT,
    AMBIENT,
    ACTIONS,
    key("data", &Map(&Either(&Text, &Whole(-LARGEST, LARGEST))), "its `data-…` attributes, by the rest of their names"),
];

/// An object by its name, or written in place.
static DRAWN: Shape = Either(&ObjectName, &OBJECT);

static ITEM: Shape = refusing(
    "an item",
    &[&[required("object", &DRAWN, "the name of the object to draw")], ITEM_KEYS, INTERACTION],
    &[(&["items"], "to make it a group, give it `group: {}`")],
);

#[rustfmt::skip]
static TEXT: Shape = record("a text", &[&[
    required("text", &Text, "what to write, in ASCII and Latin-1; `\\n` starts a new line"),
    required("color", &Text, "the colour of the letters"),
    key("scale", &Whole(1, limits::TEXT_SCALE as i64), "how many times to enlarge the letters"),
    key("align", &Choice(&["left", "center", "right"]), "the part of each line that is at its place; by default left"),
], ITEM_KEYS, INTERACTION]);

#[rustfmt::skip]
const EXPANSION_KEYS: &[Property] = &[
    key("id", &Text, "a name for commands to call it by"),
    key("layer", &Text, "the id of one of the scene's layers"),
    DEPTH,
    key("at", &AT, "the place of its first tile; by default tile [0, 0, 0]"),
    WALKABLE, SOLID,
];
const NEEDS_GROUP: (&[&str], &str) =
    (&["class", "route", "hover", "click", "href", "title"], "put it in a group, and give that to the group");

#[rustfmt::skip]
static GRID: Shape = refusing("a grid", &[EXPANSION_KEYS, &[
    key("keys", &Map(&Either(&DRAWN, &List(&DRAWN, 1, limits::CHOICES))), "each character's object, or objects to pick from"),
    required("grid", &ROWS, "rows with a character for each tile, all equally long; `.` is empty"),
]], &[NEEDS_GROUP]);

#[rustfmt::skip]
static INCLUDE: Shape = refusing("an included scene", &[&[
    required("scene", &Text, "the name of the scene whose entries to add"),
], EXPANSION_KEYS, &[
    key("swap", &Map(&ObjectName), "objects to draw in place of those that it names"),
    RECOLOR,
]], &[NEEDS_GROUP]);

#[rustfmt::skip]
const AT: Shape = IfKey(
    "px",
    &refusing("a place in pixels", &[&[
        required("px", &POINT, "the pixel for its anchor"),
        key("level", &COORDINATE, "the level that it stands on; it changes only the depth"),
    ]], &[(&["tile"], "use either `tile` or `px`")]),
    &refusing("a place on a tile", &[&[
        required("tile", &CELL, "`[col, row, level]`"),
    ]], &[(&["level"], "the level is the third number of `tile`")]),
);

#[rustfmt::skip]
const MOTION: Shape = record("`motion`", &[&[
    required("duration", &DURATION, "milliseconds in the loop"),
    key("tracks", &list(&record("a track", &[&[
        required("item", &Text, "the id of the item or group that it moves"),
        required("keys", &List(&record("a track's key", &[&[
            TIME,
            key("move", &POINT, "pixels from its place"),
            key("show", &Flag, "whether it is drawn from then on"),
            key("pose", &ObjectName, "another object to draw from then on"),
            key("facing", &FACING, "the way a rig faces from then on"),
            key("state", &Text, "a state to begin then, from its first frame"),
        ]]), 1, limits::KEYS), "its keys, in order of time"),
    ]])), "at most one for an item"),
]]);

// Routes, repeats and images

const WALKABLE: Property = key("walkable", &Flag, "`false` keeps routes off its tiles, and `true` lets them cross");
const SOLID: Property = key("solid", &Flag, "`false` lets routes pass through it");

#[rustfmt::skip]
const ROUTE: Property = key("route", &record("a route", &[&[
    required("via", &List(&Either(
        &Tuple(&[("col", &COORDINATE), ("row", &COORDINATE)]),
        &record("a wait", &[&[required("wait", &Whole(0, limits::DURATION as i64), "milliseconds to stand")]]),
    ), 1, limits::KEYS), "stops as `[col, row]`, and waits as `{ wait: MS }`"),
    key("speed", &Number(0.01, 1000.0), "tiles a second; by default about 1"),
]]), "a walk from its own tile through some stops and back");

const REPEAT: Property = key("repeat", &Choice(&["x", "y", "both"]), "tiles it across the viewBox");
const SPEED: Shape = Number(-1000.0, 1000.0);
const DRIFT: Property =
    key("drift", &Tuple(&[("dx", &SPEED), ("dy", &SPEED)]), "pixels a second to scroll it by, for ever");

#[rustfmt::skip]
const SCENE_IMAGE: Shape = record("a scene's `image`", &[&[
    required("file", &Text, "the name of a .png, .gif or .apng file"),
    key("scale", &Whole(1, limits::IMAGE_SCALE as i64), "how many times to enlarge it"),
    key("size", &Tuple(&[("width", &LENGTH), ("height", &LENGTH)]), "the image's size, with the picture in the middle"),
    key("background", &Text, "a palette or CSS colour; by default the manifest's `preview.card`"),
    key("theme", &Text, "one of the manifest's themes"),
    key("state", &Either(&Text, &list(&Text)), "what a page would put in `data-state`"),
    key("time", &Whole(0, limits::DURATION as i64), "the moment that a PNG shows, in milliseconds"),
    key("from", &Whole(0, limits::DURATION as i64), "the millisecond at which a film starts"),
    key("to", &DURATION, "the millisecond at which a film ends; by default after one whole loop"),
    key("fps", &Whole(1, limits::FPS as i64), "a film's frames a second; by default one at each change"),
]]);
