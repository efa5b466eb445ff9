// The HTML report's entry point, which replaces each text board with a drawing and adds playback controls.
//
// The gate joins this file and its imports into one inline module, by dropping the lines that start with `import` or
// with a comment. Each import must therefore be on one line, no line of code may start with `*`, and top-level names
// must be unique across the files.

import { setUpCard } from "./replay.mjs";
import { startToolbar } from "./toolbar.mjs";

/** Cards are set up in batches of this size, so that the page can respond to input in between. */
const CARDS_PER_BATCH = 200;

const list = /** @type {HTMLElement} */ (document.querySelector("main"));
const cards = [...list.querySelectorAll("article")];
startToolbar(document.forms[0], list, cards);
for (let first = 0; first < cards.length; first += CARDS_PER_BATCH) {
  cards.slice(first, first + CARDS_PER_BATCH).forEach(setUpCard);
  await new Promise((resolve) => setTimeout(resolve));
}
