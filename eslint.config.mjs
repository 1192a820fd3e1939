import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { rules: { curly: "error", eqeqeq: "error", "prefer-const": "error" } },
  // The pages' scripts share one name, which theme.js declares.
  // `find` is off so that a script which forgets to require it does not get the window's.
  {
    files: ["templates/**/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, find: "off", chesshive: "readonly" },
    },
    rules: { "no-implicit-globals": ["error", { lexicalBindings: true }] },
  },
  {
    files: ["templates/site/assets/theme.js"],
    languageOptions: { globals: { chesshive: "off" } },
    rules: {
      "no-implicit-globals": "off",
      "no-unused-vars": ["error", { varsIgnorePattern: "^chesshive$" }],
    },
  },
  { files: ["tests/**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
