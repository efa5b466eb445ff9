//! `pargate solve`.

use clap::{Args, ValueEnum};
use pargate_solver::{Algorithm, Outcome};
use serde::Serialize;

use super::subject::{Reply, Subject};
use crate::command::{Exit, Failure};
use crate::gate::{self, Prover};
use crate::input::{Choices, MetricName};
use crate::text::length;

#[derive(Debug, Args)]
pub(super) struct Flags {
    #[command(flatten)]
    subject: Subject,

    /// What to have fewest of [default: moves]
    #[arg(long)]
    metric: Option<MetricName>,

    /// How to search
    #[arg(long, value_enum, default_value_t = AlgorithmName::Auto)]
    algorithm: AlgorithmName,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum AlgorithmName {
    /// The gate's own search
    Auto,
    /// Plain breadth-first search
    Bfs,
    /// A* with Manhattan distance, for sliding tiles
    Astar,
}

#[derive(Serialize)]
struct Solved {
    verdict: &'static str,
    steps: Option<u32>,
    lower_bound: Option<u32>,
    solution: Option<String>,
    work: u64,
    limit: Option<String>,
    visited: u64,
}

pub(super) fn run(flags: &Flags) -> Result<Exit, Failure> {
    let algorithm = match flags.algorithm {
        AlgorithmName::Auto => Algorithm::Auto,
        AlgorithmName::Bfs => Algorithm::Bfs,
        AlgorithmName::Astar => Algorithm::AStar,
    };
    flags.subject.answer(Choices { metric: flags.metric, ..Choices::default() }, |level, board| {
        let prover = Prover::new(gate::default_max_memory(), None, None);
        let attempt = prover.attempt(level, board, algorithm)?.expect("a search that runs alone is never crowded");
        let metric = level.terms.metric;
        let steps = attempt.solution().map(|solution| solution.length(metric));
        let (lower_bound, answer) = match &attempt.outcome {
            Outcome::Solved(solution) => {
                (steps, format!("solved in {}: {solution}", length(solution.length(metric), metric)))
            }
            Outcome::Unsolvable => {
                (None, board.obstacle().map_or("unsolvable".into(), |it| format!("unsolvable: {}", it.reason)))
            }
            &Outcome::Undecided { limit, lower_bound } => (
                Some(lower_bound),
                format!("undecided: the {limit} ran out; any solution has at least {}", length(lower_bound, metric)),
            ),
        };
        let (work, visited) = (attempt.work, attempt.visited);
        let (solution, limit) =
            (attempt.solution().map(ToString::to_string), attempt.limit().map(|limit| limit.to_string()));
        Ok(Reply {
            exit: (&attempt.outcome).into(),
            human: format!("{answer}\n{algorithm} visited {visited} states, for {work} work\n"),
            json: Solved { verdict: attempt.outcome.name(), steps, lower_bound, solution, work, limit, visited },
        })
    })
}
