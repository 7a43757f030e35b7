//! From an object's name to the file that defines it.

use std::path::PathBuf;
use std::sync::Arc;

use super::assets::Assets;
use crate::model::Object;
use crate::problem::Place;
use crate::source::context::LoadContext;
use crate::source::paths::is_json;
use crate::source::syntax::{Document, Field, grammar};

/// What a name stands for, before anything is drawn.
pub struct Definition {
    pub name: String,
    pub path: PathBuf,
    /// None for a picture or an atlas that is a sprite by itself.
    pub document: Option<Arc<Document>>,
    /// The `walk` of `hero#walk`: a state, a tag or a frame's number.
    pub selector: Option<String>,
    /// Where the name is written, if it is.
    pub named_at: Option<Place>,
}

/// The reader of one kind of object.
pub type Draw = fn(&Assets, &Definition, &mut LoadContext) -> Option<Object>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ObjectKind {
    Sprite,
    Block,
    Rig,
}

impl Definition {
    pub fn find(assets: &Assets, name: &str, named_at: Option<&Place>, cx: &mut LoadContext) -> Option<Self> {
        let (path, selector) = assets.locate(name, named_at, cx)?;
        let mut found = Self {
            name: name.into(),
            path: path.into(),
            document: None,
            selector: selector.map(Into::into),
            named_at: named_at.cloned(),
        };
        if is_json(path) {
            // A document with errors is still read, so that one run also finds the errors in its names and maps.
            let loaded = assets.documents.get(&found.path, || {
                let mut cx = LoadContext::default();
                if assets.reader.files.is_atlas(path) {
                    return cx.finish(Some(None));
                }
                let document = assets.reader.document(path, None, &grammar::OBJECT, &mut cx);
                cx.finish(document.map(|document| Some(Arc::new(document))))
            });
            found.document = cx.include(&loaded)?;
        }
        Some(found)
    }

    pub fn root(&self) -> Option<Field<'_>> {
        self.document.as_deref().map(Document::root)
    }

    pub fn kind(&self) -> ObjectKind {
        match self.root().and_then(|root| root.get("kind")?.text()) {
            Some("block") => ObjectKind::Block,
            Some("rig") => ObjectKind::Rig,
            _ => ObjectKind::Sprite,
        }
    }

    /// The object, which `draw` makes unless it is loaded already. A problem with no place of its own, such as an
    /// unknown tag, is reported where the name is written.
    pub fn object(&self, assets: &Assets, draw: Draw, cx: &mut LoadContext) -> Option<Arc<Object>> {
        let load = |cx: &mut LoadContext| {
            // The object is kept with its own inputs and errors, so its file is looked up again in its own context.
            let own = Self::find(assets, &self.name, None, cx)?;
            draw(assets, &own, cx).map(Arc::new)
        };
        let mut loaded = assets.objects.get(&(self.name.clone(), assets.projection), || LoadContext::run(load));
        for problem in loaded.problems.iter_mut().filter(|problem| problem.file.is_none()) {
            *problem = problem.clone().near(self.named_at.as_ref());
        }
        cx.include(&loaded)
    }
}

/// The `footprint` of a sprite or a rig.
pub fn footprint(field: Option<Field>) -> [i32; 2] {
    field.and_then(Field::wholes).unwrap_or([1, 1])
}
