// Computes a state's key for an audit, from everything that is visible in the state. Unlike the default key, this never
// fails.
//
// An audit only looks for a cheaper win, and proves nothing by finding none. Its key may therefore be a hash, and may
// assume that an object seen before is unchanged. So a part that all states share is only serialized once.

import { createHash } from "node:crypto";
import { types } from "node:util";
import { placeholders } from "./placeholders.mjs";
import { sorted } from "./tokens.mjs";

/** A part's key that is longer than this is replaced by its hash. */
const MAX_PART_LENGTH = 100;
/** A whole state's key that is longer than this is replaced by its hash. */
const MAX_STATE_LENGTH = 4 * MAX_PART_LENGTH;
/** An object that is nested deeper than this is left out of the key. */
const MAX_DEPTH = 200;
/** The cache is cleared when it holds more parts than this. Their keys are then computed again. */
const MAX_CACHED_PARTS = 50_000;

/**
 * The cached key of each object that has been seen.
 * @type {Map<object, string>}
 */
const partKeys = new Map();
/** @type {Set<object>} The objects whose keys are cached in `constantKeys` instead, for the whole level. */
let constants = new Set();
/** @type {Map<object, string>} */
const constantKeys = new Map();

/** @type {Record<string, unknown>} The fields of the level's first state. */
let startFields = {};

/**
 * Clears the cache, and records the first state of a new level.
 * @param {unknown} start
 */
export function beginAudit(start) {
  partKeys.clear();
  constantKeys.clear();
  startFields = isRecord(start) ? start : {};
}

/**
 * Drops the cached keys of all objects but these, for a game that changes its states in place.
 * @param {Set<object>} unchanging
 */
export function forgetParts(unchanging) {
  constants = unchanging;
  if (partKeys.size > 0) partKeys.clear();
}

/**
 * @param {unknown} state
 * @param {string} ownKey The module's key, which may include data that the host cannot see, such as a private field.
 */
export function auditKey(state, ownKey) {
  if (partKeys.size > MAX_CACHED_PARTS) partKeys.clear();
  let rest;
  if (isRecord(state)) rest = changedFields(state, ownKey);
  else if (typeof state === "object" && state !== null) rest = contents(state, 0);
  else rest = partKey(state, 0);
  return rest === "" ? ownKey : `${ownKey}|${rest.length > MAX_STATE_LENGTH ? digest(rest) : rest}`;
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
const isRecord = (value) => typeof value === "object" && value?.constructor === Object;

/**
 * Returns the key of the fields that differ from the first state. Most fields never change, and those add nothing to a
 * key. Neither does a field that equals the module's key.
 * @type {(state: Record<string, unknown>, ownKey: string) => string}
 */
function changedFields(state, ownKey) {
  let text = "";
  for (const name in startFields) {
    const value = state[name];
    if (value === startFields[name] || value === ownKey) continue;
    const key = partKey(value, 1);
    if (typeof value !== "object" || key !== partKey(startFields[name], 1)) text += `${name}:${key},`;
  }
  for (const name in state) {
    if (!(name in startFields)) text += `${name}:${partKey(state[name], 1)},`;
  }
  return text;
}

/** @param {string} text */
const digest = (text) => createHash("sha1").update(text).digest("base64");

/** @type {(value: unknown, depth: number) => string} */
function partKey(value, depth) {
  if (typeof value === "string") return `'${value}'`;
  if (typeof value === "function") return placeholders.get(value) ?? value.name;
  if (typeof value !== "object" || value === null) return String(value);
  const cache = constants.has(value) ? constantKeys : partKeys;
  let key = cache.get(value);
  if (key === undefined && depth <= MAX_DEPTH) {
    // A reference cycle that leads back to this object ends at this placeholder.
    cache.set(value, "^");
    key = contents(value, depth);
    if (key.length > MAX_PART_LENGTH) key = digest(key);
    cache.set(value, key);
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
  return `${object.constructor === Object ? "" : partKey(object.constructor, MAX_DEPTH + 1)}{${text}}`;
}
