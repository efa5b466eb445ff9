//! A table's entries, in the order of their insertion: two bitboards each, or one once they are packed.

use std::sync::Arc;

use super::bits::Bits;
use super::overlay::Overlay;
use crate::grid::prefetch::{fetch, prefetch};

/// An entry's number.
pub(super) type Id = u32;

/// A set of boxes, and the player squares seen with it.
#[derive(Clone, Copy)]
pub(super) struct Entry<const N: usize> {
    pub boxes: Bits<N>,
    pub seen: Bits<N>,
}

/// One way to keep entries. The hot loops are compiled for each, so that they never ask which it is.
pub(super) trait Store<const N: usize> {
    fn get(&self, id: Id) -> Entry<N>;

    /// The entry's [targets](super::moves::Moves::targets) that it has not seen. `find` gives all of them.
    fn open_targets(&self, id: Id, find: impl Fn() -> Bits<N>) -> Bits<N>;

    fn see(&mut self, id: Id, squares: Bits<N>);

    /// Starts an entry past the last one. Unless it `is_wanted`, it may as well not.
    fn offer(&mut self, id: Id, boxes: &Bits<N>, is_wanted: bool);

    /// Completes a new entry, before it sees anything.
    fn note_targets(&mut self, id: Id, find: impl Fn(&Bits<N>) -> Bits<N>);

    /// A word of each cache line that the entry may lie on.
    fn lines(&self, id: Id) -> [&u64; 2];

    #[inline(always)]
    fn fetch(&self, id: Id) {
        let [first, last] = self.lines(id);
        fetch(&(first ^ last));
    }

    #[inline(always)]
    fn prefetch(&self, id: Id) {
        self.lines(id).into_iter().for_each(prefetch);
    }
}

/// Both go on past the last entry, and so are never empty.
pub(super) enum Entries<const N: usize> {
    Plain(Plain<N>),
    Packed(Packed<N>),
}

pub(super) struct Plain<const N: usize>(Vec<Squares<N>>);

/// Two bits for each square, which is a box, seen, an open target, or none of these.
#[derive(Clone, Copy)]
struct Squares<const N: usize> {
    box_or_seen: Bits<N>,
    box_or_target: Bits<N>,
}

/// It has no room for targets, and finds them again each time.
pub(super) struct Packed<const N: usize> {
    entries: Vec<Bits<N>>,
    overlay: Arc<Overlay<N>>,
}

/// Evaluates `$work` with `$store` bound to the [`Store`] in `$entries`.
macro_rules! with_store {
    ($entries:expr, |$store:ident| $work:expr) => {
        match $entries {
            Entries::Plain($store) => $work,
            Entries::Packed($store) if N <= super::bits::NARROW => $work,
            Entries::Packed(_) => unreachable!("a wide board has no overlay"),
        }
    };
}
pub(super) use with_store;

impl<const N: usize> Entries<N> {
    pub fn new() -> Self {
        let mut entries = Self::Plain(Plain(Vec::with_capacity(1024 / N)));
        entries.reserve(1);
        entries
    }

    pub fn is_packed(&self) -> bool {
        matches!(self, Self::Packed(_))
    }

    pub fn bytes_each(&self) -> u64 {
        N as u64 * if self.is_packed() { 8 } else { 16 }
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> Entry<N> {
        with_store!(self, |store| store.get(id))
    }

    /// Makes room for so many in all.
    #[inline(always)]
    pub fn reserve(&mut self, count: usize) {
        let ample = count + 64 / N;
        match self {
            Self::Plain(Plain(entries)) if entries.len() < count => {
                entries.resize(ample, Squares { box_or_seen: Bits::EMPTY, box_or_target: Bits::EMPTY });
            }
            Self::Packed(Packed { entries, .. }) if entries.len() < count => entries.resize(ample, Bits::EMPTY),
            _ => {}
        }
    }

    pub fn pack(&mut self, overlay: &Arc<Overlay<N>>) {
        if let Self::Plain(plain) = self {
            let entries = (0..plain.0.len() as Id).map(|id| plain.get(id));
            let entries = entries.map(|entry| overlay.pack(&entry.boxes) | entry.seen).collect();
            *self = Self::Packed(Packed { entries, overlay: Arc::clone(overlay) });
        }
    }
}

impl<const N: usize> Store<N> for Plain<N> {
    #[inline(always)]
    fn get(&self, id: Id) -> Entry<N> {
        let Squares { box_or_seen, box_or_target } = self.0[id as usize];
        Entry { boxes: box_or_seen & box_or_target, seen: box_or_seen & !box_or_target }
    }

    #[inline(always)]
    fn open_targets(&self, id: Id, _: impl Fn() -> Bits<N>) -> Bits<N> {
        let squares = &self.0[id as usize];
        squares.box_or_target & !squares.box_or_seen
    }

    #[inline(always)]
    fn see(&mut self, id: Id, seen: Bits<N>) {
        let squares = &mut self.0[id as usize];
        squares.box_or_seen |= seen;
        squares.box_or_target = squares.box_or_target & !seen;
    }

    #[inline(always)]
    fn offer(&mut self, id: Id, boxes: &Bits<N>, _: bool) {
        self.0[id as usize] = Squares { box_or_seen: *boxes, box_or_target: *boxes };
    }

    #[inline(always)]
    fn note_targets(&mut self, id: Id, find: impl Fn(&Bits<N>) -> Bits<N>) {
        let squares = &mut self.0[id as usize];
        squares.box_or_target |= find(&squares.box_or_seen);
    }

    #[inline(always)]
    fn lines(&self, id: Id) -> [&u64; 2] {
        let squares = &self.0[id as usize];
        [&squares.box_or_seen.0[0], &squares.box_or_target.0[N - 1]]
    }
}

impl<const N: usize> Store<N> for Packed<N> {
    #[inline(always)]
    fn get(&self, id: Id) -> Entry<N> {
        let packed = &self.entries[id as usize];
        Entry { boxes: self.overlay.boxes(packed), seen: self.overlay.seen(packed) }
    }

    #[inline(always)]
    fn open_targets(&self, id: Id, find: impl Fn() -> Bits<N>) -> Bits<N> {
        find() & !self.entries[id as usize]
    }

    #[inline(always)]
    fn see(&mut self, id: Id, squares: Bits<N>) {
        self.entries[id as usize] |= squares;
    }

    #[inline(always)]
    fn offer(&mut self, id: Id, boxes: &Bits<N>, is_wanted: bool) {
        if is_wanted {
            self.entries[id as usize] = self.overlay.pack(boxes);
        }
    }

    #[inline(always)]
    fn note_targets(&mut self, _: Id, _: impl Fn(&Bits<N>) -> Bits<N>) {}

    #[inline(always)]
    fn lines(&self, id: Id) -> [&u64; 2] {
        let Bits(words) = &self.entries[id as usize];
        [&words[0], &words[N - 1]]
    }
}
