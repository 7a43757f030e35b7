//! A site, as the rest of pixpub uses it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::context::{Input, LoadContext, Loaded};
use super::files::{Files, Manifest, NameIndex, Reader, hash, name_of, palette, themes};
use super::memo::Memo;
use super::names::{composed, nearest};
use super::object::{self, Assets};
use super::paths::{is_json, tidy};
use super::scene::{self, Output, SceneFile};
use super::syntax::{Document, Field, Shape, grammar};
use crate::import::{self, Atlas};
use crate::model::{Object, Projection, View};
use crate::pixels::{Color, Point};
use crate::problem::{Problem, SourceText};

/// A site's files at one moment. Scenes and objects are loaded when asked for, from any thread.
///
/// It remembers what it has read, so open the site again to see changes.
pub struct Site {
    pub manifest: Manifest,
    assets: Assets,
    scene_files: NameIndex,
    /// Every scene and object depends on these.
    manifest_inputs: Vec<Input>,
    scene_projections: Memo<(), Vec<Projection>>,
}

impl Site {
    /// Reads the manifest and the palette, and lists the other files. There can be a site beside errors, such as a
    /// broken palette, that leave some of its scenes usable.
    pub fn open(manifest: &Path, files: Files) -> Loaded<Self> {
        let mut cx = LoadContext::default();
        let site = Self::open_in(&tidy(manifest), files, &mut cx);
        cx.finish(site)
    }

    fn open_in(path: &Path, files: Files, cx: &mut LoadContext) -> Option<Self> {
        let reader = Reader::new(files, path.parent().unwrap_or(path));
        let loaded = LoadContext::run(|cx| {
            let document = reader.document(path, None, &grammar::MANIFEST, cx)?;
            let manifest = Manifest::read(path, &document, cx);
            if let Some(field) = document.root().get("source").filter(|_| !reader.files.is_folder(&manifest.source)) {
                cx.depend_on(Input::File { path: reader.relative(&manifest.source), hash: None });
                cx.error(field, "the source folder does not exist", "its path starts from the manifest's folder");
            }
            Some((manifest, Arc::new(document)))
        });
        let (mut manifest, document) = cx.include(&loaded)?;
        let named = document.root().get("palette");
        let palette_path = named.map_or_else(|| palette::find_own(&reader, &manifest.source, cx), Field::path);
        let palette_input = Input::Palette { path: palette_path.as_deref().map(|path| reader.relative(path)) };
        let palette = LoadContext::run(|cx| {
            cx.depend_on(palette_input);
            let Some(path) = &palette_path else { return Some(Arc::default()) };
            palette::read(&reader, path, named.map(Field::place).as_ref(), cx).map(Arc::new)
        });
        cx.include(&palette);
        let themes = LoadContext::run(|cx| Some(themes::read(document.root(), &palette, cx)));
        manifest.themes = cx.include(&themes).unwrap_or_default();

        let [objects, scenes] = folders(&manifest);
        let object_files = cx.ok(NameIndex::of_objects(&reader.files, &objects))?;
        let scene_files = cx.ok(NameIndex::of_scenes(&reader.files, &scenes))?;
        for index in [&object_files, &scene_files] {
            cx.report_all(index.names().filter_map(|name| index.clash(name)));
        }
        let assets = Assets::new(reader, manifest.projection, palette, themes, object_files);
        Some(Self { manifest, assets, scene_files, manifest_inputs: loaded.inputs, scene_projections: Memo::default() })
    }

    /// In alphabetical order.
    pub fn scene_names(&self) -> Vec<&str> {
        self.scene_files.names().collect()
    }

    /// In alphabetical order.
    pub fn object_names(&self) -> Vec<&str> {
        self.assets.object_files.names().collect()
    }

    /// The palette's colours, with their names.
    pub fn colors(&self) -> impl Iterator<Item = (&str, Color)> {
        self.assets.palette.value.iter().flat_map(|palette| palette.iter()).map(|(name, &color)| (name.as_str(), color))
    }

    pub fn scene_path(&self, name: &str) -> Option<&Path> {
        self.scene_files.paths(&composed(name)).first().map(PathBuf::as_path)
    }

    pub fn object_path(&self, name: &str) -> Option<&Path> {
        self.assets.object_files.paths(&composed(name)).first().map(PathBuf::as_path)
    }

    /// Whether an object's file is one of pixpub's, and not a picture or an atlas that is a sprite by itself.
    pub fn is_object_text(&self, path: &Path) -> bool {
        is_json(path) && !self.assets.reader.files.is_atlas(path)
    }

    /// Whether an object's file cuts a sheet by a `cell`, and gives the cells no `ms`.
    pub fn is_untimed_sheet(&self, name: &str) -> bool {
        object::is_untimed_sheet(&self.assets, &composed(name))
    }

    /// Reads the scene's file anew on each call. Its problems include those of the objects and scenes that it uses.
    pub fn scene(&self, name: &str) -> Loaded<SceneFile> {
        let name = composed(name);
        self.load(|cx| {
            let document = scene::document(&self.assets, &self.scene_files, &name, None, cx)?;
            scene::read(&self.assets, &self.scene_files, &document, cx)
        })
    }

    /// The files that a scene names, without checking it or loading anything that it uses.
    pub fn outputs(&self, scene: &str) -> Vec<Output> {
        let cx = &mut LoadContext::default();
        let document = self.scene_path(scene).and_then(|path| self.assets.reader.document(path, None, &Shape::Any, cx));
        document.map(|document| scene::outputs(document.root(), cx)).unwrap_or_default()
    }

    /// Loads a text as a scene, with the objects that this site has already drawn. Its inputs are current once it is saved.
    pub fn scene_in(&self, source: Arc<SourceText>) -> Loaded<SceneFile> {
        self.load(|cx| {
            let path = self.assets.reader.relative(&source.path);
            cx.depend_on(Input::Scene { name: name_of(&path), paths: vec![path.clone()] });
            cx.depend_on(Input::File { path, hash: Some(hash(source.text.as_bytes())) });
            scene::read(&self.assets, &self.scene_files, &Document::parse(source, &grammar::SCENE, cx)?, cx)
        })
    }

    /// `hero#walk` is a state or a tag of `hero`, and `hero#3` one of its frames.
    ///
    /// A block that does not fit the manifest's tiles is drawn for the first others that it fits.
    pub fn object(&self, name: &str) -> Loaded<Arc<Object>> {
        let load = |assets: &Assets| self.load(|cx| object::named(assets, &composed(name), None, cx));
        let usual = load(&self.assets);
        let block = usual.value.is_none().then(|| object::block_has_surface(&self.assets, &composed(name)));
        let Some(has_surface) = block.flatten() else { return usual };
        // A top-down tile may be drawn before any scene uses it. Its surface must fit the tile, so a broken
        // isometric block still fails.
        let top_down = has_surface.then(|| Projection::default().with(Some(View::TOP_DOWN), None));
        let projections = self.scene_projections().into_iter().chain(top_down);
        let mut others = projections.map(|projection| load(&self.assets.seen_in(projection)));
        others.find(|loaded| loaded.value.is_some()).unwrap_or(usual)
    }

    /// Each different `view` and `tile` that the scenes have.
    fn scene_projections(&self) -> Vec<Projection> {
        let of_scene = |path: &PathBuf| {
            let source = self.assets.reader.files.text(path).ok()?;
            let document = Document::parse(source, &grammar::SCENE, &mut LoadContext::default())?;
            Some(Projection { origin: Point::ZERO, ..document.root().projection(self.manifest.projection) })
        };
        self.scene_projections.get(&(), || self.scene_files.all_paths().filter_map(of_scene).unique().collect())
    }

    /// Whether the files still agree with an input from an earlier load, here or on another machine. It parses nothing.
    pub fn is_current(&self, input: &Input) -> bool {
        match input {
            Input::File { path, hash } => self.assets.reader.hash(path) == *hash,
            Input::Palette { .. } => self.assets.palette.inputs.contains(input),
            Input::Object { name, paths } => {
                self.assets.reader.relative_all(self.assets.object_files.paths(name)) == *paths
            }
            Input::Scene { name, paths } => self.assets.reader.relative_all(self.scene_files.paths(name)) == *paths,
        }
    }

    /// Every file that has been read, hashed or looked for so far.
    pub fn paths_read(&self) -> Vec<PathBuf> {
        self.assets.reader.paths_read()
    }

    /// Every file that a scene or an object is made from, used or not, with [`Self::paths_read`]. No art is decoded.
    /// A file with a syntax error adds only itself.
    pub fn source_paths(&self) -> Vec<PathBuf> {
        let (files, mut paths) = (&self.assets.reader.files, self.paths_read());
        let read = |path: &Path| files.bytes(path).map(Into::into);
        paths.extend(self.object_sources());
        let mut maps = BTreeSet::new();
        for scene in self.scene_files.all_paths().filter_map(|file| self.parsed(file)) {
            maps.extend(scene.root().get("map").and_then(|map| map.get("file")?.path()));
            let entries = scene.root().get("items").into_iter().flat_map(Field::descendants);
            paths.extend(entries.filter(|it| it.get("kind").is_some()).filter_map(|it| it.get("image")?.path()));
        }
        let sheet = |path: &PathBuf| Some(tidy(&Atlas::parse(path, &files.bytes(path).ok()?).ok()?.image()));
        paths.extend(paths.iter().unique().filter(|path| files.is_atlas(path)).filter_map(sheet).collect_vec());
        paths.extend(maps.iter().flat_map(|map| import::map_files(map, &read)).map(|path| tidy(&path)));
        paths.into_iter().chain(self.scene_files.all_paths().cloned()).sorted().dedup().collect()
    }

    /// The file of every object, used or not, and the image that it names.
    pub fn object_sources(&self) -> impl Iterator<Item = PathBuf> {
        let image = |file: &Path| self.parsed(file).and_then(|it| it.root().get("image")?.path());
        self.assets.object_files.all_paths().flat_map(move |file| image(file).into_iter().chain([file.clone()]))
    }

    fn parsed(&self, file: &Path) -> Option<Document> {
        let source = self.assets.reader.files.text(Some(file).filter(|file| is_json(file))?).ok()?;
        Document::parse(source, &Shape::Any, &mut LoadContext::default())
    }

    /// `objects/` and `scenes/`, where a new file at any depth changes the site.
    pub fn folders(&self) -> [PathBuf; 2] {
        folders(&self.manifest)
    }

    /// A site without the folder has no scenes, though the folder may only be misnamed.
    pub fn has_scenes_folder(&self) -> bool {
        let [_, scenes] = self.folders();
        self.assets.reader.files.is_folder(&scenes)
    }

    /// A folder of the sources whose name is one typo away from `scenes`.
    pub fn misspelt_scenes_folder(&self) -> Option<String> {
        let source = &self.manifest.source;
        let files = self.assets.reader.files.list(source, 2).ok()?;
        let folders = files.iter().filter_map(|file| file.parent()?.strip_prefix(source).ok()?.to_str());
        nearest("scenes", folders, 1).map(String::from)
    }

    /// An error for each name that several files have, unless one of them has been read, as an object's sheet is.
    pub fn unread_clashes(&self) -> Vec<Problem> {
        let (index, read) = (&self.assets.object_files, self.paths_read());
        let is_unread = |name: &str| !index.paths(name).iter().any(|path| read.contains(path));
        index.all_names().filter_map(|name| index.clash(name).filter(|_| is_unread(name))).collect()
    }

    fn load<T>(&self, load: impl FnOnce(&mut LoadContext) -> Option<T>) -> Loaded<T> {
        LoadContext::run(|cx| {
            self.manifest_inputs.iter().for_each(|input| cx.depend_on(input.clone()));
            load(cx)
        })
    }
}

fn folders(manifest: &Manifest) -> [PathBuf; 2] {
    ["objects", "scenes"].map(|name| manifest.source.join(name))
}
