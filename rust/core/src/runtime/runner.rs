//! Threads and interruption for one call.

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use super::helpers::with_helpers;
use crate::simd::Level;
use crate::{Error, Result};

/// Asking Python about signals takes its lock, so it is done seldom.
const POLL_PERIOD: Duration = Duration::from_millis(50);

/// The effort of one job, in rough nanoseconds. Small jobs share out evenly, and large ones fill
/// their vector lanes better, until their short pairs outgrow the cache.
const JOB_EFFORT: Range<usize> = 80_000..300_000;

/// On batches of up to about 2,000 utterances, waking a second core cost more than it saved.
const SHARED_EFFORT: usize = 350_000;

/// How one call runs: its SIMD level, its threads, and whether it should stop.
pub struct Runner<'a> {
    level: Level,
    threads: Option<NonZeroUsize>,
    /// Threads that may still be started. Counting the cores is slow, so small calls never do.
    spare: OnceLock<AtomicIsize>,
    poll: Option<Poll<'a>>,
    stopped: AtomicBool,
}

struct Poll<'a> {
    should_stop: &'a (dyn Fn() -> bool + Sync),
    caller: ThreadId,
    last: Mutex<Instant>,
}

impl Default for Runner<'_> {
    fn default() -> Self {
        Self::new(Level::new(), None)
    }
}

impl<'a> Runner<'a> {
    /// `threads` is the most that work at once; `None` is one per core.
    pub fn new(level: Level, threads: Option<NonZeroUsize>) -> Self {
        Self { level, threads, spare: OnceLock::new(), poll: None, stopped: AtomicBool::new(false) }
    }

    /// Has `should_stop` called now and then, on the current thread only.
    #[must_use]
    pub fn stopping_when(mut self, should_stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        self.poll = Some(Poll {
            should_stop,
            caller: thread::current().id(),
            last: Mutex::new(Instant::now()),
        });
        self
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// Fails once the call should stop. Long loops call it every few milliseconds or sooner.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if !self.stopped.load(Relaxed) && self.poll.as_ref().is_some_and(Poll::says_stop) {
            self.stopped.store(true, Relaxed);
        }
        if self.stopped.load(Relaxed) {
            return Err(Error::Interrupted);
        }
        Ok(())
    }

    /// Calls `check` on one `step` in every `period`.
    #[inline(always)]
    pub fn check_every(&self, period: usize, step: usize) -> Result<()> {
        if step % period == period - 1 { self.check() } else { Ok(()) }
    }

    /// Cuts `0..rows` into runs of similar `effort` (in rough nanoseconds), and gives the result
    /// of `work` on each, in row order. Each thread has its own scratch from `new_scratch`.
    pub fn map_rows<S, R: Send>(
        &self,
        rows: usize,
        effort: impl Fn(usize) -> usize,
        new_scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Range<usize>) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let jobs = if rows > 1 { plan_jobs(rows, effort) } else { Vec::new() };
        if jobs.len() < 2 {
            return Ok(vec![work(&mut new_scratch(), 0..rows)?]);
        }
        let next_job = AtomicUsize::new(0);
        let drain = || {
            let mut scratch = new_scratch();
            let mut results = Vec::new();
            while let Some(job) = jobs.get(next_job.fetch_add(1, Relaxed)) {
                let result = self.check().and_then(|()| work(&mut scratch, job.clone()));
                if result.is_err() {
                    self.stopped.store(true, Relaxed);
                }
                results.push((job.start, result));
            }
            results
        };
        let (mut results, others) = self.share(jobs.len() - 1, drain, drain);
        results.extend(others.into_iter().flatten());
        // A failure interrupts the other jobs, and is the one to report.
        results.sort_unstable_by_key(|(start, result)| {
            (matches!(result, Err(Error::Interrupted)), *start)
        });
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Whether `join` would now use a second thread.
    pub(crate) fn has_spare_thread(&self) -> bool {
        self.spare().load(Relaxed) > 0
    }

    /// Runs both, side by side if a thread is spare.
    pub(crate) fn join<A, B: Send>(
        &self,
        first: impl FnOnce() -> Result<A>,
        second: impl FnMut() -> Result<B> + Send,
    ) -> Result<(A, B)> {
        let second = Mutex::new(second);
        let second = || second.lock().unwrap_or_else(PoisonError::into_inner)();
        let (first, mut helped) = self.share(1, first, second);
        Ok((first?, helped.pop().unwrap_or_else(second)?))
    }

    fn spare(&self) -> &AtomicIsize {
        self.spare.get_or_init(|| {
            let threads = self.threads.or_else(|| thread::available_parallelism().ok());
            AtomicIsize::new(threads.map_or(0, |threads| threads.get().min(4096) as isize - 1))
        })
    }

    /// Runs `own` here, and `help` on as many as `wanted` new threads.
    fn share<A, B: Send>(
        &self,
        wanted: usize,
        own: impl FnOnce() -> A,
        help: impl Fn() -> B + Sync,
    ) -> (A, Vec<B>) {
        let spare = self.spare();
        let take = |count: isize| Some(count - count.clamp(0, wanted as isize));
        let taken =
            spare.fetch_update(Relaxed, Relaxed, take).unwrap_or(0).clamp(0, wanted as isize);
        let helped = Mutex::new(Vec::new());
        // A thread that has finished, or only waits, leaves its core to a long pair.
        let task = || {
            let result = help();
            spare.fetch_add(1, Relaxed);
            helped.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        };
        let own = || (own(), spare.fetch_add(1, Relaxed)).0;
        // The helpers see a stop, and report it.
        let own = with_helpers(taken as usize, &task, own, POLL_PERIOD, || drop(self.check()));
        let helped = helped.into_inner().unwrap_or_else(PoisonError::into_inner);
        spare.fetch_add(taken - helped.len() as isize - 1, Relaxed);
        (own, helped)
    }
}

impl Poll<'_> {
    fn says_stop(&self) -> bool {
        if thread::current().id() != self.caller {
            return false;
        }
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if last.elapsed() < POLL_PERIOD {
            return false;
        }
        let stop = (self.should_stop)();
        *last = Instant::now();
        stop
    }
}

/// Runs of rows, heaviest first, so that no long pair starts when the rest are nearly done.
/// There are none if the work is too little to share.
fn plan_jobs(rows: usize, effort: impl Fn(usize) -> usize) -> Vec<Range<usize>> {
    let mut jobs = Vec::new();
    let (mut start, mut sum) = (0, 0usize);
    for row in 0..rows {
        sum = sum.saturating_add(effort(row));
        // Jobs grow with the batch, so that a small one is still shared evenly.
        let target = (JOB_EFFORT.start * (1 + jobs.len() / 4)).min(JOB_EFFORT.end);
        if sum >= target {
            jobs.push((sum, start..row + 1));
            (start, sum) = (row + 1, 0);
        }
    }
    if jobs.iter().fold(sum, |total, job| total.saturating_add(job.0)) < SHARED_EFFORT {
        return Vec::new();
    }
    match jobs.last_mut() {
        Some((_, last)) if sum < JOB_EFFORT.start / 2 => last.end = rows,
        _ => jobs.push((sum, start..rows)),
    }
    jobs.sort_by_key(|&(sum, _)| Reverse(sum / JOB_EFFORT.start));
    jobs.into_iter().map(|(_, job)| job).collect()
}
