// Turns what the module throws into an error reply, with the cure if there is a known one.

import { inspect } from "node:util";
import { runInThisContext } from "node:vm";
import { classDroppedByClone } from "./clone.mjs";
import { MisuseError } from "./misuse.mjs";
import { setup } from "./setup.mjs";
import { lastConvertedStub } from "./stubs.mjs";

/** A frame of a stack is not the game's if its place has one of these. */
const OUTSIDE_GAME = [new URL(".", import.meta.url).href, "node:", "node_modules/tsx/", "node_modules/esbuild/"];
const BROWSER_NAMES = /^(window|document|navigator|localStorage|requestAnimationFrame|Image|Audio|self)$/;

/**
 * The reply's stack has only the game's own frames.
 * @param {unknown} thrown
 * @param {import("./rules.mjs").Rules} [rules]
 */
export function errorReply(thrown, rules) {
  if (thrown instanceof MisuseError) {
    const stack = thrown.cause instanceof Error ? stackOf(thrown.cause) : undefined;
    return { error: thrown.message, stack, help: thrown.help ?? stubHelp(thrown.message) };
  }
  if (!(thrown instanceof Error)) return { error: typeof thrown === "string" ? thrown : inspect(thrown) };
  const error = thrown.name === "Error" ? String(thrown.message) : `${thrown.name}: ${thrown.message}`;
  return { error, stack: stackOf(thrown), help: helpFor(thrown, rules) };
}

/** @param {Error} error */
function stackOf(error) {
  const lines = String(error instanceof SyntaxError ? withSourceLine(error).stack : error.stack).split("\n");
  const frames = lines.filter((line) => /^\s+at /.test(line) && !OUTSIDE_GAME.some((part) => line.includes(part)));
  const hasSourceLine = error instanceof SyntaxError && /^(?!\w*Error).*:\d+$/.test(lines[0]);
  return (hasSourceLine ? [`at ${lines[0]}`, lines[1], ...frames] : frames).join("\n");
}

/**
 * Node keeps the place of a syntax error to itself, and only adds it to the stack when a script throws the error.
 * @param {Error} error
 */
function withSourceLine(error) {
  const name = Symbol.for("pargate.error");
  Reflect.set(globalThis, name, error);
  try {
    runInThisContext('throw globalThis[Symbol.for("pargate.error")]', { filename: "[no place]" });
  } catch {
    // The error has been changed in place.
  }
  error.stack = error.stack?.replace(/^\[no place\].*\n.*\n/, "");
  return error;
}

/** @type {(error: Error, rules?: import("./rules.mjs").Rules) => string | undefined} */
function helpFor(error, rules) {
  const missing = error instanceof ReferenceError ? /^(\S+) is not defined/.exec(error.message)?.[1] : undefined;
  if (missing !== undefined) return missingGlobalHelp(missing);
  const isCloneError = error.name === "DataCloneError";
  const dropped = classDroppedByClone();
  if (rules?.moves && (isCloneError || (dropped && error instanceof TypeError))) {
    const loss = isCloneError ? "cannot copy this state" : `drops the class \`${dropped}\` and its methods`;
    const cure = "export `inputs` and `step` in place of `moves`, and the gate makes the copies";
    return `\`structuredClone\` ${loss}: ${cure}`;
  }
  const stub = lastConvertedStub();
  return stub && `the cause may be a stub that was used as a value, such as \`${stub}\`, since it has no real one`;
}

/** @param {string} name */
function missingGlobalHelp(name) {
  if (setup.scripts === undefined && BROWSER_NAMES.test(name)) {
    return "set `scripts` in pargate.toml to make the browser's globals stubs: to the game's page, or to `[]`";
  }
  return (
    `if a plain script defines \`${name}\`, add that to \`scripts\` in pargate.toml; ` +
    `if it only draws or plays sound, add "${name}" to \`stubs\``
  );
}

/**
 * Names the stub behind a poison value that a message quotes.
 * @param {string} message
 */
function stubHelp(message) {
  const stub = lastConvertedStub();
  return stub && message.includes("NaN") ? `NaN is what a stub gives as a number, such as \`${stub}\`` : undefined;
}
