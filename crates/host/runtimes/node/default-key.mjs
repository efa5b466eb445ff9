// Computes the key of a state whose rules do not export `key`.
//
// Most of a state never changes in play. So a search asks for *relative* keys, which list only the parts that differ
// from the first state's. Those parts and the first state give the whole state, so nothing is lost.

import { MisuseError, pathOf } from "./misuse.mjs";
import { Marker, Tokens, Unsupported } from "./tokens.mjs";

const EXPORT_KEY =
  "export `key(state)`, which returns a string with everything that affects play; if that part changes in play and " +
  "the module has `step`, export `replay = true` too";

/** Serializes states, much like JSON with sorted keys but without loss: states that differ have different keys. */
export class DefaultKey {
  #tokens = new Tokens();
  /** @type {{tokens: unknown[], isGraph: boolean, key: string} | undefined} */
  #first;

  /**
   * @param {import("./rules.mjs").Rules} rules
   * @param {boolean} isRelative whether keys are relative to the first state that is given
   */
  constructor(rules, isRelative) {
    // A module's own copy need not keep what is shared.
    this.showsAliases = Boolean(rules.step && !rules.copy);
    this.isRelative = isRelative;
  }

  /**
   * Returns a state's key. Throws if part of the state cannot be read.
   * @param {unknown} state
   */
  of(state) {
    const tokens = this.#tokens;
    const isGraph = this.#load(state);
    // The first state keeps its whole key, which shows it if another `start` gives another state.
    if (this.#first?.isGraph === isGraph) return difference(tokens, this.#first.tokens) || this.#first.key;
    const key = `${isGraph ? "#" : "="}${tokens.text(0, tokens.count)}`;
    if (this.isRelative) this.#first ??= { tokens: tokens.list.slice(0, tokens.count), isGraph, key };
    return key;
  }

  /**
   * Flattens a state, and returns whether that is as a graph.
   * @param {unknown} state
   */
  #load(state) {
    try {
      if (this.#tokens.loadTree(state, this.showsAliases)) return false;
      this.#tokens.loadGraph(state);
      return true;
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      const place = error.path.length > 0 ? ` at \`${pathOf(error.path)}\`` : "";
      throw new MisuseError(`the default key cannot show a state that holds ${error.message}${place}`, EXPORT_KEY);
    }
  }
}

/**
 * Lists each part that differs from its counterpart in `first`, after the index of that counterpart.
 * @type {(tokens: Tokens, first: unknown[]) => string}
 */
function difference(tokens, first) {
  const { list, count } = tokens;
  let text = "";
  let index = 0;
  let counterpart = 0;
  while (index < count) {
    if (counterpart < first.length && isSame(list[index], first[counterpart])) {
      index += 1;
      counterpart += 1;
      continue;
    }
    const end = endOfPart(list, index);
    text += `${counterpart}:${tokens.text(index, end)}`;
    index = end;
    if (counterpart < first.length) counterpart = endOfPart(first, counterpart);
  }
  return text;
}

/** @type {(one: unknown, other: unknown) => boolean} */
function isSame(one, other) {
  // `Object.is` is slow, and is only needed for NaN and for the sign of 0.
  if (one === other) return one !== 0 || Object.is(one, other);
  return one instanceof Marker && other instanceof Marker ? one.text === other.text : Object.is(one, other);
}

/**
 * Returns the index after the token at `start` and all its parts.
 * @type {(list: unknown[], start: number) => number}
 */
function endOfPart(list, start) {
  let end = start + 1;
  for (let index = start; index < end; index += 1) {
    const token = list[index];
    if (token instanceof Marker) end += token.size;
  }
  return end;
}
