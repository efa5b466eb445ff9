// Builds pargate.wasm beside solver.mjs, and the lab as a static site in target/lab.

import { spawnSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
const TARGET = "wasm32-unknown-unknown";

// A folder of its own, since this may be another toolchain than the one that builds the gate.
const flags = ["--locked", "--profile", "dist", "--package", "pargate-embed", "--target", TARGET, "--target-dir", "target/wasm"];
if (spawnSync("cargo", ["build", ...flags], { stdio: "inherit" }).status !== 0) {
  console.error(`The build needs Rust with the WebAssembly target: rustup target add ${TARGET}`);
  process.exit(1);
}
cpSync(`target/wasm/${TARGET}/dist/pargate_embed.wasm`, "crates/embed/pargate.wasm");

// The site keeps the repository's layout, so that the same imports work in both.
rmSync("target/lab", { recursive: true, force: true });
const FILES = ["crates/embed/lab", "crates/embed/solver.mjs", "crates/embed/pargate.wasm", "web/base.css", "web/board.mjs", "levels/levels.json"];
for (const path of FILES) cpSync(path, `target/lab/${path}`, { recursive: true });
cpSync("crates/embed/lab/index.html", "target/lab/index.html");
rmSync("target/lab/crates/embed/lab/index.html");
