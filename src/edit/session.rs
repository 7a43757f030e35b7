//! Running commands on a site, with their history.

use std::path::Path;

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value as Json;

use super::action::Effect;
use super::actions::history::Skip;
use super::change::{self, Change};
use super::draft::Draft;
use super::params::{Params, known_params, read_params};
use super::registry::{Command, DryRun, Precondition};
use super::workspace::{Frontend, Step, Workspace};
use super::{Outcome, Reply, Sight, proposal, refuse};
use crate::disk;
use crate::source::Files;

pub struct Session(Workspace);

/// What undo would take back and redo would do again.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct History {
    pub undo: Option<String>,
    pub redo: Option<String>,
}

impl Session {
    pub fn new(manifest: &Path, frontend: Frontend) -> Self {
        Self(Workspace::new(manifest, frontend))
    }

    /// Runs a command of the registry on the files as they are now. If it is refused, nothing has changed.
    pub fn run(&mut self, name: &str, params: Json) -> Outcome<Reply> {
        self.run_batch(vec![(name, params)], None)
    }

    /// Runs commands as one step: all or none. If there are several, each must edit the same scene. Their ids and paths
    /// mean what they did before the first, and the scene is checked and sorted once, after the last. A `dry_run` or an
    /// `if_version` on any of them holds for the whole batch. A `sight` has items join the group of ground that would
    /// be drawn over them.
    pub fn run_batch(&mut self, calls: Vec<(&str, Json)>, sight: Option<Sight>) -> Outcome<Reply> {
        let read = |(name, params)| -> Outcome<_> {
            let command = Command::find(name, self.0.frontend)?;
            Ok((command, known_params(params, &command.schema())?))
        };
        let calls: Vec<_> = calls.into_iter().map(read).try_collect()?;
        let effect = match &calls[..] {
            [(only, _)] => only.effect,
            _ if calls.iter().all(|(command, _)| command.effect == Effect::EditsScene) => Effect::EditsScene,
            _ => return refuse("a batch can hold only edits to one scene", "run the other commands by themselves"),
        };
        let shared: Params =
            calls.iter().flat_map(|(_, params)| params.clone()).filter(|(_, value)| *value != false).collect();
        let (DryRun { dry_run }, Precondition { if_version }) = (read_params(&shared)?, read_params(&shared)?);
        let Skip { skip } = read_params(&shared)?;
        if !dry_run {
            proposal::move_old_proposals(self.manifest());
        }
        let run = |sight| {
            let mut draft = Draft::new(&self.0, if_version.clone())?;
            let replies = calls.iter().map(|(command, params)| (command.run)(params, &mut draft)).try_collect()?;
            draft.conclude(replies, sight).map(|reply| (reply, draft.changes))
        };
        // A group may refuse an item, as one with a link refuses another link. The edit is then made without that move.
        let attempt = || run(sight).or_else(|errors| if sight.is_some() { run(None) } else { Err(errors) });
        let (mut reply, mut changes) = attempt()?;
        let stays_in_memory = self.0.frontend == Frontend::Agent && effect != Effect::Proposes;
        if !(dry_run || stays_in_memory || changes.is_empty()) {
            let _lock = disk::lock(&disk::state_folder(self.manifest()))?;
            if !changes.iter().all(Change::is_current) {
                // Another edit came first. With the lock held, that cannot happen twice.
                (reply, changes) = attempt()?;
            }
            change::write(&changes)?;
        }
        let folders = proposal::folders(self.manifest());
        let is_source = |change: &&Change| !folders.iter().any(|folder| change.path.starts_with(folder));
        reply.changes = changes.iter().filter(is_source).cloned().collect();
        reply.is_dry_run = dry_run;
        reply.is_undo_or_redo = matches!(effect, Effect::Undoes | Effect::Redoes);
        if !dry_run {
            if stays_in_memory {
                changes.iter().for_each(|later| change::combine(&mut self.0.unsaved, later.clone()));
            }
            self.remember(effect, &reply.summary, changes, skip);
        }
        Ok(reply)
    }

    pub fn history(&self) -> History {
        let [undo, redo] = [&self.0.done, &self.0.undone].map(|steps| steps.last().map(|step| step.summary.clone()));
        History { undo, redo }
    }

    pub fn manifest(&self) -> &Path {
        &self.0.manifest
    }

    /// The disk, under any edits that are still in memory.
    pub fn files(&self) -> Files {
        change::overlay(&self.0.unsaved)
    }

    /// The files as applying a proposal would leave them.
    pub fn proposal_files(&self, id: &str) -> Outcome<Files> {
        let mut draft = Draft::new(&self.0, None)?;
        proposal::Saved::find(&draft, id)?.apply(&mut draft)?;
        Ok(draft.files())
    }

    fn remember(&mut self, effect: Effect, summary: &str, changes: Vec<Change>, skip: usize) {
        let workspace = &mut self.0;
        let take = |steps: &mut Vec<Step>| {
            steps.truncate(steps.len() - skip);
            steps.pop()
        };
        match effect {
            Effect::Undoes => workspace.undone.extend(take(&mut workspace.done).map(|step| Step { changes, ..step })),
            Effect::Redoes => workspace.done.extend(take(&mut workspace.undone).map(|step| Step { changes, ..step })),
            Effect::Proposes => *workspace = Workspace::new(&workspace.manifest, workspace.frontend),
            _ if changes.is_empty() => {}
            _ => workspace.record(Step { summary: summary.into(), changes }),
        }
    }
}
