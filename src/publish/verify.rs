//! A second opinion: resvg must draw an SVG as pixpub draws its scene.

use itertools::Itertools;
use rayon::prelude::*;
use resvg::tiny_skia::{ColorU8, Pixmap, PremultipliedColorU8, Transform};
use resvg::usvg;
use roxmltree::Node;
use rustc_hash::FxHashMap;

use crate::pixels::{Color, Point, Rect};
use crate::problem::Problem;
use crate::stage::Stage;

/// Renderers round each half-clear coat differently, by at most this much in each premultiplied channel.
const TOLERANCE_PER_COAT: u8 = 2;
/// resvg gets the markup in batches of about this many bytes, each with all the definitions.
const BATCH_BYTES: usize = 32 * 1024;
/// It holds a copy of the art for each `<use>` and refuses a million elements, so a batch also ends at about this many.
const BATCH_ELEMENTS: usize = 50_000;
const BATCHES_AT_ONCE: usize = 4;
/// Our own picture is drawn in bands of about this many pixels.
const BAND_PIXELS: i32 = 1 << 20;

/// Says how `svg`, with its style ignored, differs from the stage at time 0.
pub fn compare(svg: &str, stage: &Stage) -> Option<Problem> {
    let view = stage.view;
    let mut drawn = Pixmap::new(view.width() as u32, view.height() as u32)?;
    match draw(svg, &mut drawn) {
        Ok(()) => {}
        Err(usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached)) => {
            let message =
                "the art that the SVG reuses has too many elements for resvg, so its pixels were not compared";
            return Some(Problem::warning(message));
        }
        Err(error) => return Some(fault(format!("resvg cannot read the SVG: {error}"))),
    }
    let rows = BAND_PIXELS / view.width() + 1;
    let bands = drawn.pixels().par_chunks((rows * view.width()) as usize).enumerate().map(|(index, theirs)| {
        let band = Rect::new(view.left, view.top + index as i32 * rows, view.width(), rows).intersection(view);
        wrong_pixels(stage, band, theirs)
    });
    let (count, Point { x, y }) = bands.flatten().reduce_with(|(count, first), (more, _)| (count + more, first))?;
    Some(fault(format!("resvg draws {count} of the SVG's pixels differently from pixpub, first at x {x}, y {y}")))
}

/// The next batches are parsed while those before them are painted.
fn draw(svg: &str, canvas: &mut Pixmap) -> Result<(), usvg::Error> {
    let document = roxmltree::Document::parse(svg).map_err(usvg::Error::ParsingFailed)?;
    let root = document.root_element();
    let batcher = Batcher::new(root);
    let [opening, closing] = tags(root);
    let parse = |batch: &Batch| {
        let text = [opening, batcher.defs, &batch.text, closing].concat();
        usvg::Tree::from_str(&text, &usvg::Options::default(), &usvg::Resolvers::default())
    };
    let mut paint = |tree: usvg::Tree| {
        let zoom = canvas.width() as f32 / tree.size().width();
        resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut canvas.as_mut());
    };
    let mut parsed = Vec::new();
    for next in batcher.batches(root).chunks(BATCHES_AT_ONCE).chain([&[][..]]) {
        let parse_all = || next.par_iter().map(parse).collect::<Result<Vec<_>, _>>();
        parsed = rayon::join(|| parsed.drain(..).for_each(&mut paint), parse_all).1?;
    }
    Ok(())
}

/// Markup that resvg can draw by itself, given the definitions.
struct Batch {
    text: String,
    elements: usize,
}

struct Batcher<'a> {
    defs: &'a str,
    by_id: FxHashMap<&'a str, Node<'a, 'a>>,
}

impl<'a> Batcher<'a> {
    fn new(root: Node<'a, 'a>) -> Self {
        let defs = root.children().find(is_defs);
        let by_id = defs.iter().flat_map(Node::descendants).filter_map(|node| Some((node.attribute("id")?, node)));
        Self { defs: defs.map_or("", markup), by_id: by_id.collect() }
    }

    /// The markup in `parent`, as batches that draw it in turn. A large group is opened again in each.
    fn batches(&self, parent: Node<'a, 'a>) -> Vec<Batch> {
        let is_full = |bytes, elements| bytes >= BATCH_BYTES.max(self.defs.len()) || elements >= BATCH_ELEMENTS;
        let parts = parent.children().filter(|child| !is_defs(child)).flat_map(|child| {
            let (text, elements) = (markup(child), self.elements(child));
            if !is_full(text.len(), elements) || child.first_element_child().is_none() {
                return vec![Batch { text: text.into(), elements }];
            }
            let [opening, closing] = tags(child);
            let wrap = |batch: Batch| Batch { text: [opening, &batch.text, closing].concat(), ..batch };
            self.batches(child).into_iter().map(wrap).collect()
        });
        let join = |batch: Batch, next: Batch| match is_full(batch.text.len(), batch.elements) {
            true => Err((batch, next)),
            false => Ok(Batch { text: batch.text + &next.text, elements: batch.elements + next.elements }),
        };
        parts.coalesce(join).collect()
    }

    /// How many elements resvg makes of a node.
    fn elements(&self, node: Node<'a, 'a>) -> usize {
        let used = node.attribute("href").and_then(|link| self.by_id.get(link.strip_prefix('#')?));
        1 + node.children().chain(used.copied()).map(|inner| self.elements(inner)).sum::<usize>()
    }
}

fn markup<'input>(node: Node<'_, 'input>) -> &'input str {
    &node.document().input_text()[node.range()]
}

fn is_defs(node: &Node) -> bool {
    node.has_tag_name("defs")
}

/// An element's text before its first child, and after its last.
fn tags<'input>(element: Node<'_, 'input>) -> [&'input str; 2] {
    let (text, whole) = (element.document().input_text(), element.range());
    let start = element.first_child().map_or(whole.end, |child| child.range().start);
    let end = element.last_child().map_or(whole.end, |child| child.range().end);
    [&text[whole.start..start], &text[end..whole.end]]
}

/// How many of resvg's pixels in `band` are wrong, and the first of them.
fn wrong_pixels(stage: &Stage, band: Rect, theirs: &[PremultipliedColorU8]) -> Option<(usize, Point)> {
    let picture = stage.picture_of(band, 0.0);
    let ours = picture.pixels();
    // Opaque and clear colours are the same when premultiplied, so most bands need no second look.
    if ours.iter().zip(theirs).all(|(ours, theirs)| ours.rgba() == channels(*theirs)) {
        return None;
    }
    let mut wrong = itertools::izip!(band.points(), &*ours, theirs, stage.coats(band, 0.0))
        .filter(|&(_, &ours, &theirs, coats)| distance(ours, theirs) > TOLERANCE_PER_COAT.saturating_mul(coats));
    wrong.next().map(|(first, ..)| (1 + wrong.count(), first))
}

fn channels(color: PremultipliedColorU8) -> [u8; 4] {
    [color.red(), color.green(), color.blue(), color.alpha()]
}

fn distance(ours: Color, theirs: PremultipliedColorU8) -> u8 {
    let [red, green, blue, alpha] = ours.rgba();
    let ours = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    channels(ours).into_iter().zip(channels(theirs)).fold(0, |most, (a, b)| most.max(a.abs_diff(b)))
}

fn fault(message: String) -> Problem {
    Problem::error(message).hint("this is a fault in pixpub, not in your scene: please report it with the scene")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Layer;
    use crate::pixels::Raster;
    use crate::testing::backdrop_stage;

    fn problem(paths: &str, color: Color) -> Option<Problem> {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="5 7 1 1" width="3" height="3" shape-rendering="crispEdges">{paths}</svg>"#
        );
        let view = Rect::new(5, 7, 1, 1);
        let stage = backdrop_stage(Layer::still(Raster::filled(view, color)), [Point::ZERO]);
        compare(&svg, &Stage { view, ..stage })
    }

    fn differs(paths: &str, color: Color) -> bool {
        problem(paths, color).is_some()
    }

    const GREY: &str = r##"<path fill="#808080" d="M5 7h1v1h-1z"/>"##;

    #[test]
    fn an_opaque_pixel_must_be_exact() {
        assert!(!differs(GREY, Color::new(128, 128, 128, 255)));
        assert!(differs(GREY, Color::new(129, 128, 128, 255)));
        assert!(differs(GREY, Color::CLEAR));
    }

    #[test]
    fn a_half_clear_pixel_may_be_off_by_two() {
        let shade = r##"<path fill="#80808080" d="M5 7h1v1h-1z"/>"##;
        assert!(!differs(shade, Color::new(132, 128, 128, 128)));
        assert!(differs(shade, Color::new(134, 128, 128, 128)));
    }

    #[test]
    fn more_clones_than_resvg_takes_are_compared() {
        let (empty, uses) = ("<g/>".repeat(4000), r##"<use href="#outer"/>"##.repeat(260));
        let defs = format!(r##"<defs><g id="inner">{empty}{GREY}</g><g id="outer"><use href="#inner"/></g></defs>"##);
        let wrong = problem(&format!("{defs}<g>{uses}</g>"), Color::CLEAR).unwrap();
        assert_eq!(wrong.message, "resvg draws 1 of the SVG's pixels differently from pixpub, first at x 5, y 7");
    }

    #[test]
    fn definitions_that_are_too_many_for_resvg_by_themselves_get_a_warning() {
        let (empty, uses) = ("<g/>".repeat(4000), r##"<use href="#many"/>"##.repeat(260));
        let found = problem(&format!(r#"<defs><g id="many">{empty}</g>{uses}</defs>{GREY}"#), Color::CLEAR).unwrap();
        assert!(!found.is_error() && found.message.contains("not compared"), "{}", found.message);
    }

    #[test]
    fn a_long_svg_is_drawn_in_order_with_its_groups_and_definitions() {
        let red = r##"<use href="#dot" fill="red"/>"##.repeat(BATCH_BYTES / 10);
        let body = format!(r##"<g transform="translate(5)">{red}<g fill="blue">{red}<use href="#dot"/></g></g>"##);
        let svg = format!(r#"<defs><path id="dot" d="M0 7h1v1h-1z"/></defs>{body}"#);
        assert!(!differs(&svg, Color::new(0, 0, 255, 255)));
        let wrong = problem(&svg, Color::new(255, 0, 0, 255)).unwrap();
        assert_eq!(wrong.message, "resvg draws 1 of the SVG's pixels differently from pixpub, first at x 5, y 7");
    }
}
