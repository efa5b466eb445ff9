// The key of a state in an audit, which shows whatever can be seen of the state and never fails.
//
// An audit only looks for a cheaper win, and proves nothing by finding none. So this key may be a hash, and may
// take a part that it has seen before to be unchanged, which makes the parts that all states share cost nothing.

import { createHash } from "node:crypto";
import { types } from "node:util";
import { sorted } from "./default-key.mjs";

/** A longer text is replaced by its hash. */
const MAX_LENGTH = 100;
const MAX_DEPTH = 200;
const MAX_REMEMBERED_PARTS = 50_000;

/** @type {Map<object, string>} */
const partKeys = new Map();

/** Forgets the parts of earlier states. */
export const beginAudit = () => partKeys.clear();

/** @param {unknown} state */
export function auditKey(state) {
  if (partKeys.size > MAX_REMEMBERED_PARTS) partKeys.clear();
  const text = typeof state === "object" && state !== null ? contents(state, 0) : partKey(state, 0);
  return text.length > 4 * MAX_LENGTH ? digest(text) : text;
}

/** @param {string} text */
const digest = (text) => createHash("sha1").update(text).digest("base64");

/** @type {(value: unknown, depth: number) => string} */
function partKey(value, depth) {
  if (typeof value === "string") return `'${value}'`;
  if (typeof value === "function") return value.name;
  if (typeof value !== "object" || value === null) return String(value);
  let key = partKeys.get(value);
  if (key === undefined && depth <= MAX_DEPTH) {
    // A circle that leads back here ends at this mark.
    partKeys.set(value, "^");
    key = contents(value, depth);
    if (key.length > MAX_LENGTH) key = digest(key);
    partKeys.set(value, key);
  }
  return key ?? "...";
}

/** @type {(object: object, depth: number) => string} */
function contents(object, depth) {
  if (types.isTypedArray(object)) return `[${object.join()}]`;
  let text = "";
  if (Array.isArray(object)) {
    for (const item of object) text += `${partKey(item, depth + 1)},`;
    return `[${text}]`;
  }
  if (object instanceof Set || object instanceof Map) {
    text = Array.from(object, (item) => partKey(item, depth + 1)).sort().join();
  }
  for (const name of sorted(Object.keys(object))) text += `${name}:${partKey(Reflect.get(object, name), depth + 1)},`;
  return `${object.constructor === Object ? "" : object.constructor?.name}{${text}}`;
}
