//! pargate.toml.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;

use super::legend::Legend;
use super::terms::{Choices, Edge, MetricName, Policy, Terms};
use super::{FileError, Source, Span};
use crate::text::clip;

pub(super) const FILE_NAME: &str = "pargate.toml";

/// The [`Choices`] are spelled out again, since `flatten` would lose the place of an unknown key.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Config {
    pub files: Vec<PathBuf>,
    budget: Option<u64>,
    metric: Option<MetricName>,
    par_policy: Option<Policy>,
    edge: Option<Edge>,
    spare_goals: Option<bool>,
    level: BTreeMap<String, Choices>,
    pub keys: Keys,
    pub legend: Legend,
}

/// Dotted paths to use in place of the usual names.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Keys {
    pub levels: Option<String>,
    pub rows: Option<String>,
    pub par: Option<String>,
    pub id: Option<String>,
    pub name: Option<String>,
    pub kind: Option<String>,
    pub goal: Option<String>,
    pub width: Option<String>,
    pub solution: Option<String>,
}

impl Config {
    pub fn parse(source: &Arc<Source>) -> Result<Self, FileError> {
        toml::from_str(&source.text).map_err(|error| {
            FileError::at(source, Span::new(error.span().unwrap_or_default()), clip(error.message().trim_end(), 300))
        })
    }

    pub fn has_borderless_levels(&self) -> bool {
        self.level.values().map(|own| own.edge).chain([self.edge]).any(|edge| edge == Some(Edge::Wall))
    }

    /// The flags win, then the level's own table, then the rest of the file.
    pub fn terms(&self, flags: &Choices, id: &str) -> Terms {
        let Self { budget, metric, par_policy, edge, spare_goals, .. } = *self;
        let own = self.level.get(id).copied().unwrap_or_default();
        Terms::new(&[flags, &own, &Choices { budget, metric, par_policy, edge, spare_goals }])
    }
}

/// The help that tells how to settle a doubt about a key.
pub(super) fn set_key(key: &str, path: &str) -> String {
    format!("set `keys.{key}` in {FILE_NAME}, as in `{key} = {:?}` under `[keys]`", clip(path, 60))
}
