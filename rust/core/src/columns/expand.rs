//! Rewrites rows of ids through a table.

use crate::{Error, Result, Rows, Runner};

/// `rows`, with each id replaced by the row of `table` that has that number.
pub fn expand(rows: &Rows<u32>, table: &Rows<u32>, runner: &Runner) -> Result<Rows<u32>> {
    if rows.items().iter().max().is_some_and(|&id| id as usize >= table.len()) {
        return Err(Error::UnknownToken);
    }
    let mut expanded = Rows::default();
    expanded.open_row().reserve(rows.items().len());
    for (row, ids) in rows.iter().enumerate() {
        for &id in ids {
            match table.row(id as usize) {
                &[only] => expanded.open_row().push(only),
                several => expanded.open_row().extend(several),
            }
        }
        expanded.end_row();
        if row % 1024 == 0 {
            runner.check()?;
        }
    }
    Ok(expanded)
}
