//! Says what is wrong with a level, why that is certain, and what to do next.

use pargate_solver::Limit;

use super::Run;
use super::diagnostic::Diagnostic;
use crate::gate::{Checked, Mismatch, Status};
use crate::text::count;

/// Every problem of a run: the files' first, then the levels' in order.
pub(super) fn run(run: &Run) -> Vec<Diagnostic> {
    run.errors.iter().map(Diagnostic::of_file).chain(run.levels.iter().flat_map(level)).collect()
}

pub(super) fn level(checked: &Checked) -> Vec<Diagnostic> {
    let findings = checked.verdict.findings.iter().map(|finding| Diagnostic::of_finding(&checked.level, finding));
    status(checked).into_iter().chain(findings).collect()
}

/// `None` for `ok`, and for `invalid`, which its findings explain.
pub(super) fn status(checked: &Checked) -> Option<Diagnostic> {
    let mut diagnostic = match checked.verdict.status {
        Status::Ok | Status::Invalid => return None,
        Status::ParMismatch => mismatch(checked)?,
        Status::Unsolvable => unsolvable(checked),
        Status::MissingPar => missing_par(checked),
        Status::Undecided => undecided(checked),
    };
    if let Some(solution) = checked.verdict.solution.as_ref().filter(|solution| !solution.steps().is_empty()) {
        diagnostic = diagnostic.note(format!("a shortest solution: {solution}"));
    }
    Some(match checked.verdict.limit {
        Some(limit) => ways_out(diagnostic, checked, limit),
        None => diagnostic,
    })
}

fn length(steps: u32) -> String {
    count(steps as usize, "move")
}

fn mismatch(Checked { level, verdict }: &Checked) -> Option<Diagnostic> {
    let par = level.par.as_ref()?;
    let (fact, label) = match verdict.mismatch? {
        Mismatch::Shortest(steps) => {
            (format!("the shortest solution is {}", length(steps)), format!("should be {steps}"))
        }
        Mismatch::LowerBound(steps) => (format!("no solution has under {}", length(steps)), "too low".into()),
        Mismatch::StoredSolution(steps) => (format!("the stored solution is {}", length(steps)), "too high".into()),
    };
    let message = format!("par is {}, but {fact}", par.value);
    let diagnostic = Diagnostic::error(level, verdict.status.name(), vec![par.span], message).label(label);
    Some(match verdict.shortest {
        Some(shortest) => diagnostic.help(format!("set par to {shortest}, or change the level")),
        None => diagnostic,
    })
}

fn unsolvable(Checked { level, verdict }: &Checked) -> Diagnostic {
    let (reason, squares) = match &verdict.obstacle {
        Some(obstacle) => (obstacle.reason.as_str(), &obstacle.squares[..]),
        None => ("the search ruled out every line of play", &[][..]),
    };
    Diagnostic::error(
        level,
        verdict.status.name(),
        level.drawing.marks(squares),
        format!("it has no solution: {reason}"),
    )
    .help("change the board; no par can be right for this one")
}

fn missing_par(Checked { level, verdict }: &Checked) -> Diagnostic {
    let diagnostic = |message| Diagnostic::error(level, verdict.status.name(), vec![level.at], message);
    match verdict.shortest {
        Some(steps) => diagnostic(format!("no par is stated; the shortest solution is {}", length(steps)))
            .help(format!("set par to {steps}")),
        None => diagnostic("no par is stated, and the shortest solution is not known".into()),
    }
}

fn undecided(Checked { level, verdict }: &Checked) -> Diagnostic {
    let at = level.par.as_ref().map_or(level.at, |par| par.span);
    Diagnostic::error(level, verdict.status.name(), vec![at], "the search ended before it had a proof".into())
        .note("this does not mean that anything is wrong with the level")
}

/// What to try when a limit has ended the search.
fn ways_out(diagnostic: Diagnostic, Checked { verdict, .. }: &Checked, limit: Limit) -> Diagnostic {
    let (ended, help) = match limit {
        Limit::Timeout => ("time ran out".into(), "raise `--timeout`, or leave it out".into()),
        Limit::Memory => ("memory ran out".into(), "raise `--max-memory`".into()),
        _ => (
            format!("the budget of {} ran out", verdict.work),
            format!("raise the budget, as in `--budget {}`", verdict.work.saturating_mul(4).max(1_000_000)),
        ),
    };
    let bound = length(verdict.lower_bound.unwrap_or(0));
    diagnostic.note(format!("{ended}; any solution has at least {bound}")).help(help)
}
