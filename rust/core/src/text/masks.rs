//! Masks of bits and of bytes, which stand in for loops whose ends are hard to predict.

use fearless_simd::{prelude::*, u8x64, u32x16, u64x8};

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

/// Returns a mask of so many of a block's first bits.
#[inline(always)]
pub fn first_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count.min(BLOCK) as u32)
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
/// `STEP` are written at a time, whether or not there are so many, to spare a branch. It is 16 or
/// 32, and `places` has room for a block.
#[inline(always)]
pub fn list_bits<S: Simd, const STEP: usize>(
    simd: S,
    mut bits: u64,
    first: usize,
    places: &mut [u32],
) -> usize {
    let (count, places) = (bits.count_ones() as usize, &mut places[..BLOCK]);
    // With narrower vectors, shuffling bytes across a block takes longer than this loop.
    if S::u8s::LEN < BLOCK {
        for some in places.as_chunks_mut::<16>().0.iter_mut().take(count.div_ceil(16)) {
            for place in some {
                *place = first as u32 + bits.trailing_zeros();
                bits &= bits.wrapping_sub(1);
            }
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
