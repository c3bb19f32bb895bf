//! sclite's costs on a short pair with no choices and no compounds, 64 cells at a time.
//!
//! An alignment of `n` and `m` tokens costs `3 (n + m) - 2 S`, where `S` counts 3 for each hit
//! and 1 for each substitution. So the cheapest alignment has the greatest
//!
//! ```text
//!   S(i, j) = max(S(i - 1, j), S(i, j - 1), S(i - 1, j - 1) + w)      w is 3 or 1
//! ```
//!
//! Neighbouring cells differ by 0 to 3. Let `v` be the difference down the left side of a cell,
//! and `h` the one along its top. Then those along its other two sides are
//!
//! ```text
//!   right  = max(w, v, h) - h
//!   bottom = max(w, v, h) - v
//! ```
//!
//! A column of differences is three words, whose bits say "at least 1", "at least 2" and "3", as
//! in `BitPAl` (Loving et al., 2014). `h` passes unchanged down through cells where `v` is 0, as a
//! carry passes through an addition.

use std::iter::repeat_n;

use crate::Op;
use crate::align::edit::{Matches, WORD, common_ends};
use crate::simd::Level;

/// Past this many words of table, about 1,000 tokens a side, keeping to a band is quicker
/// (the benchmark's rows for `costs="sclite"`).
const MOST_WORDS: usize = 1 << 14;

/// The last step of a cheapest way to each of 64 cells. Where neither bit is set, it is an insertion.
#[derive(Clone, Copy, Default)]
struct Steps {
    pairing: u64,
    deletion: u64,
}

/// Bit planes for "at least 1", "at least 2" and "3".
type Differences = [u64; 3];

/// Moves `vertical` one column on. `carried` holds in bit 0 the horizontal difference above the
/// word, and is replaced by the one below it.
#[inline(always)]
fn advance(vertical: &mut Differences, equal: u64, carried: &mut Differences) -> Steps {
    let [v1, v2, v3] = *vertical;
    let (is_0, is_1, is_2) = (!v1, v1 & !v2, v2 & !v3);
    // The cells that a bit reaches from above, if it starts at `sources` and passes through `is_0`.
    let passed_down = |sources: u64, carry: u64| {
        let open = is_0 | sources;
        open.wrapping_add(sources).wrapping_add(carry) ^ open ^ sources
    };
    let h3 = passed_down(is_0 & equal, carried[2]);
    let sources = (is_0 & equal) | (is_1 & (equal | h3));
    let h2 = passed_down(sources, carried[1]);
    let bottom1 = is_0 | (is_1 & (equal | h2)) | (is_2 & (equal | h3));
    let h1 = bottom1 << 1 | carried[0];
    *carried = [bottom1, sources | (is_0 & h2), is_0 & (equal | h3)].map(|plane| plane >> 63);
    let (best2, best3) = (equal | v2, equal | v3);
    *vertical = [!h1 | (best2 & !h2) | (best3 & !h3), (best2 & !h1) | (best3 & !h2), best3 & !h1];
    Steps { pairing: equal | !(v2 | h2), deletion: bottom1 }
}

#[derive(Default)]
pub struct Sclite {
    matches: Matches,
    /// By strip of 64 rows, and then by column.
    steps: Vec<Steps>,
    carries: Vec<Differences>,
}

impl Sclite {
    /// Appends sclite's alignment to `ops`, or returns false if the pair is too long.
    pub fn align(&mut self, level: Level, pair: [&[u32]; 2], ops: &mut Vec<Op>) -> bool {
        let (prefix, suffix, middle) = common_ends_from_the_back(pair);
        let [n, m] = middle.map(<[u32]>::len);
        if n.div_ceil(WORD) * m > MOST_WORDS {
            return false;
        }
        self.fill(level, middle);
        let start = ops.len();
        let (mut i, mut j) = (n, m);
        while i > 0 && j > 0 {
            let Steps { pairing, deletion } = self.steps[(i - 1) / WORD * m + j - 1];
            let is_paired = pairing >> ((i - 1) % WORD) & 1;
            let is_deleted = deletion >> ((i - 1) % WORD) & 1;
            let differs = u64::from(middle[0][i - 1] != middle[1][j - 1]);
            let step =
                (is_paired << 1 | if is_paired == 1 { differs } else { is_deleted }) as usize;
            ops.push([Op::Insert, Op::Delete, Op::Hit, Op::Substitute][step]);
            i -= (is_paired | is_deleted) as usize;
            j -= (is_paired | (is_deleted ^ 1)) as usize;
        }
        // Here one side is the start of the other, so a cheapest way has only hits and spare tokens.
        let (mut i, mut j) = (prefix + i, prefix + j);
        while i != j {
            let op = match (pair[0][..i].last() == pair[1][..j].last(), i < j) {
                (true, _) => Op::Hit,
                (false, true) => Op::Insert,
                (false, false) => Op::Delete,
            };
            ops.push(op);
            (i, j) = (i - usize::from(op != Op::Insert), j - usize::from(op != Op::Delete));
        }
        ops.extend(repeat_n(Op::Hit, i));
        ops[start..].reverse();
        ops.extend(repeat_n(Op::Hit, suffix));
        true
    }

    fn fill(&mut self, level: Level, [reference, hypothesis]: [&[u32]; 2]) {
        self.steps.clear();
        self.carries.clear();
        self.carries.resize(if reference.len() > WORD { hypothesis.len() } else { 0 }, [0; 3]);
        for rows in reference.chunks(WORD) {
            let masks = self.matches.find(level, rows, hypothesis).iter();
            let mut vertical = [0; 3];
            if self.carries.is_empty() {
                self.steps.extend(masks.map(|&equal| advance(&mut vertical, equal, &mut [0; 3])));
            } else {
                let columns = masks.zip(&mut self.carries);
                self.steps
                    .extend(columns.map(|(&equal, carry)| advance(&mut vertical, equal, carry)));
            }
        }
    }
}

/// As `common_ends`, but the suffix is taken first, since a walk back meets it first.
fn common_ends_from_the_back([a, b]: [&[u32]; 2]) -> (usize, usize, [&[u32]; 2]) {
    let suffix = a.iter().rev().zip(b.iter().rev()).take_while(|(x, y)| x == y).count();
    let (prefix, _, middle) = common_ends([&a[..a.len() - suffix], &b[..b.len() - suffix]]);
    (prefix, suffix, middle)
}
