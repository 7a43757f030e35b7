//! The preview and editor's web server.
