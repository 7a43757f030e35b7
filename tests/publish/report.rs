use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::support::Sandbox;
use crate::support::sites::{WALK, built_site, each, scene, site};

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
