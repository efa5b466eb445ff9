//! One level in a running process, as a `Game`. The states stay in the process, and the gate holds their keys.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use pargate_solver::{Game, GameError, Move};

use super::failure::{Failure, Setback};
use super::process::{Mishap, Process};
use super::protocol::{Entry, Request, Slot};
use crate::input::level::OwnLevel;

/// The moves to ask for at once: enough to hide the cost of a request, and few enough to die young in a
/// garbage collector.
const BATCH_SIZE: usize = 1024;

/// How a level is to be played.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mode<'a> {
    /// The moves that lead to where the game starts.
    pub after: &'a [String],
    /// If not, states have the default key.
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
    level: &'a OwnLevel,
    mode: Mode<'a>,
    /// Whether each state is a request of its own, so that a crash shows which one caused it.
    is_careful: bool,
    slots: Rc<RefCell<Slots>>,
    /// A start that has been fetched, and that nothing has been played since.
    opening: Cell<Option<State>>,
    /// What the last error could not carry.
    mishap: Cell<Option<Mishap>>,
}

pub(crate) struct State {
    key: Vec<u8>,
    is_won: bool,
    bound: u32,
    frame: Box<[String]>,
    slot: Slot,
    slots: Rc<RefCell<Slots>>,
}

/// Where the process keeps each state. It is told only of those that the search has not dropped.
#[derive(Default)]
struct Slots {
    is_held: Vec<bool>,
    free: Vec<Slot>,
    /// For each state of the last reply.
    fresh: Vec<Slot>,
}

impl Slots {
    fn hold(&mut self) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.is_held.push(false);
            self.is_held.len() as Slot - 1
        });
        self.is_held[slot as usize] = true;
        self.fresh.push(slot);
        slot
    }

    /// The places in the last reply of the states that are still held, with their slots.
    fn take_fresh(&mut self) -> Vec<(usize, Slot)> {
        self.fresh.drain(..).enumerate().filter(|&(_, slot)| self.is_held[slot as usize]).collect()
    }
}

impl Drop for State {
    fn drop(&mut self) {
        let mut slots = self.slots.borrow_mut();
        slots.is_held[self.slot as usize] = false;
        slots.free.push(self.slot);
    }
}

impl<'a> HostedGame<'a> {
    /// A process plays one game at a time: playing in this one ends any other.
    pub fn new(process: &'a RefCell<Process>, level: &'a OwnLevel, mode: Mode<'a>, is_careful: bool) -> Self {
        Self {
            process,
            level,
            mode,
            is_careful,
            slots: Rc::default(),
            opening: Cell::new(None),
            mishap: Cell::new(None),
        }
    }

    /// Whether the start is won, and its frame. A search that follows need not fetch it again.
    pub fn open(&self) -> Result<(bool, Vec<String>), Setback> {
        let (start, _) = self.fetch(&[], true).map_err(|error| self.explain(error))?;
        let facts = (start.is_won, start.frame.to_vec());
        self.opening.set(Some(start));
        Ok(facts)
    }

    /// All that is known of an error from this game or from a search on it.
    pub fn explain(&self, error: GameError) -> Setback {
        let moves = [self.mode.after, &error.moves].concat();
        let error = error.after(&moves);
        match self.mishap.take() {
            None => error.into(),
            Some(Mishap::Refused(message)) => Setback::Refused(message),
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
            Mishap::Refused(message) => (0, GameError::new(message)),
            Mishap::Stopped(limit) => (0, GameError::new(limit)),
        };
        self.mishap.set(Some(mishap));
        noted
    }

    fn adopt(&self, Entry(name, key, is_won, cost, bound): Entry) -> Move<State> {
        let slot = self.slots.borrow_mut().hold();
        let slots = Rc::clone(&self.slots);
        Move::new(name, State { key: key.into_vec(), is_won, bound, frame: Box::default(), slot, slots }).cost(cost)
    }

    fn fetch(&self, names: &[String], draws: bool) -> Result<(State, Vec<Move<State>>), GameError> {
        let Mode { after, uses_key, uses_bound, .. } = self.mode;
        let moves = [after, names].concat();
        let failed = |mishap| {
            let (played, error) = self.note(mishap);
            error.after(&names[..played.saturating_sub(after.len()).min(names.len())])
        };
        self.opening.set(None);
        self.slots.borrow_mut().fresh.clear();
        let mut process = self.process.borrow_mut();
        let request = Request::Play {
            level: &self.level.json,
            place: self.level.listed_at,
            moves: &moves,
            key: uses_key,
            bound: uses_bound,
            draw: draws,
        };
        let reply = process.ask(&request).map_err(failed)?;
        let is_as_asked = reply.states.iter().skip(1).zip(&moves).all(|(Entry(name, ..), asked)| name == asked);
        if !is_as_asked || !(after.len() + 1..=moves.len() + 1).contains(&reply.states.len()) {
            return Err(failed(process.misfit("`states` must be the start, and then the moves that were asked for")));
        }
        let mut played: Vec<_> = reply.states.into_iter().map(|entry| self.adopt(entry)).collect();
        played.iter_mut().zip(reply.frames).for_each(|(step, frame)| step.next.frame = frame.into());
        let mut played = played.into_iter().skip(after.len());
        let start = played.next().expect("their number has been checked").next;
        Ok((start, played.collect()))
    }

    fn fetch_moves(&self, states: &[State]) -> Result<Vec<Vec<Move<State>>>, (usize, GameError)> {
        let keep = self.slots.borrow_mut().take_fresh();
        let slots: Vec<_> = states.iter().map(|state| state.slot).collect();
        let failed = |mishap| {
            let (place, error) = self.note(mishap);
            (place.min(states.len() - 1), error)
        };
        let mut process = self.process.borrow_mut();
        let reply = process.ask(&Request::Expand { keep: &keep, slots: &slots }).map_err(failed)?;
        if reply.moves.len() != states.len() {
            return Err(failed(process.misfit("`moves` must have a list for each slot")));
        }
        let adopt_all = |entries: Vec<Entry>| entries.into_iter().map(|entry| self.adopt(entry)).collect();
        Ok(reply.moves.into_iter().map(adopt_all).collect())
    }
}

impl Game for HostedGame<'_> {
    type State = State;

    fn start(&self) -> Result<State, GameError> {
        self.opening.take().map_or_else(|| Ok(self.play(&[])?.0), Ok)
    }

    fn moves(&self, state: &State) -> Result<Vec<Move<State>>, GameError> {
        let moves = self.fetch_moves(std::slice::from_ref(state)).map_err(|(_, error)| error)?;
        Ok(moves.into_iter().flatten().collect())
    }

    fn is_won(&self, state: &State) -> bool {
        state.is_won
    }

    fn key(&self, state: &State, key: &mut Vec<u8>) {
        key.extend_from_slice(&state.key);
    }

    fn lower_bound(&self, state: &State) -> u32 {
        state.bound
    }

    fn frame(&self, state: &State) -> Vec<String> {
        state.frame.to_vec()
    }

    fn batch_size(&self) -> usize {
        BATCH_SIZE
    }

    fn expand(&self, states: &[State]) -> Result<Vec<Vec<Move<State>>>, (usize, GameError)> {
        if self.is_careful || states.is_empty() {
            let moves = |(place, state)| self.moves(state).map_err(|error| (place, error));
            return states.iter().enumerate().map(moves).collect();
        }
        self.fetch_moves(states)
    }

    fn play(&self, names: &[String]) -> Result<(State, Vec<Move<State>>), GameError> {
        self.fetch(names, self.mode.draws)
    }
}
