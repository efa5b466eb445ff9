//! Why `--fix` cannot write a level's par.

use pargate_formats::edit::EditError;

use crate::config::keys::{Key, set_key_help};
use crate::text::quote;

/// The reason why a level's par cannot be written. The `Display` text also says what the user can do instead.
#[derive(Debug, Clone, thiserror::Error)]
pub enum FixError {
    /// The file's format does not allow the edit.
    #[error("{}", advice(.0))]
    Edit(EditError),
    /// The par is derived from something else, so the file has no number to replace.
    #[error("this par is computed, so `--fix` cannot update it: write it as a number")]
    Derived,
    /// `keys.stars` is set, but the level has no star limits.
    #[error("this level has no star limits at `keys.stars`, so `--fix` cannot set its par: add the limits by hand")]
    NoStars,
    /// The new par is above the limit for the next star, which this holds.
    #[error(
        "that par is above {0}, the limit for the next star, so `--fix` would put the limits out of order: update \
         them all by hand"
    )]
    AboveNextStar(u32),
    /// The level comes from a rules module's `levels()`.
    #[error("`levels()` builds this level in code, so `--fix` cannot update it: change the par there")]
    BuiltInCode,
    /// The level's par is given twice, or one of its star limits is not a number.
    #[error("`--fix` does not overwrite a par that it cannot read: correct it by hand")]
    UnreadablePar,
    /// The file has an unread level.
    #[error("`--fix` does not edit a file that has an `unread-level` error: fix that error first")]
    FileHasUnreadLevel,
    /// The level is a call that omits this parameter for its par.
    #[error(
        "the gate does not read a parameter's default value, and `--fix` adds no argument: pass {} in the call",
        quote(.0)
    )]
    LeftToDefault(String),
    /// The level has no map that a par could be added to.
    #[error(
        "there is no object to hold a par, so `--fix` cannot add one: \
         write the level as `{{\"par\": -1, \"rows\": ...}}`"
    )]
    BareBoard,
    /// The level is a board by itself, but it is at this path in a map that may be the level.
    #[error(
        "this board was read without the values around it, because its key is not a usual one for a board; \
         if they belong to the level, {}",
        set_key_help(Key::Rows, .0)
    )]
    BoardUnderUnknownKey(String),
    /// `keys.par` points to a list item that does not exist.
    #[error(
        "`keys.par` points into a list that has no such entry, so `--fix` cannot set it: add the entry, with the \
         value -1"
    )]
    NoEntry,
    /// Several of the default keys for par have different values.
    #[error(
        "par was read from {}, but {}; `--fix` writes neither until you {}",
        quote(chosen), describe_pars(others), set_key_help(Key::Par, &others[0].0)
    )]
    ConflictingPars {
        /// The key that the par was read from.
        chosen: String,
        /// The keys that have another value, each with that value.
        others: Vec<(String, u32)>,
    },
    /// The level has no par, but the value at this path may be what the game uses as one.
    #[error(
        "the value at {} looks like a par and is not read, so `--fix` adds none until you {}; if it is not a par, set `keys.par` \
         to \"par\"",
        quote(.0), set_key_help(Key::Par, .0)
    )]
    PossibleParKey(String),
    /// The level has no par under the key that the file's other levels use, but another of its values may be its par.
    #[error(
        "{value} looks like a par, but this file's other levels have theirs under {}, so `--fix` adds none; give this \
         level that key too",
        quote(usual)
    )]
    OddParKey {
        /// A phrase for the value that may be the par, such as `argument 2`.
        value: String,
        /// The key that the other levels use.
        usual: String,
    },
}

fn describe_pars(others: &[(String, u32)]) -> String {
    others.iter().map(|(key, par)| format!("{} is {par}", quote(key))).collect::<Vec<_>>().join(" and ")
}

impl From<EditError> for FixError {
    fn from(error: EditError) -> Self {
        Self::Edit(error)
    }
}

fn advice(error: &EditError) -> String {
    match error {
        EditError::NotInFormat => "SLC has no place for a par, so `--fix` cannot add one: \
            set `par-policy = \"solvable\"` in pargate.toml, or keep the levels as JSON or XSB"
            .into(),
        EditError::InOtherFormat => {
            "these boards are embedded in a file of another format, so `--fix` cannot edit it: \
            keep the levels as JSON or XSB, or set `par-policy = \"solvable\"` in pargate.toml"
                .into()
        }
        EditError::ByHand(how) => {
            format!("`--fix` cannot tell whether the game would read a par here, so it adds none: {how}")
        }
        EditError::Exported => {
            "this file is an export from Tiled, so `--fix` does not edit it: change the par in the map itself".into()
        }
        EditError::Packed => "this par is in a packed array, so `--fix` does not change it: set it in Unity".into(),
        EditError::Shared => {
            "this par shares its value with something else in the file, so `--fix` does not change it: give the level \
             its own number"
                .into()
        }
        EditError::PublicConstant => {
            "this par comes from a constant that other code can use, so `--fix` does not change it: \
            write the number in the level itself"
                .into()
        }
    }
}
