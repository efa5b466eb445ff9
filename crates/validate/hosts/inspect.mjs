// Looks inside a game's states, which may be any value.

import { types } from "node:util";
import { Misuse } from "./misuse.mjs";

/** Deeper than this is taken for a circle. */
const MAX_DEPTH = 200;
/** A read of a private field, as it is written or as compilers rewrite it. */
const PRIVATE_FIELD = /[\w$)\]]\??\.#[\w$]+(?![\w$(])|__privateGet|__classPrivateFieldGet/;
const CHANGING_METHODS = ["add", "clear", "delete", "fill", "set"];

/** @type {Map<object | null, string>} */
const classNames = new Map([[null, ""], [Object.prototype, ""]]);

/** @param {string} part */
const unshown = (part) => new Misuse(`the default key cannot show a state that holds ${part}: export \`key(state)\``);

/**
 * The value much as JSON with sorted keys, but whole: two that differ anywhere have different keys.
 * @param {unknown} value
 * @returns {string}
 */
export function defaultKey(value, depth = 0) {
  if (typeof value === "number") return Object.is(value, -0) ? "-0" : String(value);
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function" || typeof value === "symbol") throw unshown(`a ${typeof value}`);
  if (typeof value !== "object" || value === null) return String(value);
  if (depth > MAX_DEPTH) throw unshown(`a circle, or over ${MAX_DEPTH} layers of objects`);

  const inner = (/** @type {unknown} */ part) => defaultKey(part, depth + 1);
  if (Array.isArray(value)) {
    const isPlain = Object.values(value).length === value.length && !value.includes(undefined);
    return isPlain ? `[${value.map(inner).join()}]` : `Array${members(value, inner)}`;
  }
  if (value instanceof Set) return `Set(${Array.from(value, inner).sort().join()})${members(value, inner)}`;
  if (value instanceof Map) return `Map(${Array.from(value, inner).sort().join()})${members(value, inner)}`;
  if (value instanceof Date) return `Date(${value.getTime()})`;
  if (value instanceof ArrayBuffer) return `ArrayBuffer(${new Uint8Array(value).join()})`;
  if (types.isTypedArray(value)) return `${value.constructor.name}(${value.join()})`;

  const tag = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (tag !== "Object") throw unshown(`a ${tag}`);
  const name = className(Object.getPrototypeOf(value));
  const shown = members(value, inner);
  if (name && shown === "{}") throw unshown(`a ${name} whose data is hidden`);
  return name + shown;
}

/** @type {(object: object, inner: (part: unknown) => string) => string} */
function members(object, inner) {
  const keys = Reflect.ownKeys(object);
  if (keys.some((key) => typeof key === "symbol")) throw unshown("a symbol as a key");
  const member = (/** @type {PropertyKey} */ key) => `${JSON.stringify(key)}:${inner(Reflect.get(object, key))}`;
  return `{${keys.sort().map(member).join()}}`;
}

/**
 * @param {object | null} prototype
 * @returns {string}
 */
function className(prototype) {
  const known = classNames.get(prototype);
  if (known !== undefined || prototype === null) return known ?? "";
  if (!Object.hasOwn(prototype, "constructor")) throw unshown("an object that inherits from another");
  const name = prototype.constructor.name || "class";
  if (PRIVATE_FIELD.test(String(prototype.constructor))) throw unshown(`a ${name} with private fields`);
  className(Object.getPrototypeOf(prototype));
  classNames.set(prototype, name);
  return name;
}

/**
 * Whether `use` tries to change any part of `state`. It is stopped before it does.
 * @param {unknown} state
 * @param {(spy: unknown) => unknown} use
 */
export function isWrittenTo(state, use) {
  let isWritten = false;
  const stop = () => {
    isWritten = true;
    throw new Error("the state was written to");
  };
  /** @type {(value: unknown) => unknown} */
  const spy = (value) => {
    if (typeof value !== "object" || value === null) return value;
    const isBuiltIn = value instanceof Map || value instanceof Set || ArrayBuffer.isView(value);
    return new Proxy(value, {
      get(target, key) {
        const part = Reflect.get(target, key);
        if (!isBuiltIn || typeof part !== "function") return spy(part);
        return CHANGING_METHODS.includes(String(key)) ? stop : part.bind(target);
      },
      set: (target, key, part) => Reflect.get(target, key) === part || stop(),
    });
  };
  try {
    use(spy(state));
  } catch {
    // Any other error is the proxy's doing, since the same call has just worked without it.
  }
  return isWritten;
}
