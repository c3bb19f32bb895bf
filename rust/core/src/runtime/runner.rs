//! Threads and interruption for one call.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use super::helpers::with_helpers;
use super::plan::Plan;
use crate::simd::Level;
use crate::{Error, Result};

/// Asking Python about signals takes its lock, so it is done seldom.
const POLL_PERIOD: Duration = Duration::from_millis(50);

/// How one call runs: its SIMD level, its threads, and whether it should stop.
pub struct Runner<'a> {
    level: Level,
    threads: Option<NonZeroUsize>,
    /// Counting the cores is slow, so small calls never do.
    spare: OnceLock<SpareThreads>,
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

    /// Returns the most threads that work at once. Counting the cores is slow.
    pub fn threads(&self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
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
        effort: impl Fn(usize) -> usize + Sync,
        new_scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Range<usize>) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let Some(plan) = Plan::new(rows, &effort) else {
            return Ok(vec![work(&mut new_scratch(), 0..rows)?]);
        };
        let drain = || {
            let mut scratch = new_scratch();
            let mut results = Vec::new();
            while let Some(job) = plan.next_job() {
                let result = self.check().and_then(|()| work(&mut scratch, job.clone()));
                let has_failed = result.is_err();
                results.push((job.start, result));
                if has_failed {
                    self.stopped.store(true, Relaxed);
                    break;
                }
            }
            results
        };
        let (mut results, others) = self.share(plan.most_helpers(), drain, drain);
        results.extend(others.into_iter().flatten());
        // A failure interrupts the other jobs, and is the one to report.
        results.sort_unstable_by_key(|(start, result)| {
            (matches!(result, Err(Error::Interrupted)), *start)
        });
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Whether `join` would now use a second thread.
    pub(crate) fn has_spare_thread(&self) -> bool {
        self.spare().count() > 0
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

    fn spare(&self) -> &SpareThreads {
        self.spare.get_or_init(|| SpareThreads::beside_the_caller(self.threads()))
    }

    /// Runs `own` here, and `help` on as many as `wanted` helpers, if they come to it in time.
    fn share<A, B: Send>(
        &self,
        wanted: usize,
        own: impl FnOnce() -> A,
        help: impl Fn() -> B + Sync,
    ) -> (A, Vec<B>) {
        let spare = self.spare();
        let claimed = spare.claim(wanted);
        let helped = Mutex::new(Vec::new());
        let task = || {
            let result = help();
            spare.release(1);
            helped.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        };
        // While this thread only waits, it leaves its core to a long pair.
        let own = || (own(), spare.release(1)).0;
        // The helpers see a stop, and report it.
        let own = with_helpers(claimed, &task, own, POLL_PERIOD, || drop(self.check()));
        let helped = helped.into_inner().unwrap_or_else(PoisonError::into_inner);
        spare.resume();
        let latecomers = claimed - helped.len();
        spare.release(latecomers);
        (own, helped)
    }
}

/// The call's limit on threads, less those that are working for it or have been claimed to.
///
/// A thread that waits for its helpers is not working. It resumes without asking, so the count is
/// below zero for as long as another has the place that it left.
struct SpareThreads(AtomicIsize);

impl SpareThreads {
    fn beside_the_caller(limit: usize) -> Self {
        Self(AtomicIsize::new(limit.min(4096) as isize - 1))
    }

    fn count(&self) -> isize {
        self.0.load(Relaxed)
    }

    /// Takes as many as `wanted`, and returns how many that was.
    fn claim(&self, wanted: usize) -> usize {
        let share = |count: isize| count.clamp(0, wanted as isize);
        let before = self.0.fetch_update(Relaxed, Relaxed, |count| Some(count - share(count)));
        before.map_or(0, share) as usize
    }

    fn release(&self, threads: usize) {
        self.0.fetch_add(threads as isize, Relaxed);
    }

    fn resume(&self) {
        self.0.fetch_sub(1, Relaxed);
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

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::AtomicUsize;

    use super::*;

    fn with_threads(threads: usize) -> Runner<'static> {
        Runner::new(Level::new(), NonZeroUsize::new(threads))
    }

    #[test]
    fn every_row_is_worked_once_and_returned_in_order() {
        let effort = |row: usize| if row % 997 == 500 { 10_000_000 } else { 300 };
        for (rows, threads) in [(0, 2), (1, 2), (2, 2), (5000, 1), (5000, 4), (50_001, 3)] {
            let jobs = with_threads(threads).map_rows(rows, effort, || (), |(), rows| Ok(rows));
            assert!(jobs.unwrap().into_iter().flatten().eq(0..rows));
        }
    }

    #[test]
    fn light_work_is_one_job() {
        let jobs = with_threads(4).map_rows(100, |_| 100, || (), |(), rows| Ok(rows.len()));
        assert_eq!(jobs, Ok(vec![100]));
    }

    #[test]
    fn rows_that_are_unlike_the_first_are_all_worked() {
        for [first, rest] in [[100, 0], [0, 100_000]] {
            let effort = |row| if row < 1024 { first } else { rest };
            let jobs = with_threads(2).map_rows(9000, effort, || (), |(), rows| Ok(rows)).unwrap();
            assert!(jobs.len() > 1);
            assert!(jobs.into_iter().flatten().eq(0..9000));
        }
    }

    #[test]
    fn a_failure_is_reported_and_not_the_interruptions_that_it_causes() {
        let work = |(): &mut (), rows: Range<usize>| {
            if rows.contains(&70) { Err(Error::UnbalancedChoice { row: 70 }) } else { Ok(()) }
        };
        // The heaviest row starts first, so earlier rows are interrupted.
        let effort = |row| if row == 70 { 1 << 30 } else { 1 << 20 };
        let result = with_threads(3).map_rows(100, effort, || (), work);
        assert_eq!(result, Err(Error::UnbalancedChoice { row: 70 }));
    }

    #[test]
    fn nested_work_keeps_to_the_limit_and_gives_its_threads_back() {
        let runner = with_threads(3);
        let (working, most) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || {
            most.fetch_max(working.fetch_add(1, Relaxed) + 1, Relaxed);
            thread::sleep(Duration::from_millis(1));
            working.fetch_sub(1, Relaxed);
            Ok(())
        };
        runner.map_rows(20, |_| 1 << 20, || (), |(), _| runner.join(work, work)).unwrap();
        assert!(most.into_inner() <= 3);
        assert_eq!(runner.spare().count(), 2);
    }

    #[test]
    fn a_caller_that_only_waits_still_stops_its_helper() {
        let runner = with_threads(2).stopping_when(&|| true);
        let begun = Barrier::new(2);
        let endless = || -> Result<()> {
            begun.wait();
            loop {
                runner.check()?;
                thread::sleep(Duration::from_millis(1));
            }
        };
        let result = runner.join(|| Ok(begun.wait()), endless);
        assert_eq!(result.err(), Some(Error::Interrupted));
    }
}
