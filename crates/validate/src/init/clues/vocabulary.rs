//! Works out which tile a name such as `TILE_WALL`, `crateOnTarget` or `箱子` stands for.
//!
//! A word that is missing here only costs a question. The lists have the languages in which public Sokoban games most
//! often name their tiles. A word is listed without a final `s`, which [`words`] drops.

use std::collections::HashMap;
use std::sync::LazyLock;

use pargate_levels::config::legend::Tile;
use pargate_levels::words::{any_among, is_among, words};

use crate::init::tile_set::TileSet;

/// What a name says about its symbol.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::init) enum Meaning {
    /// The symbol is one of these tiles.
    Tiles(TileSet),
    /// The symbol is something that standard Sokoban lacks, such as a pit or a portal.
    Mechanic,
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum WordClass {
    Wall,
    Floor,
    /// Some games use such a word for floor, and others for what lies outside the walls.
    Empty,
    Box,
    /// Some games use such a word for a box, and others for a wall.
    Block,
    Goal,
    /// Such a word means a goal if it stands alone, but not in `playerPlace`.
    Place,
    Player,
    /// Such a word means the player if it stands alone.
    Start,
    /// Such a word joins a piece to a goal, as in `boxOnGoal`.
    On,
    /// Such a word says by itself that a box is on a goal, as in `boxDone`.
    Done,
    /// Such a word denies that a piece is on a goal, as in `boxNotOnGoal`.
    Not,
    Mechanic,
    /// Such a word says only that the name is that of a tile.
    Filler,
}

const WORDS: [(WordClass, &str); 14] = [
    (
        WordClass::Wall,
        "wall brick fence solid obstacle barrier mur wand mauer pared muro parede стена стены 墙 牆 壁 벽",
    ),
    (WordClass::Floor, "floor ground road path gra sol boden suelo piso chao пол 地板 地面 空地 路 床"),
    (
        WordClass::Empty,
        "empty space blank air nothing none void free outside background fundo vide leer vacio vazio пусто 空",
    ),
    (
        WordClass::Box,
        "box boxe crate cargo package baggage barrel caisse boite kiste caja caixa ящик коробка 箱 荷物 상자",
    ),
    (WordClass::Block, "block stone rock boulder ball"),
    (
        WordClass::Goal,
        "goal target storage destination dest dock objective endpoint objectif cible ziel objetivo destino deposito цель 目标 目標 \
         目的 终点 ゴール",
    ),
    (WordClass::Place, "place point spot dot mark marker slot area pad end"),
    (
        WordClass::Player,
        "player hero pusher worker keeper man person people avatar guy robot joueur personnage perso spieler jugador jogador \
         игрок 人 玩家 主角 プレイヤー",
    ),
    (WordClass::Start, "start spawn"),
    (WordClass::On, "on in at over with and sur auf en 在 上"),
    (WordClass::Done, "ok done placed docked stored complete completed correct solved finished"),
    (WordClass::Not, "not off without"),
    (
        WordClass::Mechanic,
        "pit hole portal teleport teleporter warp ice icy slippery door gate key lock switch button plate lever lava \
         water spike trap conveyor enemy ghost monster coin pellet food exit bomb laser mirror ladder 传送 陷阱 冰",
    ),
    (
        WordClass::Filler,
        "tile cell square char ch character symbol sym id type code value val map t k c the a an i no na le la el",
    ),
];

const SQUARE_WORDS: &str = "tile cell square grid board map";
/// A table whose name has only these words, besides those for a square, is about squares.
const GENERAL_WORDS: &str = "type kind id code value state legend symbol char const constant export enum level game \
    field terrain block object obj entity element item piece case feld t e";

static CLASSES: LazyLock<HashMap<&str, WordClass>> = LazyLock::new(|| {
    WORDS.iter().flat_map(|&(class, words)| words.split_whitespace().map(move |word| (word, class))).collect()
});

/// Returns the classes of the known words in `word`. Chinese and Japanese have no spaces, so a word in those scripts
/// is searched for parts.
fn classes_of(word: &str) -> Vec<WordClass> {
    match CLASSES.get(word).or_else(|| CLASSES.get(word.strip_suffix('s')?)) {
        Some(&class) => vec![class],
        None if word.is_ascii() => Vec::new(),
        None => {
            let is_part = |part: &str| !part.is_ascii() && part.to_uppercase() == part && word.contains(part);
            CLASSES.iter().filter(|(part, _)| is_part(part)).map(|(_, &class)| class).collect()
        }
    }
}

/// Returns whether `name` may be that of a square, or of the grid that has the squares.
pub(super) fn names_square(name: &str) -> bool {
    any_among(&words(name), SQUARE_WORDS)
}

/// Returns whether these words, which name a table, say nothing but that it is about squares.
pub(super) fn is_named_for_squares(name: &[String]) -> bool {
    name.iter().all(|word| is_among(word, SQUARE_WORDS) || is_among(word, GENERAL_WORDS))
}

/// Returns whether lowercase text has a name of the game of Sokoban.
pub(super) fn names_sokoban(text: &str) -> bool {
    ["sokoban", "сокобан", "倉庫番", "推箱子", "소코반"].iter().any(|name| text.contains(name))
}

/// Returns whether any word of lowercase text may name a tile. Most files of a repository have none, and need no closer
/// look.
pub(super) fn may_name_tiles(text: &str) -> bool {
    let is_telling = |class| matches!(class, WordClass::Wall | WordClass::Box | WordClass::Goal | WordClass::Mechanic);
    CLASSES.iter().any(|(word, &class)| is_telling(class) && text.contains(word))
}

/// Returns the words of `name` that have nothing to do with tiles, such as `color` in `WALL_COLOR`.
pub(super) fn other_words(name: &str) -> Vec<String> {
    words(name).into_iter().filter(|word| classes_of(word).is_empty()).collect()
}

pub(in crate::init) fn meaning(name: &str) -> Meaning {
    let classes: Vec<_> = words(name).iter().flat_map(|word| classes_of(word)).collect();
    let has = |class| classes.contains(&class);
    let is_box = has(WordClass::Box) || has(WordClass::Block) && (has(WordClass::Goal) || has(WordClass::Done));
    let is_on_goal = has(WordClass::On) && (has(WordClass::Goal) || has(WordClass::Place));
    let tiles: &[Tile] = match () {
        () if has(WordClass::Mechanic) => return Meaning::Mechanic,
        // A name such as `playerPushesBox` is about neither piece alone.
        () if has(WordClass::Player) && (is_box || has(WordClass::Wall)) => return Meaning::Unknown,
        () if has(WordClass::Not) && is_box => &[Tile::Box],
        () if has(WordClass::Not) && has(WordClass::Player) => &[Tile::Player],
        () if has(WordClass::Not) => return Meaning::Unknown,
        () if has(WordClass::Player) && (is_on_goal || has(WordClass::Goal)) => &[Tile::PlayerOnGoal],
        () if has(WordClass::Player) => &[Tile::Player],
        () if is_box && (is_on_goal || has(WordClass::Done)) => &[Tile::BoxOnGoal],
        // `boxTarget` is a goal in some games, and a box on a goal in others.
        () if is_box && has(WordClass::Goal) => &[Tile::Goal, Tile::BoxOnGoal],
        () if is_box && has(WordClass::Place) => &[Tile::Goal, Tile::Box, Tile::BoxOnGoal],
        () if is_box => &[Tile::Box],
        () if has(WordClass::Goal) && has(WordClass::Done) => &[Tile::BoxOnGoal],
        () if has(WordClass::Goal) => &[Tile::Goal],
        () if has(WordClass::Wall) && has(WordClass::Empty) => &[Tile::Floor, Tile::Wall],
        () if has(WordClass::Wall) => &[Tile::Wall],
        // `floorMark` or `redFloor` may be how a game draws its goals.
        () if has(WordClass::Floor) && (has(WordClass::Place) || !other_words(name).is_empty()) => {
            &[Tile::Floor, Tile::Goal]
        }
        () if has(WordClass::Floor) => &[Tile::Floor],
        () if has(WordClass::Empty) => &[Tile::Floor, Tile::Wall],
        () if has(WordClass::Block) => &[Tile::Wall, Tile::Box],
        () if has(WordClass::Start) => &[Tile::Player],
        () if has(WordClass::Place) && other_words(name).is_empty() => &[Tile::Goal],
        () => return Meaning::Unknown,
    };
    Meaning::Tiles(TileSet::of(tiles))
}

impl Meaning {
    /// Combines what a constant's name and its comment say. If they contradict each other, the name decides.
    pub(super) fn refined_by(self, comment: Self) -> Self {
        match (self, comment) {
            (Self::Unknown, _) => comment,
            (Self::Tiles(own), Self::Tiles(other)) if !(own & other).is_empty() => Self::Tiles(own & other),
            _ => self,
        }
    }

    /// Returns the tiles that the symbol may be, which are none unless the name is that of a tile.
    pub fn tiles(self) -> TileSet {
        if let Self::Tiles(tiles) = self { tiles } else { TileSet::NONE }
    }
}
