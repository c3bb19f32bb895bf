//! Numbers distinct tokens from 0, in order of first appearance.
//!
//! A hash only picks the slot to look in: two tokens share an id only if their bytes are equal.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use foldhash::fast::RandomState;

use super::keys::Key;

/// Small enough for the fastest cache, and so sparse that a sentence seldom has a collision.
const FEWEST_SLOTS: usize = 4096;

/// Room for the distinct words of two sentences.
const KEYS_OF_A_PAIR: usize = 48;

pub struct Interner {
    /// `base + id`. Raising `base` empties every slot without touching one.
    slots: Vec<u32>,
    slot_mask: usize,
    base: u32,
    keys: Vec<Key>,
    long_bytes: Vec<u8>,
    long_spans: Vec<Range<usize>>,
    hasher: RandomState,
    seeds: [u64; 2],
}

impl Default for Interner {
    fn default() -> Self {
        Self::with_slots(FEWEST_SLOTS)
    }
}

impl Interner {
    /// `slots` is a power of two, and more than twice the keys of a pair.
    pub fn with_slots(slots: usize) -> Self {
        let hasher = RandomState::default();
        Self {
            // These are as empty as zeros, which the allocator is slower to give.
            slots: vec![u32::MAX; slots],
            slot_mask: slots - 1,
            base: 1,
            keys: Vec::with_capacity(KEYS_OF_A_PAIR),
            long_bytes: Vec::new(),
            long_spans: Vec::new(),
            seeds: [hasher.hash_one(0), hasher.hash_one(1)],
            hasher,
        }
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        if !self.keys.is_empty() {
            self.empty_slots();
            self.slot_mask = self.slots.len().min(FEWEST_SLOTS) - 1;
            self.keys.clear();
            self.long_bytes.clear();
            self.long_spans.clear();
        }
    }

    pub fn intern(&mut self, token: &[u8]) -> u32 {
        match Key::of_short(token) {
            Some(key) => self.intern_short(key),
            None => self.intern_long(token),
        }
    }

    /// Returns the id here of the token that `other` numbers `id`.
    #[inline]
    pub fn intern_from(&mut self, other: &Self, id: u32) -> u32 {
        let key = other.keys[id as usize];
        match other.long_token(key) {
            Some(token) => self.intern_long(token),
            None => self.intern_short(key),
        }
    }

    pub fn id_of(&self, token: &[u8]) -> Option<u32> {
        Key::of_short(token)
            .map_or_else(|| self.find_long(token).1, |key| self.find_short(key))
            .ok()
    }

    pub fn is_ascii(&self) -> bool {
        let short = self.keys.iter().filter(|key| key.long_number().is_none());
        let bits = short.fold(0, |bits, key| bits | key.low | key.high);
        bits.to_le_bytes().is_ascii() && self.long_bytes.is_ascii()
    }

    /// Calls `read` on the bytes of the token numbered `id`.
    pub fn with_token<R>(&self, id: u32, read: impl FnOnce(&[u8]) -> R) -> R {
        let key = self.keys[id as usize];
        match self.long_token(key) {
            Some(token) => read(token),
            None => key.with_short_token(read),
        }
    }

    #[inline(always)]
    pub fn intern_short(&mut self, key: Key) -> u32 {
        self.find_short(key).unwrap_or_else(|slot| self.add(slot, key))
    }

    #[inline(never)]
    pub fn intern_long(&mut self, token: &[u8]) -> u32 {
        let (hash, found) = self.find_long(token);
        found.unwrap_or_else(|slot| {
            let key = Key::long(hash, self.long_spans.len() as u32);
            self.long_spans.push(self.long_bytes.len()..self.long_bytes.len() + token.len());
            self.long_bytes.extend_from_slice(token);
            self.add(slot, key)
        })
    }

    #[inline(always)]
    fn find_short(&self, key: Key) -> Result<u32, usize> {
        self.find(self.short_hash(key), |known| known == key)
    }

    #[inline(always)]
    fn find_long(&self, token: &[u8]) -> (u64, Result<u32, usize>) {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(token);
        let hash = hasher.finish();
        (hash, self.find(hash, |known| known.low == hash && self.long_token(known) == Some(token)))
    }

    /// The id of the key that `matches`, or else the empty slot where it belongs.
    #[inline(always)]
    fn find(&self, hash: u64, matches: impl Fn(Key) -> bool) -> Result<u32, usize> {
        let mut slot = hash as usize & self.slot_mask;
        loop {
            let id = self.slots[slot].wrapping_sub(self.base);
            match self.keys.get(id as usize) {
                None => return Err(slot),
                Some(&known) if matches(known) => return Ok(id),
                Some(_) => slot = (slot + 1) & self.slot_mask,
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, slot: usize, key: Key) -> u32 {
        let id = self.keys.len() as u32;
        self.slots[slot] = self.base + id;
        self.keys.push(key);
        // A small table may fill further, since it is cheap to search and a sentence fits in it.
        if self.keys.len() * 4 > self.slot_mask && self.keys.len() > KEYS_OF_A_PAIR {
            self.grow();
        }
        id
    }

    fn long_token(&self, key: Key) -> Option<&[u8]> {
        Some(&self.long_bytes[self.long_spans[key.long_number()?].clone()])
    }

    #[inline(always)]
    fn short_hash(&self, key: Key) -> u64 {
        let product = u128::from(key.low ^ self.seeds[0]) * u128::from(key.high ^ self.seeds[1]);
        product as u64 ^ (product >> 64) as u64
    }

    fn empty_slots(&mut self) {
        self.base += self.keys.len() as u32;
        if self.base > u32::MAX / 2 {
            self.slots.fill(0);
            self.base = 1;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let slots = ((self.slot_mask + 1) * 4).max(FEWEST_SLOTS / 4);
        self.empty_slots();
        self.slot_mask = slots - 1;
        if self.slots.len() < slots {
            self.slots = vec![0; slots];
        }
        for (&key, id) in self.keys.iter().zip(0..) {
            let hash = if key.long_number().is_some() { key.low } else { self.short_hash(key) };
            if let Err(slot) = self.find(hash, |_| false) {
                self.slots[slot] = self.base + id;
            }
        }
    }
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
