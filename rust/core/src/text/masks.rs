//! Masks of bits and of bytes, which stand in for loops whose ends are hard to predict.

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64, u32x8, u32x16, u64x8};

/// How many bytes of a text are read at a time: one for each bit of a mask.
pub const BLOCK: usize = 64;

/// The masks of the first bytes of a little-endian number, by their count.
pub static FIRST_BYTES: [u128; 16] = {
    let (mut masks, mut count) = ([0; 16], 0);
    while count < 16 {
        masks[count] = (1 << (8 * count)) - 1;
        count += 1;
    }
    masks
};

/// For each byte, the places of its set bits, and then zeros.
static PLACES_OF_BITS: [[u32; 8]; 256] = {
    let (mut places, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let (mut bits, mut count) = (byte as u8, 0);
        while bits != 0 {
            places[byte][count] = bits.trailing_zeros();
            (bits, count) = (bits & (bits - 1), count + 1);
        }
        byte += 1;
    }
    places
};

/// Returns a mask of so many of a block's first bits.
#[inline(always)]
pub fn first_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count.min(BLOCK) as u32)
}

/// Clears the first set bit and returns its place, which is `BLOCK` if there is none.
#[inline(always)]
pub fn take_first_bit(bits: &mut u64) -> usize {
    let place = bits.trailing_zeros() as usize;
    *bits &= bits.wrapping_sub(1);
    place
}

/// Returns the low and the high halves of the 16 bytes from each of eight `starts`.
#[inline(always)]
pub fn eight_words<S: Simd>(simd: S, bytes: &[u8], starts: [usize; 8]) -> [u64x8<S>; 2] {
    let (early, late) = starts.split_at(4);
    let (early, late) = (four_words(simd, bytes, early), four_words(simd, bytes, late));
    [early.unzip_low(late), early.unzip_high(late)]
}

#[inline(always)]
fn four_words<S: Simd>(simd: S, bytes: &[u8], starts: &[usize]) -> u64x8<S> {
    let mut words = [u8x16::splat(simd, 0); 4];
    for (word, &start) in words.iter_mut().zip(starts) {
        *word = u8x16::from_slice(simd, &bytes[start..][..16]);
    }
    let halves: [u8x32<S>; 2] = [words[0].combine(words[1]), words[2].combine(words[3])];
    halves[0].combine(halves[1]).bitcast()
}

/// Clears each of eight words of 16 bytes from its first zero on, given their low and high halves.
/// Also returns a bit for each word that has no zero.
#[inline(always)]
pub fn until_ends<S: Simd>([low, high]: [u64x8<S>; 2]) -> ([u64x8<S>; 2], u64) {
    let ((low, low_has_end), (high, high_has_end)) = (until_zero(low), until_zero(high));
    let high = low_has_end.simd_eq(0).select(high, u64x8::splat(high.simd, 0));
    ([low, high], (low_has_end | high_has_end).simd_eq(0).to_bitmask())
}

/// Clears each lane from its first zero byte on. The second result is zero where there is none.
#[inline(always)]
fn until_zero<S: Simd>(bytes: u64x8<S>) -> (u64x8<S>, u64x8<S>) {
    let zeros = (bytes - u64::from_le_bytes([1; 8])) & !bytes & u64::from_le_bytes([0x80; 8]);
    (bytes & (zeros - 1) & !zeros, zeros)
}

/// Writes `first` plus the place of each set bit, in order, and returns their number.
///
/// `places` has room for a block, since more may be written to spare a branch. The widest vectors
/// write `STEP` at a time, which is 16 or 32.
#[inline(always)]
pub fn list_bits<S: Simd, const STEP: usize>(
    simd: S,
    bits: u64,
    first: usize,
    places: &mut [u32],
) -> usize {
    let (count, places) = (bits.count_ones() as usize, &mut places[..BLOCK]);
    // With narrower vectors, shuffling bytes across a block takes longer than reading a table.
    if S::u8s::LEN < BLOCK {
        let mut done = 0;
        for start in (0..BLOCK).step_by(8) {
            let byte = (bits >> start) as u8;
            let offsets = u32x8::from_slice(simd, &PLACES_OF_BITS[usize::from(byte)]);
            (offsets + (first + start) as u32).store_slice(&mut places[done..][..8]);
            done += byte.count_ones() as usize;
        }
        return count;
    }
    let lanes = u8x64::from_fn(simd, |lane| lane as u8);
    let offsets = lanes.compress(<u8x64<S> as SimdBase<S>>::Mask::from_bitmask(simd, bits));
    for done in [0, 16, 32, 48] {
        if done > 0 && done % STEP == 0 && done >= count {
            break;
        }
        let widened: u32x16<S> = offsets.swizzle_dyn((lanes >> 2) + done as u8).bitcast();
        ((widened & 0xFF) + first as u32).store_slice(&mut places[done..done + 16]);
    }
    count
}
