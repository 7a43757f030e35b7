//! Undo and redo. Each takes back the last step on its side of the history.

use super::prelude::*;
use crate::edit::change::Change;
use crate::edit::workspace::Step;
use crate::problem::Problem;

// What `undo` and `redo` both take.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Skip {
    /// Forget this many steps first, to get past those that clash with later changes
    #[arg(long, default_value_t)]
    #[serde(default)]
    pub skip: usize,
}

/// Take back the last edit, with its sort
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Undo {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    steps: Skip,
}

impl Action for Undo {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let step = draft.workspace.done.iter().nth_back(self.steps.skip);
        let step = step.ok_or(Problem::error("there is nothing to undo"))?;
        take_back(step, draft).map(|()| Reply::new(format!("undid: {}", step.summary)))
    }
}

/// Make the last edit that was undone again
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Redo {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    steps: Skip,
}

impl Action for Redo {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let step = draft.workspace.undone.iter().nth_back(self.steps.skip);
        let step = step.ok_or(Problem::error("there is nothing to redo"))?;
        take_back(step, draft).map(|()| Reply::new(format!("redid: {}", step.summary)))
    }
}

/// A file that nobody else has touched is restored byte for byte, even if it was not sorted. Others are merged.
fn take_back(step: &Step, draft: &mut Draft) -> Outcome<()> {
    let merged = draft.replay(&step.changes.iter().map(Change::reversed).collect_vec())?;
    if merged.is_empty() { Ok(()) } else { draft.check_and_sort(&merged) }
}
