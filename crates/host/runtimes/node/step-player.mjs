// Plays a level by a module that exports `inputs` and `step`.
//
// A state comes about in one of two ways. *By replay*, the host calls `start` and then steps that one state through
// the inputs, as a player would. *By copy*, it steps a copy of the parent's state. Replay is the reference: a module
// that does not ask for it gets copies, and a sample of those is compared with replays.

import { checkedInputs, checkNoNewState } from "./answers.mjs";
import { forgetParts } from "./audit-key.mjs";
import { Copier, reachableObjects } from "./copy.mjs";
import { firstDifference } from "./describe.mjs";
import { inspecting } from "./level.mjs";
import { MisuseError, show } from "./misuse.mjs";
import { warn } from "./pipes.mjs";
import { ReplayedUses } from "./replayed-uses.mjs";
import { stopwatch } from "./stopwatch.mjs";
import { callToRest, hasEndlessLoops, LOOP_FRAMES } from "./timers.mjs";

/** @typedef {import("./reply.mjs").Reply} Reply */
/** @typedef {{input: string, before?: Route, length: number}} Route The inputs to a position, from the last back. */
/**
 * @typedef {import("./observer.mjs").Position & {ownKey: string, route?: Route, source?: Source}} Position
 *   `source` is there until the position's constants have been learned.
 */
/** @typedef {{state: unknown, parts: object[]}} Source The parent's state, and the objects of the copy of it. */
/** @typedef {{wasWon: boolean, keyBeforePause?: string}} SeenBeforeTimers */
/** @typedef {[input: string, next: Position]} Successor */

const USE_REPLAY =
  "a copy cannot take along a closure, a private field or a global: export `replay = true` and a `key`, so that each " +
  "state is rebuilt from `start`";
const RESET_IN_START =
  "`start` must reset everything that play depends on, and play must not depend on chance or the clock";
const FALSE_AFTER_CHANGE =
  "`step` returned false after it had changed the key, and the search took that input for illegal; if the game's " +
  "result means something else, do not return it";
const SLOW_TIMER =
  "a timer of over a second changed the key, and the search waits for every timer; if a player can move before it " +
  "runs, have the module replace the function that it calls";
const MAX_ANIMATION_DELAY_MS = 1000;

// Comparing one move with a replay costs a step for each input on the way there. The player has credit for so many
// steps at first, which covers a small level, and earns more with each expansion.
const FIRST_CREDIT = 30_000;
const CREDIT_PER_EXPANSION = 2;
/** Calling `start` counts as this many steps. */
const COST_OF_START = 10;

export class StepPlayer {
  /**
   * The objects that are not part of any one state, such as the game's tile types. Two states that were built
   * separately can share nothing else. They are not copied, since the game may compare them by identity.
   * @type {Set<object>}
   */
  #constants = new Set();
  #credit = FIRST_CREDIT;
  /** The frames that endless loops get after each input of a rebuild. It rises until rebuilds come out right. */
  #rebuildFrames = 2;
  /** Whether a timer has turned a won state into one that is not won. */
  hasUndoneWin = false;

  /**
   * @param {import("./observer.mjs").Observer} observer
   * @param {(frames?: number) => Promise<unknown>} restart calls `start` again, on a fresh level that it gives to the
   *   observer
   */
  constructor(observer, restart) {
    this.observer = observer;
    this.rules = observer.rules;
    this.restart = restart;
  }

  /** @type {(state: unknown) => Promise<Position>} */
  async first(state) {
    // A later request may ask for keys to be compared with those of these first states, which may be gone by then.
    this.observer.isExact = this.rules.key !== undefined && !this.observer.isAudit;
    if (this.rules.replay) return this.#observe(state, undefined);
    if (typeof state !== "object" || state === null || isEmpty(state)) {
      throw new MisuseError(`\`step\` must change its state, and ${show(state)} has nothing to change`, USE_REPLAY);
    }
    const first = this.#observe(state, undefined);
    const second = await this.restart();
    if (this.observer.ownKey(second) !== first.ownKey) {
      const field = inspecting(firstDifference)(state, second);
      const message = `\`start\` gave another position the second time${field ? `, with another \`${field}\`` : ""}`;
      const help = "export a `key` that leaves out any id, time or random decoration";
      throw new MisuseError(message, `${help}; ${RESET_IN_START}`);
    }
    // A game that has one object for its state resets that object in each `start`, so the first position needs a copy.
    if (second === state) return { ...first, state: this.#copy(state, this.#copier(state)) };
    this.#learnConstants(state, second);
    return { ...first, state: second };
  }

  /**
   * Adds a position's moves to the reply, and returns how many were omitted as repeats.
   * @type {(parent: any, reply: Reply, paid: number | null, only?: string[]) => Promise<number>}
   */
  async expand(parent, reply, paid, only) {
    let omitted = 0;
    const successors = this.rules.replay ? this.#byReplay(parent, only) : this.#byCheckedCopy(parent, only);
    for (const [input, next] of await successors) {
      // An input that leaves the key as it was is always sent, since it may show that the key omits something.
      const mayShowOmission = next.key === parent.key && !this.observer.isAudit;
      if (mayShowOmission || reply.isWanted(next.key, paid, 1)) reply.add(input, next, 1);
      else omitted += 1;
    }
    return omitted;
  }

  /**
   * Plays the inputs with these names, and adds each to the reply. Stops before an input that is no move.
   * @type {(start: any, names: string[], reply: Reply) => Promise<void>}
   */
  async follow(start, names, reply) {
    /** @type {Position[]} */
    const played = [start];
    for (const name of names) {
      const parent = played[played.length - 1];
      const [move] = this.rules.replay ? await this.#inPlace(parent, name) : await this.#byCopy(parent, [name]);
      if (move === undefined || (move[1].key === parent.key && !this.observer.isAudit)) break;
      played.push(move[1]);
      reply.add(name, move[1], 1);
    }
    if (this.rules.replay || names.length === 0) return;
    // The route is played again without a copy, so that a solution is one that the real game accepts.
    await this.#whileReplaying(async () => {
      const state = await this.restart();
      for (const [index, expected] of played.slice(1).entries()) {
        const isLegal = (await this.#call(state, names[index])) !== false;
        const isSame = this.observer.ownKey(state) === expected.ownKey && this.observer.won(state) === expected.won;
        if (!isLegal || !isSame) throw this.#copyError(`plays ${show(names[index])} differently from the original`);
      }
    });
  }

  /** @type {(parent: Position, input: string) => Promise<Successor[]>} */
  async #inPlace(parent, input) {
    // `uses` needs the state from before the move too, which a move in place would destroy.
    if (this.observer.uses) return this.#byReplay(parent, [input]);
    if (this.#inputs(parent.state, [input]).length === 0) return [];
    const move = await this.#play(parent, parent.state, input);
    return move ? [move] : [];
  }

  /** @type {(parent: Position, only?: string[]) => Promise<Successor[]>} */
  async #byReplay(parent, only) {
    const successors = [];
    const first = await this.#rebuild(parent);
    for (const [index, input] of this.#inputs(first, only).entries()) {
      const move = await this.#play(parent, index === 0 ? first : await this.#rebuild(parent), input);
      if (move) successors.push(move);
    }
    if (this.observer.uses) {
      const call = async (/** @type {unknown} */ state, /** @type {string} */ input) => this.#call(state, input);
      await new ReplayedUses(this.observer, this.#rebuild.bind(this), call).addTo(parent, successors);
    }
    return successors;
  }

  /**
   * Endless loops take most of a page's time, so they get fewer frames on the way. That is as sound as the key is,
   * because they get all their frames after the last input, and the state must then have the position's key.
   * @type {(position: Position) => Promise<unknown>}
   */
  async #rebuild(position) {
    const inputs = inputsOf(position.route);
    const frames = hasEndlessLoops() && inputs.length > 0 ? this.#rebuildFrames : LOOP_FRAMES;
    const state = await this.restart(frames);
    for (let index = 0; index < inputs.length; index += 1) {
      const result = this.#call(state, inputs[index], { frames: index + 1 < inputs.length ? frames : LOOP_FRAMES });
      if (result instanceof Promise) await result;
    }
    if (this.observer.ownKey(state) === position.ownKey) return state;
    if (frames < LOOP_FRAMES) {
      this.#rebuildFrames = Math.min(2 * frames, LOOP_FRAMES);
      return this.#rebuild(position);
    }
    const help = this.rules.replay ? RESET_IN_START : `${RESET_IN_START}; also, ${USE_REPLAY}`;
    throw new MisuseError("the same inputs led to another position the second time", help);
  }

  /** @type {(parent: Position, only?: string[]) => Promise<Successor[]>} */
  async #byCopy(parent, only) {
    const successors = [];
    try {
      const inputs = this.#inputs(parent.state, only);
      let copier = this.#copier(parent.state);
      if (copier && hasNewPart(parent, copier) && (await this.#repeatLastStep(parent))) {
        copier = this.#copier(parent.state);
      }
      parent.source = undefined;
      for (const input of inputs) {
        const played = this.#play(parent, this.#copy(parent.state, copier), input);
        const move = played instanceof Promise ? await played : played;
        if (move === undefined) continue;
        if (this.observer.uses) move[1].uses = this.observer.mechanics(parent.state, input, move[1].state);
        move[1].source = copier && { state: parent.state, parts: copier.lastCopy };
        successors.push(move);
      }
      if (this.observer.ownKey(parent.state) === parent.ownKey) return successors;
    } catch (error) {
      // If the original throws too, that is the error to report.
      await this.#whileReplaying(() => this.#byReplay(parent));
      const message = error instanceof Error ? error.message : show(error);
      throw this.#copyError(`fails where the original does not (${message})`);
    }
    throw this.#copyError("shares a part with the original, so `step` changed both");
  }

  /**
   * Makes a state a second time before it is copied, to learn any constant that its last input has put into it.
   * Returns whether there was one.
   * @param {Position} position
   */
  async #repeatLastStep({ source, route, state }) {
    if (source === undefined || route === undefined) return false;
    const knownBefore = this.#constants.size;
    const twin = this.#copy(source.state, this.#copier(source.state));
    await this.#call(twin, route.input);
    this.#learnConstants(state, twin);
    return this.#constants.size > knownBefore;
  }

  /** @type {(parent: Position, only?: string[]) => Promise<Successor[]>} */
  async #byCheckedCopy(parent, only) {
    // Only a handover names its inputs, and the process that first played them has sampled them.
    if (only) return this.#byCopy(parent, only);
    this.#credit += CREDIT_PER_EXPANSION;
    const copied = await this.#byCopy(parent);
    if (this.observer.isAudit || this.#credit < 0) return copied;
    this.#credit -= Math.max(copied.length, 1) * (lengthOf(parent.route) + COST_OF_START);
    const replayed = await this.#whileReplaying(() => this.#byReplay(parent));
    const summary = (/** @type {Successor[]} */ all) =>
      all.map(([input, next]) => `${input} ${next.won} ${next.uses} ${next.key}`);
    if (summary(copied).sort().join("\n") !== summary(replayed).sort().join("\n")) {
      throw this.#copyError("plays differently from the original");
    }
    return copied;
  }

  /**
   * Replays get levels of their own. Afterwards, the copies get back the level that they have had so far.
   * @type {<T>(replay: () => Promise<T>) => Promise<T>}
   */
  async #whileReplaying(replay) {
    const { level } = this.observer;
    const result = await replay();
    this.observer.level = level;
    return result;
  }

  /**
   * Plays an input on a state that equals the parent's. There is no successor if the input is illegal.
   * @type {(parent: Position, state: unknown, input: string) => Successor | undefined | Promise<Successor | undefined>}
   */
  #play(parent, state, input) {
    /** @type {SeenBeforeTimers} */
    const seen = { wasWon: false, keyBeforePause: undefined };
    const beforeTimer = (/** @type {number} */ delay) => {
      seen.wasWon ||= unlessThrows(() => this.observer.won(state)) ?? false;
      if (delay > MAX_ANIMATION_DELAY_MS) seen.keyBeforePause ??= unlessThrows(() => this.observer.ownKey(state));
    };
    const result = this.#call(state, input, { beforeTimer });
    if (!(result instanceof Promise)) return this.#successor(parent, state, input, result, seen);
    return result.then((settled) => this.#successor(parent, state, input, settled, seen));
  }

  /** @type {(parent: Position, state: unknown, input: string, result: unknown, seen: SeenBeforeTimers) => any} */
  #successor(parent, state, input, result, { wasWon, keyBeforePause }) {
    if (result === false) {
      const key = unlessThrows(() => this.observer.ownKey(state)) ?? parent.ownKey;
      if (key !== parent.ownKey) warn(FALSE_AFTER_CHANGE);
      return undefined;
    }
    const next = this.#observe(state, { input, before: parent.route, length: lengthOf(parent.route) + 1 });
    if (!wasWon && (keyBeforePause ?? next.ownKey) !== next.ownKey) warn(SLOW_TIMER);
    this.hasUndoneWin ||= wasWon && !next.won;
    if (next.ownKey === parent.ownKey) checkNoNewState(result, state, (one) => this.observer.ownKey(one));
    return [input, next];
  }

  /**
   * Returns what `step` returns, or a promise of that if the game has more to run.
   * @type {(state: unknown, input: string, timing?: Parameters<typeof callToRest>[1]) => unknown}
   */
  #call(state, input, timing) {
    return callToRest(() => this.rules.step?.(state, input, this.observer.level), timing);
  }

  /** @type {(state: unknown, route: Route | undefined) => Position} */
  #observe(state, route) {
    const ownKey = this.observer.ownKey(state);
    // The audit key assumes that the objects which it has seen never change, and here they do.
    forgetParts(this.#constants);
    const position = /** @type {Position} */ (this.observer.position(state, this.observer.key(state, ownKey)));
    position.ownKey = ownKey;
    position.route = route;
    return position;
  }

  /** @type {(state: unknown, only?: string[]) => string[]} */
  #inputs(state, only) {
    const inputs = checkedInputs(this.rules.inputs?.(state, this.observer.level));
    return only === undefined ? inputs : inputs.filter((input) => only.includes(input));
  }

  /**
   * Prepares the default copies of a state, unless the module has a `copy` of its own.
   * @param {unknown} state
   */
  #copier(state) {
    const started = stopwatch.start();
    const copier = this.rules.copy ? undefined : new Copier(state, this.#constants);
    stopwatch.stop("copy", started);
    return copier;
  }

  /** @type {(state: unknown, copier: Copier | undefined) => unknown} */
  #copy(state, copier) {
    const started = stopwatch.start();
    const copy = copier ? copier.copy() : this.rules.copy?.(state, this.observer.level);
    stopwatch.stop("copy", started);
    return copy;
  }

  /** @param {string} fault */
  #copyError(fault) {
    const help = this.rules.copy ? `\`copy\` must copy all that \`step\` uses, and ${USE_REPLAY}` : USE_REPLAY;
    return new MisuseError(`a copy of the state ${fault}`, help);
  }

  /** @type {(one: unknown, other: unknown) => void} */
  #learnConstants(one, other) {
    if (this.rules.copy) return;
    const parts = reachableObjects(one, this.#constants);
    for (const part of reachableObjects(other, this.#constants)) if (parts.has(part)) this.#constants.add(part);
  }
}

/**
 * Asks about a state that is in the middle of a move, on which the rules may throw.
 * @type {<T>(ask: () => T) => T | undefined}
 */
function unlessThrows(ask) {
  try {
    return ask();
  } catch {
    return undefined;
  }
}

/**
 * Returns whether the input that made a position has put an object into it, which may be a constant.
 * @type {(position: Position, copier: Copier) => boolean}
 */
function hasNewPart({ source }, { numbers }) {
  return source !== undefined && source.parts.filter((part) => numbers.has(part)).length < numbers.size;
}

/** @param {object} state */
const isEmpty = (state) => Reflect.ownKeys(state).length === 0 && Object.getPrototypeOf(state) === Object.prototype;

/** @param {Route | undefined} route */
const lengthOf = (route) => route?.length ?? 0;

/** @param {Route | undefined} route */
function inputsOf(route) {
  const inputs = [];
  for (let last = route; last; last = last.before) inputs.push(last.input);
  return inputs.reverse();
}
