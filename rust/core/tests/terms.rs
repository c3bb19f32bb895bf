//! Finding key terms, and alignments that favour them, against naive oracles.

mod common;

use common::{random_symbols, seeds, with_errors};
use fastrand::Rng;
use werdict_core::{Error, Op, Rows, Runner, TermMatch, Terms, alignments_favouring_terms};

/// Every occurrence of every term, by end and then by start.
fn occurrences(text: &[u32], terms: &Rows<u32>) -> Vec<TermMatch> {
    let spans = (1..=text.len()).flat_map(|stop| (0..stop).map(move |start| (start, stop)));
    let found = spans.filter_map(|(start, stop)| {
        let term = terms.iter().position(|term| term == &text[start..stop])?;
        Some(TermMatch { start: start as u32, stop: stop as u32, term: term as u32 })
    });
    found.collect()
}

#[test]
fn terms_are_found_with_and_without_the_nested_ones() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        for _ in 0..300 {
            let mut rows = |count, longest| -> Rows<u32> {
                let lengths: Vec<usize> = (0..count).map(|_| rng.usize(..=longest)).collect();
                lengths.into_iter().map(|len| random_symbols(&mut rng, len, 3)).collect()
            };
            let (terms, texts) = (rows(5, 4), rows(4, 20));
            let [outer, all] = [false, true].map(|keep_nested| {
                Terms::new(&terms).find(&texts, keep_nested, &Runner::default()).unwrap()
            });
            for (row, text) in texts.iter().enumerate() {
                let expected = occurrences(text, &terms);
                assert_eq!(all.row(row), expected, "{terms:?} in {text:?}");
                let is_outer = |own: &&TermMatch| {
                    let holds =
                        |other: &TermMatch| other.start <= own.start && own.stop <= other.stop;
                    expected.iter().filter(|other| holds(other)).count() == 1
                };
                assert!(outer.row(row).iter().eq(expected.iter().filter(is_outer)), "{text:?}");
            }
        }
    }
}

/// Edits, less the term tokens matched on each side: lower is better.
type Rank = (i32, i32, i32);

fn after(rank: Rank, op: Op, in_term: [bool; 2]) -> Rank {
    match op {
        Op::Hit => (rank.0, rank.1 - i32::from(in_term[0]), rank.2 - i32::from(in_term[1])),
        _ => (rank.0 + 1, rank.1, rank.2),
    }
}

fn best_rank([a, b]: [&[u32]; 2], in_term: &[Vec<bool>; 2]) -> Rank {
    let mut above: Vec<Rank> = (0..=b.len()).map(|j| (j as i32, 0, 0)).collect();
    for i in 0..a.len() {
        let mut row = vec![(i as i32 + 1, 0, 0)];
        for j in 0..b.len() {
            let pairing = if a[i] == b[j] { Op::Hit } else { Op::Substitute };
            let ways = [(above[j], pairing), (above[j + 1], Op::Delete), (row[j], Op::Insert)];
            let ranks = ways.map(|(rank, op)| after(rank, op, [in_term[0][i], in_term[1][j]]));
            row.extend(ranks.into_iter().min());
        }
        above = row;
    }
    above[b.len()]
}

fn check(pair: [&[u32]; 2]) {
    let runner = Runner::default();
    let terms = Terms::new(&Rows::from_iter([vec![0], vec![1, 2]]));
    let sides = pair.map(|side| Rows::from_iter([side.to_vec()]));
    let matches = sides.each_ref().map(|side| terms.find(side, false, &runner).unwrap());
    let in_term = [0, 1].map(|side| {
        let mut in_term = vec![false; pair[side].len()];
        matches[side].row(0).iter().for_each(|found| in_term[found.tokens()].fill(true));
        in_term
    });
    let rank_of = |ops: &[Op]| {
        let (mut rank, mut i, mut j) = ((0, 0, 0), 0, 0);
        for &op in ops {
            let is_paired = matches!(op, Op::Hit | Op::Substitute);
            assert_eq!(op == Op::Hit, is_paired && pair[0][i] == pair[1][j]);
            rank = after(rank, op, [is_paired && in_term[0][i], is_paired && in_term[1][j]]);
            (i, j) = (i + usize::from(op != Op::Insert), j + usize::from(op != Op::Delete));
        }
        assert_eq!([i, j], pair.map(<[u32]>::len));
        rank
    };
    let ops = alignments_favouring_terms(sides.each_ref(), matches.each_ref(), &runner).unwrap();
    let rank = best_rank(pair, &in_term);
    assert_eq!(rank_of(ops.row(0)), rank, "{pair:?}");
    let usual = common::alignment(pair[0], pair[1], None);
    assert!(rank_of(&usual) != rank || ops.row(0) == usual, "{pair:?}");
}

#[test]
fn the_alignment_has_the_best_rank_and_is_the_usual_one_on_a_tie() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        for len in [0, 1, 3, 8, 30].repeat(100).into_iter().chain([400, 400, 1200]) {
            let (reference, rate) = (random_symbols(&mut rng, len, 6), rng.f64());
            check([&reference, &with_errors(&mut rng, &reference, rate, 6)]);
        }
    }
}

#[test]
fn a_stretch_too_large_to_keep_its_table() {
    let mut rng = Rng::with_seed(0);
    let speech = random_symbols(&mut rng, 1500, 200);
    let looped = [3, 0, 4, 5].repeat(700);
    check([&speech, &looped]);
    check([&looped, &speech]);
}

#[test]
fn a_term_outside_its_row_is_refused() {
    let side = Rows::from_iter([[0]]);
    let found = Rows::from_iter([[TermMatch { start: 0, stop: 2, term: 0 }]]);
    let aligned = alignments_favouring_terms([&side; 2], [&found; 2], &Runner::default());
    assert_eq!(aligned, Err(Error::TermOutsideRow { row: 0 }));
}
