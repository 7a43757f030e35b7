//! What each command of the registry implements.

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::draft::Draft;
use super::{Outcome, Reply};

/// A command's parameters. Their doc comments are its help, in every frontend.
pub(super) trait Action: clap::Args + Serialize + DeserializeOwned + JsonSchema {
    fn run(self, draft: &mut Draft) -> Outcome<Reply>;
}

/// What a command does. This decides who may run it, which shared parameters it takes, and how undo treats it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Reads,
    /// Changes one scene. Only these commands can share a batch.
    EditsScene,
    SortsScenes,
    EditsSite,
    /// A proposal cannot remove a file, so this is for people only.
    RemovesFile,
    /// Decides on a proposal, which is for people only.
    Reviews,
    /// Turns the edits in memory into a proposal.
    Proposes,
    Undoes,
    Redoes,
}
