//! Every command, defined once. The command line, the MCP tools, the editor's endpoint and the manual come from here.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::actions::{groups, history, items, keyframes, moves, objects, properties, proposals, scene_layers, scenes};
use super::draft::Draft;
use super::{Frontend, Outcome, Reply, unknown};
use crate::problem::Problem;

pub static COMMANDS: &[Command] = &[
    Command::of::<scenes::List>(),
    Command::of::<scenes::New>(),
    Command::of::<scenes::Items>(),
    Command::of::<items::Place>(),
    Command::of::<moves::Move>(),
    Command::of::<properties::Set>(),
    Command::of::<moves::Snap>(),
    Command::of::<items::Duplicate>(),
    Command::of::<items::Remove>(),
    Command::of::<groups::Group>(),
    Command::of::<groups::Ungroup>(),
    Command::of::<scenes::Sort>(),
    Command::of::<scene_layers::New>(),
    Command::of::<scene_layers::Move>(),
    Command::of::<scene_layers::Remove>(),
    Command::of::<keyframes::Set>(),
    Command::of::<keyframes::Remove>(),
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

/// A command's parameters. Their doc comments are its help, at every frontend.
pub(super) trait Action: clap::Args + Serialize + DeserializeOwned + JsonSchema {
    /// On the command line, each `_` is a space.
    const NAME: &str;
    const EFFECT: Effect;

    fn run(self, draft: &mut Draft) -> Outcome<Reply>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Reads,
    EditsScene,
    EditsSite,
    /// Decides on a proposal, which is for people only.
    Reviews,
    /// Turns the edits in memory into a proposal.
    Proposes,
    Undoes,
    Redoes,
}

type Params = Map<String, Json>;

/// An [`Action`] without its type.
pub struct Command {
    pub name: &'static str,
    pub effect: Effect,
    arguments: fn(clap::Command) -> clap::Command,
    params: fn(&clap::ArgMatches) -> Result<Params, clap::Error>,
    schema: fn() -> Params,
    run: fn(Params, &mut Draft) -> Outcome<Reply>,
}

// What any command that changes something takes beside its own parameters.
#[derive(Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct DryRun {
    /// Show the diff and change nothing
    #[arg(long)]
    pub dry_run: bool,
}

// And what one that edits a scene takes.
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
            run: |params, draft| read_params::<A>(&params)?.run(draft),
        }
    }

    pub fn offered_by(frontend: Frontend) -> impl Iterator<Item = &'static Self> {
        COMMANDS.iter().filter(move |command| match command.effect {
            Effect::Reads | Effect::EditsScene | Effect::EditsSite => true,
            Effect::Reviews => frontend != Frontend::Agent,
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

    pub(super) fn run(&self, params: &Params, draft: &mut Draft) -> Outcome<Reply> {
        (self.run)(params.clone(), draft)
    }

    fn takes_dry_run(&self) -> bool {
        self.effect != Effect::Reads
    }

    fn takes_precondition(&self) -> bool {
        self.effect == Effect::EditsScene
    }
}

/// A JSON Schema with nothing to look up, which every client can read.
pub fn schema_of<T: JsonSchema>() -> Params {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let mut schema = std::mem::take(settings.into_generator().into_root_schema_for::<T>().ensure_object());
    schema.shift_remove("title");
    schema.entry("properties").or_insert_with(|| Params::new().into());
    schema.insert("additionalProperties".into(), false.into());
    schema
}

/// The members of `params` that are not null, if `schema` knows them all.
pub fn known_params(params: Json, schema: &Params) -> Outcome<Params> {
    let mut params = match params {
        Json::Null => Params::new(),
        Json::Object(params) => params,
        _ => return Err(Problem::error("the parameters must be a JSON object").into()),
    };
    let known: Vec<&str> = schema["properties"].as_object().into_iter().flatten().map(|(name, _)| &**name).collect();
    let hint = if known.is_empty() { "it takes none".into() } else { format!("it takes `{}`", known.join("`, `")) };
    let strangers = params.keys().filter(|name| !known.contains(&name.as_str()));
    let problems: Vec<_> = strangers.map(|name| unknown("parameter", name, known.iter().copied(), &hint)).collect();
    params.retain(|_, value| !value.is_null());
    if problems.is_empty() { Ok(params) } else { Err(problems) }
}

pub fn read_params<T: DeserializeOwned>(params: &Params) -> Result<T, Problem> {
    let read = |params: Params| serde_json::from_value::<T>(params.into()).map_err(|error| error.to_string());
    read(params.clone()).map_err(|error| {
        // serde does not say which one it was reading. It is the one without which the error is another.
        let without = |name: &String| read(params.clone().into_iter().filter(|(other, _)| other != name).collect());
        let suspects = params.keys().map(|name| (name, without(name).err().unwrap_or_default()));
        let suspects = suspects.filter(|(_, other)| *other != error && !error.starts_with("missing"));
        let (required, optional): (Vec<_>, Vec<_>) = suspects.partition(|(_, other)| other.starts_with("missing"));
        match optional.first().or(required.first().filter(|_| required.len() == 1)).map(|(name, _)| name) {
            Some(name) => Problem::error(format!("`{name}` is wrong: {error}")),
            None => Problem::error(error.replace("field", "parameter")),
        }
    })
}

fn from_matches<T: clap::FromArgMatches + Serialize>(matches: &clap::ArgMatches) -> Result<Params, clap::Error> {
    let json = serde_json::to_value(T::from_arg_matches(matches)?).and_then(serde_json::from_value);
    json.map_err(|error| clap::Error::raw(clap::error::ErrorKind::InvalidUtf8, error))
}
