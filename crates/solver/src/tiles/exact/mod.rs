//! The fast tile search: IDA*, under a bound that sharpens as the level proves hard.
//!
//! It starts with linear conflicts, which need no table, and climbs a ladder of ever larger pattern
//! databases. It moves up after a fixed amount of its own work, whether or not another level has
//! built the tables already, so a level's result never depends on the rest of a run.

mod additive;
mod bound;
mod conflicts;
mod database;
mod detours;
mod ida;
mod ladder;
mod lane;
mod layouts;
mod orders;
mod partition;
mod plan;
mod stack;
mod sweep;

use self::additive::Additive;
use self::conflicts::Conflicts;
use self::detours::Detours;
use self::ida::{Deepening, Ida, Pace};
use self::ladder::Rung;
use self::plan::{Needs, Plan};
use crate::game::budget::Meter;
use crate::grid::geometry::Grid;
use crate::grid::rules::{Position, Proof};
use crate::search::engine::Engine;
use crate::search::executor::Threads;
use crate::search::options::Options;
use crate::search::tables::Tables;

pub(super) struct Exact {
    grid: Grid,
    start: Position,
    tables: Tables,
    threads: Threads,
    /// How large a tick is after so much effort.
    pace: fn(u64) -> Pace,
    /// The rungs not yet reached, the next one last.
    ladder: Vec<Rung>,
    search: Box<dyn Deepening>,
    /// The tables that the search is waiting for, or else using.
    plan: Option<Plan>,
    waiting: bool,
}

impl Exact {
    pub fn new(grid: Grid, start: &Position, options: &Options) -> Self {
        let search = Ida::boxed(grid, start, Conflicts::new(grid, start), Detours::reversals(), 0);
        Self {
            grid,
            start: start.clone(),
            tables: options.tables.clone(),
            threads: options.threads.clone(),
            pace: Pace::after,
            ladder: ladder::rungs(grid),
            search,
            plan: None,
            waiting: false,
        }
    }

    /// Uses these tables from the first step on.
    #[cfg(test)]
    pub fn forced(self, tiles: usize, detour_steps: usize) -> Self {
        Self { ladder: vec![Rung { tiles, detour_steps, from_effort: 0 }], ..self }
    }

    /// Uses several lanes from the first step on, for one batch at a time.
    #[cfg(test)]
    pub fn in_lanes(self) -> Self {
        Self { pace: |_| Pace { lanes: 5, effort_each: 1 }, ..self }
    }
}

impl Engine for Exact {
    type End = Proof;

    fn tick(&mut self, meter: &mut Meter) -> Option<Proof> {
        if let Some(plan) = self.plan.as_mut().filter(|_| self.waiting) {
            if let Some((databases, detours)) = plan.advance(&self.threads, &mut meter.shared_effort) {
                let grid = self.grid;
                let start = &self.start;
                let limit = self.search.limit();
                self.search = match databases.len() {
                    ..=3 => Ida::boxed(grid, start, Additive::<3>::new(grid, start, databases), detours, limit),
                    4 => Ida::boxed(grid, start, Additive::<4>::new(grid, start, databases), detours, limit),
                    5..=7 => Ida::boxed(grid, start, Additive::<7>::new(grid, start, databases), detours, limit),
                    _ => Ida::boxed(grid, start, Additive::<16>::new(grid, start, databases), detours, limit),
                };
                self.waiting = false;
            }
            return None;
        }
        let Some(rung) = self.ladder.pop_if(|rung| meter.effort >= rung.from_effort) else {
            return self.search.tick((self.pace)(meter.effort), &self.threads, meter);
        };
        let blank_home = self.start.pieces[usize::from(self.start.mover)];
        let needs = Needs { grid: self.grid, blank_home, most_tiles: rung.tiles, detour_steps: rung.detour_steps };
        self.plan = Some(Plan::new(&self.tables, needs));
        self.waiting = true;
        None
    }

    fn lower_bound(&self) -> u32 {
        self.search.limit()
    }

    fn bytes(&self) -> u64 {
        self.search.bytes()
    }

    fn shared_bytes(&self) -> u64 {
        self.plan.as_ref().map_or(0, Plan::bytes)
    }
}

/// The bound that a search starts with: that of databases of so many tiles, or else linear conflicts.
#[cfg(test)]
pub(super) fn bound(
    board: &crate::board::play::Board,
    tiles: Option<usize>,
    tables: &Tables,
) -> impl Fn(&Position) -> u32 {
    use self::bound::Bound;
    let grid = board.rules.grid();
    let blank_home = board.position.pieces[usize::from(board.position.mover)];
    let plan = tiles.map(|most_tiles| Plan::new(tables, Needs { grid, blank_home, most_tiles, detour_steps: 2 }));
    let built =
        plan.and_then(|mut plan| std::iter::repeat_with(|| plan.advance(Threads::NONE, &mut 0)).flatten().next());
    move |position| match &built {
        Some((databases, _)) => Additive::<2>::value(&Additive::new(grid, position, databases.clone()).start()),
        None => Conflicts::new(grid, position).start(),
    }
}
