//! Columns to the lines of a CSV or TSV file, in the form of `Text::to_utf8`.

use memchr::memchr;

use crate::{Text, Texts};

/// Returns a cell between quotation marks, if it surely needs no escaping. `buffer` is scratch.
///
/// Such a cell is valid UTF-8 with no quotation mark. It starts with a letter or a digit, as no
/// spreadsheet's formula does.
pub fn quote_plain<'a>(cell: Text, buffer: &'a mut Vec<u8>) -> Option<Text<'a>> {
    buffer.clear();
    buffer.push(b'"');
    cell.append_utf8(buffer);
    let text = simdutf8::basic::from_utf8(&buffer[1..]).ok()?;
    let is_plain = text.starts_with(char::is_alphanumeric) && memchr(b'"', &buffer[1..]).is_none();
    buffer.push(b'"');
    is_plain.then_some(Text::Utf8(buffer))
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
