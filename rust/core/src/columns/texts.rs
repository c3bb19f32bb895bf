//! Borrowed text, in whichever form its owner stores it.

use std::sync::Arc;

use crate::Rows;

/// One transcript. The fixed-width forms are Python's, and may hold lone surrogates.
/// Two are equal only if they are also stored in the same form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text<'a> {
    Latin1(&'a [u8]),
    Ucs2(&'a [u16]),
    Ucs4(&'a [u32]),
    /// Not trusted to be valid.
    Utf8(&'a [u8]),
}

impl<'a> Text<'a> {
    /// The bytes, if the text is stored as bytes and all of them are ASCII.
    #[inline]
    pub fn as_ascii(self) -> Option<&'a [u8]> {
        match self {
            Self::Latin1(bytes) | Self::Utf8(bytes) if is_ascii(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// The length in units of storage, which is at least the number of characters.
    #[inline]
    pub fn stored_len(self) -> usize {
        match self {
            Self::Latin1(units) | Self::Utf8(units) => units.len(),
            Self::Ucs2(units) => units.len(),
            Self::Ucs4(units) => units.len(),
        }
    }

    /// Whether `other`, which the core wrote, has the same characters.
    pub(crate) fn is_same_as(self, other: Text) -> bool {
        fn same<T: Copy + Into<u32>>(units: &[T], points: &[u32]) -> bool {
            units.len() == points.len()
                && units.iter().map(|&unit| unit.into()).eq(points.iter().copied())
        }
        match (self, other) {
            (Self::Latin1(units), Text::Ucs4(points)) => same(units, points),
            (Self::Ucs2(units), Text::Ucs4(points)) => same(units, points),
            (Self::Ucs4(units), Text::Ucs4(points)) => units == points,
            (Self::Utf8(bytes), Text::Ucs4(points)) => {
                points_of_utf8(bytes).eq(points.iter().copied())
            }
            _ => self.as_ascii().is_some_and(|bytes| Some(bytes) == other.as_ascii()),
        }
    }

    /// Whether there are more than `limit` characters.
    #[inline]
    pub(crate) fn exceeds(self, limit: usize) -> bool {
        self.stored_len() > limit
            && match self {
                Self::Utf8(bytes) => {
                    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() > limit
                }
                _ => true,
            }
    }

    /// The text as UTF-8, in which a lone surrogate is encoded like any other character.
    pub fn to_utf8(self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.stored_len());
        self.append_utf8(&mut bytes);
        bytes
    }

    /// Appends what `to_utf8` gives.
    pub(crate) fn append_utf8(self, bytes: &mut Vec<u8>) {
        match self {
            Self::Utf8(units) => bytes.extend_from_slice(units),
            Self::Latin1(units) if is_ascii(units) => bytes.extend_from_slice(units),
            Self::Latin1(units) => units.iter().for_each(|&u| push_utf8(bytes, u.into())),
            Self::Ucs2(units) => units.iter().for_each(|&u| push_utf8(bytes, u.into())),
            Self::Ucs4(units) => units.iter().for_each(|&u| push_utf8(bytes, u)),
        }
    }

    /// The code points of a text that is known to be valid. Any other gives none.
    pub fn to_points(self) -> Vec<u32> {
        let mut points = Vec::new();
        self.decode(&mut points).map_or(Vec::new(), |()| points)
    }

    /// Replaces `points` with this text's code points.
    #[inline(always)]
    pub(crate) fn decode(self, points: &mut Vec<u32>) -> Result<(), std::str::Utf8Error> {
        points.clear();
        match self {
            Self::Latin1(units) => points.extend(units.iter().map(|&unit| u32::from(unit))),
            Self::Ucs2(units) => points.extend(units.iter().map(|&unit| u32::from(unit))),
            Self::Ucs4(units) => points.extend_from_slice(units),
            Self::Utf8(bytes) if is_ascii(bytes) => {
                points.extend(bytes.iter().map(|&byte| u32::from(byte)));
            }
            Self::Utf8(bytes) => points.extend(str::from_utf8(bytes)?.chars().map(u32::from)),
        }
        Ok(())
    }
}

/// Returns whether all the bytes are ASCII. The standard library reads the last few one by one,
/// which for a sentence takes most of its time.
#[inline]
fn is_ascii(bytes: &[u8]) -> bool {
    let Some(last) = bytes.last_chunk::<16>() else { return bytes.is_ascii() };
    let chunks = bytes.as_chunks().0.iter().map(|&chunk| u128::from_ne_bytes(chunk));
    let bits = chunks.fold(u128::from_ne_bytes(*last), |bits, chunk| bits | chunk);
    bits & u128::from_ne_bytes([0x80; 16]) == 0
}

/// Appends some code points as bytes if they are all ASCII. Returns whether they are.
#[inline]
pub(crate) fn narrow_ascii(points: &[u32], bytes: &mut Vec<u8>) -> bool {
    let is_ascii = points.iter().fold(0, |bits, point| bits | point) < 0x80;
    if is_ascii {
        bytes.extend(points.iter().map(|&point| point as u8));
    }
    is_ascii
}

/// Appends a code point as UTF-8. A lone surrogate is encoded like any other character.
#[inline]
pub(crate) fn push_utf8(bytes: &mut Vec<u8>, point: u32) {
    let continuation = |shift: u32| 0x80 | (point >> shift) as u8 & 0x3F;
    match point {
        ..0x80 => bytes.push(point as u8),
        0x80..0x800 => bytes.extend([0xC0 | (point >> 6) as u8, continuation(0)]),
        0x800..0x1_0000 => {
            bytes.extend([0xE0 | (point >> 12) as u8, continuation(6), continuation(0)]);
        }
        _ => bytes.extend([
            0xF0 | (point >> 18) as u8,
            continuation(12),
            continuation(6),
            continuation(0),
        ]),
    }
}

/// The inverse of `push_utf8`, for bytes that it wrote.
pub(crate) fn points_of_utf8(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.chunk_by(|_, next| next & 0xC0 == 0x80).map(|units| {
        let first = units[0] & 0x7F >> units[0].leading_ones();
        units[1..].iter().fold(first.into(), |point: u32, unit| point << 6 | u32::from(unit & 0x3F))
    })
}

/// How far ahead a reader prefetches: enough work to cover a trip to memory.
pub(crate) const PREFETCH_ROWS: usize = 8;

/// A column of transcripts that several threads can read.
pub trait Texts: Sync {
    fn len(&self) -> usize;

    fn get(&self, row: usize) -> Text<'_>;

    fn stored_len(&self, row: usize) -> usize {
        self.get(row).stored_len()
    }

    /// Says that `row`, which may be past the end, will be read soon.
    fn prefetch(&self, _row: usize) {}

    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the column knows a text to be ASCII, without a trip to its memory.
    fn is_surely_ascii(&self, _row: usize) -> bool {
        false
    }
}

impl<T: AsRef<str> + Sync> Texts for Vec<T> {
    fn len(&self) -> usize {
        self.as_slice().len()
    }

    fn get(&self, row: usize) -> Text<'_> {
        Text::Utf8(self[row].as_ref().as_bytes())
    }
}

/// A column of one.
impl Texts for Text<'_> {
    fn len(&self) -> usize {
        1
    }

    fn get(&self, _: usize) -> Text<'_> {
        *self
    }
}

/// A column that can be kept after the call that it was given to.
pub type SharedTexts = Arc<dyn Texts + Send>;

/// Some rows of another column, in any order and perhaps repeated.
pub struct TakenTexts {
    texts: SharedTexts,
    rows: Vec<usize>,
}

impl TakenTexts {
    /// Each of `rows` is below the length of `texts`.
    pub fn new(texts: SharedTexts, rows: Vec<usize>) -> Self {
        Self { texts, rows }
    }
}

impl Texts for TakenTexts {
    fn len(&self) -> usize {
        self.rows.len()
    }

    fn get(&self, row: usize) -> Text<'_> {
        self.texts.get(self.rows[row])
    }

    fn stored_len(&self, row: usize) -> usize {
        self.texts.stored_len(self.rows[row])
    }

    fn prefetch(&self, row: usize) {
        if let Some(&row) = self.rows.get(row) {
            self.texts.prefetch(row);
        }
    }
}

/// Texts that the core wrote. A row is held in one of the two forms, and is empty in the other.
#[derive(Default)]
pub struct OwnedTexts {
    utf8: Rows<u8>,
    points: Rows<u32>,
}

impl OwnedTexts {
    pub fn push(&mut self, text: Text) {
        let points = self.points.open_row();
        match text {
            Text::Utf8(bytes) => self.utf8.open_row().extend_from_slice(bytes),
            Text::Latin1(bytes) if is_ascii(bytes) => self.utf8.open_row().extend(bytes),
            Text::Latin1(units) => points.extend(units.iter().map(|&unit| u32::from(unit))),
            Text::Ucs2(units) => points.extend(units.iter().map(|&unit| u32::from(unit))),
            Text::Ucs4(units) => {
                if !narrow_ascii(units, self.utf8.open_row()) {
                    points.extend_from_slice(units);
                }
            }
        }
        self.utf8.end_row();
        self.points.end_row();
    }

    /// The rows of all `parts`, in order.
    pub fn concat(parts: Vec<Self>) -> Self {
        let (utf8, points) = parts.into_iter().map(|part| (part.utf8, part.points)).unzip();
        Self { utf8: Rows::concat(utf8), points: Rows::concat(points) }
    }
}

impl Texts for OwnedTexts {
    fn len(&self) -> usize {
        self.utf8.len()
    }

    fn get(&self, row: usize) -> Text<'_> {
        match self.utf8.row(row) {
            [] if !self.points.row(row).is_empty() => Text::Ucs4(self.points.row(row)),
            bytes => Text::Utf8(bytes),
        }
    }
}

/// A column in which some rows of another were rewritten. The rest take no memory of their own.
pub struct RewrittenTexts {
    originals: SharedTexts,
    changed: OwnedTexts,
    /// For each row, its row in `changed` if it has one.
    places: Vec<Option<u32>>,
}

impl RewrittenTexts {
    /// `changed` has the rows for which `is_changed` holds.
    pub fn new(
        originals: SharedTexts,
        changed: OwnedTexts,
        is_changed: impl Iterator<Item = bool>,
    ) -> Self {
        let mut next = 0..;
        let places = is_changed.map(|is_changed| is_changed.then(|| next.next())?).collect();
        Self { originals, changed, places }
    }
}

impl Texts for RewrittenTexts {
    fn len(&self) -> usize {
        self.places.len()
    }

    fn get(&self, row: usize) -> Text<'_> {
        match self.places[row] {
            Some(place) => self.changed.get(place as usize),
            None => self.originals.get(row),
        }
    }

    fn prefetch(&self, row: usize) {
        if self.places.get(row) == Some(&None) {
            self.originals.prefetch(row);
        }
    }
}
