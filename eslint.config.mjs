import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "tests/cases"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  // This module uses the globals of its page, whose names tsc checks.
  { files: ["examples/tide-pool/rules.mjs"], rules: { "no-undef": "off" } },
];
