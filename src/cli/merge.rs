use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Global, Outcome, absolute_path};
use crate::disk;
use crate::edit::merge::{self, Merged};
use crate::problem::{Problem, Severity};
use crate::publish::Status;
use crate::report::shown;
use crate::source::{self, Files, Site};

#[derive(clap::Args)]
pub struct Args {
    /// The version that both sides started from: git's %O
    #[arg(value_parser = absolute_path())]
    base: PathBuf,
    /// Our version, which the result replaces: git's %A
    #[arg(value_parser = absolute_path())]
    ours: PathBuf,
    /// Their version: git's %B
    #[arg(value_parser = absolute_path())]
    theirs: PathBuf,
    /// Where the scene belongs, by which its site is found: git's %P
    #[arg(value_parser = absolute_path())]
    path: Option<PathBuf>,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    super::finish_writes_on_interrupt();
    let bytes = |path: &Path| fs::read(path).map_err(|error| disk::failure("read", path, &error));
    let [base, ours, theirs] = match [&args.base, &args.ours, &args.theirs].map(|path| Files::default().text(path)) {
        [Ok(base), Ok(ours), Ok(theirs)] => [base, ours, theirs],
        // git takes whatever is left in our file for the result, so their side must be put there too.
        texts => {
            disk::prepare(&args.ours, &merge::marked_bytes([&bytes(&args.ours)?, &bytes(&args.theirs)?]))?.commit()?;
            let named = ["the version that both sides started from", "our side", "their side"].into_iter().zip(texts);
            let problem = |name, reason: Problem| {
                let message = format!("{name} cannot be read, so every line on which the sides differ is marked");
                Problem {
                    message: format!("{message}: {}", reason.message),
                    file: args.path.clone(),
                    line: None,
                    ..reason
                }
            };
            return Err(named.filter_map(|(name, text)| Some(problem(name, text.err()?))).collect());
        }
    };
    let found = find_scene(&args, global, &ours.text);
    let has_site = found.is_some();
    let (site, path) = found.unwrap_or_else(|| (empty_site(), args.path.clone().unwrap_or(args.ours.clone())));
    let Merged { text, mut problems } = merge::merge(&path, [&base.text, &ours.text, &theirs.text], &site);
    // The only warning is that it could not be sorted.
    if let [warning @ Problem { severity: Severity::Warning, .. }] = &mut problems[..] {
        *warning = if has_site {
            warning
                .clone()
                .hint(format!("when git is done, run `{}` and commit the result", sort_command(&site, &path)))
        } else {
            let hint = "end the driver's command with `%P`, or give it `--site`";
            Problem::warning("the scene is merged but not sorted: its site was not found").hint(hint)
        };
    }
    disk::prepare(&args.ours, text.as_bytes())?.commit()?;

    let status = if problems.iter().any(Problem::is_error) { Status::Failed } else { Status::Fine };
    global.finish(status, &problems, json!({ "path": shown(&args.ours) }), String::new())
}

/// The command that sorts this scene. Its path starts from the top of the repository, where git runs the driver.
fn sort_command(site: &Site, path: &Path) -> String {
    let scene = site.scene_names().into_iter().find(|name| site.scene_path(name) == Some(path));
    let word = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
    format!("pixpub scene sort {} --site {}", word(scene.unwrap_or("--all")), word(&shown(&site.manifest.path)))
}

/// The site, and the scene's place in it, which a map's path starts from. git passes the versions as temporary files,
/// so without `path` the scene is the one whose text is ours.
fn find_scene(args: &Args, global: &Global, ours: &str) -> Option<(Site, PathBuf)> {
    let near = args.path.as_ref().unwrap_or(&args.ours);
    let above = || near.ancestors().skip(1).find_map(|folder| source::find_manifests(Some(folder)).ok());
    let manifests = global.site.is_none().then(above).flatten().or_else(|| global.manifests().ok())?;
    let (mut sites, _) = crate::sites::open_all(&manifests, &Files::default());
    let is_the_scene = |path: &&Path| match &args.path {
        Some(given) => disk::resolve(path) == disk::resolve(given),
        None => disk::read(path).is_some_and(|bytes| bytes == ours.as_bytes()),
    };
    let scene_in = |site: &Site| {
        site.scene_names().into_iter().filter_map(|name| site.scene_path(name)).find(is_the_scene).map(PathBuf::from)
    };
    match sites.iter().enumerate().find_map(|(index, site)| Some((index, scene_in(site)?))) {
        Some((index, path)) => Some((sites.swap_remove(index), path)),
        None => Some((sites.pop().filter(|_| sites.is_empty())?, near.clone())),
    }
}

/// A site without objects, which is enough to check that a scene's ids, layers and tracks agree.
fn empty_site() -> Site {
    let manifest = Path::new("manifest.json5");
    Site::open(manifest, Files::in_memory().with(manifest, "{}")).value.expect("every key has a default")
}
