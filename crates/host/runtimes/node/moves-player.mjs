// Plays a level by a module that exports `moves`.

import { checkedCost, checkedMoves } from "./answers.mjs";
import { MisuseError } from "./misuse.mjs";
import { changesDuring } from "./spy.mjs";

/** @typedef {import("./observer.mjs").Position} Position */
/** @typedef {import("./reply.mjs").Reply} Reply */

const STATE_CHANGED =
  "a state was changed after it was made: `moves` must copy all that it changes, and `key` must leave out any cache";
const USE_STEP = "if the game changes its state in place, export `inputs` and `step` in place of `moves`";
/**
 * A level's first FIRST_PROBES expansions are probed. After that, only those with a move back to the same key are, up
 * to MAX_PROBES in all.
 */
const FIRST_PROBES = 3;
const MAX_PROBES = 16;

export class MovesPlayer {
  /**
   * @param {import("./observer.mjs").Observer} observer
   * @param {boolean} probes whether to check that `moves` does not change a state and then undo the change
   */
  constructor(observer, probes) {
    this.observer = observer;
    this.probeCount = probes ? 0 : MAX_PROBES;
  }

  /** @type {(state: unknown) => Position} */
  first(state) {
    return this.observer.position(state, this.observer.key(state));
  }

  /**
   * Adds a position's moves to the reply, and returns how many were omitted as repeats.
   * @param {Position} parent
   * @param {Reply} reply
   * @param {number | null} paid the cost of reaching the position, or `null` if the gate wants every move
   * @param {string[]} [only] the names of the moves that the gate needs, if not of all
   */
  expand(parent, reply, paid, only) {
    const { observer } = this;
    const first = reply.positions.length;
    let omitted = 0;
    if (observer.isExact) observer.key(parent.state, parent.key);
    // Each move is observed as soon as it is yielded, before a generator can change its state again.
    for (const move of this.#list(parent.state)) {
      const cost = checkedCost(move);
      if (only && !only.includes(move[0])) continue;
      const key = observer.key(move[1]);
      let isSent = reply.isWanted(key, paid, cost);
      // A move to a different state with the same key is always sent, since it may show that the key omits something.
      if (key === parent.key) isSent = paid === null || (move[1] !== parent.state && !observer.isAudit);
      if (isSent) reply.add(move[0], observer.position(move[1], key), cost);
      else omitted += 1;
    }
    if (observer.uses) this.#addMechanics(parent, reply, first);
    this.#checkUnchanged(parent);
    if (this.probeCount < MAX_PROBES) this.#probe(parent, reply.positions.slice(first));
    return omitted;
  }

  /**
   * Plays the moves with these names, and adds each to the reply. Stops before a move that is illegal.
   * @type {(start: Position, names: string[], reply: Reply) => void}
   */
  follow(start, names, reply) {
    let parent = start;
    for (const name of names) {
      let next;
      let nextCost = 1;
      for (const move of this.#list(parent.state)) {
        const cost = checkedCost(move);
        if (next !== undefined || move[0] !== name) continue;
        next = this.first(move[1]);
        nextCost = cost;
      }
      if (next && this.observer.uses) next.uses = this.observer.mechanics(parent.state, name, next.state);
      this.#checkUnchanged(parent);
      if (next === undefined) return;
      reply.add(name, next, nextCost);
      parent = next;
    }
  }

  /**
   * Gives the reply's positions from `first` on the mechanics of their moves. That waits until `moves` has ended, since
   * a generator may yield while the parent's state has a change that it has yet to undo.
   * @type {(parent: Position, reply: Reply, first: number) => void}
   */
  #addMechanics(parent, { names, positions }, first) {
    for (let place = first; place < positions.length; place += 1) {
      positions[place].uses = this.observer.mechanics(parent.state, names[place], positions[place].state);
    }
  }

  /** @type {(state: unknown) => Iterable<any>} */
  #list(state) {
    return checkedMoves(this.observer.rules.moves?.(state, this.observer.level));
  }

  /** @param {Position} position */
  #checkUnchanged({ state, key }) {
    if (!this.observer.isAudit && this.observer.ownKey(state) !== key) throw new MisuseError(STATE_CHANGED, USE_STEP);
  }

  /**
   * Detects `moves` making a move in place and then undoing it. That leaves the state as it was, but also undoes every
   * next state that shares a part with it. The probe lists the moves again, and after each write checks their keys.
   * @type {(parent: Position, successors: Position[]) => void}
   */
  #probe({ state, key }, successors) {
    const hasSelfLoop = successors.some((next) => next.key === key);
    if (typeof state !== "object" || (this.probeCount >= FIRST_PROBES && !hasSelfLoop)) return;
    this.probeCount += 1;
    const hasChanged = () => successors.some((next) => this.observer.ownKey(next.state) !== next.key);
    if (changesDuring(state, (spy) => [...this.#list(spy)], hasChanged)) throw new MisuseError(STATE_CHANGED, USE_STEP);
  }
}
