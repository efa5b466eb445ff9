//! A packing plan: the order in which to fill the targets, with the squares on which boxes must wait on the way.

use super::floor::{Cell, Floor};
use super::scene::Scene;

pub(super) struct Plan {
    stages: Vec<Stage>,
    /// Whether any stage has a box on each square.
    uses: Vec<bool>,
}

/// Boxes that stand on these squares have come this far, wherever the others are.
struct Stage {
    cells: Vec<Cell>,
    marks: Vec<bool>,
    /// The squares that the next stage adds, which may be filled in any order.
    next: Vec<Cell>,
    steps_left: i32,
}

/// How a position stands to each stage.
pub(super) struct Progress<'a> {
    plan: &'a Plan,
    /// The stages that lack one box at most, the latest first.
    within_reach: Vec<Standing>,
}

struct Standing {
    stage: usize,
    missing: i32,
    steps_left: i32,
}

impl Plan {
    /// The first of `stages` has no box, and the last has all.
    pub fn new(floor: &Floor, stages: Vec<Vec<Cell>>) -> Self {
        let uses = floor.marks(&stages.concat());
        let mut built: Vec<Stage> = Vec::new();
        for cells in stages.into_iter().rev() {
            let marks = floor.marks(&cells);
            let later = built.last();
            let next: Vec<Cell> = later.iter().flat_map(|it| &it.cells).copied().filter(|&it| !marks[it]).collect();
            let steps_left = later.map_or(0, |later| later.steps_left + next.len().max(1) as i32);
            built.push(Stage { cells, marks, next, steps_left });
        }
        built.reverse();
        Self { stages: built, uses }
    }

    pub fn progress(&self, scene: &mut Scene) -> Progress<'_> {
        let filled = |cells: &[Cell]| cells.iter().filter(|&&cell| !scene.is_free(cell)).count() as i32;
        let standing = |(number, stage): (usize, &Stage)| {
            let missing = stage.cells.len() as i32 - filled(&stage.cells);
            (missing <= 1).then(|| Standing {
                stage: number,
                missing,
                steps_left: stage.steps_left - filled(&stage.next),
            })
        };
        let within_reach = self.stages.iter().enumerate().rev().filter_map(standing).collect();
        scene.effort += (self.stages.len() * (10 + scene.boxes().len())) as u64;
        Progress { plan: self, within_reach }
    }

    pub fn bytes(&self) -> u64 {
        self.stages.iter().map(|stage| (stage.marks.len() + 8 * stage.cells.len()) as u64).sum()
    }
}

impl Progress<'_> {
    pub fn cares_about(&self, cell: Cell) -> bool {
        self.plan.uses[cell]
    }

    /// With a box taken `from` one square, and one put on another.
    pub fn steps_left(&self, from: Option<Cell>, to: Option<Cell>) -> i32 {
        let gain = |is_counted: &dyn Fn(Cell) -> bool| {
            i32::from(to.is_some_and(is_counted)) - i32::from(from.is_some_and(is_counted))
        };
        let stages = &self.plan.stages;
        let is_complete = |it: &&Standing| it.missing == gain(&|cell| stages[it.stage].marks[cell]);
        let latest = self.within_reach.iter().find(is_complete).expect("the first stage has no box");
        let Some(next) = stages.get(latest.stage + 1) else { return 0 };
        latest.steps_left - gain(&|cell| next.marks[cell] && !stages[latest.stage].marks[cell])
    }
}
