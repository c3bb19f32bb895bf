//! A text as bytes between margins of spaces, so that vector loads need no special case at its ends.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x16, u8x64, u32x16};

use super::keys::{Key, Keys, SHORT};
use super::masks::{BLOCK, eight_words, first_bits, list_bits, take_first_bit, until_ends};

const SPACE: u8 = b' ';

#[derive(Default)]
pub struct Padded {
    /// A block of spaces, the text, two blocks of spaces, and then anything.
    buffer: Vec<u8>,
    len: usize,
}

/// What one pass over the bytes finds.
#[derive(Clone, Copy, Default)]
pub struct Survey {
    pub words: usize,
    pub has_double_space: bool,
    pub is_ascii: bool,
    /// Read as Latin-1, no byte is a control code or a no-break space.
    pub is_printable: bool,
}

#[derive(Clone, Copy)]
pub enum Word<'a> {
    Short(Key),
    Long(&'a [u8]),
}

impl Padded {
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[BLOCK..BLOCK + self.len]
    }

    /// The text, and spaces after it.
    #[inline(always)]
    pub fn with_margin(&self) -> &[u8] {
        &self.buffer[BLOCK..2 * BLOCK + self.len]
    }

    #[inline(always)]
    pub fn copy_from(&mut self, bytes: &[u8]) {
        self.make_room(bytes.len());
        self.buffer[BLOCK..][..bytes.len()].copy_from_slice(bytes);
        self.end_at(bytes.len());
    }

    /// Encodes `points`, lone surrogates like any other character.
    #[inline(always)]
    pub fn encode<S: Simd>(&mut self, simd: S, points: &mut Vec<u32>) {
        let count = points.len();
        let filler = count.next_multiple_of(16) - count;
        points.extend_from_slice(&[0; 16]);
        let mut len = 0;
        for chunk in points[..count + filler].chunks_exact(16) {
            self.make_room(len);
            let bytes: u8x64<S> = utf8_words(u32x16::from_slice(simd, chunk)).bitcast();
            let is_used = bytes.simd_ne(0xFF);
            bytes.compress(is_used).store_slice(&mut self.buffer[BLOCK + len..][..BLOCK]);
            len += is_used.to_bitmask().count_ones() as usize;
        }
        points.truncate(count);
        self.make_room(len);
        self.end_at(len - filler);
    }

    #[inline(always)]
    fn make_room(&mut self, len: usize) {
        if self.buffer.len() < len + 3 * BLOCK {
            self.buffer.resize(len + 16 * BLOCK, SPACE);
        }
    }

    #[inline(always)]
    fn end_at(&mut self, len: usize) {
        self.len = len;
        self.buffer[BLOCK + len..][..2 * BLOCK].fill(SPACE);
    }

    /// The 64 bytes that end at `end`, which may reach into either margin.
    #[inline(always)]
    fn block_before<S: Simd>(&self, simd: S, end: usize) -> u8x64<S> {
        u8x64::from_slice(simd, &self.buffer[end..][..BLOCK])
    }

    #[inline(always)]
    fn block_at<S: Simd>(&self, simd: S, start: usize) -> u8x64<S> {
        self.block_before(simd, start + BLOCK)
    }

    #[inline(always)]
    pub fn survey<S: Simd>(&self, simd: S) -> Survey {
        let (mut words, mut doubles, mut high, mut odd) = (0, 0, 0, 0);
        let mut after_space = 1;
        for start in (0..self.len).step_by(BLOCK) {
            let block = self.block_at(simd, start);
            let spaces = block.simd_eq(SPACE).to_bitmask();
            let follows_space = spaces << 1 | after_space;
            words += (follows_space & !spaces).count_ones() as usize;
            doubles |= follows_space & spaces & first_bits(self.len - start);
            high |= block.cast_signed().simd_lt(0).to_bitmask();
            odd |= (block & 0x7F).simd_le(SPACE).to_bitmask() & !spaces;
            after_space = spaces >> 63;
        }
        Survey {
            words,
            has_double_space: doubles != 0,
            is_ascii: high == 0,
            is_printable: odd == 0,
        }
    }

    #[inline(always)]
    pub fn has_digit<S: Simd>(&self, simd: S) -> bool {
        let mut digits = 0;
        for start in (0..self.len).step_by(BLOCK) {
            digits |= (self.block_at(simd, start) - b'0').simd_lt(10).to_bitmask();
        }
        digits != 0
    }

    /// A hash that is the same on every machine and in every release, since pickles hold it.
    /// Spaces at the end add nothing to it.
    #[inline(always)]
    pub fn fingerprint<S: Simd>(&self, simd: S) -> u32 {
        let lanes: [u32; 16] = std::array::from_fn(|lane| 2 * lane as u32 + 1);
        let mut weights = u32x16::from_slice(simd, &lanes) * 0x85EB_CA6B;
        let mut sums = u32x16::splat(simd, 0);
        for start in (0..self.len).step_by(BLOCK) {
            let words: u32x16<S> = (self.block_at(simd, start) ^ SPACE).bitcast();
            let weighted = words * weights;
            sums += (weighted ^ (weighted >> 15)) * 0xC2B2_AE35;
            weights *= 0x9E37_79B1;
        }
        sums.reduce_sum()
    }

    /// The number of equal bytes at the start, and then at the end of the rest.
    #[inline(always)]
    pub fn common_ends<S: Simd>(&self, simd: S, other: &Self) -> (usize, usize) {
        let shorter = self.len.min(other.len);
        let mut prefix = 0;
        loop {
            let differing =
                self.block_at(simd, prefix).simd_ne(other.block_at(simd, prefix)).to_bitmask();
            prefix += differing.trailing_zeros() as usize;
            if differing != 0 || prefix >= shorter {
                break;
            }
        }
        let prefix = prefix.min(shorter);
        let mut suffix = 0;
        loop {
            let own = self.block_before(simd, self.len - suffix);
            let differing = own.simd_ne(other.block_before(simd, other.len - suffix)).to_bitmask();
            suffix += differing.leading_zeros() as usize;
            if differing != 0 || suffix >= shorter - prefix {
                break;
            }
        }
        (prefix, suffix.min(shorter - prefix))
    }

    /// A place at or shortly before `position` that follows a space, or else the start.
    #[inline(always)]
    pub fn word_boundary_before<S: Simd>(&self, simd: S, position: usize) -> usize {
        match self.block_before(simd, position).simd_eq(SPACE).to_bitmask() {
            0 => 0,
            spaces => position - spaces.leading_zeros() as usize,
        }
    }

    /// Returns the start of each word, and then the place where one more would be.
    /// The words have one space between them, and `starts` is scratch.
    #[inline(always)]
    pub fn word_starts<'a, S: Simd>(&self, simd: S, starts: &'a mut Vec<u32>) -> &'a [u32] {
        starts.resize(starts.len().max(self.len / 2 + 2 * BLOCK), 0);
        let mut count = usize::from(self.len > 0);
        for start in (0..self.len).step_by(BLOCK) {
            let spaces = self.block_at(simd, start).simd_eq(SPACE).to_bitmask()
                & first_bits(self.len - start);
            count += list_bits::<S, 16>(simd, spaces, start + 1, &mut starts[count..]);
        }
        starts[count] = self.len as u32 + u32::from(self.len > 0);
        starts[0] = 0;
        &starts[..=count]
    }

    /// Visits each block of `starts`, which begins at a word boundary: the text from the block on,
    /// and a bit for each word that starts in it.
    #[inline(always)]
    fn for_each_block<S: Simd>(
        &self,
        simd: S,
        starts: Range<usize>,
        mut visit: impl FnMut(&[u8], u64),
    ) {
        let mut after_space = 1;
        for block_start in starts.clone().step_by(BLOCK) {
            let rest = &self.buffer[BLOCK + block_start..];
            let spaces = u8x64::from_slice(simd, &rest[..BLOCK]).simd_eq(SPACE).to_bitmask();
            let follows_space = spaces << 1 | after_space;
            after_space = spaces >> 63;
            visit(rest, follows_space & !spaces & first_bits(starts.end - block_start));
        }
    }

    /// Visits each word that starts within `starts`, which begins at a word boundary.
    #[inline(always)]
    pub fn for_each_word<S: Simd>(
        &self,
        simd: S,
        starts: Range<usize>,
        mut visit: impl FnMut(Word),
    ) {
        self.for_each_block(
            simd,
            starts,
            #[inline(always)]
            |rest, mut word_starts| {
                let near = &rest[..2 * BLOCK];
                while word_starts != 0 {
                    let start = take_first_bit(&mut word_starts);
                    let head = &near[start..=start + SHORT];
                    match u8x16::from_slice(simd, head).simd_eq(SPACE).to_bitmask() {
                        0 => visit(Word::Long(long_word(simd, &rest[start..]))),
                        spaces => {
                            visit(Word::Short(Key::short(head, spaces.trailing_zeros() as usize)));
                        }
                    }
                }
            },
        );
    }

    /// Sets the key of each word that starts within `starts`, and returns their number.
    /// `number_long` numbers the words that are too long to be their own keys.
    #[inline(always)]
    pub fn key_words<S: Simd>(
        &self,
        simd: S,
        starts: Range<usize>,
        keys: &mut Keys,
        mut number_long: impl FnMut(&[u8]) -> u32,
    ) -> usize {
        let mut count = 0;
        self.for_each_block(
            simd,
            starts,
            #[inline(always)]
            |rest, word_starts| {
                let (near, words) = (&rest[..2 * BLOCK], word_starts.count_ones() as usize);
                // With narrower vectors, shuffling bytes across a block takes longer than loading.
                let mut long_words = first_bits(words)
                    & if S::u8s::LEN < BLOCK {
                        key_by_loading(simd, near, word_starts, keys, count)
                    } else {
                        key_by_shuffling(simd, near, word_starts, keys, count)
                    };
                while long_words != 0 {
                    let word = take_first_bit(&mut long_words);
                    let from_word = (0..word).fold(word_starts, |bits, _| bits & (bits - 1));
                    let bytes = long_word(simd, &rest[from_word.trailing_zeros() as usize..]);
                    keys.set(count + word, Key::long(0, number_long(bytes)));
                }
                count += words;
            },
        );
        count
    }
}

/// Sets `keys` from `first` on to those of the words that start in the first of two blocks. Returns
/// a bit for each word that is too long. Keys and bits past the last word mean nothing.
#[inline(always)]
fn key_by_loading<S: Simd>(
    simd: S,
    near: &[u8],
    mut word_starts: u64,
    keys: &mut Keys,
    first: usize,
) -> u64 {
    let (mut long_words, mut done) = (0, 0);
    while word_starts != 0 {
        let mut starts = [0; 8];
        for start in &mut starts {
            *start = take_first_bit(&mut word_starts);
        }
        let [low, high] = eight_words(simd, near, starts);
        let spaces = u64::from_le_bytes([SPACE; 8]);
        let (halves, are_long) = until_ends([low ^ spaces, high ^ spaces]);
        keys.set_eight(first + done, halves);
        long_words |= are_long << done;
        done += 8;
    }
    long_words
}

/// Does `key_by_loading` where a vector holds a block.
#[inline(always)]
fn key_by_shuffling<S: Simd>(
    simd: S,
    near: &[u8],
    word_starts: u64,
    keys: &mut Keys,
    first: usize,
) -> u64 {
    let (block, next) = near.split_at(BLOCK);
    let near = [u8x64::from_slice(simd, block) ^ SPACE, u8x64::from_slice(simd, next) ^ SPACE];
    let lanes = u8x64::from_fn(simd, |lane| lane as u8);
    let offsets = lanes.compress(<u8x64<S> as SimdBase<S>>::Mask::from_bitmask(simd, word_starts));
    // Sixteen are set at a time, whether or not there are so many, to spare a branch.
    let mut long_words = 0;
    for sixteen in [0, 16] {
        for done in [sixteen, sixteen + 8] {
            let places = offsets.swizzle_dyn((lanes >> 3) + done) + (lanes & 7);
            let low = near[0].concat_swizzle_dyn(near[1], places).bitcast();
            let high = near[0].concat_swizzle_dyn(near[1], places + 8).bitcast();
            let (halves, are_long) = until_ends::<S>([low, high]);
            keys.set_eight(first + usize::from(done), halves);
            long_words |= are_long << done;
        }
        if word_starts.count_ones() <= 16 {
            break;
        }
    }
    long_words
}

/// `padded` up to its first space.
#[inline(always)]
fn long_word<S: Simd>(simd: S, padded: &[u8]) -> &[u8] {
    let mut len = 0;
    loop {
        let spaces = u8x64::from_slice(simd, &padded[len..][..BLOCK]).simd_eq(SPACE).to_bitmask();
        len += spaces.trailing_zeros() as usize;
        if spaces != 0 {
            return &padded[..len];
        }
    }
}

/// Each character's UTF-8 in a little-endian word, filled up with 0xFF, which UTF-8 never uses.
#[inline(always)]
fn utf8_words<S: Simd>(points: u32x16<S>) -> u32x16<S> {
    let (low, middle, high) = (points & 0x3F, (points >> 6) & 0x3F, (points >> 12) & 0x3F);
    let one = points | 0xFFFF_FF00;
    let two = middle | (low << 8) | 0xFFFF_80C0;
    let three = high | (middle << 8) | (low << 16) | 0xFF80_80E0;
    let four = (points >> 18) | (high << 8) | (middle << 16) | (low << 24) | 0x8080_80F0;
    let wide = points.simd_lt(0x1_0000).select(three, four);
    points.simd_lt(0x80).select(one, points.simd_lt(0x800).select(two, wide))
}
