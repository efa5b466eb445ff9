/**
 * A rules module, as the gate takes it. It needs `start`, `won`, and either `moves` or both `inputs` and `step`.
 * @template State, GameLevel
 * @typedef {object} RulesModule
 * @property {(level: GameLevel) => State} start
 * @property {(state: State, level: GameLevel) => boolean} won
 * @property {(state: State, level: GameLevel) => Iterable<readonly unknown[]>} [moves] each move is `[name, next]` or
 *   `[name, next, cost]`
 * @property {Iterable<string> | ((state: State, level: GameLevel) => Iterable<string>)} [inputs]
 * @property {(state: State, input: any, level: GameLevel) => unknown} [step]
 * @property {(state: State, level: GameLevel) => State} [copy]
 * @property {boolean} [replay]
 * @property {(state: State, level: GameLevel) => string} [key]
 * @property {(state: State, level: GameLevel) => number} [lowerBound]
 * @property {(state: State, level: GameLevel) => number} [estimate]
 */
/**
 * @typedef {object} GameHint
 * @property {import("./solver.mjs").Verdict} verdict `unsolvable` means that the position is lost
 * @property {number | null} steps the cost of a shortest solution from here
 * @property {string | null} move the name of that solution's first move; null if the level is won or not solved
 */
/**
 * A hint from `algorithm: "any"`. With the verdict `solvable`, `steps` is null, and `move` starts a solution that costs
 * `upper_bound` and may not be the shortest.
 * @typedef {Omit<GameHint, "verdict"> & Pick<import("./solver.mjs").AnyHint, "verdict" | "upper_bound">} AnyGameHint
 */
/**
 * @typedef {object} GameHintOptions
 * @property {number} [budget] the most moves that the search may try; the default is 500,000
 * @property {() => void} [restore] puts the game back after each slice. A module with `replay` needs it, since the
 *   search plays on the game itself
 */
/**
 * @template [Hint=GameHint]
 * @typedef {object} GameHintSearch
 * @property {(slice?: number) => Hint | null} step tries about `slice` moves, or by default searches for about two
 *   milliseconds. It returns null until the hint is ready, and always returns null after `cancel`
 * @property {() => void} cancel
 */
/**
 * Starts a search. With `algorithm: "any"`, it gives a winning move even if the level is too hard to solve optimally.
 * @template From
 * @typedef {<A extends "auto" | "any" = "auto">(from: From, options?: GameHintOptions & {algorithm?: A}) =>
 *   GameHintSearch<A extends "any" ? AnyGameHint : GameHint>} StartGameHint
 */
/**
 * @template State
 * @typedef {object} GameHinter
 * @property {StartGameHint<State>} startHint starts a search from the state as it is now
 * @property {StartGameHint<readonly string[]>} startHintAfter starts a search from the position that these moves lead
 *   to, from the level's start
 */
/**
 * Returns a hinter for one level of a game with its own rules. It remembers its last solution, so following the hints,
 * or undoing along them, needs no further search. It throws a `SolverError` wherever the rules fail.
 * @template State, GameLevel
 * @param {RulesModule<State, GameLevel> | {default: RulesModule<State, GameLevel>}} rules
 * @param {GameLevel} level what `start` takes, before any play has changed it
 * @returns {GameHinter<State>}
 */
export function createHinter<State, GameLevel>(rules: RulesModule<State, GameLevel> | {
    default: RulesModule<State, GameLevel>;
}, level: GameLevel): GameHinter<State>;
export * from "./solver.mjs";
/**
 * A rules module, as the gate takes it. It needs `start`, `won`, and either `moves` or both `inputs` and `step`.
 */
export type RulesModule<State, GameLevel> = {
    start: (level: GameLevel) => State;
    won: (state: State, level: GameLevel) => boolean;
    /**
     * each move is `[name, next]` or
     * `[name, next, cost]`
     */
    moves?: (state: State, level: GameLevel) => Iterable<readonly unknown[]>;
    inputs?: Iterable<string> | ((state: State, level: GameLevel) => Iterable<string>);
    step?: (state: State, input: any, level: GameLevel) => unknown;
    copy?: (state: State, level: GameLevel) => State;
    replay?: boolean;
    key?: (state: State, level: GameLevel) => string;
    lowerBound?: (state: State, level: GameLevel) => number;
    estimate?: (state: State, level: GameLevel) => number;
};
export type GameHint = {
    /**
     * `unsolvable` means that the position is lost
     */
    verdict: import("./solver.mjs").Verdict;
    /**
     * the cost of a shortest solution from here
     */
    steps: number | null;
    /**
     * the name of that solution's first move; null if the level is won or not solved
     */
    move: string | null;
};
/**
 * A hint from `algorithm: "any"`. With the verdict `solvable`, `steps` is null, and `move` starts a solution that costs
 * `upper_bound` and may not be the shortest.
 */
export type AnyGameHint = Omit<GameHint, "verdict"> & Pick<import("./solver.mjs").AnyHint, "verdict" | "upper_bound">;
export type GameHintOptions = {
    /**
     * the most moves that the search may try; the default is 500,000
     */
    budget?: number;
    /**
     * puts the game back after each slice. A module with `replay` needs it, since the
     * search plays on the game itself
     */
    restore?: () => void;
};
export type GameHintSearch<Hint = GameHint> = {
    /**
     * tries about `slice` moves, or by default searches for about two
     * milliseconds. It returns null until the hint is ready, and always returns null after `cancel`
     */
    step: (slice?: number) => Hint | null;
    cancel: () => void;
};
/**
 * Starts a search. With `algorithm: "any"`, it gives a winning move even if the level is too hard to solve optimally.
 */
export type StartGameHint<From> = <A extends "auto" | "any" = "auto">(from: From, options?: GameHintOptions & {
    algorithm?: A;
}) => GameHintSearch<A extends "any" ? AnyGameHint : GameHint>;
export type GameHinter<State> = {
    /**
     * starts a search from the state as it is now
     */
    startHint: StartGameHint<State>;
    /**
     * starts a search from the position that these moves lead
     * to, from the level's start
     */
    startHintAfter: StartGameHint<readonly string[]>;
};
