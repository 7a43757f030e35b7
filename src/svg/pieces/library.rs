//! Shapes as elements: those worth it are defined once and used, and the rest are written in place.

use std::cmp::Reverse;
use std::fmt::Write;

use itertools::Itertools;
use rayon::prelude::*;

use super::canvas::{Canvas, Instance};
use super::encoding::{Encoding, Reuse, Tracing};
use super::estimate::palette;
use super::gzip_model::GzipModel;
use super::originals::Original;
use super::path::Path;
use super::transform::Transform;
use super::{Piece, fitting, originals, parts, rings, stacking, starts};
use crate::pixels::Point;
use crate::svg::names;

/// About the length of a `<use>`, and of the tags round a definition.
const USE_BYTES: usize = 32;
const DEFINITION_BYTES: usize = 16;
/// Among this many pieces even art that is drawn once is defined, if it is long: gzip does better when path data and
/// `<use>` elements are not mixed. It is then worth choosing where each path starts, too.
const BUSY_PIECES: usize = 8;
const LONG_BYTES: usize = 200;
/// How many pieces are weighed as the next to be defined.
const LOOKAHEAD: usize = 128;
/// Planning takes tens of bytes a pixel, so art is planned in batches of about this many. Parts are shared in a batch.
const BATCH_PIXELS: usize = 1 << 20;

/// The markup of a scene's pieces.
pub struct Library {
    shapes: Vec<Shape>,
    pieces: Vec<Instance>,
    defs: String,
    defs_bytes: Vec<usize>,
    size: Size,
}

/// About how large art is, counted each time that it is drawn or defined.
#[derive(Clone, Copy, Default)]
pub struct Size {
    /// As a browser holds them: each `<use>` has a clone of all that it refers to.
    pub elements: usize,
    /// Those of the elements that place and draw parts.
    pub elements_in_parts: usize,
    /// Of the paths that are not in parts, if none were defined.
    pub bytes_in_place: usize,
}

/// The definitions so far.
struct Defs<'a> {
    prefix: &'a str,
    is_busy: bool,
    model: Option<GzipModel>,
    count: usize,
    text: String,
}

/// A finished canvas.
struct Shape {
    /// Bottom first, and all under the paths.
    parts: Vec<Instance>,
    paths: Vec<Path>,
    needs_even_odd: bool,
    uses: usize,
    id: Option<String>,
}

impl Shape {
    /// `first` is the number of the first shape in the canvas's batch.
    fn new(canvas: Canvas, first: usize, encoding: Encoding) -> Self {
        let fills = stacking::fills(&canvas, encoding);
        let traced = match encoding.tracing {
            Tracing::Fitted(rule) => fitting::fit(fills, rule),
            tracing => fills.into_par_iter().map(|(color, corners)| (color, rings::rings(corners, tracing))).collect(),
        };
        let needs_even_odd = traced.iter().any(|(_, rings)| rings::need_even_odd(rings));
        let paths = traced.into_par_iter().map(|(color, rings)| Path::new(color, rings)).collect();
        let parts = canvas.parts.into_iter().rev().map(|part| Instance { canvas: first + part.canvas, ..part });
        Self { parts: parts.collect(), paths, needs_even_odd, uses: 0, id: None }
    }

    /// Its part, if the shape is that one part and nothing else.
    fn alias(&self) -> Option<Instance> {
        (self.paths.is_empty() && self.parts.len() == 1).then(|| self.parts[0])
    }

    fn is_worth_defining(&self, is_busy: bool) -> bool {
        let bytes = self.parts.len() * USE_BYTES + self.paths.iter().map(Path::bytes).sum::<usize>();
        let is_shorter = self.uses * bytes > bytes + DEFINITION_BYTES + self.uses * USE_BYTES;
        is_shorter || is_busy && bytes > LONG_BYTES
    }
}

impl Library {
    /// Ids are `prefix` plus a number.
    pub fn new(pieces: &[Piece], prefix: &str, encoding: Encoding) -> Self {
        let reuses = encoding.reuse != Reuse::Nothing;
        let (originals, mut instances) = originals::originals(pieces, reuses);
        let (shapes, shape_of_original) = shapes(originals, encoding);
        instances.iter_mut().for_each(|instance| instance.canvas = shape_of_original[instance.canvas]);
        let size = size(&shapes, instances.iter().zip(pieces).map(|(instance, piece)| (instance.canvas, piece.uses)));
        let mut library =
            Self { shapes, pieces: instances, defs: String::new(), defs_bytes: vec![0; pieces.len()], size };
        if reuses {
            library.write_defs(pieces, prefix);
        }
        library
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the paths need `fill-rule="evenodd"` on an ancestor.
    pub fn needs_even_odd(&self) -> bool {
        self.shapes.iter().any(|shape| shape.needs_even_odd)
    }

    /// `<defs>…</defs>`, or nothing.
    pub fn defs(&self) -> &str {
        &self.defs
    }

    /// The bytes of [`Self::defs`] that a piece accounts for. What pieces share is charged to the first.
    pub fn defs_bytes(&self, piece: usize) -> usize {
        self.defs_bytes[piece]
    }

    /// Appends the piece moved by `at`. If there are `attributes`, it is one element with those and no `transform`.
    pub fn draw(&self, piece: usize, at: Point, attributes: &str, out: &mut String) {
        self.write(self.pieces[piece], Transform::IDENTITY.moved(at), attributes, out);
    }

    /// Whether drawing the piece writes a `<use>`, and not its paths.
    pub fn is_defined(&self, piece: usize) -> bool {
        self.shapes[self.resolve(self.pieces[piece]).canvas].id.is_some()
    }

    fn write_defs(&mut self, pieces: &[Piece], prefix: &str) {
        let parts = self.shapes.iter().flat_map(|shape| &shape.parts).map(|&part| (part, 1));
        let drawn = self.pieces.iter().zip(pieces).map(|(&instance, piece)| (instance, piece.uses));
        for (instance, uses) in parts.chain(drawn).collect::<Vec<_>>() {
            let shape = self.resolve(instance).canvas;
            self.shapes[shape].uses += uses;
        }
        let is_busy = pieces.len() >= BUSY_PIECES;
        let model = is_busy.then(|| starts::model(self.shapes.iter().flat_map(|shape| &shape.paths))).flatten();
        let mut defs = Defs { prefix, is_busy, model, count: 0, text: "<defs>".into() };
        for piece in by_palette(pieces) {
            let before = defs.text.len();
            self.define(self.pieces[piece], &mut defs);
            self.defs_bytes[piece] = defs.text.len() - before;
        }
        if defs.count > 0 {
            self.defs = defs.text + "</defs>";
        }
    }

    fn define(&mut self, instance: Instance, defs: &mut Defs) {
        let canvas = self.resolve(instance).canvas;
        if self.shapes[canvas].id.is_some() {
            return;
        }
        self.shapes[canvas].parts.clone().into_iter().for_each(|part| self.define(part, defs));
        if self.shapes[canvas].is_worth_defining(defs.is_busy) {
            if let Some(model) = &mut defs.model {
                starts::choose(&mut self.shapes[canvas].paths, model);
            }
            let id = names::numbered(defs.prefix, defs.count);
            self.write_contents(&self.shapes[canvas], Point::ZERO, &format!(r#" id="{id}""#), &mut defs.text);
            // A browser clones for a `<use>` inside a definition too, though that is never drawn.
            let in_parts = elements_in_parts(&self.shapes, canvas);
            self.size.elements += self.shapes[canvas].paths.len() + in_parts;
            self.size.elements_in_parts += in_parts;
            (self.shapes[canvas].id, defs.count) = (Some(id), defs.count + 1);
        }
    }

    fn resolve(&self, mut instance: Instance) -> Instance {
        while let Some(inner) = self.shapes[instance.canvas].alias() {
            instance = Instance { transform: inner.transform.then(instance.transform), ..inner };
        }
        instance
    }

    fn write(&self, instance: Instance, outer: Transform, attributes: &str, out: &mut String) {
        let Instance { canvas, transform } = self.resolve(instance);
        let (shape, transform) = (&self.shapes[canvas], transform.then(outer));
        if transform.is_move() {
            return self.write_moved(shape, transform.offset, attributes, out);
        }
        // Engines differ in how they combine an animation with a `transform` on the same element.
        group(attributes, out, |out| {
            self.write_moved(shape, Point::ZERO, &format!(r#" transform="{transform}""#), out)
        });
    }

    fn write_moved(&self, shape: &Shape, at: Point, attributes: &str, out: &mut String) {
        let Some(id) = &shape.id else { return self.write_contents(shape, at, attributes, out) };
        Self::write_use(id, at, attributes, out);
    }

    pub fn write_use(id: &str, at: Point, attributes: &str, out: &mut String) {
        out.push_str("<use");
        // A hook's attributes often end with this same `y`, and gzip then takes the two in one match.
        for (name, value) in [("y", at.y), ("x", at.x)].into_iter().filter(|&(_, value)| value != 0) {
            let _ = write!(out, r#" {name}="{value}""#);
        }
        out.extend([" href=\"#", id, "\"", attributes, "/>"]);
    }

    fn write_contents(&self, shape: &Shape, at: Point, attributes: &str, out: &mut String) {
        if let ([], [path]) = (&shape.parts[..], &shape.paths[..]) {
            return path.write(at, attributes, out);
        }
        group(attributes, out, |out| {
            shape.parts.iter().for_each(|&part| self.write(part, Transform::IDENTITY.moved(at), "", out));
            shape.paths.iter().for_each(|path| path.write(at, "", out));
        });
    }
}

/// The shapes of the originals and of their parts, and each original's number among them.
fn shapes(originals: Vec<Original>, encoding: Encoding) -> (Vec<Shape>, Vec<usize>) {
    let (mut shapes, mut shape_of_original) = (Vec::new(), Vec::new());
    let mut pixels = 0;
    let batches = originals.into_iter().chunk_by(|original| {
        pixels += original.art.rect().area();
        pixels / BATCH_PIXELS
    });
    for (_, batch) in &batches {
        let mut canvases =
            batch.map(|Original { art, hidden, uses }| Canvas::new(art, hidden.points(), uses)).collect_vec();
        let first = shapes.len();
        shape_of_original.extend(first..first + canvases.len());
        parts::share(&mut canvases, encoding.reuse);
        shapes.par_extend(canvases.into_par_iter().map(|canvas| Shape::new(canvas, first, encoding)));
    }
    (shapes, shape_of_original)
}

/// `drawn` gives the shape of each piece, and how often it is drawn.
fn size(shapes: &[Shape], drawn: impl Iterator<Item = (usize, usize)>) -> Size {
    let mut size = Size::default();
    for (shape, uses) in drawn {
        let (paths, in_parts) = (&shapes[shape].paths, elements_in_parts(shapes, shape));
        size.elements += uses * (paths.len() + in_parts);
        size.elements_in_parts += uses * in_parts;
        size.bytes_in_place += uses * paths.iter().map(Path::bytes).sum::<usize>();
    }
    size
}

/// Each part is a `<use>`, a `<g>` and what is in that.
fn elements_in_parts(shapes: &[Shape], shape: usize) -> usize {
    let of_part = |part: &Instance| 2 + shapes[part.canvas].paths.len() + elements_in_parts(shapes, part.canvas);
    shapes[shape].parts.iter().map(of_part).sum()
}

/// The pieces, each followed by the one whose colours are most like its own. Gzip pays less for what is near.
fn by_palette(pieces: &[Piece]) -> Vec<usize> {
    let mut order = (0..pieces.len()).collect_vec();
    if pieces.len() < 3 {
        return order;
    }
    let palettes = pieces.iter().map(|piece| palette(&piece.art)).collect_vec();
    for place in 1..order.len() {
        let last = &palettes[order[place - 1]];
        let similarity = |piece: &usize| {
            let either = last.iter().merge(&palettes[*piece]).dedup().count();
            1000 * (last.len() + palettes[*piece].len() - either) / (either + 1)
        };
        let ahead = order[place..].iter().take(LOOKAHEAD).map(similarity).map(Reverse).position_min();
        order[place..=place + ahead.unwrap_or(0)].rotate_right(1);
    }
    order
}

/// Puts a `<g>` round the contents if there are attributes to carry.
fn group(attributes: &str, out: &mut String, contents: impl FnOnce(&mut String)) {
    if attributes.is_empty() {
        return contents(out);
    }
    out.extend(["<g", attributes, ">"]);
    contents(out);
    out.push_str("</g>");
}
