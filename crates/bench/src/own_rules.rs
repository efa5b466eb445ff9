//! Measures the cost of searching with a game's own rules, which run in another process.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::corpus::{Answer, Collection};
use crate::process::{Usage, best_of_rounds, measure, measure_with_children};
use crate::solvers::{Solvers, repository_path};
use crate::table::header;

pub const RUSH_HOUR_RULES: &str = "examples/rush-hour/rules.mjs";
pub const SOKOBAN_RULES: &str = "crates/bench/rules/sokoban-steps.mjs";
/// The default copy and key are measured on one Rush Hour level in this many.
const STEP_SAMPLE_STRIDE: usize = 5;
const TINY_LEVELS: usize = 1000;
/// The dial sizes of a level of `rules/dials.mjs`. Their product is the number of positions.
const TINY_LOCK: [u32; 2] = [2, 3];
const HUGE_LOCK: [u32; 7] = [5, 10, 10, 10, 10, 10, 10];

/// A temporary game: a folder with a pargate.toml that names one of the repository's rules modules.
pub struct Game(TempDir);

impl Game {
    pub fn new(rules: &str, runtime: Option<&str>) -> Result<Self> {
        let game = Self(TempDir::new()?);
        let runtime = runtime.map_or_else(String::new, |program| format!("runtime = {}\n", json!([program])));
        std::fs::write(
            game.0.path().join("pargate.toml"),
            format!("rules = {}\n{runtime}", json!(repository_path(rules))),
        )?;
        Ok(game)
    }

    /// Returns a game whose rules are a module with this source.
    pub fn with_module(name: &str, source: &str) -> Result<Self> {
        let game = Self(TempDir::new()?);
        std::fs::write(game.0.path().join(name), source)?;
        std::fs::write(game.0.path().join("pargate.toml"), format!("rules = {}\n", json!(name)))?;
        Ok(game)
    }

    pub fn with_levels(self, levels: &[Value]) -> Result<Self> {
        std::fs::write(self.levels(), serde_json::to_string(levels)?)?;
        Ok(self)
    }

    /// Adds a levels.json with `count` copies of the lock that has these dial sizes.
    pub fn with_locks(self, sizes: &[u32], count: usize) -> Result<Self> {
        let par: u32 = sizes.iter().map(|size| size - 1).sum();
        self.with_levels(&vec![json!({"par": par, "sizes": sizes}); count])
    }

    pub fn levels(&self) -> PathBuf {
        self.0.path().join("levels.json")
    }

    pub fn gate(&self, solvers: &Solvers, jobs: &str) -> Command {
        let mut command = Command::new(&solvers.validate);
        command.current_dir(&self.0).args(["--allow-run", "--config", "pargate.toml", "-j", jobs]);
        // The gate would otherwise choose the format for GitHub Actions there.
        command.env_remove("GITHUB_ACTIONS");
        command
    }
}

/// Returns the usage of a run of the gate, or fails if its report does not show a pass.
fn usage_if_passed((report, usage): (String, Usage)) -> Result<Usage> {
    ensure!(report.contains(" ok (the rules of "), "a level did not pass:\n{report}");
    Ok(usage)
}

pub fn run(solvers: &Solvers, rush_hour: &Collection) -> Result<()> {
    compare_with_plain_bfs(solvers, rush_hour)?;
    default_copy_and_key(solvers, rush_hour)?;
    tiny_levels(solvers)?;
    huge_level(solvers)
}

fn compare_with_plain_bfs(solvers: &Solvers, levels: &Collection) -> Result<()> {
    let game = Game::new(RUSH_HOUR_RULES, None)?;
    let file = levels.path.canonicalize()?;
    let [peer, one_job, two_jobs] = best_of_rounds(|| {
        let mut node = Command::new("node");
        let (answers, peer) = measure(
            node.args([repository_path("crates/bench/rules/plain-bfs.mjs"), repository_path(RUSH_HOUR_RULES)])
                .arg(&file),
        )?;
        levels.check(&[&serde_json::from_str::<Vec<Answer>>(&answers)?])?;
        let gate = |jobs| usage_if_passed(measure(game.gate(solvers, jobs).arg(&file))?);
        Ok([peer, gate("1")?, gate("2")?])
    })?;
    header(&["Rush Hour", "CPU time", "Ratio", "Wall time", "Speedup over 1 job"]);
    for (name, usage) in [("plain BFS in Node", peer), ("pargate, 1 job", one_job), ("pargate, 2 jobs", two_jobs)] {
        let Usage { cpu_seconds, wall_seconds, .. } = usage;
        let ratio = cpu_seconds / peer.cpu_seconds;
        let speed = one_job.wall_seconds / wall_seconds;
        println!("| {name} | {cpu_seconds:.2} s | {ratio:.2} | {wall_seconds:.2} s | {speed:.2} |");
    }
    Ok(())
}

fn default_copy_and_key(solvers: &Solvers, levels: &Collection) -> Result<()> {
    let sample = Vec::from_iter(levels.raw_levels()?.into_iter().step_by(STEP_SAMPLE_STRIDE));
    let by_moves = Game::new(RUSH_HOUR_RULES, None)?.with_levels(&sample)?;
    let by_step = Game::new("crates/bench/rules/rush-hour-steps.mjs", None)?.with_levels(&sample)?;
    let gate = |game: &Game| usage_if_passed(measure(&mut game.gate(solvers, "1"))?);
    let [moves, step] = best_of_rounds(|| Ok([gate(&by_moves)?, gate(&by_step)?]))?;
    header(&[&format!("{} Rush Hour levels", sample.len()), "CPU time", "Ratio"]);
    for (name, usage) in [("`moves` and a short `key`", moves), ("`step`, with the default copy and key", step)] {
        println!("| {name} | {:.2} s | {:.2} |", usage.cpu_seconds, usage.cpu_seconds / moves.cpu_seconds);
    }
    Ok(())
}

fn tiny_levels(solvers: &Solvers) -> Result<()> {
    // The interpreter is run by its real path, because a version manager's shim would inflate its startup time.
    let (python, _) = measure(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))?;
    header(&["1,000 tiny levels", "Runtime startup", "Wall time, 2 jobs", "Ratio", "1 job", "Ratio"]);
    for (name, runtime, flag, rules) in
        [("Node", None, "-e", "dials.mjs"), ("Python", Some(python.trim()), "-c", "dials.py")]
    {
        let game = Game::new(&format!("crates/bench/rules/{rules}"), runtime)?.with_locks(&TINY_LOCK, TINY_LEVELS)?;
        let usages = best_of_rounds(|| {
            let (_, startup) = measure(Command::new(runtime.unwrap_or("node")).args([flag, "0"]))?;
            let gate = |jobs| usage_if_passed(measure(&mut game.gate(solvers, jobs))?);
            Ok([startup, gate("2")?, gate("1")?])
        })?;
        let [startup, two, one] = usages.map(|usage| 1000.0 * usage.wall_seconds);
        println!(
            "| {name} | {startup:.0} ms | {two:.0} ms | {:.1} | {one:.0} ms | {:.1} |",
            two / startup,
            one / startup
        );
    }
    Ok(())
}

fn huge_level(solvers: &Solvers) -> Result<()> {
    let game = Game::new("crates/bench/rules/dials.mjs", None)?.with_locks(&HUGE_LOCK, 1)?;
    header(&["5,000,000 positions in Node", "Wall time", "Peak memory"]);
    for (name, jobs) in [("1 job", "1"), ("2 jobs", "2")] {
        let usage = usage_if_passed(measure_with_children(&mut game.gate(solvers, jobs))?)?;
        println!("| {name} | {:.0} s | {:.0} MiB |", usage.wall_seconds, usage.peak_mib);
    }
    Ok(())
}
