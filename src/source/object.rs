//! From an object's name to its drawing, whatever its kind.

use std::path::PathBuf;
use std::sync::Arc;

use super::document::{Document, Field};
use super::files::is_json;
use super::loaded::Trail;
use super::site::Site;
use super::{block, grammar, rig, sprite};
use crate::model::Object;
use crate::problem::{Place, Problem};

/// What a name stands for, before anything is drawn.
pub struct Definition {
    pub name: String,
    pub path: PathBuf,
    /// None for a picture that is a sprite by itself.
    pub document: Option<Arc<Document>>,
    /// The `walk` of `hero#walk`.
    pub tag: Option<String>,
    /// Where the name is written, if it is.
    pub named_at: Option<Place>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Sprite,
    Block,
    Rig,
}

impl Definition {
    pub fn find(site: &Site, name: &str, named_at: Option<&Place>, trail: &mut Trail) -> Option<Self> {
        let (path, tag) = site.locate(name, named_at, trail)?;
        let mut found = Self {
            name: name.into(),
            path: path.into(),
            document: None,
            tag: tag.map(Into::into),
            named_at: named_at.cloned(),
        };
        if is_json(path) {
            // A document is kept beside its errors, so that those of its names and maps are found in the same run.
            let loaded = site.documents.get(&found.path, || {
                let mut trail = Trail::default();
                let document = site.reader.document(path, None, &grammar::OBJECT, &mut trail);
                trail.finish(document.map(Arc::new))
            });
            found.document = Some(trail.include(&loaded)?);
        }
        Some(found)
    }

    pub fn root(&self) -> Option<Field<'_>> {
        self.document.as_deref().map(Document::root)
    }

    pub fn kind(&self) -> Kind {
        match self.root().and_then(|root| root.get("kind")?.text()) {
            Some("block") => Kind::Block,
            Some("rig") => Kind::Rig,
            _ => Kind::Sprite,
        }
    }

    /// The error for a tag on art that is typed.
    pub fn lacks_tags(&self) -> Problem {
        Problem::error(format!("`{}` asks for a tag of an object without an image", self.name))
            .hint("only Aseprite files have tags")
            .near(self.named_at.as_ref())
    }

    /// A problem with no place of its own, such as an unknown tag, is blamed on the name.
    pub fn object(&self, site: &Site, trail: &mut Trail) -> Option<Arc<Object>> {
        // Finding it again puts its file's inputs and errors on the trail that is remembered with it.
        let draw = |trail: &mut Trail| Self::find(site, &self.name, None, trail)?.draw(site, trail).map(Arc::new);
        let mut loaded = site.objects.get(&self.name, || Trail::follow(draw));
        for problem in loaded.problems.iter_mut().filter(|problem| problem.file.is_none()) {
            *problem = problem.clone().near(self.named_at.as_ref());
        }
        trail.include(&loaded)
    }

    fn draw(&self, site: &Site, trail: &mut Trail) -> Option<Object> {
        let (body, look) = match (self.kind(), self.root()) {
            (Kind::Block | Kind::Rig, Some(root)) if self.tag.is_some() && root.get("image").is_none() => {
                trail.ok(Err(self.lacks_tags()))
            }
            (Kind::Block, Some(root)) => block::read(site, self, root, trail),
            (Kind::Rig, Some(root)) => rig::read(site, root, trail),
            _ => sprite::read(site, self, trail),
        }?;
        Some(Object { name: self.name.clone(), body, look })
    }
}

pub fn named(site: &Site, name: &str, named_at: Option<&Place>, trail: &mut Trail) -> Option<Arc<Object>> {
    Definition::find(site, name, named_at, trail)?.object(site, trail)
}

/// The `footprint` of a sprite or a rig.
pub fn footprint(field: Option<Field>) -> [i32; 2] {
    field.and_then(Field::wholes).unwrap_or([1, 1])
}
