// Builds pargate.wasm beside solver.mjs.

import { buildWasm } from "./cargo.mjs";

buildWasm({ name: "pargate-embed", profile: "dist", destination: "crates/embed/pargate.wasm" });
