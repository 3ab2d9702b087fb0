import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "target/"] },
  js.configs.recommended,
  // Tests run in Node.js and hand functions to the page.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
