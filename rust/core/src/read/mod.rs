//! Files to columns that the engine reads in place, and the look-ups that pair their rows.
//!
//! The parsers say what is wrong and on which line. Choosing a format and wording a message are
//! left to the caller.

mod cells;
mod content;
mod ctm;
mod delimited;
mod json_lines;
mod keys;
mod likeness;
mod lines;

pub use cells::Cells;
pub use content::Content;
pub use ctm::{TimedWords, ctm};
pub use delimited::{Dialect, Grid, delimited};
pub use json_lines::{JsonColumn, JsonKind, JsonRows, json_lines};
pub use keys::{find_rows, first_difference, first_repeat, first_untidy, group_rows};
pub use likeness::{Neighbour, likeness, nearest};
pub use lines::{KeyedLines, kaldi, lines, trn};

/// Why a file cannot be read, and the line that shows it, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: u32,
    pub kind: FaultKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    NotUtf8,
    Nul,
    /// A cell opens with a quotation mark and does not close with one.
    OpenQuotation,
    /// A row has `found` cells, where the rows above have `expected`.
    Width {
        found: usize,
        expected: usize,
    },
    /// A line does not have its format's fields.
    Fields,
}
