//! The one-to-one pairing of two sides' speakers that gains most.

use super::stream::Stream;
use super::timed;
use crate::{Aligner, Result, Runner};

/// The most pairs of a reference and a hypothesis speaker in one recording. The assignment cannot
/// be interrupted, and this keeps it well under a second.
pub const MAX_SPEAKER_PAIRS: usize = 500_000;

/// The steps that repeated assignments may take, before it is cheaper to find every gain.
const LAZY_STEPS: usize = 1 << 24;

/// A gain for each pair of speakers, a row for each of the first side's.
pub struct Matrix {
    pub gains: Vec<f64>,
    pub shape: [usize; 2],
}

impl Matrix {
    /// The best pairs. Everyone on the smaller side is in one.
    pub fn best_pairs(&self) -> Vec<[usize; 2]> {
        // It fails only on costs that are not finite.
        let (rows, columns) =
            lsap::solve(self.shape[0], self.shape[1], &self.gains, true).unwrap_or_default();
        rows.into_iter().zip(columns).map(Into::into).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Pair {
    pub streams: [usize; 2],
    pub errors: usize,
}

#[expect(clippy::cast_precision_loss, reason = "gains are far below 2^53")]
fn as_float(gain: usize) -> f64 {
    gain as f64
}

fn with_errors(matrix: &Matrix, pairs: &[[usize; 2]], sides: [&[Stream]; 2]) -> Vec<Pair> {
    let pair = |&[row, column]: &[usize; 2]| {
        let gain = matrix.gains[row * matrix.shape[1] + column] as usize;
        Pair { streams: [row, column], errors: sides[0][row].len() + sides[1][column].len() - gain }
    };
    pairs.iter().map(pair).collect()
}

pub fn pair_timed(sides: [&[Stream]; 2], runner: &Runner) -> Result<Vec<Pair>> {
    let mut matrix = Matrix { gains: Vec::new(), shape: sides.map(<[Stream]>::len) };
    for reference in sides[0] {
        for hypothesis in sides[1] {
            // A gain is the same either way round, and each word of the first takes a step.
            let is_shorter = reference.len() <= hypothesis.len();
            let [a, b] = if is_shorter { [reference, hypothesis] } else { [hypothesis, reference] };
            matrix.gains.push(as_float(timed::gain(a, b, runner)?));
        }
        runner.check()?;
    }
    Ok(with_errors(&matrix, &matrix.best_pairs(), sides))
}

/// Pairs on upper bounds, replaces the chosen ones by true gains, and repeats until every chosen
/// gain is true. Most pairs of different people are then never aligned.
pub fn pair_untimed(
    sides: [&[Stream]; 2],
    aligner: &mut Aligner,
    runner: &Runner,
) -> Result<Vec<Pair>> {
    let shape @ [rows, columns] = sides.map(<[Stream]>::len);
    let mut matrix = Matrix { gains: upper_bounds(sides, runner)?, shape };
    let mut is_true = vec![false; rows * columns];
    let mut steps = 0;
    loop {
        let pairs = matrix.best_pairs();
        let mut cells: Vec<_> = pairs.iter().map(|[row, column]| row * columns + column).collect();
        if cells.iter().all(|&cell| is_true[cell]) {
            return Ok(with_errors(&matrix, &pairs, sides));
        }
        steps += rows * columns * rows.min(columns);
        if steps > LAZY_STEPS {
            cells = (0..rows * columns).collect();
        }
        for cell in cells {
            if !std::mem::replace(&mut is_true[cell], true) {
                let (a, b) = (&sides[0][cell / columns].tokens, &sides[1][cell % columns].tokens);
                matrix.gains[cell] = as_float(a.len() + b.len() - aligner.distance(a, b, runner)?);
                runner.check()?;
            }
        }
    }
}

/// Each word of the shorter stream gains 1 at most, and 1 more if the other has it to spare.
fn upper_bounds([references, hypotheses]: [&[Stream]; 2], runner: &Runner) -> Result<Vec<f64>> {
    let largest = references.iter().chain(hypotheses).filter_map(|s| s.tokens.iter().max()).max();
    let mut counts = vec![0u32; largest.map_or(0, |&token| token as usize + 1)];
    let count = |counts: &mut [u32], stream: &Stream| {
        stream.tokens.iter().for_each(|&token| counts[token as usize] += 1);
    };
    let mut bags = Vec::new();
    for stream in hypotheses {
        count(&mut counts, stream);
        // Written without a branch, since half the words are new and half are not.
        let (mut bag, mut distinct) = (vec![(0, 0); stream.len()], 0);
        for &token in &stream.tokens {
            bag[distinct] = (token, std::mem::take(&mut counts[token as usize]));
            distinct += usize::from(bag[distinct].1 > 0);
        }
        bag.truncate(distinct);
        bags.push(bag);
    }
    let mut bounds = Vec::new();
    for reference in references {
        count(&mut counts, reference);
        for (hypothesis, bag) in hypotheses.iter().zip(&bags) {
            let shared = bag.iter().map(|&(token, times)| times.min(counts[token as usize]));
            let shared = shared.sum::<u32>() as usize;
            bounds.push(as_float(reference.len().min(hypothesis.len()) + shared));
        }
        reference.tokens.iter().for_each(|&token| counts[token as usize] = 0);
        runner.check()?;
    }
    Ok(bounds)
}
