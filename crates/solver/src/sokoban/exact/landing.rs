//! The step that moves a box: one shard sends it, and it lands in the table of another, or of the same.

use super::bits::{Bits, Cell};
use super::entries::{Id, Store};
use super::frontier::{Frontier, Gain, MAX_BATCH};
use super::key::Key;
use super::map::Map;
use super::moves::Moved;
use super::pruning::Rules;
use super::queue::BoxMove;
use super::slots::Slots;
use crate::game::solution::Metric;
use crate::grid::branchless::push_if;
use crate::sokoban::way::Way;

/// The result of a [`BoxMove`], folded and ready to look up.
#[derive(Clone, Copy)]
pub(super) struct Landing<const N: usize> {
    pub boxes: Bits<N>,
    pub hash: u32,
    pub player: Cell,
    moved_box: Cell,
}

impl<const N: usize> Landing<N> {
    #[inline(always)]
    fn new(key: &Key<N>, player: Cell, moved_box: Cell) -> Self {
        Self { boxes: key.boxes, hash: key.hash, player, moved_box }
    }

    pub fn as_moved(&self, map: &Map<N>, way: Way) -> Moved<N> {
        let direction = match way {
            Way::Push => map.direction(self.player, self.moved_box),
            Way::Pull => map.direction(self.moved_box, self.player),
        };
        Moved { boxes: self.boxes, player: self.player, cell: self.moved_box, direction }
    }
}

/// Makes the moves, and sorts the results that no pattern forbids by their shard. Returns the effort.
#[inline(never)]
pub(super) fn send<const N: usize>(
    Rules { map, patterns, goal_room, .. }: Rules<N>,
    store: &impl Store<N>,
    moves: &[BoxMove],
    own_shard: usize,
    outbox: &mut [Vec<Landing<N>>],
) -> u64 {
    let shards = outbox.len();
    if shards > 1 || moves.len() > 300 {
        moves.iter().for_each(|due| store.fetch(due.entry));
    }
    let districts = (shards > 1).then(|| map.districts());
    let symmetries = &map.symmetries;
    let is_symmetric = symmetries.all().len() > 1;
    let mut effort = 0;
    for &BoxMove { entry, cell, direction } in moves {
        let moved = patterns.moves.make(map, store.get(entry).boxes, cell, direction);
        let mut is_allowed = !patterns.forbid(&moved, &mut effort);
        if let Some(goal_room) = goal_room {
            is_allowed &= goal_room.allows_push(&{ moved.boxes }, cell, moved.cell);
        }
        let shard = districts.map_or(0, |districts| districts.shard_after(own_shard, cell, moved.cell, shards));
        if !is_symmetric {
            let key = Key::new(moved.boxes);
            push_if(&mut outbox[shard], is_allowed, Landing::new(&key, moved.player, moved.cell));
        } else if is_allowed {
            let (boxes, selection) = symmetries.fold(moved.boxes);
            let key = Key::new(boxes);
            for symmetry in symmetries.select(selection) {
                let landing = Landing::new(&key, symmetry.cell(moved.player), symmetry.cell(moved.cell));
                outbox[shard].push(landing);
            }
        }
    }
    let sent = outbox.iter().map(Vec::len).sum::<usize>() as u64;
    let making = moves.len() as u64 * (8 + 2 * Bits::<N>::EFFORT);
    effort + making + sent * (30 + 8 * Bits::<N>::EFFORT) * symmetries.all().len() as u64
}

/// Adds the landings to a table that has room for them all. Returns the effort of any free walking.
///
/// A lookup in a table that is out of the cache waits twice, for its slot and for its entry. Only loads that follow
/// each other closely overlap, so each kind has a loop of its own.
#[inline(never)]
pub(super) fn land<const N: usize>(
    Rules { map, patterns, metric, .. }: Rules<N>,
    slots: &mut Slots,
    store: &mut impl Store<N>,
    frontier: &mut Frontier<N>,
    landings: &[Landing<N>],
    misses_cache: bool,
) -> u64 {
    let moves = &patterns.moves;
    let mut effort = 0;
    let mut cursors = [0; MAX_BATCH];
    let mut entries = [0; MAX_BATCH];
    for batch in landings.chunks(Frontier::<N>::BATCH) {
        let entries = &mut entries[..batch.len()];
        if misses_cache {
            batch.iter().for_each(|landing| slots.fetch_home(landing.hash));
            for (place, landing) in batch.iter().enumerate() {
                (cursors[place], entries[place]) = slots.approach(landing.hash);
            }
            entries.iter().for_each(|&entry| store.fetch(entry));
            entries.iter().for_each(|&entry| frontier.fetch(entry));
        }
        let first_new = slots.len() as Id;
        for ((landing, entry), &cursor) in batch.iter().zip(&mut *entries).zip(&cursors) {
            let cursor = if misses_cache { cursor } else { slots.home(landing.hash) };
            *entry = slots.find_or_insert(store, &landing.boxes, landing.hash, cursor);
        }
        for entry in first_new..slots.len() as Id {
            store.note_targets(entry, |boxes| moves.targets(map, boxes));
        }
        for (&Landing { boxes, player, .. }, &entry) in batch.iter().zip(&*entries) {
            let targets = store.open_targets(entry, || moves.targets(map, &boxes));
            let mut squares = Bits::single(player);
            let is_new = (squares & store.get(entry).seen).is_empty();
            if metric == Metric::Pushes && is_new {
                squares = map.flood(squares, &boxes, &mut effort);
            }
            store.see(entry, squares);
            frontier.start_walking_if(is_new, entry);
            frontier.gain_if(!(squares & targets).is_empty(), Gain { entry, boxes, squares });
        }
        frontier.queue_box_moves(map, moves);
    }
    effort
}
