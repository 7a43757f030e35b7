//! Every site's scenes and objects, with their thumbnails and sizes.

use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::checks::{OutputView, Sizes};
use super::pieces::pieces;
use super::{Picture, ProblemView};
use crate::disk;
use crate::pixels::Color;
use crate::problem::Problem;
use crate::publish::Report;
use crate::serve::response::Refusal;
use crate::serve::snapshot::{Snapshot, Subject, SubjectType, Thumbnail};
use crate::serve::state::{self, State};
use crate::source::{Files, Loaded, Site};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GalleryRequest {
    /// Include the scenes' pictures and sizes. The editor leaves them out, because they change with every edit.
    #[serde(default)]
    full: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gallery {
    sites: Vec<SiteView>,
    problems: Vec<ProblemView>,
    full: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SiteView {
    /// What calls name the site by.
    id: String,
    name: String,
    colors: SiteColors,
    total: Option<Sizes>,
    scenes: Vec<Card>,
    objects: Vec<Card>,
}

/// CSS colours from the manifest.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SiteColors {
    card: Option<String>,
    grid: Option<String>,
    dark: Option<String>,
}

/// A scene or an object.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Card {
    name: String,
    picture: Option<Picture>,
    broken: bool,
    /// An object's folder, from `objects/`.
    folder: Option<String>,
    output: Option<OutputView>,
    /// The pixel of an object's picture that goes on its tile.
    anchor: [i32; 2],
    /// A block's levels.
    high: Option<i32>,
    /// For a sheet: its tiles or props. The gallery has none, since only the library shows them.
    pieces: Vec<Card>,
}

pub fn gallery(state: &State, GalleryRequest { full }: GalleryRequest) -> Result<Gallery, Refusal> {
    let build = state.build();
    let sites = build.manifests.iter().filter_map(|manifest| Site::open(manifest, Files::default()).value);
    let sites = sites.map(|site| describe(state, &site, &build.report, full)).collect();
    Ok(Gallery { sites, problems: super::problems(&build.report.problems), full })
}

fn describe(state: &State, site: &Site, report: &Report, full: bool) -> SiteView {
    let manifest = &site.manifest;
    let id = state::site_id(&manifest.path);
    let subject = |kind, name: &str| Subject { site: id.clone(), kind, name: name.into(), variant: None };
    let card = |kind, name: &str| card(state, site, subject(kind, name), !full);
    let scenes = site.scene_names().into_par_iter().map(|name| match full {
        true => {
            let card = card(SubjectType::Scene, name);
            let is_refused = report.broken.iter().any(|it| it.site == manifest.name && it.scene == name);
            Card { output: OutputView::find(report, manifest, name), broken: card.broken || is_refused, ..card }
        }
        false => Card { name: name.into(), ..Card::default() },
    });
    let objects = site.object_names().into_par_iter().map(|name| {
        let folder = site.object_path(name).and_then(Path::parent);
        let folder = folder.map(|folder| disk::relative(folder, &site.folders()[0]));
        Card { folder, ..card(SubjectType::Object, name) }
    });
    let total = report.totals.iter().find(|total| full && total.site == manifest.name);
    SiteView {
        name: manifest.name.clone(),
        colors: SiteColors {
            card: manifest.card.map(css),
            grid: manifest.grid.map(css),
            dark: manifest.dark_page.map(css),
        },
        total: total.map(|total| Sizes { raw: total.raw, gzip: total.gzip, budgets: total.budgets.clone() }),
        scenes: scenes.collect(),
        objects: objects.collect(),
        id,
    }
}

fn card(state: &State, site: &Site, subject: Subject, with_pieces: bool) -> Card {
    let loaded = state.thumbnails.current(&subject, site, || {
        let Loaded { value, problems, inputs } = Snapshot::load(site, &subject, None);
        let is_whole_object = subject.kind == SubjectType::Object && !subject.name.contains('#');
        let pieces = if is_whole_object { pieces(site, &subject.name) } else { Vec::new() };
        Loaded {
            value: value.and_then(|snapshot| Some(Thumbnail { pieces, ..snapshot.thumbnail()? })),
            problems,
            inputs,
        }
    });
    let names = loaded.value.as_ref().filter(|_| with_pieces).map_or(&[][..], |thumbnail| &thumbnail.pieces);
    let piece = |name: &String| card(state, site, Subject { name: name.clone(), ..subject.clone() }, false);
    let pieces = names.par_iter().map(piece).collect();
    let url = |hash: &str| format!("/thumbnail/{hash}?{}", state.secrets.token);
    let (anchor, high) = loaded.value.as_ref().map(|it| (it.anchor, it.high)).unwrap_or_default();
    let picture = loaded.value.map(|thumbnail| Picture { url: url(&thumbnail.hash), size: thumbnail.size });
    Card {
        name: subject.name,
        picture,
        anchor,
        high,
        pieces,
        broken: loaded.problems.iter().any(Problem::is_error),
        ..Card::default()
    }
}

fn css(color: Color) -> String {
    format!("#{:08x}", u32::from_be_bytes(color.rgba()))
}
