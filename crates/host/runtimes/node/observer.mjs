// Asks the rules about one state, and checks their answers.

import { checkedBound, checkedEstimate, checkedKey, checkedUses, checkedWon } from "./answers.mjs";
import { auditKey } from "./audit-key.mjs";
import { DefaultKey } from "./default-key.mjs";
import { describe } from "./describe.mjs";
import { inspecting } from "./level.mjs";
import { MisuseError, show } from "./misuse.mjs";
import { stopwatch } from "./stopwatch.mjs";
import { checkForPoison } from "./stubs.mjs";

/**
 * A state with the rules' answers about it, from when it was made.
 * @typedef {object} Position
 * @property {unknown} state
 * @property {string} key the key to send, which in an audit is the audit key
 * @property {boolean} won
 * @property {number} [bound]
 * @property {number} [estimate]
 * @property {string[]} [uses] the mechanics of the move that made it
 * @property {string[]} [frame]
 * @property {unknown} [description]
 */

const defaultKeyOf = inspecting((/** @type {DefaultKey} */ keys, /** @type {unknown} */ state) => keys.of(state));
const auditKeyOf = inspecting(auditKey);
const descriptionOf = inspecting(describe);
const checkState = inspecting(checkForPoison);

export class Observer {
  /** @type {unknown} The level that the rules get as their last argument. */
  level;
  /** Whether each position gets a `frame`. */
  draws = false;
  /** Whether each position gets a `description`. */
  describes = false;
  /** Whether the gate asks for the comparison, and states that share a key have so far shared an audit key too. */
  isExact = false;
  /** @type {Map<string, string>} The audit key for each key, while the two are compared. */
  #auditKeys = new Map();

  /**
   * @param {import("./rules.mjs").Rules} rules
   * @param {{key: boolean, bound: boolean, estimate?: boolean, uses?: boolean, relative?: boolean}} request
   */
  constructor(rules, request) {
    this.rules = rules;
    this.isAudit = !request.key;
    this.lowerBound = request.bound ? rules.lowerBound : undefined;
    this.estimate = request.estimate ? rules.estimate : undefined;
    this.uses = request.uses ? rules.uses : undefined;
    this.defaultKey = new DefaultKey(rules, request.relative ?? false);
  }

  /**
   * Returns the rules' key, or else the default key.
   * @param {unknown} state
   */
  ownKey(state) {
    const started = stopwatch.start();
    const key = this.rules.key ? checkedKey(this.rules.key(state, this.level)) : defaultKeyOf(this.defaultKey, state);
    stopwatch.stop("key", started);
    return key;
  }

  /**
   * Returns the key to send.
   * @param {unknown} state
   */
  key(state, ownKey = this.ownKey(state)) {
    if (this.isExact) this.#compareKeys(state, ownKey);
    return this.isAudit ? auditKeyOf(state, ownKey) : ownKey;
  }

  /** @type {(state: unknown, key: string) => void} */
  #compareKeys(state, key) {
    const keyInAudit = auditKeyOf(state, key);
    this.isExact = (this.#auditKeys.get(key) ?? keyInAudit) === keyInAudit;
    this.#auditKeys.set(key, keyInAudit);
  }

  /** @param {unknown} state */
  won(state) {
    return checkedWon(this.rules.won(state, this.level));
  }

  /** @type {(state: unknown, key: string) => Position} */
  position(state, key) {
    checkState(state, key);
    /** @type {Position} */
    const position = { state, key, won: this.won(state) };
    const started = stopwatch.start();
    if (this.lowerBound) position.bound = checkedBound(this.lowerBound(state, this.level));
    if (this.estimate) position.estimate = checkedEstimate(this.estimate(state, this.level));
    stopwatch.stop("heuristic", started);
    if (this.draws) position.frame = this.#frame(state);
    if (this.describes) position.description = descriptionOf(state);
    return position;
  }

  /**
   * Returns the mechanics of the move from `state` to `next`.
   * @type {(state: unknown, name: string, next: unknown) => string[]}
   */
  mechanics(state, name, next) {
    return checkedUses(this.uses?.(state, name, next, this.level));
  }

  /** @param {unknown} state */
  #frame(state) {
    const drawn = this.rules.draw ? this.rules.draw(state, this.level) : [];
    const rows = typeof drawn === "string" ? drawn.split("\n") : drawn;
    if (!Array.isArray(rows) || !rows.every((row) => typeof row === "string")) {
      throw new MisuseError(`\`draw\` must return a list of strings, and returned ${show(drawn)}`);
    }
    return rows;
  }
}
