//! One level in a running process, as a `Game`. The states stay in the process, and the gate holds their keys.

use std::cell::{Cell, RefCell};

use pargate_levels::config::rules::Program;
use pargate_levels::finding::Fault;
use pargate_levels::level::CustomLevel;
use pargate_solver::{Expansion, Game, GameError, Move};

use super::failure::{Failure, Setback};
use super::process::{Mishap, Process};
use super::protocol::Request;
use super::states::{State, States};

/// The moves to ask for at once: enough to hide the cost of a request, and few enough to die young in a
/// garbage collector.
const BATCH_SIZE: usize = 8192;
/// Fewer are asked for if their keys would take more than this.
const BATCH_BYTES: usize = 2 << 20;

/// How a level is to be played.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mode<'a> {
    /// The moves that lead to where the game starts.
    pub after: &'a [String],
    /// If not, the key also shows all else that can be seen of a state.
    pub uses_key: bool,
    pub uses_bound: bool,
    pub draws: bool,
}

impl<'a> Mode<'a> {
    /// With the rules' own key, and nothing else that is optional.
    pub fn after(after: &'a [String]) -> Self {
        Self { after, uses_key: true, uses_bound: false, draws: false }
    }
}

pub(crate) struct HostedGame<'a> {
    process: &'a RefCell<Process>,
    level: &'a CustomLevel,
    mode: Mode<'a>,
    /// Whether each state is a request of its own, so that a crash shows which one caused it.
    is_careful: bool,
    states: States,
    /// A start that has been fetched, and that nothing has been played since.
    opening: Cell<Option<State>>,
    /// That of the start, once it has been fetched.
    key_length: Cell<usize>,
    /// Whether the host is to compare each state's key with the one that it would have in an audit.
    compares_keys: Cell<bool>,
    /// Whether it has done so, and found the two to tell the same states apart.
    is_key_exact: Cell<bool>,
    /// What the last error could not carry.
    mishap: Cell<Option<Mishap>>,
}

impl<'a> HostedGame<'a> {
    /// A process plays one game at a time: playing in this one ends any other.
    pub fn new(process: &'a RefCell<Process>, level: &'a CustomLevel, mode: Mode<'a>, is_careful: bool) -> Self {
        Self {
            process,
            level,
            mode,
            is_careful,
            states: States::default(),
            opening: Cell::new(None),
            key_length: Cell::new(0),
            compares_keys: Cell::new(false),
            is_key_exact: Cell::new(false),
            mishap: Cell::new(None),
        }
    }

    /// Whether the start is won, and its frame. A search that follows need not fetch it again.
    pub fn open(&self) -> Result<(bool, Vec<String>), Setback> {
        let (start, _) = self.fetch(&[], true).map_err(|error| self.explain(error))?;
        let facts = (start.is_won(), start.frame());
        self.opening.set(Some(start));
        Ok(facts)
    }

    /// Begins to compare keys. Only the hosts in this binary can.
    pub fn compare_keys(&self) {
        let can_compare = matches!(self.level.rules.program, Program::Module { .. });
        self.compares_keys.set(can_compare);
        self.is_key_exact.set(can_compare);
    }

    /// Returns whether the key has told apart all the states that an audit would have.
    pub fn stop_comparing_keys(&self) -> bool {
        self.compares_keys.set(false);
        self.is_key_exact.take()
    }

    /// About that of any key, and at least 1.
    pub fn key_length(&self) -> usize {
        self.key_length.get().max(1)
    }

    /// All that is known of an error from this game or from a search on it.
    pub fn explain(&self, error: GameError) -> Setback {
        let moves = [self.mode.after, &error.moves].concat();
        let error = error.after(&moves);
        match self.mishap.take() {
            None => error.into(),
            Some(Mishap::Refused { message, stack }) => Setback::Refused(Fault::Refused { message, stack }),
            Some(Mishap::Stopped(limit)) => Setback::Stopped(limit),
            Some(Mishap::Failed { stack, at, .. }) => {
                Setback::Failed(Box::new(Failure { error, stack, is_placed: at.is_some() || self.is_careful }))
            }
        }
    }

    /// The error, and how far its request had got.
    fn note(&self, mishap: Mishap) -> (usize, GameError) {
        let noted = match &mishap {
            Mishap::Failed { message, at, .. } => (at.unwrap_or(0), GameError::new(message)),
            Mishap::Refused { message, .. } => (0, GameError::new(message)),
            Mishap::Stopped(limit) => (0, GameError::new(limit)),
        };
        self.mishap.set(Some(mishap));
        noted
    }

    fn fetch(&self, names: &[String], draws: bool) -> Result<(State, Vec<Move<State>>), GameError> {
        let Mode { after, uses_key, uses_bound, .. } = self.mode;
        let moves = [after, names].concat();
        let failed = |mishap| {
            let (played, error) = self.note(mishap);
            error.after(&names[..played.saturating_sub(after.len()).min(names.len())])
        };
        self.opening.set(None);
        self.compares_keys.set(false);
        self.states.keep();
        let mut process = self.process.borrow_mut();
        let request = Request::Play {
            level: &self.level.json,
            typed: self.level.typed.as_deref(),
            place: self.level.listed_at,
            moves: &moves,
            key: uses_key,
            bound: uses_bound,
            draw: draws,
        };
        let reply = process.ask(&request).map_err(failed)?;
        let is_as_asked = reply.names.iter().skip(1).zip(&moves).all(|(name, asked)| name == asked.as_bytes());
        let is_whole = reply.state_count().is_some_and(|count| (after.len() + 1..=moves.len() + 1).contains(&count));
        if !is_as_asked || !is_whole {
            return Err(failed(
                process.misfit("its lists must give the start, and then the moves that were asked for"),
            ));
        }
        self.key_length.set(reply.keys.get(after.len()).len());
        let mut played = self.states.adopt(reply).into_iter().skip(after.len());
        let start = played.next().expect("their number has been checked").next;
        Ok((start, played.collect()))
    }

    fn fetch_moves(&self, states: &[State], paid: &[Option<u32>]) -> Result<Vec<Expansion<State>>, (usize, GameError)> {
        let keep = self.states.keep();
        let slots: Vec<_> = states.iter().map(State::slot).collect();
        let failed = |mishap| {
            let (place, error) = self.note(mishap);
            (place.min(states.len() - 1), error)
        };
        let mut process = self.process.borrow_mut();
        let compare = self.compares_keys.get();
        let mut reply = process.ask(&Request::Expand { keep: &keep, slots: &slots, paid, compare }).map_err(failed)?;
        if compare && !reply.exact {
            self.compares_keys.set(false);
            self.is_key_exact.set(false);
        }
        let counts = std::mem::take(&mut reply.counts);
        let total = counts.iter().fold(0_usize, |total, &count| total.saturating_add(count));
        if counts.len() != states.len() || reply.state_count() != Some(total) {
            return Err(failed(
                process.misfit("`counts` must have a number for each slot, and the lists and `won` must fit their sum"),
            ));
        }
        let mut omitted = std::mem::take(&mut reply.omitted);
        omitted.resize(counts.len(), 0);
        if omitted.iter().zip(paid).any(|(&omitted, paid)| omitted > 0 && paid.is_none()) {
            return Err(failed(process.misfit("no move may be omitted where `paid` is null")));
        }
        let mut moves = self.states.adopt(reply).into_iter();
        let expansion = |(count, omitted)| Expansion { moves: moves.by_ref().take(count).collect(), omitted };
        Ok(counts.into_iter().zip(omitted).map(expansion).collect())
    }
}

impl Game for HostedGame<'_> {
    type State = State;

    fn start(&self) -> Result<State, GameError> {
        self.opening.take().map_or_else(|| Ok(self.play(&[])?.0), Ok)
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

    fn frame(&self, state: &State) -> Vec<String> {
        state.frame()
    }

    fn batch_size(&self) -> usize {
        BATCH_SIZE.min(BATCH_BYTES / self.key_length())
    }

    fn expand(&self, states: &[State], paid: &[Option<u32>]) -> Result<Vec<Expansion<State>>, (usize, GameError)> {
        let per_request = if self.is_careful { 1 } else { states.len().max(1) };
        let mut expansions = Vec::new();
        for (states, paid) in states.chunks(per_request).zip(paid.chunks(per_request)) {
            let fetched = self.fetch_moves(states, paid).map_err(|(place, error)| (expansions.len() + place, error))?;
            expansions.extend(fetched);
        }
        Ok(expansions)
    }

    fn play(&self, names: &[String]) -> Result<(State, Vec<Move<State>>), GameError> {
        self.fetch(names, self.mode.draws)
    }
}
