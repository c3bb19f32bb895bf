//! Counts the words whose accents would be lost if their text were taken for English.

use super::classes::{LATIN, LIGATURE, MARK, has};
use super::folding::latin_spelling;
use crate::columns::PREFETCH_ROWS;
use crate::text::normalize::draft::{Cell, Draft, words};
use crate::{Result, Runner, Text, Texts};

#[derive(Default)]
pub struct Accents {
    /// Capitalized names are not counted, since English text has foreign ones.
    pub accented_words: usize,
    /// All words. They are counted only if some are accented.
    pub words: usize,
    /// The first accented word, and its row.
    pub first: Option<(usize, String)>,
}

pub fn count_accents(texts: &dyn Texts, runner: &Runner) -> Result<Accents> {
    let accents = count(texts, true, runner)?;
    if accents.accented_words == 0 { Ok(Accents::default()) } else { count(texts, false, runner) }
}

fn count(texts: &dyn Texts, skips_ascii: bool, runner: &Runner) -> Result<Accents> {
    let effort = |row| 8 + texts.stored_len(row) / 4;
    let parts =
        runner.map_rows(texts.len(), effort, Default::default, |(points, draft), rows| {
            let mut accents = Accents::default();
            for row in rows.filter(|&row| !(skips_ascii && texts.is_surely_ascii(row))) {
                texts.prefetch(row + PREFETCH_ROWS);
                match texts.get(row).as_ascii() {
                    Some(_) if skips_ascii => {}
                    Some(ascii) => accents.words += count_ascii_words(ascii),
                    None => count_in(texts.get(row), row, points, draft, &mut accents),
                }
            }
            Ok(accents)
        })?;
    Ok(parts.into_iter().fold(Accents::default(), |all, part| Accents {
        accented_words: all.accented_words + part.accented_words,
        words: all.words + part.words,
        first: all.first.or(part.first),
    }))
}

fn count_ascii_words(text: &[u8]) -> usize {
    let ends = text.iter().zip(text.get(1..).unwrap_or_default());
    let inside = ends.fold(0u32, |sum, (&a, &b)| sum + u32::from((a > b' ') & (b <= b' ')));
    inside as usize + usize::from(text.last().is_some_and(|&last| last > b' '))
}

fn count_in(
    text: Text,
    row: usize,
    points: &mut Vec<u32>,
    draft: &mut Draft<()>,
    accents: &mut Accents,
) {
    // Scoring reports a text that is not valid.
    let _ = text.decode(points);
    draft.load(points, 0);
    for word in words(&draft.cells) {
        accents.words += 1;
        let has_case = |test: fn(char) -> bool| word.iter().any(|cell| test(cell.char()));
        if is_accented(word) && !(has_case(char::is_uppercase) && has_case(char::is_lowercase)) {
            accents.accented_words += 1;
            accents.first.get_or_insert_with(|| (row, word.iter().map(|c| c.char()).collect()));
        }
    }
}

fn is_accented(word: &[Cell<()>]) -> bool {
    let is_spelled = |&cell: &Cell<()>| {
        has(cell, LATIN) && !has(cell, LIGATURE) && latin_spelling(cell).is_some()
    };
    let has_mark = |pair: &[Cell<()>]| pair[0].char().is_ascii_alphabetic() && has(pair[1], MARK);
    word.iter().any(is_spelled) || word.windows(2).any(has_mark)
}
