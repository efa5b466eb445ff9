// There is no `key`: a position is small, plain and has one form, so the default key, its JSON, serves well.
"use strict";
/** @import { Level, Position, Rink } from "./game.cjs" */
const { readBoard, legalSteps, isSolved, toRows } = require("./game.cjs");

/** @type {WeakMap<Level, Rink>} Kept out of the state, or every key would spell out the whole map. */
const rinks = new WeakMap();

/** @type {(level: Level) => Rink} */
function rinkOf(level) {
  const rink = rinks.get(level) ?? readBoard(level.rows).rink;
  rinks.set(level, rink);
  return rink;
}

module.exports = {
  /** @type {(level: Level) => Position} */
  start: (level) => readBoard(level.rows).position,
  /** @type {(position: Position, level: Level) => [string, Position][]} */
  moves: (position, level) => legalSteps(rinkOf(level), position),
  /** @type {(position: Position, level: Level) => boolean} */
  won: (position, level) => isSolved(rinkOf(level), position),
  /** @type {(position: Position, level: Level) => string[]} */
  draw: (position, level) => toRows(rinkOf(level), position),
};
