//! sclite's optional words, `(uh)`, and its fragments, `th-` and `-ing`, on either side.

use super::Costs;
use super::row::{Row, Score};
use crate::Lexicon;

/// Which marks to heed. These are sclite's `-D` and `-F`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowances {
    pub optional_words: bool,
    pub fragments: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Whole,
    Beginning,
    Ending,
    /// sclite does not take `(-ing)` for a fragment, nor let one match it.
    BracketedEnding,
}

struct Form {
    /// The token without its brackets.
    bare: Vec<u8>,
    is_optional: bool,
    extent: Extent,
}

impl Form {
    fn new(token: &[u8], allowances: Allowances) -> Self {
        let (bare, is_optional) = match token {
            [b'(', bare @ .., b')'] if allowances.optional_words => (bare, true),
            _ => (token, false),
        };
        let extent = match bare {
            _ if !allowances.fragments => Extent::Whole,
            [b'-', _, ..] if is_optional => Extent::BracketedEnding,
            [b'-', _, ..] => Extent::Ending,
            [_, .., b'-'] => Extent::Beginning,
            _ => Extent::Whole,
        };
        Self { bare: bare.to_vec(), is_optional, extent }
    }

    fn accepts(&self, other: &Self) -> bool {
        match self.extent {
            Extent::Beginning => other.bare.starts_with(&self.bare[..self.bare.len() - 1]),
            Extent::Ending => other.bare.ends_with(&self.bare[1..]),
            Extent::Whole | Extent::BracketedEnding => self.bare == other.bare,
        }
    }
}

/// What each token of a lexicon matches, and what leaving it out costs.
pub struct Leniency {
    forms: Vec<Form>,
    optional_gap: Score,
}

impl Leniency {
    pub fn new(lexicon: &Lexicon, allowances: Allowances, costs: Costs) -> Self {
        let form = |id| lexicon.with_token(id, |token| Form::new(token, allowances));
        let optional_gap = if costs == Costs::Sclite { 2.0 } else { 0.0 };
        Self { forms: (0..lexicon.len() as u32).map(form).collect(), optional_gap }
    }

    /// Whether any of `tokens`, which may hold the marks of choices, is optional or a fragment.
    pub fn applies_to(&self, tokens: &[u32]) -> bool {
        let mut forms = tokens.iter().filter_map(|&token| self.forms.get(token as usize));
        forms.any(|form| form.is_optional || form.extent != Extent::Whole)
    }

    /// Where both are fragments, the reference's decides.
    pub fn matches(&self, reference: u32, hypothesis: u32) -> bool {
        let [expected, written] = [reference, hypothesis].map(|token| &self.forms[token as usize]);
        if expected.extent == Extent::Whole {
            written.accepts(expected)
        } else {
            expected.accepts(written)
        }
    }

    pub fn gap(&self, token: u32, usual: Score) -> Score {
        if self.forms[token as usize].is_optional { self.optional_gap } else { usual }
    }

    /// Allows a row of the table its insertions and the marks' matches. `word` is its token, and the row before.
    ///
    /// The row is widened to every column, since the band's edges assume one price for all gaps.
    pub fn relax(&self, row: &mut Row, word: Option<(u32, &Row)>, hypothesis: &[u32], gap: Score) {
        for (column, &written) in hypothesis.iter().enumerate() {
            let mut score = row.get(column) + self.gap(written, gap);
            if let Some((_, above)) = word.filter(|&(token, _)| self.matches(token, written)) {
                score = score.min(above.get(column));
            }
            row.lower(column + 1, score);
        }
    }
}
