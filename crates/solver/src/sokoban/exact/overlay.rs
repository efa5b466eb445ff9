//! Halves a table entry, by keeping its boxes in the bits that walls leave unused.
//!
//! The player's squares stay where they are on the bitboard. Each live square is lent a bit that is
//! no floor, so nothing is lost. Squares that move by the same rotation are moved together.

use super::bits::{Bits, NARROW};

pub(super) struct Overlay<const N: usize> {
    floor: Bits<N>,
    /// Each moves some squares of every word.
    rounds: Vec<[Transfer; N]>,
}

/// Some live squares of one word, and where they are kept.
#[derive(Clone, Copy)]
struct Transfer {
    squares: u64,
    word: usize,
    rotation: u32,
}

impl<const N: usize> Overlay<N> {
    /// More would cost more time than the memory is worth.
    const MAX_ROUNDS: usize = 10;

    /// `None` if the walls leave too little room, or the board is wide.
    pub fn new(floor: Bits<N>, live: Bits<N>) -> Option<Self> {
        let mut unplaced = live;
        let mut vacant = !floor;
        let mut rounds = Vec::new();
        while !unplaced.is_empty() {
            if rounds.len() == Self::MAX_ROUNDS || N > NARROW {
                return None;
            }
            rounds.push(unplaced.0.each_mut().map(|unplaced| {
                let transfer = largest_transfer(*unplaced, &vacant.0);
                *unplaced ^= transfer.squares;
                vacant.0[transfer.word] ^= transfer.squares.rotate_right(transfer.rotation);
                transfer
            }));
        }
        Some(Self { floor, rounds })
    }

    /// An entry that has seen nothing.
    #[inline(always)]
    pub fn pack(&self, boxes: &Bits<N>) -> Bits<N> {
        let mut packed = Bits::EMPTY;
        for round in &self.rounds {
            for (boxes, transfer) in boxes.0.iter().zip(round) {
                packed.0[transfer.word] |= (boxes & transfer.squares).rotate_right(transfer.rotation);
            }
        }
        packed
    }

    #[inline(always)]
    pub fn boxes(&self, packed: &Bits<N>) -> Bits<N> {
        let mut boxes = Bits::EMPTY;
        for round in &self.rounds {
            for (boxes, transfer) in boxes.0.iter_mut().zip(round) {
                *boxes |= packed.0[transfer.word].rotate_left(transfer.rotation) & transfer.squares;
            }
        }
        boxes
    }

    #[inline(always)]
    pub fn seen(&self, packed: &Bits<N>) -> Bits<N> {
        *packed & self.floor
    }
}

fn largest_transfer(unplaced: u64, vacant: &[u64]) -> Transfer {
    let places = (0..vacant.len()).flat_map(|word| (0..64).map(move |rotation| (word, rotation)));
    let transfers = places.map(|(word, rotation)| {
        let squares = unplaced & vacant[word].rotate_left(rotation);
        Transfer { squares, word, rotation }
    });
    transfers.max_by_key(|transfer| transfer.squares.count_ones()).expect("a bitboard has a word")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_and_squares_come_back_or_there_is_no_room() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut bits = || Bits([(); 3].map(|()| random.u64(..)));
        for _ in 0..200 {
            let floor = bits();
            let live = floor & bits();
            let boxes = live & bits();
            let seen = floor & !boxes & bits();
            let overlay = Overlay::new(floor, live).unwrap();
            let packed = overlay.pack(&boxes) | seen;
            assert_eq!((overlay.boxes(&packed), overlay.seen(&packed)), (boxes, seen));
        }
        assert!(Overlay::new(Bits([u64::MAX << 1]), Bits([0b110])).is_none());
    }
}
