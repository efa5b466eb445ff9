// Picks the rules out of what a module exports.

import { MisuseError, show } from "./misuse.mjs";

/** @typedef {(state: unknown, level: unknown) => unknown} StateFunction */
/**
 * @typedef {object} Rules
 * @property {(level: unknown) => unknown} start
 * @property {StateFunction} won
 * @property {StateFunction} [moves]
 * @property {StateFunction} [inputs]
 * @property {(state: unknown, input: string, level: unknown) => unknown} [step]
 * @property {StateFunction} [copy]
 * @property {boolean} [replay]
 * @property {StateFunction} [key]
 * @property {StateFunction} [lowerBound]
 * @property {StateFunction} [estimate]
 * @property {(state: unknown, name: string, next: unknown, level: unknown) => unknown} [uses]
 * @property {StateFunction} [draw]
 * @property {() => unknown} [levels]
 */

const FUNCTIONS = ["start", "moves", "won", "key", "lowerBound", "draw", "levels"];
/** Most levels need neither of these, so a module may have other data under their names. */
const SELDOM_NEEDED = ["uses", "estimate"];
/** A module with `moves` may use these names for its own helpers. */
const STEP_FUNCTIONS = ["step", "copy"];

/**
 * Returns the rules that a module exports. The gate checks that `start`, `won` and some moves are there.
 * @param {any} module
 */
export function rulesOf(module) {
  // A default export that was compiled to CommonJS is nested inside another default export.
  const holders = [module.default?.default, module.default, module];
  /** @param {string} name */
  const exported = (name) => {
    const holder = holders.find((candidate) => typeof candidate?.[name] === "function");
    return holder ? holder[name].bind(holder) : holders.find((candidate) => candidate?.[name] !== undefined)?.[name];
  };
  /** @type {Record<string, unknown>} */
  const rules = {};
  const hasMoves = exported("moves") !== undefined;
  const hasRules = exported("start") !== undefined || exported("levels") === undefined;
  const usesStep = hasRules && !hasMoves;
  for (const name of usesStep ? [...FUNCTIONS, ...STEP_FUNCTIONS] : FUNCTIONS) {
    const value = exported(name);
    if (value === undefined) continue;
    if (typeof value !== "function") throw new MisuseError(`it exports \`${name}\`, which must be a function`);
    rules[name] = value;
  }
  for (const name of SELDOM_NEEDED) if (typeof exported(name) === "function") rules[name] = exported(name);
  if (usesStep) Object.assign(rules, stepSettings(rules, exported("inputs"), exported("replay")));
  return /** @type {Rules} */ (rules);
}

/** @type {(rules: Record<string, unknown>, inputs: unknown, replay: unknown) => object} */
function stepSettings({ step, key }, inputs, replay = false) {
  if (inputs === undefined && step === undefined) return {};
  if (inputs === undefined) throw new MisuseError("it exports `step` without `inputs`, which names a player's actions");
  if (step === undefined) throw new MisuseError("it exports `inputs` without `step(state, input)`, which plays one");
  if (typeof replay !== "boolean") throw new MisuseError(`\`replay\` must be true or false, and is ${show(replay)}`);
  if (replay && !key) throw new MisuseError("it exports `replay` without `key`, which must describe the position");
  return { inputs: typeof inputs === "function" ? inputs : () => inputs, replay };
}

/**
 * Returns the exports that the gate needs to know of. The host makes moves out of `inputs` and `step`.
 * @param {Rules} rules
 */
export function exportsOf(rules) {
  const names = Object.entries(rules).flatMap(([name, value]) => (value ? [name] : []));
  return rules.step ? [...names, "moves"] : names;
}
