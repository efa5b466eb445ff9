//! Replays a game's moves from their names.

use crate::game::error::{GameError, GameFault};
use crate::game::rules::Game;
use crate::game::solution::{Route, Solution};

/// The result of replaying a sequence of moves.
pub(super) struct Playthrough<State> {
    /// The start state, and then the state after each move.
    pub states: Vec<State>,
    /// The total cost of the moves after each state.
    pub costs_left: Vec<u32>,
}

/// Checks that the moves with these names are legal from the game's start, and that they win. Returns them as a
/// solution.
///
/// ```
/// use pargate_solver::{Board, GameFault, Metric, replay};
///
/// let board = Board::tiles(&["_ 1 2"])?;
/// assert_eq!(replay(&board, &["r", "r"])?.length(Metric::Moves), 2);
/// assert_eq!(replay(&board, &["r"]).unwrap_err().fault, GameFault::NotWon);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn replay<G: Game>(game: &G, names: &[impl AsRef<str>]) -> Result<Solution, GameError> {
    let names: Vec<String> = names.iter().map(|name| name.as_ref().into()).collect();
    let cost = play_through(game, &names)?.costs_left[0];
    Ok(Solution::of_names(names, cost))
}

/// Returns the [`frame`](Game::frame) of the start state, and of the state after each move of `solution`. A viewer can
/// animate the solution from these without knowing the rules.
///
/// ```
/// let board = pargate_solver::Board::tiles(&["_ 1 2"])?;
/// let frames = pargate_solver::frames(&board, &board.replay("rr")?)?;
/// assert_eq!(frames.collect::<Vec<_>>(), [["_ 1 2"], ["1 _ 2"], ["1 2 _"]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn frames<'a, G: Game>(
    game: &'a G,
    solution: &Solution,
) -> Result<impl Iterator<Item = Vec<String>> + use<'a, G>, GameError> {
    let states = play_through(game, &solution.moves())?.states;
    Ok(states.into_iter().map(|state| game.frame(&state)))
}

/// Works like [`frames`], for a route that need not win.
pub fn frames_along<'a, G: Game>(
    game: &'a G,
    route: &Route,
) -> Result<impl Iterator<Item = Vec<String>> + use<'a, G>, GameError> {
    Ok(play(game, &route.moves())?.states.into_iter().map(|state| game.frame(&state)))
}

/// Works like [`play`], but also requires the last state to be won.
pub(super) fn play_through<G: Game>(game: &G, names: &[String]) -> Result<Playthrough<G::State>, GameError> {
    let played = play(game, names)?;
    if game.is_won(&played.states[names.len()]) { Ok(played) } else { Err(GameFault::NotWon.after(names)) }
}

/// Plays the named moves from a fresh start. Returns an error if one of them is not legal.
pub(super) fn play<G: Game>(game: &G, names: &[String]) -> Result<Playthrough<G::State>, GameError> {
    let (start, played) = game.play(names)?;
    if let Some(name) = names.get(played.len()) {
        return Err(GameFault::NoSuchMove(name.clone()).after(&names[..played.len()]));
    }
    let mut costs_left = vec![0_u32; played.len() + 1];
    for (index, step) in played.iter().enumerate().rev() {
        let cost = costs_left[index + 1].checked_add(step.cost);
        costs_left[index] = cost.ok_or_else(|| GameFault::CostOverflow.after(names))?;
    }
    let states = std::iter::once(start).chain(played.into_iter().map(|step| step.next)).collect();
    Ok(Playthrough { states, costs_left })
}
