use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::sites::{WALK, built_site, each, site};

/// Each output's limits, as `measure=limit`.
fn limits(site: &Sandbox) -> Vec<String> {
    let limit = |gauge: &Value| format!("{}={}", gauge["measure"].as_str().unwrap(), gauge["limit"]);
    let of_output =
        |output: &Value| output["budgets"].as_array().unwrap().iter().map(limit).collect::<Vec<_>>().join(" ");
    site.json(&["build"])["outputs"].as_array().unwrap().iter().map(of_output).collect()
}

#[test]
fn every_measure_passes_at_its_limit_and_fails_one_past_it() {
    let site = site();
    site.write("scenes/walk.json5", WALK);
    let walk = &site.json(&["report"])["outputs"][2];
    let size = |measure: &'static str| (measure, walk[measure].as_u64().unwrap());
    let measured = ["raw", "gzip", "brotli", "elements", "animations", "redraws"].map(size);
    for (measure, actual) in measured.into_iter().chain([("copies", 2), ("copies-per-item", 2)]) {
        for (limit, code) in [(actual + 1, 0), (actual, 0), (actual - 1, 3)] {
            site.write("budgets.toml", format!("[output.\"walk.svg\"]\n{measure} = {limit}"));
            site.run(&["build"]).exits(code);
        }
        let over = &site.run(&["check", "--json"]).exits(3).json()["outputs"][2]["over_budget"];
        assert_eq!(
            *over,
            json!([{ "measure": measure, "actual": actual, "limit": actual - 1, "excess": 1, "severity": "error" }])
        );
    }
}

#[test]
fn an_output_over_budget_is_written_and_the_message_has_the_exact_bytes() {
    let site = site();
    site.write("budgets.toml", "[default]\nraw = 10");
    let run = site.run(&["build"]).exits(3).says("budgets.toml:2:7");
    let raw = site.bytes("out/a.svg").len();
    run.says(&format!("`a.svg` is over its raw budget: {raw} bytes, {} more than the limit of 10", raw - 10));
}

#[test]
fn a_warning_severity_exits_zero_and_a_rule_can_set_its_own() {
    let site = site();
    site.write("budgets.toml", "severity = 'warn'\n[default]\nraw = 10");
    site.run(&["build"]).exits(0).says("warning: `a.svg` is over");
    site.write("budgets.toml", "severity = 'warn'\n[default]\nraw = 10\n[output.'b.svg']\nseverity = 'error'");
    site.run(&["build"]).exits(3).says("warning: `a.svg` is over").says("error: `b.svg` is over");
}

#[test]
fn an_error_in_the_sources_outranks_a_budget() {
    let site = site();
    site.write("budgets.toml", "[default]\nraw = 10");
    site.write("scenes/a.json5", "{");
    site.run(&["build"]).exits(1).says("`b.svg` is over");
}

#[test]
fn key_by_key_a_name_beats_a_glob_and_a_later_glob_an_earlier_one() {
    let site = site();
    let rules =
        "[output.'a.svg']\nraw = 9001\n[output.'?.svg']\nraw = 9002\ngzip = 9002\n[output.'*.svg']\ngzip = 9003";
    site.write("budgets.toml", format!("{rules}\n[default]\nraw = 1\ncopies = 4"));
    assert_eq!(limits(&site), ["raw=9001 gzip=9003 copies=4", "raw=9002 gzip=9003 copies=4"]);
}

#[test]
fn the_manifests_budgets_beat_the_default_and_lose_to_a_rule() {
    let site = site();
    site.edit("manifest.json5", "dir:", "budgets: { 'a.svg': { raw: 8000, gzip: 8000 } }, dir:");
    assert_eq!(limits(&site), ["raw=8000 gzip=8000", ""]);
    site.write("budgets.toml", "[default]\nraw = '1 KiB'\n[output.'a*']\ngzip = '2kb'");
    assert_eq!(limits(&site), ["raw=8000 gzip=2000", "raw=1024"]);
}

#[test]
fn the_total_counts_every_scene_even_when_one_is_built() {
    let site = built_site();
    let total: usize = site.files("out").values().map(Vec::len).sum();
    site.write("budgets.toml", format!("[total]\nraw = {total}"));
    site.run(&["build"]).exits(0);
    site.write("budgets.toml", format!("[total]\nraw = {}", total - 1));
    site.run(&["build", "a", "--no-cache"])
        .exits(3)
        .says(&format!("site `site` is over its raw budget: {total} bytes"));
}

#[test]
fn a_png_is_limited_only_by_a_rule_that_matches_it() {
    let site = site();
    site.edit("scenes/a.json5", "output: 'a.svg'", "image: { file: 'a.png', scale: 1 }");
    site.remove("scenes/b.json5");
    site.write("budgets.toml", "[default]\nraw = 10");
    site.run(&["build"]).exits(0);
    site.write("budgets.toml", "[output.'*.png']\nraw = 10");
    site.run(&["build"]).exits(3).says("`a.png` is over");
}

#[test]
fn the_nearest_file_above_applies_unless_another_is_named() {
    let outer = Sandbox::with(&[("budgets.toml", "[default]\nraw = 10"), ("loose.toml", "[default]\nraw = 9000")]);
    outer.copy(&site().path(""), "deep/site");
    outer.run(&["build", "--site", "deep/site"]).exits(3);
    outer.run(&["build", "--site", "deep/site", "--budgets", "loose.toml"]).exits(0);
    outer.run(&["build", "--site", "deep/site", "--budgets", "lost.toml"]).exits(1).says("`lost.toml` does not exist");
    outer.write("deep/budgets.toml", "");
    outer.run(&["build", "--site", "deep/site"]).exits(0);
}

#[test]
fn a_rule_that_matches_nothing_is_a_warning() {
    let site = site();
    site.write("budgets.toml", "[output.'aa.svg']\nraw = 10");
    site.run(&["build"]).exits(0).says("the budget for `aa.svg` matches no output").says("did you mean `a.svg`?");
}

#[test]
fn a_file_with_a_bom_and_crlf_reads_like_a_clean_one() {
    let site = site();
    site.write("budgets.toml", "\u{feff}[default]\r\nraw = 9_000.0\r\ngzip = \"1.5 KB\"\r\n");
    assert_eq!(limits(&site)[0], "raw=9000 gzip=1500");
}

#[test]
fn every_mistake_is_reported_with_its_line() {
    let site = site();
    let lines = [
        "severity = 'fatal'",
        "[default]",
        "gzp = 1",
        "raw = '12 parsecs'",
        "copies = -1",
        "[output.a.svg]",
        "[output.'[a']",
        "[totl]",
    ];
    site.write("budgets.toml", lines.join("\n"));
    let problems = &site.run(&["build", "--json"]).exits(1).json()["problems"];
    let lines: Vec<_> = problems.as_array().unwrap().iter().map(|problem| problem["line"].clone()).collect();
    assert_eq!(lines, [1, 3, 4, 5, 6, 7, 8]);
    assert_eq!(each(problems, "hint")[1], "did you mean `gzip`?");
    assert_eq!(each(problems, "hint")[4], "write `[output.\"a.svg\"]`");

    for (text, place) in [("[default]\nraw = 25 kB", ":2:"), ("[default]\nraw = 1\nraw = 2", ":3:1"), ("é", ":1:")] {
        site.write("budgets.toml", text);
        site.run(&["build"]).exits(1).says(&format!("budgets.toml{place}"));
    }
    site.write("budgets.toml", format!("a = {}", "[".repeat(100_000)));
    site.run(&["build"]).exits(1).says("budgets.toml:1:");
}

#[test]
fn the_manuals_example_gives_the_limits_that_it_seems_to() {
    let site = site();
    let example = include_str!("../../docs/budgets.md").split("```toml").nth(1).unwrap().split("```").next();
    site.write("budgets.toml", example.unwrap());
    site.edit("scenes/a.json5", "a.svg", "icon-home.svg");
    site.edit("scenes/b.json5", "b.svg", "harbour.svg");
    assert_eq!(limits(&site), ["raw=2048 gzip=30000", "raw=150000 gzip=30000 brotli=24000 copies-per-item=8"]);
}

#[test]
fn every_item_with_too_many_copies_is_named() {
    let site = site();
    let second = "{ object: 'blue', id: 'dog', at: { tile: [-1, -1, 0] } }, { object: 'wall'";
    let tracks = "tracks: [{ item: 'dog', keys: [{ t: 0 }, { t: 2000, move: [0, 22] }] }, ";
    site.write("scenes/walk.json5", WALK.replace("{ object: 'wall'", second).replace("tracks: [", tracks));
    for table in ["default", "total"] {
        site.write("budgets.toml", format!("[{table}]\ncopies-per-item = 1"));
        site.run(&["build"]).exits(3).says("`walker`").says("`dog`");
    }
}
