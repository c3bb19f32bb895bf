//! Cuts English text into pieces: at spaces, at hyphens and at punctuation that ends a word.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::Bounds;
use super::shortcuts::{Shortcuts, TOP_BITS};
use super::word_table::{LONGEST_PACKED, Packed};
use crate::text::masks::{
    BLOCK, FIRST_BYTES, eight_words, first_bits, list_bits, take_first_bit, until_ends,
};

/// One text's pieces, in buffers that serve for the next.
#[derive(Default)]
pub struct Pieces {
    /// The text with letters lowered, zeros between pieces, and the top bit set on all else.
    marked: Vec<u8>,
    /// Each piece in lower case, and a space after it.
    joined: Vec<u8>,
    /// The start and the end of each piece in the text, and then the text's length.
    bounds: Vec<u32>,
    /// Where each piece starts in `joined`, and then where one more would. The first stays 0.
    joined_starts: Vec<u32>,
    count: usize,
    /// A bit for each piece that may not be inert.
    candidates: Vec<u64>,
}

impl Pieces {
    /// Replaces the pieces with those of `text`.
    #[inline]
    pub fn cut<U: Copy + Into<u32>>(&mut self, level: Level, text: &[U], shortcuts: &Shortcuts) {
        // Each buffer is written a block at a time, and a piece takes two bytes with its gap.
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
            self.find_candidates(simd, shortcuts);
        });
    }

    /// Marks and lists the pieces of the text in `joined`, and leaves only them there.
    #[inline(always)]
    fn mark<S: Simd>(&mut self, simd: S, len: usize) {
        self.joined[len..][..2 * BLOCK].fill(b' ');
        let (mut at, mut listed, mut after_piece) = (0, 0, 0);
        let (marked, joined) = (&mut self.marked[..], &mut self.joined[..]);
        let (bounds, joined_starts) = (&mut self.bounds[..], &mut self.joined_starts[1..]);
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
            let ended = listed / 2;
            listed += list_bits::<S, 32>(simd, kept ^ follows_kept, start, &mut bounds[listed..]);

            // What follows a piece becomes its space.
            let written = kept | follows_kept;
            let lowered = is_letter.select(block | 0x20, block);
            let spaced = is_cut.select(u8x64::splat(simd, b' '), lowered);
            let is_written = <u8x64<S> as SimdBase<S>>::Mask::from_bitmask(simd, written);
            let (packed, size) = (spaced.compress(is_written), written.count_ones() as usize);
            packed.store_slice(&mut joined[at..][..BLOCK]);
            let spaces = packed.simd_eq(b' ').to_bitmask() & first_bits(size);
            list_bits::<S, 16>(simd, spaces, at + 1, &mut joined_starts[ended..]);
            (at, after_piece) = (at + size, kept >> 63);
        }
        (bounds[listed], self.count) = (len as u32, listed / 2);
    }

    /// Fills `candidates`, for eight pieces at a time. No branch here depends on what a word is,
    /// since such a branch would often be mispredicted.
    #[inline(always)]
    fn find_candidates<S: Simd>(&mut self, simd: S, shortcuts: &Shortcuts) {
        let (marked, filter) = (&self.marked[..], shortcuts.filter());
        // What follows the last piece's bounds is some place in `marked` too.
        let bounds = self.bounds[..2 * self.count.next_multiple_of(8)].as_chunks::<16>().0;
        self.candidates.clear();
        for (group, first) in bounds.chunks(8).zip((0..).step_by(64)) {
            let mut bits = 0;
            for (index, eight) in group.iter().enumerate() {
                let starts = std::array::from_fn(|piece| eight[2 * piece] as usize);
                let ([low, high], are_long) = until_ends(eight_words(simd, marked, starts));
                let are_odd = ((low | high) & TOP_BITS as u64).simd_ne(0).to_bitmask();
                bits |= (are_long | are_odd | filter.may_change([low, high])) << (8 * index);
            }
            self.candidates.push(bits & first_bits(self.count - first));
        }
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
            Some(end - 64 + take_first_bit(&mut bits))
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
