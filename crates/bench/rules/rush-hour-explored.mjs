// Rush Hour in which the only win is a very costly move from the start. A search for the shortest solution therefore
// visits every position first, just as a search for dead ends does.

/** @import { Level, Lot } from "../../../examples/rush-hour/game.mjs" */
import * as rushHour from "../../../examples/rush-hour/rules.mjs";

const COST_OF_WIN = 1_000_000;
/** @type {WeakMap<Level, Lot>} */
const starts = new WeakMap();

/** @type {(level: Level) => Lot} */
export function start(level) {
  const lot = rushHour.start(level);
  starts.set(level, lot);
  return lot;
}

/** @type {(lot: Lot, level: Level) => ([string, Lot] | [string, Lot, number])[]} */
export function moves(lot, level) {
  const slides = rushHour.moves(lot);
  return lot.cells === starts.get(level)?.cells ? [...slides, ["win", { ...lot, cells: "" }, COST_OF_WIN]] : slides;
}

/** @type {(lot: Lot) => boolean} */
export const won = (lot) => lot.cells === "";

export const { key } = rushHour;
