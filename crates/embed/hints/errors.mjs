// Turns a failure of a game's rules into the error that the game gets.

import { MisuseError, show } from "../../host/runtimes/node/misuse.mjs";
import { SolverError } from "../solver.mjs";

/** The cure for a state that cannot be copied, or cannot be kept as it was. */
export const PASS_MOVES = "pass the moves so far to `startHintAfter`";
/** The cure for a game that can only be played on itself. */
export const USE_REPLAY = `export \`replay = true\` and a \`key\`, and ${PASS_MOVES}`;

/** @param {unknown} thrown */
export function textOf(thrown) {
  if (thrown instanceof MisuseError) return thrown.help ? `${thrown.message}; ${thrown.help}` : thrown.message;
  if (thrown instanceof Error) return thrown.name === "Error" ? thrown.message : `${thrown.name}: ${thrown.message}`;
  return typeof thrown === "string" ? thrown : show(thrown);
}

/**
 * Returns an error whose `cause` is what the game's own code threw, if it threw anything.
 * @type {(message: string, code: string, thrown?: unknown) => SolverError}
 */
export function errorFrom(message, code, thrown) {
  const error = new SolverError(message, code);
  const cause = thrown instanceof MisuseError ? thrown.cause : thrown;
  if (cause !== undefined) error.cause = cause;
  return error;
}

/** @type {(thrown: unknown) => SolverError} */
export const asSolverError = (thrown) =>
  thrown instanceof SolverError ? thrown : errorFrom(`the rules failed: ${textOf(thrown)}`, "rules-failed", thrown);
