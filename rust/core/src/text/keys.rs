//! Tokens as 128-bit numbers that are equal exactly where the tokens are.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};

use super::masks::FIRST_BYTES;
use crate::align::edit::SENTENCE;

/// The longest token that is its own key.
pub const SHORT: usize = 15;

/// In place of the length, marks the key of a longer token.
const LONG: u8 = 0xFF;

/// A short token's bytes, zeros, and its length in the last byte. `Keys` has another form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key {
    pub low: u64,
    pub high: u64,
}

impl Key {
    /// The token is the first `len` of at least 16 bytes.
    #[inline(always)]
    pub fn short(padded: &[u8], len: usize) -> Self {
        let mask = FIRST_BYTES[len % FIRST_BYTES.len()];
        let words = padded[..=SHORT].as_chunks().0;
        Self {
            low: u64::from_le_bytes(words[0]) & mask as u64,
            high: u64::from_le_bytes(words[1]) & (mask >> 64) as u64 | (len as u64) << 56,
        }
    }

    pub fn of_short(token: &[u8]) -> Option<Self> {
        let mut padded = [0; SHORT + 1];
        padded[..SHORT].get_mut(..token.len())?.copy_from_slice(token);
        Some(Self::short(&padded, token.len()))
    }

    /// `number` tells this token from every other long one.
    #[inline(always)]
    pub fn long(hash: u64, number: u32) -> Self {
        Self { low: hash, high: u64::from(number) | u64::from(LONG) << 56 }
    }

    #[inline(always)]
    pub fn long_number(self) -> Option<usize> {
        ((self.high >> 56) as u8 == LONG).then_some(self.high as u32 as usize)
    }

    pub fn with_short_token<R>(self, read: impl FnOnce(&[u8]) -> R) -> R {
        let bytes = (u128::from(self.high) << 64 | u128::from(self.low)).to_le_bytes();
        read(&bytes[..usize::from(bytes[SHORT])])
    }
}

/// The keys of a sentence, with their halves apart for comparing many at once.
///
/// A short word's key is `byte ^ b' '` for each of its bytes, and then zeros. No byte of a word
/// gives zero, so the key needs no length. These keys are compared only with each other.
pub struct Keys {
    /// The eight beyond a sentence are room for `set_eight`.
    lows: [u64; SENTENCE + 8],
    highs: [u64; SENTENCE + 8],
    len: usize,
}

impl Default for Keys {
    fn default() -> Self {
        Self { lows: [0; _], highs: [0; _], len: 0 }
    }
}

impl Keys {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Key {
        Key { low: self.lows[index], high: self.highs[index] }
    }

    /// Returns some keys, each with its place among them.
    #[inline(always)]
    pub fn numbered(&self, keys: Range<usize>) -> impl Iterator<Item = (usize, Key)> {
        let (lows, highs) = (&self.lows[keys.clone()], &self.highs[keys]);
        // There are never more, but the bound spares callers their own checks.
        (0..lows.len().min(SENTENCE)).map(|at| (at, Key { low: lows[at], high: highs[at] }))
    }

    /// Returns the low and the high halves of the keys from `8 * at` on.
    #[inline(always)]
    pub fn eight<S: Simd>(&self, simd: S, at: usize) -> [u64x8<S>; 2] {
        let (lows, highs) = (&self.lows[8 * at..][..8], &self.highs[8 * at..][..8]);
        [u64x8::from_slice(simd, lows), u64x8::from_slice(simd, highs)]
    }

    /// Replaces one key.
    #[inline(always)]
    pub fn set(&mut self, index: usize, key: Key) {
        (self.lows[index % SENTENCE], self.highs[index % SENTENCE]) = (key.low, key.high);
    }

    /// Sets the eight keys from `index` on, given their low halves and their high ones.
    #[inline(always)]
    pub fn set_eight<S: Simd>(&mut self, index: usize, [lows, highs]: [u64x8<S>; 2]) {
        lows.store_slice(&mut self.lows[index.min(SENTENCE)..][..8]);
        highs.store_slice(&mut self.highs[index.min(SENTENCE)..][..8]);
    }

    /// Sets the number of keys, and returns whether they fit. Past `SENTENCE` they are spoilt.
    #[inline(always)]
    pub fn finish(&mut self, len: usize) -> bool {
        self.len = len;
        len <= SENTENCE
    }
}
