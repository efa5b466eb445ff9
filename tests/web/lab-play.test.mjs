// Tests the lab's playing mode in a browser: input, hints, verdicts and the search panel.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, browser, marked, screenshot, visit } from "./browser.mjs";
import { centreOf, paste, rowsOf, waitForText, url } from "./lab.mjs";

const DEMO = `${url}#example=budget-demo`;

test("keys, undo and hints, with all three outcomes of the plain search", () => visit(url, DESKTOP, async (page) => {
  await waitForText(page, "verdict", "Solved in 21 moves");
  await page.selectOption("#level", "cellar");
  await waitForText(page, "search-outcome", "the first win is 38 moves away");
  await waitForText(page, "verdict", "Solved in 38 moves");
  await page.locator("#depth").fill("25");
  await screenshot(page, "lab");

  await page.selectOption("#level", "budget-demo");
  await page.keyboard.press("h");
  await waitForText(page, "progress", "Go down: a win is 3 moves away");
  assert.deepEqual(await marked(page.locator("#board"), "hint"), ["1,2"]);
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await waitForText(page, "verdict", "Unsolvable");
  await waitForText(page, "search-outcome", "none is a win");
  assert.deepEqual(await marked(page.locator("#board"), "fault"), ["2,3"]);
  await page.click("#hint");
  await waitForText(page, "progress", "No moves win from here");
  for (const key of ["z", "z"]) await page.keyboard.press(key);
  await waitForText(page, "search-outcome", "3 moves away");
  await page.locator("#depth").fill("1");
  await waitForText(page, "layer", "Layer 1: 2 positions");
  assert.deepEqual(await marked(page.locator("#board"), "wave"), ["2,1", "1,2"]);
  await page.click("#animate");
  await waitForText(page, "layer", "Layer 3: 10 positions");
  await page.locator("#budget").fill("0");
  await waitForText(page, "budget-text", "1 unit of work");
  await waitForText(page, "search-outcome", "proves nothing either way");
  await waitForText(page, "verdict", "Solved in 3 moves");
}));

test("a level too big to prove gets a hint from the finder", () => visit(url, DESKTOP, async (page) => {
  await paste(page, ["#########", "#@      #", ...Array(14).fill("# $ .   #"), "#       #", "#########"].join("\n"));
  await waitForText(page, "level", "Level 1");
  await page.click("#play-mode");
  await page.click("#hint");
  await waitForText(page, "progress", "a win is at most");
  assert.equal((await marked(page.locator("#board"), "hint")).length, 1);
}));

test("a win is compared with par, or with the shortest solution if there is no par", () => visit(DEMO, DESKTOP, async (page) => {
  const win = async (keys, words) => {
    await waitForText(page, "verdict", "Solved in");
    for (const key of keys) await page.keyboard.press(key);
    await waitForText(page, "progress", words);
  };
  await win("sdd", "Won in 3 moves, which is par.");
  await waitForText(page, "verdict", "Won");
  await page.click("#restart");
  await win("dasdd", "Won in 5 moves, 2 over the par of 3.");

  await paste(page, "#######\n#@ $ .#\n#######");
  await waitForText(page, "level", "Level 1");
  await page.click("#play-mode");
  await win("daddd", "Won in 5 moves, 2 over the par of 3.");
  await page.click("#edit-mode");
  await page.click("summary");
  await page.fill("#settings", 'metric = "pushes"');
  await waitForText(page, "verdict", "Solved in 2 pushes");
  await page.click("#play-mode");
  await win("daddd", "Won in 2 pushes, which is par.");
}));

test("every example gets its answer, also where the plain search gives up", () => visit(url, DESKTOP, async (page) => {
  await page.locator("#budget").fill("4");
  const examples = await page.locator("#examples option").evaluateAll((options) => options.map(({ value, text }) => ({ value, text })));
  assert.ok(examples.length > 100);
  for (const { value, text } of examples) {
    await page.selectOption("#level", value);
    await waitForText(page, "verdict", `Solved in ${text.match(/\(par (\d+)\)/)[1]} move`);
  }
  await waitForText(page, "search-outcome", /gave up.*A larger budget/);

  await paste(page, "17 1 20 9 16 / 2 22 19 14 5 / 15 21 _ 3 24 / 23 18 13 12 7 / 10 8 6 4 11");
  await waitForText(page, "verdict", "Solvable");
  await page.click("#play-mode");
  await page.locator("#budget").fill(await page.locator("#budget").getAttribute("max"));
  await waitForText(page, "search-outcome", /gave up.*either way\.$/);
}));

test("parity proves a tile board unsolvable, and the comparison with A* is hidden", () => visit(url, DESKTOP, async (page) => {
  await paste(page, "2 8 3 / 1 6 4 / 7 _ 5");
  await waitForText(page, "verdict", /Unsolvable, by its parity.*swapping tiles 2 and 8/);
  await page.click("#play-mode");
  await waitForText(page, "search-outcome", /positions/);
  await waitForText(page, "verdict", "Unsolvable, by its parity");
  assert.deepEqual(await rowsOf(page), ["2 8 3", "1 6 4", "7 _ 5"]);
  assert.equal(await page.locator("#comparison").isVisible(), false);
}));

test("a search of hundreds of layers keeps its chart", () => visit(url, PHONE, async (page) => {
  const hall = `#${" ".repeat(48)}#`;
  const bend = (turn) => (turn % 2 ? `# ${"#".repeat(48)}` : `${"#".repeat(48)} #`);
  const bends = Array.from({ length: 8 }, (_, turn) => [bend(turn), hall]).flat();
  const rows = ["#".repeat(50), `#@${hall.slice(2)}`, ...bends.slice(0, -1), `#${" ".repeat(37)}$.${" ".repeat(9)}#`, "#".repeat(50)];
  await paste(page, rows.join("\n"));
  await waitForText(page, "verdict", "Solved in 429 moves");
  await page.click("#play-mode");
  await waitForText(page, "deepest", "429 moves");
  const chart = await page.locator("#chart").boundingBox();
  const bars = await page.locator("#chart .past").boundingBox();
  assert.ok(bars.width > 0.95 * chart.width && bars.height > 0.9 * chart.height);
}));

test("the arrow keys move the player after a slider, unless Tab led to it", () => visit(DEMO, DESKTOP, async (page) => {
  for (const [slider, key, progress] of [["#depth", "ArrowRight", "1 move so far"], ["#budget", "ArrowLeft", "2 moves so far"]]) {
    await page.click(slider);
    await page.keyboard.press(key);
    await waitForText(page, "progress", progress);
  }
  await page.focus("#hint");
  await page.keyboard.press("Tab");
  const before = Number(await page.inputValue("#budget"));
  await page.keyboard.press("ArrowRight");
  assert.equal(Number(await page.inputValue("#budget")), before + 1);
  await waitForText(page, "progress", "2 moves so far");
}));

test("only a left click on the floor moves the player", () => visit(DEMO, DESKTOP, async (page) => {
  await waitForText(page, "progress", "0 moves so far");
  await page.mouse.click(...(await centreOf(page, 2, 1)), { button: "right" });
  await page.mouse.click(...(await centreOf(page, 2, 1)), { button: "middle" });
  await page.mouse.click(...(await centreOf(page, 6, 1)));
  const { height } = await page.locator("#surface").boundingBox();
  await page.click("#surface", { position: { x: 130, y: height - 2 } });
  assert.match(await page.textContent("#progress"), /^0 moves/);
  await page.mouse.click(...(await centreOf(page, 4, 1)));
  await waitForText(page, "progress", "1 move so far");
}));

test("on a phone, the board and the chart are in view together", () => visit(`${url}#example=eight`, PHONE, async (page) => {
  await waitForText(page, "search-outcome", "18 moves away");
  const [, bfs, , astar] = (await page.locator("#bars span").allTextContents()).map((text) => Number(text.replaceAll(",", "")));
  assert.ok(astar > 0 && astar * 10 < bfs);
  for (const size of [PHONE.viewport, { width: 360, height: 640 }, { width: 844, height: 340 }]) {
    await page.setViewportSize(size);
    await page.tap("#animate");
    const board = await page.locator("#board").boundingBox();
    const chart = await page.locator("#chart").boundingBox();
    assert.ok([board, chart].every(({ y, height }) => y >= 0 && y + height <= size.height), JSON.stringify({ size, board, chart }));
    assert.ok(chart.y >= board.y + board.height || chart.x >= board.x + board.width);
  }
}));

test("on a phone, a level is played by tap, pad and swipe", () => visit(DEMO, PHONE, async (page) => {
  await waitForText(page, "progress", "0 moves");
  await page.touchscreen.tap(...(await centreOf(page, 1, 2)));
  await page.getByLabel("Right").tap();
  await page.dragAndDrop("#surface", "#surface", { sourcePosition: { x: 100, y: 100 }, targetPosition: { x: 200, y: 110 } });
  await waitForText(page, "progress", "Won in 3 moves");
}));

test("a file that fails to load is reported", async () => {
  for (const file of ["pargate.wasm", "gate.wasm", "worker.mjs", "levels.json"]) {
    const page = await browser.newPage(DESKTOP);
    await page.route(`**/${file}`, (route) => route.fulfill({ status: 404, body: "not found" }));
    await page.goto(url);
    await waitForText(page, "notice", "could not load");
    await page.close();
  }
});
