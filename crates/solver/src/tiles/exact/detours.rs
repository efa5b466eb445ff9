//! Prunes runs of steps that another run can always replace, after Taylor and Korf.
//!
//! A run is a *detour* if an earlier one, shorter or else first in the alphabet, moves the tiles in
//! the same way and keeps the blank within the same rectangle. The simplest is a step straight back.
//!
//! **Why it is sound.** Wherever a detour is legal the earlier run is too, and it gives the same
//! position. So the earliest of the shortest solutions holds no detour, and is never pruned.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use crate::game::square::Direction;
use crate::search::executor::Threads;
use crate::search::tables::Builder;

/// What matters of the steps so far: the longest end of them that begins some detour.
pub(super) type State = u32;

pub(super) const START: State = 0;

#[derive(Clone, Copy)]
pub(super) struct Choices {
    pub next: [State; 4],
    /// A bit for each direction that completes no detour.
    pub allowed: u8,
}

/// An Aho-Corasick automaton of the detours.
pub(super) struct Detours(Vec<Choices>);

impl Detours {
    /// Prunes only steps straight back.
    pub fn reversals() -> Arc<Self> {
        Arc::new(Self::new(&Direction::ALL.map(|direction| vec![direction, direction.opposite()])))
    }

    #[inline(always)]
    pub fn after(&self, state: State) -> &Choices {
        &self.0[state as usize]
    }

    fn new(detours: &[Vec<Direction>]) -> Self {
        const OPEN: Choices = Choices { next: [START; 4], allowed: 0b1111 };
        let mut states = vec![OPEN];
        for (last, rest) in detours.iter().filter_map(|detour| detour.split_last()) {
            let state = rest.iter().fold(START as usize, |state, &direction| {
                if states[state].next[direction as usize] == START {
                    states[state].next[direction as usize] = states.len() as State;
                    states.push(OPEN);
                }
                states[state].next[direction as usize] as usize
            });
            states[state].allowed &= !(1 << *last as u8);
        }
        // Each state inherits from the state of its steps without the first.
        let first_steps = states[START as usize].next.into_iter().filter(|&state| state != START);
        let mut pending: VecDeque<_> = first_steps.map(|state| (state, START)).collect();
        while let Some((state, shorter)) = pending.pop_front() {
            let inherited = states[shorter as usize];
            let own = &mut states[state as usize];
            own.allowed &= inherited.allowed;
            for (next, fallback) in own.next.iter_mut().zip(inherited.next) {
                match *next {
                    START => *next = fallback,
                    longer => pending.push_back((longer, fallback)),
                }
            }
        }
        Self(states)
    }
}

/// Finds the detours by trying every run that holds no shorter one, on a board without edges.
pub(super) struct DetoursBuilder {
    steps: usize,
    /// The runs to extend, earliest first.
    pending: VecDeque<Vec<Direction>>,
    /// For each effect, the rectangles of the runs that have it and are no detours.
    rectangles: HashMap<Effect, Vec<Rectangle>, foldhash::fast::FixedState>,
    found: Vec<Vec<Direction>>,
    /// Prunes the detours that are shorter than the runs being tried, which have `length` steps.
    shorter: Detours,
    length: usize,
}

/// A square of a 32x32 board, on which the blank starts in the middle.
type Spot = u16;
const SIDE: Spot = 32;
/// Each displaced piece, the blank too, as where it is and where it was; sorted.
type Effect = Vec<(Spot, Spot)>;
/// How far the blank has gone from its start in each direction.
type Rectangle = [i8; 4];

fn play(run: &[Direction]) -> (Effect, Rectangle) {
    let middle = SIDE * SIDE / 2 + SIDE / 2;
    let mut effect = vec![(middle, middle)];
    let mut blank = middle;
    let mut gone = [0; 4];
    let mut rectangle = [0; 4];
    for &direction in run {
        let next = [blank - 1, blank - SIDE, blank + 1, blank + SIDE][direction as usize];
        match effect.iter_mut().find(|(now, _)| *now == next) {
            Some((now, _)) => *now = blank,
            None => effect.push((blank, next)),
        }
        (effect[0].0, blank) = (next, next);
        gone[direction as usize] += 1;
        gone[direction.opposite() as usize] -= 1;
        rectangle[direction as usize] = gone[direction as usize].max(rectangle[direction as usize]);
    }
    effect.retain(|(now, before)| now != before);
    effect.sort_unstable();
    (effect, rectangle)
}

impl DetoursBuilder {
    /// Finds the detours of up to `steps` steps, which must be fewer than 16.
    pub fn new(steps: usize) -> Self {
        let rectangles = HashMap::from_iter([(Effect::new(), vec![[0; 4]])]);
        let pending = VecDeque::from([Vec::new()]);
        Self { steps, pending, rectangles, found: Vec::new(), shorter: Detours::new(&[]), length: 1 }
    }
}

impl Builder for DetoursBuilder {
    type Table = Detours;

    fn tick(&mut self, _: &Threads, effort: &mut u64) -> Option<Detours> {
        let Some(run) = self.pending.pop_front() else {
            self.rectangles.clear();
            return Some(Detours::new(&self.found));
        };
        if run.len() == self.length {
            (self.shorter, self.length) = (Detours::new(&self.found), self.length + 1);
        }
        let state = run.iter().fold(START, |state, &direction| self.shorter.after(state).next[direction as usize]);
        let allowed = self.shorter.after(state).allowed;
        for direction in Direction::ALL.into_iter().filter(|&direction| allowed >> direction as u8 & 1 == 1) {
            let longer = [&run[..], &[direction]].concat();
            let (effect, rectangle) = play(&longer);
            let earlier = self.rectangles.entry(effect).or_default();
            if earlier.iter().any(|inner| inner.iter().zip(&rectangle).all(|(inner, outer)| inner <= outer)) {
                self.found.push(longer);
            } else {
                earlier.push(rectangle);
                self.pending.extend((longer.len() < self.steps).then_some(longer));
            }
            *effort += 500;
        }
        None
    }

    fn bytes(&self) -> u64 {
        (200 * self.rectangles.len() + 100 * self.found.len()) as u64
    }
}
