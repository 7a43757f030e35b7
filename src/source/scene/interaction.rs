//! The keys by which an entry answers the page: `state`, `hover`, `click`, `href`, `title` and `data`.

use crate::model::{Entry, Interaction, Item, Object};
use crate::source::context::LoadContext;
use crate::source::object::find_state;
use crate::source::syntax::Field;

const SCHEMES: [&str; 3] = ["http", "https", "mailto"];

/// The index of the `state` of an item or a key that draws `object`.
pub fn state(holder: Field, object: Option<&Object>, cx: &mut LoadContext) -> Option<usize> {
    find_state(state_names(object?), holder.get("state")?, cx)
}

/// An item's `data`, by the attributes' full names.
pub fn data(item: Field, cx: &mut LoadContext) -> Vec<(String, String)> {
    let attribute = |(name, key, value): (&str, Field, Field)| {
        let attribute = format!("data-{name}");
        if !is_data_attribute(&attribute) {
            let hint = "use a to z, digits, `-`, `_` and `.`";
            cx.error(key, format!("an item cannot have the attribute `{attribute}`"), hint);
        }
        Some((attribute, value.string()?))
    };
    item.members_of("data").filter_map(attribute).collect()
}

/// Capitals are refused because HTML would fold them and XML not.
pub fn is_data_attribute(name: &str) -> bool {
    let is_plain = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_' | '.');
    name.strip_prefix("data-").is_some_and(|rest| !rest.is_empty() && rest.chars().all(is_plain))
}

pub fn of_item(field: Field, item: &Item, cx: &mut LoadContext) -> Interaction {
    read(field, || vec![item], cx)
}

pub fn of_group(field: Field, members: &[Entry], cx: &mut LoadContext) -> Interaction {
    if let Some(key) = field.key("href").filter(|_| Entry::walk(members).any(has_link)) {
        cx.error(key, "this link has another link inside it", "keep the `href` of either the group or its member");
    }
    read(field, || Entry::items_in(members).collect(), cx)
}

fn read<'a>(field: Field, items: impl Fn() -> Vec<&'a Item>, cx: &mut LoadContext) -> Interaction {
    let [hover, click] = ["hover", "click"].map(|key| pointer_state(field.get(key)?, &items(), cx));
    let title = field.get("title").and_then(Field::string).filter(|title| !title.trim().is_empty());
    if let Some(key) = field.key("href").filter(|_| title.is_none()) {
        cx.error(key, "a link needs a `title`", "add one that says where it leads; screen readers read it out");
    }
    Interaction { hover, click, href: field.get("href").and_then(|field| link(field, cx)), title }
}

/// The `hover` or `click` state that `field` names, which one of `items` must have.
fn pointer_state(field: Field, items: &[&Item], cx: &mut LoadContext) -> Option<String> {
    let name = field.name()?;
    let has_it = |item: &&Item| item.objects().any(|object| object.state(&name).is_some());
    // After an error, the member that has the state may be missing.
    if !items.iter().any(has_it) && !cx.has_errors() {
        let names: Vec<_> = items.iter().flat_map(|item| item.objects()).flat_map(|it| state_names(it)).collect();
        find_state(names.into_iter(), field, cx);
    }
    Some(name.into())
}

/// Browsers drop tabs, line breaks and outer spaces before they read a link's scheme, so those are refused too.
fn link(field: Field, cx: &mut LoadContext) -> Option<String> {
    let href = field.text()?;
    let scheme = href.split(['/', '?', '#']).next().and_then(|start| start.split_once(':')).map(|(scheme, _)| scheme);
    if href.is_empty() || href.trim() != href || href.contains(char::is_control) {
        cx.error(
            field,
            "a link cannot be empty, start or end with a space, or hold a tab or a line break",
            "type it anew",
        );
    } else if let Some(scheme) = scheme.filter(|scheme| !SCHEMES.iter().any(|known| scheme.eq_ignore_ascii_case(known)))
    {
        let hint = "a link is relative, or starts with `#`, `http:`, `https:` or `mailto:`";
        cx.error(field, format!("a link cannot start with `{scheme}:`"), hint);
    }
    Some(href.into())
}

fn state_names(object: &Object) -> impl Iterator<Item = &str> + Clone {
    object.states.iter().map(|state| state.name.as_str())
}

fn has_link(entry: &Entry) -> bool {
    let is_linked = |interaction: &Interaction| interaction.href.is_some();
    matches!(entry, Entry::Item(item) if is_linked(&item.interaction))
        || entry.groups().iter().any(|group| is_linked(&group.interaction))
}
