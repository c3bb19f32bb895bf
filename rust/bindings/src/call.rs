//! Runs core work for Python: with the interpreter released, Ctrl-C heard, and errors converted.

use std::cell::{Cell, RefCell};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock};

use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use werdict_core::simd::{Level, levels};
use werdict_core::{Error, Runner};

/// Releasing the interpreter for less work than this (in rough nanoseconds) gains nothing, and
/// taking it back from a busy thread can take milliseconds.
pub const DETACHED_EFFORT: usize = 20_000;

/// The fastest level, unless `WERDICT_SIMD` names another.
static LEVEL: LazyLock<Result<(&str, Level), String>> = LazyLock::new(|| {
    let wanted = std::env::var("WERDICT_SIMD").unwrap_or_default();
    levels().into_iter().find(|(name, _)| wanted.is_empty() || *name == wanted).ok_or_else(|| {
        format!("WERDICT_SIMD is {wanted:?}, but this CPU has only {}", simd_levels().join(", "))
    })
});

/// Returns the SIMD level in use, with its name.
fn level() -> PyResult<(&'static str, Level)> {
    LEVEL.clone().map_err(PyValueError::new_err)
}

/// Returns the limit on threads that a `ThreadLimit` or else the environment sets, if any.
fn default_threads() -> PyResult<Option<NonZeroUsize>> {
    if let Some(limit) = LIMIT.get() {
        return Ok(Some(limit));
    }
    let wanted = std::env::var("WERDICT_THREADS").unwrap_or_default();
    let invalid =
        |_| PyValueError::new_err(format!("WERDICT_THREADS must be 1 or more, not {wanted:?}"));
    (!wanted.is_empty()).then(|| wanted.parse().map_err(invalid)).transpose()
}

#[pyfunction]
pub fn stop_helpers() {
    werdict_core::stop_helpers();
}

#[pyfunction]
pub fn simd_level() -> PyResult<&'static str> {
    Ok(level()?.0)
}

#[pyfunction]
pub fn simd_levels() -> Vec<&'static str> {
    levels().into_iter().map(|(name, _)| name).collect()
}

thread_local! {
    /// The flag of `limited`.
    static WATCHED: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
    static LIMIT: Cell<Option<NonZeroUsize>> = const { Cell::new(None) };
}

/// Limits the threads of every call that the current thread makes inside a `with` block.
#[pyclass(module = "werdict._core")]
pub struct ThreadLimit(Option<NonZeroUsize>);

#[pymethods]
impl ThreadLimit {
    #[new]
    fn new(threads: &Bound<'_, PyAny>) -> Self {
        // A value that is no limit is refused with the other options, in better words.
        Self(threads.extract().ok())
    }

    fn __enter__(&mut self) {
        self.0 = LIMIT.replace(self.0.or(LIMIT.get()));
    }

    #[pyo3(signature = (*_error))]
    fn __exit__(&mut self, _error: &Bound<'_, PyTuple>) {
        self.0 = LIMIT.replace(self.0);
    }
}

/// Runs `work` with a limit on the threads of the calls that it makes, which all stop once
/// `is_stopped` is set. A signal that one of them hears sets it.
pub fn limited<R>(threads: usize, is_stopped: &Arc<AtomicBool>, work: impl FnOnce() -> R) -> R {
    let before =
        (LIMIT.replace(NonZeroUsize::new(threads)), WATCHED.replace(Some(is_stopped.clone())));
    let result = work();
    LIMIT.set(before.0);
    WATCHED.set(before.1);
    result
}

pyo3::create_exception!(
    werdict._core,
    Stopped,
    PyException,
    "Ends a call under `limited` that was stopped for another's error, which is raised in its place."
);

/// Converts an error of the core to a Python exception.
pub fn to_python(error: Error) -> PyErr {
    match error {
        Error::Interrupted => Stopped::new_err(()),
        error => PyValueError::new_err(error.to_string()),
    }
}

/// Returns a runner for parallel work, with the environment's limit on threads as its default.
pub fn whole_runner(threads: Option<NonZeroUsize>) -> PyResult<Runner<'static>> {
    let threads = threads.map_or_else(default_threads, |threads| Ok(Some(threads)))?;
    Ok(Runner::new(level()?.1, threads))
}

/// Runs `work`, whose rough cost in nanoseconds is `effort`.
pub fn run<R: Send>(
    py: Python<'_>,
    threads: Option<NonZeroUsize>,
    effort: usize,
    work: impl FnOnce(&Runner) -> werdict_core::Result<R> + Send,
) -> PyResult<R> {
    if effort < DETACHED_EFFORT {
        return work(&Runner::new(level()?.1, threads)).map_err(to_python);
    }
    let runner = whole_runner(threads)?;
    let (raised, watched) = (OnceLock::new(), WATCHED.with_borrow(Clone::clone));
    if watched.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
        return Err(to_python(Error::Interrupted));
    }
    let should_stop = || {
        // A daemon thread can outlive the interpreter, and then has no signals to hear.
        let signal = Python::try_attach(|py| py.check_signals().err()).flatten();
        let is_raised = signal.is_some_and(|error| raised.set(error).is_ok());
        watched.as_ref().is_some_and(|flag| flag.fetch_or(is_raised, Relaxed)) || is_raised
    };
    let result = py.detach(|| work(&runner.stopping_when(&should_stop)));
    // What a signal handler raised must surface even if the work got to its end.
    raised.into_inner().map_or_else(|| result.map_err(to_python), Err)
}
