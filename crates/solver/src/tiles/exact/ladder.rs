//! Which pattern databases a board's shape can have, and when each is worth building.

use super::{layouts, orders};
use crate::grid::geometry::Grid;

#[derive(Clone, Copy)]
pub(super) struct Rung {
    /// The most tiles in one database.
    pub tiles: usize,
    /// The longest detours to prune.
    pub detour_steps: usize,
    /// The effort that a search spends before it moves up to this rung.
    pub from_effort: u64,
}

/// These keep a rung's tables to about ten seconds and half a GiB.
const MAX_COST: u64 = 10_000_000_000;
const MAX_SETS: u64 = 400_000;

/// The rungs, largest first. There are none where linear conflicts do as well as tables that fit.
pub(super) fn rungs(grid: Grid) -> Vec<Rung> {
    if grid.width.min(grid.height) == 1 || grid.area() > layouts::MAX_AREA {
        return Vec::new();
    }
    let squares = grid.area() as u64;
    let mut rungs = Vec::new();
    let mut affordable = MAX_COST;
    for tiles in (4..=orders::MAX_TILES.min(grid.area() - 1)).rev() {
        let placements: u64 = (0..tiles as u64).map(|placed| squares - placed).product();
        let sets = placements / orders::count(tiles) as u64;
        let cost =
            (squares - 1).div_ceil(tiles as u64) * (8 * placements + 800 * sets) + 2000 * orders::count(tiles) as u64;
        if cost <= affordable && sets <= MAX_SETS {
            // A cheap table is built early, since the run's other levels will probably want it too.
            let from_effort = if cost < 300_000_000 { cost / 100 + 50_000 } else { cost / 8 };
            let detour_steps = match cost {
                ..100_000_000 => 2,
                100_000_000..300_000_000 => 8,
                _ => 10,
            };
            rungs.push(Rung { tiles, detour_steps, from_effort });
            affordable = cost / 10;
        }
    }
    rungs
}
