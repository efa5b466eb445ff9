//! Tests the generic search on seeded random graphs, against a Bellman-Ford solver that shares no code with it.

use std::cell::Cell;

use fastrand::Rng;
use proptest::prelude::*;

use super::game_hinter::GameHinter;
use super::game_search::GameSearch;
use super::hint::GameHint;
use super::options::{Algorithm, Options};
use super::replay::replay;
use super::test_graph::Graph;
use crate::game::error::{GameError, GameFault};
use crate::game::outcome::Limit;
use crate::game::rules::{Game, Move};
use crate::game::solution::Metric;
use crate::testing::{answer, seeded};

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_algorithm_finds_the_least_cost(graph in any::<u64>().prop_map(Graph::random)) {
        for algorithm in [Algorithm::Auto, Algorithm::Bfs] {
            let outcome = GameSearch::new(&graph, &Options::new().algorithm(algorithm)).finish()?;
            if let Some(solution) = outcome.solution() {
                prop_assert_eq!(&replay(&graph, &solution.moves())?, solution);
            }
            prop_assert_eq!(answer(outcome, Metric::Moves), graph.costs_to_win()[0]);
        }
    }

    #[test]
    fn a_budget_gives_the_answer_or_a_true_bound(graph in any::<u64>().prop_map(Graph::random), share in 0..100u64) {
        let mut whole = GameSearch::new(&graph, &Options::new());
        let outcome = whole.finish()?;
        let mut sliced = GameSearch::new(&graph, &Options::new().budget(whole.work()));
        while sliced.advance(1)?.is_none() {}
        prop_assert_eq!((sliced.finish()?, sliced.work()), (outcome, whole.work()));

        if whole.work() > 0 {
            let cut = GameSearch::new(&graph, &Options::new().budget(whole.work() * share / 100)).finish()?;
            prop_assert_eq!(cut.limit(), Some(Limit::Budget));
            prop_assert!(graph.costs_to_win()[0].is_none_or(|least| cut.lower_bound(Metric::Moves) <= Some(least)));
        }
    }

    #[test]
    fn hints_lead_to_the_win_with_or_without_memory(mut graph in any::<u64>().prop_map(Graph::random), remembers: bool) {
        let costs = graph.costs_to_win();
        let mut hinter = GameHinter::new();
        for played in 0.. {
            prop_assert!(played <= costs.len(), "the hints lead in a circle");
            let (node, copy) = graph.start;
            let GameHint::Winnable { steps, next } = hinter.hint(&graph)? else {
                prop_assert_eq!(costs[node], None);
                break;
            };
            prop_assert_eq!((Some(steps), next.is_none(), hinter.searches()), (costs[node], graph.wins.contains(&node), 1));
            let Some(next) = next else { break };
            let taken = graph.play(&[next])?.1.remove(0);
            prop_assert_eq!(costs[taken.next.0], Some(steps - taken.cost));
            graph.start = (taken.next.0, (copy + 1) % graph.copies);
            if !remembers {
                hinter = GameHinter::new();
            }
        }
    }

    #[test]
    fn a_trace_counts_the_positions_at_each_cost(mut graph in any::<u64>().prop_map(Graph::random)) {
        graph.wins.clear();
        let cost_to = |node| Graph { wins: vec![node], ..graph.clone() }.costs_to_win()[0];
        let mut expected: Vec<_> = (0..graph.edges.len()).filter_map(cost_to).collect();
        expected.sort_unstable();
        let layers = GameSearch::traced(&graph, u64::MAX).trace()?.layers;
        let depths: Vec<_> = layers.iter().flat_map(|layer| vec![layer.depth; layer.states as usize]).collect();
        prop_assert_eq!(depths, expected);
    }
}

#[test]
fn the_random_graphs_include_unsolvable_and_long_ones() {
    let answers: Vec<_> = (0..200).map(|seed| Graph::random(seed).costs_to_win()[0]).collect();
    assert!(answers.iter().filter(|answer| answer.is_none()).count() >= 30);
    assert!(answers.iter().flatten().filter(|&&cost| cost >= 5).count() >= 30);
}

#[test]
fn a_key_that_drops_something_only_deep_in_a_large_level_is_caught() {
    /// A walk on a grid. Far from the start, a jump is possible only after a move down, which the key omits.
    struct GridWalk;
    impl Game for GridWalk {
        type State = (u8, u8, bool);
        fn start(&self) -> Result<Self::State, GameError> {
            Ok((0, 0, false))
        }
        fn moves(&self, &(x, y, came_down): &Self::State) -> Result<Vec<Move<Self::State>>, GameError> {
            let moves = [("right", (x + 1, y, false)), ("down", (x, y + 1, true)), ("jump", (x + 2, y, false))];
            let count = if came_down && x + y > 50 { 3 } else { 2 };
            Ok(moves[..count].iter().map(|&(name, next)| Move::new(name, next)).collect())
        }
        fn is_won(&self, &(x, y, _): &Self::State) -> bool {
            x + y > 120
        }
        fn key(&self, &(x, y, _): &Self::State, key: &mut Vec<u8>) {
            key.extend([x, y]);
        }
    }
    let error = GameSearch::new(GridWalk, &Options::new()).finish().unwrap_err();
    assert!(matches!(error.fault, GameFault::UnlikeTwins { .. }) && error.moves.len() > 50);
}

#[test]
fn a_position_that_is_reached_more_cheaply_is_expanded_again() {
    let graph = Graph { bounds: vec![0, 4, 0, 0], ..Graph::of(&[&[(1, 1), (2, 3)], &[(2, 1)], &[(3, 3)], &[]]) };
    assert_eq!(answer(graph.search().unwrap(), Metric::Moves), Some(5));
}

#[test]
fn the_work_is_the_moves_of_the_expanded_positions() {
    let graph = Graph::of(&[&[(1, 1), (0, 1)], &[(0, 1), (1, 1), (2, 1)], &[]]);
    let mut search = GameSearch::new(&graph, &Options::new());
    search.finish().unwrap();
    assert_eq!((search.work(), search.visited()), (5, 3));
}

#[test]
fn a_broken_promise_is_an_error() {
    let error = |graph: Graph| graph.search().unwrap_err().to_string();
    let fork = Graph::of(&[&[(1, 1), (2, 1)], &[], &[(3, 1)], &[]]);
    assert_eq!(
        error(Graph { merged_by_key: Some((2, 1)), ..fork.clone() }),
        "after `1`, the state has the same key as the one after `0`, but does not play like it"
    );
    assert_eq!(
        error(Graph { merged_by_key: Some((3, 0)), ..fork.clone() }),
        "after `1 0`, the state has the same key as the one at the start, but does not play like it"
    );
    assert_eq!(
        error(Graph { bounds: vec![0, 0, 2, 0], ..fork }),
        "after `1`, the lower bound is 2, but a win costs only 1"
    );
    let costlier_twin = Graph::of(&[&[(1, 1), (2, 1)], &[(3, 5)], &[(3, 1)], &[]]);
    assert!(error(Graph { merged_by_key: Some((2, 1)), ..costlier_twin }).contains("the same key"));
}

#[test]
fn an_overflow_matters_only_where_no_solution_avoids_it() {
    let huge = u32::MAX - 1;
    let forced = Graph::of(&[&[(1, huge)], &[(2, huge)], &[]]);
    assert_eq!(forced.search().unwrap_err().fault, GameFault::CostOverflow);
    let avoided = Graph::of(&[&[(1, 2)], &[(0, huge), (2, 1)], &[]]);
    assert_eq!(answer(avoided.search().unwrap(), Metric::Moves), Some(3));
}

/// A game of counting from 0 to 3. The closure `moves` gets the state and the number of earlier calls, so it can answer
/// differently each time.
struct InconsistentGame<F> {
    moves: F,
    calls: Cell<u8>,
}

impl<F: Fn(u8, u8) -> Result<Vec<Move<u8>>, GameError>> Game for InconsistentGame<F> {
    type State = u8;

    fn start(&self) -> Result<u8, GameError> {
        Ok(0)
    }

    fn moves(&self, &state: &u8) -> Result<Vec<Move<u8>>, GameError> {
        (self.moves)(state, self.calls.replace(self.calls.get() + 1))
    }

    fn is_won(&self, &state: &u8) -> bool {
        state == 3
    }

    fn key(&self, &state: &u8, key: &mut Vec<u8>) {
        key.push(state);
    }
}

#[test]
fn failing_or_nondeterministic_rules_give_an_error() {
    fn error(moves: impl Fn(u8, u8) -> Result<Vec<Move<u8>>, GameError>) -> String {
        GameSearch::new(InconsistentGame { moves, calls: Cell::new(0) }, &Options::new())
            .finish()
            .unwrap_err()
            .to_string()
    }
    let up = |state: u8| Move::new("up", state + 1);
    let fails = |state, _| if state == 2 { Err(GameError::new("no")) } else { Ok(vec![up(state)]) };
    assert_eq!(error(fails), "after `up up`, no");
    assert_eq!(error(|state, _| Ok(vec![up(state), up(state)])), "at the start, two moves have the name \"up\"");

    let gains_a_shortcut = |state, calls| Ok([up(state), Move::new("jump", 3)][..1 + usize::from(calls > 2)].into());
    let loses_a_move = |state, calls| Ok(Vec::from_iter((calls < 4).then(|| up(state))));
    let raises_its_cost = |state, calls: u8| Ok(vec![up(state).cost(calls.into())]);
    for error in [error(gains_a_shortcut), error(loses_a_move), error(raises_its_cost)] {
        assert!(error.ends_with("the rules answered differently the second time"), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_small_game_that_breaks_a_promise_gets_the_right_answer_or_an_error(seed: u64, breaks_bound: bool) {
        let mut random = Rng::with_seed(seed);
        let mut graph = Graph::random(seed);
        let nodes = graph.edges.len().min(25);
        graph.edges.truncate(nodes);
        graph.edges.iter_mut().flatten().for_each(|(next, _)| *next %= nodes);
        graph.wins = vec![nodes - 1];
        graph.bounds = (0..nodes).map(|_| if breaks_bound { random.u32(..20) } else { 0 }).collect();
        graph.merged_by_key = (!breaks_bound).then(|| (random.usize(..nodes), random.usize(..nodes)));
        if let Ok(outcome) = graph.search() {
            prop_assert_eq!(answer(outcome, Metric::Moves), graph.costs_to_win()[0]);
        }
    }
}

#[test]
fn a_key_that_drops_what_matters_only_several_moves_later_is_caught() {
    /// A walk along a line. A coin at 3 opens a door at 12, and the key omits the coin.
    struct CoinAndDoor;
    impl Game for CoinAndDoor {
        type State = (u8, bool);
        fn start(&self) -> Result<Self::State, GameError> {
            Ok((0, false))
        }
        fn moves(&self, &(x, has_coin): &Self::State) -> Result<Vec<Move<Self::State>>, GameError> {
            let take = (x == 3 && !has_coin).then(|| Move::new("take", (x, true)));
            let door = (x == 12 && has_coin).then(|| Move::new("door", (20, true)));
            Ok([Some(Move::new("walk", (x + 1, has_coin))), take, door].into_iter().flatten().collect())
        }
        fn is_won(&self, &(x, _): &Self::State) -> bool {
            x == 20
        }
        fn key(&self, &(x, _): &Self::State, key: &mut Vec<u8>) {
            key.push(x);
        }
    }
    let error = GameSearch::new(CoinAndDoor, &Options::new()).finish().unwrap_err();
    assert_eq!(error.fault, GameFault::UnlikeTwins { other: vec!["walk".into(); 12] });
    assert_eq!(error.moves.join(" "), format!("walk walk walk take{}", " walk".repeat(9)));
}
