// Asks the rules about one state, and checks their answers.

import { checkedBound, checkedKey, checkedUses, checkedWon } from "./answers.mjs";
import { auditKey } from "./audit-key.mjs";
import { defaultKey } from "./default-key.mjs";
import { describe } from "./describe.mjs";
import { inspecting } from "./level.mjs";
import { MisuseError, show } from "./misuse.mjs";
import { checkForPoison } from "./stubs.mjs";

/**
 * A state with the rules' answers about it, from when it was made.
 * @typedef {object} Position
 * @property {unknown} state
 * @property {string} key the key to send, which in an audit is the audit key
 * @property {boolean} won
 * @property {number} [bound]
 * @property {string[]} [uses] the mechanics of the move that made it
 * @property {string[]} [frame]
 * @property {unknown} [description]
 */

const defaultKeyOf = inspecting(defaultKey);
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
   * @param {{isAudit: boolean, usesBound: boolean, namesMechanics: boolean}} options
   */
  constructor(rules, { isAudit, usesBound, namesMechanics }) {
    this.rules = rules;
    this.isAudit = isAudit;
    this.lowerBound = usesBound ? rules.lowerBound : undefined;
    this.uses = namesMechanics ? rules.uses : undefined;
  }

  /**
   * Returns the rules' key, or else the default key.
   * @param {unknown} state
   */
  ownKey(state) {
    return this.rules.key ? checkedKey(this.rules.key(state, this.level)) : defaultKeyOf(state, this.rules);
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
    return {
      state,
      key,
      won: this.won(state),
      bound: this.lowerBound && checkedBound(this.lowerBound(state, this.level)),
      frame: this.draws ? this.#frame(state) : undefined,
      description: this.describes ? descriptionOf(state) : undefined,
    };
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
