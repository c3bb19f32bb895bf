//! Bootstrap sums of count columns.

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
                std::array::from_fn(|column| {
                    group.get(column).and_then(|cells| cells.get(row)).map_or(0.0, |&cell| cell)
                })
            })
            .collect();
        let jobs = runner.map_rows(
            draws.len(),
            |resample| draws[resample],
            || (),
            |(), job| {
                Ok(job
                    .map(|resample| resampled_sum(&rows, draws[resample], seeds[resample]))
                    .collect::<Vec<_>>())
            },
        )?;
        sums.extend(
            (0..group.len()).map(|column| jobs.iter().flatten().map(|sum| sum[column]).collect()),
        );
    }
    Ok(sums)
}

fn resampled_sum(rows: &[[f64; GROUP]], draws: usize, seed: u64) -> [f64; GROUP] {
    let mut rng = Rng::with_seed(seed);
    (0..if rows.is_empty() { 0 } else { draws }).fold([0.0; GROUP], |sum, _| {
        // Scaling 64 random bits favours no row by more than one part in 2^64 / rows.
        let row = rows[((u128::from(rng.u64(..)) * rows.len() as u128) >> 64) as usize];
        std::array::from_fn(|column| sum[column] + row[column])
    })
}
