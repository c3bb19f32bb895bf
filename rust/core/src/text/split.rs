//! How a text is cut into tokens.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// What lies between separators.
    Word,
    /// Each code point, separators included.
    Char,
    /// Each extended grapheme cluster, separators included.
    Grapheme,
    /// Words, except that each grapheme of a script written without spaces stands alone.
    Mixed,
}

impl Unit {
    /// Whether spaces part tokens, and are not tokens themselves.
    #[inline(always)]
    pub fn is_by_word(self) -> bool {
        matches!(self, Self::Word | Self::Mixed)
    }
}

/// Which spaces are tokens, where the unit is a character or a grapheme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spaces {
    Count,
    /// All but those beside a script that is written without spaces.
    Written,
    Ignore,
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
    pub spaces: Spaces,
}

impl Split {
    /// Sees no difference between texts that differ only in white space or Unicode form.
    pub const fn canonical(unit: Unit) -> Self {
        let (separators, spaces) = (Separators::Unicode, Spaces::Written);
        Self { unit, separators, collapse: true, strip: true, nfc: true, spaces }
    }

    /// Takes the text as it stands.
    pub const fn exact(unit: Unit) -> Self {
        let (separators, spaces) = (Separators::Space, Spaces::Count);
        Self { unit, separators, collapse: false, strip: false, nfc: false, spaces }
    }
}
