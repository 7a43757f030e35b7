//! What the server knows between requests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use hyper::StatusCode;

use super::access::Secrets;
use super::cache::SubjectCache;
use super::events::Events;
use super::locked;
use super::response::Refusal;
use super::snapshot::{Snapshot, Subject, Thumbnail};
use crate::edit::{Frontend, Session};
use crate::publish::{Options, Report};
use crate::source::{Files, Loaded, SceneFile, Site};

pub struct State {
    pub secrets: Secrets,
    pub events: Events,
    pub options: Options,
    pub thumbnails: SubjectCache<Thumbnail>,
    /// The HTML report of the last press of Publish.
    pub published: Mutex<Option<String>>,
    snapshots: SubjectCache<Snapshot>,
    /// One for each manifest, so all tabs share a site's undo history.
    sessions: Mutex<BTreeMap<PathBuf, Session>>,
    build: Mutex<Build>,
}

/// The latest build that `watch` made.
#[derive(Clone, Default)]
pub struct Build {
    pub manifests: Vec<PathBuf>,
    pub report: Arc<Report>,
}

impl State {
    pub fn new(secrets: Secrets, options: Options) -> Self {
        let (events, thumbnails, published, snapshots, sessions, build) = Default::default();
        Self { secrets, events, options, thumbnails, published, snapshots, sessions, build }
    }

    pub fn update(&self, manifests: &[PathBuf], report: Arc<Report>) {
        *locked(&self.build) = Build { manifests: manifests.to_vec(), report };
        self.events.announce();
    }

    pub fn build(&self) -> Build {
        locked(&self.build).clone()
    }

    /// The page names a site by its [`site_id`], so it can reach only the sites that are being watched.
    pub fn manifest(&self, id: &str) -> Result<PathBuf, Refusal> {
        let found = self.build().manifests.into_iter().find(|manifest| site_id(manifest) == id);
        found.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, format!("there is no site `{id}`")))
    }

    pub fn with_session<T>(&self, site: &str, work: impl FnOnce(&mut Session) -> T) -> Result<T, Refusal> {
        let manifest = self.manifest(site)?;
        Ok(work(locked(&self.sessions).entry(manifest).or_insert_with_key(|path| Session::new(path, Frontend::Editor))))
    }

    /// The subject as its files are now. If they have errors, the last good snapshot comes with those errors.
    pub fn snapshot(
        &self,
        subject: &Subject,
        edited: Option<Loaded<SceneFile>>,
    ) -> Result<Loaded<Arc<Snapshot>>, Refusal> {
        Ok(match Site::open(&self.manifest(&subject.site)?, Files::default()).into_result() {
            Ok(site) => self.snapshots.current(subject, &site, || Snapshot::load(&site, subject, edited)),
            Err(problems) => Loaded { value: self.snapshots.last(subject), problems, inputs: Vec::new() },
        })
    }

    /// The subject as the page was last given it.
    pub fn shown(&self, subject: &Subject) -> Result<Arc<Snapshot>, Refusal> {
        self.snapshots
            .last(subject)
            .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, format!("`{}` is not open", subject.name)))
    }
}

pub fn site_id(manifest: &Path) -> String {
    manifest.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
