import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";
import { DESKTOP, PHONE, project, screenshot, visit } from "./browser.mjs";

const server = spawn(process.execPath, ["crates/embed/serve.mjs"], { cwd: project, env: { ...process.env, PORT: "0" } });
after(() => server.kill());
const url = String(await once(server.stdout, "data")).match(/http\S+/)[0];

const says = (page, id, text) => page.locator(`#${id}`).filter({ hasText: text }).waitFor();

/** The middle of a square, on a board of so many columns and rows that is drawn at the largest size. */
async function square(page, [columns, rows], x, y) {
  const { width, height } = await page.locator("#board").boundingBox();
  const size = Math.floor(Math.min(width / columns, height / rows, 72));
  return { position: { x: width / 2 + (x + 0.5 - columns / 2) * size, y: height / 2 + (y + 0.5 - rows / 2) * size } };
}

test("keys, undo and hints, with all three outcomes", () => visit(url, DESKTOP, async (page) => {
  await says(page, "verdict", "Solved in 21 moves");
  await page.selectOption("#level", "cellar");
  await says(page, "verdict", "Solved in 38 moves");
  await page.locator("#depth").fill("25");
  await screenshot(page, "lab");

  await page.selectOption("#level", "budget-demo");
  await page.keyboard.press("h");
  await says(page, "news", "Go down: a win is 3 moves away");
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await says(page, "verdict", "Unsolvable");
  await page.click("#hint");
  await says(page, "news", "No moves win from here");
  for (const key of ["z", "z"]) await page.keyboard.press(key);
  await says(page, "verdict", "Solved in 3 moves");
  await page.click("#ripple");
  await says(page, "layer", "Layer 1: 2 positions");
  await says(page, "layer", "Layer 3: 10 positions");
  for (const key of ["s", "d", "d"]) await page.keyboard.press(key);
  await says(page, "news", "Won in 3 moves");
  await page.click("#restart");
  await page.locator("#budget").fill("0");
  await says(page, "verdict", "Undecided");
}));

test("a level can be drawn or pasted", () => visit(url, DESKTOP, async (page) => {
  await says(page, "verdict", "Solved in");
  await page.click("#edit");
  await page.click("#clear");
  await says(page, "fault", "no boxes");
  for (const [brush, x] of [["Box", 3], ["Goal", 5]]) {
    await page.getByRole("button", { name: brush }).click();
    await page.click("#board", await square(page, [9, 7], x, 2));
  }
  await screenshot(page, "lab-editor");
  await page.click("#use");
  await says(page, "verdict", "Solved in 4 moves");
  await page.click("#edit");
  await page.fill("#text", '{"rows": ["1 2", "_ 3"]}');
  await page.click("#use");
  await says(page, "verdict", "Solved in 1 move");
}));

test("on a phone, tiles move by touch and A* visits fewer positions", () => visit(url, PHONE, async (page) => {
  await page.selectOption("#level", "eight");
  await says(page, "verdict", "Solved in 18 moves");
  const [, bfs, , astar] = (await page.locator("#bars span").allTextContents()).map((text) => Number(text.replaceAll(",", "")));
  assert.ok(astar > 0 && astar * 10 < bfs);
  await page.tap("#hint");
  await screenshot(page, "lab-phone", true);

  await page.selectOption("#level", "budget-demo");
  await page.tap("#board", await square(page, [7, 5], 1, 2));
  await page.getByLabel("Right").tap();
  await page.dragAndDrop("#board", "#board", { sourcePosition: { x: 100, y: 100 }, targetPosition: { x: 200, y: 110 } });
  await says(page, "news", "Won in 3 moves");
}));
