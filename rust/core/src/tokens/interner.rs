//! Numbers distinct tokens from 0, in order of first appearance.
//!
//! A hash only picks the slot to look in: two tokens share an id only if their bytes are equal.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use foldhash::fast::RandomState;

/// The longest token that is its own key: these bytes, then the length.
pub const SHORT: usize = 15;

/// In place of the length, marks the key of a long token: its hash, then its index in `long_spans`.
const LONG: u8 = 0xFF;

/// Small enough for the fastest cache, and so sparse that a sentence seldom has a collision.
const FEWEST_SLOTS: usize = 4096;

pub struct Interner {
    /// `base + id`. Raising `base` empties every slot without touching one.
    slots: Vec<u32>,
    slot_mask: usize,
    base: u32,
    /// By id, with room to spare.
    keys: Vec<u128>,
    len: u32,
    long_bytes: Vec<u8>,
    long_spans: Vec<Range<usize>>,
    hasher: RandomState,
    seeds: [u64; 2],
}

impl Default for Interner {
    fn default() -> Self {
        let hasher = RandomState::default();
        Self {
            slots: vec![0; FEWEST_SLOTS],
            slot_mask: FEWEST_SLOTS - 1,
            base: 1,
            keys: vec![0; FEWEST_SLOTS / 4 + 1],
            len: 0,
            long_bytes: Vec::new(),
            long_spans: Vec::new(),
            seeds: [hasher.hash_one(0), hasher.hash_one(1)],
            hasher,
        }
    }
}

impl Interner {
    pub fn len(&self) -> usize {
        self.len as usize
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.empty_slots();
        (self.len, self.slot_mask) = (0, FEWEST_SLOTS - 1);
        self.long_bytes.clear();
        self.long_spans.clear();
    }

    pub fn intern(&mut self, token: &[u8]) -> u32 {
        self.reserve(1);
        if token.len() > SHORT {
            return self.intern_long(token);
        }
        let mut padded = [0; SHORT + 1];
        padded[..token.len()].copy_from_slice(token);
        self.intern_short(&padded, token.len())
    }

    /// Calls `read` on the bytes of the token numbered `id`.
    pub fn with_token<R>(&self, id: u32, read: impl FnOnce(&[u8]) -> R) -> R {
        let key = self.keys[id as usize];
        match self.long_token(key) {
            Some(token) => read(token),
            None => read(&key.to_le_bytes()[..(key >> 120) as usize]),
        }
    }

    /// Makes room for `more` calls of `intern_short` or `intern_long`.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) {
        if (self.len() + more) * 4 > self.slot_mask {
            self.grow();
        }
    }

    /// The token is the first `len` of at least 16 bytes. New and known tokens take the same
    /// branches, because which comes next cannot be predicted.
    #[inline(always)]
    pub fn intern_short(&mut self, padded: &[u8], len: usize) -> u32 {
        const MASKS: [u128; SHORT + 1] = {
            let mut masks = [0; SHORT + 1];
            let mut len = 0;
            while len <= SHORT {
                masks[len] = (1 << (8 * len)) - 1;
                len += 1;
            }
            masks
        };
        let mut bytes = [0; SHORT + 1];
        bytes.copy_from_slice(&padded[..=SHORT]);
        let key = u128::from_le_bytes(bytes) & MASKS[len % MASKS.len()] | (len as u128) << 120;
        self.keys[self.len as usize] = key;
        let mut slot = self.first_slot(key);
        loop {
            let id = self.id_in(slot);
            if self.keys[id as usize] == key {
                self.slots[slot] = self.base + id;
                self.len += u32::from(id == self.len);
                return id;
            }
            slot = (slot + 1) & self.slot_mask;
        }
    }

    #[inline(never)]
    pub fn intern_long(&mut self, token: &[u8]) -> u32 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(token);
        let hash = hasher.finish();
        let key =
            u128::from(hash) | (self.long_spans.len() as u128) << 64 | u128::from(LONG) << 120;
        let mut slot = self.first_slot(key);
        loop {
            let id = self.id_in(slot);
            if id == self.len {
                self.long_spans.push(self.long_bytes.len()..self.long_bytes.len() + token.len());
                self.long_bytes.extend_from_slice(token);
                (self.keys[id as usize], self.slots[slot]) = (key, self.base + id);
                self.len += 1;
                return id;
            }
            let known = self.keys[id as usize];
            if known as u64 == hash && self.long_token(known) == Some(token) {
                return id;
            }
            slot = (slot + 1) & self.slot_mask;
        }
    }

    fn long_token(&self, key: u128) -> Option<&[u8]> {
        is_long(key).then(|| &self.long_bytes[self.long_spans[(key >> 64) as u32 as usize].clone()])
    }

    /// The id in `slot`, or the next id if it is empty.
    #[inline(always)]
    fn id_in(&self, slot: usize) -> u32 {
        self.slots[slot].wrapping_sub(self.base).min(self.len)
    }

    #[inline(always)]
    fn first_slot(&self, key: u128) -> usize {
        if is_long(key) {
            return key as usize & self.slot_mask;
        }
        let product =
            u128::from(key as u64 ^ self.seeds[0]) * u128::from((key >> 64) as u64 ^ self.seeds[1]);
        (product as u64 ^ (product >> 64) as u64) as usize & self.slot_mask
    }

    #[inline(always)]
    fn empty_slots(&mut self) {
        self.base += self.len;
        if self.base > u32::MAX / 2 {
            self.slots.fill(0);
            self.base = 1;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let slots = (self.slot_mask + 1) * 4;
        self.empty_slots();
        self.slot_mask = slots - 1;
        if self.slots.len() < slots {
            self.slots = vec![0; slots];
            self.keys.resize(slots / 4 + 1, 0);
        }
        for id in 0..self.len {
            let mut slot = self.first_slot(self.keys[id as usize]);
            while self.id_in(slot) != self.len {
                slot = (slot + 1) & self.slot_mask;
            }
            self.slots[slot] = self.base + id;
        }
    }
}

#[inline(always)]
fn is_long(key: u128) -> bool {
    (key >> 120) as u8 == LONG
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_that_share_a_slot_keep_their_own_ids() {
        // With this seed the product is 0 for every token that begins with these eight bytes.
        let mut interner =
            Interner { seeds: [u64::from_le_bytes(*b"together"), 1], ..Interner::default() };
        let tokens: Vec<String> = (0..2000).map(|number| format!("together{number}")).collect();
        for _ in 0..2 {
            let ids: Vec<u32> =
                tokens.iter().map(|token| interner.intern(token.as_bytes())).collect();
            assert_eq!(ids, (0..2000).collect::<Vec<_>>());
        }
    }

    #[test]
    fn long_tokens_with_one_hash_keep_their_own_ids() {
        let mut interner = Interner::default();
        let token = b"counterrevolutionaries";
        assert_eq!(interner.intern(token), 0);
        // Now a different token is stored under the hash of this one.
        interner.long_bytes[0] = b'C';
        assert_eq!(interner.intern(token), 1);
    }

    #[test]
    fn slots_stay_empty_when_the_base_wraps() {
        let mut interner = Interner { base: u32::MAX / 2 - 1, ..Interner::default() };
        for tokens in [[b"a", b"b", b"a"], [b"b", b"a", b"b"], [b"c", b"b", b"c"]] {
            assert_eq!(tokens.map(|token| interner.intern(token)), [0, 1, 0]);
            interner.clear();
        }
    }
}
