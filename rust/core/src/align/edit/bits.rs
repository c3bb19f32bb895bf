//! Myers' bit-parallel recurrence (J. ACM 46(3), 1999), on one word or a vector of words.
//!
//! Neighbouring cells of `D` differ by -1, 0 or +1, so 64 rows of a column are two words:
//!
//! ```text
//!   vertical    bit i: D(i + 1, j) - D(i, j)
//!   horizontal  bit i: D(i + 1, j) - D(i + 1, j - 1)
//! ```

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;

/// Rows in one word.
pub const WORD: usize = 64;

/// The most words in any `Bits`.
pub const MAX_LANES: usize = 8;

/// Vectors advanced together. One alone leaves the CPU waiting on the recurrence's latency.
pub const VECTORS: usize = 2;

/// One or more 64-bit lanes.
pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const LANES: usize;
    /// Proof that the CPU has the instructions.
    type Token: Copy;

    fn splat(token: Self::Token, word: u64) -> Self;
    fn load(token: Self::Token, words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
    fn flip_low_bit(self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    /// Moves each lane up by one; the first lane takes the last of `before`.
    fn follow(self, before: Self) -> Self;
}

/// Differences of +1 and of -1; where neither bit is set, the difference is 0.
#[derive(Clone, Copy)]
pub struct Deltas<B> {
    pub plus: B,
    pub minus: B,
}

/// Horizontal `Deltas` in the form that is quickest to find.
#[derive(Clone, Copy)]
pub struct Horizontal<B> {
    pub not_plus: B,
    pub minus: B,
}

impl<B: Bits> Deltas<B> {
    /// All +1, as along the edges of `D`.
    #[inline(always)]
    pub fn rising(token: B::Token) -> Self {
        Self { plus: B::splat(token, u64::MAX), minus: B::splat(token, 0) }
    }

    /// Moves these vertical deltas one column on, and returns the horizontal ones.
    ///
    /// `eq` marks the rows whose symbol is the column's. `above` holds, in bit 0 and nothing
    /// else, the horizontal delta of the row above the word.
    #[inline(always)]
    pub fn advance(&mut self, eq: B, above: Self) -> Self {
        let above = Horizontal { not_plus: above.plus.flip_low_bit(), minus: above.minus };
        let Horizontal { not_plus, minus } = self.step(eq, above);
        Self { plus: !not_plus, minus }
    }

    /// As `advance`. With `plus` inverted, and the paper's `Xh` left out, each line that waits on
    /// the addition is a function of three words, which AVX-512 has as one instruction.
    #[inline(always)]
    pub fn step(&mut self, eq: B, above: Horizontal<B>) -> Horizontal<B> {
        let Self { plus: pv, minus: mv } = *self;
        let xv = eq | mv;
        let sum = (eq & pv).wrapping_add(pv.wrapping_add(above.minus));
        let horizontal = Horizontal { not_plus: !mv & (sum | (pv | eq)), minus: pv & (!sum | eq) };
        let not_ph = horizontal.not_plus.shift_left(1) | above.not_plus;
        let mh = horizontal.minus.shift_left(1) | above.minus;
        *self = Self { plus: mh | (!xv & not_ph), minus: !not_ph & xv };
        horizontal
    }

    /// Writes `plus` at the start of `words`, and `minus` `apart` words later.
    #[inline(always)]
    pub fn store(self, words: &mut [u64], apart: usize) {
        self.plus.store(words);
        self.minus.store(&mut words[apart..]);
    }
}

impl Deltas<u64> {
    /// The score `rows` rows (at most 64) below one of `top`, given these vertical deltas.
    #[inline(always)]
    pub fn descend(self, top: u32, rows: usize) -> u32 {
        let count = |word: u64| word.unbounded_shl((WORD - rows) as u32).count_ones();
        top + count(self.plus) - count(self.minus)
    }
}

impl Bits for u64 {
    const LANES: usize = 1;
    type Token = ();

    #[inline(always)]
    fn splat((): (), word: u64) -> Self {
        word
    }
    #[inline(always)]
    fn load((): (), words: &[u64]) -> Self {
        words[0]
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }
    #[inline(always)]
    fn flip_low_bit(self) -> Self {
        self ^ 1
    }
    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self << bits
    }
    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self >> bits
    }
    #[inline(always)]
    fn follow(self, before: Self) -> Self {
        before
    }
}

/// The CPU's widest vector.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd>(pub S::u64s);

macro_rules! forward_operator {
    ($name:ident, $method:ident) => {
        impl<S: Simd> $name for Vector<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}
forward_operator!(BitAnd, bitand);
forward_operator!(BitOr, bitor);
forward_operator!(BitXor, bitxor);

impl<S: Simd> Not for Vector<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: Simd> Bits for Vector<S> {
    const LANES: usize = S::u64s::LEN;
    type Token = S;

    #[inline(always)]
    fn splat(simd: S, word: u64) -> Self {
        Self(S::u64s::splat(simd, word))
    }
    #[inline(always)]
    fn load(simd: S, words: &[u64]) -> Self {
        Self(S::u64s::from_slice(simd, &words[..Self::LANES]))
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        self.0.store_slice(&mut words[..Self::LANES]);
    }
    #[inline(always)]
    fn flip_low_bit(self) -> Self {
        Self(self.0 ^ 1)
    }
    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }
    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
    #[inline(always)]
    fn follow(self, before: Self) -> Self {
        Self(match Self::LANES {
            2 => before.0.slide::<1>(self.0),
            4 => before.0.slide::<3>(self.0),
            _ => before.0.slide::<{ MAX_LANES - 1 }>(self.0),
        })
    }
}
