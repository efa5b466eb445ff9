/**
 * @param {Level} level
 * @returns {Board}
 * @throws {SolverError} if it is not a valid level
 */
export function parseBoard(level: Level): Board;
/**
 * One step by the solver's own rules.
 * @param {Board} board
 * @param {Position} position
 * @param {Direction} direction
 * @returns {Position | null} null if the step is blocked
 */
export function move(board: Board, position: Position, direction: Direction): Position | null;
/**
 * @param {Board} board
 * @param {Position} position
 * @returns {boolean}
 */
export function isWon(board: Board, position: Position): boolean;
/**
 * The teacher's view: the plain breadth-first search, with nothing pruned. `steps` is -1 if it found
 * no solution, and then `budgetExceeded` tells "not known" from "there is none".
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
 * What `pargate solve` gives.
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
 * A hint that is found a slice at a time. Following or retracing the last hints costs no search.
 * @template {"auto" | "any"} [A="auto"]
 * @param {Board} board
 * @param {Position} position
 * @param {HintOptions & {algorithm?: A}} [options] the default budget is 500,000, or 5,000,000 with `any`, which
 *   gives a winning move also where the shortest solution is out of reach
 * @returns {{step: (slice?: number) => (A extends "any" ? AnyHint : Hint) | null, cancel: () => void}} `step` searches for about a
 *   millisecond by default on a board of ordinary size, and gives null until there is a hint, and for ever after `cancel`
 */
export function startHint<A extends "auto" | "any" = "auto">(board: Board, position: Position, { algorithm, metric, budget }?: HintOptions & {
    algorithm?: A;
}): {
    step: (slice?: number) => (A extends "any" ? AnyHint : Hint) | null;
    cancel: () => void;
};
/**
 * The hint at once, however long its budget takes.
 * @template {"auto" | "any"} [A="auto"]
 * @param {Board} board
 * @param {Position} position
 * @param {HintOptions & {algorithm?: A}} [options]
 * @returns {A extends "any" ? AnyHint : Hint}
 */
export function hint<A extends "auto" | "any" = "auto">(board: Board, position: Position, options?: HintOptions & {
    algorithm?: A;
}): A extends "any" ? AnyHint : Hint;
/** A level, position or request that the solver refuses. */
export class SolverError extends Error {
    /**
     * @param {string} message
     * @param {string} [code] what is wrong, such as `bad-request`; for an invalid level, its finding's code
     */
    constructor(message: string, code?: string);
    code: string;
}
/**
 * A level as in levels.json. Other keys are ignored.
 */
export type Level = {
    rows: string | string[] | string[][] | number[][];
    kind?: "sokoban" | "tiles";
    /**
     * for tiles, the arrangement that wins
     */
    goal?: string | string[] | string[][] | number[][];
    /**
     * where the edge stops the player, floor fills the rows to this width
     */
    width?: number;
    /**
     * and to this height
     */
    height?: number;
    /**
     * whether the board's edge stops the player
     */
    edge?: "wall";
    /**
     * whether there may be more goals than boxes
     */
    spare_goals?: boolean;
};
/**
 * The rows at some point of play.
 */
export type Position = readonly string[];
export type Board = {
    kind: "sokoban" | "tiles";
    level: Level;
    initial: Position;
};
/**
 * The way that the player, or the blank, moves.
 */
export type Direction = "left" | "up" | "right" | "down";
export type Verdict = "solved" | "unsolvable" | "undecided";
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
     * its first step in `lurd`, with a capital for a push; null if the level is won
     */
    move: string | null;
    /**
     * the same step by name
     */
    direction: Direction | null;
};
/**
 * With the verdict `solvable`, `move` wins in `upper_bound` steps, which may not be the fewest, and `steps` is null.
 */
export type AnyHint = Omit<Hint, "verdict"> & {
    verdict: Verdict | "solvable";
    upper_bound: number | null;
};
export type HintOptions = {
    metric?: "moves" | "pushes";
    budget?: number;
};
