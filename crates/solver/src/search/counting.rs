//! Counts the shortest solutions of any [`Game`], once a best-first search has found them all.
//!
//! **Why it is a proof.** Paths are compared by cost and then by free moves, so every move makes a path worse, and the
//! moves on best paths form an acyclic graph. Each position of a shortest solution has a priority no worse than the
//! win's, so a search that goes on through all ties has expanded it at its true cost, with no move omitted. The number
//! of *ways* to win from a position is then the sum over its moves in that graph.
//!
//! That counts the paths between keys. Two states with one key may have different numbers of moves to the same key, so
//! the solutions are also played from a fresh start, all in step and with no two states merged. If they are few enough
//! for all to be played, their number is the answer. Otherwise a sample is played, and each of its states must have as
//! many ways to win as its key has.

use std::collections::BinaryHeap;

use compact_str::CompactString;
use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::best_first::BestFirst;
use super::engine::Engine;
use super::interner::Id;
use super::key_buffer::KeyBuffer;
use super::mode::{Extent, Mode};
use super::registry::{PathCost, StateRegistry};
use super::slices::SearchResult;
use crate::game::budget::{EFFORT_PER_UNIT, Meter};
use crate::game::error::{GameError, GameFault};
use crate::game::facts::{SolutionCount, capped_sum};
use crate::game::outcome::{Limit, Outcome};
use crate::game::rules::Game;
use crate::game::solution::Solution;

/// Playing the solutions may generate about this many moves, however small the search was.
const MIN_PLAYED_MOVES: u64 = 4_000;
/// After a larger search, it may generate the search's moves divided by this.
const PLAYED_MOVES_DIVISOR: u64 = 100;
/// A count has this many examples, so at least this many solutions are always played.
const EXAMPLES: usize = 2;
/// The id of the start position.
const START: Id = 0;

/// An engine that runs a best-first search, and then counts its solutions if its extent is all of them.
pub(crate) struct Counting<G: Game> {
    pub search: BestFirst<G>,
    /// The search's outcome, which is held back until its solutions have been played.
    playing: Option<(Outcome, Playout<G::State>)>,
    /// The result, once the engine has ended with every shortest solution.
    pub solutions: Option<SolutionCount>,
}

impl<G: Game> Counting<G> {
    pub fn new(search: BestFirst<G>) -> Self {
        Self { search, playing: None, solutions: None }
    }

    /// Starts again in another mode, and returns the earlier count. See [`BestFirst::restart_as`].
    pub fn restart_as(&mut self, mode: Mode) -> Option<SolutionCount> {
        self.search.restart_as(mode);
        self.solutions.take()
    }

    fn advance(&mut self, meter: &mut Meter) -> Result<Option<Outcome>, GameError> {
        if let Some((_, playout)) = &mut self.playing {
            meter.uncharged_effort += playout.advance(&self.search)? * EFFORT_PER_UNIT;
            let finished = self.playing.take_if(|(_, playout)| playout.branches.is_empty());
            let Some((outcome, playout)) = finished else { return Ok(None) };
            self.solutions = Some(playout.into_count(self.search.has_all_ties())?);
            return Ok(Some(outcome));
        }
        match self.search.tick(meter).transpose()? {
            outcome if self.search.extent() == Extent::OneSolution => Ok(outcome),
            Some(Outcome::Solved(solution)) => {
                let playout = Playout::new(&self.search, solution.moves().len())?;
                self.playing = Some((Outcome::Solved(solution), playout));
                Ok(None)
            }
            // A finer key merges only states that are alike in every way, so each path between keys is a solution.
            outcome @ Some(Outcome::Undecided { limit: Limit::Satisfied, .. }) => {
                let ways = self.search.cost_of_win().map(|best| ways_to_win(&self.search, best)).transpose()?;
                self.solutions = ways.map(|ways| SolutionCount { count: ways[&START], ..SolutionCount::NONE });
                Ok(outcome)
            }
            outcome => {
                self.solutions = (outcome == Some(Outcome::Unsolvable)).then_some(SolutionCount::NONE);
                Ok(outcome)
            }
        }
    }
}

impl<G: Game> Engine for Counting<G> {
    type End = SearchResult;

    fn tick(&mut self, meter: &mut Meter) -> Option<SearchResult> {
        self.advance(meter).transpose()
    }

    fn lower_bound(&self) -> u32 {
        self.search.lower_bound()
    }

    fn bytes(&self) -> u64 {
        self.search.bytes()
    }
}

/// Returns the number of ways to win at `best`, for each position that has any.
fn ways_to_win<G: Game>(search: &BestFirst<G>, best: PathCost) -> Result<HashMap<Id, u64, FixedState>, GameError> {
    let registry = search.registry();
    let mut ways = HashMap::default();
    let mut pending = BinaryHeap::new();
    for (id, node) in registry.nodes().filter(|(_, node)| node.is_won && node.path_cost <= best) {
        // Going on through the ties can reach a better win only if the heuristic had hidden it.
        if node.path_cost < best {
            return Err(GameFault::OverlookedWin { cost: node.path_cost.cost }.after(&registry.names_to(node.edge)));
        }
        ways.insert(id, 1);
        pending.push((best, id));
    }
    // The costliest position comes first, so all of its successors have already added their ways to it.
    while let Some((_, id)) = pending.pop() {
        let onward = ways[&id];
        for from in search.graph().predecessors(id) {
            let sum = ways.entry(from).or_insert_with(|| {
                pending.push((registry.node(from).path_cost, from));
                0
            });
            *sum = capped_sum(*sum, onward);
        }
    }
    Ok(ways)
}

/// The index of a move in [`Playout::links`], or `None` for the start.
type Link = Option<usize>;

/// A state on a shortest solution, with its position and the last move of the path to it.
struct Branch<State> {
    state: State,
    id: Id,
    link: Link,
}

/// Plays the shortest solutions from a fresh start, one move of each at a time.
struct Playout<State> {
    ways: HashMap<Id, u64, FixedState>,
    cost: u32,
    branches: Vec<Branch<State>>,
    /// The most branches to play at once.
    width: usize,
    /// Each move that was played, with the one before it.
    links: Vec<(Link, CompactString)>,
    /// The last move of each solution that was played to its end.
    wins: Vec<Link>,
    /// Whether any branch was dropped to keep within the width.
    is_sampled: bool,
    /// The error for the first state that had another number of ways to win than its key has.
    uneven_twin: Option<GameError>,
}

impl<State> Playout<State> {
    /// Starts the playout for a search that has found a solution of `length` moves.
    fn new<G: Game<State = State>>(search: &BestFirst<G>, length: usize) -> Result<Self, GameError> {
        let best = search.cost_of_win().expect("the search has found a solution");
        let allowance = MIN_PLAYED_MOVES.max(search.moves_seen() / PLAYED_MOVES_DIVISOR);
        let moves_per_solution = (length as u64 * search.moves_per_state()).max(1);
        let mut playout = Self {
            ways: ways_to_win(search, best)?,
            cost: best.cost,
            branches: Vec::new(),
            width: ((allowance / moves_per_solution) as usize).max(EXAMPLES),
            links: Vec::new(),
            wins: Vec::new(),
            is_sampled: false,
            uneven_twin: None,
        };
        playout.add(search.registry(), Branch { state: search.game().start()?, id: START, link: None });
        Ok(playout)
    }

    fn add(&mut self, registry: &StateRegistry, branch: Branch<State>) {
        if registry.node(branch.id).is_won { self.wins.push(branch.link) } else { self.branches.push(branch) }
    }

    /// Plays one more move of every branch, and returns the number of moves that were generated.
    fn advance<G: Game<State = State>>(&mut self, search: &BestFirst<G>) -> Result<u64, GameError> {
        let game = search.game();
        let registry = search.registry();
        let split = |Branch { state, id, link }| (state, (id, link));
        let (states, parents): (Vec<_>, Vec<_>) = self.branches.drain(..).map(split).unzip();
        let expansions = game.expand(&states, &vec![None; states.len()]);
        let expansions = expansions.map_err(|(index, error)| error.after(&self.names_to(parents[index].1)))?;
        let mut moves_seen = 0;
        let mut keys = KeyBuffer::default();
        for ((parent, link), expansion) in parents.into_iter().zip(expansions) {
            moves_seen += expansion.moves.len() as u64;
            keys.load(game, expansion.moves.iter().map(|legal_move| &legal_move.next));
            let mut ways = 0;
            for (legal_move, (key, hash)) in expansion.moves.into_iter().zip(keys.iter()) {
                let path_cost = registry.node(parent).path_cost.plus(legal_move.cost);
                let on_best_path =
                    registry.keys.find(key, hash).filter(|&id| Some(registry.node(id).path_cost) == path_cost);
                let Some((&id, &onward)) = on_best_path.and_then(|id| self.ways.get_key_value(&id)) else { continue };
                ways = capped_sum(ways, onward);
                self.links.push((link, legal_move.name));
                self.add(registry, Branch { state: legal_move.next, id, link: Some(self.links.len() - 1) });
            }
            if self.uneven_twin.is_none() && self.ways.get(&parent) != Some(&ways) {
                let fault = GameFault::UnevenTwins { other: registry.names_to(registry.node(parent).edge) };
                self.uneven_twin = Some(fault.after(&self.names_to(link)));
            }
        }
        if self.branches.len() > self.width {
            self.is_sampled = true;
            let stride = self.branches.len() / self.width;
            self.branches = std::mem::take(&mut self.branches).into_iter().step_by(stride).take(self.width).collect();
        }
        Ok(moves_seen)
    }

    /// Returns the count. Without all the ties, only the solutions that were played are certain.
    fn into_count(self, has_all_ties: bool) -> Result<SolutionCount, GameError> {
        let solution = |&link: &Link| Solution::of_names(self.names_to(link), self.cost);
        let examples = self.wins.iter().take(EXAMPLES).map(solution).collect();
        let played = self.wins.len() as u64;
        if !has_all_ties {
            return Ok(SolutionCount { count: played, limit: Some(Limit::Budget), examples });
        }
        let count = match self.uneven_twin {
            _ if !self.is_sampled && played > 0 => played,
            Some(error) => return Err(error),
            None => self.ways[&START],
        };
        Ok(SolutionCount { count, limit: None, examples })
    }

    fn names_to(&self, last: Link) -> Vec<String> {
        let backward = std::iter::successors(last, |&index| self.links[index].0);
        let mut names: Vec<_> = backward.map(|index| self.links[index].1.to_string()).collect();
        names.reverse();
        names
    }
}
