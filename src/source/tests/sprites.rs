use super::*;
use crate::model::Body;
use crate::pixels::{Point, Rect};

#[test]
fn the_anchor_is_at_zero_and_clear_margins_are_cut_off() {
    let tree = object(&sprite("anchor: [2, 2], footprint: [2, 3], layers: [{ map: ['....', '.gg.', '..r.'] }]"));
    assert_eq!((still(&tree).rect(), letters(&still(&tree))), (Rect::new(-1, -1, 2, 2), "gg .r".into()));
    assert_eq!(tree.body, Body::Sprite { footprint: [2, 3], height: 2 });
}

#[test]
fn only_neighbouring_plain_layers_are_merged() {
    let it = object(&sprite(
        "layers: [{ map: ['rr'] }, { frames: [['.g']] }, { map: ['b.'], class: 'lit' }, { frames: [['w.'], ['.w']] },
                  { map: ['k.'], ambient: { duration: 9, keys: [{ t: 0 }] } }, { map: ['g.'] }, { map: ['.b'] }]",
    ));
    let art: Vec<_> = layers(&it).iter().map(|layer| frame_letters(layer).join("|")).collect();
    assert_eq!(art, ["rg", "b", "w|w", "k", "gb"]);
    assert_eq!(layers(&it)[1].class.as_deref(), Some("lit"));
    assert!(layers(&it)[3].ambient.is_some());
}

#[test]
fn a_loop_takes_its_ms_or_else_the_time_of_its_name() {
    let cases = [
        ("", 600),
        ("ms: 70", 210),
        ("loop: 'wf'", 1000),
        ("loop: 'ff', prefix: 'f'", 600),
        ("loop: 'hf'", 3000),
        ("loop: 'hf', ms: 10", 30),
        ("loop: 'walk'", 600),
    ];
    for (timing, cycle) in cases {
        let it = object(&sprite(&format!("layers: [{{ frames: [['r'], ['g'], ['b']], {timing} }}]")));
        assert_eq!(layers(&it)[0].cycle, cycle, "{timing}");
    }
}

#[test]
fn hex_colours_work_wherever_a_name_does() {
    let it =
        object("{ kind: 'sprite', keys: { a: '#1aF', b: '#0A0b0C', c: '#01020380' }, layers: [{ map: ['abc'] }] }");
    let colors = [[0x11, 0xaa, 0xff, 255], [10, 11, 12, 255], [1, 2, 3, 128]];
    assert_eq!(*still(&it).pixels(), colors.map(Color::from));
}

#[test]
fn the_nearest_sprite_in_a_chain_of_extends_has_the_last_word() {
    let site = site(&[
        ("objects/a.json5", &sprite("anchor: [1, 1], footprint: [2, 2], layers: [{ map: ['rr', 'gg', 'bb'] }]")),
        (
            "objects/b.json5",
            "{ extends: 'a', anchor: [0, 2], keys: { r: 'key', x: 'red' }, rows: { '0': { '1': 'xx', '2': 'x.' } } }",
        ),
        ("objects/c.json5", "{ kind: 'sprite', extends: 'b', keys: { x: 'white' }, rows: { '0': { '2': '.b' } } }"),
    ]);
    let [a, b, c] = ["a", "b", "c"].map(|name| clean(site.object(name)));
    assert_eq!([&a, &b, &c].map(|it| letters(&still(it))), ["rr gg bb", "kk rr r.", "kk ww .b"]);
    assert_eq!(still(&c).rect().corner(), Point::new(0, -2));
    assert_eq!(c.body, Body::Sprite { footprint: [2, 2], height: 2 });
}

#[test]
fn a_manifest_can_name_the_palette_of_another_program() {
    let site = site(&[
        ("manifest.json5", "{ palette: 'colours/own.hex' }"),
        ("colours/own.hex", "0000ff\nff0000\n"),
        ("objects/it.json5", "{ kind: 'sprite', keys: { a: 'c1', b: 'c0' }, layers: [{ map: ['ab'] }] }"),
    ]);
    assert_eq!(letters(&still(&clean(site.object("it")))), "rb");
}

#[test]
fn an_object_is_drawn_once_for_all_its_users() {
    let site = site(&[("objects/dot.json5", &dot('r'))]);
    assert!(Arc::ptr_eq(&clean(site.object("dot")), &clean(site.object("dot"))));
}
