//! `pargate trace`.

use pargate_solver::{Metric, Trace, json};

use super::solve::describe;
use super::subject::{Reply, Subject};
use crate::command::{Exit, Failure};
use crate::gate;

const BAR_COLUMNS: u64 = 56;

pub(super) fn run(subject: &Subject) -> Result<Exit, Failure> {
    subject.answer(None, None, |level, board| {
        // A unit of work is at most 20 bytes, so this keeps the search within the machine.
        let trace = board.trace(level.terms.budget.min(gate::default_max_memory() / 20));
        let verdict = describe(board, &trace.outcome, Metric::Moves);
        let human =
            format!("{}\n{verdict}\n{} positions in {} layers\n", chart(&trace), trace.visited(), trace.layers.len());
        Ok(Reply { exit: (&trace.outcome).into(), human, json: json::trace(&trace) })
    })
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
