//! A pair as integers that are equal exactly where its tokens are.

use crate::align::edit::common_ends;

/// The reference, then the hypothesis.
#[derive(Clone, Copy)]
pub enum Symbols<'a> {
    Bytes([&'a [u8]; 2]),
    Ids([&'a [u32]; 2]),
}

impl<'a> Symbols<'a> {
    #[inline(always)]
    pub fn lengths(self) -> [usize; 2] {
        match self {
            Self::Bytes([reference, hypothesis]) => [reference.len(), hypothesis.len()],
            Self::Ids([reference, hypothesis]) => [reference.len(), hypothesis.len()],
        }
    }

    #[inline(always)]
    pub fn without_common_ends(self) -> Self {
        match self {
            Self::Bytes(sides) => Self::Bytes(common_ends(sides).2),
            Self::Ids(sides) => Self::Ids(common_ends(sides).2),
        }
    }

    pub fn as_ids(self, buffers: &'a mut [Vec<u32>; 2]) -> [&'a [u32]; 2] {
        match self {
            Self::Ids(sides) => sides,
            Self::Bytes(sides) => {
                for (buffer, side) in buffers.iter_mut().zip(sides) {
                    buffer.clear();
                    buffer.extend(side.iter().map(|&byte| u32::from(byte)));
                }
                [&buffers[0], &buffers[1]]
            }
        }
    }
}
