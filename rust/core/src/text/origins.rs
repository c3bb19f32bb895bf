//! Finds where the output of a user's function came from, by aligning it with the input.
//!
//! Words that are equal but for their case anchor the two texts, and what lies between anchors is
//! aligned by character. Only spans depend on this, and never a count.

use std::ops::Range;

use super::traits::{EXTENDS_CLUSTER, UNSPACED, traits};
use super::{Lexicon, Span};
use crate::{Aligner, Op, Result, Runner, Text};

/// The span of `source` that each code point of `output` stands for.
pub fn origins_by_alignment(
    source: &[u32],
    output: &[u32],
    aligner: &mut Aligner,
    runner: &Runner,
) -> Result<Vec<Span>> {
    let texts = [source, output].map(|text| text.iter().map(|&p| lowered(p)).collect::<Vec<_>>());
    let places = [&texts[0], &texts[1]].map(|text| words(text));
    let mut lexicon = Lexicon::default();
    let [ours, theirs] = [0, 1].map(|side| {
        let word = |place: &Range<usize>| Text::Ucs4(&texts[side][place.clone()]).to_utf8();
        places[side].iter().map(|place| lexicon.intern(&word(place))).collect::<Vec<_>>()
    });
    let mut ops = Vec::new();
    aligner.align(&ours, &theirs, &mut ops, runner)?;

    let (mut origins, mut done, mut word) = (Vec::with_capacity(output.len()), 0, [0, 0]);
    let mut fill_gap = |gap: Range<usize>, end: usize, origins: &mut Vec<Span>| {
        let (sides, mut ops) =
            ([&texts[0][gap.clone()], &texts[1][origins.len()..end]], Vec::new());
        if sides[0] == sides[1] {
            origins.extend(gap.map(|at| Span::new(at, at + 1)));
        } else {
            aligner.align(sides[0], sides[1], &mut ops, runner)?;
            origins.extend(gap_origins(sides, &ops, gap.start));
        }
        Ok(())
    };
    for op in ops {
        if op == Op::Hit {
            let anchor = places[0][word[0]].clone();
            fill_gap(done..anchor.start, places[1][word[1]].start, &mut origins)?;
            done = anchor.end;
            origins.extend(anchor.map(|at| Span::new(at, at + 1)));
        }
        word[0] += usize::from(op != Op::Insert);
        word[1] += usize::from(op != Op::Delete);
    }
    fill_gap(done..source.len(), output.len(), &mut origins)?;
    Ok(origins)
}

/// Each output character stands for the one that it is paired with. Letters that were dropped go
/// to a neighbour in their own word, or to one that was rewritten, as `25` is from `twenty five`.
fn gap_origins([source, output]: [&[u32]; 2], ops: &[Op], start: usize) -> Vec<Span> {
    let (mut origins, mut is_rewritten, mut at) = (Vec::new(), Vec::new(), 0);
    for &op in ops {
        let end = at + usize::from(op != Op::Insert);
        if op != Op::Delete {
            origins.push(Span::new(at, end));
            is_rewritten.push(op != Op::Hit);
        }
        at = end;
    }
    let is_letter = |at: usize| is_in_word(source[at]);
    for index in (0..origins.len()).filter(|&index| is_in_word(output[index])) {
        let floor = index.checked_sub(1).map_or(0, |before| origins[before].end as usize);
        let ceiling = origins.get(index + 1).map_or(source.len(), |next| next.start as usize);
        let Range { mut start, mut end } = origins[index].range();
        if is_rewritten[index] {
            start = (floor..start).find(|&at| is_letter(at)).unwrap_or(start);
            end = (end..ceiling).rfind(|&at| is_letter(at)).map_or(end, |last| last + 1);
        } else {
            start -= (floor..start).rev().take_while(|&at| is_letter(at)).count();
            end += (end..ceiling).take_while(|&at| is_letter(at)).count();
        }
        origins[index] = Span::new(start, end);
    }
    let shifted = |span: &Span| Span::new(start + span.start as usize, start + span.end as usize);
    origins.iter().map(shifted).collect()
}

fn lowered(point: u32) -> u32 {
    char::from_u32(point).and_then(|letter| letter.to_lowercase().next()).map_or(point, u32::from)
}

fn is_in_word(point: u32) -> bool {
    char::from_u32(point).is_some_and(char::is_alphanumeric) || traits(point) & EXTENDS_CLUSTER != 0
}

/// Runs of letters and digits. A character of an unspaced script stands alone.
fn words(text: &[u32]) -> Vec<Range<usize>> {
    let joins = |point: u32| is_in_word(point) && traits(point) & UNSPACED == 0;
    let mut end = 0;
    let runs = text.chunk_by(|&a, &b| joins(a) && joins(b)).map(|run| {
        end += run.len();
        end - run.len()..end
    });
    runs.filter(|run| is_in_word(text[run.start])).collect()
}
