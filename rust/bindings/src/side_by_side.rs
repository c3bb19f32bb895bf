//! Runs a Python function on several threads, so that one's serial steps overlap the other's work.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use werdict_core::{Error, Runner};

use crate::call::{Stopped, limited, run, whole_runner};

/// Rough nanoseconds, which are enough to make each item a job of its own.
const ITEM_EFFORT: usize = 1 << 24;

/// Returns `function` of each item. So many are under way `at_once`, and share the threads. The
/// calling thread is one of those that call it.
#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts lists by value")]
pub fn map_side_by_side(
    py: Python<'_>,
    function: Py<PyAny>,
    items: Vec<Py<PyAny>>,
    at_once: NonZeroUsize,
) -> PyResult<Vec<Py<PyAny>>> {
    let threads = whole_runner(None)?.threads();
    let (at_once, is_stopped) = (threads.min(at_once.get()), Arc::new(AtomicBool::new(false)));
    let raised = Mutex::new(Vec::new());
    let call = |item: usize| {
        let result = Python::try_attach(|py| {
            let fail = |error: PyErr| {
                is_stopped.store(true, Relaxed);
                raised.lock().unwrap_or_else(PoisonError::into_inner).push(error);
            };
            call_or_park(function.bind(py), &items[item]).map_err(fail).ok()
        });
        result.flatten().ok_or(Error::Interrupted)
    };
    let job = |(): &mut (), some: Range<usize>| -> werdict_core::Result<Vec<_>> {
        limited(threads / at_once, &is_stopped, || some.map(call).collect())
    };
    let all = |runner: &Runner| runner.map_rows(items.len(), |_| ITEM_EFFORT, || (), job);
    let jobs =
        limited(threads, &is_stopped, || run(py, NonZeroUsize::new(at_once), usize::MAX, all));
    jobs.map(|jobs| jobs.into_iter().flatten().collect()).map_err(|last| {
        // Any cause comes before the stops that it led to, and a `ValueError`, which is most likely
        // refused input, comes after a cause such as Ctrl-C.
        let rank = |error: &PyErr| {
            (error.is_instance_of::<Stopped>(py), error.is_instance_of::<PyValueError>(py))
        };
        let raised = raised.into_inner().unwrap_or_else(PoisonError::into_inner);
        raised.into_iter().fold(last, |cause, error| std::cmp::min_by_key(cause, error, rank))
    })
}

/// Calls a function on one argument, and never returns if the interpreter ends meanwhile.
///
/// Before 3.14, Python then ends a daemon thread by unwinding its stack, which would drop Python
/// objects without the interpreter. Later versions park the thread, as this does.
fn call_or_park(function: &Bound<'_, PyAny>, argument: &Py<PyAny>) -> PyResult<Py<PyAny>> {
    type Object = *mut ffi::PyObject;
    type Declared = unsafe extern "C" fn(Object, Object) -> Object;
    type Unwinding = unsafe extern "C-unwind" fn(Object, Object) -> Object;
    struct Park;
    impl Drop for Park {
        fn drop(&mut self) {
            loop {
                std::thread::park();
            }
        }
    }

    let (py, arguments) = (function.py(), PyTuple::new(function.py(), [argument])?);
    // SAFETY: the two types differ only in that the second may unwind, as the function really may.
    let call = unsafe { std::mem::transmute::<Declared, Unwinding>(ffi::PyObject_CallObject) };
    // If the compiler knew which function this is, it would leave out the guard.
    let (call, guard) = (std::hint::black_box(call), Park);
    // SAFETY: both objects are alive, and the second is a tuple.
    let result = unsafe { call(function.as_ptr(), arguments.as_ptr()) };
    std::mem::forget(guard);
    // SAFETY: the call returned a new reference, or null with an exception set.
    unsafe { Bound::from_owned_ptr_or_err(py, result) }.map(Bound::unbind)
}
