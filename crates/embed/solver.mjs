// pargate's solver for browsers and Node. Importing it loads pargate.wasm from beside this file.

/**
 * A Sokoban or sliding-tile level, in the form that levels.json uses. Other keys are ignored.
 * @typedef {object} Level
 * @property {string | string[] | string[][] | number[][]} rows
 * @property {"sokoban" | "tiles"} [kind]
 * @property {string | string[] | string[][] | number[][]} [goal] for tiles, the arrangement that wins
 * @property {number} [width] with `edge: "wall"`, the rows are padded with floor to this width
 * @property {number} [height] with `edge: "wall"`, the rows are padded with floor to this height
 * @property {"wall"} [edge] makes the board's edge stop the player, so that the level needs no outer wall
 * @property {boolean} [spare_goals] whether there may be more goals than boxes
 */

/** @typedef {readonly string[]} Position A level's rows at one moment of play. */
/** @typedef {{kind: "sokoban" | "tiles", level: Level, initial: Position}} Board A validated level and its starting position. */
/** @typedef {"left" | "up" | "right" | "down"} Direction The direction in which the player, or a tile board's blank, moves. */
/** @typedef {"solved" | "unsolvable" | "undecided"} Verdict The first two are proved. `undecided` means that the search reached its budget. */
/** @typedef {{depth: number, states: number, players: [number, number][]}} Layer The number of positions at one depth, and the player's `[x, y]` squares in them. */

/**
 * @typedef {object} Hint
 * @property {Verdict} verdict `unsolvable` means that the position is lost
 * @property {number | null} steps the length of a shortest solution from here
 * @property {string | null} move that solution's first step as `l`, `u`, `r` or `d`, in upper case for a push; null if the level is won or not solved
 * @property {Direction | null} direction the direction of that step
 */

/**
 * A hint from `algorithm: "any"`. With the verdict `solvable`, `steps` is null, and `move` starts a solution of
 * `upper_bound` steps that may not be the shortest.
 * @typedef {Omit<Hint, "verdict"> & {verdict: Verdict | "solvable", upper_bound: number | null}} AnyHint
 */

/** @typedef {{metric?: "moves" | "pushes", budget?: number}} HintOptions `budget` is the most work that the search may do. 2,000 units take about a millisecond. */

/** @type {Record<string, Direction>} */
const DIRECTIONS = { l: "left", u: "up", r: "right", d: "down" };

/** The error thrown for an invalid level, position or request, and for a game's own rules that fail. */
export class SolverError extends Error {
  /**
   * @param {string} message
   * @param {string} [code] the kind of error, such as `bad-request`, or `no-player` for an invalid level
   */
  constructor(message, code) {
    super(message);
    this.name = "SolverError";
    this.code = code;
  }
}

/**
 * The functions through which pargate.wasm plays a game's own rules. hints/search.mjs defines them.
 * @type {Record<string, (first: number, second: number) => number | void>}
 */
const callbacks = {};

async function load() {
  const url = new URL("pargate.wasm", import.meta.url);
  // Node cannot fetch a `file:` URL. The module's name is in a variable so that bundlers do not try to resolve it.
  const fsModule = "node:fs/promises";
  const isFile = url.protocol === "file:";
  const bytes = isFile ? await (await import(fsModule)).readFile(url) : await (await fetch(url)).arrayBuffer();
  /** @type {(name: string) => [string, (typeof callbacks)[string]]} */
  const forward = (name) => [name, (first, second) => callbacks[name](first, second)];
  const rules = Object.fromEntries(["expand", "describe", "write_key", "release"].map(forward));
  const { exports } = await WebAssembly.instantiate(await WebAssembly.compile(bytes), { rules });
  return /** @type {{memory: WebAssembly.Memory} & Record<`pargate_${string}`, (...values: number[]) => number>} */ (exports);
}

const wasm = await load();
/**
 * This is not part of the API. It lets hints/search.mjs share the instance, while this file imports nothing.
 * @type {any}
 */
export const _internal = { wasm, callbacks, replyAt };
const mainSession = wasm.pargate_open();
/**
 * A stack of the sessions that are free for hints. Each running hint takes its own session. The top one was used last,
 * so it remembers the latest solution.
 */
const idleSessions = [wasm.pargate_open()];
/** Closes the session of a hint that is garbage-collected while it is still running. */
const abandonedHints = new FinalizationRegistry((/** @type {number} */ session) => wasm.pargate_close(session));

/**
 * Sends a request to the solver and returns its reply. Throws a `SolverError` if the reply is an error.
 * @param {object} request
 * @param {number} [session]
 * @returns {any}
 */
function call(request, session = mainSession) {
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  // WebAssembly returns addresses as signed integers, so `>>> 0` makes them unsigned. Each view of the memory is
  // created after the call before it, because a call may grow the memory and so detach older views.
  const buffer = wasm.pargate_buffer(session, bytes.length + 1) >>> 0;
  if (buffer === 0) throw new SolverError("the request does not fit in memory", "bad-request");
  new Uint8Array(wasm.memory.buffer, buffer).set(bytes);
  const reply = replyAt(wasm.pargate_call(session, buffer));
  if (reply.error) throw new SolverError(reply.error, reply.code);
  return reply;
}

/**
 * Parses the NUL-terminated JSON at an address.
 * @param {number} address
 * @returns {any}
 */
function replyAt(address) {
  const rest = new Uint8Array(wasm.memory.buffer, address >>> 0);
  return JSON.parse(new TextDecoder().decode(rest.subarray(0, rest.indexOf(0))));
}

/**
 * Rounds a budget or a slice down to a safe integer, so that callers can pass `Infinity` or `1e5 / 3`.
 * @param {number} [work]
 */
function wholeWork(work) {
  if (work === undefined || work === null) return undefined;
  return Math.min(Math.floor(work), Number.MAX_SAFE_INTEGER);
}

/**
 * Validates a level, and returns the board that the other functions take.
 * @param {Level} level
 * @returns {Board}
 * @throws {SolverError} if it is not a valid level
 */
export function parseBoard(level) {
  const { kind, rows, goal, width, height, edge, spare_goals } = level ?? {};
  const copy = JSON.parse(JSON.stringify({ kind, rows, goal, width, height, edge, spare_goals }));
  const parsed = call({ op: "board", level: copy });
  return { kind: parsed.kind, level: { ...copy, kind: parsed.kind, rows: parsed.rows }, initial: Object.freeze(parsed.rows) };
}

/**
 * Returns the position after one step, played by the solver's rules.
 * @param {Board} board
 * @param {Position} position
 * @param {Direction} direction
 * @returns {Position | null} null if the step is blocked
 */
export function move(board, position, direction) {
  const letter = Object.keys(DIRECTIONS).find((letter) => DIRECTIONS[letter] === direction);
  if (!letter) throw new SolverError(`${direction} is not a direction`, "bad-moves");
  try {
    return call({ op: "board", level: board.level, position, after: letter }).rows;
  } catch (error) {
    if (error instanceof SolverError && error.code === "blocked") return null;
    throw error;
  }
}

/**
 * Returns whether the level is won in this position.
 * @param {Board} board
 * @param {Position} position
 * @returns {boolean}
 */
export function isWon(board, position) {
  return call({ op: "board", level: board.level, position }).won;
}

/**
 * Runs a plain breadth-first search with nothing pruned, and returns its layers, for showing how the search works.
 * `steps` is -1 if no solution was found. The level is then unsolvable, unless `budgetExceeded` is true.
 * @param {Board} board
 * @param {Position} position
 * @param {number} [budget] the work allowed; the default is 5,000,000
 * @returns {{steps: number, path: Direction[], visited: number, layers: Layer[], budgetExceeded: boolean}}
 */
export function solveBoard(board, position, budget) {
  const { verdict, steps, solution, visited, layers } = call({ op: "trace", level: board.level, position, budget: wholeWork(budget) });
  const path = [...(solution ?? "")].map((letter) => DIRECTIONS[letter.toLowerCase()]);
  return { steps: steps ?? -1, path, visited, layers, budgetExceeded: verdict === "undecided" };
}

/**
 * Searches for a shortest solution, and returns the same result as `pargate solve`.
 * @template {"auto" | "any" | "bfs" | "astar"} [A="auto"]
 * @param {Board} board
 * @param {Position} position
 * @param {{algorithm?: A, metric?: "moves" | "pushes", budget?: number}} [options]
 * @returns {{verdict: A extends "any" ? Verdict | "solvable" : Verdict, steps: number | null, lower_bound: number | null, upper_bound: number | null, solution: string | null, work: number, visited: number}}
 */
export function solve(board, position, { algorithm, metric, budget } = {}) {
  return call({ op: "solve", level: board.level, position, algorithm, metric, budget: wholeWork(budget) });
}

/**
 * Starts a hint search that runs one slice at a time, so that it need not block a frame. The last solution is
 * remembered, so following the hints, or undoing along them, needs no further search.
 * @template {"auto" | "any"} [A="auto"]
 * @param {Board} board
 * @param {Position} position
 * @param {HintOptions & {algorithm?: A}} [options] the default budget is 500,000, or 5,000,000 with `any`, which
 *   gives a winning move even if the level is too hard to solve optimally
 * @returns {{step: (slice?: number) => (A extends "any" ? AnyHint : Hint) | null, cancel: () => void}} `step` runs one slice, which
 *   by default takes about a millisecond on a board of ordinary size. It returns null until the hint is ready, and always
 *   returns null after `cancel`
 */
export function startHint(board, position, { algorithm, metric, budget } = {}) {
  const request = { op: "hint", level: board.level, position: position.slice(), algorithm, metric, budget: wholeWork(budget) };
  const session = idleSessions.pop() ?? wasm.pargate_open();
  let isRunning = true;
  /** @type {(A extends "any" ? AnyHint : Hint) | null} */
  let found = null;
  const stop = () => {
    if (!isRunning) return;
    isRunning = false;
    call({ op: "cancel" }, session);
    abandonedHints.unregister(request);
    idleSessions.push(session);
  };
  abandonedHints.register(request, session, request);
  return {
    step(slice = 1000) {
      if (!isRunning) return found;
      const reply = call({ ...request, slice: wholeWork(slice) }, session);
      if (reply.verdict === "searching") return null;
      stop();
      found = { ...reply, direction: DIRECTIONS[reply.move?.toLowerCase()] ?? null };
      return found;
    },
    cancel() {
      stop();
      found = null;
    },
  };
}

/**
 * Returns the hint in one call, which blocks until the search ends.
 * @template {"auto" | "any"} [A="auto"]
 * @param {Board} board
 * @param {Position} position
 * @param {HintOptions & {algorithm?: A}} [options]
 * @returns {A extends "any" ? AnyHint : Hint}
 */
export function hint(board, position, options) {
  return /** @type {A extends "any" ? AnyHint : Hint} */ (startHint(board, position, options).step(Infinity));
}
