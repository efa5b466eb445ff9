//! The messages of the protocol, which docs/protocol.md specifies.
//!
//! Users' programs depend on these fields, so a field may be added but never renamed or removed.

mod strings;

use pargate_gate::time_split::TimeSplit;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use self::strings::Strings;

pub(crate) const VERSION: u32 = 1;
/// Each reply starts with this. Any other line is something that the program prints.
pub(crate) const REPLY_PREFIX: &[u8] = b"@pargate ";
/// A built-in host starts a line with this to warn the user without waiting for its reply.
pub(crate) const WARNING_PREFIX: &[u8] = b"@pargate-warning ";

#[derive(Serialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub(crate) enum Request<'a> {
    Levels {
        /// The steps of a path to look up in each level, for [`Reply::looked_up`]. This is not part of the protocol,
        /// and only the built-in hosts get it.
        #[serde(skip_serializing_if = "Option::is_none")]
        lookup: Option<Vec<&'a str>>,
    },
    Play {
        level: &'a RawValue,
        /// The level with the types that JSON loses. This is not part of the protocol, and only the built-in hosts get
        /// it.
        #[serde(skip_serializing_if = "Option::is_none")]
        typed: Option<&'a RawValue>,
        /// For a level that the program built, its index in the reply to `Levels`.
        #[serde(skip_serializing_if = "Option::is_none")]
        place: Option<usize>,
        moves: &'a [String],
        key: bool,
        bound: bool,
        draw: bool,
        /// Asks for [`Reply::estimates`]. Only a program that exports `estimate` gets it.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        estimate: bool,
        /// Asks for [`Reply::uses`]. Only a program that exports `uses` gets it.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        uses: bool,
        /// Asks for [`Reply::descriptions`]. This is not part of the protocol, and only the built-in hosts get it.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        describe: bool,
        /// Allows default keys that only hold within this level. This is not part of the protocol either.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        relative: bool,
    },
    Expand {
        /// The states to keep from the last reply, each as its index there and the slot to keep it in.
        keep: &'a [(usize, Slot)],
        slots: &'a [Slot],
        /// The cost of reaching each state in `slots`, or `None` if the program must not omit any of its moves.
        paid: &'a [Option<u32>],
        /// Asks for [`Reply::exact`]. This is not part of the protocol, and only the built-in hosts get it.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        compare: bool,
        /// Asks for [`Reply::seconds`]. This is not part of the protocol either.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        timed: bool,
        /// For each state in `slots`, the names of the only moves that the gate needs. It is empty if the gate needs
        /// them all. This is not part of the protocol either.
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        only: &'a [Vec<&'a str>],
    },
}

impl Request<'_> {
    pub fn to_line(&self) -> Vec<u8> {
        let mut line = serde_json::to_vec(self).expect("requests are plain data");
        line.push(b'\n');
        line
    }
}

/// The index at which the program keeps a state.
pub(crate) type Slot = u32;

/// The fields of every kind of reply. The sender of a request checks that the ones it needs are there.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Reply {
    pub protocol: Option<u32>,
    pub exports: Exports,
    pub levels: Option<Vec<Box<RawValue>>>,
    /// For each level, the string or the list of strings at the request's `lookup`. It is null where there is nothing,
    /// and `true` for any other value.
    pub looked_up: Vec<serde_json::Value>,
    pub names: Strings,
    pub keys: Strings,
    /// The indexes of the states that are won.
    pub won: Vec<usize>,
    pub costs: Option<Vec<u32>>,
    pub bounds: Option<Vec<u32>>,
    pub estimates: Option<Vec<f32>>,
    /// For each state, the mechanics that the move to it uses.
    pub uses: Option<Vec<Vec<String>>>,
    pub frames: Vec<Vec<String>>,
    /// For each state, its fields as JSON.
    pub descriptions: Vec<serde_json::Value>,
    /// For each slot of the request, the number of states that its moves lead to.
    pub counts: Vec<usize>,
    /// For each slot of the request, the number of its moves that were left out as repeats.
    pub omitted: Vec<u32>,
    /// Whether all states that have shared a key since the last `play` would also share one in an audit.
    pub exact: bool,
    /// Whether any key has had a number that another process might give to something else.
    pub local: bool,
    /// Where the time of the request went.
    pub seconds: Option<TimeSplit>,
    /// What a built-in host has seen that would explain why the level has no solution.
    pub advice: Option<String>,
    pub error: Option<String>,
    pub stack: String,
    pub help: Option<String>,
    /// With an error, the number of the request's moves or slots that were done before it.
    pub at: Option<usize>,
    pub refused: bool,
    /// A built-in host sends this whenever it has changed.
    pub stubs: Option<StubUse>,
    /// Whether the rules have called Lua's `pairs` on a table that has no order of its own.
    pub unordered: bool,
}

/// The names of the functions that the rules export.
#[derive(Default, Clone, Deserialize)]
pub(crate) struct Exports(pub Vec<String>);

impl Exports {
    /// `name` is spelled as in JavaScript, such as `lowerBound`.
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|export| export == name)
    }
}

/// What the rules have done with their stubs since their process started.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct StubUse {
    /// The globals and imports that were read after the rules had loaded, such as `document`.
    pub read: Vec<String>,
    /// The stubs that were used as values, such as `document.body.clientWidth`, from the earliest to the latest.
    pub converted: Vec<String>,
}

impl Reply {
    /// Returns the number of states in the reply, or `None` if its lists disagree.
    pub fn state_count(&self) -> Option<usize> {
        let count = self.keys.len();
        let optional = [length(&self.costs), length(&self.bounds), length(&self.estimates), length(&self.uses)];
        let agree = self.names.len() == count && optional.into_iter().flatten().all(|length| length == count);
        (agree && self.won.iter().all(|&index| index < count)).then_some(count)
    }

    /// Fails unless this has the shape of a reply to an `expand` request with so many slots.
    pub fn check_expansions(&self, slots: usize) -> Result<(), &'static str> {
        let total = self.counts.iter().fold(0_usize, |total, &count| total.saturating_add(count));
        if self.counts.len() == slots && self.state_count() == Some(total) {
            Ok(())
        } else {
            Err("`counts` must have a number for each slot, and the lists and `won` must fit their sum")
        }
    }
}

fn length<T>(column: &Option<Vec<T>>) -> Option<usize> {
    column.as_ref().map(Vec::len)
}
