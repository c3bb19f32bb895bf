//! One side of a meeting: its segments in order of time, and their tokens.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use werdict_core::meeting::{
    self, Joining, Lane, Outcome, Period, Periods, Segment, Spoken, Story,
};
use werdict_core::{Error, Rows, Runner, Side};

use crate::alignments::Alignments;
use crate::batch::Threads;
use crate::call::{run, to_python};
use crate::texts::{Texts, effort_of, row_numbers, shared_texts};
use crate::tokens::Tokens;

pub type Numbers<'py> = Bound<'py, PyArray1<i64>>;
type Seconds<'py> = Bound<'py, PyArray1<f64>>;
/// The fields of Python's `Story`, but for the names of the speakers.
pub type StoryFields<'py> = (Alignments, [[Seconds<'py>; 2]; 2], [Numbers<'py>; 2]);

/// One side's segments, by recording and in order of time.
#[pyclass(frozen, module = "werdict._core")]
pub struct Turns {
    pub segments: Vec<Segment>,
    pub recordings: Rows<usize>,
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
        let periods = Periods::default();
        let sides = [
            self.spoken(references, &periods),
            Spoken { first_words: Some(&first_words), ..words.spoken(hypotheses, &periods) },
        ];
        story_fields(py, |runner| meeting::tell(sides, &outcomes, &self.recordings, false, runner))
    }
}

impl Turns {
    fn spans(&self, rows: &[usize]) -> Vec<Period> {
        rows.iter().map(|&row| self.segments[row].span.unwrap_or_default()).collect()
    }

    pub fn spoken<'a>(
        &'a self,
        tokens: &'a werdict_core::Tokens,
        periods: &'a Periods,
    ) -> Spoken<'a> {
        Spoken { tokens, periods, segments: &self.segments, first_words: None }
    }
}

#[pyclass(frozen, module = "werdict._core")]
pub struct Runs(meeting::Runs);

#[pymethods]
impl Runs {
    #[new]
    fn new(turns: &Turns, texts: &Bound<'_, PyAny>, single_words: bool) -> PyResult<Self> {
        let joining = if single_words { Joining::SingleWords } else { Joining::All };
        let texts = shared_texts(texts, Side::Reference)?;
        meeting::Runs::new(&turns.segments, &turns.recordings, texts, joining)
            .map(Self)
            .map_err(to_python)
    }

    fn texts(&self) -> Texts {
        self.0.texts().into()
    }

    fn deal(&self, py: Python<'_>, tokens: &Tokens, threads: Threads) -> PyResult<TimedTokens> {
        run(py, threads, 16 * effort_of(&tokens.0), |runner| self.0.deal(&tokens.0, runner))
            .map(TimedTokens)
    }
}

#[pyclass(frozen, module = "werdict._core")]
pub struct TimedTokens(pub meeting::TimedTokens);

#[pymethods]
impl TimedTokens {
    #[new]
    fn new(tokens: &Tokens) -> Self {
        Self(meeting::TimedTokens { tokens: tokens.0.clone(), periods: Periods::default() })
    }
}

fn numbers(py: Python<'_>, values: impl Iterator<Item = usize>) -> Numbers<'_> {
    PyArray1::from_iter(py, values.map(|value| value as i64))
}

pub fn story_fields(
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
