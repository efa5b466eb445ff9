// Calls the gate's level reader and verdicts, which run as WebAssembly in workers. The Rust side is crates/lab.

import { JobRunner } from "./job-runner.mjs";
import { settingsOf, toJson, withVisibleFloor } from "./level.mjs";
import { fetchBytes } from "./dom.mjs";

/** @typedef {import("./level.mjs").Level} Level */
/** @typedef {import("../board.mjs").Square} Square */
/** @typedef {import("./level.mjs").Diagnostic} Diagnostic */
/** @typedef {{text: string | null, levels: Level[], problems: Diagnostic[]}} Pack */

/**
 * @typedef {object} Answer
 * @property {"solved" | "solvable" | "unsolvable" | "undecided" | "invalid" | "refused"} verdict
 * @property {number | null} shortest
 * @property {number | null} lowerBound
 * @property {number | null} upperBound
 * @property {boolean} mayNeedMoreBudget whether a larger budget might give a better answer
 * @property {Square[]} faults
 * @property {Square[]} goalFaults
 * @property {Square[]} dead
 * @property {Diagnostic[]} diagnostics
 */

/**
 * What is proved about a level besides its shortest solution. A route is a string of steps in LURD notation.
 * @typedef {object} Facts
 * @property {{count: number | null, isCapped: boolean, pair: {routes: string[], partingMove: number} | null}} solutions
 *   `count` is null if it is undecided
 * @property {{verdict: "none" | "undecided"} | DeadEnd} deadEnds
 * @property {Diagnostic[]} violations
 * @property {string[]} openAssertions the settings whose assertions are neither proved nor broken
 * @property {boolean} mayNeedMoreBudget
 */

/** @typedef {{verdict: "nearest" | "found", route: string, length: number, faults: Square[]}} DeadEnd */

/**
 * A request is cut off at this size. The size is just over the gate's limit, so that the gate still refuses a longer
 * file but never has to load all of it.
 */
const MAX_REQUEST_BYTES = 17 << 20;
/** A byte order mark makes the gate read typed text as UTF-8, even if the settings have an `encoding` for files. */
const BYTE_ORDER_MARK = "\uFEFF";

const gate = await WebAssembly.compile(await fetchBytes("gate.wasm"));
const reader = new JobRunner();
const prover = new JobRunner();
/** The facts have a worker of their own, so that the next verdict never waits for their search to be stopped. */
const analyzer = new JobRunner();

/**
 * Builds a worker job, whose request is a line of JSON followed by the bytes of a level file.
 * @param {object} request
 * @param {string | Blob} content
 */
function job(request, content) {
  const bytes = typeof content === "string" ? BYTE_ORDER_MARK + content : content;
  return { gate, request: new Blob([JSON.stringify(request), "\n", bytes]).slice(0, MAX_REQUEST_BYTES) };
}

/**
 * Finds the levels in a text or a file.
 * @param {string | Blob} content
 * @param {string | null} file the file's name, or null for pasted text
 * @param {string} settings a pargate.toml
 * @returns {Promise<Pack | null>} null if a later read replaces this one
 */
export const read = (content, file, settings) => reader.run(job({ op: "read", file, settings }, content));

/** @type {(op: string, level: Level, budget: number) => import("./worker.mjs").Job} */
function searchJob(op, level, budget) {
  return job({ op, settings: settingsOf(level), budget }, toJson({ ...level, rows: withVisibleFloor(level) }));
}

/**
 * Searches a level within a budget of work.
 * @param {Level} level
 * @param {number} budget
 * @returns {Promise<Answer | null>} null if a later check replaces this one
 */
export const check = (level, budget) => prover.run(searchJob("check", level, budget));

/**
 * Counts a solvable level's shortest solutions and finds its nearest dead end, each within a budget of work.
 * @param {Level} level
 * @param {number} budget
 * @returns {Promise<Facts | null>} null if the search is stopped
 */
export const analyze = (level, budget) => analyzer.run(searchJob("analyze", level, budget));

export const stopChecking = () => prover.cancel();
export const stopAnalyzing = () => analyzer.cancel();
