//! Gives the steps of alignments their words and their places, for everything that shows them.

use foldhash::HashMap;

use super::error_align::HypothesisSpan;
use super::{Alignments, Step};
use crate::{Lexicon, Op, OwnedTexts, Result, Rows, Runner, Span, Text, Texts};

/// Says what a piece of text is compared as. It is asked only about an error alignment: of what
/// lies between two tokens, and of the letters of a token whose length the normalizer changed.
pub type FormOf<'a> = &'a (dyn Fn(&[u32]) -> Vec<u32> + Sync);

/// A step, with what each side shows.
pub struct Described {
    pub step: Step,
    /// Numbers for `View::spell`. A side that has nothing has none.
    pub words: [Option<u32>; 2],
    pub spans: [Span; 2],
}

/// One run of neighbouring errors, and how often it was made.
pub struct Confusion {
    /// Each side's words in the run. One side may have none.
    pub words: [Vec<u32>; 2],
    pub count: u64,
}

/// The steps of many rows, with no struct for each.
#[derive(Default)]
pub struct StepColumns {
    pub kinds: Rows<Op>,
    /// For each step, one more than the number of each side's word, or 0 if it has none.
    pub words: [Vec<u32>; 2],
    /// The spans of the steps in which each side has a word.
    pub spans: [Rows<Span>; 2],
}

pub struct View<'a> {
    alignments: &'a Alignments,
    rows: Vec<usize>,
    /// The spans of the tokens of `rows`, for each side.
    spans: Option<[Rows<Span>; 2]>,
    form_of: FormOf<'a>,
    /// Words that are no token: compounds, and parts. They are numbered after the lexicon's.
    phrases: Lexicon,
    /// Whether a hyphen shows where a part was cut from its word.
    pub marks_cuts: bool,
}

impl<'a> View<'a> {
    /// A view of `rows`, each of which is below the number of alignments.
    pub fn new(
        alignments: &'a Alignments,
        rows: Vec<usize>,
        form_of: FormOf<'a>,
        runner: &Runner,
    ) -> Result<Self> {
        let [references, hypotheses] = alignments.sides();
        let spans = Some([references.spans(&rows, runner)?, hypotheses.spans(&rows, runner)?]);
        Ok(Self { rows, spans, form_of, ..Self::without_spans(alignments) })
    }

    /// A view of all rows, in which every span is empty. It is much quicker to make.
    pub fn without_spans(alignments: &'a Alignments) -> Self {
        let (rows, phrases) = ((0..alignments.len()).collect(), Lexicon::default());
        Self {
            alignments,
            rows,
            spans: None,
            form_of: &<[u32]>::to_vec,
            phrases,
            marks_cuts: false,
        }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn lexicon(&self) -> &'a Lexicon {
        self.alignments.sides()[0].lexicon()
    }

    /// How many words have a number so far.
    pub fn word_count(&self) -> usize {
        self.lexicon().len() + self.phrases.len()
    }

    /// Calls `read` on the UTF-8 of a word.
    pub fn spell<R>(&self, word: u32, read: impl FnOnce(&[u8]) -> R) -> R {
        match word.checked_sub(self.lexicon().len() as u32) {
            None => self.lexicon().with_token(word, read),
            Some(phrase) => self.phrases.with_token(phrase, read),
        }
    }

    /// The span of a token of the view's row at `index`.
    pub fn span(&self, index: usize, side: usize, token: usize) -> Span {
        self.spans.as_ref().map_or_else(Span::default, |spans| spans[side].row(index)[token])
    }

    /// Replaces `steps` with those of the view's row at `index`.
    pub fn describe(&mut self, index: usize, steps: &mut Vec<Described>) {
        let (alignments, row) = (self.alignments, self.rows[index]);
        let ids = alignments.sides().each_ref().map(|side| side.ids().row(row));
        // The hypothesis is decoded once, and only if some part of a token needs it.
        let mut text = Vec::new();
        steps.clear();
        for step in alignments.steps(row) {
            let (mut words, mut spans) = ([None; 2], [Span::default(); 2]);
            for side in (0..2).filter(|&side| step.kind != [Op::Insert, Op::Delete][side]) {
                let tokens = step.tokens[side].clone();
                let [first, last] =
                    [tokens.start, tokens.end - 1].map(|at| self.span(index, side, at));
                spans[side] = first.union(last);
                words[side] = Some(match (step.part.filter(|_| side == 1), &ids[side][tokens]) {
                    (None | Some(HypothesisSpan { is_cut: [false, false], .. }), &[only]) => only,
                    (None, compound) => self.compound(compound),
                    (Some(part), _) => {
                        if text.is_empty() {
                            text = alignments.sides()[1].get(row).to_points();
                        }
                        let (form, span) = self.part(index, part, ids[1], &text);
                        spans[side] = span;
                        self.number(&form)
                    }
                });
            }
            steps.push(Described { step, words, spans });
        }
    }

    fn number(&mut self, word: &[u32]) -> u32 {
        let utf8 = Text::Ucs4(word).to_utf8();
        let known = self.lexicon().id_of(&utf8);
        known.unwrap_or_else(|| self.lexicon().len() as u32 + self.phrases.intern(&utf8))
    }

    fn compound(&mut self, ids: &[u32]) -> u32 {
        let mut words = Vec::new();
        for &id in ids {
            self.lexicon().spell(id, &mut words);
            words.push(' '.into());
        }
        self.number(&words[..words.len() - 1])
    }

    /// The compared form of a part, with whatever lies between its tokens, and its span.
    fn part(
        &self,
        index: usize,
        part: HypothesisSpan,
        ids: &[u32],
        text: &[u32],
    ) -> (Vec<u32>, Span) {
        let hyphen = |is_cut: bool| (is_cut && self.marks_cuts).then_some(u32::from('-'));
        let (mut joined, mut span) = (Vec::from_iter(hyphen(part.is_cut[0])), Span::default());
        let written = |span: Span| text.get(span.range()).unwrap_or_default();
        for token in part.first_token..=part.last_token {
            let (mut form, place) = (Vec::new(), self.span(index, 1, token as usize));
            self.lexicon().spell(ids[token as usize], &mut form);
            let mut kept = 0..form.len();
            if token == part.first_token {
                kept.start = part.start as usize;
                span.start = place.start + self.offset(written(place), &form, kept.start, false);
            } else {
                match written(Span { start: span.end, end: place.start }) {
                    between @ ([] | [0x20]) => joined.extend(between),
                    between => joined.extend((self.form_of)(between)),
                }
            }
            if token == part.last_token {
                kept.end = part.stop as usize;
            }
            span.end = place.start + self.offset(written(place), &form, kept.end, true);
            joined.extend(form.get(kept).unwrap_or_default());
        }
        joined.extend(hyphen(part.is_cut[1]));
        (joined, span)
    }

    /// Where an offset into a token's compared form lies in the token as it is written.
    fn offset(&self, written: &[u32], form: &[u32], offset: usize, is_end: bool) -> u32 {
        if is_end && offset == form.len() {
            return written.len() as u32;
        }
        if offset == 0 || written.len() == form.len() {
            return offset as u32;
        }
        // The normalizer changed the length, as `ß` to `ss` does. A cut letter goes to both sides.
        let mut reached = 0;
        let before = written.iter().take_while(|&&letter| {
            reached += (self.form_of)(&[letter]).len();
            if is_end { reached < offset } else { reached <= offset }
        });
        let last = written.len().saturating_sub(usize::from(!is_end));
        (before.count() + usize::from(is_end)).min(last) as u32
    }

    pub fn columns(&mut self, runner: &Runner) -> Result<StepColumns> {
        let (mut columns, mut steps) = (StepColumns::default(), Vec::new());
        for index in 0..self.len() {
            self.describe(index, &mut steps);
            columns.kinds.open_row().extend(steps.iter().map(|described| described.step.kind));
            columns.kinds.end_row();
            for side in 0..2 {
                let words = steps.iter().map(|step| step.words[side].map_or(0, |word| word + 1));
                columns.words[side].extend(words);
                let spans =
                    steps.iter().filter_map(|step| step.words[side].and(Some(step.spans[side])));
                columns.spans[side].open_row().extend(spans);
                columns.spans[side].end_row();
            }
            if index % 1024 == 0 {
                runner.check()?;
            }
        }
        Ok(columns)
    }

    /// The words by number.
    pub fn into_words(self) -> OwnedTexts {
        OwnedTexts::concat(vec![self.lexicon().texts(), self.phrases.texts()])
    }

    /// Every run of errors, the commonest first, and otherwise in order of first appearance.
    pub fn confusions(&mut self, runner: &Runner) -> Result<Vec<Confusion>> {
        let (mut all, mut numbers, mut steps) = (Vec::new(), HashMap::default(), Vec::new());
        let mut words = [Vec::new(), Vec::new()];
        for index in 0..self.len() {
            self.describe(index, &mut steps);
            for run in steps.split(|it| it.step.kind == Op::Hit).filter(|run| !run.is_empty()) {
                for (side, own) in words.iter_mut().enumerate() {
                    own.clear();
                    own.extend(run.iter().filter_map(|it| it.words[side]));
                }
                let number = numbers.get(&words).copied().unwrap_or(all.len());
                if number == all.len() {
                    numbers.insert(words.clone(), number);
                    all.push(Confusion { words: words.clone(), count: 0 });
                }
                all[number].count += 1;
            }
            if index % 1024 == 0 {
                runner.check()?;
            }
        }
        all.sort_by_key(|confusion| std::cmp::Reverse(confusion.count));
        Ok(all)
    }
}
