//! Every command, defined once. The command line, the MCP tools, the editor's endpoint and the manual come from here.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::action::{Action, Effect};
use super::actions::{
    clipboard, grids, groups, history, items, keyframes, listing, moves, objects, properties, proposals, routes,
    scene_files, scene_layers, scenes, settings, timing,
};
use super::draft::Draft;
use super::params::{Params, read_params, schema_of};
use super::{Frontend, Outcome, Reply, unknown};
use crate::problem::Problem;

pub static COMMANDS: &[Command] = &[
    Command::of::<scenes::List>(),
    Command::of::<scenes::New>(),
    Command::of::<scene_files::Clone>(),
    Command::of::<scene_files::Rename>(),
    Command::of::<scene_files::Delete>(),
    Command::of::<settings::Settings>(),
    Command::of::<listing::Items>(),
    Command::of::<items::Place>(),
    Command::of::<items::Include>(),
    Command::of::<moves::Move>(),
    Command::of::<properties::Set>(),
    Command::of::<moves::Snap>(),
    Command::of::<items::Duplicate>(),
    Command::of::<clipboard::Copy>(),
    Command::of::<clipboard::Paste>(),
    Command::of::<items::Remove>(),
    Command::of::<groups::Group>(),
    Command::of::<groups::Ungroup>(),
    Command::of::<scenes::Sort>(),
    Command::of::<grids::New>(),
    Command::of::<grids::Paint>(),
    Command::of::<grids::Fill>(),
    Command::of::<scene_layers::New>(),
    Command::of::<scene_layers::Rename>(),
    Command::of::<scene_layers::Move>(),
    Command::of::<scene_layers::Remove>(),
    Command::of::<keyframes::Set>(),
    Command::of::<timing::MoveKey>(),
    Command::of::<keyframes::Remove>(),
    Command::of::<timing::Loop>(),
    Command::of::<routes::Set>(),
    Command::of::<routes::Remove>(),
    Command::of::<objects::List>(),
    Command::of::<objects::Show>(),
    Command::of::<objects::New>(),
    Command::of::<objects::Footprint>(),
    Command::of::<proposals::List>(),
    Command::of::<proposals::Show>(),
    Command::of::<proposals::Apply>(),
    Command::of::<proposals::Reject>(),
    Command::of::<proposals::Save>(),
    Command::of::<history::Undo>(),
    Command::of::<history::Redo>(),
];

/// An [`Action`] without its type.
pub struct Command {
    pub name: &'static str,
    pub effect: Effect,
    arguments: fn(clap::Command) -> clap::Command,
    params: fn(&clap::ArgMatches) -> Result<Params, clap::Error>,
    schema: fn() -> Params,
    pub(super) run: fn(&Params, &mut Draft) -> Outcome<Reply>,
}

// What any command that changes something takes beside its own parameters.
#[derive(Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct DryRun {
    /// Show the diff and change nothing
    #[arg(long)]
    pub dry_run: bool,
}

// What a command that edits or sorts a scene also takes.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Precondition {
    /// Refuse unless the scene still has this version, from the result that its paths came from
    #[arg(long, value_name = "VERSION")]
    pub if_version: Option<String>,
}

impl Command {
    const fn of<A: Action>() -> Self {
        Self {
            name: A::NAME,
            effect: A::EFFECT,
            arguments: A::augment_args,
            params: from_matches::<A>,
            schema: schema_of::<A>,
            run: |params, draft| read_params::<A>(params)?.run(draft),
        }
    }

    pub fn offered_by(frontend: Frontend) -> impl Iterator<Item = &'static Self> {
        COMMANDS.iter().filter(move |command| match command.effect {
            Effect::Reads | Effect::EditsScene | Effect::SortsScenes | Effect::EditsSite => true,
            Effect::Reviews | Effect::RemovesFile => frontend != Frontend::Agent,
            Effect::Proposes => frontend == Frontend::Agent,
            Effect::Undoes | Effect::Redoes => frontend != Frontend::Cli,
        })
    }

    pub(super) fn find(name: &str, frontend: Frontend) -> Result<&'static Self, Problem> {
        let names = Self::offered_by(frontend).map(|command| command.name);
        let found = Self::offered_by(frontend).find(|command| command.name == name);
        found.ok_or_else(|| unknown("command", name, names, "the manual lists the commands"))
    }

    /// `command`, with its help and its arguments.
    pub fn augment(&self, command: clap::Command) -> clap::Command {
        let command = (self.arguments)(command);
        let command = if self.takes_dry_run() { <DryRun as clap::Args>::augment_args(command) } else { command };
        if self.takes_precondition() { <Precondition as clap::Args>::augment_args(command) } else { command }
    }

    /// The parameters that a command line gives.
    pub fn params(&self, matches: &clap::ArgMatches) -> Result<Params, clap::Error> {
        let mut params = (self.params)(matches)?;
        params.extend(self.takes_dry_run().then(|| from_matches::<DryRun>(matches)).transpose()?.into_iter().flatten());
        params.extend(
            self.takes_precondition().then(|| from_matches::<Precondition>(matches)).transpose()?.into_iter().flatten(),
        );
        Ok(params)
    }

    /// A JSON Schema of its parameters, whose `description` is its help.
    pub fn schema(&self) -> Params {
        let mut schema = (self.schema)();
        let shared =
            [self.takes_dry_run().then(schema_of::<DryRun>), self.takes_precondition().then(schema_of::<Precondition>)];
        for (name, property) in shared.iter().flatten().filter_map(|more| more["properties"].as_object()).flatten() {
            schema["properties"][name] = property.clone();
        }
        schema
    }

    fn takes_dry_run(&self) -> bool {
        self.effect != Effect::Reads
    }

    fn takes_precondition(&self) -> bool {
        matches!(self.effect, Effect::EditsScene | Effect::SortsScenes)
    }
}

fn from_matches<T: clap::FromArgMatches + Serialize>(matches: &clap::ArgMatches) -> Result<Params, clap::Error> {
    let json = serde_json::to_value(T::from_arg_matches(matches)?).and_then(serde_json::from_value);
    json.map_err(|error| clap::Error::raw(clap::error::ErrorKind::InvalidUtf8, error))
}
