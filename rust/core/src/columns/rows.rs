//! Many short lists in one allocation.

use crate::{Error, Result};

/// Row `r` is `items[offsets[r]..offsets[r + 1]]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rows<T> {
    items: Vec<T>,
    offsets: Vec<usize>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { items: Vec::new(), offsets: vec![0] }
    }
}

impl<T> Rows<T> {
    pub fn with_capacity(rows: usize, items: usize) -> Self {
        let mut offsets = Vec::with_capacity(rows + 1);
        offsets.push(0);
        Self { items: Vec::with_capacity(items), offsets }
    }

    pub fn new(items: Vec<T>, offsets: Vec<usize>) -> Result<Self> {
        let spans_items = offsets.first() == Some(&0) && offsets.last() == Some(&items.len());
        if spans_items && offsets.is_sorted() {
            Ok(Self { items, offsets })
        } else {
            Err(Error::InvalidOffsets)
        }
    }

    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[T] {
        &self.items[self.offsets[row]..self.offsets[row + 1]]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> {
        (0..self.len()).map(|row| self.row(row))
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn offsets(&self) -> &[usize] {
        &self.offsets
    }

    /// The buffer to append a new row's items to, before `end_row`.
    #[inline]
    pub fn open_row(&mut self) -> &mut Vec<T> {
        &mut self.items
    }

    #[inline]
    pub fn end_row(&mut self) {
        self.offsets.push(self.items.len());
    }

    /// Appends one row.
    #[inline]
    pub fn push(&mut self, row: &[T])
    where
        T: Copy,
    {
        self.items.extend_from_slice(row);
        self.end_row();
    }

    /// Appends the rows of `other`, with `map` applied to each item.
    #[inline]
    pub fn append_mapped<U>(&mut self, other: &Rows<U>, map: impl FnMut(&U) -> T) {
        let start = self.items.len();
        self.offsets.extend(other.offsets[1..].iter().map(|offset| start + offset));
        self.items.extend(other.items.iter().map(map));
    }

    /// Those rows, in that order. Each is below `len`.
    #[must_use]
    pub fn take(&self, rows: &[usize]) -> Self
    where
        T: Copy,
    {
        let items = rows.iter().map(|&row| self.row(row).len()).sum();
        let mut taken = Self::with_capacity(rows.len(), items);
        for &row in rows {
            taken.push(self.row(row));
        }
        taken
    }

    /// The rows of all `parts`, in order.
    pub fn concat(parts: Vec<Self>) -> Self {
        let mut parts = parts.into_iter();
        let mut all = parts.next().unwrap_or_default();
        all.items.reserve(parts.as_slice().iter().map(|part| part.items.len()).sum());
        all.offsets.reserve(parts.as_slice().iter().map(Self::len).sum());
        for part in parts {
            let start = all.items.len();
            all.offsets.extend(part.offsets[1..].iter().map(|offset| start + offset));
            all.items.extend(part.items);
        }
        all
    }
}

impl<T, R: IntoIterator<Item = T>> FromIterator<R> for Rows<T> {
    fn from_iter<I: IntoIterator<Item = R>>(rows: I) -> Self {
        let mut all = Self::default();
        for row in rows {
            all.items.extend(row);
            all.end_row();
        }
        all
    }
}
