//! Finds a solution through the position where the sides met, though they kept no record of their moves.
//!
//! From there it undoes each side's moves, depth first, with just as many steps to spend as that side
//! is deep. The side's table rules out nearly all wrong turns: a position that it has not seen, or whose boxes
//! it first saw at a greater depth than is left, is on no such route.

use std::collections::HashMap;

use super::bits::{Bits, Cell};
use super::map::{BitPosition, Map};
use super::patterns::Patterns;
use super::side::Side;
use super::symmetry::Symmetry;
use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::game::square::Direction;
use crate::sokoban::way::Way;

/// A box's cell, and the one that it goes to.
type Push = (Cell, Cell);

pub(super) struct Route<const N: usize> {
    metric: Metric,
    meeting: BitPosition<N>,
    /// The positions still to try, the next one last.
    pending: Vec<Attempt<N>>,
    /// The most steps that each position has been tried with.
    tried: HashMap<BitPosition<N>, u32, foldhash::fast::FixedState>,
    /// The box moves from the meeting to the position at hand.
    trail: Vec<Push>,
    /// Once it is known: the image of the start that leads to the meeting, and the pushes from there.
    first_half: Option<(BitPosition<N>, Vec<Push>)>,
}

struct Attempt<const N: usize> {
    position: BitPosition<N>,
    steps_left: u32,
    /// No square with these boxes is nearer to the side's origin.
    least_depth: u32,
    /// How much of the trail leads to the position before, and the move from there.
    trail_length: usize,
    last_move: Option<Push>,
}

impl<const N: usize> Route<N> {
    pub fn new(map: &Map<N>, metric: Metric, sides: &[Side<N>; 2], meeting: BitPosition<N>) -> Self {
        Self {
            metric,
            meeting,
            pending: vec![Attempt::first(map, meeting, &sides[Way::Push as usize])],
            tried: HashMap::with_capacity_and_hasher(56 / N, <_>::default()),
            trail: Vec::new(),
            first_half: None,
        }
    }

    pub fn bytes(&self) -> u64 {
        (self.pending.len() + self.tried.len()) as u64 * (8 * N as u64 + 32)
    }

    /// Tries one position. Once both halves are known, returns the cells that the player visits.
    pub fn tick(
        &mut self,
        map: &Map<N>,
        patterns: &[Patterns<N>; 2],
        sides: &[Side<N>; 2],
        meter: &mut Meter,
    ) -> Option<Vec<Cell>> {
        let attempt = self.pending.pop().expect("the side came to the meeting by some route");
        self.trail.truncate(attempt.trail_length);
        self.trail.extend(attempt.last_move);
        match &self.first_half {
            None => {
                if let Some(start) = self.start_in_reach(map, &attempt) {
                    let pushes = self.trail.drain(..).rev().map(|(from, to)| (to, from)).collect();
                    self.first_half = Some((start, pushes));
                    self.pending = vec![Attempt::first(map, self.meeting, &sides[Way::Pull as usize])];
                    self.tried.clear();
                    return None;
                }
            }
            Some((start, pushes)) if (attempt.position.boxes & !map.goals).is_empty() => {
                let to_start = symmetry_to_start(map, *start);
                let turned = |&(from, to): &Push| (to_start.cell(from), to_start.cell(to));
                return Some(play(map, pushes.iter().chain(&self.trail).map(turned)));
            }
            Some(_) => {}
        }
        let way = if self.first_half.is_none() { Way::Push } else { Way::Pull };
        self.undo_moves(map, &patterns[way.opposite() as usize], &sides[way as usize], &attempt, meter);
        None
    }

    /// The start, or a mirror image of it, if the steps that are left can walk there.
    fn start_in_reach(&self, map: &Map<N>, attempt: &Attempt<N>) -> Option<BitPosition<N>> {
        if attempt.least_depth > 0 {
            return None;
        }
        let mut images = map.symmetries.all().iter().map(|symmetry| image(symmetry, map.start));
        images.find(|start| {
            start.boxes == attempt.position.boxes
                && attempt.rings(map, self.metric).any(|(ring, _)| ring.contains(start.player))
        })
    }

    /// Adds the positions from which `side` may have come to the attempt's, the nearest last.
    fn undo_moves(
        &mut self,
        map: &Map<N>,
        undoing: &Patterns<N>,
        side: &Side<N>,
        attempt: &Attempt<N>,
        meter: &mut Meter,
    ) {
        let boxes = attempt.position.boxes;
        let first_new = self.pending.len();
        for (ring, steps_left) in attempt.rings(map, self.metric) {
            meter.effort += 10 + 10 * Bits::<N>::EFFORT;
            let Some(steps_left) = steps_left.checked_sub(1) else { break };
            for (direction, in_reach) in Direction::ALL.into_iter().zip(undoing.moves.in_reach(map, &boxes, &ring)) {
                in_reach.for_each(|from| {
                    meter.effort += 50 + 10 * Bits::<N>::EFFORT;
                    let moved = undoing.moves.make(map, boxes, from, direction);
                    let position = BitPosition { boxes: moved.boxes, player: moved.player };
                    let Some(least_depth) = side.least_depth(map, position) else { return };
                    let was_tried = self.tried.get(&position).is_some_and(|&steps| steps >= steps_left);
                    if least_depth <= steps_left && !was_tried {
                        self.tried.insert(position, steps_left);
                        let trail_length = self.trail.len();
                        let last_move = Some((from, moved.cell));
                        self.pending.push(Attempt { position, steps_left, least_depth, trail_length, last_move });
                    }
                });
            }
        }
        self.pending[first_new..].reverse();
    }
}

impl<const N: usize> Attempt<N> {
    fn first(map: &Map<N>, meeting: BitPosition<N>, side: &Side<N>) -> Self {
        let least_depth = side.find(map, meeting.boxes).map_or(0, |(shard, id)| shard.first_depth(id));
        Self { position: meeting, steps_left: side.depth(), least_depth, trail_length: 0, last_move: None }
    }

    /// The rings of squares that the player has the steps to walk to, each with those that are left there.
    fn rings(&self, map: &Map<N>, metric: Metric) -> impl Iterator<Item = (Bits<N>, u32)> {
        let step_cost = u32::from(metric == Metric::Moves);
        let steps_left = std::iter::successors(Some(self.steps_left), move |left| left.checked_sub(step_cost));
        map.rings(self.position).zip(steps_left).take_while(|&(_, left)| left >= self.least_depth)
    }
}

fn image<const N: usize>(symmetry: &Symmetry, position: BitPosition<N>) -> BitPosition<N> {
    BitPosition { boxes: symmetry.bits(&position.boxes), player: symmetry.cell(position.player) }
}

fn symmetry_to_start<const N: usize>(map: &Map<N>, from: BitPosition<N>) -> &Symmetry {
    map.symmetries
        .all()
        .iter()
        .find(|symmetry| image(symmetry, from) == map.start)
        .expect("it is an image of the start")
}

/// The cells of a player who makes these pushes from the start, and walks no farther than that takes.
fn play<const N: usize>(map: &Map<N>, pushes: impl Iterator<Item = Push>) -> Vec<Cell> {
    let mut position = map.start;
    let mut cells = vec![position.player];
    for (from, to) in pushes {
        let behind = map.neighbor(from, map.direction(to, from));
        walk(map, position, behind, &mut cells);
        position = BitPosition { boxes: position.boxes.toggled(from).toggled(to), player: from };
        cells.push(from);
    }
    cells
}

/// Adds the cells of a shortest walk to `end`.
fn walk<const N: usize>(map: &Map<N>, from: BitPosition<N>, end: Cell, cells: &mut Vec<Cell>) {
    // A step changes the distance by one, so its remainder by three tells nearer from farther.
    let mut by_remainder = [Bits::EMPTY; 3];
    let mut distance = 0;
    for ring in map.rings(BitPosition { player: end, ..from }).take_while(|ring| !ring.contains(from.player)) {
        by_remainder[distance % 3] |= ring;
        distance += 1;
    }
    let mut player = from.player;
    for nearer in (0..distance).rev() {
        let mut neighbors = Direction::ALL.into_iter().map(|direction| map.neighbor(player, direction));
        player = neighbors.find(|&cell| by_remainder[nearer % 3].contains(cell)).expect("rings touch");
        cells.push(player);
    }
}
