//! Runs the shell examples of a page of the manual.

use super::{Run, Sandbox};

/// Runs the `cd` and `pixpub` commands of the page's `sh` blocks, but for `watch`, which never ends. Each must succeed.
/// Returns how often pixpub ran.
#[track_caller]
pub fn run_examples(site: &Sandbox, page: &str) -> usize {
    let lines = page.split("```sh\n").skip(1).flat_map(|block| block.split("```").next().unwrap().lines());
    let commands = lines.flat_map(|line| line.split(" #").next().unwrap().split("&&"));
    let (mut folder, mut count) = ("", 0);
    for command in commands {
        match command.split_whitespace().collect::<Vec<_>>()[..] {
            ["cd", into] => folder = into,
            ["pixpub", "watch", ..] => {}
            ["pixpub", ref args @ ..] => {
                Run::of(site.command(args).current_dir(site.path(folder))).exits(0);
                count += 1;
            }
            _ => {}
        }
    }
    count
}
