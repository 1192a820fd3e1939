// What this browser remembers, and the theme that is one of those things.

/** Where the browser forbids its storage, nothing is remembered. @param {"localStorage" | "sessionStorage"} storage */
const keptIn = (storage) => ({
  /** @param {string} name */
  get(name) {
    try {
      return window[storage].getItem(`chesshive-${name}`) ?? "";
    } catch {
      return "";
    }
  },

  /** @param {string} name @param {string} value */
  set(name, value) {
    try {
      window[storage].setItem(`chesshive-${name}`, value);
    } catch {
      return;
    }
  },
});

export const preferences = keptIn("localStorage");
/** These last until the tab is closed. */
export const tabPreferences = /* @__PURE__ */ keptIn("sessionStorage");

/** @param {string} theme empty for the system's */
export function showTheme(theme) {
  if (theme) {
    document.documentElement.dataset.theme = theme;
  } else {
    delete document.documentElement.dataset.theme;
  }
}
