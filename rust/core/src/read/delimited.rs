//! The rows of CSV and TSV, below a header that the caller has read.
//!
//! The `csv` and `simd-csv` crates read on past a quotation that is left open, which joins rows
//! in silence. This refuses it, and leaves the cells where they are.

use std::borrow::Cow;
use std::sync::Arc;

use memchr::{memchr, memchr2};

use super::{Cells, Content, Fault, FaultKind};

#[derive(Clone, Copy)]
pub struct Dialect<'a> {
    pub delimiter: char,
    pub header: &'a [String],
    /// The header's line, from 1, or 0 if the file has none.
    pub header_line: u32,
    /// Whether spaces after a delimiter are padding, as they always are before a quotation.
    pub is_padded: bool,
    /// Whether the writer is known never to quote.
    pub is_literal: bool,
}

pub struct Grid {
    pub columns: Vec<Cells>,
    /// Where each row starts.
    pub lines: Vec<u32>,
    /// The lines that repeat the header, which are left out.
    pub repeated_headers: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    /// A quotation mark is text.
    Never,
    /// A cell ends at the next delimiter, and one with a quotation mark must be quoted whole.
    WithinCells,
    /// A quoted cell may hold delimiters and line ends.
    Csv,
}

pub fn delimited(content: &Arc<Content>, dialect: Dialect) -> Result<Grid, Fault> {
    let read = |quoting| read_rows(content, dialect, quoting);
    if dialect.is_literal {
        return read(Quoting::Never);
    }
    if dialect.delimiter != '\t' {
        return read(Quoting::Csv);
    }
    // Most TSV files have no quoting, and there a quotation mark must not join two rows.
    read(Quoting::WithinCells).or_else(|_| read(Quoting::Never)).or_else(|_| read(Quoting::Csv))
}

fn read_rows(content: &Arc<Content>, dialect: Dialect, quoting: Quoting) -> Result<Grid, Fault> {
    let width = dialect.header.len();
    let columns = (0..width).map(|_| Cells::new(content)).collect();
    let mut grid = Grid { columns, lines: Vec::new(), repeated_headers: Vec::new() };
    let start = (0..dialect.header_line).fold(0, |at, _| content.next_line(at));
    let mut delimiter = [0; 4];
    let mut scanner = Scanner {
        rest: &content.text()[start..],
        line: dialect.header_line + 1,
        delimiter: dialect.delimiter.encode_utf8(&mut delimiter),
        is_padded: dialect.is_padded,
        quoting,
    };
    let mut row = Vec::new();
    // Empty cells past the last column are allowed, provided that every row has them.
    let mut row_width = None;
    while !scanner.rest.is_empty() {
        let line = scanner.line;
        scanner.read_row(&mut row).ok_or(Fault { line, kind: FaultKind::OpenQuotation })?;
        let names = row.iter().map(|cell| cell.trim());
        if dialect.header_line > 0 && row.len() == width && names.eq(dialect.header) {
            grid.repeated_headers.push(line);
        } else if width == 1 || row.iter().any(|cell| !cell.trim_start().is_empty()) {
            let expected = *row_width.get_or_insert(row.len().max(width));
            if row.len() != expected || row[width..].iter().any(|cell| !cell.is_empty()) {
                return Err(Fault { line, kind: FaultKind::Width { found: row.len(), expected } });
            }
            grid.columns.iter_mut().zip(&row).for_each(|(column, cell)| column.push(cell));
            grid.lines.push(line);
        }
    }
    Ok(grid)
}

struct Scanner<'a, 'b> {
    rest: &'a str,
    line: u32,
    delimiter: &'b str,
    is_padded: bool,
    quoting: Quoting,
}

impl<'a> Scanner<'a, '_> {
    /// `None` if a quotation mark is out of place.
    fn read_row(&mut self, row: &mut Vec<Cow<'a, str>>) -> Option<()> {
        row.clear();
        loop {
            row.push(self.cell()?);
            let Some(rest) = self.rest.strip_prefix(self.delimiter) else { break };
            self.rest = rest;
        }
        if !self.rest.is_empty() {
            self.rest = self.rest.strip_prefix('\n')?;
            self.line += 1;
        }
        Some(())
    }

    #[inline]
    fn cell(&mut self) -> Option<Cow<'a, str>> {
        let unpadded = self.without_padding(self.rest);
        if self.quoting != Quoting::Never && unpadded.starts_with('"') {
            return self.quoted_cell(&unpadded[1..]);
        }
        let rest = if self.is_padded { unpadded } else { self.rest };
        let (cell, rest) = rest.split_at(self.end_of_cell(rest.as_bytes()));
        self.rest = rest;
        let is_stray =
            self.quoting == Quoting::WithinCells && memchr(b'"', cell.as_bytes()).is_some();
        (!is_stray).then_some(Cow::Borrowed(cell))
    }

    #[inline]
    fn without_padding(&self, text: &'a str) -> &'a str {
        if text.starts_with(' ') && self.delimiter != " " {
            return text.trim_start_matches(' ');
        }
        text
    }

    #[inline]
    fn end_of_cell(&self, bytes: &[u8]) -> usize {
        let delimiter = self.delimiter.as_bytes();
        let mut from = 0;
        while let Some(found) = memchr2(delimiter[0], b'\n', &bytes[from..]) {
            let at = from + found;
            if delimiter.len() == 1 || bytes[at] == b'\n' || bytes[at..].starts_with(delimiter) {
                return at;
            }
            from = at + 1;
        }
        bytes.len()
    }

    /// `text` is what follows the opening quotation mark.
    fn quoted_cell(&mut self, text: &'a str) -> Option<Cow<'a, str>> {
        let bytes = text.as_bytes();
        let (mut end, mut has_escapes, mut line_ends) = (0, false, 0);
        loop {
            end += memchr2(b'"', b'\n', &bytes[end..])?;
            if bytes[end] == b'\n' {
                line_ends += 1;
                end += 1;
            } else if bytes.get(end + 1) == Some(&b'"') {
                has_escapes = true;
                end += 2;
            } else {
                break;
            }
        }
        let cell = &text[..end];
        if self.delimiter == "\t" {
            // With both a tab and a line end, this is more likely two rows and a stray mark.
            let breaks = u8::from(cell.contains('\t')) + u8::from(line_ends > 0);
            if breaks > u8::from(self.quoting == Quoting::Csv) {
                return None;
            }
        }
        self.rest = self.without_padding(&text[end + 1..]);
        self.line += line_ends;
        Some(if has_escapes { cell.replace("\"\"", "\"").into() } else { cell.into() })
    }
}
