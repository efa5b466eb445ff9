//! What shows a Sokoban to be unsolvable at sight, in words. The boxes that an obstacle names are stuck by
//! themselves, with all the others taken away.

use pathfinding::prelude::bfs_reach;

use super::frozen;
use super::matching::{self, Surplus};
use super::warehouse::Warehouse;
use crate::game::square::Direction;
use crate::grid::geometry::Index;
use crate::grid::rules::{Obstacle, Position};

/// More boxes than this are counted, and not listed.
const MAX_NAMED: usize = 4;

pub(super) fn of(level: &Warehouse, position: &Position) -> Option<Obstacle> {
    let (reason, boxes) = on_a_dead_square(level, position).or_else(|| {
        let frozen = frozen::among(level, &position.pieces, position.mover);
        frozen_off_a_goal(level, &frozen, position.mover).or_else(|| short_of_goals(level, position, &frozen))
    })?;
    Some(Obstacle { reason, squares: boxes.into_iter().map(|square| level.grid.square(square)).collect() })
}

fn on_a_dead_square(level: &Warehouse, position: &Position) -> Option<(String, Vec<Index>)> {
    let lost = *position.pieces.iter().find(|&&square| !level.is_goal(square) && !level.is_live(square))?;
    let why = if level.in_room(lost) { "can never be pushed to a goal" } else { "is walled off from the player" };
    Some((format!("{} {why}", name(level, &[lost])), vec![lost]))
}

fn frozen_off_a_goal(level: &Warehouse, frozen: &[Index], player: Index) -> Option<(String, Vec<Index>)> {
    let lost = *frozen.iter().find(|&&square| !level.is_goal(square))?;
    let touching = |&square: &Index| {
        let around = Direction::ALL.into_iter().filter_map(move |direction| level.open_neighbor(square, direction));
        around.filter(|next| frozen.binary_search(next).is_ok())
    };
    let mut formation: Vec<Index> = bfs_reach(lost, touching).collect();
    formation.sort_unstable();
    // Or else it takes boxes further off, which keep the player away.
    let holds_itself = frozen::among(level, &formation, player).len() == formation.len();
    let boxes = if holds_itself { formation } else { frozen.to_vec() };
    let reason = match boxes.len() {
        1 => format!("{} is on no goal, and the player cannot push it toward one", name(level, &boxes)),
        _ => format!(
            "{} hold each other in place, and the one at {} is on no goal",
            name(level, &boxes),
            level.grid.square(lost)
        ),
    };
    Some((reason, boxes))
}

fn short_of_goals(level: &Warehouse, position: &Position, frozen: &[Index]) -> Option<(String, Vec<Index>)> {
    let loose: Vec<Index> = position.pieces.iter().copied().filter(|it| frozen.binary_search(it).is_err()).collect();
    let Surplus { mut boxes, goals } = matching::surplus(level, &loose, frozen)?;
    let mut reason = match goals {
        0 => format!("{} can reach no free goal", name(level, &boxes)),
        1 => format!("{} can reach only 1 goal between them", name(level, &boxes)),
        _ => format!("{} can reach only {goals} goals between them", name(level, &boxes)),
    };
    let frozen_in_room: Vec<Index> = frozen.iter().copied().filter(|&square| level.in_room(square)).collect();
    if !frozen_in_room.is_empty() && matching::surplus(level, &boxes, &[]).is_none_or(|alone| alone.goals != goals) {
        reason += &format!(", since {} can never move", name(level, &frozen_in_room));
        boxes.extend(frozen_in_room);
    }
    Some((reason, boxes))
}

fn name(level: &Warehouse, boxes: &[Index]) -> String {
    let places = || boxes.iter().map(|&square| format!("({})", level.grid.square(square))).collect::<Vec<_>>();
    match *boxes {
        [only] => format!("the box at {}", level.grid.square(only)),
        _ if boxes.len() <= MAX_NAMED => format!("the boxes at {}", places().join(" and ")),
        _ => format!("{} of its boxes", boxes.len()),
    }
}
