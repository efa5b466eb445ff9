//! The relaxation of the level for one region.
//!
//! Inside the region, every square is tracked. Outside it, each connected area is merged into one *place*. The
//! relaxation knows only which place the player is in, and how many boxes each place holds. Counting those boxes makes
//! a region pay for the ones that must pass through it. Areas are connected by steps for the player, and by pushes for
//! the boxes.
//!
//! **Why it is sound.** Each step of a solution either leaves the relaxed state as it is, or is one of the transitions
//! listed here. A transition costs 1 only if its step ends in the region, and counts in the metric. So the distance
//! between two relaxed states is at most the number of such steps on any way between the real positions.

use pathfinding::prelude::bfs_reach;

use super::graph::{RoomGraph, Step};
use crate::game::solution::Metric;
use crate::sokoban::exact::storage::bitboard::Cell;
use crate::sokoban::search_direction::SearchDirection;

/// The number of boxes in every place, with one bit field for each.
pub type BoxCounts = u64;
/// The index of one of the player's places.
pub type Place = u8;

pub struct Abstraction {
    /// For each cell, the field that counts a box on it. A box that can never move is not counted.
    fields: Vec<Field>,
    /// The player's place for each cell.
    places: Vec<Place>,
    /// The transitions from each place, indexed by [`SearchDirection`].
    transitions: [Vec<Vec<Transition>>; 2],
}

/// The bit field of one place in [`BoxCounts`]. All its members are shifted to the field's position.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Field {
    mask: u64,
    one: u64,
    capacity: u64,
}

/// A step of the player in the relaxation, forward or in reverse.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Transition {
    pub to: Place,
    pub is_charged: bool,
    /// The places that a box leaves and enters, if one moves.
    moved_box: Option<(Field, Field)>,
    /// The field of the square on which the player ends, if it is in the region, and otherwise 0.
    must_be_free: BoxCounts,
}

impl Abstraction {
    /// Returns `None` if there are too many places to count in a [`BoxCounts`].
    pub fn new(graph: &RoomGraph, region: &[Cell], metric: Metric) -> Option<Self> {
        let mut places = vec![0; graph.cell_count()];
        let player_areas = areas(&graph.floor, region, |cell| graph.neighbors(cell));
        for (place, area) in player_areas.iter().enumerate() {
            let place = Place::try_from(place).ok()?;
            area.iter().for_each(|&cell| places[usize::from(cell)] = place);
        }
        let transitions = std::array::from_fn(|_| vec![Vec::new(); player_areas.len()]);
        let mut abstraction = Self { fields: fields(graph, region)?, places, transitions };
        for &from in &graph.floor {
            graph.steps(from).iter().for_each(|&step| abstraction.add_transitions(from, step, region, metric));
        }
        for transitions in abstraction.transitions.iter_mut().flatten() {
            transitions.sort_unstable();
            transitions.dedup();
        }
        Some(abstraction)
    }

    /// Adds the transitions for walking and for pushing with this step, and their reverses.
    fn add_transitions(&mut self, from: Cell, Step { to, beyond }: Step, region: &[Cell], metric: Metric) {
        let field = |cell: Cell| self.fields[usize::from(cell)];
        let place = |cell: Cell| self.places[usize::from(cell)];
        let walk = (place(from) != place(to)).then_some(None);
        let push = beyond.map(|beyond| (field(to), field(beyond))).filter(|(left, entered)| left != entered);
        for moved_box in walk.into_iter().chain(push.map(Some)) {
            let is_charged = region.contains(&to) && (metric == Metric::Moves || moved_box.is_some());
            let ending_on = |end: Cell, moved_box| {
                let must_be_free = if region.contains(&end) { field(end).mask } else { 0 };
                Transition { to: place(end), is_charged, moved_box, must_be_free }
            };
            let [forward, backward] = &mut self.transitions;
            forward[usize::from(place(from))].push(ending_on(to, moved_box));
            backward[usize::from(place(to))].push(ending_on(from, moved_box.map(|(left, entered)| (entered, left))));
        }
    }

    pub fn place_count(&self) -> usize {
        self.transitions[0].len()
    }

    pub fn place(&self, player: Cell) -> Place {
        self.places[usize::from(player)]
    }

    pub fn count_boxes(&self, boxes: &[Cell]) -> BoxCounts {
        boxes.iter().map(|&cell| self.fields[usize::from(cell)].one).sum()
    }

    pub fn transitions(&self, search_direction: SearchDirection, from: Place) -> &[Transition] {
        &self.transitions[search_direction as usize][usize::from(from)]
    }
}

impl Transition {
    /// Returns the boxes after this transition, or `None` if they do not allow it.
    pub fn apply(&self, boxes: BoxCounts) -> Option<BoxCounts> {
        let after = match self.moved_box {
            None => boxes,
            Some((left, entered)) if boxes & left.mask == 0 || boxes & entered.mask == entered.capacity => return None,
            Some((left, entered)) => boxes - left.one + entered.one,
        };
        (after & self.must_be_free == 0).then_some(after)
    }
}

/// Gives each place for boxes a bit field, and returns the field of each cell.
fn fields(graph: &RoomGraph, region: &[Cell]) -> Option<Vec<Field>> {
    let box_squares: Vec<Cell> = graph.floor.iter().copied().filter(|&cell| graph.is_box_square(cell)).collect();
    let mut fields = vec![Field::default(); graph.cell_count()];
    let mut shift = 0;
    for area in areas(&box_squares, region, |cell| graph.box_neighbors(cell)) {
        let capacity = area.len().min(graph.goals.len()) as u64;
        let width = capacity.ilog2() + 1;
        if shift + width > BoxCounts::BITS {
            return None;
        }
        let field = Field { mask: ((1 << width) - 1) << shift, one: 1 << shift, capacity: capacity << shift };
        area.iter().for_each(|&cell| fields[usize::from(cell)] = field);
        shift += width;
    }
    Some(fields)
}

/// Groups `cells` into places: one for each cell of the region, and one for each connected area outside it.
fn areas<I: Iterator<Item = Cell>>(cells: &[Cell], region: &[Cell], neighbors: impl Fn(Cell) -> I) -> Vec<Vec<Cell>> {
    let mut areas: Vec<Vec<Cell>> = Vec::new();
    for &first in cells {
        if region.contains(&first) {
            areas.push(vec![first]);
        } else if !areas.iter().any(|area| area.contains(&first)) {
            areas.push(bfs_reach(first, |&cell| neighbors(cell).filter(|next| !region.contains(next))).collect());
        }
    }
    areas
}
