//! `scene`, `object` and `proposal`: the edit registry as subcommands.

use std::path::PathBuf;

use clap::ArgMatches;
use clap::error::ErrorKind;
use itertools::Itertools;
use serde_json::{Map, Value};

use super::{Global, Outcome, ask_for_site, sites_with};
use crate::edit::{Command, Frontend, Session};
use crate::problem::Problem;
use crate::publish::Status;

/// The help of the subcommands that only hold other subcommands.
const TOPICS: &[(&str, &str)] = &[
    ("scene", "List and edit scenes, keeping them in depth order"),
    ("layer", "Add, move and remove a scene's layers"),
    ("grid", "Add, paint and fill grids"),
    ("key", "Set, move and remove the keys of tracks"),
    ("image", "Set and remove the PNGs and films that a scene publishes"),
    ("route", "Set and remove routes"),
    ("object", "List, show and make objects, and set their footprints"),
    ("proposal", "Review the edits that agents have saved"),
];

pub struct Args {
    command: &'static Command,
    params: Map<String, Value>,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    super::finish_writes_on_interrupt();
    let scene = args.params.get("scene").and_then(Value::as_str);
    let reply =
        Session::new(&one_manifest(global, scene)?, Frontend::Cli).run(args.command.name, args.params.into())?;
    global.print(&reply.problems, || reply.json(), || reply.text())?;
    Ok(Status::Fine)
}

/// The site to edit: the only one, or the only one with this scene.
pub fn one_manifest(global: &Global, scene: Option<&str>) -> Result<PathBuf, Problem> {
    let all = global.manifests()?;
    if let [only] = &all[..] {
        return Ok(only.clone());
    }
    let holders = scene.map(|name| sites_with(&all, |site| site.scene_path(name).is_some()));
    let only = holders.into_iter().flatten().exactly_one();
    only.map_err(|_| ask_for_site(format!("there are {} sites here", all.len()), &all))
}

/// Adds the commands whose names start with `words`, each under its next word.
fn add_below(parent: clap::Command, words: &[&str]) -> clap::Command {
    let names = Command::offered_by(Frontend::Cli).map(|command| (command, command.name.split('_').collect_vec()));
    let below = names.filter(|(_, name)| name.starts_with(words)).unique_by(|(_, name)| name[words.len()]);
    parent.subcommands(below.map(|(command, name)| {
        let word = name[words.len()];
        if name.len() == words.len() + 1 {
            return command.augment(clap::Command::new(word));
        }
        let (_, about) = TOPICS.iter().find(|(topic, _)| *topic == word).expect("every topic has its help");
        let topic = clap::Command::new(word).about(about).subcommand_required(true).arg_required_else_help(true);
        // Setting up every edit command would take a third of the time of a small conversion.
        if words.is_empty() { topic.defer(add_to_topic) } else { add_below(topic, &name[..=words.len()]) }
    }))
}

fn add_to_topic(topic: clap::Command) -> clap::Command {
    let word = topic.get_name().to_owned();
    add_below(topic, &[&word])
}

impl clap::Subcommand for Args {
    fn augment_subcommands(command: clap::Command) -> clap::Command {
        add_below(command, &[])
    }

    fn augment_subcommands_for_update(command: clap::Command) -> clap::Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        Command::offered_by(Frontend::Cli).any(|command| command.name.split('_').next() == Some(name))
    }
}

impl clap::FromArgMatches for Args {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let levels = std::iter::successors(matches.subcommand(), |(_, matches)| matches.subcommand()).collect_vec();
        let name = levels.iter().map(|(word, _)| word).join("_");
        let found = Command::offered_by(Frontend::Cli).find(|command| command.name == name).zip(levels.last());
        let (command, (_, matches)) = found.ok_or_else(|| clap::Error::new(ErrorKind::MissingSubcommand))?;
        Ok(Self { command, params: command.params(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|args| *self = args)
    }
}
