//! Selects the best few of a search's candidates without sorting them all.

/// Keeps the `count` smallest items, in no particular order.
pub(crate) fn keep_smallest<T: Ord>(items: &mut Vec<T>, count: usize) {
    if items.len() > count {
        items.select_nth_unstable(count);
        items.truncate(count);
    }
}
