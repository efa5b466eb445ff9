//! Measures the finders of the built-in kinds: how many levels they solve, how long their solutions are,
//! and what a second thread gains.

use anyhow::{Result, ensure};

use crate::corpus::{Answer, Collection, Level};
use crate::solvers::{NO_BUDGET, Solvers};
use crate::table::header;

const ANY_SOLUTION: &str = "--par-policy solvable --algorithm any";
/// A level that takes longer than this is also timed on two threads.
const QUICK_SECONDS: f64 = 2.0;

pub fn run(solvers: &Solvers, collections: &[Collection], limit: f64) -> Result<()> {
    header(&[
        &format!("Solved in {limit} s each"),
        "Levels",
        "pargate",
        "In 2 s",
        "Length against the best known",
        "Not solved",
    ]);
    let mut slow = Vec::new();
    for collection in collections {
        let trial =
            solvers.pargate(&collection.path, &format!("--jobs 1 {NO_BUDGET} --timeout {limit} {ANY_SOLUTION}"))?;
        collection.check(&[&trial.answers])?;
        let results = collection.levels.iter().zip(&trial.answers);
        let (solved, unsolved): (Vec<_>, Vec<_>) = results.partition(|(_, answer)| answer.upper_bound.is_some());
        let (quick, others): (Vec<_>, Vec<_>) = solved.iter().partition(|(_, answer)| answer.seconds <= QUICK_SECONDS);
        slow.extend(others.iter().map(|&&(level, _)| (collection, level)));

        let ratio = |(level, answer): &(&Level, &Answer)| {
            Some(f64::from(answer.upper_bound?) / f64::from(level.par.or(level.best_known)?))
        };
        let ratios: Vec<f64> = solved.iter().filter_map(ratio).collect();
        let length = median(&ratios).map(|median| format!("{median:.2}, of {}", ratios.len())).unwrap_or_default();
        let unsolved = Vec::from_iter(unsolved.iter().map(|(level, _)| level.id.as_str())).join(", ");
        let name = collection.path.file_stem().unwrap_or_default().display();
        let levels = collection.levels.len();
        println!("| {name} | {levels} | {} | {} | {length} | {unsolved} |", solved.len(), quick.len());
    }
    compare_threads(solvers, &slow)
}

/// Runs each level alone on one thread and on two, and fails unless both find a solution of the same length.
fn compare_threads(solvers: &Solvers, levels: &[(&Collection, &Level)]) -> Result<()> {
    let mut speedups = Vec::new();
    for (collection, Level { id, .. }) in levels {
        let run = |jobs| solvers.pargate(&collection.path, &format!("--level {id} --jobs {jobs} {ANY_SOLUTION}"));
        let one = run(1)?;
        let two = run(2)?;
        ensure!(one.answers[0].upper_bound == two.answers[0].upper_bound, "level {id} depends on the threads");
        speedups.push(one.usage.wall_seconds / two.usage.wall_seconds);
    }
    header(&["Solved in over 2 s, one at a time", "Levels", "Median speedup on 2 threads", "Least"]);
    let least = speedups.iter().copied().fold(f64::NAN, f64::min);
    println!("| pargate | {} | {:.2} | {least:.2} |", speedups.len(), median(&speedups).unwrap_or(f64::NAN));
    Ok(())
}

fn median(numbers: &[f64]) -> Option<f64> {
    let mut sorted = numbers.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len() / 2).copied()
}
