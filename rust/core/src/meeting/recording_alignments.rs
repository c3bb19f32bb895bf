//! Merges the lanes of each recording into one alignment, for people to read.
//!
//! Steps go in the order of the reference's segments. An insertion between two segments of its
//! lane goes where its time is.

use foldhash::HashMap;

use super::words::periods_of;
use super::{Lane, Outcome, Period, Periods, Segment, widths};
use crate::{Alignments, Op, OwnedTexts, Result, Rows, Runner, Span, Text, Texts, Tokens};

/// One side's tokens, and who said them when.
#[derive(Clone, Copy)]
pub struct Spoken<'a> {
    pub tokens: &'a Tokens,
    pub periods: &'a Periods,
    /// One for each row of `tokens`, unless there are `first_words`.
    pub segments: &'a [Segment],
    /// Where each word of a row's text is a segment of its own, the number of the first.
    pub first_words: Option<&'a [usize]>,
}

pub struct RecordingAlignments {
    /// A row for each recording.
    pub alignments: Alignments,
    /// For each side and step, when its word was said.
    pub periods: [Vec<Option<Period>>; 2],
    /// For each step, the reference speaker that it counts for, and its hypothesis speaker.
    pub speakers: [Vec<Option<u32>>; 2],
}

#[derive(Clone)]
struct Word {
    id: u32,
    row: usize,
    speaker: u32,
    period: Option<Period>,
    /// The token as it is written, with the punctuation and the space after it.
    written: Vec<u32>,
    /// How much of that is the token itself.
    length: usize,
}

struct Step {
    kind: Op,
    words: [Option<Word>; 2],
    owner: Option<u32>,
    /// Odd in a reference segment, and even between two.
    rank: usize,
}

/// `order` has each recording's reference segments in time order. With `judges_speakers`, only
/// paired words are kept, and those under the wrong speaker are the substitutions.
pub fn merge_lanes(
    sides: [Spoken; 2],
    outcomes: &[Outcome],
    order: &Rows<usize>,
    judges_speakers: bool,
    runner: &Runner,
) -> Result<RecordingAlignments> {
    let lexicon = sides[0].tokens.lexicon();
    let widths = widths(lexicon);
    let (mut ops, mut writers) = (Rows::default(), <[SideWriter; 2]>::default());
    let (mut periods, mut speakers) = (<[Vec<_>; 2]>::default(), <[Vec<_>; 2]>::default());
    for (outcome, order) in outcomes.iter().zip(order.iter()) {
        let starts: Vec<_> =
            order.iter().map(|&row| sides[0].segments[row].span.map(|span| span.start)).collect();
        let ranks = order.iter().enumerate().map(|(place, &row)| (row, 2 * place + 1)).collect();
        let mut steps = Vec::new();
        for lane in &outcome.lanes {
            let [references, hypotheses] =
                [0, 1].map(|side| sides[side].words(&lane.segments[side], &widths, runner));
            steps.extend(steps_of(lane, [references?, hypotheses?], &ranks, &starts));
        }
        if judges_speakers {
            judge_speakers(&mut steps, &outcome.partners.iter().copied().collect());
        }
        steps.sort_by_key(|step| step.rank);
        for step in &steps {
            ops.open_row().push(step.kind);
            speakers[0].push(step.owner);
            speakers[1].push(step.words[1].as_ref().map(|word| word.speaker));
            for (side, word) in step.words.iter().enumerate() {
                periods[side].push(word.as_ref().and_then(|word| word.period));
                if let Some(word) = word {
                    writers[side].push(word);
                }
            }
        }
        ops.end_row();
        writers.iter_mut().for_each(SideWriter::end_row);
        runner.check()?;
    }
    let [references, hypotheses] = writers.map(|SideWriter { ids, texts, spans, .. }| {
        Tokens::listed(lexicon.clone(), ids, std::sync::Arc::new(texts), spans)
    });
    let alignments = Alignments::listed([&references?, &hypotheses?], ops)?;
    Ok(RecordingAlignments { alignments, periods, speakers })
}

impl Spoken<'_> {
    fn words(&self, rows: &[usize], widths: &[u32], runner: &Runner) -> Result<Vec<Word>> {
        let mut words = Vec::new();
        for (&row, spans) in rows.iter().zip(self.tokens.spans(rows, runner)?.iter()) {
            let (ids, text) = (self.tokens.ids().row(row), self.tokens.get(row).to_points());
            let segments = self.segments_of(row, &text, spans, widths);
            for (at, (&id, Segment { speaker, span })) in ids.iter().zip(segments).enumerate() {
                let start = spans[at].start as usize;
                let end = spans.get(at + 1).map_or(text.len(), |next| next.start as usize);
                let mut written = text.get(start..end).unwrap_or_default().to_vec();
                let length = spans[at].range().len().min(written.len());
                written.extend((at + 1 == ids.len()).then_some(u32::from(' ')));
                words.push(Word { id, row, speaker, period: span, written, length });
            }
        }
        Ok(words)
    }

    /// The speaker and the time of each token of a row.
    fn segments_of(
        &self,
        row: usize,
        text: &[u32],
        spans: &[Span],
        widths: &[u32],
    ) -> Vec<Segment> {
        let unknown = Segment { speaker: u32::MAX, span: None };
        let segment = |at: usize| self.segments.get(at).copied().unwrap_or(unknown);
        if let Some(first_words) = self.first_words {
            let (mut word, mut passed) = (first_words[row], 0);
            let of_span = |span: &Span| {
                let between = text.get(passed..span.start as usize).unwrap_or_default();
                word += between.iter().filter(|&&point| point == ' '.into()).count();
                passed += between.len();
                if span.range().is_empty() {
                    Segment { span: None, ..segment(word) }
                } else {
                    segment(word)
                }
            };
            return spans.iter().map(of_span).collect();
        }
        let (whole, ids) = (segment(row), self.tokens.ids().row(row));
        let periods =
            periods_of(self.periods, row, whole, ids.iter().map(|&id| widths[id as usize]));
        (0..ids.len())
            .map(|at| Segment { span: periods.as_ref().map(|periods| periods[at]), ..whole })
            .collect()
    }
}

/// `starts` are those of the recording's reference segments, in order.
fn steps_of(
    lane: &Lane,
    words: [Vec<Word>; 2],
    ranks: &HashMap<usize, usize>,
    starts: &[Option<i64>],
) -> Vec<Step> {
    let place = |word: &Word| (ranks[&word.row], Some(word.speaker));
    let [mut references, mut hypotheses] = words.map(|side| side.into_iter().peekable());
    let mut before = None;
    let step = |&kind: &Op| {
        let reference = references.next_if(|_| kind != Op::Insert);
        let hypothesis = hypotheses.next_if(|_| kind != Op::Delete);
        let (rank, owner) =
            reference.as_ref().map(place).inspect(|&at| before = Some(at)).unwrap_or_else(|| {
                let after = references.peek().map(place);
                let time =
                    hypothesis.as_ref().and_then(|word| word.period).map(|period| period.start);
                let by_time = 2 * starts.partition_point(|&start| start.is_some() && start <= time);
                let rank = by_time.min(after.map_or(usize::MAX, |at| at.0));
                let rank = rank.max(before.map_or(0, |at| at.0));
                (rank, before.or(after).map_or(lane.speakers[0], |at| at.1))
            });
        Step { kind, words: [reference, hypothesis], owner, rank }
    };
    lane.ops.iter().map(step).collect()
}

fn judge_speakers(steps: &mut Vec<Step>, partners: &HashMap<u32, Option<u32>>) {
    steps.retain_mut(|step| {
        let [Some(reference), Some(hypothesis)] = &step.words else { return false };
        let is_right = partners.get(&hypothesis.speaker) == Some(&Some(reference.speaker));
        step.kind = if is_right { Op::Hit } else { Op::Substitute };
        true
    });
}

/// Writes one side of the alignments.
#[derive(Default)]
struct SideWriter {
    ids: Rows<u32>,
    spans: Rows<Span>,
    texts: OwnedTexts,
    text: Vec<u32>,
    row: Option<usize>,
}

impl SideWriter {
    fn push(&mut self, word: &Word) {
        let is_another = self.row.replace(word.row).is_some_and(|row| row != word.row);
        if is_another && self.text.last().is_some_and(|&last| last != ' '.into()) {
            self.text.push(' '.into());
        }
        self.ids.open_row().push(word.id);
        self.spans.open_row().push(Span::new(self.text.len(), self.text.len() + word.length));
        self.text.extend(&word.written);
    }

    fn end_row(&mut self) {
        self.ids.end_row();
        self.spans.end_row();
        self.texts.push(Text::Ucs4(&self.text));
        self.text.clear();
    }
}
