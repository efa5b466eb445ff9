//! From a level and the outcome of its search to a status.

use pargate_levels::config::level_settings::{LevelSettings, Policy};
use pargate_levels::finding::{Fault, Severity};
use pargate_levels::level::Level;
use pargate_solver::{Algorithm, Board};

use super::playtest::Playtest;
use super::prover::{Attempt, Question};
use super::verdict::{Conclusion, Mismatch, Ruling, Verdict};

/// What can be told of a level without a search.
pub(super) enum Triage<'a> {
    Settled(Box<Verdict>),
    Open(Case<'a>),
}

/// A valid level that needs a search.
pub(super) struct Case<'a> {
    level: &'a Level,
    playtest: Playtest,
}

pub(super) fn triage(level: &Level, playtest: Playtest) -> Triage<'_> {
    let mut findings = level.findings.clone();
    findings.extend(playtest.refusal.clone().map(|fault| fault.at(level.at)));
    for (replay, moves) in playtest.replays.iter().zip(&level.solutions) {
        findings.extend(replay.clone().err().map(|fault| fault.at(moves.span)));
    }
    let is_valid = findings.iter().all(|finding| finding.fault.severity() != Severity::Error);
    if !is_valid || matches!(level, Level::Invalid { .. }) {
        return Triage::Settled(Box::new(Verdict::new(Conclusion::Invalid, findings, playtest)));
    }
    let case = Case { level, playtest };
    match level.board().and_then(Board::obstacle) {
        Some(obstacle) => Triage::Settled(Box::new(case.verdict(Conclusion::Blocked(obstacle)))),
        None if case.is_ok_by_stored_solution() => {
            Triage::Settled(Box::new(case.verdict(Conclusion::OkByStoredSolution)))
        }
        None => Triage::Open(case),
    }
}

/// The verdict on a level that has only had its par changed, with no new search.
pub(crate) fn rejudge(level: &Level, earlier: Verdict) -> Verdict {
    let verdict = match (triage(level, earlier.playtest.clone()), &earlier.conclusion) {
        (_, Conclusion::RulesFailed(_)) => return Verdict { findings: level.findings.clone(), ..earlier },
        (Triage::Settled(verdict), _) => *verdict,
        (Triage::Open(case), Conclusion::Searched(attempt, _)) => case.judge(attempt.clone()),
        // Another run has changed this par, and answers for it.
        (Triage::Open(case), conclusion) => case.verdict(conclusion.clone()),
    };
    Verdict { diagnosis: earlier.diagnosis, ..verdict }
}

impl<'a> Case<'a> {
    /// What to ask the solver of a level that has a board.
    pub fn question(&self) -> Question<'a> {
        let settings = self.level.settings;
        let par = self.level.par();
        // Where no solution can pass the level, one that is short enough can still prove its par wrong.
        let good_enough = match (settings.policy, settings.max_slack) {
            (Policy::Exact, _) => par.map(|par| par.saturating_sub(1)),
            (Policy::Reachable, Some(slack)) => par.map(|par| slack.longest_shortcut(par)),
            (Policy::Reachable, None) => par,
            (Policy::Solvable, _) => None,
        };
        let is_pointless = settings.algorithm == Algorithm::Any && !settings.can_pass_by_any_solution(par);
        let algorithm = if is_pointless { Algorithm::Auto } else { settings.algorithm };
        let question = Question::new(self.level, self.level.board().expect("a valid level has one"), algorithm);
        Question { also_finds: true, good_enough, ..question }
    }

    fn is_ok_by_stored_solution(&self) -> bool {
        let meets_policy = |stored| match self.level.settings.policy {
            Policy::Exact => false,
            // Only a search can rule out a shortcut.
            Policy::Reachable => {
                self.level.par().is_some_and(|par| stored <= par) && self.level.settings.max_slack.is_none()
            }
            Policy::Solvable => true,
        };
        self.playtest.is_complete(self.level) && self.playtest.shortest_stored.is_some_and(meets_policy)
    }

    fn verdict(self, conclusion: Conclusion) -> Verdict {
        let mut findings = self.level.findings.clone();
        if self.playtest.starts_won {
            findings.push(Fault::StartsSolved.at(self.level.board_span));
        }
        Verdict::new(conclusion, findings, self.playtest)
    }

    pub fn judge(self, attempt: Attempt) -> Verdict {
        let budget = self.level.settings.budget;
        let is_near_budget = attempt.limit().is_none() && attempt.work > budget / 2;
        let warning = is_near_budget.then(|| Fault::NearBudget { work: attempt.work, budget }.at(self.level.at));
        let ruling = self.ruling(&attempt);
        let mut verdict = self.verdict(Conclusion::Searched(attempt, ruling));
        verdict.findings.extend(warning);
        verdict
    }

    fn ruling(&self, attempt: &Attempt) -> Ruling {
        let Some(lower_bound) = attempt.lower_bound() else { return Ruling::Unsolvable };
        let upper_bound = attempt.upper_bound().into_iter().chain(self.playtest.shortest_stored).min();
        let is_solvable = upper_bound.is_some() || attempt.found.is_some();
        let lacks_par = self.level.par.is_none() && self.level.settings.policy != Policy::Solvable;
        match self.mismatch(attempt, lower_bound, upper_bound) {
            Some(mismatch) => Ruling::ParMismatch(mismatch),
            None if lacks_par && is_solvable => Ruling::MissingPar,
            None if attempt.shortest().is_some() => Ruling::Ok,
            None if is_solvable && self.is_ok_within(lower_bound, upper_bound) => Ruling::Ok,
            None => Ruling::Undecided,
        }
    }

    /// Whether a solvable level meets the policy, wherever between these bounds its shortest solution lies.
    fn is_ok_within(&self, lower_bound: u32, upper_bound: Option<u32>) -> bool {
        let LevelSettings { policy, max_slack, .. } = self.level.settings;
        let meets_policy = match (policy, self.level.par()) {
            (Policy::Solvable, _) => true,
            (Policy::Reachable, Some(par)) => {
                upper_bound.is_some_and(|length| length <= par)
                    && max_slack.is_none_or(|slack| u64::from(par) <= slack.highest_par(lower_bound))
            }
            (Policy::Exact, Some(par)) => upper_bound == Some(par) && lower_bound == par,
            (_, None) => false,
        };
        meets_policy && self.playtest.is_complete(self.level)
    }

    fn mismatch(&self, attempt: &Attempt, lower_bound: u32, upper_bound: Option<u32>) -> Option<Mismatch> {
        let policy = self.level.settings.policy;
        let par = self.level.par().filter(|_| policy != Policy::Solvable)?;
        let shortest = attempt.shortest();
        if lower_bound > par {
            return Some(shortest.map_or(Mismatch::LowerBound(lower_bound), Mismatch::Shortest));
        }
        match upper_bound {
            _ if policy == Policy::Reachable => {
                let (best, slack) = upper_bound.zip(self.level.settings.max_slack)?;
                (u64::from(par) > slack.highest_par(best)).then_some(Mismatch::Shortcut(best, slack))
            }
            Some(best) if shortest.is_some() => (best < par).then_some(Mismatch::Shortest(best)),
            Some(best) if best < par && upper_bound == self.playtest.shortest_stored => {
                Some(Mismatch::StoredSolution(best))
            }
            Some(best) if best < par => Some(Mismatch::FoundSolution(best)),
            _ => self.level.board()?.rules_out_length(par).then_some(Mismatch::Parity),
        }
    }
}
