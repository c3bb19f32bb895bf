//! STM: `recording channel speaker start end [<labels>] words`.

use std::sync::Arc;

use super::lines::{COMMENT, has_marks};
use super::{Cells, Content, Fault, FaultKind};

const IGNORE_MARK: &[u8] = b"IGNORE_TIME_SEGMENT_IN_SCORING";

pub struct StmLines {
    /// The five fields as they were written, the labels with their brackets, and the words.
    pub fields: [Cells; 7],
    pub lines: Vec<u32>,
    /// The rows whose text has one of sclite's marks, which the caller has yet to read.
    pub marked: Vec<usize>,
    /// The rows whose time is not scored. They have no words.
    pub ignored: Vec<usize>,
}

pub fn stm(content: &Arc<Content>) -> Result<StmLines, Fault> {
    let fields = std::array::from_fn(|_| Cells::new(content));
    let mut rows = StmLines { fields, lines: Vec::new(), marked: Vec::new(), ignored: Vec::new() };
    for (number, line) in content.lines() {
        let mut rest = line.trim();
        if rest.is_empty() || rest.starts_with(COMMENT) {
            continue;
        }
        for (place, column) in rows.fields[..6].iter_mut().enumerate() {
            let (field, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            if place == 5 && !(field.starts_with('<') && field.ends_with('>')) {
                column.push("");
            } else if field.is_empty() {
                return Err(Fault { line: number, kind: FaultKind::Fields });
            } else {
                column.push(field);
                rest = after.trim_start();
            }
        }
        let mut stretches = rest.as_bytes().windows(IGNORE_MARK.len());
        if rest.contains('_') && stretches.any(|it| it.eq_ignore_ascii_case(IGNORE_MARK)) {
            rows.ignored.push(rows.lines.len());
            rest = "";
        } else if has_marks(rest) {
            rows.marked.push(rows.lines.len());
        }
        rows.fields[6].push(rest);
        rows.lines.push(number);
    }
    Ok(rows)
}
