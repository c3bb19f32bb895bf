//! Groups a row's tokens into values, by what they are and by what was written between them.

use std::ops::Range;

use super::words::{
    AMONG_DIGITS, AT, BEFORE_UNIT, COMMON, DAY_PERIOD, DIGIT, DOMAIN, DOT, HALF, HOUR, IN,
    LARGER_UNIT, LETTER, MARK, MONEY, MONTH, NO_MAILBOX, NUMERAL, Names, OF, ORDINAL, PERCENT,
    RANGE, Roles, SIGN, SMALL, THE, UNIT, UNSPACED, WORD_LETTER, roles_of,
};
use crate::text::Tracer;
use crate::{Alignments, Error, Op, Result, Rows, Runner, Span, TermMatch, Texts, Tokens};

impl Alignments {
    /// Returns the values that must be judged on each side, and the row of each other value of the
    /// references. Those have no error near them, and are right.
    ///
    /// `of_rows` has, for each row, the place of its language among `languages`.
    pub fn values(
        &self,
        languages: &[String],
        of_rows: &[usize],
        runner: &Runner,
    ) -> Result<([Rows<TermMatch>; 2], Vec<usize>)> {
        if of_rows.len() != self.len() || of_rows.iter().any(|&at| at >= languages.len()) {
            return Err(Error::Mismatch("each row needs a language"));
        }
        let lexicon = self.sides()[0].lexicon();
        let is_english = Vec::from_iter(languages.iter().map(|it| it == "en"));
        let mut by_language = [Vec::new(), Vec::new()];
        for english in [false, true].into_iter().filter(|it| is_english.contains(it)) {
            let look_up = |(): &mut (), ids: Range<usize>| {
                let roles = |id| lexicon.with_token(id as u32, |it| roles_of(it, english));
                Ok(Vec::from_iter(ids.map(roles)))
            };
            let parts = runner.map_rows(lexicon.len(), |_| 100, || (), look_up)?;
            by_language[usize::from(english)] = parts.concat();
        }
        let names = Vec::from_iter(languages.iter().map(|it| Names::of(it)));
        let find = |line: &mut Line, rows: Range<usize>| {
            let mut found = [(); 2].map(|()| Rows::with_capacity(rows.len(), 0));
            let (mut said, mut right) = (Vec::new(), Vec::new());
            for row in rows {
                runner.check_every(1024, row)?;
                let shared = &by_language[usize::from(is_english[of_rows[row]])][..];
                let names = Some(&names[of_rows[row]]).filter(|it| !it.is_empty());
                let roles = |id: u32| {
                    let own =
                        names.map_or(0, |it| lexicon.with_token(id, |word| it.roles_of(word)));
                    shared[id as usize] | own
                };
                let has_anchor = self.sides().each_ref().map(|side| {
                    let ids = side.ids().row(row).iter();
                    ids.fold(0, |all, &id| all | shared[id as usize]) & ANCHOR != 0
                });
                said.clear();
                if has_anchor[0] {
                    line.load(&self.sides()[0], row, roles, runner)?;
                    line.find(&mut said);
                }
                let is_doubtful =
                    has_anchor != [false; 2] && self.has_error_near_value(row, &said, roles);
                // Values are judged among the alignments with the fewest edits.
                if !is_doubtful && self.has_fewest_edits {
                    right.extend(said.drain(..).map(|_| row));
                } else if is_doubtful && has_anchor[1] {
                    line.load(&self.sides()[1], row, roles, runner)?;
                    line.find(found[1].open_row());
                }
                found[0].push(&said);
                found[1].end_row();
            }
            Ok((found.into(), right))
        };
        let effort = |row: usize| 32 + 16 * self.ops().row(row).len();
        let jobs = runner.map_rows(self.len(), effort, Line::default, find)?;
        let ((said, heard), right): ((Vec<_>, Vec<_>), Vec<_>) = jobs.into_iter().unzip();
        Ok(([said, heard].map(Rows::concat), right.concat()))
    }

    /// Whether an error is in or beside a stretch of tokens that could make a value.
    fn has_error_near_value(
        &self,
        row: usize,
        said: &[TermMatch],
        roles: impl Fn(u32) -> Roles,
    ) -> bool {
        let (heard, mut said) = (self.sides()[1].ids().row(row), said.iter().peekable());
        let (mut has_value, mut has_error) = (false, false);
        self.steps(row).any(|step| {
            while said.next_if(|value| value.stop as usize <= step.tokens[0].start).is_some() {}
            let is_said = said.peek().is_some_and(|it| (it.start as usize) < step.tokens[0].end);
            let own = heard[step.tokens[1].clone()].iter().fold(0, |all, &id| all | roles(id));
            has_value |= is_said || own & ANCHOR != 0;
            has_error |= step.kind != Op::Hit;
            let is_near = has_value && has_error;
            if !is_said && own == 0 && step.kind == Op::Hit {
                (has_value, has_error) = (false, false);
            }
            is_near
        })
    }
}

/// Every value has such a token.
const ANCHOR: Roles = NUMERAL | DOT | HALF;

/// What was written between a token and the one before it.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    Nothing,
    Hyphen,
    Space,
    Comma,
    /// A filler or a tag that was dropped, with commas.
    Pause,
    /// A point, which may be that of an abbreviation or an ordinal.
    Point,
    /// Other punctuation, or an end of the row.
    Break,
}

#[derive(Default)]
struct Line {
    source: Vec<u32>,
    tokens: Vec<(Roles, Span)>,
    tracer: Tracer,
    spans: Vec<Span>,
}

/// Each method takes any place, and knows no token beyond the ends.
impl Line {
    /// Starts over with one row of `tokens`.
    fn load(
        &mut self,
        tokens: &Tokens,
        row: usize,
        roles: impl Fn(u32) -> Roles,
        runner: &Runner,
    ) -> Result<()> {
        // Scoring has reported a text that is not valid.
        let _ = tokens.get(row).decode(&mut self.source);
        self.spans.clear();
        tokens.locate(row, &mut self.tracer, &mut self.spans, runner)?;
        let roles = tokens.ids().row(row).iter().map(|&id| roles(id));
        self.tokens.clear();
        self.tokens.extend(roles.zip(self.spans.iter().copied()));
        Ok(())
    }

    fn find(&self, values: &mut Vec<TermMatch>) {
        let mut addresses = Vec::new();
        self.scan(0..self.tokens.len(), &mut addresses, Self::address);
        let mut from = 0;
        for address in addresses {
            self.scan(from..address.start as usize, values, Self::number);
            values.push(address);
            from = address.stop as usize;
        }
        self.scan(from..self.tokens.len(), values, Self::number);
    }

    /// `read` gives the value that has a token, and that keeps within some tokens.
    fn scan(
        &self,
        mut within: Range<usize>,
        values: &mut Vec<TermMatch>,
        read: fn(&Self, usize, Range<usize>) -> Option<Range<usize>>,
    ) {
        for at in within.clone() {
            if self.is(at, ANCHOR)
                && within.contains(&at)
                && let Some(found) = read(self, at, within.clone())
            {
                values.push(TermMatch {
                    start: found.start as u32,
                    stop: found.end as u32,
                    term: 0,
                });
                within.start = found.end;
            }
        }
    }

    fn is(&self, at: usize, roles: Roles) -> bool {
        self.tokens.get(at).is_some_and(|token| token.0 & roles != 0)
    }

    fn chars(&self, range: Range<usize>) -> impl Iterator<Item = char> {
        self.source.get(range).unwrap_or_default().iter().filter_map(|&it| char::from_u32(it))
    }

    fn written(&self, at: usize) -> impl Iterator<Item = char> {
        self.chars(self.tokens.get(at).map_or(0..0, |token| token.1.range()))
    }

    fn gap(&self, at: usize) -> Gap {
        let (Some(before), Some(own)) = (self.tokens.get(at.wrapping_sub(1)), self.tokens.get(at))
        else {
            return Gap::Break;
        };
        let between = || self.chars(before.1.end as usize..own.1.start as usize);
        if between().any(char::is_alphabetic) {
            let has = |marks: &str| between().any(|it| marks.contains(it));
            return match (has(".?!;"), has(",")) {
                (true, _) => Gap::Break,
                (false, true) => Gap::Pause,
                (false, false) => Gap::Space,
            };
        }
        // Brackets and spaced dashes are written inside phone numbers and ranges.
        let mut marks = between().filter(|it| !it.is_whitespace() && !"()".contains(*it));
        match (marks.next(), marks.next(), between().count()) {
            (None, _, 0) => Gap::Nothing,
            (Some('-' | '‐'..='–' | '−' | '/' | '~' | '〜' | '～'), None, 1) => Gap::Hyphen,
            (None | Some('-' | '–'), None, _) => Gap::Space,
            (Some(','), None, _) => Gap::Comma,
            (Some('.'), None, _) => Gap::Point,
            _ => Gap::Break,
        }
    }

    /// Whether a token has one of `roles`, and no punctuation parts it from the one before.
    fn follows(&self, at: usize, roles: Roles) -> bool {
        self.is(at, roles) && matches!(self.gap(at), Gap::Nothing | Gap::Hyphen | Gap::Space)
    }

    /// Whether a token and the one before it were written as one word, as the parts of a code are.
    fn is_glued(&self, at: usize) -> bool {
        let is_digits = self.written(at).any(char::is_numeric);
        let is_code = || {
            is_digits
                || (self.is(at, NUMERAL | UNIT) && self.is(at.wrapping_sub(1), NUMERAL | UNIT))
                || self.written(at).all(char::is_uppercase)
        };
        let is_spaced = !self.is(at, UNSPACED) && !self.is(at.wrapping_sub(1), UNSPACED);
        is_spaced && (self.gap(at) == Gap::Nothing || (self.gap(at) == Gap::Hyphen && is_code()))
    }

    /// Whether a token is the name of a letter, and not the word `a` or `I`.
    fn is_spelt(&self, at: usize) -> bool {
        self.is(at, LETTER) && (!self.is(at, WORD_LETTER) || self.follows(at + 1, LETTER))
    }

    fn address(&self, dot: usize, within: Range<usize>) -> Option<Range<usize>> {
        let is_written = |mark: usize| !self.written(mark).any(char::is_alphabetic);
        let is_inside = dot > within.start && dot + 1 < within.end;
        if !(is_inside && self.is(dot, DOT) && (is_written(dot) || self.is(dot + 1, DOMAIN))) {
            return None;
        }
        if !is_written(dot) && self.is(dot - 1, THE | WORD_LETTER) && self.is(dot - 1, NO_MAILBOX) {
            return None; // It is `the dot com era`.
        }
        let links = |at: usize| {
            let is_mailbox = |at: usize| is_written(at) || !self.is(at.wrapping_sub(1), NO_MAILBOX);
            self.is(at, MARK) || (self.is(at, AT) && at < dot && is_mailbox(at))
        };
        let joins = |at: usize| {
            self.gap(at) == Gap::Nothing
                || (self.gap(at) == Gap::Space && !is_written(dot) && (links(at - 1) || links(at)))
        };
        let start = (within.start + 1..dot).rev().find(|&at| !joins(at)).unwrap_or(within.start);
        Some(start..(dot + 2..within.end).find(|&at| !joins(at)).unwrap_or(within.end))
    }

    fn number(&self, first: usize, within: Range<usize>) -> Option<Range<usize>> {
        if self.is(first, HALF) {
            return self.half(first, within.end);
        }
        if !self.is(first, NUMERAL) {
            return None;
        }
        let mut start = first;
        while start > within.start && self.leads(start - 1, first) {
            start -= 1;
        }
        let (mut end, mut seen) = (start, 0);
        let mut next = first + 1;
        while next > end && end < within.end {
            seen |= self.tokens[end..next].iter().fold(0, |all, token| all | token.0);
            end = next;
            next = (end + self.continuation(end, seen)).min(within.end);
        }
        let is_word = |at| self.is(at, SMALL) && !self.written(at).any(char::is_numeric);
        let is_date = self.is(start, MONTH) && self.is(end - 1, ORDINAL);
        let is_everyday = (start..end).all(|at| is_word(at) || self.is(at, COMMON))
            && (start..end).filter(|&at| is_word(at)).count() <= 2;
        (is_date || !is_everyday).then_some(start..end)
    }

    /// Reads `half a milligram`, and `half of an inch`.
    fn half(&self, at: usize, end: usize) -> Option<Range<usize>> {
        let unit = (at + 1..end).take(3).find(|&next| !self.follows(next, OF | WORD_LETTER))?;
        let is_quantity = self.follows(unit, UNIT) && !self.is(at.wrapping_sub(1), ORDINAL);
        is_quantity.then_some(at..unit + 1)
    }

    /// Whether a token is one digit of three or more that commas part, as in a dictated PIN.
    fn is_dictated(&self, at: usize) -> bool {
        let is_digit = |at: usize| {
            let is_single = self.is(at, DIGIT | AMONG_DIGITS);
            is_single && !self.follows(at + 1, UNIT | RANGE | MONTH)
        };
        let is_linked = |at: usize| {
            is_digit(at)
                && is_digit(at.wrapping_sub(1))
                && self.gap(at) != Gap::Break
                && self.gap(at) != Gap::Point
        };
        is_linked(at) && (is_linked(at - 1) || is_linked(at + 1))
    }

    /// Whether a token is the two capitals that start a code, as in `flight UA 249`.
    fn is_prefix(&self, at: usize) -> bool {
        let is_bare = self.written(at + 1).count() >= 3
            && self.written(at + 1).all(|it| it.is_ascii_digit())
            && !self.follows(at + 2, UNIT | RANGE);
        let is_capitals =
            self.written(at).count() == 2 && self.written(at).all(|it| it.is_ascii_uppercase());
        let is_mixed_case =
            || self.written(at.wrapping_sub(1)).chain(self.written(at + 2)).any(char::is_lowercase);
        is_bare && is_capitals && is_mixed_case()
    }

    /// Whether a token belongs to the value that goes on after it, whose first numeral is `first`.
    fn leads(&self, at: usize, first: usize) -> bool {
        let is_near = self.follows(at + 1, Roles::MAX);
        // A sign of money after another number is that number's.
        let is_taken =
            self.is(at.wrapping_sub(1), NUMERAL | UNIT) && self.follows(at, MONEY | SIGN);
        let is_sign = self.is(at, MONEY | SIGN) && !is_taken;
        // Korean writes its word for the hour against the number.
        let is_hour = first - at <= 2 && (self.is(first + 1, HOUR) || self.written(at).count() > 1);
        self.is_glued(at + 1)
            || (is_near && is_sign && first - at <= 2)
            || (is_near && self.is_spelt(at))
            || (is_near && at + 1 == first && self.is_prefix(at))
            || (is_near && self.is(at, DAY_PERIOD) && self.is(at, UNSPACED) && is_hour)
            || (at + 1 == first && self.is(at, MONTH) && (is_near || self.gap(first) == Gap::Point))
            || (at + 1 == first && self.is(at, THE) && self.is(at.wrapping_sub(1), MONTH))
            || (at + 2 == first && self.is(at, MONTH) && self.is(at + 1, THE))
    }

    /// How many tokens from `at` go on a value, whose tokens so far have the roles `seen`.
    fn continuation(&self, at: usize, seen: Roles) -> usize {
        let (last, is_date) = (at - 1, seen & MONTH != 0);
        let is_counting = self.is(last, NUMERAL | LETTER | AMONG_DIGITS) && seen & UNIT == 0;
        let is_plain = seen & (MONEY | PERCENT) == 0;
        // `5% to $20` is two values, and `5 to 20%` is one.
        let is_like = |other: usize| {
            self.follows(other, NUMERAL)
                && [MONEY, PERCENT].iter().all(|&it| seen & it == 0 || self.is(other, it))
        };
        let is_year = |other| {
            self.is(other, NUMERAL) && self.written(other).count() >= 4 && !self.is(other, ORDINAL)
        };
        let linked = 1 + usize::from(self.follows(at + 1, OF));
        if self.is(last, ORDINAL) || self.is(last, MONTH) || is_date {
            let is_month = |other| !is_date && self.follows(other, MONTH);
            let after_comma = self.gap(at) == Gap::Comma && !is_year(last);
            return match () {
                () if self.follows(at, OF) && (is_month(at + 1) || is_year(at + 1) && is_date) => 2,
                () if self.follows(at, RANGE) && self.follows(at + 1, NUMERAL) => 2,
                () if is_month(at) || (self.is_glued(at) && self.is(at, NUMERAL)) => 1,
                () => usize::from(is_date && is_year(at) && (after_comma || is_like(at))),
            };
        }
        let is_day = is_plain && seen & UNIT == 0 && self.is(last, NUMERAL);
        let period = at + 1 + usize::from(self.follows(at + 1, THE));
        match () {
            () if self.is_glued(at) || self.follows(at, UNIT) || self.is_dictated(at) => 1,
            () if self.is(last, NUMERAL) && self.is(at, UNIT) && self.gap(at) == Gap::Pause => 1,
            () if is_day && self.follows(at, IN) && self.follows(period, DAY_PERIOD) => {
                period + 1 - at
            }
            () if self.follows(at, BEFORE_UNIT) && self.follows(at + 1, UNIT) => 2,
            // It is `60 miles an hour`.
            () if self.is(last, UNIT)
                && self.follows(at, WORD_LETTER)
                && self.follows(at + 1, LARGER_UNIT) =>
            {
                2
            }
            () if self.follows(at, RANGE) && is_like(at + linked) => 1 + linked,
            () if is_day && self.is(at, MONTH) && self.gap(at) != Gap::Comma => {
                usize::from(self.gap(at) != Gap::Break)
            }
            () if is_day && self.follows(at, OF) && self.follows(at + 1, MONTH) => 2,
            () if self.is(last, LARGER_UNIT) => usize::from(self.follows(at, NUMERAL)),
            () if !(is_counting && is_plain) || self.is(at, MONEY | ORDINAL) => 0,
            () if self.follows(at, AMONG_DIGITS) => usize::from(
                self.follows(at + 1, NUMERAL | AMONG_DIGITS)
                    || self.is(last.wrapping_sub(1), NUMERAL),
            ),
            () if self.follows(at, LETTER) && !self.is(at, RANGE) => {
                let is_capital = self.written(at).all(char::is_uppercase);
                let is_code = seen & LETTER != 0 || self.follows(at + 1, NUMERAL | LETTER);
                usize::from(self.is_spelt(at) && (is_capital || is_code))
            }
            () => usize::from(self.follows(at, NUMERAL)),
        }
    }
}
