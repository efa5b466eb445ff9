//! The legends that a game's boards allow: one player, as many boxes as goals, and walls on the outline.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use clap::ValueEnum;
use pargate_levels::config::legend::{Legend, Tile};

use super::draft::{Setting, Table};
use super::glossary::Glossary;
use super::sketch::{Counts, Sketch};
use crate::sanitize::json_string;

/// A legend, and how well its letters suit their tiles.
pub(super) struct Guess {
    pub settings: Vec<Setting>,
    pub aptness: usize,
}

/// That of the standard legend, which none is more apt than.
pub(super) const APTEST: usize = 1000;
/// The game's own word for a symbol outweighs all that its levels suggest.
const SAID: usize = 30;

/// The symbol for each of [`PIECES`], where it has one.
type Cast<'a> = [Option<&'a str>; 5];
const PIECES: [Tile; 5] = [Tile::Player, Tile::PlayerOnGoal, Tile::Box, Tile::BoxOnGoal, Tile::Goal];

/// The aptest first.
pub(super) fn guesses(sketches: &[Sketch], glossary: &Glossary) -> Vec<Guess> {
    let totals = Totals::new(sketches);
    let mut guesses = Vec::new();
    for cast in casts(sketches, &totals) {
        for mut tiles in sceneries(&totals, &cast) {
            tiles.extend(cast.into_iter().zip(PIECES).filter_map(|(symbol, tile)| Some((symbol?, tile))));
            let guess = Guess {
                aptness: tiles
                    .iter()
                    .map(|(symbol, &tile)| {
                        totals.aptness(symbol, tile) + SAID * usize::from(glossary.says(symbol, tile.standard()))
                    })
                    .sum(),
                settings: settings(&tiles),
            };
            guesses.push(guess);
        }
    }
    guesses.sort_by_key(|guess| Reverse(guess.aptness));
    guesses
}

/// Over all the boards.
struct Totals {
    symbols: Counts,
    outline: Counts,
    objects: BTreeSet<String>,
}

impl Totals {
    fn new(sketches: &[Sketch]) -> Self {
        let sum = |counts: fn(&Sketch) -> &Counts| {
            let mut totals = Counts::new();
            sketches
                .iter()
                .flat_map(counts)
                .for_each(|(symbol, count)| *totals.entry(symbol.clone()).or_default() += count);
            totals
        };
        Self {
            symbols: sum(|sketch| &sketch.symbols),
            outline: sum(|sketch| &sketch.outline),
            objects: sketches.iter().flat_map(|sketch| sketch.objects.clone()).collect(),
        }
    }

    fn on_outline(&self, symbol: &str) -> usize {
        self.outline.get(symbol).copied().unwrap_or(0)
    }

    fn inside(&self, symbol: &str) -> usize {
        self.symbols[symbol] - self.on_outline(symbol)
    }

    /// It only orders legends that the counts and the proofs cannot tell apart.
    fn aptness(&self, symbol: &str, tile: Tile) -> usize {
        let usual = match tile {
            Tile::Wall => "WwXx1█",
            Tile::Floor => "0.FfEe",
            Tile::Goal => "GgTtOoXx",
            Tile::Box => "BbCcOo*",
            Tile::Player => "PpSsHhMm",
            Tile::BoxOnGoal | Tile::PlayerOnGoal => "",
        };
        let is_standard = Legend::default().tile(symbol) == Some(tile.standard());
        // A game that draws a symbol means something by it.
        let is_telling = tile != Tile::Floor && (tile == Tile::Wall) == (self.on_outline(symbol) > 0);
        let is_initial = tile
            .to_possible_value()
            .is_some_and(|it| it.get_name().starts_with(&symbol.to_lowercase()) && !it.get_name().contains('-'));
        let is_movable = matches!(tile, Tile::Box | Tile::Player) && self.objects.contains(symbol);
        4 * usize::from(is_standard || is_movable)
            + 2 * usize::from(usual.contains(symbol))
            + usize::from(is_initial)
            + usize::from(is_telling)
    }
}

/// Those under which most boards have one player, and a goal for each box.
fn casts<'a>(sketches: &[Sketch], totals: &'a Totals) -> Vec<Cast<'a>> {
    const MAX_SYMBOLS: usize = 10;
    let mut symbols: Vec<_> = totals.symbols.keys().map(|symbol| Some(&**symbol)).collect();
    symbols.sort_by_key(|symbol| symbol.map(|it| (totals.on_outline(it) > totals.inside(it), totals.symbols[it])));
    // Most of the outline is wall, or floor where there is none.
    let border = totals.outline.iter().max_by_key(|&(_, count)| count).map(|(symbol, _)| &**symbol);
    symbols.retain(|&symbol| symbol != border && (symbol != Some("#") || totals.on_outline("#") == 0));
    symbols.truncate(MAX_SYMBOLS);
    symbols.push(None);

    let total = |symbol: Option<&str>| symbol.map_or(0, |symbol| totals.symbols[symbol]);
    let mut casts: Vec<Cast> = vec![[None; 5]];
    for (role, piece) in PIECES.into_iter().enumerate() {
        let with = |cast: Cast<'a>| {
            let free = symbols.iter().filter(move |symbol| symbol.is_none() || !cast.contains(symbol));
            free.map(move |&symbol| std::array::from_fn(|place| if place == role { symbol } else { cast[place] }))
        };
        casts = casts.into_iter().flat_map(with).collect();
        match piece {
            Tile::PlayerOnGoal => {
                casts.retain(|cast| total(cast[1]) <= total(cast[0]) && is_most(sketches, |it| count(it, cast).0 == 1))
            }
            Tile::BoxOnGoal => casts.retain(|cast| {
                total(cast[3]) <= 2 * total(cast[2])
                    && cast[3].is_none_or(|it| totals.on_outline(it) <= totals.inside(it))
            }),
            _ => {}
        }
    }
    let fitting = |cast: &Cast, allows_spare: bool| {
        let fits = |(players, boxes, goals)| {
            players == 1 && boxes > 0 && (goals == boxes || allows_spare && goals > boxes && goals <= 2 * boxes)
        };
        sketches.iter().filter(|sketch| fits(count(sketch, cast))).count()
    };
    let allows_spare = casts.iter().all(|cast| 2 * fitting(cast, false) <= sketches.len());
    let most = casts.iter().map(|cast| fitting(cast, allows_spare)).max().unwrap_or(0);
    casts.retain(|cast| 2 * most > sketches.len() && fitting(cast, allows_spare) == most);
    casts
}

fn is_most(sketches: &[Sketch], holds: impl Fn(&Sketch) -> bool) -> bool {
    2 * sketches.iter().filter(|sketch| holds(sketch)).count() > sketches.len()
}

/// Its players, boxes and goals. Those that are listed count where none is drawn.
fn count(sketch: &Sketch, cast: &Cast) -> (usize, usize, usize) {
    let [player, player_on_goal, loose_boxes, boxes_on_goals, free_goals] =
        cast.map(|symbol| symbol.and_then(|symbol| sketch.symbols.get(symbol)).copied().unwrap_or(0));
    let or_listed = |drawn, listed| if drawn > 0 { drawn } else { listed };
    (
        or_listed(player + player_on_goal, sketch.players),
        or_listed(loose_boxes + boxes_on_goals, sketch.boxes),
        or_listed(free_goals + boxes_on_goals + player_on_goal, sketch.goals),
    )
}

/// The ways to make walls and floor of the other symbols. Those on the outline are walls, but for one floor
/// that may be the outside too. The rest are all the one, or all the other.
fn sceneries<'a>(totals: &'a Totals, cast: &Cast) -> Vec<BTreeMap<&'a str, Tile>> {
    let mut rest: Vec<_> =
        totals.symbols.keys().map(|symbol| &**symbol).filter(|&it| !cast.contains(&Some(it))).collect();
    rest.sort_by_key(|symbol| Reverse(totals.inside(symbol)));
    let mut sceneries = Vec::new();
    // A space is floor already.
    for floor in rest.iter().take(3).map(Some).chain([None]) {
        for others in [Tile::Floor, Tile::Wall] {
            let tile = |symbol: &&'a str| match *symbol {
                "#" => (*symbol, Tile::Wall),
                _ if Some(symbol) == floor => (*symbol, Tile::Floor),
                "-" | "_" => (*symbol, Tile::Floor),
                _ if totals.on_outline(symbol) > 0 => (*symbol, Tile::Wall),
                _ => (*symbol, others),
            };
            let scenery = rest.iter().map(tile).collect();
            if !sceneries.contains(&scenery) {
                sceneries.push(scenery);
            }
        }
    }
    sceneries
}

/// A standard symbol with its standard meaning needs none.
fn settings(tiles: &BTreeMap<&str, Tile>) -> Vec<Setting> {
    let why = "Walls are on the outline, there is one player, and each box has a goal.";
    let setting = |(symbol, tile): (&&str, &Tile)| {
        let name = tile.to_possible_value().filter(|_| Legend::default().tile(symbol) != Some(tile.standard()))?;
        Some(Setting {
            table: Table::Legend,
            ..Setting::top(&json_string(symbol), json_string(name.get_name()), why).guessed()
        })
    };
    tiles.iter().filter_map(setting).collect()
}
