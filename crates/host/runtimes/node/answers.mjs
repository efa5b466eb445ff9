// Checks the shape of what a module's functions return. The hints of the npm package load this file in browsers too.

import { MisuseError, show } from "./misuse.mjs";

const MAX_COST = 0xffffffff;
const MAX_ESTIMATE = 1e30;

/** @type {(value: any) => value is Iterable<unknown>} */
const isIterable = (value) => typeof value === "object" && typeof value?.[Symbol.iterator] === "function";

/** @param {unknown} key */
export function checkedKey(key) {
  if (typeof key === "string") return key;
  throw new MisuseError(`\`key\` must return a string, and returned ${show(key)}`);
}

/** @param {unknown} won */
export function checkedWon(won) {
  if (typeof won === "boolean") return won;
  throw new MisuseError(`\`won\` must return true or false, and returned ${show(won)}`);
}

/**
 * Returns a bound as a whole number in the range of a cost.
 * @param {unknown} bound
 */
export function checkedBound(bound) {
  if (typeof bound === "number" && !Number.isNaN(bound)) return Math.min(Math.max(Math.floor(bound), 0), MAX_COST);
  throw new MisuseError(`\`lowerBound\` must return a number, and returned ${show(bound)}`);
}

/**
 * Returns an estimate as a finite number, since JSON has no other.
 * @param {unknown} estimate
 */
export function checkedEstimate(estimate) {
  const isNumber = typeof estimate === "number" && !Number.isNaN(estimate);
  if (isNumber) return Math.min(Math.max(estimate, -MAX_ESTIMATE), MAX_ESTIMATE);
  throw new MisuseError(`\`estimate\` must return a number, and returned ${show(estimate)}`);
}

/** @type {(moves: unknown) => Iterable<any>} */
export function checkedMoves(moves) {
  if (isIterable(moves)) return moves;
  throw new MisuseError(`\`moves\` must return a list of [name, next], and returned ${show(moves)}`);
}

/**
 * Checks a move's shape, and returns its cost.
 * @type {(move: unknown) => number}
 */
export function checkedCost(move) {
  if (!Array.isArray(move) || move.length > 3 || typeof move[0] !== "string" || move[1] === undefined) {
    const shape = "[name, next] or [name, next, cost] with a string as its name";
    throw new MisuseError(`a move must be ${shape}, not ${show(move)}`);
  }
  const cost = move[2] === undefined ? 1 : move[2];
  if (Number.isInteger(cost) && cost >= 0 && cost <= MAX_COST) return cost;
  const rule = `a cost must be a whole number from 0 to ${MAX_COST}`;
  throw new MisuseError(`${rule}, and ${show(move[0])} costs ${show(cost)}`);
}

/**
 * Returns the names of a move's mechanics, in order. `uses` may also return one name, or nothing.
 * @type {(uses: unknown) => string[]}
 */
export function checkedUses(uses) {
  if (uses === undefined || uses === null || uses === false || uses === "") return [];
  const names = isIterable(uses) ? [...uses] : [uses];
  if (names.every((name) => typeof name === "string")) return names.sort();
  throw new MisuseError(`\`uses\` must return a list of strings, and returned ${show(uses)}`);
}

/** @type {(inputs: unknown) => string[]} */
export function checkedInputs(inputs) {
  const names = isIterable(inputs) && [...inputs];
  if (names && names.every((name) => typeof name === "string")) return names;
  throw new MisuseError(`\`inputs\` must be a list of strings, or a function that returns one, not ${show(inputs)}`);
}

/**
 * Throws if `step`, which has left the key of `state` as it was, returned another state in place of changing that one.
 * @type {(result: any, state: any, keyOf: (state: unknown) => string) => void}
 */
export function checkNoNewState(result, state, keyOf) {
  if (typeof result !== "object" || result === null || result === state) return;
  if (typeof state !== "object" || state === null) return;
  const isSameClass = Object.getPrototypeOf(result) === Object.getPrototypeOf(state);
  const isAlike = isSameClass && Object.keys(result).sort().join() === Object.keys(state).sort().join();
  if (!isAlike || keyOf(result) === keyOf(state)) return;
  const help = "for a game that returns each next state, export `moves` in place of `inputs` and `step`";
  throw new MisuseError("`step` must change its state, and returned a new one instead", help);
}
