//! `point-order` and `point-origin`: how a game writes the places of pieces that it lists beside a grid.

use serde::Deserialize;

/// Where the config leaves one open, the levels have to show it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Points {
    pub order: Option<Order>,
    pub origin: Option<Origin>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Order {
    /// The column comes first
    Xy,
    /// The row comes first
    Yx,
}

/// The number of the first row, and of the first column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "i64")]
pub struct Origin(pub i64);

impl TryFrom<i64> for Origin {
    type Error = &'static str;

    fn try_from(first: i64) -> Result<Self, Self::Error> {
        if matches!(first, 0 | 1) { Ok(Self(first)) } else { Err("points count from 0 or from 1") }
    }
}

impl Points {
    pub(super) fn or(self, weaker: Self) -> Self {
        Self { order: self.order.or(weaker.order), origin: self.origin.or(weaker.origin) }
    }
}
