//! The gate's verdict on one level, with what to mark on its board.

use std::sync::LazyLock;

use pargate_levels::config::level_settings::Choices;
use pargate_levels::error::FileError;
use pargate_levels::finding::Severity;
use pargate_levels::level::Level;
use pargate_levels::read;
use pargate_solver::{Board, Kind};
use serde::Serialize;

use super::open;
use super::remark::Remark;
use crate::explain::diagnostic::Diagnostic;
use crate::explain::still::{Still, pairs};
use crate::explain::verdicts;
use crate::gate::built_in;
use crate::gate::diagnosis::Diagnosis;
use crate::gate::prover::{Clock, Prover};
use crate::gate::verdict::{Checked, Status, Verdict};

/// What a tab can spare, on a phone too.
const MAX_MEMORY: u64 = 512 << 20;

/// It keeps its tables from one level to the next.
static PROVER: LazyLock<Prover> = LazyLock::new(|| Prover::new(MAX_MEMORY, None, None));

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Answer {
    verdict: Standing,
    shortest: Option<u32>,
    lower_bound: Option<u32>,
    upper_bound: Option<u32>,
    /// Whether a larger budget might say more.
    is_cut_short: bool,
    faults: Vec<[usize; 2]>,
    goal_faults: Vec<[usize; 2]>,
    dead: Vec<[usize; 2]>,
    remarks: Vec<Remark>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "lowercase")]
enum Standing {
    #[default]
    Invalid,
    Solved,
    /// It has a solution, and the shortest is not known.
    Solvable,
    Unsolvable,
    Undecided,
}

/// `json` is one level.
pub(super) fn level(json: &[u8], settings: &str, budget: u64) -> Answer {
    match checked(json, settings, budget) {
        Ok(checked) => answer(&checked),
        Err(errors) => Answer { remarks: errors.iter().map(Remark::of_file).collect(), ..Answer::default() },
    }
}

fn checked(json: &[u8], settings: &str, budget: u64) -> Result<Checked, Vec<FileError>> {
    let flags = Choices { budget: Some(budget), ..Choices::default() };
    let content = open::file(json, None, settings, flags).and_then(|file| read::whole(&file));
    let mut content = content.map_err(|error| vec![error])?;
    let level = content.levels.pop().ok_or(content.errors)?;
    let verdict =
        built_in::verdict(&PROVER, &level, Clock::default()).expect("a search that runs alone is not crowded");
    Ok(Checked { level, verdict })
}

fn answer(checked: &Checked) -> Answer {
    let Checked { level, verdict } = checked;
    let still = Still::of(checked);
    let Diagnosis { blame, repair } = &verdict.diagnosis;
    let needs_diagnosis = verdict.status() == Status::Unsolvable && level.kind() == Some(Kind::Sokoban);
    let diagnostics = verdicts::levels(std::slice::from_ref(checked)).flat_map(|(_, diagnostics)| diagnostics);
    Answer {
        verdict: standing(verdict),
        shortest: verdict.shortest(),
        lower_bound: verdict.lower_bound(),
        upper_bound: verdict.upper_bound(),
        is_cut_short: verdict.limit().is_some() || needs_diagnosis && (blame.is_none() || repair.is_none()),
        faults: pairs(&still.faults),
        goal_faults: pairs(&still.goal_faults),
        dead: dead_squares(level, &still.rows),
        remarks: diagnostics.filter_map(|diagnostic| remark(&diagnostic)).collect(),
    }
}

fn standing(verdict: &Verdict) -> Standing {
    match verdict.status() {
        Status::Invalid => Standing::Invalid,
        Status::Unsolvable => Standing::Unsolvable,
        _ if verdict.shortest().is_some() => Standing::Solved,
        _ if verdict.is_solvable() => Standing::Solvable,
        _ => Standing::Undecided,
    }
}

/// Leaves out what speaks of the command's flags, and what is no fault in a level that is being made.
fn remark(diagnostic: &Diagnostic) -> Option<Remark> {
    let is_of = |status: Status| diagnostic.code == Some(status.name());
    let is_moot = is_of(Status::MissingPar) || is_of(Status::Undecided) || diagnostic.severity == Severity::Warning;
    let remark = (!is_moot).then(|| Remark::new(diagnostic))?;
    Some(if is_of(Status::ParMismatch) { remark.without_helps() } else { remark })
}

/// They do not depend on the boxes, so a room shows them before it has the right number of those.
fn dead_squares(level: &Level, rows: &[String]) -> Vec<[usize; 2]> {
    let with_one_box = || {
        let room = rows.join("\n").replace('$', " ").replace('*', ".").replacen('.', "*", 1);
        Board::sokoban_with(&Vec::from_iter(room.split('\n')), level.settings.rules().spare_goals(true)).ok()
    };
    let board = level.board().cloned().or_else(with_one_box);
    pairs(&board.map(|board| board.dead_squares()).unwrap_or_default())
}
