// Lets a search and a running game use the same objects, each with contents of its own.
//
// A copy cannot do this job: it loses private fields, and the identity of objects that the game compares with `===`.
// A snapshot records what each object holds instead, and exchanges that with the object's contents around each slice.
// Nothing is written to an object that neither side has changed.

import { reachableObjects } from "../../host/runtimes/node/copy.mjs";

/**
 * @typedef {object} Contents
 * @property {ArrayLike<any>} items what an array, a Map, a Set, a Date or a buffer holds
 * @property {(string | symbol)[]} names
 * @property {PropertyDescriptor[]} properties the property of each name
 */

export class Snapshot {
  /** @type {Map<object, Contents>} */
  #contents = new Map();

  /** @param {unknown[]} roots Every object that can be reached from these is recorded. */
  constructor(roots) {
    for (const object of reachableObjects(roots, new Set())) this.#contents.set(object, read(object));
  }

  /** Exchanges the recorded contents with the objects' own. */
  swap() {
    for (const [object, recorded] of this.#contents) {
      const present = read(object);
      if (isSame(present, recorded)) continue;
      write(object, recorded, present);
      this.#contents.set(object, present);
    }
  }

  /**
   * Runs a function while the objects have the recorded contents. What it changes is kept for the next such run.
   * @type {<T>(run: () => T) => T}
   */
  during(run) {
    this.swap();
    try {
      return run();
    } finally {
      this.swap();
    }
  }
}

/** @param {object} object */
function bytesOf(object) {
  if (ArrayBuffer.isView(object)) return new Uint8Array(object.buffer, object.byteOffset, object.byteLength);
  return object instanceof ArrayBuffer ? new Uint8Array(object) : undefined;
}

/** @type {(object: object) => ArrayLike<any>} */
function itemsOf(object) {
  if (object instanceof Map) return [...object].flat();
  if (Array.isArray(object) || object instanceof Set) return [...object];
  if (object instanceof Date) return [object.getTime()];
  return bytesOf(object)?.slice() ?? [];
}

/** @type {(object: object) => Contents} */
function read(object) {
  // Listing the indexes of a dense array would be slow, and its items say the same.
  const isDense = Array.isArray(object) && !object.includes(undefined) && Object.keys(object).length === object.length;
  const names = isDense || ArrayBuffer.isView(object) ? [] : Reflect.ownKeys(object);
  const properties = names.map((name) => Object.getOwnPropertyDescriptor(object, name) ?? {});
  return { items: Array.isArray(object) && !isDense ? [] : itemsOf(object), names, properties };
}

/** @type {(one: ArrayLike<unknown>, other: ArrayLike<unknown>) => boolean} */
function isSameList(one, other) {
  if (one.length !== other.length) return false;
  for (let index = 0; index < one.length; index += 1) if (!Object.is(one[index], other[index])) return false;
  return true;
}

/** @type {(one: Contents, other: Contents) => boolean} */
const isSame = (one, other) =>
  isSameList(one.items, other.items) &&
  isSameList(one.names, other.names) &&
  one.properties.every(({ value }, index) => Object.is(value, other.properties[index].value));

/**
 * Calls no setter. An object that has been frozen since it was recorded stays as it is.
 * @type {(object: object, wanted: Contents, present: Contents) => void}
 */
function write(object, { items, names, properties }, present) {
  // Defining all the properties anew keeps their order.
  if (!isSameList(names, present.names)) for (const name of present.names) Reflect.deleteProperty(object, name);
  if (!isSameList(items, present.items) || Array.isArray(object)) writeItems(object, items);
  names.forEach((name, index) => Reflect.defineProperty(object, name, properties[index]));
}

/** @type {(object: object, items: ArrayLike<any>) => void} */
function writeItems(object, items) {
  if (Array.isArray(object)) {
    Reflect.set(object, "length", items.length);
    for (let index = 0; index < items.length; index += 1) Reflect.set(object, index, items[index]);
  } else if (object instanceof Map) {
    object.clear();
    for (let index = 0; index < items.length; index += 2) object.set(items[index], items[index + 1]);
  } else if (object instanceof Set) {
    object.clear();
    for (const item of Array.from(items)) object.add(item);
  } else if (object instanceof Date) {
    object.setTime(items[0]);
  } else {
    bytesOf(object)?.set(items);
  }
}
