//! pargate.toml as it is written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use encoding_rs::Encoding;
use serde::Deserialize;
use toml::Spanned;

use super::keys::Keys;
use super::legend::Legend;
use super::level_settings::{AlgorithmName, Choices, Edge, KnownFailure, MetricName, Policy};
use super::points::{Order, Origin, Points};
use super::rules::{Module, Stated, Words};
use super::slack::Slack;
use super::word;
use crate::text::quote;

/// The top of the file, or a `[file."..."]`. The [`Choices`] are spelled out again, since `flatten`
/// would lose the place of an unknown key.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct Table {
    pub files: Vec<Spanned<PathBuf>>,
    pub exclude: Vec<Spanned<PathBuf>>,
    pub encoding: Option<Label>,
    pub constructors: Vec<String>,
    rules: Option<Module>,
    runtime: Option<Words>,
    pub rules_command: Option<Spanned<Words>>,
    budget: Option<u64>,
    #[serde(deserialize_with = "word::some")]
    algorithm: Option<AlgorithmName>,
    #[serde(deserialize_with = "word::some")]
    metric: Option<MetricName>,
    #[serde(deserialize_with = "word::some")]
    par_policy: Option<Policy>,
    #[serde(deserialize_with = "word::some")]
    edge: Option<Edge>,
    spare_goals: Option<bool>,
    max_slack: Option<Slack>,
    #[serde(deserialize_with = "word::some")]
    expect: Option<KnownFailure>,
    #[serde(deserialize_with = "word::some")]
    point_order: Option<Order>,
    point_origin: Option<Origin>,
    pub file: BTreeMap<Spanned<String>, Table>,
    pub level: BTreeMap<Spanned<String>, Choices>,
    pub keys: Keys,
    pub legend: Legend,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Label(pub &'static Encoding);

impl TryFrom<String> for Label {
    type Error = String;

    fn try_from(label: String) -> Result<Self, String> {
        Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            format!("{} is not a label of the Encoding Standard, such as `shift_jis` or `windows-1251`", quote(&label))
        })
    }
}

impl Table {
    pub fn rules(&self) -> Stated<'_> {
        let command = self.rules_command.as_ref().map(Spanned::get_ref);
        Stated { module: self.rules.as_ref(), runtime: self.runtime.as_ref(), command }
    }

    pub fn choices(&self) -> Choices {
        let Self { budget, algorithm, metric, par_policy, edge, spare_goals, max_slack, expect, .. } = *self;
        Choices { budget, algorithm, metric, par_policy, edge, spare_goals, max_slack, expect }
    }

    pub fn points(&self) -> Points {
        Points { order: self.point_order, origin: self.point_origin }
    }
}
