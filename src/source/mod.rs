//! A site's files, read into the model.
