//! The presets, the stages of `Dataset`'s built-in pipelines, and their single steps.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;
use werdict_core::normalize::basic::{self, Basic, Folding, Joins, Step, Tokenizer};
use werdict_core::normalize::fair::Fair;
use werdict_core::normalize::whisper::{self, Whisper};
use werdict_core::normalize::{self, Preset};
use werdict_core::{Language, Side, Text};

use crate::batch::Threads;
use crate::call::{run, to_python};
use crate::options::{self, choose};
use crate::strings::text_of;
use crate::texts::{TextsArgument, effort_of, to_string};

#[pyclass(frozen, module = "werdict._core")]
pub struct Normalizer(pub Arc<normalize::Normalizer>);

impl From<Preset> for Normalizer {
    fn from(preset: Preset) -> Self {
        Self(Arc::new(normalize::Normalizer::new(Some(preset))))
    }
}

#[pymethods]
impl Normalizer {
    #[new]
    fn new() -> Self {
        Self(Arc::new(normalize::Normalizer::new(None)))
    }

    #[staticmethod]
    fn basic(language: &str, joins: Option<&str>) -> PyResult<Self> {
        let kinds = [("unspaced", Joins::Unspaced), ("all", Joins::All)];
        let joins = joins.map_or(Ok(Joins::None), |name| choose("joins", name, &kinds))?;
        Ok(Preset::Basic(Basic::new(&options::language(language)?, joins)).into())
    }

    #[staticmethod]
    fn fair(language: &str, joins: bool) -> PyResult<Self> {
        Ok(Preset::Fair(Fair::new(&options::language(language)?, joins)).into())
    }

    #[staticmethod]
    fn whisper(language: &str, spellings: Option<&Spellings>) -> PyResult<Self> {
        let other = Whisper::other(options::language(language)?.code());
        Ok(Preset::Whisper(spellings.map_or(other, |table| Whisper::English(table.0.clone())))
            .into())
    }

    #[staticmethod]
    fn standardizer() -> Self {
        Preset::Basic(Basic::of_stages(true, None, None)).into()
    }

    #[staticmethod]
    fn tokenizer(language: &str, name: &str) -> PyResult<Self> {
        type Make = fn(&Language) -> Tokenizer;
        let kinds: [(&str, Make); 5] = [
            ("default", Tokenizer::words),
            ("with_punctuation", |_| Tokenizer::with_punctuation()),
            ("key_term", Tokenizer::key_terms),
            ("key_term_after_preset", Tokenizer::key_terms_after_preset),
            ("orthographically_complex_term", Tokenizer::complex_terms),
        ];
        let tokenizer = choose("tokenizer", name, &kinds)?(&options::language(language)?);
        Ok(Preset::Basic(Basic::of_stages(false, Some(tokenizer), None)).into())
    }

    #[staticmethod]
    fn folding(language: &str, lowers: bool) -> PyResult<Self> {
        let folding = Folding::new(&options::language(language)?, lowers);
        Ok(Preset::Basic(Basic::of_stages(false, None, Some(folding))).into())
    }

    fn replacing(
        &self,
        phrases: &Bound<'_, PyAny>,
        substitutes: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let phrases = TextsArgument::new(phrases, Side::Reference)?;
        let substitutes = TextsArgument::new(substitutes, Side::Reference)?;
        Ok(Self(Arc::new(self.0.replacing(phrases.column(), substitutes.column()))))
    }
}

#[pyclass(frozen, module = "werdict._core")]
pub struct Spellings(Arc<whisper::Spellings>);

#[pymethods]
impl Spellings {
    #[new]
    #[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts lists by value")]
    fn new(pairs: Vec<(String, String)>) -> Self {
        Self(Arc::new(whisper::Spellings::new(&pairs)))
    }
}

#[pyclass(frozen, module = "werdict._core")]
pub struct NumberRules {
    pub language: Language,
    pub rules: Arc<werdict_core::NumberRules>,
}

#[pymethods]
impl NumberRules {
    #[new]
    #[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts lists by value")]
    fn new(language: &str, files: Vec<String>) -> PyResult<Self> {
        let language = options::language(language)?;
        let rules = werdict_core::NumberRules::new(&language, &files).map_err(to_python)?;
        Ok(Self { language, rules: Arc::new(rules) })
    }
}

#[pyfunction]
#[pyo3(signature = (name, text, argument = ""))]
pub fn apply_step<'py>(
    name: &str,
    text: &Bound<'py, PyString>,
    argument: &str,
) -> PyResult<Bound<'py, PyString>> {
    let step = match name {
        "latin_letters" => Step::LatinLetters(argument.chars().collect()),
        "mistyped_letters" => Step::MistypedLetters(options::language(argument)?),
        _ => {
            type Make = fn() -> Step;
            let plain: [(&str, Make); 7] = [
                ("apostrophes", || Step::Apostrophes),
                ("hyphens", || Step::Hyphens),
                ("slashes", || Step::Slashes),
                ("letter_variants", || Step::LetterVariants),
                ("invisibles", || Step::Invisibles),
                ("ligatures", || Step::Ligatures),
                ("symbols", || Step::Symbols),
            ];
            choose("step", name, &plain)?()
        }
    };
    to_string(text.py(), Text::Ucs4(&step.apply(text_of(text)?)))
}

#[pyfunction]
pub fn primary_language(tag: &str) -> PyResult<String> {
    Ok(options::language(tag)?.code().into())
}

#[pyfunction]
pub fn unspaced_ranges() -> Vec<(u32, u32)> {
    werdict_core::unspaced_ranges().into_iter().map(std::ops::RangeInclusive::into_inner).collect()
}

/// Accented words, all words, and the first accented one with its row.
type Accents = (usize, usize, Option<(usize, String)>);

#[pyfunction]
#[pyo3(signature = (texts, threads = None, counts_all = false))]
pub fn count_accents(
    texts: &Bound<'_, PyAny>,
    threads: Threads,
    counts_all: bool,
) -> PyResult<(Accents, Option<Accents>)> {
    let argument = TextsArgument::new(texts, Side::Reference)?;
    let column = argument.column();
    let accents = run(texts.py(), threads, effort_of(column), |runner| {
        basic::count_accents(column, counts_all, runner)
    })?;
    let fields = |it: &basic::Accents| (it.accented_words, it.words, it.first.clone());
    Ok((fields(&accents), accents.foreign.as_deref().map(fields)))
}
