//! `budgets.toml`, with a place for every limit and every mistake.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::{Budgets, Measure, NamedRule, Rule};
use crate::problem::{Place, Problem, Severity, SourceText};
use crate::source;

type Key<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

const UNITS: [(&str, u128); 6] =
    [("", 1), ("b", 1), ("kb", 1000), ("mb", 1_000_000), ("kib", 1 << 10), ("mib", 1 << 20)];

/// The rules that could be read, and the problems with the rest.
pub fn parse(source: &Arc<SourceText>) -> (Budgets, Vec<Problem>) {
    let mut reader = Reader { source, problems: Vec::new() };
    let budgets = match DeTable::parse(&source.text) {
        Ok(table) => reader.budgets(table.get_ref()),
        Err(error) => {
            let hint = "this file is TOML: quote a size with a unit, and a name, as in `[output.\"hero.svg\"]`";
            reader.refuse(error.span().unwrap_or_default(), error.message(), hint);
            Budgets::default()
        }
    };
    (budgets, reader.problems)
}

/// Bytes in a size such as `1.5 KiB`, rounded down.
pub fn size(text: &str) -> Option<u64> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let (_, unit) = UNITS.into_iter().find(|(name, _)| *name == unit.trim())?;
    let (whole, fraction) = number.trim().split_once('.').unwrap_or((number.trim(), ""));
    let digits: u64 = format!("{whole}{fraction}").parse().ok()?;
    (u128::from(digits) * unit / 10u128.checked_pow(fraction.len() as u32)?).try_into().ok()
}

struct Reader<'a> {
    source: &'a Arc<SourceText>,
    problems: Vec<Problem>,
}

impl Reader<'_> {
    fn budgets(&mut self, table: &DeTable) -> Budgets {
        let mut budgets = Budgets::default();
        for (key, value) in in_file_order(table) {
            match key.get_ref().as_ref() {
                "severity" => budgets.severity = self.severity(value),
                "default" => budgets.default = self.rule(value),
                "total" => budgets.total = self.rule(value),
                "output" => {
                    let rules = self.entries(value).into_iter();
                    budgets.named = rules.filter_map(|(name, rule)| self.named_rule(name, rule)).collect();
                }
                _ => self.unknown(key, &["severity", "default", "output", "total"]),
            }
        }
        budgets.named.sort_by_key(|named| named.glob.is_none());
        budgets
    }

    fn named_rule(&mut self, key: &Key, value: &Value) -> Option<NamedRule> {
        let name = key.get_ref().to_string();
        let inner =
            value.get_ref().as_table().and_then(|table| table.iter().find(|(_, value)| value.get_ref().is_table()));
        if let Some((extension, _)) = inner {
            let hint = format!("write `[output.\"{name}.{}\"]`", extension.get_ref());
            self.refuse(key.span(), "a name with a dot needs quotes", hint);
            return None;
        }
        let glob = name
            .contains(['*', '?', '[', '{'])
            .then(|| globset::GlobBuilder::new(&name).backslash_escape(true).build());
        let glob = glob.transpose().map_err(|error| {
            self.refuse(key.span(), format!("`{name}` is not a glob: {}", error.kind()), "write one like `hero-*.svg`");
        });
        let rule = self.rule(value);
        Some(NamedRule {
            glob: glob.ok()?.map(|glob| glob.compile_matcher()),
            name,
            place: self.place(key.span()),
            rule,
        })
    }

    fn rule(&mut self, value: &Value) -> Rule {
        let mut rule = Rule::default();
        for (key, value) in self.entries(value) {
            if key.get_ref() == "severity" {
                rule.severity = self.severity(value);
            } else if let Some((measure, _)) = Measure::ALL.into_iter().find(|(_, name)| key.get_ref() == name) {
                let limit = self.limit(measure, value);
                rule.limits.extend(limit.map(|limit| (measure, (limit, self.place(value.span())))));
            } else {
                self.unknown(key, &[Measure::ALL.map(|(_, name)| name).as_slice(), &["severity"]].concat());
            }
        }
        rule
    }

    fn limit(&mut self, measure: Measure, value: &Value) -> Option<u64> {
        let limit = match value.get_ref() {
            DeValue::Integer(number) => u64::from_str_radix(number.as_str(), number.radix()).ok(),
            DeValue::Float(number) => number.as_str().trim_end_matches('0').strip_suffix('.').and_then(size),
            DeValue::String(text) if measure.is_size() => size(text),
            _ => None,
        };
        match (limit, measure.is_size()) {
            (Some(_), _) => {}
            (None, true) => {
                let hint = "write whole bytes, or a number and a unit (B, kB, MB, KiB or MiB) in quotes: \"25 KiB\"";
                self.refuse(value.span(), format!("`{measure}` must be a size"), hint);
            }
            (None, false) => self.refuse(value.span(), format!("`{measure}` must be a count"), "write a whole number"),
        }
        limit
    }

    fn severity(&mut self, value: &Value) -> Option<Severity> {
        match value.get_ref().as_str() {
            Some("error") => Some(Severity::Error),
            Some("warn") => Some(Severity::Warning),
            _ => {
                self.refuse(value.span(), "unknown severity", "write \"error\" or \"warn\"");
                None
            }
        }
    }

    fn entries<'v>(&mut self, value: &'v Value<'v>) -> Vec<(&'v Key<'v>, &'v Value<'v>)> {
        value.get_ref().as_table().map(in_file_order).unwrap_or_else(|| {
            let hint = "put limits under `[default]`, `[total]` or `[output.\"NAME.svg\"]`";
            self.refuse(value.span(), format!("expected a table, not this {}", value.get_ref().type_str()), hint);
            Vec::new()
        })
    }

    fn unknown(&mut self, key: &Key, known: &[&str]) {
        let hint = format!("the keys here are `{}`", known.join("`, `"));
        self.problems
            .push(source::unknown("key", key.get_ref(), known.iter().copied(), &hint).at(&self.place(key.span())));
    }

    fn refuse(&mut self, range: Range<usize>, message: impl Into<String>, hint: impl Into<String>) {
        self.problems.push(Problem::error(message).hint(hint).at(&self.place(range)));
    }

    fn place(&self, range: Range<usize>) -> Place {
        Place { source: self.source.clone(), range: self.source.text.floor_char_boundary(range.start)..range.end }
    }
}

fn in_file_order<'v>(table: &'v DeTable<'v>) -> Vec<(&'v Key<'v>, &'v Value<'v>)> {
    table.iter().sorted_by_key(|(key, _)| key.span().start).collect()
}
