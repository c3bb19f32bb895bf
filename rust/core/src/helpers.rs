//! Threads that help with borrowed work, if they start before it is done.
//!
//! `std::thread::scope` waits for every thread to have run. On a busy machine a new thread can
//! wait milliseconds for a core, long after the caller has finished a small batch alone.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

type Task<'a> = &'a (dyn Fn() + Sync);

#[derive(Default)]
struct Offer {
    state: Mutex<State>,
    helper_done: Condvar,
}

#[derive(Default)]
struct State {
    task: Option<Task<'static>>,
    working: usize,
    panicked: bool,
}

impl Offer {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn help(&self) {
        let mut state = self.state();
        let Some(task) = state.task else { return };
        state.working += 1;
        drop(state);
        let panicked = catch_unwind(AssertUnwindSafe(task)).is_err();
        let mut state = self.state();
        state.working -= 1;
        state.panicked |= panicked;
        self.helper_done.notify_one();
    }

    /// Withdraws the task, and returns whether no helper is still at it after `patience`.
    fn withdraw(&self, patience: Duration) -> bool {
        let mut state = self.state();
        state.task = None;
        let waited =
            self.helper_done.wait_timeout_while(state, patience, |state| state.working > 0);
        waited.unwrap_or_else(PoisonError::into_inner).0.working == 0
    }
}

/// Ends the loan of the task, even while a panic unwinds.
struct Loan(Arc<Offer>);

impl Drop for Loan {
    fn drop(&mut self) {
        while !self.0.withdraw(Duration::from_secs(1)) {}
    }
}

/// Runs `own` here, and `task` on up to `count` new threads. Then waits for those that began it,
/// calling `idle` once every `period`.
pub fn with_helpers<R>(
    count: usize,
    task: Task,
    own: impl FnOnce() -> R,
    period: Duration,
    idle: impl Fn(),
) -> R {
    let loan = Loan(Arc::default());
    // SAFETY: only the lifetime changes. A helper uses the task only between raising and lowering
    // `working`, and `loan`, which is dropped before this function returns or unwinds, takes the
    // task away and waits for `working` to reach zero.
    #[expect(unsafe_code)]
    let task = unsafe { std::mem::transmute::<Task, Task<'static>>(task) };
    loan.0.state().task = Some(task);
    for _ in 0..count {
        let offer = Arc::clone(&loan.0);
        // Where the system refuses a thread, the others do its share.
        if thread::Builder::new().spawn(move || offer.help()).is_err() {
            break;
        }
    }
    let result = own();
    while !loan.0.withdraw(period) {
        idle();
    }
    assert!(!loan.0.state().panicked, "a helper thread panicked");
    result
}
