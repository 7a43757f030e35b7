//! Pictures, animations, maps and palettes from artists' tools.
