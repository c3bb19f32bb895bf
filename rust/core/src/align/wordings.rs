//! Writes out one wording of each reference that has choices, to be normalized as one text.
//!
//! The choices are first made on pieces that were normalized apart, where `twenty { five / six }`
//! is not yet a number. So near each error, the options are tried again in their context.

use std::ops::Range;

use super::choices::Choices;
use super::general::{CHOICE_CLOSE, CHOICE_OPEN, CHOICE_OR};
use super::{Alignments, batch};
use crate::{Op, OwnedTexts, Pairs, Pipeline, Result, Rows, Runner, Span, Text, Texts};

/// The most wordings of neighbouring choices that are tried together.
const MOST_WORDINGS: usize = 64;

/// Choices with fewer tokens than this between them are tried together.
const APART: usize = 3;

/// The steps of the alignment on each side of some choices that are scored with them.
const CONTEXT: usize = 12;

/// Each wording of a part of a reference, as its pieces.
type Wordings = Vec<Vec<u32>>;

/// Choices that are tried together.
struct Trial {
    /// All the pieces from the first choice to the last.
    pieces: Range<u32>,
    /// The one that was chosen comes first.
    wordings: Wordings,
}

impl Choices<'_> {
    /// Says of each piece whether it is in the wording whose tokens are at `places` of the marked rows.
    pub fn chosen_pieces(&self, places: Option<&Rows<u32>>) -> Vec<bool> {
        let mut is_chosen = vec![places.is_none(); self.pieces.len()];
        for (row, items) in self.layout.iter().enumerate() {
            let (taken, mut depth, mut place) =
                (places.map_or(&[][..], |places| places.row(row)), 0, 0);
            for &item in items {
                depth += i32::from(item == CHOICE_OPEN) - i32::from(item == CHOICE_CLOSE);
                let length = if item >= CHOICE_OPEN {
                    1
                } else {
                    self.pieces.ids().row(item as usize).len() as u32
                };
                if item < CHOICE_OPEN {
                    is_chosen[item as usize] |=
                        depth == 0 || length > 0 && taken.binary_search(&place).is_ok();
                }
                place += length;
            }
        }
        is_chosen
    }

    /// Each reference with spaces in place of all but its chosen pieces, so that spans hold in both.
    pub fn written(&self, is_chosen: &[bool]) -> OwnedTexts {
        let mut texts = OwnedTexts::default();
        for items in self.layout.iter() {
            let pieces = items
                .iter()
                .copied()
                .filter(|&item| item < CHOICE_OPEN && is_chosen[item as usize]);
            texts.push(Text::Ucs4(&self.text_of(pieces, 0..usize::MAX)));
        }
        texts
    }

    fn span_of(&self, piece: u32) -> Range<usize> {
        let start = self.starts[piece as usize] as usize;
        start..start + self.pieces.get(piece as usize).to_points().len()
    }

    /// The part `within` of a reference that has only these pieces.
    fn text_of(&self, pieces: impl Iterator<Item = u32>, within: Range<usize>) -> Vec<u32> {
        let mut text = Vec::new();
        for piece in pieces {
            let start = self.starts[piece as usize] as usize;
            let points = self.pieces.get(piece as usize).to_points().into_iter().zip(start..);
            text.resize(
                start.min(within.end).saturating_sub(within.start).max(text.len()),
                ' '.into(),
            );
            text.extend(points.filter(|(_, at)| within.contains(at)).map(|(point, _)| point));
        }
        text
    }

    /// Changes the choices of `first`, the alignment of the chosen pieces, wherever other options
    /// have fewer errors once `pipeline` has read them with their neighbours.
    pub(super) fn improve(
        &self,
        is_chosen: &mut [bool],
        first: &Alignments,
        pipeline: &Pipeline,
        runner: &Runner,
    ) -> Result<()> {
        let (mut trials, mut texts) = (Vec::new(), <[OwnedTexts; 2]>::default());
        let is_open = |&row: &usize| {
            self.layout.row(row).contains(&CHOICE_OPEN)
                && first.ops().row(row).iter().any(|&op| op != Op::Hit)
        };
        let rows = Vec::from_iter((0..first.len()).filter(is_open));
        let spans =
            [first.sides()[0].spans(&rows, runner)?, first.sides()[1].spans(&rows, runner)?];
        for (place, &row) in rows.iter().enumerate() {
            let (steps, hypothesis) =
                (Vec::from_iter(first.steps(row)), first.sides()[1].get(row).to_points());
            let spans = spans.each_ref().map(|side| side.row(place));
            let pieces = Vec::from_iter(
                self.layout.row(row).iter().copied().filter(|&item| item < CHOICE_OPEN),
            );
            // Where the source of a step starts on one side.
            let start_of = |step: usize, side: usize| {
                let token = steps.get(step).map(|step| step.tokens[side].start);
                token
                    .and_then(|at| spans[side].get(at))
                    .map_or(usize::MAX, |span: &Span| span.start as usize)
            };
            for trial in self.trials(row, is_chosen) {
                let source =
                    self.span_of(trial.pieces.start).start..self.span_of(trial.pieces.end - 1).end;
                let step_at = |place: usize| {
                    steps.partition_point(|step| {
                        spans[0]
                            .get(step.tokens[0].start)
                            .is_some_and(|it| (it.start as usize) < place)
                    })
                };
                let near = step_at(source.start).saturating_sub(CONTEXT)
                    ..steps.len().min(step_at(source.end) + CONTEXT);
                if steps[near.clone()].iter().all(|step| step.kind == Op::Hit) {
                    continue;
                }
                let within = [0, 1].map(|side| if near.start == 0 { 0 } else { start_of(near.start, side) }..start_of(near.end, side));
                let within = [
                    within[0].start.min(source.start)..within[0].end.max(source.end),
                    within[1].clone(),
                ];
                let starts_by = |place: usize| {
                    pieces.partition_point(|&piece| self.starts[piece as usize] as usize <= place)
                };
                let around =
                    &pieces[starts_by(within[0].start).saturating_sub(1)..starts_by(within[0].end)];
                for wording in &trial.wordings {
                    let is_taken = |piece: &u32| {
                        if trial.pieces.contains(piece) {
                            wording.contains(piece)
                        } else {
                            is_chosen[*piece as usize]
                        }
                    };
                    texts[0].push(Text::Ucs4(
                        &self.text_of(around.iter().copied().filter(is_taken), within[0].clone()),
                    ));
                    texts[1].push(Text::Ucs4(
                        &hypothesis[within[1].start.min(hypothesis.len())
                            ..within[1].end.min(hypothesis.len())],
                    ));
                }
                trials.push(trial);
            }
            runner.check()?;
        }
        let mut distances =
            batch::pair_distances(Pairs::of_texts(&texts[0], &texts[1], pipeline)?, runner)?;
        for trial in trials {
            let errors =
                distances.by_ref().take(trial.wordings.len()).map(|distance| distance.errors);
            let best = errors.zip(&trial.wordings).min_by_key(|tried| tried.0);
            for piece in trial.pieces {
                is_chosen[piece as usize] =
                    best.is_some_and(|(_, wording)| wording.contains(&piece));
            }
        }
        Ok(())
    }

    /// The groups of neighbouring choices in a row.
    fn trials(&self, row: usize, is_chosen: &[bool]) -> Vec<Trial> {
        let (mut items, mut trials) = (self.layout.row(row), Vec::<Trial>::new());
        let mut between: Vec<u32> = Vec::new();
        while let Some((&item, rest)) = items.split_first() {
            items = rest;
            if item != CHOICE_OPEN {
                between.push(item);
                continue;
            }
            let first = rest.iter().copied().find(|&item| item < CHOICE_OPEN).unwrap_or_default();
            let wordings = options(&mut items, 0);
            let end = rest[..rest.len() - items.len()]
                .iter()
                .copied()
                .filter(|&item| item < CHOICE_OPEN)
                .max()
                .map_or(first, |last| last + 1);
            let tokens: usize =
                between.iter().map(|&piece| self.pieces.ids().row(piece as usize).len()).sum();
            match trials.last_mut().filter(|last| {
                tokens < APART && last.wordings.len() * wordings.len() <= MOST_WORDINGS
            }) {
                Some(last) => {
                    last.wordings =
                        product(&product(&last.wordings, &[between.clone()]), &wordings);
                    last.pieces.end = end;
                }
                None => trials.push(Trial { pieces: first..end, wordings }),
            }
            between.clear();
        }
        trials.retain(|trial| !trial.pieces.is_empty());
        for trial in &mut trials {
            trial.wordings.insert(
                0,
                trial.pieces.clone().filter(|&piece| is_chosen[piece as usize]).collect(),
            );
        }
        trials
    }
}

/// Reads a choice up to its closing mark, and returns its first wordings.
fn options(items: &mut &[u32], depth: usize) -> Wordings {
    let (mut done, mut current) = (Wordings::new(), vec![Vec::new()]);
    let mut unread = 0;
    while let Some((&item, rest)) = items.split_first() {
        *items = rest;
        match item {
            // Choices that lie deeper than any real one are passed over.
            CHOICE_OPEN if depth >= MOST_WORDINGS => unread += 1,
            CHOICE_CLOSE if unread > 0 => unread -= 1,
            _ if unread > 0 => {}
            CHOICE_OPEN => current = product(&current, &options(items, depth + 1)),
            CHOICE_OR => done.append(&mut std::mem::replace(&mut current, vec![Vec::new()])),
            CHOICE_CLOSE => break,
            piece => current.iter_mut().for_each(|wording| wording.push(piece)),
        }
    }
    done.append(&mut current);
    done.truncate(MOST_WORDINGS);
    done
}

fn product(starts: &[Vec<u32>], ends: &[Vec<u32>]) -> Wordings {
    let all =
        starts.iter().flat_map(|start| ends.iter().map(move |end| [&start[..], end].concat()));
    all.take(MOST_WORDINGS).collect()
}
