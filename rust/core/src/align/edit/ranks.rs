//! Small numbers for the symbols of a short pattern.

/// Numbers a pattern's distinct symbols from 1. Every other symbol has rank 0.
#[derive(Default)]
pub struct Ranks {
    by_symbol: Vec<u16>,
}

impl Ranks {
    /// Returns the highest rank. `pattern` is shorter than 2^16, and is given to `forget` next.
    #[inline(always)]
    pub fn assign(&mut self, pattern: &[u32]) -> usize {
        let needed = pattern.iter().fold(0, |most, &symbol| most.max(symbol)) as usize + 2;
        if self.by_symbol.len() < needed {
            // Fresh zeros cost nothing until they are touched.
            self.by_symbol = vec![0; needed.next_power_of_two()];
        }
        let mut highest = 0;
        for &symbol in pattern {
            let rank = &mut self.by_symbol[symbol as usize];
            let is_new = *rank == 0;
            highest += u16::from(is_new);
            *rank = std::hint::select_unpredictable(is_new, highest, *rank);
        }
        highest.into()
    }

    #[inline(always)]
    pub fn lookup(&self) -> impl Fn(u32) -> u16 + use<'_> {
        // The last entry is never assigned, so it stands for every later symbol without a branch.
        let last = self.by_symbol.len() - 1;
        let by_symbol = &self.by_symbol[..=last];
        move |symbol| by_symbol[last.min(symbol as usize)]
    }

    #[inline(always)]
    pub fn forget(&mut self, pattern: &[u32]) {
        for &symbol in pattern {
            self.by_symbol[symbol as usize] = 0;
        }
    }
}
