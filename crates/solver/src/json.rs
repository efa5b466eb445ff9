//! The JSON forms that the `pargate` command and the embedded library share. Needs the `serde` feature.

use serde::Serialize;

use crate::{Hint, Metric, Outcome, Trace};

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
        let (steps, lower_bound) =
            (outcome.solution().map(|solution| solution.length(metric)), outcome.lower_bound(metric));
        let (solution, limit) =
            (outcome.solution().map(ToString::to_string), outcome.limit().map(|limit| limit.to_string()));
        Self { verdict: outcome.name(), steps, lower_bound, solution, limit }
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
        Hint::Winnable { steps, next } => {
            Json { verdict: "solved", steps: Some(steps), r#move: next.map(|step| step.to_string()), ..lost }
        }
        Hint::Undecided { lower_bound, .. } => Json { verdict: "undecided", lower_bound: Some(lower_bound), ..lost },
        Hint::Lost => lost,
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
        depth: usize,
        states: u64,
        players: Vec<[usize; 2]>,
    }
    let layers = trace.layers.iter().enumerate().map(|(depth, layer)| Layer {
        depth,
        states: layer.states,
        players: layer.players.iter().map(|square| [square.x, square.y]).collect(),
    });
    Json { verdict: Verdict::new(&trace.outcome, Metric::Moves), visited: trace.visited(), layers: layers.collect() }
}
