// Computes the key of a state whose rules do not export `key`.
//
// A state is usually written as a tree. One that has a reference cycle, or is too deep for that, is written as a list
// of its objects, which refer to each other by their numbers in the list. So is one with an object that occurs twice,
// if moves change objects in place, since such a move then changes both occurrences.

import { MisuseError, pathOf } from "./misuse.mjs";
import { placeholders, sourceOf } from "./placeholders.mjs";

const MAX_DEPTH = 200;
const MAX_INSERTION_SORT_LENGTH = 16;
const STRING_OR_COMMENT = /(["'`])(?:\\.|(?!\1)[^\\])*\1|\/\/.*|\/\*[^]*?\*\//g;
/** Matches a use of a private field, either as written or as esbuild and tsc compile it. */
const PRIVATE_FIELD = /[\w$)\]]\s*\??\.\s*#[\w$]+(?![\w$(])|__privateGet|__classPrivateFieldGet/;
const EXPORT_KEY =
  "export `key(state)`, which returns a string with everything that affects play; if that part changes in play and " +
  "the module has `step`, export `replay = true` too";
/** This is thrown for a state that is no tree. It is made once, since a stack trace takes longer than a key. */
const NO_TREE = new Error("the state is no tree");

/** @type {Map<object | null, string>} */
const classNames = new Map([[null, ""], [Object.prototype, ""], [Array.prototype, ""]]);
/** @type {unknown[]} The objects that contain the value being written, by their depth. */
const ancestors = [];
/** @type {Map<object, number> | undefined} The number of each object, while a state is written as a list. */
let numbers;
/** @type {Set<object> | undefined} The objects of the tree so far, if one that occurs twice must show. */
let seen;

/** @type {Map<symbol, number>} Two symbols may have the same description, so each gets a number. */
const symbolNumbers = new Map();

/** @type {(symbol: symbol) => number} */
const numberSymbol = (symbol) => symbolNumbers.set(symbol, symbolNumbers.size).size - 1;

/** A part of the state cannot be read. The message says what kind of part. */
class Unsupported extends Error {
  /** @type {(string | number)[]} */
  path = [];
}

/**
 * Serializes a state, much like JSON with sorted keys but without loss: states that differ anywhere have different
 * keys. Throws if part of the state cannot be read.
 * @param {unknown} state
 * @param {import("./rules.mjs").Rules} rules
 */
export function defaultKey(state, rules) {
  // A module's own copy need not keep what is shared.
  seen = rules.step && !rules.copy ? new Set() : undefined;
  try {
    return asTree(state) ?? asList(/** @type {object} */ (state));
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    const place = error.path.length > 0 ? ` at \`${pathOf(error.path)}\`` : "";
    throw new MisuseError(`the default key cannot show a state that holds ${error.message}${place}`, EXPORT_KEY);
  }
}

/** @param {unknown} state */
function asTree(state) {
  numbers = undefined;
  try {
    return write(state, 0);
  } catch (error) {
    if (error !== NO_TREE) throw error;
    return undefined;
  }
}

/** @param {object} state */
function asList(state) {
  const listed = new Map([[state, 0]]);
  numbers = listed;
  let text = "";
  // A Map's iterator also visits the entries that are added on the way.
  for (const object of listed.keys()) text += `#${contents(object, 0)}`;
  return text;
}

/** @type {(value: unknown, depth: number) => string} */
function write(value, depth) {
  if (typeof value === "number") return Object.is(value, -0) ? "-0" : String(value);
  if (typeof value === "string") return lengthPrefixed(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function" && placeholders.has(value)) return `<${placeholders.get(value)}>`;
  if (typeof value === "function") throw new Unsupported("a function");
  if (typeof value === "symbol") return `Symbol#${symbolNumbers.get(value) ?? numberSymbol(value)}`;
  if (typeof value !== "object" || value === null) return String(value);
  if (numbers) {
    if (!numbers.has(value)) numbers.set(value, numbers.size);
    return `@${numbers.get(value)}`;
  }
  if (depth > MAX_DEPTH) throw NO_TREE;
  for (let above = 0; above < depth; above += 1) if (ancestors[above] === value) throw NO_TREE;
  if (seen?.has(value) && !Object.isFrozen(value)) throw NO_TREE;
  seen?.add(value);
  ancestors[depth] = value;
  return contents(value, depth);
}

/** @type {(value: object, depth: number) => string} */
function contents(value, depth) {
  const name = className(Object.getPrototypeOf(value));
  if (Array.isArray(value)) {
    // An array with a hole or a named property is serialized by its members, since its items would not show those.
    const isPlain = Object.values(value).length === value.length && !value.includes(undefined);
    return name + (isPlain ? items(value, depth) : `Array${members(value, depth)}`);
  }
  if (Object.getPrototypeOf(value) === Object.prototype) return members(value, depth);
  const inner = (/** @type {unknown} */ part) => write(part, depth + 1);
  if (value instanceof Set) return `${name}(${Array.from(value, inner).sort().join()})${members(value, depth)}`;
  if (value instanceof Map) return `${name}(${Array.from(value, inner).sort().join()})${members(value, depth)}`;
  if (value instanceof Date) return `Date(${value.getTime()})`;
  if (value instanceof ArrayBuffer) return `ArrayBuffer(${new Uint8Array(value).join()})`;
  if (ArrayBuffer.isView(value) && "length" in value) return `${name}(${Array.prototype.join.call(value)})`;

  const tag = Object.prototype.toString.call(value).slice("[object ".length, -1);
  // V8 gives the tag of a function to an instance of a class that extends a stub.
  if (tag !== "Object" && tag !== "Function") throw new Unsupported(`a ${tag}`);
  const text = members(value, depth);
  if (name && text === "{}") throw new Unsupported(`a ${name} whose data is hidden`);
  return name + text;
}

/**
 * Prefixes a string with its length, which marks its end and is faster than escaping it.
 * @param {string} text
 */
const lengthPrefixed = (text) => `${text.length}"${text}`;

/** @type {(part: unknown, step: string | number, depth: number) => string} */
function writePart(part, step, depth) {
  try {
    return write(part, depth + 1);
  } catch (error) {
    if (error instanceof Unsupported) error.path.unshift(step);
    throw error;
  }
}

/** @type {(list: unknown[], depth: number) => string} */
function items(list, depth) {
  let text = "[";
  for (let index = 0; index < list.length; index += 1) text += `${writePart(list[index], index, depth)},`;
  return `${text}]`;
}

/** @type {(object: object, depth: number) => string} */
function members(object, depth) {
  if (Object.getOwnPropertySymbols(object).length > 0) throw new Unsupported("a symbol as a key");
  let text = "{";
  for (const name of sorted(Object.getOwnPropertyNames(object))) {
    text += `${lengthPrefixed(name)}${writePart(Reflect.get(object, name), name, depth)},`;
  }
  return `${text}}`;
}

/**
 * Sorts names in place. Most objects have few names, and for those an insertion sort is several times as fast as
 * `sort`.
 * @param {string[]} names
 */
export function sorted(names) {
  if (names.length > MAX_INSERTION_SORT_LENGTH) return names.sort();
  for (let next = 1; next < names.length; next += 1) {
    const name = names[next];
    let index = next;
    for (; index > 0 && names[index - 1] > name; index -= 1) names[index] = names[index - 1];
    names[index] = name;
  }
  return names;
}

/**
 * Returns the name of a prototype's class, and throws if its instances have data that the key would miss.
 * @param {object | null} prototype
 * @returns {string}
 */
function className(prototype) {
  const known = classNames.get(prototype);
  if (known !== undefined || prototype === null || placeholders.has(prototype)) return known ?? "";
  const isData = (/** @type {PropertyDescriptor} */ part) => "value" in part && typeof part.value !== "function";
  const hasData = Object.values(Object.getOwnPropertyDescriptors(prototype)).some(isData);
  if (hasData && !Object.hasOwn(prototype, "constructor")) {
    throw new Unsupported("an object that inherits from another");
  }
  const name = prototype.constructor?.name || "class";
  const code = sourceOf(prototype.constructor).replace(STRING_OR_COMMENT, "");
  if (PRIVATE_FIELD.test(code)) throw new Unsupported(`a ${name} with private fields`);
  // This throws if a base class has data that the key would miss.
  className(Object.getPrototypeOf(prototype));
  classNames.set(prototype, name);
  return name;
}
