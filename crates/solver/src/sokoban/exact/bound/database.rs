//! The pattern database of one region: the distance of every relaxed state from the goal, and from the start.
//!
//! Two breadth-first searches fill it, in which a transition that costs nothing stays in its layer (0-1 BFS). The first
//! pulls from the goal. The second pushes from the start, within the states that the first has reached.
//!
//! **Why it is sound.** Both searches run until they are exhausted. Every state on the way to a winnable state is
//! winnable too, so the second search loses no way to a position of a solution.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::abstraction::{Abstraction, BoxCounts, Place};
use super::graph::RoomGraph;
use crate::sokoban::exact::effort;
use crate::sokoban::exact::storage::bitboard::Cell;
use crate::sokoban::search_direction::SearchDirection::{self, Pull, Push};

/// The stored distance of a state that a search has not reached.
const UNREACHED: u16 = u16::MAX;
/// The number of states that one call of [`DatabaseBuilder::advance`] takes from the open list.
const CHUNK: usize = 20_000;

pub struct PatternDatabase {
    abstraction: Abstraction,
    /// For each winnable set of box counts, the index in `distances` of its row, which has one entry for each place.
    rows: HashMap<BoxCounts, u32, FixedState>,
    /// The distances that each search has found, indexed by its [`SearchDirection`].
    distances: [Vec<u16>; 2],
}

/// Builds a [`PatternDatabase`] incrementally.
pub struct DatabaseBuilder {
    pub database: PatternDatabase,
    search_direction: SearchDirection,
    distance: u16,
    layer: Vec<State>,
    next_layer: Vec<State>,
    /// The effort that has not been reported yet.
    pub effort: u64,
}

#[derive(Clone, Copy)]
struct State {
    boxes: BoxCounts,
    row: u32,
    place: Place,
}

impl PatternDatabase {
    /// Returns a lower bound on the charged steps that are left for a search in `search_direction`, or `None` if the
    /// position is on no solution.
    pub fn remaining(&self, search_direction: SearchDirection, boxes: &[Cell], player: Cell) -> Option<u32> {
        let row = *self.rows.get(&self.abstraction.count_boxes(boxes))?;
        let distance = self.distances[search_direction.opposite() as usize][index(row, self.abstraction.place(player))];
        (distance != UNREACHED).then_some(distance.into())
    }

    /// Includes the distances from the start before they are allocated, so that a limit on size applies early.
    pub fn bytes(&self) -> u64 {
        const BYTES_PER_ROW: usize = 28;
        (BYTES_PER_ROW * self.rows.len() + 2 * size_of::<u16>() * self.distances[Pull as usize].len()) as u64
    }
}

impl DatabaseBuilder {
    pub fn new(graph: &RoomGraph, abstraction: Abstraction) -> Self {
        let database = PatternDatabase { abstraction, rows: HashMap::default(), distances: Default::default() };
        let mut builder = Self {
            database,
            search_direction: Pull,
            distance: 0,
            layer: Vec::new(),
            next_layer: Vec::new(),
            effort: 0,
        };
        // A level is won wherever the player stands.
        for &player in graph.floor.iter().filter(|cell| !graph.goals.contains(cell)) {
            builder.seed(&graph.goals, player);
        }
        builder
    }

    pub fn bytes(&self) -> u64 {
        const BYTES_PER_STATE: usize = 16;
        self.database.bytes() + (BYTES_PER_STATE * (self.layer.len() + self.next_layer.len())) as u64
    }

    pub fn is_complete(&self) -> bool {
        self.search_direction == Push && self.layer.is_empty() && self.next_layer.is_empty()
    }

    pub fn advance(&mut self, graph: &RoomGraph) {
        for _ in 0..CHUNK {
            if let Some(state) = self.layer.pop() {
                self.visit(state);
            } else if !self.next_layer.is_empty() {
                std::mem::swap(&mut self.layer, &mut self.next_layer);
                // A distance that is too large to store is rounded down, which is sound.
                self.distance = (self.distance + 1).min(UNREACHED - 1);
            } else if self.search_direction == Pull {
                self.start_pushing(graph);
            } else {
                return;
            }
        }
    }

    fn start_pushing(&mut self, graph: &RoomGraph) {
        self.search_direction = Push;
        self.distance = 0;
        let [from_start, from_goal] = &mut self.database.distances;
        *from_start = vec![UNREACHED; from_goal.len()];
        from_goal.shrink_to_fit();
        graph.starts.iter().for_each(|start| self.seed(&start.boxes, start.player));
    }

    fn seed(&mut self, boxes: &[Cell], player: Cell) {
        let boxes = self.database.abstraction.count_boxes(boxes);
        let place = self.database.abstraction.place(player);
        let PatternDatabase { abstraction, rows, distances } = &mut self.database;
        let row = find_row(rows, distances, self.search_direction, boxes, abstraction.place_count());
        self.layer.extend(row.map(|row| State { boxes, row, place }));
    }

    /// Records the distance of a state if it is new, and queues its successors.
    fn visit(&mut self, State { boxes, row, place }: State) {
        self.effort += effort::TAKE_RELAXED_STATE;
        let search_direction = self.search_direction;
        let PatternDatabase { abstraction, rows, distances } = &mut self.database;
        let is_winnable = search_direction == Pull || distances[Pull as usize][index(row, place)] != UNREACHED;
        let distance = &mut distances[search_direction as usize][index(row, place)];
        if *distance != UNREACHED || !is_winnable {
            return;
        }
        *distance = self.distance;
        for transition in abstraction.transitions(search_direction, place) {
            self.effort += effort::TRY_TRANSITION;
            let Some(after) = transition.apply(boxes) else { continue };
            let next_row = if after == boxes {
                Some(row)
            } else {
                self.effort += effort::FIND_ROW;
                find_row(rows, distances, search_direction, after, abstraction.place_count())
            };
            let is_new = |&row: &u32| distances[search_direction as usize][index(row, transition.to)] == UNREACHED;
            if let Some(row) = next_row.filter(is_new) {
                let queue = if transition.is_charged { &mut self.next_layer } else { &mut self.layer };
                queue.push(State { boxes: after, row, place: transition.to });
            }
        }
    }
}

/// Returns the row of `boxes`. Only the search from the goal adds rows.
fn find_row(
    rows: &mut HashMap<BoxCounts, u32, FixedState>,
    distances: &mut [Vec<u16>; 2],
    search_direction: SearchDirection,
    boxes: BoxCounts,
    place_count: usize,
) -> Option<u32> {
    if search_direction == Push {
        return rows.get(&boxes).copied();
    }
    let from_goal = &mut distances[Pull as usize];
    Some(*rows.entry(boxes).or_insert_with(|| {
        let row = from_goal.len();
        from_goal.resize(row + place_count, UNREACHED);
        row as u32
    }))
}

fn index(row: u32, place: Place) -> usize {
    row as usize + usize::from(place)
}
