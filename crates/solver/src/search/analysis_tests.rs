//! Tests counts, dead ends and bypasses on seeded random graphs, against brute force that shares no code with them.

use std::collections::{BTreeMap, HashSet};

use proptest::prelude::*;
use proptest::strategy::ValueTree;

use super::analysis::Analysis;
use super::game_search::GameSearch;
use super::options::{Algorithm, Options};
use super::replay::{play, replay};
use super::test_graph::Graph;
use super::without::Without;
use crate::game::error::{GameError, GameFault};
use crate::game::facts::{DeadEnds, MAX_SOLUTIONS, SolutionCount};
use crate::game::outcome::Limit;
use crate::game::rules::{Game, Move};
use crate::game::solution::{Metric, Route};
use crate::testing::{answer, seeded};

/// A path's cost, and its number of free moves.
type PathCost = (u32, u32);

impl Graph {
    /// Returns, for each reachable node, its best path cost and the number of paths with that cost. It extends all
    /// paths by one move at a time, and drops those that are worse than one already seen.
    fn best_paths(&self) -> BTreeMap<usize, (PathCost, u128)> {
        let mut best: BTreeMap<usize, (PathCost, u128)> = BTreeMap::new();
        let mut layer = BTreeMap::from([((0, (0, 0)), 1_u128)]);
        while !layer.is_empty() {
            for ((node, path_cost), paths) in std::mem::take(&mut layer) {
                let known = best.entry(node).or_insert((path_cost, 0));
                if path_cost > known.0 {
                    continue;
                }
                *known = (path_cost, paths.saturating_add(if path_cost == known.0 { known.1 } else { 0 }));
                for &(next, cost) in self.edges[node].iter().filter(|_| !self.wins.contains(&node)) {
                    let sum =
                        layer.entry((next, (path_cost.0 + cost, path_cost.1 + u32::from(cost == 0)))).or_insert(0);
                    *sum = sum.saturating_add(paths);
                }
            }
        }
        best
    }

    fn count_by_brute_force(&self) -> u64 {
        let wins: Vec<_> = self.best_paths().into_iter().filter(|(node, _)| self.wins.contains(node)).collect();
        let least = wins.iter().map(|&(_, (path_cost, _))| path_cost).min();
        let best = wins.iter().filter(|&&(_, (path_cost, _))| Some(path_cost) == least);
        best.fold(0, |sum, &(_, (_, paths))| paths.saturating_add(sum)).min(MAX_SOLUTIONS.into()) as u64
    }

    /// Returns the best path cost of each reachable node that cannot be won.
    fn lost_by_brute_force(&self) -> BTreeMap<usize, PathCost> {
        let costs = self.costs_to_win();
        let lost = self.best_paths().into_iter().filter(|&(node, _)| costs[node].is_none());
        lost.map(|(node, (path_cost, _))| (node, path_cost)).collect()
    }

    fn count(&self, options: &Options) -> Result<SolutionCount, GameError> {
        let mut search = GameSearch::counting(self, options);
        let limit = search.finish()?.limit();
        Ok(search.solutions().cloned().or(limit.map(SolutionCount::undecided)).unwrap())
    }

    /// Returns the node that a route leads to, and its path cost.
    fn follow(&self, route: &Route) -> (usize, PathCost) {
        let played = play(self, &route.moves()).unwrap();
        let free_moves = played.costs_left.windows(2).filter(|pair| pair[0] == pair[1]).count();
        assert_eq!(played.costs_left[0], route.length(Metric::Moves));
        (played.states.last().unwrap().0, (played.costs_left[0], free_moves as u32))
    }
}

/// Generates the usual graphs, and ones in which every node but one has a way back, so that few are lost.
fn graphs() -> impl Strategy<Value = Graph> {
    any::<(u64, bool)>().prop_map(|(seed, is_forgiving)| {
        let mut graph = Graph::random(seed);
        if is_forgiving {
            let trap = (seed % 300) as usize;
            graph.edges.iter_mut().enumerate().for_each(|(node, moves)| moves.push((node / 2, 1)));
            graph.edges.get_mut(trap).into_iter().for_each(Vec::clear);
            graph.bounds = graph.costs_to_win().iter().map(|cost| cost.unwrap_or(u32::MAX)).collect();
        }
        graph
    })
}

fn both_algorithms() -> [Options; 2] {
    [Algorithm::Auto, Algorithm::Bfs].map(|algorithm| Options::new().algorithm(algorithm))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn counts_agree_with_brute_force(graph in graphs()) {
        let expected = graph.count_by_brute_force();
        for options in both_algorithms() {
            let count = graph.count(&options)?;
            prop_assert_eq!(count.exact(), Some(expected));
            prop_assert_eq!(HashSet::<_>::from_iter(&count.examples).len() as u64, expected.min(2));
            for example in &count.examples {
                prop_assert_eq!(&replay(&graph, &example.moves())?, example);
                prop_assert_eq!(Some(example.length(Metric::Moves)), graph.costs_to_win()[0]);
            }
        }
    }

    #[test]
    fn counting_changes_neither_the_outcome_nor_the_work(graph in graphs(), spare in 0..30u64) {
        let mut plain = GameSearch::new(&graph, &Options::new());
        let outcome = plain.finish()?;
        let options = Options::new().budget(plain.work() + spare);
        let mut counting = GameSearch::counting(&graph, &options);
        while counting.advance(1)?.is_none() {}
        prop_assert_eq!((counting.finish()?, counting.work()), (outcome, plain.work()));

        let count = counting.solutions().unwrap();
        let expected = graph.count_by_brute_force();
        prop_assert!(count.exact().map_or(count.count <= expected, |exact| exact == expected));
    }

    #[test]
    fn dead_ends_agree_with_brute_force(graph in graphs()) {
        let lost = graph.lost_by_brute_force();
        for options in both_algorithms() {
            match Analysis::find_dead_end(&graph, &options).finish()? {
                DeadEnds::None => prop_assert!(lost.is_empty()),
                DeadEnds::Nearest(route) => {
                    let (node, path_cost) = graph.follow(&route);
                    prop_assert!(lost.contains_key(&node));
                    prop_assert_eq!(Some(&path_cost), lost.values().min());
                }
                undecided => panic!("{undecided:?}"),
            }
        }
        let count = Analysis::count_positions(&graph, &Options::new()).finish()?;
        prop_assert_eq!((count.reachable, count.lost), (graph.best_paths().len() as u64, lost.len() as u64));
    }

    #[test]
    fn an_exploration_finds_the_solution_of_the_plain_search(graph in graphs()) {
        let options = Options::new().algorithm(Algorithm::Bfs);
        let mut plain = GameSearch::new(&graph, &options);
        let outcome = plain.finish()?;
        let mut exploration = Analysis::find_dead_end(&graph, &options);
        if exploration.finish()? == DeadEnds::None || exploration.shortest_solution().is_some() {
            prop_assert_eq!(exploration.shortest_solution(), outcome.solution().zip(Some(plain.work())));
        }
    }

    #[test]
    fn a_budget_gives_a_true_dead_end_or_no_answer(graph in graphs(), share in 0..100u64) {
        let mut whole = Analysis::find_dead_end(&graph, &Options::new());
        let answer = whole.finish()?;
        let mut sliced = Analysis::find_dead_end(&graph, &Options::new().budget(whole.work()));
        while sliced.advance(1)?.is_none() {}
        prop_assert_eq!((sliced.finish()?, sliced.work()), (answer, whole.work()));

        if whole.work() > 0 {
            let cut = Analysis::find_dead_end(&graph, &Options::new().budget(whole.work() * share / 100)).finish()?;
            prop_assert_eq!(cut.limit(), Some(Limit::Budget));
            prop_assert!(cut.route().is_none_or(|route| graph.costs_to_win()[graph.follow(route).0].is_none()));
        }
    }

    #[test]
    fn bypasses_agree_with_brute_force(graph in graphs(), mechanic in prop_oneof!["door", "ice", "fire"]) {
        let mut without = graph.clone();
        for (node, moves) in without.edges.iter_mut().enumerate() {
            let mut indexes = 0..;
            moves.retain(|_| Graph::mechanic(node, indexes.next().unwrap()) != Some(&mechanic));
        }
        for options in both_algorithms() {
            let outcome = GameSearch::new(Without::new(&graph, &[&mechanic]), &options).finish()?;
            prop_assert_eq!(answer(outcome, Metric::Moves), without.costs_to_win()[0]);
        }
    }

    #[test]
    fn a_wrong_bound_or_key_gives_the_truth_or_an_error(mut graph in graphs(), [one, other]: [usize; 2], by_key: bool) {
        let nodes = graph.edges.len().min(12);
        graph.edges.truncate(nodes);
        graph.edges.iter_mut().flatten().for_each(|(next, _)| *next %= nodes);
        graph.wins = vec![nodes - 1];
        graph.bounds = vec![0; nodes];
        if by_key {
            graph.merged_by_key = Some((one % nodes, other % nodes));
        } else {
            graph.bounds[one % nodes] = [3, u32::MAX][other % 2];
        }
        if let Ok(count) = graph.count(&Options::new()) {
            prop_assert_eq!(count.exact(), Some(graph.count_by_brute_force()));
        }
        if let Ok(dead_ends) = Analysis::find_dead_end(&graph, &Options::new()).finish() {
            prop_assert_eq!(dead_ends == DeadEnds::None, graph.lost_by_brute_force().is_empty());
        }
    }
}

#[test]
fn the_random_graphs_have_every_kind_of_answer() {
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let sample: Vec<_> = (0..200).map(|_| graphs().new_tree(&mut runner).unwrap().current()).collect();
    let share = |has: fn(&Graph) -> bool| sample.iter().filter(|graph| has(graph)).count();
    assert!(share(|graph| graph.count_by_brute_force() == 1) >= 10);
    assert!(share(|graph| graph.count_by_brute_force() > 50) >= 10);
    assert!(share(|graph| graph.lost_by_brute_force().is_empty()) >= 20);
    assert!(share(|graph| graph.lost_by_brute_force().values().min() > Some(&(3, 0))) >= 20);
}

#[test]
fn a_count_stops_at_the_cap() {
    let mut graph = Graph::of(&[&[][..]; 61]);
    graph.edges[..60].iter_mut().zip(1..).for_each(|(moves, next)| *moves = vec![(next, 1); 2]);
    assert_eq!(graph.count(&Options::new()).unwrap().exact(), Some(MAX_SOLUTIONS));
    graph.wins = vec![52];
    assert_eq!(graph.count(&Options::new()).unwrap().exact(), Some(MAX_SOLUTIONS / 2));
}

/// A walk down a corridor of this length, on foot or by bicycle. The key omits which, although a cyclist has two moves
/// to each next place.
struct Corridor(u8);

impl Game for Corridor {
    type State = (u8, bool);

    fn start(&self) -> Result<(u8, bool), GameError> {
        Ok((0, false))
    }

    fn moves(&self, &(place, cycles): &(u8, bool)) -> Result<Vec<Move<(u8, bool)>>, GameError> {
        let mut moves = vec![Move::new("go", (place + 1, cycles))];
        moves.extend((place == 0 || cycles).then(|| Move::new("pedal", (place + 1, true))));
        Ok(moves)
    }

    fn is_won(&self, &(place, _): &(u8, bool)) -> bool {
        place == self.0
    }

    fn key(&self, &(place, _): &(u8, bool), key: &mut Vec<u8>) {
        key.push(place);
    }
}

#[test]
fn twins_with_different_numbers_of_moves_are_counted_exactly_or_refused() {
    let mut few = GameSearch::counting(Corridor(4), &Options::new());
    few.finish().unwrap();
    assert_eq!(few.solutions().unwrap().exact(), Some(1 + 8));
    let error = GameSearch::counting(Corridor(40), &Options::new()).finish().unwrap_err();
    assert!(matches!(error.fault, GameFault::UnevenTwins { .. }), "{error}");
}

/// A ladder without a top. The level is won from its foot, and a player who falls off it is stuck.
struct Ladder;

impl Game for Ladder {
    type State = i64;

    fn start(&self) -> Result<i64, GameError> {
        Ok(0)
    }

    fn moves(&self, &rung: &i64) -> Result<Vec<Move<i64>>, GameError> {
        Ok(match rung {
            ..0 => Vec::new(),
            0 => vec![Move::new("up", 1), Move::new("win", -2)],
            _ => vec![Move::new("up", rung + 1), Move::new("down", 0), Move::new("fall", -1)],
        })
    }

    fn is_won(&self, &rung: &i64) -> bool {
        rung == -2
    }

    fn key(&self, rung: &i64, key: &mut Vec<u8>) {
        key.extend(rung.to_le_bytes());
    }
}

#[test]
fn a_near_dead_end_is_proved_without_exploring_the_rest() {
    let mut analysis = Analysis::find_dead_end(Ladder, &Options::new());
    let DeadEnds::Nearest(route) = analysis.finish().unwrap() else { panic!("it is two moves away") };
    assert_eq!(route.to_string(), "up fall");
    assert!(analysis.work() < 100);
}
