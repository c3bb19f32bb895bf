//! Counts the words whose accents would be lost if their text were taken for English.

use super::classes::{LATIN, LIGATURE, MARK, has};
use super::folding::latin_spelling;
use crate::columns::PREFETCH_ROWS;
use crate::text::normalize::cells::{Cell, CellBuffer, words};
use crate::{Result, Runner, Texts};

/// A text with so many accented words, if they are over a third of its words, is not English.
const FEWEST_ACCENTED: usize = 3;

#[derive(Default)]
pub struct Accents {
    /// Capitalized names are not counted, since English text has foreign ones.
    pub accented_words: usize,
    pub words: usize,
    /// The first accented word, and its row.
    pub first: Option<(usize, String)>,
    /// The same counts for the first text that is not English even by itself.
    pub foreign: Option<Box<Self>>,
}

impl Accents {
    fn add(&mut self, later: Self) {
        self.accented_words += later.accented_words;
        self.words += later.words;
        self.first = self.first.take().or(later.first);
        self.foreign = self.foreign.take().or(later.foreign);
    }
}

/// Counts the accented words of `texts`, and all their words. Unless `counts_all`, the second count
/// is made only if some are accented.
pub fn count_accents(texts: &dyn Texts, counts_all: bool, runner: &Runner) -> Result<Accents> {
    let is_needed = counts_all || count(texts, true, runner)?.accented_words > 0;
    if is_needed { count(texts, false, runner) } else { Ok(Accents::default()) }
}

fn count(texts: &dyn Texts, skips_ascii: bool, runner: &Runner) -> Result<Accents> {
    let effort = |row| 8 + texts.stored_len(row) / 4;
    let parts = runner.map_rows(texts.len(), effort, Default::default, |buffers, rows| {
        let (points, buffer): &mut (Vec<u32>, _) = buffers;
        let mut accents = Accents::default();
        let rows = Vec::from_iter(rows.filter(|&row| !(skips_ascii && texts.is_surely_ascii(row))));
        for (at, &row) in rows.iter().enumerate() {
            rows.get(at + PREFETCH_ROWS).inspect(|&&later| texts.prefetch(later));
            match texts.get(row).as_ascii() {
                Some(_) if skips_ascii => {}
                Some(ascii) => accents.words += count_ascii_words(ascii),
                None => {
                    // Scoring reports a text that is not valid.
                    let _ = texts.get(row).decode(points);
                    if !skips_ascii || points.iter().any(|&point| may_be_accent(point)) {
                        accents.add(count_in(points, row, buffer));
                    }
                }
            }
        }
        Ok(accents)
    })?;
    let mut all = Accents::default();
    for part in parts {
        all.add(part);
    }
    Ok(all)
}

fn count_ascii_words(text: &[u8]) -> usize {
    let ends = text.iter().zip(text.get(1..).unwrap_or_default());
    let inside = ends.fold(0u32, |sum, (&a, &b)| sum + u32::from((a > b' ') & (b <= b' ')));
    inside as usize + usize::from(text.last().is_some_and(|&last| last > b' '))
}

/// Counts the words of one text, and the accented ones.
fn count_in(points: &[u32], row: usize, buffer: &mut CellBuffer<()>) -> Accents {
    let mut accents = Accents::default();
    buffer.load(points, 0);
    for word in words(&buffer.cells) {
        accents.words += 1;
        let has_case = |test: fn(char) -> bool| word.iter().any(|cell| test(cell.char()));
        if is_accented(word) && !(has_case(char::is_uppercase) && has_case(char::is_lowercase)) {
            accents.accented_words += 1;
            accents.first.get_or_insert_with(|| (row, word.iter().map(|c| c.char()).collect()));
        }
    }
    if accents.accented_words >= FEWEST_ACCENTED && 3 * accents.accented_words > accents.words {
        let own = Accents { first: accents.first.clone(), foreign: None, ..accents };
        accents.foreign = Some(Box::new(own));
    }
    accents
}

fn may_be_accent(point: u32) -> bool {
    point >= 0x80 && has(Cell::new(point, ()), LATIN | MARK)
}

fn is_accented(word: &[Cell<()>]) -> bool {
    let is_spelled = |&cell: &Cell<()>| {
        has(cell, LATIN) && !has(cell, LIGATURE) && latin_spelling(cell).is_some()
    };
    let has_mark = |pair: &[Cell<()>]| pair[0].char().is_ascii_alphabetic() && has(pair[1], MARK);
    word.iter().any(is_spelled) || word.windows(2).any(has_mark)
}
