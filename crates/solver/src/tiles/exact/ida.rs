//! Iterative-deepening A*.
//!
//! **Why it is a proof.** A round tries every line of play that a [`Bound`] does not show to be
//! longer than the round's limit. If none wins, the shortest solution is longer. All solutions of a
//! board are odd or all are even, so the next limit is two more, and the first win is a shortest.
//!
//! It goes depth first by batches of positions, not by single ones. The lookups of a batch do not
//! depend on each other, so the processor waits for memory once for many of them.

use std::sync::Arc;

use super::detours::{self, Detours};
use crate::game::budget::Meter;
use crate::game::square::Direction;
use crate::grid::geometry::{Grid, Index};
use crate::grid::rules::{Position, Proof};
use crate::grid::words::ones;

/// A position, as the slide that led to it.
#[derive(Clone, Copy)]
pub(super) struct Node<E> {
    pub estimate: E,
    /// Its place in the layer before.
    pub parent: u16,
    /// The home of the tile that slid, and the square that it left.
    pub tile: Index,
    pub blank: Index,
    /// The way that the blank went.
    pub direction: Direction,
    history: detours::State,
}

/// Some of the positions at one depth.
pub(super) struct Layer<E> {
    pub nodes: Vec<Node<E>>,
    /// The pieces of each node's position, end to end. The one on its blank means nothing.
    pub pieces: Vec<Index>,
    expanded: usize,
    most: usize,
}

/// A lower bound on the steps left, kept up to date slide by slide. It must never exceed the true
/// number, must differ from it by an even number, and is 0 only at the goal.
pub(super) trait Bound: Send {
    type Estimate: Copy + Send;

    fn start(&self) -> Self::Estimate;

    fn value(estimate: &Self::Estimate) -> u32;

    /// A guess at the steps left, which only decides what is tried first.
    fn guess(estimate: &Self::Estimate) -> u32 {
        Self::value(estimate)
    }

    /// Updates the estimates that `children` have inherited, and keeps those of at most `most`.
    fn sift(&mut self, parents: &Layer<Self::Estimate>, children: &mut Vec<Node<Self::Estimate>>, most: u32);

    /// The effort of sifting one child.
    fn effort(&self) -> u64;
}

/// An [`Ida`] under any bound.
pub(super) trait Deepening: Send {
    fn tick(&mut self, meter: &mut Meter) -> Option<Proof>;

    /// No solution is shorter.
    fn limit(&self) -> u32;

    fn bytes(&self) -> u64;
}

pub(super) struct Ida<B: Bound> {
    bound: B,
    detours: Arc<Detours>,
    limit: u32,
    batch: usize,
    /// For each square, a bit for each direction that stays on the board.
    exits: Vec<u8>,
    offsets: [Index; 4],
    /// Each holds the children of one batch of the layer before. Those past `depth` are spent.
    layers: Vec<Layer<B::Estimate>>,
    depth: usize,
    /// The most nodes that each layer has had, added up.
    held: usize,
}

impl<B: Bound + 'static> Ida<B> {
    /// `limit` is a lower bound from an earlier search, or 0.
    pub fn boxed(grid: Grid, start: &Position, bound: B, detours: Arc<Detours>, limit: u32) -> Box<dyn Deepening> {
        let exits = |square| Direction::ALL.map(|way| u8::from(grid.neighbor(square, way).is_some()) << way as u8);
        let width = grid.width as Index;
        let estimate = bound.start();
        let root = Node {
            estimate,
            parent: 0,
            tile: 0,
            blank: start.mover,
            direction: Direction::Left,
            history: detours::START,
        };
        Box::new(Self {
            bound,
            detours,
            limit: limit.max(B::value(&estimate)),
            batch: (2048 / grid.area()).clamp(1, 128),
            exits: grid.indices().map(|square| exits(square).iter().sum()).collect(),
            offsets: [Index::MAX, width.wrapping_neg(), 1, width],
            layers: vec![Layer { nodes: vec![root], pieces: start.pieces.to_vec(), expanded: 0, most: 0 }],
            depth: 0,
            held: 1,
        })
    }

    fn area(&self) -> usize {
        self.exits.len()
    }

    /// Fills the next layer from the next batch of this one. Returns how many children it tried.
    fn expand(&mut self) -> usize {
        let area = self.area();
        if self.layers.len() == self.depth + 1 {
            self.layers.push(Layer { nodes: Vec::new(), pieces: Vec::new(), expanded: 0, most: 0 });
        }
        let [parents, children, ..] = &mut self.layers[self.depth..] else { unreachable!("a layer was just added") };
        let batch = parents.expanded..parents.nodes.len().min(parents.expanded + self.batch);
        (parents.expanded, children.expanded) = (batch.end, 0);
        children.nodes.clear();
        for (parent, node) in batch.clone().zip(&parents.nodes[batch]) {
            let choices = self.detours.after(node.history);
            for way in ones((self.exits[usize::from(node.blank)] & choices.allowed).into()).map(|way| way % 4) {
                let blank = node.blank.wrapping_add(self.offsets[way]);
                let tile = parents.pieces[parent * area + usize::from(blank)];
                let direction = Direction::ALL[way];
                let estimate = node.estimate;
                let history = choices.next[way];
                children.nodes.push(Node { estimate, parent: parent as u16, tile, blank, direction, history });
            }
        }
        let tried = children.nodes.len();
        self.held += tried.saturating_sub(children.most);
        children.most = children.most.max(tried);
        self.depth += 1;
        self.bound.sift(parents, &mut children.nodes, self.limit - self.depth as u32);
        if children.nodes.len() > self.batch {
            // The last round ends at its first win, so the likeliest children go in the first batch.
            children.nodes.sort_by_key(|child| B::guess(&child.estimate));
        }

        children.pieces.clear();
        for child in &children.nodes {
            let parent = usize::from(child.parent);
            let start = children.pieces.len();
            children.pieces.extend_from_slice(&parents.pieces[parent * area..][..area]);
            children.pieces[start + usize::from(parents.nodes[parent].blank)] = child.tile;
        }
        tried
    }

    /// The steps to the first node of the deepest layer.
    fn path(&self) -> Vec<Direction> {
        let mut place = 0;
        let step_back = |layer: &Layer<_>| {
            let node: &Node<_> = &layer.nodes[place];
            place = node.parent.into();
            node.direction
        };
        let mut directions: Vec<_> = self.layers[1..=self.depth].iter().rev().map(step_back).collect();
        directions.reverse();
        directions
    }
}

impl<B: Bound + 'static> Deepening for Ida<B> {
    fn tick(&mut self, meter: &mut Meter) -> Option<Proof> {
        match self.layers[..=self.depth].iter().rposition(|layer| layer.expanded < layer.nodes.len()) {
            Some(depth) => self.depth = depth,
            None => (self.depth, self.layers[0].expanded, self.limit) = (0, 0, self.limit + 2),
        }
        let tried = self.expand() as u64;
        meter.visited += tried;
        meter.effort += 100 + tried * (self.bound.effort() + self.area() as u64 / 16);
        // With no steps left, only the goal is within the bound.
        let won = self.depth as u32 == self.limit && !self.layers[self.depth].nodes.is_empty();
        won.then(|| Proof::Shortest { directions: self.path(), length: self.limit })
    }

    fn limit(&self) -> u32 {
        self.limit
    }

    fn bytes(&self) -> u64 {
        (self.held * (size_of::<Node<B::Estimate>>() + 2 * self.area())) as u64
    }
}

/// [`Vec::retain`] without a jump that the processor cannot predict.
#[inline(always)]
pub(super) fn keep<T: Copy>(items: &mut Vec<T>, wanted: impl Fn(&T) -> bool) {
    let mut kept = 0;
    for place in 0..items.len() {
        let stays = wanted(&items[place]);
        items[kept] = items[place];
        kept += usize::from(stays);
    }
    items.truncate(kept);
}
