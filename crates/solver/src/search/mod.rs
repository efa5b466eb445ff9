//! The search, replay, hints and traces that work on any [`Game`](crate::Game), and the machinery that runs every
//! search.
//!
//! - An *engine* is a search algorithm. It runs in *ticks*, which are small, deterministic pieces of work. A
//!   [`SlicedSearch`](slices::SlicedSearch) runs an engine's ticks in slices, within a budget.
//! - A *state* is a value of the game's own type, and its *key* is the bytes that identify it. The search treats all
//!   states with one key as one *position*.
//! - To *expand* a state is to generate its moves. A *free move* is one that costs 0.
//! - The *open list* holds the states that are waiting to be expanded, and the *registry* holds every position reached.
//! - The *heuristic* is the game's [`lower_bound`](crate::Game::lower_bound) on the cost from one state to a win. A
//!   search's own *lower bound* is different: it is the cost that the search has proved every solution to have.
//! - A position's *representative* is the state on the best known path to it. A *twin* is any other state with that
//!   key.
//! - A search's *extent* says whether it ends at one solution, at all the shortest, or after all positions. An
//!   *analyzer* is the counterpart of an engine for a fact other than the shortest solution.
//!
//! A game's own rules may be wrong, so three checks test them. No check is charged to the budget, and a check can only
//! turn an answer into an error:
//!
//! - The *cross-check* compares twins with their representatives during the search, and replays the final path.
//! - The *lookahead* plays several moves on from a sample of twins, to detect a key that omits something.
//! - The *audit* searches again without the heuristic, to detect a heuristic that overestimates.

pub(crate) mod analysis;
#[cfg(test)]
mod analysis_tests;
pub(crate) mod analyzer;
pub(crate) mod any_game_hinter;
pub(crate) mod audit;
pub(crate) mod best_first;
pub(crate) mod counting;
mod cross_check;
pub(crate) mod engine;
pub(crate) mod executor;
pub(crate) mod exploration;
mod finder;
pub(crate) mod game_hinter;
pub(crate) mod game_search;
mod graph;
pub(crate) mod hint;
pub(crate) mod interner;
mod key_buffer;
mod lookahead;
pub(crate) mod mode;
mod open_list;
pub(crate) mod options;
pub(crate) mod positions;
pub(crate) mod registry;
pub(crate) mod replay;
pub(crate) mod selection;
pub(crate) mod slices;
pub(crate) mod tables;
#[cfg(test)]
mod test_graph;
#[cfg(test)]
mod tests;
pub(crate) mod trace;
pub(crate) mod without;
pub(crate) mod work_share;
