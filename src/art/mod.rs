//! Objects' pixels: text maps, blocks and rigs.
