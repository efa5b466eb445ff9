//! The records that were found in a tree.

use std::rc::Rc;

use pargate_formats::tree::Node;

use super::paths::Followed;

/// A value that is a level, before it is decoded.
pub(crate) struct Record<'a> {
    pub node: &'a Node<'a>,
    /// Without this, and without an id of its own, its id is its position.
    pub default_id: Option<String>,
    /// What goes before its own id, in a source file whose lists each number their levels anew.
    pub id_prefix: Option<Rc<str>>,
}

#[derive(Default)]
pub(crate) struct Selection<'a> {
    pub records: Vec<Record<'a>>,
    /// In a source file, the values that are one of the records again under another name.
    pub repeats: Vec<&'a Node<'a>>,
    /// In a source file, the lists and maps that the records and their repeats are in.
    pub holders: Vec<&'a Node<'a>>,
    /// The paths that the records were read from.
    pub paths: Vec<String>,
    pub(super) followed: Followed<'a>,
    pub(super) is_narrowed: bool,
}

impl<'a> Selection<'a> {
    /// Returns all that `keys.levels` names, if that setting leaves the rest of the file out.
    pub fn scope(&self) -> Option<Vec<&'a Node<'a>>> {
        let targets = self.followed.targets.iter().map(|target| target.node);
        self.is_narrowed.then(|| targets.chain(self.followed.dead_ends.iter().copied()).collect())
    }
}
