//! Rows that are JSON objects: one on each line, or all in one array.

use std::ops::Range;
use std::sync::Arc;

use jiter::{Jiter, Peek};

use super::{Cells, Content};
use crate::{Result, Runner, Texts};

/// Each part's columns are copied into the whole, so the parts are read a round at a time, and
/// take little memory beside it.
const PART_BYTES: usize = 1 << 19;
const PARTS_IN_A_ROUND: usize = 32;

/// Rows that each bring keys of their own would take memory in the square of their number.
const MOST_COLUMNS: usize = 200;

/// What a cell holds. All but a string are kept as they were written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonKind {
    String,
    /// Also NaN, and a key that the row lacks.
    Null,
    /// A number, `true` or `false`.
    Scalar,
    Nested,
}

pub struct JsonColumn {
    pub name: String,
    pub cells: Cells,
    pub kinds: Vec<JsonKind>,
}

impl JsonColumn {
    fn pad(&mut self, rows: usize) {
        self.cells.pad(rows);
        self.kinds.resize(rows, JsonKind::Null);
    }
}

#[derive(Default)]
pub struct JsonRows {
    pub columns: Vec<JsonColumn>,
    /// The line of each row, unless they are in an array.
    pub lines: Vec<u32>,
    rows: usize,
    line_count: u32,
}

/// `None` unless the content is an array of valid objects with distinct keys, or has one on each
/// line that is not blank. Any other file is for a general JSON parser to read, or to explain.
pub fn json_rows(content: &Arc<Content>, runner: &Runner) -> Result<Option<JsonRows>> {
    if content.text().trim_start().starts_with('[') {
        return Ok(read_array(content));
    }
    let mut parts = Vec::new();
    let mut start = 0;
    while start < content.text().len() {
        let end = content.next_line(start + PART_BYTES);
        parts.push(start..end);
        start = end;
    }
    let mut all = JsonRows::default();
    for round in parts.chunks(PARTS_IN_A_ROUND) {
        let read = |(): &mut (), run: Range<usize>| {
            Ok(read_part(content, round[run.start].start..round[run.end - 1].end))
        };
        for part in runner.map_rows(round.len(), |part| round[part].len(), || (), read)? {
            if part.and_then(|part| all.append(content, part)).is_none() {
                return Ok(None);
            }
        }
    }
    Ok(Some(all))
}

fn read_array(content: &Arc<Content>) -> Option<JsonRows> {
    let mut rows = JsonRows::default();
    let mut parser = Jiter::new(content.text().as_bytes()).with_allow_inf_nan();
    let mut next = parser.next_array().ok()?;
    while next.is_some() {
        rows.read_row(content, content.text(), &mut parser)?;
        next = parser.array_step().ok()?;
    }
    rows.columns.iter_mut().for_each(|column| column.pad(rows.rows));
    parser.finish().ok().map(|()| rows)
}

fn read_part(content: &Arc<Content>, part: Range<usize>) -> Option<JsonRows> {
    let mut rows = JsonRows::default();
    let mut tape = Vec::new();
    for (number, line) in content.lines_in(part) {
        rows.line_count = number;
        if !line.trim_start().is_empty() {
            let mut parser = Jiter::with_tape(line.as_bytes(), tape).with_allow_inf_nan();
            rows.read_row(content, line, &mut parser)?;
            parser.finish().ok()?;
            rows.lines.push(number);
            tape = parser.into_tape();
        }
    }
    Some(rows)
}

impl JsonRows {
    fn read_row(&mut self, content: &Arc<Content>, source: &str, parser: &mut Jiter) -> Option<()> {
        let row = self.rows;
        let (mut key, mut likely) = (parser.next_object().ok()?, 0);
        while let Some(name) = key {
            let place = self.place_of(content, name, likely)?;
            let column = &mut self.columns[place];
            if column.cells.len() > row {
                return None;
            }
            column.pad(row);
            let peek = parser.peek().ok()?;
            if peek == Peek::String {
                column.cells.push(parser.known_str().ok()?);
                column.kinds.push(JsonKind::String);
            } else {
                let start = parser.current_index();
                parser.known_skip(peek).ok()?;
                let written = source.get(start..parser.current_index())?;
                column.cells.push(written);
                column.kinds.push(match peek {
                    Peek::Null | Peek::NaN => JsonKind::Null,
                    Peek::Array | Peek::Object => JsonKind::Nested,
                    _ => JsonKind::Scalar,
                });
            }
            (key, likely) = (parser.next_key().ok()?, place + 1);
        }
        self.rows += 1;
        Some(())
    }

    /// The column of that name, which is added if it is new. Rows mostly keep one order of keys.
    #[inline]
    fn place_of(&mut self, content: &Arc<Content>, name: &str, likely: usize) -> Option<usize> {
        if self.columns.get(likely).is_some_and(|column| column.name == name) {
            return Some(likely);
        }
        self.columns.iter().position(|column| column.name == name).or_else(|| {
            let (name, cells) = (name.to_owned(), Cells::new(content));
            self.columns.push(JsonColumn { name, cells, kinds: Vec::new() });
            (self.columns.len() <= MOST_COLUMNS).then(|| self.columns.len() - 1)
        })
    }

    fn append(&mut self, content: &Arc<Content>, part: Self) -> Option<()> {
        for (likely, added) in part.columns.into_iter().enumerate() {
            let place = self.place_of(content, &added.name, likely)?;
            let column = &mut self.columns[place];
            column.pad(self.lines.len());
            column.cells.append(added.cells);
            column.kinds.extend(added.kinds);
        }
        self.lines.extend(part.lines.iter().map(|line| line + self.line_count));
        self.line_count += part.line_count;
        self.columns.iter_mut().for_each(|column| column.pad(self.lines.len()));
        Some(())
    }
}
