//! The messages of docs/protocol.md. Their fields are a promise: add, but never rename or remove.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use serde_json::value::RawValue;

pub(super) const VERSION: u32 = 1;
/// It starts each reply. Any other line is something that the program prints.
pub(super) const MARK: &[u8] = b"@pargate ";

#[derive(Serialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub(super) enum Request<'a> {
    Levels,
    Play {
        level: &'a RawValue,
        #[serde(skip_serializing_if = "Option::is_none")]
        place: Option<usize>,
        moves: &'a [String],
        key: bool,
        bound: bool,
        draw: bool,
    },
    Expand {
        keep: &'a [(usize, Slot)],
        slots: &'a [Slot],
    },
}

/// Where the program keeps a state.
pub(super) type Slot = u32;

/// Any reply. Whoever asked checks that the fields which it needs are there.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Reply {
    pub protocol: Option<u32>,
    pub exports: Vec<String>,
    pub levels: Option<Vec<Box<RawValue>>>,
    pub states: Vec<Entry>,
    pub frames: Vec<Vec<String>>,
    pub moves: Vec<Vec<Entry>>,
    pub error: Option<String>,
    pub stack: String,
    pub at: Option<usize>,
    pub refused: bool,
}

/// A move's name, the key of its state, whether that is won, the move's cost and the state's bound.
/// A key is read as bytes, since JavaScript's strings need not be Unicode.
#[derive(Deserialize)]
#[serde(expecting = "[name, key, won, cost, bound]")]
pub(super) struct Entry(
    pub String,
    pub ByteBuf,
    pub bool,
    #[serde(default = "one")] pub u32,
    #[serde(default)] pub u32,
);

fn one() -> u32 {
    1
}
