//! Count-based novelty: how seldom the rarest feature of a key has been seen.
//!
//! A state with a rare feature has done something that few others have, such as putting a piece in a new place. Trying
//! those first spreads a search over the game, where a breadth-first search would try every mix of the same few things.

/// The counts are kept in a table of 2 to the power of this. Features that share an entry only seem less rare.
const TABLE_BITS: u32 = 18;
/// The multiplier of Fibonacci hashing. The hash is written out here so that it is the same on every platform.
const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

pub(super) struct Novelty {
    counts: Vec<u32>,
}

impl Novelty {
    pub const BYTES: u64 = (size_of::<u32>() as u64) << TABLE_BITS;

    pub fn new() -> Self {
        Self { counts: vec![0; 1 << TABLE_BITS] }
    }

    /// Counts a key's features, and returns how often the rarest has now been seen. Each `partition` has its own counts.
    ///
    /// A key has two kinds of feature. Each byte with its place suits a key that draws a grid. Each run of four bytes,
    /// wherever it is, suits a key that lists pieces.
    pub fn count(&mut self, key: &[u8], partition: u64) -> u32 {
        let salt = mix(partition);
        let mut rarest = u32::MAX;
        let mut last_four = 0_u32;
        for (place, &byte) in (1_u64..).zip(key) {
            last_four = last_four << u8::BITS | u32::from(byte);
            for feature in [place << u32::BITS | u64::from(byte), last_four.into()] {
                let count = &mut self.counts[(mix(feature ^ salt) >> (u64::BITS - TABLE_BITS)) as usize];
                *count = count.saturating_add(1);
                rarest = rarest.min(*count);
            }
        }
        rarest
    }
}

/// Makes the high bits of the result depend on all the bits of `value`.
fn mix(value: u64) -> u64 {
    let spread = value.wrapping_mul(MULTIPLIER);
    (spread ^ spread >> u32::BITS).wrapping_mul(MULTIPLIER)
}
