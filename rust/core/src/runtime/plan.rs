//! Cuts a batch into jobs of similar effort.
//!
//! Finding a row's effort can mean a trip to memory. So only the start of a large batch is cut
//! before the threads begin, and they cut the rest themselves, a block at a time.
//! A block whose sample is light is not cut at all.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, RwLock};

/// The effort of one job, in rough nanoseconds. Small jobs share out evenly, and large ones fill
/// their vector lanes better, until their short pairs outgrow the cache (the benchmark's `cer`
/// on utterances).
const JOB_EFFORT: Range<usize> = 80_000..300_000;

/// On batches of up to about 2,000 utterances, waking a second core cost more than it saved (the
/// benchmark's batches of 1,000 and up).
const SHARED_EFFORT: usize = 350_000;

/// The fewest rows that are cut at once.
const BLOCK: usize = 1024;

const SAMPLED_ROWS: usize = 16;

/// The rows of a job, and their effort.
type Job = (Range<usize>, usize);

pub struct Plan<E> {
    rows: usize,
    effort: E,
    /// Jobs that are cut and not yet taken. The next is last.
    ready: Mutex<Vec<Job>>,
    uncut_from: AtomicUsize,
    block: usize,
    /// Each thread that is cutting a block reads this, so to write it is to wait for them.
    cutting: RwLock<()>,
    expected_jobs: usize,
}

impl<E: Fn(usize) -> usize> Plan<E> {
    /// Returns `None` if the work is too little to share.
    pub fn new(rows: usize, effort: E) -> Option<Self> {
        if rows < 2 {
            return None;
        }
        let (mut jobs, mut cut, mut total) = (Vec::new(), 0, 0usize);
        // The rows that are not cut yet are taken to be like those that are.
        let is_enough =
            |total: usize, cut: usize| total.saturating_mul(rows) / cut.max(1) >= SHARED_EFFORT;
        while cut < rows && !is_enough(total, cut) {
            let end = rows.min(cut + BLOCK.max(cut / 2));
            total = total.saturating_add(cut_up(cut..end, &effort, JOB_EFFORT.start, &mut jobs));
            cut = end;
        }
        if !is_enough(total, cut) || jobs.len() < 2 && cut == rows {
            return None;
        }
        order(&mut jobs);
        let block = BLOCK.max(JOB_EFFORT.end / 2 / (total / cut).max(1));
        let jobs_in_a_block =
            ((total / cut).saturating_mul(block) / JOB_EFFORT.end).clamp(1, block);
        Some(Self {
            rows,
            effort,
            expected_jobs: jobs.len() + (rows - cut).div_ceil(block) * jobs_in_a_block,
            ready: Mutex::new(jobs),
            uncut_from: AtomicUsize::new(cut),
            block,
            cutting: RwLock::new(()),
        })
    }

    /// More helpers than this would likely find nothing to do.
    pub fn most_helpers(&self) -> usize {
        self.expected_jobs - 1
    }

    pub fn next_job(&self) -> Option<Range<usize>> {
        let ready = || self.ready.lock().unwrap_or_else(PoisonError::into_inner);
        let take = || ready().pop().map(|job| job.0);
        take().or_else(|| {
            let cutting = self.cutting.read();
            let start = self.uncut_from.fetch_add(self.block, Relaxed);
            if start >= self.rows {
                drop(cutting);
                drop(self.cutting.write());
                return take();
            }
            let (block, mut jobs) = (start..self.rows.min(start + self.block), Vec::new());
            if self.looks_light(&block) {
                return Some(block);
            }
            cut_up(block, &self.effort, JOB_EFFORT.end, &mut jobs);
            order(&mut jobs);
            let own = jobs.pop()?;
            ready().append(&mut jobs);
            Some(own.0)
        })
    }

    /// Whether a sample says that `rows` are one job. To look at them all would take a seventh of
    /// the time of a call on utterances.
    fn looks_light(&self, rows: &Range<usize>) -> bool {
        let step = rows.len().div_ceil(SAMPLED_ROWS);
        let sample = rows.clone().step_by(step).map(&self.effort).fold(0, usize::saturating_add);
        sample.saturating_mul(step) <= 2 * JOB_EFFORT.end
    }
}

/// Appends jobs of about `target` effort that cover `rows`, and returns their total effort.
fn cut_up(
    rows: Range<usize>,
    effort: impl Fn(usize) -> usize,
    target: usize,
    jobs: &mut Vec<Job>,
) -> usize {
    let (mut start, mut sum, mut total) = (rows.start, 0usize, 0usize);
    // A light job at the end of the rows before goes on growing.
    if let Some((before, effort)) = jobs.pop_if(|job| job.1 < target) {
        (start, sum) = (before.start, effort);
    }
    for row in rows.clone() {
        let effort = effort(row);
        (sum, total) = (sum.saturating_add(effort), total.saturating_add(effort));
        if sum >= target || row + 1 == rows.end {
            jobs.push((start..row + 1, sum));
            (start, sum) = (row + 1, 0);
        }
    }
    total
}

/// Heavy jobs are taken first, so that no long pair starts when the rest are nearly done.
fn order(jobs: &mut [Job]) {
    jobs.sort_by_key(|(rows, effort)| (effort / JOB_EFFORT.start, Reverse(rows.start)));
}
