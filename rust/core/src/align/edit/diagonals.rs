//! The distances of many pairs at once, each within 64 diagonals (Hyyrö, 2003).
//!
//! A word of vertical deltas moves down one row with each column, so a pair takes one pass however
//! long it is. The band lies evenly around the diagonals from the origin to the corner:
//!
//! ```text
//!   bit t of column j is row j - margin + t        margin = (63 - (rows - columns)) / 2
//! ```
//!
//! A path that leaves the band costs at least 64, so a result up to that is the distance. Rows
//! above the first and below the last hold whatever lies beside the pair in memory. Neither can
//! lower a cell of the pair.

use fearless_simd::{prelude::*, u8x64};

use super::bits::{Bits, Deltas, VECTORS, Vector, WORD};
use super::short_pairs::{MAX_GROUP, Pair};

/// The highest result that is known to be exact.
pub const MOST_ERRORS: u32 = WORD as u32;

/// Whether the band holds the corner, and would save a strip.
#[inline(always)]
pub fn suits(pair: Pair) -> bool {
    usize::from(pair.rows) > WORD && usize::from(pair.rows.abs_diff(pair.columns)) < WORD * 3 / 4
}

/// One lane's pair, with the longer side down the rows.
#[derive(Clone, Copy, Default)]
struct Lane {
    /// Where the first column's window of rows starts in the symbols.
    window: usize,
    columns: usize,
}

/// Returns an upper bound on each distance. `symbols` has a word's room around every pair.
#[inline(always)]
pub fn distances<S: Simd>(
    simd: S,
    symbols: &[u8],
    group: &[Pair],
    matches: &mut [u64],
) -> [u32; MAX_GROUP] {
    let (width, count) = (Vector::<S>::LANES, VECTORS * Vector::<S>::LANES);
    let (mut lanes, mut errors) = ([Lane::default(); MAX_GROUP], [0; MAX_GROUP]);
    let [mut above, mut corners, mut lengths] = [[0; MAX_GROUP]; 3];
    for (lane, pair) in group.iter().enumerate().filter(|(_, pair)| pair.rows > 0) {
        let [start, n, m] = [pair.start as usize, pair.rows.into(), pair.columns.into()];
        let (rows, columns) = if n >= m { (start, start + n) } else { (start + n, start) };
        let margin = (WORD - 1 - n.abs_diff(m)) / 2;
        lanes[lane] = Lane { window: rows - margin, columns };
        (above[lane], corners[lane]) = ((1 << margin) - 1, 1 << (margin + n.abs_diff(m)));
        (lengths[lane], errors[lane]) = (n.min(m) as u64, n.max(m) as u32);
    }
    let load = |words: &[u64]| [Vector::load(simd, words), Vector::load(simd, &words[width..])];
    let mut vertical = load(&above).map(|minus| Deltas { plus: !minus, minus });
    let (mut corner, mut remaining) = (load(&corners), load(&lengths));
    let (zero, one) = (Vector::splat(simd, 0), Vector::splat(simd, 1));
    let mut level = [zero; VECTORS];
    let longest = lengths.iter().fold(0, |most, &length| most.max(length as usize));
    for start in (0..longest).step_by(WORD) {
        let matches = &mut matches[..(longest - start).min(WORD) * count];
        for (lane, &Lane { window, columns }) in lanes[..count].iter().enumerate() {
            let rows = &symbols[window + start..][..2 * WORD];
            let columns = symbols[columns + start..][..WORD].iter().enumerate();
            for (masks, (column, &symbol)) in matches.chunks_exact_mut(count).zip(columns) {
                let rows = u8x64::from_slice(simd, &rows[column % WORD..][..WORD]);
                masks[lane] = rows.simd_eq(symbol).to_bitmask();
            }
        }
        for masks in matches.chunks_exact(count) {
            for part in 0..VECTORS {
                let Deltas { plus: pv, minus: mv } = vertical[part];
                let eq = Vector::load(simd, &masks[part * width..]);
                // The cells that equal the one before them on their diagonal.
                let d0 = ((eq & pv).wrapping_add(pv) ^ pv) | eq | mv;
                let (ph, mh, below) = (mv | !(d0 | pv), d0 & pv, d0.shift_right(1));
                vertical[part] = Deltas { plus: mh | !(below | ph), minus: below & ph };
                let rises = (d0 & corner[part]).0.simd_eq(zero.0);
                level[part].0 = rises.select(level[part].0, level[part].0 + one.0);
                remaining[part].0 -= one.0;
                corner[part].0 = remaining[part].0.simd_eq(zero.0).select(zero.0, corner[part].0);
            }
        }
    }
    let mut level_steps = [0; MAX_GROUP];
    for (part, steps) in level.into_iter().enumerate() {
        steps.store(&mut level_steps[part * width..]);
    }
    std::array::from_fn(|lane| errors[lane] - level_steps[lane] as u32)
}
