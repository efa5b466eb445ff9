//! Blame and repairs on random rooms, held against the plain breadth-first search.

use pargate_levels::config::level_settings::{Choices, Edge};
use pargate_solver::{Algorithm, Board, Options, Outcome, SokobanRules, Square};
use proptest::prelude::*;

use super::seeded;
use crate::gate::diagnosis::Diagnosis;
use crate::gate::diagnosis::repair::Edit;
use crate::gate::prover::Prover;

const WIDTH: usize = 5;
/// The squares of a room, in any order.
const SQUARES: &str = "@$$$...###__________";

fn board(squares: &[char]) -> Board {
    let rows: Vec<_> = squares.chunks(WIDTH).map(String::from_iter).collect();
    Board::sokoban_with(&rows, SokobanRules::default().edge_is_wall(true).spare_goals(true)).unwrap()
}

fn is_solvable(squares: &[char]) -> bool {
    let plain = Options::new().algorithm(Algorithm::Bfs);
    !squares.contains(&'$') || board(squares).search(&plain).unwrap().finish() != Outcome::Unsolvable
}

fn place(square: Square) -> usize {
    square.y * WIDTH + square.x
}

fn with_only(squares: &[char], boxes: &[Square]) -> Vec<char> {
    let mut kept: Vec<_> = squares.iter().map(|&tile| if tile == '$' { '_' } else { tile }).collect();
    boxes.iter().for_each(|&square| kept[place(square)] = '$');
    kept
}

/// Boxes on the edge are mostly stuck at sight, so only rooms that take a search are tried.
fn hard_room() -> impl Strategy<Value = Vec<char>> {
    let rooms = Just(Vec::from_iter(SQUARES.chars())).prop_shuffle();
    rooms.prop_filter("it takes a search", |squares| board(squares).obstacle().is_none() && !is_solvable(squares))
}

proptest! {
    #![proptest_config(seeded::config(150))]

    #[test]
    fn the_boxes_to_blame_are_stuck_with_none_to_spare_and_the_repair_wins(squares in hard_room()) {
        let settings = Choices { edge: Some(Edge::Wall), ..Choices::default() }.or_defaults();
        let prover = Prover::new(1 << 30, None, None);
        let diagnosis = Diagnosis::new(&prover, &board(&squares), settings, 0, prover.start_clock()).unwrap();
        let blame = diagnosis.blame.unwrap();
        prop_assert!(blame.iter().all(|&square| squares[place(square)] == '$'));
        prop_assert!(blame.is_sorted_by_key(|square| (square.x, square.y)));
        prop_assert!(!is_solvable(&with_only(&squares, &blame)));
        for spared in 0..blame.len() {
            let others = [&blame[..spared], &blame[spared + 1..]].concat();
            prop_assert!(is_solvable(&with_only(&squares, &others)));
        }

        let Some(repair) = diagnosis.repair else { return Ok(()) };
        let mut edited = squares.clone();
        match repair.edit {
            Edit::MoveBox { from, to } => edited.swap(place(from), place(to)),
            Edit::OpenWall(wall) => edited[place(wall)] = '_',
        }
        prop_assert!(board(&edited).replay(&repair.solution.to_string()).is_ok());
    }
}
