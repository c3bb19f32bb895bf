//! The general aligner against every reading of the reference, on whole matrices.

mod common;

use fastrand::Rng;
use werdict_core::general::{self, CHOICE_CLOSE, CHOICE_OPEN, CHOICE_OR, Conventions, Costs};
use werdict_core::simd::{Level, levels};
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
    let at = |level| {
        general::align(&sides[0], &sides[1], &lexicon, conventions, &Runner::new(level, None))
    };
    let aligned = at(Level::new())?;
    for (name, level) in levels().into_iter().skip(1) {
        let other = at(level)?;
        assert!(other.ops == aligned.ops && other.places == aligned.places, "{name}");
    }
    if let Some(places) = aligned.places.iter().next() {
        assert!(places.is_sorted_by(|place, next| place < next));
        assert!(
            places.iter().map(|&place| &reference[place as usize]).eq(aligned.references.row(0))
        );
    } else {
        return Ok((reference.to_vec(), aligned.ops.row(0).to_vec()));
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
        let conventions = Conventions { costs, merge_compounds, parts_digits: false };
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

/// sclite's own table, in its single floats, where each of the `optional` words is `{ word / @ }`.
#[expect(clippy::float_cmp, reason = "repeats the very additions that filled the cell")]
fn sclite_alignment(a: &[u32], optional: &[bool], b: &[u32]) -> Vec<Op> {
    let with_insertions = |mut row: Vec<f32>| {
        (1..row.len()).for_each(|j| row[j] = row[j].min(row[j - 1] + 3.0));
        row
    };
    let pairing = |i: usize, j: usize| if a[i] == b[j] { 0.0 } else { 4.0 };
    let start = (0..=b.len()).map(|j| if j == 0 { 0.0 } else { f32::INFINITY });
    let (mut rows, mut options) = (vec![with_insertions(start.collect())], Vec::new());
    for i in 0..a.len() {
        let above = &rows[i];
        let mut word: Vec<f32> = above.iter().map(|score| score + 3.0).collect();
        (0..b.len()).for_each(|j| word[j + 1] = word[j + 1].min(above[j] + pairing(i, j)));
        let skip = if optional[i] { 0.001 } else { f32::INFINITY };
        let both = [word, above.iter().map(|score| score + skip).collect()].map(with_insertions);
        rows.push(both[0].iter().zip(&both[1]).map(|(word, skip)| word.min(*skip)).collect());
        options.push(both);
    }
    let (mut j, mut ops) = (b.len(), Vec::new());
    for (i, [word, skipped]) in options.iter().enumerate().rev() {
        let is_said = word[j] <= skipped[j];
        let row = if is_said { word } else { skipped };
        loop {
            if is_said && j > 0 && rows[i][j - 1] + pairing(i, j - 1) == row[j] {
                j -= 1;
                break ops.push(if a[i] == b[j] { Op::Hit } else { Op::Substitute });
            }
            if j == 0 || row[j - 1] + 3.0 != row[j] {
                break ops.extend(is_said.then_some(Op::Delete));
            }
            j -= 1;
            ops.push(Op::Insert);
        }
    }
    ops.extend(vec![Op::Insert; j]);
    ops.reverse();
    ops
}

#[test]
fn ties_fall_as_in_sclite_at_every_length() {
    let conventions =
        Conventions { costs: Costs::Sclite, merge_compounds: false, parts_digits: false };
    for seed in common::seeds() {
        let mut rng = Rng::with_seed(seed);
        let lengths = [1, 2, 5, 15, 16, 17, 33, 63, 64, 65, 129].repeat(40);
        for len in lengths.into_iter().chain([700, 1500].repeat(3)) {
            let (alphabet, rate) = (rng.u32(2..=8), rng.f64());
            let reference = common::random_symbols(&mut rng, len, alphabet);
            let hypothesis = common::with_errors(&mut rng, &reference, rate, alphabet);
            for share in [0.0, 0.3] {
                let optional: Vec<bool> = (0..len).map(|_| rng.f64() < share).collect();
                let marked = reference.iter().zip(&optional).flat_map(|(&word, &is_optional)| {
                    if is_optional {
                        vec![CHOICE_OPEN, word, CHOICE_OR, CHOICE_CLOSE]
                    } else {
                        vec![word]
                    }
                });
                let (_, ops) = align(&Vec::from_iter(marked), &hypothesis, conventions).unwrap();
                let expected = sclite_alignment(&reference, &optional, &hypothesis);
                assert!(ops == expected, "seed {seed}: {reference:?} {optional:?} {hypothesis:?}");
            }
        }
    }
}

#[test]
fn one_very_long_word_does_not_slow_the_search_for_compounds() {
    let mut lexicon = Lexicon::default();
    let words: Vec<u32> =
        (0..100_000).map(|word| lexicon.intern(format!("w{}", word % 999).as_bytes())).collect();
    let laugh = lexicon.intern("ha".repeat(200_000).as_bytes());
    let sides =
        [words.clone(), [&words[..], &[laugh]].concat()].map(|side| Rows::from_iter([side]));
    let conventions =
        Conventions { costs: Costs::Unit, merge_compounds: true, parts_digits: false };
    let aligned = general::align(&sides[0], &sides[1], &lexicon, conventions, &Runner::default());
    let expected = Counts { hits: 100_000, insertions: 1, ..Counts::default() };
    assert_eq!(Counts::of(aligned.unwrap().ops.row(0)), expected);
}

#[test]
fn malformed_input_is_refused() {
    let conventions =
        Conventions { costs: Costs::Unit, merge_compounds: true, parts_digits: false };
    for marked in [&[CHOICE_OPEN, 0][..], &[0, CHOICE_CLOSE], &[CHOICE_OR]] {
        assert_eq!(align(marked, &[], conventions), Err(Error::UnbalancedChoice { row: 0 }));
    }
    assert_eq!(align(&[8], &[], conventions), Err(Error::UnknownToken));
    assert_eq!(align(&[], &[CHOICE_OR], conventions), Err(Error::UnknownToken));
}
