// The rules module that the gate searches with. A position is small and has only one form, so the default key works
// well and the module needs no `key`.
"use strict";
/** @import { Level, Position, Rink } from "./game.cjs" */
const { readBoard, legalSteps, isSolved, toRows } = require("./game.cjs");

/** @type {WeakMap<Level, Rink>} The map is kept out of the state, or every key would include all of it. */
const rinks = new WeakMap();

/** @type {(level: Level) => Rink} */
function rinkOf(level) {
  const rink = rinks.get(level) ?? readBoard(level.rows).rink;
  rinks.set(level, rink);
  return rink;
}

/**
 * A push moves a box as far as the player. One that ends anywhere else has slid.
 * @type {(position: Position, next: Position) => boolean}
 */
function hasSlid(position, next) {
  const pushedTo = 2 * next.player - position.player;
  return position.boxes.includes(next.player) && !next.boxes.includes(pushedTo);
}

module.exports = {
  /** @type {(level: Level) => Position} */
  start: (level) => readBoard(level.rows).position,
  /** @type {(position: Position, level: Level) => [string, Position][]} */
  moves: (position, level) => legalSteps(rinkOf(level), position),
  /** @type {(position: Position, level: Level) => boolean} */
  won: (position, level) => isSolved(rinkOf(level), position),
  /** @type {(position: Position, name: string, next: Position) => string[]} */
  uses: (position, _, next) => (hasSlid(position, next) ? ["ice"] : []),
  /** @type {(position: Position, level: Level) => string[]} */
  draw: (position, level) => toRows(rinkOf(level), position),
};
