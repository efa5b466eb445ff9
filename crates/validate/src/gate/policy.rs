//! From a level and the outcome of its search to a status.

use pargate_solver::Board;

use super::prover::Attempt;
use super::{Mismatch, Status, Verdict};
use crate::input::{Finding, Level, Policy, Severity};

/// What can be told of a level without a search.
pub(super) enum Triage<'a> {
    Settled(Box<Verdict>),
    Open(Case<'a>),
}

/// A valid level that needs a search.
pub(super) struct Case<'a> {
    level: &'a Level,
    pub board: &'a Board,
    /// The length of the shortest stored solution, which has been replayed.
    stored: Option<u32>,
}

pub(super) fn triage(level: &Level) -> Triage<'_> {
    let (mut findings, mut lengths) = (level.findings.clone(), Vec::new());
    for (board, moves) in level.board.iter().flat_map(|board| level.solutions.iter().map(move |moves| (board, moves))) {
        match board.replay(&moves.value) {
            Ok(solution) => lengths.push(solution.length(level.terms.metric)),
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
    let case = Case { level, board, stored: lengths.into_iter().min() };
    match board.obstacle() {
        None if case.is_ok_by_stored_solution() => Triage::Settled(Box::new(case.verdict(Status::Ok))),
        None => Triage::Open(case),
        obstacle => Triage::Settled(Box::new(Verdict { obstacle, ..case.verdict(Status::Unsolvable) })),
    }
}

/// The verdict on a level whose board has been searched before.
pub(super) fn rejudge(level: &Level, earlier: Verdict) -> Verdict {
    match (triage(level), earlier.attempt) {
        (Triage::Settled(verdict), _) => *verdict,
        (Triage::Open(case), Some(attempt)) => case.judge(attempt),
        (Triage::Open(case), None) => case.verdict(Status::Undecided),
    }
}

impl Case<'_> {
    fn is_ok_by_stored_solution(&self) -> bool {
        self.stored.is_some_and(|stored| match self.level.terms.policy {
            Policy::Exact => false,
            Policy::Reachable => self.level.par().is_some_and(|par| stored <= par),
            Policy::Solvable => true,
        })
    }

    fn verdict(&self, status: Status) -> Verdict {
        let mut findings = self.level.findings.clone();
        if self.board.is_won() {
            findings.push(Finding::warning("starts-solved", self.level.drawing.span, "it starts solved"));
        }
        Verdict::new(status, findings)
    }

    pub fn judge(&self, attempt: Attempt) -> Verdict {
        let mut verdict = self.verdict(Status::Unsolvable);
        verdict.shortest = attempt.outcome.solution().map(|solution| solution.length(self.level.terms.metric));
        verdict.lower_bound = attempt.outcome.lower_bound(self.level.terms.metric);
        if let Some(lower_bound) = verdict.lower_bound {
            verdict.mismatch = self.mismatch(verdict.shortest, lower_bound);
            verdict.status = self.status(&verdict);
        }
        let budget = self.level.terms.budget;
        if attempt.outcome.limit().is_none() && attempt.work > budget / 2 {
            let message = format!("its proof took {} of a budget of {budget}", attempt.work);
            let help = "raise the budget now, so that a small edit does not leave the level undecided";
            verdict.findings.push(Finding::warning("near-budget", self.level.at, message).help(help));
        }
        Verdict { attempt: Some(attempt), ..verdict }
    }

    fn mismatch(&self, shortest: Option<u32>, lower_bound: u32) -> Option<Mismatch> {
        let policy = self.level.terms.policy;
        let par = self.level.par().filter(|_| policy != Policy::Solvable)?;
        match (shortest, self.stored) {
            _ if lower_bound > par => Some(shortest.map_or(Mismatch::LowerBound(lower_bound), Mismatch::Shortest)),
            _ if policy == Policy::Reachable => None,
            (Some(shortest), _) => (shortest < par).then_some(Mismatch::Shortest(shortest)),
            (_, Some(stored)) if stored < par => Some(Mismatch::StoredSolution(stored)),
            _ => self.board.rules_out_length(par).then_some(Mismatch::Parity),
        }
    }

    fn status(&self, verdict: &Verdict) -> Status {
        let lacks_par = self.level.par.is_none() && self.level.terms.policy != Policy::Solvable;
        match (verdict.mismatch, verdict.shortest) {
            (Some(_), _) => Status::ParMismatch,
            _ if lacks_par && verdict.shortest.or(self.stored).is_some() => Status::MissingPar,
            (_, Some(_)) => Status::Ok,
            _ => Status::Undecided,
        }
    }
}
