//! Box moves that no solution makes, recognized by a few boxes that they leave together.
//!
//! This file only stores and matches patterns. [`freeze`], [`pairs`](super::pairs) and
//! [`subproblem`](super::subproblem) find them, and say why they are sound.

use super::bits::{Bits, Cell};
use super::freeze;
use super::map::Map;
use super::moves::{Moved, Moves};
use super::pairs::Companions;
use crate::game::square::Direction;
use crate::grid::words::ones;
use crate::sokoban::way::Way;

/// A set of boxes in a trie of sets.
struct Node<const N: usize> {
    /// One more box on any of these cells completes a pattern.
    fatal: Bits<N>,
    /// One more box on any of these cells leads to another node. `children` is sorted by cell.
    branches: Bits<N>,
    children: Vec<(Cell, u32)>,
}

impl<const N: usize> Node<N> {
    const EMPTY: Self = Self { fatal: Bits::EMPTY, branches: Bits::EMPTY, children: Vec::new() };
}

/// The patterns of one [`Way`].
pub(super) struct Patterns<const N: usize> {
    /// Those that no pattern of one box forbids.
    pub moves: Moves<N>,
    /// The trie for a box that arrives on a cell in a direction. Node 0 stays empty.
    roots: Vec<[u32; 4]>,
    nodes: Vec<Node<N>>,
}

impl<const N: usize> Patterns<N> {
    /// Those that can be read off the map.
    pub fn new(map: &Map<N>, way: Way) -> Self {
        let moves = Moves::new(map, way);
        let movable = moves.movable;
        let mut patterns = Self { moves, roots: vec![[0; 4]; 64 * N], nodes: Vec::with_capacity(64 / N) };
        patterns.add_node();
        // On a huge board a node for every cell along a wall would cost more than it saves.
        if way == Way::Push && N <= 16 {
            freeze::for_each_pair(map, &movable, |cell, other| {
                let arrives = |way: &Direction| movable[*way as usize].contains(map.neighbor(cell, way.opposite()));
                for direction in Direction::ALL.into_iter().filter(arrives) {
                    let root = patterns.root(cell, direction as usize);
                    patterns.nodes[root as usize].fatal.insert(other);
                }
            });
        }
        patterns
    }

    /// Forbids each push, or the pull that undoes it, unless all the other boxes are among its companions.
    pub fn keep_to(&mut self, map: &Map<N>, companions: &Companions<N>) {
        for direction in Direction::ALL {
            let candidates = std::mem::replace(&mut self.moves.movable[direction as usize], Bits::EMPTY);
            candidates.for_each(|from| {
                let to = map.neighbor(from, direction);
                let allowed = match self.moves.way {
                    Way::Push => companions[usize::from(from)][direction as usize],
                    Way::Pull => companions[usize::from(to)][direction.opposite() as usize],
                };
                if !allowed.is_empty() {
                    self.moves.movable[direction as usize].insert(from);
                    let root = self.root(to, direction as usize);
                    self.nodes[root as usize].fatal |= !(allowed | Bits::single(to));
                }
            });
        }
    }

    pub fn bytes(&self) -> u64 {
        self.nodes.len() as u64 * (16 * N as u64 + 56)
    }

    #[inline(always)]
    pub fn forbid(&self, moved: &Moved<N>, effort: &mut u64) -> bool {
        let node = &self.nodes[self.roots[usize::from(moved.cell)][moved.direction as usize] as usize];
        let is_fatal = !(node.fatal & moved.boxes).is_empty();
        if (node.branches & moved.boxes).is_empty() {
            return is_fatal;
        }
        is_fatal || self.match_below(node, &{ moved.boxes }, effort)
    }

    fn match_below(&self, node: &Node<N>, boxes: &Bits<N>, effort: &mut u64) -> bool {
        let mut earlier = 0;
        for (&branches, &present) in node.branches.0.iter().zip(&boxes.0) {
            for bit in ones(branches & present) {
                *effort += 6 + 2 * Bits::<N>::EFFORT;
                let rank = earlier + (branches & ((1 << bit) - 1)).count_ones();
                let child = &self.nodes[node.children[rank as usize].1 as usize];
                if !(child.fatal & *boxes).is_empty()
                    || !(child.branches & *boxes).is_empty() && self.match_below(child, boxes, effort)
                {
                    return true;
                }
            }
            earlier += branches.count_ones();
        }
        false
    }

    /// Forbids the move, and its mirror images, wherever its boxes are among those on the board.
    pub fn insert(&mut self, map: &Map<N>, moved: &Moved<N>) {
        let from = map.neighbor(moved.cell, moved.direction.opposite());
        for symmetry in map.symmetries.all() {
            let others = symmetry.bits(&moved.boxes.toggled(moved.cell)).cells();
            self.insert_image(map, symmetry.cell(from), symmetry.cell(moved.cell), others);
        }
    }

    fn insert_image(&mut self, map: &Map<N>, from: Cell, to: Cell, mut others: Vec<Cell>) {
        let direction = map.direction(from, to) as usize;
        // Nearest first: most patterns have a box close by, so the trie stays narrow at its top.
        others.sort_by_key(|&other| map.distance(to, other));
        let Some(last) = others.pop() else {
            let movable = &mut self.moves.movable[direction];
            *movable = *movable & !Bits::single(from);
            return;
        };
        let root = self.root(to, direction);
        let leaf = others.into_iter().fold(root, |node, cell| self.child(node as usize, cell));
        self.nodes[leaf as usize].fatal.insert(last);
    }

    fn root(&mut self, cell: Cell, direction: usize) -> u32 {
        if self.roots[usize::from(cell)][direction] == 0 {
            self.roots[usize::from(cell)][direction] = self.add_node();
        }
        self.roots[usize::from(cell)][direction]
    }

    fn child(&mut self, node: usize, cell: Cell) -> u32 {
        match self.nodes[node].children.binary_search_by_key(&cell, |&(cell, _)| cell) {
            Ok(rank) => self.nodes[node].children[rank].1,
            Err(rank) => {
                let child = self.add_node();
                self.nodes[node].branches.insert(cell);
                self.nodes[node].children.insert(rank, (cell, child));
                child
            }
        }
    }

    fn add_node(&mut self) -> u32 {
        self.nodes.push(Node::EMPTY);
        (self.nodes.len() - 1) as u32
    }
}
