//! Tests of the finder alone, without the exact search, which would solve small levels first.

use std::sync::Arc;

use proptest::prelude::*;

use super::deadlock::targets::Targets;
use super::model::floor::with_box_moved;
use super::model::problem::Problem;
use super::model::scratch_board::ScratchBoard;
use super::model::sides::Sides;
use super::model::walk::{Push, WalkFinder};
use super::shorten::shortener::Shortener;
use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::game::square::Direction;
use crate::grid::finder::FinderProgress;
use crate::search::executor::Threads;
use crate::sokoban::search_direction::SearchDirection;
use crate::sokoban::testing::{Level, cluttered_levels, levels, small_levels};
use crate::testing::{bfs_length, seeded};

/// Runs the finder for `effort`, and returns the length of each solution that it reports. Panics if one does not win.
fn reported_lengths(level: &Level, metric: Metric, effort: u64) -> Vec<u32> {
    let board = level.board();
    let mut finder = board.rules.finder(&board.position, metric).unwrap();
    let mut meter = Meter::default();
    let mut reported_lengths = Vec::new();
    while meter.effort < effort {
        match finder.tick(&mut meter, Threads::NONE) {
            FinderProgress::Found(directions) => {
                reported_lengths.push(board.replay_directions(&directions).unwrap().length(metric))
            }
            FinderProgress::Searching => {}
            FinderProgress::Exhausted => break,
        }
    }
    reported_lengths
}

fn needs_search(level: &Level) -> bool {
    !level.board().is_won() && level.board().obstacle().is_none()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_finder_solves_exactly_what_the_plain_bfs_solves(level in prop_oneof![small_levels(), cluttered_levels()], by_pushes: bool) {
        let metric = if by_pushes { Metric::Pushes } else { Metric::Moves };
        if needs_search(&level) {
            let found = reported_lengths(&level, metric, 3_000_000);
            let shortest = bfs_length(&level.board(), metric);
            prop_assert_eq!(found.is_empty(), shortest.is_none());
            prop_assert!(found.is_sorted_by(|earlier, later| later < earlier), "{:?}", found);
        }
    }

    /// With a single box, every configuration is within the one-box vicinity of the solution.
    #[test]
    fn a_one_box_solution_is_shortened_to_the_optimum(level in levels((4..8usize, 4..8usize), vec![0], 1)) {
        if needs_search(&level) {
            prop_assert_eq!(reported_lengths(&level, Metric::Moves, 5_000_000).pop(), bfs_length(&level.board(), Metric::Moves));
        }
    }

    #[test]
    fn cluster_effects_agree_with_a_flood_fill(level in cluttered_levels(), pulls: bool) {
        let (warehouse, start) = level.parse();
        let (floor, problem) = Problem::new(&warehouse, &start);
        let floor = Arc::new(floor);
        let all_live = vec![Sides::ALL; floor.cells()];
        let search_direction = if pulls { SearchDirection::Pull } else { SearchDirection::Push };
        let mut board = ScratchBoard::new(Arc::clone(&floor));
        for &from in &problem.boxes {
            board.load(&problem.boxes, problem.player);
            let regions = board.number_other_regions().len() as i8;
            if !board.can_move(search_direction, from, &all_live) {
                continue;
            }
            let states = board.explore_box(search_direction, from, &all_live).to_vec();
            let loops = board.box_search.clusters.blocked_loops;
            for state in &states {
                let boxes = with_box_moved(&problem.boxes, from, state.cell);
                board.load(&boxes, state.player(&floor));
                for side in Direction::ALL {
                    prop_assert_eq!(state.effect.sides.has(side), board.player_reaches(floor.neighbor(state.cell, side)));
                }
                let predicted = regions - states[0].effect.added_regions + state.effect.added_regions;
                prop_assert_eq!(predicted, board.number_other_regions().len() as i8);
                prop_assert_eq!(loops + i32::from(state.effect.blocked_loops), board.blocked_loops());
            }
        }
    }
}

#[test]
fn a_goal_room_is_packed_from_the_back() {
    let level = Level::of(&[
        "....  #         ",
        "....  #  $ $ $  ",
        "....    $ $ $ $ ",
        "....  #  $ $ $  ",
        "####### $ $#$ $ ",
        "#######  $ # $ @",
        "#######         ",
    ]);
    assert!(!reported_lengths(&level, Metric::Moves, 100_000_000).is_empty());
}

#[test]
fn a_level_with_spare_goals_is_solved() {
    let mut rows = vec!["@           ", " $ $ $ $ $  ", "            ", "  $ $ $ $ $ ", "            "];
    rows.extend(["#####  #####", "............", "............", "............"]);
    assert!(!reported_lengths(&Level::of(&rows), Metric::Moves, 100_000_000).is_empty());
}

#[test]
fn a_level_past_the_limit_has_no_finder() {
    let mut rows = vec![" ".repeat(256); 256];
    rows[1].replace_range(..3, "@$.");
    let finder = |rows: &[String]| {
        let board = Level(rows.into()).board();
        board.rules.finder(&board.position, Metric::Moves)
    };
    assert!(finder(&rows).is_some());
    rows[3] = ".".repeat(256);
    assert!(finder(&rows).is_none());
}

#[test]
fn the_finder_reports_exhaustion_when_it_runs_out_of_moves() {
    // The player cannot get to the other side of the box.
    let board = Level::of(&[" .@$  "]).board();
    assert_eq!(board.obstacle(), None);
    let mut finder = board.rules.finder(&board.position, Metric::Moves).unwrap();
    let reports = std::iter::repeat_with(|| finder.tick(&mut Meter::default(), Threads::NONE));
    assert!(reports.take(1000).any(|report| matches!(report, FinderProgress::Exhausted)));
}

#[test]
fn a_long_detour_is_cut_into_segments_and_removed() {
    let level = Level::of(&["@     ", "  $.  ", "      ", "  $.  ", "      "]);
    let (warehouse, start) = level.parse();
    let (floor, problem) = Problem::new(&warehouse, &start);
    let mut board = ScratchBoard::new(Arc::new(floor));
    let goals = Targets::new(&mut board, SearchDirection::Push, &problem.goals, None);
    let floor = &*board.floor;
    let there = Vec::from_iter(problem.boxes.iter().map(|&from| Push { from, direction: Direction::Right }));
    let back = Vec::from_iter(there.iter().map(|push| Push { from: push.to(floor), direction: Direction::Left }));
    let detour = [[there.clone(), back].concat().repeat(50), there].concat();
    for metric in [Metric::Moves, Metric::Pushes] {
        let length = |pushes: &[Push]| WalkFinder::new(floor).length(floor, &problem, pushes, metric, &mut 0).unwrap();
        let mut shortener = Shortener::new(detour.clone(), length(&detour), metric);
        let mut most_parts = 0;
        while !shortener.is_done() {
            let parts = shortener.parts(floor, &problem, &goals, 100_000);
            most_parts = most_parts.max(parts.len());
            parts.into_iter().for_each(|part| part());
            shortener.collect();
            assert_eq!(shortener.length(), length(shortener.pushes()));
        }
        assert!(most_parts >= 5, "{most_parts}");
        assert_eq!(Some(shortener.length()), bfs_length(&level.board(), metric));
    }
}
