//! Implements the solver's `Game` trait for one level in a running process.
//!
//! The states stay in that process. The gate holds only their keys, and refers to them by slot number.

use std::cell::{Cell, RefCell};

use pargate_levels::config::rules::RulesProgram;
use pargate_levels::finding::Fault;
use pargate_levels::level::CustomLevel;
use pargate_solver::{Expansion, Game, GameError, Move};

use crate::error::{RulesFailure, SessionError, Thrown};
use crate::process::{HostError, Process};
use crate::protocol::{Reply, Request};
use crate::states::{State, States};

/// The number of moves to ask for in one request. That is enough to hide the cost of a request, and few enough for the
/// states to be freed in a garbage collector's young generation.
const BATCH_SIZE: usize = 8192;
/// A request asks for fewer moves if their keys would take more bytes than this.
const BATCH_BYTES: usize = 2 << 20;

/// Which of the rules' optional exports to use, and where to start.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PlayOptions<'a> {
    /// The moves that lead from the level's start to the position to play from.
    pub after: &'a [String],
    /// Whether to trust the rules' `key`. If not, the host adds everything else that it can see of a state to the key.
    pub uses_key: bool,
    /// Whether to call the rules' `lowerBound`.
    pub uses_bound: bool,
    /// Whether to call the rules' `uses` for each move.
    pub names_mechanics: bool,
    /// Whether to call the rules' `draw` for the states along a replayed route.
    pub draws: bool,
    /// Whether the host should describe the fields of those states.
    pub describes: bool,
}

impl<'a> PlayOptions<'a> {
    /// Returns the options to play from the position after these moves, with the rules' key and no other optional
    /// export.
    pub fn after(after: &'a [String]) -> Self {
        Self { after, uses_key: true, uses_bound: false, names_mechanics: false, draws: false, describes: false }
    }
}

/// One level, played by the rules in a child process.
pub(crate) struct HostedGame<'a> {
    process: &'a RefCell<Process>,
    level: &'a CustomLevel,
    options: PlayOptions<'a>,
    /// Whether each state gets a request of its own, so that a crash shows which state caused it.
    is_unbatched: bool,
    states: States,
    /// The start state, if it is the last thing that was fetched. A search then need not fetch it again.
    fetched_start: Cell<Option<State>>,
    /// The length of the start state's key, once that has been fetched.
    key_length: Cell<usize>,
    /// Whether the host should compare each state's key with the key that an audit would use.
    compares_keys: Cell<bool>,
    /// Whether the keys are being compared, and both kinds have distinguished exactly the same states so far.
    is_key_exact: Cell<bool>,
    /// What the host has seen that would explain why the level has no solution.
    pub advice: Cell<Option<String>>,
    /// The details of the last error, which a `GameError` has no room for.
    host_error: Cell<Option<HostError>>,
}

impl<'a> HostedGame<'a> {
    /// Creates the game. A process plays one game at a time, so playing this one invalidates the states of any other.
    pub fn new(
        process: &'a RefCell<Process>,
        level: &'a CustomLevel,
        options: PlayOptions<'a>,
        is_unbatched: bool,
    ) -> Self {
        Self {
            process,
            level,
            options,
            is_unbatched,
            states: States::default(),
            fetched_start: Cell::new(None),
            key_length: Cell::new(0),
            compares_keys: Cell::new(false),
            is_key_exact: Cell::new(false),
            advice: Cell::new(None),
            host_error: Cell::new(None),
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
        matches!(self.level.rules.program, RulesProgram::Module { .. })
    }

    /// Starts comparing keys. Only the built-in hosts can do that, so this does nothing for a `rules-command`.
    pub fn compare_keys(&self) {
        let can_compare = self.has_built_in_host();
        self.compares_keys.set(can_compare);
        self.is_key_exact.set(can_compare);
    }

    /// Stops comparing keys. Returns whether the rules' key distinguished all the states that an audit would have.
    pub fn stop_comparing_keys(&self) -> bool {
        self.compares_keys.set(false);
        self.is_key_exact.take()
    }

    /// Returns the typical length of a key, which is at least 1.
    pub fn key_length(&self) -> usize {
        self.key_length.get().max(1)
    }

    /// Adds the details to an error that this game, or a search of it, has just returned.
    pub fn explain(&self, error: GameError) -> SessionError {
        let moves = [self.options.after, &error.moves].concat();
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
        self.host_error.set(Some(host_error));
        saved
    }

    /// Plays the named moves from the start position. Returns that position and the moves with their states.
    fn fetch(&self, names: &[String], draws: bool) -> Result<(State, Vec<Move<State>>), GameError> {
        let PlayOptions { after, uses_key, uses_bound, .. } = self.options;
        let moves = [after, names].concat();
        let failed = |host_error| {
            // `played` includes the moves in `after`, which `explain` adds to the error later.
            let (played, error) = self.save_error(host_error);
            error.after(&names[..played.saturating_sub(after.len()).min(names.len())])
        };
        self.fetched_start.set(None);
        self.compares_keys.set(false);
        self.states.retain_held();
        let mut process = self.process.borrow_mut();
        let request = Request::Play {
            level: &self.level.json,
            typed: self.level.typed.as_deref(),
            place: self.level.index_in_levels,
            moves: &moves,
            key: uses_key,
            bound: uses_bound,
            draw: draws,
            uses: self.options.names_mechanics,
            describe: self.options.describes,
        };
        let reply = process.ask(&request).map_err(failed)?;
        let is_as_asked = reply.names.iter().skip(1).zip(&moves).all(|(name, asked)| name == asked.as_bytes());
        // The reply has the level's start and a state for each move. It stops before an illegal move, and those in
        // `after` are known to be legal.
        let is_complete = reply.state_count().is_some_and(|count| (after.len() + 1..=moves.len() + 1).contains(&count));
        if !is_as_asked || !is_complete {
            return Err(failed(
                process.protocol_error("its lists must give the start, and then the moves that were asked for"),
            ));
        }
        self.check_uses(&reply, &mut process).map_err(failed)?;
        self.key_length.set(reply.keys.get(after.len()).len());
        let mut played = self.states.add_reply(reply).into_iter().skip(after.len());
        let start = played.next().expect("their number has been checked").next;
        Ok((start, played.collect()))
    }

    /// Fails if the reply lacks the mechanics that were asked for, since every solution would then seem to be a bypass.
    fn check_uses(&self, reply: &Reply, process: &mut Process) -> Result<(), HostError> {
        let is_missing = self.options.names_mechanics && reply.uses.is_none() && reply.keys.len() > 0;
        if is_missing {
            Err(process.protocol_error("it must have `uses`, since `play` asked for that"))
        } else {
            Ok(())
        }
    }

    /// Asks for the moves of each state. An error comes with the index of the state that caused it.
    ///
    /// `paid` has the cost of reaching each state, which lets the host omit moves to states that it has already sent.
    /// Where it is `None`, the host sends every move.
    fn fetch_moves(&self, states: &[State], paid: &[Option<u32>]) -> Result<Vec<Expansion<State>>, (usize, GameError)> {
        let keep = self.states.retain_held();
        let slots: Vec<_> = states.iter().map(State::slot).collect();
        let failed = |host_error| {
            let (index, error) = self.save_error(host_error);
            (index.min(states.len() - 1), error)
        };
        let mut process = self.process.borrow_mut();
        let compare = self.compares_keys.get();
        let mut reply = process.ask(&Request::Expand { keep: &keep, slots: &slots, paid, compare }).map_err(failed)?;
        if compare && !reply.exact {
            self.compares_keys.set(false);
            self.is_key_exact.set(false);
        }
        if reply.advice.is_some() {
            self.advice.set(reply.advice.take());
        }
        let counts = std::mem::take(&mut reply.counts);
        let total = counts.iter().fold(0_usize, |total, &count| total.saturating_add(count));
        if counts.len() != states.len() || reply.state_count() != Some(total) {
            return Err(failed(process.protocol_error(
                "`counts` must have a number for each slot, and the lists and `won` must fit their sum",
            )));
        }
        self.check_uses(&reply, &mut process).map_err(failed)?;
        let mut omitted = std::mem::take(&mut reply.omitted);
        omitted.resize(counts.len(), 0);
        if omitted.iter().zip(paid).any(|(&omitted, paid)| omitted > 0 && paid.is_none()) {
            return Err(failed(process.protocol_error("no move may be omitted where `paid` is null")));
        }
        let mut moves = self.states.add_reply(reply).into_iter();
        let expansion = |(count, omitted)| Expansion { moves: moves.by_ref().take(count).collect(), omitted };
        Ok(counts.into_iter().zip(omitted).map(expansion).collect())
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
        state.write_key(key);
    }

    fn lower_bound(&self, state: &State) -> u32 {
        state.bound()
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

    fn play(&self, names: &[String]) -> Result<(State, Vec<Move<State>>), GameError> {
        self.fetch(names, self.options.draws)
    }
}
