//! Standard output and standard error. Styles reach only a terminal that wants them, and a closed pipe is no error.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;

use crate::problem::Problem;
use crate::report::{self, github};

/// Prints text for people, which may have ANSI styles.
pub fn print(text: &str) -> Result<(), Problem> {
    write(anstream::stdout(), for_log(text).as_bytes())
}

/// Prints exactly these bytes.
pub fn print_raw(bytes: impl AsRef<[u8]>) -> Result<(), Problem> {
    write(io::stdout(), bytes.as_ref())
}

/// Prints JSON on one line, or indented on a terminal.
pub fn print_json(value: &impl Serialize) -> Result<(), Problem> {
    let pretty = io::IsTerminal::is_terminal(&io::stdout());
    let json = if pretty { serde_json::to_string_pretty(value) } else { serde_json::to_string(value) };
    let json = json.map_err(|error| Problem::error(format!("cannot write JSON: {error}")))?;
    // The same JSON, without what a CI runner would take for a command.
    print_raw(json.replace("##[", "##\\u005b") + "\n")
}

/// Prints problems on standard error, with their snippets.
pub fn problems(problems: &[Problem]) {
    let text: String = problems.iter().map(report::problems::render).collect();
    let _ = write(anstream::stderr(), for_log(&text).as_bytes());
    annotate(problems);
}

/// Under GitHub Actions, prints problems as annotations, on standard error so that the result stays clean.
pub fn annotate(problems: &[Problem]) {
    if is_github() {
        let workspace =
            std::env::var_os("GITHUB_WORKSPACE").map(PathBuf::from).or_else(|| std::env::current_dir().ok());
        let workspace = crate::disk::resolve(&workspace.unwrap_or_default());
        let text: String = problems.iter().map(|problem| github::annotation(problem, &workspace)).collect();
        let _ = write(io::stderr(), text.as_bytes());
    }
}

fn is_github() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

fn for_log(text: &str) -> String {
    if is_github() { github::defused(text) } else { text.to_owned() }
}

fn write(mut stream: impl Write, bytes: &[u8]) -> Result<(), Problem> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::error(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}

/// A progress bar that appears on a terminal once a run has lasted a while. Dropping it clears it.
pub struct Progress(ProgressBar);

impl Progress {
    const AFTER: Duration = Duration::from_millis(300);

    /// `label` is an indicatif template.
    pub fn start(label: &str) -> Self {
        let style = ProgressStyle::with_template(&format!("{{bar:30}} {label}")).expect("the template is valid");
        Self(ProgressBar::hidden().with_style(style))
    }

    pub fn step(&self, total: usize) {
        self.0.set_length(total as u64);
        if self.0.is_hidden() && self.0.elapsed() > Self::AFTER {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(1);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
