//! The CSS that puts an inline scene to sleep while it is out of sight.
//!
//! `content-visibility: auto` stops the drawing, but Chromium still wakes for each frame while any animation runs. It
//! also restyles nothing inside, so the animations have to be paused before. A short animation on the group, its *doze*,
//! does that: it keeps the contents visible and pauses them. When it ends, a scene in sight is restyled and plays on,
//! and one out of sight stays paused until it is seen.
//!
//! A scene dozes for its first frame, which also lets a script find the animations of one that it has just added. It
//! dozes again whenever it is scrolled away. A scroll trigger that fails to fire can therefore never freeze a scene.

/// The body of the doze's keyframes. `animation-play-state` may not use an animated property, so a style query reads it.
pub fn doze(name: &str) -> String {
    format!("0%,to{{content-visibility:visible;--{name}:1}}")
}

/// The rules for the group's class, which has the name of the doze. Our animated classes all start with `prefix`.
pub fn rules(name: &str, prefix: &str) -> String {
    // In an `<img>`, whose `<svg>` is the root, `content-visibility` makes Chromium redraw every frame.
    let group = format!("svg:not(:root) .{name}");
    let dozes = format!("animation:1ms {name},.1s {name};animation-trigger:none,--{name} none replay");
    // The group's own box takes in its filmstrips, so the root's tells when the scene has left.
    let trigger = format!("svg:has(.{name}){{timeline-trigger:--{name} view();trigger-scope:all}}");
    // svgo may put a prefix of its own before a class.
    let pause = format!("@container style(--{name}){{[class*={prefix}]{{animation-play-state:paused!important}}}}");
    format!("{group}{{content-visibility:auto;{dozes}}}@supports(animation-trigger:none){{{trigger}{pause}}}")
}
