//! The metrics for meetings.

use numpy::{PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use werdict_core::meeting::{
    self, Effort, Lane, Metric, Outcome, Period, Segment, SpeakerMap, Spoken, Story, Task,
    Transcript,
};
use werdict_core::{Error, Rows, Runner, Side, in_one_lexicon};

use crate::alignments::{Alignments, ChoiceFields, read_choices};
use crate::batch::{Threads, in_order, to_columns};
use crate::call::{run, to_python};
use crate::options::choose;
use crate::texts::row_numbers;
use crate::tokens::Tokens;

create_exception!(werdict._core, MeetingRefusal, PyValueError);

type Numbers<'py> = Bound<'py, PyArray1<i64>>;
type Seconds<'py> = Bound<'py, PyArray1<f64>>;
/// The fields of Python's `Story`, but for the names of the speakers.
type StoryFields<'py> = (Alignments, [[Seconds<'py>; 2]; 2], [Numbers<'py>; 2]);

/// One side's segments, by recording and in order of time.
#[pyclass(frozen, module = "werdict._core")]
pub struct Turns {
    segments: Vec<Segment>,
    recordings: Rows<usize>,
}

#[pymethods]
impl Turns {
    #[new]
    #[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts arrays by value")]
    fn new(
        count: usize,
        recordings: PyReadonlyArray1<i64>,
        speakers: PyReadonlyArray1<i64>,
        starts: PyReadonlyArray1<f64>,
        ends: PyReadonlyArray1<f64>,
    ) -> PyResult<Self> {
        let times = starts.as_slice()?.iter().zip(ends.as_slice()?);
        let segment = |(&speaker, (&start, &end)): (&i64, (&f64, &f64))| {
            let ticks = meeting::ticks(start).zip(meeting::ticks(end));
            let span = ticks.map(|(start, end)| Period { start, end: end.max(start) });
            Segment { speaker: speaker as u32, span }
        };
        let segments: Vec<_> = speakers.as_slice()?.iter().zip(times).map(segment).collect();
        let mut rows = vec![Vec::new(); count];
        for (row, &recording) in recordings.as_slice()?.iter().enumerate().take(segments.len()) {
            if let Some(rows) = rows.get_mut(recording as usize) {
                rows.push(row);
            }
        }
        for rows in &mut rows {
            meeting::in_time_order(rows, &segments);
        }
        Ok(Self { segments, recordings: rows.into_iter().collect() })
    }

    fn order<'py>(&self, py: Python<'py>) -> Numbers<'py> {
        numbers(py, self.recordings.items().iter().copied())
    }

    /// For each row of `words` in their order, the segment here that takes it, or -1.
    fn cut<'py>(&self, py: Python<'py>, words: &Self) -> Numbers<'py> {
        let mut owners = Vec::new();
        for (rows, word_rows) in self.recordings.iter().zip(words.recordings.iter()) {
            let start = owners.len();
            let ends = meeting::cut_at_segments(&self.spans(rows), &words.spans(word_rows));
            for (&row, end) in rows.iter().zip(ends) {
                owners.resize(start + end, row as i64);
            }
            owners.resize(start + word_rows.len(), -1);
        }
        PyArray1::from_vec(py, owners)
    }

    fn story<'py>(
        &self,
        alignments: &Alignments,
        words: &Self,
        first_words: &Bound<'py, PyAny>,
    ) -> PyResult<StoryFields<'py>> {
        let (py, alignments) = (first_words.py(), &alignments.0);
        let first_words = row_numbers(first_words, usize::MAX)?;
        if [self.segments.len(), first_words.len()] != [alignments.len(); 2] {
            return Err(to_python(Error::Mismatch("each segment needs an alignment")));
        }
        let lane = |&row: &usize| Lane {
            speakers: [Some(self.segments[row].speaker), None],
            segments: [vec![row], vec![row]],
            ops: alignments.ops().row(row).to_vec(),
        };
        let outcome = |rows: &[usize]| Outcome {
            lanes: rows.iter().map(lane).collect(),
            ..Outcome::default()
        };
        let outcomes: Vec<_> = self.recordings.iter().map(outcome).collect();
        let [references, hypotheses] = alignments.sides();
        let sides = [
            self.spoken(references),
            Spoken { first_words: Some(&first_words), ..words.spoken(hypotheses) },
        ];
        story_fields(py, |runner| meeting::tell(sides, &outcomes, &self.recordings, false, runner))
    }
}

impl Turns {
    fn spans(&self, rows: &[usize]) -> Vec<Period> {
        rows.iter().map(|&row| self.segments[row].span.unwrap_or_default()).collect()
    }

    fn with<'a>(&'a self, words: &'a Rows<u32>) -> Transcript<'a> {
        Transcript { segments: &self.segments, words, recordings: &self.recordings }
    }

    fn spoken<'a>(&'a self, tokens: &'a werdict_core::Tokens) -> Spoken<'a> {
        Spoken { tokens, segments: &self.segments, first_words: None }
    }
}

fn numbers(py: Python<'_>, values: impl Iterator<Item = usize>) -> Numbers<'_> {
    PyArray1::from_iter(py, values.map(|value| value as i64))
}

fn story_fields(
    py: Python<'_>,
    tell: impl FnOnce(&Runner) -> werdict_core::Result<Story> + Send,
) -> PyResult<StoryFields<'_>> {
    let Story { alignments, periods, speakers } = run(py, None, usize::MAX, tell)?;
    let times = periods.map(|periods| {
        let ends: [fn(Period) -> i64; 2] = [|period| period.start, |period| period.end];
        ends.map(|end| {
            let seconds =
                periods.iter().map(|each| each.map(end).map_or(f64::NAN, meeting::seconds));
            PyArray1::from_iter(py, seconds)
        })
    });
    // A speaker of -1 comes back as that.
    let number = |speaker: Option<u32>| speaker.map_or(-1, |speaker| i64::from(speaker as i32));
    let speakers = speakers.map(|side| PyArray1::from_iter(py, side.into_iter().map(number)));
    Ok((Alignments(alignments), times, speakers))
}

/// A metric, and the segments to score with it.
#[pyclass(frozen, module = "werdict._core")]
pub struct Meetings {
    turns: [Py<Turns>; 2],
    metric: Metric,
    collar: Option<i64>,
    speaker_maps: Vec<Option<SpeakerMap>>,
    threads: Threads,
}

#[pymethods]
impl Meetings {
    #[new]
    fn new(
        turns: [Py<Turns>; 2],
        method: &str,
        collar: Option<f64>,
        exact: Option<bool>,
        speaker_maps: Vec<Option<SpeakerMap>>,
        threads: Threads,
    ) -> PyResult<Self> {
        let effort = match exact {
            None => Effort::ExactIfItFits,
            Some(true) => Effort::Exact,
            Some(false) => Effort::Greedy,
        };
        let methods = [
            ("cp", Metric::PairedSpeakers),
            ("orc", Metric::DealtSegments(Side::Reference, effort)),
            ("di", Metric::DealtSegments(Side::Hypothesis, effort)),
            ("wder", Metric::WordSpeakers),
        ];
        let in_ticks = |collar| meeting::ticks(collar).ok_or(PyValueError::new_err("a bad collar"));
        let (metric, collar) =
            (choose("method", method, &methods)?, collar.map(in_ticks).transpose()?);
        Ok(Self { turns, metric, collar, speaker_maps, threads })
    }

    #[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts tuples by value")]
    fn choose(&self, choices: ChoiceFields, hypotheses: &Tokens) -> PyResult<(Tokens, Tokens)> {
        let (py, choices) = (choices.0.py(), read_choices(&choices)?);
        self.run(py, usize::MAX, |runner| {
            let marked = choices.marked(&hypotheses.0, runner)?;
            let (hypotheses, lexicon) = (&marked.hypotheses, marked.hypotheses.lexicon());
            let (sides, widths) =
                (self.sides([&marked.rows, hypotheses.ids()]), meeting::widths(lexicon));
            let places = meeting::choose_wordings(sides, self.task(&widths), lexicon, runner)?;
            Ok((Tokens(marked.wording(places.as_ref())?), Tokens(hypotheses.clone())))
        })
    }

    fn score(
        this: Bound<'_, Self>,
        references: &Tokens,
        hypotheses: &Tokens,
    ) -> PyResult<Outcomes> {
        let (meetings, tokens) = (this.get(), in_one_lexicon([&references.0, &hypotheses.0]));
        let effort = tokens.iter().map(|side| 300 * side.ids().items().len()).sum();
        let outcomes = meetings.run(this.py(), effort, |runner| {
            let sides = meetings.sides([tokens[0].ids(), tokens[1].ids()]);
            meeting::score(sides, meetings.task(&meeting::widths(tokens[0].lexicon())), runner)
        })?;
        Ok(Outcomes { meetings: this.unbind(), tokens, outcomes })
    }
}

impl Meetings {
    fn sides<'a>(&'a self, words: [&'a Rows<u32>; 2]) -> [Transcript<'a>; 2] {
        [0, 1].map(|side| self.turns[side].get().with(words[side]))
    }

    fn task<'a>(&'a self, widths: &'a [u32]) -> Task<'a> {
        Task { metric: self.metric, collar: self.collar, widths, speaker_maps: &self.speaker_maps }
    }

    /// Python knows a refused recording's name, and words the message.
    fn run<R: Send>(
        &self,
        py: Python<'_>,
        effort: usize,
        work: impl FnOnce(&Runner) -> werdict_core::Result<R> + Send,
    ) -> PyResult<R> {
        run(py, self.threads, effort, |runner| match work(runner) {
            Err(Error::RecordingRefused { recording, refusal }) => Ok(Err((recording, refusal))),
            other => other.map(Ok),
        })?
        .map_err(|(recording, limit)| MeetingRefusal::new_err((recording, format!("{limit:?}"))))
    }
}

#[pyclass(frozen, module = "werdict._core")]
pub struct Outcomes {
    meetings: Py<Meetings>,
    tokens: [werdict_core::Tokens; 2],
    outcomes: Vec<Outcome>,
}

type Summary = (Vec<(Option<u32>, [u64; 4])>, Vec<(u32, Option<u32>)>, [usize; 2], bool);

#[pymethods]
impl Outcomes {
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let total = |outcome: &Outcome| in_order(outcome.counts.iter().map(|each| each.1).sum());
        to_columns(py, self.outcomes.len(), self.outcomes.iter().map(total))
    }

    fn summaries(&self) -> Vec<Summary> {
        let summary = |outcome: &Outcome| {
            let counts =
                outcome.counts.iter().map(|&(speaker, counts)| (speaker, in_order(counts)));
            (counts.collect(), outcome.partners.clone(), outcome.speakers, outcome.is_exact)
        };
        self.outcomes.iter().map(summary).collect()
    }

    fn targets<'py>(&self, py: Python<'py>, side: usize) -> Numbers<'py> {
        let mut targets = vec![-1; self.tokens[side % 2].ids().len()];
        for lane in self.outcomes.iter().flat_map(|outcome| &outcome.lanes) {
            let speaker = lane.speakers[1 - side % 2].map_or(-1, i64::from);
            lane.segments[side % 2].iter().for_each(|&row| targets[row] = speaker);
        }
        PyArray1::from_vec(py, targets)
    }

    fn story<'py>(&self, py: Python<'py>) -> PyResult<StoryFields<'py>> {
        let meetings = self.meetings.get();
        let turns = meetings.turns.each_ref().map(Py::get);
        let sides = [0, 1].map(|side| turns[side].spoken(&self.tokens[side]));
        let judges_speakers = meetings.metric == Metric::WordSpeakers;
        story_fields(py, |runner| {
            meeting::tell(sides, &self.outcomes, &turns[0].recordings, judges_speakers, runner)
        })
    }
}
