//! Columns to the lines of a CSV or TSV file, in the form of `Text::to_utf8`.

use crate::{Text, Texts};

/// Replaces `quoted` with a cell between quotation marks, and returns whether it needs no more.
///
/// That is so if it has no such mark and starts with a letter or a digit, as no formula does.
pub fn quote_plain(cell: Text, quoted: &mut Vec<u8>) -> bool {
    quoted.clear();
    quoted.push(b'"');
    cell.append_utf8(quoted);
    let inner = &quoted[1..];
    let start = inner[..inner.len().min(4)].utf8_chunks().next();
    let is_plain = start.is_some_and(|it| it.valid().starts_with(char::is_alphanumeric))
        && memchr::memchr(b'"', inner).is_none();
    quoted.push(b'"');
    is_plain
}

/// Joins each row's cells with `delimiter`, and ends its line. The columns are equally long.
pub fn delimited_lines(columns: &[&dyn Texts], delimiter: &str) -> Vec<u8> {
    let mut lines = Vec::new();
    for row in 0..columns.first().map_or(0, |column| column.len()) {
        for column in columns {
            column.get(row).append_utf8(&mut lines);
            lines.extend_from_slice(delimiter.as_bytes());
        }
        lines.truncate(lines.len() - delimiter.len());
        lines.push(b'\n');
    }
    lines
}
