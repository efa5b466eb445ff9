// Runs the hinter in pargate.wasm, and answers its calls. src/own_rules.rs is the other half, and describes the calls.

import { _internal } from "../solver.mjs";
import { errorFrom, textOf } from "./errors.mjs";

/** @import { Position, Successor } from "./player.mjs" */
/**
 * @typedef {object} Hint
 * @property {"solved" | "solvable" | "unsolvable" | "undecided"} verdict
 * @property {number | null} steps
 * @property {string | null} move
 * @property {number | null} [upper_bound]
 */
/** @typedef {{budget: number, acceptsAny: boolean}} Goal */
/** @typedef {{memory: WebAssembly.Memory} & Record<`pargate_${string}`, (...values: number[]) => number>} Exports */

/** @type {{wasm: Exports, callbacks: Record<string, Function>, replyAt: (address: number) => any}} */
const { wasm, callbacks, replyAt } = _internal;
const BEFORE_START = -1;
const FAILED = -1;
/** A description has so many integers, and then the estimate. */
const DESCRIPTION_WORDS = 6;
const ESCAPED_IN_KEY = /[^ -}]/g;
const encoder = new TextEncoder();

/** What one search plays, with the states and the names that WebAssembly knows by number. */
export class Game {
  /** @type {(Position | undefined)[]} */
  slots = [];
  /** @type {number[]} */
  freeSlots = [];
  /** @type {Map<string, number>} */
  nameNumbers = new Map();
  /** @type {{name: number, next: Position, cost: number, key: string}[]} The moves of the last expansion. */
  listed = [];
  /** @type {{thrown: unknown} | undefined} */
  failure;

  /**
   * @param {Position} root
   * @param {(parent: Position) => Successor[]} successorsOf
   * @param {string} origin where the root is, in words for a message
   */
  constructor(root, successorsOf, origin) {
    this.root = root;
    this.successorsOf = successorsOf;
    this.origin = origin;
  }

  /** @param {number} slot */
  list(slot) {
    const parent = /** @type {Position} */ (this.slots[slot]);
    const successors = slot === BEFORE_START ? [{ name: "", next: this.root, cost: 1 }] : this.successorsOf(parent);
    this.listed = successors.map(({ name, next, cost }) => {
      if (!this.nameNumbers.has(name)) this.nameNumbers.set(name, this.nameNumbers.size);
      return { name: Number(this.nameNumbers.get(name)), next, cost, key: asAscii(next.key) };
    });
    return this.listed.length;
  }

  /** @param {string} text */
  withNames(text) {
    const names = [...this.nameNumbers.keys()];
    return text.replace(/#(\d+)/g, (_, number) => names[number]);
  }
}

/**
 * Escapes a key so that it has one byte for each character. UTF-8 would merge keys that differ in a lone surrogate.
 * @param {string} key
 */
const asAscii = (key) => key.replace(ESCAPED_IN_KEY, (character) => `~${character.charCodeAt(0).toString(36)};`);

/** @type {Game | undefined} The game of the innermost running call. Rules may themselves ask for a hint. */
let current;

/** @type {<T>(game: Game | undefined, call: () => T) => T} */
function playing(game, call) {
  const outer = current;
  current = game;
  try {
    return call();
  } finally {
    current = outer;
  }
}

/** @param {number} slot */
callbacks.expand = (slot) => {
  const game = /** @type {Game} */ (current);
  try {
    return game.list(slot);
  } catch (thrown) {
    game.failure = { thrown };
    return FAILED;
  }
};

/** @type {(index: number, address: number) => void} */
callbacks.describe = (index, address) => {
  const { slots, freeSlots, listed } = /** @type {Game} */ (current);
  const { name, next, cost, key } = listed[index];
  const slot = freeSlots.pop() ?? slots.length;
  slots[slot] = next;
  const words = new Uint32Array(wasm.memory.buffer, address >>> 0, DESCRIPTION_WORDS);
  words.set([slot, name, cost, Number(next.won), next.bound, key.length]);
  new Float32Array(wasm.memory.buffer, words.byteOffset + words.byteLength, 1)[0] = next.estimate ?? next.bound;
};

/** @type {(index: number, address: number) => void} */
callbacks.write_key = (index, address) => {
  const { key } = /** @type {Game} */ (current).listed[index];
  encoder.encodeInto(key, new Uint8Array(wasm.memory.buffer, address >>> 0, key.length));
};

/**
 * A search is cancelled or closed with no current game, since its game is then dropped as a whole.
 * @param {number} slot
 */
callbacks.release = (slot) => {
  if (current === undefined) return;
  current.slots[slot] = undefined;
  current.freeSlots.push(slot);
};

/** @param {number} handle */
const close = (handle) => playing(undefined, () => wasm.pargate_hinter_close(handle));
/** Frees the memory of a search that is garbage-collected without being closed. */
const abandoned = new FinalizationRegistry(close);

/** A hinter in WebAssembly. It runs one search at a time, and remembers the last solution. */
export class Search {
  #handle = wasm.pargate_hinter_open();

  constructor() {
    abandoned.register(this, this.#handle, this);
  }

  /**
   * Tries about `slice` moves, and returns the hint if it is ready. A search that has not ended must be cancelled
   * before it is given another game, and one that has thrown must be closed.
   * @type {(game: Game, goal: Goal, slice: number) => Hint | null}
   */
  advance(game, { budget, acceptsAny }, slice) {
    const address = playing(game, () => wasm.pargate_hinter_advance(this.#handle, budget, slice, Number(acceptsAny)));
    if (address === 0) return null;
    const { verdict, steps = null, upper_bound = steps, move, error, help } = replyAt(address);
    const hint = { verdict, steps, move: move ? game.withNames(move) : null };
    if (error === undefined) return acceptsAny ? { ...hint, upper_bound } : hint;
    const { failure, origin } = game;
    const ending = failure ? textOf(failure.thrown) : help ? `; ${help}` : "";
    const message = `the rules failed in a search from ${origin}: ${game.withNames(error)}${ending}`;
    throw errorFrom(message, "rules-failed", failure?.thrown);
  }

  cancel() {
    playing(undefined, () => wasm.pargate_hinter_cancel(this.#handle));
  }

  close() {
    if (abandoned.unregister(this)) close(this.#handle);
  }
}
