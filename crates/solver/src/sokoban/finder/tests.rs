//! The finder by itself, with no exact search to get there first.

use std::sync::Arc;

use proptest::prelude::*;

use super::scene::Scene;
use super::sides::Sides;
use super::task::Task;
use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::game::square::Direction;
use crate::grid::finder::Report;
use crate::sokoban::testing::{Level, cluttered_levels, levels, small_levels};
use crate::sokoban::way::Way;
use crate::testing::{reference, seeded};

/// The length of each solution that it reports, all of which must win.
fn lengths(level: &Level, metric: Metric, effort: u64) -> Vec<u32> {
    let board = level.board();
    let mut finder = board.rules.finder(&board.position, metric).unwrap();
    let mut meter = Meter::default();
    let mut lengths = Vec::new();
    while meter.effort < effort {
        match finder.tick(&mut meter) {
            Report::Found(directions) => lengths.push(board.win_by(&directions).unwrap().length(metric)),
            Report::Nothing => {}
            Report::Exhausted => break,
        }
    }
    lengths
}

fn is_open(level: &Level) -> bool {
    !level.board().is_won() && level.board().obstacle().is_none()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn it_solves_what_the_plain_search_solves(level in prop_oneof![small_levels(), cluttered_levels()], by_pushes: bool) {
        let metric = if by_pushes { Metric::Pushes } else { Metric::Moves };
        if is_open(&level) {
            let lengths = lengths(&level, metric, 3_000_000);
            let shortest = reference(&level.board(), metric);
            prop_assert_eq!(lengths.is_empty(), shortest.is_none());
            prop_assert!(lengths.is_sorted_by(|earlier, later| later < earlier), "{:?}", lengths);
        }
    }

    /// No set of one box strays from the solution by more than one box.
    #[test]
    fn one_box_is_shortened_all_the_way(level in levels((4..8usize, 4..8usize), vec![0], 1)) {
        if is_open(&level) {
            prop_assert_eq!(lengths(&level, Metric::Moves, 5_000_000).pop(), reference(&level.board(), Metric::Moves));
        }
    }

    #[test]
    fn the_ring_round_a_box_tells_what_a_flood_fill_would(level in cluttered_levels(), pulls: bool) {
        let (warehouse, start) = level.parse();
        let (floor, task) = Task::new(&warehouse, &start);
        let floor = Arc::new(floor);
        let anywhere = vec![Sides::ALL; floor.cells()];
        let way = if pulls { Way::Pull } else { Way::Push };
        let mut scene = Scene::new(Arc::clone(&floor));
        for &from in &task.boxes {
            scene.lay_out(&task.boxes, task.player);
            let regions = scene.number_other_regions().len() as i8;
            if !scene.can_move(way, from, &anywhere) {
                continue;
            }
            let stops = scene.trips_of(way, from, &anywhere).to_vec();
            let loops = scene.trips.clusters.blocked_loops;
            for stop in &stops {
                let boxes = super::floor::moved(&task.boxes, from, stop.cell);
                scene.lay_out(&boxes, stop.player(&floor));
                for side in Direction::ALL {
                    prop_assert_eq!(stop.effect.sides.has(side), scene.player_reaches(floor.neighbor(stop.cell, side)));
                }
                let foretold = regions - stops[0].effect.added_regions + stop.effect.added_regions;
                prop_assert_eq!(foretold, scene.number_other_regions().len() as i8);
                prop_assert_eq!(loops + i32::from(stop.effect.blocked_loops), scene.obstruct(&boxes));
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
    assert!(!lengths(&level, Metric::Moves, 100_000_000).is_empty());
}

#[test]
fn spare_goals_may_be_left_empty_whichever_they_are() {
    let mut rows = vec!["@           ", " $ $ $ $ $  ", "            ", "  $ $ $ $ $ ", "            "];
    rows.extend(["#####  #####", "............", "............", "............"]);
    assert!(!lengths(&Level::of(&rows), Metric::Moves, 100_000_000).is_empty());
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
fn it_gives_up_once_it_has_tried_everything() {
    // The player cannot get round the box.
    let board = Level::of(&[" .@$  "]).board();
    assert_eq!(board.obstacle(), None);
    let mut finder = board.rules.finder(&board.position, Metric::Moves).unwrap();
    let reports = std::iter::repeat_with(|| finder.tick(&mut Meter::default()));
    assert!(reports.take(1000).any(|report| matches!(report, Report::Exhausted)));
}
