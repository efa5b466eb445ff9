//! Finds the base classes that a class of a compiled language may inherit a name from.

use std::collections::HashMap;
use std::hash::Hash;

/// One query visits at most this many base classes, since classes may extend each other in a cycle.
const MAX_BASES: usize = 32;

/// The direct base classes of each class. `None` stands for one that the file does not define.
pub(super) struct Hierarchy<Class>(pub HashMap<Class, Vec<Option<Class>>>);

/// Where a class may inherit one name from.
pub(super) struct Inherited<Class> {
    /// The nearest base classes that declare the name.
    pub owners: Vec<Class>,
    /// Whether a base class with unknown members may declare it too.
    pub has_unknown_base: bool,
}

impl<Class: Copy + Eq + Hash> Hierarchy<Class> {
    /// Searches the base classes of `class`. `declares` says whether one has the name itself.
    pub fn search(&self, class: Class, declares: impl Fn(Class) -> bool) -> Inherited<Class> {
        let bases = |class| self.0.get(&class).into_iter().flatten().copied().take(MAX_BASES + 1);
        let mut inherited = Inherited { owners: Vec::new(), has_unknown_base: false };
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
