//! `max-slack`: how far a par that only has to be reachable may lie above the shortest solution.

use std::fmt;

use serde::Deserialize;

use crate::text::quote;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Written")]
pub enum Slack {
    Steps(u32),
    /// A share of the shortest solution, in hundredths of a percent.
    Share(u32),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a whole number of steps, or a percentage such as \"50%\"")]
enum Written {
    Steps(u32),
    Text(String),
}

impl TryFrom<Written> for Slack {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let text = match written {
            Written::Steps(steps) => return Ok(Self::Steps(steps)),
            Written::Text(text) => text,
        };
        let slack = match text.trim().strip_suffix('%') {
            Some(percent) => {
                let percent = percent.trim().parse().ok().filter(|percent| (0.0..=1e6).contains(percent));
                percent.map(|percent: f64| Self::Share((percent * 100.0).round() as u32))
            }
            None => text.trim().parse().ok().map(Self::Steps),
        };
        slack.ok_or_else(|| {
            format!("{} is neither a whole number of steps nor a percentage such as `50%`", quote(&text))
        })
    }
}

impl Slack {
    /// It never falls as `shortest` rises, so a bound on the one is a bound on the other.
    pub fn highest_par(self, shortest: u32) -> u64 {
        let shortest = u64::from(shortest);
        match self {
            Self::Steps(steps) => shortest + u64::from(steps),
            Self::Share(share) => shortest + shortest * u64::from(share) / 10_000,
        }
    }

    /// The most steps that are too few for `par`, or 0 if none are.
    pub fn longest_shortcut(self, par: u32) -> u32 {
        let bits = (0..u32::BITS).rev().map(|place| 1 << place);
        bits.fold(0, |steps, bit| if self.highest_par(steps | bit) < par.into() { steps | bit } else { steps })
    }
}

impl fmt::Display for Slack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Steps(steps) => write!(f, "{steps}"),
            Self::Share(share) => write!(f, "{}%", f64::from(share) / 100.0),
        }
    }
}
