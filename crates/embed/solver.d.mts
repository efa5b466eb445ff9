/**
 * Validates a level, and returns the board that the other functions take.
 * @param {Level} level
 * @returns {Board}
 * @throws {SolverError} if it is not a valid level
 */
export function parseBoard(level: Level): Board;
/**
 * Returns the position after one step, played by the solver's rules.
 * @param {Board} board
 * @param {Position} position
 * @param {Direction} direction
 * @returns {Position | null} null if the step is blocked
 */
export function move(board: Board, position: Position, direction: Direction): Position | null;
/**
 * Returns whether the level is won in this position.
 * @param {Board} board
 * @param {Position} position
 * @returns {boolean}
 */
export function isWon(board: Board, position: Position): boolean;
/**
 * Runs a plain breadth-first search with nothing pruned, and returns its layers, for showing how the search works.
 * `steps` is -1 if no solution was found. The level is then unsolvable, unless `budgetExceeded` is true.
 * @param {Board} board
 * @param {Position} position
 * @param {number} [budget] the work allowed; the default is 5,000,000
 * @returns {{steps: number, path: Direction[], visited: number, layers: Layer[], budgetExceeded: boolean}}
 */
export function solveBoard(board: Board, position: Position, budget?: number): {
    steps: number;
    path: Direction[];
    visited: number;
    layers: Layer[];
    budgetExceeded: boolean;
};
/**
 * Searches for a shortest solution, and returns the same result as `pargate solve`.
 * @template {"auto" | "any" | "bfs" | "astar"} [A="auto"]
 * @param {Board} board
 * @param {Position} position
 * @param {{algorithm?: A, metric?: "moves" | "pushes", budget?: number}} [options]
 * @returns {{verdict: A extends "any" ? Verdict | "solvable" : Verdict, steps: number | null, lower_bound: number | null, upper_bound: number | null, solution: string | null, work: number, visited: number}}
 */
export function solve<A extends "auto" | "any" | "bfs" | "astar" = "auto">(board: Board, position: Position, { algorithm, metric, budget }?: {
    algorithm?: A;
    metric?: "moves" | "pushes";
    budget?: number;
}): {
    verdict: A extends "any" ? Verdict | "solvable" : Verdict;
    steps: number | null;
    lower_bound: number | null;
    upper_bound: number | null;
    solution: string | null;
    work: number;
    visited: number;
};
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
export function startHint<A extends "auto" | "any" = "auto">(board: Board, position: Position, { algorithm, metric, budget }?: HintOptions & {
    algorithm?: A;
}): {
    step: (slice?: number) => (A extends "any" ? AnyHint : Hint) | null;
    cancel: () => void;
};
/**
 * Returns the hint in one call, which blocks until the search ends.
 * @template {"auto" | "any"} [A="auto"]
 * @param {Board} board
 * @param {Position} position
 * @param {HintOptions & {algorithm?: A}} [options]
 * @returns {A extends "any" ? AnyHint : Hint}
 */
export function hint<A extends "auto" | "any" = "auto">(board: Board, position: Position, options?: HintOptions & {
    algorithm?: A;
}): A extends "any" ? AnyHint : Hint;
/** The error thrown for an invalid level, position or request, and for a game's own rules that fail. */
export class SolverError extends Error {
    /**
     * @param {string} message
     * @param {string} [code] the kind of error, such as `bad-request`, or `no-player` for an invalid level
     */
    constructor(message: string, code?: string);
    code: string;
}
/**
 * This is not part of the API. It lets hints/search.mjs share the instance, while this file imports nothing.
 * @type {any}
 */
export const _internal: any;
/**
 * A Sokoban or sliding-tile level, in the form that levels.json uses. Other keys are ignored.
 */
export type Level = {
    rows: string | string[] | string[][] | number[][];
    kind?: "sokoban" | "tiles";
    /**
     * for tiles, the arrangement that wins
     */
    goal?: string | string[] | string[][] | number[][];
    /**
     * with `edge: "wall"`, the rows are padded with floor to this width
     */
    width?: number;
    /**
     * with `edge: "wall"`, the rows are padded with floor to this height
     */
    height?: number;
    /**
     * makes the board's edge stop the player, so that the level needs no outer wall
     */
    edge?: "wall";
    /**
     * whether there may be more goals than boxes
     */
    spare_goals?: boolean;
};
/**
 * A level's rows at one moment of play.
 */
export type Position = readonly string[];
/**
 * A validated level and its starting position.
 */
export type Board = {
    kind: "sokoban" | "tiles";
    level: Level;
    initial: Position;
};
/**
 * The direction in which the player, or a tile board's blank, moves.
 */
export type Direction = "left" | "up" | "right" | "down";
/**
 * The first two are proved. `undecided` means that the search reached its budget.
 */
export type Verdict = "solved" | "unsolvable" | "undecided";
/**
 * The number of positions at one depth, and the player's `[x, y]` squares in them.
 */
export type Layer = {
    depth: number;
    states: number;
    players: [number, number][];
};
export type Hint = {
    /**
     * `unsolvable` means that the position is lost
     */
    verdict: Verdict;
    /**
     * the length of a shortest solution from here
     */
    steps: number | null;
    /**
     * that solution's first step as `l`, `u`, `r` or `d`, in upper case for a push; null if the level is won or not solved
     */
    move: string | null;
    /**
     * the direction of that step
     */
    direction: Direction | null;
};
/**
 * A hint from `algorithm: "any"`. With the verdict `solvable`, `steps` is null, and `move` starts a solution of
 * `upper_bound` steps that may not be the shortest.
 */
export type AnyHint = Omit<Hint, "verdict"> & {
    verdict: Verdict | "solvable";
    upper_bound: number | null;
};
/**
 * `budget` is the most work that the search may do. 2,000 units take about a millisecond.
 */
export type HintOptions = {
    metric?: "moves" | "pushes";
    budget?: number;
};
