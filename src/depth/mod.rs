//! What is behind what: each node's box and reach, and the rest order of each list. `docs/depth.md` has the rules.

mod cycles;
mod depth_box;
mod encounters;
mod node;
mod node_at;
mod order;
mod reach;
mod review;
#[cfg(test)]
mod tests;
mod written;

pub use depth_box::DepthBox;
pub use encounters::{Encounter, encounters};
pub use node::{List, Node, NodeKind};
pub use node_at::NodeAt;
pub use review::{disorder, review};
pub use written::Written;
