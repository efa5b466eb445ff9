//! Makes a packing plan by unpacking: it starts with every box in place, and moves them the opposite way.
//!
//! A box that gets back to a square where one comes from, a source, leaves the floor. Where none can, boxes are
//! moved aside, by a feature-space search. Read backward, the positions on the way are the plan's stages.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use fastrand::Rng;
use foldhash::fast::FixedState;

use super::feature_space::{Coordinates, FeatureSpace, keep_least};
use super::floor::{Cell, PackedCell, moved};
use super::plan::Plan;
use super::scene::Scene;
use super::targets::{TargetSet, Targets, set_of};

/// Of a node's moves, only this many of the best are ever tried.
const MOST_MOVES: usize = 32;

/// Which sources a box may leave by. A plan that brings boxes from afar suits the nearer ones too.
#[derive(Clone, Copy)]
pub(super) struct Sourcing {
    /// The farthest of those that it could reach on an empty floor, and this many percent of the others.
    pub farthest: usize,
    /// Whether one source serves any number of boxes.
    pub is_reusable: bool,
}

/// Where a search is headed.
#[derive(Clone)]
pub(super) struct Destination {
    pub boxes: Vec<Cell>,
    /// A square of each region that the player may end in.
    pub players: Vec<Cell>,
}

pub(super) struct Planner {
    sourcing: Sourcing,
    is_packed: Vec<bool>,
    /// How far each square is from the destination.
    distances: Vec<i32>,
    nodes: Vec<Node>,
    /// The node that boxes are still leaving.
    unpacking: Option<Node>,
    /// The first nodes, yet to be tried.
    roots: Vec<Node>,
    seen: HashSet<u64, FixedState>,
    space: FeatureSpace<Move>,
    best: Option<(Coordinates, usize)>,
    stored_cells: usize,
}

struct Node {
    parent: Option<usize>,
    weight: u32,
    player: Cell,
    /// Its boxes, and then those that are left each time that some leave.
    layers: Vec<Vec<Cell>>,
    /// The numbers of the sources not used up, farthest first.
    sources: Vec<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    weight: u32,
    regions: i32,
    packed: i32,
    blocked_loops: i32,
    nearer_by: i32,
    node: u32,
    from: PackedCell,
    to: PackedCell,
    player: PackedCell,
}

impl Node {
    fn boxes(&self) -> &[Cell] {
        self.layers.last().expect("it has a first layer")
    }
}

impl Planner {
    /// With `random`, the sources' distances are blurred, for a plan unlike the last.
    pub fn new(
        scene: &mut Scene,
        sources: &Targets,
        destination: &Destination,
        sourcing: Sourcing,
        mut random: Option<&mut Rng>,
    ) -> Self {
        let distances = scene.distances(sources.way.opposite(), &destination.boxes);
        let distances: Vec<i32> = distances.into_iter().map(|distance| distance.unwrap_or(0).into()).collect();
        let mut blur = || 100 + random.as_mut().map_or(0, |random| random.i32(0..=50));
        let mut order: Vec<usize> = (0..sources.cells.len()).collect();
        order.sort_by_cached_key(|&number| Reverse(distances[sources.cells[number]] * blur()));
        let root = |&player| Node {
            parent: None,
            weight: 0,
            player,
            layers: vec![destination.boxes.clone()],
            sources: order.clone(),
        };
        Self {
            sourcing,
            is_packed: scene.floor.marks(&destination.boxes),
            distances,
            nodes: Vec::new(),
            unpacking: None,
            roots: destination.players.iter().map(root).collect(),
            seen: HashSet::default(),
            space: FeatureSpace::new(),
            best: None,
            stored_cells: 0,
        }
    }

    /// Does a little, and tells whether there is more to do.
    pub fn advance(&mut self, scene: &mut Scene, sources: &Targets) -> bool {
        if let Some(mut node) = self.unpacking.take() {
            if self.unpack_layer(scene, sources, &mut node) {
                self.unpacking = Some(node);
            } else {
                self.expand(scene, sources, node);
            }
            return true;
        }
        let is_complete = self.best.is_some_and(|([boxes, ..], _)| boxes == 0);
        let Some(node) = self.roots.pop().or_else(|| self.next_node(scene).filter(|_| !is_complete)) else {
            return false;
        };
        scene.effort += 400;
        if self.seen.insert(scene.lay_out(node.boxes(), node.player).hash) {
            scene.thaw(sources.way, &sources.reach.live);
            let is_unused_source = |&cell: &Cell| node.sources.iter().any(|&number| sources.cells[number] == cell);
            self.unpacking = scene.boxes().iter().all(is_unused_source).then_some(node);
        }
        true
    }

    /// Whether stopping now would waste a layer that is nearly free.
    pub fn is_unpacking(&self) -> bool {
        self.unpacking.is_some()
    }

    /// By way of the node with the fewest boxes left, or `None` if there is none at all.
    pub fn plan(&self, scene: &Scene) -> Option<Plan> {
        let (_, best) = self.best?;
        let path = std::iter::successors(Some(&self.nodes[best]), |node| node.parent.map(|parent| &self.nodes[parent]));
        let layers = path.flat_map(|node| node.layers.iter().rev().cloned()).filter(|layer| !layer.is_empty());
        Some(Plan::new(&scene.floor, std::iter::once(Vec::new()).chain(layers).collect()))
    }

    fn next_node(&mut self, scene: &mut Scene) -> Option<Node> {
        let chosen = self.space.pop(&mut scene.effort)?;
        let parent = &self.nodes[chosen.node as usize];
        Some(Node {
            parent: Some(chosen.node as usize),
            weight: chosen.weight,
            player: chosen.player.into(),
            layers: vec![moved(parent.boxes(), chosen.from.into(), chosen.to.into())],
            sources: parent.sources.clone(),
        })
    }

    /// Lets each box leave that can with all the others in place, and tells whether any did.
    fn unpack_layer(&self, scene: &mut Scene, sources: &Targets, node: &mut Node) -> bool {
        let boxes = node.boxes().to_vec();
        let mut staying = boxes.clone();
        scene.lay_out(&boxes, node.player);
        for &cell in &boxes {
            if let Some(place) = self.source_for(scene, sources, cell, &staying, &node.sources) {
                staying.retain(|&other| other != cell);
                if !self.sourcing.is_reusable {
                    node.sources.remove(place);
                }
            }
        }
        let has_changed = staying.len() < boxes.len();
        node.layers.extend(has_changed.then_some(staying));
        has_changed
    }

    /// The place among the `unused` sources of one that the box on `cell` can leave by.
    fn source_for(
        &self,
        scene: &mut Scene,
        sources: &Targets,
        cell: Cell,
        boxes: &[Cell],
        unused: &[usize],
    ) -> Option<usize> {
        let reach = &sources.reach;
        let can_move = scene.can_move(sources.way, cell, &reach.live);
        if !can_move && !sources.has(cell) {
            return None;
        }
        let mut places: Vec<usize> = (0..unused.len()).collect();
        places.retain(|&place| reach.targets[cell] & set_of(unused[place]) != 0);
        places.truncate(1 + places.len() * self.sourcing.farthest / 100);
        let farthest = sources.cells[unused[*places.first()?]];
        if can_move {
            scene.travel(sources.way, cell, &reach.live, |stop| stop == farthest);
        }
        places.retain(|&place| {
            let source = sources.cells[unused[place]];
            source == cell || can_move && scene.trips.reaches(source)
        });
        places.into_iter().find(|&place| {
            scene.effort += 100 + 30 * boxes.len() as u64;
            let others = unused.iter().filter(|&&number| number != unused[place]);
            let left: TargetSet = others.fold(0, |set, &number| set | set_of(number));
            let options = boxes.iter().filter(|&&other| other != cell).map(|&other| reach.targets[other] & left);
            self.sourcing.is_reusable || sources.can_match(&options.collect::<Vec<_>>())
        })
    }

    fn expand(&mut self, scene: &mut Scene, sources: &Targets, node: Node) {
        let floor = Arc::clone(&scene.floor);
        let live = &sources.reach.live;
        scene.lay_out(node.boxes(), node.player);
        let regions = 1 + scene.number_other_regions().len() as i32;
        let packed = node.boxes().iter().filter(|&&cell| self.is_packed[cell]).count() as i32;
        let mut moves = Vec::new();
        for &from in node.boxes() {
            if !scene.can_move(sources.way, from, live) {
                continue;
            }
            let origin = scene.trips_of(sources.way, from, live)[0];
            moves.extend(scene.trips.stops[1..].iter().map(|stop| Move {
                weight: node.weight + 1,
                regions: regions + i32::from(stop.effect.added_regions - origin.effect.added_regions),
                packed: packed - i32::from(self.is_packed[from]) + i32::from(self.is_packed[stop.cell]),
                blocked_loops: scene.trips.clusters.blocked_loops + i32::from(stop.effect.blocked_loops),
                nearer_by: self.distances[from] - self.distances[stop.cell],
                node: self.nodes.len() as u32,
                from: from as PackedCell,
                to: stop.cell as PackedCell,
                player: stop.player(&floor) as PackedCell,
            }));
        }
        // The best move to open the floor up, and the best to unpack a box, weigh nothing.
        let opening = moves.iter().enumerate().filter(|(_, it)| (it.regions, it.packed) < (regions, packed));
        let opening = opening.min_by_key(|&(_, it)| it).map(|(place, _)| place);
        let unpacking = moves.iter().enumerate().filter(|(_, it)| it.packed < packed);
        let unpacking = unpacking.min_by_key(|&(_, it)| it).map(|(place, _)| place);
        opening.into_iter().chain(unpacking).for_each(|place| moves[place].weight = node.weight);

        scene.effort += 30 * moves.len() as u64;
        keep_least(&mut moves, MOST_MOVES);

        let coordinates = [node.boxes().len() as i32, packed, regions];
        self.space.add(coordinates, moves, &mut scene.effort);
        self.best = self.best.into_iter().chain([(coordinates, self.nodes.len())]).min();
        self.stored_cells += node.sources.len() + node.layers.iter().map(Vec::len).sum::<usize>();
        self.nodes.push(node);
    }

    pub fn bytes(&self) -> u64 {
        (8 * self.stored_cells + 150 * self.nodes.len() + 16 * self.seen.len()) as u64 + self.space.bytes()
    }
}
