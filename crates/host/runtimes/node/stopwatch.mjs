// Measures where the time of a request goes. Reading the clock is slow, so the gate asks for this only now and then.

/** @typedef {"copy" | "key" | "heuristic"} Task */

// A game's page gets a virtual clock later.
const now = performance.now.bind(performance);

export const stopwatch = {
  isRunning: false,
  resetAt: 0,
  milliseconds: { copy: 0, key: 0, heuristic: 0 },

  /** @param {boolean} isRunning */
  reset(isRunning) {
    this.isRunning = isRunning;
    this.resetAt = this.start();
    this.milliseconds = { copy: 0, key: 0, heuristic: 0 };
  },

  start() {
    return this.isRunning ? now() : 0;
  },

  /** @type {(task: Task, started: number) => void} */
  stop(task, started) {
    if (this.isRunning) this.milliseconds[task] += now() - started;
  },

  /** Returns the seconds since the reset, in all and for each task, if they were measured. */
  seconds() {
    if (!this.isRunning) return undefined;
    const times = Object.entries({ total: now() - this.resetAt, ...this.milliseconds });
    return Object.fromEntries(times.map(([name, milliseconds]) => [name, milliseconds / 1000]));
  },
};
