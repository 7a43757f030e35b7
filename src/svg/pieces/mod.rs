//! Still art to markup.
