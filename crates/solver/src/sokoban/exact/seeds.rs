//! The subsets of a set of cells that have a given size: where a search of that many boxes starts.

use super::bits::{Bits, Cell};

pub(super) struct Subsets {
    cells: Vec<Cell>,
    /// The next subset, as rising places in `cells`.
    chosen: Option<Vec<usize>>,
}

impl Subsets {
    pub fn new(cells: Vec<Cell>, size: usize) -> Self {
        Self { chosen: (size <= cells.len()).then(|| (0..size).collect()), cells }
    }

    /// How many there are in all, if any are left.
    pub fn count(&self) -> u64 {
        self.chosen.as_ref().map_or(0, |chosen| binomial(self.cells.len(), chosen.len()))
    }

    pub fn next<const N: usize>(&mut self) -> Option<Bits<N>> {
        let mut chosen = self.chosen.take()?;
        let subset = chosen.iter().map(|&place| self.cells[place]).collect();
        let spare = self.cells.len() - chosen.len();
        if let Some(rising) = (0..chosen.len()).rfind(|&nth| chosen[nth] < nth + spare) {
            let from = chosen[rising] + 1;
            chosen[rising..].iter_mut().zip(from..).for_each(|(place, next)| *place = next);
            self.chosen = Some(chosen);
        }
        Some(subset)
    }
}

/// The number of ways to choose `k` of `n`, or `u64::MAX` if it is about that large.
pub(super) fn binomial(n: usize, k: usize) -> u64 {
    let Some(rest) = n.checked_sub(k) else { return 0 };
    let grow = |ways: u64, taken: u64| Some(ways.checked_mul(n as u64 - taken)? / (taken + 1));
    (0..k.min(rest) as u64).try_fold(1, grow).unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_subset_comes_once() {
        for size in 0..=6 {
            let mut subsets = Subsets::new(vec![0, 1, 2, 3, 4], size);
            let count = subsets.count();
            let mut found: Vec<u64> = std::iter::from_fn(|| subsets.next::<1>()).map(|bits| bits.0[0]).collect();
            found.sort_unstable();
            assert_eq!(found, (0..32u64).filter(|set| set.count_ones() as usize == size).collect::<Vec<_>>());
            assert_eq!(count, found.len() as u64);
        }
    }
}
