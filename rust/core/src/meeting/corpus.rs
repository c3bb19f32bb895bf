//! Scores two sides' tokens, and reconciles each lane if their pipeline does.

use super::recording::{Recording, Workspace};
use super::stream::{Speech, shares};
use super::words::{Periods, TimedTokens, periods_of};
use super::{Lane, Metric, Outcome, Period, Segment, SpeakerMap, Task, Transcript, score, widths};
use crate::reconcile::{self, Group};
use crate::text::{RowEdits, join_rows};
use crate::{
    Op, OwnedTexts, Pipeline, Reconciler, Result, Rows, Runner, Span, Text, in_one_lexicon,
};

/// The segments of two sides, and what is asked of them.
#[derive(Clone, Copy)]
pub struct Corpus<'a> {
    pub segments: [&'a [Segment]; 2],
    pub recordings: [&'a Rows<usize>; 2],
    pub metric: Metric,
    pub collar: Option<i64>,
    pub speaker_maps: &'a [Option<SpeakerMap>],
}

pub struct Scored {
    /// The tokens that were scored, in one lexicon.
    pub sides: [TimedTokens; 2],
    pub outcomes: Vec<Outcome>,
}

impl<'a> Corpus<'a> {
    pub fn transcripts(
        &self,
        words: [&'a Rows<u32>; 2],
        periods: [&'a Periods; 2],
    ) -> [Transcript<'a>; 2] {
        [0, 1].map(|side| Transcript {
            segments: self.segments[side],
            words: words[side],
            periods: periods[side],
            recordings: self.recordings[side],
        })
    }

    pub fn task(&self, widths: &'a [u32]) -> Task<'a> {
        Task { metric: self.metric, collar: self.collar, widths, speaker_maps: self.speaker_maps }
    }

    /// Scores each recording. If `pipeline` reconciles, the tokens are words whatever its unit.
    ///
    /// The lanes are found on the normalized tokens. Each is then reconciled and aligned again.
    pub fn score(
        &self,
        sides: [&TimedTokens; 2],
        pipeline: &Pipeline,
        runner: &Runner,
    ) -> Result<Scored> {
        let Some(reconciler) = &pipeline.reconciler else { return self.align(sides, None, runner) };
        let (reference, split) = (sides[0].cut(pipeline.split, runner)?, pipeline.split);
        let first = self.align([&reference, &sides[1].cut(split, runner)?], None, runner)?;
        let words = together(sides);
        let mut is_left = vec![false; lanes(&first.outcomes).count()];
        loop {
            let chosen = Vec::from_iter(
                lanes(&first.outcomes).zip(&is_left).filter(|it| !it.1).map(|it| it.0),
            );
            let hypothesis =
                self.reconcile(&words, &chosen, reconciler, split.unit.is_by_word(), runner)?;
            let second = self.align(
                [&reference, &hypothesis.cut(split, runner)?],
                Some(&first.outcomes),
                runner,
            )?;
            // A token that moved in time can cost more than it saved. Its lane is then left alone.
            let errors = |lane: &Lane| lane.ops.iter().filter(|&&op| op != Op::Hit).count();
            let mut is_done = true;
            for ((before, after), is_left) in
                lanes(&first.outcomes).zip(lanes(&second.outcomes)).zip(&mut is_left)
            {
                if errors(after) > errors(before) && !std::mem::replace(is_left, true) {
                    is_done = false;
                }
            }
            if is_done {
                return Ok(second);
            }
        }
    }

    /// Returns, for each segment of the reference, the written words that are aligned with it.
    pub fn heard_by_segment(
        &self,
        sides: [&TimedTokens; 2],
        runner: &Runner,
    ) -> Result<OwnedTexts> {
        let Scored { sides: [reference, hypothesis], outcomes } =
            self.align(sides, None, runner)?;
        let mut heard = vec![Vec::new(); reference.tokens.ids().len()];
        for Lane { segments: [own, others], ops, .. } in lanes(&outcomes) {
            let mut text = Vec::new();
            let starts = join_rows(&hypothesis.tokens, others, &mut text);
            let spans = hypothesis.tokens.spans(others, runner)?;
            let mut words = spans
                .iter()
                .zip(starts)
                .flat_map(|(spans, row)| spans.iter().map(move |it| row + it.start as usize))
                .skip(1);
            let mut owners = own
                .iter()
                .flat_map(|&row| reference.tokens.ids().row(row).iter().map(move |_| row));
            let (mut owner, mut start) = (own.first().copied(), 0);
            for &op in ops {
                owner = if op == Op::Insert { owner } else { owners.next() };
                if let Some(row) = owner.filter(|_| op != Op::Delete) {
                    let end = words.next().unwrap_or(text.len());
                    heard[row].extend_from_slice(&text[std::mem::replace(&mut start, end)..end]);
                }
            }
        }
        let mut texts = OwnedTexts::default();
        for text in &heard {
            texts.push(Text::Ucs4(text));
        }
        Ok(texts)
    }

    /// Scores each recording, in the lanes of `earlier` if that is given.
    fn align(
        &self,
        sides: [&TimedTokens; 2],
        earlier: Option<&[Outcome]>,
        runner: &Runner,
    ) -> Result<Scored> {
        let sides = together(sides);
        let widths = widths(sides[0].tokens.lexicon());
        let transcripts = self.transcripts(
            sides.each_ref().map(|it| it.tokens.ids()),
            sides.each_ref().map(|it| &it.periods),
        );
        let outcomes = match earlier.filter(|_| self.metric != Metric::WordSpeakers) {
            None => score(transcripts, self.task(&widths), runner)?,
            Some(earlier) => {
                let speech = Speech::of(transcripts, self.task(&widths));
                let effort = |number: usize| {
                    40 * earlier[number].lanes.iter().map(|lane| lane.ops.len()).sum::<usize>()
                };
                let jobs = runner.map_rows(
                    earlier.len(),
                    effort,
                    Workspace::default,
                    |workspace, numbers| {
                        let realign = |number| {
                            let rows = self.recordings.map(|side| side.row(number));
                            Recording { number, speech, rows, runner }
                                .realign(&earlier[number], workspace)
                        };
                        numbers.map(realign).collect::<Result<Vec<_>>>()
                    },
                )?;
                jobs.concat()
            }
        };
        Ok(Scored { sides, outcomes })
    }

    /// Returns the hypothesis with these lanes reconciled.
    fn reconcile(
        &self,
        words: &[TimedTokens; 2],
        lanes: &[&Lane],
        reconciler: &Reconciler,
        is_by_word: bool,
        runner: &Runner,
    ) -> Result<TimedTokens> {
        let (sides, old) = (words.each_ref().map(|it| &it.tokens), &words[1]);
        let widths = widths(old.tokens.lexicon());
        let effort = |lane: usize| 300 * lanes[lane].ops.len();
        let parts = runner.map_rows(
            lanes.len(),
            effort,
            Default::default,
            |(workspace, buffers): &mut (reconcile::Workspace, _), numbers| {
                let (mut edits, mut periods) = (RowEdits::default(), Vec::new());
                for lane in &lanes[numbers] {
                    let (rows, first) =
                        (lane.segments.each_ref().map(Vec::as_slice), edits.rows.len());
                    // A lane splits ties its own way. Unless times bind it, it is aligned again as a
                    // pair is, so that the same runs of errors are repaired.
                    let group = Group {
                        rows,
                        ops: (is_by_word && self.collar.is_some()).then_some(&lane.ops),
                        counts_characters: !is_by_word,
                    };
                    let Some(spans) = reconciler.reconcile_group(
                        sides,
                        group,
                        (workspace, buffers),
                        &mut edits,
                        runner,
                    )?
                    else {
                        continue;
                    };
                    let of_row = |&row: &usize| {
                        let widths =
                            old.tokens.ids().row(row).iter().map(|&id| widths[id as usize]);
                        periods_of(&old.periods, row, self.segments[1][row], widths)
                    };
                    let mut times = rows[1]
                        .iter()
                        .map(of_row)
                        .collect::<Option<Vec<_>>>()
                        .map(|old| retimed(&old.concat(), workspace, &spans).into_iter());
                    for (place, &row) in rows[1].iter().enumerate() {
                        let count = edits.ids.row(first + place).len();
                        periods.push((
                            row,
                            times.as_mut().map(|times| Vec::from_iter(times.take(count))),
                        ));
                    }
                }
                Ok((edits, periods))
            },
        )?;
        let (edits, changed): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        let mut periods = old.periods.clone();
        for (row, times) in changed.into_iter().flatten() {
            _ = match times {
                Some(times) => periods.insert(row, times),
                None => periods.remove(&row),
            };
        }
        Ok(TimedTokens { tokens: RowEdits::apply(edits, &old.tokens)?, periods })
    }
}

fn lanes(outcomes: &[Outcome]) -> impl Iterator<Item = &Lane> {
    outcomes.iter().flat_map(|outcome| &outcome.lanes)
}

/// The two sides in one lexicon.
fn together(sides: [&TimedTokens; 2]) -> [TimedTokens; 2] {
    let [reference, hypothesis] = in_one_lexicon(sides.map(|side| &side.tokens));
    [(0, reference), (1, hypothesis)]
        .map(|(side, tokens)| TimedTokens { tokens, periods: sides[side].periods.clone() })
}

/// Gives each new token the time of the old ones that it came from. Those of one source share it.
fn retimed(old: &[Period], workspace: &reconcile::Workspace, spans: &[Span]) -> Vec<Period> {
    let period = |(token, &span): (&reconcile::Token, &Span)| {
        let from = match *token {
            reconcile::Token::Kept(at) => at..at + 1,
            reconcile::Token::New(..) => workspace.lines[1].tokens_within(span),
        };
        // A word that was said for a mark came from no token, and lies before the next.
        let first = old[from.start.min(old.len() - 1)];
        let end = old.get(from).and_then(<[Period]>::last).map_or(first.start, |last| last.end);
        Period { start: first.start, end: end.max(first.start) }
    };
    let periods = Vec::from_iter(workspace.writing.tokens.iter().zip(spans).map(period));
    periods
        .chunk_by(PartialEq::eq)
        .flat_map(|same| shares(same[0], same.iter().map(|_| 1)))
        .collect()
}
