//! White space and Unicode form, applied to code points before they are cut into tokens.

use std::sync::LazyLock;

use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::{Separators, Split, Unit};

const SPACE: u32 = 0x20;

/// Stands in for the combining class of a character that NFC may change.
const UNSTABLE: u8 = u8::MAX;

/// Characters from here on are rare, and are all looked up as the one before, which is `UNSTABLE`.
const TABLE_LEN: usize = 0x2_0000;

const ODD_SPACE: u8 = 1;
const MAY_COMPOSE: u8 = 2;

/// What the Unicode tables say of each character, laid flat: ten times as quick to look up.
struct Properties {
    flags: Vec<u8>,
    classes: Vec<u8>,
}

static PROPERTIES: LazyLock<Properties> = LazyLock::new(|| {
    let mut classes: Vec<u8> = (0..TABLE_LEN as u32).map(nfc_class).collect();
    classes[TABLE_LEN - 1] = UNSTABLE;
    let flags = (0..).zip(&classes).map(|(point, &class)| {
        let is_odd_space = is_white_space(point) && point != SPACE;
        (if is_odd_space { ODD_SPACE } else { 0 }) | if class == 0 { 0 } else { MAY_COMPOSE }
    });
    Properties { flags: flags.collect(), classes }
});

#[inline(always)]
fn look_up<'a>(table: &'a [u8], points: &'a [u32]) -> impl Iterator<Item = u8> {
    let table = &table[..TABLE_LEN];
    points.iter().map(move |&point| table[(point as usize).min(TABLE_LEN - 1)])
}

/// Rewrites `points` as `split` asks. Afterwards the space is the only separator.
#[inline(always)]
pub fn tidy(points: &mut Vec<u32>, split: Split) {
    let only_strips = split.separators == Separators::Space && !split.collapse && !split.nfc;
    let flags = if only_strips {
        all_flags(&[points.first(), points.last()].map(|end| end.copied().unwrap_or(0)))
    } else {
        all_flags(points)
    };
    if split.nfc && flags & MAY_COMPOSE != 0 && !is_surely_nfc(points) {
        *points = to_nfc(points);
    }
    let has_odd_space = flags & ODD_SPACE != 0;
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

/// Kept out of line, where the compiler does not turn it into slower vector gathers.
#[inline(never)]
fn all_flags(points: &[u32]) -> u8 {
    look_up(&PROPERTIES.flags, points).fold(0, |all, flags| all | flags)
}

/// Python's `str.isspace`, which adds four ASCII separators to Unicode's white space.
fn is_white_space(point: u32) -> bool {
    (0x1C..=0x1F).contains(&point) || char::from_u32(point).is_some_and(char::is_whitespace)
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

/// The quick check of Unicode Standard Annex 15.
fn is_surely_nfc(points: &[u32]) -> bool {
    let mut previous = 0;
    // A starter's class wraps to the highest, so one comparison finds marks that are out of order.
    look_up(&PROPERTIES.classes, points).all(|class| {
        let is_in_order = class.wrapping_sub(1) >= previous;
        previous = class.saturating_sub(1);
        is_in_order && class != UNSTABLE
    })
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
