//! Writes the hypothesis in whichever way, of those that say the same words, is nearest to the
//! reference.
//!
//! `two fifty` may be `250`, `2:50` or `$2.50`, and only the other side can tell which. So the two
//! sides are aligned, and around each run of errors that might be a matter of writing, both become
//! lattices of their readings. The cheapest path through the two is the new hypothesis. The
//! reference never changes, and a stretch is rewritten only if that adds no error.

mod among;
mod bounds;
mod cldr;
mod digit_strings;
mod english;
mod lattice;
mod line;
mod pair;
mod rewriter;
mod rows;
mod search;
mod spacing;
mod windows;
mod writing;

use std::ops::Range;
use std::sync::Arc;

pub use cldr::NumberRules;
pub(crate) use line::{Line, Spellings};
pub(crate) use pair::Rewritten;
pub(crate) use rewriter::PairRewriter;
pub(crate) use rows::Group;
pub(crate) use writing::{Token, Writing};

use crate::columns::points_of_utf8;
use crate::{Aligner, Language, Lexicon, Op, Result, Runner, Span};
use lattice::{Lattice, Origin};
use search::{Goal, Search, Step};
use windows::{Need, Stretch};

/// A longer stretch is searched in parts of this many tokens a side, which keeps the time linear.
const LONGEST_PART: usize = 64;

/// A part also ends after this many bytes of numerals, since each digit is a node.
const MOST_DIGITS_IN_PART: usize = 400;

/// The filters try each token of a run against all of the other side's, so a longer run skips them.
const LONGEST_FILTERED: usize = 48;

/// How many tokens a side are passed over where a part's search gets nowhere.
const SKIPPED: usize = 10;

/// The readings of one language.
#[derive(Clone)]
pub struct Reconciler {
    readings: Readings,
    spacing: spacing::Rule,
}

#[derive(Clone)]
enum Readings {
    English(Box<english::English>),
    /// With no rules, only spacing and the grouping of digits are forgiven.
    Cldr(Arc<NumberRules>),
}

/// One thread's buffers.
#[derive(Default)]
pub(crate) struct Workspace {
    pub lines: [Line; 2],
    pub writing: Writing,
    lattices: [Lattice; 2],
    search: Search,
    path: Vec<Step>,
    windows: Vec<Stretch>,
    english: english::Scratch,
    runs: Runs,
    aligner: Aligner,
}

/// What `need` finds, and its buffer.
#[derive(Default)]
pub(crate) struct Runs {
    /// The runs of the last pair that might be repaired.
    suspects: Vec<Stretch>,
    chart: cldr::Chart,
}

impl Reconciler {
    /// Makes a language's reconciler. English ignores `rules`. Key terms need `joins_words` off.
    pub fn new(language: &Language, rules: Arc<NumberRules>, joins_words: bool) -> Self {
        let (readings, apart): (_, &[_]) = match language.code() {
            "en" => {
                (Readings::English(english::English::new(language).into()), &["a", "no", "not"])
            }
            _ => (Readings::Cldr(rules), &[]),
        };
        Self { readings, spacing: spacing::Rule { joins_words, apart } }
    }

    /// Finds the runs of errors that might be repaired, in an alignment that is `skipped` hits and
    /// then `ops`. Returns the most that any of them needs.
    #[inline]
    pub(crate) fn need(
        &self,
        sides: [Spellings; 2],
        ops: &[Op],
        skipped: usize,
        found: &mut Runs,
    ) -> Need {
        found.suspects.clear();
        let mut most = Need::Nothing;
        for run in windows::runs(ops, skipped) {
            let need = self.need_of(sides, &run, &mut found.chart);
            if need != Need::Nothing {
                let ops = skipped + run.ops.start..skipped + run.ops.end;
                found.suspects.push(Stretch { ops, need, ..run });
                most = most.max(need);
            }
        }
        most
    }

    /// Returns what must be read to repair one run of errors.
    #[inline]
    fn need_of(&self, sides: [Spellings; 2], run: &Stretch, chart: &mut cldr::Chart) -> Need {
        if run.ops.len() > LONGEST_FILTERED {
            return Need::Sources;
        }
        let may_repair = match &self.readings {
            Readings::English(_) => english::may_repair(sides, run),
            Readings::Cldr(rules) => rules.may_repair(sides, run, chart),
        };
        if may_repair { Need::Sources } else { spacing::need(sides, run) }
    }

    /// Repairs the runs that `need` found in `ops`, the alignment of the workspace's lines.
    /// Says whether anything changed, in which case the workspace's writing is the new hypothesis.
    ///
    /// With `counts_characters`, no change is made that adds to the errors by character.
    pub(crate) fn reconcile(
        &self,
        ops: &[Op],
        counts_characters: bool,
        workspace: &mut Workspace,
        runner: &Runner,
    ) -> Result<bool> {
        let mut windows = std::mem::take(&mut workspace.windows);
        windows.clear();
        let reference = workspace.lines[0].spellings();
        for run in workspace.runs.suspects.drain(..) {
            windows::add_window(&mut windows, run, ops, reference);
        }
        workspace.writing.clear();
        let (mut done, mut has_changed) = (0, false);
        for window in &windows {
            workspace.writing.keep(done..window.tokens[1].start);
            done = window.tokens[1].start;
            let start = workspace.writing.tokens.len();
            let errors = ops[window.ops.clone()].iter().filter(|&&op| op != Op::Hit).count();
            let is_exact = spacing::join_whole(
                &workspace.lines,
                window,
                ops,
                self.spacing,
                &mut workspace.writing,
            ) || {
                // With as many errors, a new writing wins only by setting like forms together.
                let most = errors - usize::from(!window.has_mixed_forms(ops, &workspace.lines));
                self.rewrite(window, most, workspace, runner)?
            };
            let is_new =
                workspace.writing.tokens[start..].iter().any(|it| matches!(it, Token::New(..)));
            if is_new
                && (is_exact || workspace.word_errors(window, start, runner)? <= errors)
                && !(counts_characters && workspace.adds_character_errors(window, start, runner)?)
            {
                (done, has_changed) = (window.tokens[1].end, true);
            } else {
                workspace.writing.tokens.truncate(start);
            }
        }
        workspace.writing.keep(done..workspace.lines[1].len());
        workspace.windows = windows;
        Ok(has_changed)
    }

    /// Appends some tokens of the hypothesis to the writing. Says whether one search held them all,
    /// in which case it appends none unless they have at most so many `errors`.
    fn rewrite(
        &self,
        window: &Stretch,
        errors: usize,
        workspace: &mut Workspace,
        runner: &Runner,
    ) -> Result<bool> {
        let mut rest = window.tokens.clone();
        let first_part = |rest: &[Range<usize>; 2], lines: &[Line; 2]| {
            [0, 1].map(|side| {
                let mut digits = 0;
                let fits = |&at: &usize| {
                    let token = lines[side].token(at);
                    digits += if line::is_numeral(token) {
                        token.len().min(digit_strings::MOST_DIGITS)
                    } else {
                        0
                    };
                    digits <= MOST_DIGITS_IN_PART
                };
                rest[side].start
                    ..rest[side].start
                        + rest[side].clone().take(LONGEST_PART).take_while(fits).count()
            })
        };
        let mut is_exact = true;
        loop {
            let part = first_part(&rest, &workspace.lines);
            let is_last = part == rest;
            is_exact &= is_last;
            self.read(&part, window.need, workspace);
            let Workspace { lattices, search, path, writing, .. } = workspace;
            let most = if is_exact { errors } else { LONGEST_PART };
            search.run(
                lattices.each_ref(),
                if is_last { Goal::End(most as u32) } else { Goal::Furthest },
                path,
            );
            if is_last {
                writing.follow(lattices.each_ref(), path);
                return Ok(is_exact);
            }
            let is_between_tokens =
                |step: &Step| (0..2).all(|side| lattices[side].is_boundary(step.to.nodes[side]));
            // The end of a part may cut a number in two, so its path is trusted only so far.
            let is_far = |step: &Step| {
                is_between_tokens(step)
                    && (0..2).any(|side| {
                        part[side] != rest[side]
                            && 8 * step.to.nodes[side] as usize >= 5 * part[side].len()
                    })
            };
            path.truncate(path.iter().position(is_far).map_or(path.len(), |last| last + 1));
            writing.follow(lattices.each_ref(), path);
            let taken = path.last().map_or([0, 0], |step| step.to.nodes);
            (0..2).for_each(|side| rest[side].start += taken[side] as usize);
            // Only errors lie ahead, which are left as they are.
            let skipped = if taken == [0, 0] { SKIPPED } else { 0 };
            let [reference, hypothesis] =
                rest.each_ref().map(|side| side.end.min(side.start + skipped));
            writing.keep(rest[1].start..hypothesis);
            (rest[0].start, rest[1].start) = (reference, hypothesis);
            runner.check()?;
        }
    }

    /// Makes the lattices of some tokens of each side.
    fn read(&self, tokens: &[Range<usize>; 2], need: Need, workspace: &mut Workspace) {
        let Workspace { lines, lattices, english, runs, .. } = workspace;
        (0..2).for_each(|side| lattices[side].load(&lines[side], tokens[side].clone()));
        match &self.readings {
            _ if need == Need::Tokens => {
                for (line, lattice) in lines.iter().zip(&mut *lattices) {
                    for at in lattice.tokens() {
                        lattice.span = line.span(at);
                        lattice.add_own(at, Origin::Said);
                    }
                }
            }
            Readings::English(rules) => rules.read(lines, lattices, self.spacing, english),
            Readings::Cldr(rules) => rules.read(lines, lattices, &mut runs.chart),
        }
        let [reference, hypothesis] = lattices;
        spacing::add_joins(&lines[0], self.spacing, need == Need::Sources, reference, hypothesis);
        spacing::add_joins(&lines[1], self.spacing, need == Need::Sources, hypothesis, reference);
        if spacing::has_spelling(&lines[0], tokens[0].clone()) {
            spacing::add_letters(&lines[1], hypothesis);
        }
        if let (Readings::English(_), Need::Sources) = (&self.readings, need) {
            english::read_gaps(lines, lattices);
        }
    }
}

impl Workspace {
    pub fn spelling(&self, token: &Token) -> &[u8] {
        match token {
            Token::Kept(at) => self.lines[1].token(*at),
            Token::New(place, _) => &self.writing.text[place.clone()],
        }
    }

    pub fn span(&self, token: &Token) -> Span {
        match *token {
            Token::Kept(at) => self.lines[1].span(at),
            Token::New(_, span) => span,
        }
    }

    /// Returns the distance between a window's reference and the writing from `start` on.
    fn word_errors(&mut self, window: &Stretch, start: usize, runner: &Runner) -> Result<usize> {
        let mut lexicon = Lexicon::default();
        let reference = Vec::from_iter(
            window.tokens[0].clone().map(|at| lexicon.intern(self.lines[0].token(at))),
        );
        let written = Vec::from_iter(
            self.writing.tokens[start..].iter().map(|it| lexicon.intern(self.spelling(it))),
        );
        self.aligner.distance(&reference, &written, runner)
    }

    fn adds_character_errors(
        &mut self,
        window: &Stretch,
        start: usize,
        runner: &Runner,
    ) -> Result<bool> {
        // Spaces are left out, since not every one is counted. The aligner needs small numbers.
        let mut numbers = foldhash::HashMap::default();
        let mut characters = |tokens: &mut dyn Iterator<Item = &[u8]>| {
            Vec::from_iter(tokens.flat_map(points_of_utf8).map(|point| {
                let next = numbers.len() as u32;
                *numbers.entry(point).or_insert(next)
            }))
        };
        let [reference, before] = [0, 1].map(|side| {
            characters(&mut window.tokens[side].clone().map(|at| self.lines[side].token(at)))
        });
        let after =
            characters(&mut self.writing.tokens[start..].iter().map(|it| self.spelling(it)));
        Ok(self.aligner.distance(&reference, &after, runner)?
            > self.aligner.distance(&reference, &before, runner)?)
    }
}
