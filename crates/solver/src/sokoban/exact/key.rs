//! A set of boxes with its hash. The hash only says where to look: sets are told apart whole.

use super::bits::Bits;

#[derive(Clone, Copy)]
pub(super) struct Key<const N: usize> {
    pub boxes: Bits<N>,
    pub hash: u32,
}

impl<const N: usize> Key<N> {
    #[inline(always)]
    pub fn new(boxes: Bits<N>) -> Self {
        let mix = |hash: u64, &word: &u64| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            product as u64 ^ (product >> 64) as u64
        };
        Self { boxes, hash: boxes.0.iter().fold(0x2545_F491_4F6C_DD1D, mix) as u32 }
    }
}
