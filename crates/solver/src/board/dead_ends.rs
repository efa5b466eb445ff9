//! Finds the nearest position of a board that cannot be won, and counts such positions.
//!
//! The plain search explores the positions in order of distance. That alone settles a small board, but on a large one
//! it shows neither that a position near the start is winnable nor that it is lost. So once it has expanded a position
//! with an obstacle, which proves that there is a dead end, each nearer position is *probed* by the kind's own search.
//!
//! **Why it is a proof.** Every position nearer than an expanded one has been reached by its best path. They are taken
//! from the nearest on, and one is passed over only if a probe has won it or a position that it leads to. The first
//! that a probe proves unsolvable is therefore the nearest dead end. If there is none, the one with the obstacle is.

use std::collections::VecDeque;

use super::game::WeightedBoard;
use super::play::Board;
use super::search::{Search, directions};
use crate::game::budget::{EFFORT_PER_UNIT, Meter};
use crate::game::error::GameError;
use crate::game::facts::{DeadEnds, PositionCount};
use crate::game::outcome::{Limit, Outcome};
use crate::game::solution::{Metric, Route};
use crate::search::analysis::Analysis;
use crate::search::analyzer::Analyzer;
use crate::search::engine::Engine;
use crate::search::executor::Threads;
use crate::search::exploration::{Exploration, Progress};
use crate::search::interner::Id;
use crate::search::options::{Algorithm, Options};
use crate::search::positions::PositionCounter;

/// The number of positions that are tested for an obstacle at each checkpoint. Most positions are lost once some are,
/// so a few tests are enough.
const OBSTACLE_TESTS: usize = 16;
/// The work that a probe does in one tick.
const PROBE_SLICE: u64 = 500;
/// The rough cost in nanoseconds of starting a probe, for each square of the board.
const PROBE_EFFORT_PER_SQUARE: u64 = 300;

impl Board {
    /// Creates a search for the nearest position that cannot be won, by the options' metric. [`Analysis`] has an
    /// example.
    ///
    /// [`Algorithm::Bfs`] only explores, with nothing pruned.
    pub fn find_dead_end(&self, options: &Options) -> Analysis<'static, DeadEnds> {
        let is_plain = options.algorithm == Algorithm::Bfs;
        if !is_plain && self.obstacle().is_some() {
            return Analysis::ended(DeadEnds::Nearest(Route::of_steps(Vec::new())));
        }
        // Every slide can be undone, so each position of a solvable tile board leads back to the start.
        if !is_plain && self.rules.is_solved_by_parity() {
            return Analysis::ended(DeadEnds::None);
        }
        // Any solution settles a probe. Without threads, the finder reports one after the same work on every machine.
        let probe_options = Options { threads: Threads::default(), ..options.clone() }
            .algorithm(Algorithm::Auto)
            .metric(Metric::Pushes)
            .also_find(true)
            .good_enough(Some(u32::MAX));
        let search = BoardDeadEnds {
            board: self.clone(),
            exploration: self.exploration(options.metric),
            probe_options: (!is_plain).then_some(probe_options),
            probes: None,
        };
        Analysis::new(search, options)
    }

    /// Creates a search that visits every position that can be reached from this one.
    pub fn count_positions(&self, options: &Options) -> Analysis<'static, PositionCount> {
        Analysis::new(PositionCounter(self.exploration(Metric::Moves)), options)
    }

    fn exploration(&self, metric: Metric) -> Exploration<WeightedBoard> {
        Exploration::new(WeightedBoard::new(self, metric).into_search(false))
    }
}

struct BoardDeadEnds {
    board: Board,
    exploration: Exploration<WeightedBoard>,
    /// The options of each probe, or `None` if the search only explores.
    probe_options: Option<Options>,
    /// The probes, which take over from the exploration.
    probes: Option<Probes>,
}

struct Probes {
    /// The position with the obstacle.
    dead_end: Id,
    /// The nearer positions that have not been passed over, in order. A running probe is of the first.
    nearer: VecDeque<Id>,
    is_winnable: Vec<bool>,
    running: Option<Search>,
    options: Options,
}

impl BoardDeadEnds {
    /// Replays the way to position `id` by the plain rules, and returns it with the board at its end.
    fn route_to(&self, id: Id) -> (Route, Board) {
        let mut board = self.board.clone();
        let named = self.exploration.route_to(id);
        let steps = board.play(&directions(&named)).expect("the search has played these steps");
        (Route::of_steps(steps), board)
    }

    fn explore(&mut self, meter: &mut Meter) -> Result<Option<DeadEnds>, GameError> {
        let progress = self.exploration.tick(meter)?;
        if progress == Progress::Searching {
            return Ok(None);
        }
        match self.exploration.first_lost() {
            Some(lost) if lost.is_nearest => return Ok(Some(DeadEnds::Nearest(self.route_to(lost.id).0))),
            None if progress == Progress::Ended => return Ok(Some(DeadEnds::None)),
            _ => {}
        }
        if let Some(options) = &self.probe_options
            && let Some(dead_end) = self.find_obstacle()
        {
            self.probes = Some(Probes {
                dead_end,
                nearer: self.exploration.in_order_before(dead_end).into(),
                is_winnable: self.exploration.winnable(),
                running: None,
                options: options.clone(),
            });
        }
        Ok(None)
    }

    /// Returns an expanded position that has an obstacle, if a sample has one.
    fn find_obstacle(&self) -> Option<Id> {
        let positions = self.exploration.positions();
        let sample = (0..positions as Id).step_by(positions.div_ceil(OBSTACLE_TESTS));
        sample.filter(|&id| self.exploration.is_expanded(id)).find(|&id| self.route_to(id).1.obstacle().is_some())
    }

    fn probe(&self, probes: &mut Probes, meter: &mut Meter) -> Option<DeadEnds> {
        let passed_over = probes.nearer.iter().take_while(|&&id| probes.is_winnable[id as usize]).count();
        probes.nearer.drain(..passed_over);
        let Some(&id) = probes.nearer.front() else { return Some(DeadEnds::Nearest(self.route_to(probes.dead_end).0)) };
        let search = probes.running.get_or_insert_with(|| {
            meter.effort += PROBE_EFFORT_PER_SQUARE * self.board.rules.grid().area() as u64;
            self.route_to(id).1.search(&probes.options).expect("every kind has this algorithm")
        });
        let earlier_work = search.work();
        let outcome = search.advance(PROBE_SLICE);
        // A tick in which only the finder ran is charged too, so that the budget limits the time.
        meter.effort += search.work().saturating_sub(earlier_work).max(u64::from(outcome.is_none()) * PROBE_SLICE)
            * EFFORT_PER_UNIT;
        if search.found().is_some() || matches!(outcome, Some(Outcome::Solved(_))) {
            self.exploration.mark_winnable(&mut probes.is_winnable, id);
            probes.running = None;
            return None;
        }
        Some(match outcome?.limit() {
            None => DeadEnds::Nearest(self.route_to(id).0),
            Some(limit) => DeadEnds::Found(self.route_to(probes.dead_end).0, limit),
        })
    }
}

impl Analyzer for BoardDeadEnds {
    type Answer = DeadEnds;

    fn tick(&mut self, meter: &mut Meter) -> Result<Option<DeadEnds>, GameError> {
        let Some(mut probes) = self.probes.take() else { return self.explore(meter) };
        let answer = self.probe(&mut probes, meter);
        self.probes = Some(probes);
        Ok(answer)
    }

    fn answer_at(&self, limit: Limit) -> DeadEnds {
        let with_obstacle = self.probes.as_ref().map(|probes| probes.dead_end);
        match with_obstacle.or_else(|| Some(self.exploration.first_lost()?.id)) {
            Some(id) => DeadEnds::Found(self.route_to(id).0, limit),
            None => DeadEnds::Undecided(limit),
        }
    }

    fn bytes(&self) -> u64 {
        let probe = self.probes.as_ref().and_then(|probes| probes.running.as_ref());
        self.exploration.search.bytes() + probe.map_or(0, Search::memory)
    }
}
