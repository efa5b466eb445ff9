//! Tells the unsolvable boards without a search.
//!
//! **Why it is a proof.** A step swaps the blank with a tile, and takes the blank one square nearer
//! to its home or one farther. So the number of swaps that would sort the board, plus the blank's
//! distance, stays odd or stays even, and at the goal it is even. In a single row or column the
//! tiles cannot even pass each other. Every other board can be won, as Johnson and Story showed in 1879, and as the
//! finder's construction does for each.

use super::tray::Tray;
use crate::grid::geometry::Index;
use crate::grid::rules::{Obstacle, Position};

/// A tile's square and its home.
type Tile = (Index, Index);

pub(super) fn obstacle(tray: &Tray, position: &Position) -> Option<Obstacle> {
    let grid = tray.grid;
    let squares = grid.indices().zip(position.pieces.iter().copied());
    let mut tiles: Vec<Tile> = squares.filter(|&(square, _)| square != position.mover).collect();
    let name = |pair: [Tile; 2]| format!("tiles {} and {}", tray.number(pair[0].1), tray.number(pair[1].1));
    let (reason, pair) = if grid.width.min(grid.height) == 1 {
        let first = tiles.windows(2).position(|pair| pair[0].1 > pair[1].1)?;
        let last = tiles.windows(2).rposition(|pair| pair[0].1 > pair[1].1)? + 1;
        let neighbors = [tiles[first], tiles[first + 1]];
        let ends = [tiles[first], tiles[last]];
        tiles.swap(first, last);
        if tiles.is_sorted_by_key(|tile| tile.1) {
            (format!("tiles in one line never pass each other; swapping {} mends it", name(ends)), ends)
        } else {
            (format!("tiles in one line never pass each other, and {} are out of order", name(neighbors)), neighbors)
        }
    } else {
        let swaps = swaps_to_sort(&position.pieces);
        let distance = grid.distance(position.mover, tray.blank_home);
        if swaps % 2 == distance % 2 {
            return None;
        }
        // Any swap of two tiles mends it. The likeliest slip is one that puts a tile back home.
        let at = |square: Index| (square, position.pieces[usize::from(square)]);
        let homecomings = tiles.iter().filter(|tile| tile.0 != tile.1 && tile.1 != position.mover);
        let likeliest = homecomings.map(|&tile| [tile, at(tile.1)]).min_by_key(|[one, other]| other.1 != one.0);
        let pair = likeliest.unwrap_or([tiles[0], tiles[1]]);
        let [swaps, distance] = [swaps, distance].map(|count| if count % 2 == 0 { "even" } else { "odd" });
        let reason = format!(
            "it is an {swaps} number of swaps from its goal, yet the blank is an {distance} number of steps from \
             its place, and a slide changes both; swapping {} mends it",
            name(pair)
        );
        (reason, pair)
    };
    Some(Obstacle { reason, squares: pair.map(|(square, _)| grid.square(square)).into() })
}

fn swaps_to_sort(homes: &[Index]) -> u32 {
    let mut homes = homes.to_vec();
    let mut swaps = 0;
    for square in 0..homes.len() {
        while let home = usize::from(homes[square])
            && home != square
        {
            homes.swap(square, home);
            swaps += 1;
        }
    }
    swaps
}
