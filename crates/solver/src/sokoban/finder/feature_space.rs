//! The queue of a feature-space search. Moves wait in buckets, by the features of the position that they start
//! from, and the buckets take turns. So a line that looks best, and is lost, cannot use up all the time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Features, of which less is better and the first counts most.
pub(super) type Coordinates = [i32; 3];

pub(super) struct FeatureSpace<M> {
    /// Best first.
    buckets: Vec<Bucket<M>>,
    waiting: usize,
}

struct Bucket<M> {
    coordinates: Coordinates,
    turns: u64,
    moves: BinaryHeap<Reverse<M>>,
}

impl<M: Ord> FeatureSpace<M> {
    pub fn new() -> Self {
        Self { buckets: Vec::new(), waiting: 0 }
    }

    pub fn add(&mut self, coordinates: Coordinates, moves: Vec<M>, effort: &mut u64) {
        let place = self.buckets.partition_point(|bucket| bucket.coordinates < coordinates);
        if self.buckets.get(place).is_none_or(|bucket| bucket.coordinates != coordinates) {
            self.buckets.insert(place, Bucket { coordinates, turns: 0, moves: BinaryHeap::new() });
        }
        self.waiting += moves.len();
        *effort += 100 + 60 * moves.len() as u64;
        self.buckets[place].moves.extend(moves.into_iter().map(Reverse));
    }

    /// The least move of the bucket whose turn it is. A bucket's share of the turns falls with its rank, and a new
    /// one catches up first.
    pub fn pop(&mut self, effort: &mut u64) -> Option<M> {
        const FIRST_RANK: u64 = 4;
        *effort += 400 + 2 * self.buckets.len() as u64;
        let ranked = self.buckets.iter_mut().filter(|bucket| !bucket.moves.is_empty()).zip(FIRST_RANK..);
        let (bucket, _) = ranked.min_by_key(|(bucket, rank)| (bucket.turns + 1) * rank)?;
        bucket.turns += 1;
        self.waiting -= 1;
        bucket.moves.pop().map(|Reverse(least)| least)
    }

    pub fn is_empty(&self) -> bool {
        self.waiting == 0
    }

    pub fn retain(&mut self, keeps: impl Fn(&M) -> bool, effort: &mut u64) {
        *effort += 10 * self.waiting as u64;
        self.buckets.iter_mut().for_each(|bucket| bucket.moves.retain(|Reverse(waiting)| keeps(waiting)));
        self.waiting = self.buckets.iter().map(|bucket| bucket.moves.len()).sum();
    }

    /// A move must be of the same size on every platform.
    pub fn bytes(&self) -> u64 {
        (self.waiting * size_of::<M>() * 3 / 2) as u64
    }
}

pub(super) fn keep_least<T: Ord>(items: &mut Vec<T>, count: usize) {
    if items.len() > count {
        items.select_nth_unstable(count);
        items.truncate(count);
    }
}
