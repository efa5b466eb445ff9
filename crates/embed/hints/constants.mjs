// Learns which parts of a level's states are constants, such as tile types. A copy must share those with its original,
// since the game may compare them by identity, and must share nothing else.
//
// A *place* says where a part is in a state, by the field that holds it and its class, as in `boxes[] Box`.

const ARROW_FUNCTION = /^(async\s*)?(\([^)]*\)|[\w$]+)\s*=>/;

export class Constants {
  /** @type {Set<object>} */
  #known = new Set();
  /** @type {Set<string>} The places that have held a constant. */
  #constantPlaces = new Set();
  /** @type {Set<string>} The places that have held a part of one state alone. */
  #ownPlaces = new Set();

  get size() {
    return this.#known.size;
  }

  /** @param {object} part */
  has(part) {
    return this.#known.has(part);
  }

  /**
   * Learns from two states that were made separately, and so can share nothing but constants.
   * @param {unknown} one
   * @param {unknown} other
   * @param {{areCopies: boolean}} options Copies of one state share its functions, whether or not those are constants.
   */
  learn(one, other, { areCopies }) {
    const parts = this.partsOf(one);
    for (const part of this.partsOf(other).keys()) {
      if (parts.has(part) && !(areCopies && typeof part === "function")) this.#known.add(part);
    }
  }

  /**
   * Records what the places of a state hold. All of the state's constants must be known.
   * @param {unknown} state
   */
  learnPlaces(state) {
    const parts = this.partsOf(state, (part, field) => this.#constantPlaces.add(placeOf(part, field)));
    for (const [part, field] of parts) this.#ownPlaces.add(placeOf(part, field));
  }

  /**
   * Whether each object of a state is a known constant, or is in a place that has been seen and never held a constant.
   * @param {unknown} state
   */
  explains(state) {
    return [...this.partsOf(state)].every(([part, field]) => {
      const place = placeOf(part, field);
      return typeof part === "function" || (this.#ownPlaces.has(place) && !this.#constantPlaces.has(place));
    });
  }

  /**
   * Returns the field of a function that may be bound to this very state, so that a copy would read or change the
   * original through it. A constant cannot be, and a method that uses `this` follows the copy.
   * @param {unknown} state
   */
  closureIn(state) {
    const isMethod = (/** @type {string} */ source) => /\bthis\b/.test(source) && !ARROW_FUNCTION.test(source);
    return [...this.partsOf(state)].find(([part]) => typeof part === "function" && !isMethod(String(part)))?.[1];
  }

  /**
   * Returns the objects and functions of a state that are not known constants, each with the field that holds it.
   * @param {unknown} state
   * @param {(part: object, field: string) => void} [onConstant]
   */
  partsOf(state, onConstant) {
    /** @type {Map<object, string>} */
    const parts = new Map();
    /** @type {(part: any, field: string) => void} */
    const add = (part, field) => {
      if ((typeof part !== "object" && typeof part !== "function") || part === null) return;
      if (this.#known.has(part)) onConstant?.(part, field);
      else if (!parts.has(part)) parts.set(part, field);
    };
    add(state, "");
    // A Map's iterator also visits the entries that are added on the way.
    for (const [part, field] of parts) {
      if (typeof part === "function" || ArrayBuffer.isView(part)) continue;
      const items = part instanceof Map ? [...part].flat() : part instanceof Set || Array.isArray(part) ? part : [];
      const itemField = `${field}[]`;
      for (const item of items) add(item, itemField);
      if (Array.isArray(part)) continue;
      for (const name of Reflect.ownKeys(part)) add(Object.getOwnPropertyDescriptor(part, name)?.value, String(name));
    }
    return parts;
  }
}

/** @type {(part: object, field: string) => string} */
const placeOf = (part, field) => `${field} ${Object.getPrototypeOf(part)?.constructor?.name}`;
