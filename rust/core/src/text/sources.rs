//! The texts that rows of tokens came from, and where in them each token lies.

use std::sync::Arc;

use super::reconciled::KeptSpans;
use super::tracer::Tracer;
use super::{Pipeline, Span, Tokens};
use crate::{Result, Rows, Runner, SharedTexts, Texts};

/// Where the rows came from.
#[derive(Clone)]
pub enum Sources {
    /// The rows are those of this source.
    One(Arc<Source>),
    /// Some sources, and each row's source and its row there. Taking and joining rewrite that list,
    /// so that doing either many times nests nothing.
    Picked(Arc<[Arc<Source>]>, Arc<[(usize, usize)]>),
}

impl Sources {
    #[inline]
    pub fn all(&self) -> &[Arc<Source>] {
        match self {
            Self::One(source) => std::slice::from_ref(source),
            Self::Picked(sources, _) => sources,
        }
    }

    /// Returns the place of a row's source, and its row there.
    #[inline]
    pub fn pick(&self, row: usize) -> (usize, usize) {
        match self {
            Self::One(_) => (0, row),
            Self::Picked(_, picks) => picks[row],
        }
    }

    /// Returns a row's source, and its row there.
    #[inline]
    pub fn of(&self, row: usize) -> (&Source, usize) {
        let (source, row) = self.pick(row);
        (&self.all()[source], row)
    }
}

/// A column of texts, and how to find its tokens in it.
pub struct Source {
    pub texts: SharedTexts,
    pub locator: Locator,
    /// Spans that were found with the tokens. The locator is asked for a row that has none here.
    pub kept: KeptSpans,
}

/// How to find the spans of a row. Few callers want them, so they are found on request.
pub enum Locator {
    Listed(Rows<Span>),
    /// The tokens are those of this pipeline.
    Split(Pipeline),
    /// The tokens are those of this pipeline, as hypotheses for these references. A row that is
    /// not marked came out as it would have without its reference.
    Reconciled(Pipeline, SharedTexts, Vec<bool>),
    /// Each token of `pieces` was replaced by the row of `table` that has its number.
    Expanded {
        pieces: Tokens,
        table: Tokens,
    },
    /// The tokens were cut from what a pipeline, or else an unknown function, made of the texts.
    Rewritten(Tokens, Option<Pipeline>),
}

impl Source {
    /// Appends the spans of one row.
    pub fn locate(
        &self,
        row: usize,
        tracer: &mut Tracer,
        spans: &mut Vec<Span>,
        runner: &Runner,
    ) -> Result<()> {
        let (text, first) = (self.texts.get(row), spans.len());
        let kept = self.kept.row(row);
        match &self.locator {
            _ if !kept.is_empty() => spans.extend(kept.iter().map(|&it| Span::from(it))),
            Locator::Listed(listed) => spans.extend(listed.row(row)),
            Locator::Reconciled(pipeline, references, is_changed) if is_changed[row] => {
                tracer.trace_hypothesis([references.get(row), text], pipeline, runner)?;
                tracer.token_spans(pipeline.split.unit, spans);
            }
            Locator::Split(pipeline) | Locator::Reconciled(pipeline, ..) => {
                tracer.locate(text, pipeline, spans);
            }
            Locator::Expanded { pieces, table } => {
                let mut outer = Vec::new();
                pieces.locate(row, tracer, &mut outer, runner)?;
                for (&piece, Span { start, end }) in pieces.ids().row(row).iter().zip(outer) {
                    let inner = spans.len();
                    table.locate(piece as usize, tracer, spans, runner)?;
                    for span in &mut spans[inner..] {
                        // A normalized piece can be longer than its source.
                        let last = end.saturating_sub(1).max(start);
                        *span = Span {
                            start: (start + span.start).min(last),
                            end: (start + span.end).min(end),
                        };
                    }
                }
            }
            Locator::Rewritten(tokens, pipeline) => {
                tokens.locate(row, tracer, spans, runner)?;
                match pipeline {
                    Some(pipeline) => tracer.trace(text, pipeline),
                    None => tracer.trace_by_alignment(text, tokens.get(row), runner)?,
                }
                spans[first..].iter_mut().for_each(|span| *span = tracer.origin(span.range()));
            }
        }
        Ok(())
    }
}
