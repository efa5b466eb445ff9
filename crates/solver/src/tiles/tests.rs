//! Tests of the tile searches and their heuristics against the plain BFS.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use proptest::prelude::*;

use super::exact::ExactTileSearch;
use super::level::manhattan;
use crate::board::play::Board;
use crate::board::search::Search;
use crate::game::outcome::{Found, Outcome};
use crate::game::solution::Metric;
use crate::game::square::Direction;
use crate::grid::geometry::Grid;
use crate::grid::rules::Position;
use crate::search::options::{Algorithm, Options};
use crate::search::tables::Tables;
use crate::testing::{answer, bfs_length, seeded};

static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

fn rows(numbers: &[usize], width: usize) -> Vec<String> {
    numbers.chunks(width).map(|row| row.iter().map(|number| format!("{number} ")).collect()).collect()
}

fn shuffled(area: usize) -> impl Strategy<Value = Vec<usize>> {
    Just((0..area).collect::<Vec<_>>()).prop_shuffle()
}

/// Generates boards with any start and any goal, in shapes small enough for the BFS to exhaust. About half are
/// unsolvable.
fn small_boards() -> impl Strategy<Value = Board> {
    let shapes = vec![(1, 2), (2, 1), (3, 1), (1, 4), (2, 2), (3, 2), (2, 3), (3, 2), (4, 2), (2, 4)];
    let numbers = |(width, height)| (Just(width), shuffled(width * height), shuffled(width * height));
    let board =
        |(width, start, goal): (_, Vec<_>, Vec<_>)| Board::tiles_with_goal(&rows(&start, width), &rows(&goal, width));
    proptest::sample::select(shapes).prop_flat_map(numbers).prop_map(move |numbers| board(numbers).unwrap())
}

/// Generates boards by a random walk of up to `steps` steps from a random goal.
fn scrambles(shapes: Vec<(usize, usize)>, steps: usize) -> impl Strategy<Value = Board> {
    let goals =
        proptest::sample::select(shapes).prop_flat_map(|(width, height)| (Just(width), shuffled(width * height)));
    (goals, proptest::collection::vec(0..4usize, steps)).prop_map(|((width, goal), walk)| {
        let mut board = Board::tiles_with_goal(&rows(&goal, width), &rows(&goal, width)).unwrap();
        let mut back = None;
        for direction in walk.into_iter().map(|index| Direction::ALL[index]) {
            if back != Some(direction) && board.step(direction).is_some() {
                back = Some(direction.opposite());
            }
        }
        board
    })
}

/// Counts the shortest solutions by counting the paths of each length in turn. Positions that the Manhattan distance
/// puts too far from the goal are dropped, to keep that quick.
fn count_by_layers(board: &Board) -> u64 {
    let outcome = board.search(&Options::new().tables(&TABLES)).unwrap().finish();
    let Some(length) = answer(outcome, Metric::Moves) else { return 0 };
    let mut layer = HashMap::from([(board.position.clone(), 1)]);
    for steps_left in (0..length).rev() {
        for (position, paths) in std::mem::take(&mut layer) {
            for direction in Direction::ALL {
                let mut next = board.at(position.clone());
                if next.step(direction).is_some() && manhattan(board.rules.grid(), &next.position) <= steps_left {
                    *layer.entry(next.position).or_insert(0) += paths;
                }
            }
        }
    }
    layer.values().sum()
}

/// Checks that every configuration finds the `expected` length: A*, the default schedule, several workers, and
/// databases with each group size in `sizes`, with deep move pruning from the first step.
fn assert_agrees(board: &Board, expected: Option<u32>, sizes: &[usize]) {
    let grid = board.rules.grid();
    let options = Options::new().tables(&TABLES);
    for algorithm in [Algorithm::Auto, Algorithm::AStar] {
        let outcome = board.search(&options.clone().algorithm(algorithm)).unwrap().finish();
        assert_eq!(answer(outcome, Metric::Moves), expected, "{algorithm}");
    }
    let finish = |engine| answer(Search::with_shortcuts(board, &options, Box::new(engine)).finish(), Metric::Moves);
    for &tiles in sizes.iter().filter(|&&tiles| tiles < grid.area() && grid.width.min(grid.height) > 1) {
        let forced = || ExactTileSearch::new(grid, &board.position, &options).forced(tiles, 10);
        assert_eq!(finish(forced()), expected, "groups of {tiles}");
        assert_eq!(finish(forced().with_workers()), expected, "groups of {tiles}, several workers");
    }
    let engine = ExactTileSearch::new(grid, &board.position, &options).with_workers();
    assert_eq!(finish(engine), expected, "several workers");
    assert!(expected.is_none_or(|steps| !board.rules_out_length(steps) && board.rules_out_length(steps + 1)));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn small_boards_agree_with_bfs(board in small_boards()) {
        let expected = bfs_length(&board, Metric::Moves);
        prop_assert_eq!(board.obstacle().is_some(), expected.is_none());
        assert_agrees(&board, expected, &[1, 2, 3, 5, 7]);
    }

    #[test]
    fn counts_agree_with_brute_force(board in prop_oneof![small_boards(), scrambles(vec![(3, 3), (4, 3), (2, 5)], 40)]) {
        let expected = count_by_layers(&board);
        let options = Options::new().tables(&TABLES);
        let mut counts = vec![board.count_solutions(&options)];
        if board.rules.grid().area() <= 8 {
            counts.push(board.count_solutions(&options.clone().algorithm(Algorithm::Bfs)));
        }
        if expected > 0 && !board.is_won() && board.rules.grid().width.min(board.rules.grid().height) > 1 {
            let search = || ExactTileSearch::new(board.rules.grid(), &board.position, &options);
            let engines = [search().with_workers(), search().forced(2, 10), search().forced(3, 10).with_workers()];
            counts.extend(engines.map(|engine| board.count_with(engine.into_counting(), &options)));
        }
        for mut analysis in counts {
            let count = analysis.finish()?;
            prop_assert_eq!(count.exact(), Some(expected));
            prop_assert_eq!(HashSet::<_>::from_iter(&count.examples).len() as u64, expected.min(2));
        }
    }

    #[test]
    fn only_an_unsolvable_board_has_a_dead_end(board in small_boards()) {
        let plain = board.find_dead_end(&Options::new().algorithm(Algorithm::Bfs)).finish()?;
        prop_assert_eq!(board.find_dead_end(&Options::new()).finish()?, plain);
    }

    #[test]
    fn scrambles_agree_with_bfs(board in scrambles(vec![(3, 3), (4, 3), (3, 5), (4, 4), (2, 7), (5, 5)], 17)) {
        assert_agrees(&board, bfs_length(&board, Metric::Moves), &[2, 3]);
    }

    #[test]
    fn large_boards_agree_with_bfs(board in scrambles(vec![(10, 10), (70, 2), (2, 130), (90, 1)], 9)) {
        assert_agrees(&board, bfs_length(&board, Metric::Moves), &[]);
    }

    #[test]
    fn a_search_that_runs_out_of_budget_gives_a_valid_lower_bound(
        board in prop_oneof![small_boards(), scrambles(vec![(3, 3), (4, 3), (4, 4)], 17)],
        share in 0..100u64,
    ) {
        let Some(shortest) = bfs_length(&board, Metric::Moves) else { return Ok(()) };
        for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::Bfs] {
            let options = Options::new().algorithm(algorithm).tables(&TABLES);
            let mut whole = board.search(&options).unwrap();
            whole.finish();
            let cut_short = board.search(&options.budget(whole.work() * share / 100)).unwrap().finish();
            prop_assert!(whole.work() == 0 || cut_short.limit().is_some(), "{algorithm}");
            prop_assert!(cut_short.lower_bound(Metric::Moves).unwrap() <= shortest, "{algorithm}");
        }
    }

    #[test]
    fn the_suggested_swap_makes_the_board_solvable(board in small_boards()) {
        if let Some(obstacle) = board.obstacle().filter(|obstacle| obstacle.reason.ends_with("fixes it")) {
            let mut fixed = board.clone();
            let grid = board.rules.grid();
            fixed.position.pieces.swap(grid.index(obstacle.squares[0]).into(), grid.index(obstacle.squares[1]).into());
            prop_assert!(bfs_length(&fixed, Metric::Moves).is_some());
        }
    }
}

#[test]
fn every_heuristic_is_admissible_on_the_whole_8_puzzle() {
    for goal in [["1 2 3", "4 5 6", "7 8 _"], ["1 2 3", "8 _ 4", "7 6 5"]] {
        let board = Board::tiles_with_goal(&goal, &goal).unwrap();
        let mut distances = HashMap::from([(board.position.clone(), 0)]);
        let mut pending = std::collections::VecDeque::from([board.position.clone()]);
        while let Some(position) = pending.pop_front() {
            for direction in Direction::ALL {
                let mut next = position.clone();
                if board.rules.step(&mut next, direction).is_some() && !distances.contains_key(&next) {
                    distances.insert(next.clone(), distances[&position] + 1);
                    pending.push_back(next);
                }
            }
        }
        let farthest = if goal[2].ends_with('_') { 31 } else { 30 };
        assert_eq!((distances.len(), distances.values().max()), (181_440, Some(&farthest)));

        let grid = Grid { width: 3, height: 3 };
        let assert_admissible = |name: &str, heuristic: &dyn Fn(&Position) -> u32| {
            for (position, &distance) in &distances {
                let value = heuristic(position);
                assert!(value <= distance, "{name}");
                assert_eq!(value % 2, distance % 2, "{name}");
                assert_eq!(value == 0, distance == 0, "{name}");
            }
        };
        assert_admissible("Manhattan", &|position| manhattan(grid, position));
        assert_admissible("conflicts", &super::exact::initial_heuristic(&board, None, &TABLES));
        assert_admissible("groups of 4", &super::exact::initial_heuristic(&board, Some(4), &TABLES));
        // A database of all eight tiles is the puzzle itself, so it gives exact distances.
        let exact = super::exact::initial_heuristic(&board, Some(8), &TABLES);
        assert!(distances.iter().all(|(position, &distance)| exact(position) == distance));
    }
}

#[test]
fn shared_tables_change_neither_outcome_nor_work() {
    let board = Board::tiles(&["_ 9 3 7 1", "5 4 8 2 6"]).unwrap();
    let options = Options::new();
    let run = |slice| {
        let mut search = board.search(&options).unwrap();
        while search.advance(slice).is_none() {}
        (search.finish(), search.work())
    };
    let cold = run(1);
    assert!(options.tables.memory() > 0 && matches!(cold.0, Outcome::Solved(_)));
    assert_eq!(run(1000), cold);
    options.tables.trim();
    assert_eq!(options.tables.memory(), 0);
    std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(|| assert_eq!(run(10), cold))));
}

#[test]
fn a_solution_may_be_longer_than_the_initial_step_capacity() {
    let goal: Vec<usize> = (1..400).chain([0]).collect();
    let mut board = Board::tiles(&rows(&goal, 200)).unwrap();
    (0..199).for_each(|_| _ = board.step(Direction::Left).unwrap());
    assert_eq!(answer(board.search(&Options::new()).unwrap().finish(), Metric::Moves), Some(199));
}

#[test]
fn parse_errors_say_where_the_problem_is() {
    let error = |rows: &[&str], goal: &[&str]| Board::tiles_with_goal(rows, goal).unwrap_err().to_string();
    assert_eq!(error(&["1 2", "2 _"], &[]), "tile 2 is there twice");
    assert_eq!(error(&["1 2", "3 4"], &[]), "there is no blank: write it as `_` or `0`");
    assert_eq!(error(&["1 2", "9 _"], &[]), "tile 9 is at row 2, column 1, but the tiles are 1 to 3");
    assert_eq!(error(&["1 2", "_"], &[]), "row 2 fills 1 of the 2 columns");
    assert_eq!(error(&["1 _"], &["1", "_"]), "in the goal, it is 1x2, and the board is 2x1");
    assert_eq!(error(&["1 _"], &["x _"]), "in the goal, the tile at row 1, column 1 is neither a number nor `_`");
}

/// Returns a solvable board whose start and goal are both random.
fn random_solvable_board(width: usize, height: usize, seed: u64) -> Board {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut numbers: Vec<usize> = (0..width * height).collect();
    let mut any_rows = || {
        random.shuffle(&mut numbers);
        rows(&numbers, width)
    };
    let mut boards = std::iter::repeat_with(|| Board::tiles_with_goal(&any_rows(), &any_rows()).unwrap());
    boards.find(|board| board.obstacle().is_none()).unwrap()
}

/// Returns what the solver finds with a budget of 0, which leaves only parity and the construction.
fn constructed(board: &Board) -> Option<Found> {
    let mut search = board.search(&Options::new().algorithm(Algorithm::Any).budget(0)).unwrap();
    search.finish().solution().cloned().map(Found::Solution).or(search.found().cloned())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_solvable_board_is_solved_by_construction(
        (width, height) in prop_oneof![(2..9usize, 2..9usize), (1..2usize, 2..5usize), (2..5usize, 1..2usize)],
        seed: u64,
    ) {
        let board = random_solvable_board(width, height, seed);
        let solution = constructed(&board).unwrap().solution().unwrap().to_string();
        prop_assert!(board.replay(&solution).is_ok());
    }
}

#[test]
fn parity_proves_solvability_when_a_solution_exceeds_the_step_limit() {
    assert!(constructed(&random_solvable_board(30, 30, 1)).unwrap().solution().is_some());
    assert!(constructed(&random_solvable_board(2, 256, 1)).unwrap().solution().is_some());
    assert_eq!(constructed(&random_solvable_board(256, 256, 1)), Some(Found::Parity));
}

/// Returns the length of the solution that the finder ends with.
fn found_length(board: &Board, good_enough: Option<u32>) -> u32 {
    let mut search = board.search(&Options::new().algorithm(Algorithm::Any).good_enough(good_enough)).unwrap();
    let outcome = search.finish();
    outcome.solution().or(search.found().and_then(Found::solution)).unwrap().length(Metric::Moves)
}

#[test]
fn the_median_solution_of_a_random_5x5_board_is_shortened_to_140_steps() {
    let mut lengths: Vec<u32> = (0..7).map(|seed| found_length(&random_solvable_board(5, 5, seed), None)).collect();
    lengths.sort_unstable();
    assert!(lengths[3] <= 140, "{lengths:?}");
}

#[test]
fn shortening_goes_on_until_a_solution_is_good_enough() {
    let board = random_solvable_board(5, 5, 1);
    let quick = found_length(&board, None);
    assert!(found_length(&board, Some(quick - 1)) < quick);
}

#[test]
fn the_end_of_a_larger_boards_solution_is_shortened() {
    for (width, height) in [(8, 7), (3, 20)] {
        let board = random_solvable_board(width, height, 1);
        let as_constructed = constructed(&board).unwrap().solution().unwrap().length(Metric::Moves);
        assert!(found_length(&board, None) < as_constructed, "{width}x{height}");
    }
}
