//! Every position that the searches of one way have reached, with the trip that first led there.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::floor::{Cell, PackedCell, moved};
use super::route::Push;
use super::scene::Scene;
use super::sides::Sides;
use crate::game::square::Direction;
use crate::sokoban::way::Way;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Trip {
    pub from: PackedCell,
    pub to: PackedCell,
    /// Where the player is afterward, beside the box.
    pub player: PackedCell,
}

#[derive(Default)]
pub(super) struct Tree {
    /// By the hash of a position, that of the one before.
    links: HashMap<u64, (u64, Trip), FixedState>,
    /// The boxes and the player of each position that a search began with.
    roots: HashMap<u64, (Vec<Cell>, Cell), FixedState>,
}

impl Tree {
    pub fn plant(&mut self, hash: u64, boxes: &[Cell], player: Cell) {
        self.roots.insert(hash, (boxes.into(), player));
    }

    pub fn link(&mut self, hash: u64, parent: u64, trip: Trip) {
        self.links.entry(hash).or_insert((parent, trip));
    }

    pub fn has(&self, hash: u64) -> bool {
        self.links.contains_key(&hash) || self.roots.contains_key(&hash)
    }

    /// The pushes from the start to a position, or for a tree of pulls, from there to the goals.
    /// `None` if two positions have shared a hash.
    pub fn pushes(&self, scene: &mut Scene, way: Way, mut hash: u64) -> Option<Vec<Push>> {
        let mut trips = Vec::new();
        while !self.roots.contains_key(&hash) {
            let &(parent, trip) = self.links.get(&hash)?;
            trips.push(trip);
            hash = parent;
        }
        let (mut boxes, mut player) = self.roots[&hash].clone();
        let mut pushes = Vec::new();
        for trip in trips.into_iter().rev() {
            scene.lay_out(&boxes, player);
            let track = track(scene, way, trip)?;
            for pair in track.windows(2) {
                let [from, to] = if way == Way::Push { [pair[0], pair[1]] } else { [pair[1], pair[0]] };
                let direction = Direction::ALL.into_iter().find(|&it| scene.floor.neighbor(from, it) == to)?;
                pushes.push(Push { from, direction });
            }
            boxes = moved(&boxes, trip.from.into(), trip.to.into());
            player = trip.player.into();
        }
        if way == Way::Pull {
            pushes.reverse();
        }
        Some(pushes)
    }

    pub fn bytes(&self) -> u64 {
        40 * self.links.len() as u64
    }
}

/// The squares that the box passes, with both ends.
fn track(scene: &mut Scene, way: Way, trip: Trip) -> Option<Vec<Cell>> {
    let anywhere = vec![Sides::ALL; scene.floor.cells()];
    let from = Some(Cell::from(trip.from)).filter(|&it| !scene.is_free(it) && scene.can_move(way, it, &anywhere))?;
    scene.trips_of(way, from, &anywhere);
    let stops = &scene.trips.stops;
    let last =
        stops.iter().find(|stop| [stop.cell, stop.player(&scene.floor)] == [trip.to, trip.player].map(Cell::from))?;
    let backward =
        std::iter::successors(Some(last), |stop| (stop.distance > 0).then(|| &stops[stop.previous as usize]));
    let mut cells: Vec<Cell> = backward.map(|stop| stop.cell).collect();
    cells.reverse();
    Some(cells)
}
