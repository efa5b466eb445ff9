//! What the searches of one way know between them.

use super::floor::Cell;
use super::hotspots::Hotspots;
use super::scene::Scene;
use super::tangles::Tangles;
use super::targets::Targets;
use super::tree::Tree;
use crate::sokoban::way::Way;

pub(super) struct Knowledge {
    pub targets: Targets,
    pub hotspots: Hotspots,
    pub tangles: Tangles,
    pub tree: Tree,
}

impl Knowledge {
    pub fn new(scene: &mut Scene, way: Way, targets: &[Cell], home: Option<Cell>) -> Self {
        Self {
            targets: Targets::new(scene, way, targets, home),
            hotspots: Hotspots::new(scene),
            tangles: Tangles::new(scene),
            tree: Tree::default(),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.targets.bytes() + self.hotspots.bytes() + self.tangles.bytes() + self.tree.bytes()
    }
}
