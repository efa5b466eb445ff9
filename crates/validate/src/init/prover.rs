//! Runs `init`'s many small searches within one allowance of work, so that its time and memory are bounded however hard
//! the levels are. The allowance counts work and not time, so the result is the same on every machine.

use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::search::Searcher;
use pargate_gate::threads::{self, ThreadPoolBuildError};
use pargate_host::pool::ProcessPool;
use pargate_levels::level::Level;
use pargate_solver::{Algorithm, Board, Metric, Options, Outcome, Tables};

use crate::checker::Checker;

/// The work for all searches together, which takes about six seconds of one core.
const TOTAL_WORK: u64 = 9_000_000;
/// One batch of searches may use this fraction of what is left, so that some remains for every later batch.
const BATCHES_AHEAD: u64 = 3;
/// Each search first gets this budget, which decides most levels that people draw. The rest share what is left over.
const FIRST_BUDGET: u64 = 2_000;
/// No search gets more than this, which takes at most a few megabytes.
const MAX_BUDGET: u64 = 300_000;
const MAX_MEMORY: u64 = 128 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Solvability {
    Solvable,
    Unsolvable,
    Undecided,
}

pub(super) struct Prover {
    work_left: u64,
    tables: Tables,
    /// Why threads could not be started. The searches are then undecided, and the caller must report this.
    pub error: Option<ThreadPoolBuildError>,
}

#[derive(Clone)]
struct Answer {
    solvability: Solvability,
    shortest: Option<u32>,
    work: u64,
}

impl Prover {
    pub fn new() -> Self {
        Self { work_left: TOTAL_WORK, tables: Tables::new(), error: None }
    }

    /// Finds out whether each board can be won. A missing board cannot.
    pub fn solvability(&mut self, boards: &[Option<&Board>]) -> Vec<Solvability> {
        let answers = self.answers(boards, Algorithm::Any, Metric::Pushes);
        answers.into_iter().map(|answer| answer.solvability).collect()
    }

    /// Returns the length of each board's shortest solution, where that could be proved.
    pub fn shortest(&mut self, boards: &[Option<&Board>], metric: Metric) -> Vec<Option<u32>> {
        self.answers(boards, Algorithm::Auto, metric).into_iter().map(|answer| answer.shortest).collect()
    }

    /// Gives the levels the gate's own verdicts, under a budget that fits the allowance.
    pub fn check(&mut self, mut levels: Vec<Level>) -> Result<Vec<CheckedLevel>, ThreadPoolBuildError> {
        let share = self.work_left / BATCHES_AHEAD;
        self.work_left -= share;
        let budget = (share / levels.len().max(1) as u64).clamp(FIRST_BUDGET, MAX_BUDGET);
        levels.iter_mut().for_each(|level| level.settings.budget = budget.min(level.settings.budget));
        let checker = Checker {
            jobs: threads::default_jobs(),
            searcher: Searcher::new(MAX_MEMORY, None, None),
            processes: ProcessPool::new(false, MAX_MEMORY, None),
            draws_solutions: false,
        };
        checker.check(levels, &())
    }

    fn answers(&mut self, boards: &[Option<&Board>], algorithm: Algorithm, metric: Metric) -> Vec<Answer> {
        let before_search = |board: &Option<&Board>| {
            let may_be_solvable = board.is_some_and(|board| board.obstacle().is_none());
            let solvability = if may_be_solvable { Solvability::Undecided } else { Solvability::Unsolvable };
            Answer { solvability, shortest: None, work: 0 }
        };
        let mut answers: Vec<_> = boards.iter().map(before_search).collect();
        let mut allowance = self.work_left / BATCHES_AHEAD;
        let mut last_budget = 0;
        for most in [FIRST_BUDGET, MAX_BUDGET / 10, MAX_BUDGET] {
            let is_open = |&index: &usize| answers[index].solvability == Solvability::Undecided;
            let open: Vec<_> = (0..boards.len()).filter(is_open).filter_map(|it| Some((it, boards[it]?))).collect();
            let budget = (allowance / open.len().max(1) as u64).min(most);
            if open.is_empty() || budget <= last_budget {
                break;
            }
            last_budget = budget;
            let options = Options::new().algorithm(algorithm).metric(metric).budget(budget).tables(&self.tables);
            let work = |&(_, board): &(usize, &Board)| Ok(answer(board, &options, metric));
            match threads::map_in_parallel(&open, threads::default_jobs(), |(_, board)| board.difficulty(), work) {
                Ok(found) => {
                    let spent = found.iter().map(|answer| answer.work).sum::<u64>().min(allowance);
                    allowance -= spent;
                    self.work_left -= spent;
                    open.iter().zip(found).for_each(|(&(index, _), answer)| answers[index] = answer);
                }
                Err(error) => self.error = Some(error),
            }
        }
        answers
    }
}

fn answer(board: &Board, options: &Options, metric: Metric) -> Answer {
    let mut search = board.search(options).expect("every kind has these algorithms");
    let outcome = search.finish();
    let solvability = match outcome {
        Outcome::Solved(_) => Solvability::Solvable,
        Outcome::Unsolvable => Solvability::Unsolvable,
        Outcome::Undecided { .. } if search.found().is_some() => Solvability::Solvable,
        Outcome::Undecided { .. } => Solvability::Undecided,
    };
    let shortest = outcome.solution().map(|solution| solution.length(board.kind().metric(metric)));
    Answer { solvability, shortest, work: search.work() }
}
