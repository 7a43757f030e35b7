//! The document round the markup: its root, its style and its definitions.

use std::fmt::Write;

use itertools::Itertools;

use super::markup::{Writer, escaped};
use super::pieces::{Library, Piece};
use super::sleep::Sleep;
use super::strips::Still;
use super::{Options, Svg, themes};
use crate::model::Theme;
use crate::motion::Tick;
use crate::pixels::Rect;
use crate::stage::Tree;

/// Where two shifted pieces abut on exactly half a device pixel, rounding errors can send their edges different ways and
/// open a seam. This takes edges off those ties.
const NUDGE: &str = r#" transform="translate(.001 .001)""#;
/// The far cells of a filmstrip are placed with larger errors.
const MOVING_NUDGE: &str = r#" transform="translate(.004 .004)""#;

/// All that is written but the art's own paths.
pub struct Document<'a> {
    pub trees: &'a [Tree<Still>],
    pub tick: Tick,
    pub themes: &'a [Theme],
    pub pieces: &'a [Piece],
    /// Whether art outside the viewBox must not show, even in a box of other proportions.
    pub is_clipped: bool,
    pub prefix: &'a str,
    pub view: Rect,
    pub options: &'a Options,
}

impl Document<'_> {
    pub fn write(&self, library: &Library) -> Svg {
        let mut writer = Writer::write(self, library);
        let picture = themes::picture_class(self.prefix);
        let has_controls = writer.controls.bytes() > 0 || !self.themes.is_empty();
        // The doze goes on a group: on the root it would collapse the picture's box while it sleeps.
        let sleep = writer.sleep();
        let is_one_shape = matches!(self.trees, [Tree::Leaf(_)]) && library.size().elements_in_parts == 0;
        let has_shifts = writer.body.contains("<use") || writer.body.contains(" transform=");
        let [mut start, mut end] =
            match sleep.iter().map(|sleep| &sleep.doze).chain(has_controls.then_some(&picture)).join(" ").as_str() {
                "" if is_one_shape || !has_shifts => Default::default(),
                "" => [format!("<g{NUDGE}>"), "</g>".into()],
                classes => [format!(r#"<g{MOVING_NUDGE} class="{classes}">"#), "</g>".into()],
            };
        if let Some(Sleep { wait, .. }) = sleep {
            (start, end) = (format!(r#"<g class="{wait}">{start}"#), end + "</g>");
        }
        let defs = match (library.defs().strip_suffix("</defs>").unwrap_or("<defs>"), &writer.strip_defs[..]) {
            ("<defs>", "") => String::new(),
            (art, strips) => [art, strips, "</defs>"].concat(),
        };
        // The clip stays outside the nudge, since WebKit smooths a clip's edges.
        let (clip, clip_end) =
            if self.is_clipped { (clip(self.view, self.prefix), "</g>") } else { (String::new(), "") };
        let mut art = [&defs, &clip, &start, &writer.body, &end, clip_end].concat();
        let mut css = writer.style.css() + &writer.controls.css();
        if !self.themes.is_empty() {
            let (classed, rules) = themes::apply(&art, self.themes, self.prefix);
            (art, css) = (classed, css + &rules);
        }
        let style = if css.is_empty() { css } else { format!("<style>{css}</style>") };
        let text = [&opening(self.view, library, self.options, writer.has_targets), &style, &art, "</svg>"].concat();
        Svg { costs: writer.costs(self.pieces, text.len()), text, ..Svg::default() }
    }
}

/// Opens a group that shows nothing outside the view.
fn clip(view: Rect, id: &str) -> String {
    let [x, y, width, height] = view.view_box();
    let outline = format!("m{x} {y}v{height}h{width}v-{height}");
    format!(r#"<clipPath id="{id}"><path d="{outline}"/></clipPath><g clip-path="url(#{id})">"#)
}

fn opening(view: Rect, library: &Library, options: &Options, has_targets: bool) -> String {
    let (width, height) = (view.width(), view.height());
    let mut tag =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {width} {height}""#, view.left, view.top);
    if let Some(scale) = options.scale.map(i64::from) {
        let _ = write!(tag, r#" width="{}" height="{}""#, scale * i64::from(width), scale * i64::from(height));
    }
    tag.push_str(r#" shape-rendering="crispEdges""#);
    // The attribute is a tenth of a small converted sprite.
    if options.scene.is_some() || library.needs_even_odd() {
        tag.push_str(r#" fill-rule="evenodd""#);
    }
    if let Some(scene) = &options.scene {
        let _ = write!(tag, r#" data-pixpub="{}""#, escaped(scene));
        tag.extend(options.pixellab.then(|| format!(r#" data-pixellab="{}""#, escaped(scene))));
    }
    match (&options.title, &options.scene) {
        // A screen reader does not look inside an image.
        (Some(title), _) if has_targets => format!(r#"{tag} role="group"><title>{}</title>"#, escaped(title)),
        (None, _) if has_targets => format!(r#"{tag} role="group">"#),
        (Some(title), _) => format!(r#"{tag} role="img"><title>{}</title>"#, escaped(title)),
        (None, Some(_)) => format!(r#"{tag} aria-hidden="true">"#),
        (None, None) => format!("{tag}>"),
    }
}
