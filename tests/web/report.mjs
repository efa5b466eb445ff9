// Writes HTML reports for the page tests, and has helpers that find their parts.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { project } from "./browser.mjs";

export const folder = mkdtempSync(join(tmpdir(), "pargate-"));
after(() => rmSync(folder, { recursive: true }));

export const bundledLevels = () => JSON.parse(readFileSync(join(project, "levels/levels.json"), "utf8"));

export function report(levels, settings = "") {
  writeFileSync(join(folder, "levels.json"), JSON.stringify(levels, null, 2));
  writeFileSync(join(folder, "pargate.toml"), settings);
  const flags = ["--allow-run", "--no-cache", "--report", "html=report.html"];
  const run = spawnSync(join(project, "target/release/validate"), flags, { cwd: folder, stdio: "ignore" });
  assert.ok([0, 1].includes(run.status));
  return pathToFileURL(join(folder, "report.html")).href;
}

export const cardOf = (page, title) =>
  page.locator("article").filter({ has: page.getByRole("heading", { name: title, exact: true }) });
export const boardOf = (card) => card.locator("svg.board").first();
export const shownTitles = (page) => page.locator("article:not([hidden]) h2").allTextContents();
