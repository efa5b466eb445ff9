// Runs Cargo for WebAssembly. Importing it moves to the top of the repository.

import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
/** A folder of its own, since this may be another toolchain than the one that builds the gate. */
const FOLDER = "target/wasm";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

/**
 * Ends the process if the build fails.
 * @param {{name: string, profile: string, destination: string, rustcFlags?: string[]}} build `name` is the package's
 */
export function buildWasm({ name, profile, destination, rustcFlags = [] }) {
  const library = ["--package", name, "--lib", "--crate-type", "cdylib"];
  const flags = ["--locked", "--profile", profile, "--target", TARGET, "--target-dir", FOLDER];
  if (spawnSync("cargo", ["rustc", ...library, ...flags, "--", ...rustcFlags], { stdio: "inherit" }).status !== 0) {
    console.error(`The build needs Rust with the WebAssembly target: rustup target add ${TARGET}`);
    process.exit(1);
  }
  cpSync(`${FOLDER}/${TARGET}/${profile}/${name.replace("-", "_")}.wasm`, destination);
}
