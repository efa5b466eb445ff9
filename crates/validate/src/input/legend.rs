//! A game's own symbols for Sokoban tiles.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Debug, Default, Deserialize)]
pub(crate) struct Legend(BTreeMap<Symbol, Tile>);

/// One character, or a whole number in its shortest spelling.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct Symbol(String);

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Tile {
    Wall,
    Floor,
    Goal,
    Box,
    BoxOnGoal,
    Player,
    PlayerOnGoal,
}

impl TryFrom<String> for Symbol {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        match key.parse::<i64>() {
            Ok(number) => Ok(Self(number.to_string())),
            Err(_) if key.chars().count() == 1 => Ok(Self(key)),
            Err(_) => Err(format!(
                "the legend's key {} is neither one character nor a whole number",
                crate::text::quote(&key)
            )),
        }
    }
}

impl std::borrow::Borrow<str> for Symbol {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl Legend {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The standard character for a symbol of this legend or of the standard one.
    pub fn tile(&self, symbol: &str) -> Option<char> {
        let own = self.0.get(symbol).map(|&tile| ['#', ' ', '.', '$', '*', '@', '+'][tile as usize]);
        own.or(match *symbol.as_bytes() {
            [] | [b' ' | b'-' | b'_'] => Some(' '),
            [standard @ (b'#' | b'.' | b'$' | b'*' | b'@' | b'+')] => Some(standard.into()),
            _ => None,
        })
    }

    pub fn tile_of(&self, character: char) -> Option<char> {
        self.tile(character.encode_utf8(&mut [0; 4]))
    }
}
