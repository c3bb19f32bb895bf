//! Plain lines, and lines that carry an id: Kaldi's `text` and sclite's `trn`.

use std::sync::Arc;

use memchr::{memchr2, memchr3};

use super::{Cells, Content, Fault, FaultKind};

pub(super) const COMMENT: &str = ";;";

pub struct KeyedLines {
    pub ids: Cells,
    pub texts: Cells,
    pub lines: Vec<u32>,
    /// The rows whose text has one of sclite's marks, which the caller has yet to read.
    pub marked: Vec<usize>,
}

impl KeyedLines {
    fn new(content: &Arc<Content>) -> Self {
        let (ids, texts) = (Cells::new(content), Cells::new(content));
        Self { ids, texts, lines: Vec::new(), marked: Vec::new() }
    }

    fn push(&mut self, line: u32, id: &str, text: &str) {
        self.ids.push(id);
        self.texts.push(text);
        self.lines.push(line);
    }
}

/// Every line, blank ones included.
pub fn lines(content: &Arc<Content>) -> Cells {
    let mut cells = Cells::new(content);
    content.lines().for_each(|(_, line)| cells.push(line));
    cells
}

/// Lines of `id words`.
pub fn kaldi(content: &Arc<Content>) -> KeyedLines {
    let mut rows = KeyedLines::new(content);
    for (number, line) in content.lines() {
        let line = line.trim_start();
        if !line.is_empty() {
            let (id, text) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            rows.push(number, id, text.trim_start());
        }
    }
    rows
}

/// Whether a text has any of the marks of sclite's alternatives, tags and flags.
pub(super) fn has_marks(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr3(b'{', b'}', b'@', bytes).or(memchr2(b';', b'*', bytes)).is_some()
}

/// Lines of `words (id)`.
pub fn trn(content: &Arc<Content>) -> Result<KeyedLines, Fault> {
    let mut rows = KeyedLines::new(content);
    for (number, line) in content.lines().filter(|(_, line)| !line.starts_with(COMMENT)) {
        let fields = line.trim_end().strip_suffix(')').and_then(|line| line.rsplit_once('('));
        match fields.filter(|(_, id)| !id.trim().is_empty()) {
            Some((text, id)) => {
                if has_marks(text) {
                    rows.marked.push(rows.lines.len());
                }
                rows.push(number, id.trim(), text.trim());
            }
            // Stars begin a comment too, but with an id they are a masked word such as `****`.
            None if line.trim().is_empty() || line.starts_with("**") => {}
            None => return Err(Fault { line: number, kind: FaultKind::Fields }),
        }
    }
    Ok(rows)
}
