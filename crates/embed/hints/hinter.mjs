// Gives the hints for one level: checks each request, cuts its work into slices, and keeps the last solution.

import { deepCopy } from "../../host/runtimes/node/copy.mjs";
import { MisuseError, show } from "../../host/runtimes/node/misuse.mjs";
import { rulesOf } from "../../host/runtimes/node/rules.mjs";
import { SolverError } from "../solver.mjs";
import { Constants } from "./constants.mjs";
import { asSolverError, PASS_MOVES } from "./errors.mjs";
import { Job } from "./job.mjs";
import { Search } from "./search.mjs";

/** @import { Origin, SharedLevel } from "./job.mjs" */
/** @import { Hint } from "./search.mjs" */
/** @typedef {{algorithm?: string, budget?: number, restore?: () => void}} Options */

const DEFAULT_BUDGET = 500_000;
const MAX_BUDGET = 50_000_000;
/** One game's moves can take a hundred times as long as another's, so the default slice is a time. */
const DEFAULT_SLICE_MILLISECONDS = 2;
/** A default slice also ends after this many moves, in case the clock is coarse or stopped. */
const MAX_DEFAULT_SLICE = 5000;
/** Nothing can change a frozen part of a level, and the game may compare it by identity, so it is not copied. */
const FROZEN_PARTS = { has: Object.isFrozen };

export class Hinter {
  /** @type {SharedLevel} */
  #shared;
  /** @type {Search | undefined} The search that remembers the latest solution, unless a hint is using it. */
  #idleSearch;

  /**
   * @param {unknown} module
   * @param {unknown} level
   */
  constructor(module, level) {
    try {
      const rules = completeRulesOf(module);
      // As in the gate, `step` may play on a level from a file, and a level from `levels` is the module's own object.
      const isCopied = rules.step && !rules.levels;
      const unplayed = isCopied ? deepCopy(level, FROZEN_PARTS) : level;
      const newLevel = () => (isCopied ? deepCopy(unplayed, FROZEN_PARTS) : level);
      this.#shared = { rules, level, newLevel, constants: new Constants(), surveyed: "none" };
    } catch (thrown) {
      throw asSolverError(thrown);
    }
  }

  /**
   * @param {Origin} origin
   * @param {Options} options
   */
  start(origin, { algorithm = "auto", budget, restore }) {
    checkRequest(origin, restore, this.#shared.rules.replay);
    if (algorithm !== "auto" && algorithm !== "any") {
      throw new SolverError(`the algorithm must be "auto" or "any", and is ${show(algorithm)}`, "bad-request");
    }
    const limit = Math.min(wholeNumber("budget", budget ?? DEFAULT_BUDGET), MAX_BUDGET);
    try {
      const goal = { budget: limit, acceptsAny: algorithm === "any" };
      const job = new Job(this.#shared, origin, goal, () => this.#takeSearch());
      return slicesOf(job, restore, (search, isSolved) => this.#keepSearch(search, isSolved));
    } catch (thrown) {
      throw asSolverError(thrown);
    } finally {
      if ("state" in origin) restore?.();
    }
  }

  #takeSearch() {
    const search = this.#idleSearch ?? new Search();
    this.#idleSearch = undefined;
    return search;
  }

  /** @type {(search: Search, isSolved: boolean) => void} */
  #keepSearch(search, isSolved) {
    if (this.#idleSearch && !isSolved) return search.close();
    this.#idleSearch?.close();
    this.#idleSearch = search;
  }
}

/**
 * @param {Job | undefined} job This is dropped when the hint ends, so that a finished hint holds no state.
 * @param {(() => void) | undefined} restore
 * @param {(search: Search, isSolved: boolean) => void} keepSearch
 */
function slicesOf(job, restore, keepSearch) {
  /** @type {Hint | null} */
  let found = null;
  /** @type {SolverError | undefined} */
  let failure;
  let isInSlice = false;
  let isCancelled = false;

  const finish = () => {
    if (job === undefined) return;
    job.closeSurvey();
    if (!found) job.search.cancel();
    if (failure) job.search.close();
    else keepSearch(job.search, found?.verdict === "solved" || found?.verdict === "solvable");
    job = undefined;
  };

  /** @type {(job: Job, moves: number, deadline: number) => void} */
  const runSlice = (job, moves, deadline) => {
    const lastWork = job.work + moves;
    isInSlice = true;
    try {
      found = job.run(() => isCancelled || job.work >= lastWork || performance.now() >= deadline);
    } catch (thrown) {
      failure = asSolverError(thrown);
    }
    isInSlice = false;
    if (found || failure || isCancelled) finish();
    restore?.();
  };

  return {
    /** @param {number} [slice] */
    step(slice) {
      if (isInSlice) throw new SolverError("the rules called `step` of the hint that is playing them", "bad-request");
      const moves = wholeNumber("slice", slice ?? MAX_DEFAULT_SLICE);
      const milliseconds = slice === undefined ? DEFAULT_SLICE_MILLISECONDS : Infinity;
      if (job) runSlice(job, moves, performance.now() + milliseconds);
      if (isCancelled) return null;
      if (failure) throw failure;
      return found;
    },
    cancel() {
      isCancelled = true;
      // WebAssembly is still using the search if the rules themselves cancel it, so the slice finishes it then.
      if (!isInSlice) finish();
    },
  };
}

/** @param {unknown} module */
function completeRulesOf(module) {
  const rules = rulesOf(module ?? {});
  const required = { "`start`": rules.start, "`won`": rules.won, "`moves` or `step`": rules.moves ?? rules.step };
  const missing = Object.entries(required).flatMap(([name, value]) => (value ? [] : [name]));
  if (missing.length === 0) return rules;
  const help = 'pass all of it, as from `import * as rules from "..."`';
  throw new MisuseError(`the module does not export ${missing.join(", ")}`, help);
}

/** @type {(origin: Origin, restore: unknown, isReplay?: boolean) => void} */
function checkRequest(origin, restore, isReplay) {
  const refuse = (/** @type {string} */ message) => {
    throw new SolverError(message, "bad-request");
  };
  if ("state" in origin) {
    if (isReplay) refuse(`a module with \`replay\` has no state that can be copied; ${PASS_MOVES}`);
    if (origin.state === undefined) refuse("`startHint` needs the player's state, and got undefined");
  } else if (!Array.isArray(origin.moves) || !origin.moves.every((name) => typeof name === "string")) {
    refuse(`\`startHintAfter\` needs a list of move names, and got ${show(origin.moves)}`);
  }
  if (restore !== undefined && typeof restore !== "function") refuse(`\`restore\` is ${show(restore)}, not a function`);
  if (isReplay && !restore) {
    refuse(
      "a search under `replay` plays on the game itself; pass `restore`, a function that puts the game back after " +
        "each slice, or that does nothing if the game is a second one in a Worker",
    );
  }
}

/** @type {(name: string, value: unknown) => number} */
function wholeNumber(name, value) {
  if (typeof value === "number" && value >= 0) return Math.floor(value);
  throw new SolverError(`the ${name} must be a number from 0, and is ${show(value)}`, "bad-request");
}
