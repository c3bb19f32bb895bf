//! White space and Unicode form, applied to code points before they are cut into tokens.

use std::sync::LazyLock;

use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::{Separators, Split, Unit};

const SPACE: u32 = 0x20;

/// Below this, every character is a starter that NFC leaves alone.
const FIRST_COMBINING: u32 = 0x300;

/// Stands in for the combining class of a character that NFC may change.
const UNSTABLE: u8 = u8::MAX;

/// Rewrites `points` as `split` asks. Afterwards the space is the only separator.
#[inline(always)]
pub fn tidy(points: &mut Vec<u32>, split: Split) {
    let (highest, has_odd_space) = points.iter().fold((0, false), |(highest, odd), &point| {
        (point.max(highest), odd | (is_white_space(point) & (point != SPACE)))
    });
    if split.nfc && highest >= FIRST_COMBINING && !is_surely_nfc(points) {
        *points = to_nfc(points);
    }
    let has_loose_ends = || points.first() == Some(&SPACE) || points.last() == Some(&SPACE);
    let has_double_space = || {
        let neighbours = points.iter().zip(points.get(1..).unwrap_or_default());
        neighbours.fold(false, |found, (&a, &b)| found | ((a == SPACE) & (b == SPACE)))
    };
    let spaces_count = matches!(split.unit, Unit::Char | Unit::Grapheme);
    if has_odd_space
        || spaces_count && (split.strip && has_loose_ends() || split.collapse && has_double_space())
    {
        respace(points, split);
    }
}

/// Python's `str.isspace`, without branches so that it vectorises.
#[inline(always)]
fn is_white_space(point: u32) -> bool {
    let within = |first: u32, last: u32| point.wrapping_sub(first) <= last - first;
    within(0x09, 0x0D)
        | within(0x1C, 0x20)
        | (point == 0x85)
        | (point == 0xA0)
        | (point == 0x1680)
        | within(0x2000, 0x200A)
        | within(0x2028, 0x2029)
        | (point == 0x202F)
        | (point == 0x205F)
        | (point == 0x3000)
}

fn respace(points: &mut Vec<u32>, split: Split) {
    let (mut read, mut written) = (0, 0);
    while read < points.len() {
        let run = points[read..].iter().take_while(|&&point| is_white_space(point)).count();
        if run > 0 && split.strip && (read == 0 || read + run == points.len()) {
            read += run;
            continue;
        }
        if run > 1 && split.collapse {
            points[written] = SPACE;
            (read, written) = (read + run, written + 1);
            continue;
        }
        for _ in 0..run.max(1) {
            let point = points[read];
            let separates = match split.separators {
                Separators::Space => false,
                Separators::Ascii => (0x09..=0x0D).contains(&point),
                Separators::Unicode => run > 0,
            };
            points[written] = if separates { SPACE } else { point };
            (read, written) = (read + 1, written + 1);
        }
    }
    points.truncate(written);
}

fn nfc_class(point: u32) -> u8 {
    char::from_u32(point).map_or(0, |character| match is_nfc_quick([character].into_iter()) {
        IsNormalized::Yes => canonical_combining_class(character),
        _ => UNSTABLE,
    })
}

/// The quick check of Unicode Standard Annex 15, from a flat table: ten times the library's speed.
fn is_surely_nfc(points: &[u32]) -> bool {
    static CLASSES: LazyLock<Vec<u8>> = LazyLock::new(|| (0..0x1_0000).map(nfc_class).collect());
    let classes = &CLASSES[..];
    let (mut previous, mut is_unsure) = (0, false);
    for &point in points {
        let class = classes.get(point as usize).copied().unwrap_or_else(|| nfc_class(point));
        is_unsure |= (class == UNSTABLE) | ((class != 0) & (class < previous));
        previous = class;
    }
    !is_unsure
}

/// A lone surrogate is not a `char`. It combines with nothing, so the text is composed around it.
fn to_nfc(points: &[u32]) -> Vec<u32> {
    let is_surrogate = |point: &u32| char::from_u32(*point).is_none();
    let mut composed = Vec::with_capacity(points.len());
    for piece in points.split_inclusive(is_surrogate) {
        composed.extend(piece.iter().copied().filter_map(char::from_u32).nfc().map(u32::from));
        composed.extend(piece.last().filter(|point| is_surrogate(point)));
    }
    composed
}
