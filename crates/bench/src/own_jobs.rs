//! Measures how much a second job speeds up one level under a game's own rules.

use anyhow::{Result, ensure};

use crate::corpus::Collection;
use crate::own_rules::{Game, SOKOBAN_RULES};
use crate::process::{best_of, measure};
use crate::solvers::Solvers;
use crate::table::header;

const ROUNDS: usize = 3;
/// The dial sizes of a lock with a million positions.
const LOCK: [u32; 6] = [10; 6];
/// The index in Boxoban of a level that takes the plain BFS about 700,000 moves.
const SOKOBAN_LEVEL: usize = 24;

pub fn run(solvers: &Solvers, boxoban: &Collection) -> Result<()> {
    let sokoban = &boxoban.raw_levels()?[SOKOBAN_LEVEL..=SOKOBAN_LEVEL];
    let games = [
        (
            "A lock of 1,000,000 positions in Node",
            Game::new("crates/bench/rules/dials.mjs", None)?.with_locks(&LOCK, 1)?,
        ),
        ("The same in Python", Game::new("crates/bench/rules/dials.py", None)?.with_locks(&LOCK, 1)?),
        ("Boxoban hard 25 in Node, through `step`", Game::new(SOKOBAN_RULES, None)?.with_levels(sokoban)?),
    ];
    header(&["One level", "Wall time, 1 job", "2 jobs", "Speedup", "CPU time, 2 jobs against 1"]);
    for (name, game) in games {
        let [one, two] = best_of(ROUNDS, || {
            let gate = |jobs| measure(game.gate(solvers, jobs).args(["--format", "json"]));
            let (alone, one) = gate("1")?;
            let (shared, two) = gate("2")?;
            ensure!(alone == shared && alone.contains(r#""status": "ok""#), "the reports differ, or show no pass");
            Ok([one, two])
        })?;
        let speedup = one.wall_seconds / two.wall_seconds;
        let cpu_ratio = two.cpu_seconds / one.cpu_seconds;
        println!("| {name} | {:.1} s | {:.1} s | {speedup:.2} | {cpu_ratio:.2} |", one.wall_seconds, two.wall_seconds);
    }
    Ok(())
}
