//! The quick route through English text, for any set of rules.
//!
//! The rules change few words, and nothing that they do reaches across a word that they do not
//! know. So the text is cut into *pieces*, each of which is one of these:
//!
//! - Letters that no rule knows. They are copied in lower case.
//! - A known word whose neighbours cannot matter. What the rules make of it is in a table.
//! - Anything else. It goes to the rules in a *stretch*, with every piece that it might affect.
//!
//! Tests hold the result equal to that of the rules on the whole text.

use std::ops::Range;

use fearless_simd::Level;

use super::cells::Writer;
use super::pieces::Pieces;
use super::shortcuts::{Index, ODD, PLAIN, Role, Shortcut, Shortcuts, TOP_BITS};
use super::{Output, Span};

/// The rules themselves, for one text.
pub trait Rules<O> {
    /// Tracks brackets through a piece that is not a plain word. Returns whether one is still open.
    fn is_in_brackets_after(&mut self, piece: Range<usize>) -> bool;

    fn apply(&mut self, stretch: Range<usize>, writer: &mut Writer<O>);
}

/// Pieces that are not simply copied.
struct Step {
    pieces: Range<usize>,
    /// The shortcut of a single piece. With none, the pieces go to the rules as a stretch.
    alone: Option<Index>,
}

/// One thread's buffers for cutting a text into pieces and planning what becomes of each.
pub struct Cutter {
    /// With none, each text goes to the rules whole.
    level: Option<Level>,
    pieces: Pieces,
    steps: Vec<Step>,
}

impl Default for Cutter {
    fn default() -> Self {
        Self::new(Some(Level::new()))
    }
}

impl Cutter {
    pub fn new(level: Option<Level>) -> Self {
        Self { level, pieces: Pieces::default(), steps: Vec::new() }
    }

    pub fn normalize<U: Copy + Into<u32>, O: Output>(
        &mut self,
        text: &[U],
        shortcuts: &Shortcuts,
        rules: &mut impl Rules<O>,
        out: &mut O,
    ) {
        let mut writer = Writer::new(out);
        let Some(level) = self.level else {
            return rules.apply(0..text.len(), &mut writer);
        };
        self.pieces.cut(level, text, shortcuts);
        let mut steps = std::mem::take(&mut self.steps);
        self.plan(text, shortcuts, rules, &mut steps);

        let mut done = 0;
        for Step { pieces, alone } in &steps {
            self.copy(done..pieces.start, &mut writer);
            done = pieces.end;
            let span = Span::new(self.pieces.start(pieces.start), self.pieces.end(pieces.start));
            match alone.map(|index| &shortcuts.all[index]) {
                Some(Shortcut { role: Role::Filler, .. }) => {}
                Some(Shortcut { role: Role::Alone(words, _), first_word, .. })
                    if !O::KEEPS_SPANS || *first_word == 0 =>
                {
                    writer.str(words, span);
                }
                Some(Shortcut {
                    role: Role::Alone(words, _),
                    first_word,
                    is_contraction: true,
                    ..
                }) => {
                    let (stem, ending) = words.split_at(usize::from(*first_word));
                    writer.ascii(stem.as_bytes(), span.range().start);
                    writer
                        .str(&ending[1..], Span { start: span.start + stem.len() as u32, ..span });
                }
                Some(Shortcut { role: Role::Alone(words, _), .. }) if shortcuts.is_fair => {
                    words.split(' ').for_each(|word| writer.str(word, span));
                }
                _ => {
                    // A hyphen at the start of the text is in no piece, and may be a minus.
                    let start = if pieces.start == 0 { 0 } else { span.range().start };
                    rules.apply(start..self.pieces.start(pieces.end), &mut writer);
                }
            }
        }
        self.copy(done..self.pieces.len(), &mut writer);
        self.steps = steps;
    }

    /// Finds the shortcut for a piece.
    #[inline(always)]
    fn look_up(&self, piece: usize, shortcuts: &Shortcuts) -> Index {
        if piece == self.pieces.len() {
            return PLAIN;
        }
        let Some((marked, len)) = self.pieces.packed(piece) else { return ODD };
        let word = marked & !TOP_BITS;
        match shortcuts.table.get_packed(word) {
            // A zero byte of the text is lost with its top bit, and could look like the word's end.
            Some(&index) if !self.pieces.ends_in_zero(piece) => index,
            _ if marked == word => PLAIN,
            _ => shortcuts.of_unlisted(marked, len),
        }
    }

    /// Replaces `steps` with the pieces that are taken from the table or sent to the rules.
    fn plan<U: Copy + Into<u32>, O>(
        &self,
        text: &[U],
        shortcuts: &Shortcuts,
        rules: &mut impl Rules<O>,
        steps: &mut Vec<Step>,
    ) {
        steps.clear();
        let mut done = 0;
        for piece in self.pieces.candidates() {
            if piece < done {
                continue;
            }
            let found = self.look_up(piece, shortcuts);
            let shortcut = &shortcuts.all[found];
            let is_alone = match shortcut.role {
                Role::Inert => continue,
                // With a hyphen it may be part of a word, such as `uh-uh`.
                Role::Filler => !self.is_hyphenated(text, piece + 1),
                Role::Copied(_)
                    if self.is_hyphenated(text, piece + 1) || self.is_hyphenated(text, piece) =>
                {
                    false
                }
                Role::Alone(_, links) | Role::Copied(links) => {
                    links == 0
                        || links & shortcuts.all[self.look_up(piece + 1, shortcuts)].backward == 0
                }
                Role::Ruled => false,
            };
            if is_alone && matches!(shortcut.role, Role::Copied(_)) {
                continue;
            }
            let mut pieces = piece..piece + 1;
            if !is_alone {
                pieces = self.stretch(text, piece, shortcut, shortcuts, rules);
                // A stretch begins at a space, as an earlier one already does.
                let planned =
                    steps.last().filter(|it| it.alone.is_none()).map_or(0, |it| it.pieces.end);
                while pieces.start >= planned && self.is_hyphenated(text, pieces.start) {
                    pieces.start -= 1;
                }
                while let Some(step) = steps.pop_if(|step| step.pieces.end > pieces.start) {
                    pieces.start = pieces.start.min(step.pieces.start);
                }
            }
            done = pieces.end;
            steps.push(Step { pieces, alone: is_alone.then_some(found) });
        }
    }

    /// Returns whether a hyphen comes before the piece.
    #[inline]
    fn is_hyphenated<U: Copy + Into<u32>>(&self, text: &[U], piece: usize) -> bool {
        (1..self.pieces.len()).contains(&piece)
            && text[self.pieces.start(piece) - 1].into() == '-'.into()
    }

    /// Returns the pieces that must go to the rules with `piece`. They end at a space.
    #[inline]
    fn stretch<'a, U: Copy + Into<u32>, O>(
        &self,
        text: &[U],
        mut piece: usize,
        mut shortcut: &'a Shortcut,
        shortcuts: &'a Shortcuts,
        rules: &mut impl Rules<O>,
    ) -> Range<usize> {
        let shortcut_of = |piece: usize| &shortcuts.all[self.look_up(piece, shortcuts)];
        let (mut first, mut links, mut is_in_brackets) = (piece, 0, false);
        loop {
            if shortcut.looks_back {
                let is_strong = |&piece: &usize| !shortcut_of(piece).is_weak;
                first = first.min((0..piece).rfind(is_strong).unwrap_or(0));
                is_in_brackets =
                    rules.is_in_brackets_after(self.pieces.start(piece)..self.pieces.end(piece));
            }
            if !matches!(shortcut.role, Role::Filler) {
                links = shortcut.forward;
            }
            piece += 1;
            shortcut = shortcut_of(piece);
            let goes_on =
                links & shortcut.backward != 0 || is_in_brackets || self.is_hyphenated(text, piece);
            if piece == self.pieces.len() || !goes_on {
                break;
            }
        }
        first..piece
    }

    /// Writes those pieces as they are, in lower case.
    #[inline(always)]
    fn copy<O: Output>(&self, pieces: Range<usize>, writer: &mut Writer<O>) {
        if !pieces.is_empty() {
            let (words, bounds) = self.pieces.joined(pieces);
            writer.words(words, bounds);
        }
    }
}
