// Gives a game timers and animation frames on a virtual clock, and runs them to rest after each call of the game.
//
// A callback that keeps scheduling itself is an *endless loop*. It cannot be run to rest, so it gets a fixed stretch of
// the clock after each call.

import { createHook } from "node:async_hooks";
import { setImmediate } from "node:timers/promises";
import { MisuseError } from "./misuse.mjs";
import { warn } from "./pipes.mjs";
import { placeholders } from "./placeholders.mjs";
import { resetLoopGuard } from "./stubs.mjs";

/** @typedef {{due: number, wait: number, run: () => void, code: string, repeats: boolean}} Timer */

const FRAME_MS = 1000 / 60;
/** A browser makes a repeating timer wait at least this long. */
const MIN_DELAY_MS = 4;
/** A callback that runs this often after one call is an endless loop. */
const MAX_RUNS = 1000;
/** The endless loops run for this many frames after each call. */
export const LOOP_FRAMES = 120;
/** The user is told once the endless loops have taken this much real time. */
const SLOW_LOOPS_MS = 3000;
/** The date at which the virtual clock starts, so that every process plays alike. */
const EPOCH = Date.UTC(2024, 0, 1);

const realNow = performance.now.bind(performance);
/** @type {Map<number, Timer>} The pending timers by id, in the order in which they were set. */
const timers = new Map();
/**
 * The name of each endless loop, by its code. A loop may make a new function for each frame, so only its code stays.
 * @type {Map<string, string>}
 */
const loops = new Map();
let now = 0;
let lastId = 0;
let realMsInLoops = 0;
let isInstalled = false;
/** @type {(() => void) | undefined} Ends a wait for the real event loop. */
let wake;
/** @type {{reason: unknown} | undefined} */
let rejection;

/** @type {WeakMap<Function, string>} */
const codes = new WeakMap();

/**
 * `args` gives the callback's arguments when it runs.
 * @type {(callback: unknown, delay: unknown, args: () => unknown[], repeats: boolean) => number}
 */
function schedule(callback, delay, args, repeats) {
  const call = typeof callback === "function" ? callback : new Function(String(callback));
  const wait = Math.max(Number(delay) || 0, MIN_DELAY_MS);
  lastId += 1;
  if (placeholders.has(call)) return lastId;
  const code = codes.get(call) ?? `${call.name}\n${call}`;
  codes.set(call, code);
  timers.set(lastId, { due: now + wait, wait, run: () => call(...args()), code, repeats });
  wake?.();
  return lastId;
}

/** Whether the game has these timers in place of Node's own. */
export const hasTimers = () => isInstalled;

export function installTimers() {
  isInstalled = true;
  const cancel = (/** @type {number} */ id) => void timers.delete(id);
  /** @type {(repeats: boolean) => (callback: unknown, delay: unknown, ...args: unknown[]) => number} */
  const setter = (repeats) => (callback, delay, ...args) => schedule(callback, delay, () => args, repeats);
  Object.assign(globalThis, {
    setTimeout: setter(false),
    setInterval: setter(true),
    requestAnimationFrame: (/** @type {unknown} */ callback) => schedule(callback, FRAME_MS, () => [now], false),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
  });
  Object.defineProperty(performance, "now", { value: () => now, configurable: true, writable: true });
  Date.now = () => EPOCH + Math.floor(now);
  globalThis.Date = new Proxy(Date, {
    construct: (RealDate, args, target) => Reflect.construct(RealDate, args.length > 0 ? args : [Date.now()], target),
  });
}

export const hasEndlessLoops = () => loops.size > 0;

/** Keeps one timer for each endless loop, since a game may start another loop with every level. */
export function dropRepeatedLoops() {
  const seen = new Set();
  for (const [id, { code }] of [...timers].reverse()) {
    if (loops.has(code) && seen.has(code)) timers.delete(id);
    seen.add(code);
  }
}

/** Node runs a tick's callback once no promise has any work left. */
const drainPromises = () => new Promise((resolve) => process.nextTick(resolve));

/** How often a promise has been made or resolved, or a callback has been queued, while `watcher` was enabled. */
let asyncEvents = 0;
const countEvent = () => void (asyncEvents += 1);
const watcher = createHook({ init: countEvent, promiseResolve: countEvent });
/** @type {boolean | undefined} Whether every call so far has finished before it returned. */
let isSynchronous;

/** Starts the watcher, and returns whether it works. Some runtimes accept the hook and never call it. */
function startWatcher() {
  watcher.enable();
  void Promise.resolve();
  return asyncEvents > 0;
}

/**
 * Calls the game. Returns a promise if the call may have left anything to run, and otherwise the call's result. Waiting
 * takes longer than most moves do.
 * @type {(call: () => unknown, timing?: Parameters<typeof settle>[1]) => unknown}
 */
export function callToRest(call, timing) {
  isSynchronous ??= startWatcher();
  if (!isSynchronous) return settle(call(), timing);
  const eventsBefore = asyncEvents;
  const result = call();
  const isPlainResult = typeof result !== "function" && !(result instanceof Promise);
  if (isPlainResult && asyncEvents === eventsBefore && timers.size === 0) {
    now += LOOP_FRAMES * FRAME_MS;
    return result;
  }
  isSynchronous = false;
  watcher.disable();
  return settle(result, timing);
}

/**
 * Runs the timers to rest, and gives the result of the call before them.
 * @param {unknown} result what that call returned, which may be a promise that waits for the timers
 * @param {object} [options]
 * @param {number} [options.frames] fewer frames for the endless loops, after a jump of the clock that makes up the rest
 * @param {(delay: number) => void} [options.beforeTimer] gets the delay that the timer was set with
 */
export async function settle(result, { frames = LOOP_FRAMES, beforeTimer } = {}) {
  /** @type {(() => unknown) | undefined} */
  let outcome = () => result;
  if (result instanceof Promise) {
    outcome = undefined;
    const kept = result.then(
      (value) => (outcome = () => value),
      (reason) => (outcome = () => Promise.reject(reason)),
    );
    kept.then(() => wake?.());
  }
  await drainPromises();
  if (timers.size > 0) await runTimers(frames, beforeTimer);
  else now += LOOP_FRAMES * FRAME_MS;
  while (outcome === undefined) {
    await waitForFiles();
    await runTimers(frames, beforeTimer);
  }
  const value = outcome();
  // A stub is a function, and an `await` would take it for a promise.
  return typeof value === "function" ? undefined : value;
}

/** @type {(frames: number, beforeTimer?: (delay: number) => void) => Promise<void>} */
async function runTimers(frames, beforeTimer) {
  const horizon = now + LOOP_FRAMES * FRAME_MS;
  const startedAt = loops.size > 0 ? realNow() : undefined;
  /** @type {Map<string, number>} */
  const runs = new Map();
  if (loops.size > 0) now += (LOOP_FRAMES - frames) * FRAME_MS;
  for (let id = nextTimer(horizon); id !== undefined; id = nextTimer(horizon)) {
    const timer = /** @type {Timer} */ (timers.get(id));
    beforeTimer?.(timer.wait);
    now = Math.max(now, timer.due);
    if (timer.repeats) timer.due = now + timer.wait;
    else timers.delete(id);
    resetLoopGuard();
    timer.run();
    runs.set(timer.code, (runs.get(timer.code) ?? 0) + 1);
    if (runs.get(timer.code) === MAX_RUNS) loops.set(timer.code, timer.code.slice(0, timer.code.indexOf("\n")));
    await drainPromises();
  }
  now = Math.max(now, horizon);
  if (startedAt !== undefined) noteTimeInLoops(realNow() - startedAt);
}

/** Lets the real event loop run until the game's promise settles or sets a timer. Throws if it never can. */
async function waitForFiles() {
  const isStuck = await new Promise((resolve) => {
    const onIdle = () => resolve(true);
    process.once("beforeExit", onIdle);
    wake = () => {
      process.off("beforeExit", onIdle);
      resolve(false);
    };
  });
  wake = undefined;
  if (isStuck) throw new MisuseError("its promise was still pending after all the timers had run");
  await drainPromises();
}

/**
 * Returns the id of the timer to run next, leaving out the endless loops that are due after `horizon`.
 * @param {number} horizon
 */
function nextTimer(horizon) {
  let next;
  let earliest = Infinity;
  for (const [id, { due, code }] of timers) {
    if (due >= earliest || (due > horizon && loops.has(code))) continue;
    next = id;
    earliest = due;
  }
  return next;
}

/** @param {number} elapsedMs */
function noteTimeInLoops(elapsedMs) {
  const wasFast = realMsInLoops < SLOW_LOOPS_MS;
  realMsInLoops += elapsedMs;
  if (!wasFast || realMsInLoops < SLOW_LOOPS_MS) return;
  const [name] = [...loops.values()].filter((name) => /^[\w$]+$/.test(name));
  const loop = name ? `the game's endless loop \`${name}\`` : "the game's endless loop";
  warn(
    `the search is slow, because ${loop} runs for ${LOOP_FRAMES} frames after each input; if it only draws, have ` +
      `the module end it with \`${name ?? "requestAnimationFrame"} = () => {}\`, ` +
      "and otherwise replace its drawing in that way",
  );
}

/** Records a rejection that the game does not handle. Node would otherwise end the process with no reply. */
export function watchRejections() {
  process.on("unhandledRejection", (reason) => (rejection ??= { reason }));
}

/** Throws what an `async` function of the game has thrown unseen. */
export async function throwIfRejected() {
  await setImmediate();
  if (rejection) throw rejection.reason;
}
