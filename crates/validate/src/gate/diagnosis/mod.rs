//! Why a Sokoban has no solution, and one small edit that would give it one.
//!
//! Both come after the verdict and never change it. Each is proved by searches of its own, which count
//! against a share of the budget, so that they too are the same on every machine.

mod blame;
mod probe;
pub(crate) mod repair;

use pargate_levels::config::level_settings::LevelSettings;
use pargate_solver::{Board, Kind, Square};

use self::probe::{EditableBoard, Probe};
use self::repair::Repair;
use super::prover::{Clock, Prover};
use super::threads::Crowded;

/// The budget is this many times what each may take.
const BLAME_SHARE: u64 = 10;
const REPAIR_SHARE: u64 = 100;

#[derive(Debug, Clone, Default)]
pub(crate) struct Diagnosis {
    /// Boxes that cannot all reach goals even without the others, none of which can be spared. By column, then row.
    pub blame: Option<Vec<Square>>,
    pub repair: Option<Repair>,
}

impl Diagnosis {
    /// `board` was proved unsolvable with this much `work`.
    pub fn new(
        prover: &Prover,
        board: &Board,
        settings: LevelSettings,
        work: u64,
        clock: Clock,
    ) -> Result<Self, Crowded> {
        if board.kind() != Kind::Sokoban {
            return Ok(Self::default());
        }
        let picture = EditableBoard::of(board);
        // Boxes that were hard to prove stuck are about as hard to prove so again.
        let for_blame =
            (settings.budget / BLAME_SHARE).max(work.saturating_mul(4)).min(settings.budget.saturating_sub(work));
        let blame = blame::find(&mut Probe::new(prover, settings, for_blame, clock), &picture, board)?;
        let mut probe = Probe::new(prover, settings, settings.budget / REPAIR_SHARE, clock);
        let repair = repair::find(&mut probe, &picture, blame.as_deref())?;
        Ok(Self { blame, repair })
    }
}
