//! Follows each character of a text through a pipeline, to say where a token came from.

use std::ops::Range;

use super::graphemes::{for_each_cluster, for_each_mixed_token};
use super::normalize::{Rewriter, Traced};
use super::origins::origins_by_alignment;
use super::tidy::tidy;
use super::traits::{Traits, is_white_space};
use super::{Pipeline, Span, Split, Splitter, Unit};
use crate::reconcile::PairRewriter;
use crate::{Aligner, Result, Runner, Text};

#[derive(Default)]
pub struct Tracer {
    rewriter: Option<Box<Rewriter>>,
    reconciling: Option<(Box<PairRewriter>, Box<Splitter>)>,
    aligner: Aligner,
    source: Vec<u32>,
    /// The text that was traced last, as it is just before it is cut.
    traced: Traced,
    traits: Traits,
    tidier: Tidier,
}

impl Tracer {
    /// Appends the span of each token of the text that was traced last.
    pub fn token_spans(&self, unit: Unit, spans: &mut Vec<Span>) {
        let (points, emit) = (&self.traced.points, |token| spans.push(self.origin(token)));
        // With no traits, each code point is a cluster and each word a mixed token.
        match unit {
            Unit::Word | Unit::Mixed => for_each_mixed_token(points, 0, emit),
            Unit::Char => for_each_cluster(points, 0, emit),
            Unit::Grapheme => for_each_cluster(points, self.traits, emit),
        }
    }

    /// Appends the span of each token that a pipeline makes of a text by itself.
    pub fn locate(&mut self, text: Text, pipeline: &Pipeline, spans: &mut Vec<Span>) {
        match (&pipeline.normalizer, &pipeline.reconciler, pipeline.split.unit) {
            // A normalizer whose words are reconciled leaves nothing to tidy.
            (Some(normalizer), Some(_), Unit::Word) => {
                // The text has been read once already, so it is valid.
                let words = self.rewriter.get_or_insert_default().rewrite_words(normalizer, text);
                spans.extend(
                    words.map_or(&[][..], |words| words.1).iter().map(|&it| Span::from(it)),
                );
            }
            // Tidying leaves printable ASCII as it is.
            (None, _, Unit::Word | Unit::Mixed) if text.as_ascii().is_some_and(is_printable) => {
                let _ = text.decode(&mut self.source);
                for_each_mixed_token(&self.source, 0, |at| spans.push(Span::new(at.start, at.end)));
            }
            (.., unit) => {
                self.trace(text, pipeline);
                self.token_spans(unit, spans);
            }
        }
    }

    pub fn trace(&mut self, text: Text, pipeline: &Pipeline) {
        // The text has been read once already, so it is valid.
        let _ = text.decode(&mut self.source);
        self.traced.clear();
        match &pipeline.normalizer {
            None => self.traced.copy_from(&self.source),
            Some(normalizer) => {
                let rewriter = self.rewriter.get_or_insert_default();
                rewriter.trace(normalizer, text, &self.source, &mut self.traced);
            }
        }
        self.traits = self.tidier.tidy(&mut self.traced, pipeline.split);
    }

    /// Traces the hypothesis of a pair, as it is reconciled with its reference.
    pub fn trace_hypothesis(
        &mut self,
        pair: [Text; 2],
        pipeline: &Pipeline,
        runner: &Runner,
    ) -> Result<()> {
        let (rewriter, splitter) = self
            .reconciling
            .get_or_insert_with(|| (PairRewriter::boxed(runner.level()), Box::default()));
        let changed = match &pipeline.reconciler {
            Some(reconciler) => rewriter.trace(pair, (pipeline, reconciler), splitter, runner)?,
            None => None,
        };
        match changed {
            Some(traced) => {
                self.traced.points.clone_from(&traced.points);
                self.traced.origins.clone_from(&traced.origins);
                self.traits = self.tidier.tidy(&mut self.traced, pipeline.split);
            }
            None => self.trace(pair[1], pipeline),
        }
        Ok(())
    }

    /// Traces a function that says nothing of where its output came from.
    pub fn trace_by_alignment(&mut self, text: Text, output: Text, runner: &Runner) -> Result<()> {
        let Traced { points, origins } = &mut self.traced;
        let _ = (text.decode(&mut self.source), output.decode(points));
        *origins = origins_by_alignment(&self.source, points, &mut self.aligner, runner)?;
        Ok(())
    }

    /// Where in the source some code points of the traced text came from.
    pub fn origin(&self, points: Range<usize>) -> Span {
        let origins = &self.traced.origins;
        match origins.get(points.clone()).unwrap_or_default() {
            [first, .., last] => first.union(*last),
            [only] => *only,
            [] => {
                let before = origins[..points.start.min(origins.len())].last();
                before.map_or_else(Span::default, |span| Span { start: span.end, end: span.end })
            }
        }
    }
}

fn is_printable(ascii: &[u8]) -> bool {
    ascii.iter().fold(true, |all, &byte| all & (byte >= b' '))
}

/// `tidy`, for a text whose characters have origins.
#[derive(Default)]
pub struct Tidier {
    before: Vec<u32>,
    spare: Vec<u32>,
    origins: Vec<Span>,
}

impl Tidier {
    pub fn tidy(&mut self, traced: &mut Traced, split: Split) -> Traits {
        if split.nfc {
            traced.compose();
        }
        self.before.clone_from(&traced.points);
        let traits = tidy(&mut traced.points, &mut self.spare, split);
        if traced.points == self.before {
            return traits;
        }
        // The rest of tidying adds, drops and changes white space, and nothing else.
        std::mem::swap(&mut self.origins, &mut traced.origins);
        let mut unread = self.before.iter().zip(&self.origins).peekable();
        let mut end = 0;
        traced.origins.clear();
        traced.origins.extend(traced.points.iter().map(|&point| {
            let origin = if is_white_space(point) {
                unread.next_if(|&(&old, _)| is_white_space(old))
            } else {
                unread.find(|&(&old, _)| !is_white_space(old))
            };
            let origin = origin.map_or(Span { start: end, end }, |(_, &origin)| origin);
            end = origin.end;
            origin
        }));
        traits
    }
}
