//! What the Unicode tables say of each character, laid flat: ten times as quick to look up.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, is_nfc_quick};

use super::graphemes::{Clustering, clustering};
use super::scripts::is_unspaced;

/// A set of the flags below, or of another table's.
pub type Traits = u32;

/// White space other than the space itself.
pub const ODD_SPACE: Traits = 1;
pub const MAY_COMPOSE: Traits = 1 << 1;
pub const UNSPACED: Traits = 1 << 2;
pub const EXTENDS_CLUSTER: Traits = 1 << 3;
pub const COMPLEX_CLUSTER: Traits = 1 << 4;

/// The byte from here on is the combining class, or `UNSTABLE`.
const CLASS_SHIFT: u32 = 8;
/// Stands in for the combining class of a character that NFC may change.
const UNSTABLE: u8 = u8::MAX;

const POINTS: usize = char::MAX as usize + 1;

/// Traits by code point, each worked out when it is first asked for. A page of the table takes
/// no memory until then, and a short call pays only for the characters that it has.
pub struct TraitTable([AtomicU32; POINTS]);

impl TraitTable {
    const KNOWN: Traits = 1 << 31;

    #[expect(clippy::large_stack_arrays, reason = "it only ever makes a static")]
    pub const fn new() -> Self {
        Self([const { AtomicU32::new(0) }; POINTS])
    }

    /// `work_out` must be the same function at every call.
    #[inline(always)]
    pub fn get(&self, point: u32, work_out: fn(u32) -> Traits) -> Traits {
        #[cold]
        fn fill(entry: &AtomicU32, point: u32, work_out: fn(u32) -> Traits) -> Traits {
            let traits = work_out(point) | TraitTable::KNOWN;
            entry.store(traits, Relaxed);
            traits
        }
        let Some(entry) = self.0.get(point as usize) else { return 0 };
        match entry.load(Relaxed) {
            0 => fill(entry, point, work_out),
            known => known,
        }
    }
}

#[inline(always)]
pub fn traits(point: u32) -> Traits {
    static TABLE: TraitTable = TraitTable::new();
    TABLE.get(point, work_out)
}

/// The traits that any of `points` has. It is kept out of line, where the compiler does not turn
/// it into slower vector gathers.
#[inline(never)]
pub fn any_traits(points: &[u32]) -> Traits {
    points.iter().fold(0, |all, &point| all | traits(point))
}

/// Returns `flag` if `is_set`, and otherwise no trait.
pub fn flag_if(is_set: bool, flag: Traits) -> Traits {
    if is_set { flag } else { 0 }
}

fn work_out(point: u32) -> Traits {
    let Some(character) = char::from_u32(point) else { return 0 };
    let class = match is_nfc_quick([character].into_iter()) {
        IsNormalized::Yes => canonical_combining_class(character),
        _ => UNSTABLE,
    };
    let cluster = match clustering(character) {
        Clustering::Begins => 0,
        Clustering::Extends => EXTENDS_CLUSTER,
        Clustering::Complex => COMPLEX_CLUSTER,
    };
    flag_if(is_white_space(point) && character != ' ', ODD_SPACE)
        | flag_if(class != 0, MAY_COMPOSE)
        | flag_if(is_unspaced(character), UNSPACED)
        | cluster
        | Traits::from(class) << CLASS_SHIFT
}

/// Python's `str.isspace`, which adds four ASCII separators to Unicode's white space.
#[inline]
pub fn is_white_space(point: u32) -> bool {
    (0x1C..=0x1F).contains(&point) || char::from_u32(point).is_some_and(char::is_whitespace)
}

/// The quick check of Unicode Standard Annex 15.
#[inline]
pub fn is_surely_nfc(points: impl IntoIterator<Item = u32>) -> bool {
    let mut previous = 0;
    // A starter's class wraps to the highest, so one comparison finds marks that are out of order.
    points.into_iter().all(|point| {
        let class = (traits(point) >> CLASS_SHIFT) as u8;
        let is_in_order = class.wrapping_sub(1) >= previous;
        previous = class.saturating_sub(1);
        is_in_order && class != UNSTABLE
    })
}

#[inline]
pub fn is_written_unspaced(character: char) -> bool {
    traits(character.into()) & UNSPACED != 0
}
