//! The open list of a feature-space search.
//!
//! Moves wait in buckets (FESS calls them cells), chosen by the features of the position that they start from, and the
//! buckets take turns. A line of play that looks best but is already lost therefore cannot use up all the time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::sokoban::finder::effort;

/// The features that identify a bucket. Lower is better, and they are compared in order.
pub(crate) type Coordinates = [i32; 3];

/// A priority queue of moves of type `M` for each bucket.
pub(crate) struct FeatureSpace<M> {
    /// The buckets, sorted by their coordinates.
    buckets: Vec<Bucket<M>>,
    /// The number of moves in all the buckets.
    queued: usize,
}

struct Bucket<M> {
    coordinates: Coordinates,
    /// The number of moves that have been taken from this bucket.
    turns: u64,
    moves: BinaryHeap<Reverse<M>>,
}

impl<M: Ord> FeatureSpace<M> {
    pub fn new() -> Self {
        Self { buckets: Vec::new(), queued: 0 }
    }

    pub fn add(&mut self, coordinates: Coordinates, moves: Vec<M>, effort: &mut u64) {
        let index = self.buckets.partition_point(|bucket| bucket.coordinates < coordinates);
        if self.buckets.get(index).is_none_or(|bucket| bucket.coordinates != coordinates) {
            self.buckets.insert(index, Bucket { coordinates, turns: 0, moves: BinaryHeap::new() });
        }
        self.queued += moves.len();
        *effort += effort::queue_moves(moves.len());
        self.buckets[index].moves.extend(moves.into_iter().map(Reverse));
    }

    /// Removes the smallest move of the bucket whose turn it is.
    ///
    /// A bucket's share of the turns is inversely proportional to its rank among the non-empty buckets. A new bucket
    /// has had no turns, so it is chosen until it catches up.
    pub fn pop(&mut self, effort: &mut u64) -> Option<M> {
        // Ranks start above 1, so that the best bucket gets only a little more than the second best.
        const FIRST_RANK: u64 = 4;
        *effort += effort::pop_move(self.buckets.len());
        let ranked = self.buckets.iter_mut().filter(|bucket| !bucket.moves.is_empty()).zip(FIRST_RANK..);
        let (bucket, _) = ranked.min_by_key(|(bucket, rank)| (bucket.turns + 1) * rank)?;
        bucket.turns += 1;
        self.queued -= 1;
        bucket.moves.pop().map(|Reverse(least)| least)
    }

    pub fn retain(&mut self, should_keep: impl Fn(&M) -> bool, effort: &mut u64) {
        *effort += effort::FILTER_MOVE * self.queued as u64;
        self.buckets.iter_mut().for_each(|bucket| bucket.moves.retain(|Reverse(queued)| should_keep(queued)));
        self.queued = self.buckets.iter().map(|bucket| bucket.moves.len()).sum();
    }

    /// Returns the approximate memory held, with half as much again for the heaps' spare capacity. `M` must have the
    /// same size on every platform, or work counts would differ.
    pub fn bytes(&self) -> u64 {
        (self.queued * size_of::<M>() * 3 / 2) as u64
    }
}
