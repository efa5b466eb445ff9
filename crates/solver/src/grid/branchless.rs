//! Filtering without jumps. Whether a position is kept is a coin toss, and a jump that the processor
//! guesses wrong costs more than a copy that nobody reads.

/// A list of at most a known length.
pub(crate) struct Batch<T> {
    /// One more than it may hold, for the last item that is not wanted.
    items: Box<[T]>,
    len: usize,
}

impl<T: Copy> Batch<T> {
    pub fn new(capacity: usize, filler: T) -> Self {
        Self { items: vec![filler; capacity + 1].into(), len: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, item: T) {
        self.items[self.len] = item;
        self.len += usize::from(is_wanted);
    }

    /// The items, after which it is empty.
    #[inline(always)]
    pub fn take(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.len)]
    }
}

#[inline(always)]
pub(crate) fn push_if<T: Copy>(items: &mut Vec<T>, is_wanted: bool, item: T) {
    let len = items.len();
    items.push(item);
    items.truncate(len + usize::from(is_wanted));
}

/// [`Vec::retain`] without a jump.
#[inline(always)]
pub(crate) fn retain<T: Copy>(items: &mut Vec<T>, is_wanted: impl Fn(&T) -> bool) {
    let slice = &mut items[..];
    let mut kept = 0;
    for place in 0..slice.len() {
        let stays = is_wanted(&slice[place]);
        slice[kept] = slice[place];
        kept += usize::from(stays);
    }
    items.truncate(kept);
}
