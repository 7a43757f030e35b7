//! The objects that a scene's entries draw: named, written in place or typed as text, and changed where it is included.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::text;
use crate::limits;
use crate::model::Object;
use crate::problem::Problem;
use crate::source::context::LoadContext;
use crate::source::names::suggest;
use crate::source::object::{self, Assets, Recolor, too_much_art};
use crate::source::syntax::Field;

pub struct SceneObjects<'a> {
    assets: &'a Assets,
    /// Each object's problems and inputs are added once, however many items use it.
    known: BTreeMap<ObjectKey<'a>, Option<Arc<Object>>>,
    /// In all of those.
    pixels: usize,
    /// The entries that include the file which is being read, outermost first.
    inclusions: Vec<Inclusion<'a>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ObjectKey<'a> {
    Named(Cow<'a, str>),
    /// A file, from which an `image` is found, and the object as that spells it.
    InPlace(&'a Path, &'a str),
    /// The values of `text`, `color`, `scale` and `align` as they are spelt.
    Text([Option<&'a str>; 4]),
    /// An object that is kept for as long as the scene is read, and its new colours.
    Recolored(*const Object, Rc<Recolor>),
}

struct Inclusion<'a> {
    entry: Field<'a>,
    swaps: BTreeMap<&'a str, Field<'a>>,
    /// Its own `recolor`, and then those of the entries round it.
    recolor: Rc<Recolor>,
    /// The names that the included scene has asked for, with and without what follows a `#`.
    names: BTreeSet<String>,
}

impl<'a> SceneObjects<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        Self { assets, known: BTreeMap::new(), pixels: 0, inclusions: Vec::new() }
    }

    /// Applies the `swap` and the `recolor` of this entry to the objects that are asked for, until [`Self::leave`].
    pub fn enter(&mut self, entry: Field<'a>, cx: &mut LoadContext) {
        let swaps = entry.members_of("swap").map(|(name, _, value)| (name, value)).collect();
        let entries = self.inclusions.iter().map(|outer| outer.entry).chain([entry]).collect_vec();
        let recolor = Recolor::read(self.assets, &entries, cx).into();
        self.inclusions.push(Inclusion { entry, swaps, recolor, names: BTreeSet::new() });
    }

    /// Warns of the swaps that changed nothing.
    pub fn leave(&mut self, cx: &mut LoadContext) -> Option<()> {
        let Inclusion { entry, names, .. } = self.inclusions.pop()?;
        let scene = entry.get("scene")?.name()?;
        for (name, key, _) in entry.members_of("swap").filter(|(name, ..)| !names.contains(*name)) {
            let hint = suggest(name, names.iter().map(String::as_str)).unwrap_or("remove it from `swap`".into());
            let problem = Problem::warning(format!("`{scene}` places no `{name}`, so there is none to swap"));
            cx.report_at(&key.place(), problem.hint(hint));
        }
        Some(())
    }

    /// The object that `field` names, or is.
    pub fn get(&mut self, field: Field<'a>, cx: &mut LoadContext) -> Option<Arc<Object>> {
        let assets = self.assets;
        let Some(name) = field.name() else {
            let key = (!field.is_blank()).then(|| ObjectKey::InPlace(field.file(), field.spelling()))?;
            let object = self.once(key, field, cx, |_, cx| object::in_place(assets, field, cx))?;
            return self.recolored(&object, cx);
        };
        let (name, field) = self.inclusions.iter_mut().rev().try_fold((name, field), |named, by| by.swap(named))?;
        let load = |_: &mut Self, cx: &mut LoadContext| object::named(assets, &name, Some(&field.place()), cx);
        let object = self.once(ObjectKey::Named(name.clone()), field, cx, load);
        // An unknown name is reported at each place where it is written.
        if object.is_none() && assets.object_files.paths(&name).is_empty() {
            self.known.remove(&ObjectKey::Named(name));
        }
        self.recolored(&object?, cx)
    }

    /// The sprite of an entry with `text`.
    pub fn text(&mut self, entry: Field<'a>, cx: &mut LoadContext) -> Option<Arc<Object>> {
        let key = ObjectKey::Text(["text", "color", "scale", "align"].map(|key| entry.get(key).map(Field::spelling)));
        let assets = self.assets;
        let object = self.once(key, entry.get("text")?, cx, |_, cx| text::read(assets, entry, cx).map(Arc::new))?;
        self.recolored(&object, cx)
    }

    /// An object of the file that is being read, in the colours that the file is included with.
    pub fn recolored(&mut self, object: &Arc<Object>, cx: &mut LoadContext) -> Option<Arc<Object>> {
        let Some(Inclusion { entry, recolor, .. }) = self.inclusions.last().filter(|it| !it.recolor.is_empty()) else {
            return Some(object.clone());
        };
        let (entry, recolor) = (*entry, recolor.clone());
        self.once(ObjectKey::Recolored(Arc::as_ptr(object), recolor.clone()), entry, cx, |objects, cx| {
            recolor.object(object, |part| objects.recolored(part, cx)).map(Arc::new)
        })
    }

    /// Makes an object unless it is known, and counts its pixels against the limit. `check_art_limit` has counted only each
    /// file's named objects; this adds up all the files, with their texts and the objects written in place.
    fn once(
        &mut self,
        key: ObjectKey<'a>,
        field: Field,
        cx: &mut LoadContext,
        make: impl FnOnce(&mut Self, &mut LoadContext) -> Option<Arc<Object>>,
    ) -> Option<Arc<Object>> {
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let object = (self.pixels <= limits::ART_PIXELS).then(|| make(self, cx))?;
        if let Some(object) = &object {
            self.pixels += object.pixels();
            if self.pixels > limits::ART_PIXELS {
                cx.report_at(&field.place(), too_much_art(&object.name, self.pixels));
            }
        }
        self.known.insert(key, object.clone());
        object
    }
}

impl<'a> Inclusion<'a> {
    /// The name to use in place of this one, and where that is written. A swap of `hero` reaches `hero#walk` too.
    fn swap(&mut self, (name, field): (Cow<'a, str>, Field<'a>)) -> Option<(Cow<'a, str>, Field<'a>)> {
        if self.swaps.is_empty() {
            return Some((name, field));
        }
        let splits = [(name.as_ref(), ""), name.split_at(name.find('#').unwrap_or(name.len()))];
        self.names.extend(splits.iter().dedup().map(|(stem, _)| stem.to_string()));
        let swapped = splits.into_iter().find_map(|(stem, rest)| Some((*self.swaps.get(stem)?, rest)));
        match swapped {
            Some((other, rest)) => Some(((other.name()?.into_owned() + rest).into(), other)),
            None => Some((name, field)),
        }
    }
}
