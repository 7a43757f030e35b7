//! Columns of styled text for a terminal.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::words::printable;

#[derive(Clone, Default)]
pub struct Cell {
    text: String,
    style: Style,
    right_aligned: bool,
}

impl Cell {
    pub fn left(text: impl AsRef<str>) -> Self {
        Self { text: printable(text.as_ref()), ..Self::default() }
    }

    pub fn right(text: impl AsRef<str>) -> Self {
        Self { right_aligned: true, ..Self::left(text) }
    }

    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }
}

/// Lines up `rows` under `headings`. A column with nothing in it is left out.
pub fn table(indent: &str, headings: &[&str], mut rows: Vec<Vec<Cell>>) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let filled =
        |column: usize| rows.iter().filter_map(move |row| row.get(column)).filter(|cell| !cell.text.is_empty());
    let heading = |(column, text): (usize, &&str)| match filled(column).next() {
        Some(first) => Cell { text: (*text).to_owned(), style: Style::new().dimmed(), ..*first },
        None => Cell::default(),
    };
    let headings: Vec<Cell> = headings.iter().enumerate().map(heading).collect();
    let widths =
        (0..columns).map(|column| filled(column).chain(headings.get(column)).map(|cell| cell.text.width()).max());
    let widths: Vec<usize> = widths.map(Option::unwrap_or_default).collect();
    if !headings.is_empty() && !rows.is_empty() {
        rows.insert(0, headings);
    }
    rows.iter().map(|row| format!("{indent}{}\n", line(row, &widths).trim_end())).collect()
}

fn line(row: &[Cell], widths: &[usize]) -> String {
    let padded = |(cell, width): (&Cell, &usize)| {
        let (style, padding) = (cell.style, " ".repeat(width - cell.text.width()));
        let text = if cell.text.is_empty() { String::new() } else { format!("{style}{}{style:#}", cell.text) };
        if cell.right_aligned { format!("{padding}{text}  ") } else { format!("{text}{padding}  ") }
    };
    row.iter().zip(widths).filter(|(_, width)| **width > 0).map(padded).collect()
}
