//! Normalizes the two texts of a pair, and reconciles them.

use fearless_simd::Simd;

use super::windows::Need;
use super::{Line, Reconciler, Spellings, Token, Workspace};
use crate::align::edit::Sentence;
use crate::columns::{points_of_utf8, push_utf8};
use crate::normalize::{Normalizer, Output, Rewriter, Traced};
use crate::text::{SIDES, Splitter, check_length, for_each_word_token, is_written_unspaced};
use crate::{Aligner, Error, Op, Pipeline, Result, Runner, Span, Split, Text, Unit};

/// One thread's buffers.
#[derive(Default)]
pub struct PairRewriter {
    rewriters: [Option<Box<Rewriter>>; 2],
    sentence: Sentence,
    aligner: Aligner,
    /// The alignment by word of the pair that was read last, but for some hits at its ends.
    ops: Vec<Op>,
    starts: [Vec<u32>; 2],
    /// Whether a changed hypothesis must know its origins.
    pub traces: bool,
    sources: Sources,
}

/// What is needed only where the tokens alone cannot rule a change out.
#[derive(Default)]
struct Sources {
    rewriter: Option<Box<Rewriter>>,
    workspace: Workspace,
    normalized: Traced,
    /// Where each token of the hypothesis is in `normalized`.
    places: Vec<std::ops::Range<usize>>,
    ops: Vec<Op>,
    reconciled: Traced,
}

/// A pair as it is just before it is cut.
pub struct Rewritten<'a> {
    pub texts: [Text<'a>; 2],
    /// The hypothesis, with its origins if the rewriter `traces`, if reconciling changed it.
    pub changed: Option<&'a Traced>,
    /// If the splitter holds the pair as its pipeline cuts it: the errors of its alignment among
    /// some hits, and the number of tokens on each side.
    pub aligned: Option<(&'a [Op], [usize; 2])>,
}

impl PairRewriter {
    #[inline(always)]
    pub fn rewrite<'a, S: Simd>(
        &'a mut self,
        simd: S,
        texts: [Text<'a>; 2],
        (pipeline, reconciler): (&Pipeline, &Reconciler),
        splitter: &mut Splitter,
        row: usize,
        runner: &Runner,
    ) -> Result<Rewritten<'a>> {
        let Self { rewriters: [first, second], sentence, aligner, ops, starts, traces, sources } =
            self;
        let Some(normalizer) = &pipeline.normalizer else {
            return Err(Error::Mismatch("reconciling needs a normalizer"));
        };
        let mut normalized = texts;
        for (side, rewriter) in [first, second].into_iter().enumerate() {
            check_length(texts[side], pipeline.split.unit, SIDES[side], row)?;
            let rewriter = rewriter.get_or_insert_with(|| Rewriter::boxed(simd.level()));
            let invalid = |_| Error::InvalidUtf8 { side: SIDES[side], row };
            normalized[side] = rewriter.rewrite(normalizer, texts[side]).map_err(invalid)?;
        }
        let is_by_word = pipeline.split.unit.is_by_word();
        let by_word = if is_by_word { pipeline.split } else { Split::canonical(Unit::Mixed) };
        let (skipped, lengths) = splitter.align_words(
            simd,
            normalized,
            by_word,
            (sentence, aligner),
            ops,
            row,
            runner,
        )?;
        let mut changed = None;
        if ops.iter().any(|&op| op != Op::Hit) {
            let [reference, hypothesis] = starts;
            let sides = [(0, reference), (1, hypothesis)].map(
                #[inline(always)]
                |(side, starts)| Spellings {
                    text: splitter.word_starts(simd, side, starts),
                    starts,
                },
            );
            let skipped = sides[0].starts.partition_point(|&start| (start as usize) < skipped);
            let need = reconciler.need(sides, ops, skipped, &mut sources.workspace.chart);
            if need != Need::Nothing {
                sources.ops.clear();
                sources.ops.resize(skipped, Op::Hit);
                sources.ops.extend_from_slice(ops);
                let passed = sources.ops.iter().filter(|&&op| op != Op::Insert).count();
                sources.ops.extend(std::iter::repeat_n(Op::Hit, lengths[0] - passed));
                let (texts, normalizer) = if *traces || need == Need::Sources {
                    (texts, Some(&**normalizer))
                } else {
                    (normalized, None)
                };
                changed = sources.reconcile(
                    texts,
                    (normalizer, reconciler),
                    pipeline.split.unit,
                    lengths,
                    runner,
                )?;
            }
        }
        Ok(Rewritten {
            texts: [normalized[0], changed.map_or(normalized[1], |it| Text::Ucs4(&it.points))],
            changed,
            aligned: (is_by_word && changed.is_none()).then_some((ops, lengths)),
        })
    }
}

impl Sources {
    /// With no normalizer, the texts have been normalized, and stand for their own sources.
    #[inline(never)]
    fn reconcile(
        &mut self,
        texts: [Text; 2],
        (normalizer, reconciler): (Option<&Normalizer>, &Reconciler),
        unit: Unit,
        lengths: [usize; 2],
        runner: &Runner,
    ) -> Result<Option<&Traced>> {
        let Self { rewriter, workspace, normalized, places, ops, .. } = self;
        let rewriter = rewriter.get_or_insert_with(|| Rewriter::boxed(runner.level()));
        for (text, line) in texts.into_iter().zip(&mut workspace.lines) {
            // The text has been read once already, so it is valid.
            let _ = text.decode(&mut line.source);
            normalized.clear();
            match (normalizer, text.as_ascii()) {
                (Some(normalizer), Some(ascii)) => {
                    rewriter.normalize(normalizer, ascii, normalized);
                }
                (Some(normalizer), None) => {
                    rewriter.normalize(normalizer, &line.source, normalized);
                }
                (None, _) => normalized.copy_from(&line.source),
            }
            line.clear_tokens();
            places.clear();
            for_each_word_token(&normalized.points, unit, |place| {
                let span = normalized.origins[place.start].union(normalized.origins[place.end - 1]);
                line.push(span, |text| {
                    normalized.points[place.clone()]
                        .iter()
                        .for_each(|&point| push_utf8(text, point));
                });
                places.push(place);
            });
        }
        // The memory behind an Arrow column is its owner's, who might have changed it since.
        let is_as_aligned = workspace.lines.each_ref().map(Line::len) == lengths;
        if !is_as_aligned || !reconciler.reconcile(ops, !unit.is_by_word(), workspace, runner)? {
            return Ok(None);
        }
        self.join(unit);
        Ok(Some(&self.reconciled))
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
