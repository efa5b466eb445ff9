//! Tests of what a search promises a game that works ahead or omits moves.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use fastrand::Rng;

use crate::game::error::GameError;
use crate::game::rules::{Expansions, Game, Move};
use crate::search::game_search::GameSearch;
use crate::search::options::{Algorithm, Options};
use crate::search::test_graph::{Graph, State};

/// A graph that forgets at random which moves it has returned, as if it ran in several processes. It also checks that
/// the search keeps to its announcements.
struct Forgetful {
    graph: Graph,
    random: RefCell<Rng>,
    announced: RefCell<VecDeque<(State, Option<u32>)>>,
    kept_promises: Cell<usize>,
}

impl Game for Forgetful {
    type State = State;

    fn start(&self) -> Result<State, GameError> {
        self.announced.take();
        self.graph.start()
    }

    fn moves(&self, state: &State) -> Result<Vec<Move<State>>, GameError> {
        self.graph.moves(state)
    }

    fn is_won(&self, state: &State) -> bool {
        self.graph.is_won(state)
    }

    fn key(&self, state: &State, key: &mut Vec<u8>) {
        self.graph.key(state, key);
    }

    fn lower_bound(&self, state: &State) -> u32 {
        self.graph.lower_bound(state)
    }

    fn batch_size(&self) -> usize {
        12
    }

    fn may_omit(&self) -> bool {
        true
    }

    fn announce(&self, upcoming: &mut dyn Iterator<Item = (&State, Option<u32>)>) {
        self.announced.borrow_mut().extend(upcoming.map(|(&state, paid)| (state, paid)));
    }

    fn expand(&self, states: &[State], paid: &[Option<u32>]) -> Expansions<State> {
        let mut announced = self.announced.borrow_mut();
        for asked in states.iter().copied().zip(paid.iter().copied()) {
            while let Some(next) = announced.pop_front() {
                if next == asked {
                    self.kept_promises.update(|count| count + 1);
                    break;
                }
                assert_eq!(next.1, None, "a state whose moves may have been omitted was skipped");
            }
        }
        let totals = self.graph.returned_totals.as_ref().unwrap();
        totals.borrow_mut().retain(|_, _| self.random.borrow_mut().bool());
        self.graph.expand(states, paid)
    }
}

#[test]
fn nothing_depends_on_which_moves_are_omitted_and_announcements_are_kept() {
    let mut kept_promises = 0;
    for (seed, algorithm) in (0..300).zip([Algorithm::Auto, Algorithm::Bfs].into_iter().cycle()) {
        // Each node gets more moves, so that most of the search comes after the moves that may not be omitted.
        let mut graph = Graph { returned_totals: Some(RefCell::default()), ..Graph::random(seed) };
        graph.edges.iter_mut().for_each(|moves| *moves = moves.repeat(4));
        let [one, other] = [1, 2].map(|forgetting_seed| {
            let random = Rng::with_seed(forgetting_seed).into();
            let game =
                Forgetful { graph: graph.clone(), random, announced: RefCell::default(), kept_promises: 0.into() };
            let mut search = GameSearch::new(&game, &Options::new().algorithm(algorithm));
            let result = (search.finish().unwrap(), search.work(), search.visited());
            kept_promises += game.kept_promises.get();
            result
        });
        assert_eq!(one, other, "{seed}");
    }
    assert!(kept_promises > 10_000, "{kept_promises}");
}
