//! Pieces of a running text, put together again.

use super::keys::{lossy, utf8};
use crate::text::is_written_unspaced;
use crate::{OwnedTexts, Text, Texts};

/// Where a word segmenter has put spaces into Chinese, there is one in this many characters or
/// fewer.
const SEGMENTED: usize = 6;

/// Joins pieces with spaces, except at a cut inside a script that is written without them.
pub(super) fn join_as_cut<S: AsRef<str>>(pieces: &[S]) -> String {
    let pieces = || pieces.iter().map(|piece| piece.as_ref().trim()).filter(|it| !it.is_empty());
    let is_unspaced = |piece: &str| !piece.is_ascii() && piece.chars().any(is_written_unspaced);
    let closes_cuts = pieces().any(is_unspaced) && {
        let characters = || pieces().flat_map(str::chars);
        SEGMENTED * characters().filter(|&it| it == ' ').count() < characters().count()
    };
    let takes_no_space = |character: char| {
        matches!(character, '\u{3001}'..='\u{303f}' | '\u{ff01}'..='\u{ff65}')
            || is_written_unspaced(character)
    };
    let mut joined = String::new();
    for piece in pieces() {
        let is_closed =
            closes_cuts && joined.ends_with(takes_no_space) && piece.starts_with(takes_no_space);
        if !(joined.is_empty() || is_closed) {
            joined.push(' ');
        }
        joined.push_str(piece);
    }
    joined
}

/// Joins a column's texts as they were cut.
pub fn join_texts(texts: &dyn Texts) -> String {
    join_as_cut(&Vec::from_iter((0..texts.len()).map(|row| lossy(texts.get(row)))))
}

/// Joins the texts in each group of rows, with a space between them.
pub fn join_rows(texts: &dyn Texts, groups: &[Vec<u32>]) -> OwnedTexts {
    let (mut joined, mut bytes) = (OwnedTexts::default(), Vec::new());
    for rows in groups {
        bytes.clear();
        for &row in rows {
            bytes.extend_from_slice(&utf8(texts.get(row as usize)));
            bytes.push(b' ');
        }
        bytes.pop();
        joined.push(Text::Utf8(&bytes));
    }
    joined
}
