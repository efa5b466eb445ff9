// Answers the gate's requests.

import { types } from "node:util";
import { beginAudit } from "./audit-key.mjs";
import { errorReply } from "./errors.mjs";
import { build } from "./level.mjs";
import { MisuseError, show } from "./misuse.mjs";
import { MovesPlayer } from "./moves-player.mjs";
import { Observer } from "./observer.mjs";
import { Reply } from "./reply.mjs";
import { StepPlayer } from "./step-player.mjs";
import { stopwatch } from "./stopwatch.mjs";
import { conversionCount, resetLoopGuard } from "./stubs.mjs";
import { dropRepeatedLoops, hasTimers, settle, throwIfRejected } from "./timers.mjs";
import { hasLocalTokens } from "./tokens.mjs";

/** @typedef {import("./observer.mjs").Position} Position */
/**
 * @typedef {object} PlayRequest
 * @property {unknown} level
 * @property {unknown} [typed]
 * @property {number} [place]
 * @property {string[]} moves
 * @property {boolean} key
 * @property {boolean} bound
 * @property {boolean} draw
 * @property {boolean} [estimate]
 * @property {boolean} [uses]
 * @property {boolean} [describe]
 * @property {boolean} [relative]
 */
/**
 * @typedef {object} ExpandRequest
 * @property {[number, number][]} keep
 * @property {number[]} slots
 * @property {(number | null)[]} paid
 * @property {boolean} [compare]
 * @property {boolean} [timed]
 * @property {string[][]} [only]
 */
/** @typedef {{op: "levels", lookup?: string[]}} LevelsRequest */
/** @typedef {LevelsRequest | {op: "play"} & PlayRequest | {op: "expand"} & ExpandRequest} Request */

/**
 * The limit on the keys that are remembered as sent. Forgetting them only means that some moves are sent again, which
 * takes less time than the cache misses of a larger Map.
 */
const MAX_SENT_KEYS = 50_000;

const COPY_LEVEL = "the game has changed a level that `levels()` returned, so have `start` give it a copy to play on";
const UNDONE_WIN =
  "`won` was true until a timer ran; if that timer goes on to the next level, have the module replace the function " +
  "that it calls, as in `nextLevel = () => {}`";

export class Server {
  /** @type {{level: unknown, json: string}[] | undefined} The result of `levels`, once it has been called. */
  #listedLevels;
  /** @type {MovesPlayer | StepPlayer | undefined} The player of the last `play` request. */
  #player;
  #reply = new Reply(new Map());
  /** @type {Position[]} The positions that the gate has asked to keep, by slot. */
  #kept = [];
  /** @type {number | undefined} How many slots of an `expand` request are done. */
  #slotsDone;

  /** @param {import("./rules.mjs").Rules} rules */
  constructor(rules) {
    this.rules = rules;
  }

  /** The number of moves or slots of this request that are done, which an error reports as `at`. */
  get progress() {
    return this.#slotsDone ?? Math.max(this.#reply.positions.length - 1, 0);
  }

  /** @param {Request} request */
  async answer(request) {
    try {
      if (request.op === "levels") return await this.#listLevels(request);
      const reply = await (request.op === "play" ? this.#play(request) : this.#expand(request));
      if (hasTimers()) await throwIfRejected();
      return reply;
    } catch (thrown) {
      const reply = { ...errorReply(thrown, this.rules), at: this.progress };
      return this.#hasChangedListedLevel() ? { ...reply, help: COPY_LEVEL } : reply;
    }
  }

  #hasChangedListedLevel() {
    try {
      return this.#listedLevels?.some(({ level, json }) => JSON.stringify(level, toJson) !== json);
    } catch {
      return true;
    }
  }

  /** @param {LevelsRequest} request */
  async #listLevels({ lookup }) {
    const listed = await this.#levels();
    const levels = listed.map(({ json }) => JSON.parse(json));
    return { levels, looked_up: lookup && listed.map(({ level }) => namesAt(level, lookup)) };
  }

  async #levels() {
    if (this.#listedLevels) return this.#listedLevels;
    const levels = /** @type {Iterable<unknown>} */ (await this.rules.levels?.());
    if (typeof levels !== "object" || typeof levels?.[Symbol.iterator] !== "function") {
      throw new MisuseError(`\`levels\` must return a list, and returned ${show(levels)}`);
    }
    this.#listedLevels = Array.from(levels, (level) => ({ level, json: JSON.stringify(level, toJson) ?? "null" }));
    return this.#listedLevels;
  }

  /**
   * Returns a function that gives the level to play. One from a file is new each time, since a game may play on the
   * level itself. One from `levels` is the module's original object, since JSON may have lost part of it.
   * @type {(request: PlayRequest) => Promise<() => unknown>}
   */
  async #levelSource({ level, typed, place }) {
    if (place === undefined && typed !== undefined) return () => build(typed);
    if (place === undefined) return this.rules.step ? copier(level) : () => level;
    const own = (await this.#levels())[place];
    if (own?.json !== JSON.stringify(level)) throw new MisuseError("`levels` answered differently the second time");
    return () => own.level;
  }

  /** @param {PlayRequest} request */
  async #play(request) {
    this.#slotsDone = undefined;
    this.#kept = [];
    this.#reply = new Reply(new Map());
    const observer = new Observer(this.rules, request);
    observer.draws = request.draw;
    observer.describes = request.describe ?? false;
    const newLevel = await this.#levelSource(request);
    /** @param {number} [frames] */
    const start = async (frames) => {
      resetLoopGuard();
      if (hasTimers()) dropRepeatedLoops();
      observer.level = newLevel();
      const state = this.rules.start(observer.level);
      return hasTimers() ? settle(state, { frames }) : state;
    };

    const conversionsBefore = conversionCount();
    let state;
    try {
      state = await start();
    } catch (thrown) {
      // An error that a stub may have caused says nothing about the level.
      if (conversionCount() > conversionsBefore) throw thrown;
      return { ...errorReply(thrown, this.rules), at: 0, refused: true };
    }
    // Under `replay`, the game may keep its whole state to itself.
    if (state === undefined && !this.rules.replay) {
      throw new MisuseError("`start` must return the first state, and returned undefined");
    }

    // An audit or a replay needs no probes, because the main search has made them.
    const probes = !observer.isAudit && request.moves.length === 0;
    const player = this.rules.step ? new StepPlayer(observer, start) : new MovesPlayer(observer, probes);
    this.#player = player;
    beginAudit(this.rules.step ? undefined : state);
    const first = await player.first(state);
    this.#reply.add("", first, 1);
    await player.follow(first, request.moves, this.#reply);
    if (hasTimers() && !this.rules.step) await settle(undefined);
    const columns = this.#reply.columns(observer);
    observer.draws = false;
    observer.describes = false;
    return columns;
  }

  /** @param {ExpandRequest} request */
  async #expand({ keep, slots, paid, compare = false, timed = false, only }) {
    const player = /** @type {MovesPlayer | StepPlayer} */ (this.#player);
    const { positions, sentCosts } = this.#reply;
    for (const [place, slot] of keep) this.#kept[slot] = positions[place];
    if (sentCosts.size > MAX_SENT_KEYS) sentCosts.clear();
    const reply = new Reply(sentCosts);
    this.#reply = reply;
    player.observer.isExact = compare;
    stopwatch.reset(timed);
    const counts = [];
    const omitted = [];
    for (let index = 0; index < slots.length; index += 1) {
      this.#slotsDone = index;
      resetLoopGuard();
      const first = reply.positions.length;
      const pending = player.expand(this.#kept[slots[index]], reply, paid[index], only?.[index]);
      // An `await` for each state would slow down a fast module that needs none.
      omitted.push(typeof pending === "number" ? pending : await pending);
      counts.push(reply.positions.length - first);
      if (hasTimers() && !this.rules.step) await settle(undefined);
    }
    const advice = player instanceof StepPlayer && player.hasUndoneWin ? UNDONE_WIN : undefined;
    const notes = { exact: player.observer.isExact, advice, seconds: stopwatch.seconds(), local: hasLocalTokens() };
    return { ...reply.columns(player.observer), counts, omitted, ...notes };
  }
}

/**
 * Returns the string or the strings at a path in a level, `null` if nothing is there, and `true` for any other value.
 * @type {(level: any, path: string[]) => string | string[] | true | null}
 */
function namesAt(level, path) {
  const value = path.reduce((part, step) => (part instanceof Map ? part.get(step) : part?.[step]), level) ?? null;
  if (value === null || typeof value === "string") return value;
  const items = typeof value[Symbol.iterator] === "function" ? [...value] : [value];
  return items.every((item) => typeof item === "string") ? items : true;
}

/**
 * Returns a function that copies a JSON value. Parsing is several times as fast as a general copy.
 * @param {unknown} json
 */
function copier(json) {
  const text = JSON.stringify(json);
  return () => JSON.parse(text);
}

/**
 * A replacer for `JSON.stringify` that converts the values which JSON would reject or write as empty.
 * @type {(key: string, value: unknown) => unknown}
 */
function toJson(_, value) {
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set || types.isTypedArray(value)) return [...value];
  return typeof value === "bigint" ? String(value) : value;
}
