//! Rebuilds the player's route from the arrivals that the two sides kept.

use super::bits::{Bits, Cell};
use super::map::{BitPosition, Map};
use super::side::Side;
use super::symmetry::Symmetry;
use super::table::Key;
use crate::game::solution::Metric;
use crate::sokoban::way::Way;

/// The cells that the player visits from one side's origin to the other's, by way of the position
/// where their last layers meet, and the position at the end.
pub(super) fn through<const N: usize>(
    map: &Map<N>,
    forward: &Side<N>,
    backward: &Side<N>,
    metric: Metric,
    meeting: BitPosition<N>,
) -> (Vec<Cell>, BitPosition<N>) {
    let (first_boxes, mut cells) = retrace(map, forward, metric, meeting);
    let (last_boxes, rest) = retrace(map, backward, metric, BitPosition { player: cells[0], ..meeting });
    cells.reverse();
    cells.extend(&rest[1..]);

    // With symmetry folded, the route may set out from a mirror image of the origin.
    let image =
        |symmetry: &Symmetry, boxes, player| BitPosition { boxes: symmetry.bits(boxes), player: symmetry.cell(player) };
    let mut symmetries = map.symmetries.all().iter();
    let to_origin = symmetries
        .find(|symmetry| Some(image(symmetry, &first_boxes, cells[0])) == forward.origin)
        .expect("the forward side is seeded with images of its origin alone");
    (cells.iter().map(|&cell| to_origin.cell(cell)).collect(), image(to_origin, &last_boxes, cells[cells.len() - 1]))
}

/// Follows a position of `side`'s last layer back to a seed. Returns its boxes and the route there.
fn retrace<const N: usize>(map: &Map<N>, side: &Side<N>, metric: Metric, from: BitPosition<N>) -> (Bits<N>, Vec<Cell>) {
    let BitPosition { mut boxes, mut player } = from;
    let mut depth = side.depth();
    let mut cells = vec![player];
    let mut rings = Vec::new();
    while depth > 0 || side.way == Way::Push {
        let (folded, symmetry) = map.symmetries.fold_once(boxes);
        let entry = side.table.find(&Key::new(folded)).expect("a position on the route has been seen");

        // Widen rings around the player until one holds an arrival at just the right depth.
        rings.clear();
        rings.push(Bits::single(player));
        let mut open = (map.floor & !boxes).toggled(player);
        let arrival = loop {
            let ring = rings[rings.len() - 1];
            assert!(!ring.is_empty(), "every seen square was walked to from an arrival");
            let mut arrivals = side.arrivals_at(depth).iter();
            if let Some(found) = arrivals.find(|it| it.entry == entry && ring.contains(symmetry.source(it.player))) {
                break found;
            }
            let wider = map.packing.around(&ring) & open;
            open = open & !wider;
            rings.push(wider);
            depth -= u32::from(metric == Metric::Moves);
        };

        let arrived = symmetry.source(arrival.player);
        let moved_box = symmetry.source(arrival.moved_box);
        let walk_start = cells.len();
        let mut here = arrived;
        for ring in rings.iter().rev().skip(1) {
            cells.push(here);
            here = (map.packing.around(&Bits::single(here)) & *ring).first().expect("rings touch");
        }
        cells[walk_start..].reverse();
        // Where walking is free the sides meet on any square, so the route need not go to that one.
        if walk_start == 1 && metric == Metric::Pushes && side.way == Way::Push {
            cells = vec![arrived];
        }
        if depth == 0 {
            break;
        }

        let to_box = map.direction(arrived, moved_box);
        let box_before;
        (box_before, player) = match side.way {
            Way::Push => (arrived, map.neighbor(arrived, to_box.opposite())),
            Way::Pull => (map.neighbor(moved_box, to_box), moved_box),
        };
        boxes = boxes.toggled(moved_box).toggled(box_before);
        cells.push(player);
        depth -= 1;
    }
    (boxes, cells)
}
