//! One feature-space search, after Shoham and Schaeffer's FESS, which pushes or pulls.
//!
//! A position weighs as much as the moves that led to it, and each bucket of the feature space plays its lightest move.

use std::collections::HashSet;

use fastrand::Rng;
use foldhash::fast::FixedState;

use super::feature_space::{Coordinates, FeatureSpace};
use super::features::{Features, Guide};
use super::floor::{Cell, PackedCell, moved};
use super::knowledge::Knowledge;
use super::menu::{Choice, Menu, Weighing};
use super::planner::Destination;
use super::scene::Scene;
use super::sides::Sides;
use super::tangles::Pattern;
use super::tree::Trip;

/// Most of a position's moves are never played, so only this many are queued at first.
const FIRST_BATCH: usize = 8;
/// One part in this many of the effort goes into learning deadlocks.
const LEARNING_SHARE: u64 = 4;

#[derive(Clone, Copy)]
pub(super) struct Temper {
    pub weighing: Weighing,
    /// Whether buckets differ by conflicts, and not by blocked loops.
    pub minds_conflicts: bool,
    /// Whether a position that is worse than an earlier one of its line goes in that one's bucket, and not its own.
    pub bears_detours: bool,
}

pub(super) struct FeatureSearch {
    guide: Guide,
    temper: Temper,
    nodes: Vec<Node>,
    /// Those of each node in turn.
    boxes: Vec<PackedCell>,
    seen: HashSet<u64, FixedState>,
    space: FeatureSpace<Move>,
    best: Option<(Features, usize)>,
    effort: u64,
    learning_effort: u64,
    /// The effort at which it last got less left to do.
    gained_at: u64,
}

struct Node {
    hash: u64,
    /// With the square that the last box went to.
    parent: Option<(u32, PackedCell)>,
    player: PackedCell,
    weight: u32,
    /// Of its bucket.
    coordinates: Coordinates,
    is_dead: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    weight: u32,
    features: Features,
    node: u32,
    trip: Trip,
    /// For the last move of a batch that leaves some out, how many of its node's have been queued.
    resumes_at: u32,
}

pub(super) enum Event {
    Nothing,
    /// A new position, by its hash.
    Reached {
        hash: u64,
        is_on_targets: bool,
    },
    Exhausted,
}

impl FeatureSearch {
    pub fn new(guide: Guide, temper: Temper) -> Self {
        Self {
            guide,
            temper,
            nodes: Vec::new(),
            boxes: Vec::new(),
            seen: HashSet::default(),
            space: FeatureSpace::new(),
            best: None,
            effort: 0,
            learning_effort: 0,
            gained_at: 0,
        }
    }

    pub fn start_from(&mut self, scene: &mut Scene, knowledge: &mut Knowledge, boxes: &[Cell], player: Cell) {
        let hash = scene.lay_out(boxes, player).hash;
        self.seen.insert(hash);
        knowledge.tree.plant(hash, boxes, player);
        let player = player as PackedCell;
        let root = Node { hash, parent: None, player, weight: 0, coordinates: [i32::MAX; 3], is_dead: false };
        self.admit(scene, knowledge, boxes, root);
    }

    /// Plays one move.
    pub fn advance(&mut self, scene: &mut Scene, knowledge: &mut Knowledge, random: &mut Rng) -> Event {
        let before = scene.effort;
        let Some(chosen) = self.space.pop(&mut scene.effort) else { return Event::Exhausted };
        let number = chosen.node as usize;
        if self.learning_effort * LEARNING_SHARE < self.effort {
            self.learn_from(scene, knowledge, number, random);
            self.learning_effort += scene.effort - before;
        }
        let event = if self.nodes[number].is_dead { Event::Nothing } else { self.play(scene, knowledge, chosen) };
        self.effort += scene.effort - before;
        event
    }

    pub fn is_exhausted(&self) -> bool {
        self.space.is_empty()
    }

    /// Whether it has come closer to its end in the later half of its time.
    pub fn is_gaining(&self) -> bool {
        self.effort < 2 * self.gained_at
    }

    /// The position that has come farthest.
    pub fn best(&self) -> Option<Destination> {
        let (_, number) = self.best?;
        Some(Destination { boxes: self.boxes_of(number), players: vec![self.nodes[number].player.into()] })
    }

    fn play(&mut self, scene: &mut Scene, knowledge: &mut Knowledge, chosen: Move) -> Event {
        let Move { weight, node, trip, resumes_at, .. } = chosen;
        let before = self.boxes_of(node as usize);
        let parent = &self.nodes[node as usize];
        let parent_hash = parent.hash;
        let coordinates = parent.coordinates;
        if resumes_at > 0 {
            scene.lay_out(&before, parent.player.into());
            if let Some(reach) = knowledge.targets.reach_in(scene) {
                self.expand(scene, knowledge, node as usize, &reach.live, resumes_at as usize);
            }
        }
        let boxes = moved(&before, trip.from.into(), trip.to.into());
        let hash = scene.lay_out(&boxes, trip.player.into()).hash;
        scene.effort += 250;
        if !self.seen.insert(hash) || knowledge.tangles.forbid(scene, trip.to.into(), trip.player.into()) {
            return Event::Nothing;
        }
        let child =
            Node { hash, parent: Some((node, trip.to)), player: trip.player, weight, coordinates, is_dead: false };
        if !self.admit(scene, knowledge, &boxes, child) {
            return Event::Nothing;
        }
        knowledge.tree.link(hash, parent_hash, trip);
        Event::Reached { hash, is_on_targets: knowledge.targets.hold(&boxes) }
    }

    /// Keeps and expands the scene's position, unless it is a deadlock.
    fn admit(&mut self, scene: &mut Scene, knowledge: &mut Knowledge, boxes: &[Cell], node: Node) -> bool {
        let Some(reach) = knowledge.targets.reach_in(scene) else { return false };
        self.boxes.extend(boxes.iter().map(|&cell| cell as PackedCell));
        self.nodes.push(node);
        self.expand(scene, knowledge, self.nodes.len() - 1, &reach.live, 0);
        true
    }

    /// Queues a node's best moves after those that are `queued` already.
    fn expand(&mut self, scene: &mut Scene, knowledge: &Knowledge, number: usize, live: &[Sides], queued: usize) {
        let batch_end = FIRST_BATCH + 3 * queued;
        let boxes = self.boxes_of(number);
        let node = &mut self.nodes[number];
        let menu = Menu { guide: &self.guide, knowledge, live, weighing: self.temper.weighing };
        let (here, choices) = menu.best(scene, &boxes, node.player.into(), batch_end + 1);
        let has_more = choices.len() > batch_end;
        let queue = |(Choice { weight, features, trip }, count)| {
            let resumes_at = if has_more && count == batch_end { count as u32 } else { 0 };
            Move { weight: node.weight + weight, features, node: number as u32, trip, resumes_at }
        };
        let moves = choices.into_iter().zip(1..=batch_end).skip(queued).map(queue).collect();

        let detail = if self.temper.minds_conflicts { here.conflicts } else { here.blocked_loops };
        let own = [here.left, here.regions, detail];
        node.coordinates = if self.temper.bears_detours { own.min(node.coordinates) } else { own };
        self.space.add(node.coordinates, moves, &mut scene.effort);
        if self.best.is_some_and(|(best, _)| here.left < best.left) {
            self.gained_at = self.effort;
        }
        self.best = self.best.into_iter().chain([(here, number)]).min();
    }

    fn learn_from(&mut self, scene: &mut Scene, knowledge: &mut Knowledge, number: usize, random: &mut Rng) {
        let player = self.nodes[number].player.into();
        scene.lay_out(&self.boxes_of(number), player);
        if let Some(pattern) = knowledge.tangles.learn(scene, &knowledge.targets, player, random) {
            self.bury(pattern);
            self.space.retain(|waiting| !self.nodes[waiting.node as usize].is_dead, &mut scene.effort);
            scene.effort += 15 * self.nodes.len() as u64;
        }
    }

    /// Marks the nodes that have completed a new pattern as dead, and all that came of them.
    fn bury(&mut self, pattern: &Pattern) {
        for number in 0..self.nodes.len() {
            let node = &self.nodes[number];
            let Some((parent, moved_to)) = node.parent else { continue };
            let completes_it = pattern.boxes.contains(&moved_to.into())
                && pattern.player_region[usize::from(node.player)]
                && pattern.boxes.iter().all(|&cell| self.packed_boxes_of(number).contains(&(cell as PackedCell)));
            self.nodes[number].is_dead |= completes_it || self.nodes[parent as usize].is_dead;
        }
    }

    fn packed_boxes_of(&self, number: usize) -> &[PackedCell] {
        let count = self.boxes.len() / self.nodes.len();
        &self.boxes[number * count..][..count]
    }

    fn boxes_of(&self, number: usize) -> Vec<Cell> {
        self.packed_boxes_of(number).iter().map(|&cell| cell.into()).collect()
    }

    pub fn bytes(&self) -> u64 {
        let stored = 48 * self.nodes.len() + 3 * self.boxes.len() + 16 * self.seen.len();
        stored as u64 + self.space.bytes() + self.guide.bytes()
    }
}
