// Loads a rules module of any of Node's kinds.

import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { Misuse } from "./misuse.mjs";

/** @typedef {(state: unknown, level: unknown) => unknown} OfState */
/**
 * @typedef {object} Rules
 * @property {(level: unknown) => unknown} start
 * @property {OfState} moves
 * @property {OfState} won
 * @property {OfState} [key]
 * @property {OfState} [lowerBound]
 * @property {OfState} [draw]
 * @property {() => unknown} [levels]
 */

const EXPORTS = ["start", "moves", "won", "key", "lowerBound", "draw", "levels"];
const NO_LOADER =
  "it needs a loader for TypeScript: install tsx in the game (`npm install --save-dev tsx`), or use Node 22.18 or later";
const NEEDS_LOADER = ["ERR_UNKNOWN_FILE_EXTENSION", "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX"];

/**
 * The functions that the module has. The gate checks that they are enough.
 * @param {string} path
 */
export async function load(path) {
  const module = await importWithTypes(path);
  // A default export that has been compiled to CommonJS arrives inside another.
  const holders = [module.default?.default, module.default, module];
  /** @type {Record<string, unknown>} */
  const rules = {};
  for (const name of EXPORTS) {
    const holder = holders.find((candidate) => typeof candidate?.[name] === "function");
    if (holder) {
      rules[name] = holder[name].bind(holder);
    } else if (holders.some((candidate) => candidate?.[name] !== undefined)) {
      throw new Misuse(`it exports \`${name}\`, which must be a function`);
    }
  }
  return /** @type {Rules} */ (rules);
}

/** @param {string} path */
async function importWithTypes(path) {
  const url = pathToFileURL(path).href;
  const hasTsx = /\.[cm]?ts$/i.test(path) && (await registerTsx(path));
  try {
    return await import(url);
  } catch (error) {
    const { code = "", message = "" } = /** @type {NodeJS.ErrnoException} */ (error ?? {});
    if (hasTsx || !NEEDS_LOADER.includes(code) || !/\.[cm]?ts|TypeScript/i.test(message)) throw error;
    // JavaScript may import the game's TypeScript. The query makes Node forget that this has failed.
    if (await registerTsx(path)) return await import(`${url}?tsx`);
    throw new Misuse(code === NEEDS_LOADER[0] ? NO_LOADER : `${message}: install tsx (\`npm install --save-dev tsx\`)`);
  }
}

/**
 * Whether the game has its own tsx. Bun and Deno need none.
 * @param {string} path
 */
async function registerTsx(path) {
  if (process.versions.bun || process.versions.deno) return false;
  let loader;
  try {
    loader = createRequire(path).resolve("tsx");
  } catch {
    return false;
  }
  await import(pathToFileURL(loader).href);
  return true;
}
