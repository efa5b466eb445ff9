//! The pushes and the pulls of a level, for many player squares at once.

use super::bits::{Bits, Cell};
use super::map::Map;
use crate::game::square::Direction;
use crate::sokoban::way::Way;

pub(super) struct Moves<const N: usize> {
    pub way: Way,
    /// For each direction, the cells that a box may move from, wherever the other boxes are.
    pub movable: [Bits<N>; 4],
    /// Where the player's way may end with no box moved: for pulls, on the start and its mirror images.
    ends: Bits<N>,
}

/// A position just after a box has moved.
#[derive(Clone, Copy)]
pub(super) struct Moved<const N: usize> {
    pub boxes: Bits<N>,
    pub player: Cell,
    /// Where the box now stands, and the way that it went.
    pub cell: Cell,
    pub direction: Direction,
}

impl<const N: usize> Moves<N> {
    /// Every move that keeps the player on the floor, and the box on the way from a start to a goal.
    ///
    /// **Why it is sound.** Other boxes only hinder, so in a solution each box stays where it could have been
    /// pushed alone, and from where it could be pushed to a goal alone.
    pub fn new(map: &Map<N>, way: Way) -> Self {
        let before = |bits: Bits<N>, direction: Direction| map.packing.shift(&bits, direction.opposite());
        let pushable = Direction::ALL.map(|direction| {
            let has_footing = before(map.floor, direction.opposite());
            map.live & before(map.live, direction) & has_footing
        });
        if way == Way::Push {
            return Self { way, movable: pushable, ends: Bits::EMPTY };
        }
        let mut reached = Bits::EMPTY;
        // A folded search sets out from every mirror image of the start.
        let symmetries = map.symmetries.all().iter();
        let mut wider = symmetries.clone().fold(Bits::EMPTY, |all, symmetry| all | symmetry.bits(&map.start.boxes));
        while wider != reached {
            reached = wider;
            for direction in Direction::ALL {
                wider |= map.packing.shift(&(wider & pushable[direction as usize]), direction);
            }
        }
        let undoing = |direction: Direction| before(reached & pushable[direction.opposite() as usize], direction);
        let ends = symmetries.map(|symmetry| symmetry.cell(map.start.player)).collect();
        Self { way, movable: Direction::ALL.map(undoing), ends }
    }

    /// The squares that are worth walking to: those from which a box can be moved, and the ends.
    #[inline(always)]
    pub fn targets(&self, map: &Map<N>, boxes: &Bits<N>) -> Bits<N> {
        let players = self.players(map, boxes, Direction::Left)
            | self.players(map, boxes, Direction::Up)
            | self.players(map, boxes, Direction::Right)
            | self.players(map, boxes, Direction::Down);
        (players | self.ends) & !*boxes
    }

    #[inline(always)]
    fn players(&self, map: &Map<N>, boxes: &Bits<N>, direction: Direction) -> Bits<N> {
        let packing = &map.packing;
        let back = direction.opposite();
        let next_is_free = packing.rough_shift(&!*boxes, back);
        let movable = *boxes & self.movable[direction as usize];
        match self.way {
            Way::Push => packing.rough_shift(&(movable & next_is_free), back),
            Way::Pull => packing.rough_shift(&movable, direction) & next_is_free,
        }
    }

    /// For each direction, the boxes that a player on one of `players` can move that way.
    #[inline(always)]
    pub fn in_reach(&self, map: &Map<N>, boxes: &Bits<N>, players: &Bits<N>) -> [Bits<N>; 4] {
        // Spelled out, so that each direction is a constant and its shifts are a few instructions.
        [
            self.facing(map, boxes, players, Direction::Left) & *boxes,
            self.facing(map, boxes, players, Direction::Up) & *boxes,
            self.facing(map, boxes, players, Direction::Right) & *boxes,
            self.facing(map, boxes, players, Direction::Down) & *boxes,
        ]
    }

    /// The cells from which a player on one of `players` could move a box in `direction`, if one stood there.
    #[inline(always)]
    pub fn facing(&self, map: &Map<N>, boxes: &Bits<N>, players: &Bits<N>, direction: Direction) -> Bits<N> {
        // Only `movable` knows the walls, which is enough.
        let packing = &map.packing;
        let back = direction.opposite();
        let next_is_free = packing.rough_shift(&!*boxes, back);
        let in_reach = match self.way {
            Way::Push => packing.rough_shift(players, direction) & next_is_free,
            Way::Pull => packing.rough_shift(&(*players & next_is_free), back),
        };
        in_reach & self.movable[direction as usize]
    }

    /// Moves the box on `from`.
    #[inline(always)]
    pub fn make(&self, map: &Map<N>, boxes: Bits<N>, from: Cell, direction: Direction) -> Moved<N> {
        let cell = map.neighbor(from, direction);
        let player = if self.way == Way::Push { from } else { map.neighbor(cell, direction) };
        Moved { boxes: boxes.toggled(from).toggled(cell), player, cell, direction }
    }
}
