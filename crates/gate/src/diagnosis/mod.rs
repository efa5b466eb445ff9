//! Explains why a Sokoban has no solution, and finds one small edit that would give it one.
//!
//! The diagnosis comes after the verdict and never changes it. It is proved by searches of its own, which count against
//! a share of the budget, so it is the same on every machine too.

mod blame;
mod probe;
pub mod repair;

use pargate_levels::config::level_settings::LevelSettings;
use pargate_solver::{Algorithm, Board, Kind, Square};

use self::probe::{EditableBoard, Probe};
use self::repair::Repair;
use crate::clock::Clock;
use crate::memory::MemoryContention;
use crate::search::Searcher;

/// The blame may take the budget divided by this.
const BLAME_DIVISOR: u64 = 10;
/// The blame may instead take this many times the work of the proof, if that is more. A subset of the boxes is about as
/// hard to prove stuck as all of them were.
const BLAME_WORK_PER_PROOF: u64 = 4;
/// The repair may take the budget divided by this.
const REPAIR_DIVISOR: u64 = 20;

/// Why a Sokoban is unsolvable, and how to repair it. Either part is `None` if the work for it ran out first.
#[derive(Debug, Clone, Default)]
pub struct Diagnosis {
    /// A minimal set of boxes that cannot all reach goals even with the other boxes removed. It is sorted by column,
    /// and then by row.
    pub blame: Option<Vec<Square>>,
    /// An edit that makes the level solvable.
    pub repair: Option<Repair>,
}

impl Diagnosis {
    /// Diagnoses a board that took `work` to prove unsolvable. A sliding-tile board gets an empty diagnosis.
    pub fn new(
        searcher: &Searcher,
        board: &Board,
        settings: LevelSettings,
        work: u64,
        clock: Clock,
    ) -> Result<Self, MemoryContention> {
        if board.kind() != Kind::Sokoban {
            return Ok(Self::default());
        }
        let editable = EditableBoard::of(board);
        let wanted_work = (settings.budget / BLAME_DIVISOR).max(work.saturating_mul(BLAME_WORK_PER_PROOF));
        let blame_work = wanted_work.min(settings.budget.saturating_sub(work));
        // The blame needs proofs that boxes are stuck, which only the exact search gives. A repair needs any solution.
        let mut probe = Probe::new(searcher, settings, Algorithm::Auto, blame_work, clock);
        let blame = blame::find(&mut probe, &editable, board)?;
        let mut probe = Probe::new(searcher, settings, Algorithm::Any, settings.budget / REPAIR_DIVISOR, clock);
        let repair = repair::find(&mut probe, &editable, blame.as_deref())?;
        Ok(Self { blame, repair })
    }
}
