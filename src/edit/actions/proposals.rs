//! Saving proposals, and deciding on them.

use super::prelude::*;
use crate::edit::change::Change;
use crate::edit::proposal::{self, Saved};
use crate::problem::Problem;
use crate::report::{count, shown};

/// List the proposals that wait for a decision, from the oldest
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct List {}

impl Action for List {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let (all, problems) = Saved::all(draft);
        let files = |saved: &Saved| saved.changes.iter().map(|change| shown(&change.path)).join(", ");
        let reply = Reply::new(count(all.len(), "proposal"))
            .table(all.iter().map(|saved| [saved.id.clone(), saved.title.clone(), files(saved)]).collect())
            .with(json!({ "proposals": all.iter().map(|saved| saved.describe(draft)).collect_vec() }));
        Ok(Reply { problems: as_warnings(problems), ..reply })
    }
}

/// Show what applying a proposal would change
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Show {
    /// The proposal's id
    id: String,
}

impl Action for Show {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let saved = Saved::find(draft, &self.id)?;
        let mut trial = Draft::new(draft.workspace, None)?;
        let refusal = saved.apply(&mut trial).err();
        let changes = if refusal.is_none() { &trial.changes } else { &saved.changes };
        let diff: String = changes.iter().filter(|change| change.after.is_some()).map(Change::diff).collect();
        let reply = Reply::new(format!("proposal {}: {}", saved.id, saved.title))
            .lines(refusal.iter().map(|_| "it no longer applies; these were its changes".into()))
            .lines(diff.lines().map(String::from))
            .with(saved.describe(draft))
            .with(json!({ "applies": refusal.is_none(), "diff": diff }));
        Ok(Reply { problems: as_warnings(refusal.unwrap_or_default()), ..reply })
    }
}

/// Make a proposal's changes, merged with any since and sorted, or refuse if they conflict
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Apply {
    /// The proposal's id
    id: String,
}

impl Action for Apply {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let saved = Saved::find(draft, &self.id)?;
        saved.apply(draft)?;
        Ok(Reply::new(format!("applied proposal {}: {}", saved.id, saved.title)).with(saved.describe(draft)))
    }
}

/// Delete a proposal
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Reject {
    /// The proposal's id
    id: String,
}

impl Action for Reject {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let path = proposal::file(draft, &self.id)?;
        draft.write(&path, draft.read(&path)?, None);
        Ok(Reply::new(format!("rejected proposal {}", self.id)).with(json!({ "id": self.id })))
    }
}

/// Turn the edits so far into a proposal, for a person to apply or reject
///
/// The sources do not change. Afterwards the tools show them as they are on disk again, and there is nothing to undo.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Save {
    /// What the edits are for, in a line
    title: Option<String>,
}

impl Action for Save {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let workspace = draft.workspace;
        if workspace.unsaved.is_empty() {
            return refuse("there are no edits to save", "edit a scene or an object first");
        }
        let title = self.title.unwrap_or_else(|| workspace.done.iter().map(|step| &step.summary).join("; "));
        let id = proposal::save(draft, title)?;
        let diff: String = workspace.unsaved.iter().map(Change::diff).collect();
        let reply = Reply::new(format!("saved proposal {id}; a person can apply it with `pixpub proposal apply {id}`"));
        Ok(reply.with(json!({ "id": id, "diff": diff })))
    }
}

fn as_warnings(problems: Vec<Problem>) -> Vec<Problem> {
    problems.into_iter().map(Problem::into_warning).collect()
}
