//! The general aligner against every reading of the reference, on whole matrices.

mod common;

use fastrand::Rng;
use werdict_core::general::{self, CHOICE_CLOSE, CHOICE_OPEN, CHOICE_OR, Conventions, Costs};
use werdict_core::{Counts, Error, Lexicon, Op, Rows, Runner};

const WORDS: [&str; 8] = ["a", "b", "c", "ab", "ba", "aa", "abc", "abab"];

fn align(
    reference: &[u32],
    hypothesis: &[u32],
    conventions: Conventions,
) -> Result<(Vec<u32>, Vec<Op>), Error> {
    let mut lexicon = Lexicon::default();
    for word in WORDS {
        lexicon.intern(word.as_bytes());
    }
    let sides = [reference, hypothesis].map(|side| Rows::from_iter([side.to_vec()]));
    let aligned = general::align(&sides[0], &sides[1], &lexicon, conventions, &Runner::default())?;
    if let Some(places) = aligned.places.iter().next() {
        assert!(places.is_sorted_by(|place, next| place < next));
        assert!(
            places.iter().map(|&place| &reference[place as usize]).eq(aligned.references.row(0))
        );
    } else {
        assert_eq!(aligned.references.row(0), reference);
    }
    Ok((aligned.references.row(0).to_vec(), aligned.ops.row(0).to_vec()))
}

fn spelt(tokens: &[u32]) -> String {
    tokens.iter().map(|&token| WORDS[token as usize]).collect()
}

fn prices(costs: Costs) -> (u64, u64) {
    if costs == Costs::Unit { (1, 1) } else { (4, 3) }
}

/// A token, and the number of the run between choice marks that it is in.
type Reading = Vec<(u32, u32)>;

fn least_cost(reading: &Reading, b: &[u32], conventions: Conventions) -> u64 {
    let (substitution, gap) = prices(conventions.costs);
    let a: Vec<u32> = reading.iter().map(|word| word.0).collect();
    let longest_run = if conventions.merge_compounds { 4 } else { 0 };
    let mut d = vec![vec![0; b.len() + 1]; a.len() + 1];
    for (i, j) in (0..=a.len()).flat_map(|i| (0..=b.len()).map(move |j| (i, j))) {
        let mut best = (i + j) as u64 * gap;
        if i > 0 && j > 0 {
            let pairing = if a[i - 1] == b[j - 1] { 0 } else { substitution };
            best = (d[i - 1][j - 1] + pairing).min(d[i - 1][j] + gap).min(d[i][j - 1] + gap);
            let spells = |run: &[u32], token: u32| {
                run.iter()
                    .flat_map(|&part| WORDS[part as usize].bytes())
                    .eq(WORDS[token as usize].bytes())
            };
            for run in 2..=longest_run {
                if run <= i
                    && reading[i - run].1 == reading[i - 1].1
                    && spells(&a[i - run..i], b[j - 1])
                {
                    best = best.min(d[i - run][j - 1]);
                }
                if run <= j && spells(&b[j - run..j], a[i - 1]) {
                    best = best.min(d[i - 1][j - run]);
                }
            }
        }
        d[i][j] = best;
    }
    d[a.len()][b.len()]
}

/// Appends a random stretch to `marked`, and returns all its readings.
fn random_reference(rng: &mut Rng, depth: u32, marked: &mut Vec<u32>) -> Vec<Reading> {
    let mut readings = vec![Reading::new()];
    for _ in 0..rng.u32(..3 + 3 * depth) {
        let mut options = Vec::new();
        if depth > 0 && readings.len() < 8 && rng.u8(..3) == 0 {
            for option in 0..rng.u8(1..4) {
                marked.push(if option == 0 { CHOICE_OPEN } else { CHOICE_OR });
                options.extend(random_reference(rng, depth - 1, marked));
            }
            marked.push(CHOICE_CLOSE);
        } else {
            let run = marked.iter().filter(|&&token| token >= CHOICE_OPEN).count() as u32;
            marked.push(rng.u32(..8));
            options.push(vec![(marked[marked.len() - 1], run)]);
        }
        readings = readings
            .iter()
            .flat_map(|head| options.iter().map(|tail| [&head[..], tail].concat()))
            .collect();
    }
    readings
}

fn check(marked: &[u32], readings: &[Reading], hypothesis: &[u32]) {
    for (costs, merge_compounds) in
        [Costs::Unit, Costs::Sclite].into_iter().flat_map(|c| [(c, false), (c, true)])
    {
        let conventions = Conventions { costs, merge_compounds };
        let case = format!("{conventions:?}: {marked:?} / {hypothesis:?}");
        let (read, ops) = align(marked, hypothesis, conventions).unwrap();
        assert!(
            readings.iter().any(|reading| reading.iter().map(|word| &word.0).eq(&read)),
            "{case}"
        );

        let (mut read_left, mut hypothesis_left) = (read.iter(), hypothesis.iter());
        for step in ops.split_inclusive(|op| !matches!(op, Op::JoinReference | Op::JoinHypothesis))
        {
            let count = |skipped: [Op; 2]| step.iter().filter(|op| !skipped.contains(op)).count();
            let a: Vec<u32> =
                read_left.by_ref().take(count([Op::Insert, Op::JoinHypothesis])).copied().collect();
            let b: Vec<u32> = hypothesis_left
                .by_ref()
                .take(count([Op::Delete, Op::JoinReference]))
                .copied()
                .collect();
            assert_eq!(spelt(&a) == spelt(&b), step.last() == Some(&Op::Hit), "{case}");
        }
        assert_eq!((read_left.next(), hypothesis_left.next()), (None, None), "{case}");

        let (counts, (substitution, gap)) = (Counts::of(&ops), prices(costs));
        let cost =
            counts.substitutions * substitution + (counts.deletions + counts.insertions) * gap;
        let priced =
            readings.iter().map(|reading| (least_cost(reading, hypothesis, conventions), reading));
        let (least, first_cheapest) = priced.min_by_key(|&(cost, _)| cost).unwrap();
        assert_eq!(cost, least, "{case}");
        if costs == Costs::Unit {
            assert!(first_cheapest.iter().map(|word| &word.0).eq(&read), "{case}");
            if !merge_compounds {
                assert_eq!(ops, common::alignment(&read, hypothesis, None), "{case}");
            }
        }
    }
}

#[test]
fn short_references_with_nested_choices() {
    for seed in common::seeds() {
        let mut rng = Rng::with_seed(seed);
        for _ in 0..1500 {
            let mut marked = Vec::new();
            let depth = rng.u32(..3);
            let readings = random_reference(&mut rng, depth, &mut marked);
            let reference: Vec<u32> =
                readings[rng.usize(..readings.len())].iter().map(|word| word.0).collect();
            let rate = rng.f64();
            check(&marked, &readings, &common::with_errors(&mut rng, &reference, rate, 8));
        }
    }
}

#[test]
fn a_pair_too_large_to_keep_its_whole_table() {
    let mut rng = Rng::with_seed(3);
    let [head, long, tail] = [2000, 300, 700].map(|len| common::random_symbols(&mut rng, len, 8));
    let marked = [&head[..], &[CHOICE_OPEN, CHOICE_OR], &long, &[CHOICE_CLOSE], &tail].concat();
    let reading = |runs: [&[u32]; 3]| {
        runs.into_iter().zip(0..).flat_map(|(run, n)| run.iter().map(move |&t| (t, n))).collect()
    };
    let readings = [reading([&head, &[], &tail]), reading([&head, &long, &tail])];
    check(&marked, &readings, &common::with_errors(&mut rng, &[head, long, tail].concat(), 0.6, 8));
}

#[test]
fn malformed_input_is_refused() {
    let conventions = Conventions { costs: Costs::Unit, merge_compounds: true };
    for marked in [&[CHOICE_OPEN, 0][..], &[0, CHOICE_CLOSE], &[CHOICE_OR]] {
        assert_eq!(align(marked, &[], conventions), Err(Error::UnbalancedChoice { row: 0 }));
    }
    assert_eq!(align(&[8], &[], conventions), Err(Error::UnknownToken));
    assert_eq!(align(&[], &[CHOICE_OR], conventions), Err(Error::UnknownToken));
}
