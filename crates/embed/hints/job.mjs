// The stages of one hint, as a generator that pauses every few moves.
//
// A hint from a list of moves rebuilds the position and searches, as the gate would. So does one from a state under
// `moves`, which never changes that state.
//
// Under `step`, the search needs a copy of the player's state, and no replay can check that copy. So the *survey* comes
// first: a search from the level's start, on states of its own, where copies can be compared with replays. It detects
// what a copy loses before the player's state is at risk, and it learns which of that state's parts are constants.
// If a search shows later that a copied part is a constant after all, the hint starts again from a better copy.

import { MisuseError } from "../../host/runtimes/node/misuse.mjs";
import { PASS_MOVES } from "./errors.mjs";
import { MovesPlayer } from "./player.mjs";
import { Game, Search } from "./search.mjs";
import { Snapshot } from "./snapshot.mjs";
import { StepPlayer } from "./step-player.mjs";

/** @import { Position } from "./player.mjs" */
/** @import { Goal, Hint } from "./search.mjs" */
/** @typedef {{state: unknown} | {moves: readonly string[]}} Origin */
/**
 * What the hints for one level share.
 * @typedef {object} SharedLevel
 * @property {import("../../host/runtimes/node/rules.mjs").Rules} rules
 * @property {unknown} level
 * @property {() => unknown} newLevel
 * @property {import("./constants.mjs").Constants} constants
 * @property {"none" | "part" | "whole"} surveyed how much of the level a survey has covered
 */

/** The generator pauses after about this many moves. */
const MOVES_PER_PAUSE = 16;
/** A level's first survey tries at least this many moves, if there are so many. */
const MIN_SURVEY_MOVES = 1000;

/** @type {object | undefined} The token of the last job that called `start`. A module may keep its level to itself. */
let lastStarted;

export class Job {
  /** The number of moves tried so far, with one more for each expansion so that a dead end counts too. */
  work = 0;
  #token = {};
  /** @type {Search | undefined} */
  #surveySearch;
  /** Whether a survey has reached the player's position, and so knows every constant that bears on it. */
  #hasMetPlayer = false;
  /** @type {{state: unknown, key: string} | undefined} The player's state, if the hint is from one. */
  #live;
  /** @type {unknown} The copy that the module's own `copy` made of that state. */
  #ownCopy;
  #snapshot;
  #stages;

  /**
   * @param {SharedLevel} shared
   * @param {Origin} origin
   * @param {Goal} goal
   * @param {() => Search} takeSearch
   */
  constructor(shared, origin, goal, takeSearch) {
    const { rules, level, newLevel, constants } = shared;
    this.shared = shared;
    this.goal = goal;
    this.player = rules.step ? new StepPlayer(rules, newLevel, constants) : new MovesPlayer(rules, newLevel);
    this.player.usesEstimate = goal.acceptsAny;
    this.#snapshot = new Snapshot(["state" in origin ? origin.state : undefined, level]);
    if ("state" in origin) this.#snapshot.during(() => this.#readState(origin.state));
    this.#stages = "state" in origin ? this.#fromState() : this.#fromMoves([...origin.moves]);
    this.search = takeSearch();
  }

  /**
   * Works until there is a hint or `shouldPause` returns true.
   * @type {(shouldPause: () => boolean) => Hint | null}
   */
  run(shouldPause) {
    return this.#snapshot.during(() => {
      if (lastStarted !== this.#token && this.player.level !== undefined) this.#restart(this.#live?.state);
      lastStarted = this.#token;
      const keyBefore = this.#live && this.player.key(this.#live.state);
      if (keyBefore !== this.#live?.key && !this.shared.rules.copy) {
        const help = `pass a copy of the state, or ${PASS_MOVES}`;
        throw new MisuseError("the player's state has changed in a part that a hint cannot see", help);
      }
      let stage = this.#stages.next();
      while (!stage.done && !shouldPause()) stage = this.#stages.next();
      if (keyBefore === (this.#live && this.player.key(this.#live.state))) return stage.done ? stage.value : null;
      const help = `\`start\` and \`step\` must share no changing part with it; otherwise ${PASS_MOVES}`;
      throw new MisuseError("the search reached the player's own state", help);
    });
  }

  /** Frees what the job holds in WebAssembly, apart from `search`. */
  closeSurvey() {
    this.#surveySearch?.close();
  }

  /** @param {unknown} state */
  #readState(state) {
    this.#restart(state);
    this.#live = { state, key: this.player.key(state) };
    // The module's own copy may read private fields, which the snapshot cannot keep for later.
    if (this.player instanceof StepPlayer && this.shared.rules.copy) this.#ownCopy = this.player.copy(state);
  }

  /**
   * Calls `start` for whatever the module sets up there, and undoes what that does to the player's state.
   * @param {unknown} state
   */
  #restart(state) {
    const before = new Snapshot([state]);
    lastStarted = this.#token;
    try {
      this.player.restart();
    } finally {
      before.swap();
    }
  }

  /** @type {(moves: string[]) => Generator<void, Hint>} */
  *#fromMoves(moves) {
    const hint = yield* this.#searchFrom(this.player.after(moves));
    if (this.player instanceof StepPlayer) this.player.confirm();
    return hint;
  }

  /** @returns {Generator<void, Hint>} */
  *#fromState() {
    const { player, shared } = this;
    const { state, key } = /** @type {{state: unknown, key: string}} */ (this.#live);
    if (!(player instanceof StepPlayer)) return yield* this.#searchFrom(player.observe(state));
    const remembered = shared.surveyed === "none" ? null : this.#rememberedHint(player, state, key);
    if (remembered) return remembered;
    const minWork = shared.surveyed === "none" ? this.work + MIN_SURVEY_MOVES : 0;
    const canCopy = () => Boolean(shared.rules.copy) || this.#hasMetPlayer || shared.constants.explains(state);
    if (!(yield* this.#survey(player, key, () => this.work >= minWork && canCopy()))) return this.#undecided();
    for (;;) {
      const copiedParts = shared.rules.copy ? [] : [...shared.constants.partsOf(state).keys()];
      const isCopyWrong = () => copiedParts.some((part) => shared.constants.has(part));
      try {
        const hint = yield* this.#searchFrom(this.#copyOf(player, state, key));
        // A copy of a constant can make every input illegal. Only the player's own position shows that none was made.
        const needsProof = hint.verdict === "unsolvable" && copiedParts.length > 1;
        if (needsProof && !(yield* this.#survey(player, key, () => this.#hasMetPlayer))) {
          this.search.cancel();
          return this.#undecided();
        }
        if (!isCopyWrong()) return hint;
      } catch (thrown) {
        if (!isCopyWrong()) throw thrown;
      }
      this.closeSurvey();
      this.search.close();
      this.search = new Search();
    }
  }

  /**
   * Returns the hint if it needs no search, and so no survey either.
   * @type {(player: StepPlayer, state: unknown, key: string) => Hint | null}
   */
  #rememberedHint(player, state, key) {
    let root;
    try {
      root = this.#copyOf(player, state, key);
    } catch {
      // The survey may learn what the copy lacks. If it does not, the same error is thrown after it.
      return null;
    }
    const hint = this.search.advance(this.#gameFrom(root), this.goal, 0);
    if (hint === null) this.search.cancel();
    return hint;
  }

  /** @type {(player: StepPlayer, state: unknown, key: string) => Position} */
  #copyOf(player, state, key) {
    const { rules, constants } = this.shared;
    const closure = rules.copy ? undefined : constants.closureIn(state);
    if (closure !== undefined) {
      const help = `export \`copy(state)\`, or ${PASS_MOVES}`;
      throw new MisuseError(`a copy of the player's state would share its function \`${closure}\``, help);
    }
    const root = player.observe(rules.copy ? this.#ownCopy : player.copy(state));
    if (root.key !== key) throw player.copyError("has another key than the original");
    return root;
  }

  /**
   * Searches from the level's start until `isEnough`, or to the end. Returns false if the budget ends first.
   * @type {(player: StepPlayer, key: string, isEnough: () => boolean) => Generator<void, boolean>}
   */
  *#survey(player, key, isEnough) {
    const { shared } = this;
    const { rules, constants } = shared;
    if (shared.surveyed === "whole" || isEnough()) return true;

    // The search would stop at a win and skip what the bound rules out, and the player may be anywhere.
    const disguise = (/** @type {Position} */ real) => ({ state: real, key: real.key, won: false, bound: 0 });
    const successorsOf = (/** @type {Position} */ disguised) => {
      const parent = /** @type {Position} */ (disguised.state);
      const successors = parent.won ? [] : this.#successors(parent);
      if (!rules.copy && !parent.won) constants.learnPlaces(parent.state);
      this.#hasMetPlayer ||= parent.key === key;
      return successors.map((move) => ({ ...move, next: disguise(move.next) }));
    };
    const game = new Game(disguise(player.after([])), successorsOf, "the level's start");
    const goal = { budget: Math.max(this.goal.budget, MIN_SURVEY_MOVES), acceptsAny: false };
    this.#surveySearch = new Search();
    let end = null;
    while (end === null && !isEnough()) {
      end = this.#surveySearch.advance(game, goal, MOVES_PER_PAUSE);
      yield;
    }
    this.closeSurvey();
    if (shared.surveyed === "none") shared.surveyed = "part";
    if (end?.verdict === "unsolvable") shared.surveyed = "whole";
    return shared.surveyed === "whole" || isEnough();
  }

  /** @type {(root: Position) => Generator<void, Hint>} */
  *#searchFrom(root) {
    const game = this.#gameFrom(root);
    for (;;) {
      const hint = this.search.advance(game, this.goal, MOVES_PER_PAUSE);
      if (hint) return hint;
      yield;
    }
  }

  /** @returns {Hint} */
  #undecided() {
    return { verdict: "undecided", steps: null, move: null, ...(this.goal.acceptsAny && { upper_bound: null }) };
  }

  /** @param {Position} root */
  #gameFrom(root) {
    return new Game(root, (parent) => this.#successors(parent), "the player's position");
  }

  /** @param {Position} parent */
  #successors(parent) {
    const successors = this.player.successors(parent);
    this.work += successors.length + 1;
    return successors;
  }
}
