//! Boards as files write them, before they are converted to standard notation. The select step uses these modules to
//! recognize a level, and the decode step to read it.
//!
//! - A *raw grid* is a value that has the shape of a board, in the game's own symbols.
//! - A *flat* board has all its squares in one list or string, and needs a width to be split into rows.
//! - A *cell* is one square that is a value of its own, such as a number in a list.
//! - A *piece* is something that a file puts on a square by giving its coordinates.
//! - A *layer* is a list of the points that have one kind of piece.
//! - A *stack* is the grids that `keys.layers` names in one level, which add up to its board.

pub(crate) mod layers;
pub(crate) mod pieces;
pub(crate) mod raw_grid;
pub(crate) mod stack;
pub(crate) mod tile_counts;
