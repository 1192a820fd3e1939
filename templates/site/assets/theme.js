// Runs first, and before the first paint, so that a chosen theme never flashes.
// It declares the one global name. A page at file:// can load no ES modules, so every other script
// is a CommonJS module inside `chesshive.define`. tsc follows `const { a } = require("./b.js")` to
// that file's `exports`.
"use strict";

const chesshive = (() => {
  /** @type {Map<string | undefined, object>} */
  const exported = new Map();

  /** The exports of a script that has run. Only the file's name counts. @param {string} path */
  function require(path) {
    const found = exported.get(path.split("/").pop());
    if (!found) {
      throw new Error(`${path} has not run`);
    }
    return found;
  }

  /**
   * Runs a script in a scope of its own.
   * @param {string} file
   * @param {(require: (path: string) => unknown, exports: Record<string, unknown>) => void} script
   */
  function define(file, script) {
    const exports = {};
    script(require, exports);
    exported.set(file, exports);
  }

  /** Remembers choices. Where the browser forbids that, they last for the page. */
  const preferences = {
    /** @param {string} name */
    get(name) {
      try {
        return localStorage.getItem(`chesshive-${name}`) ?? "";
      } catch {
        return "";
      }
    },

    /** @param {string} name @param {string} value */
    set(name, value) {
      try {
        localStorage.setItem(`chesshive-${name}`, value);
      } catch {
        return;
      }
    },
  };

  /** @param {string} theme empty for the system's */
  function showTheme(theme) {
    if (theme) {
      document.documentElement.dataset.theme = theme;
    } else {
      delete document.documentElement.dataset.theme;
    }
  }

  document.documentElement.classList.add("script");
  showTheme(preferences.get("theme"));

  /** @param {string} file */
  const has = (file) => exported.has(file);

  return { define, require, has, preferences, showTheme };
})();
