// Plays a level for one hint: what all modules have in common, and a module that exports `moves`.

import {
  checkedBound,
  checkedCost,
  checkedEstimate,
  checkedKey,
  checkedMoves,
  checkedWon,
} from "../../host/runtimes/node/answers.mjs";
import { DefaultKey } from "../../host/runtimes/node/default-key.mjs";
import { MisuseError, show } from "../../host/runtimes/node/misuse.mjs";
import { changesDuring } from "../../host/runtimes/node/spy.mjs";
import { SolverError } from "../solver.mjs";
import { errorFrom, textOf } from "./errors.mjs";

/** @import { Rules } from "../../host/runtimes/node/rules.mjs" */
/** @typedef {{input: string, before: Route} | null} Route The inputs from the level's start, last one first. */
/**
 * A state with the rules' answers about it, from when it was made.
 * @typedef {object} Position
 * @property {unknown} state
 * @property {string} key
 * @property {boolean} won
 * @property {number} bound
 * @property {number} [estimate]
 * @property {Route} [route] the inputs that lead here, if they are known
 * @property {{state: unknown, input: string}} [source] the step that made this state, until it has been repeated
 */
/** @typedef {{name: string, next: Position, cost: number}} Successor */

/** The first so many expansions are probed. After that, only those with a move back to the same key are. */
const FIRST_PROBES = 3;
const MAX_PROBES = 16;

export class Player {
  /** @type {unknown} The level that the rules get as their last argument. */
  level;
  /** Whether each position gets the rules' `estimate`, if they have one. */
  usesEstimate = false;

  /**
   * @param {Rules} rules
   * @param {() => unknown} newLevel gives the level for a call of `start`
   */
  constructor(rules, newLevel) {
    this.rules = rules;
    this.newLevel = newLevel;
    this.defaultKey = new DefaultKey(rules, false);
  }

  /** Calls `start`, and returns the first state. */
  restart() {
    this.level = this.newLevel();
    let state;
    try {
      state = this.rules.start(this.level);
    } catch (thrown) {
      throw errorFrom(`\`start\` refused the level: ${textOf(thrown)}`, "rules-refused", thrown);
    }
    checkNoPromise(state, "start");
    if (state !== undefined || this.rules.replay) return state;
    throw new MisuseError("`start` must return the first state, and returned undefined");
  }

  /** @type {(state: unknown) => string} */
  key(state) {
    return this.rules.key ? checkedKey(this.rules.key(state, this.level)) : this.defaultKey.of(state);
  }

  /** @type {(state: unknown) => Position} */
  observe(state) {
    const { rules, level } = this;
    const key = this.key(state);
    const won = checkedWon(rules.won(state, level));
    const bound = rules.lowerBound ? checkedBound(rules.lowerBound(state, level)) : 0;
    const estimate = this.usesEstimate && rules.estimate ? checkedEstimate(rules.estimate(state, level)) : undefined;
    return { state, key, won, bound, estimate, route: undefined, source: undefined };
  }
}

/** @type {(result: unknown, name: string) => void} */
export function checkNoPromise(result, name) {
  if (!(result instanceof Promise)) return;
  const help = `give \`createHinter\` a \`${name}\` that finishes before it returns`;
  throw new MisuseError(`\`${name}\` returned a promise, and a hint cannot wait for one`, help);
}

/** @type {(moves: string[], index: number) => SolverError} */
export const illegalMove = (moves, index) =>
  new SolverError(`move ${index + 1} of those played, ${show(moves[index])}, is not legal there`, "bad-moves");

export class MovesPlayer extends Player {
  #probeCount = 0;

  /** @type {(moves: string[]) => Position} */
  after(moves) {
    let position = this.observe(this.restart());
    for (const [index, played] of moves.entries()) {
      const move = this.successors(position).find(({ name }) => name === played);
      if (move === undefined) throw illegalMove(moves, index);
      position = move.next;
    }
    return position;
  }

  /** @type {(parent: Position) => Successor[]} */
  successors(parent) {
    // Each move is observed as soon as it is yielded, before a generator can change its state again.
    const successors = Array.from(this.#list(parent.state), (move) => {
      const cost = checkedCost(move);
      return { name: move[0], next: this.observe(move[1]), cost };
    });
    if (this.key(parent.state) === parent.key && !this.#undoesChange(parent, successors)) return successors;
    const help = "`moves` must copy all that it changes, or else export `inputs` and `step` in its place";
    throw new MisuseError("a state was changed after it was made", help);
  }

  /** @param {unknown} state */
  #list(state) {
    return checkedMoves(this.rules.moves?.(state, this.level));
  }

  /**
   * Detects `moves` making a move in place and then undoing it, which also undoes the next states.
   * @type {(parent: Position, successors: Successor[]) => boolean}
   */
  #undoesChange({ state, key }, successors) {
    const limit = successors.some(({ next }) => next.key === key) ? MAX_PROBES : FIRST_PROBES;
    if (typeof state !== "object" || this.#probeCount >= limit) return false;
    this.#probeCount += 1;
    const hasChanged = () => successors.some(({ next }) => this.key(next.state) !== next.key);
    return changesDuring(state, (spy) => [...this.#list(spy)], hasChanged);
  }
}
