//! Measures how many levels the finder solves under a game's own rules, beside the plain BFS on the same limit.

use anyhow::Result;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::corpus::Collection;
use crate::own_rules::{Game, SOKOBAN_RULES};
use crate::process::measure;
use crate::solvers::{Solvers, repository_path};
use crate::table::header;

const BOXOBAN_LEVELS: usize = 60;
const WATER_SORTS: usize = 40;
const TUBE_CAPACITY: usize = 4;
const SEED: u64 = 1;

pub fn run(solvers: &Solvers, boxoban: &Collection, limit: f64) -> Result<()> {
    let sokoban = Game::new(SOKOBAN_RULES, None)?.with_levels(&boxoban.raw_levels()?[..BOXOBAN_LEVELS])?;
    let timeout = format!("--timeout {limit}");
    let rows = [
        ("Boxoban hard's first 60 with an `estimate`, 100,000 moves each", sokoban, "--budget 100000"),
        (&*format!("40 water sorts with no heuristic, {limit} s each"), water_sort()?, &timeout),
    ];
    header(&["Levels", "Solved by `any`", "Median length", "Solved by `bfs`"]);
    for (name, game, flags) in rows {
        let lengths = |algorithm: &str| -> Result<Vec<u64>> {
            let mut gate = game.gate(solvers, "2");
            gate.args(["--format", "json", "--par-policy", "solvable", "--algorithm", algorithm])
                .args(flags.split(' '));
            let report: Value = serde_json::from_str(&measure(&mut gate)?.0)?;
            let passed = report["levels"].as_array().into_iter().flatten().filter(|level| level["status"] == "ok");
            Ok(passed.filter_map(|level| level["upper_bound"].as_u64()).collect())
        };
        let mut found = lengths("any")?;
        found.sort_unstable();
        let median = found.get(found.len() / 2).copied().unwrap_or(0);
        println!("| {name} | {} | {median} | {} |", found.len(), lengths("bfs")?.len());
    }
    Ok(())
}

/// Returns the example's water sort without its key and its lower bound, on shuffles of 7 to 14 colours.
fn water_sort() -> Result<Game> {
    let folder = json!(repository_path("examples/water-sort"));
    let module = format!("import sys\nsys.path.append({folder})\nfrom rules import start, moves, won\n");
    let mut random = Rng::with_seed(SEED);
    let level = |index: usize| {
        let colours = ('a'..).take(7 + index % 8);
        let mut water = Vec::from_iter(colours.flat_map(|colour| [colour; TUBE_CAPACITY]));
        random.shuffle(&mut water);
        let full = water.chunks(TUBE_CAPACITY).map(String::from_iter);
        json!({"tubes": Vec::from_iter(full.chain([String::new(), String::new()]))})
    };
    Game::with_module("plain.py", &module)?.with_levels(&Vec::from_iter((0..WATER_SORTS).map(level)))
}
