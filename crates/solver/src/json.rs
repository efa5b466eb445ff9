//! The JSON forms that the `pargate` command and the embedded library share. Needs the `serde` feature.

use serde::Serialize;

use crate::board::hint::Hint;
use crate::game::outcome::Outcome;
use crate::game::solution::Metric;
use crate::search::hint::GameHint;
use crate::search::trace::Trace;

#[derive(Serialize)]
struct Verdict {
    verdict: &'static str,
    steps: Option<u32>,
    lower_bound: Option<u32>,
    solution: Option<String>,
    limit: Option<String>,
}

impl Verdict {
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

/// `{"verdict", "steps", "lower_bound", "solution", "limit", "work", "visited"}`
pub fn solve(outcome: &Outcome, metric: Metric, work: u64, visited: u64) -> impl Serialize + use<> {
    #[derive(Serialize)]
    struct Json {
        #[serde(flatten)]
        verdict: Verdict,
        work: u64,
        visited: u64,
    }
    Json { verdict: Verdict::new(outcome, metric), work, visited }
}

/// `{"verdict", "steps", "move"}`, with `"lower_bound"` too if it is undecided.
pub fn hint(hint: Hint) -> impl Serialize {
    game_hint(hint.into())
}

/// The same as [`hint`], with a name as the move.
pub fn game_hint(hint: GameHint) -> impl Serialize {
    #[derive(Serialize)]
    struct Json {
        verdict: &'static str,
        steps: Option<u32>,
        r#move: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        lower_bound: Option<u32>,
    }
    let lost = Json { verdict: "unsolvable", steps: None, r#move: None, lower_bound: None };
    match hint {
        GameHint::Winnable { steps, next } => Json { verdict: "solved", steps: Some(steps), r#move: next, ..lost },
        GameHint::Undecided { lower_bound, .. } => {
            Json { verdict: "undecided", lower_bound: Some(lower_bound), ..lost }
        }
        GameHint::Lost => lost,
    }
}

/// `{"verdict", "steps", "lower_bound", "solution", "limit", "visited", "layers": [{"depth", "states", "players"}]}`
pub fn trace(trace: &Trace) -> impl Serialize + use<> {
    #[derive(Serialize)]
    struct Json {
        #[serde(flatten)]
        verdict: Verdict,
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
    Json { verdict: Verdict::new(&trace.outcome, Metric::Moves), visited: trace.visited(), layers: layers.collect() }
}
