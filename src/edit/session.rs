//! Running commands on a site, with their history.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value as Json;

use super::change::{self, Change};
use super::draft::Draft;
use super::registry::{Command, DryRun, Effect, Precondition, known_params, read_params};
use super::{Outcome, Reply, proposal};
use crate::disk;
use crate::source::Files;

/// Each step holds whole files, so the oldest go once they come to this many bytes.
const HISTORY_BYTES: usize = 256 << 20;

/// Who is editing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frontend {
    Cli,
    Editor,
    /// Its edits stay in memory until it saves them as a proposal.
    Agent,
}

pub struct Session {
    manifest: PathBuf,
    pub(super) frontend: Frontend,
    /// An agent's edits, each from the text that the disk had at the first.
    unsaved: Vec<Change>,
    pub(super) done: Vec<Step>,
    pub(super) undone: Vec<Step>,
}

/// All that one command changed.
pub(super) struct Step {
    pub summary: String,
    pub changes: Vec<Change>,
}

/// What undo would take back and redo would do again.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct History {
    pub undo: Option<String>,
    pub redo: Option<String>,
}

impl Session {
    pub fn new(manifest: &Path, frontend: Frontend) -> Self {
        Self { manifest: manifest.into(), frontend, unsaved: Vec::new(), done: Vec::new(), undone: Vec::new() }
    }

    /// Runs a command of the registry on the files as they are now. If it is refused, nothing has changed.
    pub fn run(&mut self, name: &str, params: Json) -> Outcome<Reply> {
        let command = Command::find(name, self.frontend)?;
        let params = known_params(params, &command.schema())?;
        let (DryRun { dry_run }, Precondition { if_version }) = (read_params(&params)?, read_params(&params)?);
        let attempt = || {
            let mut draft = Draft::new(self, if_version.clone())?;
            command.run(&params, &mut draft).map(|reply| (reply, draft.changes))
        };
        let (mut reply, mut changes) = attempt()?;
        let stays_in_memory = self.frontend == Frontend::Agent && command.effect != Effect::Proposes;
        if !(dry_run || stays_in_memory || changes.is_empty()) {
            let _lock = disk::lock(&disk::state_folder(&self.manifest))?;
            if !changes.iter().all(Change::is_current) {
                // Another edit came first. With the lock held, none can again.
                (reply, changes) = attempt()?;
            }
            change::write(&changes)?;
        }
        let folder = self.proposals_folder();
        reply.changes = changes.iter().filter(|change| !change.path.starts_with(&folder)).cloned().collect();
        reply.is_dry_run = dry_run;
        if !dry_run {
            if stays_in_memory {
                changes.iter().for_each(|later| change::combine(&mut self.unsaved, later.clone()));
            }
            self.remember(command.effect, &reply.summary, changes);
        }
        Ok(reply)
    }

    pub fn history(&self) -> History {
        let [undo, redo] = [&self.done, &self.undone].map(|steps| steps.last().map(|step| step.summary.clone()));
        History { undo, redo }
    }

    pub fn manifest(&self) -> &Path {
        &self.manifest
    }

    /// The disk, under any edits that are still in memory.
    pub fn files(&self) -> Files {
        change::overlay(&self.unsaved)
    }

    pub fn proposals_folder(&self) -> PathBuf {
        disk::state_folder(&self.manifest).join("proposals")
    }

    /// The files as applying a proposal would leave them.
    pub fn proposal_files(&self, id: &str) -> Outcome<Files> {
        let mut draft = Draft::new(self, None)?;
        proposal::Saved::find(&draft, id)?.apply(&mut draft)?;
        Ok(draft.files())
    }

    pub(super) fn unsaved(&self) -> &[Change] {
        &self.unsaved
    }

    fn remember(&mut self, effect: Effect, summary: &str, changes: Vec<Change>) {
        match effect {
            Effect::Undoes => self.undone.extend(self.done.pop().map(|step| Step { changes, ..step })),
            Effect::Redoes => self.done.extend(self.undone.pop().map(|step| Step { changes, ..step })),
            Effect::Proposes => *self = Self::new(&self.manifest, self.frontend),
            _ if changes.is_empty() => {}
            _ => {
                self.undone.clear();
                self.done.push(Step { summary: summary.into(), changes });
                while self.done.len() > 1 && self.done.iter().map(Step::bytes).sum::<usize>() > HISTORY_BYTES {
                    self.done.remove(0);
                }
            }
        }
    }
}

impl Step {
    fn bytes(&self) -> usize {
        self.changes.iter().flat_map(|change| [&change.before, &change.after]).flatten().map(String::len).sum()
    }
}
