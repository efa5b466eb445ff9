// Copies a state deeply. The copy keeps its classes, its reference cycles, and the parts that occur in it twice.
//
// JavaScript offers no way to copy a closure or a private field. The step player detects a copy that needed one.

/** @type {(value: unknown) => value is object} */
const isObject = (value) => typeof value === "object" && value !== null;

/**
 * @template T
 * @param {T} root
 * @param {{has(part: object): boolean}} [constants] the objects that the copy should share with the original
 * @returns {T}
 */
export function deepCopy(root, constants = new Set()) {
  /** @type {Map<object, any>} */
  const copies = new Map();
  /** @type {(value: any) => any} */
  const copyOf = (value) => {
    if (!isObject(value) || constants.has(value)) return value;
    let copy = copies.get(value);
    if (copy === undefined) {
      copy = emptyCopy(value, copyOf);
      if (copy !== value) copies.set(value, copy);
    }
    return copy;
  };
  const result = copyOf(root);
  // A Map's iterator also visits the entries that are added on the way, so no nesting is too deep.
  for (const [original, copy] of copies) fill(copy, original, copyOf);
  return result;
}

/**
 * Returns an object of the same kind and class, without the parts that are objects themselves. An object whose data is
 * out of reach, such as a Promise, is returned as it is.
 * @type {(original: any, copyOf: (part: any) => any) => object}
 */
function emptyCopy(original, copyOf) {
  const prototype = Object.getPrototypeOf(original);
  if (prototype === Object.prototype) return {};
  if (prototype === Array.prototype) return original.slice();
  const builtIn = copyBuiltIn(original, copyOf);
  if (builtIn) return Object.setPrototypeOf(builtIn, prototype);
  const hasHiddenData = [RegExp, Promise, WeakMap, WeakSet, WeakRef].some((kind) => original instanceof kind);
  return hasHiddenData ? original : Object.create(prototype);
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
  // An array without a hole or a named property only needs its items.
  if (Array.isArray(original) && Object.values(original).length === original.length && !original.includes(undefined)) {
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
      : Object.values(Object.getOwnPropertyDescriptors(object)).map((property) => property.value);
    if (object instanceof Map) object.forEach((part, key) => parts.push(key, part));
    if (object instanceof Set) object.forEach((part) => parts.push(part));
    for (const part of parts) if (isObject(part) && !known.has(part)) found.add(part);
  }
  return found;
}
