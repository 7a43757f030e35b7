//! Making and dissolving groups.

use super::prelude::*;
use super::properties::INTERACTION_KEYS;
use crate::edit::outline::{run_around, split};
use crate::edit::params::{Address, Depth};
use crate::edit::text::Node;
use crate::report::count;

/// Put items in a new group, which sorts as one thing
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Group {
    /// The scene's name
    scene: String,
    /// The ids or paths of items and groups in one list
    #[arg(required = true, value_name = "ITEM")]
    items: Vec<Address>,
    /// A name for commands and tracks to call it by
    #[arg(long)]
    id: Option<String>,
    /// A class for the page's CSS
    #[arg(long)]
    class: Option<String>,
    /// The group's `depth`; by default the one that all its members have
    #[arg(long)]
    depth: Option<Depth>,
}

impl Action for Group {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        draft.edit(&self.scene, |outline, _| {
            let paths: Vec<_> = self.items.iter().map(|item| outline.find(item)).try_collect()?;
            let (holders, indices): (Vec<_>, Vec<_>) = paths.iter().sorted().dedup().map(split).unzip();
            let Ok(holder) = holders.iter().all_equal_value() else {
                return refuse("a group is made of one or more items of the same list", "ungroup them first");
            };
            let class = self.class.filter(|class| !class.is_empty());
            let group = outline.group(holder, &indices, class.map_or(json!({}), |class| json!({ "class": class })))?;
            group.set("id", self.id.filter(|id| !id.is_empty()), &key_order::ENTRY);
            if let Some(depth) = self.depth {
                group.set("depth", depth.data(), &key_order::ENTRY);
            }
            Ok(Reply::new(format!("grouped {}", count(indices.len(), "item"))).about(group.id))
        })
    }
}

/// Replace a group by its members. They take its `depth`, `walkable` and `solid`, unless they have their own
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Ungroup {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: Subject,
}

impl Action for Ungroup {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        draft.edit(&self.subject.scene, |outline, _| {
            let path = outline.find_group(&self.subject.item)?;
            let id = outline.entry(&path).text("id").map(String::from);
            if outline.entry(&path).get("route").is_some() || id.is_some_and(|id| outline.track_mut(&id).is_some()) {
                let message = format!("{} moves as one, which its members would not", outline.name(&path));
                return refuse(message, "remove its route, or the keys of its track, first");
            }
            let (holder, index) = split(&path);
            if let Some(key) = INTERACTION_KEYS.into_iter().find(|key| outline.entry(&path).get(key).is_some()) {
                return refuse(
                    format!("ungrouping would lose the group's `{key}`"),
                    "remove it first, or move it to a member",
                );
            }
            let members = outline.list_mut(&path)?.take_all();
            let summary = format!("ungrouped {}", count(members.len(), "item"));
            let subject = members.first().map(|first| first.id);

            let list = outline.list_mut(&holder)?;
            // The members go after the group's variant run, or they would cut it in two.
            let run = run_around(list.children(), index);
            let inherited = [("depth", run.start), ("walkable", index), ("solid", index)]
                .map(|(key, owner)| (key, list.children()[owner].get(key).map(Node::data)));
            for mut member in members.into_iter().rev() {
                for (key, value) in &inherited {
                    if member.get(key).is_none() {
                        member.set(key, value.clone(), &key_order::ENTRY);
                    }
                }
                list.insert(run.end, member);
            }
            list.remove(index);
            Ok(Reply::new(summary).about(subject))
        })
    }
}
