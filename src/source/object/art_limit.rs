//! Refuses a scene or a rig whose objects have too many pixels together, before they are all in memory.

use std::collections::BTreeSet;

use super::assets::Assets;
use super::definition::{Definition, ObjectKind};
use super::{block, sprite};
use crate::limits;
use crate::problem::{Place, Problem};
use crate::source::context::LoadContext;
use crate::source::syntax::Document;

/// Counts each object that `document` names once. Their own errors are left for whoever loads them.
pub fn check_art_limit(assets: &Assets, document: &Document, cx: &mut LoadContext) -> Option<()> {
    let mut counter = Counter { assets, counted: BTreeSet::new(), total: 0, cx: LoadContext::default() };
    let Some((name, place)) = counter.count(document, true) else { return Some(()) };
    // A change to any of the objects so far may mend this.
    counter.cx.finish(Some(())).inputs.into_iter().for_each(|input| cx.depend_on(input));
    cx.report_at(&place, too_much_art(name, counter.total));
    None
}

pub fn too_much_art(name: &str, pixels: usize) -> Problem {
    Problem::error(format!("`{name}` brings the art that this file uses to {pixels} pixels"))
        .hint(format!("the limit is {} pixels; repeat small objects in place of large ones", limits::ART_PIXELS))
}

struct Counter<'a> {
    assets: &'a Assets,
    counted: BTreeSet<String>,
    total: usize,
    cx: LoadContext,
}

impl Counter<'_> {
    /// Stops at the name that takes the total past the limit, and gives it.
    fn count<'d>(&mut self, document: &'d Document, may_be_rig: bool) -> Option<(&'d str, Place)> {
        document.object_names().find(|(name, _)| {
            let pixels = self.pixels(name, may_be_rig);
            self.total += pixels.unwrap_or(0);
            self.total > limits::ART_PIXELS
        })
    }

    /// A painted block says how large it is. Other art is loaded to be counted, and not held.
    /// A rig has no pixels of its own: its parts are added to the total. A rig inside a rig is an error, and is skipped.
    fn pixels(&mut self, name: &str, may_be_rig: bool) -> Option<usize> {
        if !self.counted.insert(name.into()) {
            return None;
        }
        let own = Definition::find(self.assets, name, None, &mut self.cx)?;
        let draw = match (own.kind(), own.root()) {
            (ObjectKind::Rig, _) => {
                self.count(own.document.as_ref().filter(|_| may_be_rig)?, false);
                return None;
            }
            (ObjectKind::Block, Some(root)) if root.get("image").is_none() => {
                return block::pixels(self.assets, root, &mut self.cx);
            }
            (ObjectKind::Block, _) => block::read,
            (ObjectKind::Sprite, _) => sprite::read,
        };
        Some(own.object(self.assets, draw, &mut self.cx)?.pixels())
    }
}
