//! What is behind what: each node's box and reach, and the rest order of each list. `docs/depth.md` has the rules.

mod encounters;
mod node;
mod order;
mod reach;
mod review;
mod depth_box;
mod node_at;
#[cfg(test)]
mod tests;

pub use encounters::{Encounter, encounters};
pub use node::{NodeKind, List, Node};
pub use review::{disorder, review};
pub use depth_box::DepthBox;
pub use node_at::NodeAt;
