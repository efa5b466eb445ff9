// The playback controls of the HTML report and the lab. This module knows no game rules, and player.css has its styles.

import { squaresWhere, toCells } from "./board.mjs";

const SLOWEST_STEP_MILLISECONDS = 160;
const FASTEST_STEP_MILLISECONDS = 16;
/** A long solution plays faster, so that it ends in about this time. */
const ANIMATION_MILLISECONDS = 30_000;

/**
 * Returns the marks for the frame in which two solutions part, which highlight the player or the blank.
 * @param {import("./board.mjs").BoardView} view
 */
export const partingMarks = (view) => ({ hint: squaresWhere(toCells(view), (cell) => ["@", "+", "_"].includes(cell)) });

/**
 * Creates the playback controls: back, play, forward, a slider and a step counter.
 * @param {number} steps
 * @param {(step: number) => void} show
 * @param {number} [parting] the move at which two solutions part, which gets a mark and a button that goes there
 */
export function createControls(steps, show, parting) {
  const slider = Object.assign(document.createElement("input"), { type: "range", max: steps, value: 0, ariaLabel: "Step" });
  const counter = Object.assign(document.createElement("output"), { value: `0/${steps}` });
  const stepMilliseconds = Math.max(FASTEST_STEP_MILLISECONDS, Math.min(SLOWEST_STEP_MILLISECONDS, ANIMATION_MILLISECONDS / steps));
  let timer = 0;
  /** @param {number} step */
  const goTo = (step) => {
    slider.valueAsNumber = step;
    counter.value = `${slider.value}/${steps}`;
    show(slider.valueAsNumber);
  };
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    Object.assign(play, { textContent: "▶", ariaLabel: "Play" });
  };
  /** @param {number} change */
  const stepBy = (change) => {
    pause();
    goTo(slider.valueAsNumber + change);
  };
  /** @type {(textContent: string, ariaLabel: string, onclick: () => void) => HTMLButtonElement} */
  const button = (textContent, ariaLabel, onclick) => Object.assign(document.createElement("button"), { textContent, ariaLabel, onclick });
  const play = button("▶", "Play", () => {
    if (timer) return pause();
    goTo(slider.valueAsNumber % steps);
    Object.assign(play, { textContent: "❚❚", ariaLabel: "Pause" });
    const goesOn = () => slider.valueAsNumber < steps && slider.isConnected && !slider.closest("[hidden]");
    timer = window.setInterval(() => (goesOn() ? goTo(slider.valueAsNumber + 1) : pause()), stepMilliseconds);
  });
  slider.oninput = () => stepBy(0);

  const track = Object.assign(document.createElement("span"), { className: "track" });
  track.append(slider);
  const bar = Object.assign(document.createElement("div"), { className: "controls" });
  const back = button("‹", "Previous step", () => stepBy(-1));
  const forward = button("›", "Next step", () => stepBy(1));
  bar.append(back, play, forward, track, counter);
  if (parting) {
    const label = `Go to move ${parting}, where they part`;
    const jump = button(label, label, () => stepBy(parting - slider.valueAsNumber));
    jump.className = "jump";
    track.classList.add("marked");
    track.style.setProperty("--share", String(parting / steps));
    bar.append(jump);
  }
  return bar;
}
