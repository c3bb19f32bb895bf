//! Many short pairs at once, one pair in each vector lane.
//!
//! Pairs are gathered as bytes, sorted by size so that the lanes of a group finish together, and
//! solved 64 reference symbols at a time. A lane that has finished runs on over whatever follows
//! its pair; that cannot reach the cells above it or to its left, which are the only ones read.
//!
//! ```text
//!              column 0   1   2  …            one step advances every lane by one column
//!   strip 0   ┌───────────────────┐
//!   64 rows   │ lane 0, 1, … 15   │ ──▶       `vertical`: a word for each lane
//!             ├───────────────────┤ ◀──       `carries`: the horizontal deltas between strips,
//!   strip 1   │                   │           a bit for each column
//!             └───────────────────┘
//! ```

use fearless_simd::{prelude::*, u8x64};

use super::bits::{Bits, Deltas, MAX_LANES, VECTORS, Vector, WORD};
use super::diagonals;
use super::ranks::Ranks;
use super::walk::{Trace, walk_back};
use super::{Edits, Op};
use crate::text::Symbols;

/// The longest side taken. Longer pairs fill the vectors by themselves.
const LONGEST: usize = 640;

pub const MAX_GROUP: usize = MAX_LANES * VECTORS;

#[derive(Clone, Copy, Default)]
pub struct Pair {
    /// Where the reference starts in `symbols`. The hypothesis follows it.
    pub start: u32,
    pub rows: u16,
    pub columns: u16,
    slot: u32,
}

#[derive(Default)]
pub struct ShortPairs {
    symbols: Vec<u8>,
    pairs: Vec<Pair>,
    /// Sort keys: `strips << 26 | columns << 16 | index`. Those for `diagonals` have no strips.
    order: Vec<u32>,
    ranks: Ranks,
    /// For up to 64 columns, each lane's match mask.
    matches: Vec<u64>,
    /// For each run of 64 columns, the horizontal deltas under the latest strip, a bit per column.
    carries: Vec<u64>,
    trace: Vec<u64>,
}

impl ShortPairs {
    /// With fewer pairs than this, solving each alone is quicker than in lanes, here or in
    /// `Sentences`.
    pub const FEWEST: usize = 4;

    pub fn clear(&mut self) {
        self.symbols.clear();
        self.symbols.resize(WORD, 0);
        self.pairs.clear();
    }

    /// Takes a pair with no empty side, if it is short and its symbols can be told apart as bytes.
    #[inline(always)]
    pub fn push(&mut self, symbols: Symbols, slot: usize) -> bool {
        let [rows, columns] = symbols.lengths();
        if rows.max(columns) > LONGEST || self.pairs.len() > usize::from(u16::MAX) {
            return false;
        }
        let start = self.symbols.len() as u32;
        match symbols {
            Symbols::Bytes(sides) => {
                for side in sides {
                    self.symbols.extend_from_slice(side);
                }
            }
            Symbols::Ids(sides) if self.push_narrowed(sides) => {}
            Symbols::Ids(_) => return false,
        }
        self.pairs.push(Pair {
            start,
            rows: rows as u16,
            columns: columns as u16,
            slot: slot as u32,
        });
        true
    }

    #[inline(always)]
    fn push_narrowed(&mut self, sides: [&[u32]; 2]) -> bool {
        let fits = u8::try_from(self.ranks.assign(sides[0])).is_ok();
        if fits {
            let rank_of = self.ranks.lookup();
            for side in sides {
                self.symbols.extend(side.iter().map(|&symbol| rank_of(symbol) as u8));
            }
        }
        self.ranks.forget(sides[0]);
        fits
    }

    /// Reports each pair's edits with the slot it was pushed under.
    #[inline(always)]
    pub fn solve<S: Simd>(&mut self, simd: S, trace: bool, mut report: impl FnMut(usize, Edits)) {
        if self.pairs.is_empty() {
            return;
        }
        let lanes = VECTORS * Vector::<S>::LANES;
        self.symbols.resize(self.symbols.len() + LONGEST + 2 * WORD, 0);
        self.matches.resize(WORD * MAX_GROUP, 0);
        self.carries.resize(LONGEST.div_ceil(WORD) * 2 * MAX_GROUP, 0);
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend(self.pairs.iter().zip(0..).map(|(&pair, index)| {
            let is_banded = !trace && diagonals::suits(pair);
            sort_key(pair, index, is_banded)
        }));
        order.sort_unstable();
        let banded = order.partition_point(|key| key >> 26 == 0);
        let left = self.solve_banded(simd, &mut order[..banded], &mut report);
        if left < banded {
            order[left..].sort_unstable();
        }
        for members in order[left..].rchunks(lanes) {
            let group = &self.group(members)[..lanes];
            let edits = if trace {
                self.solve_group::<S, true>(simd, group)
            } else {
                self.solve_group::<S, false>(simd, group)
            };
            for (pair, edits) in group.iter().zip(edits).take(members.len()) {
                report(pair.slot as usize, edits);
            }
        }
        self.order = order;
    }

    #[inline(always)]
    fn group(&self, members: &[u32]) -> [Pair; MAX_GROUP] {
        let mut group = [Pair::default(); MAX_GROUP];
        for (pair, &member) in group.iter_mut().zip(members) {
            *pair = self.pairs[usize::from(member as u16)];
        }
        group
    }

    /// Moves the pairs that need strips after all to the end of `order`, and returns their start.
    #[inline(always)]
    fn solve_banded<S: Simd>(
        &mut self,
        simd: S,
        order: &mut [u32],
        report: &mut impl FnMut(usize, Edits),
    ) -> usize {
        let (lanes, mut solved) = (VECTORS * Vector::<S>::LANES, 0);
        for start in (0..order.len()).step_by(lanes) {
            let (members, before) = (start..order.len().min(start + lanes), solved);
            let group = &self.group(&order[members.clone()])[..lanes];
            let errors = diagonals::distances(simd, &self.symbols, group, &mut self.matches);
            for (at, (pair, errors)) in members.zip(group.iter().zip(errors)) {
                if errors <= diagonals::MOST_ERRORS {
                    report(pair.slot as usize, Edits { errors, deletions: 0 });
                    order.swap(at, solved);
                    solved += 1;
                }
            }
            // The pairs to come are longer, and would fail more often still.
            if 2 * (solved - before) < lanes {
                break;
            }
        }
        for key in &mut order[solved..] {
            *key = sort_key(self.pairs[usize::from(*key as u16)], *key & 0xFFFF, false);
        }
        solved
    }

    #[inline(always)]
    fn solve_group<S: Simd, const TRACE: bool>(
        &mut self,
        simd: S,
        group: &[Pair],
    ) -> [Edits; MAX_GROUP] {
        let lanes = VECTORS * Vector::<S>::LANES;
        let strips =
            group.iter().fold(0, |most, pair| most.max(usize::from(pair.rows))).div_ceil(WORD);
        let columns = group.iter().fold(0, |most, pair| most.max(usize::from(pair.columns)));
        let strip_len = (columns + 1) * 2 * lanes;
        if TRACE && self.trace.len() < strips * strip_len {
            self.trace.resize(strips * strip_len, 0);
        }
        let mut edits = [Edits::default(); MAX_GROUP];
        for (edits, pair) in edits.iter_mut().zip(group) {
            edits.errors = pair.columns.into();
        }
        for strip in 0..strips {
            let ends = self.solve_strip::<S, TRACE>(simd, group, strip, columns);
            for (lane, (edits, pair)) in edits.iter_mut().zip(group).enumerate() {
                let rows = usize::from(pair.rows).saturating_sub(strip * WORD).min(WORD);
                edits.errors = Deltas { plus: ends[lane], minus: ends[lanes + lane] }
                    .descend(edits.errors, rows);
            }
        }
        if TRACE {
            for (lane, (edits, pair)) in edits.iter_mut().zip(group).enumerate() {
                let trace = LaneTrace { words: &self.trace[lane..], lanes, strip_len };
                let mut deletions = 0;
                walk_back([pair.rows.into(), pair.columns.into()], &trace, |op, _| {
                    deletions += u32::from(op == Op::Delete);
                });
                edits.deletions = deletions;
            }
        }
        edits
    }

    /// Returns each lane's vertical deltas in its own last column: all plus, then all minus.
    #[inline(always)]
    fn solve_strip<S: Simd, const TRACE: bool>(
        &mut self,
        simd: S,
        group: &[Pair],
        strip: usize,
        columns: usize,
    ) -> [u64; 2 * MAX_GROUP] {
        let (width, lanes) = (Vector::<S>::LANES, VECTORS * Vector::<S>::LANES);
        let (low_bit, high_bit) = (Vector::splat(simd, 1), Vector::splat(simd, 1 << 63));
        let mut lengths = [0; MAX_GROUP];
        for (length, pair) in lengths.iter_mut().zip(group) {
            *length = pair.columns.into();
        }
        let mut remaining = [Vector::load(simd, &lengths), Vector::load(simd, &lengths[width..])];
        let mut vertical = [Deltas::<Vector<S>>::rising(simd); VECTORS];
        let mut ends = vertical;
        let strip_len = (columns + 1) * 2 * lanes;
        let trace = if TRACE { &mut self.trace[strip * strip_len..][..strip_len] } else { &mut [] };
        let mut records = trace.chunks_exact_mut(2 * lanes);
        if TRACE && let Some(record) = records.next() {
            store_all(vertical, record);
        }
        for (start, carried) in
            (0..columns).step_by(WORD).zip(self.carries.chunks_exact_mut(2 * lanes))
        {
            let run = (columns - start).min(WORD);
            let matches = &mut self.matches[..run * lanes];
            find_matches(simd, &self.symbols, group, strip * WORD, start, matches);
            // Shift registers: the strip above leaves by the low bit as this one enters at the high.
            let mut carries = [Deltas::rising(simd); VECTORS];
            if strip > 0 {
                for (part, carry) in carries.iter_mut().enumerate() {
                    carry.plus = Vector::load(simd, &carried[part * width..]);
                    carry.minus = Vector::load(simd, &carried[lanes + part * width..]);
                }
            }
            for column_matches in matches.chunks_exact(lanes) {
                for part in 0..VECTORS {
                    let Deltas { plus, minus } = carries[part];
                    let above = Deltas { plus: plus & low_bit, minus: minus & low_bit };
                    let below = vertical[part]
                        .advance(Vector::load(simd, &column_matches[part * width..]), above);
                    carries[part] = Deltas {
                        plus: plus.shift_right(1) | (below.plus & high_bit),
                        minus: minus.shift_right(1) | (below.minus & high_bit),
                    };
                    let is_last = remaining[part].0.simd_eq(low_bit.0);
                    remaining[part].0 -= low_bit.0;
                    ends[part].plus.0 = is_last.select(vertical[part].plus.0, ends[part].plus.0);
                    ends[part].minus.0 = is_last.select(vertical[part].minus.0, ends[part].minus.0);
                }
                if TRACE && let Some(record) = records.next() {
                    store_all(vertical, record);
                }
            }
            for carry in &mut carries {
                carry.plus = carry.plus.shift_right((WORD - run) as u32);
                carry.minus = carry.minus.shift_right((WORD - run) as u32);
            }
            store_all(carries, carried);
        }
        let mut words = [0; 2 * MAX_GROUP];
        store_all(ends, &mut words);
        words
    }
}

#[inline(always)]
fn sort_key(pair: Pair, index: u32, is_banded: bool) -> u32 {
    let strips = if is_banded { 0 } else { u32::from(pair.rows).div_ceil(WORD as u32) };
    strips << 26 | u32::from(pair.columns) << 16 | index
}

#[inline(always)]
fn store_all<B: Bits>(parts: [Deltas<B>; VECTORS], words: &mut [u64]) {
    for (part, deltas) in parts.iter().enumerate() {
        deltas.store(&mut words[part * B::LANES..], VECTORS * B::LANES);
    }
}

/// Fills `matches`, by column and then lane, for the 64 rows from `row` and the columns from `column`.
#[inline(always)]
fn find_matches<S: Simd>(
    simd: S,
    symbols: &[u8],
    group: &[Pair],
    row: usize,
    column: usize,
    matches: &mut [u64],
) {
    let lanes = VECTORS * Vector::<S>::LANES;
    for (lane, pair) in group[..lanes].iter().enumerate() {
        let reference = &symbols[pair.start as usize..];
        let rows = u8x64::from_slice(simd, &reference[row..][..WORD]);
        let hypothesis = &reference[usize::from(pair.rows) + column..];
        for (masks, &symbol) in matches.chunks_exact_mut(lanes).zip(hypothesis) {
            masks[lane] = rows.simd_eq(symbol).to_bitmask();
        }
    }
}

struct LaneTrace<'a> {
    words: &'a [u64],
    lanes: usize,
    strip_len: usize,
}

impl Trace for LaneTrace<'_> {
    #[inline(always)]
    fn deltas(&self, row: usize, column: usize) -> (u64, u64) {
        let plus = row / WORD * self.strip_len + column * 2 * self.lanes;
        (self.words[plus], self.words[plus + self.lanes])
    }
}
