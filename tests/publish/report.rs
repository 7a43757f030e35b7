use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::support::Sandbox;
use crate::support::sites::{WALK, built_site, each, scene, site, square};

fn report(site: &Sandbox, format: &str, more: &[&str]) -> String {
    site.run(&[&["report", "--format", format], more].concat()).stdout
}

#[test]
fn publishes_nothing_and_its_costs_add_up_to_the_raw_size() {
    let site = site();
    site.write("scenes/walk.json5", WALK);
    let before = site.files("");
    let walk = &site.json(&["report"])["outputs"][2];
    assert_eq!(site.files(""), before);
    let costs = walk["costs"].as_array().unwrap();
    site.run(&["build"]).exits(0);
    assert_eq!(
        costs.iter().map(|cost| cost["bytes"].as_u64().unwrap()).sum::<u64>(),
        site.bytes("out/walk.svg").len() as u64
    );
    assert!(costs.is_sorted_by_key(|cost| -cost["bytes"].as_i64().unwrap()));
    assert!(costs.iter().any(|cost| cost["name"] == "wall") && costs.iter().any(|cost| cost["kind"] == "motion"));
}

#[test]
fn every_format_shows_an_excess_the_largest_costs_and_the_copies() {
    let site = site();
    site.write("scenes/walk.json5", WALK);
    let raw = site.json(&["report"])["outputs"][2]["raw"].as_u64().unwrap();
    site.write("budgets.toml", format!("[output.'walk.svg']\nraw = {}", raw - 17));
    for format in ["text", "markdown", "html"] {
        site.run(&["report", "--format", format]).exits(3);
        let text = report(&site, format, &[]);
        for expected in ["17 over", "largest costs", "wall", "walker", "1 over budget"] {
            assert!(text.contains(expected), "no `{expected}` in {text}");
        }
    }
}

#[test]
fn a_baseline_shows_changed_new_and_removed_scenes() {
    let site = built_site();
    let before = site.files("out");
    site.write("scenes/same.json5", scene("same.svg", "blue"));
    site.write("scenes/hurt.json5", scene("hurt.svg", "blue"));
    site.run(&["report", "--out", "old.json"]).exits(0);
    site.edit("scenes/a.json5", "'red'", "'wall'");
    site.remove("scenes/b.json5");
    site.write("scenes/walk.json5", WALK);
    site.write("scenes/hurt.json5", "{");
    site.run(&["build"]).exits(1);

    let changes = &site.run(&["report", "--json", "--baseline", "old.json"]).json()["changes"];
    assert_eq!(each(changes, "scene"), ["a", "same", "walk", "b"]);
    assert_eq!(each(changes, "change"), ["changed", "same", "new", "removed"]);
    let growth = site.bytes("out/a.svg").len() - before["a.svg"].len();
    assert_eq!(json!([changes[0]["raw"], changes[3]["raw"]]), json!([growth, -(before["b.svg"].len() as i64)]));
    for format in ["text", "markdown", "html"] {
        let text = report(&site, format, &["--baseline", "old.json"]);
        assert!(text.contains(&format!("+{growth}")) && text.contains("new") && text.contains("removed"), "{text}");
    }
}

#[test]
fn a_baseline_that_is_no_report_is_refused_and_a_source_is_not_overwritten() {
    let site = site();
    site.run(&["report", "--baseline", "manifest.json5"]).exits(1).says("not a JSON report");
    site.run(&["report", "--out", "scenes/a.json5"]).exits(1).says("one of the site's sources");
    site.run(&["build"]).exits(0);
}

#[test]
fn the_html_holds_its_pictures_and_refers_to_nothing_else() {
    let site = built_site();
    site.run(&["report", "--out", "report.html"]).exits(0);
    let page = site.text("report.html");
    assert!(page.contains(&BASE64_STANDARD.encode(site.bytes("out/a.svg"))));
    assert_eq!(page.matches("src=").count(), page.matches("src=\"data:").count());
    assert!(!["href=", "url(", "<script"].iter().any(|outside| page.contains(outside)));
}

#[test]
fn json_is_printed_while_the_file_takes_the_format_of_its_extension() {
    let site = site();
    assert_eq!(site.json(&["report", "--out", "report.html"])["status"], "fine");
    assert!(site.text("report.html").starts_with("<!doctype html>"));
}

#[test]
fn names_stay_text_in_every_format() {
    let site = site();
    let name = r#"</style><script>"|`*[x](y)\n# {{style}}@me"#;
    site.edit("manifest.json5", "publish", &format!("name: '{name}', publish"));
    site.write("scenes/walk.json5", WALK.replace("walker", name));
    site.write("budgets.toml", "[default]\ncopies-per-item = 1\n[total]\nraw = 1");

    let page = report(&site, "html", &[]);
    assert!(page.contains("&lt;/style&gt;&lt;script&gt;&quot;|`*[x](y)\\n# {{style}}"), "{page}");
    assert!(!page.contains("<script") && page.matches("</style>").count() == 1);

    let markdown = report(&site, "markdown", &[]);
    assert!(markdown.contains("&#60;script&#62;&#34;&#124;&#96;&#42;&#91;x&#93;"), "{markdown}");
    assert!(!["<script", "[x]", "\n# ", "@me"].iter().any(|live| markdown.contains(live)), "{markdown}");

    let text = report(&site, "text", &[]);
    assert!(text.contains(r"(y)\n# {{style}}@me"), "{text}");
}

#[test]
fn a_baseline_compares_every_file_by_its_name_and_hash() {
    let site = site();
    let with_image =
        |name, object, image| scene(name, object).replace("items", &format!("image: {{ {image} }}, items"));
    site.write("scenes/c.json5", with_image("c.svg", "wall", "file: 'c.png'"));
    site.write("scenes/d.json5", with_image("d.svg", "wall", "file: 'd.png', scale: 2"));
    let published = || site.files("out").values().map(|bytes| bytes.len() as i64).sum::<i64>();
    site.write("old.json", site.run(&["build", "--json"]).stdout);
    let before = published();
    site.edit("palette.json5", "#f00", "#0f0");
    site.write("scenes/b.json5", with_image("moved.svg", "blue", "file: 'b.png'"));
    site.edit("scenes/c.json5", "'c.png'", "'c.png', scale: 16");
    site.write("scenes/d.json5", scene("d.svg", "wall"));
    site.run(&["build"]).exits(0);

    let json = site.json(&["report", "--baseline", "old.json"]);
    let changes = &json["changes"];
    assert_eq!(each(changes, "output"), ["a.svg", "moved.svg", "c.svg", "d.svg", "b.png", "c.png", "d.png"]);
    assert_eq!(each(changes, "change"), ["changed", "renamed", "same", "same", "new", "changed", "removed"]);
    assert_eq!(
        json!([changes[0]["raw"], changes[1]["was"], json["totals"][0]["all_files"]]),
        json!([0, "b.svg", published()])
    );
    let summary =
        format!("Since the baseline: 1 new, 2 changed, 1 renamed, 1 removed, 2 same; +{}", published() - before);
    for format in ["text", "markdown", "html"] {
        let text = report(&site, format, &["--baseline", "old.json"]).replace(',', "");
        for expected in [&summary.replace(',', ""), "renamed from", &format!("+{}", changes[5]["raw"])] {
            assert!(text.contains(expected), "no `{expected}` in {text}");
        }
        assert!(!report(&site, format, &[]).contains("baseline"));
    }
}

#[test]
fn the_last_good_files_of_a_broken_scene_count_in_the_totals() {
    let site = site();
    site.edit("scenes/a.json5", "items", "image: { file: 'a.png' }, items");
    site.run(&["build"]).exits(0);
    let totals = || site.run(&["report", "--json"]).json()["totals"].clone();
    let (whole, source) = (totals(), site.text("scenes/a.json5"));
    site.write("scenes/a.json5", "{");
    assert_eq!(totals(), whole);
    site.write("scenes/a.json5", source.replace("'red'", "'missing'"));
    site.remove(".pixpub");
    assert_eq!(totals(), whole);
}

#[test]
fn the_markdown_of_a_large_site_fits_in_a_comment_and_keeps_what_matters() {
    let site = site();
    let items = (0..40).map(|n| {
        site.write(&format!("objects/dot{n}.json5"), square(&format!("#0000{n:02}")));
        format!("{{ object: 'dot{n}', at: {{ px: [{}, 0] }} }},", 2 * n)
    });
    site.write("scenes/z.json5", format!("{{ output: 'z.svg', items: [{}] }}", items.collect::<String>()));
    for n in 0..200 {
        site.write(&format!("scenes/s{n}.json5"), scene(&format!("{}{n}.svg", "&".repeat(40)), "red"));
        site.write(&format!("scenes/t{n}.json5"), scene(&format!("t{n}.svg"), &"missing".repeat(20)));
    }
    site.write("budgets.toml", "[output.'z.svg']\nraw = 1");
    let markdown = report(&site, "markdown", &[]);
    assert!(markdown.len() < 40_000, "{}", markdown.len());
    for expected in ["| `z.svg` |", "| 31 more |", "**SVGs of**", "- and "] {
        assert!(markdown.contains(expected), "no `{expected}` in {markdown}");
    }
}
