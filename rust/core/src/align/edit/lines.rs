//! A buffer of words that starts on a cache line, so that no vector in it straddles two.

const LINE: usize = 64;

#[derive(Default)]
pub struct Lines {
    buffer: Vec<u64>,
    start: usize,
}

impl Lines {
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.buffer[self.start..]
    }

    /// The first `len` words. They keep what they held, and new ones hold anything.
    #[inline(always)]
    pub fn grown_to(&mut self, len: usize) -> &mut [u64] {
        if self.buffer.len() < self.start + len {
            self.grow(len);
        }
        &mut self.buffer[self.start..][..len]
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        let kept = self.start..self.buffer.len();
        self.buffer.resize(len + LINE / size_of::<u64>(), 0);
        let start = self.buffer.as_ptr().addr().wrapping_neg() % LINE / size_of::<u64>();
        if std::mem::replace(&mut self.start, start) != start {
            self.buffer.copy_within(kept, start);
        }
    }
}
