//! `pargate solve`.

use clap::{Args, ValueEnum};
use pargate_solver::{Algorithm, Board, Metric, Options, Outcome, json};

use super::subject::{Fewest, Reply, Subject};
use crate::command::exit::{Exit, Failure};
use crate::gate::prover::{Attempt, Prover, Question};
use crate::text::length;

#[derive(Debug, Args)]
pub(super) struct Flags {
    #[command(flatten)]
    subject: Subject,

    #[command(flatten)]
    fewest: Fewest,

    /// How to search
    #[arg(long, value_enum, ignore_case = true, default_value_t = AlgorithmName::Auto)]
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

pub(super) fn run(flags: &Flags) -> Result<Exit, Failure> {
    let algorithm = match flags.algorithm {
        AlgorithmName::Auto => Algorithm::Auto,
        AlgorithmName::Bfs => Algorithm::Bfs,
        AlgorithmName::Astar => Algorithm::AStar,
    };
    flags.subject.answer(flags.fewest.metric, None, |level, board| {
        // Only some kinds have each algorithm.
        board.search(&Options::new().algorithm(algorithm))?;
        let prover = Prover::new(flags.subject.memory.limit(), None, None);
        let attempt = prover.attempt(&Question::new(level, board, algorithm), prover.start_clock());
        let Attempt { outcome, metric, work, visited, .. } =
            attempt.expect("a search that runs alone is never crowded");
        Ok(Reply {
            exit: (&outcome).into(),
            human: format!(
                "{}\n{algorithm} visited {visited} states, for {work} work\n",
                describe(board, &outcome, metric)
            ),
            json: json::solve(&outcome, metric, work, visited),
        })
    })
}

pub(super) fn describe(board: &Board, outcome: &Outcome, metric: Metric) -> String {
    match outcome {
        Outcome::Solved(solution) => format!("solved in {}: {solution}", length(solution.length(metric), metric)),
        Outcome::Unsolvable => board.obstacle().map_or("unsolvable".into(), |it| format!("unsolvable: {}", it.reason)),
        &Outcome::Undecided { limit, lower_bound } => {
            format!("undecided: the {limit} ran out; any solution has at least {}", length(lower_bound, metric))
        }
    }
}
