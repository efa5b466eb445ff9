// Reads the gate's requests from stdin, and writes the replies to stdout.

import { readSync, writeSync } from "node:fs";

const NEWLINE = 0x0a;

// Make the module's output blocking. The host seldom yields to the event loop, so a queued write would not be sent.
for (const stream of [process.stdout, process.stderr]) Reflect.get(stream, "_handle")?.setBlocking?.(true);

/**
 * Runs a read or a write, and retries it if the module has made the pipe non-blocking.
 * @param {() => number} transfer
 */
function blocking(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
      // This sleeps for 0.1 ms without yielding to the event loop.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.1);
    }
  }
}

/** @param {string} line */
function writeLine(line) {
  // The leading newline ends any unfinished line that the module has printed.
  const bytes = Buffer.from(`\n${line}\n`);
  for (let done = 0; done < bytes.length; ) done += blocking(() => writeSync(1, bytes, done));
}

/** @param {object} reply */
export const send = (reply) => writeLine(`@pargate ${JSON.stringify(reply)}`);

/** @type {Set<string>} */
const warnings = new Set();

/**
 * Has the gate show a warning at once. It shows each text once in a run, however many processes send it.
 * @param {string} text
 */
export function warn(text) {
  if (!warnings.has(text)) writeLine(`@pargate-warning ${text}`);
  warnings.add(text);
}

let inputBuffer = Buffer.allocUnsafe(1 << 16);

/**
 * Reads one request, or returns `undefined` once stdin is closed. The gate waits for each reply, so a newline can only
 * be the last byte received.
 */
export function receive() {
  for (let length = 0; ; ) {
    if (length === inputBuffer.length) inputBuffer = Buffer.concat([inputBuffer], 2 * length);
    const received = blocking(() => readSync(0, inputBuffer, length, inputBuffer.length - length, null));
    if (received === 0) return undefined;
    length += received;
    if (inputBuffer[length - 1] === NEWLINE) return JSON.parse(inputBuffer.toString("utf8", 0, length));
  }
}
