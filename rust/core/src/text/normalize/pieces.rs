//! Cuts English text into pieces: at spaces, at hyphens and at punctuation that ends a word.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::Bounds;
use super::shortcuts::{Shortcuts, TOP_BITS};
use super::word_table::{LONGEST_PACKED, Packed};
use crate::text::masks::{BLOCK, FIRST_BYTES, list_bits};

/// One text's pieces, in buffers that serve for the next.
#[derive(Default)]
pub struct Pieces {
    /// The text with letters lowered, zeros between pieces, and the top bit set on all else.
    marked: Vec<u8>,
    /// Each piece in lower case, and a space after it.
    joined: Vec<u8>,
    /// The start and the end of each piece in the text, and then the text's length.
    bounds: Vec<u32>,
    /// Where each piece starts in `joined`, and then where one more would.
    joined_starts: Vec<u32>,
    count: usize,
    /// A bit for each piece that may not be inert.
    candidates: Vec<u64>,
}

impl Pieces {
    /// Replaces the pieces with those of `text`.
    #[inline]
    pub fn cut<U: Copy + Into<u32>>(&mut self, level: Level, text: &[U], shortcuts: &Shortcuts) {
        if self.marked.len() < text.len() + 3 * BLOCK {
            let room = text.len() + 8 * BLOCK;
            self.marked.resize(room, 0);
            self.joined.resize(room, 0);
            self.bounds.resize(room, 0);
            self.joined_starts.resize(room / 2, 0);
        }
        narrow(text, &mut self.joined[..text.len()], shortcuts);
        self.cut_narrowed(level, text.len(), shortcuts);
    }

    /// Cuts up the text that is in `joined`.
    fn cut_narrowed(&mut self, level: Level, len: usize, shortcuts: &Shortcuts) {
        dispatch!(level, simd => {
            self.mark(simd, len);
            self.find_candidates(shortcuts);
        });
    }

    /// Fills `marked` and `bounds` from the text in `joined`, and leaves only the pieces there.
    #[inline(always)]
    fn mark<S: Simd>(&mut self, simd: S, len: usize) {
        self.joined[len..][..2 * BLOCK].fill(b' ');
        let (mut at, mut listed, mut after_piece) = (0, 0, 0);
        let (marked, joined) = (&mut self.marked[..], &mut self.joined[..]);
        let bounds = &mut self.bounds[..];
        for start in (0..=len).step_by(BLOCK) {
            let block = u8x64::from_slice(simd, &joined[start..][..BLOCK]);
            let next = u8x64::from_slice(simd, &joined[start + 1..][..BLOCK]);
            let is_letter = ((block | 0x20) - b'a').simd_lt(26);
            let is_stop = block.simd_eq(b',')
                | block.simd_eq(b'.')
                | block.simd_eq(b'?')
                | block.simd_eq(b'!')
                | block.simd_eq(b';')
                | block.simd_eq(b':')
                | block.simd_eq(b'-');
            let is_cut = block.simd_eq(b' ')
                | is_stop & next.simd_eq(b' ')
                | block.simd_eq(b'-') & ((next | 0x20) - b'a').simd_lt(26);
            let other = is_cut.select(u8x64::splat(simd, 0), block | 0x80);
            is_letter.select(block | 0x20, other).store_slice(&mut marked[start..][..BLOCK]);

            let kept = !is_cut.to_bitmask();
            let follows_kept = kept << 1 | after_piece;
            listed += list_bits::<S, 32>(simd, kept ^ follows_kept, start, &mut bounds[listed..]);

            // What follows a piece becomes its space.
            let written = kept | follows_kept;
            let lowered = is_letter.select(block | 0x20, block);
            let spaced = is_cut.select(u8x64::splat(simd, b' '), lowered);
            let is_written = <u8x64<S> as SimdBase<S>>::Mask::from_bitmask(simd, written);
            spaced.compress(is_written).store_slice(&mut joined[at..][..BLOCK]);
            (at, after_piece) = (at + written.count_ones() as usize, kept >> 63);
        }
        (bounds[listed], self.count) = (len as u32, listed / 2);
    }

    /// Fills `candidates` and `joined_starts`. No branch here depends on what a word is, since such
    /// a branch would often be mispredicted.
    #[inline(always)]
    fn find_candidates(&mut self, shortcuts: &Shortcuts) {
        let (marked, filter, mut at) = (&self.marked[..], shortcuts.filter(), 0);
        let groups = self.bounds[..2 * self.count].as_chunks().0.chunks(64);
        self.candidates.clear();
        for (group, joined_starts) in groups.zip(self.joined_starts.chunks_mut(64)) {
            let mut bits = 0;
            for (index, (&[start, end], joined)) in group.iter().zip(joined_starts).enumerate() {
                let size = (end - start) as usize;
                let word = first_bytes(marked, start as usize, size);
                let is_odd = (word & TOP_BITS != 0) | (size > LONGEST_PACKED);
                bits |= u64::from(is_odd | filter.may_change(word as u64, size)) << index;
                (*joined, at) = (at, at + end - start + 1);
            }
            self.candidates.push(bits);
        }
        self.joined_starts[self.count] = at;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.count
    }

    /// Returns where a piece starts in the text. For the one after the last, that is its end.
    #[inline]
    pub fn start(&self, piece: usize) -> usize {
        self.bounds[2 * piece] as usize
    }

    #[inline]
    pub fn end(&self, piece: usize) -> usize {
        self.bounds[2 * piece + 1] as usize
    }

    /// Returns a piece's marked bytes and their number, unless they are too many to pack.
    #[inline(always)]
    pub fn packed(&self, piece: usize) -> Option<(Packed, usize)> {
        let (start, size) = (self.start(piece), self.end(piece) - self.start(piece));
        (size <= LONGEST_PACKED).then(|| (first_bytes(&self.marked, start, size), size))
    }

    /// Returns whether a piece ends in a zero byte of the text.
    #[inline(always)]
    pub fn ends_in_zero(&self, piece: usize) -> bool {
        self.marked[self.end(piece) - 1] == 0x80
    }

    /// Yields the pieces that may not be inert.
    #[inline]
    pub fn candidates(&self) -> impl Iterator<Item = usize> {
        let (mut groups, mut end, mut bits) = (self.candidates.iter(), 0, 0u64);
        std::iter::from_fn(move || {
            while bits == 0 {
                (bits, end) = (*groups.next()?, end + 64);
            }
            let piece = end - 64 + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(piece)
        })
    }

    /// Returns one or more pieces in lower case with a space between them, and the bounds of each.
    #[inline]
    pub fn joined(&self, pieces: Range<usize>) -> (&[u8], &[Bounds]) {
        let (start, end) = (self.joined_starts[pieces.start], self.joined_starts[pieces.end]);
        (&self.joined[start as usize..end as usize - 1], &self.bounds.as_chunks().0[pieces])
    }
}

/// Packs `len` bytes from `start` on, if they are no more than 15.
#[inline(always)]
fn first_bytes(bytes: &[u8], start: usize, len: usize) -> Packed {
    Packed::from_le_bytes(bytes[start..start + 16].as_chunks().0[0]) & FIRST_BYTES[len % 16]
}

/// Writes a byte for each character. Out of line, this becomes a `memcpy` for ASCII bytes.
#[inline(never)]
fn narrow<U: Copy + Into<u32>>(text: &[U], bytes: &mut [u8], shortcuts: &Shortcuts) {
    let byte_of = |point: u32| match point {
        _ if size_of::<U>() == 1 => point as u8,
        // A curly apostrophe is a straight one, and an ellipsis ends a word as a semicolon does.
        0x2019 if shortcuts.is_fair => b'\'',
        0x2026 if shortcuts.is_fair => b';',
        _ => point.min(0x7F) as u8,
    };
    bytes.iter_mut().zip(text).for_each(|(byte, &unit)| *byte = byte_of(unit.into()));
}
