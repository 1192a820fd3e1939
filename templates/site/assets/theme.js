// Runs before the first paint, so that a chosen theme never flashes.
/* exported preferences */
"use strict";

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
