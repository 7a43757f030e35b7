use serde_json::{Value, json};

use crate::support::Sandbox;

#[test]
fn writes_a_site_that_builds_and_checks_without_a_problem() {
    let folder = Sandbox::new();
    folder.run(&["init", "my site"]).exits(0);
    assert_eq!(folder.json(&["build", "--site", "my site"])["outputs"][0]["path"], "my site/published/hello.svg");
    assert_eq!(folder.json(&["check", "--published", "--site", "my site"])["problems"], json!([]));
}

#[test]
fn overwrites_nothing() {
    let folder = Sandbox::with(&[("art/palette.json5", "mine"), ("budgets.toml", "# mine")]);
    let before = folder.files("");
    folder.run(&["init"]).exits(1).says("art/palette.json5");
    assert_eq!(folder.files(""), before);

    folder.remove("art");
    folder.run(&["init"]).exits(0);
    assert_eq!(folder.text("budgets.toml"), "# mine");
    folder.run(&["init"]).exits(1).says("there is a site here already");
}

#[test]
fn publishes_where_the_generator_round_it_serves() {
    let projects = [
        ("astro.config.mjs", "export default {}", "public"),
        ("astro.config.ts", "// publicDir: 'old'\nexport default { publicDir: './www' }", "www"),
        ("package.json", r#"{ "devDependencies": { "@11ty/eleventy": "3" } }"#, "_site"),
        (".eleventy.js", "module.exports = { dir: { output: 'dist' } }", "dist"),
        (
            "eleventy.config.js",
            "c.addPassthroughCopy('robots.txt'); c.addPassthroughCopy({ './assets/': '/' })",
            "assets",
        ),
        ("eleventy.config.mjs", "c.addPassthroughCopy({ assets: '/' })", "assets"),
        ("astro.config.mjs", "export default {\n site: 'x', // publicDir: 'old'\n}", "public"),
        ("astro.config.mjs", "export default { /*\n publicDir: 'old',\n*/ }", "public"),
        ("astro.config.mjs", "export default { site: 'https://a.b/*', 'publicDir': `www` }", "www"),
        ("eleventy.config.mjs", "c.addPassthroughCopy('CNAME'); c.addPassthroughCopy({ public: '/' })", "public"),
        ("hugo.yaml", "title: Mine # staticDir: old", "static"),
        ("hugo.yaml", "staticDir:\r\n  - files\r\n  - more", "files"),
        ("hugo.yaml", "staticdir: files # mine", "files"),
        ("hugo.json", r#"{ "staticDir": ["files"] }"#, "files"),
        ("config.toml", "baseURL = '/'\nstaticDir = ['files']", "files"),
        ("config.toml", "base_url = '/'", "static"),
    ];
    for (config, text, served) in projects {
        for site in [".", "pixels"] {
            let project = Sandbox::with(&[(config, text), ("assets/site.css", "")]);
            project.run(&["init", site]).exits(0).says(" serves.");
            project.run(&["build", "--site", site]).exits(0);
            assert!(project.exists(&format!("{served}/pixpub/hello.svg")), "{config} in {site}");
        }
    }
}

#[test]
fn every_source_names_the_schema_that_the_schema_command_prints() {
    let folder = Sandbox::new();
    folder.run(&["init"]).exits(0);
    let kinds = [
        ("manifest", "", "manifest"),
        ("palette", "art", "palette"),
        ("object", "art/objects", "hen"),
        ("scene", "art/scenes", "hello"),
    ];
    for (kind, parent, stem) in kinds {
        let source: Value = json5::from_str(&folder.text(&format!("./{parent}/{stem}.json5"))).unwrap();
        let schema = folder.text(&format!("./{parent}/{}", source["$schema"].as_str().unwrap()));
        assert_eq!(schema, folder.run(&["schema", kind]).exits(0).stdout);
    }
    folder.run(&["schema", "--out", "again"]).exits(0);
    assert_eq!(folder.files("again"), folder.files("art/schemas"));
}

#[test]
fn says_that_it_guesses_when_the_served_folder_is_computed() {
    for setting in ["publicDir: join(root, 'www')", "publicDir: 'www' + end", "publicDir: `${root}/www`", "publicDir"] {
        let project = Sandbox::with(&[("astro.config.mjs", &format!("export default {{ {setting}, site: 'x' }}"))]);
        project.run(&["init"]).exits(0).says("public/pixpub, which is a guess");
    }
}
