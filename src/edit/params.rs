//! Reading a command's parameters, and the types of them that suit both a command line and JSON.

use std::borrow::Cow;
use std::str::FromStr;

use itertools::Itertools;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value as Json};

use super::Outcome;
use crate::limits;
use crate::pixels::Point;
use crate::problem::Problem;
use crate::source::unknown;

pub type Params = Map<String, Json>;

/// A JSON Schema with nothing to look up, which every client can read.
pub fn schema_of<T: JsonSchema>() -> Params {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let mut schema = std::mem::take(settings.into_generator().into_root_schema_for::<T>().ensure_object());
    schema.shift_remove("title");
    schema.entry("properties").or_insert_with(|| Params::new().into());
    schema.insert("additionalProperties".into(), false.into());
    schema
}

/// The members of `params` that are not null, if `schema` knows them all.
pub fn known_params(params: Json, schema: &Params) -> Outcome<Params> {
    let mut params = match params {
        Json::Null => Params::new(),
        Json::Object(params) => params,
        _ => return Err(Problem::error("the parameters must be a JSON object").into()),
    };
    let known: Vec<&str> = schema["properties"].as_object().into_iter().flatten().map(|(name, _)| &**name).collect();
    let hint = if known.is_empty() { "it takes none".into() } else { format!("it takes `{}`", known.join("`, `")) };
    let unknown_names = params.keys().filter(|name| !known.contains(&name.as_str()));
    let problems: Vec<_> = unknown_names.map(|name| unknown("parameter", name, known.iter().copied(), &hint)).collect();
    params.retain(|_, value| !value.is_null());
    if problems.is_empty() { Ok(params) } else { Err(problems) }
}

pub fn read_params<T: DeserializeOwned>(params: &Params) -> Result<T, Problem> {
    naming_errors(params)
        .map_err(|error| Problem::error(error.to_string().replacen("missing field", "missing parameter", 1)))
}

/// Deserializes parameters, and names the one that is wrong. serde reads a flattened struct from a buffer that the
/// outer struct cannot see into, so each flattened field asks for this again.
pub fn naming_errors<'de, D: Deserializer<'de>, T: Deserialize<'de>>(params: D) -> Result<T, D::Error> {
    serde_path_to_error::deserialize(params).map_err(|error| match error.path().iter().next() {
        Some(name) => D::Error::custom(format!("`{name}` is wrong: {}", error.inner())),
        None => error.into_inner(),
    })
}

/// `1,-2,0` or `[1, -2, 0]`: `N` whole numbers within the limit for coordinates, of which only `LEAST` need be given.
/// The rest are 0. On a command line, a size may also be `1200x630`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f64>", into = "Vec<i32>")]
pub struct Numbers<const N: usize, const LEAST: usize = N>(pub [i32; N]);

impl<const N: usize, const LEAST: usize> Numbers<N, LEAST> {
    fn expected() -> String {
        let count = if LEAST == N { N.to_string() } else { format!("{LEAST} or {N}") };
        format!("expected {count} whole numbers with commas between them, each at most {} from 0", limits::COORDINATE)
    }

    pub fn read(data: &Json) -> Option<Self> {
        Self::deserialize(data).ok()
    }
}

impl Numbers<2> {
    pub fn point(self) -> Point {
        Point::new(self.0[0], self.0[1])
    }
}

impl<const N: usize, const LEAST: usize> TryFrom<Vec<f64>> for Numbers<N, LEAST> {
    type Error = String;

    fn try_from(numbers: Vec<f64>) -> Result<Self, String> {
        let fits = |number: &f64| number.fract() == 0.0 && number.abs() <= limits::COORDINATE.into();
        if !(LEAST..=N).contains(&numbers.len()) || !numbers.iter().all(fits) {
            return Err(Self::expected());
        }
        Ok(Self(std::array::from_fn(|index| numbers.get(index).map_or(0, |&number| number as i32))))
    }
}

impl<const N: usize, const LEAST: usize> FromStr for Numbers<N, LEAST> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.trim_matches(['[', ']']).split([',', 'x']).map(|number| number.trim().parse());
        numbers.try_collect::<f64, Vec<_>, _>().map_err(|_| Self::expected())?.try_into()
    }
}

impl<const N: usize, const LEAST: usize> From<Numbers<N, LEAST>> for Vec<i32> {
    fn from(numbers: Numbers<N, LEAST>) -> Self {
        numbers.0.into()
    }
}

impl<const N: usize, const LEAST: usize> From<Numbers<N, LEAST>> for Json {
    fn from(numbers: Numbers<N, LEAST>) -> Self {
        numbers.0.as_slice().into()
    }
}

impl<const N: usize, const LEAST: usize> JsonSchema for Numbers<N, LEAST> {
    fn schema_name() -> Cow<'static, str> {
        format!("Numbers{LEAST}To{N}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "array", "items": { "type": "integer" }, "minItems": LEAST, "maxItems": N })
    }
}

/// `name=value`, where the value may be empty.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String", description = "")]
pub struct Assignment {
    pub name: String,
    pub value: String,
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text.split_once('=').ok_or("expected a name, `=` and a value")?;
        Ok(Self { name: name.into(), value: value.into() })
    }
}

impl TryFrom<String> for Assignment {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Assignment> for String {
    fn from(Assignment { name, value }: Assignment) -> Self {
        format!("{name}={value}")
    }
}

/// An item or a group, by its id or its path.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Json")]
#[schemars(with = "String", description = "")]
pub struct Address(pub String);

impl From<String> for Address {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl TryFrom<Json> for Address {
    type Error = &'static str;

    /// A whole number is a path too. A fraction is not, since `3.1` and `3.10` are the same number.
    fn try_from(data: Json) -> Result<Self, Self::Error> {
        let text = data.as_str().map(str::to_owned).or_else(|| Some(data.as_u64()?.to_string()));
        text.map(Self).ok_or("expected an id or a path in quotes, such as \"3.1\"")
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    Front,
    Back,
    Auto,
}

impl Depth {
    /// The value to write, or null to remove the key.
    pub fn data(self) -> Json {
        if matches!(self, Self::Auto) { Json::Null } else { serde_json::json!(self) }
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Facing {
    Left,
    Right,
    Forward,
    Auto,
    Default,
}

impl Facing {
    /// The value to write, or null to remove the key.
    pub fn data(self) -> Json {
        if matches!(self, Self::Default) { Json::Null } else { serde_json::json!(self) }
    }
}

/// The value to write: an empty text removes its key.
pub fn text_or_nothing(text: &str) -> Json {
    if text.is_empty() { Json::Null } else { text.into() }
}
