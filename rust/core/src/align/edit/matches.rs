//! Match masks for a pair so short that comparing each symbol with all is quicker than a table.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::bits::WORD;

const GROUP: usize = 16;

#[derive(Default)]
pub struct Matches {
    masks: Vec<u64>,
}

impl Matches {
    /// For each symbol of `text`, a bit for each of the `rows` (at most 64) that equal it. The
    /// bits past the last row mean nothing.
    pub fn find(&mut self, level: Level, rows: &[u32], text: &[u32]) -> &[u64] {
        if self.masks.len() < text.len() {
            self.masks.resize(text.len(), 0);
        }
        let masks = &mut self.masks[..text.len()];
        let mut padded = [0; WORD];
        padded[..rows.len()].copy_from_slice(rows);
        dispatch!(level, simd => match rows.len().div_ceil(GROUP) {
            ..=2 => compare::<_, 2>(simd, &padded, text, masks),
            _ => compare::<_, 4>(simd, &padded, text, masks),
        });
        masks
    }
}

#[inline(always)]
fn compare<S: Simd, const GROUPS: usize>(
    simd: S,
    rows: &[u32; WORD],
    text: &[u32],
    masks: &mut [u64],
) {
    for (mask, &symbol) in masks.iter_mut().zip(text) {
        *mask = 0;
        for group in 0..GROUPS {
            let symbols = u32x16::from_slice(simd, &rows[group * GROUP..][..GROUP]);
            *mask |= symbols.simd_eq(symbol).to_bitmask() << (group * GROUP);
        }
    }
}
