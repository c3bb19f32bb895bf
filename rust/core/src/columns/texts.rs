//! Borrowed text, in whichever form its owner stores it.

/// One transcript. The fixed-width forms are Python's, and may hold lone surrogates.
#[derive(Clone, Copy, Debug)]
pub enum Text<'a> {
    Latin1(&'a [u8]),
    Ucs2(&'a [u16]),
    Ucs4(&'a [u32]),
    /// Not trusted to be valid.
    Utf8(&'a [u8]),
}

impl Text<'_> {
    /// The length in units of storage, which is at least the number of characters.
    #[inline]
    pub fn stored_len(self) -> usize {
        match self {
            Self::Latin1(units) | Self::Utf8(units) => units.len(),
            Self::Ucs2(units) => units.len(),
            Self::Ucs4(units) => units.len(),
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

    /// Replaces `points` with this text's code points.
    #[inline(always)]
    pub(crate) fn decode(self, points: &mut Vec<u32>) -> Result<(), std::str::Utf8Error> {
        points.clear();
        match self {
            Self::Latin1(units) => points.extend(units.iter().map(|&unit| u32::from(unit))),
            Self::Ucs2(units) => points.extend(units.iter().map(|&unit| u32::from(unit))),
            Self::Ucs4(units) => points.extend_from_slice(units),
            Self::Utf8(bytes) => points.extend(str::from_utf8(bytes)?.chars().map(u32::from)),
        }
        Ok(())
    }
}

/// How far ahead a reader prefetches: enough work to cover a trip to memory.
pub(crate) const PREFETCH_ROWS: usize = 6;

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
