//! Tokens that follow what a reader sees as one character.

use std::ops::Range;

use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::Unit;

/// Emits the span of each token of `points`, as offsets into their UTF-8.
pub fn for_each_span(
    points: &[u32],
    unit: Unit,
    scratch: &mut String,
    mut emit: impl FnMut(Range<usize>),
) {
    scratch.clear();
    // The stand-in for a lone surrogate is as long as one, so the offsets hold.
    scratch.extend(
        points.iter().map(|&point| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER)),
    );
    match unit {
        Unit::Char => {
            scratch.char_indices().for_each(|(start, c)| emit(start..start + c.len_utf8()));
        }
        Unit::Grapheme => {
            scratch.grapheme_indices(true).for_each(|(start, g)| emit(start..start + g.len()));
        }
        Unit::Word | Unit::Mixed => {
            let mut start = 0;
            for word in scratch.split(' ') {
                for_each_mixed_span(word, |span| emit(start + span.start..start + span.end));
                start += word.len() + 1;
            }
        }
    }
}

fn for_each_mixed_span(word: &str, mut emit: impl FnMut(Range<usize>)) {
    let mut pending = 0;
    if word.chars().any(is_written_unspaced) {
        for (start, grapheme) in word.grapheme_indices(true) {
            if grapheme.starts_with(is_written_unspaced) {
                if pending < start {
                    emit(pending..start);
                }
                pending = start + grapheme.len();
                emit(start..pending);
            }
        }
    }
    if pending < word.len() {
        emit(pending..word.len());
    }
}

pub(crate) fn is_written_unspaced(character: char) -> bool {
    match character {
        ..'\u{E00}' => false,
        // The long-vowel marks belong to both kana scripts, so Unicode gives them to neither.
        'ー' | 'ｰ' => true,
        _ => matches!(
            character.script(),
            Script::Han | Script::Hiragana | Script::Katakana | Script::Thai
        ),
    }
}
