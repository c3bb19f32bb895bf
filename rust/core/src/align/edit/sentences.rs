//! The counts of several sentences at once, one pair in each vector lane.
//!
//! Alone, a pair's traceback spends most of its time on branches that cannot be predicted. Here
//! it has none.

use fearless_simd::prelude::*;

use super::Edits;
use super::bits::{Bits, Deltas, VECTORS, Vector};
use super::sentence::{SENTENCE, find_matches};
use super::short_pairs::MAX_GROUP;
use crate::text::Keys;

/// A word for each lane.
type Lanes = [u64; MAX_GROUP];

#[repr(align(64))]
#[derive(Clone, Copy)]
struct Column {
    /// The rows whose token is that of the column.
    matches: Lanes,
    vertical: Deltas<Lanes>,
}

pub struct Sentences {
    /// From column 0, which has no token.
    table: Vec<Column>,
    rows: Lanes,
    columns: Lanes,
    slots: [usize; MAX_GROUP],
    len: usize,
}

impl Default for Sentences {
    fn default() -> Self {
        let edge = Deltas { plus: [u64::MAX; _], minus: [0; _] };
        let table = vec![Column { matches: [0; _], vertical: edge }; SENTENCE + 1];
        Self { table, rows: [0; _], columns: [0; _], slots: [0; _], len: 0 }
    }
}

impl Sentences {
    /// Returns whether lanes beat one pair at a time. With narrower vectors they are too few.
    #[inline(always)]
    pub fn is_quicker<S: Simd>() -> bool {
        VECTORS * Vector::<S>::LANES == MAX_GROUP
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len == MAX_GROUP
    }

    /// Puts a pair in a lane. One must be free, and `is_quicker` must hold.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, pair: [&Keys; 2], slot: usize) {
        debug_assert!(Self::is_quicker::<S>() && !self.is_full());
        let lane = self.len % MAX_GROUP;
        let columns = &mut self.table[..=SENTENCE];
        find_matches(
            simd,
            pair,
            0..pair[1].len(),
            #[inline(always)]
            |token, rows| columns[token + 1].matches[lane] = rows,
        );
        (self.rows[lane], self.columns[lane]) = (pair[0].len() as u64, pair[1].len() as u64);
        self.slots[lane] = slot;
        self.len += 1;
    }

    /// Reports each pair's edits with the slot it was pushed under, and frees the lanes. Without
    /// `trace`, every row counts as a diagonal step, so that no deletion is reported.
    #[inline(always)]
    pub fn solve<S: Simd>(&mut self, simd: S, trace: bool, mut report: impl FnMut(usize, Edits)) {
        let len = std::mem::take(&mut self.len);
        let Some(&longest) = self.columns[..len].iter().max() else { return };
        let diagonals = simd.vectorize(
            #[inline(always)]
            || {
                self.sweep(simd, longest as usize);
                if trace { self.count_diagonals(simd, longest as usize) } else { self.rows }
            },
        );
        for lane in 0..len {
            let (rows, columns) = (self.rows[lane], self.columns[lane]);
            let Deltas { plus, minus } = &self.table[columns as usize].vertical;
            let last = Deltas { plus: plus[lane], minus: minus[lane] };
            let errors = last.descend(columns as u32, rows as usize);
            report(self.slots[lane], Edits { errors, deletions: (rows - diagonals[lane]) as u32 });
        }
    }

    /// Fills so many columns. A shorter pair runs on over old matches, to no effect on its own.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, columns: usize) {
        let above = Deltas { plus: Vector::splat(simd, 1), minus: Vector::splat(simd, 0) };
        let mut parts = [Deltas::<Vector<S>>::rising(simd); VECTORS];
        for column in &mut self.table[1..=columns] {
            for (part, vertical) in parts.iter_mut().enumerate() {
                let lane = part * Vector::<S>::LANES;
                vertical.advance(Vector::load(simd, &column.matches[lane..]), above);
                vertical.plus.store(&mut column.vertical.plus[lane..]);
                vertical.minus.store(&mut column.vertical.minus[lane..]);
            }
        }
    }

    /// Returns how many hits and substitutions each pair has, in the alignment that
    /// `walk::walk_back` gives once the common ends are set aside.
    ///
    /// The walk would delete a row of the common suffix where that is as cheap, so it is kept to
    /// the diagonal there. In the common prefix it has as many diagonal steps whichever way it goes.
    ///
    /// Each lane's row is one bit, which is lost on leaving the table. With the bits reversed, one
    /// addition carries it up through all the deletions of a column.
    #[inline(always)]
    fn count_diagonals<S: Simd>(&self, simd: S, columns: usize) -> Lanes {
        let last_rows = self.rows.map(|rows| ((1u128 << rows) >> 1) as u64);
        let zero = S::u64s::splat(simd, 0);
        let mut parts = [[zero; 3]; VECTORS];
        for column in (1..=columns).rev() {
            let (own, before) = (&self.table[column], &self.table[column - 1]);
            for (part, [in_suffix, reversed_row, diagonals]) in parts.iter_mut().enumerate() {
                let lane = part * Vector::<S>::LANES;
                let [lengths, last_row, matches, plus, minus] = [
                    Vector::load(simd, &self.columns[lane..]).0,
                    Vector::load(simd, &last_rows[lane..]).0,
                    Vector::load(simd, &own.matches[lane..]).0,
                    Vector::load(simd, &own.vertical.plus[lane..]).0,
                    Vector::load(simd, &before.vertical.minus[lane..]).0,
                ];
                let starts = lengths.simd_eq(column as u64);
                let common = starts.select(last_row, *in_suffix) & matches;
                let deletes = (plus & !common).reverse_bits();
                let inserts = (minus & !common).reverse_bits();
                let row = starts.select(last_row.reverse_bits(), *reversed_row);
                let row = (row + deletes) & !deletes;
                let diagonal = row & !inserts;
                (*in_suffix, *reversed_row) = (common >> 1, row + diagonal);
                *diagonals = diagonal.simd_eq(0).select(*diagonals, *diagonals + 1);
            }
        }
        let mut counts = [0; MAX_GROUP];
        for (part, [.., diagonals]) in parts.into_iter().enumerate() {
            Vector::<S>(diagonals).store(&mut counts[part * Vector::<S>::LANES..]);
        }
        counts
    }
}
