//! Measures what an assertion costs, beside the search that it is built on.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::corpus::Collection;
use crate::own_rules::{Game, RUSH_HOUR_RULES};
use crate::process::{Usage, best_of_rounds, measure};
use crate::solvers::Solvers;
use crate::table::header;

/// Rush Hour's rules with a win that makes the plain proof a full exploration.
const EXPLORED_RULES: &str = "crates/bench/rules/rush-hour-explored.mjs";
/// The dial sizes of a lock with 500,000 positions, of which the win is the farthest.
const LOCK: [u32; 6] = [5, 10, 10, 10, 10, 10];

#[derive(Deserialize)]
struct Report {
    levels: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    status: String,
    solutions: Option<u64>,
}

/// Runs the gate on one thread, and fails unless every level `is_right`.
fn run_gate(mut gate: Command, file: &Path, flags: &str, is_right: fn(&Entry) -> bool) -> Result<Usage> {
    gate.arg(file.canonicalize()?)
        .args(["--jobs", "1", "--no-cache", "--format", "json"])
        .args(flags.split_whitespace());
    let (output, usage) = measure(&mut gate)?;
    let Report { levels } = serde_json::from_str(&output)?;
    ensure!(!levels.is_empty() && levels.iter().all(is_right), "a level has the wrong result under `{flags}`");
    Ok(usage)
}

fn is_ok(entry: &Entry) -> bool {
    entry.status == "ok"
}

fn print_row(name: &str, [without, with]: [Usage; 2]) {
    let ratio = with.cpu_seconds / without.cpu_seconds;
    println!("| {name} | {:.2} s | {:.2} s | {ratio:.2} |", without.cpu_seconds, with.cpu_seconds);
}

fn compare_counting(name: &str, gate: impl Fn() -> Command, levels: &Collection) -> Result<()> {
    let is_counted = |entry: &Entry| is_ok(entry) && entry.solutions > Some(0);
    let usages = best_of_rounds(|| {
        let plain = run_gate(gate(), &levels.path, "", is_ok)?;
        Ok([plain, run_gate(gate(), &levels.path, "--count-solutions", is_counted)?])
    })?;
    print_row(name, usages);
    Ok(())
}

fn compare_dead_ends(name: &str, solvers: &Solvers, game: &Game, file: &Path) -> Result<()> {
    let gate = |flags| run_gate(game.gate(solvers, "1"), file, &format!("--par-policy solvable {flags}"), is_ok);
    print_row(name, best_of_rounds(|| Ok([gate("")?, gate("--dead-ends forbid")?]))?);
    Ok(())
}

pub fn run(solvers: &Solvers, rush_hour: &Collection, boxoban: &Collection, korf: &Collection) -> Result<()> {
    let built_in = || Command::new(&solvers.validate);
    header(&["Counting solutions", "The plain proof", "With the count", "Ratio"]);
    let game = Game::new(RUSH_HOUR_RULES, None)?;
    compare_counting("Rush Hour", || game.gate(solvers, "1"), rush_hour)?;
    compare_counting("Boxoban hard", built_in, boxoban)?;
    compare_counting("Korf's 100", built_in, korf)?;

    header(&["Dead ends", "A full exploration", "`dead-ends = \"forbid\"`", "Ratio"]);
    compare_dead_ends("Rush Hour", solvers, &Game::new(EXPLORED_RULES, None)?, &rush_hour.path)?;
    let lock = Game::new("crates/bench/rules/dials.mjs", None)?.with_locks(&LOCK, 1)?;
    compare_dead_ends("A lock with 500,000 positions", solvers, &lock, &lock.levels())
}
