use super::{Global, Outcome};
use crate::publish::Status;

pub fn run(global: &Global) -> Outcome {
    super::finish_writes_on_interrupt();
    crate::mcp::serve(&super::edit::one_manifest(global, None)?)?;
    Ok(Status::Fine)
}
