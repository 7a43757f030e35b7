//! The static site generator of the project that a new site is in, known by the name of its configuration file.

use std::path::{Path, PathBuf};

const SCRIPTS: &[&str] = &["js", "mjs", "cjs", "ts", "mts", "cts"];
const DATA: &[&str] = &["toml", "yaml", "yml", "json"];

pub struct Generator {
    pub name: &'static str,
    /// The folder whose files it serves as they are, unless its configuration names another.
    pub usual_folder: PathBuf,
}

/// Looks in `folder` and then in each folder above it, up to the root of the repository.
pub fn find(folder: &Path) -> Option<Generator> {
    for project in folder.ancestors() {
        let generator = detect(project);
        if generator.is_some() || project.join(".git").exists() {
            return generator;
        }
    }
    None
}

fn detect(project: &Path) -> Option<Generator> {
    let has = |stems: &[&str], extensions: &[&str]| {
        itertools::iproduct!(stems, extensions).any(|(stem, end)| project.join(format!("{stem}.{end}")).is_file())
    };
    let (name, folder) = if has(&["astro.config"], SCRIPTS) {
        ("Astro", "public")
    } else if has(&["eleventy.config", ".eleventy"], SCRIPTS) {
        // Eleventy copies no folder by default. But it serves its output folder, and never empties it.
        ("Eleventy", "_site")
    } else if has(&["hugo", "config/_default/hugo", "config/_default/config"], DATA) {
        ("Hugo", "static")
    } else if has(&["zola"], &["toml"]) {
        ("Zola", "static")
    } else if has(&["config"], DATA) && project.join("content").is_dir() {
        // Many other programs have a `config.toml`, but no `content/` beside it.
        ("Hugo or Zola", "static")
    } else {
        return None;
    };
    Some(Generator { name, usual_folder: project.join(folder) })
}
