//! Extended grapheme clusters: what a reader sees as one character.
//!
//! In most text a cluster is a character and the marks after it, which a table can tell. Text
//! with a character that has a longer rule goes to the library.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::Unit;
use super::traits::{COMPLEX_CLUSTER, EXTENDS_CLUSTER, Traits, UNSPACED, any_traits, traits};

const SPACE: u32 = 0x20;

pub enum Clustering {
    Begins,
    Extends,
    Complex,
}

/// Asks the library how a character behaves, so that the table cannot disagree with it.
pub fn clustering(character: char) -> Clustering {
    let is_one = |parts: &[char]| parts.iter().collect::<String>().graphemes(true).count() == 1;
    if is_one(&['a', character]) {
        // A virama joins two consonants, and a joiner two emoji.
        let links = is_one(&['क', character, 'क']) || is_one(&['😀', character, '😀']);
        return if links { Clustering::Complex } else { Clustering::Extends };
    }
    // These find prefixes and leading jamo, other jamo, flags, and control characters.
    let is_complex = is_one(&[character, '가'])
        || is_one(&[character, 'क'])
        || is_one(&['가', character])
        || is_one(&[character, character])
        || !is_one(&[character, '\u{301}']);
    if is_complex { Clustering::Complex } else { Clustering::Begins }
}

/// Emits the place of each cluster. `any` has every trait that some of `points` has.
#[inline]
pub fn for_each_cluster(points: &[u32], any: Traits, mut emit: impl FnMut(Range<usize>)) {
    if any & COMPLEX_CLUSTER != 0 {
        return by_library(points, &mut emit);
    }
    let mut start = 0;
    for (at, &point) in points.iter().enumerate().skip(1) {
        if any & EXTENDS_CLUSTER == 0 || traits(point) & EXTENDS_CLUSTER == 0 {
            emit(start..at);
            start = at;
        }
    }
    if start < points.len() {
        emit(start..points.len());
    }
}

fn by_library(points: &[u32], emit: &mut dyn FnMut(Range<usize>)) {
    let character = |&point| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER);
    let mut start = 0;
    for cluster in points.iter().map(character).collect::<String>().graphemes(true) {
        let end = start + cluster.chars().count();
        emit(start..end);
        start = end;
    }
}

/// Emits the place of each word, and of each cluster of an unspaced script, which stands alone.
#[inline]
pub fn for_each_mixed_token(points: &[u32], any: Traits, mut emit: impl FnMut(Range<usize>)) {
    let mut start = 0;
    for word in points.split(|&point| point == SPACE) {
        let mut pending = 0;
        if any & UNSPACED != 0 {
            for_each_cluster(word, any, |cluster| {
                if traits(word[cluster.start]) & UNSPACED != 0 {
                    if pending < cluster.start {
                        emit(start + pending..start + cluster.start);
                    }
                    pending = cluster.end;
                    emit(start + cluster.start..start + pending);
                }
            });
        }
        if pending < word.len() {
            emit(start + pending..start + word.len());
        }
        start += word.len() + 1;
    }
}

/// Emits the place of each word where the unit is the word, and otherwise of each mixed token.
pub fn for_each_word_token(points: &[u32], unit: Unit, emit: impl FnMut(Range<usize>)) {
    for_each_mixed_token(points, if unit == Unit::Word { 0 } else { any_traits(points) }, emit);
}
