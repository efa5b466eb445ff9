//! The plain breadth-first search. It defines "shortest", and every other search is tested against
//! it, so it knows only the rules: nothing is pruned and nothing is packed.

use crate::budget::Meter;
use crate::engine::{Engine, Proof};
use crate::reached::Reached;
use crate::rules::Position;
use crate::{Board, Direction, Metric};

pub(crate) struct Bfs {
    board: Board,
    metric: Metric,
    /// Every position reached, in order of depth.
    reached: Reached,
    /// Where the positions of each depth start in `reached`.
    layer_starts: Vec<usize>,
    /// The next position to expand.
    cursor: usize,
    pass: Pass,
}

/// The two passes over a layer.
#[derive(Clone, Copy)]
enum Pass {
    /// Looks for a win, and takes the steps that do not count: the walks, when pushes are counted.
    /// What they reach joins this layer.
    Free,
    /// Takes the steps that count. What they reach, from `layer_end` on, is the next layer.
    Counted { layer_end: usize },
}

impl Bfs {
    pub fn new(board: &Board, metric: Metric) -> Self {
        let mut reached = Reached::default();
        reached.insert(board.position.clone(), None);
        Self { board: board.clone(), metric, reached, layer_starts: vec![0], cursor: 0, pass: Pass::Free }
    }

    fn depth(&self) -> u32 {
        self.layer_starts.len() as u32 - 1
    }

    /// The positions of each complete layer, when every step counts.
    pub fn layers(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = &Position>> {
        let end = if let Pass::Counted { layer_end } = self.pass { layer_end } else { self.reached.len() };
        let ends = self.layer_starts.iter().skip(1).copied().chain([end]);
        self.layer_starts.iter().zip(ends).map(|(&start, end)| (start..end).map(|id| self.reached.position(id)))
    }

    fn expand(&mut self, counted: bool, meter: &mut Meter) {
        for direction in Direction::ALL {
            let mut next = self.reached.position(self.cursor).clone();
            let step = self.board.rules.step(&mut next, direction);
            if step.is_some_and(|step| step.counts(self.metric) == counted) {
                self.reached.insert(next, Some((self.cursor, direction)));
            }
        }
        meter.effort += 600 + 4 * self.board.position.pieces.len() as u64;
        meter.visited = self.reached.len() as u64;
    }
}

impl Engine for Bfs {
    fn tick(&mut self, meter: &mut Meter) -> Option<Proof> {
        match self.pass {
            Pass::Free if self.cursor < self.reached.len() => {
                if self.board.rules.is_won(self.reached.position(self.cursor)) {
                    return Some(Proof::Shortest {
                        directions: self.reached.path_to(self.cursor),
                        length: self.depth(),
                    });
                }
                if self.metric != Metric::Moves {
                    self.expand(false, meter);
                }
                self.cursor += 1;
            }
            Pass::Free => {
                self.pass = Pass::Counted { layer_end: self.cursor };
                self.cursor = self.layer_starts[self.depth() as usize];
            }
            Pass::Counted { layer_end } if self.cursor < layer_end => {
                self.expand(true, meter);
                self.cursor += 1;
            }
            Pass::Counted { layer_end } if layer_end == self.reached.len() => return Some(Proof::Unsolvable),
            Pass::Counted { layer_end } => {
                self.pass = Pass::Free;
                self.layer_starts.push(layer_end);
            }
        }
        None
    }

    fn lower_bound(&self) -> u32 {
        self.depth() + u32::from(matches!(self.pass, Pass::Counted { .. }))
    }

    fn bytes(&self) -> u64 {
        self.reached.bytes()
    }
}
