//! Moving an entry earlier or later in its list.

use std::ops::Range;

use super::prelude::*;
use crate::edit::outline::{run_around, split};
use crate::edit::params::Address;
use crate::edit::position;
use crate::edit::text::Node;
use crate::model::DepthOrder;

/// Move an item or a group earlier or later in its list. In a side view, what comes later is in front
///
/// The other views sort by depth, so there the order only settles ties. A variant moves with its whole run.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
#[command(group = clap::ArgGroup::new("target").required(true))]
pub struct Order {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: Subject,
    /// Put it just before this entry of its list, and so behind it
    #[arg(long, value_name = "OTHER", group = "target")]
    before: Option<Address>,
    /// Put it just after this entry of its list, and so in front of it
    #[arg(long, value_name = "OTHER", group = "target")]
    after: Option<Address>,
    /// Move it so many places later, or earlier if N is negative. It stops at the ends of the list
    #[arg(long, value_name = "N", group = "target", allow_negative_numbers = true)]
    by: Option<i32>,
}

impl Action for Order {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        self.subject.edit(draft, |outline, path, site| {
            let (holder, index) = split(path);
            let mut spans = spans(outline.entry(&holder).list("items"));
            let own = spans.remove(spans.partition_point(|span| span.end <= index));
            let count_before = |index| spans.partition_point(|span| span.end <= index);
            let place_of = |other| match split(&outline.find(other)?) {
                (list, _) if list != holder => refuse(
                    "the two are not in the same list",
                    "name the group round one of them, or move it there with `scene set --group`",
                ),
                (_, index) if own.contains(&index) => {
                    refuse("it cannot pass itself, or a variant of its own run", "name another entry")
                }
                (_, index) => Ok(count_before(index)),
            };
            let place = match (&self.before, &self.after, self.by) {
                (Some(other), None, None) => place_of(other)?,
                (None, Some(other), None) => place_of(other)? + 1,
                (None, None, Some(by)) => count_before(index).saturating_add_signed(by as isize).min(spans.len()),
                _ => return refuse("it is not clear where to put it", "give one of `--before`, `--after` and `--by`"),
            };
            let way = match place.checked_sub(1) {
                Some(previous) => format!("after {}", outline.name(&holder.child(spans[previous].end - 1))),
                None => "first in its list".into(),
            };
            let is_sorted = position::projection(outline, site).view.order != DepthOrder::File;
            let caveat = if is_sorted { ", where depth allows it" } else { "" };
            let summary = format!("put {} {way}{caveat}", outline.name(path));
            spans.insert(place, own);
            outline.list_mut(&holder)?.reorder(&spans.into_iter().flatten().collect_vec());
            Ok(summary)
        })
    }
}

/// The indices of each thing that is ordered as one: a run of variants, or any other entry.
fn spans(list: &[Node]) -> Vec<Range<usize>> {
    let starting_at = |index| (index < list.len()).then(|| run_around(list, index));
    std::iter::successors(starting_at(0), |span| starting_at(span.end)).collect()
}
