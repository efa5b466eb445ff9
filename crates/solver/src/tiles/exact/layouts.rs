//! The squares that a group's tiles can cover, and how one slide leads from layout to layout.
//!
//! A layout does not say which tile is where: [`orders`](super::orders) does. It does say which
//! pocket between the tiles holds the blank, since only a tile beside that pocket can move.

use std::ops::Range;

use indexmap::IndexSet;

use super::orders::MAX_TILES;
use crate::game::square::Direction;
use crate::grid::geometry::{Grid, Index};
use crate::search::executor::Threads;
use crate::search::tables::Builder;

/// A set of squares is one word.
pub(super) const MAX_AREA: usize = 64;

/// A layout's number.
pub(super) type Layout = u32;

/// A slide's result: a layout, and the rank that the tile has in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Edge(u32);

impl Edge {
    const BLOCKED: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn layout(self) -> Layout {
        self.0 / MAX_TILES as u32
    }

    #[inline(always)]
    pub fn rank(self) -> usize {
        self.0 as usize % MAX_TILES
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edges<'a> {
    tiles: usize,
    edges: &'a [[Edge; 4]],
}

impl Edges<'_> {
    #[inline(always)]
    pub fn of(&self, layout: Layout, rank: usize) -> &[Edge; 4] {
        &self.edges[layout as usize * self.tiles + rank]
    }
}

pub(super) struct Layouts {
    grid: Grid,
    pub tiles: usize,
    /// The covered squares and the blank's pocket.
    known: IndexSet<(u64, u64), foldhash::fast::FixedState>,
    /// For each layout and each rank, the edge for each way that the blank can move onto that tile.
    edges: Vec<[Edge; 4]>,
    ring_starts: Vec<usize>,
    /// The squares that have a neighbor to their right.
    not_rightmost: u64,
}

impl Layouts {
    pub fn len(&self) -> usize {
        self.known.len()
    }

    pub fn find(&self, covered: u64, blank: Index) -> Layout {
        self.known.get_index_of(&(covered, self.pocket(covered, blank))).expect("slides reach every layout") as Layout
    }

    pub fn covered(&self, layout: Layout) -> u64 {
        self.known[layout as usize].0
    }

    #[inline(always)]
    pub fn edges(&self) -> Edges<'_> {
        Edges { tiles: self.tiles, edges: &self.edges }
    }

    /// The layouts by their distance from the first. A slide always leads to the ring before or the one after.
    pub fn rings(&self) -> impl Iterator<Item = Range<usize>> {
        self.ring_starts.windows(2).map(|pair| pair[0]..pair[1]).filter(|ring| !ring.is_empty())
    }

    /// Every possible slide, with the rank that its tile has before it.
    pub fn slides(&self, layout: Layout) -> impl Iterator<Item = (usize, Direction, Edge)> {
        let ranks = self.edges[layout as usize * self.tiles..][..self.tiles].iter().enumerate();
        let all = ranks.flat_map(|(rank, edges)| Direction::ALL.map(|way| (rank, way, edges[way as usize])));
        all.filter(|&(.., edge)| edge != Edge::BLOCKED)
    }

    fn pocket(&self, covered: u64, blank: Index) -> u64 {
        let open = !covered & u64::MAX >> (64 - self.grid.area());
        let mut pocket = 1 << blank;
        loop {
            let sideways = (pocket & self.not_rightmost) << 1 | pocket >> 1 & self.not_rightmost;
            let wider = pocket | (sideways | pocket << self.grid.width | pocket >> self.grid.width) & open;
            if wider == pocket {
                return pocket;
            }
            pocket = wider;
        }
    }

    /// Adds the edges of the first layout that has none, and the layouts that they lead to.
    fn explore(&mut self) {
        let grid = self.grid;
        let layout = self.edges.len() / self.tiles;
        if self.ring_starts.last() == Some(&layout) {
            self.ring_starts.push(self.len());
        }
        let (covered, pocket) = self.known[layout];
        for from in grid.indices().filter(|square| covered >> square & 1 == 1) {
            let edges = Direction::ALL.map(|direction| {
                let to = grid.neighbor(from, direction.opposite()).filter(|to| pocket >> to & 1 == 1);
                to.map_or(Edge::BLOCKED, |to| {
                    let covered = covered ^ 1 << from ^ 1 << to;
                    let (layout, _) = self.known.insert_full((covered, self.pocket(covered, from)));
                    Edge((layout * MAX_TILES) as u32 + (covered & ((1 << to) - 1)).count_ones())
                })
            });
            self.edges.push(edges);
        }
    }
}

pub(super) struct LayoutsBuilder {
    layouts: Option<Layouts>,
    bytes: u64,
}

impl LayoutsBuilder {
    pub fn new(grid: Grid, tiles: usize) -> Self {
        let inner = grid.indices().filter(|&square| grid.neighbor(square, Direction::Right).is_some());
        let not_rightmost = inner.map(|square| 1 << square).sum();
        let mut layouts =
            Layouts { grid, tiles, known: IndexSet::default(), edges: Vec::new(), ring_starts: vec![0], not_rightmost };
        let first = (1 << tiles) - 1;
        layouts.known.insert((first, layouts.pocket(first, tiles as Index)));
        Self { layouts: Some(layouts), bytes: 0 }
    }
}

impl Builder for LayoutsBuilder {
    type Table = Layouts;

    fn tick(&mut self, _: &Threads, effort: &mut u64) -> Option<Layouts> {
        let layouts = self.layouts.as_mut()?;
        layouts.explore();
        *effort += 100 * layouts.tiles as u64;
        self.bytes = (48 * layouts.len() + 16 * layouts.edges.len()) as u64;
        self.layouts.take_if(|layouts| layouts.edges.len() == layouts.len() * layouts.tiles)
    }

    fn bytes(&self) -> u64 {
        self.bytes
    }
}
