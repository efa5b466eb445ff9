//! `pargate trace`.

use pargate_solver::{Board, Layer, Limit, Metric, Outcome, Trace, json};

use super::solve::{WithMoves, describe};
use super::subject::{Reply, Subject};
use crate::command::exit::{Exit, Failure};

const BAR_COLUMNS: u64 = 56;

pub(super) fn run(subject: &Subject) -> Result<Exit, Failure> {
    let chosen = subject.choose(None)?;
    let level = &chosen.level;
    let reply = |trace: Trace| {
        let verdict = describe(level, &trace.outcome, Metric::Moves);
        let human =
            format!("{}\n{verdict}\n{} positions in {} layers\n", chart(&trace), trace.visited(), trace.layers.len());
        Reply { exit: (&trace.outcome).into(), human, json: WithMoves::new(level, &trace.outcome, json::trace(&trace)) }
    };
    match level.custom() {
        Some(own) => chosen.answer_by_own_rules(own, |sitting| Ok(Ok(reply(sitting.trace(level.settings.budget)?)))),
        None => {
            chosen.answer(None, |board| Ok(reply(within_memory(board, level.settings.budget, chosen.bench.max_memory))))
        }
    }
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
    let line = |&Layer { depth, states, .. }| {
        let eighths = (8 * BAR_COLUMNS * states).div_ceil(most) as usize;
        format!(
            "{depth:5} {states:10}  {}{}\n",
            "█".repeat(eighths / 8),
            ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
        )
    };
    let lines = trace.layers.iter().map(line);
    ["depth  positions\n".to_owned()].into_iter().chain(lines).collect()
}
