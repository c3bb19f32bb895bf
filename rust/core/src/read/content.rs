//! A file's text, with one spelling for a line end.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memchr3_iter};

use super::{Fault, FaultKind};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Text without NULs, whose lines end in LF and do not start with a byte-order mark.
#[derive(Default)]
pub struct Content(String);

impl Content {
    /// Appends UTF-8 that ends at a line end, or at the end of the file. Pieces that fit in the
    /// cache are checked and copied for the price of one trip to memory.
    pub fn push_lines(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let text = match simdutf8::compat::from_utf8(bytes) {
            Ok(text) => text,
            Err(error) => {
                self.push_lines(&bytes[..error.valid_up_to()])?;
                let has_nul = memchr(0, bytes).is_some();
                return Err(self.fault(if has_nul { FaultKind::Nul } else { FaultKind::NotUtf8 }));
            }
        };
        let mut copied = 0;
        for at in memchr3_iter(b'\r', 0, BYTE_ORDER_MARK.as_bytes()[0], bytes) {
            self.0.push_str(&text[copied..at]);
            copied = at;
            match bytes[at] {
                0 => return Err(self.fault(FaultKind::Nul)),
                b'\r' => {
                    copied += 1;
                    if bytes.get(copied) != Some(&b'\n') {
                        self.0.push('\n');
                    }
                }
                // Files that were joined with `cat` each bring their byte-order mark.
                _ if text[at..].starts_with(BYTE_ORDER_MARK) && self.is_at_line_start() => {
                    copied += BYTE_ORDER_MARK.len();
                }
                _ => {}
            }
        }
        self.0.push_str(&text[copied..]);
        Ok(())
    }

    fn is_at_line_start(&self) -> bool {
        self.0.is_empty() || self.0.ends_with('\n')
    }

    fn fault(&self, kind: FaultKind) -> Fault {
        Fault { line: memchr_iter(b'\n', self.0.as_bytes()).count() as u32 + 1, kind }
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// Each line of `part`, which starts at the start of one, with its number in the part.
    pub(super) fn lines_in(&self, part: Range<usize>) -> impl Iterator<Item = (u32, &str)> {
        let mut rest = &self.0[part];
        (1..).zip(std::iter::from_fn(move || {
            let end = memchr(b'\n', rest.as_bytes());
            let line = (!rest.is_empty()).then(|| &rest[..end.unwrap_or(rest.len())]);
            rest = end.map_or("", |end| &rest[end + 1..]);
            line
        }))
    }

    /// Each line with its number.
    pub fn lines(&self) -> impl Iterator<Item = (u32, &str)> {
        self.lines_in(0..self.0.len())
    }

    /// The text from the start of the first of `lines` to the end of the last. They are its own.
    pub(super) fn text_of(&self, lines: &[&str]) -> &str {
        let offset = |line: &str| line.as_ptr().addr() - self.0.as_ptr().addr();
        let ends = lines.first().zip(lines.last());
        ends.map_or("", |(first, last)| &self.0[offset(first)..offset(last) + last.len()])
    }

    /// Where the first line after offset `at` starts, or else where the text ends.
    pub(super) fn next_line(&self, at: usize) -> usize {
        let rest = self.0.as_bytes().get(at..).unwrap_or_default();
        memchr(b'\n', rest).map_or(self.0.len(), |end| at + end + 1)
    }
}
