//! `pargate trace`.

use pargate_solver::{Board, Limit, Metric, Outcome, Trace, json};

use super::solve::describe;
use super::subject::{Reply, Subject};
use crate::command::exit::{Exit, Failure};

const BAR_COLUMNS: u64 = 56;

pub(super) fn run(subject: &Subject) -> Result<Exit, Failure> {
    subject.answer(None, None, |level, board| {
        let trace = within_memory(board, level.terms.budget, subject.memory.limit());
        let verdict = describe(board, &trace.outcome, Metric::Moves);
        let human =
            format!("{}\n{verdict}\n{} positions in {} layers\n", chart(&trace), trace.visited(), trace.layers.len());
        Ok(Reply { exit: (&trace.outcome).into(), human, json: json::trace(&trace) })
    })
}

/// The plain search spends its work on memory, at 20 bytes a unit, so a smaller budget is a limit on that.
fn within_memory(board: &Board, budget: u64, max_memory: u64) -> Trace {
    let affordable = max_memory / 20;
    let mut trace = board.trace(budget.min(affordable));
    if let Outcome::Undecided { limit, .. } = &mut trace.outcome
        && affordable < budget
    {
        *limit = Limit::Memory;
    }
    trace
}

fn chart(trace: &Trace) -> String {
    let most = trace.layers.iter().map(|layer| layer.states).max().unwrap_or(1);
    let line = |(depth, states): (usize, u64)| {
        let eighths = (8 * BAR_COLUMNS * states).div_ceil(most) as usize;
        format!(
            "{depth:5} {states:10}  {}{}\n",
            "█".repeat(eighths / 8),
            ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
        )
    };
    let lines = trace.layers.iter().map(|layer| layer.states).enumerate().map(line);
    ["depth  positions\n".to_owned()].into_iter().chain(lines).collect()
}
