//! Two lists of strings, read where they lie while the interpreter is kept from running.
//!
//! Taking a reference to each string and dropping it again is work for one thread, and was a
//! third of a call on utterances (the benchmark's `wer` row). It is needed only so that other
//! Python threads can run meanwhile. A short call keeps the GIL instead, where there is one.

use std::slice::from_raw_parts;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyList;
use werdict_core::{Error, Pairs, Pipeline, Runner, Text, Texts};

use crate::HAS_GIL;
use crate::batch::Threads;
use crate::call::{to_python, whole_runner};
use crate::strings::{prefetch, prefetched_together};

/// Below this many rows, holding the strings costs less than deciding not to.
const FEWEST_ROWS: usize = 256;

const SAMPLED_ROWS: usize = 16;

/// No other thread or signal handler can run during the call, so it must be short: about 20 ms.
const MOST_EFFORT: usize = 20_000_000;

/// If the sample underestimated the work, the call is abandoned after this long.
const TIME_LIMIT: Duration = Duration::from_millis(100);

/// Runs `work` on two lists, or returns `None` if their strings must be held in the usual way.
pub fn run_on_borrowed<R>(
    sides: [&Bound<'_, PyAny>; 2],
    pipeline: &Pipeline,
    threads: Threads,
    work: impl Fn(Pairs, &Runner) -> werdict_core::Result<R>,
) -> PyResult<Option<R>> {
    let [Ok(references), Ok(hypotheses)] = sides.map(|side| side.cast_exact::<PyList>()) else {
        return Ok(None);
    };
    let rows = references.len();
    if !HAS_GIL || rows < FEWEST_ROWS {
        return Ok(None);
    }
    let has_non_string = AtomicBool::new(false);
    // SAFETY: until this function returns, this thread keeps the GIL and runs only the core,
    // which calls no Python code.
    let lists =
        [references, hypotheses].map(|list| unsafe { BorrowedList::new(list, &has_non_string) });
    let Ok(pairs) = Pairs::of_texts(&lists[0], &lists[1], pipeline) else { return Ok(None) };
    let sample = (0..SAMPLED_ROWS).map(|index| pairs.effort(index * rows / SAMPLED_ROWS));
    let effort = sample.fold(0, usize::saturating_add).saturating_mul(rows) / SAMPLED_ROWS;
    if effort > MOST_EFFORT || has_non_string.load(Relaxed) {
        return Ok(None);
    }
    let deadline = Instant::now() + TIME_LIMIT;
    let should_stop = || has_non_string.load(Relaxed) || Instant::now() > deadline;
    match work(pairs, &whole_runner(threads)?.stopping_when(&should_stop)) {
        Err(Error::Interrupted) => Ok(None),
        // The usual way names the item that is not a string.
        _ if has_non_string.load(Relaxed) => Ok(None),
        result => result.map(Some).map_err(to_python),
    }
}

struct BorrowedList<'a> {
    items: &'a [*mut ffi::PyObject],
    /// Set on meeting an item that is not a string, which is read as an empty one.
    has_non_string: &'a AtomicBool,
}

// SAFETY: the objects are only read, and by the promise made to `new` nothing writes to them.
unsafe impl Sync for BorrowedList<'_> {}

impl<'a> BorrowedList<'a> {
    /// # Safety
    ///
    /// No Python code may run, on any thread, for as long as the result is used.
    unsafe fn new(list: &'a Bound<'_, PyList>, has_non_string: &'a AtomicBool) -> Self {
        let items = match list.len() {
            0 => &[],
            // SAFETY: a list that is not empty has an array of that many live objects.
            len => unsafe {
                from_raw_parts((*list.as_ptr().cast::<ffi::PyListObject>()).ob_item, len)
            },
        };
        Self { items, has_non_string }
    }
}

impl Texts for BorrowedList<'_> {
    fn len(&self) -> usize {
        self.items.len()
    }

    #[inline]
    fn get(&self, row: usize) -> Text<'_> {
        let item = self.items[row];
        // SAFETY: the list keeps the item alive and unchanged. These calls only read it, so they
        // need no thread state. A string of any of the three kinds has that many such units.
        unsafe {
            if ffi::PyUnicode_CheckExact(item) != 0 || ffi::PyUnicode_Check(item) != 0 {
                let kind = ffi::PyUnicode_KIND(item);
                if matches!(kind, 1 | 2 | 4) {
                    let (data, len) = (ffi::PyUnicode_DATA(item), ffi::PyUnicode_GET_LENGTH(item));
                    return match kind {
                        1 => Text::Latin1(from_raw_parts(data.cast(), len as usize)),
                        2 => Text::Ucs2(from_raw_parts(data.cast(), len as usize)),
                        _ => Text::Ucs4(from_raw_parts(data.cast(), len as usize)),
                    };
                }
            }
        }
        self.has_non_string.store(true, Relaxed);
        Text::Latin1(&[])
    }

    fn stored_len(&self, row: usize) -> usize {
        // Planning reads the rows in order and is the first to touch each string, so prefetch.
        if let Some(&ahead) = self.items.get(row + 24) {
            prefetch(ahead, size_of::<ffi::PyObject>());
        }
        self.get(row).stored_len()
    }

    fn prefetch(&self, row: usize) {
        // Reading a length at once would wait for memory, so the header is asked for earlier.
        for &later in prefetched_together(row).filter_map(|row| self.items.get(row)) {
            prefetch(later, size_of::<ffi::PyObject>() / 2);
            prefetch(later, size_of::<ffi::PyObject>() / 2 + 64);
        }
        if let Some(&item) = self.items.get(row) {
            // SAFETY: the list keeps the item alive, and only a string's length is read.
            let length = unsafe {
                if ffi::PyUnicode_CheckExact(item) == 0 {
                    0
                } else {
                    ffi::PyUnicode_GET_LENGTH(item)
                }
            };
            let size = size_of::<ffi::PyASCIIObject>() + length as usize;
            // These are the next five cache lines. Asking twice for the last spares a branch.
            for offset in [136, 200, 264, 328, 392] {
                prefetch(item, size.min(offset));
            }
        }
    }
}
