//! White space and Unicode form, applied to code points before they are cut into tokens.

use unicode_normalization::UnicodeNormalization;

use super::graphemes::for_each_mixed_token;
use super::traits::{
    MAY_COMPOSE, ODD_SPACE, Traits, UNSPACED, any_traits, is_surely_nfc, is_white_space, traits,
};
use super::{Separators, Spaces, Split, Unit};

const SPACE: u32 = 0x20;

/// Rewrites `points` as `split` asks, with `spare` as scratch. Afterwards the space is the only
/// separator, and mixed tokens are words.
///
/// Returns the traits of the text, unless `split` only strips a text that it cuts at spaces or
/// code points.
#[inline(always)]
pub fn tidy(points: &mut Vec<u32>, spare: &mut Vec<u32>, split: Split) -> Traits {
    let only_strips = Split { strip: false, ..split } == Split::exact(split.unit)
        && matches!(split.unit, Unit::Word | Unit::Char);
    let mut any = if only_strips {
        any_traits(&[points.first(), points.last()].map(|end| end.copied().unwrap_or(0)))
    } else {
        any_traits(points)
    };
    if split.nfc && any & MAY_COMPOSE != 0 && !is_surely_nfc(points.iter().copied()) {
        *points = to_nfc(points);
        any = any_traits(points);
    }
    let has_loose_ends = || points.first() == Some(&SPACE) || points.last() == Some(&SPACE);
    let has_double_space = || {
        let neighbours = points.iter().zip(points.get(1..).unwrap_or_default());
        neighbours.fold(false, |found, (&a, &b)| found | ((a == SPACE) & (b == SPACE)))
    };
    if any & ODD_SPACE != 0
        || !split.unit.is_by_word()
            && (split.strip && has_loose_ends() || split.collapse && has_double_space())
    {
        respace(points, split);
    }
    match (split.unit, split.spaces, any & UNSPACED != 0) {
        (Unit::Mixed, _, true) => set_unspaced_apart(points, spare, any),
        (Unit::Char | Unit::Grapheme, Spaces::Written, true) => close_up_unspaced(points),
        (Unit::Char | Unit::Grapheme, Spaces::Ignore, _) => points.retain(|&point| point != SPACE),
        _ => {}
    }
    any
}

fn set_unspaced_apart(points: &mut Vec<u32>, spaced: &mut Vec<u32>, any: Traits) {
    spaced.clear();
    for_each_mixed_token(points, any, |token| match points[token] {
        [only] => spaced.extend([only, SPACE]),
        ref several => spaced.extend(several.iter().chain(&[SPACE])),
    });
    spaced.pop();
    std::mem::swap(points, spaced);
}

fn close_up_unspaced(points: &mut Vec<u32>) {
    let is_unspaced = |point: u32| traits(point) & UNSPACED != 0;
    let (mut written, mut previous) = (0, SPACE);
    for read in 0..points.len() {
        let point = points[read];
        let is_dropped = point == SPACE
            && (is_unspaced(previous) || points.get(read + 1).copied().is_some_and(is_unspaced));
        (points[written], previous) = (point, point);
        written += usize::from(!is_dropped);
    }
    points.truncate(written);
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
