//! How a call runs: its threads, its vector instructions, and when it stops.

mod helpers;
mod runner;
pub mod simd;

pub use helpers::dismiss_helpers;
pub use runner::Runner;
