//! Makes the choices of a reference that allows several wordings.
//!
//! The best wording depends on the lanes, and the lanes and word times on the wording. So the
//! shortest wording is scored first, and each of its lanes then chooses for itself.

use super::{Task, Transcript, score};
use crate::general::{CHOICE_OPEN, Conventions, Costs, align};
use crate::{Lexicon, Result, Rows, Runner};

/// For each segment of the reference, the places in its row of the tokens to score, if any
/// segment has a choice.
pub fn choose_wordings(
    [reference, hypothesis]: [Transcript; 2],
    task: Task,
    lexicon: &Lexicon,
    runner: &Runner,
) -> Result<Option<Rows<u32>>> {
    if reference.words.items().iter().max().is_none_or(|&token| token < CHOICE_OPEN) {
        return Ok(None);
    }
    let conventions =
        Conventions { costs: Costs::Unit, merge_compounds: false, parts_digits: false };
    let silences = reference.words.iter().map(|_| []).collect();
    let shortest = align(reference.words, &silences, lexicon, conventions, runner)?;
    let first = Transcript { words: &shortest.references, ..reference };
    let outcomes = score([first, hypothesis], task, runner)?;
    let lanes = || outcomes.iter().flat_map(|outcome| &outcome.lanes);
    let [references, hypotheses] =
        [(0, reference.words), (1, hypothesis.words)].map(|(side, words)| {
            lanes()
                .map(|lane| lane.segments[side].iter().flat_map(|&row| words.row(row)).copied())
                .collect()
        });
    let chosen = align(&references, &hypotheses, lexicon, conventions, runner)?;
    let mut places: Vec<Vec<u32>> = shortest.places.iter().map(<[u32]>::to_vec).collect();
    for (lane, mut rest) in lanes().zip(chosen.places.iter()) {
        let mut start = 0;
        for &row in &lane.segments[0] {
            let end = start + reference.words.row(row).len() as u32;
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|&place| place < end));
            places[row] = own.iter().map(|place| place - start).collect();
            start = end;
        }
    }
    Ok(Some(places.into_iter().collect()))
}
