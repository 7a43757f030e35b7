//! What is behind what: each node's box and reach, and the rest order of each list. `docs/depth.md` has the rules.

mod encounters;
mod node;
mod order;
mod reach;
mod review;
mod solid;
mod stance;
#[cfg(test)]
mod tests;

pub use encounters::{Encounter, encounters};
pub use node::{Kind, List, Node};
pub use review::{disorder, review};
pub use solid::Solid;
pub use stance::Stance;
