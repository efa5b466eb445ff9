/** @import { Level, Lot } from "./game.mjs" */
import { createLot, legalMoves, moveName, play } from "./game.mjs";

export { isSolved as won, toRows as draw } from "./game.mjs";

/** @type {(level: Level) => Lot} */
export const start = (level) => createLot(level.rows);

/** @type {(lot: Lot) => [string, Lot][]} */
export const moves = (lot) => legalMoves(lot).map((move) => [moveName(move), play(lot, move)]);

// The rest of a lot never changes, so this is enough, and much quicker than the default key.
/** @type {(lot: Lot) => string} */
export const key = (lot) => lot.cells;
