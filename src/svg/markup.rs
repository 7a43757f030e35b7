//! Trees as elements, with an account of every byte.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::Costs;
use super::controls::Controls;
use super::css::{StyleSheet, Timing};
use super::document::Document;
use super::lower::Stamp;
use super::pieces::{Library, Piece};
use super::sleep::Sleep;
use super::strips::{Cells, Still};
use crate::motion::{Trajectory, Windows};
use crate::pixels::{Point, Rect};
use crate::stage::page::{Phase, Target};
use crate::stage::{Tree, Wrapper};

/// A black line round a white one, so that it shows on any ground. Its colours are named, so themes leave them alone.
fn focus_ring(bounds: Rect, class: &str) -> String {
    let outline = |rect: Rect| format!("M{} {}H{}V{}H{}z", rect.left, rect.top, rect.right, rect.bottom, rect.left);
    let line = |color, by| format!(r#"<path fill="{color}" d="{}{}"/>"#, outline(bounds.grown(by)), outline(bounds));
    format!(r#"<g display="none" pointer-events="none" class="{class}">{}{}</g>"#, line("black", 2), line("white", 1))
}

/// XML reads a line end or a tab in an attribute as a space, so those are escaped too.
pub fn escaped(text: &str) -> String {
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

    fn is_none(self) -> bool {
        self.trajectory.is_none() && self.windows.is_none()
    }
}

enum Account {
    Piece(usize),
    Motion,
    Groups,
}

pub struct Writer<'a> {
    library: &'a Library,
    prefix: &'a str,
    pub style: StyleSheet,
    pub controls: Controls<'a>,
    scene: &'a str,
    pub has_targets: bool,
    pub body: String,
    pub strip_defs: String,
    /// How often each strip is drawn, and its id once it is defined.
    strips: FxHashMap<&'a Cells, (usize, Option<String>)>,
    defined_strips: usize,
    in_copy: bool,
    piece_bytes: Vec<usize>,
    costs: Costs,
}

impl<'a> Writer<'a> {
    /// Writes all the trees of a document.
    pub fn write(document: &Document<'a>, library: &'a Library) -> Self {
        let mut writer = Self {
            library,
            prefix: document.prefix,
            style: StyleSheet::new(document.prefix, document.tick),
            controls: Controls::new(document.prefix, document.themes),
            scene: document.options.scene.as_deref().unwrap_or_default(),
            has_targets: false,
            body: String::new(),
            strip_defs: String::new(),
            strips: FxHashMap::default(),
            defined_strips: 0,
            in_copy: false,
            piece_bytes: (0..document.pieces.len()).map(|piece| library.defs_bytes(piece)).collect(),
            costs: Costs::default(),
        };
        if !document.options.flat {
            writer.count_strips(document.trees);
        }
        writer.list(document.trees);
        writer
    }

    fn count_strips(&mut self, trees: &'a [Tree<Still>]) {
        for tree in trees {
            match tree {
                Tree::Leaf(Still::Strip(_, cells)) if cells.len() > 1 => self.strips.entry(cells).or_default().0 += 1,
                _ => self.count_strips(tree.children()),
            }
        }
    }

    fn list(&mut self, trees: &'a [Tree<Still>]) {
        trees.iter().for_each(|tree| self.tree(tree, Motion::default()));
    }

    fn tree(&mut self, tree: &'a Tree<Still>, motion: Motion<'a>) {
        let (wrapper, children) = match tree {
            Tree::Leaf(still) => return self.still(still, motion),
            Tree::Wrap(wrapper, children) => (wrapper, children),
        };
        let was_in_copy = self.in_copy;
        self.in_copy |= matches!(wrapper, Wrapper::Copy(_));
        match (motion.with(wrapper), wrapper, &children[..]) {
            (Some(motion), _, [only]) => self.tree(only, motion),
            (Some(motion), _, _) => self.animated(motion, children),
            // A hook carries nothing of ours, so that the page is free to animate it.
            (None, Wrapper::Hook(attributes), _) if motion.is_none() => {
                let attributes = attributes.iter().map(|(name, value)| format!(r#" {name}="{}""#, escaped(value)));
                self.group(&attributes.collect::<String>(), Account::Groups, |writer| writer.list(children));
            }
            (None, _, _) if motion.is_none() => self.controlled(wrapper, children),
            (None, ..) => self.animated(motion, std::slice::from_ref(tree)),
        }
        self.in_copy = was_in_copy;
    }

    /// A wrapper that answers the page. Of an item's copies, only the first tells the page when something ends.
    fn controlled(&mut self, wrapper: &'a Wrapper, children: &'a [Tree<Still>]) {
        let (scene, is_first) = (self.scene, !self.in_copy);
        let event = |name: &str| is_first.then(|| format!("{scene}--{name}"));
        let (before, outer) = (self.style.bytes() + self.controls.bytes(), (self.style.phase, self.style.in_case));
        let attributes = match wrapper {
            Wrapper::Target(target) => return self.target(target, children),
            Wrapper::Case(case) => {
                self.style.in_case = true;
                self.controls.case(case)
            }
            Wrapper::Actions(actions) => format!(r#" class="{}""#, self.style.actions_class(actions, event)),
            Wrapper::Phase(Phase { start, ends }) => {
                self.style.phase = Timing { start: *start, length: ends.as_ref().map(|(_, end)| end - start) };
                let event = ends.as_ref().and_then(|(name, _)| event(name));
                let class = self.style.phase_class(self.style.phase, event.as_deref());
                format!(r#"{} class="{class}""#, if ends.is_some() { r#" display="none""# } else { "" })
            }
            _ => String::new(),
        };
        self.charge(Account::Motion, self.style.bytes() + self.controls.bytes() - before);
        self.group(&attributes, Account::Motion, |writer| writer.list(children));
        (self.style.phase, self.style.in_case) = outer;
    }

    /// A link, or a group that takes the pointer. Only one of an item's copies is a stop for Tab and for screen readers.
    fn target(&mut self, target: &Target, children: &'a [Tree<Still>]) {
        self.has_targets = true;
        let (before, rules_before) = (self.body.len(), self.controls.bytes() + self.style.bytes());
        let (mut classes, ring) = self.controls.target(target);
        classes.extend(target.reachable().map(|windows| self.style.reachable_class(windows)));
        let (tag, role) = match (&target.href, &target.click) {
            (Some(href), _) => ("a", format!(r#" href="{}""#, escaped(href))),
            (None, Some(_)) => ("g", r#" role="button""#.into()),
            (None, None) => ("g", r#" role="img""#.into()),
        };
        let access = match (target.is_spare, target.takes_focus()) {
            (true, true) => r#" tabindex="-1" aria-hidden="true""#,
            (true, false) => r#" aria-hidden="true""#,
            (false, true) => r#" tabindex="0""#,
            (false, false) => "",
        };
        let class = if classes.is_empty() { String::new() } else { format!(r#" class="{}""#, classes.join(" ")) };
        // Not every reader takes a `<title>` for a name. Without a title, the state's name is the best there is.
        let name =
            target.title.as_ref().or(target.click.as_ref().or(target.hover.as_ref()).map(|pointed| &pointed.state));
        let label = name.map(|name| format!(r#" aria-label="{}""#, escaped(name))).unwrap_or_default();
        let title = target.title.as_ref().map(|title| format!("<title>{}</title>", escaped(title))).unwrap_or_default();
        let _ = write!(self.body, "<{tag}{role}{access}{label}{class}>{title}");
        self.charge(
            Account::Groups,
            self.body.len() - before + self.controls.bytes() + self.style.bytes() - rules_before,
        );

        self.list(children);
        let before = self.body.len();
        let _ =
            write!(self.body, "{}</{tag}>", ring.map(|class| focus_ring(target.bounds, &class)).unwrap_or_default());
        self.charge(Account::Groups, self.body.len() - before);
    }

    fn animated(&mut self, motion: Motion, children: &'a [Tree<Still>]) {
        let attributes = self.attributes(motion);
        self.group(&attributes, Account::Motion, |writer| writer.list(children));
    }

    /// Puts a `<g>` round the contents if there are attributes to carry.
    fn group(&mut self, attributes: &str, account: Account, contents: impl FnOnce(&mut Self)) {
        if attributes.is_empty() {
            return contents(self);
        }
        let _ = write!(self.body, "<g{attributes}>");
        contents(self);
        self.body.push_str("</g>");
        self.charge(account, "<g></g>".len() + attributes.len());
    }

    fn still(&mut self, still: &'a Still, motion: Motion) {
        let attributes = self.attributes(motion);
        match still {
            Still::Stamp(stamp) => self.stamp(*stamp, &attributes),
            Still::Strip(at, cells) => match self.strip_id(cells) {
                Some(id) => {
                    let before = self.body.len();
                    Library::write_use(&id, *at, &attributes, &mut self.body);
                    self.charge(Account::Motion, self.body.len() - before);
                }
                None => self.group(&attributes, Account::Motion, |writer| writer.cells(*at, cells)),
            },
        }
    }

    /// Defines a strip that is drawn more than once.
    fn strip_id(&mut self, cells: &'a Cells) -> Option<String> {
        let (_, known) = self.strips.get(cells).filter(|(uses, _)| *uses > 1)?;
        if known.is_some() {
            return known.clone();
        }
        let id = format!("{}s{}", self.prefix, self.defined_strips);
        let start = self.body.len();
        self.group(&format!(r#" id="{id}""#), Account::Motion, |writer| writer.cells(Point::ZERO, cells));
        self.strip_defs.extend(self.body.drain(start..));
        self.defined_strips += 1;
        self.strips.get_mut(cells)?.1 = Some(id.clone());
        Some(id)
    }

    /// A path's own coordinates stay small, since a browser rounds those to 32 bits before it moves them.
    fn cells(&mut self, at: Point, cells: &Cells) {
        for (offset, stamps) in cells {
            let are_uses = stamps.iter().all(|stamp| self.library.is_defined(stamp.piece));
            let (outer, inner) = if are_uses { (Point::ZERO, at + *offset) } else { (at + *offset, Point::ZERO) };
            let transform = match outer {
                Point::ZERO => String::new(),
                Point { x, y: 0 } => format!(r#" transform="translate({x})""#),
                Point { x, y } => format!(r#" transform="translate({x} {y})""#),
            };
            self.group(&transform, Account::Motion, |writer| {
                stamps.iter().for_each(|stamp| writer.stamp(Stamp { at: stamp.at + inner, ..*stamp }, ""));
            });
        }
    }

    fn stamp(&mut self, Stamp { piece, at }: Stamp, attributes: &str) {
        let before = self.body.len();
        self.library.draw(piece, at, attributes, &mut self.body);
        self.charge(Account::Motion, attributes.len());
        self.charge(Account::Piece(piece), self.body.len() - before - attributes.len());
    }

    fn attributes(&mut self, motion: Motion) -> String {
        if motion.is_none() {
            return String::new();
        }
        let before = self.style.bytes();
        let class = self.style.class(motion.trajectory, motion.windows);
        self.charge(Account::Motion, self.style.bytes() - before);
        let hidden = if motion.windows.is_none_or(|windows| windows.contains(0)) { "" } else { r#" display="none""# };
        format!(r#"{hidden} class="{class}""#)
    }

    /// The classes that put the scene to sleep out of sight, if anything in it moves.
    pub fn sleep(&mut self) -> Option<Sleep> {
        let before = self.style.bytes();
        let sleep = (before > 0).then(|| self.style.sleep());
        self.charge(Account::Motion, self.style.bytes() - before);
        sleep
    }

    fn charge(&mut self, account: Account, bytes: usize) {
        *match account {
            _ if self.in_copy => &mut self.costs.copies,
            Account::Piece(piece) => &mut self.piece_bytes[piece],
            Account::Motion => &mut self.costs.motion,
            Account::Groups => &mut self.costs.groups,
        } += bytes;
    }

    pub fn costs(self, pieces: &[Piece], total: usize) -> Costs {
        let mut costs = self.costs;
        for (piece, bytes) in pieces.iter().zip(&self.piece_bytes) {
            *costs.objects.entry(piece.name.clone()).or_default() += bytes;
        }
        costs.document = total - self.piece_bytes.iter().sum::<usize>() - costs.motion - costs.copies - costs.groups;
        costs
    }
}
