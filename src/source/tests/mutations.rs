//! Every value of some right files, replaced in turn by wrong ones. Random bytes seldom get past the parser to do this.

use std::ops::Range;

use super::pictures::png;
use super::*;
use crate::json::{Node, parse};
use crate::problem::{Problem, SourceText};
use crate::stage::Stage;

/// Sites in the fuzzer's form, where `--- PATH` starts each file.
const SITES: [&str; 8] = [
    include_str!("../../../.ci/fuzz/seeds/site/blocks"),
    include_str!("../../../.ci/fuzz/seeds/site/expansions"),
    include_str!("../../../.ci/fuzz/seeds/site/groups"),
    include_str!("../../../.ci/fuzz/seeds/site/motion"),
    include_str!("../../../.ci/fuzz/seeds/site/routes"),
    include_str!("../../../.ci/fuzz/seeds/site/sprites"),
    include_str!("../../../.ci/fuzz/seeds/site/states"),
    "--- objects/a.json5\n{kind:'sprite',image:'../p.png',crop:[0,0,1,1],frames:2,ms:5,flip:true,anchor:[0,0]}
     --- objects/b.json5\n{kind:'block',size:[1,1,0],image:'../p.png',frames:2}",
];
const ODD: [&str; 13] = ["null", "[]", "[[]]", "['']", "{}", "''", "'a'", "'a#a'", "0", "-1", "4096", "-1e6", "NaN"];

/// The range of each value, and of each key with its value.
fn parts(node: &Node) -> Vec<(Range<usize>, &'static [&'static str])> {
    let members = node.members().iter().map(|member| (member.key_range.start..member.node.range.end, &["x:0"][..]));
    let inside = node.items().iter().chain(node.members().iter().map(|member| &member.node)).flat_map(parts);
    [(node.range.clone(), &ODD[..])].into_iter().chain(members).chain(inside).collect()
}

/// Whether all of the site loads. Whatever does not must say why, and whatever does must be fit to stage.
fn loads(files: Files) -> bool {
    fn explained<T>(loaded: Loaded<T>) -> Option<T> {
        assert!(loaded.value.is_some() || loaded.problems.iter().any(Problem::is_error));
        assert!(loaded.problems.iter().all(|problem| problem.file.is_some()), "{:?}", loaded.problems);
        loaded.value
    }
    let Some(site) = explained(Site::open(Path::new(MANIFEST), files)) else { return false };
    let objects = site.object_names().into_iter().map(|name| explained(site.object(name)).is_some());
    let scenes =
        site.scene_names().into_iter().map(|name| explained(site.scene(name)).map(|file| Stage::new(&file.scene)));
    objects.chain(scenes.map(|stage| stage.is_some())).filter(|loaded| !loaded).count() == 0
}

#[test]
fn any_one_wrong_value_or_missing_key_is_loaded_or_explained() {
    for site in SITES {
        let texts: Vec<_> = site.split("--- ").filter_map(|file| file.split_once('\n')).collect();
        let right = add(files(&texts), "p.png", png(&["rg"]));
        assert!(loads(right.clone()), "{site}");
        for (path, text) in texts {
            let root = parse(&Arc::new(SourceText { path: path.into(), text: text.into() })).unwrap();
            for (range, replacements) in parts(&root) {
                for replacement in replacements {
                    let wrong = [&text[..range.start], replacement, &text[range.end..]].concat();
                    println!("{path}: {wrong}");
                    loads(add(right.clone(), path, wrong));
                }
            }
        }
    }
}
