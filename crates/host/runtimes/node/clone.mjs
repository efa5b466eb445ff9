// Watches the module's use of `structuredClone`, which drops the class of every object that it copies.

export const { structuredClone: nativeClone } = globalThis;

/** Only this many of the first calls are looked into, since a game's states are alike. */
const WATCHED_CALLS = 16;
const MAX_WATCHED_PARTS = 1000;

/** @type {(value: any, options?: any) => any} */
let clone = nativeClone;
let calls = 0;
/** @type {string | undefined} */
let droppedClass;

/** Returns the name of a class of the game whose instance `structuredClone` has turned into a plain object. */
export const classDroppedByClone = () => droppedClass;

/** @param {(value: any) => any} replacement */
export function replaceStructuredClone(replacement) {
  clone = (value) => replacement(value);
}

/** @type {(value: any, options?: any) => any} */
globalThis.structuredClone = (value, options) => {
  const copy = clone(value, options);
  calls += 1;
  if (calls <= WATCHED_CALLS) droppedClass ??= firstDroppedClass(value, copy);
  return copy;
};

/** @type {(original: any, copy: any) => string | undefined} */
function firstDroppedClass(original, copy) {
  const pairs = [[original, copy]];
  for (const [before, after] of pairs) {
    if (typeof before !== "object" || before === null || pairs.length > MAX_WATCHED_PARTS) continue;
    if (before.constructor && before.constructor !== after?.constructor) return before.constructor.name;
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(before))) {
      if (typeof value === "object") pairs.push([value, after[name]]);
    }
  }
  return undefined;
}
