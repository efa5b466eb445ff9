//! Answers an `analyze` request with a level's number of shortest solutions, its nearest dead end, and what those mean
//! for its assertions.

use pargate_gate::assertions::facts::Assertion;
use pargate_gate::assertions::violation::{obstacle_after, shared_moves, two_solutions};
use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::marked_board::pairs;
use pargate_gate::messages::assertions::of_violation;
use pargate_gate::verdict::Status;
use pargate_levels::config::level_settings::PartialLevelSettings;
use pargate_levels::level::Level;
use pargate_solver::{DeadEnds, Limit, MAX_SOLUTIONS, Route, Solution, SolutionCount};
use serde::Serialize;

use crate::gate;
use crate::message::Message;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct AnalyzeReply {
    solutions: Solutions,
    dead_ends: DeadEndsReply,
    /// A message for each assertion that the level breaks.
    violations: Vec<Message>,
    /// The settings whose assertions are neither proved nor broken.
    open_assertions: Vec<&'static str>,
    /// Whether a larger budget might prove more.
    may_need_more_budget: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Solutions {
    /// The number of shortest solutions, or `None` if a limit left it open.
    count: Option<u64>,
    /// Whether there may be more than `count`, which has reached the cap.
    is_capped: bool,
    pair: Option<SolutionPair>,
}

/// Two different shortest solutions.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SolutionPair {
    /// The steps of each, in LURD notation.
    routes: [String; 2],
    /// The number of the first move in which they differ, counted from 1.
    parting_move: usize,
}

#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
enum DeadEndsReply {
    None,
    Undecided,
    Nearest(DeadEnd),
    /// A limit ended the search before it had ruled out a nearer dead end.
    Found(DeadEnd),
}

#[derive(Serialize)]
struct DeadEnd {
    /// The steps that lead there, in LURD notation.
    route: String,
    /// The route's length under the level's metric.
    length: u32,
    /// The boxes that are stuck there, if that is plain without a search.
    faults: Vec<[usize; 2]>,
}

/// Analyzes the one level in `json`. Returns `None` for a level that cannot be played or won, as `check` explains.
pub(super) fn level(json: &[u8], settings: &str, budget: u64) -> Option<AnalyzeReply> {
    let flags =
        PartialLevelSettings { budget: Some(budget), count_solutions: Some(true), ..PartialLevelSettings::default() };
    let checked = gate::check(json, settings, flags).ok()?;
    if matches!(checked.status(), Status::Invalid | Status::Unsolvable) || checked.rules_error().is_some() {
        return None;
    }
    let CheckedLevel { level, violations, .. } = &checked;
    let board = level.board()?;
    let mut facts = checked.facts.clone();
    // The gate looks for no fact until it has found a solution, so a missing fact is an open one.
    let limit = checked.limit().unwrap_or(Limit::Budget);
    let count = facts.solutions.get_or_insert(SolutionCount::undecided(limit));
    let solutions = solutions(level, count, checked.shortest_solution());
    let dead_ends = facts.dead_ends.get_or_insert_with(|| {
        if level.settings.forbids_dead_ends { DeadEnds::Undecided(limit) } else { gate::find_dead_end(level, board) }
    });
    let dead_ends = dead_ends_reply(level, dead_ends);
    let may_need_more_budget = facts.limits().any(|limit| limit == Limit::Budget);
    Some(AnalyzeReply {
        solutions,
        dead_ends,
        violations: violations.iter().map(|it| Message::new(&of_violation(level, it, &Default::default()))).collect(),
        open_assertions: facts.open_assertions(level).into_iter().map(|(assertion, _)| setting(assertion)).collect(),
        may_need_more_budget,
    })
}

fn solutions(level: &Level, count: &SolutionCount, shortest: Option<&Solution>) -> Solutions {
    let pair = two_solutions(level, count, shortest).map(|[first, second]| SolutionPair {
        routes: [first.to_string(), second.to_string()],
        parting_move: shared_moves(first.route(), second.route()) + 1,
    });
    Solutions { count: count.exact(), is_capped: count.count == MAX_SOLUTIONS, pair }
}

fn dead_ends_reply(level: &Level, dead_ends: &DeadEnds) -> DeadEndsReply {
    let dead_end = |route: &Route| {
        let faults = obstacle_after(level, route).map(|obstacle| pairs(&obstacle.squares)).unwrap_or_default();
        DeadEnd { route: route.to_string(), length: route.length(level.settings.metric), faults }
    };
    match dead_ends {
        DeadEnds::None => DeadEndsReply::None,
        DeadEnds::Undecided(_) => DeadEndsReply::Undecided,
        DeadEnds::Nearest(route) => DeadEndsReply::Nearest(dead_end(route)),
        DeadEnds::Found(route, _) => DeadEndsReply::Found(dead_end(route)),
    }
}

fn setting(assertion: Assertion) -> &'static str {
    match assertion {
        Assertion::Requires(_) => "requires",
        Assertion::MaxSolutions(_) => "max-solutions",
        Assertion::NoDeadEnds => "dead-ends",
    }
}
