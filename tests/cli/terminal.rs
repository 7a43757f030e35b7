use crate::support::sites::{WALK, each, site};
use crate::support::{Run, Sandbox};

#[test]
fn a_build_prints_a_row_for_each_output() {
    let site = site();
    site.write("scenes/walk.json5", WALK);
    let walk = &site.json(&["build", "walk"])["outputs"][0];
    site.write("budgets.toml", format!("[default]\ngzip = {}", 2 * walk["gzip"].as_u64().unwrap()));
    let table = site.run(&["build"]).exits(0).stdout.replace(',', "");
    let row = |name| table.lines().find(|line| line.starts_with(name)).unwrap().split_whitespace().collect::<Vec<_>>();
    assert_eq!(row("output"), ["output", "raw", "gzip", "budget", "copies"]);
    assert_eq!(
        row("walk.svg").join(" "),
        format!("walk.svg {} {} █████░░░░░ 50% gzip 2 cached", walk["raw"], walk["gzip"])
    );
    assert_eq!(row("a.svg").last(), Some(&"built"));
}

#[test]
fn a_problem_shows_its_place_its_line_and_what_to_do() {
    let site = site();
    site.edit("scenes/a.json5", "'red'", "'wal'");
    let snippet = "
 --> scenes/a.json5:3:21
  |
3 |   items: [{ object: 'wal', at: { px: [0, 0] } }],
  |                     ^^^^^
";
    let run = site.run(&["build"]).exits(1).says("did you mean `wall`?");
    assert!(run.stderr.contains(snippet), "{}", run.stderr);
}

#[test]
fn a_mistake_in_usage_exits_with_two() {
    let site = site();
    let mistakes = [
        "",
        "biuld",
        "build --jobs 0",
        "render a",
        "render a --out x.png --time -1",
        "render a --out x.png --time nan",
        "report --format pdf",
    ];
    for args in mistakes {
        site.run(&args.split_whitespace().collect::<Vec<_>>()).exits(2);
    }
}

#[test]
fn a_failure_before_any_work_is_still_json() {
    let report = Sandbox::new().run(&["build", "--json", "--site", "nowhere"]).exits(1).json();
    assert_eq!(report["status"], "failed");
    assert_eq!(each(&report["problems"], "severity"), ["error"]);
}

#[test]
fn colour_needs_a_terminal_or_a_request_and_no_color_wins() {
    let site = site();
    site.write("scenes/a.json5", "{");
    let is_coloured = |variables: &[(&str, &str)]| {
        let run = Run::of(site.command(&["build"]).envs(variables.iter().copied()));
        [run.stdout, run.stderr].map(|text| text.contains('\u{1b}'))
    };
    assert_eq!(is_coloured(&[]), [false; 2]);
    assert_eq!(is_coloured(&[("CLICOLOR_FORCE", "1")]), [true; 2]);
    assert_eq!(is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), [false; 2]);
}

#[test]
fn knows_its_version_and_completes_its_commands() {
    let folder = Sandbox::new();
    folder.run(&["--version"]).exits(0).says(env!("CARGO_PKG_VERSION"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        folder.run(&["completions", shell]).exits(0).says("no-cache");
    }
}

fn on_github(site: &Sandbox, args: &[&str]) -> Run {
    let mut command = site.command(args);
    Run::of(
        command.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", site.path("")).current_dir(site.path("scenes")),
    )
}

#[test]
fn under_github_actions_problems_are_annotations_and_the_json_stays_clean() {
    let site = site();
    site.write("scenes/50%, off.json5", "{\n  itmes: [] }");
    let run = on_github(&site, &["check", "--json"]).exits(1);
    assert_eq!(run.json()["status"], "failed");
    run.says("::error file=scenes/50%25%2C off.json5,line=2,col=3,title=pixpub::").says("%0Adid you mean `items`?");
    assert!(!site.run(&["check"]).stderr.contains("::error"));
}

#[test]
fn a_source_cannot_write_a_workflow_command() {
    let site = site();
    site.edit("scenes/a.json5", "'red'", r"'x\n::notice::forged\r::notice::forged ##[notice]forged'");
    for args in [&["build"][..], &["build", "--json"], &["report", "--format", "html"]] {
        let run = on_github(&site, args).exits(1);
        let log = run.stdout + &run.stderr;
        let (commands, text): (Vec<_>, Vec<_>) =
            log.split(['\n', '\r']).partition(|line| line.trim().starts_with("::"));
        assert!(matches!(commands[..], [only] if only.starts_with("::error file=scenes/a.json5,")), "{log}");
        assert!(!text.concat().contains("##["), "{log}");
    }
}

#[test]
fn a_dash_for_a_path_and_two_formats_to_print_are_usage_errors() {
    let site = site();
    site.run(&["convert", "a.gif", "-o", "-"]).exits(2).says("/dev/stdout");
    site.run(&["build", "--out", "-"]).exits(2);
    site.run(&["report", "--format", "html", "--json"]).exits(2).says("--out");
    assert_eq!(site.json(&["report", "--format", "html", "--out", "report.html"])["status"], "fine");
}
