//! `pargate trace`, which shows the layers of the plain breadth-first search.

use pargate_gate::exit::Exit;
use pargate_solver::{Board, Layer, Limit, Metric, Outcome, Trace, json};

use super::one_level::{LevelFlags, Reply};
use super::solve::{WithMoves, describe};
use crate::command::exit::CommandError;

/// The width of the longest bar in the chart.
const BAR_COLUMNS: u64 = 56;
/// The solver charges a unit of work for this many bytes, so a budget also limits a search's memory.
const BYTES_PER_WORK: u64 = 20;

pub(super) fn run(flags: &LevelFlags) -> Result<Exit, CommandError> {
    let chosen = flags.choose(None)?;
    let level = &chosen.level;
    let reply = |trace: Trace| {
        let verdict = describe(level, &trace.outcome, Metric::Moves);
        let human =
            format!("{}\n{verdict}\n{} positions in {} layers\n", chart(&trace), trace.visited(), trace.layers.len());
        Reply {
            exit: (&trace.outcome).into(),
            human,
            json: WithMoves::new(level, trace.outcome.solution(), json::trace(&trace)),
        }
    };
    match level.custom() {
        Some(custom) => {
            chosen.answer_by_own_rules(custom, |session| Ok(Ok(reply(session.trace(level.settings.budget)?))))
        }
        None => chosen
            .answer(None, |board| Ok(reply(within_memory(board, level.settings.budget, chosen.resources.max_memory)))),
    }
}

/// Traces the search, with a smaller budget if the given one could exceed the memory limit.
fn within_memory(board: &Board, budget: u64, max_memory: u64) -> Trace {
    let affordable = max_memory / BYTES_PER_WORK;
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
