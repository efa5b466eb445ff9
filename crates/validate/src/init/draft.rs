//! The settings that `init` is considering for pargate.toml, each with its reason.

use std::fmt::{self, Display};

use pargate_levels::config::keys::Key;
use pargate_levels::config::legend::{self, Tile};
use pargate_levels::sanitize::json_string;
use toml::Value;

use super::tile_set::{tile_name, tile_of};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Setting {
    /// The parts of the setting's dotted key.
    path: Vec<String>,
    value: Value,
    /// The comment to write above the setting. Consecutive settings with the same comment share it.
    pub why: String,
    pub basis: Basis,
}

/// What a setting rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    /// The user's own pargate.toml has the setting.
    Given,
    /// The game's files show it, or the user chose it.
    Evidence,
    /// It stands in for the answer to an open question, so that the later steps can go on. It is never written.
    Assumption,
}

/// One candidate for the settings of some files.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Draft {
    pub settings: Vec<Setting>,
}

impl Setting {
    /// `key` is a dotted key whose parts need no quotes, such as `keys.ignore`.
    pub(super) fn new(key: &str, value: impl Into<Value>, why: impl Into<String>) -> Self {
        Self::at(key.split('.').map(String::from).collect(), value.into(), why)
    }

    pub(super) fn at(path: Vec<String>, value: Value, why: impl Into<String>) -> Self {
        Self { path, value, why: why.into(), basis: Basis::Evidence }
    }

    pub(super) fn key(key: Key, path: &str, why: impl Into<String>) -> Self {
        Self::new(&format!("keys.{key}"), path, why)
    }

    /// `layer` is empty for the general legend.
    pub(super) fn legend(layer: &str, symbol: &str, tile: Tile, why: impl Into<String>) -> Self {
        let path = ["legend", layer, symbol].into_iter().filter(|part| !part.is_empty());
        Self::at(path.map(String::from).collect(), tile_name(tile).into(), why)
    }

    pub(super) fn restated(&self, why: &str, basis: Basis) -> Self {
        Self { why: why.into(), basis, ..self.clone() }
    }

    pub(super) fn has_same_key_as(&self, other: &Self) -> bool {
        self.path == other.path
    }

    pub(super) fn has_same_effect_as(&self, other: &Self) -> bool {
        self.path == other.path && self.value == other.value
    }

    pub(super) fn has_key(&self, key: &str) -> bool {
        self.path.iter().map(String::as_str).eq(key.split('.'))
    }

    /// Returns the layer, the symbol and the tile of a legend's entry.
    fn legend_entry(&self) -> Option<(&str, &str, Tile)> {
        let (layer, symbol) = match &self.path[..] {
            [table, symbol] if table == "legend" => ("", symbol),
            [table, layer, symbol] if table == "legend" => (layer.as_str(), symbol),
            _ => return None,
        };
        Some((layer, symbol, tile_of(legend::usual_word(self.value.as_str()?)?)))
    }
}

impl Display for Setting {
    /// Writes the setting as a line of TOML, without its comment.
    ///
    /// The key is dotted, because under a header such as `[legend]` a setting that the user adds at the end of the file
    /// would become part of that table.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelled = |(index, part): (usize, &String)| {
            let is_symbol = self.path[0] == "legend" && index + 1 == self.path.len();
            let is_word = part.chars().all(|it| it.is_ascii_alphabetic() || "-_".contains(it));
            if is_word && !is_symbol && !part.is_empty() { part.clone() } else { json_string(part) }
        };
        let key = Vec::from_iter(self.path.iter().enumerate().map(spelled)).join(".");
        write!(f, "{key} = {}", literal(&self.value))
    }
}

/// Spells a value on one line, with escapes for whatever a terminal or a CI log would act on.
fn literal(value: &Value) -> String {
    match value {
        Value::String(text) => json_string(text),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => format!("{number:?}"),
        Value::Boolean(flag) => flag.to_string(),
        Value::Datetime(time) => time.to_string(),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(literal)).join(", ")),
        Value::Table(table) => {
            let entries = table.iter().map(|(key, value)| format!("{} = {}", json_string(key), literal(value)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
    }
}

impl Draft {
    /// Returns a copy with these settings added. They replace any that have the same keys.
    pub(super) fn with(&self, settings: impl IntoIterator<Item = Setting>) -> Self {
        let mut all = self.settings.clone();
        for setting in settings {
            all.retain(|old| old.path != setting.path);
            all.push(setting);
        }
        Self { settings: all }
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.settings.iter().any(|setting| setting.has_key(key))
    }

    /// Returns whether the user has already decided what `setting` would decide.
    pub(super) fn overrules(&self, setting: &Setting) -> bool {
        self.settings.iter().any(|own| own.path == setting.path && own.basis == Basis::Given)
    }

    /// Returns the setting of the list under `key`, with `items` added to those that this draft has.
    pub(super) fn extending(&self, key: &str, items: &[String], why: impl Into<String>) -> Setting {
        let old = self.settings.iter().find(|setting| setting.has_key(key));
        let mut list = old.and_then(|setting| setting.value.as_array()).cloned().unwrap_or_default();
        for item in items.iter().map(|item| Value::from(item.as_str())) {
            if !list.contains(&item) {
                list.push(item);
            }
        }
        Setting::new(key, list, why)
    }

    /// Returns the layer, the symbol and the tile of each entry of the legend. A general entry has an empty layer.
    pub(super) fn legend(&self) -> impl Iterator<Item = (&str, &str, Tile)> {
        self.settings.iter().filter_map(Setting::legend_entry)
    }

    /// Returns the tile that the legend has for a symbol in this layer.
    pub(super) fn tile(&self, layer: &str, symbol: &str) -> Option<Tile> {
        let in_layer = |layer: &str| self.legend().find(|&(own, text, _)| own == layer && text == symbol);
        in_layer(layer).or_else(|| in_layer("")).map(|(_, _, tile)| tile)
    }

    /// Returns the settings that go into pargate.toml, with the legend last and the keys before it.
    pub fn to_write(&self) -> Vec<&Setting> {
        let mut settings: Vec<_> = self.settings.iter().filter(|it| it.basis != Basis::Assumption).collect();
        settings.sort_by_key(|setting| ["keys", "legend"].iter().position(|table| setting.path[0] == *table));
        settings
    }
}
