//! The routes of items and groups.

use std::str::FromStr;

use serde_json::Number;

use super::prelude::*;
use crate::edit::params::Numbers;

/// A tile to walk to, as `[col, row]`, or milliseconds to stand still, as `{ "wait": MS }`
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields, expecting = "expected `[col, row]` or `{ \"wait\": MS }`")]
enum Stop {
    Tile(Numbers<2>),
    Wait { wait: u32 },
}

impl FromStr for Stop {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let wait = || Some(Self::Wait { wait: text.strip_prefix("wait=")?.parse().ok()? });
        text.parse().ok().map(Self::Tile).or_else(wait).ok_or("expected `COL,ROW` or `wait=MS`")
    }
}

/// Give an item or a group a route, or change the stops or the speed of the one it has
///
/// It walks from its own tile through each stop and back, and finds its way round what stands between.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Set {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: Subject,
    /// The stops in order, which replace the old ones. On the command line, repeat it with `COL,ROW` or `wait=MS`
    #[arg(long, value_name = "STOP", allow_hyphen_values = true)]
    #[serde(default)]
    via: Vec<Stop>,
    /// Tiles a second
    #[arg(long)]
    speed: Option<Number>,
}

impl Action for Set {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        self.subject.edit(draft, |outline, path, _| {
            let (name, entry) = (outline.name(path), outline.entry_mut(path));
            let mut route = entry.get("route").map(|route| route.data()).filter(Json::is_object).unwrap_or(json!({}));
            if !self.via.is_empty() {
                route["via"] = json!(self.via);
            } else if route.get("via").is_none() || self.speed.is_none() {
                return refuse("the route needs its stops", "give each as `--via COL,ROW` or `--via wait=MS`");
            }
            if let Some(speed) = self.speed {
                route["speed"] = speed.into();
            }
            entry.set("route", route, &key_order::ENTRY);
            Ok(format!("set the route of {name}"))
        })
    }
}

/// Take away the route of an item or a group
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Remove {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: Subject,
}

impl Action for Remove {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        self.subject.edit(draft, |outline, path, _| {
            let (name, entry) = (outline.name(path), outline.entry_mut(path));
            if entry.get("route").is_none() {
                return refuse(format!("{name} has no route"), "`scene route set` gives it one");
            }
            entry.set("route", Json::Null, &[]);
            Ok(format!("removed the route of {name}"))
        })
    }
}
