// Plays two solutions, or the way to a dead end, on small boards of their own. The main board stays free for drawing.

import { move } from "../../crates/embed/solver.mjs";
import { draw, svgElement } from "../board.mjs";
import { createControls, partingMarks } from "../player.mjs";
import { make } from "./dom.mjs";
import { boardOf } from "./rules.mjs";

/** @typedef {import("./level.mjs").Level} Level */
/** @typedef {import("../../crates/embed/solver.mjs").Board} Board */

/**
 * @typedef {object} Witness
 * @property {string[]} routes the steps of two solutions, or of the way to a dead end, in LURD notation
 * @property {number} [partingMove] the first move in which two solutions differ
 * @property {import("../board.mjs").Square[]} [stuck] for a dead end, the boxes to mark there
 */

/** @type {Record<string, import("../../crates/embed/solver.mjs").Direction>} */
const DIRECTIONS = { l: "left", u: "up", r: "right", d: "down" };
const CAPTIONS = ["First", "Second"];

/**
 * Returns a function that gives the position after any number of the route's steps, or its last one after more.
 * @param {Board} board
 * @param {string} route
 */
function positionsAlong(board, route) {
  const positions = [board.initial];
  return (/** @type {number} */ step) => {
    const played = Math.min(step, route.length);
    for (const letter of route.slice(positions.length - 1, played)) {
      const next = move(board, positions[positions.length - 1], DIRECTIONS[letter.toLowerCase()]);
      if (!next) throw new Error("a route that the gate has replayed is blocked");
      positions.push(next);
    }
    return positions[played];
  };
}

/**
 * Creates the boards and the controls of a replay.
 * @param {Level} level
 * @param {Witness} witness
 * @returns {HTMLElement[]}
 */
export function createReplay(level, { routes, partingMove, stuck }) {
  const board = boardOf(level);
  if (!board) throw new Error("a level that the gate has solved is invalid");
  const steps = Math.max(...routes.map((route) => route.length));
  const tracks = routes.map((route) => ({
    svg: svgElement("svg", { class: "board", role: "img" }),
    at: positionsAlong(board, route),
  }));
  const captionOf = (/** @type {number} */ index) => (stuck ? "" : make("figcaption", CAPTIONS[index]));
  const figures = tracks.map(({ svg }, index) => make("figure", svg, captionOf(index)));
  const ending = make("p", `Lost after move ${steps}: no moves win from here.`);
  Object.assign(ending, { className: "ending", role: "status" });

  const show = (/** @type {number} */ step) => {
    for (const { svg, at } of tracks) {
      const view = { ...level, rows: at(step) };
      draw(svg, view, { fault: step === steps ? stuck : [], ...(step === partingMove && partingMarks(view)) });
    }
    ending.hidden = !stuck || step < steps;
  };
  show(0);
  const boards = Object.assign(make("div", ...figures), { className: "boards" });
  return [boards, createControls(steps, show, partingMove), ending];
}
