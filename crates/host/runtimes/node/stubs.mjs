// Makes *stubs*: inert objects that take the place of the browser and of the imports that `stubs` names.
//
// A stub takes any call and any assignment, and each of its members is another stub. As a number or a string it gives a
// *poison value*, which lets drawing code run, and is an error in a state or a key. To check that no poison value has
// decided anything else, the gate runs further processes, in which every stub gives an ordinary number instead.

import { isCollection } from "./describe.mjs";
import { MisuseError, pathOf } from "./misuse.mjs";
import { placeholders, sourceOf } from "./placeholders.mjs";
import { setup } from "./setup.mjs";

const FIELD_ASSIGNMENT = /\bthis\.([\w$]+)\s*(?:\|\||&&|\?\?)?=(?!=)/g;
const MARKER = /<stub (.*?)>/;
/** A stub's members have its name once that is this long, so that an endless chain of them takes no memory. */
const MAX_NAME_LENGTH = 150;
const MAX_CONVERTED = 50;
/** One call of the game that uses stubs this often is in a loop that waits for one of them to be false. */
const MAX_USES_IN_CALL = 5_000_000;
/** The methods that empty an element in a loop, and the members by which that loop sees whether it is done. */
const REMOVALS = ["remove", "removeChild"];
const CHILD_LOOKUP = /^(firstChild|lastChild|firstElementChild|lastElementChild|childElementCount|length)$/;

/** The globals and imports that have been read during play. */
const read = new Set();
/** The names of the stubs that have given a value. */
const converted = new Set();
/**
 * The members that the game has looked up while it loaded, and has not used since. It may have tested them for truth,
 * and kept the result for play.
 * @type {Set<string>}
 */
const onlyLookedUp = new Set();
let isListingExports = false;
let lastConverted = "";
let conversions = 0;
let isPlaying = false;
let isUseUnsent = false;
let usesInCall = 0;
let hasJustRemoved = false;

/** Marks the end of loading. */
export function beginPlay() {
  isPlaying = true;
  for (const name of [...onlyLookedUp].slice(0, MAX_CONVERTED)) noteRead(name);
}

/** Marks the start of a call of the game. */
export function resetLoopGuard() {
  usesInCall = 0;
}

export const conversionCount = () => conversions;

/** Returns the name of the last stub that gave a value, if any has. */
export const lastConvertedStub = () => lastConverted || undefined;

/** Returns what the game has done with stubs, if that has changed since the last call. */
export function takeStubUse() {
  if (!isUseUnsent) return undefined;
  isUseUnsent = false;
  return { read: [...read], converted: [...converted] };
}

/**
 * Records that the game has read a global or an import that is not the real one.
 * @param {string} name
 */
export function noteRead(name) {
  if (!isPlaying || read.has(name)) return;
  read.add(name);
  isUseUnsent = true;
}

/** @param {string} name */
function noteConversion(name) {
  conversions += 1;
  lastConverted = name;
  if (converted.has(name) || converted.size >= MAX_CONVERTED) return;
  converted.add(name);
  isUseUnsent = true;
}

/** The handler of one stub's Proxy. */
class Stub {
  /** @type {Map<string, unknown>} */
  members = new Map();
  /** @type {any} */
  result;

  /**
   * @param {string} name the way that the game got this stub, such as `document.body`
   * @param {string} root the global or the import that it came from
   * @param {string} [member] its last step
   */
  constructor(name, root, member = "") {
    this.name = name;
    this.root = root;
    this.member = member;
    // A bound function can be called and constructed, and has no property that a Proxy must report truthfully.
    this.proxy = new Proxy(function () {}.bind(null), this);
    placeholders.set(this.proxy, `the stub \`${name}\``);
  }

  use() {
    if (isPlaying) noteRead(this.root);
    else onlyLookedUp.delete(this.name);
    usesInCall += 1;
    if (usesInCall < MAX_USES_IN_CALL) return;
    usesInCall = 0;
    const help = "a stub is never false, so have the module or an earlier script replace the function with that loop";
    throw new MisuseError(`the game is in a loop that never ends, which uses the stub \`${this.name}\``, help);
  }

  /** @type {(suffix: string, member?: string) => any} */
  derive(suffix, member) {
    return this.name.length > MAX_NAME_LENGTH ? this.proxy : new Stub(this.name + suffix, this.root, member).proxy;
  }

  /** @type {(target: object, key: string | symbol, receiver: unknown) => unknown} */
  get(_, key, receiver) {
    // The receiver is another object if the game's class extends a stub.
    const isOwn = receiver === this.proxy;
    if (typeof key === "symbol") return isOwn ? this.protocolMethod(key) : undefined;
    if (!isOwn && (key === "then" || key === "toJSON")) return undefined;
    if (!isOwn && isAssignedByClass(receiver, key)) {
      // If the real base class has this field too, a NaN may come of it.
      noteConversion(`${this.name}.${key}`);
      return undefined;
    }
    this.use();
    if (hasJustRemoved && CHILD_LOOKUP.test(key)) {
      hasJustRemoved = false;
      return key.endsWith("Child") ? null : 0;
    }
    if (!this.members.has(key)) {
      this.members.set(key, this.derive(`.${key}`, key));
      // Extending a stub looks up its prototype.
      if (!isPlaying && !isListingExports && key !== "prototype") onlyLookedUp.add(`${this.name}.${key}`);
    }
    return this.members.get(key);
  }

  /** @param {symbol} key */
  protocolMethod(key) {
    if (key === Symbol.toPrimitive) return this.toPrimitive;
    if (key === Symbol.iterator) return this.items;
    return key === Symbol.hasInstance ? () => false : undefined;
  }

  /** @param {string} hint */
  toPrimitive = (hint) => {
    this.use();
    noteConversion(this.name);
    if (hint === "string") return String(setup.stubValue ?? `<stub ${this.name}>`);
    return setup.stubValue ?? NaN;
  };

  items = () => {
    this.use();
    noteConversion(this.name);
    return (setup.stubValue === undefined ? [] : [this.derive("[]")]).values();
  };

  /**
   * A stub forgets what is assigned to it, because any of its methods might have changed that since. It only keeps a
   * function, such as `document.onkeydown`, and only if no call gave the stub, since each call gives the same one.
   * @type {(target: object, key: string | symbol, value: unknown, receiver: object) => boolean}
   */
  set(_, key, value, receiver) {
    if (receiver !== this.proxy) {
      return Reflect.defineProperty(receiver, key, { value, writable: true, enumerable: true, configurable: true });
    }
    this.use();
    const isFromCall = this.name.includes("(");
    if (typeof key === "string" && typeof value === "function" && !isFromCall) this.members.set(key, value);
    return true;
  }

  /** @type {(target: object, self: unknown, args: unknown[]) => unknown} */
  apply(_, __, [callback]) {
    this.use();
    if (hasJustRemoved && this.member === "hasChildNodes") return (hasJustRemoved = false);
    hasJustRemoved ||= REMOVALS.includes(this.member);
    this.result ??= this.derive("()");
    // A game may wait for a sound or an animation, so a stub acts as a promise that has been kept.
    if (this.member === "then" && typeof callback === "function") queueMicrotask(() => callback(kept(this.result)));
    return this.result;
  }

  /** @type {(target: object, args: unknown[], constructor: Function) => object} */
  construct(target, _, constructor) {
    const isSubclass = constructor !== this.proxy;
    return isSubclass ? Object.create(constructor.prototype) : Object(this.apply(target, undefined, []));
  }
}

/** @type {WeakMap<object, Set<string>>} The fields that a class and its bases assign, by its prototype. */
const assignedFields = new WeakMap();

/**
 * Whether an object's class assigns this field somewhere. Until it does, the field is undefined, and no member of the
 * stub that the class extends, which would be true.
 * @type {(object: unknown, field: string) => boolean}
 */
function isAssignedByClass(object, field) {
  const prototype = Object.getPrototypeOf(object);
  if (!assignedFields.has(prototype)) {
    let source = "";
    for (let base = prototype; base && !placeholders.has(base); base = Object.getPrototypeOf(base)) {
      source += sourceOf(Object.getOwnPropertyDescriptor(base, "constructor")?.value);
    }
    assignedFields.set(prototype, new Set(Array.from(source.matchAll(FIELD_ASSIGNMENT), ([, name]) => name)));
  }
  return assignedFields.get(prototype)?.has(field) ?? false;
}

/**
 * Returns a stub's value as a promise. That must have no `then`, or an `await` would never end.
 * @param {any} stub
 */
function kept(stub) {
  const value = new Proxy(stub, { get: (_, key) => (key === "then" ? undefined : stub[key]) });
  placeholders.set(value, /** @type {string} */ (placeholders.get(stub)));
  return value;
}

/** @type {Map<string, any>} */
const roots = new Map();

/**
 * Returns the stub for a global or an import.
 * @param {string} name
 */
export function stub(name) {
  if (!roots.has(name)) roots.set(name, new Stub(name, name).proxy);
  return roots.get(name);
}

/**
 * Returns the members of an import's stub that an ES module exports. The game itself has not read them yet.
 * @type {(name: string, members: string[]) => unknown[]}
 */
export function exportsOfStub(name, members) {
  isListingExports = true;
  const values = members.map((member) => stub(name)[member]);
  isListingExports = false;
  return values;
}

/**
 * Defines a global whose reads are recorded. The game may declare or assign a global of its own with that name.
 * @type {(name: string, value?: unknown) => void}
 */
export function defineStubGlobal(name, value = stub(name)) {
  Object.defineProperty(globalThis, name, {
    configurable: true,
    get() {
      noteRead(name);
      return value;
    },
    set(own) {
      Object.defineProperty(globalThis, name, { value: own, writable: true, configurable: true });
    },
  });
}

/**
 * Throws if a state or its key holds a poison value.
 * @type {(state: unknown, key: string) => void}
 */
export function checkForPoison(state, key) {
  if (converted.size === 0) return;
  const found = findPoison(state) ?? (isPoison(key) ? { where: "the key", value: key } : undefined);
  if (found === undefined) return;
  const name = MARKER.exec(String(found.value))?.[1];
  const source = name ? `a value from the stub \`${name}\`` : `NaN from a stub, such as \`${lastConverted}\``;
  const help = "a stub has no real value, so have the module give the game the real one, or overwrite that field";
  throw new MisuseError(`${found.where} holds ${source}`, help);
}

/** @param {unknown} value */
const isPoison = (value) => Number.isNaN(value) || (typeof value === "string" && /NaN|<stub /.test(value));

/** @param {unknown} state */
function findPoison(state) {
  if (isPoison(state)) return { where: "the state", value: state };
  /** @type {Map<any, (string | number)[]>} */
  const paths = new Map(typeof state === "object" && state !== null ? [[state, []]] : []);
  for (const [object, path] of paths) {
    const parts = isCollection(object) ? [...object].entries() : Object.entries(object);
    for (const [step, part] of parts) {
      if (isPoison(part)) return { where: `the state's \`${pathOf([...path, step])}\``, value: part };
      if (typeof part === "object" && part !== null && !paths.has(part)) paths.set(part, [...path, step]);
    }
  }
  return undefined;
}
