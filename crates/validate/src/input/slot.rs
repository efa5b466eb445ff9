//! Where `--fix` writes a level's par, or why it cannot.

use crate::config::keys::{Key, set_key};
use crate::source::Span;
use crate::text::quote;

/// A par goes in place of `span`, between `before` and `after`.
#[derive(Debug, Clone, Default)]
pub(crate) struct Slot {
    pub span: Span,
    pub before: String,
    pub after: String,
}

/// It displays as what the user can do instead.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum NoSlot {
    #[error(
        "SLC has no place for a par, so `--fix` cannot mend it: \
         set `par-policy = \"solvable\"` in pargate.toml, or keep the levels as JSON or XSB"
    )]
    NotInFormat,
    #[error(
        "these boards stand inside a file of another kind, so `--fix` cannot mend it: \
         keep the levels as JSON or XSB, or set `par-policy = \"solvable\"` in pargate.toml"
    )]
    InOtherFormat,
    #[error("`levels()` builds this level in code, so `--fix` refuses to mend it: change the par there")]
    Listed,
    #[error("`--fix` writes nothing into a file until all that looks like a level in it is read")]
    FileInDoubt,
    #[error(
        "there is no object to hold a par, so `--fix` cannot mend it: \
         write the level as `{{\"par\": -1, \"rows\": ...}}`"
    )]
    BareBoard,
    #[error("`keys.par` points into a list that has no such entry, so `--fix` cannot mend it: add the entry, as -1")]
    NoEntry,
    #[error(
        "par was read from {}, but {}; `--fix` writes neither until you {}",
        quote(chosen), listed(rivals), set_key(Key::Par, &rivals[0].0)
    )]
    Rivals { chosen: String, rivals: Vec<(String, u32)> },
    #[error(
        "{} looks like a par and is not read, so `--fix` adds none until you {}; if it is no par, set that to \"par\"",
        quote(.0), set_key(Key::Par, .0)
    )]
    Lookalike(String),
}

fn listed(rivals: &[(String, u32)]) -> String {
    rivals.iter().map(|(key, par)| format!("{} is {par}", quote(key))).collect::<Vec<_>>().join(" and ")
}
