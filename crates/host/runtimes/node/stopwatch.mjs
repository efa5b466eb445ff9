// Measures where the time of a request goes. Reading the clock is slow, so the gate asks for this only now and then.

/** @typedef {"copy" | "key" | "heuristic"} Task */

// A game's page gets a virtual clock later.
const now = performance.now.bind(performance);

export const stopwatch = {
  isRunning: false,
  milliseconds: { copy: 0, key: 0, heuristic: 0 },

  /** @param {boolean} isRunning */
  reset(isRunning) {
    this.isRunning = isRunning;
    this.milliseconds = { copy: 0, key: 0, heuristic: 0 };
  },

  start() {
    return this.isRunning ? now() : 0;
  },

  /** @type {(task: Task, started: number) => void} */
  stop(task, started) {
    if (this.isRunning) this.milliseconds[task] += now() - started;
  },

  /** Returns the seconds of each task since the reset, if they were measured. */
  seconds() {
    const { copy, key, heuristic } = this.milliseconds;
    return this.isRunning ? { copy: copy / 1000, key: key / 1000, heuristic: heuristic / 1000 } : undefined;
  },
};
