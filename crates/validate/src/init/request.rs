//! The arguments of one run of `init`.

use std::path::Path;

use super::given::Given;
use super::question::Dialog;

/// What the user asks of `init`.
pub(crate) struct Request<'a> {
    /// The game's folder.
    pub folder: &'a Path,
    /// The one level file to start from.
    pub file: Option<&'a Path>,
    pub given: &'a Given,
    /// Whether the user says that the game has its own rules.
    pub has_own_rules: bool,
    pub dialog: &'a dyn Dialog,
}
