// A level in standard notation, and the texts that the gate reads back as the same.

/**
 * @typedef {object} Level
 * @property {string | null} id
 * @property {string | null} name
 * @property {"sokoban" | "tiles"} kind
 * @property {number | null} par
 * @property {readonly string[]} rows empty if its board could not be read
 * @property {string[] | null} goal
 * @property {Terms} terms
 */

/**
 * The settings that it is played by, as pargate.toml spells them. Null is the default.
 * @typedef {{edge?: "wall" | null, "spare-goals"?: true | null, metric?: "pushes" | null, "par-policy"?: string | null}} Terms
 */

/** @param {Level} level */
export function settingsOf({ terms }) {
  const stated = Object.entries(terms).filter(([, value]) => value !== null);
  return stated.map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("");
}

/** @param {Level} level */
function fieldsOf({ id, name, kind, par, rows, goal }) {
  return Object.fromEntries(Object.entries({ id, name, kind, par, rows, goal }).filter(([, value]) => value !== null));
}

/** @type {(level: Level, indent?: number) => string} */
export const toJson = (level, indent = 2) => JSON.stringify(fieldsOf(level), null, indent);

/** @param {Level[]} levels */
export const packToJson = (levels) => (levels.length === 1 ? toJson(levels[0]) : JSON.stringify(levels.map(fieldsOf), null, 2));

/** @param {Level} level */
export function toXsb({ name, par, rows, terms }) {
  // An empty line would end the board, and where the edge is a wall, the floor at a row's end matters.
  const written = (/** @type {string} */ row) => (terms.edge || !row.trim() ? row.replaceAll(" ", "-") : row.trimEnd());
  const lines = (terms.edge ? rows : withoutMargins(rows)).map(written);
  if (name) lines.push(`Title: ${name.replace(/[\s\p{Cc}]+/gu, " ")}`);
  if (par !== null) lines.push(`Par: ${par}`);
  return lines.join("\n");
}

/** @param {readonly string[]} rows */
function withoutMargins(rows) {
  const isDrawn = (/** @type {string} */ row) => row.trim() !== "";
  return rows.slice(rows.findIndex(isDrawn), rows.findLastIndex(isDrawn) + 1);
}

/** @type {(level: Level, place: number) => string} */
export const titleOf = ({ name, id }, place) => name || id || `Level ${place + 1}`;
