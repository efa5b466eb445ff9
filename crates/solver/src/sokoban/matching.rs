//! Whether each box can be given a goal of its own.
//!
//! **Why it is a proof.** A box goes only where a lone box could be pushed, by a player who can always get behind
//! it, with the frozen boxes as walls. So if there are squares that such a box can never leave, and they hold more
//! boxes than goals, one of those boxes ends off a goal.
//!
//! The boxes flow to goals along augmenting paths, and where one cannot, the squares that it has tried are such a
//! set. Squares between which a box can go both ways count as one zone, which keeps a large level quick.

use super::warehouse::Warehouse;
use crate::game::square::Direction;
use crate::grid::geometry::Index;

const NO_ZONE: usize = usize::MAX;

/// Boxes that can reach too few goals between them.
pub(super) struct Surplus {
    pub boxes: Vec<Index>,
    pub goals: usize,
}

#[derive(Clone, Default)]
struct Zone {
    /// Those that have no goal yet.
    boxes: usize,
    free_goals: usize,
    passages: Vec<usize>,
}

/// A push that leads from one zone to another, or its undoing. The two are numbered 2n and 2n + 1.
struct Passage {
    to: usize,
    capacity: usize,
}

struct Network {
    zone_of: Vec<usize>,
    zones: Vec<Zone>,
    passages: Vec<Passage>,
    /// The passage by which the latest search entered each zone.
    entered_by: Vec<Option<usize>>,
    /// The zones that it entered.
    tried: Vec<usize>,
}

/// `boxes` are those that are not `frozen`.
pub(super) fn surplus(level: &Warehouse, boxes: &[Index], frozen: &[Index]) -> Option<Surplus> {
    let mut is_open: Vec<bool> = level.grid.indices().map(|square| level.in_room(square)).collect();
    frozen.iter().for_each(|&square| is_open[usize::from(square)] = false);
    let goals = level.grid.indices().filter(|&square| is_open[usize::from(square)] && level.is_goal(square));

    let mut network = Network::new(level, &is_open);
    boxes.iter().for_each(|&square| network.zone_at(square).boxes += 1);
    goals.clone().for_each(|square| network.zone_at(square).free_goals += 1);
    (0..network.zones.len()).find(|&zone| !network.drain(zone))?;

    let is_tried = |&square: &Index| network.entered_by[network.zone_of[usize::from(square)]].is_some();
    Some(Surplus { boxes: boxes.iter().copied().filter(is_tried).collect(), goals: goals.filter(is_tried).count() })
}

impl Network {
    fn new(level: &Warehouse, is_open: &[bool]) -> Self {
        let beside = |square, direction| level.grid.neighbor(square, direction).filter(|&it| is_open[usize::from(it)]);
        let mut zone_of = vec![NO_ZONE; is_open.len()];
        let mut zones = 0;
        let mut one_way_pushes = Vec::new();
        let mut pending = Vec::new();
        // A box that gets to any other square is lost.
        for first in level.grid.indices().filter(|&square| is_open[usize::from(square)] && level.is_live(square)) {
            if zone_of[usize::from(first)] != NO_ZONE {
                continue;
            }
            zone_of[usize::from(first)] = zones;
            pending.push(first);
            while let Some(from) = pending.pop() {
                let around = Direction::ALL.map(|direction| beside(from, direction));
                for direction in Direction::ALL.into_iter().filter(|it| around[it.opposite() as usize].is_some()) {
                    let Some(to) = around[direction as usize].filter(|&to| level.is_live(to)) else { continue };
                    if beside(to, direction).is_none() {
                        one_way_pushes.push((zones, to));
                    } else if std::mem::replace(&mut zone_of[usize::from(to)], zones) == NO_ZONE {
                        pending.push(to);
                    }
                }
            }
            zones += 1;
        }

        let mut links: Vec<_> = one_way_pushes.iter().map(|&(from, to)| (from, zone_of[usize::from(to)])).collect();
        links.sort_unstable();
        links.dedup();
        let mut network = Self {
            zone_of,
            zones: vec![Zone::default(); zones],
            passages: Vec::new(),
            entered_by: vec![None; zones],
            tried: Vec::new(),
        };
        for (from, to) in links {
            network.add_passage(from, Passage { to, capacity: is_open.len() });
            network.add_passage(to, Passage { to: from, capacity: 0 });
        }
        network
    }

    fn add_passage(&mut self, from: usize, passage: Passage) {
        self.zones[from].passages.push(self.passages.len());
        self.passages.push(passage);
    }

    fn zone_at(&mut self, square: Index) -> &mut Zone {
        &mut self.zones[self.zone_of[usize::from(square)]]
    }

    /// Whether all the boxes of `source` find goals.
    fn drain(&mut self, source: usize) -> bool {
        while self.zones[source].boxes > 0 {
            let Some(sink) = self.nearest_free_goal(source) else { return false };
            let mut path = Vec::new();
            let mut zone = sink;
            while let Some(passage) = self.entered_by[zone].filter(|_| zone != source) {
                path.push(passage);
                zone = self.passages[passage ^ 1].to;
            }
            let wanted = self.zones[source].boxes.min(self.zones[sink].free_goals);
            let flow = path.iter().map(|&passage| self.passages[passage].capacity).fold(wanted, usize::min);
            for passage in path {
                self.passages[passage].capacity -= flow;
                self.passages[passage ^ 1].capacity += flow;
            }
            self.zones[source].boxes -= flow;
            self.zones[sink].free_goals -= flow;
        }
        true
    }

    fn nearest_free_goal(&mut self, source: usize) -> Option<usize> {
        self.tried.drain(..).for_each(|zone| self.entered_by[zone] = None);
        self.entered_by[source] = Some(0);
        self.tried.push(source);
        let mut visited = 0;
        while let Some(&zone) = self.tried.get(visited) {
            if self.zones[zone].free_goals > 0 {
                return Some(zone);
            }
            for &number in &self.zones[zone].passages {
                let Passage { to, capacity } = self.passages[number];
                if capacity > 0 && self.entered_by[to].is_none() {
                    self.entered_by[to] = Some(number);
                    self.tried.push(to);
                }
            }
            visited += 1;
        }
        None
    }
}
