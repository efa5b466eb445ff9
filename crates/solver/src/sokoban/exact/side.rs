//! One end of the search: breadth-first layers of pushes from the start, or of pulls from the goal.
//!
//! A table entry holds every player square seen with its boxes. One step of walking is therefore a
//! few shifts for all those squares at once, and only a step that moves a box needs a lookup.

use super::bits::{Bits, Cell};
use super::map::{BitPosition, Map};
use super::seeds::Subsets;
use super::symmetry::Selection;
use super::table::{Entry, Id, Key, Table};
use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::game::square::Direction;
use crate::grid::prefetch::prefetch;
use crate::grid::words::ones;
use crate::sokoban::way::Way;

/// A position just after a box has moved.
pub(super) struct Moved<const N: usize> {
    pub boxes: Bits<N>,
    pub player: Cell,
    /// Where the box now stands, and the way that it went.
    pub cell: Cell,
    pub direction: Direction,
}

/// A step that put the player on a square new to an entry. For a seed, `moved_box` is the player.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub entry: Id,
    pub player: Cell,
    pub moved_box: Cell,
}

/// A legal push or pull of the box on `cell`, not yet made.
#[derive(Clone, Copy)]
struct BoxMove {
    entry: Id,
    cell: Cell,
    direction: Direction,
}

/// The result of a [`BoxMove`], ready to look up.
struct Landing<const N: usize> {
    key: Key<N>,
    symmetries: Selection,
    player: Cell,
    moved_box: Cell,
}

/// What is left to do of the layer under way.
enum Phase {
    Seed(Subsets),
    Walk { next_group: usize },
    MoveBoxes,
}

pub(super) struct Side<const N: usize> {
    pub way: Way,
    pub origin: Option<BitPosition<N>>,
    pub table: Table<N>,
    /// A bit for each entry that gained a square in the latest layer, in groups of 64.
    pub active: Vec<u64>,
    /// Those of them that may have unseen floor within a step.
    walking: Vec<u64>,
    /// The arrivals of all layers, if kept, and where those of each complete layer end.
    arrivals: Option<Vec<Arrival>>,
    layer_ends: Vec<usize>,
    metric: Metric,
    /// For each direction, the cells that a box may move from.
    movable: [Bits<N>; 4],
    /// The box moves that lead into the layer under way, and those that lead out of it.
    due: Vec<BoxMove>,
    upcoming: Vec<BoxMove>,
    most_queued: usize,
    landings: Vec<Landing<N>>,
    /// What each entry of the group at hand gained by walking.
    newly_seen: Vec<Bits<N>>,
    frontier: u64,
    phase: Phase,
}

impl<const N: usize> Side<N> {
    /// How many lookups are made together.
    const BATCH: usize = if N <= 16 { 64 } else { 8 };
    /// How many groups of entries walk in one tick.
    const GROUPS: usize = 32usize.div_ceil(N);

    /// A search from every `boxes` of the boxes of `origin`, or else of the goals with the player anywhere.
    pub fn new(
        map: &Map<N>,
        way: Way,
        origin: Option<BitPosition<N>>,
        boxes: usize,
        metric: Metric,
        movable: [Bits<N>; 4],
    ) -> Self {
        let seeds = Subsets::new(origin.map_or(map.goals, |origin| origin.boxes).cells(), boxes);
        Self {
            way,
            origin,
            table: Table::new(),
            active: Vec::with_capacity(32),
            walking: Vec::with_capacity(32),
            arrivals: None,
            layer_ends: Vec::with_capacity(64),
            metric,
            movable,
            due: Vec::with_capacity(128),
            upcoming: Vec::with_capacity(128),
            most_queued: 0,
            landings: Vec::with_capacity(Self::BATCH),
            newly_seen: vec![Bits::EMPTY; 64],
            frontier: seeds.count(),
            phase: Phase::Seed(seeds),
        }
    }

    /// Keeps what is needed to rebuild a route.
    pub fn with_arrivals(self) -> Self {
        Self { arrivals: Some(Vec::with_capacity(512)), ..self }
    }

    pub fn forget_arrivals(&mut self) {
        self.arrivals = None;
    }

    pub fn has_arrivals(&self) -> bool {
        self.arrivals.is_some()
    }

    /// The depth of the last complete layer, or 0 before there is one.
    pub fn depth(&self) -> u32 {
        self.layer_ends.len().saturating_sub(1) as u32
    }

    /// A measure of what the next layer will cost. It is 0 only if nothing is left to find.
    pub fn frontier(&self) -> u64 {
        self.frontier
    }

    pub fn arrivals_at(&self, depth: u32) -> &[Arrival] {
        let start = depth.checked_sub(1).map_or(0, |before| self.layer_ends[before as usize]);
        self.arrivals.as_ref().map_or(&[], |all| &all[start..self.layer_ends[depth as usize]])
    }

    pub fn bytes(&self) -> u64 {
        let records = self.arrivals.as_ref().map_or(0, Vec::len) + 2 * self.most_queued.max(self.upcoming.len());
        self.table.bytes() + 8 * (records + 2 * self.active.len()) as u64
    }

    /// Does part of a layer, and returns whether that completed it. A box move is made only if
    /// `admit`, which counts its own effort, accepts the result.
    pub fn tick(&mut self, map: &Map<N>, meter: &mut Meter, admit: impl FnMut(&Moved<N>, &mut u64) -> bool) -> bool {
        let entries_before = self.table.entries.len();
        if let Phase::Walk { next_group } = self.phase {
            self.walk(map, next_group, meter);
        }
        let complete = match &mut self.phase {
            Phase::Seed(subsets) => {
                let boxes = subsets.next();
                boxes.inspect(|&boxes| self.seed(map, boxes, meter)).is_none()
            }
            Phase::Walk { .. } => false,
            Phase::MoveBoxes => {
                self.move_boxes(map, meter, admit);
                self.due.is_empty()
            }
        };
        meter.visited += (self.table.entries.len() - entries_before) as u64;
        if complete {
            self.end_layer(meter);
        }
        complete
    }

    fn end_layer(&mut self, meter: &mut Meter) {
        self.layer_ends.push(self.arrivals.as_ref().map_or(0, Vec::len));
        self.most_queued = self.most_queued.max(self.upcoming.len());
        std::mem::swap(&mut self.due, &mut self.upcoming);
        let active: u64 = self.active.iter().map(|group| u64::from(group.count_ones())).sum();
        self.frontier = active + 4 * self.due.len() as u64;
        self.phase = Phase::Walk { next_group: 0 };
        meter.effort += 50 + 2 * self.active.len() as u64;
    }

    fn seed(&mut self, map: &Map<N>, boxes: Bits<N>, meter: &mut Meter) {
        let (boxes, symmetries) = map.symmetries.fold(boxes);
        let key = Key::new(boxes);
        match self.origin {
            Some(BitPosition { player, .. }) => {
                self.land(map, &Landing { key, symmetries, player, moved_box: player }, meter)
            }
            // A level is won wherever the player stands.
            None => {
                let id = self.table.find_or_insert(&key);
                let unseen = map.floor & !boxes & !self.table.entries[id as usize].seen;
                self.discover(map, id, unseen);
            }
        }
        meter.effort += 100 + 20 * Bits::<N>::EFFORT;
    }

    /// Takes one step from every square of some active entries. The neighbors of all seen squares
    /// will do, since those of the older ones have been seen already.
    fn walk(&mut self, map: &Map<N>, first_group: usize, meter: &mut Meter) {
        if self.metric == Metric::Pushes {
            // Walking is free, and was done on arrival.
            self.active.fill(0);
            self.phase = Phase::MoveBoxes;
            return;
        }
        let end = self.active.len().min(first_group + Self::GROUPS);
        let packing = map.packing;
        let floor = map.floor;
        let mut walked = 0;
        for group in first_group..end {
            if let Some(&ahead) = self.walking.get(group + 2).filter(|_| self.table.is_large()) {
                ones(ahead).for_each(|member| self.table.prefetch_entry((group + 2) * 64 + member));
            }
            let mut active = 0;
            let mut walking = 0;
            let mut beside_box = 0;
            let entries = &mut self.table.entries[group * 64..];
            let newly_seen = &mut self.newly_seen[..64];
            for member in ones(self.walking[group]).map(|member| member % 64) {
                let Entry { boxes, seen } = &mut entries[member];
                let open = floor & !(*boxes | *seen);
                let new = packing.around(seen) & open;
                *seen |= new;
                newly_seen[member] = new;
                let next = packing.around(&new);
                active |= u64::from(!new.is_empty()) << member;
                walking |= u64::from(!(next & (open ^ new)).is_empty()) << member;
                beside_box |= u64::from(!(next & *boxes).is_empty()) << member;
                walked += 1;
            }
            (self.active[group], self.walking[group]) = (active, walking);
            for member in ones(beside_box) {
                let id = group * 64 + member;
                let new = self.newly_seen[member % 64];
                self.queue_box_moves(map, id as Id, &self.table.entries[id].boxes.clone(), &new);
            }
        }
        meter.effort += walked * (8 + 4 * Bits::<N>::EFFORT) + 10;
        self.phase = if end < self.active.len() { Phase::Walk { next_group: end } } else { Phase::MoveBoxes };
    }

    fn move_boxes(&mut self, map: &Map<N>, meter: &mut Meter, mut admit: impl FnMut(&Moved<N>, &mut u64) -> bool) {
        let mut landings = std::mem::take(&mut self.landings);
        for BoxMove { entry, cell: from, direction } in self.due.drain(self.due.len().saturating_sub(Self::BATCH)..) {
            let cell = map.neighbor(from, direction);
            let player = if self.way == Way::Push { from } else { map.neighbor(cell, direction) };
            let boxes = self.table.entries[entry as usize].boxes.toggled(from).toggled(cell);
            meter.effort += 8 + 2 * Bits::<N>::EFFORT;
            if admit(&Moved { boxes, player, cell, direction }, &mut meter.effort) {
                let (boxes, symmetries) = map.symmetries.fold(boxes);
                landings.push(Landing { key: Key::new(boxes), symmetries, player, moved_box: cell });
            }
        }
        if self.table.is_large() {
            self.due
                .iter()
                .rev()
                .take(Self::BATCH)
                .for_each(|next| prefetch(&self.table.entries[next.entry as usize].boxes));
        }
        meter.effort += landings.len() as u64 * (30 + 8 * Bits::<N>::EFFORT) * map.symmetries.all().len() as u64;
        self.table.prefetch(landings.iter().map(|landing| &landing.key));
        for landing in &landings {
            self.land(map, landing, meter);
        }
        landings.clear();
        self.landings = landings;
    }

    #[inline(always)]
    fn land(&mut self, map: &Map<N>, landing: &Landing<N>, meter: &mut Meter) {
        let id = self.table.find_or_insert(&landing.key);
        for symmetry in map.symmetries.select(landing.symmetries) {
            let player = symmetry.cell(landing.player);
            if self.table.entries[id as usize].seen.contains(player) {
                continue;
            }
            if let Some(arrivals) = &mut self.arrivals {
                arrivals.push(Arrival { entry: id, player, moved_box: symmetry.cell(landing.moved_box) });
            }
            let mut new = Bits::single(player);
            if self.metric == Metric::Pushes {
                new = flood(map, new, map.floor & !landing.key.boxes, meter);
            }
            self.discover(map, id, new);
        }
    }

    /// Adds unseen squares to an entry.
    #[inline(always)]
    fn discover(&mut self, map: &Map<N>, id: Id, new: Bits<N>) {
        let Entry { boxes, seen } = &mut self.table.entries[id as usize];
        *seen |= new;
        let boxes = *boxes;
        if id as usize / 64 == self.active.len() {
            self.active.push(0);
            self.walking.push(0);
        }
        self.active[id as usize / 64] |= 1 << (id % 64);
        self.walking[id as usize / 64] |= 1 << (id % 64);
        self.queue_box_moves(map, id, &boxes, &new);
    }

    /// Queues, for the next layer, every box move that a player on one of `players` can make.
    #[inline(always)]
    fn queue_box_moves(&mut self, map: &Map<N>, entry: Id, boxes: &Bits<N>, players: &Bits<N>) {
        // Spelled out, so that each direction is a constant and its shifts are a few instructions.
        let moves = [
            self.box_moves(map, boxes, players, Direction::Left),
            self.box_moves(map, boxes, players, Direction::Up),
            self.box_moves(map, boxes, players, Direction::Right),
            self.box_moves(map, boxes, players, Direction::Down),
        ];
        Bits::for_each_of(moves, |way, cell| {
            self.upcoming.push(BoxMove { entry, cell, direction: Direction::ALL[way] })
        });
    }

    /// The boxes that a player on one of `players` can move in `direction`.
    #[inline(always)]
    fn box_moves(&self, map: &Map<N>, boxes: &Bits<N>, players: &Bits<N>, direction: Direction) -> Bits<N> {
        let packing = map.packing;
        let back = direction.opposite();
        let next_is_free = !packing.shift(boxes, back);
        let in_reach = match self.way {
            Way::Push => packing.shift(players, direction) & next_is_free,
            Way::Pull => packing.shift(&(*players & next_is_free), back),
        };
        in_reach & *boxes & self.movable[direction as usize]
    }
}

/// All of `open` that can be walked to from `region`.
#[inline(always)]
fn flood<const N: usize>(map: &Map<N>, mut region: Bits<N>, open: Bits<N>, meter: &mut Meter) -> Bits<N> {
    loop {
        meter.effort += 2 * Bits::<N>::EFFORT;
        let wider = region | map.packing.around(&region) & open;
        if wider == region {
            return region;
        }
        region = wider;
    }
}
