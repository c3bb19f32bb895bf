//! One side's tokens by segment, with the times of those that do not simply share their segment's.

use foldhash::HashMap;

use super::stream::shares;
use super::{Period, Segment, widths};
use crate::{Result, Runner, Side, Split, Tokens};

/// For some segments, the time of each token.
pub type Periods = HashMap<usize, Vec<Period>>;

#[derive(Clone)]
pub struct TimedTokens {
    /// A row for each segment.
    pub tokens: Tokens,
    pub periods: Periods,
}

/// When each token of a segment was said, unless the segment has no times.
pub fn periods_of(
    periods: &Periods,
    row: usize,
    segment: Segment,
    widths: impl Iterator<Item = u32> + Clone,
) -> Option<Vec<Period>> {
    periods.get(&row).cloned().or_else(|| Some(shares(segment.span?, widths).collect()))
}

impl TimedTokens {
    /// Cuts words into characters or graphemes, as `split` says. Any other unit leaves them whole.
    pub fn cut(&self, split: Split, runner: &Runner) -> Result<Self> {
        if split.unit.is_by_word() {
            return Ok(self.clone());
        }
        let words = std::sync::Arc::new(self.tokens.lexicon().texts()) as crate::SharedTexts;
        let ([table], _) =
            crate::Pipeline::from(split).encode([(&words, Side::Reference)], runner)?;
        let widths = widths(table.lexicon());
        let divide = |(&row, periods): (&usize, &Vec<Period>)| {
            let words = self.tokens.ids().row(row).iter().zip(periods);
            let parts = |(&id, &period): (&u32, &Period)| {
                shares(
                    period,
                    table.ids().row(id as usize).iter().map(|&part| widths[part as usize]),
                )
            };
            (row, words.flat_map(parts).collect())
        };
        Ok(Self {
            tokens: self.tokens.expanded(&table, runner)?,
            periods: self.periods.iter().map(divide).collect(),
        })
    }
}
