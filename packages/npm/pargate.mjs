#!/usr/bin/env node
// Runs the binary for this platform, which is in a package of its own.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";

/** The gate's exit code for a check that could not be made. */
const NOT_CHECKED = 2;
/** @type {NodeJS.Signals[]} */
const SIGNALS = ["SIGHUP", "SIGINT", "SIGTERM"];

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(NOT_CHECKED);
}

/** @returns {string} */
function findBinary() {
  const require = createRequire(import.meta.url);
  const platform = `${process.platform}-${process.arch}`;
  const name = `@pargate/${platform}`;
  if (!(name in require("./package.json").peerDependencies)) {
    fail(`pargate has no binary for ${platform}. Build it with \`cargo install\`.`);
  }
  try {
    return require.resolve(`${name}/bin/pargate${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    fail(`${name} is not installed. Install its file from the same release as pargate's. On Linux it needs glibc.`);
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
// On Windows the console tells the child itself, and `kill` would end it at once.
const forward = (/** @type {NodeJS.Signals} */ signal) => process.platform === "win32" || child.kill(signal);
for (const signal of SIGNALS) process.on(signal, forward);

child.on("error", (error) => fail(`cannot run ${child.spawnfile}: ${error.message}`));
child.on("exit", (code, signal) => {
  process.exitCode = code ?? NOT_CHECKED;
  // A shell stops its script only if the command itself died of the signal.
  if (signal) {
    process.off(signal, forward);
    process.kill(process.pid, signal);
  }
});
