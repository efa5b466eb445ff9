//! Lends one process to one level, and searches, replays and audits the level within its time and memory.

pub(crate) mod audit;
pub(crate) mod facts;
mod pairs_order;
mod stubs;
mod variants;

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use pargate_gate::clock::Clock;
use pargate_gate::memory::MemoryContention;
use pargate_gate::search::{SLICE, SearchResult, Searcher};
use pargate_levels::error::Cause;
use pargate_levels::level::CustomLevel;
use pargate_solver::{
    Algorithm, Game, GameError, GameFault, GameSearch, Limit, Metric, Options, Outcome, Route, Solution, SolutionCount,
    Trace, audit_budget,
};

use self::audit::{Audit, Claim};
use crate::counters::{self, Counters};
use crate::error::{ModuleError, RulesFailure, SessionError};
use crate::game::{HostedGame, PlayOptions};
use crate::pool::ProcessPool;
use crate::process::{LimitCheck, Process};
use crate::transcript::{self, Transcript};

/// Runs sessions.
#[derive(Clone, Copy)]
pub struct SessionFactory<'a> {
    /// The source of each session's clock and memory limit.
    pub searcher: &'a Searcher,
    /// The source of each session's process.
    pub processes: &'a ProcessPool,
}

/// One level's exclusive use of a process.
pub struct Session<'a> {
    factory: SessionFactory<'a>,
    process: &'a RefCell<Process>,
    level: &'a CustomLevel,
    /// Whether each state gets a request of its own, so that a crash shows which state caused it.
    is_unbatched: bool,
    pub(crate) clock: Clock,
    usage: &'a Arc<Usage>,
    /// How much of the last search's work ran exactly as its audit would have. An audit with no larger budget than this
    /// would find nothing new, and is skipped.
    audited_work: Cell<u64>,
}

/// What the thread that monitors the process shares with the thread that searches.
#[derive(Default)]
struct Usage {
    /// The memory of the search in the gate's own process.
    search_bytes: AtomicU64,
    /// Whether the process was killed to make room for other searches, so that the level must run again alone.
    has_contention: AtomicBool,
}

/// A position that has been fetched from the rules, and is ready to be searched.
pub struct SearchRoot<'a> {
    game: HostedGame<'a>,
    algorithm: Algorithm,
    /// Whether the position is already won.
    pub is_won: bool,
    /// The position as the rules draw it. It is empty if they do not draw.
    pub frame: Vec<String>,
}

impl SearchRoot<'_> {
    /// Returns what the host has seen in a search that would explain why there is no solution.
    pub(crate) fn take_advice(&self) -> Option<String> {
        self.game.advice.take()
    }
}

impl SessionFactory<'_> {
    /// Runs `work` in a session on the level.
    ///
    /// If the process dies during a batch of states, `work` runs again with one state in each request, to find the
    /// moves that lead to the crash.
    pub fn run<T>(
        self,
        level: &CustomLevel,
        work: impl Fn(&Session) -> Result<T, SessionError>,
    ) -> Result<Result<T, SessionError>, MemoryContention> {
        let first = self.run_once(level, false, &work)?;
        let failed_at_unknown_state = matches!(&first, Err(SessionError::Failed(failure)) if !failure.is_located);
        if !failed_at_unknown_state {
            return Ok(first);
        }
        let second = self.run_once(level, true, &work)?;
        Ok(if matches!(second, Err(SessionError::Failed(_))) { second } else { first })
    }

    fn run_once<T>(
        self,
        level: &CustomLevel,
        is_unbatched: bool,
        work: impl Fn(&Session) -> Result<T, SessionError>,
    ) -> Result<Result<T, SessionError>, MemoryContention> {
        let process = match self.processes.take(&level.rules) {
            Ok(process) => process,
            Err(ModuleError::Stopped(limit)) => return Ok(Err(SessionError::Stopped(limit))),
            Err(error) => {
                let stack = error.notes().join("\n");
                let failure = RulesFailure { stack, help: error.help(), ..RulesFailure::new(GameError::new(error)) };
                return Ok(Err(SessionError::Failed(Box::new(failure))));
            }
        };
        let clock = self.searcher.start_clock();
        let usage = Arc::new(Usage::default());
        process.set_limit_check(Some(self.limit_check(clock, &usage)));
        let process = RefCell::new(process);
        let result = work(&Session {
            factory: self,
            process: &process,
            level,
            is_unbatched,
            clock,
            usage: &usage,
            audited_work: Cell::new(0),
        });
        self.processes.give_back(&level.rules, process.into_inner());
        if usage.has_contention.load(Relaxed) { Err(MemoryContention) } else { Ok(result) }
    }

    fn limit_check(self, clock: Clock, usage: &Arc<Usage>) -> LimitCheck {
        let mut limits = self.searcher.limits(clock);
        let usage = Arc::clone(usage);
        Box::new(move |process_bytes| {
            let bytes = process_bytes + usage.search_bytes.load(Relaxed);
            limits.check(bytes, 0).unwrap_or_else(|MemoryContention| {
                usage.has_contention.store(true, Relaxed);
                Some(Limit::Memory)
            })
        })
    }
}

impl Session<'_> {
    fn game<'a>(&'a self, options: PlayOptions<'a>) -> HostedGame<'a> {
        HostedGame::new(self.process, self.level, options, self.is_unbatched)
    }

    pub(crate) fn exports(&self, name: &str) -> bool {
        self.process.borrow().exports(name)
    }

    /// Fetches the position that the moves in `after` lead to. The caller must know that they can be played.
    pub fn open<'a>(&'a self, after: &'a [String], algorithm: Algorithm) -> Result<SearchRoot<'a>, SessionError> {
        let game = self.game(PlayOptions { uses_bound: algorithm != Algorithm::Bfs, ..PlayOptions::after(after) });
        let (is_won, frame) = game.open()?;
        Ok(SearchRoot { game, algorithm, is_won, frame })
    }

    /// Searches from a position, without an audit.
    ///
    /// If a limit kills the process, the result is undecided and keeps the lower bound that was proved.
    pub fn search(&self, root: &SearchRoot, budget: u64) -> Result<SearchResult, SessionError> {
        Ok(self.search_until(root, budget, false, &|_| false)?.0)
    }

    /// Searches like [`search`](Self::search), but gives up the rest of the budget once `should_stop` returns true for
    /// the lower bound so far. With `counts`, a search that has an answer, or was stopped after its first win, also
    /// returns its count.
    pub(crate) fn search_until(
        &self,
        root: &SearchRoot,
        budget: u64,
        counts: bool,
        should_stop: &dyn Fn(u32) -> bool,
    ) -> Result<(SearchResult, Option<SolutionCount>), SessionError> {
        let create = if counts { GameSearch::counting } else { GameSearch::new };
        let mut search = create(&root.game, &Options::new().algorithm(root.algorithm).budget(budget));
        // Without a lower bound, the search is its own audit for as long as the key merges no states that differ.
        if self.exports("key") && (root.algorithm == Algorithm::Bfs || !self.exports("lowerBound")) {
            root.game.compare_keys();
        }
        // The keys are only compared for as much work as the smallest audit takes.
        let smallest_audit_work = audit_budget(0);
        // An error is not handled here, because the search returns it again when it is next advanced.
        let has_failed = search.advance(smallest_audit_work).is_err();
        let was_key_exact = root.game.stop_comparing_keys();
        self.audited_work.set(if was_key_exact && !has_failed { search.work() } else { 0 });
        let outcome = self.finish(&root.game, &mut search, should_stop)?;
        let cut_short = outcome.limit().filter(|_| search.has_passed_win()).map(SolutionCount::undecided);
        let time = self.clock.elapsed();
        let result = SearchResult {
            outcome,
            found: None,
            metric: Metric::Moves,
            work: search.work(),
            visited: search.visited(),
            time,
        };
        Ok((result, cut_short.or(search.solutions().cloned())))
    }

    /// Searches from the position that `after` leads to, and audits the result unless it is undecided.
    pub fn search_and_audit(
        &self,
        after: &[String],
        algorithm: Algorithm,
        budget: u64,
    ) -> Result<SearchResult, SessionError> {
        let audited = self.open(after, algorithm).and_then(|root| {
            let result = self.search(&root, budget)?;
            if result.outcome.limit().is_none() {
                self.audit(Claim { after, ..Claim::of(&result) }, Audit::Thorough)?;
                let route = result.outcome.solution().map_or_else(Vec::new, Solution::moves);
                self.check_variants(&[after, &route].concat(), algorithm, result.work)?;
            }
            Ok(result)
        });
        match audited {
            Err(SessionError::Stopped(limit)) => Ok(SearchResult::not_started(Metric::Moves, limit, self.clock)),
            other => other,
        }
    }

    /// Runs the plain breadth-first search, and returns its layers.
    pub fn trace(&self, budget: u64) -> Result<Trace, SessionError> {
        let game = self.game(PlayOptions::after(&[]));
        let mut search = GameSearch::traced(&game, budget);
        self.finish(&game, &mut search, &|_| false)?;
        if search.finish().is_ok_and(|outcome| outcome.limit().is_none_or(|limit| limit == Limit::Budget)) {
            self.check_variants(&[], Algorithm::Bfs, search.work())?;
        }
        Ok(search.trace()?)
    }

    /// Runs a search of `game`, or of a part of it, to its end.
    fn finish(
        &self,
        game: &HostedGame,
        search: &mut GameSearch<impl Game>,
        should_stop: &dyn Fn(u32) -> bool,
    ) -> Result<Outcome, SessionError> {
        loop {
            match search.advance(SLICE).map_err(|error| game.explain(error)) {
                Ok(Some(outcome)) => return Ok(outcome),
                Ok(None) if should_stop(search.lower_bound()) => return Ok(search.stop(Limit::Budget)),
                Ok(None) => self.usage.search_bytes.store(search.memory(), Relaxed),
                Err(SessionError::Stopped(limit)) => return Ok(search.stop(limit)),
                Err(error) => return Err(error),
            }
        }
    }

    /// Records how the rules play `route`, and at least `min_moves` moves near it.
    pub(crate) fn transcript(
        &self,
        route: &[String],
        algorithm: Algorithm,
        min_moves: usize,
    ) -> Result<Transcript, SessionError> {
        let uses_bound = algorithm != Algorithm::Bfs;
        let names_mechanics = self.level.depends_on_uses && self.exports("uses");
        let game = self.game(PlayOptions { uses_bound, names_mechanics, ..PlayOptions::after(&[]) });
        transcript::record(&game, route, min_moves).map_err(|error| game.explain(error))
    }

    /// Looks for fields of the state that keep its positions from repeating.
    pub(crate) fn counters(&self) -> Result<Counters, SessionError> {
        let game = self.game(PlayOptions { describes: true, ..PlayOptions::after(&[]) });
        if !game.has_built_in_host() {
            return Ok(Counters::default());
        }
        counters::find(&game).map_err(|error| game.explain(error))
    }

    /// Replays the named moves. Returns them as a solution, or the reason that they do not win.
    pub fn replay(&self, names: &[String]) -> Result<Result<Solution, GameError>, SessionError> {
        let game = self.game(PlayOptions::after(&[]));
        replay(&game, &game, names)
    }

    /// Returns the rules' drawing of each state along the solution, which must still win while they draw.
    pub fn frames(&self, solution: &Solution) -> Result<Vec<Vec<String>>, SessionError> {
        let game = self.game(PlayOptions { draws: true, ..PlayOptions::after(&[]) });
        Ok(pargate_solver::frames(&game, solution).map_err(|error| game.explain(error))?.collect())
    }

    /// Works like [`frames`](Self::frames), for a route that need not win.
    pub(crate) fn frames_along(&self, route: &Route) -> Result<Vec<Vec<String>>, SessionError> {
        let game = self.game(PlayOptions { draws: true, ..PlayOptions::after(&[]) });
        Ok(pargate_solver::frames_along(&game, route).map_err(|error| game.explain(error))?.collect())
    }

    /// Returns the name and the cost of each move in the position that `after` leads to. A won position has none.
    pub fn moves(&self, after: &[String]) -> Result<Vec<(String, u32)>, SessionError> {
        let game = self.game(PlayOptions::after(after));
        let here = game.start().map_err(|error| game.explain(error))?;
        let moves = if here.is_won() { Ok(Vec::new()) } else { game.moves(&here) };
        let mut moves = moves.map_err(|error| game.explain(error))?;
        // An input that leaves the key as it was is no move. The host lists it only for the checks of the key.
        if self.exports("step") {
            moves.retain(|next_move| next_move.next.key() != here.key());
        }
        Ok(moves.into_iter().map(|next_move| (next_move.name().into(), next_move.cost)).collect())
    }
}

/// Replays the named moves in `played`, which is `game` or a part of it. The inner error says why they do not win.
fn replay(
    game: &HostedGame,
    played: &impl Game,
    names: &[String],
) -> Result<Result<Solution, GameError>, SessionError> {
    match pargate_solver::replay(played, names) {
        Ok(solution) => Ok(Ok(solution)),
        Err(error) if matches!(error.fault, GameFault::NoSuchMove(_) | GameFault::NotWon) => Ok(Err(error)),
        Err(error) => Err(game.explain(error)),
    }
}
