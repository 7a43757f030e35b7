//! Themes as CSS. Each path gets a class for its colour, whose `fill` reads a custom property that a theme sets.
//!
//! A selector with an ancestor does not reach into a `<use>`, but inherited properties do.

use std::fmt::Write;

use itertools::Itertools;

use crate::model::Theme;
use crate::pixels::Color;

/// The class of the `<g>` round the whole picture.
pub fn picture_class(prefix: &str) -> String {
    format!("{prefix}_")
}

/// The `rules` for each way in which a theme may be on. They are given a selector that matches the picture's `<g>` then.
pub fn under(theme: &Theme, prefix: &str, rules: impl Fn(&str) -> String) -> String {
    let (picture, named) = (picture_class(prefix), format!(r#"[data-theme="{}"]"#, theme.name));
    // A nearer `data-theme` overrules one further out.
    let chosen = rules(&format!("{named}>.{picture},{named} .{picture}:not({named} [data-theme]:not({named}) *)"));
    if theme.name != "dark" {
        return chosen;
    }
    format!("{chosen}@media(prefers-color-scheme:dark){{{}}}", rules(&format!(".{picture}:not([data-theme] *)")))
}

/// Gives the paths of `markup` their classes, and returns it with the CSS for the themes.
pub fn apply(markup: &str, themes: &[Theme], prefix: &str) -> (String, String) {
    const FILL: &str = " fill=\"#";
    // Users' text has its quotes escaped, so each match is a path's own attribute.
    let parts = markup.split(FILL).collect_vec();
    let is_changed = |hex: &&str| themes.iter().any(|theme| theme.color(parse(hex)) != parse(hex));
    // Sorted, so that a scene's classes mean the same with and without `--flat`.
    let colors = parts[1..].iter().map(|rest| hex_of(rest)).sorted_unstable().dedup().filter(is_changed).collect_vec();
    let mut classed = parts[0].to_owned();
    for rest in &parts[1..] {
        if let Ok(number) = colors.binary_search(&hex_of(rest)) {
            // A path that is animated has a class already, as its last attribute so far.
            let has_class = classed.rsplit_once('<').is_some_and(|(_, tag)| tag.contains(" class=\""));
            classed.truncate(classed.len() - usize::from(has_class));
            let _ = write!(classed, "{}{prefix}c{number}\"", if has_class { " " } else { " class=\"" });
        }
        classed.extend([FILL, rest]);
    }

    let fills = colors
        .iter()
        .enumerate()
        .map(|(number, hex)| format!(".{prefix}c{number}{{fill:var(--{prefix}c{number},#{hex})}}"));
    let settings = themes.iter().map(|theme| {
        let set = |(number, hex): (usize, &&str)| format!("--{prefix}c{number}:#{}", theme.color(parse(hex)).hex());
        let declarations = colors.iter().enumerate().map(set).join(";");
        under(theme, prefix, |when| format!("{when}{{{declarations}}}"))
    });
    // resvg paints a `var()` black, but skips what is in `@media`.
    (
        classed,
        if colors.is_empty() { String::new() } else { format!("@media all{{{}}}", fills.chain(settings).join("")) },
    )
}

fn hex_of(after_fill: &str) -> &str {
    after_fill.split('"').next().unwrap_or_default()
}

fn parse(hex: &str) -> Color {
    csscolorparser::parse(&format!("#{hex}")).expect("pixpub wrote this colour").to_rgba8().into()
}
