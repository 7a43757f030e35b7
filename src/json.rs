//! JSON5 as a tree that knows where in the text each key and value is.
//!
//! The `json5` crate judges the syntax and decodes the values, but gives no positions. So [`Tokens`] follows it
//! through the text, one token behind, where everything is already known to be well formed.
//!
//! No parser that we know of both gives positions and reads all of JSON5. `jsonc-parser` refuses a tab inside quotes,
//! and a bare key with an escape or a combining accent; and it reads a `//` comment on past U+2028, which drops the
//! values after it. The trees of `json-five` have no byte ranges.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use json5::ErrorCode;
use json5::char::{is_json5_line_terminator, is_json5_whitespace};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::limits;
use crate::problem::{Place, Problem, SourceText};

/// A value and its bytes in the text, quotes and brackets included.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub range: Range<usize>,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    /// In the file's order, repeated keys too.
    Object(Vec<Member>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub key: String,
    pub key_range: Range<usize>,
    pub node: Node,
}

impl Node {
    /// An object's value for `key`.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.members().iter().find(|member| member.key == key).map(|member| &member.node)
    }

    /// Empty unless it is an object.
    pub fn members(&self) -> &[Member] {
        if let Value::Object(members) = &self.value { members } else { &[] }
    }

    /// Empty unless it is a list.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }
}

/// The most that a file may hold.
#[derive(Clone, Copy)]
pub struct Limits {
    pub values: usize,
    pub nesting: usize,
    pub text_bytes: usize,
}

/// Reads one of pixpub's own files.
pub fn parse(source: &Arc<SourceText>) -> Result<Node, Problem> {
    parse_within(source, Limits { values: limits::VALUES, nesting: limits::NESTING, text_bytes: limits::TEXT_BYTES })
}

/// A syntax error has a hint, and the error for a limit has none.
pub fn parse_within(source: &Arc<SourceText>, limits: Limits) -> Result<Node, Problem> {
    let text = source.text.as_str();
    let mut builder = Builder { tokens: Tokens { text, at: 0 }, limits, depth: 0, values: 0, past_limit: None };
    let (problem, start) = match builder.deserialize(&mut json5::Deserializer::from_str(text)) {
        Ok(root) => {
            builder.tokens.skip_blanks("");
            if builder.tokens.rest().is_empty() {
                return Ok(root);
            }
            let problem = Problem::error("the file goes on after its closing bracket");
            (problem.hint("remove this, or the bracket that closes too early"), builder.tokens.at)
        }
        Err(error) => {
            let start = error.position().map_or(builder.tokens.at, |position| offset_of(position, text));
            match builder.past_limit {
                Some(message) => (Problem::error(message), start),
                None => explain(error.code(), start, builder.tokens.at),
            }
        }
    };
    let length = text[start..].chars().next().map_or(0, char::len_utf8);
    Err(problem.at(&Place { source: source.clone(), range: start..start + length }))
}

/// A syntax error in the author's terms, and the byte to show. `good` is the end of the last token that was right.
fn explain(code: Option<ErrorCode>, start: usize, good: usize) -> (Problem, usize) {
    use ErrorCode::*;
    let (message, hint, start) = match code {
        Some(EofParsingValue) if good == 0 => ("the file is empty", "it should hold an object: `{ … }`", 0),
        Some(EofParsingComment) => ("a comment after this never ends", "close it with `*/`", good),
        Some(
            EofParsingArray
            | EofParsingBool
            | EofParsingEscapeSequence
            | EofParsingIdentifier
            | EofParsingNull
            | EofParsingNumber
            | EofParsingObject
            | EofParsingString
            | EofParsingValue,
        ) => ("the file ends too early", "close every quote and bracket", good),
        Some(ExpectedComma | ExpectedClosingBrace | ExpectedClosingBracket) => {
            ("expected a comma or a closing bracket", "add the missing one before this", start)
        }
        Some(ExpectedColon) => ("expected a colon", "a key such as `left-arm` needs straight quotes round it", start),
        Some(ExpectedIdentifier | InvalidKey) => {
            ("expected a key", "a key that does not start with a letter needs straight quotes round it", start)
        }
        Some(ExpectedComment) => ("expected a comment", "comments start with `//` or `/*`", start),
        Some(LineTerminatorInString) => ("the line ends inside quotes", "add the closing quote", start),
        Some(InvalidEscapeSequence) => ("this is not a valid escape", "write a backslash as `\\\\`", start),
        Some(LeadingZero) => ("a number cannot start with 0", "remove the zero", start),
        _ => ("expected a value", "texts need straight quotes round them, and numbers are written like `-12`", start),
    };
    (Problem::error(message).hint(hint), start)
}

pub fn offset_of(position: json5::Position, text: &str) -> usize {
    let ends = text.match_indices(is_json5_line_terminator).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
    let line = ends.take(position.line).last().map_or(0, |(at, end)| at + end.len());
    text[line..].char_indices().nth(position.column).map_or(text.len(), |(at, _)| line + at)
}

/// Finds the brackets, keys and plain values of well-formed JSON5.
struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Passes white space, comments and any of `punctuation`.
    fn skip_blanks(&mut self, punctuation: &str) {
        loop {
            let is_blank =
                |c: char| if c.is_ascii_graphic() { punctuation.contains(c) } else { is_json5_whitespace(c) };
            let rest = self.rest().trim_start_matches(is_blank);
            self.at = self.text.len() - rest.len();
            if rest.starts_with("//") {
                self.at += rest.find(is_json5_line_terminator).unwrap_or(rest.len());
            } else if let Some(length) = rest.strip_prefix("/*").and_then(|comment| comment.find("*/")) {
                self.at += length + "/**/".len();
            } else {
                return;
            }
        }
    }

    fn next(&mut self) -> Range<usize> {
        self.skip_blanks(",:");
        let (start, rest) = (self.at, self.rest());
        self.at += match rest.as_bytes() {
            [b'[' | b']' | b'{' | b'}', ..] => 1,
            bytes @ [quote @ (b'"' | b'\''), ..] => {
                let mut end = 1;
                while bytes[end] != *quote {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                end + 1
            }
            _ => {
                let ends_word = |c: char| matches!(c, ',' | ':' | ']' | '}' | '/') || is_json5_whitespace(c);
                rest.find(ends_word).unwrap_or(rest.len())
            }
        };
        start..self.at
    }
}

struct Builder<'a> {
    tokens: Tokens<'a>,
    limits: Limits,
    depth: usize,
    values: usize,
    past_limit: Option<String>,
}

impl Builder<'_> {
    fn leaf<E>(&mut self, value: Value) -> Result<Node, E> {
        Ok(Node { range: self.tokens.next(), value })
    }

    fn brackets<E: de::Error>(&mut self, inside: impl FnOnce(&mut Self) -> Result<Value, E>) -> Result<Node, E> {
        if self.depth == self.limits.nesting {
            return self.refuse(format!("brackets are nested more than {} deep", self.limits.nesting));
        }
        let start = self.tokens.next().start;
        self.depth += 1;
        let value = inside(self)?;
        self.depth -= 1;
        Ok(Node { range: start..self.tokens.next().end, value })
    }

    fn check_length<E: de::Error>(&mut self, text: &str) -> Result<(), E> {
        if text.len() > self.limits.text_bytes {
            return self.refuse(format!("a text is longer than {} bytes", self.limits.text_bytes));
        }
        Ok(())
    }

    fn refuse<T, E: de::Error>(&mut self, message: String) -> Result<T, E> {
        Err(E::custom(self.past_limit.insert(message)))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Builder<'_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        self.values += 1;
        if self.values > self.limits.values {
            return self.refuse(format!("the file has more than {} values", self.limits.values));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Builder<'_> {
    type Value = Node;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a JSON5 value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        self.leaf(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Node, E> {
        self.leaf(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Node, E> {
        self.leaf(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Node, E> {
        self.leaf(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Node, E> {
        self.leaf(Value::Number(number))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.check_length(text)?;
        self.leaf(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        self.brackets(|builder| {
            let mut items = Vec::new();
            while let Some(item) = list.next_element_seed(&mut *builder)? {
                items.push(item);
            }
            items.shrink_to_fit();
            Ok(Value::List(items))
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Node, A::Error> {
        self.brackets(|builder| {
            let mut members = Vec::new();
            while let Some(key) = object.next_key::<String>()? {
                builder.check_length(&key)?;
                let key_range = builder.tokens.next();
                members.push(Member { key, key_range, node: object.next_value_seed(&mut *builder)? });
            }
            members.shrink_to_fit();
            Ok(Value::Object(members))
        })
    }
}
