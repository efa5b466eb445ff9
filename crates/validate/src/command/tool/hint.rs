//! `pargate hint`, which prints the next move from any position.

use std::fmt::Display;

use clap::{Args, ValueEnum};
use pargate_gate::exit::Exit;
use pargate_gate::search::SLICE;
use pargate_host::error::SessionError;
use pargate_host::session::Session;
use pargate_host::session::search::SearchPlan;
use pargate_levels::sanitize;
use pargate_levels::text::length;
use pargate_solver::{
    ANY_HINT_BUDGET, Algorithm, AnyGameHint, AnyHint, AnyHinter, Board, GameFault, GameHint, HINT_BUDGET, Hint, Hinter,
    Limit, Metric, Obstacle, Outcome, Solution, Step, json, run_length,
};
use serde::Serialize;

use super::one_level::{LevelFlags, MetricFlag, Reply};
use crate::command::exit::CommandError;

const OUT_OF_MEMORY: Hint = Hint::Undecided { limit: Limit::Memory, lower_bound: 0 };

#[derive(Debug, Args)]
pub(super) struct Flags {
    #[command(flatten)]
    level_flags: LevelFlags,

    #[command(flatten)]
    metric_flag: MetricFlag,

    /// The moves so far: `lurd`, or under a game's own rules a JSON list of names
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,

    /// The board as it stands, in the standard tiles
    #[arg(long, value_name = "ROW|ROW|...", conflicts_with = "after", allow_hyphen_values = true)]
    position: Option<String>,

    /// How to search [default: auto]
    #[arg(long, ignore_case = true)]
    algorithm: Option<AlgorithmName>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum AlgorithmName {
    /// The first move of a shortest solution
    Auto,
    /// The first move of any solution, if the shortest is out of reach
    Any,
}

pub(super) fn run(flags: &Flags) -> Result<Exit, CommandError> {
    let chosen = flags.level_flags.choose(flags.metric_flag.metric)?;
    let budget = flags.level_flags.budget.unwrap_or(HINT_BUDGET);
    let metric = chosen.level.settings.metric;
    let accepts_any_solution = match flags.algorithm {
        Some(name) => name == AlgorithmName::Any,
        None => chosen.level.settings.algorithm == Algorithm::Any,
    };
    if let Some(custom) = chosen.level.custom() {
        let after = names(flags)?;
        let check_after = |session: &Session| {
            let error = session.replay(&after)?.err().filter(|error| error.fault != GameFault::NotWon);
            Ok::<_, SessionError>(error.map(unplayable))
        };
        if accepts_any_solution {
            return chosen.answer_by_own_rules(custom, |session| match check_after(session)? {
                Some(error) => Ok(Err(error)),
                None => Ok(Ok(any_game_reply(any_game_hint(session, &after, budget)?))),
            });
        }
        return chosen.answer_by_own_rules(custom, |session| match check_after(session)? {
            Some(error) => Ok(Err(error)),
            None => Ok(Ok(suggesting_any(game_reply(game_hint(session, &after, budget)?)))),
        });
    }
    let max_memory = chosen.resources.max_memory;
    let after = flags.after.as_deref().unwrap_or("");
    if accepts_any_solution {
        return chosen.answer(flags.position.as_deref(), |start| {
            let board = start.after(after).map_err(unplayable)?;
            let hinter = AnyHinter::new().metric(metric).budget(flags.level_flags.budget.unwrap_or(ANY_HINT_BUDGET));
            let mut hinter = hinter.by_way_of(&waypoints(chosen.level.board().unwrap_or(start), after));
            let hint = within_memory(|| (hinter.advance(&board, SLICE), hinter.memory()), max_memory);
            Ok(any_reply(hint.unwrap_or(AnyHint::Plain(OUT_OF_MEMORY)), &board, metric))
        });
    }
    chosen.answer(flags.position.as_deref(), |start| {
        let board = start.after(after).map_err(unplayable)?;
        let mut hinter = Hinter::new().metric(metric).budget(budget);
        let hint = within_memory(|| (hinter.advance(&board, SLICE), hinter.memory()), max_memory);
        Ok(suggesting_any(board_reply(hint.unwrap_or(OUT_OF_MEMORY), &board, metric)))
    })
}

fn suggesting_any<T>(mut reply: Reply<T>) -> Reply<T> {
    if reply.exit == Exit::Undecided {
        reply.human += "`--algorithm any` may still find a winning move\n";
    }
    reply
}

fn game_hint(session: &Session, after: &[String], budget: u64) -> Result<GameHint, SessionError> {
    Ok(GameHint::from(&session.search_and_audit(after, SearchPlan::new(Algorithm::Auto, budget))?.outcome))
}

/// Returns the hint from a shortest solution if one is soon found. Otherwise it follows the first solution from a
/// [waypoint](waypoint_counts) that the player has kept to, or else one from the player's own position.
fn any_game_hint(session: &Session, after: &[String], budget: u64) -> Result<AnyGameHint, SessionError> {
    let plain = game_hint(session, after, AnyGameHint::budget_for_shortest(budget))?;
    let GameHint::Undecided { limit: Limit::Budget, lower_bound } = plain else { return Ok(AnyGameHint::Plain(plain)) };
    let mut counts = waypoint_counts(after.len());
    counts.push(after.len());
    counts.dedup();
    let mut hint = plain;
    for count in counts {
        let (before, since) = after.split_at(count);
        let result = session.search_and_audit(before, SearchPlan::new(Algorithm::Any, budget))?;
        let moves = result.best_solution().map_or_else(Vec::new, Solution::moves);
        if let Some(rest @ [next, ..]) = moves.strip_prefix(since) {
            let upper_bound = session.replay_after(after, rest)??.length(Metric::Moves);
            return Ok(AnyGameHint::Solvable { next: next.clone(), upper_bound, lower_bound });
        }
        if result.outcome == Outcome::Unsolvable {
            return Ok(AnyGameHint::Plain(GameHint::Lost));
        }
        if let Some(limit) = result.limit().filter(|_| !result.is_repeatable()) {
            hint = GameHint::Undecided { limit, lower_bound };
            break;
        }
    }
    Ok(AnyGameHint::Plain(hint))
}

/// Returns how many of the moves so far lead to each *waypoint*. A hint is routed through those, so that separate calls
/// give consistent hints.
///
/// Each is the number of moves so far, rounded down to a multiple of a power of 8. After 100 moves, the waypoints are
/// the positions after 0, 64 and 96 moves. A player who follows the hints stays on the solution from each waypoint for
/// longer and longer, and so never goes in a circle.
fn waypoint_counts(moves: usize) -> Vec<usize> {
    // 8 to this power is about two million moves.
    const MAX_POWER: u32 = 7;
    let strides = (1..=MAX_POWER).rev().map(|power| 8_usize.pow(power));
    let mut counts: Vec<usize> = strides.map(|stride| moves / stride * stride).collect();
    counts.dedup();
    counts
}

/// Returns a board's [waypoints](waypoint_counts).
fn waypoints(start: &Board, after: &str) -> Vec<Board> {
    let unbroken: String = after.split_whitespace().collect();
    let letters = run_length::expand(&unbroken, usize::MAX).unwrap_or_default();
    let moves = |count: usize| letters[..count].iter().map(|&(_, letter)| letter).collect::<String>();
    waypoint_counts(letters.len()).into_iter().filter_map(|count| start.after(&moves(count)).ok()).collect()
}

fn in_words(step: Step) -> String {
    format!("{} {} ({step})", if step.pushes { "push" } else { "move" }, step.direction)
}

fn board_reply(hint: Hint, board: &Board, metric: Metric) -> Reply<impl Serialize + use<>> {
    let in_words = |letter: &str| match hint {
        Hint::Winnable { next: Some(step), .. } => in_words(step),
        _ => letter.into(),
    };
    reply(hint.into(), metric, &in_words, board.obstacle())
}

fn any_reply(hint: AnyHint, board: &Board, metric: Metric) -> Reply<impl Serialize + use<>> {
    let json = json::any_hint(hint);
    match hint {
        AnyHint::Plain(hint) => {
            let Reply { exit, human, .. } = board_reply(hint, board, metric);
            Reply { exit, human, json }
        }
        AnyHint::Solvable { next, upper_bound, .. } => {
            unproved_reply(&in_words(next), length(upper_bound, metric), json)
        }
    }
}

fn unproved_reply<T>(next_move: &str, left: String, json: T) -> Reply<T> {
    let human = format!("{next_move}; {left} to go, by a solution that may not be the shortest\n");
    Reply { exit: Exit::Passed, human, json }
}

fn name_in_words(name: &str) -> String {
    format!("play {}", sanitize::line(name))
}

fn game_reply(hint: GameHint) -> Reply<impl Serialize + use<>> {
    reply(hint, Metric::Moves, &name_in_words, None)
}

fn any_game_reply(hint: AnyGameHint) -> Reply<impl Serialize + use<>> {
    let json = json::any_game_hint(hint.clone());
    match hint {
        AnyGameHint::Plain(hint) => {
            let Reply { exit, human, .. } = game_reply(hint);
            Reply { exit, human, json }
        }
        AnyGameHint::Solvable { next, upper_bound, .. } => {
            unproved_reply(&name_in_words(&next), length(upper_bound, Metric::Moves), json)
        }
    }
}

/// Parses the names in `--after`, for a game's own rules.
fn names(flags: &Flags) -> Result<Vec<String>, CommandError> {
    if flags.position.is_some() {
        return Err("a game's own rules cannot read a `--position`: give the moves so far with `--after`".into());
    }
    let names = serde_json::from_str(flags.after.as_deref().unwrap_or("[]"));
    names.map_err(|_| r#"under a game's own rules, `--after` is a JSON list of names, as in '["up", "left"]'"#.into())
}

fn unplayable(error: impl Display) -> CommandError {
    format!("`--after` cannot be played: {error}").into()
}

fn reply(
    hint: GameHint,
    metric: Metric,
    in_words: &dyn Fn(&str) -> String,
    obstacle: Option<Obstacle>,
) -> Reply<impl Serialize + use<>> {
    let (exit, human) = match &hint {
        GameHint::Winnable { next: None, .. } => (Exit::Passed, "the level is won".into()),
        GameHint::Winnable { steps, next: Some(name) } => {
            (Exit::Passed, format!("{}; {} to go", in_words(name), length(*steps, metric)))
        }
        GameHint::Lost => {
            (Exit::Wrong, format!("lost: {}", obstacle.map_or("no moves win from here".into(), |it| it.reason)))
        }
        GameHint::Undecided { limit, lower_bound } => (
            Exit::Undecided,
            format!("undecided: the {limit} ran out; a win is at least {} away", length(*lower_bound, metric)),
        ),
    };
    Reply { exit, human: human + "\n", json: json::game_hint(hint) }
}

/// Calls `advance` until it returns a hint, or until the memory that it reports is over the limit.
fn within_memory<T>(mut advance: impl FnMut() -> (Option<T>, u64), max_memory: u64) -> Option<T> {
    loop {
        let (hint, memory) = advance();
        if hint.is_some() || memory > max_memory {
            return hint;
        }
    }
}
