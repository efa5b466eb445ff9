//! Tests of the finder, against the Bellman-Ford algorithm on random graphs.

use crate::game::error::{GameError, GameFault};
use crate::game::outcome::{Found, Limit, Outcome};
use crate::game::rules::{Game, Move};
use crate::game::solution::Metric;
use crate::search::any_game_hinter::{AnyGameHint, AnyGameHinter};
use crate::search::game_search::GameSearch;
use crate::search::hint::GameHint;
use crate::search::options::{Algorithm, Options};
use crate::search::replay::replay;
use crate::search::test_graph::Graph;

fn any(budget: u64) -> Options {
    Options::new().algorithm(Algorithm::Any).budget(budget)
}

fn upper_bound<G: Game>(search: &GameSearch<G>) -> Option<u32> {
    Some(search.found()?.solution()?.length(Metric::Moves))
}

#[test]
fn a_found_solution_is_real_and_the_bounds_hold_in_any_slices() {
    let mut found = 0;
    for seed in 0..400 {
        let graph = Graph::random(seed);
        let shortest = graph.costs_to_win()[0];
        let budget = [200, 600, 2000][seed as usize % 3];
        for options in [any(budget), any(budget).good_enough(shortest), Options::new().budget(budget).also_find(true)] {
            let mut search = GameSearch::new(&graph, &options);
            let outcome = search.finish().unwrap();
            match &outcome {
                Outcome::Undecided { lower_bound, .. } => assert!(shortest.is_none_or(|cost| *lower_bound <= cost)),
                decided => assert_eq!((decided.lower_bound(Metric::Moves), search.found()), (shortest, None)),
            }
            if let Some(solution) = search.found().and_then(Found::solution) {
                assert_eq!(replay(&graph, &solution.moves()).as_ref(), Ok(solution), "{seed}");
                found += 1;
            }
            assert!(search.work() <= budget);
            let mut sliced = GameSearch::new(&graph, &options);
            let sliced_outcome = std::iter::repeat_with(|| sliced.advance(seed % 7).unwrap()).flatten().next();
            assert_eq!((sliced_outcome, sliced.found(), sliced.work()), (Some(outcome), search.found(), search.work()));
        }
    }
    assert!(found > 50, "only {found} searches used the finder");
}

#[test]
fn a_finder_beside_a_proof_changes_neither_the_proof_nor_its_work() {
    for seed in 0..100 {
        let graph = Graph::random(seed);
        let mut plain = GameSearch::new(&graph, &Options::new());
        let outcome = plain.finish();
        let mut beside = GameSearch::new(&graph, &Options::new().also_find(true));
        beside.defer_finder(false);
        assert_eq!((beside.finish(), beside.work()), (outcome, plain.work()));
    }
}

/// A walk on an endless grid to the cell `(goal, 0)`. The estimate prefers a detour, and a move may fail far away.
#[derive(Clone, Copy)]
struct Field {
    start: (i32, i32),
    goal: i32,
    fails_at: Option<i32>,
    bound_at_start: u32,
}

const FIELD: Field = Field { start: (0, 0), goal: 90, fails_at: None, bound_at_start: 0 };

impl Game for Field {
    type State = (i32, i32);

    fn start(&self) -> Result<(i32, i32), GameError> {
        Ok(self.start)
    }

    fn moves(&self, &(x, y): &(i32, i32)) -> Result<Vec<Move<(i32, i32)>>, GameError> {
        if self.fails_at == Some(x) {
            return Err(GameError::new("too far"));
        }
        let steps = [("l", (x - 1, y)), ("r", (x + 1, y)), ("u", (x, y - 1)), ("d", (x, y + 1))];
        Ok(steps.map(|(name, next)| Move::new(name, next)).into())
    }

    fn is_won(&self, &cell: &(i32, i32)) -> bool {
        cell == (self.goal, 0)
    }

    fn key(&self, (x, y): &(i32, i32), key: &mut Vec<u8>) {
        key.extend(x.to_le_bytes().into_iter().chain(y.to_le_bytes()));
    }

    fn lower_bound(&self, &(x, _): &(i32, i32)) -> u32 {
        if x == 0 { self.bound_at_start } else { 0 }
    }

    fn estimate(&self, &(x, y): &(i32, i32)) -> f64 {
        let preferred_y = if x < self.goal { 3 } else { 0 };
        f64::from(10 * (self.goal - x).abs() + 11 * (y - preferred_y).abs() - 50 * i32::from(x == self.goal))
    }
}

#[test]
fn a_solution_is_shortened_until_it_is_good_enough() {
    let length_for = |good_enough| {
        let mut search = GameSearch::new(FIELD, &any(1_000_000).good_enough(good_enough));
        assert_eq!(search.finish().unwrap().limit(), Some(Limit::Satisfied));
        upper_bound(&search).unwrap()
    };
    assert!(length_for(None) < length_for(Some(1000)));
    assert_eq!(length_for(Some(90)), 90);
}

#[test]
fn a_failure_far_away_only_ends_a_search_that_needs_the_finder() {
    let field = Field { fails_at: Some(80), ..FIELD };
    let error = GameSearch::new(field, &any(16_000)).finish().unwrap_err();
    assert_eq!(error.moves.iter().filter(|name| *name == "r").count(), 80);
    let mut beside = GameSearch::new(field, &Options::new().budget(16_000).also_find(true));
    assert_eq!((beside.finish().unwrap().limit(), beside.found()), (Some(Limit::Budget), None));
}

#[test]
fn a_found_solution_exposes_a_bound_that_is_too_high() {
    let field = Field { bound_at_start: 500, ..FIELD };
    let error = GameSearch::new(field, &any(16_000)).finish().unwrap_err();
    assert!(matches!(error.fault, GameFault::OverlookedWin { .. }), "{error}");
}

#[test]
fn a_stopped_search_keeps_its_solution() {
    let mut search = GameSearch::new(FIELD, &any(1_000_000).good_enough(Some(0)));
    while search.found().is_none() {
        assert_eq!(search.advance(100), Ok(None));
    }
    assert!(search.is_finding());
    assert_eq!(search.stop(Limit::Timeout).limit(), Some(Limit::Timeout));
    assert_eq!((upper_bound(&search).is_some(), search.is_finding(), search.memory()), (true, false, 0));
}

#[test]
fn following_the_hints_wins_within_their_bounds() {
    let mut hinter = AnyGameHinter::new().budget(20_000);
    let mut field = FIELD;
    let mut left = None;
    while let AnyGameHint::Solvable { next, upper_bound, lower_bound } = hinter.hint(&field).unwrap() {
        let (x, y) = field.start;
        assert!((lower_bound..=upper_bound).contains(&(x.abs_diff(field.goal) + y.unsigned_abs())));
        assert!(left.replace(upper_bound).is_none_or(|before| before == upper_bound + 1));
        field.start = field.moves(&field.start).unwrap().into_iter().find(|it| it.name() == next).unwrap().next;
    }
    assert_eq!((left, field.start), (Some(1), (90, 0)));
    let near = Field { start: (88, -1), ..FIELD };
    assert!(matches!(hinter.hint(&near), Ok(AnyGameHint::Plain(GameHint::Winnable { steps: 3, .. }))));
}
