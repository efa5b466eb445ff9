//! The `[legend]` table, which maps a game's own symbols to Sokoban tiles.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use pargate_formats::source_text::Span;
use pargate_formats::tree::same_name;
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use toml::Spanned;

use super::word::Word;
use crate::text::{clip, quote};

/// A mapping from a game's symbols to the standard Sokoban characters, `#@+$*.` and the space.
#[derive(Debug, Clone, Default)]
pub struct Legend {
    characters: BTreeMap<char, char>,
    /// The longer symbols: words, two characters, and whole numbers in their shortest spelling. These can occur only in
    /// a board that is made of cells.
    words: BTreeMap<String, char>,
    /// The legends of single layers, by the layer's name as pargate.toml has it.
    layers: BTreeMap<String, LayerLegend>,
}

/// A table inside `[legend]`, such as `[legend.things]`.
#[derive(Debug, Clone)]
struct LayerLegend {
    /// Where pargate.toml names the layer.
    span: Span,
    legend: Legend,
}

/// A validated key of `[legend]`.
#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct LegendKey(String);

/// The content of one square, which is a value of `[legend]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Tile {
    /// A wall, `#`.
    Wall,
    /// An empty square, which is a space.
    Floor,
    /// An empty goal, `.`.
    Goal,
    /// A box, `$`.
    Box,
    /// A box on a goal, `*`.
    BoxOnGoal,
    /// The player, `@`.
    Player,
    /// The player on a goal, `+`.
    PlayerOnGoal,
}

impl Tile {
    /// Returns the tile's character in the standard Sokoban notation.
    pub fn standard(self) -> char {
        ['#', ' ', '.', '$', '*', '@', '+'][self as usize]
    }
}

impl TryFrom<String> for LegendKey {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        match key.parse::<i64>() {
            Ok(number) => Ok(Self(number.to_string())),
            Err(_) if only_character(&key).is_some() || is_longer_symbol(&key) => Ok(Self(key)),
            Err(_) => {
                Err(format!("the legend's key {} is not one or two characters, a whole number or a word", quote(&key)))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Legend {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(TableVisitor)
    }
}

/// Reads the `[legend]` table.
struct TableVisitor;

impl<'de> Visitor<'de> for TableVisitor {
    type Value = Legend;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Legend, A::Error> {
        let mut legend = Legend::default();
        while let Some(key) = entries.next_key()? {
            entries.next_value_seed(EntryVisitor { key, legend: &mut legend })?;
        }
        Ok(legend)
    }
}

/// Adds one entry to a legend. The type of its value says whether its key is a symbol or the name of a layer.
struct EntryVisitor<'l> {
    key: Spanned<String>,
    legend: &'l mut Legend,
}

impl<'de> DeserializeSeed<'de> for EntryVisitor<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for EntryVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tile such as \"wall\", or a table with one layer's legend")
    }

    fn visit_str<E: Error>(self, tile: &str) -> Result<(), E> {
        let symbol = LegendKey::try_from(self.key.into_inner()).map_err(E::custom)?;
        self.legend.insert(symbol, Word::deserialize(StrDeserializer::<E>::new(tile))?);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<(), A::Error> {
        let mut legend = Legend::default();
        for (symbol, tile) in BTreeMap::deserialize(MapAccessDeserializer::new(entries))? {
            legend.insert(symbol, tile);
        }
        let span = Span::new(self.key.span());
        self.legend.layers.insert(self.key.into_inner(), LayerLegend { span, legend });
        Ok(())
    }
}

/// Returns whether `name` in pargate.toml means `layer`. A map's layer inside a group, such as `game/things`, may be
/// named without its groups.
pub(crate) fn names_layer(name: &str, layer: &str) -> bool {
    same_name(name, layer) || layer.rsplit_once('/').is_some_and(|(_, own)| same_name(name, own))
}

/// Returns the dotted key of a layer's own legend, such as `legend.things`.
pub(crate) fn layer_table(layer: &str) -> String {
    let layer = clip(layer, 60);
    let is_bare_key = layer.starts_with(|first: char| first.is_ascii_alphabetic())
        && layer.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it));
    if is_bare_key { format!("legend.{layer}") } else { format!("legend.{layer:?}") }
}

#[inline]
fn only_character(symbol: &str) -> Option<char> {
    let mut characters = symbol.chars();
    characters.next().filter(|_| characters.next().is_none())
}

/// Returns whether a symbol can be a word of a legend: 3 to 24 bytes of letters, underscores and hyphens.
pub fn is_word(symbol: &str) -> bool {
    (3..=24).contains(&symbol.len()) && symbol.chars().all(|it| it.is_alphabetic() || "_-".contains(it))
}

/// Returns whether a cell's text can be a symbol of a legend: a word, or two characters such as `$.`.
pub(crate) fn is_longer_symbol(symbol: &str) -> bool {
    is_word(symbol) || symbol.chars().take(3).count() == 2 && !symbol.contains(char::is_whitespace)
}

/// Returns the standard character for a common name of a tile, such as `wall` or `BoxOnGoal`. Case, underscores and
/// hyphens are ignored.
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
    fn insert(&mut self, LegendKey(symbol): LegendKey, Word(tile): Word<Tile>) {
        match only_character(&symbol) {
            Some(character) => self.characters.insert(character, tile.standard()),
            None => self.words.insert(symbol, tile.standard()),
        };
    }

    /// Returns whether the legend defines no symbols of its own.
    pub fn is_empty(&self) -> bool {
        self.characters.is_empty() && self.words.is_empty() && self.layers.is_empty()
    }

    /// Returns whether the legend has an entry of its own for `character`.
    pub fn defines(&self, character: char) -> bool {
        self.characters.contains_key(&character)
    }

    /// Merges two legends. A symbol of `self` takes precedence.
    pub fn or(self, mut weaker: Self) -> Self {
        weaker.characters.extend(self.characters);
        weaker.words.extend(self.words);
        for (name, LayerLegend { span, legend }) in self.layers {
            let below = weaker.layers.remove(&name).map(|layer| layer.legend).unwrap_or_default();
            weaker.layers.insert(name, LayerLegend { span, legend: legend.or(below) });
        }
        weaker
    }

    /// Returns the legend for one layer, in which the layer's own entries add to and override the general ones.
    pub fn of_layer(&self, layer: &str) -> Cow<'_, Self> {
        let general = || Self { characters: self.characters.clone(), words: self.words.clone(), ..Self::default() };
        self.only_of_layer(layer).map_or(Cow::Borrowed(self), |own| Cow::Owned(own.clone().or(general())))
    }

    /// Returns a layer's own entries, without the general ones. An exact match of the name is preferred.
    pub(crate) fn only_of_layer(&self, layer: &str) -> Option<&Self> {
        let similar = || self.layers.iter().find_map(|(name, own)| names_layer(name, layer).then_some(own));
        self.layers.get(layer).or_else(similar).map(|own| &own.legend)
    }

    /// Returns the name of each layer that has a legend of its own, with the place of that name in pargate.toml.
    pub(crate) fn layer_names(&self) -> impl Iterator<Item = (&str, Span)> {
        self.layers.iter().map(|(name, own)| (name.as_str(), own.span))
    }

    /// Returns a copy that also has the SOK format's letters for the player and the boxes: `p`, `P`, `b` and `B`.
    pub fn with_sok_letters(&self) -> Self {
        let characters = [('p', '@'), ('P', '+'), ('b', '$'), ('B', '*')].into();
        self.clone().or(Self { characters, ..Self::default() })
    }

    /// Returns the standard character for a cell. The legend is tried first, and then the standard characters and the
    /// common names. An empty cell is floor.
    #[inline]
    pub fn tile(&self, symbol: &str) -> Option<char> {
        match only_character(symbol) {
            Some(character) => self.tile_of(character),
            None if symbol.is_empty() => Some(' '),
            None => self.words.get(symbol).copied().or_else(|| is_word(symbol).then(|| usual_word(symbol))?),
        }
    }

    /// Returns the standard character for one character of a row. The legend is tried first, and then the standard
    /// characters.
    #[inline]
    pub fn tile_of(&self, character: char) -> Option<char> {
        self.characters.get(&character).copied().or(match character {
            ' ' | '-' | '_' => Some(' '),
            '#' | '.' | '$' | '*' | '@' | '+' => Some(character),
            _ => None,
        })
    }
}
