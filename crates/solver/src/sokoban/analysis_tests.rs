//! Tests counts and dead ends against brute force, which plays every step by the plain rules.

use std::collections::{BTreeSet, HashMap, HashSet};

use proptest::prelude::*;

use super::exact::{self, tuning::Tuning};
use super::testing::{Level, all_features, cluttered_levels, levels, small_levels, symmetric_levels, tunings};
use crate::board::play::Board;
use crate::game::facts::DeadEnds;
use crate::game::outcome::Limit;
use crate::game::solution::{Metric, Solution, Step};
use crate::game::square::Direction;
use crate::grid::geometry::Index;
use crate::grid::rules::Position;
use crate::search::options::{Algorithm, Options};
use crate::testing::{RacingExecutor, seeded};

/// A push, as the square that the player steps onto and the number of its direction.
type Push = (Index, usize);

/// Every position that can be reached, with the start first.
struct StateSpace {
    indexes: HashMap<Position, usize>,
    /// Each position's steps, as the next position and the push, if it is one. A won position has none.
    steps: Vec<Vec<(usize, Option<Push>)>>,
    wins: Vec<usize>,
}

impl StateSpace {
    fn of(board: &Board) -> Self {
        let mut space = Self { indexes: HashMap::from([(board.position.clone(), 0)]), steps: vec![], wins: vec![] };
        let mut positions = vec![board.clone()];
        while let Some(here) = positions.get(space.steps.len()).cloned() {
            space.wins.extend(here.is_won().then_some(space.steps.len()));
            let mut steps = Vec::new();
            for direction in Direction::ALL.into_iter().filter(|_| !here.is_won()) {
                let mut next = here.clone();
                let Some(step) = next.step(direction) else { continue };
                let index = *space.indexes.entry(next.position.clone()).or_insert(positions.len());
                steps.push((index, step.pushes.then_some((next.position.mover, direction as usize))));
                positions.extend((index == positions.len()).then_some(next));
            }
            space.steps.push(steps);
        }
        space
    }

    /// Returns each position's distance to the nearest of `ends`, or with `is_forward` from it.
    fn distances(&self, ends: &[usize], metric: Metric, is_forward: bool) -> Vec<Option<u32>> {
        let mut neighbors = vec![Vec::new(); self.steps.len()];
        for (from, steps) in self.steps.iter().enumerate() {
            for &(to, push) in steps {
                let (near, far) = if is_forward { (from, to) } else { (to, from) };
                neighbors[near].push((far, cost(push, metric)));
            }
        }
        let mut distances = vec![None; self.steps.len()];
        let mut pending = BTreeSet::from_iter(ends.iter().map(|&end| (0, end)));
        while let Some((distance, index)) = pending.pop_first() {
            if distances[index].is_none() {
                distances[index] = Some(distance);
                pending.extend(neighbors[index].iter().map(|&(far, cost)| (distance + cost, far)));
            }
        }
        distances
    }

    /// Lists the pushes of every shortest solution, by trying every step that keeps a win in reach.
    fn solutions(&self, metric: Metric) -> HashSet<Vec<Push>> {
        let to_win = self.distances(&self.wins, metric, false);
        let mut tried = HashSet::new();
        let mut pending = Vec::from_iter(to_win[0].map(|_| (0, Vec::new())));
        while let Some((index, pushes)) = pending.pop() {
            if tried.insert((index, pushes.clone())) {
                let is_shortest =
                    |&&(to, push): &&(usize, _)| to_win[to].map(|rest| rest + cost(push, metric)) == to_win[index];
                let extend = |&(to, push): &(usize, Option<Push>)| (to, [&pushes[..], push.as_slice()].concat());
                pending.extend(self.steps[index].iter().filter(is_shortest).map(extend));
            }
        }
        tried.into_iter().filter(|(index, _)| to_win[*index] == Some(0)).map(|(_, pushes)| pushes).collect()
    }
}

fn cost(push: Option<Push>, metric: Metric) -> u32 {
    u32::from(push.is_some() || metric == Metric::Moves)
}

fn pushes_of(board: &Board, solution: &Solution) -> Vec<Push> {
    let mut board = board.clone();
    let play =
        |step: &Step| board.step(step.direction)?.pushes.then_some((board.position.mover, step.direction as usize));
    solution.steps().iter().filter_map(play).collect()
}

impl Level {
    fn assert_counts_agree(&self) {
        let board = self.board();
        let space = StateSpace::of(&board);
        let (warehouse, position) = self.parse();
        for metric in [Metric::Moves, Metric::Pushes] {
            let expected = space.solutions(metric);
            let options = Options::new().metric(metric);
            let threaded = options.clone().executor(RacingExecutor::new(3));
            let mut analyses = vec![
                board.count_solutions(&options),
                board.count_solutions(&options.clone().algorithm(Algorithm::Bfs)),
            ];
            if !board.is_won() && board.obstacle().is_none() {
                let wide = Tuning { min_words: 3, ..Tuning::default() };
                let tuned = tunings().into_iter().chain([wide]).map(|tuning| (&options, tuning));
                let start = |(options, tuning)| {
                    board.count_with(exact::start_counting(&warehouse, &position, options, tuning), options)
                };
                analyses.extend(tuned.chain([(&threaded, all_features())]).map(start));
            }
            let first = board.search(&options).unwrap().finish();
            for (index, mut analysis) in analyses.into_iter().enumerate() {
                let count = analysis.finish().unwrap();
                assert_eq!(count.exact(), Some(expected.len() as u64), "{metric}, search {index}");
                let examples = HashSet::from_iter(count.examples.iter().map(|example| pushes_of(&board, example)));
                assert!(examples.is_subset(&expected) && examples.len() == expected.len().min(2));

                let Some(first) = first.solution() else { continue };
                let second = board.second_solution(first, &count);
                assert_eq!(second.is_some(), expected.len() > 1);
                if let Some(second) = second {
                    assert_eq!(second.length(metric), first.length(metric));
                    assert_ne!(pushes_of(&board, &second), pushes_of(&board, first));
                }
            }
        }
    }

    fn assert_dead_ends_agree(&self) {
        let board = self.board();
        let space = StateSpace::of(&board);
        let to_win = space.distances(&space.wins, Metric::Moves, false);
        let lost: Vec<_> = (0..to_win.len()).filter(|&index| to_win[index].is_none()).collect();
        let count = board.count_positions(&Options::new()).finish().unwrap();
        assert_eq!((count.reachable, count.lost), (to_win.len() as u64, lost.len() as u64));

        for metric in [Metric::Moves, Metric::Pushes] {
            let from_start = space.distances(&[0], metric, true);
            let nearest = lost.iter().filter_map(|&index| from_start[index]).min();
            let options = Options::new().metric(metric);
            for options in [options.clone().algorithm(Algorithm::Bfs), options.clone(), options.budget(150)] {
                let dead_ends = board.find_dead_end(&options).finish().unwrap();
                if let Some(route) = dead_ends.route() {
                    assert_eq!(to_win[space.indexes[&board.after(&route.to_string()).unwrap().position]], None);
                }
                match dead_ends {
                    DeadEnds::None => assert_eq!(nearest, None),
                    DeadEnds::Nearest(route) => assert_eq!(Some(route.length(metric)), nearest, "{metric}: {route}"),
                    cut_short => assert_eq!((cut_short.limit(), options.budget), (Some(Limit::Budget), 150)),
                }
            }
        }
    }
}

/// Generates rooms so narrow that a box may have no way to get stuck.
fn narrow_levels() -> impl Strategy<Value = Level> {
    levels((2..=8usize, 1..=3usize), vec![0, 1], 3)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn counts_agree_with_brute_force(level in prop_oneof![small_levels(), symmetric_levels(), cluttered_levels()]) {
        level.assert_counts_agree();
    }

    #[test]
    fn dead_ends_agree_with_brute_force(level in prop_oneof![small_levels(), symmetric_levels(), narrow_levels()]) {
        level.assert_dead_ends_agree();
    }
}

#[test]
fn mirrored_solutions_count_separately_and_other_walks_do_not() {
    let count = |rows: &[&str]| Level::of(rows).board().count_solutions(&Options::new()).finish().unwrap().exact();
    assert_eq!(count(&[".$@$."]), Some(2));
    assert_eq!(count(&["@    ", "     ", "  $ ."]), Some(1));
}

#[test]
fn the_nearest_dead_end_of_a_board_too_large_to_explore_is_proved() {
    let rows = [
        "            ",
        " $ $ $ $ $  ",
        "            ",
        "     @      ",
        "            ",
        " . . . . .  ",
        "            ",
    ];
    let mut analysis = Level::of(&rows).board().find_dead_end(&Options::new());
    let DeadEnds::Nearest(route) = analysis.finish().unwrap() else { panic!("a box is next to the edge") };
    assert_eq!(route.to_string(), "uU");
}
