//! The errors that every system makes alike, where the reference is often what is wrong.

use std::ops::Range;

use super::Alignments;
use crate::{Error, Op, Result, Runner};

/// Neighbouring errors that all systems share.
pub struct Suspect {
    pub row: usize,
    /// The reference tokens. For an insertion there are none.
    pub tokens: Range<usize>,
    /// The first system's steps in the row, from the first shared error to the last.
    pub steps: Range<usize>,
    /// What was heard, in the first system's lexicon.
    pub heard: Vec<u32>,
}

/// A substitution or an insertion: the reference tokens before its end, and the token heard.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fault {
    end: usize,
    is_insertion: bool,
    heard: u32,
}

/// Finds the substitutions and insertions that all systems share. A row in which they were scored
/// against different wordings of the reference has none.
pub fn find_suspects(systems: &[&Alignments], runner: &Runner) -> Result<Vec<Suspect>> {
    let Some((first, others)) = systems.split_first() else { return Ok(Vec::new()) };
    if others.iter().any(|other| other.len() != first.len()) {
        return Err(Error::Mismatch("each system needs the same rows"));
    }
    // Each system has a lexicon of its own.
    let renumbered = |other: &&Alignments| {
        let (own, shared) = (other.sides()[0].lexicon(), first.sides()[0].lexicon());
        let id_of = |id| own.with_token(id, |token| shared.id_of(token)).unwrap_or(u32::MAX);
        (0..own.len() as u32).map(id_of).collect::<Vec<_>>()
    };
    let tables: Vec<_> = others.iter().map(renumbered).collect();
    let (mut suspects, mut unmatched) = (Vec::<Suspect>::new(), foldhash::HashMap::default());
    // Each two faults that some system has one after the other.
    let mut neighbours = foldhash::HashSet::default();
    for row in 0..first.len() {
        runner.check_every(1024, row)?;
        let mut shared: Vec<_> = faults(first, row).collect();
        neighbours.clear();
        neighbours.extend(shared.windows(2).map(|two| [two[0].1, two[1].1]));
        for (other, table) in others.iter().zip(&tables) {
            if shared.is_empty() {
                break;
            }
            let said = other.sides()[0].ids().row(row).iter().map(|&id| &table[id as usize]);
            unmatched.clear();
            if said.eq(first.sides()[0].ids().row(row)) {
                let mut previous = None;
                for (_, fault) in faults(other, row) {
                    let fault = Fault { heard: table[fault.heard as usize], ..fault };
                    *unmatched.entry(fault).or_insert(0_isize) += 1;
                    neighbours.extend(previous.replace(fault).map(|previous| [previous, fault]));
                }
            }
            shared.retain(|(_, fault)| {
                unmatched.get_mut(fault).is_some_and(|left| std::mem::replace(left, *left - 1) > 0)
            });
        }
        let mut previous = None;
        for (step, fault @ Fault { end, is_insertion, heard }) in shared {
            let start = end - usize::from(!is_insertion);
            // If each system has a word of its own between two faults, none heard them as a phrase.
            let follows = previous.replace(fault).is_some_and(|previous| {
                previous.end == start && neighbours.contains(&[previous, fault])
            });
            if let Some(last) = suspects.last_mut().filter(|_| follows) {
                (last.tokens.end, last.steps.end) = (end, step + 1);
                last.heard.push(heard);
            } else {
                suspects.push(Suspect {
                    row,
                    tokens: start..end,
                    steps: step..step + 1,
                    heard: vec![heard],
                });
            }
        }
    }
    Ok(suspects)
}

/// A row's substitutions and insertions, each with the number of its step.
fn faults(alignments: &Alignments, row: usize) -> impl Iterator<Item = (usize, Fault)> {
    let heard = alignments.sides()[1].ids().row(row);
    let steps = alignments.steps(row).enumerate();
    steps.filter(|(_, step)| !matches!(step.kind, Op::Hit | Op::Delete)).map(|(number, step)| {
        let (end, heard) = (step.tokens[0].end, heard[step.tokens[1].start]);
        (number, Fault { end, is_insertion: step.kind == Op::Insert, heard })
    })
}
