// Writes the script in the example page to target/page, where tsc and eslint can check it. Its line numbers stay those
// of the page.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const page = readFileSync("examples/tide-pool/index.html", "utf8");
const [, before, script] = /^([^]*<script>)([^]*)<\/script>/.exec(page);
mkdirSync("target/page", { recursive: true });
writeFileSync("target/page/tide-pool.js", before.replace(/[^\n]/g, "") + script);
