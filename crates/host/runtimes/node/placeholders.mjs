// The functions that the host makes to take the place of something else: the stubs, and the stand-ins for a level's
// functions. They hold no part of a position, so a state may have them even under the default key.

/** @type {WeakMap<object, string>} What each placeholder is, in words for a key or a message. */
export const placeholders = new WeakMap();

/**
 * Returns the source of a class. One that extends a stub inherits a `toString` that is a stub too.
 * @param {unknown} constructor
 */
export const sourceOf = (constructor) =>
  typeof constructor === "function" ? Function.prototype.toString.call(constructor) : "";
