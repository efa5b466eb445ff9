//! Times hints from cold, on positions that random play reaches in the project's own levels.

use std::time::Instant;

use anyhow::Result;
use pargate_solver::{Board, Direction, Hint, Hinter};
use serde::Deserialize;

const POSITIONS_PER_LEVEL: usize = 30;
const MOST_STEPS: usize = 60;

#[derive(Deserialize)]
struct Level {
    kind: Option<String>,
    rows: Vec<String>,
    goal: Option<Vec<String>>,
}

/// Each hint with its milliseconds, quickest first.
pub fn measure() -> Result<Vec<(Hint, f64)>> {
    let levels: Vec<Level> = serde_json::from_str(include_str!("../../../levels/levels.json"))?;
    let (mut random, mut times) = (fastrand::Rng::with_seed(1), Vec::new());
    for Level { kind, rows, goal } in levels {
        let start = match (kind.as_deref(), goal) {
            (_, Some(goal)) => Board::tiles_with_goal(&rows, &goal),
            (Some("tiles"), None) => Board::tiles(&rows),
            _ => Board::sokoban(&rows),
        }?;
        for _ in 0..POSITIONS_PER_LEVEL {
            let mut board = start.clone();
            (0..random.usize(..=MOST_STEPS)).for_each(|_| _ = board.step(Direction::ALL[random.usize(..4)]));
            let started = Instant::now();
            let hint = Hinter::new().hint(&board);
            times.push((hint, started.elapsed().as_secs_f64() * 1000.0));
        }
    }
    times.sort_by(|one, other| one.1.total_cmp(&other.1));
    Ok(times)
}
