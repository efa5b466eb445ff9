//! A setting's value that is one of a few words, as people type it.

use clap::ValueEnum;
use serde::de::{Deserialize, Deserializer, Error};

use crate::text::quote;

/// Read in any letter case, and with `_` or a space for `-`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Word<T>(pub T);

impl<'de, T: ValueEnum> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = String::deserialize(deserializer)?;
        T::from_str(&word.trim().replace(['_', ' '], "-"), true).map(Self).map_err(|_| {
            let known = T::value_variants().iter().filter_map(T::to_possible_value);
            let known: Vec<_> = known.map(|value| quote(value.get_name())).collect();
            D::Error::custom(format!("{} is none of {}", quote(&word), known.join(", ")))
        })
    }
}

/// For `deserialize_with`.
pub(super) fn some<'de, T: ValueEnum, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    Word::deserialize(deserializer).map(|Word(value)| Some(value))
}
