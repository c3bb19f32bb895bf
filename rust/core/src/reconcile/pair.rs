//! Reconciles a pair that has been normalized.

use std::ops::Range;

use fearless_simd::Simd;

use super::windows::Need;
use super::{Reconciler, Spellings, Token, Workspace};
use crate::align::edit::Sentence;
use crate::columns::points_of_utf8;
use crate::normalize::{Bounds, Normalizer, Output, Rewriter, Traced};
use crate::text::{Aligned, Splitter, for_each_word_token, is_written_unspaced};
use crate::{Aligner, Error, Op, Pipeline, Result, Runner, Span, Split, Text, Texts, Unit};

/// One thread's buffers.
#[derive(Default)]
pub struct PairReconciler {
    sentence: Sentence,
    aligner: Aligner,
    /// The alignment by word of the pair that was read last, but for some hits at its ends.
    ops: Vec<Op>,
    starts: [Vec<u32>; 2],
    buffers: RepairBuffers,
}

/// The buffers for a pair whose tokens alone cannot rule a change out.
#[derive(Default)]
struct RepairBuffers {
    /// Whether a changed hypothesis must know its origins.
    traces: bool,
    rewriter: Option<Box<Rewriter>>,
    workspace: Workspace,
    ops: Vec<Op>,
    /// The side that was traced last, and where each of its tokens is in it.
    normalized: Traced,
    places: Vec<Range<usize>>,
    /// The new hypothesis by word, and the source of each of its words.
    words: Vec<u8>,
    spans: Vec<Bounds>,
    reconciled: Traced,
}

/// A pair as it was written, and as it was normalized.
#[derive(Clone, Copy)]
pub struct NormalizedPair<'a> {
    /// The column and the row of each text, which few pairs need to read.
    pub written: [(&'a dyn Texts, usize); 2],
    pub normalized: [Text<'a>; 2],
    pub origins: Origins<'a>,
}

impl NormalizedPair<'_> {
    fn written(&self, side: usize) -> Text<'_> {
        let (column, row) = self.written[side];
        column.get(row)
    }
}

/// What is known of where a normalized pair came from.
#[derive(Clone, Copy)]
pub enum Origins<'a> {
    /// A text whose characters' origins are needed is normalized again.
    Words([&'a [Bounds]; 2]),
    Characters([&'a Traced; 2]),
}

/// A pair as it is just before it is cut.
pub struct Rewritten<'a> {
    pub texts: [Text<'a>; 2],
    pub is_changed: bool,
    /// The source of each token, if the tokens are words whose origins were given.
    pub spans: Option<[&'a [Bounds]; 2]>,
    /// If the splitter holds the pair as its pipeline cuts it, its alignment.
    pub aligned: Option<Aligned<'a>>,
}

impl Pipeline {
    /// Returns the normalizer, which a pipeline that reconciles must have.
    #[inline]
    pub(super) fn normalizer_of_pairs(&self) -> Result<&Normalizer> {
        match &self.normalizer {
            Some(normalizer) => Ok(normalizer),
            None => Err(Error::Mismatch("reconciling needs a normalizer")),
        }
    }
}

impl PairReconciler {
    /// Has each hypothesis that is changed from now on keep its origins, for `traced`.
    pub fn start_tracing(&mut self) {
        self.buffers.traces = true;
    }

    /// Returns the hypothesis that was changed last.
    pub fn traced(&self) -> &Traced {
        &self.buffers.reconciled
    }

    /// Aligns a pair by word, and repairs the errors that are a matter of writing.
    #[inline(always)]
    pub fn reconcile<'a, S: Simd>(
        &'a mut self,
        simd: S,
        pair: NormalizedPair<'a>,
        (pipeline, reconciler): (&Pipeline, &Reconciler),
        splitter: &mut Splitter,
        row: usize,
        runner: &Runner,
    ) -> Result<Rewritten<'a>> {
        let Self { sentence, aligner, ops, starts, buffers } = self;
        let (normalized, unit) = (pair.normalized, pipeline.split.unit);
        let by_word =
            if unit.is_by_word() { pipeline.split } else { Split::canonical(Unit::Mixed) };
        let (skipped, lengths) = splitter.align_words(
            simd,
            normalized,
            by_word,
            (sentence, aligner),
            ops,
            row,
            runner,
        )?;
        let spans = match (pair.origins, unit) {
            (Origins::Words(spans), Unit::Word) => Some(spans),
            _ => None,
        };
        let ops = &ops[..];
        let unchanged = |skipped: usize| {
            let aligned = unit.is_by_word().then_some(Aligned { skipped, ops, lengths });
            Ok(Rewritten { texts: normalized, is_changed: false, spans, aligned })
        };
        if ops.is_empty() {
            return unchanged(0);
        }
        let [ours, theirs] = starts;
        let sides = [splitter.spellings(simd, 0, ours), splitter.spellings(simd, 1, theirs)];
        let skipped = sides[0].starts.partition_point(|&start| (start as usize) < skipped);
        let need = reconciler.need(sides, ops, skipped, &mut buffers.workspace.runs);
        if need == Need::Nothing {
            return unchanged(skipped);
        }
        buffers.load(sides, ops, skipped);
        let how = (pipeline.normalizer_of_pairs()?, reconciler);
        let Some((text, own)) = buffers.repair(pair, how, unit, need, runner)? else {
            return unchanged(skipped);
        };
        let spans = spans.map(|spans| [spans[0], own]);
        Ok(Rewritten { texts: [normalized[0], text], is_changed: true, spans, aligned: None })
    }
}

impl RepairBuffers {
    /// Takes a pair's tokens, whose alignment is `skipped` hits, `ops`, and then hits to the end.
    #[inline(never)]
    fn load(&mut self, sides: [Spellings; 2], ops: &[Op], skipped: usize) {
        (0..2).for_each(|side| self.workspace.lines[side].load(sides[side]));
        let passed = skipped + ops.iter().filter(|&&op| op != Op::Insert).count();
        self.ops.clear();
        self.ops.resize(skipped, Op::Hit);
        self.ops.extend_from_slice(ops);
        self.ops.extend(std::iter::repeat_n(Op::Hit, self.workspace.lines[0].len() - passed));
    }

    /// Returns the new hypothesis, if there is one, and the source of each of its tokens.
    #[inline(never)]
    fn repair(
        &mut self,
        pair: NormalizedPair,
        (normalizer, reconciler): (&Normalizer, &Reconciler),
        unit: Unit,
        need: Need,
        runner: &Runner,
    ) -> Result<Option<(Text<'_>, &[Bounds])>> {
        // By character, the spaces between tokens follow from their origins.
        let traces = self.traces || unit != Unit::Word;
        for side in 0..2 {
            let line = &mut self.workspace.lines[side];
            if traces || need == Need::Sources {
                // The text has been read once already, so it is valid.
                let _ = pair.written(side).decode(&mut line.source);
            }
            match pair.origins {
                Origins::Words(spans) if !traces => {
                    line.place_tokens(spans[side].iter().map(|&it| it.into()));
                }
                _ if traces || need == Need::Sources => {
                    self.place(side, pair, normalizer, unit, runner);
                }
                _ => {}
            }
        }
        if !reconciler.reconcile(&self.ops, !unit.is_by_word(), &mut self.workspace, runner)? {
            return Ok(None);
        }
        self.spans.clear();
        self.spans.extend(
            self.workspace.writing.tokens.iter().map(|it| Bounds::from(self.workspace.span(it))),
        );
        if traces {
            self.join(unit);
            return Ok(Some((Text::Ucs4(&self.reconciled.points), &self.spans)));
        }
        self.words.clear();
        let are_neighbours = |a: &Token, b: &Token| matches!((a, b), (Token::Kept(a), Token::Kept(b)) if a + 1 == *b);
        for run in self.workspace.writing.tokens.chunk_by(are_neighbours) {
            self.words.extend_from_slice(match run[0] {
                Token::Kept(at) => self.workspace.lines[1].phrase(at..at + run.len()),
                Token::New(..) => self.workspace.spelling(&run[0]),
            });
            self.words.push(b' ');
        }
        self.words.pop();
        if self.words.is_ascii() {
            return Ok(Some((Text::Utf8(&self.words), &self.spans)));
        }
        // There may be a lone surrogate, which is no UTF-8.
        self.reconciled.points.clear();
        self.reconciled.points.extend(points_of_utf8(&self.words));
        Ok(Some((Text::Ucs4(&self.reconciled.points), &self.spans)))
    }

    /// Finds the source of each character and each token of one side.
    fn place(
        &mut self,
        side: usize,
        pair: NormalizedPair,
        normalizer: &Normalizer,
        unit: Unit,
        runner: &Runner,
    ) {
        let Self { rewriter, workspace, normalized, places, .. } = self;
        let line = &mut workspace.lines[side];
        normalized.clear();
        if let Origins::Characters(traced) = pair.origins {
            normalized.points.extend_from_slice(&traced[side].points);
            normalized.origins.extend_from_slice(&traced[side].origins);
        } else {
            let rewriter = rewriter.get_or_insert_with(|| Rewriter::boxed(runner.level()));
            rewriter.trace(normalizer, pair.written(side), &line.source, normalized);
        }
        places.clear();
        for_each_word_token(&normalized.points, unit, |place| places.push(place));
        line.place_tokens(
            places.iter().map(|place| {
                normalized.origins[place.start].union(normalized.origins[place.end - 1])
            }),
        );
        places.resize(line.len(), 0..0);
    }

    /// Makes one text of the tokens that were kept and the new ones.
    fn join(&mut self, unit: Unit) {
        let Self { workspace, normalized, places, reconciled: out, .. } = self;
        let is_unspaced = |token: &[u8]| {
            points_of_utf8(token).next().and_then(char::from_u32).is_some_and(is_written_unspaced)
        };
        out.clear();
        let mut previous = None;
        for token in &workspace.writing.tokens {
            let (span, spelling) = (workspace.span(token), workspace.spelling(token));
            if let Some(last) = previous.replace(token) {
                let end = workspace.span(last).end;
                let is_attached = match (last, token) {
                    (&Token::Kept(last), &Token::Kept(at)) => places[last].end == places[at].start,
                    _ => {
                        !unit.is_by_word()
                            && end >= span.start
                            && (is_unspaced(spelling) || is_unspaced(workspace.spelling(last)))
                    }
                };
                if !is_attached {
                    out.push(
                        ' '.into(),
                        if end <= span.start { Span { start: end, end: span.start } } else { span },
                    );
                }
            }
            match *token {
                Token::Kept(at) => {
                    out.points.extend_from_slice(&normalized.points[places[at].clone()]);
                    out.origins.extend_from_slice(&normalized.origins[places[at].clone()]);
                }
                Token::New(..) => points_of_utf8(spelling).for_each(|point| out.push(point, span)),
            }
        }
    }
}
