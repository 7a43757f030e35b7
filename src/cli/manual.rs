//! `docs/cli.md` is made from the commands' own definitions, and this test keeps it so.

use std::fmt::Write;
use std::fs;

use clap::{Arg, Command, CommandFactory};
use itertools::Itertools;

use super::{Cli, EXIT_CODES};

const REGENERATE: &str = "PIXPUB_UPDATE_DOCS=1 cargo test --lib manual";

#[test]
fn the_manual_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/cli.md");
    let page = page().unwrap();
    if std::env::var_os("PIXPUB_UPDATE_DOCS").is_some() {
        fs::write(path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap().lines().eq(page.lines()), "docs/cli.md is stale; run `{REGENERATE}`");
}

fn page() -> Result<String, std::fmt::Error> {
    let mut root = Cli::command();
    root.build();
    let commands = leaves(&mut root);
    let mut page = format!("# Commands\n\n<!-- Made from the commands' definitions by `{REGENERATE}`. -->\n\n");
    for (_, topic) in &commands.iter().map(name).chunk_by(|name| name.rsplit_once(' ').map(|(topic, _)| topic)) {
        writeln!(page, "- {}", topic.map(|name| format!("[`{name}`](#{})", name.replace(' ', "-"))).join(", "))?;
    }
    writeln!(page, "\n{EXIT_CODES}\n\nEvery command takes these options:")?;
    table(&rows(root.get_arguments().filter(|argument| argument.is_global_set())), &mut page)?;

    let own_rows = |command: &Command| rows(command.get_arguments().filter(|argument| !argument.is_global_set()));
    let all = commands.iter().flat_map(own_rows).collect_vec();
    let is_common = |row: &&Row| all.iter().filter(|other| other == row).count() > 2;
    let shared = all.iter().filter(is_common).unique_by(|(argument, _)| argument).cloned().collect_vec();
    writeln!(page, "\nSeveral commands take these:")?;
    table(&shared, &mut page)?;
    for mut command in commands {
        let about = command.get_long_about().or(command.get_about()).expect("every command has its help").to_string();
        let about = about.split("\n\n").map(|paragraph| paragraph.trim_end_matches('.')).join(". ");
        let usage = command.render_usage().to_string().replace("Usage: ", "");
        writeln!(page, "\n## {}\n\n{about}.\n\n```text\n{usage}\n```", name(&command))?;
        let (common, own): (Vec<_>, Vec<_>) = own_rows(&command).into_iter().partition(|row| shared.contains(row));
        table(&own, &mut page)?;
        let options = common.iter().filter_map(|(argument, _)| argument.split(' ').find(|word| word.starts_with("--")));
        if let options @ [_, ..] = &options.collect_vec()[..] {
            writeln!(page, "\n[Shared options](#commands): `{}`.", options.join("`, `"))?;
        }
    }
    Ok(page)
}

fn leaves(command: &mut Command) -> Vec<Command> {
    if !command.has_subcommands() {
        return vec![command.clone()];
    }
    command.get_subcommands_mut().filter(|below| below.get_name() != "help").flat_map(leaves).collect()
}

fn name(command: &Command) -> &str {
    command.get_bin_name().unwrap_or_default().trim_start_matches("pixpub ")
}

/// An argument as it is typed, and its help.
type Row = (String, String);

fn rows<'a>(arguments: impl Iterator<Item = &'a Arg>) -> Vec<Row> {
    let row = |argument: &Arg| {
        let mut help = argument.get_help().map(ToString::to_string).unwrap_or_default();
        let choices = argument.get_possible_values().iter().map(|value| format!("`{}`", value.get_name())).join(", ");
        let defaults = argument.get_default_values().iter().map(|value| value.display()).join(", ");
        for (label, text) in [("one of", choices), ("default:", defaults)] {
            if argument.get_action().takes_values() && !text.is_empty() {
                help += &format!(" [{label} {text}]");
            }
        }
        let short = argument.get_short().map_or(String::new(), |letter| format!("-{letter}, "));
        (format!("{short}{argument}"), cell(help.trim()))
    };
    arguments.filter(|argument| argument.get_id() != "help" && !argument.is_hide_set()).map(row).collect()
}

fn table(rows: &[Row], page: &mut String) -> std::fmt::Result {
    if !rows.is_empty() {
        writeln!(page, "\n| Argument | Meaning |\n|---|---|")?;
    }
    rows.iter().try_for_each(|(argument, help)| writeln!(page, "| `{argument}` | {help} |"))
}

/// Markdown would take `<use>` for a tag, but not in code, where it shows a backslash as it is.
fn cell(text: &str) -> String {
    let parts = text.split('`').zip([false, true].into_iter().cycle());
    parts
        .map(|(part, is_code)| if is_code { part.into() } else { part.replace('<', "\\<") })
        .join("`")
        .replace('|', "\\|")
}
