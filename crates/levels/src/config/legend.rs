//! `[legend]`: a game's own symbols for Sokoban tiles.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::word::Word;
use crate::text::quote;

/// From each of the game's symbols to the standard character.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "BTreeMap<Symbol, Word<Tile>>")]
pub struct Legend {
    characters: BTreeMap<char, char>,
    /// Words, and whole numbers of more than one character in their shortest spelling. Only a cell can hold one.
    words: BTreeMap<String, char>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct Symbol(String);

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Tile {
    Wall,
    Floor,
    Goal,
    Box,
    BoxOnGoal,
    Player,
    PlayerOnGoal,
}

impl Tile {
    pub fn standard(self) -> char {
        ['#', ' ', '.', '$', '*', '@', '+'][self as usize]
    }
}

impl TryFrom<String> for Symbol {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        match key.parse::<i64>() {
            Ok(number) => Ok(Self(number.to_string())),
            Err(_) if only_character(&key).is_some() || is_word(&key) => Ok(Self(key)),
            Err(_) => {
                Err(format!("the legend's key {} is neither one character, a whole number nor a word", quote(&key)))
            }
        }
    }
}

impl From<BTreeMap<Symbol, Word<Tile>>> for Legend {
    fn from(entries: BTreeMap<Symbol, Word<Tile>>) -> Self {
        let mut legend = Self::default();
        for (Symbol(symbol), Word(tile)) in entries {
            let standard = tile.standard();
            match only_character(&symbol) {
                Some(character) => legend.characters.insert(character, standard),
                None => legend.words.insert(symbol, standard),
            };
        }
        legend
    }
}

#[inline]
fn only_character(symbol: &str) -> Option<char> {
    let mut characters = symbol.chars();
    characters.next().filter(|_| characters.next().is_none())
}

pub fn is_word(symbol: &str) -> bool {
    (3..=24).contains(&symbol.len()) && symbol.chars().all(|it| it.is_alphabetic() || "_-".contains(it))
}

/// In any letter case, camel or snake.
pub fn usual_word(word: &str) -> Option<char> {
    Some(match &*word.replace(['_', '-'], "").to_lowercase() {
        "wall" => '#',
        "floor" | "empty" | "ground" | "space" => ' ',
        "goal" | "target" => '.',
        "box" | "crate" => '$',
        "boxongoal" | "boxontarget" => '*',
        "player" => '@',
        "playerongoal" | "playerontarget" => '+',
        _ => return None,
    })
}

impl Legend {
    pub fn is_empty(&self) -> bool {
        self.characters.is_empty() && self.words.is_empty()
    }

    /// This legend, and for the symbols that it lacks, `weaker`.
    pub fn or(self, mut weaker: Self) -> Self {
        weaker.characters.extend(self.characters);
        weaker.words.extend(self.words);
        weaker
    }

    /// With the letters that the Sokoban community's formats have for the player and the boxes.
    pub fn with_sok_letters(&self) -> Self {
        let characters = [('p', '@'), ('P', '+'), ('b', '$'), ('B', '*')].into();
        self.clone().or(Self { characters, ..Self::default() })
    }

    /// The standard character for a symbol of this legend or of the standard one. An empty cell is floor.
    #[inline]
    pub fn tile(&self, symbol: &str) -> Option<char> {
        match only_character(symbol) {
            Some(character) => self.tile_of(character),
            None if symbol.is_empty() => Some(' '),
            None => self.words.get(symbol).copied().or_else(|| is_word(symbol).then(|| usual_word(symbol))?),
        }
    }

    #[inline]
    pub fn tile_of(&self, character: char) -> Option<char> {
        self.characters.get(&character).copied().or(match character {
            ' ' | '-' | '_' => Some(' '),
            '#' | '.' | '$' | '*' | '@' | '+' => Some(character),
            _ => None,
        })
    }
}
