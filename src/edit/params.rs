//! Kinds of parameter that read well both on a command line and in JSON.

use std::borrow::Cow;
use std::str::FromStr;

use itertools::Itertools;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::limits;
use crate::pixels::Point;

/// `1,-2,0` or `[1, -2, 0]`: `N` whole numbers within the limit for coordinates, of which only `LEAST` need be given.
/// The rest are 0.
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
        let numbers = text.trim_matches(['[', ']']).split(',').map(|number| number.trim().parse());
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

    /// As numbers, `3.1` and `3.10` would be the same.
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
    /// As a file has it.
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
    /// As a file has it.
    pub fn data(self) -> Json {
        if matches!(self, Self::Default) { Json::Null } else { serde_json::json!(self) }
    }
}

/// A text as a file has it: an empty one takes its key away.
pub fn text_or_nothing(text: &str) -> Json {
    if text.is_empty() { Json::Null } else { text.into() }
}
