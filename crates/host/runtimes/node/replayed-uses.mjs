// Calls `uses` for a game that plays in place, where a move destroys the state from before it. ../README.md describes
// how that state is made again, and when it is withheld.

import { auditKey, forgetParts } from "./audit-key.mjs";
import { deepCopy, reachableObjects } from "./copy.mjs";
import { inspecting } from "./level.mjs";
import { MisuseError } from "./misuse.mjs";

/** @typedef {import("./step-player.mjs").Position} Position */

const NO_EARLIER_STATE = "`uses` reads the state from before the move, but the move may have changed that state too";
const DEFINE_COPY = "define `copy(state)`, which returns as plain data all that `uses` needs of that state";
const PLAIN_PROTOTYPES = [null, Object.prototype, Array.prototype, Map.prototype, Set.prototype];

export class ReplayedUses {
  /**
   * @param {import("./observer.mjs").Observer} observer
   * @param {(position: Position) => Promise<unknown>} rebuild makes a position's state from `start`
   * @param {(state: unknown, input: string) => Promise<unknown>} step
   */
  constructor(observer, rebuild, step) {
    this.observer = observer;
    this.rebuild = rebuild;
    this.step = step;
  }

  /**
   * Gives each successor the mechanics of its move.
   * @type {(parent: Position, successors: import("./step-player.mjs").Successor[]) => Promise<void>}
   */
  async addTo(parent, successors) {
    const spare = await this.rebuild(parent);
    const texts = textsOf([spare, ...reachableObjects(spare, new Set())]);
    for (const [input, next] of successors) {
      const state = await this.rebuild(parent);
      await this.step(state, input);
      const isIntact = this.#isIntact(spare, texts.get(spare), parent);
      next.uses = isIntact ? this.observer.mechanics(spare, input, state) : await this.#byCopy(parent, input, texts);
    }
  }

  /**
   * Plays the input again after making a copy. The copy shares the parts in `texts` that the input has just left as
   * they were, since the game may compare them by identity.
   * @type {(parent: Position, input: string, texts: Map<unknown, string>) => Promise<string[]>}
   */
  async #byCopy(parent, input, texts) {
    const { observer } = this;
    const unchanged = unchangedParts(texts);
    const state = await this.rebuild(parent);
    const copy = observer.rules.copy ? observer.rules.copy(state, observer.level) : deepCopy(state, unchanged);
    const text = textsOf([copy]).get(copy);
    await this.step(state, input);
    return this.#isIntact(copy, text, parent) ? observer.mechanics(copy, input, state) : this.#withheld(input, state);
  }

  /**
   * Calls `uses` with a first argument that cannot be read.
   * @type {(input: string, next: unknown) => string[]}
   */
  #withheld(input, next) {
    const refuse = () => {
      throw new MisuseError(NO_EARLIER_STATE, DEFINE_COPY);
    };
    const everyTrap = new Proxy({}, { get: () => refuse });
    return this.observer.mechanics(new Proxy({}, everyTrap), input, next);
  }

  /**
   * Returns whether a state from before a move, whose text was then `text`, still shows the position `parent`.
   * @type {(state: unknown, text: string | undefined, parent: Position) => boolean}
   */
  #isIntact(state, text, parent) {
    if (textsOf([state]).get(state) !== text) return false;
    if (isPlainData(state)) return true;
    // The key may throw on a copy that lacks a private field.
    try {
      return this.observer.ownKey(state) === parent.ownKey;
    } catch {
      return false;
    }
  }
}

/** Returns a text of all that is visible in each value. */
const textsOf = inspecting((/** @type {unknown[]} */ values) => {
  forgetParts(new Set());
  return new Map(values.map((value) => [value, auditKey(value, "")]));
});

/**
 * Returns the parts that still have their texts. A text ends at a reference cycle, so a part that leads to a changed
 * one counts as changed too.
 * @param {Map<unknown, string>} texts
 */
function unchangedParts(texts) {
  const parts = [...texts.keys()];
  const textsNow = textsOf(parts);
  const changed = new Set(parts.filter((part) => texts.get(part) !== textsNow.get(part)));
  /** @param {unknown} part */
  const leadsToChange = (part) => {
    let isFound = false;
    reachableObjects(part, { has: (other) => (isFound ||= changed.has(other)) });
    return isFound;
  };
  return new Set(parts.filter((part) => !changed.has(part) && !leadsToChange(part)));
}

/** Returns whether a state has no code, through which it could read a variable outside itself. */
const isPlainData = inspecting((/** @type {unknown} */ state) => {
  /** @param {object} part */
  const isPlain = (part) =>
    ArrayBuffer.isView(part) ||
    (PLAIN_PROTOTYPES.includes(Object.getPrototypeOf(part)) &&
      Object.values(Object.getOwnPropertyDescriptors(part)).every(({ get, value }) => !get && !isFunction(value)) &&
      !(part instanceof Map && [...part.values()].some(isFunction)));
  return !isFunction(state) && [...reachableObjects(state, new Set())].every(isPlain);
});

/** @param {unknown} value */
const isFunction = (value) => typeof value === "function";
