//! Answers a `check` request with the gate's verdict on one level, and the squares to mark on its board.

use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::diagnosis::Diagnosis;
use pargate_gate::marked_board::{MarkedBoard, pairs};
use pargate_gate::messages::diagnostic::Diagnostic;
use pargate_gate::messages::levels::with_diagnostics;
use pargate_gate::verdict::Status;
use pargate_levels::config::level_settings::{DeadEndPolicy, PartialLevelSettings};
use pargate_levels::config::max_solutions::MaxSolutions;
use pargate_levels::finding::Severity;
use pargate_levels::level::Level;
use pargate_solver::{Board, Kind};
use serde::Serialize;

use crate::gate;
use crate::message::Message;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CheckReply {
    verdict: BoardStatus,
    shortest: Option<u32>,
    lower_bound: Option<u32>,
    upper_bound: Option<u32>,
    /// Whether a larger budget might prove more.
    may_need_more_budget: bool,
    faults: Vec<[usize; 2]>,
    goal_faults: Vec<[usize; 2]>,
    dead: Vec<[usize; 2]>,
    diagnostics: Vec<Message>,
}

/// What is known about the board, whatever its par.
#[derive(Default, Serialize)]
#[serde(rename_all = "lowercase")]
enum BoardStatus {
    #[default]
    Invalid,
    Solved,
    /// The level has a solution, but the shortest is not known.
    Solvable,
    Unsolvable,
    Undecided,
    /// The settings ask for something that the built-in rules lack, so the board was not searched.
    Refused,
}

/// Checks the one level in `json`. The assertions that take a search are left to an `analyze` request, so that they do
/// not delay the verdict.
pub(super) fn level(json: &[u8], settings: &str, budget: u64) -> CheckReply {
    let flags = PartialLevelSettings {
        budget: Some(budget),
        max_solutions: Some(MaxSolutions(None)),
        dead_ends: Some(DeadEndPolicy::Allow),
        count_solutions: Some(false),
        ..PartialLevelSettings::default()
    };
    match gate::check(json, settings, flags) {
        Ok(checked) => answer(&checked),
        Err(errors) => {
            CheckReply { diagnostics: errors.iter().map(Message::of_file).collect(), ..CheckReply::default() }
        }
    }
}

fn answer(checked: &CheckedLevel) -> CheckReply {
    let level = &checked.level;
    let marked = MarkedBoard::new(checked);
    let Diagnosis { blame, repair } = &checked.diagnosis;
    let needs_diagnosis = checked.status() == Status::Unsolvable && level.kind() == Some(Kind::Sokoban);
    let diagnostics = with_diagnostics(std::slice::from_ref(checked)).flat_map(|(_, diagnostics)| diagnostics);
    CheckReply {
        verdict: board_status(checked),
        shortest: checked.shortest(),
        lower_bound: checked.lower_bound(),
        upper_bound: checked.upper_bound(),
        may_need_more_budget: checked.limit().is_some() || needs_diagnosis && (blame.is_none() || repair.is_none()),
        faults: pairs(&marked.faults),
        goal_faults: pairs(&marked.goal_faults),
        dead: dead_squares(level, &marked.rows),
        diagnostics: diagnostics.filter_map(|diagnostic| message(&diagnostic)).collect(),
    }
}

fn board_status(checked: &CheckedLevel) -> BoardStatus {
    match checked.status() {
        Status::Invalid => BoardStatus::Invalid,
        Status::Unsolvable => BoardStatus::Unsolvable,
        _ if checked.rules_error().is_some() => BoardStatus::Refused,
        _ if checked.shortest().is_some() => BoardStatus::Solved,
        _ if checked.is_solvable() => BoardStatus::Solvable,
        _ => BoardStatus::Undecided,
    }
}

/// Returns the message for the page.
///
/// The page leaves out advice about the command's flags, and problems that are normal in an unfinished level.
fn message(diagnostic: &Diagnostic) -> Option<Message> {
    let is_of = |status: Status| diagnostic.code == status.name();
    let is_irrelevant =
        is_of(Status::MissingPar) || is_of(Status::Undecided) || diagnostic.severity == Severity::Warning;
    let message = (!is_irrelevant).then(|| Message::new(diagnostic))?;
    Some(if is_of(Status::ParMismatch) { message.without_helps() } else { message })
}

/// Returns the squares from which a box can never reach a goal.
///
/// Dead squares do not depend on the boxes, so they are shown even before the room has as many boxes as goals.
fn dead_squares(level: &Level, rows: &[String]) -> Vec<[usize; 2]> {
    let with_one_box = || {
        let room = rows.join("\n").replace('$', " ").replace('*', ".").replacen('.', "*", 1);
        Board::sokoban_with(&Vec::from_iter(room.split('\n')), level.settings.rules().spare_goals(true)).ok()
    };
    let board = level.board().cloned().or_else(with_one_box);
    pairs(&board.map(|board| board.dead_squares()).unwrap_or_default())
}
