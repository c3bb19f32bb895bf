//! English words, spelled one way and classified, for the readers of numbers to look through.

use std::ops::Range;

use icu_properties::props::{GeneralCategory, GeneralCategoryGroup as Group};

use super::tokens::{Gap, Token, Tokens};
use super::vocabulary::{
    AFTER_HAD, AUXILIARIES, CAPITAL_SYMBOLS, Entry, Kind, PARTICIPLES, SUBJECTS, UNITS, VOCABULARY,
    ordinal_suffix,
};
use crate::text::normalize::Span;
use crate::text::normalize::cells::{self, after, origin, push_str, skip};

type Cell = cells::Cell<Span>;

/// No longer word is taken for a contraction, which bounds the work on `n'tn'tn't…`.
const LONGEST_CONTRACTION: usize = 40;

struct Word {
    cells: Range<usize>,
    from: Span,
    /// What parts it from the word before.
    gap: Gap,
    kind: Kind,
    is_negative: bool,
}

#[derive(Default)]
pub struct Words {
    cells: Vec<Cell>,
    words: Vec<Word>,
    /// The tokens, cut where letters meet digits, and without fillers.
    pieces: Vec<Token>,
    /// How many of the words the readers see.
    limit: usize,
}

impl Words {
    /// Spells and classifies the words of `tokens`. `is_capital` says whether a span of the source
    /// starts with a capital.
    pub fn read(&mut self, tokens: &Tokens, is_capital: impl Fn(Span) -> bool) {
        self.cells.clear();
        self.words.clear();
        let mut pieces = std::mem::take(&mut self.pieces);
        super::pieces::cut(tokens, &mut pieces);
        for (index, piece) in pieces.iter().enumerate() {
            let cells = tokens.cells(piece);
            if is_numeral(cells) {
                self.numeral(cells, piece.gap);
            } else if let Some(kind) = kind_by_case(cells, &is_capital) {
                self.cells.extend_from_slice(cells);
                self.push(origin(cells), piece.gap, kind);
            } else {
                let next = pieces.get(index + 1).map_or(&[][..], |next| tokens.cells(next));
                self.word(cells, piece.gap, next);
            }
        }
        self.pieces = pieces;
        self.limit = self.words.len();
    }

    /// Hides the words from `limit` on, so that a number can be read short of its end.
    pub fn stop_at(&mut self, limit: usize) {
        self.limit = limit.min(self.words.len());
    }

    /// Takes the cells that were added since the last word.
    fn push(&mut self, from: Span, gap: Gap, kind: Kind) -> &mut Word {
        let cells = self.words.last().map_or(0, |word| word.cells.end)..self.cells.len();
        self.words.push(Word { cells, from, gap, kind, is_negative: false });
        let last = self.words.len() - 1;
        &mut self.words[last]
    }

    fn replace(&mut self, words: &str, from: Span, mut gap: Gap) {
        for word in words.split(' ') {
            let start = self.cells.len();
            push_str(&mut self.cells, word, from);
            let kind = kind_of(&self.cells[start..]);
            self.push(from, std::mem::replace(&mut gap, Gap::Space), kind);
        }
    }

    fn word(&mut self, cells: &[Cell], gap: Gap, next: &[Cell]) {
        let kind = match VOCABULARY.get(cells) {
            Some(Entry::Becomes(words)) => return self.replace(words, origin(cells), gap),
            Some(&Entry::Is(kind)) => kind,
            // The only filler that gets this far is the unit in `5um`.
            Some(Entry::Filler) => return self.replace("μm", origin(cells), gap),
            _ if cells[0].category() == GeneralCategory::CurrencySymbol => {
                Kind::CurrencySign(cells[0].char())
            }
            _ if self.contraction(cells, gap, next) || self.initials(cells, gap) => return,
            _ => Kind::Other,
        };
        self.cells.extend_from_slice(cells);
        self.push(origin(cells), gap, kind);
    }

    /// Writes out a contraction, or respells a possessive. Says whether the word was either.
    fn contraction(&mut self, cells: &[Cell], gap: Gap, next: &[Cell]) -> bool {
        let apostrophe = cells.iter().rposition(|cell| cell.is('\''));
        let Some(at @ 1..LONGEST_CONTRACTION) = apostrophe else { return false };
        let (mut stem, mut ending) = cells.split_at(at);
        let next = &next[..skip(next, 0, |cell| !cell.is('\''))];
        let is_perfect = |participles: &[&str]| participles.iter().any(|word| is(next, word));
        let is_subject = || is_one_of(stem, SUBJECTS);
        let known = ["'s", "'t", "'re", "'ve", "'ll", "'m", "'d"]
            .into_iter()
            .find(|known| is(ending, known));
        let full = match known.unwrap_or_default() {
            _ if !stem[at - 1].is_in(Group::Letter) || is_filler(stem) => return false,
            "'t" if stem[at - 1].is('n') && is_one_of(&stem[..at - 1], AUXILIARIES) => {
                (stem, ending) = cells.split_at(at - 1);
                "not"
            }
            "'re" => "are",
            "'ve" => "have",
            "'ll" => "will",
            "'m" if is(stem, "i") => "am",
            "'d" if is_subject() && (is_perfect(&PARTICIPLES) || is_perfect(&AFTER_HAD)) => "had",
            "'d" if is_one_of(stem, "how where when why") => "did",
            "'d" if is_subject() => "would",
            "'s" if is_perfect(&PARTICIPLES[..3]) || is_subject() && is_perfect(&PARTICIPLES) => {
                "has"
            }
            "'s" if is_subject() => "is",
            "'s" => return self.possessive(stem, ending, gap),
            _ => return false,
        };
        self.word(stem, gap, &[]);
        self.replace(full, origin(ending), Gap::Space);
        true
    }

    fn possessive(&mut self, stem: &[Cell], ending: &[Cell], gap: Gap) -> bool {
        match VOCABULARY.get(stem) {
            Some(Entry::Becomes(word)) if !word.contains(' ') => {
                push_str(&mut self.cells, word, origin(stem));
                self.cells.extend_from_slice(ending);
                self.push(origin(stem).union(origin(ending)), gap, Kind::Other);
                true
            }
            _ => false,
        }
    }

    /// Rewrites `u.s.a` as `usa`. Returns whether the word was such initials.
    fn initials(&mut self, cells: &[Cell], gap: Gap) -> bool {
        let is_initial = |pair: &[Cell]| {
            pair[0].char().is_ascii_lowercase() && pair.get(1).is_none_or(|point| point.is('.'))
        };
        if cells.len() < 3 || !cells.chunks(2).all(is_initial) {
            return false;
        }
        let start = self.cells.len();
        self.cells.extend(cells.iter().step_by(2));
        let letters = &self.cells[start..];
        // Initials that happen to spell a word with a rule, such as `U.M.`, keep their points.
        let is_meridiem = is_one_of(letters, "am pm");
        let has_rule =
            VOCABULARY.get(letters).is_some() || PARTICIPLES.iter().any(|word| is(letters, word));
        if has_rule && !is_meridiem {
            self.cells.truncate(start);
            return false;
        }
        self.push(origin(cells), gap, if is_meridiem { Kind::Link } else { Kind::Other });
        true
    }

    /// Adds a piece that starts with a digit, perhaps after a minus or a point.
    fn numeral(&mut self, cells: &[Cell], gap: Gap) {
        let ratio = ratio_without_commas(cells);
        let cells = ratio.as_deref().unwrap_or(cells);
        let is_negative = cells[0].is('-');
        let body = &cells[usize::from(is_negative)..];
        let whole = &body[..skip(body, 0, |cell| cell.is_digit() || cell.is(','))];
        let rest = &body[whole.len()..];
        let is_digits =
            |cells: &[Cell]| !cells.is_empty() && cells.iter().all(|cell| cell.is_digit());
        let kind = match rest {
            _ if !is_grouped(whole) => Kind::Other,
            [] => Kind::Decimal,
            [mark, digits @ ..] if is_digits(digits) => match mark.char() {
                '.' => Kind::Decimal,
                '/' => Kind::Fraction,
                ':' if whole.len() <= 2 && digits.len() == 2 && !is_negative => Kind::Clock,
                _ => Kind::Other,
            },
            _ => Kind::Other,
        };

        if kind == Kind::Other && is_negative {
            self.cells.push(cells[0]);
        }
        if whole.is_empty() && rest[0].is('.') {
            self.cells.push(Cell::new('0', rest[0].from));
        }
        let has_spare_zero = kind == Kind::Clock && whole.len() == 2 && whole[0].is('0');
        let drops_commas = is_grouped(whole) && (kind != Kind::Other || is_suffix(whole, rest));
        let digits = whole[usize::from(has_spare_zero)..].iter();
        self.cells.extend(digits.filter(|cell| cell.is_digit() || !drops_commas));
        // The `90's` are the `90s`.
        let is_decade = is(rest, "'s") && whole.last().is_some_and(|digit| digit.is('0'));
        self.cells.extend_from_slice(&rest[usize::from(is_decade)..]);
        self.push(origin(cells), gap, kind).is_negative = is_negative && kind != Kind::Other;
    }
}

/// Each takes any place, and knows no word beyond the ends.
impl Words {
    pub fn len(&self) -> usize {
        self.limit
    }

    #[inline]
    fn get(&self, at: usize) -> Option<&Word> {
        self.words.get(at).filter(|_| at < self.limit)
    }

    /// Returns a word's cells. A numeral's have no sign.
    #[inline]
    pub fn cells(&self, at: usize) -> &[Cell] {
        self.get(at).map_or(&[], |word| &self.cells[word.cells.clone()])
    }

    #[inline]
    pub fn kind(&self, at: usize) -> Kind {
        self.get(at).map_or(Kind::Other, |word| word.kind)
    }

    #[inline]
    pub fn gap(&self, at: usize) -> Gap {
        self.get(at).map_or(Gap::Stop, |word| word.gap)
    }

    #[inline]
    pub fn is(&self, at: usize, word: &str) -> bool {
        is(self.cells(at), word)
    }

    pub fn is_one_of(&self, at: usize, words: &str) -> bool {
        is_one_of(self.cells(at), words)
    }

    pub fn is_negative(&self, at: usize) -> bool {
        self.get(at).is_some_and(|word| word.is_negative)
    }

    pub fn starts_with_letter(&self, at: usize) -> bool {
        self.cells(at).first().is_some_and(|cell| cell.is_in(Group::Letter))
    }

    /// Returns the value of a whole numeral below 1,000.
    pub fn small_value(&self, at: usize) -> Option<u128> {
        let digits = Some(self.cells(at)).filter(|digits| digits.len() <= 3)?;
        digits.iter().try_fold(0, |value, digit| Some(10 * value + u128::from(digit.decimal()?)))
    }

    /// Returns the source of one or more words.
    pub fn span(&self, start: usize, end: usize) -> Span {
        self.words[start].from.union(self.words[end - 1].from)
    }
}

/// Returns the kind of a symbol whose case changes its meaning, as that of `MW` does.
#[inline]
fn kind_by_case(word: &[Cell], is_capital: impl Fn(Span) -> bool) -> Option<Kind> {
    let may_be_symbol =
        word.len() <= 4 && matches!(word[0].char(), 'g' | 'k' | 'm' | 'n' | 'p' | 't' | 'μ');
    if !may_be_symbol || !word.iter().any(|cell| is_capital(cell.from)) {
        return None;
    }
    let written = word.iter().map(|cell| {
        if is_capital(cell.from) { cell.char().to_ascii_uppercase() } else { cell.char() }
    });
    let unit = |symbol| Some(Kind::Unit(UNITS.iter().position(|it| it.0 == symbol)? as u8));
    match is_capital(word[0].from) {
        true if is(word, "mw") => unit("megawatts"),
        true if is(word, "mv") => unit("megavolts"),
        _ => {
            let place = CAPITAL_SYMBOLS.iter().position(|it| it.chars().eq(written.clone()))?;
            Some(Kind::CapitalSymbol(place as u8))
        }
    }
}

fn kind_of(word: &[Cell]) -> Kind {
    if let Some(&Entry::Is(kind)) = VOCABULARY.get(word) { kind } else { Kind::Other }
}

#[inline]
pub fn is_filler(word: &[Cell]) -> bool {
    word.iter().all(|cell| matches!(cell.char(), 'u' | 'h' | 'm'))
        && matches!(VOCABULARY.get(word), Some(Entry::Filler))
}

#[inline]
pub fn is(cells: &[Cell], ascii: &str) -> bool {
    cells.len() == ascii.len() && after(cells, 0, ascii).is_some()
}

pub fn is_one_of(cells: &[Cell], words: &str) -> bool {
    let spells = |word: &[u8]| {
        word.len() == cells.len() && cells.iter().zip(word).all(|(a, &b)| a.point == b.into())
    };
    words.as_bytes().split(|&byte| byte == b' ').any(spells)
}

pub fn is_numeral(cells: &[Cell]) -> bool {
    cells
        .get(skip(cells, 0, |cell| cell.is('-') || cell.is('.')))
        .is_some_and(|cell| cell.is_digit())
}

/// Returns whether letters belong to the numeral before them, as in `21st`, `1990s` and `2019's`.
pub fn is_suffix(numeral: &[Cell], letters: &[Cell]) -> bool {
    let last = &numeral[numeral.len().saturating_sub(2)..];
    let mut digits = [0; 2];
    digits
        .iter_mut()
        .rev()
        .zip(last.iter().rev())
        .for_each(|(digit, cell)| *digit = cell.point as u8);
    is(letters, ordinal_suffix(&digits))
        || is(letters, "'s")
        || is(letters, "s") && digits[1] == b'0'
}

/// Returns a numeral such as `50/1,000` without the commas that part its thousands.
fn ratio_without_commas(cells: &[Cell]) -> Option<Vec<Cell>> {
    let has = |mark| cells.iter().any(|cell| cell.is(mark));
    let fields = || cells.split(|cell| cell.is('/') || cell.is('-'));
    let is_number = |field: &[Cell]| {
        let (whole, rest) = field.split_at(skip(field, 0, |it| it.is_digit() || it.is(',')));
        is_grouped(whole) && !rest.iter().any(|cell| cell.is(','))
    };
    (has('/') && has(',') && fields().all(is_number))
        .then(|| cells.iter().copied().filter(|cell| !cell.is(',')).collect())
}

/// Returns whether any commas part thousands, or lakhs as in `12,34,567`. That of `3,5` does not.
fn is_grouped(whole: &[Cell]) -> bool {
    let mut groups = whole.split(|cell| cell.is(','));
    let (Some(first), Some(last)) = (groups.next(), groups.next_back()) else { return true };
    let are_all = |size: usize| groups.clone().all(|group| group.len() == size);
    matches!(first.len(), 1..=3)
        && !first[0].is('0')
        && last.len() == 3
        && (are_all(3) || first.len() < 3 && are_all(2))
}
