//! The exact search for sliding tiles: IDA* (Korf, 1985), with a heuristic that gets stronger as the level proves
//! harder.
//!
//! The search starts with linear conflicts, which need no tables. It then moves through a schedule of *tiers*, each
//! with larger pattern databases than the last. It moves to the next tier after a fixed amount of its own effort,
//! whether or not another level has already built those tables, so a level's result never depends on the rest of the
//! run.
//!
//! | Module | Job | What the proof needs from it |
//! |---|---|---|
//! | [`ida`], [`worker`], [`stack`] | Iterative deepening, on several threads | An iteration ends only when every path within its limit has been tried |
//! | [`heuristic`] | The interface to a heuristic | |
//! | [`linear_conflicts`] | Manhattan distance plus linear conflicts | The heuristic is admissible |
//! | [`pdb`] | Additive pattern databases | The heuristic is admissible |
//! | [`move_pruning`] | A finite-state machine that skips redundant move sequences | One shortest solution is never pruned |
//!
//! The crate's documentation defines *tick* and *effort*.

mod heuristic;
mod ida;
mod linear_conflicts;
mod move_pruning;
mod pdb;
mod stack;
mod worker;

use self::ida::{DynIda, Ida, TickSize};
use self::linear_conflicts::LinearConflicts;
use self::move_pruning::MovePruner;
use self::pdb::additive::AdditivePdbs;
use self::pdb::schedule::{self, PdbTier};
use self::pdb::tier_tables::{TableParams, TierTables};
use self::worker::Wins;
use crate::game::budget::Meter;
use crate::grid::geometry::Grid;
use crate::grid::rules::{CountingSearch, PathCount, Position, Proof};
use crate::search::engine::Engine;
use crate::search::executor::Threads;
use crate::search::options::Options;
use crate::search::tables::Tables;

/// Runs IDA*, and restarts it with a stronger heuristic at each tier. The restart keeps the cost limit already reached.
pub(super) struct ExactTileSearch {
    grid: Grid,
    start: Position,
    tables: Tables,
    threads: Threads,
    /// Returns the size of the next tick, given the effort so far.
    tick_size: fn(u64) -> TickSize,
    /// The tiers not yet reached, with the next one last.
    schedule: Vec<PdbTier>,
    search: Box<dyn DynIda>,
    /// The tables of the current tier, or `None` before the first tier.
    tier_tables: Option<TierTables>,
    /// Whether the search is paused until `tier_tables` is complete.
    is_building: bool,
    /// Whether each tier's search counts the shortest solutions.
    is_counting: bool,
}

impl ExactTileSearch {
    pub fn new(grid: Grid, start: &Position, options: &Options) -> Self {
        let search = Ida::boxed(grid, start, LinearConflicts::new(grid, start), MovePruner::reversals(), 0);
        Self {
            grid,
            start: start.clone(),
            tables: options.tables.clone(),
            threads: options.threads.clone(),
            tick_size: TickSize::after,
            schedule: schedule::tiers(grid),
            search,
            tier_tables: None,
            is_building: false,
            is_counting: false,
        }
    }

    /// Turns a search that has not begun into one that counts the shortest solutions.
    pub fn into_counting(mut self) -> CountingSearch {
        self.is_counting = true;
        self.search.count_solutions();
        Box::new(CountingTileSearch(self))
    }

    /// Replaces the schedule with one tier that applies from the first step.
    #[cfg(test)]
    pub fn forced(self, tiles: usize, pruning_depth: usize) -> Self {
        Self { schedule: vec![PdbTier { tiles, pruning_depth, start_effort: 0 }], ..self }
    }

    /// Uses several workers from the first step, each for one batch in a tick.
    #[cfg(test)]
    pub fn with_workers(self) -> Self {
        Self { tick_size: |_| TickSize { workers: 5, effort_per_worker: 1 }, ..self }
    }
}

impl Engine for ExactTileSearch {
    type End = Proof;

    fn tick(&mut self, meter: &mut Meter) -> Option<Proof> {
        if let Some(tier_tables) = self.tier_tables.as_mut().filter(|_| self.is_building) {
            if let Some((databases, pruner)) = tier_tables.advance(&self.threads, &mut meter.uncharged_effort) {
                let grid = self.grid;
                let start = &self.start;
                let limit = self.search.limit();
                // A node has room for a fixed number of groups, so a smaller number makes nodes cheaper to copy. The
                // most that a board can need is 16, for 63 tiles in groups of 4.
                self.search = match databases.len() {
                    ..=3 => Ida::boxed(grid, start, AdditivePdbs::<3>::new(grid, start, databases), pruner, limit),
                    4 => Ida::boxed(grid, start, AdditivePdbs::<4>::new(grid, start, databases), pruner, limit),
                    5..=7 => Ida::boxed(grid, start, AdditivePdbs::<7>::new(grid, start, databases), pruner, limit),
                    _ => Ida::boxed(grid, start, AdditivePdbs::<16>::new(grid, start, databases), pruner, limit),
                };
                if self.is_counting {
                    self.search.count_solutions();
                }
                self.is_building = false;
            }
            return None;
        }
        let Some(tier) = self.schedule.pop_if(|tier| meter.effort >= tier.start_effort) else {
            return self.search.tick((self.tick_size)(meter.effort), &self.threads, meter);
        };
        let blank_home = self.start.pieces[usize::from(self.start.mover)];
        let params =
            TableParams { grid: self.grid, blank_home, max_group_size: tier.tiles, pruning_depth: tier.pruning_depth };
        self.tier_tables = Some(TierTables::new(&self.tables, params));
        self.is_building = true;
        None
    }

    fn lower_bound(&self) -> u32 {
        self.search.limit()
    }

    fn bytes(&self) -> u64 {
        self.search.bytes()
    }

    fn shared_bytes(&self) -> u64 {
        self.tier_tables.as_ref().map_or(0, TierTables::bytes)
    }
}

struct CountingTileSearch(ExactTileSearch);

impl Engine for CountingTileSearch {
    type End = PathCount;

    fn tick(&mut self, meter: &mut Meter) -> Option<PathCount> {
        self.0.tick(meter)?;
        let Wins { count, examples } = self.0.search.take_wins();
        Some(PathCount { count, length: self.0.search.limit(), examples })
    }

    fn lower_bound(&self) -> u32 {
        self.0.lower_bound()
    }

    fn bytes(&self) -> u64 {
        self.0.bytes()
    }

    fn shared_bytes(&self) -> u64 {
        self.0.shared_bytes()
    }
}

/// Returns a function that evaluates a position from scratch, by pattern databases with groups of `tiles`, or by linear
/// conflicts if that is `None`.
#[cfg(test)]
pub(super) fn initial_heuristic(
    board: &crate::board::play::Board,
    tiles: Option<usize>,
    tables: &Tables,
) -> impl Fn(&Position) -> u32 {
    use self::heuristic::Heuristic;
    let grid = board.rules.grid();
    let blank_home = board.position.pieces[usize::from(board.position.mover)];
    let tier_tables = tiles.map(|max_group_size| {
        TierTables::new(tables, TableParams { grid, blank_home, max_group_size, pruning_depth: 2 })
    });
    let built = tier_tables.map(|mut tier_tables| {
        loop {
            if let Some(complete) = tier_tables.advance(Threads::NONE, &mut 0) {
                break complete;
            }
        }
    });
    move |position| match &built {
        Some((databases, _)) => AdditivePdbs::<2>::value(&AdditivePdbs::new(grid, position, databases.clone()).start()),
        None => LinearConflicts::new(grid, position).start(),
    }
}
