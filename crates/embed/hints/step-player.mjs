// Plays a level for one hint, by a module that exports `inputs` and `step`.
//
// As in the gate, a state comes about *by replay* from `start`, or *by copy* from its parent. Replay is the reference,
// so a sample of the copies is compared with it wherever the inputs from the start are known. Unlike the gate's player,
// this one never waits for a promise, because WebAssembly is calling it.

import { checkedInputs, checkNoNewState } from "../../host/runtimes/node/answers.mjs";
import { deepCopy } from "../../host/runtimes/node/copy.mjs";
import { MisuseError, show } from "../../host/runtimes/node/misuse.mjs";
import { textOf, USE_REPLAY } from "./errors.mjs";
import { checkNoPromise, illegalMove, Player } from "./player.mjs";

/** @import { Position, Route, Successor } from "./player.mjs" */

// Comparing one expansion with a replay costs a step for each input on the way there. The player has credit for so
// many steps at first, and earns more with each expansion.
const FIRST_CREDIT = 4000;
const CREDIT_PER_EXPANSION = 2;
/** Calling `start` counts as this many steps. */
const COST_OF_START = 10;

export class StepPlayer extends Player {
  #credit = FIRST_CREDIT;
  /** @type {Position | undefined} The last won position that was made, or else the last one of all. */
  #lastPosition;

  /**
   * @param {import("../../host/runtimes/node/rules.mjs").Rules} rules
   * @param {() => unknown} newLevel
   * @param {import("./constants.mjs").Constants} constants
   */
  constructor(rules, newLevel, constants) {
    super(rules, newLevel);
    this.constants = constants;
  }

  /** @type {(moves: string[]) => Position} */
  after(moves) {
    const state = this.restart();
    /** @type {Route} */
    let route = null;
    for (const [index, input] of moves.entries()) {
      if (!this.#inputs(state).includes(input) || this.#step(state, input) === false) throw illegalMove(moves, index);
      route = { input, before: route };
    }
    const position = { ...this.observe(state), route };
    if (this.rules.replay) return position;
    if (typeof state !== "object" || state === null) {
      throw new MisuseError(`\`step\` must change its state, and ${show(state)} has nothing to change`, USE_REPLAY);
    }
    const second = this.#rebuild(position);
    if (second === state) throw new MisuseError("`start` resets one state in place of making a new one", USE_REPLAY);
    if (!this.rules.copy) this.constants.learn(state, second, { areCopies: false });
    return { ...position, state: second };
  }

  /** @type {(parent: Position) => Successor[]} */
  successors(parent) {
    if (this.rules.replay) return this.#byReplay(parent);
    const copied = this.#byCopy(parent);
    this.#credit += CREDIT_PER_EXPANSION;
    const cost = parent.route === undefined ? Infinity : inputsOf(parent.route).length + COST_OF_START;
    if (cost > this.#credit) return copied;
    this.#credit -= cost;
    const replayed = this.#keepingLevel(() => this.#byReplay(parent));
    if (summaryOf(copied) !== summaryOf(replayed)) throw this.copyError("plays differently from the original");
    for (const { name, next } of this.rules.copy ? [] : copied) {
      const twin = replayed.find((move) => move.name === name)?.next.state;
      this.constants.learn(next.state, twin, { areCopies: false });
      next.source = undefined;
    }
    return copied;
  }

  /** Plays a search's last route again without a copy, so that its answer is one that the real game agrees with. */
  confirm() {
    const position = this.#lastPosition;
    if (position?.route !== undefined) this.#keepingLevel(() => this.#rebuild(position));
  }

  /** @param {unknown} state */
  copy(state) {
    return this.rules.copy ? this.rules.copy(state, this.level) : deepCopy(state, this.constants);
  }

  /**
   * @param {string} fault
   * @param {unknown} [cause]
   */
  copyError(fault, cause) {
    const cure = this.rules.copy ? "`copy` must copy all that `step` uses" : "export `copy(state)`";
    const help = `a copy cannot take along a closure, a private field or a global: ${cure}, or ${USE_REPLAY}`;
    return Object.assign(new MisuseError(`a copy of the state ${fault}`, help), { cause });
  }

  /** @type {(parent: Position) => Successor[]} */
  #byReplay(parent) {
    const first = this.#rebuild(parent);
    const stateFor = (/** @type {number} */ index) => (index === 0 ? first : this.#rebuild(parent));
    return this.#inputs(first).flatMap((input, index) => this.#play(parent, stateFor(index), input));
  }

  /** @param {Position} position */
  #rebuild({ route, key }) {
    const state = this.restart();
    for (const input of inputsOf(route ?? null)) this.#step(state, input);
    if (this.key(state) === key) return state;
    const help = "`start` must reset everything that play depends on, and play must not depend on chance or the clock";
    const also = this.rules.replay ? "" : `; if it depends on a global, ${USE_REPLAY}`;
    throw new MisuseError("the same inputs led to another position the second time", help + also);
  }

  /** @type {(parent: Position) => Successor[]} */
  #byCopy(parent) {
    const isRepeatable = this.#repeatLastStep(parent);
    let successors;
    try {
      successors = this.#inputs(parent.state).flatMap((input) => this.#play(parent, this.copy(parent.state), input));
    } catch (thrown) {
      if (parent.route === undefined) throw thrown;
      // If the original throws too, that is the error to report.
      this.#keepingLevel(() => this.#byReplay(parent));
      throw this.copyError(`fails where the original does not (${textOf(thrown)})`, thrown);
    }
    if (!isRepeatable) throw this.copyError("plays differently the second time");
    if (this.key(parent.state) === parent.key) return successors;
    throw this.copyError("shares a part with the original, so `step` changed both");
  }

  /**
   * Makes a state a second time before it is copied, to learn any constant that its last step has put into it. Returns
   * whether the result was the same.
   * @param {Position} position
   */
  #repeatLastStep(position) {
    const { source, state, key } = position;
    if (source === undefined) return true;
    position.source = undefined;
    const twin = this.copy(source.state);
    this.#step(twin, source.input);
    this.constants.learn(state, twin, { areCopies: true });
    return this.key(twin) === key;
  }

  /**
   * Replays get levels of their own. Afterwards, the copies get back the level that they have had so far.
   * @type {<T>(replay: () => T) => T}
   */
  #keepingLevel(replay) {
    const { level } = this;
    const result = replay();
    this.level = level;
    return result;
  }

  /**
   * Plays an input on a state that equals the parent's. The list has no successor if the input is illegal. An input
   * that leaves the key as it was is listed, since it may show the search that the key omits something.
   * @type {(parent: Position, state: unknown, input: string) => Successor[]}
   */
  #play(parent, state, input) {
    const result = this.#step(state, input);
    if (result === false) return [];
    const next = this.observe(state);
    if (next.key === parent.key) checkNoNewState(result, state, (one) => this.key(one));
    if (parent.route !== undefined) next.route = { input, before: parent.route };
    if (this.rules.replay) next.state = undefined;
    else if (!this.rules.copy) next.source = { state: parent.state, input };
    if (next.won || !this.#lastPosition?.won) this.#lastPosition = next;
    return [{ name: input, next, cost: 1 }];
  }

  /** @type {(state: unknown, input: string) => unknown} */
  #step(state, input) {
    const result = this.rules.step?.(state, input, this.level);
    checkNoPromise(result, "step");
    return result;
  }

  /** @param {unknown} state */
  #inputs(state) {
    return checkedInputs(this.rules.inputs?.(state, this.level));
  }
}

/** @param {Successor[]} successors */
const summaryOf = (successors) =>
  successors.map(({ name, next }) => `${name} ${next.won} ${next.key}`).sort().join("\n");

/** @param {Route} route */
function inputsOf(route) {
  const inputs = [];
  for (let last = route; last !== null; last = last.before) inputs.push(last.input);
  return inputs.reverse();
}
