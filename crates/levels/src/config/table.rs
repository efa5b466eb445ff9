//! The schema of pargate.toml, as serde deserializes it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use encoding_rs::Encoding;
use pargate_solver::MAX_SIDE;
use serde::Deserialize;
use toml::Spanned;

use super::keys::Keys;
use super::legend::Legend;
use super::level_settings::{
    AlgorithmName, DeadEndPolicy, Edge, KnownFailure, MetricName, PartialLevelSettings, Policy,
};
use super::max_solutions::MaxSolutions;
use super::points::{PointOrder, PointOrigin, PointSettings};
use super::rules::{CommandLine, Module, RulesSettings};
use super::slack::Slack;
use super::word;
use crate::text::quote;

/// The top level of the file, or a `[file."..."]` table. The fields of [`PartialLevelSettings`] are repeated here,
/// because with `#[serde(flatten)]` the error for an unknown key would lose its position.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct Table {
    pub files: Vec<Spanned<PathBuf>>,
    pub exclude: Vec<Spanned<PathBuf>>,
    pub unanswered: Vec<Spanned<String>>,
    pub encoding: Option<EncodingLabel>,
    pub constructors: Vec<String>,
    pub read_as_text: Option<bool>,
    pub tab_width: Option<TabWidth>,
    pub packed_bytes: Option<PackedBytes>,
    rules: Option<Module>,
    runtime: Option<CommandLine>,
    scripts: Option<Vec<PathBuf>>,
    stubs: Option<Vec<String>>,
    pub rules_command: Option<Spanned<CommandLine>>,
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
    requires: Option<Vec<String>>,
    max_solutions: Option<MaxSolutions>,
    #[serde(deserialize_with = "word::some")]
    dead_ends: Option<DeadEndPolicy>,
    count_solutions: Option<bool>,
    #[serde(deserialize_with = "word::some")]
    expect: Option<KnownFailure>,
    #[serde(deserialize_with = "word::some")]
    point_order: Option<PointOrder>,
    point_origin: Option<PointOrigin>,
    pub file: BTreeMap<Spanned<String>, Table>,
    pub level: BTreeMap<Spanned<String>, PartialLevelSettings>,
    pub keys: Keys,
    pub legend: Legend,
}

/// The value of `encoding`, which is a label of the WHATWG Encoding Standard.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct EncodingLabel(pub &'static Encoding);

impl TryFrom<String> for EncodingLabel {
    type Error = String;

    fn try_from(label: String) -> Result<Self, String> {
        Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            format!("{} is not the name of an encoding, such as `shift_jis` or `windows-1251`", quote(&label))
        })
    }
}

/// The value of `tab-width`, which is the number of squares from one tab stop to the next.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "i64")]
pub(super) struct TabWidth(pub usize);

impl TryFrom<i64> for TabWidth {
    type Error = String;

    fn try_from(squares: i64) -> Result<Self, String> {
        let width = usize::try_from(squares).ok().filter(|width| (1..=MAX_SIDE).contains(width));
        width.map(Self).ok_or_else(|| format!("`tab-width` must be from 1 to {MAX_SIDE}"))
    }
}

/// The sizes of C#'s integer types, in bytes.
pub const ELEMENT_SIZES: [usize; 4] = [1, 2, 4, 8];

/// The value of `packed-bytes`, which is the size of one element in a Unity asset's packed arrays.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "i64")]
pub(super) struct PackedBytes(pub usize);

impl TryFrom<i64> for PackedBytes {
    type Error = &'static str;

    fn try_from(bytes: i64) -> Result<Self, Self::Error> {
        let size = ELEMENT_SIZES.into_iter().find(|&size| size as i64 == bytes);
        size.map(Self).ok_or("`packed-bytes` must be 1, 2, 4 or 8")
    }
}

impl Table {
    pub fn rules(&self) -> RulesSettings<'_> {
        RulesSettings {
            module: self.rules.as_ref(),
            runtime: self.runtime.as_ref(),
            scripts: self.scripts.as_deref(),
            stubs: self.stubs.as_deref(),
            command: self.rules_command.as_ref().map(Spanned::get_ref),
        }
    }

    pub fn level_settings(&self) -> PartialLevelSettings {
        PartialLevelSettings {
            budget: self.budget,
            algorithm: self.algorithm,
            metric: self.metric,
            par_policy: self.par_policy,
            edge: self.edge,
            spare_goals: self.spare_goals,
            max_slack: self.max_slack,
            requires: self.requires.clone(),
            max_solutions: self.max_solutions,
            dead_ends: self.dead_ends,
            count_solutions: self.count_solutions,
            expect: self.expect,
            analyzes: false,
        }
    }

    pub fn points(&self) -> PointSettings {
        PointSettings { order: self.point_order, origin: self.point_origin }
    }
}
