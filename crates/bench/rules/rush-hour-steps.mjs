// Rush Hour as a game that changes its state in place, with neither a `copy` nor a `key`.

/** @import { Level, Lot } from "../../../examples/rush-hour/game.mjs" */
import { createLot, legalMoves, moveName, play } from "../../../examples/rush-hour/game.mjs";

export { isSolved as won } from "../../../examples/rush-hour/game.mjs";

/** @type {(level: Level) => Lot} */
export const start = (level) => createLot(level.rows);

/** @type {(lot: Lot) => string[]} */
export const inputs = (lot) => legalMoves(lot).map(moveName);

/** @type {(lot: Lot, input: string) => void} */
export function step(lot, input) {
  const car = lot.cars.find(({ letter }) => letter === input[0]);
  if (car) lot.cells = play(lot, { car, distance: Number(input.slice(1)) }).cells;
}
