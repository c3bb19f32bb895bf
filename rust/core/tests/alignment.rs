//! Every SIMD level against the naive oracle.

mod common;

use std::num::NonZeroUsize;

use common::{random_symbols, seeds, with_errors};
use fastrand::Rng;
use werdict_core::simd::levels;
use werdict_core::{Counts, Op, Pairs, Pipeline, Rows, Runner, Split, Unit, batch};

type Pair = (Vec<u32>, Vec<u32>);

/// Checks the pairs as one batch, which puts short ones in lanes, and then each alone.
fn check(cases: &[Pair], seed: u64) {
    let expected: Vec<Vec<Op>> = cases.iter().map(|(a, b)| common::alignment(a, b, None)).collect();
    let batches = std::iter::once(0..cases.len()).chain((0..cases.len()).map(|row| row..row + 1));
    for rows in batches {
        let references: Rows<u32> = cases[rows.clone()].iter().map(|pair| pair.0.clone()).collect();
        let hypotheses: Rows<u32> = cases[rows.clone()].iter().map(|pair| pair.1.clone()).collect();
        let pairs = Pairs::of_tokens(&references, &hypotheses).unwrap();
        for ((name, level), threads) in
            levels().into_iter().flat_map(|level| [(level, 1), (level, 3)])
        {
            let runner = Runner::new(level, NonZeroUsize::new(threads));
            let alignments = batch::alignments([&references, &hypotheses], &runner).unwrap();
            let mut counts = common::pair_scores(pairs, &runner).into_iter();
            let mut distances = batch::pair_distances(pairs, &runner).unwrap();
            for (ops, row) in alignments.iter().zip(rows.clone()) {
                let (a, b) = &cases[row];
                let case = format!(
                    "seed {seed}, row {row} ({} by {}), {name}, {threads} threads",
                    a.len(),
                    b.len()
                );
                let right = Counts::of(&expected[row]);
                assert_eq!(distances.next().unwrap().errors, right.errors(), "{case}");
                assert_eq!(counts.next().unwrap().counts(), right, "{case}");
                assert!(ops == expected[row], "{case}");
            }
        }
    }
}

#[test]
fn the_oracle_gives_a_cheapest_alignment() {
    let mut rng = Rng::with_seed(1);
    for len in [0, 1, 5, 40, 2100] {
        let (a, b) = (random_symbols(&mut rng, len, 3), random_symbols(&mut rng, len + 2, 3));
        assert_eq!(
            Counts::of(&common::alignment(&a, &b, None)).errors() as usize,
            common::distance(&a, &b)
        );
    }
    assert_eq!(common::alignment(b"ab", b"ba", None), [Op::Insert, Op::Hit, Op::Delete]);
}

#[test]
fn every_tiny_pair() {
    let texts: Vec<Vec<u32>> =
        (1..64u32).map(|bits| (0..bits.ilog2()).map(|place| bits >> place & 1).collect()).collect();
    let cases: Vec<Pair> =
        texts.iter().flat_map(|a| texts.iter().map(|b| (a.clone(), b.clone()))).collect();
    check(&cases, 0);
}

#[test]
fn lengths_around_each_word_and_lane_boundary() {
    let lengths = [1, 2, 64, 128, 192, 256, 512, 640, 1024].into_iter().flat_map(|n| n - 1..=n + 1);
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let mut cases = Vec::new();
        for (n, m) in lengths.clone().flat_map(|n| lengths.clone().map(move |m| (n, m))) {
            let alphabet = rng.choice([2, 3, 30, 1000]).unwrap();
            let (mut a, mut b) =
                (random_symbols(&mut rng, n, alphabet), random_symbols(&mut rng, m, alphabet));
            // Different ends keep the lengths from being trimmed.
            for (side, end) in [(&mut a, alphabet), (&mut b, alphabet + 1)] {
                if let [first, .., last] = &mut side[..] {
                    (*first, *last) = (end, end);
                }
            }
            cases.push((a, b));
        }
        check(&cases, seed);
    }
}

/// Texts of up to 64 words have kernels of their own: one for a batch, and one for a pair alone.
#[test]
fn sentences_of_every_length() {
    let pipeline = Pipeline::from(Split::canonical(Unit::Word));
    // From the sixth on, a word is too long to be its own key.
    let text = |ids: &[u32]| {
        ids.iter().map(|&id| "w".repeat(1 + 3 * id as usize) + " ").collect::<String>()
    };
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let mut cases = Vec::new();
        for (n, m) in (0..67).flat_map(|n| (0..67).map(move |m| (n, m))) {
            let alphabet = rng.choice([1, 2, 3, 8]).unwrap();
            let [a, b] = [n, m].map(|len| random_symbols(&mut rng, len, alphabet));
            let similar = with_errors(&mut rng, &a, 0.1, alphabet);
            cases.extend([[a.clone(), b], [a, similar]]);
        }
        rng.shuffle(&mut cases);
        let counts = |[a, b]: &[Vec<u32>; 2]| Counts::of(&common::alignment(a, b, None));
        let expected = Vec::from_iter(cases.iter().map(counts));
        for ((name, level), size) in levels().into_iter().flat_map(|it| [(it, 1), (it, 37)]) {
            let runner = Runner::new(level, None);
            for (some, expected) in cases.chunks(size).zip(expected.chunks(size)) {
                let [a, b] =
                    [0, 1].map(|side| Vec::from_iter(some.iter().map(|it| text(&it[side]))));
                let pairs = Pairs::of_texts(&a, &b, &pipeline).unwrap();
                let scores = common::pair_scores(pairs, &runner);
                let distances = batch::pair_distances(pairs, &runner).unwrap();
                let found =
                    scores.iter().zip(distances).map(|(it, plain)| (it.counts(), plain.errors));
                let right = expected.iter().map(|&counts| (counts, counts.errors()));
                assert!(found.eq(right), "seed {seed}, {name}: {some:?}");
            }
        }
    }
}

#[test]
fn similar_short_pairs() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let mut pair = || {
            let (len, alphabet) = (rng.usize(..300), rng.choice([2, 4, 27, 70_000]).unwrap());
            let a = random_symbols(&mut rng, len, alphabet);
            let rate = rng.f64().powi(2);
            (with_errors(&mut rng, &a, rate, alphabet), a)
        };
        check(&(0..500).map(|_| pair()).collect::<Vec<_>>(), seed);
    }
}

#[test]
fn long_pairs_of_every_shape() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let mut cases = Vec::new();
        for (len, rate) in
            [(2047, 0.3), (2049, 0.9), (3073, 0.001), (4096, 0.02), (5000, 0.2), (9000, 0.4)]
        {
            let alphabet = rng.choice([2, 4, 27, 5000]).unwrap();
            let a = random_symbols(&mut rng, len, alphabet);
            let b = with_errors(&mut rng, &a, rate, alphabet);
            cases.push((a, b));
        }
        let a = random_symbols(&mut rng, 6000, 27);
        let b = with_errors(&mut rng, &a, 0.1, 27);
        let cut = rng.usize(100..2000);
        let dropped = [&b[..cut], &b[cut + 2500..]].concat();
        let moved = [&b[..cut], &b[cut + 1200..], &random_symbols(&mut rng, 1200, 27)].concat();
        let looping = [&b[..cut], &b[cut..cut + 9].repeat(500)].concat();
        let unrelated = random_symbols(&mut rng, 10_000, 27);
        for other in [dropped, moved, looping, unrelated] {
            cases.extend([(a.clone(), other.clone()), (other, a.clone())]);
        }
        for (n, m) in [(64, 70_000), (65, 70_000), (500_000, 9), (500_000, 10)] {
            cases.push((random_symbols(&mut rng, n, 9), random_symbols(&mut rng, m, 9)));
        }
        check(&cases, seed);
    }
}

/// The beam loses this path at first, and has to widen to find it.
#[test]
fn a_long_detour_from_the_diagonal() {
    let mut rng = Rng::with_seed(7);
    let shared = random_symbols(&mut rng, 17_000, 500);
    let a = [&random_symbols(&mut rng, 1500, 500), &shared[..]].concat();
    let b =
        [with_errors(&mut rng, &shared, 0.05, 500), random_symbols(&mut rng, 1500, 500)].concat();
    check(&[(a, b)], 7);
}

/// A band of 64 diagonals gives the distance only up to 64, and these pairs lie on both sides of that.
#[test]
fn pairs_around_the_limit_of_a_band() {
    for seed in common::seeds() {
        let mut rng = Rng::with_seed(seed);
        let pair = |_| {
            let (len, symbols) = (rng.usize(66..500), rng.choice([2, 26]).unwrap());
            let reference = random_symbols(&mut rng, len, symbols);
            let rate = rng.f64() * 0.08;
            let mut hypothesis = common::with_errors(&mut rng, &reference, rate, symbols);
            // Symbols that go from one place and come at another take the path off the diagonal.
            let cut = rng.usize(..hypothesis.len().min(45));
            hypothesis.drain(..cut);
            let added = rng.usize(..45);
            hypothesis.extend(random_symbols(&mut rng, added, symbols));
            if rng.bool() { (reference, hypothesis) } else { (hypothesis, reference) }
        };
        check(&(0..150).map(pair).collect::<Vec<_>>(), seed);
    }
}
