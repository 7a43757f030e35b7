//! What a session keeps between commands: an agent's unsaved edits, and the steps to undo and redo.

use std::path::{Path, PathBuf};

use super::change::Change;

/// Each step holds whole files, so the oldest steps are dropped once they come to this many bytes.
const HISTORY_BYTES: usize = 256 << 20;

/// Where the commands come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frontend {
    Cli,
    Editor,
    /// An agent's edits stay in memory until it saves them as a proposal.
    Agent,
}

pub struct Workspace {
    pub manifest: PathBuf,
    pub frontend: Frontend,
    /// An agent's edits: one change for each file, from the text that the disk had before the first.
    pub unsaved: Vec<Change>,
    pub done: Vec<Step>,
    pub undone: Vec<Step>,
}

/// All that one command or batch changed.
pub struct Step {
    pub summary: String,
    pub changes: Vec<Change>,
}

impl Workspace {
    pub fn new(manifest: &Path, frontend: Frontend) -> Self {
        Self { manifest: manifest.into(), frontend, unsaved: Vec::new(), done: Vec::new(), undone: Vec::new() }
    }

    /// Makes `step` the next to undo.
    pub fn record(&mut self, step: Step) {
        self.undone.clear();
        self.done.push(step);
        while self.done.len() > 1 && self.done.iter().map(Step::bytes).sum::<usize>() > HISTORY_BYTES {
            self.done.remove(0);
        }
    }
}

impl Step {
    fn bytes(&self) -> usize {
        self.changes.iter().flat_map(|change| [&change.before, &change.after]).flatten().map(String::len).sum()
    }
}
