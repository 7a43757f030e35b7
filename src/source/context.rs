//! What comes with every loaded value: its problems, and the files that it was made from.

use std::path::PathBuf;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::names::{fits_word, unknown};
use crate::limits;
use crate::problem::{Place, Problem};

#[derive(Clone, Debug)]
pub struct Loaded<T> {
    pub value: Option<T>,
    /// By file, and then from top to bottom.
    pub problems: Vec<Problem>,
    /// Sorted. While all of them are current, loading again gives the same result.
    pub inputs: Vec<Input>,
}

impl<T> Loaded<T> {
    /// The value without its warnings, or else all the problems.
    pub fn into_result(self) -> Result<T, Vec<Problem>> {
        self.value.ok_or(self.problems)
    }

    /// Another value with the same problems and inputs.
    pub fn and_then<U>(self, change: impl FnOnce(T) -> Option<U>) -> Loaded<U> {
        Loaded { value: self.value.and_then(change), problems: self.problems, inputs: self.inputs }
    }
}

/// One fact about the files. Paths are relative to the manifest's folder, so the facts hold wherever the site is put.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Input {
    /// The blake3 of a file's content, or `None` if it could not be read.
    File { path: PathBuf, hash: Option<String> },
    /// The files that an object's name stands for. It takes exactly one to be usable.
    Object { name: String, paths: Vec<PathBuf> },
    /// The same for a scene.
    Scene { name: String, paths: Vec<PathBuf> },
    /// The file that colours are named in.
    Palette { path: Option<PathBuf> },
}

impl Input {
    pub fn file(&self) -> Option<&PathBuf> {
        if let Self::File { path, .. } = self { Some(path) } else { None }
    }
}

/// Gathers the problems and inputs of one piece of loading, so that it can go on after an error.
///
/// A function that takes a context and gives `None` has reported an error, or was given a value that already had one.
#[derive(Default)]
pub struct LoadContext {
    problems: Vec<Problem>,
    errors: usize,
    inputs: Vec<Input>,
}

impl LoadContext {
    /// Runs `load` with a new context. There is a value only if there is no error.
    pub fn run<T>(load: impl FnOnce(&mut Self) -> Option<T>) -> Loaded<T> {
        let mut cx = Self::default();
        let value = load(&mut cx).filter(|_| cx.errors == 0);
        debug_assert!(value.is_some() || cx.errors > 0, "a failure must be explained");
        cx.finish(value)
    }

    pub fn finish<T>(mut self, value: Option<T>) -> Loaded<T> {
        self.problems.sort_by_cached_key(|it| (it.file.clone(), it.line.unwrap_or(usize::MAX), it.column));
        let inputs = self.inputs.into_iter().sorted_unstable().dedup().collect();
        Loaded { value, problems: self.problems, inputs }
    }

    pub fn depend_on(&mut self, input: Input) {
        self.inputs.push(input);
    }

    /// Adds the problems and inputs of an earlier result.
    pub fn include<T: Clone>(&mut self, loaded: &Loaded<T>) -> Option<T> {
        self.inputs.extend_from_slice(&loaded.inputs);
        self.report_all(loaded.problems.iter().cloned());
        loaded.value.clone()
    }

    pub fn report(&mut self, problem: Problem) {
        if !self.has_room_for(&problem) || self.problems.contains(&problem) {
            return;
        }
        self.errors += usize::from(problem.is_error());
        let file = problem.file.clone();
        self.problems.push(problem);
        if self.is_full() {
            let message = format!("stopped after {} errors", limits::PROBLEMS);
            self.problems.push(Problem { file, ..Problem::error(message).hint("fix these to see any others") });
        }
    }

    pub fn report_all(&mut self, problems: impl IntoIterator<Item = Problem>) {
        problems.into_iter().for_each(|problem| self.report(problem));
    }

    pub fn report_at(&mut self, place: &Place, problem: Problem) {
        // Finding the line takes a pass over the file.
        if self.has_room_for(&problem) {
            self.report(problem.at(place));
        }
    }

    pub fn error(&mut self, at: impl Into<Place>, message: impl Into<String>, hint: impl Into<String>) {
        self.report_at(&at.into(), Problem::error(message).hint(hint));
    }

    /// Reports a name that is not one of `known`, with the nearest one or else with `hint`.
    pub fn unknown<'a>(
        &mut self,
        place: Option<&Place>,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
        hint: impl Into<String>,
    ) {
        if !self.is_full() {
            self.report(unknown(what, name, known, &hint.into()).near(place));
        }
    }

    /// Reports a name that a state or a theme cannot have.
    pub fn check_word(&mut self, at: impl Into<Place>, what: &str, name: &str) {
        if name.is_empty() || !name.chars().all(fits_word) {
            self.error(at, format!("a {what} cannot be called `{name}`"), "use letters, digits, `-` and `_`");
        }
    }

    /// The value, or else reports the problem.
    pub fn ok<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    /// Like [`LoadContext::ok`], and places the problem `at` a value.
    pub fn ok_at<T>(&mut self, at: impl Into<Place>, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report_at(&at.into(), problem)).ok()
    }

    /// Whether the value that is being loaded may lack some of its parts.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether so many errors have been found that no more are reported.
    pub fn is_full(&self) -> bool {
        self.errors >= limits::PROBLEMS
    }

    fn has_room_for(&self, problem: &Problem) -> bool {
        if problem.is_error() { !self.is_full() } else { self.problems.len() < limits::PROBLEMS }
    }
}

/// All of the values, if none is missing. Unlike `collect`, it goes on after a gap, so that every problem is found.
pub fn all<T>(values: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    values.into_iter().collect_vec().into_iter().collect()
}
