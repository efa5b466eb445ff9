//! Lends processes to one level, and searches, replays and audits the level within its time and memory.

pub(crate) mod audit;
pub(crate) mod facts;
mod pairs_order;
pub mod search;
mod stubs;
mod variants;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use pargate_gate::clock::Clock;
use pargate_gate::memory::MemoryContention;
use pargate_gate::progress;
use pargate_gate::search::Searcher;
use pargate_gate::time_split::RulesProfile;
use pargate_levels::level::CustomLevel;
use pargate_solver::{Algorithm, Game, GameError, GameFault, GameSearch, Limit, Route, Solution, Trace};

use crate::counters::{self, Counters};
use crate::error::SessionError;
use crate::game::{HostedGame, PlayOptions};
use crate::pool::ProcessPool;
use crate::protocol::Exports;
use crate::sync::lock;
use crate::transcript::{self, Transcript};
use crate::usage::Usage;
use crate::workers::Workers;

/// Runs sessions.
#[derive(Clone, Copy)]
pub struct SessionFactory<'a> {
    /// The source of each session's clock and memory limit.
    pub searcher: &'a Searcher,
    /// The source of each session's process.
    pub processes: &'a ProcessPool,
}

/// How a session uses its processes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Idle jobs may join with processes of their own.
    Shared,
    Alone,
    /// There is one process, and each state gets a request of its own.
    Unbatched,
}

struct Attempt<T> {
    result: Result<T, SessionError>,
    has_failed_with_helpers: bool,
}

/// One level's exclusive use of its processes.
pub struct Session<'a> {
    factory: SessionFactory<'a>,
    workers: Rc<RefCell<Workers<'a>>>,
    exports: &'a Exports,
    level: &'a CustomLevel,
    /// Whether each state gets a request of its own, so that a crash shows which state caused it.
    is_unbatched: bool,
    pub(crate) clock: Clock,
    usage: &'a Arc<Usage>,
    /// How much of the last search's work ran exactly as its audit would have. An audit with no larger budget than this
    /// would find nothing new, and is skipped.
    audited_work: Cell<u64>,
}

impl SessionFactory<'_> {
    /// Runs `work` in a session on the level.
    ///
    /// If anything fails after a helper has joined, `work` runs again without helpers, so that no failure depends on
    /// `--jobs`. If the process dies during a batch of states, `work` runs again with one state in each request, to
    /// find the moves that lead to the crash.
    pub fn run<T>(
        self,
        level: &CustomLevel,
        work: impl Fn(&Session) -> Result<T, SessionError>,
    ) -> Result<Result<T, SessionError>, MemoryContention> {
        let mut first = self.run_once(level, Mode::Shared, &work)?;
        if first.has_failed_with_helpers {
            first = self.run_once(level, Mode::Alone, &work)?;
        }
        let failed_at_unknown_state = matches!(&first.result, Err(SessionError::Failed(it)) if !it.is_located);
        if !failed_at_unknown_state {
            return Ok(first.result);
        }
        let second = self.run_once(level, Mode::Unbatched, &work)?.result;
        Ok(if matches!(second, Err(SessionError::Failed(_))) { second } else { first.result })
    }

    fn run_once<T>(
        self,
        level: &CustomLevel,
        mode: Mode,
        work: impl Fn(&Session) -> Result<T, SessionError>,
    ) -> Result<Attempt<T>, MemoryContention> {
        let process = match self.processes.take(&level.rules) {
            Ok(process) => process,
            Err(error) => return Ok(Attempt { result: Err(error.into()), has_failed_with_helpers: false }),
        };
        let usage = &Usage::new(self.searcher);
        let exports = &process.exports.clone();
        let mut workers = Workers::new(self.processes, &level.rules, usage, Some(process));
        workers.accepts_helpers = mode == Mode::Shared && self.processes.jobs.are_several();
        let workers = Rc::new(RefCell::new(workers));
        let result = work(&Session {
            factory: self,
            workers: Rc::clone(&workers),
            exports,
            level,
            is_unbatched: mode == Mode::Unbatched,
            clock: usage.clock,
            usage,
            audited_work: Cell::new(0),
        });
        let workers = &mut *workers.borrow_mut();
        workers.recall();
        let has_failed = workers.has_failed
            || usage.has_run_out_of_memory.load(Relaxed)
            || matches!(result, Err(SessionError::Failed(_)));
        let attempt = Attempt { result, has_failed_with_helpers: has_failed && workers.has_helpers() };
        if usage.has_contention.load(Relaxed) { Err(MemoryContention) } else { Ok(attempt) }
    }
}

impl<'a> Session<'a> {
    fn game(&self, options: PlayOptions) -> HostedGame<'a> {
        HostedGame::new(Rc::clone(&self.workers), self.level, options, self.is_unbatched)
    }

    pub(crate) fn exports(&self, name: &str) -> bool {
        self.exports.has(name)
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

    /// Returns where the rules have spent their time, if any request has been timed.
    pub(crate) fn profile(&self) -> Option<RulesProfile> {
        let seconds = *lock(&self.usage.time_split);
        (seconds.total > 0.0).then(|| RulesProfile { seconds, exports: self.exports.0.clone() })
    }

    /// Records a running search's memory for the limits, and its progress for the user.
    fn report(&self, game: &HostedGame, bytes: u64, depth: u32, positions: u64) {
        self.usage.search_bytes.store(bytes + game.bytes(), Relaxed);
        progress::report(depth, positions);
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
        let options = PlayOptions { allows_relative_keys: false, ..PlayOptions::after(&[]) };
        let game = self.game(PlayOptions { uses_bound, names_mechanics, ..options });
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
        self.replay_after(&[], names)
    }

    /// Works like [`replay`](Self::replay), from the position that the moves in `after` lead to.
    pub fn replay_after(
        &self,
        after: &[String],
        names: &[String],
    ) -> Result<Result<Solution, GameError>, SessionError> {
        let game = self.game(PlayOptions::after(after));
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
