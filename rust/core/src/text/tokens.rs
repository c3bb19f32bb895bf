//! Rows of tokens that know their spellings, and where in their texts they came from.

use std::ops::Range;
use std::sync::Arc;

use super::lexicon::Merger;
use super::reconciled::KeptSpans;
use super::sources::{Locator, Source, Sources};
use super::tracer::Tracer;
use super::{Lexicon, Pipeline, Span};
use crate::columns::points_of_utf8;
use crate::{Error, OwnedTexts, Result, Rows, Runner, SharedTexts, Side, Text, Texts};

/// A row of ids for each text. It is cheap to clone. As `Texts`, it gives those texts.
#[derive(Clone)]
pub struct Tokens {
    lexicon: Arc<Lexicon>,
    ids: Arc<Rows<u32>>,
    sources: Sources,
}

impl Tokens {
    fn new(lexicon: Arc<Lexicon>, ids: Arc<Rows<u32>>, texts: SharedTexts, how: Locator) -> Self {
        Self::of_source(lexicon, ids, Source { texts, locator: how, kept: KeptSpans::default() })
    }

    fn of_source(lexicon: Arc<Lexicon>, ids: Arc<Rows<u32>>, source: Source) -> Self {
        Self { lexicon, ids, sources: Sources::One(Arc::new(source)) }
    }

    pub(super) fn of_split(
        lexicon: Arc<Lexicon>,
        ids: Rows<u32>,
        kept: KeptSpans,
        texts: &SharedTexts,
        pipeline: &Pipeline,
    ) -> Self {
        let locator = Locator::Split(pipeline.clone());
        Self::of_source(lexicon, Arc::new(ids), Source { texts: texts.clone(), locator, kept })
    }

    pub(super) fn of_reconciled(
        lexicon: Arc<Lexicon>,
        ids: Rows<u32>,
        kept: KeptSpans,
        [references, hypotheses]: [&SharedTexts; 2],
        pipeline: &Pipeline,
        is_changed: Vec<bool>,
    ) -> Self {
        let locator = Locator::Reconciled(pipeline.clone(), references.clone(), is_changed);
        Self::of_source(lexicon, Arc::new(ids), Source { texts: hypotheses.clone(), locator, kept })
    }

    /// Tokens whose ids and spans are given.
    pub fn listed(
        lexicon: Arc<Lexicon>,
        ids: Rows<u32>,
        texts: SharedTexts,
        spans: Rows<Span>,
    ) -> Result<Self> {
        if ids.items().iter().any(|&id| id as usize >= lexicon.len()) {
            return Err(Error::UnknownToken);
        }
        if ids.len() != texts.len() || ids.offsets() != spans.offsets() {
            return Err(Error::Mismatch("each row needs a text, and each token a span"));
        }
        Ok(Self::new(lexicon, Arc::new(ids), texts, Locator::Listed(spans)))
    }

    /// The tokens that lie at `spans` of each text or, with no spans, each text as one token.
    pub fn cut(texts: SharedTexts, spans: Option<Rows<Span>>, runner: &Runner) -> Result<Self> {
        if spans.as_ref().is_some_and(|spans| spans.len() != texts.len()) {
            return Err(Error::Mismatch("each text needs a row of spans"));
        }
        let (mut lexicon, mut ids, mut wholes) =
            (Lexicon::default(), Rows::default(), Rows::default());
        let mut points = Vec::new();
        for row in 0..texts.len() {
            let invalid = |_| Error::InvalidUtf8 { side: Side::Reference, row };
            texts.get(row).decode(&mut points).map_err(invalid)?;
            wholes.open_row().push(Span::new(0, points.len()));
            wholes.end_row();
            for span in spans.as_ref().unwrap_or(&wholes).row(row) {
                let token = points.get(span.range()).ok_or(Error::Mismatch("a span is outside"))?;
                ids.open_row().push(lexicon.intern(&Text::Ucs4(token).to_utf8()));
            }
            ids.end_row();
            if row % 1024 == 0 {
                runner.check()?;
            }
        }
        Self::listed(Arc::new(lexicon), ids, texts, spans.unwrap_or(wholes))
    }

    pub fn lexicon(&self) -> &Arc<Lexicon> {
        &self.lexicon
    }

    pub fn ids(&self) -> &Rows<u32> {
        &self.ids
    }

    /// The ids of these tokens in `other`. Those that it lacks all get its first unused id.
    pub fn ids_in(&self, other: &Lexicon) -> Rows<u32> {
        let find = |id| self.lexicon.with_token(id, |token| other.id_of(token));
        let mut ids = Rows::default();
        ids.append_mapped(&self.ids, |&id| find(id).unwrap_or(other.len() as u32));
        ids
    }

    /// Replaces each token with the row of `table` that has its number. The texts of `table` are
    /// this lexicon's tokens, so a piece of text is cut up once, however often it occurs.
    pub fn expanded(&self, table: &Self, runner: &Runner) -> Result<Self> {
        self.check_table(table)?;
        // Nearly every piece is one token, and a row of such pieces is copied with no branch.
        let only = |tokens: &[u32]| if let &[only] = tokens { only } else { u32::MAX };
        let singles = Vec::from_iter(table.ids.iter().map(only));
        let expand = |(): &mut (), rows: Range<usize>| {
            let pieces = self.ids.offsets()[rows.end] - self.ids.offsets()[rows.start];
            let mut ids = Rows::with_capacity(rows.len(), pieces + pieces / 4);
            for row in rows {
                let (pieces, out) = (self.ids.row(row), ids.open_row());
                let first = out.len();
                let single = |&piece: &u32| singles[piece as usize];
                out.extend(pieces.iter().map(single));
                if out[first..].iter().fold(0, |most, &id| id.max(most)) == u32::MAX {
                    out.truncate(first);
                    out.extend(pieces.iter().flat_map(|&piece| table.ids.row(piece as usize)));
                }
                ids.end_row();
            }
            Ok(ids)
        };
        let effort = |row| 8 + 2 * self.ids.row(row).len();
        let ids = Rows::concat(runner.map_rows(self.len(), effort, || (), expand)?);
        let locator = Locator::Expanded { pieces: self.clone(), table: table.clone() };
        Ok(Self::new(table.lexicon.clone(), Arc::new(ids), Arc::new(self.clone()), locator))
    }

    /// Replaces each token with the one token in that row of `table`, and keeps its span.
    pub fn respelled(&self, table: &Self) -> Result<Self> {
        self.check_table(table)?;
        if table.ids.iter().any(|row| row.len() != 1) {
            return Err(Error::Mismatch("each token needs one spelling"));
        }
        let mut ids = Rows::default();
        ids.append_mapped(&self.ids, |&id| table.ids.items()[id as usize]);
        Ok(Self { lexicon: table.lexicon.clone(), ids: Arc::new(ids), ..self.clone() })
    }

    fn check_table(&self, table: &Self) -> Result<()> {
        let fits = table.len() == self.lexicon.len();
        fits.then_some(()).ok_or(Error::Mismatch("the table needs a row for each token"))
    }

    /// The same tokens, placed in `originals`, from which `pipeline` made their texts. Without
    /// a pipeline, the places are found by aligning each text with its original.
    pub fn placed_in(&self, originals: SharedTexts, pipeline: Option<Pipeline>) -> Result<Self> {
        if originals.len() != self.len() {
            return Err(Error::Mismatch("each row needs an original"));
        }
        let locator = Locator::Rewritten(self.clone(), pipeline);
        Ok(Self::new(self.lexicon.clone(), self.ids.clone(), originals, locator))
    }

    /// Those rows, in that order. Each is below `len`.
    #[must_use]
    pub fn take(&self, rows: &[usize]) -> Self {
        let picks = rows.iter().map(|&row| self.sources.pick(row)).collect();
        let sources = Sources::Picked(self.sources.all().into(), picks);
        Self { lexicon: self.lexicon.clone(), ids: Arc::new(self.ids.take(rows)), sources }
    }

    /// Returns these tokens with the rows of `others` in the places `rows`, which are below `len`.
    pub fn replacing(&self, rows: &[usize], others: &Self) -> Result<Self> {
        if rows.len() != others.len() {
            return Err(Error::Mismatch("each row needs a place"));
        }
        let mut order = Vec::from_iter(0..self.len());
        for (&row, other) in rows.iter().zip(self.len()..) {
            order[row] = other;
        }
        Ok(Self::concat([&[self, others]])[0].take(&order))
    }

    /// Whether reconciling may have changed a row.
    pub fn may_be_reconciled(&self, row: usize) -> bool {
        let (source, row) = self.sources.of(row);
        match &source.locator {
            Locator::Reconciled(.., is_changed) => is_changed[row],
            _ => true,
        }
    }

    /// Joins the rows of each group. All the results share one lexicon.
    pub fn concat<const N: usize>(groups: [&[&Self]; N]) -> [Self; N] {
        let mut merger = Merger::default();
        let joined = groups.map(|parts| {
            let (mut ids, mut sources, mut picks) = (Rows::default(), Vec::new(), Vec::new());
            for part in parts {
                merger.append(&part.ids, &part.lexicon, &mut ids);
                // Only the sources that are in use are kept, or their number could double each time.
                let mut places = vec![None; part.sources.all().len()];
                picks.extend((0..part.len()).map(|row| {
                    let (source, row) = part.sources.pick(row);
                    let place = places[source].get_or_insert_with(|| {
                        sources.push(part.sources.all()[source].clone());
                        sources.len() - 1
                    });
                    (*place, row)
                }));
            }
            (ids, sources, picks)
        });
        let lexicon = Arc::new(merger.lexicon);
        joined.map(|(ids, sources, picks)| Self {
            lexicon: lexicon.clone(),
            ids: Arc::new(ids),
            sources: Sources::Picked(sources.into(), picks.into()),
        })
    }

    /// Where each token of `rows` lies in its text. Starts and ends never go backwards, but
    /// tokens that a normalizer made of one word share its span.
    pub fn spans(&self, rows: &[usize], runner: &Runner) -> Result<Rows<Span>> {
        let effort = |index: usize| 64 + 16 * self.stored_len(rows[index]);
        let parts = runner.map_rows(rows.len(), effort, Tracer::default, |tracer, indexes| {
            let mut spans = Rows::default();
            for &row in &rows[indexes] {
                self.locate(row, tracer, spans.open_row(), runner)?;
                spans.end_row();
            }
            Ok(spans)
        })?;
        Ok(Rows::concat(parts))
    }

    /// Appends the spans of one row.
    pub(crate) fn locate(
        &self,
        own_row: usize,
        tracer: &mut Tracer,
        spans: &mut Vec<Span>,
        runner: &Runner,
    ) -> Result<()> {
        let (source, row) = self.sources.of(own_row);
        let first = spans.len();
        source.locate(row, tracer, spans, runner)?;
        // The memory behind an Arrow column is its owner's, who might have changed it since.
        spans.resize(first + self.ids.row(own_row).len(), Span::default());
        Ok(())
    }

    /// The same tokens and spans, in other texts whose characters have the same places.
    pub fn shown_in(&self, texts: SharedTexts, runner: &Runner) -> Result<Self> {
        let spans = self.spans(&Vec::from_iter(0..self.len()), runner)?;
        Self::listed(self.lexicon.clone(), (*self.ids).clone(), texts, spans)
    }

    /// Each row's tokens as one text, with a space between each two.
    pub fn spelled(&self) -> OwnedTexts {
        let (mut texts, mut points) = (OwnedTexts::default(), Vec::new());
        for ids in self.ids.iter() {
            points.clear();
            for &id in ids {
                points.extend((!points.is_empty()).then_some(u32::from(' ')));
                self.lexicon.spell(id, &mut points);
            }
            texts.push(Text::Ucs4(&points));
        }
        texts
    }

    /// Each row's tokens as one text, with a space wherever two did not touch.
    pub fn joined(&self, runner: &Runner) -> Result<OwnedTexts> {
        let effort = |row: usize| 64 + 24 * self.stored_len(row);
        let parts = runner.map_rows(self.len(), effort, Tracer::default, |tracer, rows| {
            let (mut joined, mut spans, mut phrase) =
                (OwnedTexts::default(), Vec::new(), Phrase::default());
            for row in rows {
                spans.clear();
                self.locate(row, tracer, &mut spans, runner)?;
                for (&id, &span) in self.ids.row(row).iter().zip(&spans) {
                    self.lexicon.with_token(id, |token| phrase.push(points_of_utf8(token), span));
                }
                phrase.move_to(&mut joined);
            }
            Ok(joined)
        })?;
        Ok(OwnedTexts::concat(parts))
    }
}

impl Texts for Tokens {
    fn len(&self) -> usize {
        self.ids.len()
    }

    fn get(&self, row: usize) -> Text<'_> {
        let (source, row) = self.sources.of(row);
        source.texts.get(row)
    }
}

/// Tokens being joined, with a space wherever two did not touch.
#[derive(Default)]
pub(crate) struct Phrase {
    points: Vec<u32>,
    end: Option<u32>,
}

impl Phrase {
    pub fn push(&mut self, token: impl IntoIterator<Item = u32>, span: Span) {
        if self.end.replace(span.end).is_some_and(|end| end < span.start) {
            self.points.push(' '.into());
        }
        self.points.extend(token);
    }

    /// Appends the phrase to `texts`, and starts another.
    pub fn move_to(&mut self, texts: &mut OwnedTexts) {
        texts.push(Text::Ucs4(&self.points));
        self.points.clear();
        self.end = None;
    }
}
