//! The definitions of symbols that were found together in one place.

use pargate_levels::config::legend::Tile;
use pargate_levels::words::words;

use super::vocabulary::{self, Meaning};
use crate::init::draft::Draft;
use crate::init::tile_set::tile_name;

/// One statement about a symbol, such as `WALL = 1`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::init) struct Definition {
    /// The symbol as a board has it: a character or a number.
    pub symbol: String,
    /// What the code calls the symbol.
    pub name: String,
    pub meaning: Meaning,
    pub line: usize,
}

/// How plainly a table says that its names are those of tiles.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::init) enum Directness {
    /// The table has constants that are named for tiles and nothing else, such as `TILE_WALL = 1`.
    Constants,
    /// A comment or a document explains the symbols.
    Prose,
    /// The meanings are inferred, from the order of some names or from what the code does with each symbol.
    Inferred,
    /// The table may be about something else, such as sounds or another game. It only puts a question's choices in
    /// order.
    Hint,
}

#[derive(Debug, Clone)]
pub(in crate::init) struct SymbolTable {
    /// Where the table is, in words that can follow "according to".
    pub place: String,
    /// The name of the table's file.
    pub file: String,
    /// The name of the enum, the map or the list that the table is.
    pub owner: Option<String>,
    pub directness: Directness,
    /// The definitions, of which there is at least one.
    pub definitions: Vec<Definition>,
}

impl Definition {
    pub fn is_number(&self) -> bool {
        self.symbol.parse::<u32>().is_ok()
    }
}

impl SymbolTable {
    pub fn new(directness: Directness, definitions: Vec<Definition>) -> Self {
        Self { place: String::new(), file: String::new(), owner: None, directness, definitions }
    }

    /// Gives the table its owner. A table of numbers becomes a hint if that name, or a word that its own names share,
    /// is about something other than squares.
    pub(super) fn named(self, owner: Option<&str>, shared_words: &[String]) -> Self {
        let is_about_squares = vocabulary::is_named_for_squares(&words(owner.unwrap_or_default()))
            && vocabulary::is_named_for_squares(shared_words);
        let mut tiles = self.definitions.iter().filter(|definition| definition.meaning != Meaning::Unknown);
        let is_hint = !is_about_squares && tiles.all(Definition::is_number);
        let directness = if is_hint { Directness::Hint } else { self.directness };
        Self { owner: owner.map(String::from), directness, ..self }
    }

    /// Returns the general legend that `draft` has for `file` as a table, or `None` if it has no entry.
    pub fn of_legend(draft: &Draft, file: &str) -> Option<Self> {
        let definition = |(_, symbol, tile): (&str, &str, Tile)| Definition {
            symbol: symbol.into(),
            name: tile_name(tile),
            meaning: Meaning::Tiles(tile.into()),
            line: 0,
        };
        let definitions: Vec<_> = draft.legend().filter(|(layer, ..)| layer.is_empty()).map(definition).collect();
        let place = format!("the legend of {file}");
        (!definitions.is_empty()).then(|| Self {
            place,
            file: file.into(),
            ..Self::new(Directness::Prose, definitions)
        })
    }

    pub fn names_anything(&self) -> bool {
        self.definitions.iter().any(|definition| definition.meaning != Meaning::Unknown)
    }

    /// Splits definitions into tables. A table ends at a gap of more than `max_gap` lines, and before a symbol that it
    /// already has.
    pub(super) fn split(directness: Directness, definitions: Vec<Definition>, max_gap: usize) -> Vec<Self> {
        let mut tables: Vec<Self> = Vec::new();
        for definition in definitions {
            let continues = |table: &&mut Self| {
                let is_near = table.definitions.last().is_some_and(|last| definition.line - last.line <= max_gap);
                let repeats = |earlier: &Definition| {
                    earlier.symbol == definition.symbol
                        && earlier.meaning != Meaning::Unknown
                        && definition.meaning != Meaning::Unknown
                };
                is_near && table.definitions.len() < MAX_DEFINITIONS && !table.definitions.iter().any(repeats)
            };
            match tables.last_mut().filter(continues) {
                Some(table) => table.definitions.push(definition),
                None => tables.push(Self::new(directness, vec![definition])),
            }
        }
        tables
    }
}

/// A table is cut off here, which keeps the time linear in a file that has nothing but constants.
pub(super) const MAX_DEFINITIONS: usize = 64;
