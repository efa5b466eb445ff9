//! The levels that are far off their pack's curve.
//!
//! Each is compared with the median of a few before it, and with that of a few after. A level on a slope, or at a
//! step from one world to the next, is like one side or between the two, so it is not pointed out.

const NEIGHBORS: usize = 5;
const LEAST_RATIO: f64 = 2.0;
/// In an uneven pack, a level must be off by this many times as much as its typical level is.
const LEAST_GAPS: f64 = 6.0;
/// Added to each length, so that 2 moves are not far from 5.
const PADDING: f64 = 5.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Outlier {
    pub steps: u32,
    /// The median of the side that it is nearer to.
    pub usual: u32,
}

impl Outlier {
    /// The logarithm of the longer over the shorter.
    fn gap(&self) -> f64 {
        ((f64::from(self.steps) + PADDING) / (f64::from(self.usual) + PADDING)).ln().abs()
    }
}

/// One answer for each length, which are in the pack's order.
pub(super) fn outliers(lengths: &[u32]) -> Vec<Option<Outlier>> {
    if lengths.len() <= NEIGHBORS {
        return vec![None; lengths.len()];
    }
    let compare = |(place, &steps): (usize, &u32)| {
        let [one, other] = sides(lengths, place);
        Outlier { steps, usual: steps.clamp(one.min(other), one.max(other)) }
    };
    let candidates: Vec<_> = lengths.iter().enumerate().map(compare).collect();
    let mut gaps: Vec<_> = candidates.iter().map(Outlier::gap).collect();
    gaps.sort_by(f64::total_cmp);
    let least_gap = LEAST_RATIO.ln().max(LEAST_GAPS * gaps[gaps.len() / 2]);

    let if_far_off = |(place, candidate): (usize, Outlier)| {
        let is_gentle_start = place == 0 && candidate.steps < candidate.usual;
        (candidate.gap() >= least_gap && !is_gentle_start).then_some(candidate)
    };
    candidates.into_iter().enumerate().map(if_far_off).collect()
}

/// At either end of the pack, the level next to it stands in for the side that it lacks.
fn sides(lengths: &[u32], place: usize) -> [u32; 2] {
    let before = &lengths[place.saturating_sub(NEIGHBORS)..place];
    let after = &lengths[place + 1..lengths.len().min(place + 1 + NEIGHBORS)];
    [median(before).unwrap_or_else(|| after[0]), median(after).unwrap_or_else(|| lengths[place - 1])]
}

fn median(lengths: &[u32]) -> Option<u32> {
    let mut sorted = lengths.to_vec();
    sorted.sort_unstable();
    sorted.get(sorted.len() / 2).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pointed_out(lengths: &[u32]) -> Vec<u32> {
        outliers(lengths).into_iter().flatten().map(|outlier| outlier.steps).collect()
    }

    #[test]
    fn spikes_and_dips_are_pointed_out_at_any_place() {
        assert_eq!(pointed_out(&[10, 12, 14, 90, 18, 20, 22, 24, 3, 28, 30, 32]), [90, 3]);
        assert_eq!(pointed_out(&[90, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 200]), [90, 200]);
        assert_eq!(outliers(&[20, 20, 20, 90, 30, 30, 30])[3], Some(Outlier { steps: 90, usual: 30 }));
    }

    #[test]
    fn slopes_steps_noise_and_a_gentle_start_are_not() {
        for lengths in [
            &[2, 4, 8, 16, 32, 64, 128, 256, 512][..],
            &[10, 11, 10, 12, 11, 10, 80, 82, 81, 80, 85, 81],
            &[20, 70, 35, 110, 25, 60, 140, 30, 90, 18, 55, 100],
            &[2, 30, 32, 31, 35, 33, 36],
            &[10, 10, 500, 10, 10],
        ] {
            assert_eq!(pointed_out(lengths), [0; 0], "{lengths:?}");
        }
    }
}
