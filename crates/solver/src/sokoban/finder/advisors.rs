//! Picks the few trips of a position that look like progress. The search plays those at no cost, and so follows
//! a promising line to its end before it tries the hundreds of others.

use super::features::Features;

/// Ranks a position that it likes better than the one before.
type Advisor = fn(before: &Features, after: &Features) -> Option<[i32; 2]>;

const ADVISORS: [Advisor; 4] = [packing, connectivity, loops, hotspots];

fn packing(before: &Features, after: &Features) -> Option<[i32; 2]> {
    (after.left < before.left && after.regions <= before.regions).then_some([0, 0])
}

fn connectivity(before: &Features, after: &Features) -> Option<[i32; 2]> {
    (after.regions < before.regions && after.left <= before.left).then_some([after.regions, 0])
}

fn loops(before: &Features, after: &Features) -> Option<[i32; 2]> {
    let is_better = after.blocked_loops < before.blocked_loops;
    (is_better && does_no_harm(before, after)).then_some([after.blocked_loops, after.regions])
}

fn hotspots(before: &Features, after: &Features) -> Option<[i32; 2]> {
    let is_better = after.conflicts < before.conflicts && after.blocked_loops <= before.blocked_loops;
    (is_better && does_no_harm(before, after)).then_some([after.conflicts, after.regions])
}

fn does_no_harm(before: &Features, after: &Features) -> bool {
    after.left <= before.left && after.regions <= before.regions
}

/// Hears a position's trips one by one.
pub(super) struct Panel<T> {
    before: Features,
    favorites: [Option<([i32; 2], Features, T)>; ADVISORS.len()],
    /// The best trip of each box that fences a region off.
    doors: Vec<(Features, T)>,
}

impl<T: Copy + Ord> Panel<T> {
    pub fn new(before: Features) -> Self {
        Self { before, favorites: [None; ADVISORS.len()], doors: Vec::new() }
    }

    #[inline(always)]
    pub fn hear(&mut self, after: Features, trip: T) {
        if !does_no_harm(&self.before, &after) {
            return;
        }
        for (advisor, favorite) in ADVISORS.iter().zip(&mut self.favorites) {
            if let Some(rank) = advisor(&self.before, &after)
                && favorite.is_none_or(|favorite| (rank, after, trip) < favorite)
            {
                *favorite = Some((rank, after, trip));
            }
        }
    }

    pub fn has_packing_advice(&self) -> bool {
        self.favorites[0].is_some()
    }

    pub fn hear_door(&mut self, after: Features, trip: T) {
        self.doors.extend(does_no_harm(&self.before, &after).then_some((after, trip)));
    }

    /// Each advisor's favorite, and one more that opens a door, if only to close another.
    pub fn advice(self) -> Vec<(Features, T)> {
        let mut advice: Vec<_> = self.favorites.into_iter().flatten().map(|(_, after, trip)| (after, trip)).collect();
        advice.extend(self.doors.into_iter().filter(|door| !advice.contains(door)).min());
        advice.sort_unstable();
        advice.dedup();
        advice
    }
}
