//! Proptest strategies that generate small random Sokoban levels, and the tunings to search them with.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index as Pick;

use super::exact::tuning::Tuning;
use super::parse::parse;
use super::warehouse::Warehouse;
use crate::board::kind::Kind;
use crate::board::play::Board;
use crate::game::square::{Direction, Square};
use crate::grid::geometry::Grid;
use crate::grid::puzzle::SokobanRules;
use crate::grid::rules::Position;

/// A test level: rows without a border, played with the edge as a wall and with spare goals allowed.
#[derive(Debug, Clone)]
pub(super) struct Level(pub Vec<String>);

fn rules() -> SokobanRules {
    SokobanRules::default().edge_is_wall(true).spare_goals(true)
}

impl Level {
    pub fn of(rows: &[&str]) -> Self {
        Self(rows.iter().map(|&row| row.into()).collect())
    }

    pub fn parse(&self) -> (Warehouse, Position) {
        parse(&self.0.iter().map(String::as_str).collect::<Vec<_>>(), rules()).unwrap()
    }

    pub fn board(&self) -> Board {
        let (warehouse, position) = self.parse();
        Board::new(Kind::Sokoban, (Arc::new(warehouse), position))
    }
}

/// Generates levels that fill their whole rectangle. See [`levels_within`].
pub(super) fn levels(
    sizes: impl Strategy<Value = (usize, usize)>,
    turns: Vec<usize>,
    most_boxes: usize,
) -> impl Strategy<Value = Level> {
    levels_within(sizes, |_| true, turns, most_boxes)
}

/// Generates levels with random walls and goals inside an outline, repeated under the reflections and rotations in
/// `turns`. A random walk pulls the boxes off the goals, which keeps the level solvable. One box is then often moved to
/// a random square, which may not.
pub(super) fn levels_within(
    sizes: impl Strategy<Value = (usize, usize)>,
    is_inside: fn(Square) -> bool,
    turns: Vec<usize>,
    most_boxes: usize,
) -> impl Strategy<Value = Level> {
    let picks = |count| vec(any::<Pick>(), count);
    let walls = picks(0..7);
    let goals = picks(1..most_boxes + 1);
    let spare_goals = picks(0..2);
    // The first of these squares is the player's. The third, if there is one, is where a box is moved at the end.
    let others = picks(2..4);
    // Each leg of the walk is a direction and a number of steps.
    let walk = vec((0..4usize, 1..4usize), 0..200);
    let parts = (sizes, walls, goals, spare_goals, others, walk);
    parts.prop_filter_map("no room for the pieces", move |((width, height), walls, goals, spare, others, walk)| {
        let grid = Grid { width, height };
        let (inside, outside): (Vec<_>, Vec<_>) = grid.indices().partition(|&index| is_inside(grid.square(index)));
        let pick = |pick: &Pick| *pick.get(&inside);
        let with_images = |picks: &[Pick]| {
            let squares = picks.iter().map(|chosen| grid.square(pick(chosen)));
            let images =
                squares.flat_map(|square| turns.iter().map(move |&turn| grid.index(grid.transform(turn, square).1)));
            images.collect::<std::collections::BTreeSet<_>>()
        };
        let mut goals = with_images(&goals);
        let mut boxes: Vec<u16> = goals.iter().copied().take(most_boxes).collect();
        goals.extend(with_images(&spare));
        let mut walls = &with_images(&walls) - &goals;
        walls.extend(outside);
        let is_free = |square: &u16, boxes: &[u16]| !walls.contains(square) && !boxes.contains(square);

        let mut player = Some(pick(&others[0])).filter(|square| is_free(square, &boxes))?;
        for direction in walk.into_iter().flat_map(|(way, steps)| std::iter::repeat_n(Direction::ALL[way], steps)) {
            if let Some(next) = grid.neighbor(player, direction).filter(|square| is_free(square, &boxes)) {
                let behind = grid.neighbor(player, direction.opposite());
                boxes.iter_mut().filter(|square| Some(**square) == behind).for_each(|square| *square = player);
                player = next;
            }
        }
        if let Some(stray) = others.get(2).map(pick).filter(|square| is_free(square, &boxes) && *square != player) {
            boxes[0] = stray;
        }

        let tile = |square| match (walls.contains(&square), usize::from(goals.contains(&square))) {
            (true, _) => '#',
            (_, on_goal) if square == player => ['@', '+'][on_goal],
            (_, on_goal) if boxes.contains(&square) => ['$', '*'][on_goal],
            (_, on_goal) => [' ', '.'][on_goal],
        };
        let tiles: Vec<char> = grid.indices().map(tile).collect();
        Some(Level(tiles.chunks(width).map(String::from_iter).collect()))
    })
}

pub(super) fn small_levels() -> impl Strategy<Value = Level> {
    levels(prop_oneof![1 => (1..=7usize, 1..=3usize), 5 => (4..=6usize, 4..=5usize)], vec![0], 4)
}

/// Generates levels with walls, goals and boxes anywhere, except that no box is on a dead square. Most are therefore
/// unsolvable for a less obvious reason.
pub(super) fn cluttered_levels() -> impl Strategy<Value = Level> {
    let tile = prop_oneof![12 => Just(' '), 2 => Just('#'), 3 => Just('.'), 3 => Just('$'), 1 => Just('*')];
    (vec(tile, 25), any::<Pick>()).prop_filter_map("too few goals", |(mut tiles, player)| {
        tiles[player.index(25)] = '@';
        let text = |tiles: &[char]| tiles.chunks(5).map(String::from_iter).collect::<Vec<_>>();
        let ground: Vec<char> = tiles.iter().map(|&tile| if tile == '$' { ' ' } else { tile }).collect();
        let rows = text(&ground);
        let (warehouse, _) = parse(&rows.iter().map(String::as_str).collect::<Vec<_>>(), rules()).ok()?;
        let mut spare = tiles.iter().filter(|&&tile| tile == '.').count();
        for (square, tile) in tiles.iter_mut().enumerate().filter(|(_, tile)| **tile == '$') {
            if spare > 0 && warehouse.is_live(square as u16) {
                spare -= 1;
            } else {
                *tile = ' ';
            }
        }
        Some(Level(text(&tiles)))
    })
}

/// Returns tunings that cover the two-box patterns of a small room, patterns of every size learned before and during
/// the search, goal rooms of several sizes and one that is abandoned, regional bounds of small and large
/// regions, and shards and packed entries from the first layer and from a later one.
pub(super) fn tunings() -> [Tuning; 16] {
    let plain = Tuning { starts_with_pairs: false, ..Tuning::default() };
    let patterns = |eager_patterns| Tuning { eager_patterns, ..plain };
    let goal_room = |goal_room_margin| Tuning { goal_room_start_boxes: 1, goal_room_margin, ..patterns(1) };
    [
        Tuning::default(),
        Tuning { starts_with_pairs: true, ..patterns(4) },
        plain,
        goal_room(0),
        goal_room(3),
        Tuning { max_goal_room_effort: 300, ..goal_room(3) },
        patterns(2),
        patterns(3),
        patterns(4),
        Tuning { eager_interval: 1500, ..patterns(4) },
        Tuning { bytes_to_pack: 300, ..plain },
        Tuning { frontier_to_split: 20, ..plain },
        all_features(),
        regional_bound(4),
        regional_bound(9),
        Tuning { eager_bound_effort: EAGER_BOUND_EFFORT, partition_tries: 3, first_region_size: 6, ..all_features() },
    ]
}

/// The effort in which the regional bound of a small level builds a few heuristics and finds a solution.
const EAGER_BOUND_EFFORT: u64 = 1_000_000;

/// Returns a tuning whose only optional pruning is the regional bound, with regions of this size.
pub(super) fn regional_bound(first_region_size: usize) -> Tuning {
    Tuning {
        starts_with_pairs: false,
        eager_bound_effort: EAGER_BOUND_EFFORT,
        partition_tries: 3,
        first_region_size,
        ..Tuning::default()
    }
}

/// Returns a tuning that combines patterns, a goal room, shards and packed entries.
pub(super) fn all_features() -> Tuning {
    Tuning {
        starts_with_pairs: false,
        eager_patterns: 2,
        goal_room_start_boxes: 2,
        goal_room_margin: 5,
        frontier_to_split: 0,
        bytes_to_pack: 0,
        ..Tuning::default()
    }
}

/// Generates rooms in which each row starts one square further right than the last, so that the rows overlap on the
/// bitboard.
pub(super) fn slanting_levels() -> impl Strategy<Value = Level> {
    levels_within((Just(11), Just(8)), |square| (square.y..square.y + 4).contains(&square.x), vec![0], 3)
}

pub(super) fn symmetric_levels() -> impl Strategy<Value = Level> {
    let oblong = |turns: &[usize]| levels((3..=6usize, 3..=5usize), turns.to_vec(), 4);
    let square = |turns: &[usize]| levels((4..=5usize).prop_map(|side| (side, side)), turns.to_vec(), 4);
    prop_oneof![
        oblong(&[0, 1]),
        oblong(&[0, 3]),
        oblong(&[0, 1, 2, 3]),
        square(&[0, 4]),
        square(&[0, 3, 5, 6]),
        square(&[0, 1, 2, 3, 4, 5, 6, 7]),
    ]
}
