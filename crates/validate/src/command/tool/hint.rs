//! `pargate hint`.

use std::fmt::Display;

use clap::Args;
use pargate_solver::{Algorithm, Board, GameFault, GameHint, HINT_BUDGET, Hint, Hinter, Limit, Metric, Obstacle, json};
use serde::Serialize;

use super::subject::{Fewest, Reply, Subject};
use crate::command::exit::{Exit, Failure};
use crate::gate::prover::SLICE;
use crate::inert;
use crate::text::length;

#[derive(Debug, Args)]
pub(super) struct Flags {
    #[command(flatten)]
    subject: Subject,

    #[command(flatten)]
    fewest: Fewest,

    /// The moves so far: `lurd`, or under a game's own rules a JSON list of names
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,

    /// The board as it stands, in the standard tiles
    #[arg(long, value_name = "ROW|ROW|...", conflicts_with = "after", allow_hyphen_values = true)]
    position: Option<String>,
}

pub(super) fn run(flags: &Flags) -> Result<Exit, Failure> {
    let chosen = flags.subject.choose(flags.fewest.metric)?;
    let budget = flags.subject.budget.unwrap_or(HINT_BUDGET);
    let metric = chosen.level.terms.metric;
    if let Some(own) = &chosen.level.own {
        let after = names(flags)?;
        return chosen.answer_by_own_rules(own, |sitting| {
            if let Err(error) = sitting.replay(&after)?
                && error.fault != GameFault::NotWon
            {
                return Ok(Err(unplayable(error)));
            }
            let outcome = sitting.decide(&after, Algorithm::Auto, budget)?.outcome;
            Ok(Ok(reply(GameHint::from(&outcome), metric, &|name| format!("play {}", inert::line(name)), None)))
        });
    }
    chosen.answer(flags.position.as_deref(), |board| {
        let board = board.after(flags.after.as_deref().unwrap_or("")).map_err(unplayable)?;
        let hint = within_memory(Hinter::new().metric(metric).budget(budget), &board, chosen.bench.max_memory);
        let in_words = |letter: &str| match hint {
            Hint::Winnable { next: Some(step), .. } if step.pushes => format!("push {} ({letter})", step.direction),
            Hint::Winnable { next: Some(step), .. } => format!("move {} ({letter})", step.direction),
            _ => letter.into(),
        };
        Ok(reply(hint.into(), metric, &in_words, board.obstacle()))
    })
}

/// The moves so far, under a game's own rules.
fn names(flags: &Flags) -> Result<Vec<String>, Failure> {
    if flags.position.is_some() {
        return Err("a game's own rules cannot read a `--position`: give the moves so far with `--after`".into());
    }
    let names = serde_json::from_str(flags.after.as_deref().unwrap_or("[]"));
    names.map_err(|_| r#"under a game's own rules, `--after` is a JSON list of names, as in '["up", "left"]'"#.into())
}

fn unplayable(error: impl Display) -> Failure {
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

fn within_memory(mut hinter: Hinter, board: &Board, max_memory: u64) -> Hint {
    loop {
        match hinter.advance(board, SLICE) {
            Some(hint) => return hint,
            None if hinter.memory() > max_memory => return Hint::Undecided { limit: Limit::Memory, lower_bound: 0 },
            None => {}
        }
    }
}
