use serde_json::json;

use crate::support::sites::{BLUE, CLEAR, RED, site, square};
use crate::support::{Picture, Sandbox};

fn render(site: &Sandbox, args: &[&str]) -> Picture {
    site.run(&[&["render", "--out", "shot.png"], args].concat()).exits(0);
    site.picture("shot.png")
}

#[test]
fn draws_the_view_box_at_a_fractional_time_on_a_clear_ground() {
    let site = site();
    let motion = "motion: { duration: 6, tracks: [{ item: 'dot', keys: [{ t: 0 }, { t: 3, move: [2, 0] }] }] }";
    let item = "{ object: 'red', id: 'dot', at: { px: [0, 0] } }";
    site.write("scenes/slide.json5", format!("{{ viewBox: [0, 0, 4, 1], items: [{item}], {motion} }}"));
    assert_eq!(render(&site, &["slide", "--time", "1.4"]).pixels, [RED, RED, CLEAR, CLEAR]);
    assert_eq!(render(&site, &["slide", "--time", "1.6"]).pixels, [CLEAR, RED, RED, CLEAR]);
    assert_eq!(render(&site, &["slide", "--time", "9"]).pixels, [CLEAR, CLEAR, RED, RED]);
    assert_eq!(render(&site, &["slide", "--scale", "2"]).pixels, [[RED; 4], [CLEAR; 4]].repeat(2).concat());
}

#[test]
fn shows_the_first_variant_a_named_one_or_all() {
    let site = site();
    let group = |name, x| {
        format!("{{ group: {{ 'data-class': '{name}' }}, items: [{{ object: '{name}', at: {{ px: [{x}, 0] }} }}] }}")
    };
    site.write(
        "scenes/run.json5",
        format!("{{ viewBox: [1, 0, 2, 1], items: [{}, {}] }}", group("red", 0), group("blue", 2)),
    );
    assert_eq!(render(&site, &["run"]).pixels, [RED, CLEAR]);
    assert_eq!(render(&site, &["run", "--variant", "blue"]).pixels, [CLEAR, BLUE]);
    assert_eq!(render(&site, &["run", "--variant", "all"]).pixels, [RED, BLUE]);
    site.run(&["render", "run", "--variant", "bleu", "--out", "x.png"]).exits(1).says("did you mean `blue`?");

    site.edit("scenes/run.json5", "viewBox", "variant: 'blue', viewBox");
    assert_eq!(render(&site, &["run"]).pixels, [CLEAR, BLUE]);
    assert_eq!(render(&site, &["run", "--variant", "red"]).pixels, [RED, CLEAR]);
}

#[test]
fn draws_an_object_alone_and_a_rig_as_it_faces() {
    let site = site();
    let parts = "'left-upper-arm': { object: 'red', at: [0, 0] }, 'right-upper-arm': { object: 'blue', at: [0, 0] }";
    site.write("objects/figure.json5", format!("{{ kind: 'rig', parts: {{ {parts} }} }}"));
    assert_eq!(render(&site, &["--object", "red"]).pixels, [RED; 4]);
    assert_eq!(render(&site, &["--object", "figure", "--facing", "left"]).pixels, [BLUE; 4]);
    assert_eq!(render(&site, &["--object", "figure", "--facing", "right"]).pixels, [RED; 4]);
    site.run(&["render", "--object", "red", "--facing", "left", "--out", "x.png"]).exits(1).says("not a rig");
}

#[test]
fn keeps_every_colour_and_alpha_on_either_side_of_an_indexed_png() {
    let site = site();
    for count in [256, 257] {
        let pixels = (0..count).map(|n| [n as u8, (n / 256) as u8, 9, 128 + n as u8 / 2]).collect();
        let art = Picture { width: count, height: 1, pixels };
        site.write("objects/ramp.png", art.encode());
        assert_eq!(render(&site, &["--object", "ramp"]), art);
    }
}

#[test]
fn refuses_to_overwrite_a_source_or_to_make_a_huge_picture() {
    let site = site();
    site.run(&["render", "a", "--out", "dot.png"]).exits(0);
    site.rename("dot.png", "objects/dot.png");
    site.run(&["render", "b", "--out", "objects/dot.png"]).exits(1).says("one of the site's sources");
    assert_eq!(site.picture("objects/dot.png").at(0, 0), RED);
    site.run(&["render", "a", "--out", "a.svg"]).exits(1).says("writes a PNG");
    site.edit("scenes/a.json5", "output", "viewBox: [0, 0, 1000, 1000], output");
    site.run(&["render", "a", "--scale", "200", "--out", "x.png"]).exits(1).says("over the limit");
}

#[test]
fn a_lone_group_is_a_variant() {
    let site = site();
    site.write("objects/snow.json5", square("#00f"));
    let group = "{ group: { 'data-class': 'winter' }, items: [{ object: 'snow', at: { px: [0, 0] } }] }";
    site.write("scenes/a.json5", format!("{{ output: 'a.svg', variant: 'winter', items: [{group}] }}"));
    assert_eq!(site.json(&["check"])["problems"], json!([]));
    site.run(&["render", "a", "--out", "a.png"]).exits(0);
    assert_eq!(site.picture("a.png").at(0, 0), BLUE);
}

#[test]
fn a_background_is_a_css_colour_or_else_one_of_the_palette() {
    let site = site();
    site.write("palette.json5", "{ sky: '#00f', red: '#800' }");
    site.write("scenes/bare.json5", "{ viewBox: [0, 0, 1, 1], items: [] }");
    assert_eq!(render(&site, &["bare", "--background", "sky", "--size", "2"]).pixels, [BLUE; 4]);
    assert_eq!(render(&site, &["bare", "--background", "red"]).pixels, [RED]);
    site.run(&["render", "bare", "--background", "skye", "--out", "x.png"]).exits(1).says("did you mean `sky`?");
}

#[test]
fn an_opaque_picture_of_many_colours_has_no_alpha() {
    let (site, pixels) = (site(), (0..400_u16).map(|at| [at as u8, (at >> 8) as u8, 7, 255]).collect());
    let art = Picture { width: 20, height: 20, pixels };
    site.write("objects/photo.png", art.encode());
    assert_eq!(render(&site, &["--object", "photo"]).pixels, art.pixels);
    let file = std::io::Cursor::new(std::fs::read(site.path("shot.png")).unwrap());
    assert_eq!(png::Decoder::new(file).read_info().unwrap().info().color_type, png::ColorType::Rgb);
}
