mod generator;

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;

use self::generator::Generator;
use super::{Global, Outcome, absolute_path, schema};
use crate::disk;
use crate::problem::Problem;
use crate::report::{printable, shown};
use crate::source;

const MANIFEST: &str = include_str!("starter/manifest.json5");
const BUDGETS: &str = include_str!("starter/budgets.toml");

/// Files for `art/`, each with its text from `starter/`.
macro_rules! art {
    ($($path:literal: $starter:literal,)*) => {
        &[$(($path, include_str!(concat!("starter/", $starter, ".json5")))),*]
    };
}

type Art = &'static [(&'static str, &'static str)];

const COMMON_ART: Art = art! {
    "palette": "palette",
    "objects/hen": "hen",
    "objects/pine": "pine",
};

/// By the name of their view.
#[rustfmt::skip]
const STARTERS: [(&str, Art); 3] = [
    ("isometric", art! {
        "objects/grass": "isometric/grass",
        "objects/pond": "isometric/pond",
        "objects/hut": "isometric/hut",
        "scenes/hello": "isometric/hello",
    }),
    ("top-down", art! {
        "objects/grass": "top-down/grass",
        "objects/pond": "top-down/pond",
        "objects/hut": "hut-front",
        "scenes/hello": "top-down/hello",
    }),
    ("side", art! {
        "objects/grass": "side/grass",
        "objects/cloud": "side/cloud",
        "objects/hut": "hut-front",
        "scenes/hello": "side/hello",
    }),
];

#[derive(clap::Args)]
pub struct Args {
    /// Where to put the site [default: the current folder]
    #[arg(value_name = "DIR", value_parser = absolute_path())]
    folder: Option<PathBuf>,
    /// The folder to publish to [default: pixpub/ in the usual folder of the project's site generator, or else published/]
    #[arg(long, value_name = "DIR", value_parser = absolute_path())]
    publish_dir: Option<PathBuf>,
    /// From where the site's scenes are seen
    #[arg(long, default_value = "isometric", value_parser = PossibleValuesParser::new(STARTERS.map(|(view, _)| view)))]
    view: String,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let folder = disk::resolve(&args.folder.or(global.site.clone()).unwrap_or(".".into()));
    if let Ok([manifest, ..]) = source::find_manifests(Some(&folder)).as_deref() {
        let hint = "`pixpub build` builds it, and `pixpub init DIR` starts another";
        return Err(Problem::error("there is a site here already").hint(hint).in_file(manifest).into());
    }
    let (publish, caveat) = publish_folder(args.publish_dir, &folder);
    let (view, starter) = STARTERS.into_iter().find(|(view, _)| *view == args.view).expect("clap has checked it");
    let manifest = MANIFEST
        .replace("isometric", view)
        .replace("'published'", &serde_json::Value::from(disk::relative(&publish, &folder)).to_string());

    let mut files = vec![(folder.join("manifest.json5"), manifest)];
    let art = COMMON_ART.iter().chain(starter);
    files.extend(art.map(|&(name, text)| (folder.join(format!("art/{name}.json5")), text.to_owned())));
    files.extend(
        source::schemas()
            .into_iter()
            .map(schema::file)
            .map(|(name, text)| (folder.join("art/schemas").join(name), text)),
    );
    let in_the_way = files.iter().filter(|(path, _)| path.symlink_metadata().is_ok()).map(|(path, _)| {
        Problem::error("this file is in the way, so nothing was written")
            .hint("`pixpub init DIR` uses another folder")
            .in_file(path)
    });
    let in_the_way: Vec<Problem> = in_the_way.collect();
    if !in_the_way.is_empty() {
        return Err(in_the_way);
    }
    let budgets = folder.join("budgets.toml");
    files.extend(budgets.symlink_metadata().is_err().then(|| (budgets, BUDGETS.to_owned())));
    // The manifest goes last: until then there is no site.
    files.iter().rev().try_for_each(|(path, text)| disk::write(path, text.as_bytes()))?;

    let site = Some(printable(&shown(&folder))).filter(|site| site != ".").map(|site| format!(" in {site}"));
    let next = format!(
        "\nNext, run `pixpub build` or `pixpub watch`{}. The SVGs go to {}{caveat}.\n",
        site.unwrap_or_default(),
        printable(&shown(&publish)),
    );
    global.show_written(&files.into_iter().map(|(path, _)| path).collect::<Vec<_>>(), &[], &next)
}

/// The folder, and what to tell the user about it.
fn publish_folder(chosen: Option<PathBuf>, site: &Path) -> (PathBuf, String) {
    match (chosen, generator::find(site)) {
        (Some(chosen), _) => (disk::resolve(&chosen), String::new()),
        (None, Some(Generator { name, usual_folder })) => {
            let advice = "If this project serves another, change `publish.dir` in the manifest";
            (usual_folder.join("pixpub"), format!(", in the folder that {name} usually serves.\n{advice}"))
        }
        (None, None) => (site.join("published"), String::new()),
    }
}
