//! From a level and the outcome of its search to a status.

use pargate_solver::{Board, Metric, Outcome};

use super::prover::Attempt;
use super::{Mismatch, Status, Verdict};
use crate::input::{Finding, Level, Severity};

/// What can be told of a level without a search.
pub(super) enum Triage<'a> {
    Settled(Box<Verdict>),
    Open(Case<'a>),
}

/// A valid level that needs a search.
pub(super) struct Case<'a> {
    pub level: &'a Level,
    pub board: &'a Board,
    /// The length of the stored solution, which has been replayed.
    stored: Option<u32>,
}

pub(super) fn triage(level: &Level) -> Triage<'_> {
    let mut findings = level.findings.clone();
    let mut stored = None;
    if let (Some(board), Some(moves)) = (&level.board, &level.solution) {
        match board.replay(&moves.value) {
            Ok(solution) => stored = Some(solution.length(Metric::Moves)),
            Err(error) => findings.push(
                Finding::error("bad-solution", moves.span, format!("the stored solution does not win: {error}"))
                    .help("if the board has changed, record the solution again or remove it"),
            ),
        }
    }
    let valid = findings.iter().all(|finding| finding.severity != Severity::Error);
    let Some(board) = level.board.as_ref().filter(|_| valid) else {
        return Triage::Settled(Box::new(Verdict::new(Status::Invalid, findings)));
    };
    match board.obstacle() {
        None => Triage::Open(Case { level, board, stored }),
        obstacle => Triage::Settled(Box::new(Verdict { obstacle, ..Verdict::new(Status::Unsolvable, findings) })),
    }
}

impl Case<'_> {
    pub fn judge(&self, attempt: Attempt, budget: u64) -> Verdict {
        let mut verdict = Verdict::new(Status::Unsolvable, self.level.findings.clone());
        (verdict.work, verdict.time) = (attempt.work, attempt.time);
        match attempt.outcome {
            Outcome::Unsolvable => {}
            Outcome::Solved(solution) => {
                let shortest = solution.length(Metric::Moves);
                (verdict.shortest, verdict.lower_bound) = (Some(shortest), Some(shortest));
                verdict.solution = Some(solution);
            }
            Outcome::Undecided { limit, lower_bound } => {
                (verdict.limit, verdict.lower_bound) = (Some(limit), Some(lower_bound));
            }
        }
        if let Some(lower_bound) = verdict.lower_bound {
            verdict.mismatch = self.mismatch(verdict.shortest, lower_bound);
            verdict.status = self.status(&verdict);
        }
        self.warn(&mut verdict, budget);
        verdict
    }

    fn mismatch(&self, shortest: Option<u32>, lower_bound: u32) -> Option<Mismatch> {
        let par = self.level.par()?;
        match (shortest, self.stored) {
            (Some(shortest), _) => (par != shortest).then_some(Mismatch::Shortest(shortest)),
            _ if lower_bound > par => Some(Mismatch::LowerBound(lower_bound)),
            (_, Some(stored)) if stored < par => Some(Mismatch::StoredSolution(stored)),
            _ => None,
        }
    }

    fn status(&self, verdict: &Verdict) -> Status {
        let solvable = verdict.shortest.or(self.stored).is_some();
        match (verdict.mismatch, &self.level.par, verdict.shortest) {
            (Some(_), ..) => Status::ParMismatch,
            (_, None, _) if solvable => Status::MissingPar,
            (.., Some(_)) => Status::Ok,
            _ => Status::Undecided,
        }
    }

    fn warn(&self, verdict: &mut Verdict, budget: u64) {
        if verdict.shortest == Some(0) {
            verdict.findings.push(Finding::warning("starts-solved", self.level.drawing.span, "it starts solved"));
        }
        if verdict.limit.is_none() && verdict.work > budget / 2 {
            let message = format!("its proof took {} of a budget of {budget}", verdict.work);
            let help = "raise the budget now, so that a small edit does not leave the level undecided";
            verdict.findings.push(Finding::warning("near-budget", self.level.at, message).help(help));
        }
    }
}
