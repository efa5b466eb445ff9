//! Finds the base classes that a class of a compiled language may inherit a name from.

use std::collections::HashMap;

use super::scopes::ScopeId;

/// One query visits at most this many base classes, since classes may extend each other in a cycle.
const MAX_BASES: usize = 32;

/// The direct base classes of each class. `None` stands for one that the file does not define.
#[derive(Default)]
pub(super) struct Hierarchy(pub HashMap<ScopeId, Vec<Option<ScopeId>>>);

/// Where a class may inherit one name from.
#[derive(Default)]
pub(super) struct Inherited {
    /// The nearest base classes that declare the name.
    pub owners: Vec<ScopeId>,
    /// Whether a base class with unknown members may declare it too.
    pub has_unknown_base: bool,
}

impl Hierarchy {
    /// Searches the base classes of `class`. `declares` says whether one has the name itself.
    pub fn search(&self, class: ScopeId, declares: impl Fn(ScopeId) -> bool) -> Inherited {
        let bases = |class| self.0.get(&class).into_iter().flatten().copied().take(MAX_BASES + 1);
        let mut inherited = Inherited::default();
        let mut pending = Vec::from_iter(bases(class));
        for _ in 0..MAX_BASES {
            match pending.pop() {
                None => break,
                Some(None) => inherited.has_unknown_base = true,
                Some(Some(base)) if inherited.owners.contains(&base) => {}
                Some(Some(base)) if declares(base) => inherited.owners.push(base),
                Some(Some(base)) => pending.extend(bases(base)),
            }
        }
        inherited.has_unknown_base |= !pending.is_empty();
        inherited
    }
}
