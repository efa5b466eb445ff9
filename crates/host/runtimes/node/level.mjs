// Builds a level as the game's own loader would give it. Where JSON is not enough, the gate sends a typed form.
//
// A level in a source file may have parts that the gate cannot evaluate, such as functions. Those become stand-ins,
// which are errors only if the module reads or calls them.

import { nativeClone, replaceStructuredClone } from "./clone.mjs";
import { MisuseError } from "./misuse.mjs";
import { placeholders } from "./placeholders.mjs";

/**
 * The typed form of a value. Arrays and scalars are sent as they are.
 * @typedef {{type: "object" | "map", entries: [key: unknown, value: unknown][]}
 *   | {type: "tuple" | "set" | "frozenset", items: unknown[]}
 *   | {type: "float" | "date", text: string}
 *   | {type: "undefined"}
 *   | {type: "function" | "unreadable", error: string}} Typed
 */

/** @type {MisuseError | undefined} */
let readError;
let isInspecting = false;

/** Returns and clears the error from the module using a stand-in. The error counts even if the module caught it. */
export function takeReadError() {
  const error = readError;
  readError = undefined;
  return error;
}

/**
 * Wraps a function of the host that walks a state, so that reaching an unreadable part of the level is not an error.
 * @type {<A extends unknown[], T>(walk: (...args: A) => T) => (...args: A) => T}
 */
export function inspecting(walk) {
  return (...args) => {
    isInspecting = true;
    try {
      return walk(...args);
    } finally {
      isInspecting = false;
    }
  };
}

/**
 * Records and throws the error of a stand-in, unless it is the host that is reading.
 * @param {string} error
 */
function failRead(error) {
  if (isInspecting) return undefined;
  readError ??= new MisuseError(error);
  throw readError;
}

/**
 * @param {unknown} value
 * @returns {unknown}
 */
export function build(value) {
  if (Array.isArray(value)) return value.map(build);
  if (typeof value !== "object" || value === null) return value;
  const typed = /** @type {Typed} */ (value);
  switch (typed.type) {
    case "object":
      return buildObject(typed.entries);
    case "map":
      return new Map(typed.entries.map(([key, part]) => [build(key), build(part)]));
    case "tuple":
      return typed.items.map(build);
    case "set":
    case "frozenset":
      return new Set(typed.items.map(build));
    case "float":
      return Number(typed.text);
    case "date":
      return Number.isNaN(Date.parse(typed.text)) ? typed.text : new Date(typed.text);
    case "undefined":
      return undefined;
    default:
      return standIn(typed.error);
  }
}

/** @param {[unknown, unknown][]} entries */
function buildObject(entries) {
  const object = {};
  for (const [key, value] of entries) {
    const typed = /** @type {Typed | null} */ (value);
    const error = typed?.type === "unreadable" ? typed.error : undefined;
    const property = error === undefined ? { value: build(value), writable: true } : { get: () => failRead(error) };
    Object.defineProperty(object, String(build(key)), { ...property, enumerable: true, configurable: true });
  }
  return object;
}

/**
 * Returns a stand-in for a function. The module may copy it and test for it, like the real one, but not call it.
 * @param {string} error
 */
function standIn(error) {
  const failing = function () {
    failRead(error);
  };
  placeholders.set(failing, "a function of the level");
  replaceStructuredClone(cloneAroundStandIns);
  return failing;
}

/**
 * Replaces `structuredClone`, which would throw on a stand-in even though the module is only copying it.
 * @type {(value: any, copies?: Map<unknown, unknown>) => any}
 */
function cloneAroundStandIns(value, copies = new Map()) {
  if (placeholders.has(value) || Object(value) !== value) return value;
  if (!Array.isArray(value) && value?.constructor !== Object) return nativeClone(value);
  if (copies.has(value)) return copies.get(value);
  const copy = Array.isArray(value) ? new Array(value.length) : {};
  copies.set(value, copy);
  for (const key of Object.keys(value)) Reflect.set(copy, key, cloneAroundStandIns(value[key], copies));
  return copy;
}
