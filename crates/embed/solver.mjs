// pargate's solver for browsers and Node. Importing it loads pargate.wasm from beside this file.

/**
 * A level as in levels.json. Other keys are ignored.
 * @typedef {object} Level
 * @property {string | string[] | string[][] | number[][]} rows
 * @property {"sokoban" | "tiles"} [kind]
 * @property {string | string[] | string[][] | number[][]} [goal] for tiles, the arrangement that wins
 * @property {number} [width] where the edge stops the player, floor fills the rows to this width
 * @property {number} [height] and to this height
 * @property {"wall"} [edge] whether the board's edge stops the player
 * @property {boolean} [spare_goals] whether there may be more goals than boxes
 */

/** @typedef {readonly string[]} Position The rows at some point of play. */
/** @typedef {{kind: "sokoban" | "tiles", level: Level, initial: Position}} Board */
/** @typedef {"left" | "up" | "right" | "down"} Direction The way that the player, or the blank, moves. */
/** @typedef {"solved" | "unsolvable" | "undecided"} Verdict */
/** @typedef {{depth: number, states: number, players: [number, number][]}} Layer */

/**
 * @typedef {object} Hint
 * @property {Verdict} verdict `unsolvable` means that the position is lost
 * @property {number | null} steps the length of a shortest solution from here
 * @property {string | null} move its first step in `lurd`, with a capital for a push; null if the level is won
 * @property {Direction | null} direction the same step by name
 */

/**
 * With the verdict `solvable`, `move` wins in `upper_bound` steps, which may not be the fewest, and `steps` is null.
 * @typedef {Omit<Hint, "verdict"> & {verdict: Verdict | "solvable", upper_bound: number | null}} AnyHint
 */

/** @typedef {{metric?: "moves" | "pushes", budget?: number}} HintOptions */

/** @type {Record<string, Direction>} */
const DIRECTIONS = { l: "left", u: "up", r: "right", d: "down" };

/** A level, position or request that the solver refuses. */
export class SolverError extends Error {
  /**
   * @param {string} message
   * @param {string} [code] what is wrong, such as `bad-request`; for an invalid level, its finding's code
   */
  constructor(message, code) {
    super(message);
    this.name = "SolverError";
    this.code = code;
  }
}

async function load() {
  const url = new URL("pargate.wasm", import.meta.url);
  // Node cannot fetch a file. The name is in a variable so that bundlers leave it alone.
  const files = "node:fs/promises";
  const bytes = url.protocol === "file:" ? await (await import(files)).readFile(url) : await (await fetch(url)).arrayBuffer();
  const { exports } = await WebAssembly.instantiate(await WebAssembly.compile(bytes));
  return /** @type {{memory: WebAssembly.Memory} & Record<`pargate_${string}`, (...values: number[]) => number>} */ (exports);
}

const wasm = await load();
const mainSession = wasm.pargate_open();
/** Each hint under way has a session of its own. The last to be put back knows the last solution. */
const idleSessions = [wasm.pargate_open()];
const abandonedHints = new FinalizationRegistry((/** @type {number} */ session) => wasm.pargate_close(session));

/**
 * @param {object} request
 * @param {number} [session]
 * @returns {any}
 */
function call(request, session = mainSession) {
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  // Addresses come back signed, and a view is made after each call since the memory may have grown.
  const buffer = wasm.pargate_buffer(session, bytes.length + 1) >>> 0;
  if (buffer === 0) throw new SolverError("the request does not fit in memory", "bad-request");
  new Uint8Array(wasm.memory.buffer, buffer).set(bytes);
  const address = wasm.pargate_call(session, buffer) >>> 0;
  const rest = new Uint8Array(wasm.memory.buffer, address);
  const reply = JSON.parse(new TextDecoder().decode(rest.subarray(0, rest.indexOf(0))));
  if (reply.error) throw new SolverError(reply.error, reply.code);
  return reply;
}

/**
 * A budget or a slice as a whole number, so that `Infinity` and `1e5 / 3` work.
 * @param {number} [work]
 */
const whole = (work) => (work === undefined || work === null ? undefined : Math.min(Math.floor(work), Number.MAX_SAFE_INTEGER));

/**
 * @param {Level} level
 * @returns {Board}
 * @throws {SolverError} if it is not a valid level
 */
export function parseBoard(level) {
  const { kind, rows, goal, width, height, edge, spare_goals } = level ?? {};
  const own = JSON.parse(JSON.stringify({ kind, rows, goal, width, height, edge, spare_goals }));
  const parsed = call({ op: "board", level: own });
  return { kind: parsed.kind, level: { ...own, kind: parsed.kind, rows: parsed.rows }, initial: Object.freeze(parsed.rows) };
}

/**
 * One step by the solver's own rules.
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
 * @param {Board} board
 * @param {Position} position
 * @returns {boolean}
 */
export function isWon(board, position) {
  return call({ op: "board", level: board.level, position }).won;
}

/**
 * The teacher's view: the plain breadth-first search, with nothing pruned. `steps` is -1 if it found
 * no solution, and then `budgetExceeded` tells "not known" from "there is none".
 * @param {Board} board
 * @param {Position} position
 * @param {number} [budget] the work allowed; the default is 5,000,000
 * @returns {{steps: number, path: Direction[], visited: number, layers: Layer[], budgetExceeded: boolean}}
 */
export function solveBoard(board, position, budget) {
  const { verdict, steps, solution, visited, layers } = call({ op: "trace", level: board.level, position, budget: whole(budget) });
  const path = [...(solution ?? "")].map((letter) => DIRECTIONS[letter.toLowerCase()]);
  return { steps: steps ?? -1, path, visited, layers, budgetExceeded: verdict === "undecided" };
}

/**
 * What `pargate solve` gives.
 * @template {"auto" | "any" | "bfs" | "astar"} [A="auto"]
 * @param {Board} board
 * @param {Position} position
 * @param {{algorithm?: A, metric?: "moves" | "pushes", budget?: number}} [options]
 * @returns {{verdict: A extends "any" ? Verdict | "solvable" : Verdict, steps: number | null, lower_bound: number | null, upper_bound: number | null, solution: string | null, work: number, visited: number}}
 */
export function solve(board, position, { algorithm, metric, budget } = {}) {
  return call({ op: "solve", level: board.level, position, algorithm, metric, budget: whole(budget) });
}

/**
 * A hint that is found a slice at a time. Following or retracing the last hints costs no search.
 * @template {"auto" | "any"} [A="auto"]
 * @param {Board} board
 * @param {Position} position
 * @param {HintOptions & {algorithm?: A}} [options] the default budget is 500,000, or 5,000,000 with `any`, which
 *   gives a winning move also where the shortest solution is out of reach
 * @returns {{step: (slice?: number) => (A extends "any" ? AnyHint : Hint) | null, cancel: () => void}} `step` searches for about a
 *   millisecond by default on a board of ordinary size, and gives null until there is a hint, and for ever after `cancel`
 */
export function startHint(board, position, { algorithm, metric, budget } = {}) {
  const request = { op: "hint", level: board.level, position: position.slice(), algorithm, metric, budget: whole(budget) };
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
      const reply = call({ ...request, slice: whole(slice) }, session);
      if (reply.verdict === "searching") return null;
      stop();
      return (found = { ...reply, direction: DIRECTIONS[reply.move?.toLowerCase()] ?? null });
    },
    cancel() {
      stop();
      found = null;
    },
  };
}

/**
 * The hint at once, however long its budget takes.
 * @template {"auto" | "any"} [A="auto"]
 * @param {Board} board
 * @param {Position} position
 * @param {HintOptions & {algorithm?: A}} [options]
 * @returns {A extends "any" ? AnyHint : Hint}
 */
export function hint(board, position, options) {
  return /** @type {A extends "any" ? AnyHint : Hint} */ (startHint(board, position, options).step(Infinity));
}
