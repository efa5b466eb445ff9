//! Converts results to the JSON that the `pargate` command and the embedded library print.
//!
//! Each function returns a value to pass to a serializer such as `serde_json`. This module needs the `serde` feature.

use serde::Serialize;

use crate::board::any_hint::AnyHint;
use crate::board::hint::Hint;
use crate::game::outcome::{Found, Outcome};
use crate::game::solution::Metric;
use crate::search::any_game_hinter::AnyGameHint;
use crate::search::hint::GameHint;
use crate::search::options::Algorithm;
use crate::search::trace::Trace;

/// The fields that the JSON of a search and of a trace have in common.
#[derive(Serialize)]
struct OutcomeJson {
    verdict: &'static str,
    steps: Option<u32>,
    lower_bound: Option<u32>,
    solution: Option<String>,
    limit: Option<String>,
}

impl OutcomeJson {
    fn new(outcome: &Outcome, metric: Metric) -> Self {
        Self {
            verdict: outcome.name(),
            steps: outcome.solution().map(|solution| solution.length(metric)),
            lower_bound: outcome.lower_bound(metric),
            solution: outcome.solution().map(ToString::to_string),
            limit: outcome.limit().map(|limit| limit.to_string()),
        }
    }
}

/// Returns the JSON for a search's outcome: `{"verdict", "steps", "lower_bound", "solution", "limit", "upper_bound",
/// "work", "visited"}`.
pub fn solve(outcome: &Outcome, metric: Metric, work: u64, visited: u64) -> impl Serialize + use<> {
    solve_or_find(outcome, None, Algorithm::Auto, metric, work, visited)
}

/// Returns the same fields as [`solve`], for a search that may also have [`found`](crate::Search::found) a solution
/// that is not proved to be the shortest.
///
/// That solution fills `"solution"` and `"upper_bound"`. Under [`Algorithm::Any`], it also makes the verdict
/// `solvable`.
pub fn solve_or_find(
    outcome: &Outcome,
    found: Option<&Found>,
    algorithm: Algorithm,
    metric: Metric,
    work: u64,
    visited: u64,
) -> impl Serialize + use<> {
    #[derive(Serialize)]
    struct Json {
        #[serde(flatten)]
        verdict: OutcomeJson,
        upper_bound: Option<u32>,
        work: u64,
        visited: u64,
    }
    let best = outcome.solution().or(found.and_then(Found::solution));
    let mut verdict = OutcomeJson { solution: best.map(ToString::to_string), ..OutcomeJson::new(outcome, metric) };
    if found.is_some() && algorithm == Algorithm::Any {
        verdict = OutcomeJson { verdict: "solvable", limit: None, ..verdict };
    }
    Json { verdict, upper_bound: best.map(|solution| solution.length(metric)), work, visited }
}

/// Returns the same fields as [`hint`], plus `"upper_bound"`.
///
/// An [`AnyHint::Solvable`] has the verdict `solvable`, a null `"steps"` and a `"lower_bound"`.
pub fn any_hint(hint: AnyHint) -> impl Serialize {
    any_game_hint(match hint {
        AnyHint::Plain(hint) => AnyGameHint::Plain(hint.into()),
        AnyHint::Solvable { next, upper_bound, lower_bound } => {
            AnyGameHint::Solvable { next: next.to_string(), upper_bound, lower_bound }
        }
    })
}

/// Returns the same fields as [`any_hint`], for a game with its own rules. The `"move"` is the move's name.
pub fn any_game_hint(hint: AnyGameHint) -> impl Serialize {
    #[derive(Serialize)]
    struct Json {
        #[serde(flatten)]
        hint: HintJson,
        upper_bound: Option<u32>,
    }
    match hint {
        AnyGameHint::Plain(hint) => {
            let hint = HintJson::new(hint);
            Json { upper_bound: hint.steps, hint }
        }
        AnyGameHint::Solvable { next, upper_bound, lower_bound } => {
            let r#move = Some(next);
            let hint = HintJson { verdict: "solvable", steps: None, r#move, lower_bound: Some(lower_bound) };
            Json { hint, upper_bound: Some(upper_bound) }
        }
    }
}

/// Returns the JSON for a board's hint: `{"verdict", "steps", "move"}`. An undecided hint also has `"lower_bound"`.
pub fn hint(hint: Hint) -> impl Serialize {
    game_hint(hint.into())
}

/// Returns the same fields as [`hint`], for a game with its own rules. The `"move"` is the move's name.
pub fn game_hint(hint: GameHint) -> impl Serialize {
    HintJson::new(hint)
}

#[derive(Serialize)]
struct HintJson {
    verdict: &'static str,
    steps: Option<u32>,
    r#move: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u32>,
}

impl HintJson {
    fn new(hint: GameHint) -> Self {
        let unsolvable = Self { verdict: "unsolvable", steps: None, r#move: None, lower_bound: None };
        match hint {
            GameHint::Winnable { steps, next } => {
                Self { verdict: "solved", steps: Some(steps), r#move: next, ..unsolvable }
            }
            GameHint::Undecided { lower_bound, .. } => {
                Self { verdict: "undecided", lower_bound: Some(lower_bound), ..unsolvable }
            }
            GameHint::Lost => unsolvable,
        }
    }
}

/// Returns the JSON for a trace: `{"verdict", "steps", "lower_bound", "solution", "limit", "visited", "layers"}`.
///
/// Each layer is `{"depth", "states", "players"}`, and each of its players is `[x, y]`.
pub fn trace(trace: &Trace) -> impl Serialize + use<> {
    #[derive(Serialize)]
    struct Json {
        #[serde(flatten)]
        verdict: OutcomeJson,
        visited: u64,
        layers: Vec<Layer>,
    }
    #[derive(Serialize)]
    struct Layer {
        depth: u32,
        states: u64,
        players: Vec<[usize; 2]>,
    }
    let layers = trace.layers.iter().map(|layer| Layer {
        depth: layer.depth,
        states: layer.states,
        players: layer.players.iter().map(|square| [square.x, square.y]).collect(),
    });
    Json {
        verdict: OutcomeJson::new(&trace.outcome, Metric::Moves),
        visited: trace.visited(),
        layers: layers.collect(),
    }
}
