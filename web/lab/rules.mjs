// Gives a level to solver.mjs, whose rules the page plays by.

import { SolverError, parseBoard } from "../../crates/embed/solver.mjs";
import { withVisibleFloor } from "./level.mjs";

/** @typedef {import("./level.mjs").Level} Level */

/**
 * Returns the solver's board, or null if the level is invalid. The verdict shows the reason.
 * @param {Level} level
 */
export function boardOf(level) {
  const { kind, goal, settings, errors } = level;
  if (errors.length > 0) return null;
  const stated = {
    kind,
    rows: withVisibleFloor(level),
    goal: goal ?? undefined,
    edge: settings.edge ?? undefined,
    spare_goals: Boolean(settings["spare-goals"]),
  };
  try {
    return { ...parseBoard(stated), level: stated };
  } catch (error) {
    if (error instanceof SolverError) return null;
    throw error;
  }
}
