//! Every command, defined once. The command line, the MCP tools, the editor's endpoint and the manual come from here.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::action::Effect::{self, *};
use super::actions::{
    clipboard, footprints, grids, groups, history, images, items, keyframes, listing, moves, new_object, objects,
    order, properties, proposals, routes, scene_files, scene_layers, scenes, settings, timing,
};
use super::draft::Draft;
use super::params::{Params, read_params, schema_of};
use super::{Frontend, Outcome, Reply};
use crate::problem::Problem;
use crate::source::unknown;

/// On the command line, each `_` in a name is a space.
pub static COMMANDS: &[Command] = &[
    Command::of::<scenes::List>("scene_list", Reads),
    Command::of::<scenes::New>("scene_new", EditsSite),
    Command::of::<scene_files::CloneScene>("scene_clone", EditsSite),
    Command::of::<scene_files::Rename>("scene_rename", RemovesFile),
    Command::of::<scene_files::Delete>("scene_delete", RemovesFile),
    Command::of::<settings::Settings>("scene_settings", EditsScene),
    Command::of::<images::Set>("scene_image_set", EditsScene),
    Command::of::<images::Remove>("scene_image_remove", EditsScene),
    Command::of::<listing::Items>("scene_items", Reads),
    Command::of::<items::Place>("scene_place", EditsScene),
    Command::of::<items::Text>("scene_text", EditsScene),
    Command::of::<items::Include>("scene_include", EditsScene),
    Command::of::<moves::Move>("scene_move", EditsScene),
    Command::of::<order::Order>("scene_order", EditsScene),
    Command::of::<properties::Set>("scene_set", EditsScene),
    Command::of::<moves::Snap>("scene_snap", EditsScene),
    Command::of::<items::Duplicate>("scene_duplicate", EditsScene),
    Command::of::<clipboard::CopyEntry>("scene_copy", Reads),
    Command::of::<clipboard::PasteEntry>("scene_paste", EditsScene),
    Command::of::<items::Remove>("scene_remove", EditsScene),
    Command::of::<groups::Group>("scene_group", EditsScene),
    Command::of::<groups::Ungroup>("scene_ungroup", EditsScene),
    Command::of::<scenes::Sort>("scene_sort", SortsScenes),
    Command::of::<grids::New>("scene_grid_new", EditsScene),
    Command::of::<grids::Paint>("scene_grid_paint", EditsScene),
    Command::of::<grids::Fill>("scene_grid_fill", EditsScene),
    Command::of::<scene_layers::New>("scene_layer_new", EditsScene),
    Command::of::<scene_layers::Rename>("scene_layer_rename", EditsScene),
    Command::of::<scene_layers::Move>("scene_layer_move", EditsScene),
    Command::of::<scene_layers::Remove>("scene_layer_remove", EditsScene),
    Command::of::<keyframes::Set>("scene_key_set", EditsScene),
    Command::of::<timing::MoveKey>("scene_key_move", EditsScene),
    Command::of::<keyframes::Remove>("scene_key_remove", EditsScene),
    Command::of::<timing::Loop>("scene_loop", EditsScene),
    Command::of::<routes::Set>("scene_route_set", EditsScene),
    Command::of::<routes::Remove>("scene_route_remove", EditsScene),
    Command::of::<objects::List>("object_list", Reads),
    Command::of::<objects::Show>("object_show", Reads),
    Command::of::<new_object::New>("object_new", EditsSite),
    Command::of::<footprints::Footprint>("object_footprint", EditsSite),
    Command::of::<proposals::List>("proposal_list", Reads),
    Command::of::<proposals::Show>("proposal_show", Reads),
    Command::of::<proposals::Apply>("proposal_apply", Reviews),
    Command::of::<proposals::Reject>("proposal_reject", Reviews),
    Command::of::<proposals::Save>("save", Proposes),
    Command::of::<history::Undo>("undo", Undoes),
    Command::of::<history::Redo>("redo", Redoes),
];

/// An [`Action`] without its type.
pub struct Command {
    pub name: &'static str,
    pub effect: Effect,
    own: ParameterSet,
    pub(super) run: fn(&Params, &mut Draft) -> Outcome<Reply>,
}

/// A struct of parameters without its type.
#[derive(Clone, Copy)]
struct ParameterSet {
    augment: fn(clap::Command) -> clap::Command,
    read: fn(&clap::ArgMatches) -> Result<Params, clap::Error>,
    schema: fn() -> Params,
}

impl ParameterSet {
    const fn of<T: clap::Args + Serialize + JsonSchema>() -> Self {
        Self { augment: T::augment_args, read: from_matches::<T>, schema: schema_of::<T> }
    }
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
    const fn of<A: Action>(name: &'static str, effect: Effect) -> Self {
        Self { name, effect, own: ParameterSet::of::<A>(), run: |params, draft| read_params::<A>(params)?.run(draft) }
    }

    pub fn offered_by(frontend: Frontend) -> impl Iterator<Item = &'static Self> {
        COMMANDS.iter().filter(move |command| match command.effect {
            Reads | EditsScene | SortsScenes | EditsSite => true,
            Reviews | RemovesFile => frontend != Frontend::Agent,
            Proposes => frontend == Frontend::Agent,
            Undoes | Redoes => frontend != Frontend::Cli,
        })
    }

    pub(super) fn find(name: &str, frontend: Frontend) -> Result<&'static Self, Problem> {
        let names = Self::offered_by(frontend).map(|command| command.name);
        let found = Self::offered_by(frontend).find(|command| command.name == name);
        found.ok_or_else(|| unknown("command", name, names, "the manual lists the commands"))
    }

    /// `command`, with its help and its arguments.
    pub fn augment(&self, command: clap::Command) -> clap::Command {
        self.parameter_sets().fold(command, |command, set| (set.augment)(command))
    }

    /// The parameters that a command line gives.
    pub fn params(&self, matches: &clap::ArgMatches) -> Result<Params, clap::Error> {
        self.parameter_sets().map(|set| (set.read)(matches)).flatten_ok().collect()
    }

    /// A JSON Schema of its parameters, whose `description` is its help.
    pub fn schema(&self) -> Params {
        let mut schema = (self.own.schema)();
        let shared = self.parameter_sets().skip(1).map(|set| (set.schema)()).collect_vec();
        for (name, property) in shared.iter().filter_map(|more| more["properties"].as_object()).flatten() {
            schema["properties"][name] = property.clone();
        }
        schema
    }

    /// Its own parameters, and then those that it shares with other commands.
    fn parameter_sets(&self) -> impl Iterator<Item = ParameterSet> {
        let dry_run = (self.effect != Reads).then(ParameterSet::of::<DryRun>);
        let precondition = matches!(self.effect, EditsScene | SortsScenes).then(ParameterSet::of::<Precondition>);
        [self.own].into_iter().chain(dry_run).chain(precondition)
    }
}

fn from_matches<T: clap::FromArgMatches + Serialize>(matches: &clap::ArgMatches) -> Result<Params, clap::Error> {
    let json = serde_json::to_value(T::from_arg_matches(matches)?).and_then(serde_json::from_value);
    json.map_err(|error| clap::Error::raw(clap::error::ErrorKind::InvalidUtf8, error))
}
