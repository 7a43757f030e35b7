//! The command registry: typed edits to source text.
