//! Tests the exact search against the plain BFS.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::exact::{self, tuning::Tuning};
use super::testing::{
    Level, all_features, cluttered_levels, levels, regional_bound, slanting_levels, small_levels, symmetric_levels,
    tunings,
};
use crate::board::kind::Kind;
use crate::board::play::Board;
use crate::board::search::Search;
use crate::game::outcome::{Limit, Outcome};
use crate::game::solution::{Metric, Step};
use crate::search::options::Options;
use crate::testing::{RacingExecutor, answer, bfs_length, seeded};

impl Level {
    fn search(&self, options: &Options, tuning: Tuning) -> (Board, Search) {
        let (warehouse, position) = self.parse();
        let engine = exact::start(&warehouse, &position, options, tuning);
        // A dead square is the only obstacle that skips the search here. The others are left to the search, so that it
        // has unsolvable boards to prove.
        let is_on_dead_square =
            position.pieces.iter().any(|&square| !warehouse.is_goal(square) && !warehouse.is_live(square));
        let board = Board::new(Kind::Sokoban, (Arc::new(warehouse), position));
        let start = if is_on_dead_square || board.is_won() { Search::with_shortcuts } else { Search::new };
        let search = start(&board, options, engine);
        (board, search)
    }

    /// Checks both metrics against the plain BFS, with each pruning and each storage mode forced on.
    fn assert_agrees(&self, min_words: usize) {
        for metric in [Metric::Moves, Metric::Pushes] {
            let options = Options::new().metric(metric);
            let expected = bfs_length(&self.board(), metric);
            for tuning in tunings() {
                let outcome = self.search(&options, Tuning { min_words, ..tuning }).1.finish();
                if let Outcome::Solved(solution) = &outcome {
                    assert!(
                        solution.steps().last().is_none_or(|last| last.pushes),
                        "{solution} continues after the win"
                    );
                    let turns_back = |pair: &[Step]| {
                        !pair[0].pushes && !pair[1].pushes && pair[0].direction == pair[1].direction.opposite()
                    };
                    assert!(!solution.steps().windows(2).any(turns_back), "{solution} steps straight back");
                }
                assert_eq!(answer(outcome, metric), expected, "{metric}, {tuning:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn small_boards_agree(level in small_levels()) {
        level.assert_agrees(1);
    }

    #[test]
    fn cluttered_boards_agree(level in cluttered_levels()) {
        level.assert_agrees(1);
    }

    #[test]
    fn symmetric_boards_agree(level in symmetric_levels()) {
        level.assert_agrees(1);
    }

    #[test]
    fn a_budget_gives_the_answer_or_a_true_bound(level in small_levels(), share in 0..100u64) {
        for metric in [Metric::Moves, Metric::Pushes] {
            let shortest = bfs_length(&level.board(), metric);
            for tuning in [Tuning::default(), all_features(), regional_bound(6)] {
                let search = |budget| level.search(&Options::new().metric(metric).budget(budget), tuning).1;
                let mut whole = search(u64::MAX);
                let outcome = whole.finish();

                let mut sliced = search(whole.work());
                while sliced.advance(1).is_none() {}
                prop_assert_eq!((sliced.finish(), sliced.work()), (outcome, whole.work()));

                if whole.work() > 0 {
                    let cut_short = search(whole.work() * share / 100).finish();
                    let Outcome::Undecided { limit: Limit::Budget, lower_bound } = cut_short else {
                        panic!("less work cannot decide it");
                    };
                    prop_assert!(shortest.is_none_or(|shortest| lower_bound <= shortest), "{metric}, {tuning:?}");
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn wide_and_tall_boards_agree(level in levels(prop_oneof![(20..70usize, 2..4usize), (2..4usize, 20..70usize)], vec![0], 1)) {
        level.assert_agrees(1);
    }

    #[test]
    fn large_open_boards_agree(level in levels((7..10usize, 7..10usize), vec![0], 2)) {
        level.assert_agrees(1);
    }

    #[test]
    fn slanting_boards_agree(level in slanting_levels()) {
        level.assert_agrees(1);
    }

    #[test]
    fn every_bitboard_width_agrees(level in levels((3..=5usize, 3..=4usize), vec![0], 3)) {
        for words in [2, 3, 4, 8, 16, 64, 256] {
            level.assert_agrees(words);
        }
    }
}

/// This room's rows overlap on the bitboard, and its floor is symmetric under a half turn.
#[test]
fn a_slanting_room_agrees() {
    let mut rows: Vec<String> = (0..14).map(|y| format!("{:#<17}", "#".repeat(y) + "    ")).collect();
    rows[1].replace_range(1..5, "@$. ");
    rows[7].replace_range(7..11, " $  ");
    rows[12].replace_range(12..16, " .  ");
    Level(rows).assert_agrees(1);
}

#[test]
fn threads_change_neither_outcome_nor_work() {
    let level = Level::of(&["@       ", " $ $ #  ", "  $#  . ", " $   .. ", "  #  .  ", "        "]);
    let packing = Tuning { frontier_to_split: 1000, bytes_to_pack: 200_000, ..Tuning::default() };
    for metric in [Metric::Moves, Metric::Pushes] {
        let run = |options: Options| {
            let (_, mut search) = level.search(&options.metric(metric), packing);
            (search.finish(), search.work(), search.visited())
        };
        let single_threaded = run(Options::new());
        assert!(matches!(single_threaded.0, Outcome::Solved(_)));
        for threads in [0, 5] {
            let scrambler = RacingExecutor::new(threads);
            assert_eq!(run(Options::new().executor(scrambler.clone())), single_threaded);
            assert!(scrambler.tasks() > 10, "{metric}");
        }
    }
}

fn sample_of_small_levels() -> Vec<Level> {
    let mut runner = TestRunner::deterministic();
    (0..200).map(|_| small_levels().new_tree(&mut runner).unwrap().current()).collect()
}

#[test]
fn pairs_goal_rooms_and_the_regional_bound_prune_the_random_boards() {
    let mut levels = sample_of_small_levels();
    // Neither a goal room nor the regional bound applies to a level with spare goals.
    levels.retain(|level| level.0.concat().matches(['.', '+']).count() == level.0.concat().matches('$').count());
    let visited = |tuning| {
        let searches = levels.iter().map(|level| level.search(&Options::new(), tuning).1);
        let visited = searches.map(|mut search| {
            search.finish();
            search.visited()
        });
        visited.sum::<u64>()
    };
    let plain = Tuning { starts_with_pairs: false, ..Tuning::default() };
    assert!(visited(Tuning::default()) < visited(plain));
    let goal_room = Tuning { eager_patterns: 1, goal_room_start_boxes: 1, ..plain };
    assert!(visited(goal_room) < visited(Tuning { max_goal_room_effort: 0, ..goal_room }));
    assert!(visited(regional_bound(9)) < visited(plain) * 3 / 4);
}

/// The middle of this corridor has no box and no goal, so its regions can count only the boxes that pass through.
#[test]
fn the_regional_bound_counts_the_walks_along_a_corridor() {
    let level = Level::of(&["     ##############   ", "@$ $                ..", "     ##############   "]);
    let shortest = bfs_length(&level.board(), Metric::Moves).unwrap();
    let tuning = Tuning { eager_bound_effort: 5_000_000, ..regional_bound(5) };
    let (_, mut search) = level.search(&Options::new(), tuning);
    let mut bound_before_searching = 0;
    while search.advance(1).is_none() && search.visited() == 0 {
        bound_before_searching = search.lower_bound();
    }
    assert!((shortest * 3 / 4..=shortest).contains(&bound_before_searching), "{bound_before_searching} of {shortest}");
}

#[test]
fn the_random_boards_include_unsolvable_and_long_ones() {
    let answers: Vec<_> = sample_of_small_levels()
        .iter()
        .map(|level| answer(level.search(&Options::new(), Tuning::default()).1.finish(), Metric::Moves))
        .collect();
    assert!(answers.iter().filter(|answer| answer.is_none()).count() >= 20);
    assert!(answers.iter().flatten().filter(|&&length| length >= 10).count() >= 20);
}

#[test]
fn the_largest_board_is_proved_with_hundreds_of_boxes() {
    let mut rows = vec![" ".repeat(256); 256];
    rows[..2].fill("*".repeat(256));
    rows[255].replace_range(250.., "@ $  .");
    let (_, mut search) = Level(rows).search(&Options::new(), Tuning::default());
    assert_eq!(answer(search.finish(), Metric::Moves), Some(4));
}

#[test]
fn spare_goals_do_not_force_enumerating_every_won_position() {
    let mut rows = vec![".".repeat(20); 20];
    rows[0] = format!("{:.<20}", "*".repeat(12));
    rows[10].replace_range(..3, "@ $");
    let (_, mut search) = Level(rows).search(&Options::new().budget(1000), Tuning::default());
    assert_eq!(answer(search.finish(), Metric::Moves), Some(2));
}

#[test]
fn threads_do_not_change_the_regional_bound() {
    let level = Level::of(&["@       ", " $ $ #  ", "  $#  . ", " $   .. ", "  #  .  ", "        "]);
    let tuning = Tuning { eager_bound_effort: 20_000_000, frontier_to_split: 100, ..regional_bound(8) };
    let run = |options: Options| {
        let (_, mut search) = level.search(&options, tuning);
        (search.finish(), search.work(), search.visited())
    };
    let racing = RacingExecutor::new(5);
    assert_eq!(run(Options::new().executor(racing.clone())), run(Options::new()));
    assert!(racing.tasks() > 0);
}
