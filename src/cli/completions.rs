use clap::CommandFactory;

use super::{Cli, Outcome, console};
use crate::publish::Status;

#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "pixpub", &mut script);
    console::print_raw(script)?;
    Ok(Status::Fine)
}
