// Copies a state deeply. The copy keeps its classes, its reference cycles, and the parts that occur in it twice.
//
// JavaScript offers no way to copy a closure or a private field. The step player detects a copy that needed one.

import { hasOnlyItems } from "./tokens.mjs";

/** @type {(value: unknown) => value is object} */
const isObject = (value) => typeof value === "object" && value !== null;

/** Makes copies of one state, which must not change meanwhile. Most of the work is done once for all of them. */
export class Copier {
  /** @type {Map<object, number>} The objects that a copy has its own of, each with its number. */
  numbers = new Map();
  /** @type {object[]} The objects of the last copy, by the same numbers. */
  lastCopy = [];
  /** @type {any[]} */
  #originals = [];
  /** @type {(((original: any) => object) | undefined)[]} For each object that a shallow copy suits, how to make it. */
  #shallowCopiers = [];
  /** @type {{owner: number, name: string | number, part: number}[]} Where those objects refer to others. */
  #links = [];
  /** @type {number[]} The numbers of the remaining objects, which are copied one property at a time. */
  #irregular = [];

  /**
   * @param {unknown} root
   * @param {{has(part: object): boolean}} constants the objects that a copy should share with the original
   */
  constructor(root, constants) {
    this.root = root;
    this.constants = constants;
    this.#numberOf(root);
    // The loop also visits the objects that are added on the way, so no nesting is too deep.
    for (let number = 0; number < this.#originals.length; number += 1) this.#plan(number);
  }

  /** @returns {any} */
  copy() {
    const originals = this.#originals;
    const copies = this.#shallowCopiers.map((shallowCopy, number) => shallowCopy?.(originals[number]));
    /** @type {(part: any) => any} */
    const copyOf = (part) => {
      const number = this.numbers.get(part);
      return number === undefined ? part : (copies[number] ??= emptyCopy(part, copyOf));
    };
    for (const number of this.#irregular) fill(copyOf(originals[number]), originals[number], copyOf);
    this.lastCopy = /** @type {object[]} */ (copies);
    for (const { owner, name, part } of this.#links) /** @type {any} */ (copies[owner])[name] = copies[part];
    return copies[0] ?? this.root;
  }

  /**
   * Returns the number of a part that is to be copied, or `undefined` for one that a copy shares.
   * @param {unknown} part
   */
  #numberOf(part) {
    if (!isObject(part) || this.constants.has(part)) return undefined;
    const known = this.numbers.get(part);
    if (known !== undefined || hasHiddenData(part)) return known;
    this.numbers.set(part, this.#originals.length);
    return this.#originals.push(part) - 1;
  }

  /** @param {number} owner */
  #plan(owner) {
    const original = this.#originals[owner];
    const shallowCopy = shallowCopierOf(original);
    this.#shallowCopiers.push(shallowCopy);
    if (shallowCopy === undefined) {
      this.#irregular.push(owner);
      // A trial copy meets every part that a real one will.
      const meet = (/** @type {unknown} */ part) => (this.#numberOf(part), part);
      return fill(emptyCopy(original, meet), original, meet);
    }
    const names = Array.isArray(original) ? undefined : Object.keys(original);
    const values = names ? Object.values(original) : original;
    for (let index = 0; index < values.length; index += 1) {
      const part = this.#numberOf(values[index]);
      if (part !== undefined) this.#links.push({ owner, name: names ? names[index] : index, part });
    }
  }
}

/**
 * @template T
 * @param {T} root
 * @param {{has(part: object): boolean}} [constants] the objects that the copy should share with the original
 * @returns {T}
 */
export const deepCopy = (root, constants = new Set()) => new Copier(root, constants).copy();

/** @type {(array: unknown[]) => object} */
const copyItems = (array) => array.slice();
/** @type {(record: object) => object} */
const copyRecord = (record) => ({ ...record });
/** @type {(instance: object) => object} */
const copyInstance = (instance) => Object.assign(Object.create(Object.getPrototypeOf(instance)), instance);

/**
 * Returns a fast way to make a shallow copy of an object, if it has nothing but ordinary items or properties.
 * @type {(original: object) => ((original: any) => object) | undefined}
 */
function shallowCopierOf(original) {
  const prototype = Object.getPrototypeOf(original);
  if (Array.isArray(original)) return prototype === Array.prototype && hasOnlyItems(original) ? copyItems : undefined;
  const isRecord = prototype === Object.prototype;
  if (!isRecord && (prototype === null || isBuiltIn(original))) return undefined;
  if (!Object.isExtensible(original) || Object.getOwnPropertySymbols(original).length > 0) return undefined;
  for (const name of Object.getOwnPropertyNames(original)) {
    const { writable, enumerable } = Object.getOwnPropertyDescriptor(original, name) ?? {};
    // Assigning would call a setter that the object inherits.
    if (!writable || !enumerable || (isRecord ? name === "__proto__" : name in prototype)) return undefined;
  }
  return isRecord ? copyRecord : copyInstance;
}

/** @param {object} object */
const isBuiltIn = (object) =>
  ArrayBuffer.isView(object) || [Map, Set, Date, ArrayBuffer].some((kind) => object instanceof kind);

/**
 * Returns whether an object's data is out of reach, so that a copy has to share it.
 * @param {object} object
 */
function hasHiddenData(object) {
  if (Array.isArray(object) || Object.getPrototypeOf(object) === Object.prototype) return false;
  return [RegExp, Promise, WeakMap, WeakSet, WeakRef].some((kind) => object instanceof kind);
}

/**
 * Returns an object of the same kind and class, without the parts that are objects themselves.
 * @type {(original: any, copyOf: (part: any) => any) => object}
 */
function emptyCopy(original, copyOf) {
  const prototype = Object.getPrototypeOf(original);
  if (prototype === Object.prototype) return {};
  if (prototype === Array.prototype) return original.slice();
  const builtIn = copyBuiltIn(original, copyOf);
  if (builtIn === undefined) return Object.create(prototype);
  return Object.getPrototypeOf(builtIn) === prototype ? builtIn : Object.setPrototypeOf(builtIn, prototype);
}

/** @type {(original: any, copyOf: (part: any) => any) => object | undefined} */
function copyBuiltIn(original, copyOf) {
  if (Array.isArray(original)) return Object.assign(new Array(original.length), original);
  if (original instanceof Map) return new Map();
  if (original instanceof Set) return new Set();
  if (original instanceof Date) return new Date(original);
  if (original instanceof ArrayBuffer) return original.slice(0);
  if (!ArrayBuffer.isView(original)) return undefined;
  // The tag names the built-in class, even for an instance of a subclass.
  const View = Reflect.get(globalThis, Reflect.get(original, Symbol.toStringTag));
  return new View(copyOf(original.buffer), original.byteOffset, Reflect.get(original, "length") ?? original.byteLength);
}

/** @type {(copy: any, original: any, copyOf: (part: any) => any) => void} */
function fill(copy, original, copyOf) {
  if (ArrayBuffer.isView(original)) return;
  if (Array.isArray(original) && hasOnlyItems(original)) {
    for (let index = 0; index < original.length; index += 1) copy[index] = copyOf(original[index]);
    return;
  }
  // A subclass may have replaced these methods.
  if (original instanceof Map) {
    for (const [key, part] of Map.prototype.entries.call(original)) {
      Map.prototype.set.call(copy, copyOf(key), copyOf(part));
    }
  } else if (original instanceof Set) {
    for (const part of Set.prototype.values.call(original)) Set.prototype.add.call(copy, copyOf(part));
  }
  const isPlain = Object.getPrototypeOf(original) === Object.prototype;
  for (const name of Reflect.ownKeys(original)) {
    const property = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(original, name));
    if ("value" in property) property.value = copyOf(property.value);
    // Assigning is several times as fast as defining, but would call a setter that the object inherits.
    if (property.writable && property.enumerable && (isPlain ? name !== "__proto__" : !(name in copy))) {
      copy[name] = property.value;
    } else {
      Object.defineProperty(copy, name, property);
    }
  }
  if (!Object.isExtensible(original)) Object.preventExtensions(copy);
}

/**
 * Returns every object that can be reached from a value, without passing through one of `known` or calling a getter.
 * @param {unknown} root
 * @param {{has(part: object): boolean}} known
 */
export function reachableObjects(root, known) {
  /** @type {Set<object>} */
  const found = new Set(isObject(root) ? [root] : []);
  for (const object of found) {
    if (ArrayBuffer.isView(object)) continue;
    const parts = Array.isArray(object)
      ? object
      : Object.getOwnPropertyNames(object).map((name) => Object.getOwnPropertyDescriptor(object, name)?.value);
    if (object instanceof Map) object.forEach((part, key) => parts.push(key, part));
    if (object instanceof Set) object.forEach((part) => parts.push(part));
    for (const part of parts) if (isObject(part) && !known.has(part)) found.add(part);
  }
  return found;
}
