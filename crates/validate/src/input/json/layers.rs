//! A Sokoban board as lists of coordinates, the way that Godot games save their tile maps.

use jsonc_parser::ast::Value;
use pargate_solver::MAX_SIDE;

use super::fields::Fields;
use super::{scalar, span};
use crate::input::drawing::{Row, too_large};
use crate::input::level::whole_number;
use crate::input::{Drawing, Finding, Span, Terms};

const FLOOR: u8 = 1;
const WALL: u8 = 2;
const GOAL: u8 = 4;
const BOX: u8 = 8;
const PLAYER: u8 = 16;

const LAYERS: [(u8, &[&str]); 5] = [
    (FLOOR, &["floor", "floors"]),
    (WALL, &["wall", "walls"]),
    (GOAL, &["target", "targets", "goal", "goals"]),
    (BOX, &["box", "boxes", "crate", "crates"]),
    (BOX | GOAL, &["targetBox", "targetBoxes", "boxesOnTargets", "boxesOnGoals"]),
];
const PLAYER_KEYS: [&str; 4] = ["playerStart", "player", "playerPos", "playerPosition"];

/// Each value is a point or a list of points, with what it puts there. Layers are sets that may overlap.
pub(super) struct Layers<'a>(Vec<(u8, &'a Value<'a>)>);

impl<'a> Layers<'a> {
    /// `None` unless `value` has a list of boxes and one of walls or goals.
    pub fn new(level: &Fields<'a>, value: &'a Value<'a>) -> Option<Self> {
        let own = Fields::new(value);
        let named =
            LAYERS.iter().flat_map(|&(content, names)| own.named(names).into_iter().map(move |it| (content, it.value)));
        let mut layers: Vec<_> = named.filter(|(_, list)| list.as_array().is_some()).collect();
        let all = layers.iter().fold(0, |all, (content, _)| all | content);
        let players = [own.named(&PLAYER_KEYS), level.named(&PLAYER_KEYS)].concat();
        layers.extend(players.iter().map(|player| (PLAYER, player.value)));
        (all & BOX != 0 && all & (WALL | GOAL) != 0).then_some(Self(layers))
    }

    pub fn drawing(&self, whole: Span, terms: &Terms) -> Result<Drawing, Finding> {
        let mut points = Vec::new();
        for &(content, layer) in &self.0 {
            let list = layer.as_array().filter(|_| point(layer).is_none());
            for value in list.map_or(std::slice::from_ref(layer), |list| &list.elements) {
                let fault = || Finding::error("no-board", span(value), "this is not a point with a whole `x` and `y`");
                points.push((point(value).ok_or_else(fault)?, content, span(value)));
            }
        }
        let [(left, width), (top, height)] = [0, 1].map(|axis| {
            let along = points.iter().map(|(point, ..)| point[axis]);
            let least = along.clone().min().unwrap_or(0);
            (least, along.max().map_or(0, |most| most - least + 1))
        });
        if width.max(height) > MAX_SIDE as i64 {
            return Err(too_large(whole));
        }

        let mut grid = vec![vec![(0, whole.head()); width as usize]; height as usize];
        for &([x, y], content, span) in &points {
            let square = &mut grid[(y - top) as usize][(x - left) as usize];
            *square = (square.0 | content, span);
        }
        // In a game whose edge stops the player, the floor ends where its layer does.
        let nothing = if terms.edge_is_wall && points.iter().any(|it| it.1 == FLOOR) { '#' } else { ' ' };
        let tile = |&(content, span): &(u8, Span)| match (content & !(FLOOR | GOAL), usize::from(content & GOAL != 0)) {
            _ if content == 0 => Ok(nothing),
            (0, on_goal) => Ok([' ', '.'][on_goal]),
            (BOX, on_goal) => Ok(['$', '*'][on_goal]),
            (PLAYER, on_goal) => Ok(['@', '+'][on_goal]),
            (WALL, 0) => Ok('#'),
            _ => Err(Finding::error("unknown-tile", span, "this square is in two layers that cannot overlap")
                .help("a wall may only cover floor, and the player cannot stand on a box")),
        };
        let row = |row: &Vec<(u8, Span)>| {
            Ok(Row {
                text: row.iter().map(tile).collect::<Result<_, _>>()?,
                squares: row.iter().map(|it| it.1).collect(),
            })
        };
        Ok(Drawing { span: whole, rows: grid.iter().map(row).collect::<Result<_, Finding>>()? })
    }
}

/// `{"x": 1, "y": 2}` or `[1, 2]`, bare or under one key of an object.
fn point(value: &Value) -> Option<[i64; 2]> {
    let bare = |value: &Value| {
        let pair: Vec<&Value> = match value.as_array() {
            Some(array) => array.elements.iter().take(3).collect(),
            None => ["x", "y"]
                .iter()
                .filter_map(|name| only(Fields::new(value).named(&[name]).iter().map(|it| it.value)))
                .collect(),
        };
        let [x, y] = pair[..] else { return None };
        Some([whole_number(scalar(x)?)?, whole_number(scalar(y)?)?])
    };
    // Godot saves a tile's place in its atlas beside its place on the map.
    let wrappers = Fields::new(value).iter().filter(|field| !field.key.to_lowercase().contains("atlas"));
    bare(value).or_else(|| only(wrappers.filter_map(|field| bare(field.value))))
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
