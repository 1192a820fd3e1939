import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { rules: { curly: "error", eqeqeq: "error", "prefer-const": "error" } },
  // `find` is off so that a script which forgets to import it does not get the window's.
  {
    files: ["templates/**/*.js"],
    languageOptions: { globals: { ...globals.browser, find: "off" } },
  },
  { files: ["tests/**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
