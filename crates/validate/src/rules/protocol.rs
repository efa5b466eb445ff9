//! The messages of docs/protocol.md. Their fields are a promise: add, but never rename or remove.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::strings::Strings;

pub(super) const VERSION: u32 = 1;
/// It starts each reply. Any other line is something that the program prints.
pub(super) const MARK: &[u8] = b"@pargate ";

#[derive(Serialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub(super) enum Request<'a> {
    Levels,
    Play {
        level: &'a RawValue,
        /// No part of the protocol: only the hosts in this binary are sent it.
        #[serde(skip_serializing_if = "Option::is_none")]
        typed: Option<&'a RawValue>,
        #[serde(skip_serializing_if = "Option::is_none")]
        place: Option<usize>,
        moves: &'a [String],
        key: bool,
        bound: bool,
        draw: bool,
    },
    Expand {
        keep: &'a [(usize, TextEdit)],
        slots: &'a [TextEdit],
        paid: &'a [Option<u32>],
        /// No part of the protocol either: it asks a host in this binary for [`Reply::exact`].
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        compare: bool,
    },
}

/// Where the program keeps a state.
pub(super) type TextEdit = u32;

/// Any reply. Whoever asked checks that the fields which it needs are there.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Reply {
    pub protocol: Option<u32>,
    pub exports: Vec<String>,
    pub levels: Option<Vec<Box<RawValue>>>,
    pub names: Strings,
    pub keys: Strings,
    /// The places of the states that are won.
    pub won: Vec<usize>,
    pub costs: Option<Vec<u32>>,
    pub bounds: Option<Vec<u32>>,
    pub frames: Vec<Vec<String>>,
    /// How many of the states each slot leads to.
    pub counts: Vec<usize>,
    pub omitted: Vec<u32>,
    /// Whether the states that have shared a key since the last `play` would share one in an audit too.
    pub exact: bool,
    pub error: Option<String>,
    pub stack: String,
    pub at: Option<usize>,
    pub refused: bool,
}

impl Reply {
    /// The number of its states, if its lists agree on that.
    pub fn state_count(&self) -> Option<usize> {
        let count = self.keys.len();
        let fits = |numbers: &Option<Vec<u32>>| numbers.as_ref().is_none_or(|numbers| numbers.len() == count);
        let agree = self.names.len() == count && fits(&self.costs) && fits(&self.bounds);
        (agree && self.won.iter().all(|&place| place < count)).then_some(count)
    }
}
