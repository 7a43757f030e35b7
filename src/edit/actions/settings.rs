//! The keys of a scene that are about the whole picture.

use super::prelude::*;
use super::scenes;
use crate::edit::params::{Numbers, text_or_nothing};
use crate::model::View;
use crate::problem::one_of;

/// Change a scene's settings. An empty text removes one
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// The scene's name
    scene: String,
    /// The SVG to publish
    #[arg(long, value_name = "FILE")]
    output: Option<String>,
    /// The picture's accessible name
    #[arg(long)]
    title: Option<String>,
    #[arg(long, help = one_of(View::NAMES.iter()))]
    #[schemars(description = one_of(View::NAMES.iter()))]
    view: Option<String>,
    /// The pixels to show: x, y, width and height
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true)]
    view_box: Option<Numbers<4>>,
    /// Remove the viewBox, to show all that is drawn
    #[arg(long, conflicts_with = "view_box")]
    #[serde(default)]
    fit: bool,
    /// Pixels to add on each side when there is no viewBox; 0 removes it
    #[arg(long, value_name = "N")]
    margin: Option<u32>,
    /// Give the SVG a size of N times the viewBox's; with 0 it fills its container
    #[arg(long, value_name = "N")]
    scale: Option<u32>,
    /// A colour that fills the viewBox
    #[arg(long, value_name = "COLOR")]
    background: Option<String>,
    /// The manifest's themes that the SVG holds, with commas between them
    #[arg(long, value_name = "NAMES")]
    themes: Option<String>,
    /// Changes fall only on multiples of this many milliseconds; 0 removes it
    #[arg(long, value_name = "MS")]
    tick: Option<u32>,
}

impl Action for Settings {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let text = |text: &Option<String>| text.as_deref().map(text_or_nothing);
        let list = |names: &str| (!names.is_empty()).then(|| Json::from_iter(names.split(',').map(str::trim))).into();
        let number = |number: Option<u32>| number.map(|number| (number > 0).then_some(number).into());
        let values = [
            ("output", text(&self.output)),
            ("title", text(&self.title)),
            ("view", text(&self.view)),
            ("viewBox", self.view_box.map(Json::from).or(self.fit.then_some(Json::Null))),
            ("margin", number(self.margin)),
            ("scale", number(self.scale)),
            ("background", text(&self.background)),
            ("themes", self.themes.as_deref().map(list)),
            ("tick", number(self.tick)),
        ];
        let values = values.into_iter().filter_map(|(key, value)| Some((key, value?))).collect_vec();
        if values.is_empty() {
            return refuse("there is nothing to set", "give a setting, such as `--title`");
        }
        if let Some(output) = &self.output {
            scenes::check_output_is_free(draft, &self.scene, output)?;
        }
        draft.edit(&self.scene, |outline, _| {
            values.iter().for_each(|(key, value)| outline.root.set(key, value.clone(), &key_order::SCENE));
            let keys = values.iter().map(|(key, _)| key).join("`, `");
            Ok(Reply::new(format!("changed the scene's `{keys}`")))
        })
    }
}
