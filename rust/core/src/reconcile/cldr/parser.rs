//! Finds every number that a text begins with, in every rule set at once.
//!
//! It is a left-corner chart parser. A word that the text begins with starts the rules that begin
//! with it, and each number that is found starts the rules that begin with its set. Spaces have
//! been taken out of both the text and the words.

use std::ops::Range;

use foldhash::HashMap;

use super::grammar::{Grammar, Part, Role, Rule};

/// How deep one number's parts can lie, which bounds the stack.
const DEEPEST: usize = 48;

const NO_WORD: u32 = u32::MAX;

/// A number from some place of the text up to `end`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Found {
    pub set: u32,
    pub end: usize,
    pub value: u64,
}

#[derive(Default)]
pub struct Chart {
    pub text: Vec<u8>,
    found: Vec<Found>,
    /// For each place that has been parsed, its part of `found`.
    by_place: HashMap<usize, Range<usize>>,
}

impl Chart {
    pub fn load(&mut self, text: impl IntoIterator<Item = u8>) {
        self.text.clear();
        self.text.extend(text);
        self.found.clear();
        self.by_place.clear();
    }
}

#[derive(Default)]
pub struct Parser {
    pub grammar: Grammar,
    /// A trie of the words: from a node and a byte to the next node, and the word at each node.
    children: HashMap<(u32, u8), u32>,
    word_at: Vec<u32>,
    /// The rules that begin with each word.
    by_word: Vec<Vec<u32>>,
    /// The rules that begin with a set and then a word, or with a set and then no word.
    by_set: HashMap<(u32, u32), Vec<u32>>,
    /// The rules that spell nothing.
    silent: Vec<u32>,
}

/// What is known of a rule's number, as its parts are read.
#[derive(Clone, Copy, Default)]
struct Partial {
    multiplier: Option<u64>,
    remainder: u64,
    whole: Option<u64>,
}

impl Parser {
    pub fn new(mut grammar: Grammar) -> Self {
        let mut parser = Self {
            word_at: vec![NO_WORD],
            by_word: vec![Vec::new(); grammar.words.len()],
            ..Self::default()
        };
        for (number, word) in (0..).zip(&grammar.words) {
            let node = word.key.iter().fold(0, |node, &byte| {
                *parser.children.entry((node, byte)).or_insert_with(|| {
                    parser.word_at.push(NO_WORD);
                    parser.word_at.len() as u32 - 1
                })
            });
            parser.word_at[node as usize] = number;
        }
        grammar.rules.sort_by_key(|rule| rule.set);
        for (number, rule) in (0..).zip(&grammar.rules) {
            let mut said = rule.parts.iter().filter(|part| !matches!(part, Part::Text(_, None)));
            match (said.next(), said.next()) {
                (None, _) => parser.silent.push(number),
                (Some(&Part::Text(_, word)), _) => {
                    parser.by_word[word.unwrap_or_default() as usize].push(number);
                }
                (Some(&(Part::Multiplier(set) | Part::Remainder(set) | Part::Same(set))), next) => {
                    let word =
                        if let Some(&Part::Text(_, Some(word))) = next { word } else { NO_WORD };
                    parser.by_set.entry((set, word)).or_default().push(number);
                }
            }
        }
        Self { grammar, ..parser }
    }

    /// Yields the words that a text begins with, by number.
    #[inline]
    pub fn words(&self, text: &[u8]) -> impl Iterator<Item = u32> {
        let nodes = text.iter().scan(0, |node, &byte| {
            *node = *self.children.get(&(*node, byte))?;
            Some(*node)
        });
        nodes.map(|node| self.word_at[node as usize]).filter(|&word| word != NO_WORD)
    }

    /// Finds the numbers that begin at a place of the chart's text, in the sets that are not
    /// helpers.
    pub fn numbers<'a>(
        &'a self,
        at: usize,
        chart: &'a mut Chart,
    ) -> impl Iterator<Item = Found> + 'a {
        let has_word = self.words(&chart.text[at..]).next().is_some();
        let found = if has_word { self.parse(at, chart, 0) } else { 0..0 };
        let is_number = move |found: &Found| {
            found.end > at && self.grammar.roles[found.set as usize] != Role::Helper
        };
        chart.found[found].iter().copied().filter(is_number)
    }

    /// Finds the numbers that begin at `at`, and returns their places in the chart.
    fn parse(&self, at: usize, chart: &mut Chart, depth: usize) -> Range<usize> {
        if let Some(known) = chart.by_place.get(&at) {
            return known.clone();
        }
        // A rule whose first part was silent comes back here, and finds nothing more.
        chart.by_place.insert(at, 0..0);
        let (mut found, mut words) = (Vec::new(), Vec::from_iter(self.words(&chart.text[at..])));
        let starting = words.iter().flat_map(|&word| &self.by_word[word as usize]);
        for &rule in starting.chain(&self.silent).filter(|_| depth < DEEPEST) {
            let rule = &self.grammar.rules[rule as usize];
            self.finish(rule, &rule.parts, at, Partial::default(), (chart, depth), &mut found);
        }
        let mut next = 0;
        while let Some(&first) = found.get(next) {
            next += 1;
            words.clear();
            words.extend(self.words(&chart.text[first.end..]).chain([NO_WORD]));
            for &rule in
                words.iter().filter_map(|&word| self.by_set.get(&(first.set, word))).flatten()
            {
                let rule = &self.grammar.rules[rule as usize];
                let skipped =
                    rule.parts.iter().take_while(|part| matches!(part, Part::Text(..))).count();
                if let Some(partial) =
                    with(rule, &rule.parts[skipped], first.value, Partial::default())
                {
                    self.finish(
                        rule,
                        &rule.parts[skipped + 1..],
                        first.end,
                        partial,
                        (chart, depth),
                        &mut found,
                    );
                }
            }
        }
        let place = chart.found.len()..chart.found.len() + found.len();
        chart.found.append(&mut found);
        chart.by_place.insert(at, place.clone());
        place
    }

    /// Reads the `rest` of a rule from a place on, and adds each number that it makes.
    fn finish(
        &self,
        rule: &Rule,
        rest: &[Part],
        at: usize,
        partial: Partial,
        (chart, depth): (&mut Chart, usize),
        found: &mut Vec<Found>,
    ) {
        let Some((part, rest)) = rest.split_first() else {
            let number =
                value_of(rule, partial).map(|value| Found { set: rule.set, end: at, value });
            return found.extend(number.filter(|number| !found.contains(number)));
        };
        let set = match *part {
            Part::Text(_, word) => {
                let key = word.map_or(&[][..], |word| &self.grammar.words[word as usize].key);
                if chart.text[at..].starts_with(key) {
                    self.finish(rule, rest, at + key.len(), partial, (chart, depth), found);
                }
                return;
            }
            Part::Multiplier(set) | Part::Remainder(set) | Part::Same(set) => set,
        };
        for number in self.parse(at, chart, depth + 1) {
            let next = chart.found[number];
            if let Some(partial) =
                (next.set == set).then(|| with(rule, part, next.value, partial)).flatten()
            {
                self.finish(rule, rest, next.end, partial, (chart, depth), found);
            }
        }
    }
}

/// Adds the value of a part, unless the rule cannot have it.
fn with(rule: &Rule, part: &Part, value: u64, partial: Partial) -> Option<Partial> {
    match part {
        Part::Multiplier(_) => {
            let least = value.checked_mul(rule.divisor)?;
            let may_fit =
                least < rule.values.end && least.saturating_add(rule.divisor) > rule.values.start;
            may_fit.then_some(Partial { multiplier: Some(value), ..partial })
        }
        Part::Remainder(_) => {
            (value < rule.divisor).then_some(Partial { remainder: value, ..partial })
        }
        // A second such part gives an ending, which many numbers share.
        _ if partial.whole.is_some() => Some(partial),
        _ => rule.values.contains(&value).then_some(Partial { whole: Some(value), ..partial }),
    }
}

fn value_of(rule: &Rule, Partial { multiplier, remainder, whole }: Partial) -> Option<u64> {
    let has_remainder = rule.parts.iter().any(|part| matches!(part, Part::Remainder(_)));
    let value = match (whole, multiplier) {
        (Some(whole), _) => whole,
        (None, None) if !has_remainder => rule.values.start,
        (None, _) => multiplier
            .unwrap_or(rule.values.start / rule.divisor)
            .checked_mul(rule.divisor)?
            .checked_add(remainder)?,
    };
    rule.applies_to(value).then_some(value)
}
