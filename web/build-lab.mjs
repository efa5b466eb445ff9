// Builds the lab as a static site in target/lab. Run crates/embed/build.mjs first, to build pargate.wasm.

import { cpSync, renameSync, rmSync } from "node:fs";
import { buildWasm } from "../crates/embed/cargo.mjs";

const SITE = "target/lab";
const SHARED = [
  "crates/embed/solver.mjs", "crates/embed/pargate.wasm", "levels/levels.json",
  "web/base.css", "web/board.css", "web/board.mjs", "web/player.css", "web/player.mjs",
];

rmSync(SITE, { recursive: true, force: true });
// The site keeps the repository's layout, so that the same imports work in both.
for (const path of SHARED) cpSync(path, `${SITE}/${path}`);
cpSync("web/lab", `${SITE}/web/lab`, { recursive: true });
renameSync(`${SITE}/web/lab/index.html`, `${SITE}/index.html`);
buildWasm({ name: "pargate-lab", profile: "release", destination: `${SITE}/web/lab/gate.wasm`, rustcFlags: ["-C", "strip=symbols"] });
