//! Bootstrap sums of count columns.

use std::array::from_fn;

use fastrand::Rng;

use crate::{Result, Runner};

/// Columns that are summed together, in one vector addition per row drawn.
const GROUP: usize = 4;

/// For each resample, draws as many rows as `draws` says, with replacement, and sums each column.
/// `columns` are equally long, and sums of counts are exact. Each resample has its own generator,
/// so threads change nothing.
pub fn resampled_sums(
    columns: &[&[f64]],
    draws: &[usize],
    seed: u64,
    runner: &Runner,
) -> Result<Vec<Vec<f64>>> {
    let mut seeder = Rng::with_seed(seed);
    let seeds: Vec<u64> = draws.iter().map(|_| seeder.u64(..)).collect();
    let mut sums = Vec::new();
    for group in columns.chunks(GROUP) {
        let rows: Vec<[f64; GROUP]> = (0..group[0].len())
            .map(|row| {
                from_fn(|column| {
                    group.get(column).and_then(|cells| cells.get(row)).map_or(0.0, |&cell| cell)
                })
            })
            .collect();
        let packed = Packed::new(&rows);
        let sum = |resample: usize| {
            let drawn = drawn_rows(rows.len(), seeds[resample]).take(draws[resample]);
            match &packed {
                _ if rows.is_empty() => [0.0; GROUP],
                Some(packed) => packed.sum(seeds[resample], draws[resample]),
                None => drawn.fold([0.0; GROUP], |sum, row| from_fn(|at| sum[at] + rows[row][at])),
            }
        };
        let jobs = runner.map_rows(
            draws.len(),
            |resample| draws[resample],
            || (),
            |(), job| Ok(job.map(sum).collect::<Vec<_>>()),
        )?;
        sums.extend(
            (0..group.len()).map(|column| jobs.iter().flatten().map(|sum| sum[column]).collect()),
        );
    }
    Ok(sums)
}

#[inline]
fn drawn_rows(rows: usize, seed: u64) -> impl Iterator<Item = usize> {
    let mut rng = Rng::with_seed(seed);
    // Scaling 64 random bits favours no row by more than one part in 2^64 / rows.
    std::iter::repeat_with(move || ((u128::from(rng.u64(..)) * rows as u128) >> 64) as usize)
}

/// Rows of small counts, each in one word. They take a quarter of the cache, and one addition.
struct Packed {
    rows: Vec<u64>,
    /// So many rows can be added before a column outgrows its 16 bits.
    run: usize,
}

impl Packed {
    fn new(rows: &[[f64; GROUP]]) -> Option<Self> {
        let cells = || rows.as_flattened().iter();
        cells().all(|&cell| (0.0..4096.0).contains(&cell) && cell.fract() == 0.0).then(|| {
            let pack =
                |row: &[f64; GROUP]| row.iter().rfold(0, |word, &cell| word << 16 | cell as u64);
            let run = 0xFFFF / cells().fold(1, |most, &cell| most.max(cell as usize));
            Self { rows: rows.iter().map(pack).collect(), run }
        })
    }

    fn sum(&self, seed: u64, draws: usize) -> [f64; GROUP] {
        let (mut drawn, mut sums) = (drawn_rows(self.rows.len(), seed), [0.0; GROUP]);
        for done in (0..draws).step_by(self.run) {
            let rows = drawn.by_ref().take(self.run.min(draws - done));
            let word: u64 = rows.map(|row| self.rows[row]).sum();
            sums = from_fn(|column| sums[column] + f64::from((word >> (16 * column)) as u16));
        }
        sums
    }
}
