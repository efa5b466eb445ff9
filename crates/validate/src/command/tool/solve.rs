//! `pargate solve`, which prints a shortest solution of one level.

use clap::{Args, ValueEnum};
use pargate_gate::diagnosis::Diagnosis;
use pargate_gate::exit::Exit;
use pargate_gate::marked_board::pairs;
use pargate_gate::memory::MemoryContention;
use pargate_gate::search::{SearchRequest, SearchResult, Searcher};
use pargate_host::session::search::SearchPlan;
use pargate_levels::level::Level;
use pargate_levels::sanitize;
use pargate_levels::text::length;
use pargate_solver::{Algorithm, Board, Found, Metric, Options, Outcome, Solution, json};
use serde::Serialize;

use super::one_level::{LevelFlags, MetricFlag, Reply};
use crate::command::exit::CommandError;

#[derive(Debug, Args)]
pub(super) struct Flags {
    #[command(flatten)]
    level_flags: LevelFlags,

    #[command(flatten)]
    metric_flag: MetricFlag,

    /// How to search [default: auto]
    #[arg(long, ignore_case = true)]
    algorithm: Option<AlgorithmName>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum AlgorithmName {
    /// The gate's own search
    Auto,
    /// Stop at any solution, shortest or not
    Any,
    /// Plain breadth-first search
    Bfs,
    /// A*, for sliding tiles and a game's own rules
    Astar,
}

pub(super) fn run(flags: &Flags) -> Result<Exit, CommandError> {
    let chosen = flags.level_flags.choose(flags.metric_flag.metric)?;
    let level = &chosen.level;
    let algorithm = match flags.algorithm {
        Some(AlgorithmName::Auto) => Algorithm::Auto,
        Some(AlgorithmName::Any) => Algorithm::Any,
        Some(AlgorithmName::Bfs) => Algorithm::Bfs,
        Some(AlgorithmName::Astar) => Algorithm::AStar,
        None => level.settings.algorithm,
    };
    let reply = |result, diagnosis| reply(level, algorithm, result, &diagnosis);
    if let Some(custom) = level.custom() {
        return chosen.answer_by_own_rules(custom, |session| {
            let plan = SearchPlan { runs_finder: true, ..SearchPlan::new(algorithm, level.settings.budget) };
            let result = session.search_and_audit(&[], plan)?;
            Ok(Ok(reply(result, Diagnosis::default())))
        });
    }
    chosen.answer(None, |board| {
        // Not every kind has every algorithm. Creating a search reports that as an error, where the searcher panics.
        board.search(&Options::new().algorithm(algorithm))?;
        let request = SearchRequest { runs_finder: true, ..SearchRequest::new(level, board, algorithm) };
        let (result, diagnosis) = search_and_diagnose(&chosen.resources.searcher, &request)
            .expect("a search that runs alone has all the memory");
        Ok(reply(result, diagnosis))
    })
}

fn search_and_diagnose(
    searcher: &Searcher,
    request: &SearchRequest,
) -> Result<(SearchResult, Diagnosis), MemoryContention> {
    let result = searcher.search(request, searcher.start_clock())?;
    let diagnosis = match result.outcome {
        Outcome::Unsolvable => {
            Diagnosis::new(searcher, request.board, request.settings, result.work, searcher.start_clock())?
        }
        _ => Diagnosis::default(),
    };
    Ok((result, diagnosis))
}

fn reply(
    level: &Level,
    algorithm: Algorithm,
    result: SearchResult,
    diagnosis: &Diagnosis,
) -> Reply<impl Serialize + use<>> {
    let SearchResult { outcome, found, metric, work, visited, .. } = result;
    let exit = if found.is_some() && algorithm == Algorithm::Any { Exit::Passed } else { Exit::from(&outcome) };
    let headline = match &found {
        Some(found) => describe_found(found, &outcome, algorithm, metric),
        None => describe(level, &outcome, metric),
    };
    let cause = describe_diagnosis(diagnosis);
    let human = format!("{headline}\n{cause}{algorithm} visited {visited} states, for {work} work\n");
    let best = outcome.solution().or(found.as_ref().and_then(Found::solution));
    let json = json::solve_or_find(&outcome, found.as_ref(), algorithm, metric, work, visited);
    let json = WithBlame { reply: WithMoves::new(level, best, json), blame: diagnosis.blame.as_deref().map(pairs) };
    Reply { exit, human, json }
}

fn describe_found(found: &Found, outcome: &Outcome, algorithm: Algorithm, metric: Metric) -> String {
    let ended = outcome.limit().filter(|_| algorithm != Algorithm::Any);
    let ended = ended.map_or_else(String::new, |limit| format!("undecided: the {limit} ran out; "));
    let lower_bound = outcome.lower_bound(metric).unwrap_or(0);
    match found.solution() {
        Some(solution) => {
            let steps = length(solution.length(metric), metric);
            let moves = sanitize::line(&solution.to_string());
            format!("{ended}solvable in {steps}, and the shortest is at least {lower_bound}: {moves}")
        }
        None => format!("{ended}solvable, by its parity; the shortest is at least {}", length(lower_bound, metric)),
    }
}

fn describe_diagnosis(Diagnosis { blame, repair }: &Diagnosis) -> String {
    let blamed = blame.iter().flatten().map(|square| format!("to blame: the box at {square}\n"));
    blamed.chain(repair.iter().map(|repair| format!("to make it solvable: {}\n", repair.edit))).collect()
}

#[derive(Serialize)]
struct WithBlame<T> {
    #[serde(flatten)]
    reply: T,
    blame: Option<Vec<[usize; 2]>>,
}

/// A reply that, under a game's own rules, also lists the names in its solution.
#[derive(Serialize)]
pub(super) struct WithMoves<T> {
    #[serde(flatten)]
    reply: T,
    /// The field is absent under the built-in rules, and `null` if there is no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Option<Vec<String>>>,
}

impl<T> WithMoves<T> {
    pub fn new(level: &Level, solution: Option<&Solution>, reply: T) -> Self {
        Self { reply, moves: level.custom().map(|_| solution.map(Solution::moves)) }
    }
}

pub(super) fn describe(level: &Level, outcome: &Outcome, metric: Metric) -> String {
    let obstacle = || level.board().and_then(Board::obstacle);
    match outcome {
        Outcome::Solved(solution) => {
            format!("solved in {}: {}", length(solution.length(metric), metric), sanitize::line(&solution.to_string()))
        }
        Outcome::Unsolvable => obstacle().map_or("unsolvable".into(), |it| format!("unsolvable: {}", it.reason)),
        &Outcome::Undecided { limit, lower_bound } => {
            format!("undecided: the {limit} ran out; any solution has at least {}", length(lower_bound, metric))
        }
    }
}
