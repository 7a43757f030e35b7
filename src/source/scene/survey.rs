//! Finds the scenes that a scene includes, and measures the whole before any of it is read.
//!
//! Ten scenes that each include the next ten times make ten billion items. Counting them takes ten steps.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::kinds::EntryKind;
use crate::limits;
use crate::pixels::common_multiple;
use crate::source::context::LoadContext;
use crate::source::files::{NameIndex, name_of};
use crate::source::object::{Assets, check_art_limit};
use crate::source::syntax::{Document, Field};

#[derive(Default)]
pub struct Survey {
    /// Each scene that is included, however deep, unless it cannot be read.
    included: BTreeMap<String, Option<(Document, Size)>>,
    /// The least common multiple of the scene's `motion.duration` and theirs.
    pub period: Option<u32>,
}

/// Of a scene with all that it includes, each as often as it is included.
#[derive(Clone, Copy, Default)]
struct Size {
    values: usize,
    cells: usize,
    /// Groups and included scenes inside each other.
    depth: usize,
}

impl Survey {
    /// Gives none if the scene includes itself or is past a limit.
    pub fn of(assets: &Assets, scene_files: &NameIndex, document: &Document, cx: &mut LoadContext) -> Option<Self> {
        check_art_limit(assets, document, cx)?;
        let root = document.root();
        let survey = Self { period: duration(root), ..Self::default() };
        let chain = vec![name_of(root.file())];
        let mut surveyor = Surveyor { assets, scene_files, survey, chain, cx };
        surveyor.measure(root, 0)?;
        Some(surveyor.survey)
    }

    /// The root of an included scene.
    pub fn root(&self, name: &str) -> Option<Field<'_>> {
        Some(self.included.get(name)?.as_ref()?.0.root())
    }
}

/// The `motion.duration` of the scene at `root`.
pub fn duration(root: Field) -> Option<u32> {
    root.get("motion")?.get("duration")?.whole()
}

struct Surveyor<'a> {
    assets: &'a Assets,
    scene_files: &'a NameIndex,
    survey: Survey,
    /// The scenes that are being measured, outermost first.
    chain: Vec<String>,
    cx: &'a mut LoadContext,
}

impl Surveyor<'_> {
    /// `above` counts the groups and included scenes that the scene is in.
    fn measure(&mut self, root: Field, above: usize) -> Option<Size> {
        let mut size = Size { values: root.descendants().count(), ..Size::default() };
        self.add_list(root, above, 0, &mut size)?;
        Some(size)
    }

    /// Adds the grids and included scenes of a list that is in so many `groups` of its own scene.
    fn add_list(&mut self, holder: Field, above: usize, groups: usize, size: &mut Size) -> Option<()> {
        size.depth = size.depth.max(groups);
        for entry in holder.items_of("items") {
            let kind = EntryKind::at(entry);
            if kind.key == "group" {
                self.add_list(entry, above, groups + 1, size)?;
            } else if let cells @ 1.. = (kind.cells)(entry) {
                size.cells += cells;
                self.check(entry.key(kind.key)?, *size, above)?;
            } else if let Some(name) = entry.get("scene") {
                self.check(name, Size { depth: groups + 1, ..*size }, above)?;
                let Size { values, cells, depth } = self.included(name, above + groups + 1)?;
                let depth = size.depth.max(groups + 1 + depth);
                *size = Size { values: size.values + values, cells: size.cells + cells, depth };
                self.check(name, *size, above)?;
            }
        }
        Some(())
    }

    /// The size of the scene that `field` names. One that cannot be read is empty, so that other errors are still found.
    fn included(&mut self, field: Field, above: usize) -> Option<Size> {
        let Some(name) = field.name() else { return Some(Size::default()) };
        if self.chain.iter().any(|outer| *outer == name) {
            let circle = self.chain.iter().skip_while(|outer| **outer != name).join(" → ");
            let hint = "move what they share to a scene that includes none of them";
            self.cx.error(field, format!("`{name}` includes itself: {circle} → {name}"), hint);
            return None;
        }
        if let Some(known) = self.survey.included.get(name.as_ref()) {
            return Some(known.as_ref().map_or_else(Size::default, |(_, size)| *size));
        }
        let Some(document) = super::document(self.assets, self.scene_files, &name, Some(&field.place()), self.cx)
        else {
            // An unknown name is reported at each place where it is written.
            if !self.scene_files.paths(&name).is_empty() {
                self.survey.included.insert(name.into(), None);
            }
            return Some(Size::default());
        };
        check_art_limit(self.assets, &document, self.cx)?;
        if let Some(duration) = duration(document.root()) {
            self.survey.period = Some(self.common_period(field, duration)?);
        }
        self.chain.push(name.to_string());
        let size = self.measure(document.root(), above)?;
        self.chain.pop();
        self.survey.included.insert(name.into(), Some((document, size)));
        Some(size)
    }

    /// The time after which the loops so far, and that of the scene which `field` names, all start again.
    fn common_period(&mut self, field: Field, duration: u32) -> Option<u32> {
        let so_far = self.survey.period.unwrap_or(1);
        let multiple = |ms: u32| common_multiple(so_far, ms);
        let fits = |ms: &u32| multiple(*ms) <= limits::DURATION.into();
        if fits(&duration) {
            return Some(multiple(duration) as u32);
        }
        let (name, period, limit) = (field.name()?, multiple(duration), limits::DURATION);
        let message = format!(
            "the loop of `{name}` ({duration} ms) and the loop so far ({so_far} ms) meet only after {period} ms"
        );
        let nearest = [(1..duration).rfind(fits), (duration..=limit).find(fits)].into_iter().flatten().join(" or ");
        self.cx.error(
            field,
            message,
            format!("the limit is {limit} ms; a duration of {nearest} for `{name}` would fit"),
        );
        None
    }

    fn check(&mut self, field: Field, Size { values, cells, depth }: Size, above: usize) -> Option<()> {
        let counted = "an included scene counts each time that it is included";
        let (message, limit, advice) = if above + depth > limits::INCLUDES {
            ("groups and included scenes are nested too deep here".into(), limits::INCLUDES, "include fewer in a row")
        } else if cells > limits::ITEMS {
            (format!("this brings the scene's grids to {cells} cells"), limits::ITEMS, counted)
        } else if values > limits::VALUES {
            (format!("this brings the scene to {values} values"), limits::VALUES, counted)
        } else {
            return Some(());
        };
        self.cx.error(field, message, format!("the limit is {limit}; {advice}"));
        None
    }
}
