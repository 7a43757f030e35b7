//! The static site generator round a new site, and the folder that it serves as it is.

use std::fs;
use std::path::{Path, PathBuf};

use super::config::Config;

const SCRIPTS: [&str; 6] = ["js", "mjs", "cjs", "ts", "mts", "cts"];
const DATA: [&str; 4] = ["toml", "yaml", "yml", "json"];

pub struct Served {
    pub generator: &'static str,
    pub folder: PathBuf,
    /// The configuration computes the folder, so this is only the generator's default.
    pub is_guess: bool,
}

/// It looks upwards from `folder`, as far as the repository goes.
pub fn served_folder(folder: &Path) -> Option<Served> {
    for project in folder.ancestors() {
        let served = detect(project);
        if served.is_some() || project.join(".git").exists() {
            return served;
        }
    }
    None
}

fn detect(project: &Path) -> Option<Served> {
    let read = |stems: &[&str], extensions: &[&str]| {
        itertools::iproduct!(stems, extensions).find_map(|(stem, extension)| {
            let text = fs::read_to_string(project.join(format!("{stem}.{extension}"))).ok()?;
            Some(Config::new(&text, SCRIPTS.contains(extension)))
        })
    };
    let depending_on =
        |package: &str| read(&["package"], &["json"])?.text.contains(&format!("\"{package}\"")).then(Config::default);
    let served = |generator, folder: &str, is_guess| {
        Some(Served { generator, folder: crate::source::tidy(&project.join(folder)), is_guess })
    };
    let by_setting = |generator, config: &Config, key, default| match config.values(key).next() {
        Some(value) => served(generator, value.unwrap_or(default), value.is_none()),
        None => served(generator, default, false),
    };
    // Hugo and Zola may both have a `config.toml`, but spell this key differently.
    let config_with = |key| read(&["config"], &DATA).filter(|config| config.values(key).next().is_some());

    if let Some(config) = read(&["astro.config"], &SCRIPTS).or_else(|| depending_on("astro")) {
        return by_setting("Astro", &config, "publicDir", "public");
    }
    if let Some(config) = read(&["eleventy.config", ".eleventy"], &SCRIPTS).or_else(|| depending_on("@11ty/eleventy")) {
        // Eleventy copies only the folders that it is told to. But it serves its output folder, and never empties it.
        let copied = || config.values("addPassthroughCopy").flatten().filter(|path| !path.contains("node_modules"));
        let existing = copied().find(|path| project.join(path).is_dir());
        return match existing
            .or_else(|| copied().find(|path| is_named_like_a_folder(path) && !project.join(path).exists()))
        {
            Some(folder) => served("Eleventy", folder, false),
            None => by_setting("Eleventy", &config, "output", "_site"),
        };
    }
    let hugo = read(&["hugo", "config/_default/hugo", "config/_default/config"], &DATA);
    if let Some(config) = hugo.or_else(|| {
        config_with("baseURL").filter(|_| project.join("content").is_dir() || project.join("config.toml").is_file())
    }) {
        return by_setting("Hugo", &config, "staticDir", "static");
    }
    let zola = read(&["zola"], &["toml"])
        .or_else(|| read(&["config"], &["toml"]).filter(|config| config.text.contains("base_url")));
    zola.and_then(|_| served("Zola", "static", false))
}

/// Unlike a pattern, `robots.txt`, `CNAME` or `_redirects`.
fn is_named_like_a_folder(path: &str) -> bool {
    let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
    !path.contains(['*', '{']) && !name.contains('.') && name.starts_with(char::is_lowercase)
}
