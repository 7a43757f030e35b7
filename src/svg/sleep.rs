//! The CSS that puts an inline scene to sleep while it is out of sight.
//!
//! `content-visibility: auto` stops the drawing, but Chromium still wakes for each frame while any animation runs. It
//! also restyles nothing inside, so the animations have to be paused before. A short animation on the group, its *doze*,
//! does that: it keeps the contents visible and pauses them. When it ends, a scene in sight is restyled and plays on,
//! and one out of sight stays paused until it is seen.
//!
//! A scene dozes as it starts, which also lets a script find the animations of one that it has just added. It dozes
//! again whenever it is scrolled away. A scroll trigger that fails to fire can therefore never freeze a scene.
//!
//! An animation that has a trigger from the start waits for it, perhaps for ever, and so would a script that waits for
//! it to finish. So the doze gets its trigger only after a longer animation, the *wait*, on a group round it.

/// The classes of the two groups. Each is also the name of its keyframes, and of a property that those set.
pub struct Sleep {
    pub wait: String,
    pub doze: String,
}

impl Sleep {
    /// No `animation-…` property may use an animated one, so style queries read them.
    pub fn keyframes(&self) -> String {
        let Self { wait, doze } = self;
        format!(
            "@keyframes {wait}{{0%,to{{--{wait}:1}}}}@keyframes {doze}{{0%,to{{--{doze}:1;content-visibility:visible}}}}"
        )
    }

    /// Our animated classes all start with `prefix`.
    pub fn rules(&self, prefix: &str) -> String {
        let Self { wait, doze } = self;
        // In an `<img>`, whose `<svg>` is the root, `content-visibility` makes Chromium redraw every frame.
        let groups = format!(
            ".{wait}{{animation:.2s {wait}}}svg:not(:root) .{doze}{{animation:.1s {doze};content-visibility:auto}}"
        );
        // The group's own box takes in its filmstrips, so the root's tells when the scene has left.
        let trigger = format!("svg:has(.{doze}){{timeline-trigger:--{doze} view();trigger-scope:all}}");
        let replay = format!("@container not style(--{wait}){{.{doze}{{animation-trigger:--{doze} none replay}}}}");
        // svgo may put a prefix of its own before a class.
        let pause = format!("@container style(--{doze}){{[class*={prefix}]{{animation-play-state:paused!important}}}}");
        format!("{groups}@supports(animation-trigger:none){{{trigger}{replay}{pause}}}")
    }
}
