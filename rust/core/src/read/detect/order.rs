//! Whether rows that are paired by position belong together.
//!
//! A recognizer may be as bad as it likes. Position is doubted only where it does little better
//! than chance, and the same rows match far better shifted, or in another order.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashSet;

use crate::read::keys::lossy;
use crate::read::likeness::{compare, nearest};
use crate::{Result, Runner, Texts};

const SAMPLE: usize = 64;
const SHIFTS: [isize; 10] = [1, -1, 2, -2, 3, -3, 4, -4, 5, -5];
/// A shift is tried on this many rows. Sentences show it in a few, but digits need more.
const RUNS: [usize; 2] = [8, 30];
const MOST_STRETCHES: usize = 4;
/// Unrelated sentences are seldom as alike as this, and transcripts with half their words wrong
/// are.
const ALIKE: f64 = 0.25;
/// Evidence is counted in shared pairs of neighbouring words, beyond each row's first. The less of
/// it there is, the greater the share of the rows that must show it.
const SOME_EVIDENCE: usize = 8;
const MUCH_EVIDENCE: usize = 40;

/// A reference, and the hypothesis in another row that it matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Misfit {
    pub row: usize,
    pub partner: usize,
    pub is_shift: bool,
}

/// At most `count` rows, evenly spaced.
fn spread(rows: usize, count: usize) -> impl Iterator<Item = usize> {
    let count = count.min(rows);
    (0..count).map(move |at| at * rows / count)
}

/// Finds the sign that two equally long columns are not in one order, if there is one.
pub fn find_misfit(
    references: &dyn Texts,
    hypotheses: &dyn Texts,
    runner: &Runner,
) -> Result<Option<Misfit>> {
    let (sides, length) =
        (Sides { references, hypotheses }, references.len().min(hypotheses.len()));
    // A text that repeats would count a chance match many times.
    let mut seen = HashSet::from_iter([String::new()]);
    let is_new = |&row: &usize| seen.insert(lossy(references.get(row)).trim().to_owned());
    let distinct: Vec<_> = spread(length, 4 * SAMPLE).filter(is_new).collect();
    let rows: Vec<_> = spread(distinct.len(), SAMPLE).map(|at| distinct[at]).collect();
    let poor: HashSet<_> = rows.iter().filter(|&&row| sides.alike(row, row).0 < ALIKE).collect();
    let mut stretches: Vec<_> =
        rows.split(|row| !poor.contains(row)).filter(|it| it.len() > 1).collect();
    stretches.sort_by_key(|stretch| Reverse(stretch.len()));
    let mut runs = stretches.iter().take(MOST_STRETCHES).flat_map(|stretch| {
        RUNS.map(|run| {
            let start = stretch[0].min(length.saturating_sub(run));
            start..length.min(start + run)
        })
    });
    if let Some(misfit) = runs.find_map(|run| sides.shift(run, length)) {
        return Ok(Some(misfit));
    }
    match stretches.first() {
        _ if poor.len() > (rows.len() / 2).max(1) => sides.other_order(&rows, runner),
        Some(longest) if longest.len() >= RUNS[0] => sides.other_order(longest, runner),
        _ => Ok(None),
    }
}

/// Weighs the rows that match better elsewhere, given each one's shared pairs of words.
fn is_convincing(shared: &[usize], rows: usize, least_tenths: usize) -> bool {
    let evidence = shared.iter().sum::<usize>().saturating_sub(shared.len());
    if evidence >= MUCH_EVIDENCE && shared.len() > 3 {
        return 3 * shared.len() > rows;
    }
    evidence >= SOME_EVIDENCE && shared.len() > 1 && 10 * shared.len() > least_tenths * rows
}

struct Sides<'a> {
    references: &'a dyn Texts,
    hypotheses: &'a dyn Texts,
}

impl Sides<'_> {
    fn alike(&self, row: usize, partner: usize) -> (f64, usize) {
        compare(self.references.get(row), self.hypotheses.get(partner))
    }

    fn shift(&self, run: Range<usize>, length: usize) -> Option<Misfit> {
        // A short run in a long file is one of many that might have been tried.
        let least_tenths = if run.len() == length.min(RUNS[1]) { 6 } else { 10 };
        let spoken = run.filter(|&row| self.references.stored_len(row) > 0);
        let in_place: Vec<_> = spoken.map(|row| (row, self.alike(row, row).0)).collect();
        SHIFTS.into_iter().find_map(|shift| {
            let gain = |&(row, own): &(usize, f64)| {
                let partner = row.checked_add_signed(shift).filter(|&partner| partner < length)?;
                let (alike, shared) = self.alike(row, partner);
                (alike >= ALIKE.max(2.0 * own))
                    .then_some((Misfit { row, partner, is_shift: true }, shared))
            };
            let (misfits, shared): (Vec<_>, Vec<_>) = in_place.iter().filter_map(gain).unzip();
            is_convincing(&shared, in_place.len(), least_tenths).then(|| misfits[0])
        })
    }

    fn other_order(&self, rows: &[usize], runner: &Runner) -> Result<Option<Misfit>> {
        let samples: Vec<_> = rows.iter().map(|&row| lossy(self.references.get(row))).collect();
        let partners = nearest(&samples, self.hypotheses, runner)?;
        // The best match among the other references shows how alike unrelated rows can be.
        let rivals = nearest(&samples, self.references, runner)?;
        let mut astray = BTreeMap::new();
        for ((&row, partner), rival) in rows.iter().zip(partners).zip(rivals) {
            let ((alike, shared), luck) = (self.alike(row, partner.row), rival.inexact_likeness);
            let beyond_luck = (1.3 * luck).min(f64::midpoint(1.0, luck));
            let is_stock_phrase = rival.copies > 1 && shared < 6;
            if alike >= ALIKE.max(2.5 * self.alike(row, row).0).max(beyond_luck) && !is_stock_phrase
            {
                astray.insert(
                    partner.row,
                    (Misfit { row, partner: partner.row, is_shift: false }, shared),
                );
            }
        }
        let (misfits, shared): (Vec<_>, Vec<_>) = astray.into_values().unzip();
        Ok(misfits.into_iter().min().filter(|_| is_convincing(&shared, rows.len(), 5)))
    }
}
