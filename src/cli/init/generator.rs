//! The static site generator round a new site, and the folder that it serves as it is.

use std::fs;
use std::path::{Path, PathBuf};

const SCRIPTS: [&str; 6] = ["js", "mjs", "cjs", "ts", "mts", "cts"];
const DATA: [&str; 4] = ["toml", "yaml", "yml", "json"];

/// The generator's name and the folder. It looks upwards from `folder`, as far as the repository goes.
pub fn served_folder(folder: &Path) -> Option<(&'static str, PathBuf)> {
    for project in folder.ancestors() {
        if let Some((name, served)) = detect(project) {
            return Some((name, crate::source::tidy(&project.join(served))));
        }
        if project.join(".git").exists() {
            break;
        }
    }
    None
}

fn detect(project: &Path) -> Option<(&'static str, String)> {
    let read = |stems: &[&str], extensions: &[&str]| {
        let mut names = itertools::iproduct!(stems, extensions);
        names.find_map(|(stem, extension)| fs::read_to_string(project.join(format!("{stem}.{extension}"))).ok())
    };
    let depending_on =
        |package: &str| read(&["package"], &["json"])?.contains(&format!("\"{package}\"")).then(String::new);
    let setting =
        |config: &str, key: &str, default: &str| values_after(config, key).next().unwrap_or(default).to_owned();
    // Hugo and Zola may both have a `config.toml`, but spell this key differently.
    let config_with = |key: &str| read(&["config"], &DATA).filter(|config| config.to_lowercase().contains(key));

    if let Some(config) = read(&["astro.config"], &SCRIPTS).or_else(|| depending_on("astro")) {
        return Some(("Astro", setting(&config, "publicDir", "public")));
    }
    if let Some(config) = read(&["eleventy.config", ".eleventy"], &SCRIPTS).or_else(|| depending_on("@11ty/eleventy")) {
        // Eleventy copies only the folders that it is told to. But it serves its output folder, and never empties it.
        let copied = values_after(&config, "addPassthroughCopy").find(|folder| project.join(folder).is_dir());
        return Some(("Eleventy", copied.map_or_else(|| setting(&config, "output", "_site"), str::to_owned)));
    }
    let hugo = read(&["hugo", "config/_default/hugo", "config/_default/config"], &DATA);
    if let Some(config) = hugo.or_else(|| {
        config_with("baseurl").filter(|_| project.join("content").is_dir() || project.join("config.toml").is_file())
    }) {
        return Some(("Hugo", setting(&config, "staticDir", "static")));
    }
    let zola = read(&["zola"], &["toml"])
        .or_else(|| read(&["config"], &["toml"]).filter(|config| config.contains("base_url")));
    zola.map(|_| ("Zola", "static".into()))
}

/// The string, or the bare key of an object, that follows each `key` in a configuration file, outside line comments.
fn values_after<'a>(config: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    config.match_indices(key).filter_map(move |(start, _)| {
        let lead = config[..start].rsplit('\n').next()?.trim_start();
        let rest = config[start + key.len()..]
            .trim_start_matches(|letter: char| letter.is_whitespace() || ":=([{".contains(letter));
        let value = match rest.strip_prefix(['"', '\'']) {
            Some(quoted) => quoted.split(['"', '\'']).next(),
            None => rest.split_once(':').map(|(bare, _)| bare).filter(|bare| bare.chars().all(char::is_alphanumeric)),
        };
        value.filter(|_| !lead.starts_with("//") && !lead.starts_with('#'))
    })
}
