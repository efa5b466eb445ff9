//! Implements the solver's `Game` trait for one level in running processes.
//!
//! The states stay in those processes. The gate holds only their keys, and refers to them by slot number.

mod dispatcher;
mod handover;
mod lane;
mod notes;
mod pace;
mod routes;
mod state;
mod tasks;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use pargate_levels::config::rules::RulesProgram;
use pargate_levels::finding::Fault;
use pargate_levels::level::CustomLevel;
use pargate_solver::{Expansion, Game, GameError, Limit, Move};

use self::dispatcher::{Dispatcher, Invitation};
use self::notes::Notes;
use crate::error::{RulesFailure, SessionError, Thrown};
use crate::process::HostError;
use crate::protocol::Request;
use crate::workers::Workers;

pub(crate) use self::state::State;

/// The number of moves to ask for in one request. That is enough to hide the cost of a request, and few enough for the
/// states to be freed in a garbage collector's young generation.
const BATCH_SIZE: usize = 8192;
/// A request asks for fewer moves if their keys would take more bytes than this.
const BATCH_BYTES: usize = 2 << 20;

/// Which of the rules' optional exports to use, and where to start.
#[derive(Debug, Clone)]
pub(crate) struct PlayOptions {
    /// The moves that lead from the level's start to the position to play from.
    pub after: Vec<String>,
    /// Whether to trust the rules' `key`. If not, the host adds everything else that it can see of a state to the key.
    pub uses_key: bool,
    /// Whether to call the rules' `lowerBound`.
    pub uses_bound: bool,
    /// Whether to call the rules' `estimate`.
    pub uses_estimate: bool,
    /// Whether a default key may leave out what the state has in common with the level's start. Such keys are much
    /// shorter, and cannot be compared between levels.
    pub allows_relative_keys: bool,
    /// Whether to call the rules' `uses` for each move.
    pub names_mechanics: bool,
    /// Whether to call the rules' `draw` for the states along a replayed route.
    pub draws: bool,
    /// Whether the host should describe the fields of those states.
    pub describes: bool,
}

impl PlayOptions {
    /// Returns the options to play from the position after these moves, with the rules' key and no other optional
    /// export.
    pub fn after(after: &[String]) -> Self {
        Self {
            after: after.into(),
            uses_key: true,
            uses_bound: false,
            uses_estimate: false,
            allows_relative_keys: true,
            names_mechanics: false,
            draws: false,
            describes: false,
        }
    }
}

/// One level, played by the rules in child processes.
pub(crate) struct HostedGame<'a> {
    workers: Rc<RefCell<Workers<'a>>>,
    level: &'a CustomLevel,
    options: PlayOptions,
    /// Whether each state gets a request of its own, so that a crash shows which state caused it.
    is_unbatched: bool,
    /// The dispatcher of the states since the last `play` request.
    dispatcher: RefCell<Option<Dispatcher>>,
    notes: RefCell<Notes>,
    /// The start state, if it is the last thing that was fetched. A search then need not fetch it again.
    fetched_start: Cell<Option<State>>,
    /// The length of the start state's key, once that has been fetched.
    key_length: Cell<Option<usize>>,
    /// The details of the last error, which a `GameError` has no room for.
    host_error: RefCell<Option<HostError>>,
}

impl<'a> HostedGame<'a> {
    /// Creates the game. Workers play one game at a time, so playing this one invalidates the states of any other.
    pub fn new(
        workers: Rc<RefCell<Workers<'a>>>,
        level: &'a CustomLevel,
        options: PlayOptions,
        is_unbatched: bool,
    ) -> Self {
        let has_built_in_host = matches!(level.rules.program, RulesProgram::Module { .. });
        Self {
            workers,
            level,
            is_unbatched,
            dispatcher: RefCell::new(None),
            notes: RefCell::new(Notes::new(has_built_in_host, options.names_mechanics)),
            options,
            fetched_start: Cell::new(None),
            key_length: Cell::new(None),
            host_error: RefCell::new(None),
        }
    }

    /// Fetches the start state. Returns whether it is won, and its drawing.
    pub fn open(&self) -> Result<(bool, Vec<String>), SessionError> {
        let (start, _) = self.fetch(&[], true).map_err(|error| self.explain(error))?;
        let summary = (start.is_won(), start.frame());
        self.fetched_start.set(Some(start));
        Ok(summary)
    }

    /// Returns whether the rules are a module, whose host understands more than the protocol.
    pub fn has_built_in_host(&self) -> bool {
        self.notes.borrow().has_built_in_host
    }

    /// Starts comparing keys. Only the built-in hosts can do that, so this does nothing for a `rules-command`.
    pub fn compare_keys(&self) {
        let notes = &mut *self.notes.borrow_mut();
        notes.compares_keys = notes.has_built_in_host;
        notes.is_key_exact = notes.has_built_in_host;
    }

    /// Stops comparing keys. Returns whether the rules' key distinguished all the states that an audit would have.
    pub fn stop_comparing_keys(&self) -> bool {
        let notes = &mut *self.notes.borrow_mut();
        notes.compares_keys = false;
        std::mem::take(&mut notes.is_key_exact)
    }

    /// Returns what the host has seen in a search that would explain why there is no solution.
    pub fn take_advice(&self) -> Option<String> {
        self.notes.borrow_mut().advice.take()
    }

    /// Returns the memory that the gate needs for the game, apart from its states.
    pub fn bytes(&self) -> u64 {
        self.dispatcher.borrow().as_ref().map_or(0, Dispatcher::bytes)
    }

    pub fn options(&self) -> &PlayOptions {
        &self.options
    }

    /// Returns whether any state has been fetched.
    pub fn has_started(&self) -> bool {
        self.key_length.get().is_some()
    }

    /// Returns whether there is an error to [`explain`](Self::explain).
    pub fn has_failed(&self) -> bool {
        self.host_error.borrow().is_some()
    }

    /// Returns the limit, if that error is one.
    pub fn stopped_by(&self) -> Option<Limit> {
        if let Some(HostError::Stopped(limit)) = *self.host_error.borrow() { Some(limit) } else { None }
    }

    /// Gives the game's processes back to the pool. None of its states may be used afterwards.
    pub fn release_process(&self) {
        self.workers.borrow_mut().release();
    }

    /// Returns the typical length of a key, which is at least 1.
    pub fn key_length(&self) -> usize {
        self.key_length.get().unwrap_or(0).max(1)
    }

    /// Adds the details to an error that this game, or a search of it, has just returned.
    pub fn explain(&self, error: GameError) -> SessionError {
        let moves = [&self.options.after[..], &error.moves].concat();
        let error = error.after(&moves);
        match self.host_error.take() {
            None => error.into(),
            Some(HostError::Refused(Thrown { message, stack, help })) => {
                SessionError::Refused(Fault::Refused { message, stack, help })
            }
            Some(HostError::Stopped(limit)) => SessionError::Stopped(limit),
            Some(HostError::Failed { thrown: Thrown { stack, help, .. }, at }) => {
                SessionError::Failed(Box::new(RulesFailure {
                    error,
                    stack,
                    help,
                    is_located: at.is_some() || self.is_unbatched,
                }))
            }
        }
    }

    /// Saves the details for [`explain`](Self::explain). Returns how far the request had got, and the error for the
    /// solver.
    fn save_error(&self, host_error: HostError) -> (usize, GameError) {
        let saved = match &host_error {
            HostError::Failed { thrown, at } => (at.unwrap_or(0), GameError::new(&thrown.message)),
            HostError::Refused(thrown) => (0, GameError::new(&thrown.message)),
            HostError::Stopped(limit) => (0, GameError::new(limit)),
        };
        self.host_error.replace(Some(host_error));
        saved
    }

    fn play_request<'b>(&'b self, moves: &'b [String], draws: bool) -> Request<'b> {
        Request::Play {
            level: &self.level.json,
            typed: self.level.typed.as_deref(),
            place: self.level.index_in_levels,
            moves,
            key: self.options.uses_key,
            bound: self.options.uses_bound,
            draw: draws,
            estimate: self.options.uses_estimate,
            uses: self.options.names_mechanics,
            describe: self.options.describes,
            relative: self.options.allows_relative_keys && self.has_built_in_host(),
        }
    }

    /// Plays the named moves from the start position. Returns that position and the moves with their states.
    fn fetch(&self, names: &[String], draws: bool) -> Result<(State, Vec<Move<State>>), GameError> {
        let after = &self.options.after[..];
        let moves = [after, names].concat();
        let failed = |host_error| {
            // `played` includes the moves in `after`, which `explain` adds to the error later.
            let (played, error) = self.save_error(host_error);
            error.after(&names[..played.saturating_sub(after.len()).min(names.len())])
        };
        self.fetched_start.set(None);
        self.dispatcher.replace(None);
        self.notes.borrow_mut().compares_keys = false;
        let workers = &mut *self.workers.borrow_mut();
        workers.start_main().map_err(failed)?;
        let reply = workers.main().ask(&self.play_request(&moves, draws));
        let reply = workers.noting_failure(reply).map_err(failed)?;
        let is_as_asked = reply.names.iter().skip(1).zip(&moves).all(|(name, asked)| name == asked.as_bytes());
        // The reply has the level's start and a state for each move. It stops before an illegal move, and those in
        // `after` are known to be legal.
        let is_complete = reply.state_count().is_some_and(|count| (after.len() + 1..=moves.len() + 1).contains(&count));
        let checked = match is_as_asked && is_complete {
            true => self.notes.borrow().check_uses(&reply),
            false => Err("its lists must give the start, and then the moves that were asked for"),
        };
        checked.map_err(|why| failed(workers.main().protocol_error(why)))?;
        self.key_length.set(Some(reply.keys.get(after.len()).len()));
        let invitation = workers.accepts_helpers.then(|| Invitation {
            request: self.play_request(after, false).to_line(),
            compares_keys: self.options.uses_key,
        });
        let (dispatcher, mut played) = Dispatcher::new(reply, after.len(), self.batch_size(), invitation);
        self.dispatcher.replace(Some(dispatcher));
        Ok((played.remove(0).next, played))
    }

    /// Asks for the moves of each state. An error comes with the index of the state that caused it.
    ///
    /// `paid` has the cost of reaching each state, which lets the host omit moves to states that it has already sent.
    /// Where it is `None`, the host sends every move.
    fn fetch_moves(&self, states: &[State], paid: &[Option<u32>]) -> Result<Vec<Expansion<State>>, (usize, GameError)> {
        let mut dispatcher = self.dispatcher.borrow_mut();
        let dispatcher = dispatcher.as_mut().expect("the states come from a `play` request");
        let workers = &mut *self.workers.borrow_mut();
        let expansions = dispatcher.expand(workers, &mut self.notes.borrow_mut(), states, paid);
        workers.noting_failure(expansions).map_err(|host_error| {
            let (index, error) = self.save_error(host_error);
            (index.min(states.len() - 1), error)
        })
    }
}

impl Game for HostedGame<'_> {
    type State = State;

    fn start(&self) -> Result<State, GameError> {
        match self.fetched_start.take() {
            Some(start) => Ok(start),
            None => self.play(&[]).map(|(start, _)| start),
        }
    }

    fn moves(&self, state: &State) -> Result<Vec<Move<State>>, GameError> {
        let expansions = self.fetch_moves(std::slice::from_ref(state), &[None]).map_err(|(_, error)| error)?;
        Ok(expansions.into_iter().flat_map(|expansion| expansion.moves).collect())
    }

    fn is_won(&self, state: &State) -> bool {
        state.is_won()
    }

    fn key(&self, state: &State, key: &mut Vec<u8>) {
        key.extend_from_slice(state.key());
    }

    fn lower_bound(&self, state: &State) -> u32 {
        state.bound
    }

    fn estimate(&self, state: &State) -> f64 {
        state.estimate.into()
    }

    fn uses(&self, _: &State, _: &str, next: &State) -> Vec<String> {
        next.uses()
    }

    fn frame(&self, state: &State) -> Vec<String> {
        state.frame()
    }

    fn batch_size(&self) -> usize {
        BATCH_SIZE.min(BATCH_BYTES / self.key_length())
    }

    fn expand(&self, states: &[State], paid: &[Option<u32>]) -> Result<Vec<Expansion<State>>, (usize, GameError)> {
        let per_request = if self.is_unbatched { 1 } else { states.len().max(1) };
        let mut expansions = Vec::new();
        for (states, paid) in states.chunks(per_request).zip(paid.chunks(per_request)) {
            let fetched = self.fetch_moves(states, paid).map_err(|(index, error)| (expansions.len() + index, error))?;
            expansions.extend(fetched);
        }
        Ok(expansions)
    }

    fn may_omit(&self) -> bool {
        self.notes.borrow().omits_repeats
    }

    fn announce(&self, upcoming: &mut dyn Iterator<Item = (&State, Option<u32>)>) {
        self.dispatcher.borrow_mut().iter_mut().for_each(|dispatcher| dispatcher.announce(upcoming));
    }

    fn play(&self, names: &[String]) -> Result<(State, Vec<Move<State>>), GameError> {
        self.fetch(names, self.options.draws)
    }
}
