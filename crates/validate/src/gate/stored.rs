//! Replays the solutions that a file stores, in each way that they can be read.
//!
//! Any reading that wins is a real solution of its length, so trying several proves nothing false.

use pargate_levels::finding::Fault;
use pargate_levels::level::Level;
use pargate_solver::{Board, Metric, ReplayError, Solution, run_length};

use super::playtest::Playtest;
use super::prover::Clock;

/// SOK's mark for the position at which a game was saved.
const SAVED_AT: char = '*';
/// A few characters of run lengths can stand for a million steps. Past this many, only their length is kept.
const MAX_UNWRITTEN_STEPS: usize = 10_000;

/// The limit on a solution's length keeps one replay short, so the clock is read between them.
pub(super) fn playtest(level: &Level, clock: Clock) -> Playtest {
    let Some(board) = level.board() else { return Playtest::default() };
    let has_time = |place: usize| if place == 0 { !clock.is_interrupted() } else { !clock.has_run_out() };
    let in_time = level.solutions.iter().enumerate().take_while(|&(place, _)| has_time(place));
    let metric = level.settings.metric;
    let mut playtest = Playtest { starts_won: board.is_won(), ..Playtest::default() };
    for (_, moves) in in_time {
        playtest.record(replay(board, &moves.value.text(), metric).map_err(Fault::BadSolution), metric);
    }
    let written: usize = level.solutions.iter().map(|moves| moves.value.text().len()).sum();
    playtest.best_stored.take_if(|best| best.steps().len() > written.max(MAX_UNWRITTEN_STEPS));
    playtest
}

/// The shortest reading that wins, or else the fault of the likeliest.
fn replay(board: &Board, stored: &str, metric: Metric) -> Result<Solution, ReplayError> {
    let results = readings(stored).into_iter().map(|moves| board.replay(&moves));
    let better = |best: Result<Solution, _>, next: Result<Solution, _>| match (best, next) {
        (Ok(best), Ok(next)) => Ok(std::cmp::min_by_key(best, next, |solution| solution.length(metric))),
        (Err(_), Ok(next)) => Ok(next),
        (Err(ReplayError::RunLength(run_length::Error::DanglingCount)), next) => next,
        (best, _) => best,
    };
    results.reduce(better).expect("there is always a reading")
}

/// The standard one first.
fn readings(stored: &str) -> Vec<String> {
    let whole: String = stored.chars().filter(|&it| it != SAVED_AT && !it.is_whitespace()).collect();
    let mut readings = vec![whole];
    if let Some((played, _)) = stored.split_once(SAVED_AT).filter(|(_, undone)| !undone.trim().is_empty()) {
        readings.push(played.split_whitespace().collect());
    }
    let with_counts_moved: Vec<_> = readings.iter().filter_map(|moves| counts_first(moves)).collect();
    readings.extend(with_counts_moved);
    readings
}

/// `r2(ul)3` as `2r3(ul)`. `None` if there is no count, or if the first has nothing before it.
fn counts_first(moves: &str) -> Option<String> {
    let is_digit = |character: char| character.is_ascii_digit();
    if !moves.contains(is_digit) || moves.starts_with(is_digit) {
        return None;
    }
    // From the end, a count comes before what it repeats, and waits until that is through.
    let mut backwards = String::with_capacity(moves.len());
    let mut count = String::new();
    let mut counts_of_groups = Vec::new();
    for character in moves.chars().rev() {
        if is_digit(character) {
            count.push(character);
            continue;
        }
        backwards.push(character);
        match character {
            ')' if counts_of_groups.len() > 1000 => return None,
            ')' => counts_of_groups.push(std::mem::take(&mut count)),
            '(' if !count.is_empty() => return None,
            '(' => backwards += &counts_of_groups.pop()?,
            _ => backwards.extend(count.drain(..)),
        }
    }
    Some(backwards.chars().rev().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_may_follow_their_letters_and_groups() {
        assert_eq!(counts_first("r12u(l2(du)3)10").as_deref(), Some("12ru10(2l3(du))"));
        assert_eq!(["rr", "2r", "(2r)", "r2)("].map(counts_first), [None, None, None, None]);
    }

    #[test]
    fn the_reading_that_wins_is_right() {
        let board = Board::sokoban(&["#######", "#@    #", "#  $ .#", "#######"]).unwrap();
        let length =
            |moves| replay(&board, moves, Metric::Moves).map(|it| it.steps().len()).map_err(|error| error.to_string());
        assert_eq!(
            ["d3r", "dr3", "D1 R3", "rdR2", "dr2r", "dr*rr", "drrr*u", "drrr*r"].map(length),
            [const { Ok(4) }; 8]
        );
        assert_eq!(length("r1d2"), Err("step 3, down from row 3, column 3, is blocked".into()));
        assert_eq!(length("2d"), Err("step 2, down from row 3, column 2, is blocked".into()));
    }
}
