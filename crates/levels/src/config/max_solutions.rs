//! The setting `max-solutions`, which limits how many shortest solutions a level may have.

use std::str::FromStr;

use pargate_solver::MAX_SOLUTIONS;
use serde::Deserialize;

/// The value of `max-solutions`. It holds `None` for `any`, which lifts the limit of a weaker table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct MaxSolutions(pub Option<u64>);

/// The error for any other value. A limit must be below the cap on a count, or a capped count could not be judged.
#[derive(Debug, thiserror::Error)]
#[error("expected a whole number of solutions from 1 to {}, or \"any\"", MAX_SOLUTIONS - 1)]
pub struct BadMaxSolutions;

impl FromStr for MaxSolutions {
    type Err = BadMaxSolutions;

    fn from_str(text: &str) -> Result<Self, BadMaxSolutions> {
        if text.trim().eq_ignore_ascii_case("any") {
            return Ok(Self(None));
        }
        let limit = text.trim().parse().ok().filter(|limit| (1..MAX_SOLUTIONS).contains(limit));
        limit.map(|limit| Self(Some(limit))).ok_or(BadMaxSolutions)
    }
}

impl TryFrom<toml::Value> for MaxSolutions {
    type Error = BadMaxSolutions;

    fn try_from(value: toml::Value) -> Result<Self, BadMaxSolutions> {
        match value {
            toml::Value::Integer(limit) => limit.to_string().parse(),
            toml::Value::String(text) => text.parse(),
            _ => Err(BadMaxSolutions),
        }
    }
}
