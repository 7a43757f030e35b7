//! The document round the art and the motion, with an account of every byte.

use std::fmt::Write;

use itertools::Itertools;

use super::css::Sheet;
use super::lower::{Drawing, Stamp};
use super::pieces::{Library, Piece};
use super::{Costs, Options, Svg};
use crate::motion::{Trajectory, Windows};
use crate::pixels::{Point, Rect};
use crate::stage::{Tree, Wrapper};

/// Where two shifted pieces abut on exactly half a device pixel, rounding errors can send their edges different ways and
/// open a seam. This takes edges off those ties.
const NUDGE: &str = r#"<g transform="translate(.001 .001)">"#;
/// Frames and poses at one place are moved there together once there are this many, so that each such item reads the same.
const FEWEST_MOVED_TOGETHER: usize = 3;

pub fn write(drawing: &Drawing, library: &Library, prefix: &str, view: Rect, options: &Options) -> Svg {
    let Drawing { trees, pieces, is_clipped } = drawing;
    let mut writer = Writer {
        library,
        sheet: Sheet::new(prefix),
        body: String::new(),
        animations: 0,
        in_copy: false,
        in_mirror: false,
        origin: Point::ZERO,
        piece_bytes: (0..pieces.len()).map(|piece| library.defs_bytes(piece)).collect(),
        costs: Costs::default(),
    };
    writer.list(trees);

    let [nudge, nudge_end] = if writer.has_shifted_art() { [NUDGE, "</g>"] } else { ["", ""] };
    // The clip stays outside the nudge, since WebKit smooths a clip's edges.
    let (clip, clip_end) = if *is_clipped { (clip(view, prefix), "</g>") } else { (String::new(), "") };
    let (root, style) = (opening(view, library, options), writer.sheet.element());
    let text = [&root, &style, library.defs(), &clip, nudge, &writer.body, nudge_end, clip_end, "</svg>"].concat();
    let elements = text.matches('<').count() - text.matches("</").count();
    let animations = writer.animations;
    Svg { costs: writer.costs(pieces, text.len()), elements, animations, text }
}

/// Opens a group that shows nothing outside the view.
fn clip(view: Rect, id: &str) -> String {
    let [x, y, width, height] = view.view_box();
    let outline = format!("m{x} {y}v{height}h{width}v-{height}");
    format!(r#"<clipPath id="{id}"><path d="{outline}"/></clipPath><g clip-path="url(#{id})">"#)
}

fn opening(view: Rect, library: &Library, options: &Options) -> String {
    let (width, height) = (view.width(), view.height());
    let mut tag =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {width} {height}""#, view.left, view.top);
    if let Some(scale) = options.scale.map(i64::from) {
        let _ = write!(tag, r#" width="{}" height="{}""#, scale * i64::from(width), scale * i64::from(height));
    }
    tag.push_str(r#" shape-rendering="crispEdges""#);
    // The attribute is a tenth of a small converted sprite.
    if options.scene.is_some() || library.needs_even_odd() {
        tag.push_str(r#" fill-rule="evenodd""#);
    }
    if let Some(scene) = &options.scene {
        let _ = write!(tag, r#" data-pixpub="{}""#, escaped(scene));
    }
    match (&options.title, &options.scene) {
        (Some(title), _) => format!(r#"{tag} role="img"><title>{}</title>"#, escaped(title)),
        (None, Some(_)) => format!(r#"{tag} aria-hidden="true">"#),
        (None, None) => format!("{tag}>"),
    }
}

/// XML reads a line end or a tab in an attribute as a space, so those are escaped too.
fn escaped(text: &str) -> String {
    htmlize::escape_attribute(text).replace('\n', "&#10;").replace('\r', "&#13;").replace('\t', "&#9;")
}

/// The animations that the next element is to carry. One element can take one of each.
#[derive(Clone, Copy, Default)]
struct Motion<'a> {
    trajectory: Option<&'a Trajectory>,
    windows: Option<&'a Windows>,
}

impl<'a> Motion<'a> {
    fn with(self, wrapper: &'a Wrapper) -> Option<Self> {
        match (wrapper, wrapper.windows()) {
            (Wrapper::Moved(trajectory), _) if self.trajectory.is_none() => {
                Some(Self { trajectory: Some(trajectory), ..self })
            }
            (_, windows @ Some(_)) if self.windows.is_none() => Some(Self { windows, ..self }),
            _ => None,
        }
    }

    fn animations(self) -> usize {
        usize::from(self.trajectory.is_some()) + usize::from(self.windows.is_some())
    }
}

/// Where all of a tree's stamps are, unless they differ or something between may move or be hooked.
fn place(tree: &Tree<Stamp>) -> Option<Point> {
    match tree {
        Tree::Leaf(stamp) => Some(stamp.at),
        Tree::Wrap(Wrapper::Shown(_), children) => children.iter().map(place).all_equal_value().ok()?,
        Tree::Wrap(..) => None,
    }
}

fn stamps(trees: &[Tree<Stamp>]) -> Vec<Stamp> {
    let of_tree = |tree: &Tree<Stamp>| match tree {
        Tree::Leaf(stamp) => vec![*stamp],
        Tree::Wrap(_, children) => stamps(children),
    };
    trees.iter().flat_map(of_tree).collect()
}

enum Account {
    Piece(usize),
    Motion,
    Groups,
}

struct Writer<'a> {
    library: &'a Library,
    sheet: Sheet,
    body: String,
    animations: usize,
    in_copy: bool,
    in_mirror: bool,
    origin: Point,
    piece_bytes: Vec<usize>,
    costs: Costs,
}

impl Writer<'_> {
    fn has_shifted_art(&self) -> bool {
        self.animations > 0 || self.body.contains("<use") || self.body.contains(" transform=")
    }

    fn list(&mut self, trees: &[Tree<Stamp>]) {
        for run in trees.chunk_by(|a, b| place(a) == place(b)) {
            match place(&run[0]) {
                Some(at) if at != self.origin && stamps(run).len() >= FEWEST_MOVED_TOGETHER => {
                    self.origin = at;
                    self.group(&format!(r#" transform="translate({} {})""#, at.x, at.y), run, Account::Motion);
                    self.origin = Point::ZERO;
                }
                Some(at) if at == self.origin && !self.in_mirror && self.are_mirrored(run) => {
                    self.in_mirror = true;
                    self.group(r#" transform="scale(-1 1)""#, run, Account::Motion);
                    self.in_mirror = false;
                }
                _ => run.iter().for_each(|tree| self.tree(tree, Motion::default())),
            }
        }
    }

    /// One mirror round several frames spares each a `<g>` of its own.
    fn are_mirrored(&self, run: &[Tree<Stamp>]) -> bool {
        run.len() > 1 && stamps(run).iter().all(|stamp| self.library.is_mirrored(stamp.piece))
    }

    fn tree<'t>(&mut self, tree: &'t Tree<Stamp>, motion: Motion<'t>) {
        let (wrapper, children) = match tree {
            Tree::Leaf(stamp) => return self.stamp(*stamp, motion),
            Tree::Wrap(wrapper, children) => (wrapper, children),
        };
        let was_in_copy = self.in_copy;
        self.in_copy |= matches!(wrapper, Wrapper::Copy(_));
        match (motion.with(wrapper), wrapper, &children[..]) {
            (Some(motion), _, [only]) => self.tree(only, motion),
            (Some(motion), _, _) => self.animated(motion, children),
            // A hook carries nothing of ours, so that the page is free to animate it.
            (None, Wrapper::Hook(attributes), _) if motion.animations() == 0 => {
                let attributes = attributes.iter().map(|(name, value)| format!(r#" {name}="{}""#, escaped(value)));
                self.group(&attributes.collect::<String>(), children, Account::Groups);
            }
            (None, ..) => self.animated(motion, std::slice::from_ref(tree)),
        }
        self.in_copy = was_in_copy;
    }

    fn animated(&mut self, motion: Motion, children: &[Tree<Stamp>]) {
        let attributes = self.attributes(motion);
        self.group(&attributes, children, Account::Motion);
    }

    fn group(&mut self, attributes: &str, children: &[Tree<Stamp>], account: Account) {
        let _ = write!(self.body, "<g{attributes}>");
        self.list(children);
        self.body.push_str("</g>");
        self.charge(account, "<g></g>".len() + attributes.len());
    }

    fn stamp(&mut self, Stamp { piece, at }: Stamp, motion: Motion) {
        let (attributes, before) = (self.attributes(motion), self.body.len());
        if self.in_mirror {
            self.library.draw_in_mirror(piece, &attributes, &mut self.body);
        } else {
            self.library.draw(piece, at - self.origin, &attributes, &mut self.body);
        }
        self.charge(Account::Motion, attributes.len());
        self.charge(Account::Piece(piece), self.body.len() - before - attributes.len());
    }

    fn attributes(&mut self, motion: Motion) -> String {
        if motion.animations() == 0 {
            return String::new();
        }
        self.animations += motion.animations();
        let before = self.sheet.bytes();
        let class = self.sheet.class(motion.trajectory, motion.windows);
        self.charge(Account::Motion, self.sheet.bytes() - before);
        let hidden = if motion.windows.is_none_or(|windows| windows.contains(0)) { "" } else { r#" opacity="0""# };
        format!(r#"{hidden} class="{class}""#)
    }

    fn charge(&mut self, account: Account, bytes: usize) {
        *match account {
            _ if self.in_copy => &mut self.costs.copies,
            Account::Piece(piece) => &mut self.piece_bytes[piece],
            Account::Motion => &mut self.costs.motion,
            Account::Groups => &mut self.costs.groups,
        } += bytes;
    }

    fn costs(self, pieces: &[Piece], total: usize) -> Costs {
        let mut costs = self.costs;
        for (piece, bytes) in pieces.iter().zip(&self.piece_bytes) {
            *costs.objects.entry(piece.name.clone()).or_default() += bytes;
        }
        costs.document = total - self.piece_bytes.iter().sum::<usize>() - costs.motion - costs.copies - costs.groups;
        costs
    }
}
