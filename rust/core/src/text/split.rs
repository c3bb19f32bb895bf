//! How a text is cut into tokens.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// What lies between separators.
    Word,
    /// Each code point, separators included.
    Char,
    /// Each extended grapheme cluster, separators included.
    Grapheme,
    /// Words, except that each Han, kana or Thai grapheme stands alone.
    Mixed,
}

/// The white space that is read as a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separators {
    Space,
    /// Space, tab, line feed, vertical tab, form feed and carriage return.
    Ascii,
    /// Whatever Python's `str.isspace` accepts.
    Unicode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    pub unit: Unit,
    pub separators: Separators,
    /// Two or more white-space characters of any kind become one space.
    pub collapse: bool,
    /// White space of any kind is dropped from both ends.
    pub strip: bool,
    pub nfc: bool,
}

impl Split {
    /// Sees no difference between texts that differ only in white space or Unicode form.
    pub const fn canonical(unit: Unit) -> Self {
        Self { unit, separators: Separators::Unicode, collapse: true, strip: true, nfc: true }
    }
}
