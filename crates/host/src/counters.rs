//! Detects a *counter*: a field of the state that grows or falls while the game goes round in a circle, such as a count
//! of moves or an undo history. With one in the key, no position repeats, so a search of a lost level never ends.
//!
//! A counter may affect play, as under a move limit, so it is never left out of a key. Finding one only changes the
//! advice, and ends a search that is already far past the level's par as undecided.

use std::collections::{BTreeSet, HashSet};

use pargate_gate::checked_level::Counter;
use pargate_solver::{Game, GameError};
use serde_json::Value;

use crate::game::{HostedGame, State};

/// The number of routes from the start that are searched for a circle.
const MAX_ROUTES: usize = 100;
/// The number of circles that are tested.
const MAX_CIRCLES: usize = 8;
/// A circle is repeated for about this many moves, and its counters must change each time round.
const TEST_MOVES: usize = 200;

/// The counters of a level's states.
#[derive(Debug, Default, Clone)]
pub(crate) struct Counters {
    /// There are none if the level's positions repeat.
    pub fields: Vec<Counter>,
    /// The highest cost of any move that was seen.
    pub highest_cost: u32,
}

/// How two descriptions of a state differ, by the paths of their fields.
#[derive(Default)]
struct Changes {
    /// The fields that have grown or fallen.
    counted: BTreeSet<Counter>,
    other: BTreeSet<String>,
}

/// A route whose moves from `start` on change nothing but the fields in `counted`.
struct Circle {
    route: Vec<String>,
    start: usize,
    counted: BTreeSet<Counter>,
}

/// Looks for counters near the start of a game, whose host must describe its states.
pub(crate) fn find(game: &HostedGame) -> Result<Counters, GameError> {
    let mut routes = vec![Vec::new()];
    let mut keys = HashSet::new();
    let mut circles = Vec::new();
    let mut all_changes = Changes::default();
    let mut highest_cost = 1;
    for index in 0..MAX_ROUTES {
        let Some(route) = routes.get(index).cloned() else { break };
        let states = play(game, &route)?;
        let Some((last, earlier)) = states.split_last() else { break };
        let description = last.description();
        for (start, state) in earlier.iter().enumerate() {
            let Changes { counted, other } = Changes::between(&state.description(), &description);
            if other.is_empty() && !counted.is_empty() {
                circles.push(Circle { route: route.clone(), start, counted: counted.clone() });
            }
            all_changes.counted.extend(counted);
            all_changes.other.extend(other);
        }
        keys.insert(last.key().to_vec());
        for next_move in if last.is_won() { Vec::new() } else { game.moves(last)? } {
            highest_cost = highest_cost.max(next_move.cost);
            if keys.insert(next_move.next.key().to_vec()) {
                routes.push([&route[..], &[next_move.name().into()]].concat());
            }
        }
    }

    // A state in which everything grows, such as a running total, has no position apart from those fields.
    let of_position = all_changes.into_reversible();
    let counts_only = |circle: &Circle| circle.counted.iter().all(|counter| !of_position.contains(&counter.path));
    circles.retain(|circle| !of_position.is_empty() && counts_only(circle));
    for circle in circles.into_iter().take(MAX_CIRCLES) {
        if circle.keeps_counting(game)? {
            return Ok(Counters { fields: Vec::from_iter(circle.counted), highest_cost });
        }
    }
    Ok(Counters::default())
}

/// Returns the start state, and the state after each move up to the first that is illegal.
fn play(game: &HostedGame, route: &[String]) -> Result<Vec<State>, GameError> {
    let (start, played) = game.play(route)?;
    Ok(std::iter::once(start).chain(played.into_iter().map(|step| step.next)).collect())
}

impl Circle {
    /// Returns whether the circle can be played again and again, and gives a new key each time.
    fn keeps_counting(&self, game: &HostedGame) -> Result<bool, GameError> {
        let (approach, lap) = self.route.split_at(self.start);
        let laps = lap.iter().cycle().take(TEST_MOVES);
        let route: Vec<_> = approach.iter().chain(laps).cloned().collect();
        let states = play(game, &route)?;
        if states.len() <= route.len() || states.iter().any(State::is_won) {
            return Ok(false);
        }
        let lap_ends: Vec<_> = states[self.start..].iter().step_by(lap.len()).collect();
        let has_new_keys = lap_ends.iter().map(|state| state.key()).collect::<HashSet<_>>().len() == lap_ends.len();
        // One of several fields may come to rest, such as a score that is derived from the number of moves.
        let only_counts = |pair: &[&State]| {
            let changes = Changes::between(&pair[0].description(), &pair[1].description());
            changes.other.is_empty() && changes.counted.is_subset(&self.counted)
        };
        Ok(has_new_keys && lap_ends.windows(2).all(only_counts))
    }
}

impl Changes {
    fn between(before: &Value, after: &Value) -> Self {
        let mut changes = Self::default();
        changes.add("state", before, after);
        changes
    }

    fn add(&mut self, path: &str, before: &Value, after: &Value) {
        let is_falling = match (before, after) {
            _ if before == after => return,
            (Value::Object(before), Value::Object(after)) if before.len() == after.len() => {
                let part = |name| after.get(name).unwrap_or(&Value::Null);
                return before.iter().for_each(|(name, old)| self.add(&format!("{path}.{name}"), old, part(name)));
            }
            (Value::Array(before), Value::Array(after)) if before.len() == after.len() => {
                let pairs = before.iter().zip(after).enumerate();
                return pairs.for_each(|(index, (old, new))| self.add(&format!("{path}[{index}]"), old, new));
            }
            (Value::Array(before), Value::Array(after)) => Some(after.len() < before.len()),
            (Value::String(before), Value::String(after)) => after.starts_with(before).then_some(false),
            (Value::Number(before), Value::Number(after)) => Some(after.as_f64() < before.as_f64()),
            _ => None,
        };
        let path = path.strip_prefix("state.").unwrap_or(path).into();
        match is_falling {
            Some(is_falling) => self.counted.insert(Counter { path, is_falling }),
            None => self.other.insert(path),
        };
    }

    /// Returns the paths of the fields that have changed in more than one direction.
    fn into_reversible(self) -> BTreeSet<String> {
        let also_grows = |it: &&Counter| self.counted.contains(&Counter { path: it.path.clone(), is_falling: false });
        let both_ways = self.counted.iter().filter(|counter| counter.is_falling).filter(also_grows);
        both_ways.map(|counter| counter.path.clone()).chain(self.other.iter().cloned()).collect()
    }
}
