//! A column of pieces of a file.

use std::sync::Arc;

use super::Content;
use crate::{Rows, Text, Texts};

const LENGTH_BITS: u32 = 24;
/// The length that marks a cell as copied.
const COPIED: u64 = (1 << LENGTH_BITS) - 1;

/// Texts that stay where they are in their file, at 8 bytes a row.
pub struct Cells {
    content: Arc<Content>,
    /// A cell's offset above its length, or its row in `copies` above `COPIED`.
    spans: Vec<u64>,
    /// Cells that the file spells with escapes, and those too long for a span.
    copies: Rows<u8>,
}

impl Cells {
    pub(super) fn new(content: &Arc<Content>) -> Self {
        Self { content: content.clone(), spans: Vec::new(), copies: Rows::default() }
    }

    /// Adds a row, which is copied only if it is not a piece of the content.
    #[inline]
    pub(super) fn push(&mut self, cell: &str) {
        let whole = self.content.text();
        let offset = cell.as_ptr().addr().wrapping_sub(whole.as_ptr().addr());
        if cell.is_empty() {
            self.spans.push(0);
        } else if offset < whole.len() && (cell.len() as u64) < COPIED {
            self.spans.push((offset as u64) << LENGTH_BITS | cell.len() as u64);
        } else {
            self.spans.push((self.copies.len() as u64) << LENGTH_BITS | COPIED);
            self.copies.open_row().extend_from_slice(cell.as_bytes());
            self.copies.end_row();
        }
    }

    /// Adds empty rows until there are `rows`.
    pub(super) fn pad(&mut self, rows: usize) {
        self.spans.resize(rows, 0);
    }

    /// Adds the rows of another column of the same content.
    pub(super) fn append(&mut self, other: Self) {
        let shift = (self.copies.len() as u64) << LENGTH_BITS;
        let moved = |&span: &u64| if span & COPIED == COPIED { span + shift } else { span };
        self.spans.extend(other.spans.iter().map(moved));
        self.copies = Rows::concat(vec![std::mem::take(&mut self.copies), other.copies]);
    }
}

impl Texts for Cells {
    fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    fn get(&self, row: usize) -> Text<'_> {
        let span = self.spans[row];
        let start = (span >> LENGTH_BITS) as usize;
        Text::Utf8(match span & COPIED {
            COPIED => self.copies.row(start),
            length => &self.content.text().as_bytes()[start..start + length as usize],
        })
    }
}
