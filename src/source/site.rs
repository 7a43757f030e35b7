use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::discover::{Index, name_of};
use super::document::{Document, Field, composed};
use super::files::{Files, is_json, tidy};
use super::loaded::{Input, Loaded, Trail};
use super::manifest::Manifest;
use super::memo::Memo;
use super::palette::{self, Palette};
use super::reader::{Reader, hash_of};
use super::scene::{self, Output, SceneFile};
use super::shape::Shape;
use super::suggest::nearest;
use super::{grammar, object};
use crate::import::{self, Animation};
use crate::model::Object;
use crate::problem::{Place, Problem, SourceText};

/// A site's files at one moment. Scenes and objects are loaded when asked for, from any thread.
///
/// It remembers what it has read, so open the site again to see changes.
pub struct Site {
    pub manifest: Manifest,
    pub(super) reader: Reader,
    pub(super) palette: Loaded<Arc<Palette>>,
    pub(super) object_files: Index,
    scene_files: Index,
    /// What everything depends on.
    manifest_inputs: Vec<Input>,
    /// Objects' files, checked against the grammar.
    pub(super) documents: Memo<PathBuf, Loaded<Arc<Document>>>,
    /// Picture files by path and tag. Many objects may be cut from one sheet.
    pub(super) animations: Memo<(PathBuf, Option<String>), Loaded<Arc<Animation>>>,
    pub(super) objects: Memo<String, Loaded<Arc<Object>>>,
}

impl Site {
    /// Reads the manifest and the palette, and lists the other files. There can be a site beside errors, such as a
    /// broken palette, that leave some of its scenes usable.
    pub fn open(manifest: &Path, files: Files) -> Loaded<Self> {
        let mut trail = Trail::default();
        let site = Self::open_on(&tidy(manifest), files, &mut trail);
        trail.finish(site)
    }

    fn open_on(path: &Path, files: Files, trail: &mut Trail) -> Option<Self> {
        let reader = Reader::new(files, path.parent().unwrap_or(path));
        let loaded = Trail::follow(|trail| {
            let document = reader.document(path, None, &grammar::MANIFEST, trail)?;
            let manifest = Manifest::read(path, &document, trail);
            if let Some(field) = document.root().get("source").filter(|_| !reader.files.is_folder(&manifest.source)) {
                trail.depend_on(Input::File { path: reader.relative(&manifest.source), hash: None });
                trail.error(field, "the source folder does not exist", "its path starts from the manifest's folder");
            }
            Some((manifest, Arc::new(document)))
        });
        let (manifest, document) = trail.include(&loaded)?;
        let named = document.root().get("palette");
        let palette_path = named.map_or_else(|| palette::find_own(&reader, &manifest.source, trail), Field::path);
        let palette_input = Input::Palette { path: palette_path.as_deref().map(|path| reader.relative(path)) };
        let palette = Trail::follow(|trail| {
            trail.depend_on(palette_input);
            let Some(path) = &palette_path else { return Some(Arc::default()) };
            palette::read(&reader, path, named.map(Field::place).as_ref(), trail).map(Arc::new)
        });
        trail.include(&palette);

        let [objects, scenes] = folders(&manifest);
        let object_files = trail.ok(Index::of_objects(&reader.files, &objects))?;
        let scene_files = trail.ok(Index::of_scenes(&reader.files, &scenes))?;
        for index in [&object_files, &scene_files] {
            trail.report_all(index.names().filter_map(|name| index.clash(name)));
        }
        let (documents, animations, objects) = Default::default();
        let manifest_inputs = loaded.inputs;
        Some(Self {
            manifest,
            reader,
            palette,
            object_files,
            scene_files,
            manifest_inputs,
            documents,
            animations,
            objects,
        })
    }

    /// In alphabetical order.
    pub fn scene_names(&self) -> Vec<&str> {
        self.scene_files.names().collect()
    }

    /// In alphabetical order.
    pub fn object_names(&self) -> Vec<&str> {
        self.object_files.names().collect()
    }

    pub fn scene_path(&self, name: &str) -> Option<&Path> {
        self.scene_files.paths(&composed(name)).first().map(PathBuf::as_path)
    }

    pub fn object_path(&self, name: &str) -> Option<&Path> {
        self.object_files.paths(&composed(name)).first().map(PathBuf::as_path)
    }

    /// Reads the scene's file anew on each call. Its problems include those of the objects that it uses.
    pub fn scene(&self, name: &str) -> Loaded<SceneFile> {
        let name = composed(name);
        self.load(|trail| {
            trail.depend_on(Input::Scene { name: name.to_string(), paths: self.relative(&self.scene_files, &name) });
            let path = self.scene_files.find("scene", &name, None, trail)?;
            scene::read(self, self.reader.document(path, None, &grammar::SCENE, trail)?.root(), trail)
        })
    }

    /// The SVG and the PNG that a scene names, without checking it or loading anything that it uses.
    pub fn outputs(&self, scene: &str) -> [Option<Output>; 2] {
        let trail = &mut Trail::default();
        let document = self.scene_path(scene).and_then(|path| self.reader.document(path, None, &Shape::Any, trail));
        document.map(|document| scene::outputs(document.root(), trail)).unwrap_or_default()
    }

    /// Loads a text as a scene, with the objects that this site has already drawn. Its inputs are current once it is saved.
    pub fn scene_in(&self, source: Arc<SourceText>) -> Loaded<SceneFile> {
        self.load(|trail| {
            let path = self.reader.relative(&source.path);
            trail.depend_on(Input::Scene { name: name_of(&path), paths: vec![path.clone()] });
            trail.depend_on(Input::File { path, hash: Some(hash_of(source.text.as_bytes())) });
            scene::read(self, Document::parse(source, &grammar::SCENE, trail)?.root(), trail)
        })
    }

    /// `hero#walk` is a tag of the Aseprite sprite `hero`.
    pub fn object(&self, name: &str) -> Loaded<Arc<Object>> {
        self.load(|trail| object::named(self, &composed(name), None, trail))
    }

    /// Whether the files still agree with an input from an earlier load, here or on another machine. It parses nothing.
    pub fn is_current(&self, input: &Input) -> bool {
        match input {
            Input::File { path, hash } => self.reader.hash(path) == *hash,
            Input::Palette { .. } => self.palette.inputs.contains(input),
            Input::Object { name, paths } => self.relative(&self.object_files, name) == *paths,
            Input::Scene { name, paths } => self.relative(&self.scene_files, name) == *paths,
        }
    }

    /// Every file that has been read, hashed or looked for so far.
    pub fn paths_read(&self) -> Vec<PathBuf> {
        self.reader.paths_read()
    }

    /// Every file that a scene or an object is made from, used or not, with [`Self::paths_read`]. No art is decoded.
    /// A file with a syntax error adds only itself.
    pub fn source_paths(&self) -> Vec<PathBuf> {
        let (files, mut paths) = (&self.reader.files, self.paths_read());
        let read = |path: &Path| files.bytes(path).map(Into::into);
        let named = |file: &Path, keys: &[&str]| {
            let source = files.text(Some(file).filter(|file| is_json(file))?).ok()?;
            let document = Document::parse(source, &Shape::Any, &mut Trail::default())?;
            keys.iter().try_fold(document.root(), |field, key| field.get(key))?.path()
        };
        for file in self.object_files.all_paths() {
            paths.extend(named(file, &["image"]).into_iter().chain([file.clone()]));
        }
        let maps = self.scene_files.all_paths().filter_map(|file| named(file, &["map", "file"])).unique();
        paths.extend(maps.flat_map(|map| import::map_files(&map, &read)).map(|path| tidy(&path)));
        paths.into_iter().chain(self.scene_files.all_paths().cloned()).sorted().dedup().collect()
    }

    /// `objects/` and `scenes/`, where a new file at any depth changes the site.
    pub fn folders(&self) -> [PathBuf; 2] {
        folders(&self.manifest)
    }

    /// Without one the site has no scenes, but they may only be mislaid.
    pub fn has_scenes_folder(&self) -> bool {
        let [_, scenes] = self.folders();
        self.reader.files.is_folder(&scenes)
    }

    /// A folder of the sources whose name is a slip away from `scenes`.
    pub fn misspelt_scenes_folder(&self) -> Option<String> {
        let source = &self.manifest.source;
        let files = self.reader.files.list(source, 2).ok()?;
        let folders = files.iter().filter_map(|file| file.parent()?.strip_prefix(source).ok()?.to_str());
        nearest("scenes", folders, 1).map(String::from)
    }

    /// The errors for the names that several files have, of which none has been read so far, as a sheet would be.
    pub fn unread_clashes(&self) -> Vec<Problem> {
        let (index, read) = (&self.object_files, self.paths_read());
        let is_unread = |name: &str| !index.paths(name).iter().any(|path| read.contains(path));
        index.all_names().filter_map(|name| index.clash(name).filter(|_| is_unread(name))).collect()
    }

    /// The file of the object `name`, and the tag that the name picks in it.
    pub(super) fn locate<'a>(
        &self,
        name: &'a str,
        named_at: Option<&Place>,
        trail: &mut Trail,
    ) -> Option<(&Path, Option<&'a str>)> {
        let tagged = name.split_once('#').filter(|_| self.object_files.paths(name).is_empty());
        let stem = tagged.map_or(name, |(stem, _)| stem);
        for name in [name, stem] {
            trail.depend_on(Input::Object { name: name.into(), paths: self.relative(&self.object_files, name) });
        }
        Some((self.object_files.find("object", stem, named_at, trail)?, tagged.map(|(_, tag)| tag)))
    }

    fn load<T>(&self, load: impl FnOnce(&mut Trail) -> Option<T>) -> Loaded<T> {
        Trail::follow(|trail| {
            self.manifest_inputs.iter().for_each(|input| trail.depend_on(input.clone()));
            load(trail)
        })
    }

    fn relative(&self, index: &Index, name: &str) -> Vec<PathBuf> {
        index.paths(name).iter().map(|path| self.reader.relative(path)).collect()
    }
}

fn folders(manifest: &Manifest) -> [PathBuf; 2] {
    ["objects", "scenes"].map(|name| manifest.source.join(name))
}
