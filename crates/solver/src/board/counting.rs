//! Counts a board's shortest solutions with the chosen algorithm, and checks the examples by replaying them.

use super::game::WeightedBoard;
use super::kind::Kind;
use super::play::Board;
use super::pushes::PushGame;
use super::search::{NEVER_FAILS, directions};
use crate::game::budget::Meter;
use crate::game::error::GameError;
use crate::game::facts::SolutionCount;
use crate::game::outcome::Limit;
use crate::game::rules::Game;
use crate::game::solution::{Metric, Solution, Step};
use crate::game::square::{Direction, Square};
use crate::grid::rules::{CountingSearch, PathCount};
use crate::search::analysis::Analysis;
use crate::search::analyzer::Analyzer;
use crate::search::best_first::BestFirst;
use crate::search::counting::Counting;
use crate::search::engine::Engine;
use crate::search::mode::Extent;
use crate::search::options::{Algorithm, Options};
use crate::{sokoban, tiles};

impl Board {
    /// Creates a search that counts the shortest solutions from this position. [`Analysis`] has an example.
    ///
    /// [`Algorithm::Bfs`] counts with nothing pruned. Every other algorithm counts with the kind's fastest search.
    pub fn count_solutions(&self, options: &Options) -> Analysis<'static, SolutionCount> {
        let metric = self.kind().metric(options.metric);
        let engine = match options.algorithm {
            Algorithm::Bfs if self.kind().descriptor().has_pushes => {
                PlainCount::boxed(PushGame { board: self.clone(), metric }.into_search())
            }
            Algorithm::Bfs => PlainCount::boxed(WeightedBoard::new(self, metric).into_search(false)),
            _ if self.is_won() => {
                let examples = Vec::from_iter(self.replay_directions(&[]));
                return Analysis::ended(SolutionCount { count: 1, limit: None, examples });
            }
            _ if self.obstacle().is_some() => return Analysis::ended(SolutionCount::NONE),
            _ => match self.kind() {
                Kind::Sokoban => sokoban::counting_search(&*self.rules, &self.position, options),
                Kind::Tiles => tiles::counting_search(self.rules.grid(), &self.position, options),
            },
        };
        self.count_with(engine, options)
    }

    pub(crate) fn count_with(&self, engine: CountingSearch, options: &Options) -> Analysis<'static, SolutionCount> {
        let metric = self.kind().metric(options.metric);
        Analysis::new(ReplayCheckedCount { engine, board: self.clone(), metric }, options)
    }

    /// Returns one of the count's examples that is not the same solution as `first`, which must be a shortest one.
    ///
    /// The result has the very steps of `first` up to the last push that the two have in common.
    pub fn second_solution(&self, first: &Solution, count: &SolutionCount) -> Option<Solution> {
        let first_moves = self.deciding_steps(first);
        count.examples.iter().find_map(|example| {
            let other_moves = self.deciding_steps(example);
            let pairs = first_moves.iter().zip(&other_moves);
            let shared = pairs.clone().position(|(one, other)| one.action != other.action)?;
            let (kept, skipped) = pairs.take(shared).next_back().map_or((0, 0), |(one, other)| (one.end, other.end));
            let steps = first.steps()[..kept].iter().chain(&example.steps()[skipped..]);
            self.replay_directions(&Vec::from_iter(steps.map(|step| step.direction))).ok()
        })
    }

    /// Returns the steps by which solutions differ: the pushes of a Sokoban, and every step of another kind.
    fn deciding_steps(&self, solution: &Solution) -> Vec<DecidingStep> {
        let has_pushes = self.kind().descriptor().has_pushes;
        let mut board = self.clone();
        let play = |(index, step): (usize, &Step)| {
            board.step(step.direction);
            (step.pushes || !has_pushes)
                .then(|| DecidingStep { action: (board.player(), step.direction), end: index + 1 })
        };
        solution.steps().iter().enumerate().filter_map(play).collect()
    }
}

struct DecidingStep {
    /// The square that the mover steps onto, and the step's direction.
    action: (Square, Direction),
    /// The number of the solution's steps up to and including this one.
    end: usize,
}

/// Wraps a counting search, and replays its examples under the plain rules before reporting them.
struct ReplayCheckedCount {
    engine: CountingSearch,
    board: Board,
    metric: Metric,
}

impl Analyzer for ReplayCheckedCount {
    type Answer = SolutionCount;

    /// Panics if an example fails to replay or has the wrong length, which is a bug in the engine.
    fn tick(&mut self, meter: &mut Meter) -> Result<Option<SolutionCount>, GameError> {
        let Some(PathCount { count, length, examples }) = self.engine.tick(meter) else { return Ok(None) };
        let replay = |directions: &Vec<Direction>| {
            let solution = self.board.replay_directions(directions).expect("a count's example replays");
            assert_eq!(solution.length(self.metric), length, "an example is as long as the proof says");
            solution
        };
        Ok(Some(SolutionCount { count, limit: None, examples: examples.iter().map(replay).collect() }))
    }

    fn answer_at(&self, limit: Limit) -> SolutionCount {
        SolutionCount::undecided(limit)
    }

    fn bytes(&self) -> u64 {
        self.engine.bytes()
    }

    fn shared_bytes(&self) -> u64 {
        self.engine.shared_bytes()
    }
}

/// Adapts the plain search's count to the interface of a kind's counting search.
struct PlainCount<G: Game>(Counting<G>);

impl<G: Game + 'static> PlainCount<G> {
    fn boxed(search: BestFirst<G>) -> CountingSearch {
        Box::new(Self(Counting::new(search.with_extent(Extent::AllSolutions { budget: u64::MAX }))))
    }
}

impl<G: Game> Engine for PlainCount<G> {
    type End = PathCount;

    fn tick(&mut self, meter: &mut Meter) -> Option<PathCount> {
        self.0.tick(meter)?.expect(NEVER_FAILS);
        let SolutionCount { count, examples, .. } = self.0.solutions.take()?;
        let length = examples.first().map_or(0, |named| named.length(Metric::Moves));
        Some(PathCount { count, length, examples: examples.iter().map(|named| directions(named.route())).collect() })
    }

    fn lower_bound(&self) -> u32 {
        self.0.lower_bound()
    }

    fn bytes(&self) -> u64 {
        self.0.bytes()
    }
}
