//! `pargate hint`.

use clap::Args;
use pargate_solver::{Board, HINT_BUDGET, Hint, Hinter, Limit, json};

use super::subject::{Fewest, Reply, Subject};
use crate::command::exit::{Exit, Failure};
use crate::gate::prover::SLICE;
use crate::text::length;

#[derive(Debug, Args)]
pub(super) struct Flags {
    #[command(flatten)]
    subject: Subject,

    #[command(flatten)]
    fewest: Fewest,

    /// The moves so far
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,

    /// The board as it stands, in the standard tiles
    #[arg(long, value_name = "ROW|ROW|...", conflicts_with = "after", allow_hyphen_values = true)]
    position: Option<String>,
}

pub(super) fn run(flags: &Flags) -> Result<Exit, Failure> {
    flags.subject.answer(flags.fewest.metric, flags.position.as_deref(), |level, board| {
        let board = board
            .after(flags.after.as_deref().unwrap_or(""))
            .map_err(|error| format!("`--after` cannot be played: {error}"))?;
        let metric = level.terms.metric;
        let hinter = Hinter::new().metric(metric).budget(flags.subject.budget.unwrap_or(HINT_BUDGET));
        let hint = within_memory(hinter, &board, flags.subject.memory.limit());
        let (exit, human) = match hint {
            Hint::Winnable { next: None, .. } => (Exit::Passed, "the level is won".into()),
            Hint::Winnable { steps, next: Some(step) } => {
                let verb = if step.pushes { "push" } else { "move" };
                (Exit::Passed, format!("{verb} {} ({step}); {} to go", step.direction, length(steps, metric)))
            }
            Hint::Lost => (
                Exit::Wrong,
                board.obstacle().map_or("lost: no moves win from here".into(), |it| format!("lost: {}", it.reason)),
            ),
            Hint::Undecided { limit, lower_bound } => (
                Exit::Undecided,
                format!("undecided: the {limit} ran out; a win is at least {} away", length(lower_bound, metric)),
            ),
        };
        Ok(Reply { exit, human: human + "\n", json: json::hint(hint) })
    })
}

fn within_memory(mut hinter: Hinter, board: &Board, max_memory: u64) -> Hint {
    loop {
        match hinter.advance(board, SLICE) {
            Some(hint) => return hint,
            None if hinter.memory() > max_memory => return Hint::Undecided { limit: Limit::Memory, lower_bound: 0 },
            None => {}
        }
    }
}
