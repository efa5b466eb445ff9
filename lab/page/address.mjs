// Keeps the chosen level in the page's address, as a link to share, and all else in its history entry, for a reload.

import { amend, bring, chosenLevel, desk, examples } from "./desk.mjs";
import { settingsOf, toJson } from "./level.mjs";

/** @typedef {"playing" | "editing"} Mode */

const FIRST_EXAMPLE = "switchback";

function fragment() {
  const level = chosenLevel();
  if (!level?.rows.length) return "";
  if (desk.shelf === "examples") return new URLSearchParams({ example: level.id ?? "" });
  const settings = settingsOf(level);
  return new URLSearchParams({ ...(settings && { settings }), level: toJson(level, 0) });
}

/** @param {Mode} mode */
export function remember(mode) {
  const address = `#${fragment()}`;
  try {
    history.replaceState({ desk, mode }, "", address);
  } catch {
    // The pack is more than this browser keeps, so a reload brings back the chosen level alone.
    history.replaceState(null, "", address);
  }
}

/**
 * Puts on the desk what the history entry has, or else what the address does.
 * @returns {Promise<Mode>}
 */
export async function recall() {
  const { state } = history;
  if (state?.desk) {
    amend(state.desk);
    return state.mode;
  }
  const link = new URLSearchParams(location.hash.slice(1));
  const level = link.get("level");
  if (level) {
    await bring(level, null, link.get("settings") ?? "");
    return chosenLevel() ? "playing" : "editing";
  }
  const placeOf = (/** @type {string | null} */ wanted) => examples.findIndex(({ id }) => id === wanted);
  const linked = placeOf(link.get("example"));
  amend({ shelf: "examples", place: linked < 0 ? placeOf(FIRST_EXAMPLE) : linked });
  return "playing";
}
