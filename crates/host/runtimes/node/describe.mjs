// Describes a state's fields as JSON, in which the gate looks for counters.

import { pathOf } from "./misuse.mjs";

/** A longer list is described by its length alone. */
const MAX_ITEMS = 256;
const MAX_DEPTH = 8;

/** @type {(value: object) => boolean} */
export const isCollection = (value) =>
  Array.isArray(value) || value instanceof Set || value instanceof Map || ArrayBuffer.isView(value);

/**
 * An object that has been met before is left out, which also ends every reference cycle.
 * @param {unknown} value
 * @returns {unknown}
 */
export function describe(value, seen = new Set(), depth = 0) {
  if (typeof value === "bigint") return Number(value);
  // The gate cannot read half of a surrogate pair, and UTF-8 has no form for one.
  if (typeof value === "string") return Buffer.from(value).toString();
  if (typeof value === "number" || typeof value === "boolean") return value;
  if (typeof value !== "object" || value === null || seen.has(value) || depth > MAX_DEPTH) return null;
  seen.add(value);
  const inner = (/** @type {unknown} */ part) => describe(part, seen, depth + 1);
  if (isCollection(value)) {
    const items = Array.from(/** @type {Iterable<unknown>} */ (value));
    return items.length > MAX_ITEMS ? items.length : items.map(inner);
  }
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, inner(part)]));
}

/**
 * Returns the path of a field in which two states differ, or an empty string if their descriptions show none.
 * @type {(one: unknown, other: unknown) => string}
 */
export function firstDifference(one, other) {
  const path = [];
  /** @type {any[]} */
  let pair = [describe(one), describe(other)];
  while (pair.every((part) => typeof part === "object" && part !== null)) {
    const [left, right] = pair;
    const name = Object.keys(left).find((name) => JSON.stringify(left[name]) !== JSON.stringify(right[name]));
    if (name === undefined) break;
    path.push(Array.isArray(left) ? Number(name) : name);
    pair = [left[name], right[name]];
  }
  return pathOf(path);
}
