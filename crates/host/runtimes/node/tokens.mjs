// Flattens a state into a list of *tokens* without loss, for the default key.
//
// A token is a primitive value, or a marker that says how many parts follow it. A state is usually flattened as a tree.
// One that has a reference cycle, or is too deep for that, is flattened as a *graph*: a list of its objects, which
// refer to each other by their numbers in the list. So is one with an object that occurs twice, if moves change objects
// in place, since such a move then changes both occurrences.

import { placeholders, sourceOf } from "./placeholders.mjs";

const MAX_DEPTH = 200;
const MAX_INSERTION_SORT_LENGTH = 16;
const STRING_OR_COMMENT = /(["'`])(?:\\.|(?!\1)[^\\])*\1|\/\/.*|\/\*[^]*?\*\//g;
/** Matches a use of a private field, either as written or as esbuild and tsc compile it. */
const PRIVATE_FIELD = /[\w$)\]]\s*\??\.\s*#[\w$]+(?![\w$(])|__privateGet|__classPrivateFieldGet/;
const FNV_PRIME = 0x01000193;

/**
 * @typedef {object} Layout
 * @property {object | null} prototype
 * @property {string[]} names as the object lists them
 * @property {number[]} order the indexes of those names in sorted order
 */

/** A token that is no primitive value. Markers with the same text are equal. */
export class Marker {
  /**
   * @param {string} text
   * @param {number} size the number of parts that follow
   * @param {Layout} [layout] for the marker of an object's members
   */
  constructor(text, size, layout) {
    this.text = text;
    this.size = size;
    this.layout = layout;
  }
}

/** A part of the state cannot be read. The message says what kind of part. */
export class Unsupported extends Error {
  /** @type {(string | number)[]} */
  path = [];
}

/** @type {Map<object | null, string>} */
const classNames = new Map([[null, ""], [Object.prototype, ""], [Array.prototype, ""]]);
/** @type {Marker[]} The marker of a plain array, by its length. */
const arrayMarkers = [];
/** @type {Marker[]} The marker of a reference, by the object's number. */
const referenceMarkers = [];
/** @type {Map<symbol, Marker>} Two symbols may have the same description, so each gets a number. */
const symbolMarkers = new Map();

/** Whether any token has had a number that another process might give to something else. */
export const hasLocalTokens = () => symbolMarkers.size > 0;

export class Tokens {
  /** @type {unknown[]} The tokens up to `count`. The rest are left from earlier states. */
  list = [];
  count = 0;
  /** @type {unknown[]} The objects that contain the value being added, by their depth. */
  #ancestors = [];
  /** @type {Set<object> | undefined} The objects of the tree so far, if one that occurs twice must show. */
  #seen;
  /** @type {Map<object, number> | undefined} The number of each object, while a state is added as a graph. */
  #numbers;
  /** Whether the state has been a tree so far. Once it has not, its remaining objects are skipped. */
  #isTree = true;
  /** @type {unknown} The marker of the last object's members. */
  #lastMembers;

  /**
   * Replaces the tokens with those of a state as a tree. Returns false if it is none.
   * @type {(state: unknown, showsAliases: boolean) => boolean}
   */
  loadTree(state, showsAliases) {
    this.count = 0;
    this.#numbers = undefined;
    this.#seen = showsAliases ? new Set() : undefined;
    this.#isTree = true;
    this.#add(state, 0);
    return this.#isTree;
  }

  /** @param {unknown} state */
  loadGraph(state) {
    this.count = 0;
    if (typeof state !== "object" || state === null) return this.#add(state, 0);
    this.#numbers = new Map([[state, 0]]);
    // A Map's iterator also visits the entries that are added on the way.
    for (const object of this.#numbers.keys()) this.#addContents(object, 0);
  }

  /**
   * Returns the text of the tokens from `start` up to `end`.
   * @type {(start: number, end: number) => string}
   */
  text(start, end) {
    let text = "";
    for (let index = start; index < end; index += 1) text += `${textOf(this.list[index])},`;
    return text;
  }

  /** @param {unknown} token */
  #push(token) {
    this.list[this.count] = token;
    this.count += 1;
  }

  /** @type {(value: unknown, depth: number) => void} */
  #add(value, depth) {
    if (typeof value === "function") return this.#push(functionMarker(value));
    if (typeof value === "symbol") return this.#push(symbolMarker(value));
    if (typeof value !== "object" || value === null) return this.#push(value);
    if (this.#numbers) return this.#push(referenceMarker(value, this.#numbers));
    this.#isTree &&= this.#fitsTree(value, depth);
    if (!this.#isTree) return this.#push(undefined);
    this.#ancestors[depth] = value;
    this.#addContents(value, depth);
  }

  /** @type {(object: object, depth: number) => boolean} */
  #fitsTree(object, depth) {
    for (let above = 0; above < depth; above += 1) if (this.#ancestors[above] === object) return false;
    const seen = this.#seen;
    const isAlias = seen !== undefined && seen.size === seen.add(object).size;
    return depth <= MAX_DEPTH && (!isAlias || Object.isFrozen(object));
  }

  /** @type {(part: unknown, step: string | number, depth: number) => void} */
  #addPart(part, step, depth) {
    try {
      this.#add(part, depth + 1);
    } catch (error) {
      if (error instanceof Unsupported) error.path.unshift(step);
      throw error;
    }
  }

  /** @type {(value: object, depth: number) => void} */
  #addContents(value, depth) {
    const prototype = Object.getPrototypeOf(value);
    if (Array.isArray(value)) return this.#addArray(value, prototype, depth);
    if (prototype === Object.prototype) return this.#addMembers(value, prototype, depth);
    const name = className(prototype);
    if (value instanceof Set || value instanceof Map) return this.#addCollection(value, prototype, depth);
    if (value instanceof Date) return this.#push(new Marker(`Date(${value.getTime()})`, 0));
    if (value instanceof ArrayBuffer) return this.#addNumbers(classLabel(prototype), new Uint8Array(value));
    if (ArrayBuffer.isView(value) && "length" in value) {
      return this.#addNumbers(classLabel(prototype), /** @type {any} */ (value));
    }

    const tag = Object.prototype.toString.call(value);
    // V8 gives the tag of a function to an instance of a class that extends a stub.
    if (tag !== "[object Object]" && tag !== "[object Function]") {
      throw new Unsupported(`a ${tag.slice("[object ".length, -1)}`);
    }
    const start = this.count;
    this.#addMembers(value, prototype, depth);
    if (name && this.count === start + 1) throw new Unsupported(`a ${name} whose data is hidden`);
  }

  /** @type {(array: unknown[], prototype: object | null, depth: number) => void} */
  #addArray(array, prototype, depth) {
    const { length } = array;
    if (!hasOnlyItems(array)) {
      this.#push(new Marker("Array", 1));
      return this.#addMembers(array, prototype, depth);
    }
    arrayMarkers[length] ??= new Marker(`[${length}`, length);
    const isSubclass = prototype !== Array.prototype;
    this.#push(isSubclass ? new Marker(`${classLabel(prototype)}[${length}`, length) : arrayMarkers[length]);
    for (let index = 0; index < length; index += 1) {
      const item = array[index];
      if (isOwnToken(item)) this.#push(item);
      else this.#addPart(item, index, depth);
    }
  }

  /** @type {(name: string, numbers: ArrayLike<unknown>) => void} */
  #addNumbers(name, numbers) {
    this.#push(new Marker(`${name}(${numbers.length}`, numbers.length));
    for (let index = 0; index < numbers.length; index += 1) this.#push(numbers[index]);
  }

  /**
   * Adds each item as its text, in sorted order, and then any named members.
   * @type {(collection: Set<unknown> | Map<unknown, unknown>, prototype: object, depth: number) => void}
   */
  #addCollection(collection, prototype, depth) {
    const start = this.count;
    const texts = [];
    for (const item of collection) {
      this.#add(item, depth + 1);
      texts.push(this.text(start, this.count));
      this.count = start;
    }
    this.#push(new Marker(`${classLabel(prototype)}<${texts.length}`, texts.length + 1));
    for (const text of sorted(texts)) this.#push(text);
    this.#addMembers(collection, prototype, depth);
  }

  /** @type {(object: object, prototype: object | null, depth: number) => void} */
  #addMembers(object, prototype, depth) {
    if (Object.getOwnPropertySymbols(object).length > 0) throw new Unsupported("a symbol as a key");
    const names = Object.getOwnPropertyNames(object);
    // Sorting the names is slow. The last state usually had the same ones here, or else the last object did.
    const marker =
      markerIfAlike(this.list[this.count], prototype, names) ??
      markerIfAlike(this.#lastMembers, prototype, names) ??
      membersMarker(prototype, names);
    this.#lastMembers = marker;
    this.#push(marker);
    // Reading all values at once is several times as fast as by their names, but leaves out any that is not enumerable.
    let values = Object.values(object);
    if (values.length !== names.length) values = names.map((name) => Reflect.get(object, name));
    const { order } = /** @type {Layout} */ (marker.layout);
    for (let rank = 0; rank < order.length; rank += 1) {
      const value = values[order[rank]];
      if (isOwnToken(value)) this.#push(value);
      else this.#addPart(value, names[order[rank]], depth);
    }
  }
}

/**
 * Returns whether an array has neither a hole nor a named property, so that its items show all of it.
 * @param {unknown[]} array
 */
export const hasOnlyItems = (array) => Object.values(array).length === array.length && !array.includes(undefined);

/**
 * Returns true for the commonest values that need no marker.
 * @param {unknown} value
 */
const isOwnToken = (value) => typeof value === "number" || typeof value === "string" || typeof value === "boolean";

/** @param {unknown} token */
function textOf(token) {
  if (typeof token === "number") return Object.is(token, -0) ? "-0" : String(token);
  // A length marks the end of a string, and is faster than escaping it.
  if (typeof token === "string") return `${token.length}"${token}`;
  if (typeof token === "bigint") return `${token}n`;
  return token instanceof Marker ? token.text : String(token);
}

/** @type {(token: unknown, prototype: object | null, names: string[]) => Marker | undefined} */
function markerIfAlike(token, prototype, names) {
  if (!(token instanceof Marker) || token.layout?.prototype !== prototype) return undefined;
  const known = token.layout.names;
  if (known.length !== names.length) return undefined;
  for (let index = 0; index < names.length; index += 1) if (known[index] !== names[index]) return undefined;
  return token;
}

/** @type {(prototype: object | null, names: string[]) => Marker} */
function membersMarker(prototype, names) {
  const order = names.map((_, index) => index).sort((one, other) => (names[one] < names[other] ? -1 : 1));
  const text = `${classLabel(prototype)}{${order.map((index) => textOf(names[index])).join("")}}`;
  return new Marker(text, names.length, { prototype, names, order });
}

/** @type {(object: object, numbers: Map<object, number>) => Marker} */
function referenceMarker(object, numbers) {
  const number = numbers.get(object) ?? numbers.set(object, numbers.size).size - 1;
  return (referenceMarkers[number] ??= new Marker(`@${number}`, 0));
}

/** @param {symbol} symbol */
function symbolMarker(symbol) {
  if (!symbolMarkers.has(symbol)) symbolMarkers.set(symbol, new Marker(`Symbol#${symbolMarkers.size}`, 0));
  return symbolMarkers.get(symbol);
}

/** @param {Function} value */
function functionMarker(value) {
  if (!placeholders.has(value)) throw new Unsupported("a function");
  return new Marker(`<${placeholders.get(value)}>`, 0);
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

/** @type {WeakMap<object, string>} */
const classLabels = new WeakMap();

/**
 * Returns a class's name with a hash of its code and that of its bases, since two classes may have one name. Unlike a
 * number, that is the same in every process.
 * @param {object | null} prototype
 * @returns {string}
 */
function classLabel(prototype) {
  const name = className(prototype);
  if (name === "" || prototype === null) return "";
  if (!classLabels.has(prototype)) {
    const methods = Object.values(Object.getOwnPropertyDescriptors(prototype)).map(({ value }) => sourceOf(value));
    let hash = 0;
    for (const character of `${classLabel(Object.getPrototypeOf(prototype))}${methods}`) {
      hash = Math.imul(hash ^ character.charCodeAt(0), FNV_PRIME);
    }
    classLabels.set(prototype, `${name}#${(hash >>> 0).toString(36)}`);
  }
  return String(classLabels.get(prototype));
}
