//! A language's rules as a grammar, by which numbers are both spelled and read.

use std::ops::Range;

use foldhash::HashMap;

use super::customs;
use super::syntax::{self, Piece};
use crate::normalize::Untraced;
use crate::normalize::fair::{self, Fair};
use crate::{Language, Result};

/// What the numbers of a rule set are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Other sets use it.
    Helper,
    Cardinal,
    Ordinal,
    /// So many tenths or hundredths. The value is a 1 and then the decimals.
    Decimals,
}

/// What a word means by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// One of `-`, `.` and `%`.
    Sign(&'static str),
    /// It multiplies digits by ten to this power.
    Scale(u32),
}

#[derive(Default)]
pub struct Word {
    /// As the normalizer writes it, without spaces.
    pub key: Vec<u8>,
    pub meanings: Vec<Meaning>,
}

#[derive(Clone)]
pub enum Part {
    /// Text as CLDR has it, and the number of its word unless it is only a space or a hyphen.
    Text(Box<str>, Option<u32>),
    /// The number divided by the rule's divisor, in some set.
    Multiplier(u32),
    Remainder(u32),
    Same(u32),
}

#[derive(Clone)]
pub struct Rule {
    pub set: u32,
    pub values: Range<u64>,
    pub divisor: u64,
    /// Whether it is only for multiples of the divisor, or only for the others.
    pub is_round: Option<bool>,
    /// Whether it is an everyday form that is read, but never spelled.
    pub is_variant: bool,
    pub parts: Vec<Part>,
}

impl Rule {
    pub fn applies_to(&self, value: u64) -> bool {
        self.values.contains(&value)
            && self.is_round.is_none_or(|is_round| is_round == value.is_multiple_of(self.divisor))
    }
}

#[derive(Default)]
pub struct Grammar {
    pub roles: Vec<Role>,
    /// In the order of their sets.
    pub rules: Vec<Rule>,
    pub words: Vec<Word>,
    /// Whether a number can have a comma in it.
    pub has_commas: bool,
}

/// Rule sets for what is not said as a number: days of the month, cheques, and digits.
const UNUSED: [&str; 3] = ["days", "financial", "latn"];

pub struct Builder {
    grammar: Grammar,
    normalizer: Fair,
    scratch: fair::Scratch,
    variants: Vec<(&'static str, &'static str)>,
    link: Option<&'static str>,
    by_text: HashMap<String, Option<u32>>,
    by_key: HashMap<Vec<u8>, u32>,
}

impl Builder {
    pub fn new(language: &Language) -> Self {
        let (normalizer, variants) =
            (Fair::new(language, false), customs::variants(language.code()));
        let (grammar, scratch, by_text, by_key) = Default::default();
        let mut builder = Self {
            grammar,
            normalizer,
            scratch,
            variants,
            link: customs::link(language.code()),
            by_text,
            by_key,
        };
        customs::sign_words(language.code())
            .for_each(|(word, sign)| builder.define(word, Meaning::Sign(sign)));
        builder
    }

    pub fn finish(self) -> Grammar {
        self.grammar
    }

    /// Adds the rules of one file, whose sets know only each other.
    pub fn add_file(&mut self, xml: &str) -> Result<()> {
        let document = syntax::parse(xml)?;
        let (sets, first) = (syntax::sets(&document), self.grammar.roles.len());
        let number_of = |name: &str| sets.iter().position(|set| set.name == name);
        self.grammar.roles.extend(sets.iter().map(|set| match set.name {
            name if !set.is_public || UNUSED.iter().any(|kind| name.contains(kind)) => Role::Helper,
            name if name.contains("ordinal") => Role::Ordinal,
            _ => Role::Cardinal,
        }));
        for (own, set) in sets.iter().enumerate() {
            if self.grammar.roles[first + own] != Role::Cardinal {
                continue;
            }
            for rule in set.rules.iter().filter(|rule| rule.value.contains('x')) {
                for piece in rule.wordings.iter().flat_map(|wording| &wording.pieces) {
                    match piece {
                        Piece::Text(word) => self.define(
                            word,
                            Meaning::Sign(if rule.value == "-x" { "-" } else { "." }),
                        ),
                        Piece::Number(_, name) => {
                            let tenths = number_of(name).filter(|&it| {
                                sets[it].rules.first().is_some_and(|it| it.value == "10")
                            });
                            tenths.inspect(|&it| self.grammar.roles[first + it] = Role::Decimals);
                        }
                    }
                }
            }
        }
        for (own, set) in sets.iter().enumerate() {
            let number = |name: &str| {
                Some((first + if name.is_empty() { own } else { number_of(name)? }) as u32)
            };
            self.add_set(set, (first + own) as u32, &number);
        }
        Ok(())
    }

    /// Adds the rules of one of CLDR's rule sets.
    fn add_set(&mut self, set: &syntax::Set, own: u32, number: &dyn Fn(&str) -> Option<u32>) {
        let numbered: Vec<_> = set
            .rules
            .iter()
            .filter_map(|rule| Some((rule.value.parse::<u64>().ok()?, rule)))
            .collect();
        let mut previous = 0..0;
        for (index, &(base, rule)) in numbered.iter().enumerate() {
            let values = base..numbered.get(index + 1).map_or(u64::MAX, |next| next.0);
            let divisor = rule.radix.pow(base.checked_ilog(rule.radix).unwrap_or(0));
            let start = self.grammar.rules.len();
            for wording in &rule.wordings {
                let has_remainder =
                    wording.pieces.iter().any(|piece| matches!(piece, Piece::Number('→', _)));
                // A rule that starts past a multiple leaves the later multiples to the one before it.
                let starts_round = base.is_multiple_of(divisor);
                if !starts_round && has_remainder {
                    for earlier in previous.clone() {
                        let round = Rule {
                            values: values.clone(),
                            is_round: Some(true),
                            ..self.grammar.rules[earlier].clone()
                        };
                        if round.divisor == divisor
                            && self.grammar.rules[earlier].is_round != Some(false)
                        {
                            self.grammar.rules.push(round);
                        }
                    }
                } else if !starts_round && wording.has_optional == Some(false) {
                    continue;
                }
                let is_round = if starts_round {
                    wording.has_optional.map(|has| !has)
                } else {
                    has_remainder.then_some(false)
                };
                let rule = Rule {
                    set: own,
                    values: values.clone(),
                    divisor,
                    is_round,
                    is_variant: false,
                    parts: Vec::new(),
                };
                self.add_wording(rule, &wording.pieces, number);
            }
            previous = start..self.grammar.rules.len();
        }
    }

    fn add_wording(
        &mut self,
        mut rule: Rule,
        pieces: &[Piece],
        number: &dyn Fn(&str) -> Option<u32>,
    ) {
        let role = self.grammar.roles[rule.set as usize];
        if role == Role::Decimals {
            rule.values.end = rule.values.start.saturating_mul(2);
        }
        let mut rules = vec![rule];
        for piece in pieces {
            let part = match piece {
                Piece::Text(text) => {
                    self.grammar.has_commas |= text.contains(',');
                    let spellings = self.spellings(text);
                    let parts: Vec<_> = spellings
                        .iter()
                        .map(|it| Part::Text(it.as_str().into(), self.word(it)))
                        .collect();
                    let with = |rule: &Rule, (index, part): (usize, &Part)| {
                        let parts = rule.parts.iter().chain([part]).cloned().collect();
                        Rule { parts, is_variant: rule.is_variant || index > 0, ..rule.clone() }
                    };
                    rules = rules
                        .iter()
                        .flat_map(|rule| parts.iter().enumerate().map(move |it| with(rule, it)))
                        .collect();
                    continue;
                }
                Piece::Number(mark, name) => match (mark, number(name)) {
                    (_, None) => return,
                    ('←', Some(set)) if role != Role::Decimals => Part::Multiplier(set),
                    ('←' | '→', Some(set)) => Part::Remainder(set),
                    (_, Some(set)) => Part::Same(set),
                },
            };
            for rule in &mut rules {
                rule.parts.push(part.clone());
            }
        }
        for rule in rules {
            self.note_scale(&rule, role);
            let variants = self.variants_of(&rule);
            self.grammar.rules.push(rule);
            self.grammar.rules.extend(variants);
        }
    }

    /// Returns the everyday forms of a rule, which are read but not spelled.
    fn variants_of(&mut self, rule: &Rule) -> Vec<Rule> {
        let mut forms = vec![Rule { is_variant: true, ..rule.clone() }];
        let without_first = |rule: &Rule| Rule { parts: rule.parts[1..].to_vec(), ..rule.clone() };
        match rule.parts[..] {
            // The remainder only chooses a link before the number, and may choose none.
            [Part::Remainder(_), Part::Same(_)] => forms.push(without_first(&forms[0])),
            // A `one` before a hundred or a thousand may be said or left out.
            [Part::Multiplier(_), Part::Text(_, Some(_)), ..]
                if matches!(rule.divisor, 100 | 1000 | 10_000)
                    && rule.values.start <= 2 * rule.divisor + 1 =>
            {
                let with_one = Rule { values: rule.divisor..2 * rule.divisor, ..forms[0].clone() };
                forms.push(without_first(&with_one));
                forms.extend((rule.values.start >= 2 * rule.divisor).then_some(with_one));
            }
            _ => {}
        }
        if let (Some(link), [_, .., Part::Remainder(_)], 100..) =
            (self.link, &rule.parts[..], rule.divisor)
        {
            let link = Part::Text(link.into(), self.word(link));
            for mut linked in forms.clone() {
                linked.parts.insert(linked.parts.len() - 1, link.clone());
                forms.push(linked);
            }
        }
        forms.split_off(1)
    }

    /// Takes the last word of a rule such as `←← millones` as one that can follow digits.
    fn note_scale(&mut self, rule: &Rule, role: Role) {
        let is_scale = role == Role::Cardinal
            && rule.divisor >= 1000
            && rule.divisor == 10u64.pow(rule.divisor.ilog10());
        let word = match &rule.parts[..] {
            [Part::Multiplier(_), Part::Text(text, _)] => Some(&text[..]),
            [Part::Text(text, _)] if rule.values.start == rule.divisor => text.rsplit(' ').next(),
            _ => None,
        };
        if let Some(word) = word.filter(|_| is_scale) {
            self.define(word, Meaning::Scale(rule.divisor.ilog10()));
        }
    }

    /// Returns a text, and its everyday variants.
    fn spellings(&self, text: &str) -> Vec<String> {
        let mut spellings = vec![text.to_owned()];
        for (usual, other) in &self.variants {
            let others: Vec<_> = spellings
                .iter()
                .filter(|it| it.contains(usual))
                .map(|it| it.replace(usual, other))
                .collect();
            spellings.extend(others);
        }
        spellings
    }

    /// Records what a word means by itself.
    fn define(&mut self, text: &str, meaning: Meaning) {
        for spelling in self.spellings(text) {
            if let Some(word) = self.word(&spelling) {
                let meanings = &mut self.grammar.words[word as usize].meanings;
                meanings.extend((!meanings.contains(&meaning)).then_some(meaning));
            }
        }
    }

    /// Returns the number of the word that a text is once it is normalized, if anything is left of
    /// it.
    fn word(&mut self, text: &str) -> Option<u32> {
        if let Some(&known) = self.by_text.get(text) {
            return known;
        }
        let mut key = Untraced::default();
        // The normalizer drops a mark that begins a text, and a rule may give only an ending.
        let points: Vec<_> = "x".chars().chain(text.chars()).map(u32::from).collect();
        self.normalizer.normalize(&points, &mut self.scratch, &mut key);
        let key: Vec<_> = key.0.into_iter().skip(1).filter(|&byte| byte != b' ').collect();
        let words = &mut self.grammar.words;
        let number = (!key.is_empty()).then(|| {
            *self.by_key.entry(key).or_insert_with_key(|key| {
                words.push(Word { key: key.clone(), meanings: Vec::new() });
                words.len() as u32 - 1
            })
        });
        self.by_text.insert(text.into(), number);
        number
    }
}

impl Grammar {
    /// Returns each way in which a set spells a number. They differ only in their plural forms.
    pub fn spell(&self, set: u32, value: u64) -> Vec<String> {
        self.spell_within(set, value, 32)
    }

    /// Spells a value in a rule set, with a limit on the depth of recursion.
    fn spell_within(&self, set: u32, value: u64, depth: usize) -> Vec<String> {
        const MOST: usize = 27;
        let own = &self.rules[self.rules.partition_point(|rule| rule.set < set)..];
        let own = own.iter().take_while(|rule| rule.set == set && depth > 0);
        let spell = |rule: &Rule| {
            rule.parts.iter().fold(vec![String::new()], |starts, part| {
                let ends = match *part {
                    Part::Text(ref text, _) => vec![text.to_string()],
                    Part::Multiplier(set) => {
                        self.spell_within(set, value / rule.divisor, depth - 1)
                    }
                    Part::Remainder(set) => self.spell_within(set, value % rule.divisor, depth - 1),
                    Part::Same(set) => self.spell_within(set, value, depth - 1),
                };
                starts
                    .iter()
                    .flat_map(|start| ends.iter().map(move |end| format!("{start}{end}")))
                    .take(MOST)
                    .collect()
            })
        };
        own.filter(|rule| !rule.is_variant && rule.applies_to(value))
            .flat_map(spell)
            .take(MOST)
            .collect()
    }
}
