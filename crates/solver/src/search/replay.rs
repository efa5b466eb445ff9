//! Plays a game's moves by their names.

use crate::game::error::{GameError, GameFault};
use crate::game::rules::Game;
use crate::game::solution::Solution;

/// The start, and the state after each move.
pub(super) struct Playthrough<State> {
    pub states: Vec<State>,
    /// For each state, what the moves after it cost.
    pub costs_left: Vec<u32>,
}

/// Checks that the moves with these names can be played from the start, and end in a won state.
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

/// The [`frame`](Game::frame) of the start, and of the state after each move. A page that draws these needs no rules.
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

/// The moves must end in a win.
pub(super) fn play_through<G: Game>(game: &G, names: &[String]) -> Result<Playthrough<G::State>, GameError> {
    let played = play(game, names)?;
    if game.is_won(&played.states[names.len()]) { Ok(played) } else { Err(GameFault::NotWon.after(names)) }
}

pub(super) fn play<G: Game>(game: &G, names: &[String]) -> Result<Playthrough<G::State>, GameError> {
    let (start, played) = game.play(names)?;
    if let Some(name) = names.get(played.len()) {
        return Err(GameFault::NoSuchMove(name.clone()).after(&names[..played.len()]));
    }
    let mut costs_left = vec![0_u32; played.len() + 1];
    for (place, step) in played.iter().enumerate().rev() {
        let cost = costs_left[place + 1].checked_add(step.cost);
        costs_left[place] = cost.ok_or_else(|| GameFault::CostOverflow.after(names))?;
    }
    let states = std::iter::once(start).chain(played.into_iter().map(|step| step.next)).collect();
    Ok(Playthrough { states, costs_left })
}
