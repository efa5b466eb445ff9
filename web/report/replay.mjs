// Draws and plays the replays of a card: its solution, and the witness of each assertion that it breaks. The gate
// supplies every frame, so this module needs no game rules.

import { draw, svgElement } from "../board.mjs";
import { createControls, partingMarks } from "../player.mjs";

/** @typedef {{kind: string, goal?: string[]}} Puzzle */
/** @typedef {import("../board.mjs").Square} Square */
/** @typedef {(frame: string, marks?: {fault?: Square[], isParting?: boolean}) => void} Display */

/**
 * The edit that one move makes to the board's text: `removed` characters at `offset` are replaced by `added`.
 * @typedef {[offset: number, removed: number, added: string]} Change
 */

/**
 * Returns a function that gives the board's text after any number of steps. Going forward applies only the steps in
 * between, and going back replays from the start.
 * @param {string} start
 * @param {Change[]} changes
 */
function createAnimation(start, changes) {
  let characters = [...start];
  let played = 0;
  return (/** @type {number} */ step) => {
    if (step < played) {
      characters = [...start];
      played = 0;
    }
    for (const [offset, removed, added] of changes.slice(played, step)) {
      characters = characters.slice(0, offset).concat([...added], characters.slice(offset + removed));
    }
    played = step;
    return characters.join("");
  };
}

/** @type {(parent: Element, selector: string) => HTMLElement[]} */
const allIn = (parent, selector) => [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(selector))];

/** @type {(element?: HTMLElement) => Square[]} */
const faultsOf = (element) => JSON.parse(element?.dataset.faults ?? "[]");

/**
 * Replaces a built-in kind's text board with an SVG, and returns a function that draws a frame on it.
 * @type {(text: HTMLElement, puzzle: Puzzle) => Display}
 */
function svgDisplay(text, puzzle) {
  const svg = svgElement("svg", { class: "board", role: "img" });
  const ownFaults = faultsOf(text);
  text.replaceWith(svg);
  return (frame, { fault = ownFaults, isParting = false } = {}) => {
    const view = { ...puzzle, rows: frame.split("\n") };
    draw(svg, view, { fault, ...(isParting && partingMarks(view)) });
  };
}

/**
 * Returns a function that shows a frame of a game with its own rules. The frame stays text, which report.css scales to
 * fit using the size set here.
 * @type {(text: HTMLElement) => Display}
 */
function textDisplay(text) {
  const rows = (text.textContent ?? "").split("\n");
  text.style.setProperty("--rows", String(rows.length));
  text.style.setProperty("--columns", String(rows.reduce((most, row) => Math.max(most, [...row].length), 1)));
  return (frame) => void (text.textContent = frame);
}

/**
 * Draws a board's first frame, and returns a function that draws it after any number of steps.
 * @param {HTMLElement} text
 * @param {Puzzle} puzzle
 * @param {Change[]} changes
 * @returns {(step: number, marks: Parameters<Display>[1]) => void}
 */
function setUpBoard(text, puzzle, changes) {
  const start = text.textContent ?? "";
  const display = puzzle.kind === "custom" ? textDisplay(text) : svgDisplay(text, puzzle);
  const frameAt = createAnimation(start, changes);
  display(start);
  return (step, marks) => display(frameAt(step), marks);
}

/**
 * Highlights the moves that have been played, and scrolls the list to the last of them.
 * @param {HTMLElement} list
 * @param {number} step
 */
function showPlayed(list, step) {
  const names = allIn(list, "li");
  names.forEach((name, index) => name.classList.toggle("played", index < step));
  list.scrollTop = (names[Math.min(step, names.length) - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}

/**
 * Draws a replay's boards, and adds the controls if it has moves to play. Two solutions share one set of controls.
 * @param {HTMLElement} replay
 * @param {Puzzle} puzzle
 */
function setUpReplay(replay, puzzle) {
  /** @type {Change[][]} */
  const routes = [replay.dataset.changes, replay.dataset.secondChanges].map((changes) => JSON.parse(changes ?? "[]"));
  const boards = allIn(replay, ":not(.goal) > .board").map((text, index) => setUpBoard(text, puzzle, routes[index]));
  const steps = Math.max(...routes.map((changes) => changes.length));
  if (steps === 0) return;

  const parting = Number(replay.dataset.parting) || undefined;
  const lists = allIn(replay, ".moves");
  const [ending] = allIn(replay, ".ending");
  const show = (/** @type {number} */ step) => {
    const fault = ending && step === steps ? faultsOf(ending) : undefined;
    for (const showBoard of boards) showBoard(step, { fault, isParting: step === parting });
    for (const list of lists) showPlayed(list, step);
    if (ending) ending.hidden = step < steps;
  };
  const controls = createControls(steps, show, parting);
  replay.querySelector(".boards")?.after(controls);
  // The controls have a button that says the same.
  replay.querySelector(".parting")?.remove();
  if (!ending) return;
  ending.hidden = true;
  ending.role = "status";
  controls.after(ending);
}

/**
 * Turns the headings of a card's replays into buttons that choose which one is shown.
 * @param {HTMLElement[]} replays
 */
function addChoices(replays) {
  const choose = (/** @type {number} */ chosen) =>
    replays.forEach((replay, index) => {
      replay.hidden = index !== chosen;
      buttons[index].ariaPressed = String(index === chosen);
    });
  const buttons = replays.map((replay, index) => {
    const [heading] = allIn(replay, "h3");
    const button = Object.assign(document.createElement("button"), { onclick: () => choose(index) });
    button.append(...heading.childNodes);
    heading.remove();
    return button;
  });
  const group = Object.assign(document.createElement("div"), { className: "choices", role: "group" });
  group.ariaLabel = "What to show";
  group.append(...buttons);
  replays[0].before(group);
  choose(0);
}

/** @param {HTMLElement} card */
export function setUpCard(card) {
  const goals = allIn(card, ".goal .board");
  const puzzle = { kind: card.dataset.kind ?? "", goal: goals[0]?.textContent?.split("\n") };
  for (const goal of goals) setUpBoard(goal, puzzle, []);
  const replays = allIn(card, ".replay");
  for (const replay of replays) setUpReplay(replay, puzzle);
  if (replays.length > 1) addChoices(replays);
}
