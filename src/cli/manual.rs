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
    writeln!(page, "| Command | What it does |\n|---|---|")?;
    for command in &commands {
        let (name, about) = (name(command), command.get_about().expect("every command has its help"));
        writeln!(page, "| [`{name}`](#{}) | {} |", name.replace(' ', "-"), cell(&about.to_string()))?;
    }
    writeln!(page, "\n{EXIT_CODES}\n\nEvery command takes these options:")?;
    table(root.get_arguments().filter(|argument| argument.is_global_set()), &mut page)?;
    for mut command in commands {
        let about = command.get_long_about().or(command.get_about()).map(ToString::to_string).unwrap_or_default();
        let about = about.split("\n\n").map(|paragraph| paragraph.trim_end_matches('.')).join(". ");
        let usage = command.render_usage().to_string().replace("Usage: ", "");
        writeln!(page, "\n## {}\n\n{about}.\n\n```text\n{usage}\n```", name(&command))?;
        table(command.get_arguments().filter(|argument| !argument.is_global_set()), &mut page)?;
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

fn table<'a>(arguments: impl Iterator<Item = &'a Arg>, page: &mut String) -> std::fmt::Result {
    let arguments = arguments.filter(|argument| argument.get_id() != "help" && !argument.is_hide_set()).collect_vec();
    if !arguments.is_empty() {
        writeln!(page, "\n| Argument | Meaning |\n|---|---|")?;
    }
    for argument in arguments {
        let mut help = argument.get_help().map(ToString::to_string).unwrap_or_default();
        if argument.get_action().takes_values() {
            let choices =
                argument.get_possible_values().iter().map(|value| format!("`{}`", value.get_name())).join(", ");
            let defaults = argument.get_default_values().iter().map(|value| value.display()).join(", ");
            for (label, text) in
                [("one of", choices), ("default:", defaults)].iter().filter(|(_, text)| !text.is_empty())
            {
                write!(help, " [{label} {text}]")?;
            }
        }
        let short = argument.get_short().map_or(String::new(), |letter| format!("-{letter}, "));
        writeln!(page, "| `{short}{argument}` | {} |", cell(help.trim()))?;
    }
    Ok(())
}

/// Markdown would take `<use>` for a tag, but not in code, where it shows a backslash as it is.
fn cell(text: &str) -> String {
    let parts = text.split('`').zip([false, true].into_iter().cycle());
    parts
        .map(|(part, is_code)| if is_code { part.into() } else { part.replace('<', "\\<") })
        .join("`")
        .replace('|', "\\|")
}
