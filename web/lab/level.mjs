// The lab's Level type, which is in standard notation, and the functions that write it as text for the gate to read.

import { count } from "./dom.mjs";

/**
 * @typedef {object} Level
 * @property {string | null} id
 * @property {string | null} name
 * @property {"sokoban" | "tiles"} kind
 * @property {number | null} par
 * @property {readonly string[]} rows empty if its board could not be read
 * @property {string[] | null} goal
 * @property {LevelSettings} settings
 * @property {Diagnostic[]} errors the errors in the level's text, any of which makes it invalid
 */

/**
 * The settings that affect how a level is played and judged, with their names in pargate.toml. Null means the default.
 * @typedef {{
 *   edge?: "wall" | null, "spare-goals"?: true | null, metric?: "pushes" | null, "par-policy"?: string | null,
 *   requires?: string[] | null, "max-solutions"?: number | null, "dead-ends"?: "forbid" | null,
 * }} LevelSettings
 */

/**
 * One of the gate's findings or errors, with its advice.
 * @typedef {{message: string, helps: string[], line: number | null, isInSettings: boolean}} Diagnostic
 */

/**
 * Returns the level's settings as the text of a pargate.toml.
 * @param {Level} level
 */
export function settingsOf({ settings }) {
  const stated = Object.entries(settings).filter(([, value]) => value !== null);
  return stated.map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("");
}

/**
 * Formats a length in the level's metric, as in "3 moves" or "2 pushes".
 * @type {(steps: number, level: Level) => string}
 */
export const lengthIn = (steps, { settings }) =>
  settings.metric ? count(steps, "push", "pushes") : count(steps, "move");

/** Whether the level has an assertion that takes a search of its own. */
export const hasAssertions = (/** @type {Level} */ { settings }) =>
  Boolean(settings["max-solutions"] || settings["dead-ends"]);

/**
 * Returns the level as a player sees it after some moves. Its par and its assertions are about its start, so they go.
 * @type {(level: Level, rows: readonly string[]) => Level}
 */
export function fromPosition(level, rows) {
  const settings = { ...level.settings, requires: null, "max-solutions": null, "dead-ends": null };
  return { ...level, rows, par: null, settings };
}

/**
 * Returns the rows with Sokoban floor as `-`. A space could be mistaken for padding, or for a gap between squares.
 * @param {Level} level
 */
export const withVisibleFloor = ({ kind, rows }) => rows.map((row) => (kind === "sokoban" ? row.replaceAll(" ", "-") : row));

/** @type {(level: Level, indent?: number) => string} */
export function toJson(level, indent = 2) {
  const { id, name, kind, par, goal, settings } = level;
  const fields = { id, name, kind, par, rows: settings.edge ? withVisibleFloor(level) : level.rows, goal };
  return JSON.stringify(fields, (_, value) => value ?? undefined, indent);
}

/** @param {Level} level */
export function toXsb(level) {
  const { name, par, rows, settings } = level;
  // A row of only floor is written with `-`, because an empty line would end the board.
  const trimmed = (/** @type {string} */ row) => row.trimEnd() || "-".repeat(row.length);
  const lines = settings.edge ? withVisibleFloor(level) : withoutMargins(rows).map(trimmed);
  if (name) lines.push(`Title: ${name.replace(/[\s\p{Cc}]+/gu, " ")}`);
  if (par !== null) lines.push(`Par: ${par}`);
  return lines.join("\n");
}

/** @param {readonly string[]} rows */
function withoutMargins(rows) {
  const isDrawn = (/** @type {string} */ row) => row.trim() !== "";
  return rows.slice(rows.findIndex(isDrawn), rows.findLastIndex(isDrawn) + 1);
}

/** @type {(level: Level, index: number) => string} */
export const titleOf = ({ name, id }, index) => name || id || `Level ${index + 1}`;
