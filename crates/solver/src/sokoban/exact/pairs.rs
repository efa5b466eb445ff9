//! The [subproblem](super::subproblem) of two boxes, solved at once as a plain graph. In a small room that
//! costs less than its patterns save even an easy level.
//!
//! **Why it is sound.** Take any solution of the level and remove all but two boxes: what is left solves the
//! subproblem. So each push of a solution is, beside any other box, a push of some solution for two.

use super::bits::{Bits, Cell};
use super::map::Map;
use super::moves::Moves;
use crate::game::square::Direction;

/// For each cell and direction, where the other box can stand when a solution for two pushes a box that way.
pub(super) type Companions<const N: usize> = Vec<[Bits<N>; 4]>;

/// A region's place in its [`Graph`].
type Number = u16;

/// Two boxes, and all the squares that a player can walk to from one.
struct Region<const N: usize> {
    boxes: [Cell; 2],
    players: Bits<N>,
    /// The region before it with the same boxes.
    sibling: Option<Number>,
}

/// Of the box on `cell`.
struct Push {
    before: Number,
    after: Number,
    cell: Cell,
    direction: Direction,
    other_box: Cell,
}

/// The regions from which two boxes can be brought to goals, and the pushes between them.
struct Graph<'a, const N: usize> {
    map: &'a Map<N>,
    regions: Vec<Region<N>>,
    pushes: Vec<Push>,
    /// Each live cell's place among them.
    ranks: Vec<u8>,
    /// The last region for each two ranks.
    latest: Vec<Option<Number>>,
}

/// The pairs grow with the square of the room, and an easy level's search does not.
pub(super) fn are_worth_solving<const N: usize>(map: &Map<N>) -> bool {
    const MAX_LIVE: usize = 40;
    N <= 4 && map.start.boxes.len() > 2 && map.live.len() <= MAX_LIVE
}

pub(super) fn solve<const N: usize>(map: &Map<N>, pulls: &Moves<N>, effort: &mut u64) -> Companions<N> {
    let graph = Graph::pull_from_goals(map, pulls, effort);
    let mut companions = vec![[Bits::EMPTY; 4]; 64 * N];
    if let Some(is_reached) = graph.push_from_start(effort) {
        for push in graph.pushes.iter().filter(|push| is_reached[usize::from(push.before)]) {
            companions[usize::from(push.cell)][push.direction as usize].insert(push.other_box);
        }
    }
    companions
}

fn pairs_of(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    (0..cells.len()).flat_map(move |last| cells[..last].iter().map(move |&cell| [cell, cells[last]]))
}

impl<'a, const N: usize> Graph<'a, N> {
    fn new(map: &'a Map<N>) -> Self {
        let mut ranks = vec![0; 64 * N];
        let live = map.live.cells();
        live.iter().zip(0..).for_each(|(&cell, rank)| ranks[usize::from(cell)] = rank);
        let latest = vec![None; live.len() * (live.len() + 1) / 2];
        let regions = Vec::with_capacity(2 * latest.len());
        let pushes = Vec::with_capacity(4 * latest.len());
        Self { map, regions, pushes, ranks, latest }
    }

    fn pull_from_goals(map: &'a Map<N>, pulls: &Moves<N>, effort: &mut u64) -> Self {
        let mut graph = Self::new(map);
        for boxes in pairs_of(&map.goals.cells()) {
            let mut open = map.floor & !boxes.into_iter().collect::<Bits<N>>();
            while let Some(player) = open.first() {
                let number = graph.add(boxes, player, effort);
                open = open & !graph.regions[usize::from(number)].players;
            }
        }
        let mut after = 0;
        while let Some(&Region { boxes: [first, second], players, .. }) = graph.regions.get(usize::from(after)) {
            let boxes = Bits::single(first).toggled(second);
            Bits::for_each_of(pulls.in_reach(map, &boxes, &players), |direction, from| {
                let pull = pulls.make(map, boxes, from, Direction::ALL[direction]);
                let other_box = if from == first { second } else { first };
                let pair = [pull.cell, other_box];
                let before = graph.find(pair, pull.player).unwrap_or_else(|| graph.add(pair, pull.player, effort));
                let direction = pull.direction.opposite();
                graph.pushes.push(Push { before, after, cell: pull.cell, direction, other_box });
            });
            after += 1;
        }
        *effort += graph.pushes.len() as u64 * (20 + 4 * Bits::<N>::EFFORT);
        graph
    }

    /// Which regions the start leads to. `None` if two of its boxes cannot be solved even by themselves.
    fn push_from_start(&self, effort: &mut u64) -> Option<Vec<bool>> {
        let map = self.map;
        let mut is_reached = vec![false; self.regions.len()];
        // A folded search sets out from every mirror image of the start.
        for symmetry in map.symmetries.all() {
            for boxes in pairs_of(&symmetry.bits(&map.start.boxes).cells()) {
                is_reached[usize::from(self.find(boxes, symmetry.cell(map.start.player))?)] = true;
            }
        }
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            *effort += 2 * self.pushes.len() as u64;
            // They were found from the goals outward, so most lead on from those that come later.
            for push in self.pushes.iter().rev() {
                let is_new = is_reached[usize::from(push.before)] & !is_reached[usize::from(push.after)];
                is_reached[usize::from(push.after)] |= is_new;
                has_grown |= is_new;
            }
        }
        Some(is_reached)
    }

    #[inline(always)]
    fn place(&self, boxes: [Cell; 2]) -> usize {
        let [first, second] = boxes.map(|cell| usize::from(self.ranks[usize::from(cell)]));
        let row = first.max(second);
        row * (row + 1) / 2 + first.min(second)
    }

    #[inline(always)]
    fn find(&self, boxes: [Cell; 2], player: Cell) -> Option<Number> {
        let mut number = self.latest[self.place(boxes)]?;
        while !self.regions[usize::from(number)].players.contains(player) {
            number = self.regions[usize::from(number)].sibling?;
        }
        Some(number)
    }

    #[inline(always)]
    fn add(&mut self, boxes: [Cell; 2], player: Cell, effort: &mut u64) -> Number {
        let number = self.regions.len() as Number;
        let players = self.map.flood(Bits::single(player), &boxes.into_iter().collect(), effort);
        let place = self.place(boxes);
        let sibling = self.latest[place].replace(number);
        self.regions.push(Region { boxes, players, sibling });
        number
    }
}
